import pytest

from dlight_ext.errors import DlightExtError
from dlight_ext.tpu.bundles import executed_bundles

# Three trips. Bundles 7 to 9 run in the first alone, and the counter moves in a delay slot.
LOOP = """
   0   :  { %s1_s0 = smov 0 /* a comment
   over two lines */ }
 0x1 LB: > { %s2_s0 = sphi %s1_s0, %s7_s0  ;;  %p3_p0 = scmp.ne.s32.totalorder %s2_s0, 0 }
 0x2   : > { %4 = sbr.rel (%p3_p0) target bundleno = 10 (0xa)  ;;  %s5_s1 = sadd.s32 1, %s2_s0 }
 0x7   : > { %v9_v0 = vld [vmem:[#allocation2] sm:$0xff] }
 0xa PF: > { %p6_p1 = scmp.ge.s32.totalorder %s5_s1, 3  ;;  %9 = sst [smem:[#a_spill]] %s5_s1 }
 0xb   : > { %8 = sbr.rel (!%p6_p1) target bundleno = 1 (0x1), region = 3 }
 0xf   : > { %s7_s0 = sld [smem:[#a_spill]] }
0x10   :  {}
"""


def test_loops_branches_and_delay_slots_are_followed():
    assert executed_bundles(LOOP) == 1 + 15 + 12 + 12 + 1


def test_what_cannot_be_counted_is_an_error():
    with pytest.raises(DlightExtError, match="depends on data"):
        executed_bundles(LOOP.replace("smov 0", "sld [smem:[#allocation9]]"))
    with pytest.raises(DlightExtError, match="no bundles"):
        executed_bundles("something else")
