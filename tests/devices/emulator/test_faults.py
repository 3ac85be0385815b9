"""Planted bugs. Each is reported, or spoils the result, where a GPU might let it pass."""

import numpy as np
import pytest

from dlight_ext.devices import emulator
from dlight_ext.devices.emulator import function
from dlight_ext.errors import DeviceError
from tests.devices.cuda_kernels import CudaKernel, needs_emulator, poisoned
from tests.devices.emulator import direct

pytestmark = needs_emulator

POISON = 2**32 - 1
VALUES = np.arange(64, dtype="uint32")
SHARED = "__shared__ __align__(16) volatile u32 s[64], next[64]; next[t] = 0;"
COPY = """asm volatile("cp.async.ca.shared.global [%0], [%1], 4;"
    :: "r"(shared_address((u32*)s + t)), "l"({}));"""
FAULTS = {
    "out[t] = in[t + 1];": "out-of-bounds global load of 4 bytes at offset 256 of a buffer of 256",
    "out[t - 1] = 0;": "out-of-bounds global store of 4 bytes at offset -4 ",
    "atomicAdd(out + 1000 * t, 1);": "out-of-bounds global atomic of 4 bytes at offset 4000 ",
    "out[t] = *(u32*)(u64)(in[t] * 4);": "at address 0, which is near no buffer",
    COPY.format("in + t + 1"): "out-of-bounds global load",
    "s[t + 1] = 0;": "out-of-bounds shared store of 4 bytes at offset 256 of a buffer of 256",
    "out[t] = s[t - 1];": "out-of-bounds shared load of 4 bytes at offset -4 ",
    "((u32*)dynamic)[t] = 0;": "out-of-bounds shared store of 4 bytes at offset 16 ",
    "volatile u32 own[8]; own[in[t]] = 1; out[t] = own[in[0]];": "out-of-bounds local store",
    "if (t < 8) *(uint4*)(out + 4 * t) = *(uint4*)(in + 2 * t);": "misaligned global load of 16",
    "*(volatile u64*)(s + 3 * t) = in[t];": "misaligned shared store of 8 bytes",
    'if (t < 32) asm("bar.sync 0;"); else asm("bar.sync 1;");': "divergent barrier",
    "if (t % 2) out[t] = __shfl_sync(~0u, t, 1); __syncthreads();": "deadlock: part of the warp",
    "out[t] = __shfl_sync(1, t, 0);": "not in its own member mask",
    'if (t > 40) return; asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, 0;" : "=r"(out[t]));': (
        "deadlock: part of the warp"
    ),
    "if (b == 1) out[0] = 1; else while (*(volatile u32*)out != 1) {}": "deadlock: .* spins",
    "if (b == 1) out[0] = 1; else while (atomicAdd(out, 0) != 1) {}": "deadlock: .* spins",
    "if (in[t] == 7) __trap();": "the kernel trapped",
    'asm volatile("vadd.u32.u32.u32 %0, %1, %1;" : "=r"(out[t]) : "r"(t));': "does not know `vadd.",
    'asm volatile("add.cc.u32 %0, %1, %1;" : "=r"(out[t]) : "r"(t));': "does not know `add.cc.u32",
    "out[t] = clock();": "does not know `mov.* %clock",
}


def launch(code, **settings):
    kernel = CudaKernel(SHARED + code, **{"blocks": 2, "threads": 64, **settings})
    return kernel(VALUES, poisoned(64))


@pytest.mark.parametrize(
    "code", FAULTS, ids=[f"{i} {text[:24]}" for i, text in enumerate(FAULTS.values())]
)
def test_a_fault_is_one_line(code):
    with pytest.raises(DeviceError, match=FAULTS[code]) as caught:
        launch(code)
    assert len(str(caught.value)) < 300


def test_a_fault_names_its_place_and_the_device_works_afterwards():
    kernel = CudaKernel("out[b * 32 + t] = in[b * 32 + t];", blocks=2)
    with pytest.raises(
        DeviceError, match=r"main_kernel, block 1,0,0, thread 8,0,0, at `ld\.global"
    ):
        kernel(VALUES[:40], poisoned(64))
    with emulator.counting() as counts:
        np.testing.assert_array_equal(kernel(VALUES, poisoned(64)), VALUES)
    assert counts.total.loaded == VALUES.nbytes


@pytest.mark.parametrize(
    "code",
    [
        "if (b == 0) s[t] = 1; else out[t] = s[t];",
        "volatile u32 own[64]; if (b == 0) own[in[t]] = 1; else out[t] = own[in[t]];",
        "if (t % 2 == 0) out[t] = __shfl_down_sync(0x55555555, t, 1);",
    ],
    ids=["shared", "local", "absent lane"],
)
def test_what_is_undefined_is_poison(code):
    kernel = CudaKernel(SHARED + code, blocks=2, threads=64)
    assert (kernel(VALUES, np.zeros(64, "uint32"))[::2] == POISON).all()


@pytest.mark.parametrize(
    "code",
    [
        "s[t] = in[t]; if (t >= 32) out[t] = s[t - 32];",
        "if (b == 0) out[t] = in[t]; else out[t] += 1;",
        "if (b == 0 && t < 32) out[0] = t;",
    ],
    ids=["warps", "blocks", "lanes"],
)
def test_reversing_the_order_exposes_a_race(code):
    with emulator.ignoring_races():
        forwards = launch(code)
        with emulator.reversed_order():
            assert (launch(code) != forwards).any()


def test_reversing_the_order_changes_nothing_without_a_race():
    with emulator.reversed_order():
        found = launch("s[t] = in[t]; __syncthreads(); if (t / 32 == b) out[t] = s[63 - t];")
    np.testing.assert_array_equal(found, VALUES[::-1])


@pytest.mark.parametrize(("arch", "kib"), [(75, 64), (80, 163), (86, 99), (89, 99), (90, 227)])
def test_shared_memory_has_its_architectures_limit(arch, kib):
    most = 1024 * kib - 256
    code = f"volatile u32* end = (u32*)dynamic + {most // 4 - 64}; end[t] = t; out[t] = end[t];"
    np.testing.assert_array_equal(launch(code, arch=arch, shared=most), VALUES)
    with pytest.raises(DeviceError, match=f"shared memory: its limit on sm_{arch} is {1024 * kib}"):
        launch(code, arch=arch, shared=most + 16)


def test_an_instruction_needs_its_architecture():
    with pytest.raises(DeviceError, match=r"cp\.async\S* needs sm_80.* is for sm_75"):
        launch(COPY.format("in + t"), arch=75)


def test_a_block_has_at_most_1024_threads():
    with pytest.raises(DeviceError, match="asks for 1056 threads a block"):
        direct.run("", VALUES, VALUES, threads=1056)  # A build would refuse it first.


def test_static_shared_memory_is_at_most_48_kib():
    with pytest.raises(DeviceError, match=r"static shared memory: its limit .* is 49152"):
        launch("__shared__ volatile u32 all[12289]; all[in[t]] = t; out[t] = all[t];")


def test_parameters_have_a_limit(monkeypatch):
    monkeypatch.setattr(function, "_MAX_PARAM_BYTES", 8)  # Past the real one, nvcc refuses first.
    with pytest.raises(DeviceError, match="bytes of parameters"):
        launch("out[t] = in[t] + 8;")
