"""Loads, stores, atomics and asynchronous copies that are correct."""

import ml_dtypes
import numpy as np
import pytest

from tests.devices.cuda_kernels import ARCH, CudaKernel, needs_arch, poisoned

VALUES = np.random.default_rng(0).integers(2**32, size=512, dtype="uint32")


def test_every_kind_of_load_reads_the_same():
    code = """uint4 v = __ldg((uint4*)in + t);
        __stcg(out + t, v.x ^ v.y ^ v.z ^ v.w); __threadfence();
        out[32 + t] = __ldcg(in + t) + __ldcs(in + t) + ((volatile u32*)in)[t];
        out[64 + t] = ((signed char*)in)[t] + ((u16*)in)[t];
        asm("ld.global.nc.L1::no_allocate.L2::128B.u32 %0, [%1+-4];" : "=r"(out[96 + t])
            : "l"(in + t + 1));"""
    found = CudaKernel(code)(VALUES, poisoned((4, 32)))
    narrow = VALUES.view("int8")[:32].astype("int32") + VALUES.view("uint16")[:32]
    folded = np.bitwise_xor.reduce(VALUES[:128].reshape(32, 4), axis=1)
    np.testing.assert_array_equal(found, [folded, 3 * VALUES[:32], narrow.view("u4"), VALUES[:32]])


def test_a_generic_pointer_reaches_every_space():
    code = """__shared__ u32 fixed[32]; u32 own[8];
        for (int i = 0; i < 8; ++i) own[i] = in[t] + i;
        fixed[t] = in[32 + t]; ((u32*)dynamic)[t] = in[64 + t]; __syncthreads();
        u32* volatile places[] = {own + t % 8, fixed + 31 - t, (u32*)dynamic + 5, in + 96};
        out[t] = *places[t % 4];"""
    t = np.arange(32)
    expected = np.choose(t % 4, [VALUES[t] + t % 8, VALUES[63 - t], VALUES[69], VALUES[96]])
    np.testing.assert_array_equal(CudaKernel(code, shared=128)(VALUES, poisoned(32)), expected)


def test_integer_atomics():
    code = """u32 v = in[b * 64 + t];
        atomicAdd(out, v); atomicMin((int*)out + 1, (int)v); atomicMax(out + 2, v);
        atomicAnd(out + 3, v | 0xf0); atomicOr(out + 4, v & 0xf0); atomicXor(out + 5, v);
        atomicInc(out + 6, 99); atomicDec(out + 7, 99); atomicAdd(out + 9, atomicExch(out + 8, v));
        for (u32 old = 0, seen; (seen = atomicCAS(out + 10, old, old + v)) != old;) old = seen;"""
    start = np.array([0, 0, 0, 2**32 - 1, 0, 0, 0, 0, 0, 0, 0], "uint32")
    found = CudaKernel(code, blocks=2, threads=64)(VALUES, start).tolist()
    v = VALUES[:128]
    total, least = int(v.sum(dtype="uint32")), v.view("int32").min().view("uint32")
    assert found[:8] == [total, least, v.max(), 0xF0, 0xF0, np.bitwise_xor.reduce(v), 28, 72]
    assert (found[8] + found[9]) % 2**32 == found[10] == total


@pytest.mark.parametrize(
    ("dtype", "width", "statement", "arch"),
    [
        ("float32", 1, "atomicAdd((float*)out + t % 4, ((float*)in)[t])", 75),
        ("float64", 1, "atomicAdd((double*)out + t % 4, ((double*)in)[t])", 75),
        ("float16", 1, "atomicAdd((half*)out + t % 4, ((half*)in)[t])", 75),
        ("float16", 2, "atomicAdd((half2*)out + t % 4, ((half2*)in)[t])", 75),
        ("float32", 4, "atomicAdd((float4*)out + t % 4, ((float4*)in)[t])", 90),
        (
            ml_dtypes.bfloat16,
            2,
            'asm volatile("red.global.add.noftz.bf16x2 [%0], %1;" :: "l"(out + t % 4), "r"(in[t]))',
            90,
        ),
    ],
)
def test_floating_point_atomics(dtype, width, statement, arch):
    if arch > ARCH:
        pytest.skip(f"needs sm_{arch}")
    values = (VALUES[: 64 * width] % 16 / 4).reshape(16, 4 * width)
    found = CudaKernel(f"{statement};", threads=64)(values.astype(dtype), np.ones(4 * width, dtype))
    np.testing.assert_array_equal(found.astype("float64"), values.sum(axis=0) + 1)


@needs_arch(80)
def test_copies_arrive_with_their_group_and_fill_with_zeros():
    code = """__shared__ uint4 s[3][32]; uint4* to = (uint4*)out;
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2; cp.async.commit_group;"
            :: "r"(shared_address(s[0] + t)), "l"(in + 4 * t), "r"(t % 5 * 4));
        asm volatile("{.reg .pred p; setp.ne.b32 p, %2, 0;"
            "cp.async.ca.shared.global [%0], [%1], 16, p;} cp.async.commit_group;"
            :: "r"(shared_address(s[1] + t)), "l"(in + 4 * t), "r"(t % 2));
        asm volatile("cp.async.wait_group 1;" ::: "memory"); to[t] = s[0][t];
        for (int i = 0; i < 2; ++i) asm volatile("cp.async.ca.shared.global [%0], [%1], 8;"
            :: "r"(shared_address(s[2] + t) + 8 * i), "l"(in + 4 * t + 2 * i));
        asm volatile("cp.async.wait_all;" ::: "memory"); to[32 + t] = s[1][t]; to[64 + t] = s[2][t];
    """
    rows, t = VALUES[:128].reshape(32, 4), np.arange(32)[:, None]
    expected = [rows * (np.arange(4) < t % 5), rows * (t % 2 == 0), rows]
    np.testing.assert_array_equal(CudaKernel(code)(VALUES, poisoned((3, 32, 4))), expected)
