"""`bench` on CUDA, which without a GPU checks results and reports no speed."""

import pytest

from dlight_ext.devices import open_device
from dlight_ext.targets import parse_target
from tests.cli.running import refusal_of, report_of, run
from tests.workloads.tiny_models import write_model

SIDES = ("stock", "dlight_ext")


@pytest.fixture(autouse=True)
def emulated():
    if not open_device(parse_target("cuda")).is_stand_in:
        pytest.skip("this machine has a GPU")


@pytest.mark.parametrize("quantization", ["q4f16_0", "q4bf16_1"])
def test_shapes_are_checked_and_not_timed(capfd, quantization):
    arguments = ("--target", "cuda", "--quantization", quantization, "--shape", "3,40,128")
    report = report_of(capfd, "bench", *arguments)
    (shape,) = report["shapes"]
    assert "emulator" in report["device"] and not report["timed"] and shape["speedup"] is None
    for side in SIDES:
        assert shape[side]["seconds"] is None and 0 < shape[side]["error"] < 0.02


def test_a_model_is_compared_and_not_timed(capfd, tmp_path, monkeypatch):
    monkeypatch.setenv("DLIGHT_EXT_CACHE", str(tmp_path / "cache"))
    write_model(tmp_path, num_hidden_layers=1, hidden_size=64, num_attention_heads=2)
    short = ("--prompt-tokens", 5, "--decode-tokens", 1, "--answer-tokens", 2)
    arguments = ("bench", tmp_path, "--target", "cuda", "--prompt", "hello", *short)
    report = report_of(capfd, *arguments)
    assert report["logits"]["difference"] < 0.02
    assert report["stock"]["text"] == report["dlight_ext"]["text"] != ""
    for side in SIDES:
        assert report[side]["prefill_tok_s"] is report[side]["decode_tok_s"] is None
    status, out, _ = run(capfd, *arguments)
    assert status == 0 and "reports no speed" in out and "tok/s" not in out


def test_there_is_nothing_to_plot(capfd, tmp_path):
    arguments = ("--target", "cuda", "--shape", "1,8,32", "--plot", tmp_path / "plot.png")
    assert "reports no speed" in refusal_of(capfd, "bench", *arguments)
