"""TVM turns whatever keeps a tensor's order into a view, such as the transpose of one column.

It does so even if the tensor is overwritten in place before the view is read.
"""

from tvm import IRModule, relax

from dlight_ext import tir
from dlight_ext.pipeline.in_place import AsOutputs, in_place_calls


def without_stale_views(mod: IRModule) -> IRModule:
    """Those become outputs of their blocks, which `RewriteDataflowReshape` leaves as copies."""
    if not (writes := in_place_calls(mod)):
        return mod
    mod = mod.clone()
    for name, func in mod.functions_items():
        if isinstance(func, relax.Function):
            blocks = tir.find_in_graph(func, relax.DataflowBlock)
            if held := {var for block in blocks for var in _read_when_stale(mod, block, writes)}:
                mod[name] = AsOutputs(mod, held).visit_expr(func)
    return mod


def _read_when_stale(
    mod: IRModule, block: relax.DataflowBlock, writes: set[relax.Call]
) -> set[relax.Var]:
    bases: dict[relax.Var, set[relax.Var]] = {}
    stale: set[relax.Var] = set()
    held: set[relax.Var] = set()
    for binding in block.bindings:
        value, read = binding.value, relax.analysis.free_vars(binding.value)
        held |= stale.intersection(read)
        touched = {base for var in read for base in bases.get(var, [var])}
        if value in writes:
            stale |= {view for view, its in bases.items() if its & touched}
        elif tir.calls(value, "call_tir") and relax.analysis.has_reshape_pattern(
            mod[value.args[0]]
        ):
            bases[binding.var] = touched
    return held
