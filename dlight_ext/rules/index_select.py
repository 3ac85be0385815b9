"""The rules for gathers and scatter-adds, on CUDA and Adreno."""

import math
from collections.abc import Sequence
from typing import get_args

from dlight_ext import targets, tir
from dlight_ext.gpu.adreno.subnormals import with_wide_products
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.gpu.function import Branch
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
from dlight_ext.rules.plan import Plan, Route, size_name
from dlight_ext.tir import Target, tirx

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

    def plan(
        self, func: tirx.PrimFunc, pattern: IndexSelect, target: Target, options: Options
    ) -> "GatherPlan":
        return GatherPlan(func, pattern, target, options)


class GatherPlan(Plan):
    def __init__(self, func: tirx.PrimFunc, pattern: IndexSelect, target: Target, options: Options):
        selections = pattern.selections
        extents = (tir.cast(axis.extent, "int64") for axis in selections[0].rows)
        rows = math.prod(extents, start=tir.cast(1, "int64"))
        workload = _workload("gather", func, [each.column.extent for each in selections])
        super().__init__(func, target, rows, workload)
        has_bfloat16 = target.kind.name == "cuda" and chip_for(target, options).arch >= _BF16_SINCE
        self._gathers = [RowGather(selection, has_bfloat16) for selection in selections]
        self._kernels = launch([gather.job() for gather in self._gathers], target)

    def default_routes(self) -> list[Route]:
        return [Route(None, "vectors")]

    def variations(self, route: Route) -> list[str]:
        return [route.config]

    def describe(self, routes: Sequence[Route]) -> str:
        summary = f"gathers in vectors of up to {max(gather.vector for gather in self._gathers)}"
        if len(self._gathers) > 1:
            summary += f"; {len(self._kernels)} launch{'' if len(self._kernels) == 1 else 'es'}"
        return summary

    def _emit(self, routes: Sequence[Route]) -> tuple[list[Branch], list[tir.Buffer | None]]:
        return [self._branch(routes[-1], _for_chip(self._kernels, self.target))], []


class ScatterAdd(Rule[IndexAdd]):
    """Adds rows directly, through a cache of one row, or sorted, as the gate chooses."""

    def is_target_available(self, target: Target) -> bool:
        return target.kind.name == "cuda" or targets.is_adreno(target)

    def concerns(self, func: tirx.PrimFunc) -> bool:
        return writes_by_index(func.body)

    def match(self, func: tirx.PrimFunc) -> IndexAdd:
        return match_index_add(func)

    def plan(
        self, func: tirx.PrimFunc, pattern: IndexAdd, target: Target, options: Options
    ) -> "ScatterPlan":
        _check_type(pattern.dtype, target, options)
        for param in filter(tirx.is_buffer_var, func.params):
            if param.data_alignment < VECTOR_BYTES:
                raise Refusal(f"{param.name} is not declared as aligned to {VECTOR_BYTES} bytes")
        return ScatterPlan(func, pattern, target, options)


class ScatterPlan(Plan):
    def __init__(self, func: tirx.PrimFunc, pattern: IndexAdd, target: Target, options: Options):
        workload = _workload("scatter-add", func, [table.width for table in pattern.tables])
        super().__init__(func, target, pattern.count * len(pattern.tables), workload)
        self._pattern, self._options = pattern, options

    def default_routes(self) -> list[Route]:
        dtype, count = self._pattern.dtype, self.fixed_rows
        if count is not None:
            strategy = choose_strategy(dtype, count, self._options) if count else "direct"
            return [Route(None, strategy)]
        ranges = strategy_ranges(dtype, self._options)
        return [Route(None if end is None else end - 1, strategy) for strategy, end in ranges]

    def variations(self, route: Route) -> list[Strategy]:
        if self._options.scatter != "auto":
            return []
        return list(dict.fromkeys([route.config, *get_args(Strategy)]))

    def describe(self, routes: Sequence[Route]) -> str:
        return ", then ".join(
            it.config if it.max_rows is None else f"{it.config} below {it.max_rows + 1:,} indices"
            for it in routes
        )

    def build(self, routes: Sequence[Route]) -> tirx.PrimFunc:
        return _without_offsets(super().build(routes))

    def _emit(self, routes: Sequence[Route]) -> tuple[list[Branch], list[tir.Buffer | None]]:
        atomic = AtomicScatter(self._pattern, self.target)
        in_order = SortedScatter(self._pattern, self.target)

        def kernels(strategy: Strategy) -> list[tirx.Stmt]:
            if strategy == "sorted":
                return in_order.kernels()
            return atomic.kernels(CACHED_ROWS if strategy == "cached" else 1)

        branches = [
            self._branch(route, _for_chip(kernels(route.config), self.target)) for route in routes
        ]
        return branches, [*atomic.scratch, *in_order.scratch]


def _for_chip(kernels: list[tirx.Stmt], target: Target) -> list[tirx.Stmt]:
    return list(map(with_wide_products, kernels)) if targets.is_adreno(target) else kernels


def _workload(kind: str, func: tirx.PrimFunc, widths: Sequence[tir.Expr]) -> str:
    types = dict.fromkeys(str(param.dtype) for param in filter(tirx.is_buffer_var, func.params))
    return f"{kind} columns={'+'.join(map(size_name, widths))}; {', '.join(types)}"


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
