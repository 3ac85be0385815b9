"""Every kernel against float64. The interpreter fills what lies past an edge with NaN."""

import jax
import numpy as np
import pytest
from tvm import te, tirx, topi

from dlight_ext.options import Options
from dlight_ext.tpu import linear as linear_module
from dlight_ext.tpu import to_jax
from dlight_ext.tpu.graph import entry_of
from dlight_ext.tpu.planning import Tiles
from dlight_ext.tpu.program import JaxFunction
from dlight_ext.tpu.settings import OPTIMISATIONS, Settings
from dlight_ext.workloads.formats import GroupQuantization
from tests.harness import assert_close, linear
from tests.tpu.support import TWO_CORES, in_kernel, spelled_w8a8, tpu_text

BF16, F32, INT8 = 6e-3, 1e-5, 0.015


@pytest.fixture
def tiles(monkeypatch):
    """Small tiles, so that small matrices have several and a ragged last one."""

    def use(depth):
        monkeypatch.setattr(linear_module, "plan_tiles", lambda *_: Tiles(32, 128, depth))

    return use


def sample(workload, m):
    arrays = workload.arrays(np.random.default_rng(m), m)
    x = arrays[len(workload.quantization.tensors(workload.n, workload.k))]
    if x.size > workload.k:
        x.reshape(-1, workload.k)[1] = 0
    return arrays[:-1], workload.reference(arrays)


@pytest.mark.parametrize(
    ("quantization", "k", "depth", "epilogue", "tolerance"),
    [
        ("q0f16", 300, 128, "bias", BF16),
        ("q0f32", 200, 128, "silu", F32),
        ("q0bf16", 40, 128, "none", BF16),
        ("q4f16_1", 300, 128, "residual", BF16),
        ("q4f32_0", 200, 256, "none", F32),
        ("q8f32_1", 256, 128, "none", F32),
        ("q3f16_1", 700, 640, "float32", BF16),
        ("q4f16_autoawq", 300, 256, "none", BF16),
        ("q5f32_planar", 300, 256, "none", F32),
        ("q6f16_1", 200, 128, "none", BF16),
        ("q4f32_channel", 200, 128, "bias", F32),
        ("q8bf16_channel", 200, 256, "none", BF16),
    ],
)
def test_ragged_in_every_dimension(tiles, quantization, k, depth, epilogue, tolerance):
    tiles(depth)
    workload = linear(quantization, 136, k, epilogue=epilogue)
    inputs, expected = sample(workload, 37)
    found = in_kernel(workload.prim_func(), inputs)
    assert found.dtype == ("float32" if epilogue == "float32" else workload.quantization.dtype)
    assert_close(found, expected, tolerance)


@pytest.mark.parametrize(
    ("quantization", "k", "depth"),
    [("q8bf16_channel", 200, 256), ("q8f16_channel", 300, 128), ("q4f32_channel", 200, 128)],
)
def test_w8a8(tiles, quantization, k, depth):
    tiles(depth)
    workload = linear(quantization, 300, k)
    inputs, expected = sample(workload, 37)
    found = in_kernel(workload.prim_func(), inputs, activations="int8")
    assert_close(found, expected, INT8)
    assert not found[0, 1].any()
    with pytest.raises(AssertionError):
        assert_close(found, expected, BF16 / 2)


@pytest.mark.parametrize("depth", [128, 256])
def test_w8a8_without_its_optimisations(tiles, depth):
    tiles(depth)
    workload = linear("q8bf16_channel", 136, 200)
    inputs, expected = sample(workload, 37)
    for without in (OPTIMISATIONS, ("specialised_bodies",)):
        options = Options(activations="int8")
        settings = Settings(options=options, interpret=TWO_CORES, without=without)
        found = JaxFunction(*entry_of(workload.prim_func()), settings)(*inputs)
        assert_close(np.asarray(found), expected, INT8)


@pytest.mark.parametrize(
    ("leading", "m", "activations"),
    [((3, "m"), 5, "native"), (("m", 1), 530, "int8"), ((1, 1), 1, "int8"), ((), 1, "native")],
)
def test_planned_tiles_and_batch_dimensions(leading, m, activations):
    workload = linear("q8f16_channel", 72, 96, leading, "residual", symbolic_n=True)
    inputs, expected = sample(workload, m)
    assert_close(in_kernel(workload.prim_func(), inputs, activations=activations), expected, INT8)


@pytest.mark.parametrize("activations", ["native", "int8"])
@pytest.mark.parametrize("bits", [4, 8])
def test_the_extreme_codes_do_not_wrap(bits, activations):
    workload = linear(GroupQuantization("extreme", "float32", "NK", bits, None), 2, 64)
    words = np.repeat(np.array([[0xFFFFFFFF], [0]], np.uint32), 2 * bits, axis=1)
    inputs = [words, np.ones((2, 1), np.float32), np.ones((1, 1, 64), np.float32)]
    found = in_kernel(workload.prim_func(), inputs, activations=activations)
    np.testing.assert_allclose(found[0, 0], [64 * 2 ** (bits - 1), 64 - 64 * 2 ** (bits - 1)], 1e-6)


def test_no_bfloat16_peak_rounds_past_127():
    workload = linear("q8bf16_channel", 2, 8, ("m",))
    x = np.repeat(1 + np.arange(128)[:, None] / 128, 8, axis=1).astype("bfloat16")
    inputs = [*workload.quantization.quantize(np.ones((2, 8))), x]
    found = in_kernel(workload.prim_func(), inputs, activations="int8")
    assert_close(found, workload.reference([*inputs, None]), INT8)


