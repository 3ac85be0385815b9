"""Weights as other tools store them: tables, groups by index, and blocks with their scales."""

import numpy as np
import pytest
from tvm import te, tirx

from tests.devices.cuda_kernels import TARGET
from tests.harness import Kernel, assert_close, compile_for, linear, schedule

on_each_target = pytest.mark.parametrize(
    ("target", "rule"), [("adreno", "AdrenoMatmul"), (TARGET, "CudaMatmul")], ids=["adreno", "cuda"]
)
# Each K leaves a ragged end where the format allows. Q4_0's 160 gives rows that start mid-word.
CASES = [
    ("q4f16_gptq_actorder", 3, 200, "int4 KN, groups by index, stored zeros"),
    ("q4f16_gptq_actorder", 19, 200, "int4 KN, groups by index, stored zeros"),
    ("q4f16_gptq_sorted", 3, 200, "int4 KN, groups of 128, stored zeros"),
    ("q4f16_mxfp4", 19, 160, "4-bit table NK, groups of 32"),
    ("q4f16_nvfp4", 3, 176, "4-bit table NK, groups of 16"),
    ("q4f16_nvfp4", 19, 160, "4-bit table NK, groups of 16"),
    ("q4f16_nf4", 3, 192, "4-bit table NK, groups of 64"),
    ("q4f16_gguf", 3, 160, "int4 NK, groups of 32"),
    ("q8f16_gguf", 19, 192, "int8 NK, groups of 32"),
    ("q4f16_gguf_k", 3, 512, "int4 NK, groups of 32, offsets"),
    ("q4f16_gguf_k", 19, 256, "int4 NK, groups of 32, offsets"),
]


@on_each_target
@pytest.mark.parametrize(("name", "rows", "k", "format"), CASES)
def test_named_formats(target, rule, name, rows, k, format):
    workload = linear(name, 24 if "gptq" in name else 21, k, (rows,))
    kernel = Kernel(workload.prim_func(), target, rule, as_mlc=True)
    assert kernel.decision.format == f"{format}, float16"
    rng = np.random.default_rng(0)
    *_, x, out = workload.arrays(rng)
    normal = rng.standard_normal((workload.n, k)) / 50
    outliers = np.where(np.arange(k) == 5, 300 * x, x)
    # A thousandth of the size has scales that are subnormal in float16.
    small = [(normal / 1000, x * 100)] * (target == "adreno")
    for weight, rows in [(normal, x), (abs(normal), abs(x)), (normal, outliers), *small]:
        arrays = [*workload.quantization.quantize(weight), rows, out]
        assert_close(kernel.run(arrays)[-1], workload.reference(arrays), 2.5e-3)


@pytest.mark.parametrize("name", ["q4f16_gguf", "q4f16_gguf_k"])
def test_the_tallest_tiles_keep_some_of_a_block_in_registers(name):
    workload = linear(name, 512, 256, (101,))
    assert str(compile_for(workload.prim_func(), "cuda:sm_80").routes[0].config).startswith("128-")
    Kernel(workload.prim_func(), TARGET, "CudaMatmul").check(workload, [101], 2.5e-3)


@on_each_target
@pytest.mark.parametrize("rows", [3, 19])
def test_gptq_stores_a_zero_point_of_0_as_15(target, rule, rows):
    workload = linear("q4f16_gptq", 24, 200, (rows,))
    words, zeros, scales, x, out = workload.arrays(np.random.default_rng(0))
    arrays = [np.full_like(words, 0x33333333), np.full_like(zeros, 0xFFFFFFFF), scales, x, out]
    expected = x.astype(float) @ (3 * scales.astype(float).repeat(128, 0)[:200])
    assert_close(workload.reference(arrays), expected, 1e-12)
    assert_close(Kernel(workload.prim_func(), target, rule).run(arrays)[-1], expected, 2.5e-3)


def looked_up(weight, *shapes):
    """A linear of 3 rows, 8 columns and 96 depths, whose weight is `weight(n, k, *arrays)`."""
    arrays = [te.placeholder(*shape) for shape in shapes]
    x, k = te.placeholder((3, 96), "float16"), te.reduce_axis((0, 96))
    out = te.compute((3, 8), lambda m, n: te.sum(x[m, k] * weight(n, k, *arrays), k))
    return te.create_prim_func([*arrays, x, out])


