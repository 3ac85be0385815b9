"""The small functions of TVM's KV cache."""

from unittest.mock import patch

from tvm import tirx
from tvm.relax.frontend.nn.llm import kv_cache

THETA, SCALE = 5e4, 0.5


def split_rope(heads, kv_heads, head_dim, dtype="float16", scaling=None, rotary_dim=None):
    truth = tirx.Var.__bool__  # TVM's LongRoPE tests a buffer with `if`, which it cannot do.
    with patch.object(tirx.Var, "__bool__", lambda it: tirx.is_buffer_var(it) or truth(it)):
        return kv_cache.llama_rope_with_position_map(
            THETA, SCALE, head_dim, heads, kv_heads, dtype, scaling or {}, rotary_dim
        )


def append(kv_heads, head_dim, dtype="float16"):
    """With no heads, MLA's."""
    if kv_heads is None:
        return kv_cache._kv_cache_transpose_append_mla(head_dim, dtype)
    return kv_cache._kv_cache_transpose_append(kv_heads, head_dim, dtype)
