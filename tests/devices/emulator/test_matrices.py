"""Tensor cores. Fragments are laid out here by the formulas of NVIDIA's PTX manual."""

import ml_dtypes
import numpy as np
import pytest

from tests.devices.cuda_kernels import CudaKernel, needs_arch, poisoned
from tests.devices.emulator import direct

DTYPES = {
    "f16": "float16",
    "bf16": ml_dtypes.bfloat16,
    "f32": "float32",
    "tf32": "float32",
    "e4m3": ml_dtypes.float8_e4m3fn,
    "e5m2": ml_dtypes.float8_e5m2,
    "s8": "int8",
    "u8": "uint8",
    "s32": "int32",
}
GROUP, PLACE = np.arange(32)[:, None] // 4, np.arange(32)[:, None] % 4
RNG = np.random.default_rng(0)


def a_fragment(a):
    i = np.arange(a.size // 32)
    if a.itemsize == 4:
        return a[GROUP + 8 * (i % 2), PLACE + 4 * (i >= 2)]
    if a.itemsize == 2:
        return a[GROUP + 8 * np.isin(i, (2, 3, 6, 7)), PLACE * 2 + i % 2 + 8 * (i >= 4)]
    return a[GROUP + 8 * (i % 8 >= 4), PLACE * 4 + i % 4 + 16 * (i >= 8)]


def b_fragment(b):
    i = np.arange(b.size // 32)
    if b.itemsize == 4:
        return b[PLACE + 4 * i, GROUP]
    if b.itemsize == 2:
        return b[PLACE * 2 + i % 2 + 8 * (i >= 2), GROUP]
    return b[PLACE * 4 + i % 4 + 16 * (i >= 4), GROUP]


def c_fragment(c):
    i = np.arange(c.size // 32)
    return c[GROUP + 8 * (i >= 2), PLACE * 2 + i % 2]


def whole_numbers(shape, name):
    """Small enough that every sum is exact, however a GPU orders it."""
    low, high = {"s8": (-128, 128), "u8": (0, 256)}.get(name, (-7, 8))
    return RNG.integers(low, high, shape).astype(DTYPES[name])


def registers(first, count):
    return "{" + ", ".join(f"%{i}" for i in range(first, first + count)) + "}"


@needs_arch(80)
@pytest.mark.parametrize(
    "form",
    [
        "16 16 f32 f16 f16",
        "16 16 f16 f16 f16",
        "16 16 f32 bf16 bf16",
        "16 8 f32 f16 f16",
        "16 8 f16 f16 f16",
        "16 8 f32 bf16 bf16",
        "16 8 f32 tf32 tf32",
        pytest.param("16 32 f32 e5m2 e4m3", marks=needs_arch(89)),
        pytest.param("16 16 f16 e4m3 e4m3", marks=needs_arch(89)),
        "16 32 s32 s8 s8",
        "16 32 s32 u8 s8",
        "16 16 s32 s8 u8",
        "8 16 s32 s8 s8",
    ],
)
def test_mma(form):
    m, k, c_type, a_type, b_type = (int(w) if w.isdigit() else w for w in form.split())
    a, b, c = map(whole_numbers, ((m, k), (k, 8), (m, 8)), (a_type, b_type, c_type))
    fragments = [f.copy().view("uint32") for f in (a_fragment(a), b_fragment(b), c_fragment(c))]
    na, nb, nc = (fragment.shape[1] for fragment in fragments)
    lists = registers(0, nc), registers(nc, na), registers(nc + na, nb), registers(nc + na + nb, nc)
    outputs = ", ".join(f'"=r"(out[t * {nc} + {i}])' for i in range(nc))
    inputs = ", ".join(f'"r"(in[t * {na + nb + nc} + {i}])' for i in range(na + nb + nc))
    opcode = f"mma.sync.aligned.m{m}n8k{k}.row.col.{c_type}.{a_type}.{b_type}.{c_type}"
    kernel = CudaKernel(f'asm volatile("{opcode} {", ".join(lists)};" : {outputs} : {inputs});')
    found = kernel(np.hstack(fragments), poisoned((32, m // 4), c.dtype))
    expected = a.astype("float64") @ b.astype("float64") + c
    np.testing.assert_array_equal(found, c_fragment(expected))


@needs_arch(80)
def test_tf32_operands_and_sums_are_cut_short():
    code = """u32 x = in[t], one = t % 4 ? 0 : 0x3F800000;
        float c[4] = {0, 0, 1, 1};
        asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
            "{%0, %1, %2, %3}, {%4, %5, %6, %6}, {%7, %6}, {%0, %1, %2, %3};"
            : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
            : "r"(x), "r"(0x33C00000), "r"(0), "r"(one));
        out[2 * t] = __float_as_uint(c[0]);
        out[2 * t + 1] = __float_as_uint(c[2]);"""
    found = CudaKernel(code)(np.full(32, 1 + 3 * 2**-12, "float32"), poisoned((32, 2), "float32"))
    # 0x33C00000 is three quarters of the last place of 1.
    np.testing.assert_array_equal(found, np.ones((32, 2)))


def test_sums_of_float8_keep_13_bits_of_their_fraction():
    code = """u32 one = t % 4 ? 0 : 0x38;
        PTX("mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e4m3.f32 "
            "{%0, %1, %2, %3}, {%4, %5, %5, %5}, {%4, %5}, {%6, %6, %5, %5};"
            : "=r"(out[t]), "=r"(out[32 + t]), "=r"(out[64 + t]), "=r"(out[96 + t])
            : "r"(one), "r"(0), "r"(in[t]));"""
    start = np.repeat(np.float32([2**13, 2**14]), 16)
    found = direct.run(code, start, poisoned((4, 32), "float32"), arch="sm_89")
    np.testing.assert_array_equal(found[0], np.repeat([2**13 + 1, 2**14], 16))


def test_ldmatrix_gives_mma_the_fragments_of_row_major_matrices():
    code = """__shared__ __align__(16) half a[16][16], w[16][8];
        for (int i = t; i < 256; i += 32) a[i / 16][i % 16] = in[i];
        for (int i = t; i < 128; i += 32) w[i / 8][i % 8] = in[256 + i];
        __syncwarp();
        u32* r = out + 7 * t;
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
            : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
            : "r"(shared_address(&a[t % 16][t / 16 * 8])) : "memory");
        asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
            : "=r"(r[4]), "=r"(r[5]) : "r"(shared_address(w[t % 16])) : "memory");
        asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(r[6]) : "r"(r[0]));"""
    values = np.arange(384, dtype="float16")
    a, b = values[:256].reshape(16, 16), values[256:].reshape(16, 8)
    found = CudaKernel(code, "half", "u32")(values, poisoned((32, 14), "float16"))
    expected = np.hstack([a_fragment(a), b_fragment(b), c_fragment(a[:8, :8].T)])
    np.testing.assert_array_equal(found, expected)


@needs_arch(90)
def test_stmatrix_stores_an_accumulator_by_rows():
    code = """__shared__ __align__(16) u32 s[64];
        asm volatile("stmatrix.sync.aligned.m8n8.x2.shared.b16 [%0], {%1, %2};"
            :: "r"(shared_address(s + t % 16 * 4)), "r"(in[2 * t]), "r"(in[2 * t + 1]) : "memory");
        __syncwarp(); out[t] = s[t]; out[t + 32] = s[t + 32];"""
    c = np.arange(128, dtype="float16").reshape(16, 8)
    np.testing.assert_array_equal(CudaKernel(code)(c_fragment(c), poisoned((16, 8), "float16")), c)


@pytest.mark.parametrize(
    ("element", "result", "names"),
    [
        ("half", "half", ("f16", "f16")),
        ("half", "float", ("f16", "f32")),
        ("signed char", "int", ("s8", "s32")),
    ],
)
def test_wmma(element, result, names):
    code = f"""using namespace nvcuda::wmma;
        fragment<matrix_a, 16, 16, 16, {element}, row_major> left;
        fragment<matrix_b, 16, 16, 16, {element}, col_major> right;
        fragment<accumulator, 16, 16, 16, {result}> c;
        load_matrix_sync(left, in, 64); load_matrix_sync(right, in + 32, 64);
        load_matrix_sync(c, out, 16, mem_row_major);
        mma_sync(c, left, right, c); __syncwarp();
        store_matrix_sync(out, c, 16, mem_col_major);"""
    both, c = whole_numbers((16, 64), names[0]), whole_numbers((16, 16), names[1])
    found = CudaKernel(code, element, result)(both, c)
    a, b = both[:, :16].astype("float64"), both[:, 32:48].astype("float64")
    np.testing.assert_array_equal(found.T, a @ b.T + c)
