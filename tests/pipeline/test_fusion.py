"""Linears as ONNX and PyTorch's importers write them, through TVM's default pipeline."""

import functools

import numpy as np
import pytest
from tvm import relax, tirx
from tvm.relax import op

import dlight_ext
from dlight_ext import tir
from dlight_ext.devices import guarded_memory, open_device
from dlight_ext.pipeline.decisions import recorded_decisions
from dlight_ext.targets import parse_target
from dlight_ext.workloads.formats import get_quantization
from tests.devices.cuda_kernels import TARGET
from tests.harness import assert_close
from tests.properties.dice import Dice
from tests.properties.graphs.builder import Graph

N, K, GROUP = 24, 64, 32
RNG = np.random.default_rng(0)
X = RNG.standard_normal((2, 3, K)).astype("float16")
CODES = RNG.integers(-128, 128, (N, K), "int8")


def scales(*shape):
    return RNG.uniform(0.001, 0.002, shape).astype("float16")


def module(body, *arrays):
    params = [relax.Var("p", relax.TensorType(it.shape, str(it.dtype))) for it in arrays]
    builder = relax.BlockBuilder()
    with builder.function("main", params):
        with builder.dataflow():
            result = builder.emit_output(body(*params))
        builder.emit_func_output(result)
    return builder.get()


def run(mod, target, *arrays):
    """The result, and the formats of the linears that we took."""
    with parse_target(target) as target, recorded_decisions() as decisions:
        with dlight_ext.configure(strict=True):
            mod = relax.get_default_pipeline(target)(mod)
        with open_device(target) as device, guarded_memory():
            main = relax.VirtualMachine(device.compile(mod, target), device.tvm_device)["main"]
            result = main(*map(device.tensor, arrays)).numpy()
    return result, [it.format for it in decisions if it.rule]


def dequantized(codes, scale, zero, axis):
    return op.dequantize(*map(relax.const, (codes, scale, zero)), axis, "float16")


def per_tensor():
    codes, scale, zero = CODES.view("uint8"), scales(), np.array(131, "uint8")
    weight = op.permute_dims(dequantized(codes, scale, zero, 0))
    return weight, (codes - 131.0) * scale, "int8 NK, per channel, stored zeros"


def per_channel():
    scale = scales(N)
    weight = dequantized(CODES.T.copy(), scale, np.zeros(N, "int8"), 1)
    return weight, CODES * scale[:, None].astype(float), "int8 KN, per channel"


