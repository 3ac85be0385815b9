"""Reads an array at arrays of indices, by slicing and transposing wherever that is enough.

XLA fuses those, and a TPU runs a gather of single elements very slowly.
"""

from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax


def varying_axes(index: Any) -> list[int]:
    return [axis for axis, size in enumerate(np.shape(index)) if size != 1]


def read(array: jax.Array, indices: Sequence[Any], rank: int) -> jax.Array:
    """`array[indices]`. Each index is a scalar or has `rank` axes, and so has the result.

    An index that is out of range, as under a false condition, gives an arbitrary value.
    """
    shape = np.broadcast_shapes((1,) * rank, *map(np.shape, indices))
    if 0 in shape or array.size == 0:
        return jnp.zeros(shape, array.dtype)
    axes = [axis for index in indices for axis in varying_axes(index)]
    if len(set(axes)) < len(axes):
        inside = [_inside(index, size) for index, size in zip(indices, array.shape, strict=True)]
        return array[tuple(inside)].reshape(shape)
    # Shrink the array before anything repeats its elements.
    for dim in sorted(range(array.ndim), key=lambda d: np.size(indices[d]) / array.shape[d]):
        array = _take(array, indices[dim].reshape(-1), dim)
    by_axis = array.reshape([shape[axis] for axis in axes])
    return by_axis.transpose(np.argsort(axes).tolist()).reshape(shape)


def _inside(index: Any, size: int) -> Any:
    # In a narrow index type, the limit itself would wrap around.
    return (index.astype(np.int32) if index.dtype.itemsize < 4 else index).clip(0, size - 1)


def _take(array: jax.Array, index: Any, dim: int) -> jax.Array:
    if isinstance(index, jax.Array):
        return jnp.take(array, index, axis=dim, mode="clip")
    index = index.astype(np.int64)
    first, count, size = int(index[0]), len(index), array.shape[dim]
    step = int(index[1] - index[0]) if count > 1 else 1
    if step > 0 and (np.diff(index) == step).all() and -count <= first <= size:
        low, high = max(-first, 0), max(int(index[-1]) + 1 - size, 0)
        if low or high:
            array = jnp.pad(array, [(low, high) if d == dim else (0, 0) for d in range(array.ndim)])
        return lax.slice_in_dim(array, first + low, int(index[-1]) + low + 1, step, dim)
    repeats = int((index == 0).sum())
    if repeats and index[-1] < size and (index == np.arange(count) // repeats).all():
        used = lax.slice_in_dim(array, 0, int(index[-1]) + 1, axis=dim)
        return lax.slice_in_dim(jnp.repeat(used, repeats, axis=dim), 0, count, axis=dim)
    return jnp.take(array, index.clip(0, size - 1).astype(np.int32), axis=dim, mode="clip")
