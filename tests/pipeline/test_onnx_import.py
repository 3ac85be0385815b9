"""Quantized ONNX graphs, against NumPy in float64 and where it is installed, onnxruntime."""

import importlib.util

import ml_dtypes
import numpy as np
import pytest
import tvm
from onnx import helper, numpy_helper
from tvm import relax

import dlight_ext
from dlight_ext.errors import InputError
from tests.devices.cuda_kernels import TARGET
from tests.harness import assert_close
from tests.pipeline.test_fusion import run

M, N, K, BLOCK = 5, 24, 80, 32  # The last block is half full.
BLOCKS = -(-K // BLOCK)
RNG = np.random.default_rng(0)


def model_of(nodes, x, **arrays):
    kind = helper.np_dtype_to_tensor_dtype(x.dtype)
    ends = [
        [helper.make_tensor_value_info(*it)] for it in (("x", kind, x.shape), ("y", kind, None))
    ]
    stored = [numpy_helper.from_array(array, name) for name, array in arrays.items()]
    opsets = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    graph = helper.make_graph(nodes, "graph", *ends, stored)
    return helper.make_model(graph, opset_imports=opsets, ir_version=10)


def rows(dtype):
    """Normal, of one sign, and with an outlier."""
    x = RNG.standard_normal((M, K))
    x[1], x[2, -1] = np.abs(x[1]), 30
    return x.astype(dtype)


def in_bytes(codes, bits):
    per_byte = 8 // bits
    padded = np.pad(codes, ((0, 0), (0, -codes.shape[1] % per_byte)))
    fields = padded.reshape(len(codes), -1, per_byte) << np.arange(0, 8, bits)
    return fields.sum(axis=2).astype("uint8")


def spread(values, axis):
    return values.astype(float).repeat(BLOCK, axis).take(range(K), axis)


def n_bits(bits=4, zeros=None, dtype="float32", **changes):
    x, codes = rows(dtype), RNG.integers(2**bits, size=(N, BLOCKS * BLOCK))
    scales = RNG.uniform(0.01, 0.02, (N, BLOCKS)).astype(dtype)
    bias = RNG.standard_normal(N).astype(dtype)
    arrays = {"B": in_bytes(codes, bits).reshape(N, BLOCKS, -1), "scales": scales.ravel()}
    points = np.full((N, BLOCKS), 2 ** (bits - 1))
    if zeros == "packed":
        points = RNG.integers(2**bits, size=(N, BLOCKS))
        arrays["zeros"] = in_bytes(points, bits).ravel()
    elif zeros == "floats":
        points = arrays["zeros"] = RNG.uniform(0, 2**bits, (N, BLOCKS)).astype(dtype)
    inputs = ["x", "B", "scales", "zeros" if zeros else "", "", "bias"]
    sizes = {"N": N, "K": K, "bits": bits, "block_size": BLOCK} | changes
    node = helper.make_node("MatMulNBits", inputs, ["y"], "fc", domain="com.microsoft", **sizes)
    matrix = (codes[:, :K] - spread(points, 1)) * spread(scales, 1)
    return model_of([node], x, bias=bias, **arrays), x, x.astype(float) @ matrix.T + bias


def dequantized(kind, axis=0, zeros=False, dtype="float32", block=BLOCK):
    """Of K by N before MatMul, or with `axis` 1, of N by K before Gemm."""
    x, limits = rows(dtype), ml_dtypes.iinfo(kind)
    codes = RNG.integers(limits.min, limits.max + 1, (K, N))
    scales = RNG.uniform(0.01, 0.02, (BLOCKS if block else 1, N)).astype(dtype)
    points = RNG.integers(limits.min, limits.max + 1, scales.shape) * zeros
    wide = (lambda it: spread(it, 0)) if block else (lambda it: it.astype(float))
    expected = x.astype(float) @ ((codes - wide(points)) * wide(scales))
    arrays = {"codes": codes.astype(kind), "scales": scales if block else scales[0]}
    if zeros:
        arrays["zeros"] = (points if block else points[0]).astype(kind)
    blocks = {"axis": axis, "block_size": block} if block else {"axis": 1 - axis}
    nodes = [
        helper.make_node("DequantizeLinear", [*arrays], ["w"], "weights", **blocks),
        helper.make_node("Gemm", ["x", "w"], ["y"], transB=1)
        if axis
        else helper.make_node("MatMul", ["x", "w"], ["y"]),
    ]
    arrays = {name: array.T.copy() if axis else array for name, array in arrays.items()}
    return model_of(nodes, x, **arrays), x, expected


INT4, UINT4 = ml_dtypes.int4, ml_dtypes.uint4
CASES = [
    (n_bits, (), "adreno", "int4 NK, groups of 32, float32"),
    (n_bits, (4, "packed", "float16"), TARGET, "int4 NK, groups of 32, stored zeros, float16"),
    (n_bits, (4, "floats"), "adreno", "int4 NK, groups of 32, stored zeros, float32"),
    (n_bits, (8, "packed"), "adreno", "int8 NK, groups of 32, stored zeros, float32"),
    (n_bits, (2,), "adreno", "int2 NK, groups of 32, float32"),
    (dequantized, (INT4,), TARGET, "int4 KN, groups of 32, float32"),
    (dequantized, (INT4, 1, True), "adreno", "int4 NK, groups of 32, stored zeros, float32"),
    (dequantized, (UINT4, 0, True, "float16"), "adreno", "int4 KN, groups of 32, stored zeros"),
    (dequantized, (INT4, 0, False, "float32", None), "adreno", "int4 KN, per channel, float32"),
    (dequantized, (np.int8, 0, True), "adreno", "int8 KN, groups of 32, stored zeros, float32"),
]


@pytest.mark.parametrize(("make", "arguments", "target", "format"), CASES)
def test_a_kernel_of_ours_reads_the_packed_weights(make, arguments, target, format):
    model, x, expected = make(*arguments)
    tolerance = 2.5e-3 if x.dtype == "float16" else 1e-5
    found, (taken,) = run(dlight_ext.from_onnx(model), target, x)
    assert taken.startswith(format)
    assert_close(found, expected, tolerance)
    if importlib.util.find_spec("onnxruntime"):
        session = importlib.import_module("onnxruntime").InferenceSession(model.SerializeToString())
        # By default it may quantize the activations of a 4-bit matmul.
        assert_close(session.run(None, {"x": x})[0], expected, 0.02)


def on_the_cpu(model, x):
    main = relax.VirtualMachine(tvm.compile(dlight_ext.from_onnx(model), "llvm"), tvm.cpu())["main"]
    return main(tvm.runtime.tensor(x)).numpy()


def test_a_target_without_rules_gets_the_same_numbers():
    for model, x, expected in (n_bits(4, "packed"), dequantized(INT4, zeros=True)):
        assert_close(on_the_cpu(model, x), expected, 1e-5)


def test_other_operators_read_four_bits_as_whole_numbers():
    codes, x = np.array([-8, 7, -1], INT4), np.ones(3, "float32")
    nodes = [
        helper.make_node("Constant", [], ["codes"], value=numpy_helper.from_array(codes)),
        helper.make_node("Cast", ["codes"], ["floats"], to=helper.TensorProto.FLOAT),
        helper.make_node("Mul", ["x", "floats"], ["y"]),
    ]
    assert on_the_cpu(model_of(nodes, x), x).tolist() == [-8, 7, -1]


@pytest.mark.parametrize("shape", [(), (3,), (2, 3)])
def test_a_constant_of_any_shape(shape):
    x, value = np.ones((2, 3), "float32"), numpy_helper.from_array(np.array([5], "float32"))
    nodes = [
        helper.make_node("ConstantOfShape", ["shape"], ["fives"], value=value),
        helper.make_node("Mul", ["x", "fives"], ["y"]),
    ]
    model = model_of(nodes, x, shape=np.array(shape, "int64"))
    np.testing.assert_array_equal(on_the_cpu(model, x), 5 * x)


def quantizing_to_four_bits():
    node = helper.make_node("QuantizeLinear", ["x", "scale", "zero"], ["y"])
    return [model_of([node], rows("float32"), scale=np.float32(1), zero=np.array(0, INT4))]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: n_bits(N=N + 1), "MatMulNBits 'fc': its B must be 1200 of uint8, not 1152"),
        (lambda: n_bits(K=K + 1), "last size must be 81"),
        (lambda: n_bits(block_size=24), "blocks of a power of two"),
        (lambda: dequantized(INT4, block=16), r"'weights': .* must have the shape \(5, 24\)"),
        (quantizing_to_four_bits, "only weights may have 4 bits"),
    ],
)
def test_a_damaged_or_unsupported_node_is_named(make, message):
    with pytest.raises(InputError, match=message):
        dlight_ext.from_onnx(make()[0])
