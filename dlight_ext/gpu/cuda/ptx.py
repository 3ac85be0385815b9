"""The single instructions that TIR has no words for.

A pair is two 16-bit floats in one uint32. Where older chips lack an instruction, the preprocessor
chooses, so that one source serves a build for several architectures.
"""

from collections.abc import Sequence

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.bit_fields import float_bits
from dlight_ext.tir import builder as T
from dlight_ext.tir import tirx

PARAMETER_BYTES = 4096
# The type in memory and the conversion to it, by element type and count.
ATOMIC_ADDS = {
    ("float32", 1): ("float", "float"),
    ("float16", 1): ("__half", "__float2half_rn"),
    ("float16", 2): ("__half2", "__floats2half2_rn"),
    ("bfloat16", 1): ("__nv_bfloat16", "__float2bfloat16_rn"),
    ("bfloat16", 2): ("__nv_bfloat162", "__floats2bfloat162_rn"),
}
_C_TYPES = {"void": "void", "uint32": "unsigned", "int32": "int", "int64": "long long"}
_C_TYPES["float32"] = "float"
_PTX_TYPES = {"float16": "f16", "bfloat16": "bf16", "float32": "tf32", "int8": "s8", "uint8": "u8"}
_PTX_TYPES |= {"float8_e4m3fn": "e4m3", "float8_e5m2": "e5m2"}
# By the type that holds an mma's sums: its own, C's, the constraint, and the registers.
_SUMS = {
    "float32": ("f32", "float", "+f", 4),
    "int32": ("s32", "int", "+r", 4),
    "uint32": ("f16", "unsigned", "+r", 2),
}
_VECTORS = {1: "unsigned char", 2: "unsigned short", 4: "unsigned", 8: "uint2", 16: "uint4"}


def _call(
    name: str, parameters: str, body: str, *args: tir.Expr, returns: str = "void"
) -> tir.Expr:
    name = f"dlight_{name}"
    source = f"\n__device__ __forceinline__ {_C_TYPES[returns]} {name}({parameters}) {{{body}\n}}\n"
    return T.cuda.func_call(name, *args, source_code=source, return_type=returns)


def _operation(name: str, instruction: str, *args: tir.Expr, returns: str = "uint32") -> tir.Expr:
    """One instruction from 32-bit registers %1, %2, ... to %0."""
    parameters = ", ".join(f"unsigned a{i}" for i in range(len(args)))
    inputs = ", ".join(f'"r"(a{i})' for i in range(len(args)))
    body = f"""
  {_C_TYPES[returns]} result;
  asm("{instruction}" : "=r"(result) : {inputs});
  return result;"""
    return _call(name, parameters, body, *args, returns=returns)


def atomic_add(first: tir.Load, values: Sequence[tir.Expr]) -> None:
    dtype, names = tir.dtype_of(first), [f"v{i}" for i in range(len(values))]
    stored, convert = ATOMIC_ADDS[dtype, len(values)]
    parameters = ", ".join(["void* address", *(f"float {name}" for name in names)])
    body = f"\n  atomicAdd(({stored}*)address, {convert}({', '.join(names)}));"
    name = f"add_{dtype}x{len(values)}"
    b.evaluate(_call(name, parameters, body, tirx.address_of(first), *values))


def permute(low: tir.Expr, high: tir.Expr, picks: Sequence[int]) -> tir.Expr:
    """Four of the eight bytes of two words, lowest first."""
    selector = sum(byte << 4 * place for place, byte in enumerate(picks))
    return tirx.call_pure_extern("uint32", "__byte_perm", low, high, b.word(selector))


def pick_bytes(low: tir.Expr, high: tir.Expr, picks: tir.Expr) -> tir.Expr:
    """`permute` by a word's four low nibbles, each below 8. `__byte_perm` would mask them."""
    return _operation("pick_bytes", "prmt.b32 %0, %1, %2, %3;", low, high, picks)


def opaque_picks(index: tir.Expr) -> tir.Expr:
    """With these, `pick_bytes` of a word and itself is a copy that ptxas cannot see through."""
    return tir.cast(index % 2 * 0x4444 + 0x3210, "uint32")


