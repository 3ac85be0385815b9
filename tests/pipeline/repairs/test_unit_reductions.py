"""Reductions over an axis of size 1, with an operator after them."""

import numpy as np
import pytest
from tvm import te, topi

from tests.devices.cuda_kernels import TARGET as CUDA
from tests.harness import Kernel, assert_close, relative_error

CASES = {
    "sum": (lambda x: topi.sum(x, 2, True), lambda x: x),
    "maximum": (lambda x: topi.max(x, 2, True), lambda x: x),
    "product": (lambda x: topi.prod(x, 2, True), lambda x: x),
    "softmax": (lambda x: topi.nn.softmax(x, 2), np.ones_like),
    "outer product": (lambda x: topi.nn.batch_matmul(x, x), lambda x: x * x.swapaxes(1, 2)),
    "pooling": (
        lambda x: topi.nn.pool1d(x, [1], [1], [1], [0, 0], "avg", layout="NCW"),
        lambda x: x,
    ),
    "RMSNorm": (
        lambda x: topi.nn.rms_norm(x, topi.full([1], "float32", 2), [2], 0.5),
        lambda x: 2 * x / np.sqrt(x * x + 0.5),
    ),
    "layer norm": (
        lambda x: topi.nn.layer_norm(x, *[topi.full([1], "float32", 2)] * 2, [2], 0.5),
        lambda x: np.full_like(x, 2),
    ),
}


def run(name, target, **options):
    operator, reference = CASES[name]
    x = te.placeholder((3, 13, 1), "float32")
    bias = te.placeholder(operator(x).shape, "float32")
    func = te.create_prim_func([x, bias, topi.add(operator(x), bias)])
    rng = np.random.default_rng(0)
    arrays = [rng.standard_normal(list(map(int, it.shape)), "f4") for it in func.params]
    expected = reference(arrays[0].astype("f8")) + arrays[1]
    return Kernel(func, target, None, **options).run(arrays)[-1], expected


@pytest.mark.parametrize("target", ["adreno", CUDA], ids=["adreno", "cuda"])
@pytest.mark.parametrize("name", CASES)
def test_the_bias_is_added_once(name, target):
    assert_close(*run(name, target), 1e-5)


def test_stock_alone_adds_it_twice():
    assert relative_error(*run("sum", "adreno", enabled=False)) > 0.1
