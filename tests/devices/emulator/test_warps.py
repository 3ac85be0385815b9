"""Shuffles, votes, divergence and barriers."""

import numpy as np
import pytest

from tests.devices.cuda_kernels import CudaKernel, needs_arch, poisoned

VALUES = np.random.default_rng(0).integers(1000, size=96).astype("uint32")
LANE = np.arange(32)
V = VALUES[:32]


def bits(flags):
    return int(np.sum(flags.astype("uint64") << LANE.astype("uint64")))


COLLECTIVES = {
    "__shfl_sync(~0u, v, t * 7)": V[LANE * 7 % 32],
    "__shfl_sync(~0u, v, 11, 8)": V[LANE // 8 * 8 + 3],
    "__shfl_down_sync(~0u, v, 3, 16)": V[np.where(LANE % 16 < 13, LANE + 3, LANE)],
    "__shfl_up_sync(~0u, v, 5, 8)": V[np.where(LANE % 8 >= 5, LANE - 5, LANE)],
    "__shfl_xor_sync(~0u, v, 21)": V[LANE ^ 21],
    "t < 16 ? __shfl_xor_sync(0xffff, v, 1) : __shfl_sync(0xffff0000, v, 20)": (
        np.where(LANE < 16, V[LANE ^ 1], V[20])
    ),
    "__ballot_sync(~0u, v & 1)": bits(V & 1),
    "__all_sync(~0u, v < 1000) + 2 * __all_sync(~0u, t)": 1,
    "__any_sync(~0u, t == 9) + 2 * __any_sync(~0u, v > 1000)": 1,
    "__uni_sync(~0u, v > 1000) + 2 * __uni_sync(~0u, t > 3)": 1,
    "__match_any_sync(~0u, v % 3)": [bits(v % 3 == V % 3) for v in V],
    "__activemask()": 2**32 - 1,
}


@pytest.fixture(scope="module")
def collectives():
    lines = [f"out[{32 * i} + t] = {call}; __syncwarp();" for i, call in enumerate(COLLECTIVES)]
    found = CudaKernel("u32 v = in[t];" + "\n".join(lines))(V, poisoned((len(lines), 32)))
    return dict(zip(COLLECTIVES, found, strict=True))


@pytest.mark.parametrize("call", COLLECTIVES)
def test_collective(collectives, call):
    np.testing.assert_array_equal(collectives[call], COLLECTIVES[call])


@needs_arch(80)
def test_reductions():
    code = """int v = in[t] - 500;
        int found[] = {__reduce_add_sync(~0u, v), __reduce_min_sync(~0u, v),
                       __reduce_max_sync(~0u, v), (int)__reduce_xor_sync(~0u, v)};
        if (t < 4) out[t] = found[t];"""
    v = V.astype("int32") - 500
    expected = [v.sum(), v.min(), v.max(), np.bitwise_xor.reduce(v)]
    assert CudaKernel(code, "int")(V, poisoned(4, "int32")).tolist() == expected


def test_lanes_with_loops_of_different_lengths_meet_again():
    code = """u32 steps = 0;
        for (u32 v = in[t] + 1; v != 1; ++steps) v = v & 1 ? 3 * v + 1 : v / 2;
        out[t] = __shfl_xor_sync(~0u, steps, 1);"""

    def steps(v):
        return 0 if v == 1 else 1 + steps(3 * v + 1 if v % 2 else v // 2)

    expected = [steps(int(v) + 1) for v in V[LANE ^ 1]]
    assert CudaKernel(code)(V, poisoned(32)).tolist() == expected


def test_a_barrier_joins_a_partial_warp_and_ignores_threads_that_have_exited():
    code = """__shared__ u32 s[70];
        if (t >= 70) return;
        s[t] = in[t]; __syncthreads(); out[t] = s[69 - t];"""
    found = CudaKernel(code, threads=75)(VALUES, poisoned(70))
    np.testing.assert_array_equal(found, VALUES[69::-1])


def test_a_warp_may_spin_until_a_later_one_of_its_block_answers():
    code = """__shared__ u32 flag;
        if (t == 0) flag = 0;
        __syncthreads();
        if (t == 0) { while (!(out[0] = atomicAdd(&flag, 0))) {} }
        if (t == 32) {
          u32 x = in[0];
          for (int i = 0; i < 99999; ++i) x = x * x + 1;
          atomicExch(&flag, x | 1);
        }
    """
    expected = int(V[0])
    for _ in range(99999):
        expected = (expected * expected + 1) % 2**32
    assert CudaKernel(code, threads=64)(V, poisoned(1)) == expected | 1
