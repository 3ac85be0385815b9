import json
import resource
import runpy
import sys
from contextlib import contextmanager

import pytest
from tvm import tirx

from dlight_ext import tir
from dlight_ext.cli import verify as command
from dlight_ext.gpu.adreno import prescaling, shared_matmul
from dlight_ext.gpu.tiles import Fragment
from dlight_ext.measure.bench import shapes as bench_shapes
from dlight_ext.measure.check import verify
from dlight_ext.measure.check.case import Check
from dlight_ext.measure.check.session import About
from dlight_ext.measure.reference import sizes
from dlight_ext.measure.reference.nests import NoReferenceError
from dlight_ext.rules.plan import Plan
from tests.cli.running import refusal_of, report_of, run
from tests.devices.cuda_kernels import needs_emulator
from tests.rpc_server import rpc_server
from tests.workloads.tiny_models import write_model

TAKE = ("--kernel", "take", "--quantization", "q0f16", "--shape", "5,9,16")
AWKWARD_NAME = "a'''\"\"\"\n/../{0}\\"


def plant(monkeypatch, change):
    """Every plan's kernels get `change` applied to each of their stores to the result."""
    build = Plan.build

    def planted(plan, routes):
        func, result = build(plan, routes), plan.func.params[-1]

        def store(it):
            return change(it, plan.rows) if it.buffer.same_as(result) else it

        return func.with_body(tir.rewrite(func.body, tirx.BufferStore, store))

    monkeypatch.setattr(Plan, "build", planted)


@needs_emulator
def test_a_model_is_verified_as_far_as_the_emulator_has_time(
    capfd, monkeypatch, tmp_path, no_children
):
    write_model(tmp_path, num_hidden_layers=1)
    found, taken = [], verify.taken_functions

    def two(named, *arguments):
        """Every function gets a twin. Two are run, as each takes seconds to compile."""
        found.extend(taken([*named, *((f"{name}_twin", f) for name, f in named)], *arguments))
        gather = next(it for it in found if it.compiled.decision.rule == "Gather")
        linear = next(it for it in found if "GEMM" in it.compiled.decision.reason)
        monkeypatch.setattr(verify, "_EMULATOR_WORK", sizes.work(linear.compiled.func, 20, 1)[0])
        return [gather, linear]

    monkeypatch.setattr(command, "taken_functions", two)
    report = report_of(capfd, "verify", tmp_path, "--target", "cuda")
    gather, linear = report["functions"]
    assert len(found) >= 5 and all(f"{it.names[0]}_twin" in it.names for it in found)
    assert [check["rows"] for check in gather["checks"]] == [1, 131] and gather["same_as"]
    assert [check["rows"] for check in linear["checks"]] == [1, 4, 5, 16, 17]
    assert all(0 < check["error"] < check["tolerance"] for check in linear["checks"])
    assert linear["not_covered"][0] == "the branch for 17 to 32 rows, past 17"
    assert (report["failed"], report["stopped"], report["quantization"]) == (0, None, "q4f16_1")
    assert "ok, in part" in command.format_report(report)


def test_a_wrong_kernel_fails_with_a_reproducer_of_the_fewest_rows(capfd, monkeypatch, tmp_path):
    def wrong_from_seven_rows(store, rows):
        doubled = tirx.BufferStore(store.buffer, store.value + store.value, store.indices)
        return tirx.IfThenElse(rows >= 7, doubled, store)

    for module in (bench_shapes, command):
        monkeypatch.setattr(module, "function_name", lambda *_: AWKWARD_NAME)
    folder = tmp_path / "föl der"
    with monkeypatch.context() as patch:
        plant(patch, wrong_from_seven_rows)
        status, out, err = run(capfd, "verify", *TAKE, "--reproducers", folder, "--json")
        (function,), (script,) = json.loads(out)["functions"], folder.iterdir()
        assert status == 1 and "1 of 1 functions failed" in err
        assert function["failure"].startswith("at 7 rows, T_take[")
        assert function["reproducer"] == str(script) and script.stat().st_size < 8000

        monkeypatch.setattr(sys, "argv", [str(script)])
        with pytest.raises(SystemExit, match="1"):
            runpy.run_path(str(script), run_name="__main__")
        assert "at 7 rows" in capfd.readouterr().out
    case = runpy.run_path(str(script))["CASE"]
    assert case["function"] == AWKWARD_NAME
    with rpc_server() as remote:  # Without the fault, and on another device.
        monkeypatch.setattr(sys, "argv", [str(script), "--rpc", str(remote)])
        assert command.reproduce(case) == 0
    out = capfd.readouterr().out
    assert "it is right" in out and str(remote) in out and "verify had found: T_take[" in out


