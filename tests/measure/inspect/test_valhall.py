import pytest

from dlight_ext.errors import DeviceError
from dlight_ext.measure.inspect import valhall

LISTING = """
block0 {
        r0 = IADD_IMM.i32 u256, index:0
}
   IADD_IMM.i32.reconverge r1, 0x0, #0x0
   BRANCHZ.reconverge r2^.h0, offset:4

   LOAD.i128.unsigned.slot1 @r4:r5:r6:r7, [r8^:r9^], offset:16
   FMA.v2f16 r0, r4, r8.h00, r0^
   FMA.f32 r1, r5, r6, r1^
   BRANCHZ.eq.reconverge 0x0, offset:-5

   STORE.i32.slot0.end @r1, [r2^:r3^], offset:0

MESA_SHADER_KERNEL shader: 7 instrs, 4.0 cycles, 2 threads, 1 loops, 11 registers used
"""


def test_the_final_code_is_read_by_loop():
    kernel = valhall.read_kernel(LISTING)
    assert (kernel.instructions, kernel.registers, kernel.waves) == (7, 11, 2)
    assert kernel.nest == [
        {"IADD_IMM.i32": 1, "STORE.i32": 1},
        {"BRANCHZ": 2, "LOAD.i128": 1, "FMA.v2f16": 1, "FMA.f32": 1},
    ]
    assert sum(it.products for it in kernel.code.loops[0].own) == 3
    assert sum(it.loaded for it in kernel.code.loops[0].own) == 16


@pytest.mark.parametrize("text", ["something else", LISTING.replace("-5", "-50")])
def test_a_damaged_listing_is_an_error(text):
    with pytest.raises(DeviceError, match="machine code"):
        valhall.read_kernel(text)
