"""Replaces calls in a module's graphs, a stretch of pure bindings at a time."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from tvm import IRModule, relax
from tvm.relax.expr_functor import PyExprMutator, mutator

from dlight_ext import tir
from dlight_ext.options import Options
from dlight_ext.pipeline.in_place import in_place_calls
from dlight_ext.pipeline.rehearsal import warn_or_raise


@dataclass(frozen=True)
class Stretch:
    """Bindings of one dataflow block, between which no tensor is overwritten.

    So any of them may be computed later within it. `uses` counts in the whole block.
    """

    definitions: Mapping[relax.Var, relax.Expr]
    uses: Counter[relax.Var]

    def is_private(self, var: relax.Expr) -> bool:
        """Whether it is defined here, and one binding alone reads it."""
        is_local = isinstance(var, relax.DataflowVar) and var in self.definitions
        return is_local and self.uses[var] == 1


# Gives some of a stretch's variables, each with an equal value to bind in place of its own.
Finder = Callable[[Stretch, relax.BlockBuilder], Iterator[tuple[relax.Var, relax.Expr]]]


def rewritten(mod: IRModule, find: Finder, options: Options) -> IRModule:
    """Without the bindings and the private functions that this leaves unused."""
    rewriter, changed = _Rewriter(mod), False
    writes, builder = in_place_calls(mod), rewriter.builder_
    for name, func in mod.functions_items():
        if not isinstance(func, relax.Function) or {"Primitive", "Codegen"} & set(
            func.attrs.keys()
        ):
            continue
        try:
            stretches = _stretches(func, writes)
            found = [
                (it.definitions[var], new) for it in stretches for var, new in find(it, builder)
            ]
        except Exception as error:
            warn_or_raise(error, options)
            continue
        if found:
            rewriter.replacements, changed = dict(found), True
            builder.update_func(name, relax.analysis.remove_all_unused(rewriter.visit_expr(func)))
    if not changed:
        return mod
    result = builder.get()
    # What nothing called before stays, as a later pass may look for it.
    for name in _mentioned(mod) - _mentioned(result):
        if "global_symbol" not in result[name].attrs:
            del result[name]
    return result


def _stretches(func: relax.Function, writes: set[relax.Call]) -> Iterator[Stretch]:
    for block in tir.find_in_graph(func, relax.DataflowBlock):
        uses = Counter(var for it in block.bindings for var in relax.analysis.free_vars(it.value))
        definitions: dict[relax.Var, relax.Expr] = {}
        for binding in block.bindings:
            if binding.value in writes:
                yield Stretch(definitions, uses)
                definitions = {}
            elif isinstance(binding, relax.VarBinding):
                definitions[binding.var] = binding.value
        yield Stretch(definitions, uses)


def _mentioned(mod: IRModule) -> set[tir.ir.GlobalVar]:
    bodies = [it.body for it in mod.functions.values() if not isinstance(it, relax.ExternFunc)]
    return set(tir.find_in_graph(bodies, tir.ir.GlobalVar))


@mutator
class _Rewriter(PyExprMutator):
    replacements: dict[relax.Expr, relax.Expr]

    def visit_call_(self, call: relax.Call) -> relax.Expr:
        return self.visit_expr_post_order(self.replacements.get(call, call))
