"""Runs a function's blocks as jax.numpy, one whole buffer at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from dlight_ext import tir
from dlight_ext.patterns.stages import Stage
from dlight_ext.tir import tirx
from dlight_ext.tpu.expressions import Scope, check_width, is_narrowed
from dlight_ext.tpu.indexing import varying_axes

_REDUCTIONS: dict[type, Any] = {
    tirx.Add: jnp.sum,
    tirx.Mul: jnp.prod,
    tirx.Max: jnp.max,
    tirx.Min: jnp.min,
    tirx.And: jnp.all,
    tirx.Or: jnp.any,
}


def run_blocks(
    stages: Sequence[Stage], sizes: Mapping[tir.Var, Any], inputs: Mapping[tir.Buffer, jax.Array]
) -> dict[tir.Buffer, jax.Array]:
    """Every buffer. XLA drops those that nothing needs."""
    buffers = dict(inputs)
    producers = {stage.buffer: stage for stage in stages if not stage.reduced}
    for stage in stages:
        scope = Scope(sizes, buffers, (*stage.axes, *stage.reduced), producers)
        shape, dtype = scope.shape[: len(stage.axes)], str(stage.buffer.dtype)
        if is_narrowed(dtype) and not stage.reduced:  # It is a constant, or provably fits.
            value = scope.evaluate(stage.value)
            xp: Any = jnp if isinstance(value, jax.Array) else np
            buffers[stage.buffer] = xp.broadcast_to(value, shape)
            continue
        check_width(stage.buffer.name, dtype)
        value = _reduce(stage, scope) if stage.reduced else scope.array(stage.value)
        buffers[stage.buffer] = jnp.broadcast_to(value.astype(dtype), shape)
    return buffers


def _reduce(stage: Stage, scope: Scope) -> jax.Array:
    kept = len(stage.axes)
    reduced = tuple(range(kept, len(scope.shape)))
    if stage.combiner is tirx.Add and stage.initial is None and isinstance(stage.value, tirx.Mul):
        factors = [scope.array(factor) for factor in (stage.value.a, stage.value.b)]
        shapes = [factor.shape for factor in factors]
        if shapes[0] != shapes[1] and all(s[kept:] == scope.shape[kept:] for s in shapes):
            return _contract(factors, kept, tir.dtype_of(stage.value))
    terms = jnp.broadcast_to(scope.array(stage.value), scope.shape)
    if stage.initial is None:
        return jnp.sum(terms, reduced)
    initial = scope.evaluate(stage.initial)
    if stage.combiner in (tirx.And, tirx.Or):
        total = _REDUCTIONS[stage.combiner](terms, reduced)
        return total & initial if stage.combiner is tirx.And else total | initial
    return _REDUCTIONS[stage.combiner](terms, reduced, initial=initial)


def _contract(factors: list[jax.Array], kept: int, dtype: str) -> jax.Array:
    """A sum of products on the matrix unit, which never holds all the products."""
    shape = jnp.broadcast_shapes(*(factor.shape[:kept] for factor in factors))
    operands: list[Any] = []
    for factor in factors:
        operands += [factor.squeeze(), varying_axes(factor)]
    # By default a TPU rounds float32 factors to bfloat16.
    precision = "default" if dtype in ("float16", "bfloat16") else "highest"
    result_axes = [axis for axis, size in enumerate(shape) if size != 1]
    return jnp.einsum(*operands, result_axes, precision=precision).reshape(shape)