def funnel_shift(low: tir.Expr, high: tir.Expr, bits: tir.Expr) -> tir.Expr:
    """The word that starts so many bits into `low`."""
    return _operation("funnel_shift", "shf.r.wrap.b32 %0, %1, %2, %3;", low, high, bits)


def and_xor(value: tir.Expr, mask: int, bits: int) -> tir.Expr:
    """`value & mask ^ bits`, for which nvcc would spend two instructions."""
    return _operation(
        "and_xor", "lop3.b32 %0, %1, %2, %3, 0x6a;", value, b.word(mask), b.word(bits)
    )


def subtract_pairs(dtype: str, left: tir.Expr, right: tir.Expr) -> tir.Expr:
    if dtype == "float16":
        return _operation("sub_f16", "sub.rn.f16x2 %0, %1, %2;", left, right)
    return _fma_bfloat16(right, b.word(0xBF80BF80), left)  # times -1


def multiply_pairs(dtype: str, left: tir.Expr, right: tir.Expr) -> tir.Expr:
    if dtype == "float16":
        return _operation("mul_f16", "mul.rn.f16x2 %0, %1, %2;", left, right)
    return _fma_bfloat16(left, right, b.word(0x80008000))  # plus -0


def multiply_add_pairs(dtype: str, *operands: tir.Expr) -> tir.Expr:
    if dtype == "float16":
        return _operation("fma_f16", "fma.rn.f16x2 %0, %1, %2, %3;", *operands)
    return _fma_bfloat16(*operands)


def clip_pair(dtype: str, pair: tir.Expr, limit: float) -> tir.Expr:
    """Both to within a magnitude. Before sm_80 only their bits, as integers, can be compared."""
    kind = _PTX_TYPES[dtype]
    body = f"""
#if __CUDA_ARCH__ >= 800
  asm("min.{kind}x2 %0, %0, %1;" : "+r"(pair) : "r"(limits));
  asm("max.{kind}x2 %0, %0, %1;" : "+r"(pair) : "r"(limits | 0x80008000u));
  return pair;
#else
  unsigned low = min(pair & 0x7fffu, limits >> 16), high = min(pair & 0x7fff0000u, limits << 16);
  return (pair & 0x80008000u) | high | low;
#endif"""
    parameters, limits = "unsigned pair, unsigned limits", b.word(float_bits(dtype, limit, limit))
    return _call(f"clip_{kind}", parameters, body, pair, limits, returns="uint32")


def _fma_bfloat16(*operands: tir.Expr) -> tir.Expr:
    """The only bfloat16 arithmetic before sm_90."""
    return _operation("fma_bf16", "fma.rn.bf16x2 %0, %1, %2, %3;", *operands)


def dp4a(codes: tir.Expr, activations: tir.Expr, total: tir.Expr) -> tir.Expr:
    instruction = "dp4a.u32.s32 %0, %1, %2, %3;"
    return _operation("dp4a", instruction, codes, activations, total, returns="int32")


def float_from_bits(bits: tir.Expr) -> tir.Expr:
    return tirx.call_pure_extern("float32", "__uint_as_float", bits)


def bits_of_float(value: tir.Expr) -> tir.Expr:
    return tirx.call_pure_extern("uint32", "__float_as_uint", value)


def multiply_toward_zero(left: tir.Expr, right: tir.Expr) -> tir.Expr:
    return tirx.call_pure_extern("float32", "__fmul_rz", left, right)


def power(base: tir.Expr, exponent: tir.Expr) -> tir.Expr:
    """C's `powf`, from the fast one, which takes the base's logarithm."""
    body = """
  if (y == 2.f) return x * x;
  if (y == 3.f) return x * x * x;
  if (y == 4.f) return (x * x) * (x * x);
  float size = y == 0.f || fabsf(x) == 1.f ? 1.f : __powf(fabsf(x), y);
  if (y != truncf(y)) return x < 0.f && isfinite(x) ? __uint_as_float(0x7fffffff) : size;
  return y == 2.f * truncf(0.5f * y) ? size : copysignf(size, x);"""
    return _call("pow", "float x, float y", body, base, exponent, returns="float32")


