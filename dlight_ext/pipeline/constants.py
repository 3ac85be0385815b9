"""Which values of a Relax function TVM may compute when compiling."""

from tvm import IRModule, relax

from dlight_ext import tir


def constants_of(func: relax.Function) -> set[relax.Var]:
    """The variables that depend on none of its parameters."""
    constants: set[relax.Var] = set()
    for binding in tir.find_in_graph(func, relax.Binding):
        if is_constant(binding.value, constants):
            constants.add(binding.var)
    return constants


def is_constant(value: relax.Expr, constants: set[relax.Var]) -> bool:
    return constants.issuperset(relax.analysis.free_vars(value))


def with_constant_calls_folded(mod: IRModule) -> IRModule:
    """Such as a `quantized_linear` of constants.

    Adreno's pipeline would first bind its function to the GPU, and then fail to run it on the CPU.
    """
    for func in mod.functions.values():
        if isinstance(func, relax.Function):
            calls = [it for it in tir.find_in_graph(func, relax.Call) if tir.calls(it, "call_tir")]
            constants = constants_of(func) if calls else set()
            if any(is_constant(call, constants) for call in calls):
                return relax.transform.FoldConstant()(mod)
    return mod
