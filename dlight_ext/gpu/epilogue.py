"""Applies a linear's epilogue to finished sums, and stores the outputs."""

from collections.abc import Sequence
from contextlib import ExitStack

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.rounding import has_step
from dlight_ext.gpu.tiles import Fragment
from dlight_ext.patterns import Linear, Output
from dlight_ext.tir import tirx

_THREADS = 32


def store_outputs(
    linear: Linear, row: tir.Expr, first_column: tir.Expr, totals: Sequence[tir.Expr]
) -> None:
    """Finish adjacent columns of a row that exists. Columns past N are left out.

    `first_column` is below N, and a multiple of the number of columns.
    """
    sums = [{linear.total: total} for total in totals]
    if linear.up is not None:
        pairs = zip(totals[::2], totals[1::2], strict=True)
        first_column = first_column // 2
        sums = [{linear.total: gate, linear.up: up} for gate, up in pairs]
    for output in linear.outputs:
        with ExitStack() as loops:
            position = linear.row_position(row)
            for axis in output.repeats:
                position[axis.var] = loops.enter_context(b.loop(b.int32(axis.extent), "repeat"))
            _store(linear, output, position, first_column, sums)


def store_empty_sums(linear: Linear) -> None:
    """The kernel for a K of 0."""
    with b.grid(b.int32(linear.row_count), 1, _THREADS, 1) as (row, _):
        zero = b.variable("zero", tir.cast(0, linear.sum_dtype))
        with b.loop(b.int32(linear.n.extent), "column") as column:
            store_outputs(linear, row, column, [zero])


def _store(
    linear: Linear,
    output: Output,
    position: dict[tir.Var, tir.Expr],
    first_column: tir.Expr,
    sums: Sequence[dict[tir.Var, tir.Expr]],
) -> None:
    count, dtype = len(sums), tir.dtype_of(output.value)
    whole = b.is_multiple(linear.n.extent, count)
    adjacent = whole and count > 1 and b.runs_along(output.indices, linear.n.var)
    staged = Fragment("results", [count], dtype) if adjacent and dtype != "bool" else None
    for offset, own in enumerate(sums):
        at = {**position, linear.n.var: first_column + offset, **own}
        value = tir.substitute(_unrounded(output.value, own), at)
        if staged is not None:
            staged[offset] = value
            continue
        with b.when(whole or offset == 0 or first_column + offset < b.int32(linear.n.extent)):
            b.store(output.buffer, value, *tir.substitute(list(output.indices), at))
    if staged is not None:
        indices = tir.substitute(list(output.indices), {**position, linear.n.var: first_column})
        b.store(output.buffer, staged[:], *b.widen(indices, count))


def _unrounded(value: tir.Expr, sums: dict[tir.Var, tir.Expr]) -> tir.Expr:
    """Where the epilogue widens a sum to the type that we hold it in, skip the round trip."""
    if has_step(value):
        return value

    def widened(cast: tirx.Cast) -> tir.Expr:
        total = sums.get(cast.value)
        return total if total is not None and tir.dtype_of(cast) == tir.dtype_of(total) else cast

    return tir.rewrite(value, tirx.Cast, widened)
