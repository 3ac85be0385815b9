"""OpenCL lets a device read float16 subnormals as zero, everywhere but in `vload_half`.

A scale of 1e-5 is one, and its weights need not be.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from dlight_ext import tir
from dlight_ext.gpu import small_floats
from dlight_ext.gpu.adreno import opencl
from dlight_ext.gpu.rounding import has_step
from dlight_ext.patterns import Linear
from dlight_ext.tir import tirx

_ARITHMETIC = tirx.Add | tirx.Sub | tirx.Mul | tirx.Div


def to_float32(value: tir.Expr) -> tir.Expr:
    """The value, with its float16 arithmetic done in float32."""
    return _widened(with_wide_products(value), rounds=has_step(value))


def with_wide_products(value: Any) -> Any:
    """The same type and meaning, with float16 products and conversions made in float32."""
    rounds = has_step(value)

    def product(it: tir.Expr) -> tir.Expr:
        if tir.dtype_of(it) != "float16":
            return it
        return tir.cast(type(it)(_widened(it.a, rounds), _widened(it.b, rounds)), "float16")

    def conversion(it: tirx.Cast) -> tir.Expr:
        is_widening = tir.dtype_of(it.value) == "float16" and tir.dtype_of(it) != "float16"
        return tir.cast(_widened(it.value, rounds), tir.dtype_of(it)) if is_widening else it

    value = tir.rewrite(tir.rewrite(value, tirx.Mul, product), tirx.Div, product)
    return tir.rewrite(value, tirx.Cast, conversion)


def with_wide_epilogue(linear: Linear) -> Linear:
    outputs = (replace(it, value=with_wide_products(it.value)) for it in linear.outputs)
    return replace(linear, outputs=tuple(outputs))


def _widened(value: tir.Expr, rounds: bool) -> tir.Expr:
    """In float32. If it `rounds`, a computed value is rounded to float16 first."""
    if tir.dtype_of(value) == "float16":
        if isinstance(value, tir.Load):
            return tirx.call_pure_extern("float32", "vload_half", 0, tirx.address_of(value))
        if isinstance(value, tirx.FloatImm):  # TVM keeps the number as it was typed.
            return tir.cast(float(np.float16(value.value)), "float32")
        if tir.calls(value, "reinterpret"):
            return small_floats.decode(tir.cast(value.args[0], "uint32"), "float16", opencl)
        if isinstance(value, _ARITHMETIC) and not rounds:
            return type(value)(_widened(value.a, rounds), _widened(value.b, rounds))
        if isinstance(value, tirx.Cast) and not rounds:
            value = value.value
    return tir.cast(value, "float32")
