from dataclasses import replace

import numpy as np
import pytest
import tvm
from hypothesis import given, settings
from hypothesis import strategies as st
from tvm.s_tir import dlight as dl

import dlight_ext
from dlight_ext import tir
from dlight_ext.errors import InputError
from dlight_ext.measure.bench.shapes import whose_kernels
from dlight_ext.measure.check.case import Case
from dlight_ext.measure.sides import OURS
from dlight_ext.options import Options
from dlight_ext.records import MAX_ROWS, STOCK
from dlight_ext.rules import tuned
from dlight_ext.rules.family import Route
from dlight_ext.targets import parse_target
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.kinds import kernel_workload
from tests.harness import Kernel, linear, schedule
from tests.recording import job_for, record

PREFILL, DECODE = (linear("q4f16_1", 72, 288, rows) for rows in ((1, "m"), (1, 1)))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "records.json"


def reason(workload, path, target="adreno", **options):
    return schedule(workload.prim_func(), target, records=path, **options)[1].reason


def launched(kernel, workload, rows):
    """The names of the OpenCL kernels that this many rows run."""
    with kernel.device.profile() as seconds:
        kernel.check(workload, [rows], 4e-3)
    return frozenset(seconds)


def test_each_row_count_runs_what_won_near_it(path):
    func = PREFILL.prim_func()
    lanes = record(path, job_for(func, "adreno", 4), 2)
    record(path, job_for(func, "adreno", 8), STOCK)
    record(path, job_for(func, "adreno", 20), "8x8 tiles, 32x4 threads")
    record(path, job_for(func, "adreno", 100), STOCK)
    kernel = Kernel(func, "adreno", "AdrenoMatmul", as_mlc=True, records=path)
    assert kernel.decision.reason.endswith(
        f"tuned: {lanes} for 3 to 4 rows; stock for 5 to 8 rows; "
        "8x8 tiles, 32x4 threads for 10 to 40 rows; stock for 50 to 200 rows"
    )
    ranges = [(1, 2), (3, 4), (5, 8), (9, 9), (10, 40), (41, 49), (50, 200), (201, 203)]
    runs = [{launched(kernel, PREFILL, rows) for rows in ends} for ends in ranges]
    assert all(len(run) == 1 for run in runs) and len(set.union(*runs)) == len(ranges)
    stock = Kernel(func, "adreno", None, as_mlc=True, enabled=False)
    for rows in (5, 50):
        arrays = PREFILL.arrays(np.random.default_rng(0), rows)
        np.testing.assert_array_equal(kernel.run(arrays)[-1], stock.run(arrays)[-1])


def test_cuda_takes_configs_from_records_unless_an_option_decides(path):
    func, options = PREFILL.prim_func(), {"records": path, "sm_count": 3}
    record(path, job_for(func, "cuda", 2), "4 warps, K in 1, 4 column groups")
    name = record(path, job_for(func, "cuda", 24), -1)
    assert name.endswith("stream-K on")
    kernel = Kernel(func, "cuda", "CudaMatmul", **options)
    assert kernel.decision.reason.endswith(f"for 1 to 4 rows; {name} for 17 to 32 rows")
    kernel.check(PREFILL, [1, 4, 5, 17, 33], 1e-3)
    assert reason(PREFILL, path, "cuda", stream_k="off").endswith("4 column groups for 1 to 4 rows")
    assert "tuned" not in reason(PREFILL, path, "cuda:sm_90")
    assert "tuned" not in reason(PREFILL, path, "cuda", activations="int8")


def test_bench_allows_stock_s_rounding_only_where_stock_s_kernels_run(path):
    workload, cuda = linear("q4f16_1", 64, 4096), parse_target("cuda")
    record(path, job_for(workload.prim_func(), "cuda", 2), STOCK)
    with pytest.MonkeyPatch.context() as patched, dlight_ext.configure(records=path):
        # Stock's matmul takes half a minute to import, and no call here reaches it.
        patched.setattr(dl.gpu.Matmul, "apply", lambda *_: None)
        found = [whose_kernels(OURS, Case.of(workload, m), cuda) for m in (2, 8)]
    assert found == [STOCK, OURS]


