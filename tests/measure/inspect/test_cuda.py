import numpy as np
import pytest
import tvm
from tvm.s_tir import dlight
from tvm.script import tirx as T

from dlight_ext.measure import sides
from dlight_ext.measure.inspect import inspect_linear, sass
from dlight_ext.measure.inspect.cuda import SassCounter, _count, sm_utilization
from dlight_ext.measure.inspect.loops import find_loops
from dlight_ext.options import Options
from dlight_ext.targets import parse_target
from tests.devices.cuda_kernels import needs_emulator
from tests.devices.emulator import direct, hopper
from tests.harness import Kernel, linear

pytestmark = needs_emulator

TARGET = parse_target("cuda:sm_80")
LAYER = linear("q4f16_1", 4096, 4096)


def inspect_scheduled(func, workload, rows, target, sm_count):
    return SassCounter(target, Options(sm_count=sm_count)).figures(func, workload, rows)


@pytest.mark.parametrize(
    ("bucket", "rows", "loop_length", "passes"), [(2, 2, 187, 1), (4, 4, 271, 1), (4, 8, 271, 2)]
)
def test_stocks_low_batch_kernel_agrees_with_a_count_of_its_listing(
    bucket, rows, loop_length, passes
):
    """The lengths were counted in the disassembly. One iteration decodes 16 weights."""
    with TARGET:
        rule = dlight.ApplyDefaultSchedule(dlight.gpu.LowBatchGEMV(bucket))
        mod = rule(tvm.IRModule({"main": LAYER.prim_func()}))
    func = tvm.tirx.transform.ForceNarrowIndexToInt32()(mod)["main"]
    figures = inspect_scheduled(func, LAYER, rows, TARGET, 108)
    assert figures["instructions_per_weight"] == pytest.approx(passes * loop_length / 16, rel=0.02)
    assert figures["hot_loop"]["I2F"] == pytest.approx(passes)
    assert figures["weight_reads"] == passes


