"""What the CUDA kernels' machine code does, by the emulator's counters and ptxas."""

import subprocess
import sys

import numpy as np
import pytest
from tvm import tirx

from dlight_ext import tir
from dlight_ext.devices import emulator
from dlight_ext.devices.cuda import Emulator
from dlight_ext.measure.inspect import inspect_linear
from dlight_ext.targets import parse_target
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import Kernel, compile_for, linear, routes_for, schedule

pytestmark = needs_emulator
RULE = "CudaMatmul"
SHARED_BYTES = {75: 65536, 80: 101376, 86: 101376, 89: 101376, 90: 101376}


def figures(quantization, rows, arch=80, n=256, k=4096, **options):
    """Few columns cost the emulator little, and the K loop is the same."""
    options.setdefault("sm_count", 4)
    found = inspect_linear(linear(quantization, n, k, (rows,)), rows, f"cuda:sm_{arch}", **options)
    assert found["rule"] == RULE
    assert found["spill_bytes"] == found["stack_bytes"] == 0
    return found


@pytest.mark.parametrize("arch", [80, 90])
def test_instructions_per_weight_with_a_dynamic_row_count(arch):
    workload = linear("q4f16_1", 256, 4096)
    # Stock needs 16 at 64 rows.
    for rows, limit in ((1, 2.5), (8, 3.0), (16, 3.2), (64, 8.0)):
        with routes_for([rows]):
            found = inspect_linear(workload, rows, f"cuda:sm_{arch}", sm_count=2)
        assert found["rule"] == RULE and found["spill_bytes"] == 0
        assert found["instructions_per_weight"] <= limit
        assert not {"I2F", "I2FP"} & set(found["hot_loop"])


@pytest.mark.parametrize(
    "quantization",
    [
        "q4f16_0",
        "q4f16_1",
        "q8f16_1",
        "q3f16_1",
        "q5f16_1",
        "q6f16_1",
        "q5f16_planar",
        "q6f16_planar",
    ],
)
def test_16_rows_read_the_weights_once(quantization):
    found = figures(quantization, 16)
    # The planar formats' steps span two rounds, so those few bytes are read twice.
    assert found["weight_reads"] == pytest.approx(1, abs=0.025 if "planar" in quantization else 0)
    assert found["load_bits"]["128"] > 0.3


@pytest.mark.parametrize("activations", ["native", "int8"])
@pytest.mark.parametrize("quantization", ["q5f16_planar", "q6f16_planar"])
def test_four_rows_cost_at_most_twice_one(quantization, activations):
    one, four = (figures(quantization, rows, activations=activations) for rows in (1, 4))
    assert four["instructions_per_weight"] <= 2 * one["instructions_per_weight"]
    assert ("IDP" in four["hot_loop"]) == (activations == "int8")


@pytest.mark.parametrize("arch", SHARED_BYTES)
@pytest.mark.parametrize("quantization", ["q4f16_1", "q0f16"])
def test_the_largest_tiles_fit_each_chip(arch, quantization):
    found = figures(quantization, 256, arch, n=512, k=1280, stream_k="on", sm_count=3)
    assert found["shared_bytes"] <= SHARED_BYTES[arch]
    assert ("LDGSTS" in found["hot_loop"]) == (arch >= 80)


def test_prefill_spends_under_three_instructions_for_each_mma():
    found = figures("q4f16_1", 256, n=512, stream_k="on", sm_count=3)
    assert found["instructions_per_weight"] <= 2.9 * found["hot_loop"]["HMMA"]
    assert found["macs_per_load"] == pytest.approx(1024, rel=0.01)


def test_16_rows_load_little_more_than_the_weights():
    found = inspect_linear(linear("q4f16_1", 4096, 4096, (16,)), 16, "cuda:sm_80", sms=132)
    assert 9.4e6 < found["bytes_loaded"] <= 14e6 and found["sm_utilization"] >= 0.85


@pytest.mark.parametrize("n", [4096, 6144])
def test_one_row_keeps_enough_of_a_narrow_matrix_in_flight(n):
    assert figures("q4f16_1", 1, 90, n, sm_count=132)["sm_bytes_in_flight"] >= 32 * 1024


