"""TVM's ONNX importer, with the quantized operators and the 4-bit tensors that it lacks."""

import functools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
from tvm import relax
from tvm.relax.frontend.onnx.onnx_frontend import ONNXGraphImporter

from dlight_ext import tir
from dlight_ext.errors import InputError, blamed_on
from dlight_ext.pipeline import onnx_weights
from dlight_ext.pipeline.onnx_weights import Blocks
from dlight_ext.pipeline.operands import dtype_of, shape_of
from dlight_ext.tir import ir

# TVM has no 4-bit tensors, so they are bytes until an operator packs them.
_WIDENED: dict[int, str] = {onnx.TensorProto.INT4: "int8", onnx.TensorProto.UINT4: "uint8"}
# These take their result's type from a later input, which must then not have been widened.
_TYPED_BY_INPUT = ("QuantizeLinear", "CastLike")
_Inputs = Sequence[relax.Expr | None]


class Importer(ONNXGraphImporter):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._nibbles: set[Any] = set()

    def _check_for_unsupported_ops(self, graph: onnx.GraphProto) -> None:
        others = [onnx.NodeProto(op_type=it.op_type) for it in graph.node]
        others = [it for it in others if it.op_type != "MatMulNBits"]
        super()._check_for_unsupported_ops(onnx.GraphProto(node=others))

    def _parse_array(self, tensor: onnx.TensorProto) -> Any:
        if tensor.data_type not in _WIDENED:
            return super()._parse_array(tensor)
        codes = onnx.numpy_helper.to_array(tensor).astype(_WIDENED[tensor.data_type])
        array = super()._parse_array(onnx.numpy_helper.from_array(codes))
        self._nibbles.add(array)
        return array

    def _is_nibbles(self, value: relax.Expr | None) -> bool:
        return isinstance(value, ir.GenericConst) and value.value in self._nibbles

    def _convert_operator(
        self, name: str, inputs: _Inputs, attrs: dict[str, Any], opset: int
    ) -> relax.Expr:
        with blamed_on(f"{name} {attrs['tvm_custom']['name']!r}"):
            if name == "MatMulNBits":
                return _matmul_n_bits(self.bb, _padded(inputs, 6), attrs)
            if name == "Constant" and getattr(attrs.get("value"), "data_type", 0) in _WIDENED:
                return relax.const(self._parse_array(attrs["value"]))
            if name == "ConstantOfShape" and "value" in attrs:
                # It has one axis, which TVM cannot broadcast to a shape with none.
                value = onnx.numpy_helper.to_array(attrs["value"]).reshape(())
                attrs = attrs | {"value": onnx.numpy_helper.from_array(value)}
            if name == "DequantizeLinear":
                is_nibbles = self._is_nibbles(inputs[0])
                if is_nibbles or attrs.get("block_size"):
                    return _dequantize_linear(self.bb, _padded(inputs, 3), attrs, is_nibbles)
            if name in _TYPED_BY_INPUT and any(map(self._is_nibbles, list(inputs)[1:])):
                raise InputError("only weights may have 4 bits, and its result would")
        return super()._convert_operator(name, inputs, attrs, opset)


def _padded(inputs: _Inputs, count: int) -> list[Any]:
    return [*inputs, *[None] * count][:count]