@pytest.mark.parametrize("target", ["adreno", "cuda"])
@pytest.mark.parametrize(
    ("kind", "shape"),
    [("take", (1, 9, 32)), ("take_backward", (1, 9, 32)), ("attention", (1, 2, 1, 16))],
)
def test_one_config_may_serve_two_ranges_of_rows(target, kind, shape):
    func = kernel_workload(kind, get_quantization("q0f16"), shape, parse_target(target)).prim_func()
    job = job_for(func, target, 16)
    default = job.plan.default_routes()[0]
    routes = [replace(default, max_rows=7), replace(default, max_rows=None)]
    built = job.plan.build(routes).with_attr("global_symbol", "main")
    assert tvm.tirx.build(built, parse_target(target)).imports


def test_a_gather_is_right_on_both_sides_of_stock(path):
    workload = kernel_workload(
        "take", get_quantization("q0f16"), (1, 9, 32), parse_target("adreno")
    )
    record(path, job_for(workload.prim_func(), "adreno", 16), STOCK)
    kernel = Kernel(workload.prim_func(), "adreno", "Gather", records=path)
    assert kernel.decision.reason.endswith("tuned: stock for 8 to 32 rows")
    kernel.check(workload, [7, 8, 33], 0)


def test_a_scatter_add_changes_strategy_unless_one_is_forced(path):
    workload = kernel_workload(
        "take_backward", get_quantization("q0f32"), (1, 9, 20), parse_target("adreno")
    )
    record(path, job_for(workload.prim_func(), "adreno", 16), "cached")
    kernel = Kernel(workload.prim_func(), "adreno", "ScatterAdd", records=path, sort_below=0)
    assert kernel.decision.reason.endswith("tuned: cached for 8 to 32 rows")
    kernel.check(workload, [7, 8, 33], 1e-6)
    assert reason(workload, path, scatter="sorted") == "sorted"


def test_where_stock_always_won_the_function_is_left_untouched(path):
    func = DECODE.prim_func().with_attr("global_symbol", "main")
    record(path, job_for(func, "adreno", 1), "Stock")
    scheduled, decision = schedule(func, "adreno", records=path)
    assert decision.rule is None and "stock measured faster" in decision.reason
    assert tir.same(scheduled, func)


def test_our_winners_serve_every_form_and_epilogue_but_stock_only_its_own_form(path):
    name = record(path, job_for(PREFILL.prim_func(), "adreno", 1), 2)
    record(path, job_for(PREFILL.prim_func(), "adreno", 8), STOCK)
    assert reason(DECODE, path).endswith(f"tuned: {name} for 1 rows")
    assert "stock" in reason(linear("q4f16_1", 72, 288, (1, "m"), "bias"), path)
    assert "stock" not in reason(linear("q4f16_1", 72, 288, ("m", 1)), path)
    assert "tuned" not in reason(linear("q4f16_0", 72, 288), path)


@pytest.mark.parametrize(
    ("best", "changes"), [(STOCK, {"kernels": "dlight_ext 0.0, TVM 0.26"}), ("gone", {})]
)
def test_a_stale_entry_is_skipped_with_one_warning(path, caplog, best, changes):
    record(path, job_for(DECODE.prim_func(), "adreno", 1), best, **changes)
    assert reason(DECODE, path) == reason(DECODE, path) == "row-fused"
    assert sum("skipping" in message for message in caplog.messages) == 1


def test_a_winner_that_failed_is_skipped(path, caplog):
    job = job_for(DECODE.prim_func(), "adreno", 1)
    record(path, job, job.names[2].upper(), failures={job.names[2]: "wrong"})
    assert reason(DECODE, path) == "row-fused" and "failed when it was tuned" in caplog.text


