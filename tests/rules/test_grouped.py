"""Batched matmuls and experts. tests/mlc has the functions that MLC-LLM writes for those."""

import functools

import numpy as np
import pytest
import tvm
from tvm import te, tirx, topi

from dlight_ext import tir
from dlight_ext.devices import emulator
from dlight_ext.gpu import grouped
from dlight_ext.measure.inspect import inspect_linear
from dlight_ext.measure.tuning.jobs import shape_jobs
from dlight_ext.options import Options
from dlight_ext.rules.family import Route
from dlight_ext.targets import parse_target
from dlight_ext.workloads.experts import ExpertsWorkload
from dlight_ext.workloads.formats import get_quantization
from tests.cli.running import refusal_of, report_of
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import Kernel, assert_close, checker, compile_for

TARGETS = ("adreno", "cuda")
Q4 = ExpertsWorkload(get_quantization("q4f16_1"), 40, 96, experts=5)


def batched(left, right, dtype="float16", bias=False):
    """NumPy's matmul, with its broadcasting. A string is a symbolic size."""
    symbols = {it: tirx.Var(it, "int64") for it in (*left, *right) if isinstance(it, str)}
    x, w = (te.placeholder([symbols.get(it, it) for it in shape], dtype) for shape in (left, right))
    k = te.reduce_axis((0, left[-1]), "k")

    def batch_of(tensor, at):
        return [
            0 if tir.constant(size) == 1 else i
            for size, i in zip(tensor.shape, at[:-2], strict=False)
        ]

    def dot(*at):
        return te.sum(x(*batch_of(x, at), at[-2], k) * w(*batch_of(w, at), k, at[-1]), k)

    batch = [b if tir.constant(a) == 1 else a for a, b in zip(x.shape[:-2], w.shape, strict=False)]
    y = te.compute([*batch, left[-2], right[-1]], dot)
    operands = [te.placeholder(right[-1:], dtype)] * bias
    return te.create_prim_func([x, w, *operands, topi.add(y, *operands) if bias else y])


def assert_right(func, target, row_counts, rule="BatchedMatmul"):
    found = compile_for(func, target)
    assert found.decision.rule == rule, found.decision.reason
    check = checker(func, found.scheduled, target)
    assert [check(rows, 1).failure for rows in row_counts] == [None] * len(row_counts)


@functools.cache
def experts_kernel(target):
    return Kernel(Q4.in_plain_loops(), target, "ExpertMatmul", as_mlc=True)


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(
    ("left", "right"), [((2, 3, 19, 70), (1, 3, 70, 37)), ((1, 1, 64), (3, 64, 40))], ids=str
)
def test_a_batched_matmul_with_broadcasting_and_a_bias(left, right, target):
    assert_right(batched(left, right, bias=True), target, [1])


@pytest.mark.parametrize("target", TARGETS)
def test_symbolic_groups_take_several_launches_and_may_be_none(target, monkeypatch):
    monkeypatch.setattr(grouped, "_SCRATCH_BYTES", 8000)
    kernel = Kernel(batched(("b", 21, 70), ("b", 70, 24)), target, "BatchedMatmul")
    for count in (7, 0):
        x, w = (np.random.default_rng(0).normal(size=(count, *it)) for it in ((21, 70), (70, 24)))
        arrays = [x.astype("f2"), w.astype("f2"), np.full((count, 21, 24), np.nan, "f2")]
        np.testing.assert_allclose(kernel.run(arrays)[-1], x @ w, atol=0.05)


@pytest.mark.parametrize("target", TARGETS)
def test_the_experts_of_one_token(target):
    workload = ExpertsWorkload(get_quantization("q4f16_1"), 40, 96, 5, 3, is_one_token=True)
    assert_right(workload.in_plain_loops(), target, [3])


def test_rows_that_only_scale_one_matrix_are_no_groups():
    x, w, scale = (te.placeholder(it, "float16") for it in ((8, 64), (32, 64), (8,)))
    k = te.reduce_axis((0, 64))
    y = te.compute((8, 32), lambda m, n: te.sum(x[m, k] * (w[n, k] * scale[m]), k))
    decision = compile_for(te.create_prim_func([x, w, scale, y]), "cuda").decision
    assert decision.rule is None and "share their weights" in decision.reason


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("seed", range(Q4.variety), ids=["even", "lopsided", "gaps", "skewed"])
def test_experts_at_every_height_of_tile(target, seed):
    limits = [route.max_rows for route in compile_for(Q4.in_plain_loops(), target).routes[:-1]]
    experts_kernel(target).check(Q4.varied(seed), [1, *limits, limits[-1] + 23], 2e-3)