@pytest.mark.parametrize(("activations", "tolerance"), [("native", F32), ("int8", INT8)])
def test_bytes_with_a_zero_point_for_each_channel(tiles, activations, tolerance):
    tiles(128)
    n, k = 136, 200
    x, w = te.placeholder((37, k), "float32"), te.placeholder((n, k), "uint8")
    zero, scale, r = te.placeholder((n,), "uint8"), te.placeholder((n,)), te.reduce_axis((0, k))

    def weight(j):
        return (w[j, r].astype("int32") - zero[j].astype("int32")).astype("float32") * scale[j]

    y = te.compute((37, n), lambda i, j: te.sum(x[i, r] * weight(j), r))
    func, rng = te.create_prim_func([x, w, zero, scale, y]), np.random.default_rng(0)
    inputs = [
        rng.standard_normal((37, k), np.float32),
        rng.integers(256, size=(n, k), dtype=np.uint8),
        rng.integers(256, size=n, dtype=np.uint8),
        rng.random(n, np.float32),
    ]
    x, w, zero, scale = (array.astype(np.float64) for array in inputs)
    assert_close(
        in_kernel(func, inputs, activations=activations), x @ (w.T - zero) * scale, tolerance
    )
    assert "xi8>" in tpu_text(to_jax(func, False, activations=activations), inputs)


@pytest.mark.parametrize(("depth", "levels", "dtype"), [(256, 127, "float16"), (128, 7, "float32")])
def test_a_function_that_spells_out_w8a8_is_quantized_as_written(tiles, depth, levels, dtype):
    tiles(depth)
    rng = np.random.default_rng(0)
    x = rng.standard_normal((37, 200)).astype(dtype)
    x[1] = 0
    w, scale = rng.integers(-128, 128, (136, 200), np.int8), rng.random(136, np.float32)
    step = np.maximum(np.abs(x.astype(np.float64)).max(axis=1, keepdims=True), 1e-8) / levels
    found = in_kernel(spelled_w8a8(136, 200, dtype, levels), [x, w, scale])
    assert_close(found, np.rint(x / step) @ w.T * step * scale, F32 if levels == 7 else BF16)


@pytest.mark.parametrize("fused", [True, False])
def test_several_outputs_and_unusual_epilogues(fused):
    x, w, by_row = te.placeholder((5, 24)), te.placeholder((24, 7)), te.placeholder((5,))
    y = topi.matmul(x, w)
    scaled = te.compute((7, 5), lambda j, i: tirx.max(y[i, j] * by_row[i], 0.0))
    other = topi.tanh(y) if fused else te.compute((5, 7), lambda i, j: y[i, j] + j)
    rng = np.random.default_rng(0)
    inputs = [rng.standard_normal(shape, np.float32) for shape in ((5, 24), (24, 7), (5,))]
    found = in_kernel(te.create_prim_func([x, w, by_row, scaled, other]), inputs)
    total = inputs[0].astype(np.float64) @ inputs[1]
    assert_close(found[0], np.maximum(total.T * inputs[2], 0), F32)
    assert_close(found[1], np.tanh(total) if fused else total + np.arange(7), F32)


@pytest.mark.parametrize(
    ("quantization", "activations"),
    [("q0f16", "native"), ("q4f16_autoawq", "native"), ("q8f16_channel", "int8")],
)
def test_plain_xla_gives_the_same(quantization, activations):
    workload = linear(quantization, 72, 200, epilogue="silu")
    function = to_jax(workload.prim_func(), False, "xla", activations=activations)
    inputs, expected = sample(workload, 5)
    assert_close(np.asarray(function(*inputs)), expected, INT8)
    assert "tpu_custom_call" not in tpu_text(function, inputs)


def test_kernels_work_with_64_bit_types_enabled():
    workload = linear("q4f16_1", 72, 96, epilogue="bias")
    inputs, expected = sample(workload, 5)
    with jax.enable_x64(True):
        assert_close(in_kernel(workload.prim_func(), inputs), expected, BF16)


@pytest.mark.parametrize("depth", [128, 256])
def test_a_quantizer_with_an_offset_adds_nothing_past_the_edge(tiles, depth):
    tiles(depth)
    rng = np.random.default_rng(0)
    x, w = rng.random((5, 200), np.float32), rng.integers(-128, 128, (136, 200), np.int8)
    step = x.astype(np.float64).max(axis=1, keepdims=True) / 7
    found = in_kernel(spelled_w8a8(136, 200, levels=7, offset=-4), [x, w, np.ones(136, "float32")])
    assert_close(found, (np.rint(x / step) - 4) @ w.T * step, F32)


@pytest.mark.parametrize(
    ("dtype", "bias"), [("float16", [-65504, 65504]), ("float32", [1001, 257])]
)
def test_float16_operands_survive_the_kernel(dtype, bias):
    x, w = te.placeholder((2, 8), dtype), te.placeholder((8, 2), dtype)
    b, total = te.placeholder((2,), "float16"), topi.matmul(x, w)
    y = te.compute((2, 2), lambda i, j: total[i, j] + b[j].astype(dtype))
    inputs = [np.zeros((2, 8), dtype), np.ones((8, 2), dtype), np.array(bias, "float16")]
    assert in_kernel(te.create_prim_func([x, w, b, y]), inputs).tolist() == [bias, bias]
