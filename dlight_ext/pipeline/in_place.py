"""Keeps every read of a tensor on its own side of a call that overwrites tensors.

A dataflow block counts such a call as pure, so fusion would move a read to where the last operator
of its group stands. Any tensor may be a view of the one that is written, so all are held back.
"""

from tvm import IRModule, relax
from tvm.relax.expr_functor import PyExprMutator, mutator

from dlight_ext import tir
from dlight_ext.tir import ir

_IN_PLACE = ("call_tir_inplace", "call_inplace_packed")


def in_place_calls(mod: IRModule) -> set[relax.Call]:
    """With the calls of functions, which may have one inside."""
    functions = [it for it in mod.functions.values() if isinstance(it, relax.Function)]
    calls = tir.find_in_graph(functions, relax.Call)
    direct = {call for call in calls if any(tir.calls(call, name) for name in _IN_PLACE)}
    if not direct:
        return set()
    indirect = (it for it in calls if not isinstance(it.op, ir.Op) or _calls_a_closure(it))
    return direct.union(indirect)


def _calls_a_closure(call: relax.Call) -> bool:
    return tir.calls(call, "invoke_pure_closure")


def with_fences(mod: IRModule) -> IRModule:
    """What lives across an in-place call becomes an output of its block, where fusion stops."""
    if not (writes := in_place_calls(mod)):
        return mod
    mod = mod.clone()
    for name, func in mod.functions_items():
        if isinstance(func, relax.Function):
            blocks = tir.find_in_graph(func, relax.DataflowBlock)
            if held := {var for block in blocks for var in _living_across(block, writes)}:
                mod[name] = AsOutputs(mod, held).visit_expr(func)
    return mod


def _living_across(block: relax.DataflowBlock, writes: set[relax.Call]) -> set[relax.Var]:
    earlier: set[relax.Var] = set()
    recent: set[relax.Var] = set()
    held: set[relax.Var] = set()
    for binding in block.bindings:
        if binding.value in writes:
            earlier |= recent
        held |= earlier.intersection(relax.analysis.free_vars(binding.value))
        recent.add(binding.var)
    return held


@mutator
class AsOutputs(PyExprMutator):
    def __init__(self, mod: IRModule, variables: set[relax.Var]) -> None:
        super().__init__(mod)
        self._variables = variables

    def visit_dataflow_var_def_(self, var: relax.DataflowVar) -> relax.Var:
        return relax.Var(var.name, var.ty) if var in self._variables else var
