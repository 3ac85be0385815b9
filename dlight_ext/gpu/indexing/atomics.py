"""Atomic additions of float32 values to global memory: one element, or a pair of 16-bit ones."""

from collections.abc import Sequence

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.indexing.launches import flat
from dlight_ext.tir import Target, tirx
from dlight_ext.tir import builder as T

# The type in memory and the conversion to it, by element type and count.
_CUDA = {
    ("float32", 1): ("float", "float"),
    ("float16", 1): ("__half", "__float2half_rn"),
    ("float16", 2): ("__half2", "__floats2half2_rn"),
    ("bfloat16", 1): ("__nv_bfloat16", "__float2bfloat16_rn"),
    ("bfloat16", 2): ("__nv_bfloat162", "__floats2bfloat162_rn"),
}
# The new bits of a word, from the old ones. TVM's runtime builds as OpenCL C 1.2, whose atomics
# are on whole words of integers.
_OPENCL = {
    ("float32", 1): "as_uint(as_float(seen) + v0)",
    ("float16", 2): "as_uint(convert_half2(convert_float2(as_half2(seen)) + (float2)(v0, v1)))",
}
# TVM prints imported source above its own pragma.
_HALF = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable"
_COMPARE_AND_SWAP = """
  volatile __global uint* word = (volatile __global uint*)address;
  uint found = *word, seen;
  do {{
    seen = found;
    found = atomic_cmpxchg(word, seen, {});
  }} while (found != seen);"""


def has_atomic_add(target: Target, dtype: str, count: int) -> bool:
    return (dtype, count) in (_CUDA if target.kind.name == "cuda" else _OPENCL)


def atomic_add(
    target: Target, buffer: tir.Buffer, offset: tir.Expr, values: Sequence[tir.Expr]
) -> None:
    key = dtype, count = str(buffer.dtype), len(values)
    name, names = f"dlight_add_{dtype}x{count}", [f"v{i}" for i in range(count)]
    parameters = ", ".join(f"float {each}" for each in names)
    address = tirx.address_of(tir.load(buffer, *flat(buffer, offset)))
    if target.kind.name == "cuda":
        stored, convert = _CUDA[key]
        source = f"""
__device__ __forceinline__ void {name}(void* address, {parameters}) {{
  atomicAdd(({stored}*)address, {convert}({", ".join(names)}));
}}
"""
        b.evaluate(T.cuda.func_call(name, address, *values, source_code=source, return_type="void"))
        return
    body = _COMPARE_AND_SWAP.format(_OPENCL[key])
    source = f"""
#ifndef {name.upper()}
#define {name.upper()}
{_HALF if dtype == "float16" else ""}
void {name}(__global void* address, {parameters}) {{{body}
}}
#endif
"""
    with T.attr(0, "pragma_import_c", source):
        b.evaluate(tirx.call_extern("void", name, address, *values))
