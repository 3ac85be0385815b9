"""Turns a packed code into a float16 with bit operations instead of a conversion."""

from tvm import tirx

from dlight_ext import tir
from dlight_ext.patterns import Weights

_MANTISSA_BITS = 10
_EXPONENT_BIAS = 15


def centred_code(weights: Weights, offset: int, step: int) -> tir.Expr | None:
    """`code - zero`, exactly, for the weight `offset` places into a step of whole words.

    A code placed in the mantissa of a power of two reads as that power plus the code, and the
    subtraction that removes the zero point removes the power too. Codes that share a byte share
    their shift. Returns None for formats where this does not apply.
    """
    format = weights.format
    if format is None or weights.dtype != "float16" or (zero := format.whole_zero) is None:
        return None
    field = format.fields[0]
    if len(format.fields) > 1 or field.axis != "k" or step % len(field.shifts):
        return None
    shift = field.shifts[offset % len(field.shifts)]
    place = shift % 8 if shift % 8 + field.bits <= _MANTISSA_BITS else 0
    exponent = _MANTISSA_BITS - place
    word = field.source.load
    low_bits = tir.cast(word >> tir.cast(shift - place, field.source.dtype), "uint16")
    mask = tir.cast(((1 << field.bits) - 1) << place, "uint16")
    power = tir.cast((_EXPONENT_BIAS + exponent) << _MANTISSA_BITS, "uint16")
    # TVM's own reinterpret casts a pointer, which breaks C's aliasing rules.
    bits = tirx.call_pure_extern("uint16", "convert_ushort", (low_bits & mask) | power)
    biased = tirx.call_pure_extern("float16", "as_half", bits)
    return biased - tir.cast(2.0**exponent + zero, "float16")
