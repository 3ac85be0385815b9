"""The arithmetic of a matmul, written once for a kernel's tiles and for XLA's whole arrays."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax import lax

Size = int | jax.Array

_LARGEST_CODE = 127
# Keeps the reciprocal of an all-zero row's peak finite.
_SMALLEST_PEAK = 1e-30


class Matrix(NamedTuple):
    """Weights as the kernel reads them: `(values - zeros) * scales`, where None changes nothing.

    `values` is (K, N). The others are float32, and (groups, 1, N) or, per channel, (1, N).
    """

    values: jax.Array
    scales: jax.Array | None = None
    zeros: jax.Array | None = None


def row_peaks(x: jax.Array) -> jax.Array:
    """The largest magnitude in each row, as a float32 column."""
    return jnp.max(jnp.abs(x), axis=1, keepdims=True).astype(jnp.float32)


def quantize_rows(x: jax.Array, peaks: jax.Array) -> tuple[jax.Array, jax.Array]:
    """int8 codes, computed in x's own type, and what one step of each row's codes is worth."""
    factor = (_LARGEST_CODE / jnp.maximum(peaks, _SMALLEST_PEAK)).astype(x.dtype)
    # In bfloat16 the peak itself can come out as 127.5 or 128.
    scaled = jnp.clip(x * factor, -_LARGEST_CODE, _LARGEST_CODE)
    return jnp.round(scaled).astype(jnp.int8), 1 / factor.astype(jnp.float32)


def product(x: jax.Array, matrix: Matrix, group: int | None, depth: Size) -> jax.Array:
    """x times the first `depth` rows of the matrix. Per-channel scales are left to the caller."""
    weights = matrix.values
    if group is not None:
        weights = _dequantized(matrix, group)
    if jnp.issubdtype(weights.dtype, jnp.floating):
        # What lies past the edge may be NaN, which a zero in x would not cancel.
        weights = zero_from(weights, depth, axis=0)
    total = jnp.dot(
        x,
        weights.astype(x.dtype),
        precision=lax.Precision.HIGHEST if x.dtype == jnp.float32 else lax.Precision.DEFAULT,
        preferred_element_type=jnp.int32 if x.dtype == jnp.int8 else jnp.float32,
    )
    if group is not None or matrix.zeros is None:
        return total
    row_sums = jnp.sum(x.astype(jnp.float32), axis=1, keepdims=True)
    return total.astype(jnp.float32) - row_sums * matrix.zeros


def _dequantized(matrix: Matrix, group: int) -> jax.Array:
    rows, columns = matrix.values.shape
    codes = matrix.values.astype(jnp.float32).reshape(rows // group, group, columns)
    centred = codes if matrix.zeros is None else codes - matrix.zeros
    assert matrix.scales is not None
    return (centred * matrix.scales).reshape(rows, columns)


def zero_from(values: jax.Array, edge: Size, axis: int) -> jax.Array:
    if isinstance(edge, int) and edge >= values.shape[axis]:
        return values
    inside = lax.broadcasted_iota(jnp.int32, values.shape, axis) < edge
    # v5e cannot select between 16-bit values under every mask.
    return jnp.where(inside, values.astype(jnp.float32), 0).astype(values.dtype)
