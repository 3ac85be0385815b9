"""The OpenCL built-ins that TIR has no words for."""

import zlib
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager

import numpy as np

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.tiles import Tile
from dlight_ext.tir import tirx

# The least that OpenCL promises.
PARAMETER_BYTES = 1024
# The new bits of a word, from the old ones. TVM's runtime builds as OpenCL C 1.2, whose atomics
# are on whole words of integers.
ATOMIC_ADDS = {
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
# The driver's preprocessor chooses, so one library runs on any of them. TVM builds as OpenCL C 1.2,
# where a driver may have Khronos's extension and neither define its feature nor declare it.
_DOT_PRODUCT = """
#if defined(__opencl_c_integer_dot_product_input_4x8bit_packed)
#define dlight_dot dot_acc_sat_4x8packed_su_int
#elif defined(cl_qcom_dot_product8)
#pragma OPENCL EXTENSION cl_qcom_dot_product8 : enable
#define dlight_dot qcom_dot8_acc
#elif defined(cl_khr_integer_dot_product) && defined(__clang__)
int __attribute__((overloadable)) dot_acc_sat_4x8packed_su_int(uint, uint, int);
#define dlight_dot dot_acc_sat_4x8packed_su_int
#else
int dlight_dot(uint signed_bytes, uint unsigned_bytes, int total) {
  int4 products = convert_int4(as_char4(signed_bytes)) * convert_int4(as_uchar4(unsigned_bytes));
  return total + products.x + products.y + products.z + products.w;
}
#endif
"""
# Arm's driver has these extensions, and no other driver has.
_IS_MALI = """
#if defined(cl_arm_core_id) || defined(cl_arm_printf) || defined(cl_arm_import_memory)
#define dlight_is_mali() 1
#else
#define dlight_is_mali() 0
#endif
"""
# A Mali multiplies only bytes of one kind.
_SIGNED_DOT_PRODUCT = """
#if defined(__opencl_c_integer_dot_product_input_4x8bit_packed)
#define dlight_dot(a, b, total) ((total) + dot_4x8packed_ss_int(a, b))
#elif defined(cl_arm_integer_dot_product_int8)
#pragma OPENCL EXTENSION cl_arm_integer_dot_product_int8 : enable
#define dlight_dot(a, b, total) ((total) + arm_dot(as_char4(a), as_char4(b)))
#else
int dlight_dot(uint a, uint b, int total) {
  int4 products = convert_int4(as_char4(a)) * convert_int4(as_char4(b));
  return total + products.x + products.y + products.z + products.w;
}
#endif
"""


def and_xor(value: tir.Expr, mask: int, bits: int) -> tir.Expr:
    masked = value & b.word(mask)
    return masked ^ b.word(bits) if mask & bits else masked | b.word(bits)


def float_from_bits(bits: tir.Expr) -> tir.Expr:
    return as_type("float32", bits)


def bits_of_float(value: tir.Expr) -> tir.Expr:
    return as_type("uint32", value)


def as_type(dtype: str, bits: tir.Expr) -> tir.Expr:
    """A word, or a vector of them, as another 32-bit type."""
    _, x, count = tir.dtype_of(bits).partition("x")
    return tirx.call_pure_extern(dtype + x + count, f"as_{dtype.removesuffix('32')}{count}", bits)


def nearest_int(value: tir.Expr) -> tir.Expr:
    return tirx.call_pure_extern("int32", "convert_int_rte", value)


def load_words(first: tir.Load, count: int) -> tir.Expr:
    """Aligned bytes as words. As a vector of bytes, each would take a register."""
    dtype, c_type = ("uint32", "uint") if count == 1 else (f"uint32x{count}", f"uint{count}")
    return tirx.call_pure_extern(dtype, f"*(__global {c_type}*)", tirx.address_of(first))


def load_halves(first: tir.Load, count: int) -> tir.Expr:
    """Aligned ones. TVM's `vload` promises no alignment, and on a Mali becomes a load for each."""
    pointer = f"*(__global half{count}*)"
    return tirx.call_pure_extern(f"float16x{count}", pointer, tirx.address_of(first))


def load_halves_as_words(first: tir.Load, count: int) -> tir.Expr:
    """Aligned ones, in one load. An Adreno loads four elements at a time, of any size."""
    return tirx.call_pure_extern(
        f"float16x{count}", f"as_half{count}", load_words(first, count // 2)
    )


def is_mali() -> tir.Expr:
    """A constant to the driver, which drops the code that it does not need."""
    _declare(_IS_MALI)
    return tirx.call_pure_extern("bool", "dlight_is_mali")


def asks_if_mali(value: tir.Expr) -> bool:
    return tir.calls(value, "call_pure_extern") and value.args[0].value == "dlight_is_mali"


def _declare(source: str) -> None:
    with b.attribute("pragma_import_c", source):
        b.evaluate(tirx.call_extern("void", "(void)", 0))  # TVM drops an empty scope.


def store_own(tile: Tile, row: Sequence[tir.Expr], values: tir.Expr) -> None:
    """Fill a row of local memory that no other thread uses. TVM would add a barrier."""
    name = f"vstore{tile.shape[-1]}"
    b.evaluate(tirx.call_extern("void", name, values, 0, tirx.address_of(tile[*row, 0])))


def constant_table(values: Sequence[float]) -> Callable[[tir.Expr], tir.Expr]:
    """Declare float32 values in constant memory, and return what reads one by its index."""
    words = np.array(values, np.float32).view(np.uint32)
    name = f"dlight_table_{zlib.crc32(words.tobytes()):x}"
    source = f"""
#ifndef {name}_at
#define {name}_at(index) as_float({name}[index])
__constant uint {name}[] = {{{", ".join(map(hex, words))}}};
#endif
"""
    _declare(source)
    return lambda index: tirx.call_pure_extern("float32", f"{name}_at", index)


def dot_products(signed: bool | None = False) -> AbstractContextManager[None]:
    """Holds the calls of `dp4a`. Its codes are `signed`, or if that is None, so on a Mali."""
    either = f"{_IS_MALI}#if dlight_is_mali(){_SIGNED_DOT_PRODUCT}#else{_DOT_PRODUCT}#endif\n"
    sources = {True: _SIGNED_DOT_PRODUCT, False: _DOT_PRODUCT, None: either}
    return b.attribute("pragma_import_c", sources[signed])


def dp4a(codes: tir.Expr, activations: tir.Expr, total: tir.Expr) -> tir.Expr:
    return tirx.call_pure_extern("int32", "dlight_dot", activations, codes, total)


def atomic_add(first: tir.Load, values: Sequence[tir.Expr]) -> None:
    dtype, count = tir.dtype_of(first), len(values)
    name, parameters = f"dlight_add_{dtype}x{count}", ", ".join(f"float v{i}" for i in range(count))
    body = _COMPARE_AND_SWAP.format(ATOMIC_ADDS[dtype, count])
    source = f"""
#ifndef {name.upper()}
#define {name.upper()}
{_HALF if dtype == "float16" else ""}
void {name}(__global void* address, {parameters}) {{{body}
}}
#endif
"""
    with b.attribute("pragma_import_c", source):
        b.evaluate(tirx.call_extern("void", name, tirx.address_of(first), *values))
