"""The casts with which MLC-LLM's float8 models quantize a linear's input."""

import ml_dtypes
from tvm import IRModule, relax, te
from tvm.relax.expr_functor import PyExprMutator, mutator

from dlight_ext import tir
from dlight_ext.patterns.weights import FLOAT8S
from dlight_ext.pipeline.in_place import AsOutputs
from dlight_ext.pipeline.operands import dtype_of, shape_of
from dlight_ext.tir import tirx

_NOT_ELEMENTWISE = ("rms_norm", "layer_norm", "call_dps_packed")


def with_casts_out_of_epilogues(mod: IRModule) -> IRModule:
    """Our linears write no float8, so fusion must stop before it, as in an MLP without a gate."""
    mod = mod.clone()
    for name, func in _with_casts(mod):
        values = {it.var: it.value for it in tir.find_in_graph(func, relax.VarBinding)}
        inputs = (it.args[0] for it in values.values() if _is_cast(it))
        if held := {it for it in inputs if _follows_a_matmul(it, values)}:
            mod[name] = AsOutputs(mod, held).visit_expr(func)
    return mod


def with_saturating_casts(mod: IRModule) -> IRModule:
    """As chips with float8 convert. Otherwise a value past its calibrated range becomes NaN."""
    saturator = _Saturator(mod)
    for name, func in _with_casts(mod):
        saturator.builder_.update_func(name, saturator.visit_expr(func))
    return saturator.builder_.get()


@mutator
class _Saturator(PyExprMutator):
    def visit_call_(self, call: relax.Call) -> relax.Expr:
        call = self.visit_expr_post_order(call)
        if not _is_cast(call):
            return call
        dtype = str(dtype_of(call))

        def saturate(x: te.Tensor) -> te.Tensor:
            def element(*at: tir.Var) -> tir.Expr:
                value = x(*at).astype("float32")
                most = tir.cast(float(ml_dtypes.finfo(dtype).max), "float32")
                # Unlike a minimum and a maximum, these keep NaN.
                value = tirx.Select(value > most, most, tirx.Select(value < -most, -most, value))
                return value.astype(dtype)

            return te.compute(x.shape, element, "saturated")

        return self.builder_.call_te(saturate, call.args[0])


def _with_casts(mod: IRModule) -> list[tuple[relax.GlobalVar, relax.Function]]:
    graphs = [it for it in mod.functions_items() if isinstance(it[1], relax.Function)]
    return [it for it in graphs if any(map(_is_cast, tir.find_in_graph(it[1], relax.Call)))]


def _is_cast(value: relax.Expr) -> bool:
    return tir.calls(value, "astype") and dtype_of(value) in FLOAT8S


def _follows_a_matmul(var: relax.Expr, values: dict[relax.Var, relax.Expr]) -> bool:
    """Through operators that keep its shape. A wrong yes costs only a launch."""
    while isinstance(call := values.get(var), relax.Call) and not tir.calls(call, "matmul"):
        args = call.args[1].fields if tir.calls(call, "call_tir") else call.args
        if not args or any(tir.calls(call, name) for name in _NOT_ELEMENTWISE):
            return False
        if not tir.same(shape_of(var := args[0]), shape_of(call)):
            return False
    return call is not None and tir.calls(call, "matmul")
