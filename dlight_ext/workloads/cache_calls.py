"""Calls of the KV cache's RoPE and append, for `verify`.

A RoPE may have any scaling. So the reference is the function itself, as TVM builds it for the CPU.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from tvm.runtime import tensor

from dlight_ext import tir
from dlight_ext.patterns import Refusal
from dlight_ext.patterns.kv_append import looks_like_append, match_append
from dlight_ext.patterns.split_rope import match_split_rope
from dlight_ext.tir import IRModule, tirx
from dlight_ext.workloads.formats import Quantization, get_quantization
from dlight_ext.workloads.kinds import Workload

# An angle is a float32, whose rounding grows with the position.
_POSITIONS = 1000
_SPARE_PAGES = 2


@dataclass(frozen=True)
class CacheCall(Workload):
    """`m` is the number of tokens. The second call switches RoPE off, or skips some tokens."""

    quantization: Quantization
    func: tirx.PrimFunc = field(compare=False)
    seed: int = 0
    n = 0
    variety = 2

    @classmethod
    def recognised(cls, func: tirx.PrimFunc) -> Self | None:
        try:
            (match_append if looks_like_append(func) else match_split_rope)(func)
        except Refusal:
            return None
        # Because of the angles, float32 is held to float16's error.
        return cls(
            get_quantization("q0bf16" if func.params[0].dtype == "bfloat16" else "q0f16"), func
        )

    def prim_func(self) -> tirx.PrimFunc:
        return self.func

    def varied(self, seed: int) -> Self:
        return replace(self, seed=seed)

    def arrays(self, rng: np.random.Generator, m: int = 128) -> list[Any]:
        if looks_like_append(self.func):
            pages, *rows, _ = self.func.params
            page_size = int(pages.shape[-2])
            count = tir.constant(pages.shape[0]) or m // page_size + _SPARE_PAGES
            slots = rng.permutation(count * page_size)[:m].astype(np.int32)
            slots[::3] = -1 if self.seed else slots[::3]
            return [_poisoned(pages, count), *(_drawn(rng, it, m) for it in rows), slots]
        qkv, positions, *outputs, last = self.func.params
        return [
            _drawn(rng, qkv, m),
            rng.integers(0, _POSITIONS, m).astype(str(positions.dtype)),
            *(_poisoned(it, m) for it in outputs),
            rng.uniform(1, 4, _shape(last, m)).astype(str(last.dtype))
            if tirx.is_buffer_var(last)
            else 1 - self.seed,
        ]

    def reference(self, arrays: Sequence[np.ndarray]) -> np.ndarray:
        return next(iter(self.expected(arrays).values()))

    def expected(self, arrays: Sequence[np.ndarray]) -> dict[int, np.ndarray]:
        func = self.func.without_attr("target").with_attr("global_symbol", "main")
        arguments = [tensor(it) if isinstance(it, np.ndarray) else it for it in arrays]
        with tir.Target("llvm") as cpu:
            tirx.build(IRModule({"main": func}), cpu)["main"](*arguments)
        outputs = [0] if looks_like_append(self.func) else [2, 3, 4]
        return {at: arguments[at].numpy().astype(np.float64) for at in outputs}

    def units(self, m: int) -> int:
        inputs = self.func.params[1:-1] if looks_like_append(self.func) else self.func.params[:1]
        return sum(int(np.prod(_shape(it, m))) for it in inputs)


def _shape(buffer: tir.Buffer, count: int) -> list[int]:
    return [tir.constant(size) or count for size in buffer.shape]


def _poisoned(buffer: tir.Buffer, count: int) -> np.ndarray:
    return np.full(_shape(buffer, count), np.nan, str(buffer.dtype))


def _drawn(rng: np.random.Generator, buffer: tir.Buffer, count: int) -> np.ndarray:
    """Small, because the errors of all outputs but the first are absolute."""
    return rng.uniform(-1, 1, _shape(buffer, count)).astype(str(buffer.dtype))
