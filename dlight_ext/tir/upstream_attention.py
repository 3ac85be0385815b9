"""The generators of the attention functions in TVM's KV cache."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from tvm import tirx
from tvm.target import Target

from dlight_ext.tir.script import quick_parsing

Kind: TypeAlias = Literal["paged prefill", "ragged prefill", "paged decode", "dense"]


@dataclass(frozen=True)
class AttentionForm:
    """What a generator is told, apart from the target and RoPE's scaling.

    With `slides`, a sequence's keys skip a gap that follows its first few, the sinks. Only a paged
    prefill that slides has a `window`. A ragged prefill has no pages, and its `page_size` is 0.
    Dense attention is that of imported models, for which TVM has no generator.
    """

    kind: Kind
    heads: int
    kv_heads: int
    head_dim: int
    value_dim: int
    dtype: str
    page_size: int
    slides: bool
    window: int


@quick_parsing()
def generate(form: AttentionForm, target: Target, rope_scaling: Mapping[str, Any]) -> tirx.PrimFunc:
    # These are private to TVM. Imported here, their loss costs the attention rule alone.
    from tvm.relax.frontend.nn.llm import _decode_kernels, _prefill_kernels

    sizes, scaling = (form.kv_heads, form.heads, form.head_dim), dict(rope_scaling)
    if form.kind == "ragged prefill":
        return _prefill_kernels._attention_prefill_ragged(
            *sizes, form.value_dim, form.dtype, scaling, target
        )
    paged = (*sizes, form.dtype, form.slides, scaling, target, form.page_size)
    if form.kind == "paged decode":
        return _decode_kernels._attention_decode(*paged)
    return _prefill_kernels._attention_prefill(*paged, sliding_window_size=form.window)


def generator_target(is_adreno: bool, max_threads: int, shared_bytes: int) -> Target:
    """A target with all that the generators ask of a CUDA or an OpenCL one."""
    limits = {"max_num_threads": max_threads, "max_threads_per_block": max_threads}
    limits["max_shared_memory_per_block"] = shared_bytes
    return Target({"kind": "opencl", **limits, "device": "adreno" if is_adreno else "mali"})
