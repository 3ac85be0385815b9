"""What every backend's plan for a linear shares."""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.epilogue import store_empty_sums
from dlight_ext.gpu.function import Branch
from dlight_ext.patterns import Linear, Refusal
from dlight_ext.records import MAX_ROWS
from dlight_ext.rules.backend import Request
from dlight_ext.rules.plan import Plan, size_name
from dlight_ext.rules.stock import low_batch_branches, low_batch_fault
from dlight_ext.tir import tirx

# A symbolic N is an lm_head's, which gets one row from each sequence.
_MOST_LM_HEAD_ROWS = 16


class LinearPlan(Plan):
    usual_rows = (128, 2, 4, 8, 512, 16, 32, 64)

    def __init__(self, request: Request, linear: Linear) -> None:
        if linear.k.size is None:
            request = replace(request, options=replace(request.options, activations="native"))
        activations = tir.dtype_of(linear.activation)
        if request.options.activations == "int8":
            activations += " as int8"
        workload = (
            f"linear N={size_name(linear.n.extent)} K={size_name(linear.k.extent)}; "
            f"{linear.format}; activations {activations}; sums {tir.dtype_of(linear.total)}"
        )
        super().__init__(request, linear, linear.row_count, workload)
        self.linear = linear
        if 0 in (self.fixed_rows, linear.n.size):
            raise Refusal("its result is empty")

    @functools.cached_property
    def stock(self) -> tirx.PrimFunc:
        if self.linear.is_fused:
            raise Refusal("stock has no kernel for a linear with its norm or gate")
        branches = low_batch_branches(self.func, self.target)
        if fault := low_batch_fault(branches, len(self.linear.outputs)):
            raise Refusal(fault)
        return super().stock

    def has_work(self) -> tir.Expr | None:
        results = self.rows * self.linear.n.extent
        return None if tir.constant(results) else results > 0

    def without_terms(self) -> Branch | None:
        if self.linear.k.size:
            return None
        return Branch([b.build(lambda: store_empty_sums(self.linear))], self.linear.k.extent < 1)

    def rows_to_tune(self, asked: Sequence[int]) -> Sequence[int]:
        usual = [*self.usual_rows, *filter(None, (it.max_rows for it in self.default_routes()))]
        counts = asked or [it for it in usual if self.linear.n.size or it <= _MOST_LM_HEAD_ROWS]
        # Rows such as (3, m) come in threes, and a kernel must not run more than it is made for.
        step = math.prod(axis.size or 1 for axis in self.linear.rows)
        return [min(rows + -rows % step, MAX_ROWS) for rows in counts]
