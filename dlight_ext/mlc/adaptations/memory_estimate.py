"""MLC-LLM's estimate of a model's memory, by which a phone's app decides whether it fits."""

import math
from types import SimpleNamespace
from typing import Any

import tvm
from tvm import relax

from dlight_ext import tir
from dlight_ext.mlc.adaptations import replaces
from dlight_ext.pipeline.patches import Function
from dlight_ext.pipeline.runtimes import kv_cache
from dlight_ext.pipeline.scratch import scratch_of

_ATTENTION = "vm.builtin.attention_kv_cache_"


def count_scratch_of_attention() -> None:
    """The KV cache calls attention itself, so its scratch is in no function's memory plan."""
    from mlc_llm.compiler_pass import estimate_memory_usage

    @replaces(estimate_memory_usage, "_MemoryEstimator")
    def estimator(original: Function) -> Any:
        def run(mod: tvm.IRModule) -> dict[str, int]:
            planned, scratch = original().run(mod), attention_scratch_bytes(mod)
            return {name: size + scratch * _attends(mod[name]) for name, size in planned.items()}

        return SimpleNamespace(run=run)


def attention_scratch_bytes(mod: tvm.IRModule) -> int:
    """The functions that the cache is given take turns with one pool."""
    makers = [it for it in mod.functions.values() if kv_cache.CREATE in _callees(it)]
    given = (mod[name] for name in tir.find([it.body for it in makers], tvm.ir.GlobalVar))
    return max((sum(map(_bytes, scratch_of(func))) for func in given), default=0)


def _bytes(buffer: tir.Buffer) -> int:
    return math.prod(map(int, buffer.shape)) * tir.bits_of(str(buffer.dtype)) // 8


def _attends(func: relax.Function) -> bool:
    return any(name.startswith(_ATTENTION) for name in _callees(func))


def _callees(func: Any) -> set[str]:
    body = func.body if isinstance(func, relax.Function) else []
    return {it.global_symbol for it in tir.find_in_graph(body, relax.ExternFunc)}
