"""The attention rule as a build and the tools meet it. tests/gpu has its kernels' numbers."""

from dataclasses import replace

import numpy as np
import pytest
import tvm

import dlight_ext
from dlight_ext import tir
from dlight_ext.measure.check.case import Case
from dlight_ext.measure.check.session import Session
from dlight_ext.measure.kit import pytorch
from dlight_ext.measure.tuning.jobs import model_jobs
from dlight_ext.options import Options
from dlight_ext.records import STOCK
from dlight_ext.rules.family import Route
from dlight_ext.targets import parse_target
from dlight_ext.workloads.attention import AttentionWorkload, Batch
from tests.attention import LLAMA3, compiled
from tests.cli.running import refusal_of, report_of
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import assert_close, checker, compile_for

ADRENO = parse_target("adreno")
RAGGED = AttentionWorkload("ragged prefill", 2, 1, 16)
DECODE = AttentionWorkload("paged decode", 2, 1, 16, slides=True)


def test_the_option_leaves_attention_to_stock(monkeypatch):
    func = compiled(RAGGED, ADRENO).func
    monkeypatch.setenv("DLIGHT_EXT_ATTENTION", "off")
    found = compile_for(func, ADRENO)
    assert found.decision.reason == "our attention is switched off"
    assert tir.same(found.scheduled, func)


def test_a_function_that_is_ours_already_is_left_alone():
    ours = compiled(RAGGED, ADRENO).scheduled
    (decision,) = dlight_ext.explain(ours, ADRENO)
    assert decision.rule is None


def test_a_scheduled_function_needs_no_target():
    mod = tvm.IRModule({"main": compiled(RAGGED, ADRENO).func})
    assert tir.same(dlight_ext.ApplyRules()(mod), mod)


def test_run_fills_both_outputs():
    arguments = RAGGED.arguments(np.random.default_rng(0), Batch([5, 40], [5, 44]))
    dlight_ext.run(compiled(RAGGED, ADRENO).func, ADRENO, *arguments.values())
    for role, expected in zip(("output", "lse"), RAGGED.reference(arguments), strict=True):
        assert_close(arguments[role], expected, 1e-3)


def test_verify_sees_a_wrong_log_sum_exp():
    found = compiled(RAGGED, ADRENO)

    def shifted(store):
        is_lse = store.buffer.name == "lse"
        return tir.Store(store.buffer, store.value + 0.02, store.indices) if is_lse else store

    wrong = found.scheduled.with_body(tir.rewrite(found.scheduled.body, tir.Store, shifted))
    assert checker(found.func, wrong, ADRENO)(9, 1).failure.startswith("lse[")


def test_verify_rotates_only_where_its_reference_knows_how():
    plain, scaled = (
        Case(replace(DECODE, rope_scaling=scaling).prim_func(ADRENO), 1) for scaling in ({}, LLAMA3)
    )
    assert plain.recognised.rotates and not scaled.recognised.rotates


def test_records_can_give_stock_some_token_counts():
    found = compiled(DECODE, ADRENO)
    jobs = model_jobs(tvm.IRModule({"main": found.func}), ADRENO, 1, Options())
    assert [job.rows for job in jobs] == [1, 4] and len(jobs[0].names) > 2
    session = Session(ADRENO)
    session.open()
    library = session.build(found.plan.build([Route(1, STOCK), *found.routes]))
    for rows, side in ((1, "stock"), (3, "dlight_ext")):
        assert session.verify(library, Case(found.func, rows), side).failure is None


def test_records_of_tiles_in_two_stages_still_name_a_candidate():
    found = compiled(AttentionWorkload("ragged prefill", 2, 1, 128), parse_target("cuda:sm_80"))
    (route,) = found.routes
    assert str(route.config) == "128x64 tiles, 4 warps, 1 stage, split to 2 per SM"
    for name in (
        "128x32 tiles, 4 warps, 2 stages, split to 2 per SM",
        "128x16 tiles, 4 warps, 2 stages, split to 2 per SM",
        "128x32 tiles, 4 warps, 3 stages, split to 2 per SM",
        "128x32 tiles, 4 warps, 2 stages, no split",
        "128x32 tiles, 4 warps, 2 stages, split to 4 per SM",
        "256x32 tiles, 8 warps, 2 stages, split to 2 per SM",
        "64x32 tiles, 4 warps, 2 stages, split to 2 per SM",
    ):
        assert str(found.plan.named(name.lower(), route).config) == name


def test_verify_covers_one_token_and_ragged_tiles(capfd, no_children):
    report = report_of(capfd, "verify", "--kernel", "attention", "--shape", "40,2,1,16")
    (function,) = report["functions"]
    assert function["rule"] == "FlashAttention" and not function["not_covered"]
    assert [check["rows"] for check in function["checks"]] == [1, 40, 131]


@needs_emulator
def test_the_exported_folder_checks_both_sides(capfd):
    arguments = "--kernel", "attention", "--shape", "20,2,1,16", "--target", "cuda:sm_80"
    (shape,) = report_of(capfd, "bench", *arguments)["shapes"]
    assert (shape["tokens"], shape["kv_heads"], shape["rule"]) == (20, 1, "FlashAttention")
    assert 0 < shape["stock"]["error"] < 2e-3 and 0 < shape["dlight_ext"]["error"] < 2e-3


def test_the_peer_computes_the_same_attention():
    torch = pytest.importorskip("torch")
    workload = replace(RAGGED, heads=4, kv_heads=2)
    arguments = workload.arguments(np.random.default_rng(0), Batch([9], [9]))
    inputs = (torch.from_numpy(list(arguments.values())[at]) for at in pytorch._POSITIONS[:3])
    found = pytorch.causal_attention(torch, *inputs).numpy()
    assert_close(found, workload.reference(arguments)[0], 1e-3)
    assert list(arguments)[pytorch._POSITIONS[3]] == "output"


@pytest.mark.parametrize(
    ("shape", "cause"), [("8,4,16", "TOKENS,HEADS,KV_HEADS,HEAD_DIM"), ("8,3,2,16", "multiple of")]
)
def test_a_bad_shape_is_refused(capfd, shape, cause):
    assert cause in refusal_of(capfd, "bench", "--kernel", "attention", "--shape", shape)