def blocks_as_rows():
    scale, zero = scales(N * K // GROUP), RNG.integers(-9, 9, N * K // GROUP, "int8")
    weight = op.reshape(dequantized(CODES.reshape(-1, GROUP), scale, zero, 0), (N, K))
    matrix = (CODES.reshape(-1, GROUP) - zero[:, None].astype(float)) * scale[:, None]
    return op.permute_dims(weight), matrix.reshape(N, K), "int8 NK, groups of 32, stored zeros"


def blocks_by_broadcasting():
    codes, scale = CODES.T.reshape(-1, GROUP, N).copy(), scales(K // GROUP, 1, N)
    weight = op.reshape(op.astype(relax.const(codes), "float16") * relax.const(scale), (K, N))
    return weight, (codes * scale.astype(float)).reshape(K, N).T, "int8 KN, groups of 32"


def blocks_by_repeating():
    scale = scales(N, K // GROUP)
    weight = op.astype(relax.const(CODES), "float16") * op.repeat(relax.const(scale), GROUP, 1)
    matrix = CODES * scale.repeat(GROUP, 1).astype(float)
    return op.permute_dims(weight), matrix, "int8 NK, groups of 32"


def one_copy_for_each_batch():
    matrix = scales(N, K)
    weight = op.broadcast_to(op.permute_dims(relax.const(matrix)), (2, K, N))
    return op.reshape(weight, (2, K, N)), matrix.astype(float), "float16 NK"


@pytest.mark.parametrize(
    ("weights", "target"),
    [
        *((per_tensor, TARGET), (per_channel, "adreno"), (blocks_as_rows, TARGET)),
        *((blocks_by_broadcasting, "adreno"), (blocks_by_repeating, "adreno")),
        (one_copy_for_each_batch, "adreno"),
    ],
)
def test_a_kernel_reads_the_weights_as_stored_and_adds_the_bias(weights, target):
    weight, matrix, format = weights()
    bias = scales(N) * 100
    found, formats = run(module(lambda x: op.matmul(x, weight) + relax.const(bias), X), target, X)
    assert [it.removesuffix(", float16") for it in formats] == [format]
    assert_close(found, X.astype(float) @ matrix.T + bias, 2.5e-3)


@pytest.mark.parametrize("target", ["adreno", TARGET], ids=["adreno", "cuda"])
def test_bytes_with_a_zero_point_for_each_row_and_column(target):
    x, p = (RNG.integers(0, 256, shape, "uint8") for shape in ((5, K), (5, 1)))
    arrays = x, p, CODES.T.copy(), RNG.integers(-128, 128, N, "int8")

    def body(*params):
        x, p, codes, q = (op.astype(it, "int32") for it in params)
        return op.matmul(x - p, codes - q, "int32")

    found, formats = run(module(body, *arrays), target, *arrays)
    assert formats == ["int8 KN"]
    x, p, codes, q = (it.astype("int32") for it in arrays)
    np.testing.assert_array_equal(found, (x - p) @ (codes - q))


def test_a_scale_of_no_axes_reaches_the_gemm():
    x, (weight, matrix, format) = RNG.standard_normal((130, K)).astype("float16"), per_tensor()
    found, formats = run(module(lambda x: op.matmul(x, weight), x), "cuda:sm_80", x)
    assert formats == [f"{format}, float16"]
    assert_close(found, x.astype(float) @ matrix.T, 2.5e-3)


def test_a_vector_of_bytes_gives_a_vector():
    x, q = RNG.integers(0, 256, K, "uint8"), RNG.integers(-128, 128, (1, N), "int8")
    mod = module(lambda x: op.matmul(op.astype(x, "int32"), widened(CODES.T) - widened(q)), x)
    found, formats = run(mod, "adreno", x)
    assert formats == ["int8 KN"] and found.shape == (N,)
    np.testing.assert_array_equal(found, x.astype(int) @ (CODES.T.astype(int) - q))


@pytest.mark.parametrize("dtype", ["int8", "uint8"])
def test_a_difference_of_bytes_wraps(dtype):
    codes, scale = CODES.T.astype(dtype), scales(N)
    zero = RNG.integers(0, 128, N).astype(dtype)
    weight = op.astype(relax.const(codes) - relax.const(zero), "float16") * relax.const(scale)
    found, _ = run(module(lambda x: op.matmul(x, weight), X), "adreno", X)
    assert_close(found, X.astype(float) @ ((codes - zero) * scale.astype(float)), 2.5e-3)


def test_a_matrix_of_many_shared_values_is_not_followed_to_its_end():
    def body(x, matrix):
        for _ in range(40):
            matrix = relax.BlockBuilder.current().emit(matrix + matrix)
        return op.matmul(x, matrix)

    mod = module(body, X, scales(K, N))
    assert tir.same(fused(mod), mod)


def fused(mod, **options):
    with parse_target("adreno"):
        return dlight_ext.FuseLinears(strict=True, **options)(mod)


def widened(array):
    return op.astype(relax.const(array), "int32")


@pytest.mark.parametrize(
    ("x", "weight"),
    [
        (X, lambda: relax.const(scales(K, N)) + relax.const(scales(K, N))),
        (X, lambda: op.permute_dims(relax.const(scales(2, N, K)), (0, 2, 1))),
        (X[:1], lambda: op.broadcast_to(relax.const(scales(K, N)), (2, K, N))),
        (X, lambda: dequantized(CODES.T.copy(), scales(K), np.zeros(K, "int8"), 0)),
        (CODES, lambda: widened(CODES.T.copy()) - widened(CODES[:1].T.copy())),
    ],
    ids=[
        "a sum of matrices",
        "batched",
        "a batch from the weights",
        "scales along K",
        "zero points along K",
    ],
)
def test_what_is_left_as_it_was(x, weight):
    mod = module(lambda x: op.matmul(op.astype(x, "int32") if x.ty.ndim == 2 else x, weight()), x)
    assert tir.same(fused(mod), mod)


def test_rows_may_be_symbolic_and_the_pass_can_be_switched_off():
    mod = with_symbolic_rows(lambda x: op.matmul(x, per_channel()[0]), "float16")
    assert "dequantize" not in fused(mod)["main"].script()
    assert tir.same(fused(mod, enabled=False), mod)


def decisions_for(mod, target):
    with recorded_decisions() as decisions, parse_target(target) as target:
        for step in relax.pipeline.legalize_passes(target):
            mod = step(mod)
            if decisions:
                return {it.function: it.rule for it in decisions}


def long_epilogue(y):
    for _ in range(7):
        y = relax.BlockBuilder.current().emit(op.tanh(y) + y)
    return y


def test_only_a_linear_whose_epilogue_the_rules_refuse_is_built_without_it():
    weight, bias = per_channel()[0], relax.const(scales(N))

    def body(x):
        return relax.Tuple([long_epilogue(op.matmul(x, weight)), op.matmul(x, weight) + bias])

    rules = decisions_for(module(body, X), "adreno")
    assert sorted(name.count("add") for name in rules if rules[name]) == [0, 1]
    assert not any("linear" in name for name in rules if not rules[name])


def test_a_refused_epilogue_is_not_handed_to_the_next_linear():
    def body(x):
        return long_epilogue(op.matmul(x, per_channel()[0]) + op.matmul(x, per_tensor()[0]))

    rules = decisions_for(module(body, X), "adreno")
    assert [rules[name] for name in rules if "linear" in name] == ["AdrenoMatmul"] * 2


def with_symbolic_rows(body, dtype):
    x = relax.Var("x", relax.TensorType([1, tirx.Var("m", "int64"), K], dtype))
    builder = relax.BlockBuilder()
    with builder.function("main", [x]):
        with builder.dataflow():
            y = builder.emit_output(body(x))
        builder.emit_func_output(y)
    return builder.get()


def test_stock_s_matmul_is_given_a_transposed_matrix_but_none_to_decode():
    matrix = relax.const(scales(N, K).astype("float32"))
    decoded = op.astype(relax.const(CODES), "float32") * relax.const(0.01)
    for weight, has_decoding in ((matrix, False), (decoded, True)):
        mod = with_symbolic_rows(functools.partial(op.linear, weight=weight), "float32")
        with parse_target("cuda:sm_86"):
            script = dlight_ext.FuseLinears()(mod)["main"].script()
        assert "R.permute_dims" not in script and ("R.multiply" in script) == has_decoding


def run_graph(graph, target):
    with parse_target(target) as target, open_device(target) as device:
        mod = relax.get_default_pipeline(target)(graph.builder.get())
        main = relax.VirtualMachine(device.compile(mod, target), device.tvm_device)["main"]
        results = main(*map(device.tensor, graph.arguments))
    for found, output in zip(results, graph.outputs, strict=True):
        assert_close(found.numpy(), output.array, 2.5e-3)


def test_no_read_moves_past_an_in_place_call():
    with Graph(Dice(0), 1) as graph:
        x, early, late, bias = (graph.input(graph.normal([8, 8], "float32")) for _ in range(4))
        transposed, shift = early.transpose(), bias * 2
        graph.outputs.append(graph.overwritten(early))
        y = x @ transposed @ late.transpose()
        # TVM's own fusion would read these where the sum is.
        graph.outputs += [graph.overwritten(late), graph.overwritten(bias), y + shift]
    run_graph(graph, "adreno")


def test_linears_of_constants_are_computed_when_compiling():
    format = get_quantization("q8f32_channel")
    with Graph(Dice(0), 1) as graph:
        table, weight = (graph.constant(graph.normal([8, 8], "float32")) for _ in range(2))
        stored = format.quantize(weight.array)
        y = (table * 2 @ weight.transpose()).map(
            lambda it: dlight_ext.quantized_linear(it, list(map(relax.const, stored)), format),
            lambda it: it @ format.reference(stored, 8).T,
        )
        graph.outputs.append(graph.input(graph.normal([8, 8], "float32")) + y)
    assert list(decisions_for(graph.builder.get(), "adreno")) == ["add"]
    run_graph(graph, "adreno")


@pytest.mark.parametrize(
    ("target", "rows"), [("adreno", 3), ("adreno", 19), (TARGET, 3), ("cuda:sm_75", 3)]
)
def test_weights_that_may_pass_the_largest_float16_are_clipped(target, rows):
    x, scale = (RNG.standard_normal((rows, K)) / 64).astype("float16"), scales(N) * 1000 * 1000

    def body(x, scale):
        zero = relax.const(np.zeros(N, "int8"))
        return op.linear(x, op.dequantize(relax.const(CODES), scale, zero, 0, "float16"))

    found, formats = run(module(body, x, scale), target, x, scale)
    assert formats == ["int8 NK, per channel, clipped, float16"]
    matrix = np.clip(CODES * scale[:, None].astype(float), -65504, 65504)
    assert_close(found, x.astype(float) @ matrix.T, 2.5e-3)


def test_a_stock_rule_that_raises_hands_on_to_the_next(caplog):
    x, taps = (RNG.standard_normal(it).astype("float32") for it in ((1, 1, 4, 12), (1, 1, 1, 2)))
    mod = module(op.nn.conv2d, x, taps)
    found, _ = run(mod, TARGET, x, taps)
    alone = np.full_like(found, np.nan)
    dlight_ext.run(relax.transform.LegalizeOps()(mod)["conv2d"], TARGET, x, taps, alone)
    for each in (found, alone):
        assert_close(each, x[..., :-1] * taps[..., 0] + x[..., 1:] * taps[..., 1], 1e-5)
    assert "as its GEMV failed" in caplog.text
    with dlight_ext.configure(enabled=False), pytest.raises(AttributeError):
        run(mod, TARGET, x, taps)


def test_negative_numbers_have_squares_and_cubes_on_cuda():
    x, two, three = X.astype("float32"), relax.const(2.0), relax.const([3.0])
    found, _ = run(module(lambda x: op.power(x, two) + op.power(x, three), x), TARGET, x)
    assert_close(found, x.astype(float) ** 2 + x.astype(float) ** 3, 1e-6)
