"""Powers of two that bring a product's factors to where float16 neither overflows nor underflows.

They lose no bit, and the float32 sums are divided by them at the end.
"""

from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import opencl, subnormals
from dlight_ext.gpu.decoder import held_format
from dlight_ext.gpu.pieces import CHUNK, PieceLayout
from dlight_ext.patterns import WeightFormat
from dlight_ext.tir import tirx

_BIAS, _MANTISSA_BITS = 127, 23
_MOST_SHIFT = 40


@dataclass(frozen=True)
class Headroom:
    """Brings a largest magnitude to just under 2^`exponent`. With `only_up`, none is lowered."""

    exponent: int
    only_up: bool = False

    def factor(self, largest_bits: tir.Expr) -> tir.Expr:
        shift = self.exponent - 1 - _exponent(largest_bits)
        return power(tirx.max(tirx.min(shift, _MOST_SHIFT), 0 if self.only_up else -_MOST_SHIFT))


# A run of up to 127 products of these stays finite.
_ROWS, _COLUMNS = Headroom(5), Headroom(4)
# Beside weights of unknown size, activations are only kept from being tiny.
_ROWS_ALONE = Headroom(-2, only_up=True)


def for_rows(layout: PieceLayout) -> Headroom:
    return _ROWS if _bounded_format(layout) else _ROWS_ALONE


def power(exponent: tir.Expr) -> tir.Expr:
    return opencl.float_from_bits(tir.cast(exponent + _BIAS, "uint32") << b.word(_MANTISSA_BITS))


def exponent_of(factor: tir.Expr) -> tir.Expr:
    return _exponent(opencl.bits_of_float(factor))


def _exponent(bits: tir.Expr) -> tir.Expr:
    return tir.cast(bits >> b.word(_MANTISSA_BITS), "int32") - _BIAS


def magnitude_bits(value: tir.Expr) -> tir.Expr:
    """These order as the magnitudes do, with NaN the largest."""
    return opencl.bits_of_float(value) & b.word(0x7FFFFFFF)


def column_factors(layout: PieceLayout, strip: tir.Expr) -> list[tir.Expr] | None:
    """For a piece's columns, from all their scales. None if those do not bound the weights."""
    if (format := _bounded_format(layout)) is None:
        return None
    linear, columns = layout.linear, layout.piece.columns
    size = format.group_size or linear.depth
    largest = b.zeros("largest", columns, "uint32")
    with b.loop(b.ceildiv(linear.depth, size), "group") as group:
        for column in range(columns):
            n = tirx.min(strip * columns + column, b.int32(linear.n.extent) - 1)
            at = {linear.n.var: n, linear.k.var: group * size}
            zero, scale = (
                subnormals.to_float32(tir.substitute(it, at)) for it in (format.zero, format.scale)
            )
            bound = magnitude_bits((tirx.abs(zero) + (1 << format.bits)) * scale)
            b.store(largest, tirx.max(tir.load(largest, column), bound), column)
    return [b.variable("factor", _COLUMNS.factor(tir.load(largest, c))) for c in range(columns)]


def _bounded_format(layout: PieceLayout) -> WeightFormat | None:
    format = held_format(layout)
    is_cheap = format and format.is_integer and (format.group_size or CHUNK) >= CHUNK
    return format if is_cheap else None
