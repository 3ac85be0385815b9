from dataclasses import replace

import numpy as np
import pytest
import tvm
from tvm import te

from dlight_ext import tir
from dlight_ext.gpu import grouped
from dlight_ext.gpu.adreno import opencl
from dlight_ext.rules.adreno_matmul import ByteTiles
from dlight_ext.workloads.experts import ExpertsWorkload
from dlight_ext.workloads.formats import GroupQuantization, get_quantization
from tests.harness import Kernel, assert_close, compile_for, linear, rows_of, schedule
from tests.lookalikes import LOOKALIKES

TOLERANCE = 1.2e-2
# An outlier sets the step of its 31 neighbours, so a row that it dominates has an expected error
# of sqrt(31 / 12) / 127 = 1.3e-2. The weights' own rounding adds 8e-3 to that, as a square.
WITH_OUTLIERS = 1.8e-2
KHRONOS = "__opencl_c_integer_dot_product_input_4x8bit_packed"
NO_FALLBACK = "#undef convert_int4\n#define convert_int4 the fallback was taken\n"
DRIVERS = {
    "Khronos's extension": NO_FALLBACK,
    "no extension": f"#undef {KHRONOS}\n#undef cl_khr_integer_dot_product\n",
    "Qualcomm's extension": f"""{NO_FALLBACK}#undef {KHRONOS}
#undef cl_khr_integer_dot_product
#define cl_qcom_dot_product8 1
int qcom_dot8_acc(uint a, uint b, int total) {{
  for (int i = 0; i < 32; i += 8) total += (char)(a >> i) * (uchar)(b >> i);
  return total;
}}
""",
}


def int8_kernel(func, **settings):
    kernel = Kernel(func, "adreno", "AdrenoMatmul", activations="int8", **settings)
    assert "over int8 activations" in kernel.decision.reason
    return kernel


def widened(workload, arrays):
    """The weights in float64, once each column is rounded to bytes."""
    weights = workload.quantization.reference(arrays[: workload.weight_arrays], workload.k)
    step = np.abs(weights).max(axis=1, keepdims=True) / 127
    return np.rint(weights / np.maximum(step, 1e-300)) * step


