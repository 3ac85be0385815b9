"""The kernel before a matmul, which rewrites a batch of the weights' columns into scratch.

Some of its work-groups prepare the rows instead, which spares a launch.
"""

from collections.abc import Callable, Iterator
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

# How many work-groups the rows need, and from its number and the thread, what each does.
RowWork = tuple[b.Index, Callable[[tir.Expr, tir.Expr], None]]


@contextmanager
def column_kernel(
    layout: FragmentLayout, columns: Batch, tile: int, tightly: bool, rows: RowWork
) -> Iterator[tuple[tir.Expr, tir.Expr, Tile]]:
    """A kernel in which `_K_THREADS` threads share each column group, up to a multiple of `tile`.

    It gives a thread's group in the batch, its place along K, and `prescaling.largest_weights`.
    The rows are prepared along with the first batch of columns.
    """
    width, (row_blocks, prepare_rows) = layout.shape.n, rows
    groups = b.ceildiv(columns.count, tile) * (tile // width)
    blocks = b.ceildiv(groups, _COLUMN_GROUPS)
    with (
        b.threads(blocks + b.select(columns.first < 1, row_blocks, 0), "blockIdx.x") as block,
        b.threads(THREADS, "threadIdx.x") as thread,
    ):
        with b.when(block >= blocks):
            prepare_rows(b.variable("row_block", block - blocks), thread)
        with b.when(block < blocks):
            x, k_thread = thread % _COLUMN_GROUPS, thread // _COLUMN_GROUPS
            group = block * _COLUMN_GROUPS + x
            place = columns.first // width + group, k_thread, _K_THREADS
            largest = prescaling.largest_weights(
                layout, *place, layout.has_partial_fragment, tightly
            )
            shape = _K_THREADS, _COLUMN_GROUPS, width
            by_thread = SharedTile.allocate("by_thread", shape, "uint32")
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
