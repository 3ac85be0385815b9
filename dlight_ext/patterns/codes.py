"""Weights as small integers with a zero point and a scale, however the integers are stored."""

from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.patterns.linear import FLOATS, Linear
from dlight_ext.patterns.sample import Sample
from dlight_ext.patterns.sources import group_size
from dlight_ext.tir import tirx

_MAX_LEVELS = 256


@dataclass(frozen=True, eq=False)
class Codes:
    """Weight = (code - zero) * scale, where the code is an integer from `low` to `high`.

    `zero` and `scale` are constant over `group_size` weights along K. None means all of K.
    """

    code: tir.Expr
    low: int
    high: int
    zero: tir.Expr
    scale: tir.Expr
    group_size: int | None


def match_codes(linear: Linear) -> Codes | None:
    """None if the weights are not integers of at most 8 bits."""
    weights, k = linear.weights, linear.k
    value, sample = weights.value, Sample(weights.value, linear.n, k)
    while isinstance(value, tirx.Cast) and tir.dtype_of(value.value) in FLOATS:
        value = value.value
    splits = [(value, tir.cast(1, weights.dtype))]
    if isinstance(value, tirx.Mul):
        splits = [(value.a, value.b), (value.b, value.a)]
    for centred, scale in splits:
        code, zero = _code_and_zero(centred)
        if tir.dtype_of(code) in FLOATS:
            continue
        low, high = tir.bounds(code)
        if weights.format and weights.format.is_integer and not weights.format.flipped_bits:
            low, high = 0, 2**weights.format.bits - 1
        size = group_size([zero, scale], weights, k)
        is_possible = high - low < _MAX_LEVELS and size != 1
        if is_possible and sample.agrees_with_codes(code, range(low, high + 1), zero, scale, size):
            return Codes(code, low, high, zero, scale, size)
    return None


def _code_and_zero(centred: tir.Expr) -> tuple[tir.Expr, tir.Expr]:
    centred = _before_conversion(centred)
    # A narrower or an unsigned difference may wrap around.
    if isinstance(centred, tirx.Sub) and tir.dtype_of(centred) in (*FLOATS, "int32"):
        return _before_conversion(centred.a), centred.b
    return centred, tir.cast(0, "float32")


def _before_conversion(value: tir.Expr) -> tir.Expr:
    converts = isinstance(value, tirx.Cast) and tir.dtype_of(value) in FLOATS
    return value.value if converts and "int" in tir.dtype_of(value.value) else value
