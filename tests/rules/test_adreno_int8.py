from dataclasses import replace

import numpy as np
import pytest

from dlight_ext.gpu.adreno import opencl
from dlight_ext.workloads.formats import GroupQuantization
from tests.harness import Kernel, assert_close, linear, rows_of, schedule
from tests.lookalikes import LOOKALIKES

TOLERANCE = 1.2e-2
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


@pytest.mark.parametrize(
    ("quantization", "leading", "epilogue"),
    [
        ("q4f16_0", (1, "m"), "bias"),
        ("q4f16_1", ("m", 1), "residual"),
        ("q8f16_0", (2, "m"), "silu"),
        ("q8f16_1", (37,), "none"),
        ("q4f32_1", (1, "m"), "none"),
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
    # An outlier sets the step of its 31 neighbours, so a row that it dominates has an expected
    # error of up to sqrt(31 / 12) / 254 = 6.3e-3, and 8.8e-3 with a second one of the other sign.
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
        assert_close(found[row], expected[row], TOLERANCE)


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


@pytest.mark.parametrize("quantization", ["q0f16", "q3f16_1", "q4f16_autoawq"])
def test_other_formats_keep_their_activations(quantization):
    _, decision = schedule(linear(quantization, 64, 128).prim_func(), "adreno", activations="int8")
    assert decision.reason.endswith("over transposed activations")
