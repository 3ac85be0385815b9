"""Sums over part of K, kept in memory and then added up in a fixed order."""

from collections.abc import Sequence

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.epilogue import store_outputs
from dlight_ext.patterns import Linear

# The columns of one vector.
WIDTH = 4


def store_partial(buffer: tir.Buffer, start: b.Index, sums: Sequence[tir.Expr]) -> None:
    staged = b.allocate("partial", [len(sums)], str(buffer.dtype))
    for index, value in enumerate(sums):
        b.store(staged, value, index)
    width = min(WIDTH, len(sums))
    for first in range(0, len(sums), width):
        b.store(buffer, tir.load(staged, b.lanes(first, width)), b.lanes(start + first, width))


def add_up(buffer: tir.Buffer, start: b.Index, stride: b.Index, parts: b.Index) -> list[tir.Expr]:
    """The sum of `parts` vectors that lie `stride` vectors apart, from vector `start` on."""
    totals, whole = b.zeros("totals", WIDTH, str(buffer.dtype)), b.lanes(0, WIDTH)
    with b.loop(parts, "part") as part:
        vector = tir.load(buffer, b.lanes((start + part * stride) * WIDTH, WIDTH))
        b.store(totals, tir.load(totals, whole) + vector, whole)
    return [tir.load(totals, column) for column in range(WIDTH)]


def finish(linear: Linear, row: tir.Expr, first_column: tir.Expr, sums: Sequence[tir.Expr]) -> None:
    """Run the epilogue on whichever of these columns exist."""
    with b.when(first_column < b.int32(linear.n.extent)):
        store_outputs(linear, row, first_column, sums)