@pytest.mark.parametrize("target", TARGETS)
def test_rows_of_no_expert_are_left_alone(target):
    arrays = Q4.arrays(np.random.default_rng(0), 12)
    arrays[-2][:] = 2, 2, 9, 9, 9, 10
    is_written = ~np.isnan(experts_kernel(target).run(arrays)[-1]).all(axis=1)
    assert np.flatnonzero(is_written).tolist() == list(range(2, 10))
    assert experts_kernel(target).run(Q4.arrays(np.random.default_rng(0), 0))[-1].size == 0


@pytest.mark.parametrize(("target", "format"), [("adreno", "q3f16_0"), ("cuda", "q5f16_planar")])
def test_experts_in_other_formats_with_a_ragged_k(target, format):
    workload = ExpertsWorkload(get_quantization(format), 24, 70, experts=3)
    found = compile_for(workload.in_plain_loops(), target)
    route = found.routes[-2]
    check = checker(found.func, found.plan.build([Route(None, route.config, route.family)]), target)
    assert check(77, 1).failure is None


@needs_emulator
def test_only_the_weights_of_experts_with_rows_are_read_and_those_once():
    kernel, workload = experts_kernel("cuda"), Q4.varied(1)
    arrays = workload.arrays(np.random.default_rng(0), 4)
    tensors = list(map(kernel.device.tensor, arrays))
    with emulator.counting() as counts:
        kernel.library["main"](*tensors)
    assert_close(tensors[-1].numpy(), workload.reference(arrays), 2e-3)
    # A tile's columns past N read the last one again.
    assert arrays[1][0].nbytes <= counts.traffic(tensors[1]).loaded < 2 * arrays[1][0].nbytes


@needs_emulator
def test_sixteen_rows_for_each_expert_take_few_instructions():
    workload = ExpertsWorkload(Q4.quantization, 256, 1024, experts=4)
    figures = inspect_linear(workload, 64, "cuda:sm_80")
    assert figures["instructions_per_mac"] < 0.3 and figures["spill_bytes"] == 0


def test_a_stack_past_32_bit_indices_is_indexed_in_64_bits():
    x, w = te.placeholder((300, 1, 4096), "float16"), te.placeholder((300, 2048, 4096), "float16")
    func = te.create_prim_func([x, w, topi.nn.batch_matmul(x, w)])
    mod = tvm.IRModule({"main": compile_for(func, "cuda").scheduled})
    source = tirx.build(mod, parse_target("cuda")).imports[0].inspect_source()
    assert "(int64_t)8388608" in source
    assert "2^31 elements" in compile_for(func, "adreno").decision.reason


def test_loops_that_mean_something_else_are_declined():
    func = Q4.in_plain_loops()
    (loop, *_) = tir.find(func.body, tirx.For)[::-1]
    edited = tir.replace(func.body, loop.loop_var + 1, loop.loop_var + 2)
    assert "not those between" in compile_for(func.with_body(edited), "cuda").decision.reason


def test_tune_tries_other_heights():
    shape, target = (8, 40, 96, 5, 2), parse_target("adreno")
    (job,) = shape_jobs([shape], "experts", Q4.quantization, target, Options())
    assert job.rows == 16
    assert {name.split()[0] for name in job.names[1:]} == {"2", "8", "16", "32", "64"}
    (job,) = shape_jobs([(200, *shape[1:])], "experts", Q4.quantization, target, Options())
    assert not any("image" in name for name in job.names)
    assert all(tir.is_scheduled(job.candidate(name)) for name in job.names[1:])


@needs_emulator
def test_bench_replays_experts_in_a_cuda_graph(capfd, monkeypatch):
    monkeypatch.setenv("MLC_LLM_SOURCE_DIR", "nowhere")
    arguments = "--kernel=experts", "--shape=9,40,96", "--experts=5,2", "--target=cuda:sm_80"
    (shape,) = report_of(capfd, "bench", *arguments)["shapes"]
    assert (shape["tokens"], shape["active"], shape["rule"]) == (9, 2, "ExpertMatmul")
    assert 0 < shape["dlight_ext"]["error"] < 2e-3
    assert "set MLC_LLM_SOURCE_DIR" in shape["stock"]["failure"]


@pytest.mark.parametrize(
    ("more", "cause"), [([], "needs --experts"), (["--experts=2,3"], "3 of 2 experts")]
)
def test_bad_experts_are_refused(capfd, more, cause):
    assert cause in refusal_of(capfd, "bench", "--kernel=experts", "--shape=9,40,96", *more)
