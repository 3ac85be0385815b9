"""Joins each linear with the norm before it, and with the gate or the addition after it.

TVM's fusion gives a matmul no prologue, and no epilogue that reads two of its columns.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tvm import IRModule, relax

from dlight_ext import tir
from dlight_ext.options import Options
from dlight_ext.patterns import Refusal
from dlight_ext.patterns.experts import looks_like_experts
from dlight_ext.pipeline.layers.experts import in_plain_loops
from dlight_ext.pipeline.layers.merging import Step, inputs_of, merged
from dlight_ext.pipeline.layers.rewriting import Stretch
from dlight_ext.pipeline.rehearsal import warn_or_raise
from dlight_ext.rules import tuned
from dlight_ext.rules.catalog import plan_for
from dlight_ext.rules.grouped import BatchedPlan, ExpertsPlan
from dlight_ext.rules.linear import LinearPlan
from dlight_ext.tir import Target, tirx

# Each block of a row-fused kernel repeats the norm. With more columns, that outlasts a launch.
_MOST_NORMALIZED_COLUMNS = 2**16


class LinearJoiner:
    """A `Finder`. It joins only what the rules then build, with kernels as good as the linear's."""

    def __init__(self, mod: IRModule, target: Target, options: Options) -> None:
        self._mod, self._target, self._options = mod, target, options
        self._functions: dict[tuple, tirx.PrimFunc | None] = {}
        self._verdicts: dict[str, bool] = {}
        self._sums = {
            name: tir.has_reduction(func) or looks_like_experts(func)
            for name, func in mod.functions_items()
            if isinstance(func, tirx.PrimFunc)
        }

    def __call__(
        self, stretch: Stretch, builder: relax.BlockBuilder
    ) -> Iterator[tuple[relax.Var, relax.Expr]]:
        steps = {
            var: Step(var, call, self._mod[call.args[0]])
            for var, call in stretch.definitions.items()
            if tir.calls(call, "call_tir") and call.args[0] in self._sums
            if isinstance(call.args[1], relax.Tuple)
        }
        readers = {it: step for step in steps.values() for it in step.inputs}
        private = {var for var in steps if stretch.is_private(var) and len(steps[var].results) == 1}
        taken: set[Step] = set()
        for linear in filter(self._reduces, steps.values()):
            before = [
                steps[it] for it in linear.inputs if it in private and self._reduces(steps[it])
            ]
            after = [readers[linear.var]] if linear.var in private and linear.var in readers else []
            before = [it for it in before if _is_unscheduled(it) and it not in taken][:1]
            after = [it for it in after if _is_unscheduled(it) and not self._reduces(it)]
            after = [it for it in after if it not in taken]
            ways = dict.fromkeys([(*before, linear, *after), (linear, *after), (*before, linear)])
            for way in (it for it in ways if len(it) > 1):
                if (func := self._function(way, linear)) is not None:
                    names = (step.call.args[0].name_hint.removeprefix("fused_") for step in way)
                    name = builder.add_func(func, "_".join(["fused", *names]))
                    yield way[-1].var, relax.call_tir(name, inputs_of(way), way[-1].results)
                    taken.update(way)
                    break

    def _reduces(self, step: Step) -> bool:
        return self._sums[step.call.args[0]]

    def _function(self, steps: Sequence[Step], linear: Step) -> tirx.PrimFunc | None:
        """Layers repeat, so each way of calling these functions is tried once."""
        tensors = {it: at for at, it in enumerate([*inputs_of(steps), *(it.var for it in steps)])}
        wiring = tuple((it.call.args[0], *map(tensors.get, it.inputs)) for it in steps)
        key = wiring, tir.hash_of([it.ty for it in tensors])
        if key not in self._functions:
            self._functions[key] = None
            try:
                self._functions[key] = self._checked(steps, linear)
            except Refusal:
                pass
            except Exception as error:
                warn_or_raise(error, self._options)
        return self._functions[key]

    def _checked(self, steps: Sequence[Step], linear: Step) -> tirx.PrimFunc | None:
        plain = linear.func
        if tir.is_scheduled(plain) and looks_like_experts(plain):
            plain = in_plain_loops(plain)
        elif tir.is_scheduled(plain):
            return None
        alone = replace(linear, func=plain)
        func = _with_attributes(merged([alone if it is linear else it for it in steps]), plain)
        if (key := tir.hash_of(func)) not in self._verdicts:
            self._verdicts[key] = False  # This stays if the check raises.
            self._verdicts[key] = self._is_as_good(func, alone) and not self._is_stocks(linear.func)
        return func if self._verdicts[key] else None

    def _is_as_good(self, func: tirx.PrimFunc, alone: Step) -> bool:
        plan = plan_for(func, self._target, self._options)
        if not isinstance(plan, LinearPlan | BatchedPlan | ExpertsPlan):
            return False
        has_norm = isinstance(plan, LinearPlan) and plan.linear.norm is not None
        if has_norm and (plan.description.n.size or math.inf) > _MOST_NORMALIZED_COLUMNS:
            return False
        routes = plan.default_routes()
        own = plan_for(_with_attributes(merged([alone]), alone.func), self._target, self._options)
        # An epilogue may rule out float8 tensor cores, for one.
        if own is not None and own.describe(own.default_routes()) != plan.describe(routes):
            return False
        return not any(route.is_stock for route in routes) and plan.build(routes) is not None

    def _is_stocks(self, func: tirx.PrimFunc) -> bool:
        """Whether the records give some of its row counts to stock's kernels."""
        tuning = tuned.load(self._options)
        if tuning is None or (plan := plan_for(func, self._target, self._options)) is None:
            return False
        return any(route.is_stock for route in tuning.routes(plan, plan.default_routes()))


def _with_attributes(func: tirx.PrimFunc, of: tirx.PrimFunc) -> tirx.PrimFunc:
    return func.with_attr(dict(of.attrs.items())).without_attr("global_symbol")


def _is_unscheduled(step: Step) -> bool:
    return not (tir.is_scheduled(step.func) or tir.is_for_host(step.func))
