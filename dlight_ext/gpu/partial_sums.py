"""Sums over part of K, kept in memory and then added up in a fixed order."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.epilogue import store_outputs
from dlight_ext.gpu.tiles import Fragment, Tile
from dlight_ext.patterns import Linear

# The columns of one vector.
WIDTH = 4


def store_partial(row: Tile, column: b.Index, sums: Sequence[tir.Expr]) -> None:
    staged, width = (
        Fragment.of("partial", [tir.cast(it, row.dtype) for it in sums]),
        min(WIDTH, len(sums)),
    )
    for first in range(0, len(sums), width):
        row[b.vector(column + first, width)] = staged[b.vector(first, width)]


def add_up(partials: Tile, vector: b.Index, dtype: str | None = None) -> list[tir.Expr]:
    """The sum, over the first axis, of each part's vector number `vector`."""
    totals = Fragment.zeros("totals", [WIDTH], dtype or partials.dtype)
    with b.loop(partials.shape[0], "part") as part:
        own = partials.row(part).flat[b.vector(vector * WIDTH, WIDTH)]
        totals[:] += tir.cast(own, f"{totals.dtype}x{WIDTH}")
    return list(totals)


def finish(linear: Linear, row: tir.Expr, first_column: tir.Expr, sums: Sequence[tir.Expr]) -> None:
    """Run the epilogue on whichever of these columns exist."""
    with b.when(first_column < b.int32(linear.n.extent)):
        store_outputs(linear, row, first_column, sums)


@contextmanager
def reduced_in_block(
    linear: Linear, partials: Tile, thread: tir.Expr, threads: int
) -> Iterator[tuple[tir.Expr, tir.Expr, list[tir.Expr]]]:
    """Add up a block's [part][row][column]. Each thread gets some rows, first columns and sums."""
    _, rows, columns = partials.shape
    per_row = columns // WIDTH
    b.barrier()
    with b.loop(b.ceildiv(rows * per_row, threads), "batch") as batch:
        vector = batch * threads + thread
        with b.when(vector // per_row < b.int32(linear.row_count)):
            yield vector // per_row, vector % per_row * WIDTH, add_up(partials, vector)
