"""Functions whose parameters or sizes are at the edge of what a kernel can be given."""

import numpy as np
import pytest
from tvm import relax, te, tirx, topi

import dlight_ext
from dlight_ext import tir
from dlight_ext.devices import open_device
from dlight_ext.targets import parse_target
from dlight_ext.workloads.formats import get_quantization
from tests.harness import assert_close, linear, schedule

TARGETS = pytest.mark.parametrize("target", ["adreno", "cuda"])
Q4 = get_quantization("q4f16_1")


def with_scalar(dtype, epilogue):
    rows, scalar = tirx.Var("m", "int64"), tirx.Var("alpha", dtype)
    x, w = te.placeholder((rows, 64), "float16", "x"), te.placeholder((24, 64), "float16", "w")
    y = topi.matmul(x, w, transp_b=True)
    out = te.compute(y.shape, lambda *i: epilogue(y[i], scalar, rows), "out")
    return te.create_prim_func([x, w, scalar, out], index_dtype_override="int64")


def half(value):
    return tir.cast(value, "float16")


@TARGETS
def test_narrow_values_made_of_scalars_stay_in_the_kernels(target):
    def epilogue(y, alpha, rows):
        sign = tirx.Select(alpha > 0, half(-2), half(3))
        return y * half(alpha) * sign / half(rows) + half(alpha.astype("int8")) + half(1) / half(4)

    func, rng = with_scalar("float32", epilogue), np.random.default_rng(0)
    assert schedule(func, target)[1].rule
    x, w = (rng.standard_normal((size, 64)).astype("float16") for size in (21, 24))
    found = np.full((21, 24), np.nan, "float16")
    dlight_ext.run(func, target, x, w, 2.5, found)
    assert_close(found, x.astype("float64") @ w.T * -5 / 21 + 2.25, 2e-3)


@TARGETS
@pytest.mark.parametrize("dtype", ["float16", "bool", "uint8"])
def test_a_scalar_that_cannot_be_passed_is_declined(target, dtype):
    decision = schedule(with_scalar(dtype, lambda y, alpha, _: y * half(alpha)), target)[1]
    assert decision.rule is None and f"alpha is a {dtype} scalar" in decision.reason


@TARGETS
@pytest.mark.parametrize("dtype", ["int4", "uint4", "float4_e2m1fn"])
def test_tensors_of_less_than_a_byte_are_declined(target, dtype):
    table, indices = te.placeholder((9, 16), dtype, "table"), te.placeholder((5,), "int32", "at")
    gather = te.create_prim_func([table, indices, topi.take(table, indices, 0)])
    assert f"table is {dtype}" in schedule(gather, target)[1].reason


@TARGETS
def test_a_host_function_is_left_alone(target):
    func = linear(Q4, 64, 64).prim_func().with_attr("tirx.is_host_func", True)
    scheduled, decision = schedule(func, target)
    assert "host function" in decision.reason and tir.same(scheduled.body, func.body)


def test_a_k_that_is_too_long_for_the_grid_s_y_axis():
    k, rng = 2**23 + 1, np.random.default_rng(0)
    func = linear("q0f16", 2, k, (1,)).prim_func()
    assert schedule(func, "cuda")[1].rule
    w, x = np.zeros((2, k), "float16"), rng.standard_normal((1, k), "float32").astype("float16")
    w[0, [0, k // 2]], w[1, -1] = 1, 2
    found = np.full((1, 2), np.nan, "float16")
    dlight_ext.run(func, "cuda", w, x, found)
    assert_close(found, x.astype("float64") @ w.T, 1e-3)


def test_a_public_function_keeps_its_parameters_when_its_scratch_is_planned():
    workload, target = linear(Q4, 24, 64, ("m",)), parse_target("adreno")
    builder, rows = relax.BlockBuilder(), tirx.Var("rows", "int64")
    name = builder.add_func(workload.prim_func().with_attr("global_symbol", "layer"), "layer")
    arrays = workload.arrays(np.random.default_rng(0), 21)
    shapes = [*(it.shape for it in arrays[:2]), (rows, 64)]
    params = [
        relax.Var("p", relax.TensorType(s, str(a.dtype)))
        for s, a in zip(shapes, arrays, strict=False)
    ]
    with builder.function("main", params):
        result = relax.TensorType((rows, 24), "float16")
        builder.emit_func_output(builder.emit(relax.call_tir(name, params, result)))
    with target:
        mod = relax.get_pipeline("default_build")(dlight_ext.ApplyRules()(builder.get()))
    assert [len(mod[it].params) for it in ("layer", "layer_with_scratch")] == [4, 6]
    device = open_device(target)
    machine = relax.VirtualMachine(device.compile(mod, target), device.tvm_device)
    found = machine["main"](*map(device.tensor, arrays[:3])).numpy()
    assert_close(found, workload.reference(arrays), 2e-3)
