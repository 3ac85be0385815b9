"""Every rule: what it recognises, and which plan that gets."""

from dlight_ext import tir
from dlight_ext.options import Options
from dlight_ext.patterns import (
    attention,
    batched,
    dense_attention,
    experts,
    index_add,
    index_select,
    kv_append,
    linear,
    split_rope,
)
from dlight_ext.rules.attention import AttentionPlan
from dlight_ext.rules.backend import Request
from dlight_ext.rules.base import Compiled, Rule, first_plan, offer
from dlight_ext.rules.grouped import BatchedPlan, ExpertsPlan
from dlight_ext.rules.index_select import GatherPlan, ScatterPlan
from dlight_ext.rules.kv_cache import CachePlan
from dlight_ext.rules.plan import Plan
from dlight_ext.tir import Target, tirx


class _Matmul(Rule[linear.Linear]):
    match = staticmethod(linear.match_linear)

    def plan(self, request: Request, pattern: linear.Linear) -> Plan:
        return request.backend.plan_linear(request, pattern)


class AdrenoMatmul(_Matmul):
    """Row-fused kernels up to 8 rows, and register tiles above."""

    chip = "adreno"


class MaliMatmul(_Matmul):
    """Row-fused kernels up to 8 rows, and small register tiles above."""

    chip = "mali"


class CudaMatmul(_Matmul):
    """Row-fused kernels for a few rows, and a stream-K tensor-core GEMM above."""

    chip = "cuda"


class BatchedMatmul(Rule[batched.Batched]):
    """A linear's kernels for each of several equal groups of rows, all in one launch."""

    concerns = staticmethod(batched.looks_batched)
    match = staticmethod(batched.match_batched)
    plan = staticmethod(BatchedPlan)


class ExpertMatmul(Rule[experts.Experts]):
    """A linear's kernels for each expert's rows, which they find on the device."""

    takes_scheduled = True
    concerns = staticmethod(experts.looks_like_experts)
    match = staticmethod(experts.match_experts)
    plan = staticmethod(ExpertsPlan)


class FlashAttention(Rule[attention.Attention]):
    """The KV cache's attention, and that of imported models, in tiles with an online softmax."""

    takes_scheduled = None
    plan = staticmethod(AttentionPlan)

    def concerns(self, func: tirx.PrimFunc) -> bool:
        if tir.is_scheduled(func):
            return attention.attention_kind(func) is not None
        return dense_attention.looks_dense(func)

    def match(self, func: tirx.PrimFunc) -> attention.Attention:
        if tir.is_scheduled(func):
            return attention.match_attention(func)
        return dense_attention.match_dense_attention(func)


class KvRope(Rule[split_rope.SplitRope]):
    """Splits and rotates in vectors, and finds each angle once for many heads."""

    concerns = staticmethod(split_rope.looks_like_split_rope)
    match = staticmethod(split_rope.match_split_rope)
    plan = staticmethod(CachePlan)


class KvAppend(Rule[kv_append.Append]):
    """Copies keys and values into their pages in vectors."""

    match = staticmethod(kv_append.match_append)
    plan = staticmethod(CachePlan)

    def concerns(self, func: tirx.PrimFunc) -> bool:
        return kv_append.looks_like_append(func) and not tir.has_reduction(func)


class Gather(Rule[index_select.IndexSelect]):
    """Reads a row's index once for several vectors, and all tables in one launch."""

    match = staticmethod(index_select.match_index_select)
    plan = staticmethod(GatherPlan)

    def concerns(self, func: tirx.PrimFunc) -> bool:
        return not tir.has_reduction(func) and index_select.reads_by_index(func.body)


class ScatterAdd(Rule[index_add.IndexAdd]):
    """Adds rows directly, through a cache of one row, or sorted, as the gate chooses."""

    match = staticmethod(index_add.match_index_add)
    plan = staticmethod(ScatterPlan)

    def concerns(self, func: tirx.PrimFunc) -> bool:
        return index_add.writes_by_index(func.body)


# In order of preference: each gets what those before it decline.
RULES: list[Rule] = [KvRope(), KvAppend(), ScatterAdd(), Gather(), BatchedMatmul()]
RULES += [AdrenoMatmul(), MaliMatmul(), CudaMatmul(), FlashAttention(), ExpertMatmul()]


def compile_function(
    func: tirx.PrimFunc, target: Target, options: Options, name: str = "a function"
) -> Compiled:
    return offer(RULES, func, target, options, name)


def plan_for(func: tirx.PrimFunc, target: Target, options: Options) -> Plan | None:
    """The kernels that the function can have, whatever the records say, or None if it has none."""
    return first_plan(RULES, func, target, options)