@pytest.mark.parametrize("k", [4096, 5 * 1024 + 40])
def test_prefetching_reads_each_weight_once_and_nothing_past_k(k):
    workload = linear("q4f16_1", 780, k)
    settings = {"sm_count": 32, "rows": [3]}
    assert compile_for(workload.prim_func(), "cuda", sm_count=32).routes[0].config.stages == 2
    Kernel(workload.prim_func(), "cuda", RULE, **settings).check(workload, [1, 3], 1e-3)


def test_float16_partial_tiles_that_overflow_are_summed_again():
    workload = linear("q0f16", 128, 1024, (64,))
    weight, x, out = workload.arrays(np.random.default_rng(0))
    weight[3], x[5, :512], x[5, 512:] = 16, 100, -100
    x[5, -1] += 1
    kernel = Kernel(workload.prim_func(), "cuda", RULE, stream_k="on", sm_count=4)
    assert kernel.run([weight, x, out])[-1][5, 3] == 16


def test_one_library_asks_each_card_for_its_sms():
    workload = linear("q4f16_1", 140, 1024, (20,))
    kernel = Kernel(workload.prim_func(), "cuda", RULE, stream_k="on")
    for sms, blocks in ((3, 3), (46, 46), (1000, 144)):
        kernel.device = Emulator(parse_target("cuda"), sms)
        with emulator.counting() as counts:
            kernel.check(workload, [20], 1e-3)
        assert counts.launches[0].grid[0] == blocks


def test_a_narrow_matrix_fills_the_gpu():
    assert figures("q4f16_1", 1, 90, 896, 13696, sm_count=132)["sm_utilization"] > 0.75
    streamed, plain = (
        figures("q4f16_1", 32, 90, 896, 13696, sm_count=132, stream_k=mode)
        for mode in ("auto", "off")
    )
    assert streamed["sm_utilization"] >= 0.9 and plain["sm_utilization"] < 0.06


@pytest.mark.parametrize("quantization", ["q4f16_1", "q8f16_0", "q3f16_1", "q5f16_1", "q0f16"])
def test_the_gemm_has_no_bank_conflicts_and_no_atomics(quantization):
    workload = linear(quantization, 128, 960, (64,))
    kernel = Kernel(workload.prim_func(), "cuda", RULE, stream_k="on", sm_count=3)
    with emulator.counting() as counts:
        kernel.check(workload, [64], 1e-3)
    assert len(counts.launches) == 2 and counts.launches[0].grid[0] == 3
    assert counts.bank_conflicts == counts.total.atomics == 0


@pytest.mark.parametrize("mode", ["on", "off"])
def test_results_are_bit_identical_between_runs_and_orders(mode):
    workload = linear("q4f16_1", 140, 4100, epilogue="residual")
    kernel = Kernel(
        workload.prim_func(), "cuda", RULE, stream_k=mode, sm_count=11, rows=(5, 30, 70)
    )
    for rows in (5, 30, 70):
        arrays = workload.arrays(np.random.default_rng(rows), rows)
        first, again = kernel.run(arrays)[-1], kernel.run(arrays)[-1]
        with emulator.reversed_order():
            backwards = kernel.run(arrays)[-1]
        assert np.isfinite(first).all()
        assert first.tobytes() == again.tobytes() == backwards.tobytes()


def test_the_workspace_is_at_the_root_and_bounded_by_sms_times_tile():
    func = linear("q4f16_1", 28672, 4096).prim_func()
    buffers = schedule(func, "cuda:sm_90")[0].body.block.alloc_buffers
    assert sum(int(it.shape[0]) * tir.bits_of(str(it.dtype)) // 8 for it in buffers) < 30e6
    assert not schedule(func, "cuda:sm_90", stream_k="off")[0].body.block.alloc_buffers


def test_tvm_cannot_see_through_the_partition():
    """It would expand each int32 into those before it, which for some shapes takes many minutes."""
    func, _ = schedule(linear("q0f16", 4096, 43 * 32, (2, "m")).prim_func(), "cuda")
    values = [it.value for it in tir.find(func.body, tirx.Bind) if tir.dtype_of(it.var) == "int32"]
    assert values and all(len(tir.find(value, tir.Var)) <= 1 for value in values)


def test_stocks_tensor_intrinsics_are_not_imported():
    code = (
        "import sys, dlight_ext; from tests.harness import linear; "
        "assert dlight_ext.explain(linear('q4f16_1', 4096, 4096).prim_func(), 'cuda')[0].rule; "
        "assert 'tvm.s_tir.tensor_intrin.cuda' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
