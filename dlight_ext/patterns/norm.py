"""Recognises activations that are normalized along K, as by RMSNorm."""

import math
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.stages import Axis, Stage
from dlight_ext.tir import ir, tirx

FLOATS = ("float16", "bfloat16", "float32")
# Kernels read a normalized row in whole vectors.
_VECTOR = 8


@dataclass(frozen=True, eq=False)
class Norm:
    """An activation is `factor * unscaled`. A row's `factor` is `formula` of its `total`.

    `total` is the sum over k of `term`. All are float32, without the roundings between factors.
    """

    term: tir.Expr
    total: tir.Var
    formula: tir.Expr
    factor: tir.Var
    unscaled: tir.Expr


def match_norm(activation: tir.Expr, sums: Stage, k: Axis) -> Norm:
    """For an activation that reads the buffer of `sums`."""
    reads = [it for it in tir.find(activation, tir.Load) if it.source.same_as(sums.buffer)]
    reduced = [axis for axis in sums.reduced if axis.size != 1]
    is_one_sum = reads and all(tir.same(it, reads[0]) for it in reads)
    if not is_one_sum or tir.uses(reads, [k.var]) or [it.size for it in reduced] != [k.size]:
        raise Refusal(f"it is not one matmul: block {sums.name} is a second reduction")
    if not k.size or k.size % _VECTOR:
        raise Refusal(f"it normalizes its rows, and K is not a fixed multiple of {_VECTOR}")
    term = tir.substitute(sums.at(reads[0].indices), {reduced[0].var: k.var})
    total = tirx.Var("sum_of_row", "float32")
    factors = _factors(tir.replace(activation, reads[0], tir.cast(total, str(sums.buffer.dtype))))
    unscaled = _product([it for it in factors if tir.uses(it, [k.var])])
    formula = _product([it for it in factors if not tir.uses(it, [k.var])])
    term = _product(_factors(term))
    if tir.uses(unscaled, [total]) or not _is_plain([term, unscaled, *reads]):
        raise Refusal(f"block {sums.name} does not give each row of the activations one factor")
    return Norm(term, total, formula, tirx.Var("row_factor", "float32"), unscaled)


def _factors(value: tir.Expr) -> list[tir.Expr]:
    if isinstance(value, tirx.Mul):
        return [*_factors(value.a), *_factors(value.b)]
    if isinstance(value, tirx.Div) and tir.dtype_of(value) in FLOATS:
        return [*_factors(value.a), 1 / tir.cast(value.b, "float32")]
    if isinstance(value, tirx.Cast) and tir.dtype_of(value.value) in FLOATS:
        return _factors(value.value) if tir.dtype_of(value) in FLOATS else [value]
    return [value]


def _product(factors: list[tir.Expr]) -> tir.Expr:
    first, *rest = [tir.cast(it, "float32") for it in factors or [1]]
    return math.prod(rest, start=first)


def _is_plain(values: list[tir.Expr]) -> bool:
    """Whether each float that they read can be read ahead: no branch or other float decides it."""
    floats = [it for it in tir.find(values, tir.Load) if not tir.is_integer(it)]
    indices = tir.find([list(it.indices) for it in floats], tir.Load)
    are_usual = all(tir.dtype_of(it) in FLOATS for it in floats)
    return are_usual and all(map(tir.is_integer, indices)) and not tir.find(values, ir.Call)
