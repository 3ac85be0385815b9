"""The fences and waits around Hopper's instructions. test_cutlass.py checks what they compute."""

import numpy as np
import pytest

from dlight_ext.devices import emulator
from dlight_ext.errors import DeviceError
from tests.devices.emulator import hopper
from tests.devices.emulator.direct import run, without_each_part

VALUES = np.arange(1, 129, dtype="uint32")
ONE_BARRIER = "if (t == 0) init(0, {}); __syncthreads();"
# Each gives `out` the values of `in` in reverse.
KERNELS = {
    "named barriers": """
        if (t < 64) { s[0][t] = in[t]; s[0][64 + t] = in[64 + t]; «DO("bar.arrive 3, 128;");» }
        else { «DO("bar.sync 3, 128;");» out[t - 64] = s[0][191 - t]; out[t] = s[0][127 - t]; }""",
    "a named barrier orders only its own warps": """s[0][t] = in[t];
        PTX("bar.sync %0, 64;" :: "r"(1 + t / 64));
        «if (t < 64) DO("barrier.sync 4;"); else { out[t] = 0; DO("barrier.sync 4;"); }»
        out[t] = s[0][127 - t];""",
    "arrivals by every thread": ONE_BARRIER.format(128)
    + """s[0][t] = in[t]; u64 phase;
        PTX("mbarrier.arrive.shared.b64 %0, [%1];" : "=l"(phase) : "r"(at(0)));
        «PTX("{.reg .pred p; L: mbarrier.test_wait.shared.b64 p, [%0], %1; @!p bra L;}"
             :: "r"(at(0)), "l"(phase));»
        out[t] = s[0][127 - t];""",
    "an arrival for a warp": ONE_BARRIER.format(4)
    + """s[0][t] = in[t]; «__syncwarp();» if (is_elected()) arrive(0);
        «wait(0, 0);» out[t] = s[0][127 - t];""",
    "arrivals of copies": ONE_BARRIER.format(128)
    + """PTX("cp.async.ca.shared.global [%0], [%1], 4;"
            :: "r"(shared_address(s[0] + t)), "l"(in + t));
        PTX("cp.async.mbarrier.arrive«.noinc».shared.b64 [%0];" :: "r"(at(0)));
        «wait(0, 0);» out[t] = s[0][127 - t];""",
    "a bulk load over stores": ONE_BARRIER.format(1)
    + """s[0][t] = 0; «DO("fence.proxy.async;");» «__syncthreads();»
        if (t == 127) {
          expect(0, 256 «+ 256»); load(s[0], in, 256, 0); load(s[0] + 64, in + 64, 256, 0);
        }
        wait(0, 0); out[t] = s[0][127 - t];""",
    "a bulk store": """s[0][127 - t] = in[t]; «DO("fence.proxy.async.shared::cta;");»
        «__syncthreads();»
        if (t == 0) { store(out, s[0], 512); «DO("cp.async.bulk.wait_group.read 0;");» }""",
    "a load of what a bulk store wrote": """s[0][t] = in[t]; DO("fence.proxy.async;");
        __syncthreads();
        if (t == 0) {
          store(in, s[0], 512); DO("cp.async.bulk.wait_group.read 0;");
          «DO("cp.async.bulk.wait_group 0;");»
        }
        __syncthreads(); out[t] = in[127 - t];""",
    "a look at an mbarrier that others cannot complete yet": ONE_BARRIER.format(128)
    + """u32 is_done;
        PTX("{.reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], 0; selp.u32 %0, 1, 0, p;}"
            : "=r"(is_done) : "r"(at(0)));
        s[0][t] = in[t]; «arrive(0);» if (!is_done) wait(0, 0); out[t] = s[0][127 - t];""",
}
WGMMA = """s[0][t] = 0; DO("fence.proxy.async;"); __syncthreads();
    uint4 a = ((uint4*)in)[t % 32]; const u64 matrix = describe(s[0]);"""
