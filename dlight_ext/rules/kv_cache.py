"""The plan for the KV cache's RoPE and its append, and their kernels."""

from collections.abc import Sequence

from dlight_ext import tir
from dlight_ext.gpu.attention import alignment_check
from dlight_ext.gpu.indexing.launches import VECTOR_BYTES
from dlight_ext.gpu.kv_cache.append import append_kernel, append_width
from dlight_ext.gpu.kv_cache.rope import rope_kernel, rope_width
from dlight_ext.patterns import Append, Refusal, SplitRope
from dlight_ext.rules.backend import Request
from dlight_ext.rules.family import Code, Family
from dlight_ext.rules.plan import Plan
from dlight_ext.tir import tirx


class CachePlan(Plan):
    """Its rows are a call's tokens."""

    def __init__(self, request: Request, pattern: SplitRope | Append) -> None:
        if not request.options.attention:
            raise Refusal("our attention is switched off")
        super().__init__(
            request, pattern, pattern.token_count, f"{pattern.shape}; {pattern.format}"
        )
        # Where TVM has to emulate bfloat16, it prints invalid source for vectors of it.
        types = ["float16", "float32", *["bfloat16"] * self.backend.has_bfloat16(self.target)]
        if (dtype := str(self.func.params[0].dtype)) not in types:
            raise Refusal(f"this target has no vectors of {dtype}")
        for param in filter(tirx.is_buffer_var, self.func.params):
            if len(param.shape) > 1 and param.data_alignment < VECTOR_BYTES:
                raise Refusal(f"{param.name} is not declared as aligned to {VECTOR_BYTES} bytes")

    def has_work(self) -> tir.Expr | None:
        return self.rows > 0


class _Vectors(Family[CachePlan, str]):
    def default(self, max_rows: int | None) -> str:
        return "vectors"

    def candidates(self, config: str, max_rows: int | None) -> Sequence[str]:
        return []


class VectorRope(_Vectors):
    takes = SplitRope

    def code(self, config: str, max_rows: int | None) -> Code:
        lean = self.plan.backend.has_few_registers(self.plan.target)
        return Code([rope_kernel(self.plan.description, self.plan.max_threads, lean)])

    def kind(self, config: str) -> str:
        return f"rotates in vectors of {rope_width(self.plan.description)}"


class VectorAppends(_Vectors):
    takes = Append

    def code(self, config: str, max_rows: int | None) -> Code:
        append = self.plan.description
        check = alignment_check(append.pages, append_width(append))
        return Code([check, append_kernel(append, self.plan.max_threads)])

    def kind(self, config: str) -> str:
        return f"appends in vectors of {append_width(self.plan.description)}"