def nearest_int(value: tir.Expr) -> tir.Expr:
    return tirx.call_pure_extern("int32", "__float2int_rn", value)


def from_bits(bits: tir.Expr, dtype: str) -> tir.Expr:
    """The value whose representation is the low bits of a word."""
    if dtype == "float16":
        return tirx.call_pure_extern(dtype, "__ushort_as_half", tir.cast(bits, "uint16"))
    if dtype in ("bfloat16", "float32"):
        wide = bits if dtype == "float32" else bits << b.word(16)
        return tir.cast(float_from_bits(wide), dtype)
    if dtype.startswith("float8"):
        return tirx.reinterpret(dtype, tir.cast(bits, "uint8"))
    return b.low_bits(bits, dtype)


def float_of_half(bits: tir.Expr) -> tir.Expr:
    """A word's low float16. TVM includes CUDA's header for that type only where TIR has it."""
    instruction = "{ .reg .b16 h; cvt.u16.u32 h, %1; cvt.f32.f16 %0, h; }"
    return float_from_bits(_operation("float_of_half", instruction, bits))


def halves_of_e4m3(pair: tir.Expr) -> tir.Expr:
    """A word's two low bytes as a pair of float16."""
    body = """
#if __CUDA_ARCH__ >= 890
  asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(pair) : "h"((unsigned short)pair));
#else
  pair = __byte_perm(pair, 0, 0x1100);
  unsigned magnitudes = pair >> 1 & 0x3f803f80u;
  // Only a NaN's seven ones carry into the exponent's top bit.
  pair = magnitudes | (magnitudes + 0x00800080u & 0x40004000u) | (pair & 0x80008000u);
  asm("mul.rn.f16x2 %0, %0, %1;" : "+r"(pair) : "r"(0x5c005c00u));  // times 256
#endif
  return pair;"""
    return _call("halves_of_e4m3", "unsigned pair", body, pair, returns="uint32")


def to_bits(value: tir.Expr) -> tir.Expr:
    """The representation, in the low bits of a word."""
    dtype = tir.dtype_of(value)
    if tir.is_integer(value):
        return tir.cast(value, "uint32")
    if dtype == "float16":
        return tir.cast(tirx.call_pure_extern("uint16", "__half_as_ushort", value), "uint32")
    wide = bits_of_float(tir.cast(value, "float32"))
    return wide if dtype == "float32" else wide >> b.word(16)


def pair_of(low: tir.Expr, high: tir.Expr) -> tir.Expr:
    return permute(to_bits(low), to_bits(high), (0, 1, 4, 5))


def rounded_pair(dtype: str, low: tir.Expr, high: tir.Expr) -> tir.Expr:
    """Two float32 values as a pair of `dtype`."""
    kind = _PTX_TYPES[dtype]
    body = f"""
  unsigned pair;
#if __CUDA_ARCH__ >= 800
  asm("cvt.rn.{kind}x2.f32 %0, %2, %1;" : "=r"(pair) : "f"(low), "f"(high));
#else
  asm("{{ .reg .b16 l, h; cvt.rn.{kind}.f32 l, %1; cvt.rn.{kind}.f32 h, %2;"
      "mov.b32 %0, {{l, h}}; }}" : "=r"(pair) : "f"(low), "f"(high));
#endif
  return pair;"""
    return _call(f"pair_{kind}", "float low, float high", body, low, high, returns="uint32")


def floats_of_pair(dtype: str, pair: tir.Expr) -> list[tir.Expr]:
    """In float32, the low one first."""
    if dtype == "bfloat16":
        return [float_from_bits(pair << b.word(16)), float_from_bits(pair & b.word(0xFFFF0000))]
    return [tir.cast(from_bits(bits, dtype), "float32") for bits in (pair, pair >> b.word(16))]


def shfl_xor(value: tir.Expr, flipped_bits: int) -> tir.Expr:
    """The value of the lane whose index differs in these bits."""
    everyone = b.word(0xFFFFFFFF)
    return tirx.call_extern("float32", "__shfl_xor_sync", everyone, value, flipped_bits)