@pytest.mark.parametrize(
    ("quantization", "leading", "epilogue"),
    [
        ("q4f16_0", (1, "m"), "bias"),
        ("q4f16_1", ("m", 1), "residual"),
        ("q8f16_0", (2, "m"), "silu"),
        ("q8f16_1", (37,), "none"),
        ("q4f32_1", (1, "m"), "none"),
        *((it, ("m",), "none") for it in ("q0f16", "q3f16_1", "q6f16_planar", "q4f16_nf4")),
        ("q4bf16_0", (1, "m"), "float32"),
        (GroupQuantization("per channel", "float16", "NK", 8, None), ("m",), "none"),
        (GroupQuantization("groups of 16", "float16", "KN", 4, 16), ("m",), "none"),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_ragged_sizes(quantization, leading, epilogue):
    workload = linear(quantization, 70, 203, leading, epilogue)
    kernel = int8_kernel(workload.prim_func(), as_mlc=True, rows=rows_of(workload, [9, 37]))
    kernel.check(workload, [9, 37], TOLERANCE)


def test_symbolic_n_and_small_batches():
    workload = linear("q4f16_0", 128, 512, symbolic_n=True)
    kernel = int8_kernel(workload.prim_func())
    for n in (128, 7):
        kernel.check(replace(workload, n=n), [1, 16], TOLERANCE)


@pytest.mark.parametrize("driver", DRIVERS)
def test_one_source_serves_every_driver(driver, monkeypatch):
    monkeypatch.setattr(opencl, "_DOT_PRODUCT", DRIVERS[driver] + opencl._DOT_PRODUCT)
    workload = linear("q8f16_1", 36, 128, (12,))
    int8_kernel(workload.prim_func()).check(workload, [12], TOLERANCE)


@pytest.mark.parametrize("outlier", [50, 300, 5000])
def test_outlier_channels_and_blank_groups(outlier):
    workload = linear("q4f16_1", 64, 1024, (12,))
    arrays = workload.arrays(np.random.default_rng(0))
    x = arrays[2]
    x[:, [5, 6, 400, 777]] *= outlier
    x[:, 64:160] = 0
    x[3] = 0
    x[4, 9] = 60000
    arrays[1][:, 7] = 0
    found, expected = int8_kernel(workload.prim_func()).run(arrays)[-1], workload.reference(arrays)
    assert not found[3].any()
    for row in {*range(12)} - {3}:
        assert_close(found[row], expected[row], WITH_OUTLIERS)


@pytest.mark.parametrize("target", ["adreno", "mali"])
def test_nothing_is_lost_but_the_rounding_to_bytes(target):
    workload = linear("q0f32", 20, 96, (12,))
    arrays = workload.arrays(np.random.default_rng(0))
    x = arrays[1]
    x[:] = np.random.default_rng(1).integers(-127, 128, x.shape)
    x[:, ::32] = -127
    kernel = Kernel(workload.prim_func(), target, f"{target.title()}Matmul", activations="int8")
    assert_close(kernel.run(arrays)[-1], x @ widened(workload, arrays).T, 1e-6)


def test_an_outlier_among_the_weights_coarsens_only_its_own_column():
    workload = linear("q8f16_1", 16, 1024, (12,))
    weights = np.random.default_rng(0).normal(0, 0.02, (16, 1024))
    weights[3, 700] = 0.6
    arrays = [
        *workload.quantization.quantize(weights),
        *workload.arrays(np.random.default_rng(0))[2:],
    ]
    found, expected = int8_kernel(workload.prim_func()).run(arrays)[-1], workload.reference(arrays)
    assert_close(np.delete(found, 3, 1), np.delete(expected, 3, 1), TOLERANCE)
    # The step is 30 / 127 deviations, and the error of rounding is that over the root of 12.
    assert_close(found[:, 3], expected[:, 3], 0.1)


def test_activations_that_are_bytes_already_are_not_rounded_again():
    x, w = te.placeholder((20, 64), "int8"), te.placeholder((12, 64), "uint8")
    k = te.reduce_axis((0, 64))
    y = te.compute(
        (20, 12), lambda m, n: te.sum(x[m, k].astype("float32") * w[n, k].astype("float32"), k)
    )
    rng = np.random.default_rng(0)
    a, b = rng.integers(-99, 99, (20, 64), "i1"), rng.integers(0, 256, (12, 64), "u1")
    kernel = Kernel(te.create_prim_func([x, w, y]), "adreno", "AdrenoMatmul", activations="int8")
    found = kernel.run([a, b, np.full((20, 12), np.nan, "f4")])[-1]
    np.testing.assert_array_equal(found, a.astype("i4") @ b.astype("i4").T)


def test_rows_of_one_sign_and_nan():
    workload = linear("q4f16_1", 36, 72, (9,))
    arrays = workload.arrays(np.random.default_rng(0))
    x = arrays[2]
    x[:3], x[3:6], x[6] = abs(x[:3]), -abs(x[3:6]), 0.7
    expected = workload.reference(arrays)
    x[8, 3] = np.nan
    found = int8_kernel(workload.prim_func()).run(arrays)[-1]
    assert np.isnan(found[8]).all()
    for row in range(8):
        assert_close(found[row], expected[row], TOLERANCE)


@pytest.mark.parametrize("name", ["zero point 7.5", "high nibble first", "reversed activations"])
def test_a_lookalike_keeps_its_own_meaning(name):
    arrays, (expected,) = LOOKALIKES[name].sample(19)
    assert_close(int8_kernel(LOOKALIKES[name].prim_func(19)).run(arrays)[-1], expected, TOLERANCE)


@pytest.mark.parametrize(
    "name", ["q4f16_autoawq", "q4f16_gptq_actorder", "q4f16_gguf_k", "q4f16_nvfp4"]
)
def test_other_tools_formats(name):
    workload = linear(name, 24, 256)
    int8_kernel(workload.prim_func(), rows=[19]).check(workload, [19], TOLERANCE)


@pytest.mark.parametrize("target", ["adreno", "mali"])
def test_experts_with_enough_rows(target, monkeypatch):
    monkeypatch.setattr(grouped, "_SCRATCH_BYTES", 3 * 40 * 96)
    workload = ExpertsWorkload(get_quantization("q4f16_1"), 40, 96, experts=5)
    routes = compile_for(workload.in_plain_loops(), target, activations="int8").routes
    in_bytes = {it.config.height: isinstance(it.config.route.family, ByteTiles) for it in routes}
    assert in_bytes == {2: False, 8: False, 16: False, 32: True, 64: True}
    kernel = Kernel(workload.in_plain_loops(), target, "ExpertMatmul", True, activations="int8")
    for seed in range(workload.variety):
        kernel.check(workload.varied(seed), [100, 333], WITH_OUTLIERS)


def test_the_scratch_of_experts_is_bounded():
    func = ExpertsWorkload(get_quantization("q4f16_1"), 1536, 2048, experts=128).in_plain_loops()
    rows = {it: 16384 for param in func.params for it in tir.find(list(param.shape), tir.Var)}
    buffers = tir.find(schedule(func, "adreno", activations="int8")[0].body, tvm.s_tir.SBlock)
    sizes = [
        int(tir.simplify(tir.substitute(it.shape[0], rows))) * tir.bits_of(str(it.dtype)) // 8
        for block in buffers
        for it in block.alloc_buffers
    ]
    assert 3 * 2**20 < sum(sizes) < 64e6
