"""Runs PTX on the emulator without TVM, whose build takes far longer than a small kernel's."""

import ctypes

import numpy as np

from dlight_ext.devices import cuda_compiler
from dlight_ext.devices.emulator import library, ptx
from dlight_ext.devices.emulator.driver import driver
from dlight_ext.devices.emulator.function import Function, Request
from dlight_ext.devices.emulator.program import Program

PRELUDE = """
using u16 = unsigned short; using u32 = unsigned; using u64 = unsigned long long;
template <class T> __device__ u32 shared_address(T* p) { return __cvta_generic_to_shared(p); }
#define PTX(...) asm volatile(__VA_ARGS__ : "memory")
#define DO(text) PTX(text ::)
"""


def launch(text, arguments, grid=(1, 1, 1), threads=32, shared=0, name="kernel"):
    """Arrays are passed as pointers, and NumPy scalars as they are. Returns them all afterwards."""
    function, native = Function(Program(ptx.Module(text).kernel(name))), library.load()
    function.allow_shared(shared)
    params, pointers = bytearray(function.program.param_bytes), {}
    try:
        for i, (value, place) in enumerate(zip(arguments, function.program.params, strict=False)):
            if isinstance(value, np.ndarray):
                pointers[i] = ctypes.c_void_p()
                native.cudaMalloc(ctypes.byref(pointers[i]), ctypes.c_size_t(value.nbytes))
                ctypes.memmove(pointers[i], value.tobytes(), value.nbytes)
            offset, size = place
            params[offset : offset + size] = (
                bytes(pointers[i]) if i in pointers else value.tobytes()
            )
        function.launch(Request(grid, (threads, 1, 1), shared, bytes(params)), driver().mode)
        return [
            np.frombuffer(ctypes.string_at(pointers[i], it.nbytes), it.dtype).reshape(it.shape)
            if i in pointers
            else it
            for i, it in enumerate(arguments)
        ]
    finally:
        for pointer in pointers.values():
            native.cudaFree(pointer)


def run(code, given, out, blocks=1, threads=32, arch="sm_80", bounds=""):
    """`code` sees the words `in` and `out`, its block `b` and its thread `t`. Returns `out`."""
    source = f"""{PRELUDE} extern "C" __global__ void {bounds} kernel(u32* in, u32* out) {{
        const int b = blockIdx.x, t = threadIdx.x;
        {code} }}"""
    text = cuda_compiler.compile_ptx(source, arch)
    return launch(text, [given, out], (blocks, 1, 1), threads)[1]


def without_each_part(code):
    """Code in which «some parts» are marked: whole, and then with each of those left out."""
    pieces = code.replace("»", "«").split("«")
    damaged = ["".join(pieces[:i] + pieces[i + 1 :]) for i in range(1, len(pieces), 2)]
    return "".join(pieces), damaged
