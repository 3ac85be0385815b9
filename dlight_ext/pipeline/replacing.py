"""Replaces calls in a graph by calls of functions of our own, if the rules build those."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tvm import IRModule, relax
from tvm.relax.expr_functor import PyExprMutator, mutator

from dlight_ext import tir
from dlight_ext.options import Options
from dlight_ext.pipeline.fusion import ALONE
from dlight_ext.pipeline.rehearsal import warn_or_raise
from dlight_ext.rules.catalog import plan_for
from dlight_ext.tir import Target, tirx


class Replacement(NamedTuple):
    name: str
    func: tirx.PrimFunc
    inputs: Sequence[relax.Expr]


# Gives what a variable is bound to.
Lookup = Callable[[relax.Var], relax.Expr | None]
Finder = Callable[[relax.Call, Lookup], Replacement | None]


def with_replaced_calls(mod: IRModule, find: Finder, target: Target, options: Options) -> IRModule:
    """A call whose function the rules would not build stays as it is."""
    return _Replacer(mod, find, target, options).run()


@mutator
class _Replacer(PyExprMutator):
    def __init__(self, mod: IRModule, find: Finder, target: Target, options: Options) -> None:
        super().__init__(mod)
        self._mod, self._find, self._target, self._options = mod, find, target, options
        self._verdicts: dict[str, bool] = {}

    def run(self) -> IRModule:
        for name, func in self._mod.functions_items():
            if isinstance(func, relax.Function):
                replaced = self.visit_expr(func)
                if not replaced.same_as(func):
                    self.builder_.update_func(name, relax.analysis.remove_all_unused(replaced))
        return self.builder_.get() if any(self._verdicts.values()) else self._mod

    def visit_call_(self, call: relax.Call) -> relax.Expr:
        call = self.visit_expr_post_order(call)
        try:
            if found := self._find(call, self.lookup_binding):
                func = found.func.without_attr("global_symbol").with_attr("op_pattern", ALONE)
                if self._is_ours(func):
                    name = self.builder_.add_func(func, found.name)
                    return relax.call_tir(name, list(found.inputs), call.ty)
        except Exception as error:
            warn_or_raise(error, self._options)
        return call

    def _is_ours(self, func: tirx.PrimFunc) -> bool:
        if (key := tir.hash_of(func)) not in self._verdicts:
            self._verdicts[key] = plan_for(func, self._target, self._options) is not None
        return self._verdicts[key]
