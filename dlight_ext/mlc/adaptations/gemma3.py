"""Gemma 3 as its config describes it. Its weights and its mlc-chat-config.json stay as they are.

MLC-LLM gives the layers that slide a window of 1024 whatever the config says, and none within one
chunk of a prefill. It also gives every layer one RoPE, where the two kinds each have their own.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from tvm import te, tirx
from tvm.relax.frontend import nn
from tvm.relax.frontend.nn.llm import kv_cache

from dlight_ext.errors import InputError
from dlight_ext.mlc.adaptations import replaces
from dlight_ext.pipeline.patches import Function, Patches

_SLIDING, _FULL = "sliding_attention", "full_attention"
_ATTEND = "attention_with_fused_qkv"


@dataclass(frozen=True)
class Rope:
    """Positions are divided by `factor`."""

    theta: float
    factor: float


def follow_the_config() -> None:
    from mlc_llm.interface import compile as mlc
    from mlc_llm.model.gemma3.gemma3_model import Gemma3Config

    @replaces(Gemma3Config, "__post_init__")
    def keep_chunks_within_the_window(original: Function, config: Any) -> None:
        original(config)
        window = config.text_config.sliding_window_size
        config.prefill_chunk_size = min(config.prefill_chunk_size, window)

    @replaces(mlc, "_compile")
    def compile_model(original: Function, args: Any, config: Any) -> None:
        if not isinstance(config, Gemma3Config):
            return original(args, config)
        with _as_described(config.text_config):
            return original(args, config)


@contextmanager
def _as_described(text: Any) -> Iterator[None]:
    kinds = layer_kinds(text)
    ropes = {kind: rope_of(text, kind) for kind in kinds}

    def create(original: Function, *args: Any, **settings: Any) -> Any:
        settings["attn_kind"] = ["mha_sliding" if kind == _SLIDING else "mha" for kind in kinds]
        settings["layer_sliding_window_size"] = text.sliding_window_size
        settings["rope_mode"] = kv_cache.RopeMode.NONE
        return original(*args, **settings)

    def attend(original: Function, cache: Any, layer: int, qkv: Any, heads: int, **kw: Any) -> Any:
        positions = cache.get_query_positions(qkv.shape[0] * qkv.shape[1])
        rotate = partial(_rotated, ropes[kinds[layer]], heads)
        qkv = nn.tensor_expr_op(rotate, "rope", [qkv, positions])
        return original(cache, layer, qkv, heads, **kw)

    with Patches() as patches:
        patches.wrap(kv_cache.TIRPagedKVCache, "__init__", lambda it: partial(create, it))
        patches.wrap(kv_cache.PagedKVCache, _ATTEND, lambda it: partial(attend, it))
        yield


def layer_kinds(text: Any) -> list[str]:
    """Transformers has spelt the pattern in three ways."""
    settings, layers = text.kwargs, range(1, text.num_hidden_layers + 1)
    period = settings.get("sliding_window_pattern") or settings.get("_sliding_window_pattern") or 6
    kinds = settings.get("layer_types") or [_SLIDING if it % period else _FULL for it in layers]
    if len(kinds) < len(layers) or not set(kinds) <= {_SLIDING, _FULL}:
        raise InputError(f"layer_types must say {_SLIDING} or {_FULL} for each layer")
    return list(kinds[: len(layers)])


def rope_of(text: Any, kind: str) -> Rope:
    if kind == _SLIDING:
        settings = {"rope_theta": text.kwargs.get("rope_local_base_freq", 10_000)}
    else:
        settings = {"rope_theta": text.position_embedding_base, **(text.rope_scaling or {})}
    settings |= (text.kwargs.get("rope_parameters") or {}).get(kind) or {}
    scaling = settings.get("rope_type") or settings.get("type") or "default"
    if scaling not in ("default", "linear"):
        raise InputError(f"Gemma 3's RoPE may be default or linear, and this one is {scaling!r}")
    return Rope(settings["rope_theta"], settings["factor"] if scaling == "linear" else 1)


def _rotated(rope: Rope, query_heads: int, qkv: te.Tensor, positions: te.Tensor) -> te.Tensor:
    """`qkv` is [batch, token, head, d], with the heads of queries, keys and values in turn."""
    _, tokens, heads, size = qkv.shape
    half, rotated_heads = size // 2, (heads + query_heads) // 2

    def element(batch: Any, token: Any, head: Any, d: Any) -> Any:
        position = positions[batch * tokens + token].astype("float32") / rope.factor
        exponent = (d % half).astype("float32") / half.astype("float32")
        angle = position / tirx.power(tirx.const(rope.theta, "float32"), exponent)
        own = qkv[batch, token, head, d].astype("float32")
        partner = qkv[batch, token, head, (d + half) % size].astype("float32")
        turned = own * tirx.cos(angle) + tirx.Select(d < half, -partner, partner) * tirx.sin(angle)
        return tirx.if_then_else(head < rotated_heads, turned, own).astype(qkv.dtype)

    return te.compute(qkv.shape, element, name="rope")
