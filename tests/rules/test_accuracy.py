"""What docs/kernels.md says of accuracy, on data that is not normally distributed."""

import ml_dtypes
import numpy as np
import pytest
import tvm
from tvm import te, tirx, topi

from dlight_ext import tir
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.indexing import IndexWorkload
from tests.devices.cuda_kernels import TARGET as CUDA
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import Kernel, assert_close, checker, linear, relative_error, schedule

RULES = {"adreno": "AdrenoMatmul", CUDA: "CudaMatmul", "cuda:sm_75": "CudaMatmul"}
both = pytest.mark.parametrize("target", ["adreno", CUDA], ids=["adreno", "cuda"])
RNG = np.random.default_rng(0)
M = tirx.Var("m", "int64")


def product(x, weight, n, dtype):
    k = te.reduce_axis((0, x.shape[-1]), "k")
    return te.compute(
        (x.shape[0], n), lambda m, n: te.sum(x[m, k].astype(dtype) * weight(n, k).astype(dtype), k)
    )


def verified(func, target, rows):
    scheduled, decision = schedule(func, target, rows)
    assert decision.rule == RULES[target], decision.reason
    verify = checker(func, scheduled, target)
    for count in rows:
        assert (check := verify(count, 24)).failure is None, check


@pytest.mark.parametrize("name", ["q4f16_1", "q4f16_0", "q0f16"])
def test_adreno_adds_terms_of_one_sign_to_half_a_percent(name):
    k, format = 36864, get_quantization(name)
    workload = linear(format, 12, k, (33,))
    kernel = Kernel(workload.prim_func(), "adreno", "AdrenoMatmul")

    def constant(count):  # Equal terms all round the same way, which is the worst case.
        return np.linspace(0.5, 1, count)[:, None].repeat(k, 1)

    for weight, x, limit in [
        (RNG.uniform(0, 0.1, (12, k)), RNG.uniform(0, 1, (33, k)), 2e-3),
        (constant(12), constant(33), 5e-3),
    ]:
        arrays = [*format.quantize(weight), x.astype("f2"), np.full((33, 12), np.nan, "f2")]
        np.testing.assert_allclose(kernel.run(arrays)[-1], workload.reference(arrays), rtol=limit)


@pytest.mark.parametrize("name", ["q4f16_1", "q4f16_0", "q0f16"])
def test_adreno_s_runs_neither_overflow_nor_need_subnormals(name):
    workload = linear(name, 8, 256, (9,), "float32")
    kernel = Kernel(flushed(schedule(workload.prim_func(), "adreno")[0]), "adreno", None)

    def check(weight, x):
        stored = workload.quantization.quantize(weight)
        arrays = [*stored, x.astype("f2"), np.full((9, 8), np.nan, "f4")]
        assert relative_error(kernel.run(arrays)[-1], workload.reference(arrays)) < 2e-3

    for weight_size, size in [(100, 1000), (1e-3, 1e-3), (8192, 2**-10), (3e-5, 100)]:
        check(RNG.uniform(0.5, 1, (8, 256)) * weight_size, RNG.uniform(0.5, 1, (9, 256)) * size)
    # An outlier that adds nothing, and must not push the rest of its row under float16's range.
    weight, x = RNG.normal(0, 0.02, (8, 256)), RNG.normal(0, 0.05, (9, 256))
    weight[:, 5], x[:, 5] = 0, 8000
    check(weight, x)


@both
@pytest.mark.parametrize("name", ["q4f16_1", "q4bf16_executorch", "q6f16_executorch"])
def test_every_kind_of_row_is_within_verify_s_tolerance(target, name):
    verified(linear(name, 24, 1130).prim_func(), target, [1, 21])


