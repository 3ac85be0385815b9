"""A linear's norm: the factors of a work-group's rows, or a kernel of its own."""

import math
from collections.abc import Callable
from dataclasses import replace

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import opencl, subnormals
from dlight_ext.gpu.norm import VECTOR, RowNorm
from dlight_ext.gpu.tiles import Fragment, SharedTile, Tensor, Tile
from dlight_ext.patterns import Linear
from dlight_ext.tir import tirx

_VECTOR, _FEW_SHARES = 4, 8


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
        self._shares: Tile = SharedTile.allocate("shares", [rows, lanes], "float32")
        with b.when(threads % rows == 0 or thread < rows * lanes):
            row = b.variable("row", row_of(thread // lanes))
            self._shares.flat[thread] = self.share(row, thread % lanes, lanes)

    def fold(self) -> None:
        """Where a row has many shares, all threads first add them up to a few, behind a barrier."""
        rows, lanes = self._shares.shape
        if lanes % (_FEW_SHARES * _VECTOR):
            return
        folded = SharedTile.allocate("folded", [rows, _FEW_SHARES], "float32")
        parts = self._shares.view([rows * _FEW_SHARES, lanes // _FEW_SHARES])
        b.barrier()
        with b.when(self._thread < len(parts)):
            folded.flat[self._thread] = _sum_of(parts.row(self._thread))
        self._shares = folded

    def factor_of(self, own_row: tir.Expr) -> tir.Expr:
        return self.factor(self._row_of(own_row), _sum_of(self._shares.row(own_row)))

    def factors(self) -> Tile:
        """Of all rows, for all threads."""
        factors = SharedTile.allocate("row_factors", [len(self._shares)], "float32")
        self.fold()
        b.barrier()
        with b.when(self._thread < len(factors)):
            factors[self._thread] = self.factor_of(self._thread)
        b.barrier()
        return factors


def normalized_first(
    linear: Linear, rows: int, threads: int
) -> tuple[tirx.Stmt, tir.Buffer, Linear]:
    """A kernel that writes up to `rows` rows to scratch, that, and the linear that reads it."""
    dtype, shape = (
        tir.dtype_of(linear.activation),
        [tir.cast(it, "int64") for it in (rows, linear.depth)],
    )
    normalized = Tensor(tirx.decl_buffer(shape, dtype, "normalized", scope="global", layout=None))

    def emit() -> None:
        with (
            b.threads(b.int32(linear.row_count), "blockIdx.x") as row,
            b.threads(threads, "threadIdx.x") as thread,
        ):
            norm = LocalNorm(linear, lambda _: row, 1, thread, threads)
            factor, k = b.variable("factor", norm.factors()[0]), b.variable("k", thread * VECTOR)
            with b.repeat_while(k < linear.depth):
                values = [tir.cast(it * factor, dtype) for it in norm.unscaled(row, k, VECTOR)]
                normalized[row, b.vector(k, VECTOR)] = Fragment.of("values", values)[:]
                b.assign(k, k + threads * VECTOR)

    row = tir.cast(0, "int64")
    for axis in linear.rows:
        row = row * tir.cast(axis.extent, "int64") + tir.cast(axis.var, "int64")
    plain = replace(linear, activation=normalized[row, linear.k.var], norm=None)
    return b.build(emit), normalized.buffer, plain


def _sum_of(shares: Tile) -> tir.Expr:
    width = math.gcd(len(shares), _VECTOR)
    totals = Fragment.zeros("sums_of_row", [width], "float32")
    with b.rolled_loop(len(shares) // width, "part") as part:
        totals[:] += shares[b.vector(part * width, width)]
    return sum(totals)