FAULTS = {
    "arrive(0);": "the mbarrier is not initialised",
    "if (t == 0) init(0, 1); arrive(0);": "race: a shared load .* and the store of thread 0",
    "if (t == 0) init(0, 1), init(0, 1);": "initialised again",
    "if (t == 0) init(0, 0);": "cannot count 0",
    "if (t == 0) init(0, 1), barriers[0] = 0, arrive(0);": "has been overwritten",
    "if (t == 0) init(0, 1), expect(0, 16), arrive(0);": "more than the mbarrier's 1 arrivals",
    "if (t == 0) init(0, 1), arrive(0), arrive(0);": "before anyone has waited for phase 0",
    "if (t == 0) init(0, 1), wait(0, 2);": "a wait for parity 2",
    "if (t == 0) init(0, 1), expect(0, 32), load(s[0], in, 16, 0), wait(0, 0);": (
        "deadlock: warp 0 waits for phase 0 of an mbarrier, which lacks 0 arrivals and 16 bytes"
    ),
    "if (t == 0) init(0, 1), load(s[0], in, 24, 0);": "cannot move 24 bytes",
    "if (t == 0) init(0, 1), load(s[0], in + 1, 16, 0);": "misaligned global load",
    "if (t == 0) init(0, 1), load(s[0], in, 528, 0);": "out-of-bounds global load",
    "if (t == 0) init(0, 1), load(s[0], in, 16, 0);": "the block ends while its shared memory",
    'DO("bar.sync 1, 160;");': "deadlock: warp 0 waits for barrier 1, where .* of 160 threads",
    'PTX("bar.sync 1, %0;" :: "r"(64 + t / 32 * 32));': "for 96 threads here, and 64 before",
    'DO("bar.arrive 1, 128; bar.arrive 1, 128;");': "arrives twice",
    'DO("bar.sync 1, 48;");': "no barrier 1 for 48 threads",
    'DO("setmaxnreg.dec.sync.aligned.u32 40;");': "without __launch_bounds__",
    WGMMA + "FENCE; multiply(a, matrix); COMMIT; out[t] = d[0]; WAIT(0);": "of an unfinished",
    WGMMA + 'FENCE; multiply(a, matrix); COMMIT; PTX("not.b32 %0, %0;" : "+r"(a.x) :); WAIT(0);': (
        "a register of the A of an unfinished"
    ),
    WGMMA + 'FENCE; PTX("not.b32 %0, %0;" : "+r"(a.x) :); multiply(a, matrix);': (
        "a register of the A of a wgmma is accessed after the last wgmma.fence"
    ),
    WGMMA + "FENCE; multiply(a, matrix); COMMIT; WAIT(0); d[0] += t; multiply(a, matrix);": (
        "an accumulator of a wgmma is accessed after the last wgmma.fence"
    ),
    WGMMA + "FENCE; multiply(a, matrix); COMMIT; __syncthreads(); s[0][t] = 1; WAIT(0);": (
        "race: a shared store .* an asynchronous load have no wait"
    ),
    WGMMA + "s[0][t] = 1; __syncthreads(); FENCE; multiply(a, matrix);": "no fence.proxy.async",
    WGMMA + "FENCE; multiply(a, matrix + t / 32); COMMIT;": "the warps of a warpgroup differ",
    WGMMA + "FENCE; multiply(a, matrix + t);": "the lanes differ",
    WGMMA + "if (t < 96) { FENCE; multiply(a, matrix); COMMIT; WAIT(0); }": "deadlock: .* 3 of its",
    WGMMA + "FENCE; multiply(a, matrix + 280);": "out-of-bounds shared load",
    WGMMA + "FENCE; multiply(a, matrix | 1ull << 49);": "no base offset",
}


def launch(code, given=VALUES, out=0 * VALUES, threads=128, arch="sm_90a"):
    return run(hopper.HELPERS + code, given, out, threads=threads, arch=arch)


def check_each_part(code, expected, **settings):
    whole, damaged = without_each_part(code)
    for is_reversed in (False, True):
        with emulator.reversed_order(is_reversed):
            np.testing.assert_array_equal(launch(whole, **settings), expected)
    for variant in damaged:
        with pytest.raises(DeviceError, match=r"race: |deadlock: |wgmma|mbarrier|the block ends"):
            launch(variant, **settings)


def test_a_producer_feeds_a_warpgroup():
    stages, sums = hopper.operands()
    out = np.full(sums.shape, np.nan, "float32")
    check_each_part(hopper.PIPELINE, sums, given=stages, out=out, threads=160)


@pytest.mark.parametrize("name", KERNELS)
def test_a_kernel_needs_each_of_its_parts(name):
    check_each_part(KERNELS[name], VALUES[::-1])


@pytest.mark.parametrize("code", FAULTS, ids=FAULTS.values())
def test_a_fault(code):
    with pytest.raises(DeviceError, match=FAULTS[code]):
        launch(code)


@pytest.mark.parametrize("arch", ["sm_90", "sm_100a"])
def test_wgmma_is_for_sm_90a_alone(arch):
    with pytest.raises(DeviceError, match=f"needs sm_90a, and kernel is for {arch} *$"):
        launch("FENCE;", arch=arch)
