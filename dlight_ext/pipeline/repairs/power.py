"""TVM builds CUDA with fast math, where a power of a negative number is NaN, as is 0 to the 0."""

from dlight_ext import tir
from dlight_ext.gpu.cuda import ptx
from dlight_ext.tir import ir, tirx


def with_signed_powers(func: tirx.PrimFunc) -> tirx.PrimFunc:
    """Fast math leaves float64 alone."""

    def is_fast(call: ir.Call) -> bool:
        return tir.calls(call, "pow") and tir.dtype_of(call) in ("float16", "bfloat16", "float32")

    def signed(call: ir.Call) -> tir.Expr:
        if not is_fast(call):
            return call
        return tir.cast(
            ptx.power(*(tir.cast(it, "float32") for it in call.args)), tir.dtype_of(call)
        )

    if not any(map(is_fast, tir.find(func.body, ir.Call))):
        return func
    return func.with_body(tir.rewrite(func.body, ir.Call, signed))