@on_each_target
def test_a_table_that_is_an_argument(target, rule):
    def weight(n, k, words, table):
        code = words[n, k // 8] >> (k % 8 * 4).astype("uint32") & tirx.const(15, "uint32")
        return table[code.astype("int32")]

    kernel = Kernel(looked_up(weight, ((8, 12), "uint32"), ((16,), "float16")), target, rule)
    assert kernel.decision.format.startswith("4-bit table")
    rng = np.random.default_rng(0)
    words = rng.integers(0, 1 << 32, (8, 12), np.uint32)
    table, x = (rng.standard_normal(shape).astype("float16") for shape in (16, (3, 96)))
    matrix = table[words[:, :, None] >> np.arange(0, 32, 4, np.uint32) & 15].reshape(8, 96)
    found = kernel.run([words, table, x, np.full((3, 8), np.nan, "float16")])[-1]
    assert_close(found, x.astype(float) @ matrix.astype(float).T, 2.5e-3)


@on_each_target
@pytest.mark.parametrize("byte", ["float8_e4m3fn", "float8_e5m2", "uint8"])
def test_a_table_times_every_scale_of_one_byte(target, rule, byte):
    def weight(n, k, words, table, scales):
        code = words[n, k // 8] >> (k % 8 * 4).astype("uint32") & tirx.const(15, "uint32")
        return table[code.astype("int32")] * scales[n, k // 16].astype("float16")

    func = looked_up(weight, ((8, 12), "uint32"), ((16,), "float16"), ((8, 6), byte))
    kernel = Kernel(func, target, rule)
    assert kernel.decision.format == "4-bit table NK, groups of 16, float16"
    rng = np.random.default_rng(0)
    words = rng.integers(0, 1 << 32, (8, 12), np.uint32)
    table, x = (rng.uniform(0.1, 0.2, shape).astype("float16") for shape in (16, (3, 96)))
    levels = table[words[:, :, None] >> np.arange(0, 32, 4, np.uint32) & 15].reshape(8, 96)
    for first in range(0, 256, 4):
        # Two neighbours in each column, so that no result is a small difference.
        codes = first + np.arange(8)[:, None] // 4 * 2 + np.arange(6) % 2
        scales = codes.astype("uint8").view(byte)
        found = kernel.run([words, table, scales, x / 4, np.full((3, 8), 7, "float16")])[-1]
        with np.errstate(invalid="ignore"):
            expected = x.astype(float) / 4 @ (levels * scales.astype(float).repeat(16, 1)).T
        np.testing.assert_allclose(found, expected, 2.5e-3, 2**-23)


@on_each_target
def test_an_index_that_a_condition_guards_is_never_followed_out_of_its_array(target, rule):
    def weight(n, k, codes, group, scales):
        scale = tirx.if_then_else(group[k] >= 0, scales[group[k], n], tirx.const(0, "float16"))
        return codes[k, n].astype("float16") * scale

    func = looked_up(weight, ((96, 8), "int8"), ((96,), "int32"), ((4, 8), "float16"))
    rng = np.random.default_rng(0)
    codes, group = rng.integers(-9, 9, (96, 8), np.int8), rng.integers(0, 4, 96, np.int32)
    group[::5] = -1
    scales, x = (rng.standard_normal(shape).astype("float16") for shape in ((4, 8), (3, 96)))
    out = np.full((3, 8), np.nan, "float16")
    found = Kernel(func, target, rule).run([codes, group, scales, x, out])[-1]
    matrix = codes * scales[group].astype(float) * (group >= 0)[:, None]
    assert_close(found, x.astype(float) @ matrix, 2.5e-3)


def test_a_matrix_that_is_itself_gathered_is_declined():
    func = looked_up(lambda n, k, w, at: w[at[k], n], ((96, 8), "float16"), ((96,), "int32"))
    assert "at an index other than" in schedule(func, "adreno")[1].reason