def test_a_sum_of_all_k_in_float16_fails(capfd, monkeypatch, tmp_path, no_children):
    @contextmanager
    def one_run(accumulator, dtype):
        run = Fragment("run", accumulator.shape, dtype)
        for i, total in enumerate(accumulator.flat):
            run.flat[i] = tir.cast(total, dtype)
        yield run
        for i, total in enumerate(run.flat):
            accumulator.flat[i] = tir.cast(total, "float32")

    monkeypatch.setattr(shared_matmul, "_run", one_run)
    for name in ("_ACTIVATION_EXPONENT", "_WEIGHT_EXPONENT"):  # So that it stays finite.
        monkeypatch.setattr(prescaling, name, 0)
    shape = "--shape", "9,16,4096", "--quantization", "q8f16_1"
    status, out, _ = run(capfd, "verify", *shape, "--reproducers", tmp_path)
    assert status == 1 and "at 9 rows" in out and "OpenCL driver: " in out


def test_a_crash_is_reported_and_the_next_function_still_runs(capfd, monkeypatch, tmp_path):
    def past_the_end(store, rows):
        row, *others = store.indices
        is_first = tir.constant(store.buffer.shape[-1]) == 16
        return tirx.BufferStore(store.buffer, store.value, [row + 4096 * is_first, *others])

    plant(monkeypatch, past_the_end)
    monkeypatch.chdir(tmp_path)
    status, out, _ = run(capfd, "verify", *TAKE, "--shape", "5,9,24")
    assert status == 1 and "at 1 rows, the process that ran it was killed by signal" in out
    assert "1 of 2 distinct functions are right" in out and len(list(tmp_path.iterdir())) == 1


@pytest.fixture
def calls(monkeypatch):
    """The row counts that are run, on a stand-in that finds every call right."""
    made = []

    def check(verification, scheduled, case, side):
        made.append(case.rows)
        return Check(case.rows, 0.0, 1.0, None)

    monkeypatch.setattr(verify.Child, "call", lambda *_: About("a stand-in", "", True, True))
    monkeypatch.setattr(verify.Verification, "_check", check)
    return made


def test_the_shapes_rows_run_after_fewer_were_left_out(capfd, monkeypatch, calls):
    monkeypatch.setattr(verify, "_STAND_IN_WORK", 1)
    (function,) = report_of(capfd, "verify", *TAKE[:-1], "200,9,16")["functions"]
    assert calls == [1, 200]
    assert function["not_covered"] == ["the branch for 1 or more rows, at 131"]


def test_a_function_without_a_reference_is_no_success(capfd, monkeypatch, calls):
    def beyond(*_):
        raise NoReferenceError("it calls clz")

    monkeypatch.setattr(sizes, "has_symbolic_columns", beyond)
    status, out, err = run(capfd, "verify", *TAKE)
    assert status == 1 and "1 of 1 functions could not be checked" in err
    assert "not run" in out and "it calls clz" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--target", "tpu:v6e"], "bench --target tpu"),
        (["--target", "llvm", "--shape", "2,8,32"], "take no function"),
        (["--shape", "2,8,32", "--rpc-timeout", "0"], "positive number"),
        (["--shape", "2,8,32", "--rpc-timeout", "9999999999"], "up to 2592000"),
        (["--shape", "2,8,32", "--reproducers", __file__], "is not a folder"),
    ],
)
def test_refusals(capfd, arguments, cause):
    assert cause in refusal_of(capfd, "verify", *arguments)


def test_a_shape_that_cannot_fit_in_memory_is_refused_before_any_work(capfd, monkeypatch):
    monkeypatch.setattr(resource, "getrlimit", lambda _: (6 * 10**9, 6 * 10**9))
    monkeypatch.setattr(verify, "Child", lambda *_: pytest.fail("it went on"))
    line = refusal_of(capfd, "verify", "--shape", "32768,32768,64")
    assert "needs at least 19.4 GB of memory" in line


def test_more_experts_than_the_limit_are_refused(capfd):
    arguments = "--kernel", "experts", "--shape", "1,8,32", "--experts", "16385,2"
    assert "EXPERTS is 16,385, and the limit is 16,384" in refusal_of(capfd, "verify", *arguments)
