import runpy

import pytest

from dlight_ext import configure, tir
from dlight_ext.measure.check.case import Check
from dlight_ext.measure.check.reproducer import restored, write_reproducer
from dlight_ext.measure.check.spans import spans
from dlight_ext.measure.check.verify import taken_functions
from dlight_ext.targets import parse_target
from tests import indexing
from tests.harness import compile_for, linear
from tests.recording import job_for, record


def described(func, target, **options):
    found = spans(compile_for(func, target, **options), 10)
    return [str(span) + " by stock" * (span.side == "stock") for span in found]


@pytest.mark.parametrize(
    ("leading", "expected"),
    [
        (("m",), ["1 to 2", "3 to 4", "5 to 8", "9 or more"]),
        ((3, "m"), ["3", "6", "9 or more"]),
        ((2, 3), ["6"]),
    ],
)
def test_each_branch_has_its_row_counts(leading, expected):
    assert described(linear("q4f16_1", 8, 32, leading).prim_func(), "adreno") == expected


def test_the_gates_thresholds_count_indices():
    func = indexing.take_backward((9, 8), indexing.N)
    found = described(func, "cuda", sort_from=20, sort_below=60)
    assert found == ["1 to 19", "20 to 59", "60 or more"]


def test_records_add_branches_and_travel_with_a_reproducer(tmp_path):
    func, path, target = linear("q4f16_1", 64, 64).prim_func(), tmp_path / "r.json", "adreno"
    record(path, job_for(func, target, 4), "stock")
    assert "3 to 4 by stock" in described(func, target, records=path)
    # The file's last entry picks the device, and belongs to another workload.
    record(path, job_for(func, target, 4), 1, device="another GPU")
    record(path, job_for(func, target, 4), 1, workload="another layer")
    with configure(records=path):
        (function,) = taken_functions([("f", func)], parse_target(target))
        function.checks.append((Check(3, None, None, "it failed"), None))
        script = write_reproducer(tmp_path, function, parse_target(target), "a device")
    path.unlink()
    with restored(runpy.run_path(str(script))["CASE"]) as verification:
        assert tir.same(verification.functions[0].compiled.scheduled, function.compiled.scheduled)
