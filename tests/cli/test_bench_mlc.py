"""`bench` and `explain` on a folder that MLC-LLM converted."""

import pytest

from tests.cli.running import refusal_of, report_of
from tests.mlc_llm_support import dlight_ext, needs_mlc_llm
from tests.workloads.tiny_models import write_model

pytestmark = needs_mlc_llm


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    source, converted = (tmp_path_factory.mktemp(name) for name in ("source", "converted"))
    write_model(source, num_hidden_layers=1, dtype="f2")
    shared = (source, "--quantization", "q4f16_1", "-o", converted)
    for step in (["gen_config", "--conv-template", "LM"], ["convert_weight", "--device", "cpu"]):
        done = dlight_ext("mlc", *step, *shared)
        assert done.returncode == 0, done.stderr
    return converted


def test_both_sides_run_and_agree(capfd, folder, tmp_path, monkeypatch):
    monkeypatch.setenv("DLIGHT_EXT_CACHE", str(tmp_path))
    short = ("--prompt-tokens", 19, "--decode-tokens", 1, "--answer-tokens", 2, "--repeats", 1)
    report = report_of(capfd, "bench", folder, "--prompt", "hello world", *short)
    assert report["quantization"] == "q4f16_1" and report["dlight_ext"]["functions_taken"] >= 4
    assert report["logits"]["difference"] < 0.02
    assert report["stock"]["text"] == report["dlight_ext"]["text"] != ""
    stock, ours = (report[side]["function_seconds"]["prefill"] for side in ("stock", "dlight_ext"))
    # Ours are stock's functions, some of them joined.
    assert len(ours) < len(stock)
    for name in stock:
        assert any(name.removeprefix("fused_") in joined for joined in ours), name
    assert min(report[side]["prefill_tok_s"] for side in ("stock", "dlight_ext")) > 0


def test_explain_reads_no_weights_but_bench_checks_them(capfd, folder, tmp_path):
    for path in folder.iterdir():
        (tmp_path / path.name).write_bytes(
            path.read_bytes()[: -1 if path.suffix == ".bin" else None]
        )
    assert "params_shard_0.bin is truncated" in refusal_of(capfd, "bench", tmp_path)
    functions = report_of(capfd, "explain", tmp_path)["functions"]
    taken = [entry for entry in functions if entry["rule"] == "AdrenoMatmul"]
    assert any("N=128 K=256" in entry["shape"] and "int4 NK" in entry["format"] for entry in taken)
