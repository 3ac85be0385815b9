"""What compilers print gives a result or a named error, however it is damaged."""

import functools
from contextlib import suppress

import pytest
from hypothesis import strategies as st

from dlight_ext.devices import cuda_compiler
from dlight_ext.devices.emulator import ptx
from dlight_ext.devices.emulator.function import Function
from dlight_ext.devices.emulator.program import Program, Table
from dlight_ext.devices.emulator.skeleton import skeleton
from dlight_ext.errors import DeviceError, DlightExtError, SetupError
from dlight_ext.measure.inspect import ir3, sass
from dlight_ext.measure.inspect.loops import find_loops
from dlight_ext.tpu import bundles
from tests.fuzzing.inputs import damaged_text, fuzz
from tests.measure.inspect.test_ir3 import NESTED, listing
from tests.tpu.test_bundles import LOOP

SOURCE = """
extern "C" __global__ __launch_bounds__(64) void kernel(const float4* in, float* out, int n) {
  __shared__ float sums[64];
  float sum = 0;
  #pragma unroll 1
  for (int i = threadIdx.x; i < n; i += 64) sum += in[i].x * in[i + 1].w * 1.5f;
  asm("cp.async.ca.shared.global [%0], [%1], 4;"
      :: "r"((unsigned)__cvta_generic_to_shared(sums)), "l"(in));
  sums[threadIdx.x] = __shfl_down_sync(~0u, sum, 1);
  __syncthreads();
  atomicAdd(out, sums[63 - threadIdx.x]);
}
"""


@functools.cache
def cubin(with_lines=False):
    return cuda_compiler.compile_cubin(SOURCE, "sm_80", with_lines)


def load(text):
    """All that the emulator does with PTX before it runs it."""
    program = Function(Program(ptx.Module(text).kernel("kernel"))).program
    Table(skeleton(program.instructions)[0])
    return Table(program.instructions)


def kernel_with(body):
    return f".target sm_80\n.entry kernel() {{\n.reg .b32 %r<2>;\n{body}\n}}"


@fuzz(st.deferred(lambda: damaged_text(cubin().ptx)))
def test_ptx(text):
    with suppress(DeviceError):
        table = load(text)
        assert all(it.target is None or it.target < len(table.code) for it in table.instructions)


def test_ptx_statements_survive_printing():
    statements = ptx.Module(cubin().ptx).kernel("kernel").statements
    printed = kernel_with("".join(f"{statement};\n" for statement in statements))
    again = ptx.Module(printed).kernel("kernel").statements
    assert len(statements) > 20 and [it[:3] for it in again] == [it[:3] for it in statements]


@pytest.mark.parametrize(
    "body",
    [
        ".reg .b32 %many<4294967296>;",
        ".local .align 0 .b8 a[4]; mov.b32 %r0, a;",
        ".local .b8 a[4294967296][4294967296]; mov.b32 %r0, a;",
        "bra;",
        "ld.global.b32 %r0;",
        "st.global.b32;",
        "cp.async.ca.shared.global;",
        "ld.global.b32 %r0, [%r1+99999999999999999999];",
        f"mov.f32 %r0, {'9' * 60}.0;",
        "{ ret;",
        "/* " * 100_000,
        "a" * 300_000,
    ],
    ids=lambda body: body[:30],
)
def test_ptx_faults_that_fuzzing_is_for(body):
    with pytest.raises(DeviceError):
        load(kernel_with(body))


@fuzz(st.deferred(lambda: damaged_text(cuda_compiler.disassemble(cubin(with_lines=True)))))
def test_sass(text):
    with suppress(SetupError):
        blocks = sass.basic_blocks(text, "kernel")
        for loop in find_loops([block.successors for block in blocks]):
            assert loop <= set(range(len(blocks)))


@fuzz(st.deferred(lambda: damaged_text(cubin().report)))
def test_the_report_of_ptxas(text):
    with suppress(SetupError):
        assert min(sass.resources(text, "kernel")) >= 0


@fuzz(damaged_text(listing(NESTED)))
def test_ir3(text):
    with suppress(DeviceError):
        assert all(count > 0 for level in ir3.read_kernel(text).nest for count in level.values())


@fuzz(text=damaged_text(LOOP))
def test_tpu_bundles(monkeypatch, text):
    monkeypatch.setattr(bundles, "_MAX_BUNDLES", 1000)
    with suppress(DlightExtError):
        assert 0 < bundles.executed_bundles(text) < 1000
