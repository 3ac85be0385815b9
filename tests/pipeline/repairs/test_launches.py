"""Kernels of stock's that need more threads or shared memory than the target has."""

import numpy as np
import pytest
import tvm
from tvm import te, topi
from tvm.relax.frontend.nn.llm import kv_cache

import dlight_ext
from dlight_ext.errors import InputError
from dlight_ext.pipeline.apply import ApplyStock
from dlight_ext.rules.launching import launch_fault, lowered
from dlight_ext.targets import parse_target
from dlight_ext.workloads.attention import AttentionWorkload, Batch
from tests.attention import AttentionKernel
from tests.harness import Kernel, assert_close

ADRENO = parse_target("adreno")


def faults(func, target):
    return [fault for it in lowered(func, target) if (fault := launch_fault(it, target))]


@pytest.mark.parametrize("target", [ADRENO, parse_target("android")], ids=["adreno", "android"])
def test_a_kernel_that_cannot_launch_stops_the_build(target):
    with dlight_ext.configure(enabled=False):
        func = AttentionWorkload("ragged prefill", 2, 1, 192, "float32").prim_func(target)
    with pytest.raises(InputError, match=r"cannot launch.*37,056 bytes of local memory"):
        tvm.tirx.build(func, target)


def test_float32_attention_gets_tiles_that_fit():
    workload = AttentionWorkload("ragged prefill", 2, 1, 192, "float32")
    kernel = AttentionKernel(workload, workload.prim_func(ADRENO), ADRENO)
    kernel.check(Batch([19, 2], [40, 2]), 1e-5, 1e-4)


def test_tree_attention_gets_tiles_that_fit():
    """A tree that is one chain gives the causal mask."""
    workload, count = AttentionWorkload("ragged prefill", 2, 1, 512), 11
    with dlight_ext.configure(enabled=False):
        assert faults(kv_cache.tree_attn(1, 2, 512, "float16", {}, ADRENO), ADRENO)
    arguments = workload.arguments(np.random.default_rng(0), Batch([count], [count]))
    *inputs, _, output, lse, _, mode, scale, theta, sm_scale = arguments.values()
    tree = arguments["query_starts"], np.array([(i, count) for i in range(count)], "i4")
    func = kv_cache.tree_attn(1, 2, 512, "float16", {}, ADRENO)
    dlight_ext.run(func, ADRENO, *inputs, *tree, output, lse, mode, scale, theta, sm_scale)
    assert_close(output, workload.reference(arguments)[0], 2e-3)


@pytest.mark.parametrize("threads", [[1024], [32, 32]], ids=str)
def test_threads_that_never_meet_take_turns(threads):
    x = te.placeholder((2500,), "float32")
    schedule = tvm.s_tir.Schedule(te.create_prim_func([x, te.compute(x.shape, lambda i: x[i] + i)]))
    loops = schedule.split(*schedule.get_loops("compute"), [None, *threads])
    axes = "blockIdx.x", *("threadIdx.y", "threadIdx.x")[-len(threads) :]
    for loop, axis in zip(loops, axes, strict=True):
        schedule.bind(loop, axis)
    func = schedule.mod["main"].with_attr("tirx.is_scheduled", True)
    assert faults(func, ADRENO) == ["it needs 1,024 threads in a group, and the target has 512"]
    found = Kernel(func, ADRENO, None).run([np.ones(2500, "f4"), np.full(2500, np.nan, "f4")])[-1]
    np.testing.assert_array_equal(found, np.arange(2500) + 1)


def test_a_stock_rule_whose_kernel_is_too_large_is_passed_over():
    target = parse_target({"kind": "opencl", "device": "mali", "max_threads_per_block": 32})
    x = te.placeholder((4, 300), "float32")
    func = te.create_prim_func([x, topi.nn.softmax(x)])
    with target:
        stock, ours = (ApplyStock(it)(tvm.IRModule({"main": func}))["main"] for it in (False, True))
    assert "threads in a group" in faults(stock, target)[0]
    values = np.random.default_rng(0).standard_normal((4, 300), "f4")
    found = Kernel(ours, target, None).run([values, np.full_like(values, np.nan)])[-1]
    assert_close(found, np.exp(values) / np.exp(values).sum(1, keepdims=True), 1e-5)


def test_a_stock_rule_that_keeps_a_symbolic_row_in_local_memory_is_passed_over():
    depth = tvm.tirx.Var("depth", "int64")
    zero, one, n = (tvm.tirx.IntImm("int64", it) for it in (0, 1, 64))
    x, w = te.placeholder((one, one, depth), "float32"), te.placeholder((depth, n), "float32")
    k = te.reduce_axis((zero, depth))
    y = te.compute((one, one, n), lambda b, m, n: te.sum(x[b, m, k] * w[k, n], k))
    func, target = te.create_prim_func([x, w, topi.negative(y)]), parse_target("mali")
    with target:
        stock, ours = (ApplyStock(it)(tvm.IRModule({"main": func}))["main"] for it in (False, True))
    assert "symbolic" in faults(stock, target)[0]
    a, b = (np.random.default_rng(0).standard_normal(it, "f4") for it in ((1, 1, 37), (37, 64)))
    found = Kernel(ours, target, None).run([a, b, np.full((1, 1, 64), np.nan, "f4")])[-1]
    assert_close(found, -a @ b, 1e-5)
