"""Gives the rules the block-scaled products for which MLC-LLM calls Triton or CUTLASS."""

from typing import Any

import tvm_ffi
from tvm import IRModule, relax
from tvm.relax.expr_functor import PyExprMutator, mutator

from dlight_ext import tir
from dlight_ext.options import Options
from dlight_ext.pipeline.block_scaled import BlockScaled
from dlight_ext.pipeline.fusion import ALONE
from dlight_ext.pipeline.rehearsal import warn_or_raise
from dlight_ext.rules.catalog import plan_for
from dlight_ext.tir import Target, tirx

_LINEAR, _EXPERTS = "mlc.triton.w8a8_block_fp8_matmul", "mlc.triton.w8a8_block_fp8_group_matmul"
# MLC-LLM calls this one even where TVM was built without it.
_BATCHED = "cutlass.groupwise_scaled_bmm_e4m3fn_e4m3fn"
# How many arguments each has, and where the blocks' two sizes are among them.
_SIGNATURES = {_LINEAR: (16, 6), _EXPERTS: (19, 9), _BATCHED: (7, 5)}
_NAMES = {_LINEAR: "matmul", _EXPERTS: "group_matmul", _BATCHED: "batch_matmul"}


def with_own_block_scaled_products(mod: IRModule, target: Target, options: Options) -> IRModule:
    """A call whose function the rules would not build stays as it is."""
    return _Replacer(mod, target, options).run()


@mutator
class _Replacer(PyExprMutator):
    def __init__(self, mod: IRModule, target: Target, options: Options) -> None:
        super().__init__(mod)
        self._mod, self._target, self._options = mod, target, options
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
        if not tir.calls(call, "call_dps_packed"):
            return call
        symbol = str(getattr(call.args[0], "global_symbol", ""))
        if symbol not in _SIGNATURES or tvm_ffi.get_global_func(symbol, allow_missing=True):
            return call
        try:
            func, inputs = _function(symbol, list(call.args[1].fields), str(call.ty.dtype))
            if self._is_ours(func):
                name = self.builder_.add_func(func, f"block_scaled_{_NAMES[symbol]}")
                return relax.call_tir(name, inputs, call.ty)
        except Exception as error:
            warn_or_raise(error, self._options)
        return call

    def _is_ours(self, func: tirx.PrimFunc) -> bool:
        if (key := tir.hash_of(func)) not in self._verdicts:
            self._verdicts[key] = plan_for(func, self._target, self._options) is not None
        return self._verdicts[key]


def _function(symbol: str, args: list[Any], out_dtype: str) -> tuple[tirx.PrimFunc, list[Any]]:
    """With the arguments for a call of it."""
    count, at = _SIGNATURES[symbol]
    if len(args) != count:
        raise ValueError(f"{symbol} has {len(args)} arguments, not {count}")
    x, w, x_scale, w_scale = args[:4]
    *stack, n, k = map(int, w.ty.shape.values)
    block_n, block_k = (int(it.value) for it in args[at : at + 2])
    product = BlockScaled(n, k, block_n, block_k, str(w.ty.dtype), out_dtype)
    inputs, rows = [x, x_scale, w, w_scale], tir.constant(x.ty.shape.values[-2])
    if symbol == _EXPERTS:
        func, inputs = product.experts(*stack), [*inputs, args[5]]
    else:
        func = product.batched(stack[0], rows) if stack else product.linear(rows)
    return func.without_attr("global_symbol").with_attr("op_pattern", ALONE), inputs
