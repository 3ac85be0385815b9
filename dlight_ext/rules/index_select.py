"""The rules for gathers and scatter-adds, on CUDA and Adreno."""

from tvm import tirx
from tvm.target import Target

from dlight_ext import targets, tir
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.gpu.function import Branch, assemble
from dlight_ext.gpu.indexing.gate import Strategy, choose_strategy, strategy_ranges
from dlight_ext.gpu.indexing.gather import RowGather
from dlight_ext.gpu.indexing.launches import VECTOR_BYTES, launch
from dlight_ext.gpu.indexing.scatter import CACHED_ROWS, AtomicScatter
from dlight_ext.gpu.indexing.sorted_scatter import SortedScatter
from dlight_ext.options import Options
from dlight_ext.patterns import IndexAdd, IndexSelect, Refusal, match_index_add, match_index_select
from dlight_ext.patterns.index_add import writes_by_index
from dlight_ext.patterns.index_select import reads_by_index
from dlight_ext.rules.base import Rule

_BF16_SINCE = 80
_ATOMICS_SINCE = {"float16": 70, "bfloat16": _BF16_SINCE, "float32": 0}


class Gather(Rule[IndexSelect]):
    """Reads a row's index once for several vectors, and all tables in one launch."""

    def is_target_available(self, target: Target) -> bool:
        return target.kind.name == "cuda" or targets.is_adreno(target)

    def concerns(self, func: tirx.PrimFunc) -> bool:
        axes = tir.find(func.body, tirx.IterVar)
        sums = any(axis.iter_type == tirx.IterVar.CommReduce for axis in axes)
        return not sums and reads_by_index(func.body)

    def match(self, func: tirx.PrimFunc) -> IndexSelect:
        return match_index_select(func)

    def schedule(
        self, func: tirx.PrimFunc, pattern: IndexSelect, target: Target, options: Options
    ) -> tuple[tirx.PrimFunc, str]:
        has_bfloat16 = target.kind.name == "cuda" and chip_for(target, options).arch >= _BF16_SINCE
        gathers = [RowGather(selection, has_bfloat16) for selection in pattern.selections]
        kernels = launch([gather.job() for gather in gathers], target)
        summary = f"gathers in vectors of up to {max(gather.vector for gather in gathers)}"
        if len(gathers) > 1:
            summary += f"; {len(kernels)} launch{'' if len(kernels) == 1 else 'es'}"
        return assemble(func, [Branch(kernels or [tirx.Evaluate(0)])]), summary


class ScatterAdd(Rule[IndexAdd]):
    """Adds rows directly, through a cache of one row, or sorted, as the gate chooses."""

    def is_target_available(self, target: Target) -> bool:
        return target.kind.name == "cuda" or targets.is_adreno(target)

    def concerns(self, func: tirx.PrimFunc) -> bool:
        return writes_by_index(func.body)

    def match(self, func: tirx.PrimFunc) -> IndexAdd:
        return match_index_add(func)

    def schedule(
        self, func: tirx.PrimFunc, pattern: IndexAdd, target: Target, options: Options
    ) -> tuple[tirx.PrimFunc, str]:
        _check_type(pattern.dtype, target, options)
        for param in filter(tirx.is_buffer_var, func.params):
            if param.data_alignment < VECTOR_BYTES:
                raise Refusal(f"{param.name} is not declared as aligned to {VECTOR_BYTES} bytes")
        count = pattern.count * len(pattern.tables)
        ranges: list[tuple[Strategy, int | None]]
        if (known := tir.constant(count)) is None:
            ranges = strategy_ranges(pattern.dtype, options)
        else:
            ranges = [(choose_strategy(pattern.dtype, known, options) if known else "direct", None)]

        atomic, in_order = AtomicScatter(pattern, target), SortedScatter(pattern, target)
        branches = []
        for strategy, end in ranges:
            if strategy == "sorted":
                kernels = in_order.kernels()
            else:
                kernels = atomic.kernels(CACHED_ROWS if strategy == "cached" else 1)
            condition = None if end is None else count < end
            branches.append(Branch(kernels or [tirx.Evaluate(0)], condition))
        used = set(tir.find([kernel for each in branches for kernel in each.kernels], tir.Var))
        buffers = [each for each in (*atomic.scratch, *in_order.scratch) if each in used]
        steps = [name if end is None else f"{name} below {end:,} indices" for name, end in ranges]
        return _without_offsets(assemble(func, branches, buffers)), ", then ".join(steps)


def _without_offsets(func: tirx.PrimFunc) -> tirx.PrimFunc:
    """`te.extern` lets a tensor start at any offset, which hides its alignment from TVM.

    Like every other function, the result checks when called that the offsets are 0.
    """
    aligned = {
        param: tirx.decl_buffer(param.shape, param.dtype, param.name, layout=None)
        for param in filter(tirx.is_buffer_var, func.params)
        if isinstance(param.elem_offset, tir.Var)
    }
    params = [aligned.get(param, param) for param in func.params]
    body = tir.rewrite(func.body, tir.Var, lambda var: aligned.get(var, var))
    return tirx.PrimFunc(params, body, func.ret_type, attrs=func.attrs)


def _check_type(dtype: str, target: Target, options: Options) -> None:
    if target.kind.name != "cuda":
        if dtype == "bfloat16":
            raise Refusal("OpenCL has no bfloat16")
    elif chip_for(target, options).arch < _ATOMICS_SINCE[dtype]:
        raise Refusal(f"{dtype} atomics need sm_{_ATOMICS_SINCE[dtype]}: set the target's arch")