@both
@pytest.mark.parametrize("dtype", ["float8_e4m3fn", "float8_e5m2"])
@pytest.mark.parametrize("stored", ["as such", "uint32"])
def test_every_float8_is_decoded_exactly(target, dtype, stored):
    """Column n holds the byte n at k = n % 16, so that a NaN spoils its own column alone."""
    x, scale = te.placeholder((M, 16), "float16"), te.placeholder((1,), "float16")
    codes = np.zeros((256, 16), np.uint8)
    codes[np.arange(256), np.arange(256) % 16] = np.arange(256)
    array = codes.view(dtype if stored == "as such" else stored)
    w = te.placeholder(array.shape, str(array.dtype))

    def weight(n, k):
        if stored == "as such":
            return w[n, k].astype("float16") * scale[0]
        byte = (w[n, k // 4] >> (k % 4 * 8).astype("uint32")) & tirx.const(255, "uint32")
        return tirx.reinterpret(dtype, byte.astype("uint8")).astype("float16") * scale[0]

    func = te.create_prim_func([w, scale, x, product(x, weight, 256, "float16")])
    kernel = Kernel(func, target, RULES[target], rows=(1, 17))
    expected = np.arange(256, dtype=np.uint8).view(getattr(ml_dtypes, dtype)).astype("f2")
    for rows in (1, 17):
        ones, out = np.ones((rows, 16), "f2"), np.full((rows, 256), 7, "f2")
        found = kernel.run([array, np.ones(1, "f2"), ones, out])[-1]
        np.testing.assert_array_equal(found, np.broadcast_to(expected, found.shape))


@both
@pytest.mark.parametrize(("bits", "dtype"), [("uint16", "float16"), ("uint8", "int8")])
def test_a_reinterpretation_is_never_taken_for_a_conversion(target, bits, dtype):
    x, w = te.placeholder((9, 40), "float16"), te.placeholder((16, 40), bits)
    y = product(x, lambda n, k: tirx.reinterpret(dtype, w[n, k]), 16, "float16")
    a, b = RNG.standard_normal((9, 40)).astype("f2"), RNG.uniform(-99, 99, (16, 40)).astype(dtype)
    kernel = Kernel(te.create_prim_func([x, w, y]), target, RULES[target])
    found = kernel.run([a, b.view(bits), np.full((9, 16), np.nan, "f2")])[-1]
    assert_close(found, a.astype(float) @ b.T, 2e-3)


@pytest.mark.parametrize(
    ("target", "left", "right", "layout"),
    [
        ("adreno", "int8", "int8", "NK"),
        ("adreno", "uint8", "int8", "KN"),
        ("adreno", "uint8", "uint8", "NK"),
        (CUDA, "uint8", "int8", "KN"),
        pytest.param("cuda:sm_75", "int8", "uint8", "NK", marks=needs_emulator),
    ],
)
def test_integer_linears_are_exact(target, left, right, layout):
    k, order = 203, slice(None, None, 1 if layout == "NK" else -1)
    x, w = te.placeholder((M, k), left), te.placeholder((22, k)[order], right)
    func = te.create_prim_func([x, w, product(x, lambda *at: w[at[order]], 22, "int32")])
    kernel = Kernel(func, target, RULES[target], rows=(1, 35))
    for rows in (1, 35):
        a = RNG.integers(0, 256, (rows, k), np.uint8).view(left)
        b = RNG.integers(0, 256, (22, k), np.uint8).view(right)
        stored = np.ascontiguousarray(b if layout == "NK" else b.T)
        found = kernel.run([a, stored, np.full((rows, 22), -1, "i4")])[-1]
        np.testing.assert_array_equal(found, a.astype("i4") @ b.astype("i4").T)


@both
def test_verify_sizes_the_scales_of_an_integer_sum(target):
    x, w = te.placeholder((M, 70), "int8"), te.placeholder((22, 70), "int8")
    by_row, by_column = te.placeholder((M,), "float32"), te.placeholder((22,), "float16")
    y = product(x, w, 22, "int32")
    out = te.compute(
        (M, 22),
        lambda m, n: (y[m, n].astype("float32") * by_row[m] * by_column[n]).astype("float16"),
    )
    verified(te.create_prim_func([x, w, by_row, by_column, out]), target, [19])


@both
def test_an_epilogue_may_broadcast(target):
    x, w = te.placeholder((M, 40), "float16"), te.placeholder((12, 40), "float16")
    r = te.placeholder((M, 12, 3), "float16")
    y = topi.add(topi.expand_dims(product(x, w, 12, "float16"), -1), r)
    verified(te.create_prim_func([x, w, r, y]), target, [1, 20])


def flushed(func):
    """`func` on a device that reads float16 subnormals as 0 in arithmetic and conversions."""

    def read(value):
        if not tir.dtype_of(value).startswith("float16"):
            return value
        least, zero = (
            tirx.Cast(value.ty, tir.cast(it, "float16"))
            if tir.dtype_of(value) == "float16"
            else tirx.Broadcast(tir.cast(it, "float16"), value.ty.dtype.lanes)
            for it in (2**-14, 0)
        )
        return tirx.Select(tirx.And(value < least, zero - least < value), zero, value)

    body = tir.rewrite(func.body, tirx.Cast, lambda it: tirx.Cast(it.ty, read(it.value)))
    for kind in (tirx.Mul, tirx.Add, tirx.Sub):
        body = tir.rewrite(body, kind, lambda it: type(it)(read(it.a), read(it.b)))
    return func.with_body(body)


@pytest.mark.parametrize(("kernel", "rows"), [("linear", 1), ("linear", 9), ("take", 3)])
def test_adreno_needs_no_subnormals(kernel, rows):
    format = get_quantization("q5f16_planar")
    workload = (
        linear(format, 8, 256, (rows,))
        if kernel == "linear"
        else IndexWorkload(kernel, format, 8, 256)
    )
    stored = format.quantize(RNG.standard_normal((8, 256)) * 0.015)
    assert stored[3].max() < 2**-14
    arrays = [*stored, *workload.arrays(RNG, rows)[len(stored) :]]
    scheduled, decision = schedule(workload.prim_func(), "adreno")
    assert decision.rule
    found = Kernel(flushed(scheduled), "adreno", None).run(arrays)[-1]
    assert_close(found, workload.reference(arrays), 3e-3)


def test_adreno_refuses_a_tensor_of_2_to_the_31_elements():
    assert (
        "2^31" in schedule(linear("q4f16_1", 262208, 64, (8192,)).prim_func(), "adreno")[1].reason
    )
    workload = linear("q4f16_1", 262208, 32, ("m",))
    kernel = Kernel(workload.prim_func(), "adreno", "AdrenoMatmul", as_mlc=True)
    shapes = [*((t.shape, t.dtype) for t in workload.quantization.tensors(262208, 32))]
    shapes += [((8192, size), "float16") for size in (32, 262208)]
    # Never touched, so never mapped.
    tensors = [tvm.runtime.empty(*it, kernel.device.tvm_device) for it in shapes]
    with pytest.raises(ValueError, match=r"2\^31 elements or more.*fewer rows"):
        kernel.library["main"](*tensors)
