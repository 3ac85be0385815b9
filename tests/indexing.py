"""Gathers and scatter-adds as Relax emits them, and a check that they run on the device."""

import ml_dtypes
import numpy as np
from tvm import relax, tirx

from dlight_ext import tir
from dlight_ext.gpu.function import host_accesses
from dlight_ext.targets import parse_target
from dlight_ext.workloads import lowering
from tests.harness import Kernel

TARGETS = ["adreno", "cuda"]
N = tirx.Var("n", "int64")


def relax_module(compute, *types):
    builder = relax.BlockBuilder()
    params = [relax.Var(f"p{i}", relax.TensorType(*ty)) for i, ty in enumerate(types)]
    with builder.function("main", params):
        with builder.dataflow():
            result = builder.emit_output(compute(*params))
        builder.emit_func_output(result)
    return builder.get()


def legalized(compute, *types, target="cuda"):
    """The one function that stock's legalization and fusion make of `compute`."""
    mod = lowering.fuse(relax_module(compute, *types), parse_target(target))
    (func,) = (f for f in mod.functions.values() if isinstance(f, tirx.PrimFunc))
    return func.without_attr("target")


def take(table, indices, dtype="float16", index_type="int32", axis=0, mode="fast"):
    return legalized(
        lambda x, i: relax.op.take(x, i, axis, mode), (table, dtype), (indices, index_type)
    )


def take_backward(table, count, dtype="float16", index_type="int32", axis=0):
    shape = (count,) if axis is None else (*table[:axis], count, *table[axis:][1:])
    return legalized(
        lambda g, x, i: relax.op.grad.take_backward(g, x, i, axis),
        *((shape, dtype), (table, dtype), ((count,), index_type)),
    )


def on_device(func, target, rule, **settings):
    """A stand-in would run host loops over its memory without complaint, so look for them."""
    kernel = Kernel(func, target, rule, **settings)
    assert not host_accesses(kernel.mod["main"])
    assert tir.is_scheduled(kernel.mod["main"])
    return kernel


def normal(rng, shape, dtype):
    return rng.standard_normal(shape).astype(dtype)


def poison(shape, dtype):
    return np.full(shape, np.nan if "float" in str(dtype) else 77).astype(dtype)


def assert_same_bits(found, expected):
    assert (found.shape, found.dtype) == (expected.shape, expected.dtype)
    assert found.tobytes() == expected.tobytes()


def assert_added(found, indices, updates, axis=0, base=None, roundings=None):
    """Each element is within the rounding of its own sum: by default, one for each update."""
    start = np.zeros(found.shape) if base is None else base.astype(np.float64)
    expected, size, terms = start.copy(), np.abs(start), np.zeros(found.shape)
    where, wide = (*[slice(None)] * axis, indices), updates.astype(np.float64)
    for total, added in ((expected, wide), (size, np.abs(wide)), (terms, 1)):
        np.add.at(total, where, added)
    eps = float(ml_dtypes.finfo(found.dtype).eps)
    bound = size * (eps * (terms if roundings is None else roundings) + terms * 2.0**-23)
    assert (np.abs(found.astype(np.float64) - expected) <= bound).all()
