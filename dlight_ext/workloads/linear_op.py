"""A linear layer over stored weights, as a tensor expression and as a Relax operator."""

from collections.abc import Sequence

from tvm import relax, te, topi

from dlight_ext import tir
from dlight_ext.errors import InputError
from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import Quantization, get_quantization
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
        left = x(*index[:-1], weight_format.activation_index(stored, k))
        return te.sum(left.astype(accumulator) * right.astype(accumulator), axis=k)

    name = "NT_matmul" if weight_format.layout == "NK" else "matmul"
    return te.compute(extents(*x.shape[:-1], n), dot, name=name)


def quantized_linear(
    x: relax.Expr,
    stored: Sequence[relax.Expr],
    quantization: str | Quantization,
    bias: relax.Expr | None = None,
) -> relax.Var:
    """Emit `x @ weights.T + bias` into the current BlockBuilder, as one function.

    `stored` are the arrays that the format's `quantize` returns. TVM's own fusion would leave
    their decoding in a function of its own, which writes the whole matrix out on every call.
    """
    format = get_quantization(quantization) if isinstance(quantization, str) else quantization
    builder = relax.BlockBuilder.current()
    if builder is None:
        raise InputError("quantized_linear must be called inside a BlockBuilder's function")

    def layer(x: te.Tensor, *operands: te.Tensor) -> te.Tensor:
        weights = operands[: len(stored)]
        y = linear(format, weights, x, _columns(format, x, weights), format.dtype)
        return y if bias is None else topi.add(y, operands[-1])

    operands = [*stored] if bias is None else [*stored, bias]
    return builder.emit_te(layer, x, *operands, primfunc_name_hint="quantized_linear")


def _columns(format: Quantization, x: te.Tensor, stored: Sequence[te.Tensor]) -> Size:
    """N, which one of the stored arrays spans in every format, once all of them are checked."""
    depth = tir.constant(x.shape[-1]) if x.shape else None
    if depth is None or str(x.dtype) != format.dtype:
        raise InputError(f"{format.name} needs {format.dtype} activations with a fixed last size")
    found = [(tuple(map(tir.spell, array.shape)), str(array.dtype)) for array in stored]
    for size in (size for array in stored for size in array.shape):
        n = tir.constant(size) or size
        try:
            tensors = format.tensors(n, depth)
        except InputError:  # The format allows no such N, so it is the other axis.
            continue
        if found == [(tuple(map(tir.spell, extents(*t.shape))), t.dtype) for t in tensors]:
            return n
    raise InputError(f"{found} are not the arrays of a {format.name} matrix with K = {depth}")
