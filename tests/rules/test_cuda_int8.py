"""CUDA's GEMM for int8 activations, and the exact one for integers."""

from unittest.mock import patch

import numpy as np
import pytest
from tvm import te

from dlight_ext.devices import emulator
from dlight_ext.gpu.cuda import config
from dlight_ext.measure.inspect import inspect_linear
from dlight_ext.workloads.formats import GroupQuantization
from tests.devices.cuda_kernels import TARGET, needs_emulator
from tests.harness import Kernel, assert_close, compile_for, linear, routes_for
from tests.int8_rounding import rounded_rows, rounded_weights
from tests.rules.test_cuda_matmul import check_each_kind_of_row, name_of, with_signs_and_outliers

RULE, INT8 = "CudaMatmul", {"activations": "int8"}
# An outlier of 100 coarsens the rest of its run.
TOLERANCE = 2.5e-2


def int8_kernel(workload, rows, target=TARGET, **options):
    """As for a larger matrix, or as records may choose: for these, the default is not int8."""
    with patch.object(config, "_MIN_INT8_MACS", 0):
        kernel = Kernel(workload.prim_func(), target, RULE, rows=[rows], **INT8, **options)
    assert "int8 tensor-core GEMM" in kernel.decision.reason
    return kernel


@pytest.mark.parametrize(
    ("n", "k", "rows", "mode"),
    [(133, 421, 131, "on"), (37, 2100, 50, "off"), (520, 4104, 97, "on")],
)
def test_it_multiplies_exactly_the_rounded_operands(n, k, rows, mode):
    """With runs of 32, 64 and 128. Perplexities are measured on this model of the rounding."""
    workload = linear("q4f16_1", n, k, ("m",))
    words, scales, x, result = with_signs_and_outliers(workload, rows)
    words[::2] = np.random.default_rng(0).integers(0, 2**32, words[::2].shape, np.uint32)
    scales[::3, ::2] *= np.float16(-0.3)
    kernel = int8_kernel(workload, rows, stream_k=mode, sm_count=4)
    found = kernel.run([words, scales, x, result])[-1]
    centred = workload.quantization.reference([words, np.ones_like(scales)], k)
    weights = rounded_weights(centred, np.repeat(scales, 32, axis=1)[:, :k], reach=8)
    modelled = rounded_rows(x).astype(np.float64) @ weights.T
    exact = workload.reference([words, scales, x, result])
    # Outliers' steps also magnify float32's rounding of the biased sums.
    for kind, (near, far) in enumerate([(4e-4, 1.5e-2), (4e-4, 1e-2), (1.2e-3, 4e-2)]):
        assert_close(found[kind::3], modelled[kind::3], near)
        assert_close(found[kind::3], exact[kind::3], far)


@pytest.mark.parametrize(
    "quantization",
    [
        *("q4f16_0", "q8f16_1", "q2f16_1", "q4bf16_1", "q4f32_1"),
        *("q4f16_autoawq", "q4f16_gptq", "q4f16_gguf", "q8f16_gguf"),
        GroupQuantization("int8 per channel", "float16", "KN", 8, None),
    ],
    ids=name_of,
)
def test_formats(quantization):
    workload = linear(quantization, 40, 384 if "g" in name_of(quantization) else 328, ("m",))
    check_each_kind_of_row(int8_kernel(workload, 70, stream_k="off"), workload, 70, TOLERANCE)


@needs_emulator
def test_turing_with_an_epilogue_and_two_axes_of_rows():
    workload = linear("q4f16_1", 133, 421, (2, "m"), "residual")
    int8_kernel(workload, 70, "cuda:sm_75", stream_k="on", sm_count=3).check(workload, [35], 1.2e-2)


def test_blank_rows_and_columns_give_zero_and_a_nan_stays_in_its_own():
    workload = linear("q4f16_1", 37, 421, (40,))
    words, scales, x, result = workload.arrays(np.random.default_rng(0))
    x[3], scales[5], x[7, 77], scales[9, 2] = 0, 0, np.nan, np.nan
    found = int8_kernel(workload, 40).run([words, scales, x, result])[-1]
    is_nan = (np.arange(40) == 7)[:, None] | (np.arange(37) == 9)
    np.testing.assert_array_equal(np.isnan(found), is_nan)
    assert not found[3, ~is_nan[3]].any() and not found[~is_nan[:, 5], 5].any()


def test_it_serves_only_enough_work_and_tune_may_choose_either_kind():
    func = linear("q4f16_1", 4096, 4096).prim_func()
    with routes_for([1]):
        asked, native, small, table = (
            compile_for(func, "cuda:sm_80", **INT8),
            compile_for(func, "cuda:sm_80"),
            compile_for(linear("q4f16_1", 960, 576).prim_func(), "cuda:sm_80", **INT8),
            compile_for(linear("q4f16_nf4", 64, 256).prim_func(), "cuda:sm_80", **INT8),
        )
    assert "up to 32 rows; int8 tensor-core GEMM (stream-K auto) above" in asked.decision.reason
    assert "int8" not in native.decision.reason + table.decision.reason
    assert "up to 1024 rows; int8" in small.decision.reason
    for rows in (16, 512):
        names = set(asked.plan.candidates(rows))
        assert set(native.plan.candidates(rows)) < names and any("int8" in it for it in names)


@needs_emulator
def test_prefill_spends_at_most_five_instructions_for_each_mma():
    with routes_for([256]):
        workload = linear("q4f16_1", 512, 4096)
        found = inspect_linear(workload, 256, "cuda:sm_80", sm_count=3, **INT8)
    assert found["spill_bytes"] == found["stack_bytes"] == 0
    assert found["instructions_per_weight"] <= 5 * found["hot_loop"]["IMMA"]


@needs_emulator
def test_the_exact_gemm_moves_each_word_of_the_weights_once():
    x, w = te.placeholder((131, 528), "int8", "x"), te.placeholder((520, 528), "uint8", "w")
    k = te.reduce_axis((0, 528), "k")
    y = te.compute(
        (131, 520), lambda m, n: te.sum(x[m, k].astype("int32") * w[n, k].astype("int32"), k)
    )
    rng = np.random.default_rng(0)
    a, b = rng.integers(-128, 128, (131, 528), np.int8), rng.integers(0, 256, (520, 528), np.uint8)
    kernel = Kernel(te.create_prim_func([x, w, y]), "cuda:sm_80", RULE, stream_k="on", sm_count=4)
    with emulator.counting() as counts:
        found = kernel.run([a, b, np.full((131, 520), -1, np.int32)])[-1]
    np.testing.assert_array_equal(found, a.astype(np.int64) @ b.T.astype(np.int64))
    assert counts.bank_conflicts == 0
