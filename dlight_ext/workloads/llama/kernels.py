"""The model's fused functions, written directly in the form that MLC-LLM's fusion passes reach."""

from collections.abc import Sequence

import tvm
from tvm import s_tir, te, tirx

from dlight_ext.workloads.formats import Quantization
from dlight_ext.workloads.formats.base import Size, extents, in_layout


def linear(
    weight_format: Quantization,
    stored: Sequence[te.Tensor],
    x: te.Tensor,
    n: Size,
    accumulator: str,
) -> te.Tensor:
    """Dequantize and multiply."""
    depth = int(x.shape[-1])
    weight = weight_format.dequantize(stored, n, depth)
    k = te.reduce_axis(extents(0, depth), "k")

    def dot(*index: tirx.Var) -> tirx.Expr:
        right = weight(*in_layout(weight_format.layout, index[-1], k))
        return te.sum(x(*index[:-1], k).astype(accumulator) * right.astype(accumulator), axis=k)

    name = "NT_matmul" if weight_format.layout == "NK" else "matmul"
    return te.compute(extents(*x.shape[:-1], n), dot, name=name)


def embedding(table_format: Quantization, rows: Size, columns: int) -> tirx.PrimFunc:
    """Gather and dequantize rows. Parameters: the stored table, the token ids, the output."""
    stored = [
        te.placeholder(extents(*tensor.shape), tensor.dtype, tensor.name)
        for tensor in table_format.tensors(rows, columns)
    ]
    tokens = te.placeholder((tirx.Var("seq_len", "int64"),), "int32", "tokens")
    table = table_format.dequantize(stored, rows, columns)
    shape = extents(tokens.shape[0], columns)
    taken = te.compute(shape, lambda row, column: table[tokens[row], column], name="T_take")
    func = te.create_prim_func([*stored, tokens, taken])
    if not table_format.is_quantized:
        return func
    narrowed = tirx.transform.ForceNarrowIndexToInt32()(tvm.IRModule({"main": func}))
    schedule = s_tir.Schedule(narrowed)
    schedule.compute_inline(table.op.name)
    return schedule.mod["main"]


def last_row(x: te.Tensor) -> te.Tensor:
    batch, rows, columns = x.shape
    return te.compute(extents(batch, 1, columns), lambda b, _, k: x[b, rows - 1, k], name="index")
