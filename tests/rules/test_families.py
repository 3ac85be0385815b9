"""A kernel family from outside the package, and what the tools make of it with no other edit."""

from dataclasses import dataclass

import pytest

from dlight_ext import DlightExtError, configure, tir
from dlight_ext.devices import mesa
from dlight_ext.gpu import building as b
from dlight_ext.gpu.epilogue import store_outputs
from dlight_ext.patterns import Linear, Refusal
from dlight_ext.records import read_entries
from dlight_ext.rules import BACKENDS, Code, Family, Gather, catalog
from dlight_ext.rules.base import Rule
from tests.cli.running import report_of
from tests.devices.cuda_kernels import TARGET as CUDA
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import Kernel, compile_for, linear
from tests.recording import job_for, record

SHAPE = ("--shape", "3,40,64")


@dataclass(frozen=True)
class Threads:
    count: int

    def __str__(self):
        return f"toy with {self.count} threads"


class Toy(Family):
    """A thread for each result, for up to 3 rows."""

    takes = Linear

    def limits(self):
        return [3]

    def default(self, max_rows):
        if self.plan.linear.depth > 64:
            raise Refusal("the toy is for short sums")
        return Threads(32) if max_rows is not None and max_rows <= 3 else None

    def candidates(self, config, max_rows):
        return [config, Threads(64)]

    def kind(self, config):
        return str(config)

    def code(self, config, max_rows):
        layer = self.plan.linear

        def kernel():
            sizes = b.int32(layer.n.extent), b.int32(layer.row_count)
            with b.grid(*sizes, config.count, 1) as (n, row):
                total = b.variable("total", tir.cast(0, "float32"))
                with b.rolled_loop(layer.depth, "k") as k:
                    weight = tir.substitute(layer.weights.value, {layer.n.var: n, layer.k.var: k})
                    x = tir.cast(layer.activation_at(row, k), "float32")
                    b.assign(total, total + x * tir.cast(weight, "float32"))
                store_outputs(layer, row, n, [total])

        return Code([b.build(kernel)])


@pytest.fixture(autouse=True)
def toy(monkeypatch, no_children):
    for backend in BACKENDS.values():
        monkeypatch.setattr(backend, "families", [Toy, *backend.families])


def test_explain_names_it_and_the_next_family_goes_on(capfd):
    (function,) = report_of(capfd, "explain", *SHAPE)["functions"]
    assert function["reason"].startswith("toy with 32 threads up to 3 rows; row-fused up to 8 rows")


def test_a_family_that_refuses_hands_on():
    assert compile_for(linear("q4f16_1", 8, 96, (2,)).prim_func(), "adreno").decision.reason == (
        "row-fused"
    )


def test_a_rule_that_refuses_hands_on_and_the_one_that_knew_most_says_why(monkeypatch):
    class Eager(Gather):
        concerns = Rule.concerns

    monkeypatch.setattr(catalog, "RULES", [Eager(), *catalog.RULES])
    assert compile_for(linear("q4f16_1", 8, 64).prim_func(), "adreno").plan
    left = compile_for(linear("q0f16", 8, 64, (1,)).prim_func(), "adreno")
    assert "single row" in left.decision.reason and left.scheduled is left.func


def test_verify_runs_its_branch(capfd):
    (function,) = report_of(capfd, "verify", *SHAPE)["functions"]
    assert function["failure"] is None
    assert [check["rows"] for check in function["checks"]][:3] == [1, 3, 4]


@pytest.mark.parametrize("target", ["adreno", pytest.param(CUDA, marks=needs_emulator)])
def test_inspect_counts_its_kernel(capfd, target):
    if target == "adreno" and not has_mesa():
        pytest.skip("needs Mesa")
    (kernel,) = report_of(capfd, "inspect", *SHAPE, "--target", target)["dlight_ext"]["kernels"]
    assert (kernel["grid"], kernel["block"]) == ([2, 3, 1], [32, 1, 1])


def has_mesa():
    try:
        return mesa.Mesa.find()
    except DlightExtError:
        return None


def test_tune_times_it_beside_the_other_families(capfd, tmp_path):
    report_of(capfd, "tune", *SHAPE, "--repeats", 1, "--records", tmp_path / "records.json")
    (entry,) = read_entries(tmp_path / "records.json")
    toys = {"toy with 32 threads", "toy with 64 threads"}
    assert set(entry.seconds) == {
        "stock",
        *toys,
        "32 column groups, K in 4",
        "4x4 tiles, 32x4 threads",
        "8x8 tiles, 16x8 threads",
    }


@pytest.mark.parametrize("best", ["toy with 64 threads", "4x4 tiles, 32x4 threads"])
def test_records_choose_among_the_families(tmp_path, best):
    workload, path = linear("q4f16_1", 40, 64), tmp_path / "records.json"
    record(path, job_for(workload.prim_func(), "adreno", 3), best)
    with configure(records=path):
        kernel = Kernel(workload.prim_func(), "adreno", "AdrenoMatmul")
    assert f"tuned: {best} for 2 to 3 rows" in kernel.decision.reason
    kernel.check(workload, [1, 3, 4, 9], 2e-3)