def test_stock_s_win_does_not_reach_an_epilogue_with_which_it_overruns(path, caplog):
    plain, biased = (linear("q4f16_0", 16, 64, epilogue=it) for it in ("none", "bias"))
    record(path, job_for(plain.prim_func(), "adreno", 2), STOCK)
    assert "stock" not in reason(biased, path) and "out of bounds" in caplog.text


def test_a_function_is_not_left_to_stock_where_stock_has_no_kernel(path, caplog):
    workload = kernel_workload(
        "take_backward", get_quantization("q0f32"), (1, 9, 20), parse_target("adreno")
    )
    record(path, job_for(workload.prim_func(), "adreno", 16), STOCK)
    assert reason(workload, path).startswith("direct") and "no GPU kernel" in caplog.text


def test_a_real_device_comes_before_a_stand_in_and_an_option_picks_among_them(path, caplog):
    job = job_for(DECODE.prim_func(), "adreno", 1)
    older = record(path, job, 2, device="Adreno 750")
    newer = record(path, job, 3, device="Adreno 830")
    record(path, job, STOCK, device="a CPU", stand_in=True)
    assert newer in reason(DECODE, path) and "DLIGHT_EXT_DEVICE chooses" in caplog.text
    assert older in reason(DECODE, path, device="adreno 750")
    assert "stock" in reason(DECODE, path, device="cpu") and "only a stand-in" in caplog.text
    with pytest.raises(InputError, match="it has 'Adreno 750', 'Adreno 830', 'a CPU'"):
        reason(DECODE, path, device="Mali")


def test_a_missing_or_damaged_file_stops_even_a_lenient_build(path, monkeypatch):
    monkeypatch.setenv("DLIGHT_EXT_RECORDS", str(path))
    with pytest.raises(InputError, match="no records file"):
        dlight_ext.explain(tvm.IRModule(), "adreno", strict=False)
    path.write_text("{")
    with pytest.raises(InputError, match="not valid JSON"):
        dlight_ext.rules.AdrenoMatmul(strict=False).apply(
            DECODE.prim_func(), parse_target("adreno"), False
        )
    assert dlight_ext.explain(DECODE.prim_func(), "adreno", enabled=False)[0].rule is None


@settings(derandomize=True, database=None, deadline=None)
@given(st.sets(st.integers(9, 600), max_size=6), st.sampled_from([None, 600]))
def test_routes_cover_every_row_count_once_and_keep_each_winner_near_its_own(counts, limit):
    winners = {rows: rows for rows in counts}
    winners = {rows: Route(None, name) for rows, name in winners.items()}
    routes = list(tuned._split(Route(limit, "default"), 9, limit or MAX_ROWS, winners))
    limits = [route.max_rows for route in routes]
    assert limits[-1] == limit and limits[:-1] == sorted(set(limits[:-1]) - {limit})
    for rows in range(9, 601):
        won_at = next(it.config for it in routes if rows <= (it.max_rows or rows))
        near = [it for it in counts if it / 2 <= rows and (rows <= 2 * it or it >= 256)]
        assert won_at in ([rows] if rows in counts else near or ["default"])


@pytest.mark.parametrize(
    ("quantization", "rows", "options"),
    [("q4f16_1", 3, {}), ("q3f16_0", 37, {}), ("q4f16_1", 21, {"activations": "int8"})],
)
def test_every_adreno_candidate_is_right(quantization, rows, options):
    workload = linear(quantization, 76, 1064, (rows,))
    job = job_for(workload.prim_func(), "adreno", rows, **options)
    assert len(job.names) > 5
    for name in job.names[1:]:
        Kernel(job.candidate(name), "adreno", None).check(workload, [rows], 1e-2)


def test_the_option_is_an_absolute_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Options(records="a b.json").records == str(tmp_path / "a b.json")
    with pytest.raises(InputError, match="records=3"):
        Options(records=3)
