"""The calls of an attention function that the tools count, time and check."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from dlight_ext import tir
from dlight_ext.patterns import Refusal, match_attention
from dlight_ext.patterns.attention import PARAMETERS, attention_kind
from dlight_ext.tir import Target, tirx
from dlight_ext.workloads.attention import AttentionWorkload, Batch
from dlight_ext.workloads.formats import Quantization, get_quantization
from dlight_ext.workloads.kinds import Shape, Workload

_DECODED_KEYS = 1024
# A multiple of no page and no tile.
_PREFIX = 83


@dataclass(frozen=True)
class AttentionCall(Workload):
    """`m` is the number of tokens: those of one sequence, or in a decode one for each.

    Only a decode has `keys`. `rotates` says whether the reference knows the function's RoPE.
    """

    function: AttentionWorkload
    quantization: Quantization
    func: tirx.PrimFunc = field(compare=False)
    keys: int = _DECODED_KEYS
    rotates: bool = True
    seed: int = 0
    n = 0
    variety = 4
    is_steered = False

    @classmethod
    def of(cls, kernel: str, quantization: Quantization, shape: Shape, target: Target) -> Self:
        _, heads, kv_heads, head_dim, *keys = shape
        sizes = heads, kv_heads, head_dim, quantization.dtype
        function = AttentionWorkload("paged decode" if keys else "ragged prefill", *sizes)
        return cls(function, quantization, function.prim_func(target), sum(keys))

    @classmethod
    def recognised(cls, func: tirx.PrimFunc) -> Self | None:
        if not (tir.is_scheduled(func) and attention_kind(func)):
            return None
        try:
            it = match_attention(func)
        except Refusal:
            return None
        sizes = it.kind, it.heads, it.kv_heads, it.head_dim, it.dtype
        function = AttentionWorkload(*sizes, it.slides, it.window, it.page_size, it.value_dim)
        quantization = get_quantization("q0f16" if it.dtype == "float16" else "q0bf16")
        return cls(function, quantization, func, rotates=bool(it.rope and it.rope.is_unscaled))

    def prim_func(self) -> tirx.PrimFunc:
        return self.func

    def varied(self, seed: int) -> Self:
        return replace(self, seed=seed)

    def arrays(self, rng: np.random.Generator, m: int = 128) -> list[Any]:
        return list(self.function.arguments(rng, self._batch(m)).values())

    def reference(self, arrays: Sequence[np.ndarray]) -> np.ndarray:
        return self.expected(arrays)[self._roles.index("output")]

    def expected(self, arrays: Sequence[np.ndarray]) -> dict[int, np.ndarray]:
        results = self.function.reference(dict(zip(self._roles, arrays, strict=True)))
        return dict(zip(map(self._roles.index, ("output", "lse")), results, strict=True))

    def macs(self, m: int) -> int:
        return self.function.useful_macs(self._batch(m))

    def units(self, m: int) -> int:
        return self.macs(m)

    def as_counted(self, func: tirx.PrimFunc) -> tirx.PrimFunc:
        mode = func.params[self._roles.index("rotary_mode")]
        return func.with_body(tir.substitute(func.body, {mode: tir.cast(0, "int32")}))

    @property
    def _roles(self) -> list[str]:
        return PARAMETERS[self.function.kind]

    def _batch(self, m: int) -> Batch:
        if self.function.kind == "paged decode":
            tokens, keys = [1] * m, [_PREFIX * (i % 3) + i % 5 + 1 for i in range(1, m + 1)]
            # An exported folder repeats the start of the pages, which must then be numbers.
            usual = Batch(tokens, [self.keys] * m, unused=0)
        else:
            tokens = [m // 3, 0, 1, m - m // 3 - 1]
            usual, keys = Batch([m], [m]), [count + _PREFIX for count in tokens]
        uneven = Batch(tokens, keys, sinks=3, gap=21)
        return [
            usual,
            replace(uneven, data="large scores"),
            replace(uneven, data="same sign", causal=False),
            replace(uneven, rotates=self.rotates),
        ][self.seed]
