"""Runs a few lines of CUDA through TVM: on a GPU if there is one, and otherwise on the emulator."""

import numpy as np
import pytest
import tvm
from tvm import tirx
from tvm.script import tirx as T

from dlight_ext.devices import open_device
from dlight_ext.environment import nvidia_driver
from dlight_ext.targets import parse_target

ARCH = card.arch if (card := nvidia_driver.first_card()) else 90
TARGET = parse_target(f"cuda:sm_{ARCH}")
needs_emulator = pytest.mark.skipif(nvidia_driver.is_real(), reason="TVM has NVIDIA's driver here")

_SOURCE = """
#include <cuda_fp16.h>
#include <mma.h>
using u16 = unsigned short; using u32 = unsigned; using u64 = unsigned long long;
template <class T> __device__ u32 shared_address(T* p) {{ return __cvta_generic_to_shared(p); }}
__device__ __forceinline__ void body(void* in_, void* out_, int b, int t, void* dynamic) {{
  {element}* in = ({element}*)in_; {result}* out = ({result}*)out_;
  {code}
}}
"""


def needs_arch(arch):
    return pytest.mark.skipif(arch > ARCH, reason=f"needs sm_{arch}")


class CudaKernel:
    """`code` sees the arrays `in` and `out`, its block `b`, its thread `t` and `dynamic` memory."""

    def __init__(
        self, code, element="u32", result=None, blocks=1, threads=32, shared=16, arch=ARCH
    ):
        source = _SOURCE.format(code=code, element=element, result=result or element)
        n, m = tirx.Var("n", "int64"), tirx.Var("m", "int64")

        @T.prim_func(s_tir=True)
        def main(given: T.Buffer((n,), "uint8"), made: T.Buffer((m,), "uint8")):
            for b in T.thread_binding(blocks, "blockIdx.x"):
                for t in T.thread_binding(threads, "threadIdx.x"):
                    dynamic = T.alloc_buffer((shared,), "uint8", scope="shared.dyn")
                    T.cuda.func_call(
                        "body", given.data, made.data, b, t, dynamic.data, source_code=source
                    )

        target = parse_target(f"cuda:sm_{arch}")
        self.device = open_device(target)
        self.library = self.device.compile(tvm.IRModule({"main": main}), target)

    def __call__(self, given, out):
        """A copy of `out` after the launch."""
        with self.device.explained_errors():
            self.tensors = [self.device.tensor(a.reshape(-1).view("uint8")) for a in (given, out)]
            self.library["main"](*self.tensors)
            return self.tensors[1].numpy().view(out.dtype).reshape(out.shape)


def poisoned(shape, dtype="uint32"):
    return np.full(np.prod(shape) * np.dtype(dtype).itemsize, 0xFF, "u1").view(dtype).reshape(shape)


def run_instructions(cases, inputs):
    """Run each line of PTX on its (3, count) inputs, and return each one's 64-bit results.

    Registers are named by their size and role: `d32` is the result and `a16` to `c64` the inputs.
    """
    declarations = "".join(
        f".reg .b{bits} a{bits}, b{bits}, c{bits}, d{bits};" for bits in (16, 32, 64)
    )
    narrow = "".join(
        f"cvt.u{bits}.u64 {name}{bits}, %{i};"
        for i, name in enumerate("abc", 1)
        for bits in (16, 32, 64)
    )
    count, lines = inputs[0].shape[1], []
    for i, case in enumerate(cases):
        bits = next(bits for bits in (64, 32, 16) if f"d{bits}" in case)
        text = f"{{.reg .pred p, q; {declarations} {narrow} {case}; cvt.u64.u{bits} %0, d{bits};}}"
        given = ", ".join(f'"l"(in[{(3 * i + j) * count} + b * 32 + t])' for j in range(3))
        lines.append(f'asm("{text}" : "=l"(out[{i * count} + b * 32 + t]) : {given});')
    kernel = CudaKernel("\n".join(lines), "u64", blocks=count // 32)
    results = kernel(np.stack(inputs).astype("uint64"), poisoned((len(cases), count), "uint64"))
    return dict(zip(cases, results, strict=True))
