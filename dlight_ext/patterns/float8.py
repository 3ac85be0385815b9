"""Recognises a linear that multiplies float8 by float8, each perhaps with a scale per block."""

import math
from dataclasses import dataclass, replace

from dlight_ext import tir
from dlight_ext.patterns.dequantization import match_weights
from dlight_ext.patterns.linear import Linear
from dlight_ext.patterns.sources import step_of
from dlight_ext.patterns.weights import FLOAT8S, WeightFormat
from dlight_ext.tir import tirx


@dataclass(frozen=True, eq=False)
class Float8Product:
    """The activation is `codes` times `row_scale`, and a weight its code times the format's scale.

    Both scales change along K only at multiples of `block`, which is 0 if they never do.
    """

    linear: Linear
    codes: tir.Load
    row_scale: tir.Load | None
    format: WeightFormat
    block: int

    def in_float16(self) -> Linear | None:
        """Without scales, the same linear has exact float16 operands."""
        linear, weight = self.linear, self.linear.weights.value
        if self.row_scale is not None or not _is_widened_float8(weight):
            return None
        weights = match_weights(tir.cast(weight.value, "float16"), linear.n, linear.k)
        return replace(linear, activation=tir.cast(self.codes, "float16"), weights=weights)


def match_float8(linear: Linear) -> Float8Product | None:
    """None unless it is such a product, computed in float32."""
    weights, format, value = linear.weights, linear.weights.format, linear.activation
    dtypes = {weights.dtype, tir.dtype_of(value), tir.dtype_of(linear.total)}
    if linear.norm or format is None or not format.is_float8 or dtypes != {"float32"}:
        return None
    if format.offset is not None or format.limit is not None or not _ends_at_k(linear, format):
        return None
    splits = [(value, None)]
    if isinstance(value, tirx.Mul):
        splits = [(value.a, value.b), (value.b, value.a)]
    for widened, scale in splits:
        if not (_is_widened_float8(widened) and isinstance(widened.value, tir.Load)):
            continue
        if (block := 0 if scale is None else _block_of(scale, linear)) is not None:
            block = math.gcd(block, format.group_size or 0)
            return Float8Product(linear, widened.value, scale, format, block)
    return None


def _is_widened_float8(value: tir.Expr) -> bool:
    return isinstance(value, tirx.Cast) and tir.dtype_of(value.value) in FLOAT8S


def _block_of(scale: tir.Expr, linear: Linear) -> int | None:
    if not isinstance(scale, tir.Load):
        return None
    steps = [step_of(index, linear.k) for index in scale.indices if tir.uses(index, [linear.k.var])]
    return None if None in steps else math.gcd(*filter(None, steps))


def _ends_at_k(linear: Linear, format: WeightFormat) -> bool:
    """Whether no vector of codes can bring a NaN from past K."""
    source, *others = (field.source for field in format.fields)
    if others or source.positions is not None or linear.weights.lookups:
        return False
    stored = source.load.source.shape[-1] * (source.k_step or 1)
    return source.contiguous != "k" or tir.provably_equal(stored, linear.k.extent)
