"""The model's fused functions, written directly in the form that MLC-LLM's fusion passes reach."""

import tvm
from tvm import te

from dlight_ext import tir
from dlight_ext.errors import InputError
from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import Quantization
from dlight_ext.workloads.formats.base import Size, extents
from dlight_ext.workloads.formats.stored import without_order


def embedding(table_format: Quantization, rows: Size, columns: int) -> tirx.PrimFunc:
    """Gather and dequantize rows. Parameters: the stored table, the token ids, the output."""
    if without_order(table_format):
        raise InputError("an embedding that was quantized with act-order cannot be kept")
    stored = [tensor.placeholder() for tensor in table_format.tensors(rows, columns)]
    tokens = te.placeholder((tirx.Var("seq_len", "int64"),), "int32", "tokens")
    table = table_format.dequantize(stored, rows, columns)
    shape = extents(tokens.shape[0], columns)
    taken = te.compute(shape, lambda row, column: table[tokens[row], column], name="T_take")
    func = te.create_prim_func([*stored, tokens, taken])
    if not table_format.is_quantized:
        return func
    narrowed = tirx.transform.ForceNarrowIndexToInt32()(tvm.IRModule({"main": func}))
    schedule = tir.Schedule(narrowed)
    schedule.compute_inline(table.op.name)
    return schedule.mod["main"]


def last_row(x: te.Tensor) -> te.Tensor:
    batch, rows, columns = x.shape
    return te.compute(extents(batch, 1, columns), lambda b, _, k: x[b, rows - 1, k], name="index")
