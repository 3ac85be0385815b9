"""Computes again, term by term in float32, the few sums that a fast kernel left infinite or NaN.

Float16 runs and TF32 operands can overflow where the function's own sum does not. No later term
makes such a sum finite again, so one test after the main loop finds them all.
"""

import functools
import operator
from collections.abc import Callable

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.tiles import Tile
from dlight_ext.patterns import Linear
from dlight_ext.tir import tirx


def redo_overflows(accumulator: Tile, exact: Callable[..., tir.Expr]) -> None:
    """Replace each float32 that is not finite with `exact` of its indices."""
    cells = accumulator.flat
    with (
        b.when(tirx.Not(_is_finite(functools.reduce(operator.add, cells)))),
        b.rolled_loop(len(cells), "element") as index,
    ):
        first = b.variable("first", cells[0])
        with b.when(tirx.Not(_is_finite(first))):
            outer, *inner = (index // stride for stride in accumulator.strides)
            b.assign(first, exact(outer, *map(operator.mod, inner, accumulator.shape[1:])))
        # Registers cannot be indexed, so each takes its turn at the front.
        with b.loop(len(cells) - 1, "i", unroll=True) as i:
            cells[i] = cells[i + 1]
        cells[len(cells) - 1] = first


def serial_sum(
    linear: Linear,
    row: tir.Expr,
    column: tir.Expr,
    to_float32: Callable[[tir.Expr], tir.Expr] = lambda value: tir.cast(value, "float32"),
    first_k: b.Index = 0,
    end_k: b.Index | None = None,
) -> tir.Expr:
    """One result, from the function's own expressions. Rows and columns past the last repeat it."""
    row = b.variable("row", b.minimum(row, b.int32(linear.row_count) - 1))
    column = b.variable("column", b.minimum(column, b.int32(linear.n.extent) - 1))
    end = b.variable("end_k", linear.depth if end_k is None else b.minimum(end_k, linear.depth))
    activation = linear.activation
    if norm := linear.norm:
        squares = b.variable("sum_of_row", tir.cast(0, "float32"))
        k = b.variable("k", tir.cast(0, "int32"))
        with b.repeat_while(k < linear.depth, tirx.Not(tirx.isnan(squares))):
            b.assign(squares, squares + to_float32(linear.at(norm.term, row, k)))
            b.assign(k, k + 1)
        factor = linear.at(tir.substitute(norm.formula, {norm.total: squares}), row)
        activation = tir.substitute(activation, {norm.factor: b.variable("row_factor", factor)})
    k = b.variable("k", tir.cast(first_k, "int32"))
    total = b.variable("total", tir.cast(0, "float32"))
    # Stopping at NaN keeps a tensor that is full of them quick.
    with b.repeat_while(k < end, tirx.Not(tirx.isnan(total))):
        x, weight = linear.at(activation, row, k), linear.weight_at(column, k)
        b.assign(total, total + to_float32(x) * to_float32(weight))
        b.assign(k, k + 1)
    return total


def is_rare(stmt: tirx.Stmt) -> bool:
    """Whether it is the branch of `redo_overflows`, which ordinary data never takes."""
    if not (isinstance(stmt, tirx.IfThenElse) and isinstance(stmt.condition, tirx.Not)):
        return False
    test = stmt.condition.a
    return tir.calls(test, "call_pure_extern") and test.args[0].value == "isfinite"


def _is_finite(value: tir.Expr) -> tir.Expr:
    return tirx.call_pure_extern("bool", "isfinite", value)