def _matmul_n_bits(builder: relax.BlockBuilder, inputs: list[Any], attrs: dict[str, Any]) -> Any:
    """onnxruntime's operator. Its `accuracy_level` only allows less accuracy than we give."""
    x, codes, scales, zeros, groups, bias = inputs
    n, k, block = (attrs.get(key, 0) for key in ("N", "K", "block_size"))
    bits, dtype = attrs.get("bits", 4), dtype_of(x)
    if bits not in (2, 4, 8) or block < 16 or block & block - 1 or min(n, k) < 1:
        raise InputError(
            "it needs N, K, 2, 4 or 8 bits, and blocks of a power of two from 16, and has "
            f"N={n}, K={k}, {bits} bits and blocks of {block}"
        )
    if attrs.get("weight_prepacked"):
        raise InputError("its weights are rearranged for onnxruntime's own CUDA kernel")
    if not (shape := shape_of(x)) or tir.constant(shape[-1]) != k:
        raise InputError(f"its input is {x.ty}, whose last size must be {k}")
    if groups is not None and (_stored(groups, "g_idx").ravel()[:k] != np.arange(k) // block).any():
        raise InputError("its g_idx reorders the blocks: quantize it without act-order")
    count = -(-k // block)
    stored = [
        _stored(codes, "B", "uint8", (n, count * block * bits // 8)).view("uint32"),
        _stored(scales, "scales", dtype, (n, count)),
    ]
    if zeros is not None and dtype_of(zeros) == "uint8":
        rows = _stored(zeros, "zero_points", "uint8", (n, -(-count * bits // 8)))
        stored.append(onnx_weights.unpacked_rows(rows, bits, count))
    elif zeros is not None:
        stored.append(_stored(zeros, "zero_points", dtype, (n, count)))
    blocks = Blocks((n, k), dtype, 1, block, bits, packed_axis=1, zero=1 << bits - 1)
    y = builder.emit_te(
        functools.partial(onnx_weights.linear, blocks),
        x,
        *map(relax.const, stored),
        primfunc_name_hint="matmul_n_bits",
    )
    return y if bias is None else builder.normalize(relax.op.add(y, bias))


def _stored(
    value: Any, name: str, dtype: str | None = None, shape: tuple[int, ...] | None = None
) -> np.ndarray:
    if not isinstance(value, ir.GenericConst):
        raise InputError(f"its {name} must be stored in the file")
    array = value.value.numpy()
    if shape is not None and (array.size, str(array.dtype)) != (math.prod(shape), dtype):
        raise InputError(
            f"its {name} must be {math.prod(shape)} of {dtype}, not {array.size} of {array.dtype}"
        )
    return array if shape is None else array.reshape(shape)


def _dequantize_linear(
    builder: relax.BlockBuilder, inputs: list[Any], attrs: dict[str, Any], is_nibbles: bool
) -> relax.Var:
    """`FuseLinears` joins this to the matmul that reads it. Any other use gets plain floats."""
    codes, scales, zeros = inputs
    shape, block = shape_of(codes), attrs.get("block_size") or None
    if not shape:
        raise InputError("its input needs a known shape, with at least one axis")
    axis = attrs.get("axis", min(1, len(shape) - 1))
    if not -len(shape) <= axis < len(shape) or (block or 1) < 1:
        raise InputError(f"it has axis {axis} of {len(shape)}, and blocks of {block}")
    axis %= len(shape)
    allowed: list[list[Any]] = [[], [1], [shape[axis]]]
    if block:
        allowed = [[(it + block - 1) // block if i == axis else it for i, it in enumerate(shape)]]
    for part in (it for it in (scales, zeros) if it is not None):
        if not any(_has_shape(part, sizes) for sizes in allowed):
            wanted = ", ".join(map(tir.spell, allowed[-1]))
            raise InputError(f"its scales and zero points must have the shape ({wanted})")
    output = attrs.get("output_dtype")
    dtype = str(onnx.helper.tensor_dtype_to_np_dtype(output)) if output else dtype_of(scales)
    blocks = Blocks(tuple(shape), dtype, axis, block)
    if is_nibbles:
        # Words run along K: the axis of the blocks, or else the one that is not the channels'.
        along = axis if block else (axis - 1) % len(shape)
        bias = 8 * (dtype_of(codes) == "int8")  # It makes signed codes unsigned.
        blocks = Blocks(tuple(shape), dtype, axis, block, 4, along, bias)
        codes = relax.const(onnx_weights.packed_nibbles(_unsigned(codes, "x", bias), along))
        if zeros is not None:
            points = _unsigned(zeros, "zero point", bias)
            zeros = None if (points == bias).all() else relax.const(points)
    stored = [it for it in (codes, scales, zeros) if it is not None]
    return builder.emit_te(blocks.dequantize, *stored, primfunc_name_hint="dequantize")


def _has_shape(tensor: relax.Expr, sizes: list[Any]) -> bool:
    shape = shape_of(tensor)
    is_alike = shape is not None and len(shape) == len(sizes)
    return is_alike and all(map(tir.provably_equal, shape or (), sizes))


def _unsigned(nibbles: relax.Expr, name: str, bias: int) -> np.ndarray:
    return np.asarray(_stored(nibbles, name) + bias).astype("uint8")