def shfl(value: tir.Expr, lane: tir.Expr) -> tir.Expr:
    return tirx.call_extern("float32", "__shfl_sync", b.word(0xFFFFFFFF), value, lane)


def mma(
    dtypes: tuple[str, str],
    sums: tir.Load,
    a: Sequence[tir.Expr],
    x: Sequence[tir.Expr],
    start: Sequence[tir.Expr] = (),
) -> None:
    """Add 16 rows of 8 words times 8 columns of 8 words to the four sums that start at `sums`.

    Sums in words are pairs of float16. With `start`, the sums begin anew from those four.
    """
    kinds, held = ".".join(_PTX_TYPES[dtype] for dtype in dtypes), tir.dtype_of(sums)
    total, c_type, constraint, count = _SUMS[held]
    c, words = [f"%{i}" for i in range(count)], [f"%{count + i}" for i in range(6)]
    first = [f"%{count + 6 + i}" for i in range(len(start))] or c
    depth = 256 // tir.bits_of(dtypes[0])

    def text(rows: int, k: int, *operands: list[str]) -> str:
        listed = ", ".join(f"{{{','.join(registers)}}}" for registers in operands)
        return f'"mma.sync.aligned.m{rows}n8k{k}.row.col.{total}.{kinds}.{total} {listed};"'

    # Turing has half the depth, and for integers half the rows too.
    parts = []
    for left, right, old in ((words[0:2], words[4:5], first), (words[2:4], words[5:6], c)):
        if held == "int32":
            halves = ((c[i : i + 2], [left[i // 2]], right, old[i : i + 2]) for i in (0, 2))
            parts += [text(8, depth // 2, *operands) for operands in halves]
        else:
            parts.append(text(16, depth // 2, c, left, right, old))
    registers = ("a0", "a1", "a2", "a3", "b0", "b1")
    inputs = ", ".join(f'"r"({name})' for name in registers)
    parameters = f"{c_type}* c, " + ", ".join(f"unsigned {name}" for name in registers)
    name = f"mma_{kinds.replace('.', '_')}" + "_pairs" * (held == "uint32")
    if start:
        inputs += "".join(f', "{constraint[1]}"(c{i})' for i in range(count))
        parameters += "".join(f", {c_type} c{i}" for i in range(count))
        name, constraint = f"{name}_from", f"={constraint[1]}"
    outputs = ", ".join(f'"{constraint}"(c[{i}])' for i in range(count))
    body = f"""
#if __CUDA_ARCH__ >= 800
  asm volatile({text(16, depth, c, words[:4], words[4:], first)}
      : {outputs} : {inputs});
#else
  asm volatile({" ".join(parts)}
      : {outputs} : {inputs});
#endif"""
    b.evaluate(_call(name, parameters, body, tirx.address_of(sums), *a, *x, *start))


def load_global(into: tir.Load, at: tir.Expr, size: int, exists: tir.Expr | bool = True) -> None:
    """Read `size` aligned bytes that this kernel never writes into words, or else zeros."""
    vector = _VECTORS[size]
    parts = [f"value.{lane}" for lane in "xyzw"[: size // 4]] if size > 4 else ["value"]
    body = f"\n  {vector} value = {{}};\n  if (exists) value = __ldg((const {vector}*)from);"
    body += "".join(f"\n  into[{i}] = {part};" for i, part in enumerate(parts))
    parameters = "unsigned* into, const void* from, bool exists"
    b.evaluate(_call(f"load{size}", parameters, body, tirx.address_of(into), _address(at), exists))


def load_shared(into: tir.Load, at: tir.Load, size: int) -> None:
    """In one instruction: nvcc would split a vector that is used in halves, into bank conflicts."""
    count = size // 4
    kind = f"v{count}.u32" if count > 1 else "u32"
    registers = ", ".join(f"%{i}" for i in range(count))
    outputs = ", ".join(f'"=r"(into[{i}])' for i in range(count))
    body = f"""
  asm volatile("ld.shared.{kind} {{{registers}}}, [%{count}];"
      : {outputs} : "r"((unsigned)__cvta_generic_to_shared(from)));"""
    parameters = "unsigned* into, const void* from"
    b.evaluate(_call(f"load_shared{size}", parameters, body, *map(tirx.address_of, (into, at))))


def store_shared(at: tir.Load, value: tir.Expr) -> None:
    """A word that TVM does not see written, and so adds no barrier for."""
    body = """
  asm volatile("st.shared.u32 [%0], %1;"
      :: "r"((unsigned)__cvta_generic_to_shared(into)), "r"(value) : "memory");"""
    b.evaluate(
        _call("store_shared", "void* into, unsigned value", body, tirx.address_of(at), value)
    )


def ldmatrix(into: tir.Load, at: tir.Load, transposed: bool = False) -> None:
    """Four 8 x 8 matrices of 16-bit values, as `mma` takes them. Each lane names one row."""
    suffix = ".trans" if transposed else ""
    outputs = ", ".join(f'"=r"(into[{i}])' for i in range(4))
    body = f"""
  asm volatile("ldmatrix.sync.aligned.m8n8.x4{suffix}.shared.b16 {{%0, %1, %2, %3}}, [%4];"
      : {outputs} : "r"((unsigned)__cvta_generic_to_shared(from)));"""
    name, parameters = f"ldmatrix{suffix.replace('.', '_')}", "unsigned* into, const void* from"
    b.evaluate(_call(name, parameters, body, *map(tirx.address_of, (into, at))))


def load_shared_part(into: tir.Load, word: tir.Load, byte: tir.Expr, size: int) -> None:
    """One or two bytes of a word, from this byte on."""
    body = f"""
  asm volatile("ld.shared.u{8 * size} %0, [%1];"
      : "=r"(*into) : "r"((unsigned)__cvta_generic_to_shared(word) + byte));"""
    name, parameters = f"load_shared{size}", "unsigned* into, const void* word, int byte"
    b.evaluate(_call(name, parameters, body, *map(tirx.address_of, (into, word)), byte))


def pointer(at: tir.Load) -> tir.Expr:
    body = "\n  return (long long)at;"
    return _call("pointer", "const void* at", body, tirx.address_of(at), returns="int64")


def _address(at: tir.Expr) -> tir.Expr:
    """Of an element, or a `pointer`."""
    return tirx.address_of(at) if isinstance(at, tir.Load) else tirx.reinterpret("handle", at)


def pinned(name: str, value: tir.Expr) -> tir.Expr:
    """An integer that stays in a register. nvcc would rather work it out again in every loop."""
    dtype = tir.dtype_of(value)
    constraint = "+l" if dtype == "int64" else "+r"
    body = f'\n  asm volatile("" : "{constraint}"(value));\n  return value;'
    parameters = f"{_C_TYPES[dtype]} value"
    return b.variable(name, _call(f"pinned_{dtype}", parameters, body, value, returns=dtype))


def cp_async(into: tir.Load, at: tir.Expr, size: int, exists: tir.Expr | bool) -> None:
    """Start copying 4, 8 or 16 aligned bytes from an element or a `pointer`, or else zeros."""
    vector, cache = _VECTORS[size], "cg" if size == 16 else "ca"
    body = f"""
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.{cache}.shared.global [%0], [%1], {size}, %2;"
      :: "r"((unsigned)__cvta_generic_to_shared(into)), "l"(from), "r"(exists ? {size} : 0)
      : "memory");
#else
  *({vector}*)into = exists ? __ldg((const {vector}*)from) : {vector}();
#endif"""
    parameters = "void* into, const void* from, bool exists"
    source = _address(at)
    b.evaluate(_call(f"cp_async{size}", parameters, body, tirx.address_of(into), source, exists))


def cp_async_commit() -> None:
    _on_copies("cp_async_commit", "cp.async.commit_group")


def cp_async_wait(pending: int) -> None:
    """Wait until at most this many of the thread's committed groups are unfinished."""
    _on_copies(f"cp_async_wait{pending}", f"cp.async.wait_group {pending}")


def _on_copies(name: str, instruction: str) -> None:
    body = f'\n#if __CUDA_ARCH__ >= 800\n  asm volatile("{instruction};" ::: "memory");\n#endif'
    b.evaluate(_call(name, "", body))
