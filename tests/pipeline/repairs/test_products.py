"""Products that the rules decline, and that stock's matmul gets wrong."""

import numpy as np
import pytest
from tvm import te, topi

from dlight_ext import tir
from tests.devices.cuda_kernels import TARGET as CUDA
from tests.harness import Kernel, assert_close, relative_error, schedule


def product(dtype, total, k, rows=9):
    x, w = te.placeholder((rows, k), dtype), te.placeholder((k, 32), dtype)
    return x, w, topi.matmul(topi.cast(x, total), topi.cast(w, total))


def sliced(y):
    """We decline a product that a slice follows."""
    return te.compute((y.shape[0], 4), lambda m, n: y[m, n + 1])


def run(target, x, w, y, **options):
    """On terms of one sign: the result, the product in float64, and the decision's reason."""
    rng, size = np.random.default_rng(0), 127 if x.dtype == "int8" else 1
    a, b = (rng.uniform(0, size, list(map(int, it.shape))).astype(str(it.dtype)) for it in (x, w))
    kernel = Kernel(te.create_prim_func([x, w, y]), target, None, **options)
    found = kernel.run([a, b, np.zeros(list(map(int, y.shape)), str(y.dtype))])[-1]
    return found, a.astype("f8") @ b.astype("f8"), kernel.decision.reason


@pytest.mark.parametrize(
    ("target", "dtype", "tolerance"),
    [("adreno", "float16", 5e-4), (CUDA, "float16", 5e-4), (CUDA, "bfloat16", 4e-3)],
    ids=["adreno", "cuda", "cuda in bfloat16"],
)
def test_a_long_sum_is_made_in_float32(target, dtype, tolerance):
    x, w, y = product(dtype, dtype, 4096)
    found, expected, reason = run(target, x, w, sliced(y))
    assert reason.endswith("its long sum is made in float32")
    assert_close(found, expected[:, 1:5], tolerance)
    assert relative_error(run(target, x, w, sliced(y), enabled=False)[0], expected[:, 1:5]) > 1e-2


@pytest.mark.parametrize("target", ["adreno", CUDA], ids=["adreno", "cuda"])
def test_a_long_matvec_whose_result_is_reversed(target):
    x, w, y = product("float16", "float16", 4096, rows=1)
    found, expected, reason = run(target, x, w, topi.flip(y, 1))
    assert "reorders" in reason
    assert_close(found, expected[:, ::-1], 5e-4)


def test_a_convolution_s_terms_count_together():
    x, w = te.placeholder((1, 256, 4, 4), "float16"), te.placeholder((8, 256, 3, 3), "float16")
    func = te.create_prim_func([x, w, topi.nn.conv2d_nchw(x, w, 1, 0, 1)])
    arrays = [np.full(list(map(int, it.shape)), 1, "f2") for it in func.params]
    np.testing.assert_array_equal(Kernel(func, "adreno", None).run(arrays)[-1], 256 * 9)


@pytest.mark.parametrize(
    ("target", "types", "rows", "after", "reference", "fault"),
    [
        ("adreno", ("int8", "int32"), 9, sliced, lambda y: y[:, 1:5], "integer operands"),
        ("adreno", None, 9, lambda y: topi.reshape(y, [288]), np.ravel, "a reshape"),
        (CUDA, None, 9, lambda y: topi.greater(sliced(y), 16), lambda y: y[:, 1:5] > 16, "bool"),
        (
            CUDA,
            None,
            1,
            lambda y: topi.broadcast_to(sliced(y), (3, 4)),
            lambda y: y[:, 1:5].repeat(3, 0),
            "broadcasts",
        ),
    ],
    ids=["integers", "reshape", "bool", "broadcast"],
)
def test_each_result_gets_a_thread(target, types, rows, after, reference, fault):
    x, w, y = product(*types or ("float32", "float32"), 64, rows)
    found, expected, reason = run(target, x, w, after(y))
    assert "a thread for each result" in reason and fault in reason
    np.testing.assert_allclose(found, reference(expected), rtol=1e-5)


@pytest.mark.parametrize("target", ["adreno", CUDA], ids=["adreno", "cuda"])
def test_short_sums_and_norms_go_to_stock_untouched(target, caplog):
    x, w, y = product("float16", "float16", 64)
    rows, gain = te.placeholder((1, 4, 4096), "float16"), te.placeholder((4096,), "float16")
    for tensors in ([x, w, sliced(y)], [rows, gain, topi.nn.rms_norm(rows, gain, [2])]):
        func = te.create_prim_func(tensors).with_attr("global_symbol", "main")
        assert tir.same(schedule(func, target)[0], func) and not caplog.text
