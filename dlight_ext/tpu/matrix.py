"""Converts weights as stored into the matrix that the kernel reads."""

from collections.abc import Mapping
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from dlight_ext import tir
from dlight_ext.patterns.codes import Codes
from dlight_ext.tir import tirx
from dlight_ext.tpu.expressions import Scope
from dlight_ext.tpu.products import Matrix
from dlight_ext.tpu.selection import Match


def compute_dtype(found: Match) -> Any:
    """The type of the factors. A TPU has no float16 matmul."""
    linear = found.linear
    if found.quantizer:
        # Rounding float16 to bfloat16 would change the codes that the function asks for.
        return jnp.bfloat16 if tir.dtype_of(linear.activation) == "bfloat16" else jnp.float32
    types = (tir.dtype_of(linear.activation), linear.weights.dtype)
    return jnp.float32 if "float32" in types else jnp.bfloat16


def convert(
    found: Match, sizes: Mapping[tir.Var, Any], stored: Mapping[tir.Buffer, jax.Array]
) -> Matrix:
    linear, codes, group = found.linear, found.codes, found.group
    scope = Scope(sizes, stored, (linear.k, linear.n))
    depth, columns = scope.shape
    if codes is None:
        values = scope.array(linear.weights.value).astype(compute_dtype(found))
        return Matrix(jnp.broadcast_to(values, scope.shape))

    dtype, limit = (jnp.int4, 8) if codes.high - codes.low < 16 else (jnp.int8, 128)
    sign, centre = _centring(codes, limit)
    values = sign * (scope.array(codes.code).astype(jnp.int32) - centre)
    padding = ((0, -depth % (group or 1)), (0, 0))
    values = jnp.pad(jnp.broadcast_to(values, scope.shape), padding).astype(dtype)
    if found.quantizer:
        return Matrix(values)

    firsts = np.arange(0, depth, group or depth, dtype=tir.dtype_of(linear.k.var))
    scope.values[linear.k.var] = firsts[:, None]

    def per_group(value: tir.Expr) -> jax.Array:
        spread = jnp.broadcast_to(scope.array(value).astype(jnp.float32), (len(firsts), columns))
        return spread[:, None] if group else spread

    zeros = None if _constant(codes.zero) == centre else per_group(codes.zero) - centre
    return Matrix(values, sign * per_group(codes.scale), zeros)


def _centring(codes: Codes, limit: int) -> tuple[int, int]:
    """A sign and a centre such that `sign * (code - centre)` lies in [-limit, limit).

    A constant zero point is the best centre, as the kernel then subtracts nothing. An 8-bit code
    minus 127 reaches 128, which int8 lacks, but its negative fits: the scale takes the sign.
    """
    zero = _constant(codes.zero)
    if zero is not None and zero == round(zero):
        for sign in (1, -1):
            if all(-limit <= sign * (code - zero) < limit for code in (codes.low, codes.high)):
                return sign, round(zero)
    return 1, codes.low + limit


def _constant(value: tir.Expr) -> float | None:
    is_finite = isinstance(value, tirx.IntImm | tirx.FloatImm) and np.isfinite(value.value)
    return float(value.value) if is_finite else None
