"""Small kernels that are free of races, and stop being so without any one of their «parts»."""

import re

import numpy as np
import pytest

from dlight_ext.devices import emulator
from dlight_ext.errors import DeviceError
from tests.devices.emulator.direct import run, without_each_part

VALUES = np.arange(1, 129, dtype="uint32")
PRELUDE = """__shared__ __align__(16) u32 s[128]; u32* mine = out + 64 * b + t;
    auto copy = [&](int at) { asm volatile("cp.async.ca.shared.global [%0], [%1], 4;"
        :: "r"(shared_address(s + at)), "l"(in + at) : "memory"); };
    #define COMPILER_FENCE DO("")
"""
KERNELS = {
    "load after store": "s[t] = in[t]; «__syncthreads();» *mine = s[63 - t];",
    "store after load": """s[t] = in[t]; __syncthreads(); *mine = s[t % 32];
        «__syncthreads();» s[t] = 0; COMPILER_FENCE;""",
    "store after the load of a warp that others followed": """s[t] = in[t]; __syncthreads();
        *mine = s[0]; __syncwarp(); «__syncthreads();» if (t == 63) s[0] = 0; COMPILER_FENCE;""",
    "store after store": "s[t] = in[t]; «__syncthreads();» s[63 - t] = 0; *mine = s[64 + t];",
    "lanes": "s[t] = in[t]; «__syncwarp();» *mine = s[t ^ 1];",
    "half a warp": """s[t] = in[t]; __syncwarp(0xffff << (t & 16)); *mine = s[t ^ 1];
        «__syncwarp();» *mine += s[t ^ 16];""",
    "a shuffle is no barrier": """s[t] = in[t]; *mine = __shfl_xor_sync(~0u, t, 1);
        «__syncwarp();» *mine += s[t ^ 1];""",
    "volatile": """volatile u32* v = s; v[t] = in[t]; *mine = v[t ^ 1];
        «__syncthreads();» *mine += v[t ^ 32];""",
    "bytes of a word": """((char*)s)[t] = in[t]; COMPILER_FENCE; *mine = ((char*)s)[t];
        «__syncthreads();» *mine += s[t / 4];""",
    "a part of a vector": """if (t < 16) ((uint4*)s)[t] = ((uint4*)in)[t]; __syncthreads();
        uint4 v = ((uint4*)s)[t % 16]; *mine = v.x + v.y + v.z + v.w;
        «__syncthreads();» if (t == 63) ((char*)s)[253] = 9; COMPILER_FENCE;""",
    "ldmatrix": """s[t] = in[t]; «__syncthreads();»
        asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];"
            : "=r"(*mine) : "r"(shared_address(s + t % 8 * 8)) : "memory");""",
    "own copy": """copy(t); «DO("cp.async.commit_group;");» «DO("cp.async.wait_group 0;");»
        __syncthreads(); *mine = s[t];""",
    "another's copy": """copy(t); __syncthreads(); «DO("cp.async.wait_all;");»
        «__syncthreads();» *mine = s[63 - t];""",
    "groups of copies": """copy(t); DO("cp.async.commit_group;"); copy(64 + t);
        DO("cp.async.commit_group;"); DO("cp.async.wait_group 1;"); *mine = s[t];
        «DO("cp.async.wait_group 0;");» *mine += s[64 + t];""",
    "copy after load": """s[t] = 0; __syncthreads(); *mine = s[63 - t]; «__syncthreads();»
        copy(t); DO("cp.async.wait_all;");""",
    "store after copy": """copy(t); «DO("cp.async.wait_all;");» s[t] = 0; COMPILER_FENCE;""",
    "atomics": """if (t == 0) s[0] = 0; «__syncthreads();» atomicAdd(s, in[t]);
        «__syncthreads();» *mine = s[0];""",
    "global memory in a block": """*mine = in[t]; «__syncthreads();»
        out[128 + 64 * b + t] = out[64 * b + 63 - t];""",
    "stores of blocks": "out[t «+ 64 * b»] = b;",
    "load after another block's store": "if (b) *mine = out[t «+ 128»]; else *mine = 1;",
    "store after another block's load": """if (b) out[t «+ 128»] = 1;
        else out[64 + t] = out[t];""",
    "the last block adds up": """*mine = in[t]; «__syncthreads();»
        if (t == 0) { «__threadfence();» s[0] = atomicAdd(out + 255, 1); «__threadfence();» }
        «__syncthreads();» if (s[0]) out[128 + t] = out[t] + out[64 + t];""",
    "each thread fences": """*mine = in[t]; «__threadfence();» __syncthreads();
        if (t == 0) asm volatile("atom«.acquire».gpu.add.u32 %0, [%1], 1;"
            : "=r"(s[0]) : "l"(out + 255) : "memory");
        __syncthreads(); if (s[0]) out[128 + t] = out[t] + out[64 + t];""",
    "a block's fence is too little": """*mine = in[t]; __syncthreads();
        if (t == 0) {
          __threadfence_block(); «__threadfence();» s[0] = atomicAdd(out + 255, 1); __threadfence();
        }
        __syncthreads(); if (s[0]) out[128 + t] = out[t] + out[64 + t];""",
    "a flag in a block": """if (t == 0) s[0] = 0; __syncthreads();
        if (t == 0) { while (!atomicAdd(s, 0)) {} «__threadfence_block();» *mine = s[1]; }
        if (t == 32) { s[1] = in[0]; «__threadfence_block();» atomicExch(s, 1); }""",
}


def launch(code):
    return run(PRELUDE + code, VALUES, np.zeros(256, "uint32"), blocks=2, threads=64)


@pytest.mark.parametrize("name", KERNELS)
def test_a_kernel_needs_each_of_its_parts(name):
    whole, damaged = without_each_part(KERNELS[name])
    with emulator.reversed_order():
        backwards = launch(whole)
    assert (launch(whole)[:128] == backwards[:128]).all()
    for code in damaged:
        with pytest.raises(DeviceError, match="race: "):
            launch(code)


def test_threads_may_store_the_same_bytes_and_read_them_back():
    code = "s[0] = in[5]; COMPILER_FENCE; out[t] = s[0];"
    assert launch(code)[:64].tolist() == [6] * 64


def test_a_race_names_both_accesses_on_one_line():
    with pytest.raises(DeviceError) as caught:
        launch("s[t] = in[t]; COMPILER_FENCE; if (t == 33) *mine = s[2];")
    assert re.search(
        r"race: a shared load at offset 8 and the store of thread 2 have no barrier between them "
        r"\(kernel, block 0,0,0, thread 33,0,0, at `ld\.shared.*`, after `st\.shared.*`\)$",
        str(caught.value),
    )
