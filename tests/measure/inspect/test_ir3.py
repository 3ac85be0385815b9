import pytest

from dlight_ext.devices.mesa import Compiled
from dlight_ext.errors import DeviceError
from dlight_ext.measure.inspect import ir3
from dlight_ext.measure.inspect.adreno import kernel_figures
from dlight_ext.measure.inspect.launches import Launch, Loop

STATISTICS = """
; CL: outputs:
; CL prog 1/1: 40 instr, 9 nops, 31 non-nops
; CL prog 1/1: 0 last-baryf, 3 half, 7 full, 4 constlen
; CL prog 1/1: 12 max_waves, 1 double_threadsize
; 3 preamble-instr, 1 early-preamble
a warning from somewhere
"""
# A copying loop, then a loop that scales the sums of an inner one.
NESTED = """
@in(r0.x) in0
shps #l0
mov.u32u32 r48.x, 1
(sy)(ss)shpe
l0:
(rpt3)mov.u32u32 r1.x, 0
l1:
(rpt3)nop
(rpt3)nop
(rpt3)nop
br p0.x, #l1
l2:
ldg.a.u32 r2.x, g[r3.x], 4
l3:
(sy)(nop2) dp4acc.mixed.low r4.x, r2.x, r2.y, r4.x
dp4acc.unsigned.low r4.y, r2.x, r2.z, r4.y
(ss)braa !p0.y, !p0.z, #l4
jump #l3
l4:
(jp)(rpt1)mad.f32 r5.x, (r)r4.x, r6.x, (r)r5.x
br p0.y, #l2
end"""


def listing(code):
    return f" for unnamed CL shader:{code}{STATISTICS}"


def nest(passes, products=(0, 2, 8, 1), entries=1, before=()):
    inner = [nest(passes[1:], products[1:], passes[0])] if passes[1:] else []
    return Loop(entries, passes[0], products[0], [*before, *inner])


def figures(code, passes, before=()):
    launch = Launch("kernel", "", [1, 1, 1], [2, 1, 1], nest(passes, before=before))
    return kernel_figures([launch], Compiled(listing(code), 16), rows=2, weights=80)


def test_the_statistics_are_read():
    kernel = ir3.read_kernel(listing(NESTED))
    assert (kernel.instructions, kernel.registers, kernel.waves) == (40, 7, 12)


def test_each_slot_is_in_one_level_of_the_nest():
    assert ir3.read_kernel(listing(NESTED)).nest == [
        {"mov.u32u32": 4, "end": 1},
        {"nop": 12, "br": 1},
        {"ldg.a.u32": 1, "mad.f32": 2, "br": 1},
        {"dp4acc": 2, "nop": 2, "braa": 1, "jump": 1},
    ]


def test_a_jump_backwards_need_not_be_a_loop():
    code = "\njump #l2\nl1:\nmad.f16 hr0.x, hr1.x, hr2.x, hr0.x\nend\nl2:\njump #l1"
    assert ir3.read_kernel(listing(code)).nest == [{"jump": 2, "mad.f16": 1, "end": 1}]


def test_a_log_without_machine_code_is_an_error():
    with pytest.raises(DeviceError, match="no machine code"):
        ir3.read_kernel("something else\n")


@pytest.mark.parametrize("passes", [[2, 4, 20], [2, 4, 20, 160]])
def test_slots_are_weighed_by_passes_even_if_the_innermost_loop_was_unrolled(passes):
    found = figures(NESTED, passes)
    assert found["slots_per_weight"] == found["instructions_per_weight"] == (4 * 4 + 6 * 20) / 80
    assert found["slots_per_mac"] == (4 * 4 + 6 * 20) / 160
    assert found["all_slots_per_weight"] == (18 * 2 + 4 * 4 + 6 * 20) / 80
    assert found["multiplications_per_mac"] == (2 * 4 + 8 * 20) / 160
    assert (found["macs_per_load"], found["bytes_loaded"]) == (160 / 4, 4 * 16)
    assert found["private_bytes"] == found["spill_bytes"] == 16


def test_a_loop_beside_the_hot_one_counts_by_its_own_passes():
    unrolled, copying = Loop(2, 8, 16, []), Loop(2, 200, 0, [])
    found = figures(NESTED, [2, 4, 20], before=[unrolled, copying])
    assert found["slots_per_weight"] == (4 * 4 + 6 * 20) / 80
    assert found["all_slots_per_weight"] == (5 * 2 + 13 * 200 + 4 * 4 + 6 * 20) / 80


def test_a_kernel_with_no_loop_left_counts_whole():
    found = figures("\n(rpt3)mad.f16 hr0.x, hr1.x, hr2.x, hr0.x\nend", [40, 160])
    assert found["slots_per_weight"] == found["all_slots_per_weight"] == 5 * 40 / 80
