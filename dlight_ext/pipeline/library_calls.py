"""Gives the rules the block-scaled products for which MLC-LLM calls Triton or CUTLASS."""

from typing import Any

import tvm_ffi
from tvm import relax

from dlight_ext import tir
from dlight_ext.pipeline.block_scaled import BlockScaled
from dlight_ext.pipeline.replacing import Lookup, Replacement

_LINEAR, _EXPERTS = "mlc.triton.w8a8_block_fp8_matmul", "mlc.triton.w8a8_block_fp8_group_matmul"
# MLC-LLM calls this one even where TVM was built without it.
_BATCHED = "cutlass.groupwise_scaled_bmm_e4m3fn_e4m3fn"
# How many arguments each has, and where the blocks' two sizes are among them.
_SIGNATURES = {_LINEAR: (16, 6), _EXPERTS: (19, 9), _BATCHED: (7, 5)}
_NAMES = {_LINEAR: "matmul", _EXPERTS: "group_matmul", _BATCHED: "batch_matmul"}


def own_block_scaled_product(call: relax.Call, _: Lookup) -> Replacement | None:
    if not tir.calls(call, "call_dps_packed"):
        return None
    symbol = str(getattr(call.args[0], "global_symbol", ""))
    if symbol not in _SIGNATURES or tvm_ffi.get_global_func(symbol, allow_missing=True):
        return None
    return _replacement(symbol, list(call.args[1].fields), str(call.ty.dtype))


def _replacement(symbol: str, args: list[Any], out_dtype: str) -> Replacement:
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
    return Replacement(f"block_scaled_{_NAMES[symbol]}", func, inputs)
