import numpy as np
import pytest

from dlight_ext.devices import emulator
from dlight_ext.devices.emulator import Traffic
from tests.devices.cuda_kernels import CudaKernel, needs_emulator, poisoned

pytestmark = needs_emulator

VALUES = np.arange(256, dtype="float32")


def counted(kernel, arithmetic=True):
    with emulator.counting(arithmetic) as counts:
        kernel(VALUES, np.zeros(256, "float32"))
    return counts


def test_traffic_is_counted_by_buffer():
    code = """float4 v = ((float4*)in)[t];
        out[b * 64 + t] = v.x * v.y + v.z * v.w * ((volatile float*)in)[t / 32];
        if (t < 5) atomicAdd(out + 255, 1);"""
    kernel = CudaKernel(code, "float", blocks=3, threads=64)
    counts = counted(kernel)
    # The threads of a warp share the volatile load.
    assert counts.traffic(kernel.tensors[0]) == Traffic(1024, loaded=3 * (1024 + 2 * 4))
    assert counts.traffic(kernel.tensors[1]) == Traffic(1024, stored=768, atomics=15)
    assert counts.total == Traffic(2048, 3096, 768, 15)
    (launch,) = counts.launches
    assert (launch.kernel, launch.grid, launch.block) == ("main_kernel", (3, 1, 1), (64, 1, 1))


def test_instructions_are_counted_by_thread_and_by_warp():
    code = """
        #pragma unroll 1
        for (int i = 0; i < t + 32 * b; ++i) asm volatile("brev.b32 %0, %0;"
            : "+r"(out[32 * b + t]));"""
    kernel = CudaKernel(code, blocks=2)
    with emulator.counting() as twice:
        once = counted(kernel)
        counted(kernel)
    kernel(VALUES, poisoned(64))
    assert once.opcodes["brev.b32"] == sum(range(64))
    assert once.instructions == once.opcodes.total() < 32 * once.warp_instructions
    first, second = once.launches[0].block_work
    assert first < second and first + second == once.warp_instructions
    assert (len(twice.launches), twice.instructions) == (2, 2 * once.instructions)


@pytest.mark.parametrize(
    ("element", "index", "conflicts"),
    [
        ("u32", "t", 0),
        ("u32", "t / 4", 0),
        ("u32", "2 * t", 1),
        ("u32", "32 * t", 31),
        ("u16", "t", 0),
        ("uint4", "t", 0),
        ("uint4", "8 * t", 28),
    ],
)
def test_bank_conflicts(element, index, conflicts):
    code = (
        f"__shared__ {element} s[1024]; if (b) s[t] = in[t]; __syncthreads(); out[t] = s[{index}];"
    )
    assert counted(CudaKernel(code, element)).bank_conflicts == conflicts


def test_counts_are_the_same_without_arithmetic():
    """Blocks take tickets, and pass them through shared memory to the branch that they steer."""
    code = """__shared__ int ticket; __shared__ float tile[64];
        if (t == 0) ticket = atomicAdd((int*)out + 255, 1);
        __syncthreads();
        float sum = 0;
        for (int i = 0; i <= ticket; ++i) {
          tile[t] = in[i * 64 + t] * 3; __syncthreads();
          sum += __shfl_xor_sync(~0u, tile[63 - t], 1); __syncthreads();
        }
        if (t < 40) out[b * 64 + t] = sum;"""
    kernel = CudaKernel(code, "float", blocks=3, threads=64)
    whole = counted(kernel)
    assert kernel.tensors[1].numpy().view("float32")[0] == 3 * 62
    quick = counted(kernel, arithmetic=False)
    assert kernel.tensors[1].numpy().view("float32")[0] != 3 * 62
    assert quick.opcodes == whole.opcodes
    assert quick.total == whole.total == Traffic(2048, 6 * 256, 3 * 160, 3)
    np.testing.assert_array_equal(quick.launches[0].block_work, whole.launches[0].block_work)
