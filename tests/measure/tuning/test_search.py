import pytest
import tvm

from dlight_ext.measure.tuning import search
from dlight_ext.measure.tuning.jobs import model_jobs
from dlight_ext.measure.tuning.lane import Lane
from dlight_ext.options import Options
from dlight_ext.records import STOCK
from dlight_ext.targets import parse_target
from tests.harness import linear
from tests.recording import job_for, record


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mes réglages" / "records.json"


@pytest.mark.parametrize(("again", "order"), [(False, [2, 4]), (True, [4, 3, 2, 1])])
def test_which_cases_a_later_run_measures(monkeypatch, path, again, order):
    measured, func = [], linear("q4f16_1", 40, 64).prim_func()
    jobs = {rows: job_for(func, "adreno", rows) for rows in (1, 2, 3, 4)}
    for rows, best in ((3, STOCK), (2, "gone"), (1, 1)):
        record(path, jobs[rows], best)

    def compare(lane, job, *_):
        measured.append(job.rows)
        return {STOCK: 1.0}

    monkeypatch.setattr(Lane, "start", lambda lane: setattr(lane, "device", ("a GPU", False)))
    monkeypatch.setattr(Lane, "compare", compare)
    tuning = search.Search(list(jobs.values()), path, search.Limits(again=again))
    tuning.run(parse_target("adreno"), None)
    assert measured == order


def test_only_row_counts_that_a_function_can_have_are_tuned():
    mod = tvm.IRModule({"main": linear("q4f16_1", 40, 64, (3, "m")).prim_func()})
    jobs = model_jobs(mod, parse_target("adreno"), 1, Options(), [2, 3, 8])
    assert [job.rows for job in jobs] == [3, 9]
