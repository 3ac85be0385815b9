"""Causal attention with RoPE over a KV cache of a fixed length, in plain XLA."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax


class LayerCache(NamedTuple):
    """Each is (KV heads, capacity, head size)."""

    keys: jax.Array
    values: jax.Array


def attend(
    qkv: jax.Array, start: jax.Array, cache: LayerCache, frequencies: np.ndarray
) -> tuple[jax.Array, LayerCache]:
    """The rows of `qkv` are the tokens from position `start` on. They join the cache."""
    (kv_heads, capacity, size), tokens = cache.keys.shape, len(qkv)
    positions = start + jnp.arange(tokens, dtype=start.dtype)
    by_head = qkv.astype(jnp.float32).reshape(tokens, -1, size).swapaxes(0, 1)
    q, k, v = jnp.split(by_head, [len(by_head) - 2 * kv_heads, len(by_head) - kv_heads])
    angles = positions[:, None].astype(jnp.float32) * frequencies.astype(np.float32)

    def appended(held: jax.Array, new: jax.Array) -> jax.Array:
        return lax.dynamic_update_slice_in_dim(held, new.astype(held.dtype), start, axis=1)

    cache = LayerCache(appended(cache.keys, _rotated(k, angles)), appended(cache.values, v))
    # The heads that share a KV head are rows of one matmul.
    q = (_rotated(q, angles) * size**-0.5).reshape(kv_heads, -1, size)
    scores = _product("hrd,hsd->hrs", q, cache.keys).reshape(-1, tokens, capacity)
    is_seen = jnp.arange(capacity) <= positions[:, None]
    shares = jax.nn.softmax(jnp.where(is_seen, scores, -jnp.inf))
    mixed = _product("hrs,hsd->hrd", shares.reshape(kv_heads, -1, capacity), cache.values)
    by_token = mixed.reshape(-1, tokens, size).swapaxes(0, 1)
    return by_token.reshape(tokens, -1).astype(qkv.dtype), cache


def _rotated(x: jax.Array, angles: jax.Array) -> jax.Array:
    (low, high), cos, sin = jnp.split(x, 2, axis=-1), jnp.cos(angles), jnp.sin(angles)
    return jnp.concatenate([low * cos - high * sin, high * cos + low * sin], axis=-1)


def _product(subscripts: str, x: jax.Array, held: jax.Array) -> jax.Array:
    # By default a TPU rounds float32 factors to bfloat16.
    precision = "highest" if held.dtype == jnp.float32 else "default"
    return jnp.einsum(
        subscripts,
        x.astype(held.dtype),
        held,
        precision=precision,
        preferred_element_type="float32",
    )
