import numpy as np
import pytest

from dlight_ext.devices import mesa
from dlight_ext.errors import SetupError
from dlight_ext.measure.inspect import inspect_linear
from dlight_ext.targets import parse_target
from tests.harness import Kernel, assert_close, compile_for, linear

ANDROID = {"kind": "opencl", "host": {"kind": "llvm", "mtriple": "aarch64-linux-android"}}


@pytest.mark.parametrize(
    ("quantization", "leading", "options", "tolerance"),
    [
        ("q4f16_1", ("m",), {}, 2.5e-3),
        ("q4f16_0", (7,), {}, 2.5e-3),
        ("q3f16_0", (37,), {}, 2.5e-3),
        ("q0f16", (12,), {}, 2.5e-3),
        ("q4f32_1", (37,), {}, 1e-5),
        ("q4f16_0", (37,), {"activations": "int8"}, 2.5e-3),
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


def test_plain_android_gets_mali_s_kernels_and_can_be_tuned_to_adreno_s():
    func = linear("q4f16_1", 256, 256).prim_func()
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
    assert ours["rule"] == "MaliMatmul" and ours["hot_loop"]["FMA.v2f16"] == 64 / 2
    assert ours["spill_bytes"] == 0 and ours["slots_per_mac"] < 1.7
