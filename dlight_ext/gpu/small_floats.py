"""Reads small floats with bit operations. TVM converts float8 wrongly where a chip cannot."""

import ml_dtypes

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.instructions import Instructions
from dlight_ext.patterns.weights import FLOAT8S
from dlight_ext.tir import tirx

_MANTISSA_BITS, _BIAS = 23, 127
_INFINITY = 0x7F800000
# The least magnitude that is an infinity or a NaN.
_NOT_FINITE = {"float8_e4m3fn": 0x7F, "float8_e5m2": 0x7C, "float16": 0x7C00}


def decode(word: tir.Expr, dtype: str, instructions: Instructions) -> tir.Expr:
    """The float32 that a word's low bits stand for. No step of it has a subnormal."""
    about = ml_dtypes.finfo(dtype)
    sign = 1 << about.bits - 1
    magnitude = word & b.word(sign - 1)
    placed = magnitude << b.word(_MANTISSA_BITS - about.nmant)
    normal = instructions.float_from_bits(
        placed + b.word(_BIAS - 1 + about.minexp << _MANTISSA_BITS)
    )
    # Where the exponent is 0, that has a leading 1 too many and half the size.
    finite = tirx.min(normal, normal * 2 - tir.cast(float(about.smallest_normal), "float32"))
    # A carry, as TVM would turn a comparison with 127 into a division.
    carry = magnitude + b.word(sign - _NOT_FINITE[dtype]) & b.word(sign)
    bits = tirx.Select(
        tirx.EQ(carry, b.word(0)),
        instructions.bits_of_float(finite),
        placed | b.word(_INFINITY),
    )
    return instructions.float_from_bits(bits | (word & b.word(sign)) << b.word(32 - about.bits))


def with_own_conversions(kernels: tirx.Stmt, instructions: Instructions) -> tirx.Stmt:
    def converted(cast: tirx.Cast) -> tir.Expr:
        if (dtype := tir.dtype_of(stored := cast.value)) not in FLOAT8S:
            return cast
        is_bits = tir.calls(stored, "reinterpret")
        byte = stored.args[0] if is_bits else tirx.reinterpret("uint8", stored)
        return tir.cast(decode(tir.cast(byte, "uint32"), dtype, instructions), tir.dtype_of(cast))

    return tir.rewrite(kernels, tirx.Cast, converted)
