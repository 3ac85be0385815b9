"""Runs a matched linear: flattens its rows, plans its tiles, and calls the kernel or XLA."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import jax
import jax.numpy as jnp

from dlight_ext import tir
from dlight_ext.tir import tirx
from dlight_ext.tpu import indexing
from dlight_ext.tpu.expressions import KernelScope, Scope
from dlight_ext.tpu.kernel import Matmul, Quantize, run_in_pallas, run_in_xla
from dlight_ext.tpu.matrix import compute_dtype
from dlight_ext.tpu.planning import Problem, plan_tiles
from dlight_ext.tpu.products import Matrix, quantize_rows, row_peaks
from dlight_ext.tpu.selection import Match, choose
from dlight_ext.tpu.settings import Settings


def run_linear(
    found: Match,
    settings: Settings,
    sizes: Mapping[tir.Var, Any],
    buffers: Mapping[tir.Buffer, jax.Array],
    matrix: Matrix,
) -> dict[tir.Buffer, jax.Array]:
    linear = found.linear
    inputs = Scope(sizes, buffers, (*linear.rows, linear.k))
    x = jnp.broadcast_to(inputs.array(linear.activation), inputs.shape)
    x = x.reshape(math.prod(inputs.shape[:-1]), linear.depth).astype(compute_dtype(found))
    scope = Scope(sizes, buffers, (*linear.rows, linear.n))

    values = [output.value for output in linear.outputs]
    # With nothing of the epilogue in it, the kernel gives the sums and XLA does the rest.
    epilogue = _Epilogue(found, sizes, values if found.fuses_epilogue else [linear.total])
    is_wide = any(tir.dtype_of(value) == "float32" for value in epilogue.values)
    matmul = Matmul(
        x,
        matrix,
        found.group,
        _quantizer(found, settings, sizes),
        epilogue.finish,
        [_as_operand(scope, load, is_wide) for load in epilogue.loads],
        [_kernel_dtype(tir.dtype_of(value)) for value in epilogue.values],
    )
    if choose(found, settings)[0] and 0 not in scope.shape:
        results = run_in_pallas(matmul, plan_tiles(_problem(matmul), settings.chip), settings)
    else:
        results = run_in_xla(matmul)
    results = [
        _from_kernel(result, tir.dtype_of(value)).reshape(scope.shape)
        for result, value in zip(results, epilogue.values, strict=True)
    ]
    if not found.fuses_epilogue:
        scope.values[linear.total] = results[0].astype(
            jnp.int32 if found.quantizer else jnp.float32
        )
        if found.quantizer:
            scope.values[found.quantizer.peak] = row_peaks(x).reshape(*scope.shape[:-1], 1)
        results = [jnp.broadcast_to(scope.array(value), scope.shape) for value in values]

    positions = {axis.var: place for place, axis in enumerate((*linear.rows, linear.n))}
    outputs = {}
    for output, result in zip(linear.outputs, results, strict=True):
        order = [positions[index] for index in output.indices if index in positions]
        shape = [scope.shape[positions[i]] if i in positions else 1 for i in output.indices]
        stored = result.astype(str(output.buffer.dtype))
        outputs[output.buffer] = stored.transpose(order).reshape(shape)
    return outputs


class _Epilogue:
    """Output expressions, with a variable in the place of each load."""

    def __init__(self, found: Match, sizes: Mapping[tir.Var, Any], values: list[tir.Expr]) -> None:
        self._found, self._sizes = found, sizes
        self.loads: list[tir.Load] = []
        self._variables: list[tir.Var] = []
        self.values = [tir.rewrite(value, tir.Load, self._variable) for value in values]

    def _variable(self, load: tir.Load) -> tir.Var:
        for known, variable in zip(self.loads, self._variables, strict=True):
            if tir.same(known, load):
                return variable
        self.loads.append(load)
        self._variables.append(tirx.Var("operand", tir.dtype_of(load)))
        return self._variables[-1]

    def finish(
        self, total: jax.Array, per_row: Any, scales: Any, operands: Sequence[jax.Array]
    ) -> list[jax.Array]:
        known = {v: o.astype(jnp.float32) for v, o in zip(self._variables, operands, strict=True)}
        if self._found.quantizer:
            known[self._found.quantizer.peak] = per_row
        else:
            factors = [factor for factor in (per_row, scales) if factor is not None]
            total = math.prod(factors, start=total.astype(jnp.float32))
        scope = KernelScope(self._sizes, {**known, self._found.linear.total: total})
        return [scope.evaluate(value) for value in self.values]


def _quantizer(found: Match, settings: Settings, sizes: Mapping[tir.Var, Any]) -> Quantize | None:
    def as_written(x: jax.Array, peaks: jax.Array) -> tuple[jax.Array, jax.Array]:
        assert found.quantizer is not None
        known = {found.quantizer.value: x.astype(jnp.float32), found.quantizer.peak: peaks}
        return KernelScope(sizes, known).evaluate(found.quantizer.code), peaks

    if found.quantizer:
        return as_written
    if not found.quantizes:
        return None
    if settings.uses("bf16_quantization"):
        return quantize_rows
    return lambda x, peaks: quantize_rows(x.astype(jnp.float32), peaks)


def _as_operand(scope: Scope, load: tir.Load, is_wide: bool) -> jax.Array:
    """A float32 result would show that a float16 operand was rounded to bfloat16."""
    dtype = tir.dtype_of(load)
    dtype = "float32" if is_wide and dtype == "float16" else dtype
    value = scope.array(load).astype(_kernel_dtype(dtype))
    by_row = any(axis < value.ndim - 1 for axis in indexing.varying_axes(value))
    rows = scope.shape[:-1] if by_row else value.shape[:-1]
    columns = value.shape[-1]
    return jnp.broadcast_to(value, (*rows, columns)).reshape(math.prod(rows), columns)


def _kernel_dtype(dtype: str) -> Any:
    return jnp.dtype("bfloat16" if dtype == "float16" else dtype)


def _from_kernel(result: jax.Array, dtype: str) -> jax.Array:
    """bfloat16 rounds float16's largest value, which clamps and masks use, up to 2**16."""
    if dtype != "float16":
        return result
    wide = result.astype(jnp.float32)
    return jnp.where(jnp.abs(wide) == 2**16, jnp.sign(wide) * jnp.finfo(dtype).max, wide)


def _problem(matmul: Matmul) -> Problem:
    (m, k), weights = matmul.x.shape, matmul.matrix.values
    # A column is padded to a register's width, so only a row takes less than a tile of results.
    tiled = [operand.dtype for operand in matmul.operands if operand.shape[0] > 1]
    return Problem(
        m,
        weights.shape[1],
        k,
        activation_bytes=matmul.x.dtype.itemsize,
        weight_bits=jax.dtypes.itemsize_bits(weights.dtype),
        group=matmul.group,
        quantizes=matmul.quantize is not None,
        epilogue_bytes=sum(dtype.itemsize for dtype in (*tiled, *matmul.output_dtypes)),
    )
