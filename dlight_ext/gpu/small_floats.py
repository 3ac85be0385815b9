"""Converts small floats with bit operations. TVM converts float8 wrongly where a chip cannot."""

from collections.abc import Callable

import ml_dtypes

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.instructions import Instructions
from dlight_ext.patterns.weights import FLOAT8S
from dlight_ext.tir import tirx

_MANTISSA_BITS, _BIAS = 23, 127
_EXPONENT_ONLY = "float8_e8m0fnu"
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


def encode(value: tir.Expr, dtype: str, instructions: Instructions) -> tir.Expr:
    """The byte of the nearest float8. Past the largest, that is infinity, or NaN if it has none."""
    about, bits = ml_dtypes.finfo(dtype), instructions.bits_of_float(value)
    magnitude, dropped = bits & b.word(0x7FFFFFFF), _MANTISSA_BITS - about.nmant
    to_even = b.word((1 << dropped - 1) - 1) + (magnitude >> b.word(dropped) & b.word(1))
    rounded = tir.cast(magnitude + to_even >> b.word(dropped), "int32")
    normal = tirx.min(rounded - (_BIAS - 1 + about.minexp << about.nmant), _NOT_FINITE[dtype])
    steps = tirx.abs(value) * tir.cast(1 / float(about.smallest_subnormal), "float32")
    byte = tirx.Select(steps < 1 << about.nmant, instructions.nearest_int(steps), normal)
    byte = tir.cast(tirx.Select(tirx.isnan(value), 0x7F, byte), "uint32")
    return tir.cast(byte | bits >> b.word(24) & b.word(0x80), "uint8")


def with_own_conversions(kernels: tirx.Stmt, instructions: Instructions) -> tirx.Stmt:
    def read(stored: tir.Expr) -> tir.Expr:
        dtype, is_bits = tir.dtype_of(stored), tir.calls(stored, "reinterpret")
        code = tir.cast(stored.args[0] if is_bits else tirx.reinterpret("uint8", stored), "uint32")
        if dtype == _EXPONENT_ONLY:  # The last code is NaN.
            quiet = code + b.word(1) >> b.word(8) << b.word(_MANTISSA_BITS - 1)
            return instructions.float_from_bits(code << b.word(_MANTISSA_BITS) | quiet)
        return _once(code, lambda it: decode(it, dtype, instructions))

    def converted(cast: tirx.Cast) -> tir.Expr:
        value, dtype = cast.value, tir.dtype_of(cast)
        if tir.dtype_of(value) in (*FLOAT8S, _EXPONENT_ONLY):
            value = read(value)
        if dtype in FLOAT8S:
            byte = _once(tir.cast(value, "float32"), lambda it: encode(it, dtype, instructions))
            return tirx.reinterpret(dtype, byte)
        return cast if value.same_as(cast.value) else tir.cast(value, dtype)

    return tir.rewrite(kernels, tirx.Cast, converted)


def _once(value: tir.Expr, convert: Callable[[tir.Expr], tir.Expr]) -> tir.Expr:
    """A conversion repeats its input, so a chain of them would grow exponentially."""
    if not tir.find(value, tirx.Select):
        return convert(value)
    name = tirx.Var("unconverted", tir.dtype_of(value))
    return tirx.Let(name, value, convert(name))
