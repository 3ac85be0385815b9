"""Where a kernel may skip a rounding that its function asks for."""

from typing import Any

from dlight_ext import tir
from dlight_ext.tir import ir, tirx

_COMPARISONS = tirx.EQ | tirx.NE | tirx.LT | tirx.LE | tirx.GT | tirx.GE
_STEPPED = _COMPARISONS | tirx.Mod | tirx.FloorDiv | tirx.FloorMod
_CONTINUOUS = {"if_then_else", "address_of", "fabs", "fma", "sqrt", "rsqrt", "sigmoid", "erf"}
_CONTINUOUS |= {"exp", "exp2", "exp10", "log", "log2", "log10", "log1p", "tanh", "sin", "cos"}


def has_step(value: Any) -> bool:
    """Whether it can jump as a float moves by its last bit, as a cast to an integer does.

    Then every rounding counts: 0.1 times 10 is 1 in float16, and 0.9998 without the rounding.
    """
    return any(map(_is_step, tir.find(value, tir.Expr)))


def _is_step(part: tir.Expr) -> bool:
    if isinstance(part, tirx.Cast):
        return _is_float(part.value) and not _is_float(part)
    if isinstance(part, ir.Call):
        return tir.operator_name(part) not in _CONTINUOUS and any(map(_is_float, part.args))
    return isinstance(part, _STEPPED) and _is_float(part.a)


def _is_float(value: tir.Expr) -> bool:
    return isinstance(value.ty, ir.PrimType) and "float" in tir.dtype_of(value)
