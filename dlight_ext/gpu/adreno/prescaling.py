"""Powers of two that lift a product's small factors clear of float16's subnormals.

They lose no bit, and the float32 sums are divided by them at the end. Large factors stay as they
are, as scaling those down would lose the small terms beside them. If their run overflows,
`overflow.py` computes the sum again.
"""

import functools

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import opencl, subnormals
from dlight_ext.gpu.adreno.dequantize import VectorDequantizer
from dlight_ext.gpu.dequantize import held_format
from dlight_ext.gpu.layout import CHUNK, FragmentLayout
from dlight_ext.gpu.tiles import Fragment, Tensor, Tile
from dlight_ext.patterns import Linear, WeightFormat
from dlight_ext.tir import tirx

_BIAS, _MANTISSA_BITS = 127, 23
_MOST_SHIFT = 40
# A cache line of scales.
_VECTORS = 4

# A run of up to 256 products of factors below these powers of two stays finite.
_ACTIVATION_EXPONENT, _WEIGHT_EXPONENT = 5, 3


def row_shift(largest_bits: tir.Expr) -> tir.Expr:
    return _shift(largest_bits, _ACTIVATION_EXPONENT)


def _shift(largest_bits: tir.Expr, exponent: int) -> tir.Expr:
    """The power of two that lifts a magnitude to just under 2^`exponent`, or 0 for a larger one."""
    shift = exponent - 1 - _exponent(largest_bits)
    return tirx.max(tirx.min(shift, _MOST_SHIFT), 0)


def power(exponent: tir.Expr) -> tir.Expr:
    return opencl.float_from_bits(tir.cast(exponent + _BIAS, "uint32") << b.word(_MANTISSA_BITS))


def exponent_of(factor: tir.Expr) -> tir.Expr:
    return _exponent(opencl.bits_of_float(factor))


def _exponent(bits: tir.Expr) -> tir.Expr:
    return tir.cast(bits >> b.word(_MANTISSA_BITS), "int32") - _BIAS


def magnitude_bits(value: tir.Expr) -> tir.Expr:
    """These order as the magnitudes do, with NaN the largest."""
    return opencl.bits_of_float(value) & b.word(0x7FFFFFFF)


def column_shift(largest_bits: tir.Expr) -> tir.Expr:
    return _shift(largest_bits, _WEIGHT_EXPONENT)


def largest_weights(
    layout: FragmentLayout,
    column_group: tir.Expr,
    part: b.Index,
    parts: int,
    ragged: bool,
    tightly: bool = False,
) -> Tile:
    """Each column's `magnitude_bits` in one of `parts` shares of K, or a bound from its scales.

    If asked `tightly`, a bound is at most one code above what a symmetric quantizer reaches.
    """
    linear, shape, format = layout.linear, layout.shape, held_format(layout)
    is_symmetric = format and format.is_integer and format.whole_zero in (7, 8) and format.bits == 4
    if tightly and not (format and is_symmetric and format.offset is None):
        format = None
    largest = Fragment.zeros("largest", [shape.n], "uint32")

    def include(column: int, value: tir.Expr) -> None:
        largest[column] = tirx.max(largest[column], magnitude_bits(value))

    if format and not tightly and shape.n == parts == 1 and _has_row_of_scales(linear, format):
        n = linear.column(tirx.min(column_group, b.int32(linear.n.extent) - 1))
        zero = abs(format.whole_zero or 0)
        include(0, _largest_scale(linear, format, n) * (zero + (1 << format.bits)))
    elif format and not format.is_float8 and (format.group_size or CHUNK) >= CHUNK:
        size = format.group_size or 0
        groups = b.ceildiv(linear.depth, size) if size else 1
        with b.loop(b.share(groups, part, parts), "iteration") as iteration:
            for column in range(shape.n):
                n = tirx.min(column_group * shape.n + column, b.int32(linear.n.extent) - 1)
                at = {
                    linear.n.var: linear.column(n),
                    linear.k.var: (iteration * parts + part) * size,
                }
                include(column, _bound(format, at, 8 if tightly else None))
    else:
        with b.rolled_loop(b.share(layout.fragments, part, parts), "iteration") as iteration:
            dequantizer = VectorDequantizer(layout, column_group, iteration * parts + part, ragged)
            for column in range(shape.n):
                for value in _candidates(dequantizer, layout, column):
                    include(column, value)
    return largest


def _candidates(source: VectorDequantizer, layout: FragmentLayout, column: int) -> list[tir.Expr]:
    """Values among which is a fragment's largest weight. One scale for all is applied once."""
    format, ks = held_format(layout), range(layout.shape.k)
    if not (format and format.is_integer and (format.group_size or len(ks)) >= len(ks)):
        return [source.single(column, k) for k in ks]
    peak = b.variable("peak", tir.cast(0, "float32"))
    for k in ks:
        b.assign(peak, tirx.max(peak, tirx.abs(source.centred(format, column, k))))
    return [peak * source.scale(format, column, 0)]


def _has_row_of_scales(linear: Linear, format: WeightFormat) -> bool:
    """Whether whole codes are multiplied by adjacent float16 elements, one for each group."""
    scale = format.scale
    if not (format.is_integer and isinstance(scale, tir.Load)) or format.whole_zero is None:
        return False
    source = linear.weights.source_of(scale)
    is_row = source.contiguous == "k" and source.positions is None and source.dtype == "float16"
    is_last = bool(scale.indices) and tir.uses(scale.indices[-1], [linear.k.var])
    if not (is_row and is_last and source.k_step and linear.k.size):
        return False
    return tir.constant(scale.source.shape[-1]) == b.ceildiv(linear.depth, source.k_step)


def _largest_scale(linear: Linear, format: WeightFormat, n: tir.Expr) -> tir.Expr:
    """Several vectors at a time: adjacent threads are a row apart, and share no cache line."""
    array = format.scale.source
    row = tir.substitute(list(format.scale.indices)[:-1], {linear.n.var: n})
    count, width = int(array.shape[-1]), b.aligned_width(array, CHUNK)
    vectors = min(_VECTORS, count // width)
    # Several peaks: Intel's compiler takes exponential time over one long chain of maxima.
    scales = Fragment("scales", [width], "float16")
    peaks = Fragment.zeros("peaks", [width], "float32")
    with b.rolled_loop(b.ceildiv(count, vectors * width), "iteration") as iteration:
        for vector in range(vectors):
            first = b.minimum(iteration * vectors + vector, count // width - 1) * width
            scales[:] = Tensor(array)[*row, b.vector(first, width)]
            with b.loop(width, "i") as i:
                scale = tirx.abs(subnormals.to_float32(scales[i]))
                peaks[i] = tirx.max(peaks[i], scale)
    return functools.reduce(tirx.max, peaks)


def _bound(format: WeightFormat, at: dict[tir.Var, tir.Expr], reach: b.Index | None) -> tir.Expr:
    """No weight of the group has a larger magnitude. `reach` is its codes', if that is known."""
    zero, scale, *offset = (
        subnormals.to_float32(tir.substitute(it, at)) for it in format.of_groups
    )
    reach = reach or tirx.abs(zero) + (1 << format.bits)
    if format.table:
        levels = (tirx.abs(subnormals.to_float32(entry)) for entry in format.table.entries)
        reach = functools.reduce(tirx.max, levels)
    return tirx.abs(reach * scale) + tirx.abs(offset[0]) if offset else reach * scale
