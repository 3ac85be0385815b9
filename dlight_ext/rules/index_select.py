"""The plans for gathers and scatter-adds, on CUDA and Adreno."""

import math
from collections.abc import Sequence
from typing import get_args

from dlight_ext import tir
from dlight_ext.gpu.adreno.subnormals import with_wide_products
from dlight_ext.gpu.indexing.gate import Strategy, choose_strategy, strategy_ranges
from dlight_ext.gpu.indexing.gather import RowGather
from dlight_ext.gpu.indexing.launches import VECTOR_BYTES, Machine, launch
from dlight_ext.gpu.indexing.scatter import CACHED_ROWS, AtomicScatter
from dlight_ext.gpu.indexing.sorted_scatter import SortedScatter
from dlight_ext.patterns import IndexAdd, IndexSelect, Refusal
from dlight_ext.rules.backend import Request
from dlight_ext.rules.family import Code, Family, Route
from dlight_ext.rules.plan import Plan, size_name
from dlight_ext.tir import tirx


class GatherPlan(Plan):
    def __init__(self, request: Request, pattern: IndexSelect) -> None:
        selections = pattern.selections
        extents = (tir.cast(axis.extent, "int64") for axis in selections[0].rows)
        rows = math.prod(extents, start=tir.cast(1, "int64"))
        workload = _workload("gather", request.func, [each.column.extent for each in selections])
        super().__init__(request, pattern, rows, workload)


class VectorGathers(Family[Plan, str]):
    takes = IndexSelect

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        has_bfloat16 = plan.backend.has_bfloat16(plan.target)
        self._gathers = [RowGather(each, has_bfloat16) for each in plan.description.selections]

    def _kernels(self) -> list[tirx.Stmt]:
        return launch([gather.job() for gather in self._gathers], _machine(self.plan))

    def default(self, max_rows: int | None) -> str:
        return "vectors"

    def code(self, config: str, max_rows: int | None) -> Code:
        return Code(_for_chip(self._kernels(), self.plan))

    def kind(self, config: str) -> str:
        summary = f"gathers in vectors of up to {max(gather.vector for gather in self._gathers)}"
        if len(self._gathers) > 1:
            count = len(self._kernels())
            summary += f"; {count} launch{'' if count == 1 else 'es'}"
        return summary


class ScatterPlan(Plan):
    def __init__(self, request: Request, pattern: IndexAdd) -> None:
        rows = pattern.count * len(pattern.tables)
        workload = _workload("scatter-add", request.func, [table.width for table in pattern.tables])
        super().__init__(request, pattern, rows, workload)
        self.backend.check_atomics(pattern.dtype, self.target)
        for param in filter(tirx.is_buffer_var, self.func.params):
            if param.data_alignment < VECTOR_BYTES:
                raise Refusal(f"{param.name} is not declared as aligned to {VECTOR_BYTES} bytes")

    def build(self, routes: Sequence[Route]) -> tirx.PrimFunc:
        return _without_offsets(super().build(routes))


class Scatters(Family[Plan, Strategy]):
    takes = IndexAdd

    def limits(self) -> Sequence[int | None]:
        ranges = strategy_ranges(self.plan.description.dtype, self.plan.options)
        return [None if end is None else end - 1 for _, end in ranges]

    def default(self, max_rows: int | None) -> Strategy:
        dtype, options = self.plan.description.dtype, self.plan.options
        if max_rows is None:
            return strategy_ranges(dtype, options)[-1][0]
        return choose_strategy(dtype, max_rows, options) if max_rows else "direct"

    def candidates(self, config: Strategy, max_rows: int | None) -> list[Strategy]:
        is_decided = self.plan.options.scatter != "auto"
        return [] if is_decided else list(dict.fromkeys([config, *get_args(Strategy)]))

    def code(self, config: Strategy, max_rows: int | None) -> Code:
        pattern, machine = self.plan.description, _machine(self.plan)
        if config == "sorted":
            in_order = SortedScatter(pattern, machine)
            return Code(_for_chip(in_order.kernels(), self.plan), in_order.scratch)
        atomic = AtomicScatter(pattern, machine)
        kernels = atomic.kernels(CACHED_ROWS if config == "cached" else 1)
        return Code(_for_chip(kernels, self.plan), atomic.scratch)

    def kind(self, config: Strategy) -> str:
        return config

    def summary(self, routes: Sequence[Route], is_only_route: bool) -> str:
        *limited, last = routes
        phrases = [f"{it.config} below {(it.max_rows or 0) + 1:,} indices" for it in limited]
        return ", then ".join([*phrases, last.config])


def _machine(plan: Plan) -> Machine:
    return Machine(plan.backend.instructions, plan.max_threads)


def _for_chip(kernels: list[tirx.Stmt], plan: Plan) -> list[tirx.Stmt]:
    return list(map(with_wide_products, kernels)) if plan.backend.flushes_subnormals else kernels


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
