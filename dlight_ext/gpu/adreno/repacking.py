"""The pass that rewrites a batch of the weights' columns into scratch, for a matmul to read."""

from collections.abc import Iterator
from contextlib import contextmanager

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import prescaling
from dlight_ext.gpu.adreno.batches import Batch
from dlight_ext.gpu.layout import FragmentLayout
from dlight_ext.gpu.tiles import SharedTile, Tile
from dlight_ext.tir import tirx

_COLUMN_GROUPS, _K_THREADS = 8, 16
THREADS = _COLUMN_GROUPS * _K_THREADS


@contextmanager
def column_kernel(
    layout: FragmentLayout, columns: Batch, tile: int, tightly: bool
) -> Iterator[tuple[tir.Expr, tir.Expr, Tile]]:
    """A kernel in which `_K_THREADS` threads share each column group, up to a multiple of `tile`.

    It gives a thread's group in the batch, its place along K, and `prescaling.largest_weights`.
    """
    width = layout.shape.n
    groups = b.ceildiv(columns.count, tile) * (tile // width)
    with (
        b.threads(b.ceildiv(groups, _COLUMN_GROUPS), "blockIdx.x") as block,
        b.threads(_K_THREADS, "threadIdx.y") as k_thread,
        b.threads(_COLUMN_GROUPS, "threadIdx.x") as x,
    ):
        group = block * _COLUMN_GROUPS + x
        place = columns.first // width + group, k_thread, _K_THREADS, layout.has_partial_fragment
        largest = prescaling.largest_weights(layout, *place, tightly)
        by_thread = SharedTile.allocate("by_thread", [_K_THREADS, _COLUMN_GROUPS, width], "uint32")
        by_thread[k_thread, x, :] = largest[:]
        b.barrier()
        with b.rolled_loop(_K_THREADS, "other") as other:
            largest[:] = tirx.max(largest[:], by_thread[other, x, :])
        with b.when_at_run_time(group < groups):
            yield group, k_thread, largest


@contextmanager
def own_fragments(count: b.Index, k_thread: tir.Expr) -> Iterator[tir.Expr]:
    """In `column_kernel`, a loop over the thread's share of these."""
    with b.rolled_loop(b.share(count, k_thread, _K_THREADS), "iteration") as iteration:
        yield iteration * _K_THREADS + k_thread
