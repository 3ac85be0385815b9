"""Runs functions in Pallas's interpreter, which checks bounds and what two cores may share."""

import jax
import numpy as np
import pytest
from jax.experimental.pallas import tpu as pltpu
from tvm import te, tirx

from dlight_ext.tpu import compiler, to_jax

TWO_CORES = pltpu.InterpretParams(num_cores_or_threads=2, random_seed=0)
needs_libtpu = pytest.mark.skipif(
    not compiler.has_libtpu(), reason="libtpu is not installed, and DLIGHT_EXT_LIBTPU is not set"
)


def in_kernel(func, inputs, **options):
    """The interpreter's result, from a kernel that also lowers to Mosaic for a real TPU."""
    assert mosaic_kernels(func, inputs, lowering="pallas", **options) == 1
    return jax.tree.map(np.asarray, to_jax(func, TWO_CORES, "pallas", **options)(*inputs))


def mosaic_kernels(func, inputs, **options):
    return tpu_text(to_jax(func, interpret=False, **options), inputs).count("@tpu_custom_call")


def tpu_text(function, inputs):
    return jax.export.export(jax.jit(function), platforms=["tpu"])(*inputs).mlir_module()


def spelled_w8a8(n, k, dtype="float32", levels=127, offset=0):
    """Parameters: x, int8 weights, their scales, the output."""
    m = tirx.Var("m", "int64")
    x = te.placeholder((m, k), dtype, "x")
    w, scale = te.placeholder((n, k), "int8", "w"), te.placeholder((n,), "float32", "scale")
    r, s = te.reduce_axis((0, k), "r"), te.reduce_axis((0, k), "s")
    peak = te.compute((m,), lambda i: te.max(tirx.abs(x[i, r]), r), "peak")
    step = te.compute((m,), lambda i: tirx.max(peak[i].astype("float32"), 1e-8) / levels, "step")
    q = te.compute(
        (m, k), lambda i, j: (tirx.round(x[i, j] / step[i]) + offset).astype("int8"), "q"
    )
    total = te.compute(
        (m, n), lambda i, j: te.sum(q[i, s].astype("int32") * w[j, s].astype("int32"), s), "total"
    )
    y = te.compute((m, n), lambda i, j: (total[i, j] * step[i] * scale[j]).astype(dtype), "y")
    return te.create_prim_func([x, w, scale, y])
