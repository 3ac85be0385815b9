"""Small scheduled functions for testing devices."""

import numpy as np
import tvm
from tvm import te

from dlight_ext.targets import parse_target

ADRENO = parse_target("adreno")


def on_threads(*tensors, threads=32):
    """A function `main` with one kernel for each stage, and scratch between them."""
    func = te.create_prim_func(list(tensors)).with_attr("global_symbol", "main")
    schedule = tvm.s_tir.Schedule(func)
    for block in schedule.get_child_blocks(schedule.get_sblock("root")):
        outer, inner = schedule.split(schedule.get_loops(block)[0], [None, threads])
        schedule.bind(outer, "blockIdx.x")
        schedule.bind(inner, "threadIdx.x")
    return schedule.mod


def square_plus(constant, dtype="float32", threads=32):
    """y = x * x + constant, through scratch, for any length."""
    x = te.placeholder((tvm.tirx.Var("n", "int64"),), dtype)
    squares = te.compute(x.shape, lambda i: x[i] * x[i], "squares")
    y = te.compute(x.shape, lambda i: squares[i] + tvm.tirx.const(constant, dtype), "y")
    return on_threads(x, y, threads=threads)


def check_square_plus(device, library, constant, dtype="float32", size=77):
    x = np.random.default_rng(size).standard_normal(size).astype(dtype)
    y = device.tensor(np.full(size, np.nan, dtype))
    library["main"](device.tensor(x), y)
    expected = x.astype("float64") ** 2 + constant
    np.testing.assert_allclose(y.numpy(), expected, rtol=2 * np.finfo(dtype).eps)
