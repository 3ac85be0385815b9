"""Whether our kernels' scratch ended up in MLC-LLM's static memory plan."""

from collections.abc import Iterator
from typing import Any

import tvm
from tvm import relax, s_tir, tirx

from dlight_ext.mlc.compiling import Trace
from dlight_ext.pipeline.scratch import scratch_of


def scratch_is_planned(trace: Trace) -> dict[str, bool]:
    """For each function of ours that has scratch: is all of it in storage of a fixed size?

    Otherwise it is allocated while the model runs, and MLC-LLM's memory estimate leaves it out.
    """
    if trace.after is None or trace.planned is None:
        return {}
    calls = list(_kernel_calls(trace.planned))
    verdicts = {}
    for name in (decision.function for decision in trace.decisions if decision.rule is not None):
        func = trace.after[name]
        if count := len(scratch_of(func)):
            names = _hoisted_names(func, trace.hoisted)
            own_calls = [(args, values) for callee, args, values in calls if callee in names]
            # A call that MLC-LLM could not rewrite still goes to the function under its old name.
            verdicts[name] = (
                bool(own_calls)
                and all(callee != name or name in names for callee, _, _ in calls)
                and all(_is_fixed(t, values) for args, values in own_calls for t in args[-count:])
            )
    return verdicts


def _hoisted_names(func: tirx.PrimFunc, mod: tvm.IRModule | None) -> set[str]:
    """Hoisting gives a function a new name and more parameters, but keeps its kernels."""
    return {
        name.name_hint
        for name, other in (mod.functions_items() if mod is not None else ())
        if isinstance(other, tirx.PrimFunc)
        and len(other.params) > len(func.params)
        and isinstance(other.body, s_tir.SBlockRealize)
        and other.body.block.body.same_as(func.body.block.body)
    }


def _kernel_calls(mod: tvm.IRModule) -> Iterator[tuple[str, list[Any], dict[Any, Any]]]:
    """Each call's callee and arguments, with what the caller's variables are bound to."""
    for func in mod.functions.values():
        if isinstance(func, relax.Function):
            values = {b.var: b.value for block in func.body.blocks for b in block.bindings}
            for value in values.values():
                if isinstance(value, relax.Call) and isinstance(value.op, tvm.ir.GlobalVar):
                    yield value.op.name_hint, list(value.args), values


def _is_fixed(tensor: Any, values: dict[Any, Any]) -> bool:
    allocation = values.get(tensor)
    if not isinstance(allocation, relax.Call):
        return False
    if allocation.op != tvm.ir.Op.get("relax.memory.alloc_tensor"):
        return False
    size = values[allocation.args[0]].args[0]
    return all(isinstance(value, tirx.IntImm) for value in size.values)
