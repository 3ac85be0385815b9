"""The factors of a work-group's rows, for a linear that has a norm."""

import math
from collections.abc import Callable

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import opencl, subnormals
from dlight_ext.gpu.norm import RowNorm
from dlight_ext.gpu.tiles import Fragment, SharedTile, Tensor, Tile
from dlight_ext.patterns import Linear


def read_floats(first: tir.Load, count: int) -> list[tir.Expr]:
    """Adjacent elements as float32, from a multiple of `count` on."""
    vector = Tensor(first.source)[*b.widen(list(first.indices), count)] if count > 1 else first
    if tir.dtype_of(first) == "float16" and b.aligned_width(first.source, count) == count > 1:
        vector = opencl.load_halves(first, count)
    return list(map(subnormals.to_float32, Fragment.of_vector("stored_x", vector)))


class LocalNorm(RowNorm):
    """Making it sums `rows` rows into local memory, with `threads` threads. Then comes a barrier.

    `row_of` gives the linear's row for each of the work-group's.
    """

    def __init__(
        self,
        linear: Linear,
        row_of: Callable[[tir.Expr], tir.Expr],
        rows: int,
        thread: tir.Expr,
        threads: int,
    ) -> None:
        super().__init__(linear, read_floats)
        self._row_of, self._thread, lanes = row_of, thread, threads // rows
        self._shares = SharedTile.allocate("shares", [rows, lanes], "float32")
        with b.when(threads % rows == 0 or thread < rows * lanes):
            row = b.variable("row", row_of(thread // lanes))
            self._shares.flat[thread] = self.share(row, thread % lanes, lanes)

    def factor_of(self, own_row: tir.Expr) -> tir.Expr:
        shares = self._shares.row(own_row)
        width = math.gcd(len(shares), 4)
        totals = Fragment.zeros("sums_of_row", [width], "float32")
        with b.rolled_loop(len(shares) // width, "part") as part:
            totals[:] += shares[b.vector(part * width, width)]
        return self.factor(self._row_of(own_row), sum(totals))

    def factors(self) -> Tile:
        """Of all rows, for all threads."""
        factors = SharedTile.allocate("row_factors", [len(self._shares)], "float32")
        b.barrier()
        with b.when(self._thread < len(factors)):
            factors[self._thread] = self.factor_of(self._thread)
        b.barrier()
        return factors
