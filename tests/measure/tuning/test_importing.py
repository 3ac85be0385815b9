import json

import pytest

from dlight_ext.records import STOCK, read_entries
from dlight_ext.rules.tuned import kernels_version
from tests.cli.running import refusal_of, report_of, run
from tests.harness import linear
from tests.recording import job_for


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mes réglages" / "records.json"


def results(**changes):
    """What an exported folder writes, with made-up times."""
    names = job_for(linear("q4f16_1", 64, 512).prim_func(), "cuda:sm_90", 4).names

    def shape(m, stock, others):
        sides = {"stock": {"seconds": stock}, "dlight_ext": {"seconds": 5.0}, "others": others}
        return {"m": m, "n": 64, "k": 512, **sides}

    fast = {names[2]: {"seconds": 4.0}, names[3]: {"seconds": 1.0, "failure": "wrong"}}
    shapes = [shape(4, 9.0, fast | {"cublas_fp16": {"seconds": 0.1}}), shape(64, 4.99, {})]
    shapes.append(shape(2, 9.0, {names[2]: {"seconds": 4.99}}))
    return names, {
        **{"device": "H100", "stand_in": False, "timed": True, "target": "cuda:sm_90"},
        **{"quantization": "q4f16_1", "kernel": "linear", "options": {}, "shapes": shapes},
        "kernels": kernels_version(),
        **changes,
    }


RAN_STOCK_TWICE = {
    **{"m": 4, "n": 64, "k": 512, "rule": None, "others": {}},
    **{"stock": {"seconds": 2.0}, "dlight_ext": {"seconds": 1.9}},
}


def test_importing_takes_the_fastest_right_candidate_beyond_noise(capfd, path, tmp_path):
    names, document = results()
    (tmp_path / "results.json").write_text(json.dumps(document), "utf-8-sig")
    status, out, _ = run(capfd, "tune", "--import", tmp_path, "--records", path)
    assert status == 0 and f"Left out {names[3]}" in out
    assert [entry.best for entry in read_entries(path)] == [names[2], STOCK, names[1]]


def test_importing_knows_the_default_for_the_sm_count_that_was_measured(capfd, path, tmp_path):
    shape = RAN_STOCK_TWICE | {"k": 8192, "rule": "CudaMatmul"}
    document = results(shapes=[shape], options={"sm_count": 1})[1]
    (tmp_path / "results.json").write_text(json.dumps(document))
    report = report_of(capfd, "tune", "--import", tmp_path, "--records", path)
    assert report["entries"][0]["best"] == "8 warps, K in 1, 2 column groups"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"timed": False}, "has no times"),
        ({"kernels": "older"}, "is stale"),
        ({"shapes": [{"m": -1}]}, "m must be"),
        ({"shapes": []}, "no shape"),
        ({"shapes": [RAN_STOCK_TWICE]}, "no shape"),
        ({"target": None}, "target is missing"),
    ],
)
def test_results_that_cannot_be_imported(capfd, path, tmp_path, changes, cause):
    (tmp_path / "a.json").write_text(json.dumps(results(**changes)[1]))
    assert cause in refusal_of(capfd, "tune", "--import", tmp_path / "a.json", "--records", path)
    assert not path.exists()
