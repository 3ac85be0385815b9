import numpy as np
import pytest
from tvm import te, tirx, topi

from dlight_ext.errors import InputError
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import Kernel, schedule

lacking = pytest.mark.parametrize(
    "target", ["adreno", pytest.param("cuda:sm_80", marks=needs_emulator)]
)


def converted(values, dtype, target, **options):
    x = te.placeholder(values.shape, str(values.dtype))
    kernel = Kernel(te.create_prim_func([x, topi.cast(x, dtype)]), target, None, **options)
    return kernel.run([values, np.ones(values.shape, dtype)])[-1].astype("f8")


@lacking
@pytest.mark.parametrize("dtype", ["float8_e4m3fn", "float8_e5m2"])
@np.errstate(all="ignore")
def test_every_value_is_converted_both_ways(target, dtype):
    codes, halves = np.arange(256, dtype="u1").view(dtype), np.arange(2**16, dtype="u2").view("f2")
    for values, result in ((codes, "float16"), (halves, dtype)):
        expected = values.astype(result).astype("f8")
        np.testing.assert_array_equal(converted(values, result, target), expected)
    assert converted(codes, "float16", target, enabled=False)[0] != 0


def test_a_scale_that_is_an_exponent_alone():
    codes = np.arange(1, 256, dtype="u1").view("float8_e8m0fnu")
    np.testing.assert_array_equal(converted(codes, "float32", "adreno"), codes.astype("f8"))


@lacking
def test_arithmetic_in_float8_before_a_matmul(target):
    dtype, rng = "float8_e4m3fn", np.random.default_rng(0)
    x, w = te.placeholder((9, 40), "float32"), te.placeholder((40, 12), dtype)
    narrow = topi.maximum(topi.cast(x, dtype) * tirx.const(3, dtype), tirx.const(-1, dtype))
    y = topi.matmul(topi.cast(narrow, "float32"), topi.cast(w, "float32"))
    a, b = rng.standard_normal((9, 40), "f4"), rng.standard_normal((40, 12)).astype(dtype)
    kernel = Kernel(te.create_prim_func([x, w, y]), target, None)
    left = np.maximum((a.astype(dtype).astype("f8") * 3).astype(dtype).astype("f8"), -1)
    found = kernel.run([a, b, np.full((9, 12), np.nan, "f4")])[-1]
    np.testing.assert_allclose(found, left @ b.astype("f8"), atol=1e-5)


def test_another_float8_stops_the_build():
    x = te.placeholder((8,), "float8_e4m3fnuz")
    func = te.create_prim_func([x, topi.cast(x, "float16")])
    with pytest.raises(InputError, match=r"main has no right kernel.*converts float8_e4m3fnuz"):
        schedule(func, "adreno")
