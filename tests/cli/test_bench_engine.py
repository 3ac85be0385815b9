"""`bench --engine mlc`. Most of it needs MLC-LLM's C++ library, built for this TVM."""

import pytest

from dlight_ext.errors import SetupError
from dlight_ext.mlc.engine import require_engine
from tests.cli.running import refusal_of, report_of, run
from tests.cli.test_bench import SIDES, first_word
from tests.mlc_llm_support import made_up_checkout
from tests.workloads.tiny_models import write_model


def test_without_an_engine_it_says_where_to_get_one(capfd, monkeypatch, tmp_path):
    made_up_checkout(tmp_path)
    monkeypatch.setenv("MLC_LLM_SOURCE_DIR", str(tmp_path))
    status, out, err = run(capfd, "bench", "--engine", "mlc")
    assert (status, out) == (1, "") and "engine is not installed" in err and "llm.mlc.ai" in err


@pytest.mark.parametrize(
    "arguments", [["--shape", "1,8,8"], ["--rpc", "127.0.0.1:9"], ["--export", "kit"]]
)
def test_the_engine_runs_models_here(capfd, arguments):
    refusal = refusal_of(capfd, "bench", "--engine", "MLC", *arguments)
    assert f"does not go with {arguments[0]}" in refusal


def test_both_libraries_answer_in_the_engine(capfd, monkeypatch, tmp_path):
    try:
        require_engine()
    except SetupError as error:
        pytest.skip(str(error))
    monkeypatch.setenv("DLIGHT_EXT_CACHE", str(tmp_path / "cache"))
    config, tensors = write_model(tmp_path / "model", num_hidden_layers=1, dtype="f2")
    short = ("--prompt", "hello", "--prompt-tokens", 19, "--decode-tokens", 2, "--answer-tokens", 1)
    report = report_of(capfd, "bench", tmp_path / "model", "--engine", "mlc", *short)
    assert report["engine"] == "mlc" and report["logits"]["difference"] < 0.02
    for side in SIDES:
        assert report[side]["text"].strip() == first_word(config, tensors)
        assert [len(runs) for runs in report[side]["runs_tok_s"].values()] == [3, 3]
    assert report["dlight_ext"]["functions_taken"] >= 4 and min(report["speedup"].values()) > 0
