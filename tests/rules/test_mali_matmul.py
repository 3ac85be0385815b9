import numpy as np
import pytest

from dlight_ext.devices import mesa
from dlight_ext.errors import SetupError
from dlight_ext.gpu.adreno import opencl
from dlight_ext.measure.inspect import inspect_linear
from dlight_ext.targets import parse_target
from tests.harness import Kernel, assert_close, compile_for, linear

ANDROID = {"kind": "opencl", "host": {"kind": "llvm", "mtriple": "aarch64-linux-android"}}
NO_KHRONOS = "#undef __opencl_c_integer_dot_product_input_4x8bit_packed\n"
ARM_DRIVERS = {
    "no extension": NO_KHRONOS,
    "Arm's extension": f"""{NO_KHRONOS}#undef convert_int4
#define convert_int4 the fallback was taken
#define cl_arm_integer_dot_product_int8 1
int arm_dot(char4 a, char4 b) {{ return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }}
""",
}


@pytest.mark.parametrize(
    ("quantization", "leading", "options", "tolerance"),
    [
        ("q4f16_1", ("m",), {}, 2.5e-3),
        ("q4f16_0", (7,), {}, 2.5e-3),
        ("q3f16_0", (37,), {}, 2.5e-3),
        ("q0f16", (12,), {}, 2.5e-3),
        ("q4f32_1", (37,), {}, 1e-5),
        ("q4f16_0", (37,), {"activations": "int8"}, 1.8e-2),
    ],
)
def test_ragged_sizes_on_normal_same_sign_and_outlier_rows(
    quantization, leading, options, tolerance
):
    workload = linear(quantization, 70, 203, leading, "bias")
    kernel = Kernel(workload.prim_func(), "mali", "MaliMatmul", as_mlc=True, **options)
    for rows in (3, 8, 37) if leading == ("m",) else leading:
        arrays = workload.arrays(np.random.default_rng(rows), rows)
        x = arrays[workload.weight_arrays]
        x[0], x[1, 5] = abs(x[0]), 300
        for found, expected in zip(kernel.run(arrays)[-1], workload.reference(arrays), strict=True):
            assert_close(found, expected, tolerance)


@pytest.mark.parametrize("quantization", ["q4f16_0", "q4f16_1"])
def test_plain_android_runs_a_mali_s_code_where_the_driver_is_arm_s(quantization, monkeypatch):
    workload, results = linear(quantization, 72, 320, (37,), "bias"), []
    arrays = workload.arrays(np.random.default_rng(0))
    for driver in ("#define cl_arm_core_id 1\n#define convert_ushort8(it) (ushort8)(0)\n", ""):
        with monkeypatch.context() as patch:
            patch.setattr(opencl, "_IS_MALI", driver + opencl._IS_MALI)
            results.append(Kernel(workload.prim_func(), ANDROID, "AdrenoMatmul").run(arrays)[-1])
    assert_close(results[0], workload.reference(arrays), 2.5e-3)
    np.testing.assert_array_equal(*results)


@pytest.mark.parametrize("driver", ARM_DRIVERS)
@pytest.mark.parametrize(("target", "rule"), [("mali", "MaliMatmul"), ("android", "AdrenoMatmul")])
def test_int8_on_each_driver(driver, target, rule, monkeypatch):
    monkeypatch.setattr(opencl, "_IS_MALI", "#define cl_arm_core_id 1\n" + opencl._IS_MALI)
    source = "\n" + ARM_DRIVERS[driver] + opencl._SIGNED_DOT_PRODUCT
    monkeypatch.setattr(opencl, "_SIGNED_DOT_PRODUCT", source)
    workload = linear("q4f16_1", 36, 128, (12,))
    kernel = Kernel(workload.prim_func(), target, rule, activations="int8")
    assert "over int8 activations" in kernel.decision.reason
    kernel.check(workload, [12], 1.2e-2)


def test_plain_android_gets_mali_s_other_kernels_and_can_be_tuned_to_adreno_s():
    func = linear("q8f16_1", 256, 256).prim_func()
    adreno = parse_target({**ANDROID, "device": "adreno"})
    plain, mali, adreno = (compile_for(func, it).plan for it in (ANDROID, "mali", adreno))
    for rows, kind in ((4, "K in 8"), (8, "K in 8"), (64, "threads")):
        names = [list(plan.candidates(rows)) for plan in (plain, mali, adreno)]
        assert names[0][0] == names[1][0] != names[2][0]
        assert {name for name in names[2] if name.endswith(kind)} <= set(names[0])


def test_the_prefill_does_not_spill():
    try:
        mesa.Mesa.find(mesa.MALI)
    except SetupError as error:
        pytest.skip(str(error))
    ours = inspect_linear(linear("q4f16_1", 256, 1024, (64,)), 64, "mali")
    # Two at a time, and at least one more for each 8 rows to dequantize a weight.
    assert ours["rule"] == "MaliMatmul" and 64 / 2 * 9 / 8 <= ours["hot_loop"]["FMA.v2f16"] < 38
    assert ours["spill_bytes"] == 0 and ours["slots_per_mac"] < 1.7