def test_stocks_matmul_is_counted_and_is_right():
    """One test, as importing stock's tensor intrinsics is slow."""
    figures = inspect_linear(LAYER, 16, TARGET, enabled=False)
    assert figures["instructions_per_weight"] == pytest.approx(16.0, rel=0.02)
    assert figures["sm_utilization"] == pytest.approx(32 / 108)
    assert (figures["shared_bytes"], figures["spill_bytes"]) == (73728, 0)
    assert figures["load_bits"] == pytest.approx({"64": 1 / 3, "32": 1 / 3, "16": 1 / 3})
    assert figures["minimum_bytes"] == 4096 * (4096 // 2 + 4096 // 16 + 2 * 16 * 2)

    with sides.building("stock"):
        whole, _ = sides.schedule(
            tvm.IRModule({"main": LAYER.prim_func()}), TARGET, {"enabled": False}
        )
    shortcut = inspect_linear(LAYER, 8, TARGET, enabled=False)
    figures = inspect_scheduled(whole["main"], LAYER, 8, TARGET, 108)
    per_mac = pytest.approx(figures["all_instructions_per_weight"] / 8)
    assert shortcut == {"rule": None, "instructions_per_mac": per_mac, **figures}

    small = linear("q4f16_1", 200, 256)
    Kernel(small.prim_func(), TARGET, None, as_mlc=True, enabled=False).check(
        small, (1, 5, 40), 2e-3
    )


SMALL = linear("q0f32", 128, 256, leading=(1,))


def planted(code, blocks=4):
    """A function of SMALL's signature whose threads each run `code` on a row of the weights."""
    source = f"""__device__ inline void body(void* w_, void* x_, void* y_, int b, int t) {{
        float *w = (float*)w_ + (b * 32 + t) * 256, *x = (float*)x_, sum = 0;
        {code}
        ((float*)y_)[b * 32 + t] = sum; }}"""

    @T.prim_func(s_tir=True)
    def main(
        w: T.Buffer((128, 256), "float32"),
        x: T.Buffer((1, 256), "float32"),
        y: T.Buffer((1, 128), "float32"),
    ):
        for b in T.thread_binding(blocks, "blockIdx.x"):
            for t in T.thread_binding(32, "threadIdx.x"):
                T.cuda.func_call("body", w.data, x.data, y.data, b, t, source_code=source)

    return inspect_scheduled(main, SMALL, 1, TARGET, sm_count=4)


@pytest.mark.parametrize(
    "pragma", ['_Pragma("unroll 1")', '_Pragma("unroll 8")', '_Pragma("unroll")', ""]
)
def test_one_multiply_a_weight_is_found_however_the_loop_is_unrolled(pragma):
    figures = planted(f"{pragma} for (int k = 0; k < 256; ++k) sum += w[k] * x[k];")
    assert figures["hot_loop"]["FFMA"] == pytest.approx(1)
    assert figures["hot_loop"]["LDG"] == pytest.approx(2)
    assert figures["instructions_per_weight"] == pytest.approx(sum(figures["hot_loop"].values()))
    assert figures["instructions_per_weight"] <= figures["all_instructions_per_weight"]
    assert (figures["sm_utilization"], figures["load_bits"]) == (1, {"32": 1})


def test_blocks_of_unequal_length_lower_the_utilization():
    figures = planted("for (int k = 0; k < 64 * (b + 1); ++k) sum += w[k] * x[k];")
    assert figures["sm_utilization"] == pytest.approx(10 / 16, abs=0.05)
    assert figures["weight_reads"] == 10 / 16


def test_spills_are_reported():
    figures = planted("""float kept[256];
        _Pragma("unroll") for (int k = 0; k < 256; ++k) kept[k] = ((volatile float*)w)[k];
        _Pragma("unroll") for (int k = 255; k >= 0; --k) sum = sum * kept[k] + 1;""")
    assert figures["registers"] > 200
    assert 0 < figures["spill_bytes"] <= figures["stack_bytes"]


@pytest.mark.parametrize(
    ("launches", "expected"),
    [([[1] * 4], 1), ([[1] * 5], 5 / 8), ([[3, 1, 1, 1, 2, 2, 2]], 1), ([[2] * 4, [4]], 3 / 6)],
)
def test_utilization_of_four_sms(launches, expected):
    assert sm_utilization(map(np.array, launches), 4) == pytest.approx(expected)


def test_a_loop_that_ends_in_a_call_leads_on():
    listing = """
.text.kernel:
    //## File ".nv_debug_ptx_txt", line 7
    /*0000*/      MOV R1, RZ ;
.L_x_0:
    /*0010*/      LDG.E.128.CONSTANT R4, [R2.64] ;
    /*0020*/  @P0 CALL.REL.NOINC `(.L_x_1) ;
    /*0030*/      BRA `(.L_x_0) ;
.L_x_1:
    /*0040*/      EXIT ;
    /*0050*/      NOP;
"""
    blocks = sass.basic_blocks(listing, "kernel")
    assert [sorted(block.successors) for block in blocks[:4]] == [[1], [2, 3], [1], []]
    load = blocks[1].instructions[0]
    assert (load.ptx_line, load.global_load_bits) == (7, 128)


def test_loops_are_found_whatever_their_layout():
    # The inner loop's latch, 1, lies before its header, 3. From 6 back to 5 is no loop.
    successors = [[2], [3], [3], [1, 4], [2, 6], [], [5]]
    assert find_loops(successors) == [{1, 3}, {1, 2, 3, 4}]


def test_the_loops_of_a_producer_and_its_consumers_are_hot_together():
    source = f"""{direct.PRELUDE} __device__ inline void body(void* in_, void* out_, int t) {{
        u32 *in = (u32*)in_, *out = (u32*)out_;
        {hopper.HELPERS} {direct.without_each_part(hopper.PIPELINE)[0]} }}"""
    arrays = [hopper.operands()[0], np.zeros((128, 4), "float32")]

    @T.prim_func(s_tir=True)
    def main(given: T.Buffer(arrays[0].shape, "float16"), sums: T.Buffer((128, 4), "float32")):
        for _ in T.thread_binding(1, "blockIdx.x"):
            for t in T.thread_binding(160, "threadIdx.x"):
                T.cuda.func_call("body", given.data, sums.data, t, source_code=source)

    # With 32 weights for each step, a figure is the instructions that all warps issue in a step.
    whole, quick = (
        _count(main, parse_target("cuda:sm_90a"), 1, 32 * hopper.STEPS, arrays, arithmetic)[0]
        for arithmetic in (True, False)
    )
    assert quick == whole and quick["bytes_loaded"] == arrays[0].nbytes
    assert (quick["hot_loop"]["HGMMA"], quick["hot_loop"]["UBLKCP"]) == (4, 1)
    assert "STG" not in quick["hot_loop"]
    # Each of five warps waits, four are predicated to arrive, and one expects bytes.
    assert quick["hot_loop"]["SYNCS"] == 10 and "YIELD" not in quick["hot_loop"]
