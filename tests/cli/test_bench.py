import itertools
import json
import os
import statistics
import time

import numpy as np
import pytest
import tvm

from dlight_ext.cli.bench_text import format_report
from dlight_ext.devices import Device, opencl_kernels
from dlight_ext.measure import models
from dlight_ext.measure.runner import ModelRunner
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.linear import LinearWorkload
from tests.cli.running import refusal_of, report_of, run
from tests.model_builds import quick_model_builds, without_unused_attention
from tests.rpc_server import rpc_server
from tests.workloads.tiny_models import WORDS, reference_logits, write_model

SIDES = ("stock", "dlight_ext")
SHORT = ("--prompt", "hello", "--prompt-tokens", 19, "--decode-tokens", 1, "--answer-tokens", 1)
SHAPES = ("--shape", "17,40,64", "--shape", "3,8,32")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """A tiny checkpoint, whose tests share a cache so that it is compiled once."""
    folder = tmp_path_factory.mktemp("model")
    with pytest.MonkeyPatch.context() as patch:
        quick_model_builds(patch, tmp_path_factory.mktemp("cache"))
        without_unused_attention(patch)
        yield folder, *write_model(folder, num_hidden_layers=1)


def first_word(config, tensors):
    weights, q4 = dict(tensors), get_quantization("q4f16_1")
    for name, tensor in tensors.items():
        if tensor.ndim == 2:
            weights[name] = q4.reference(q4.quantize(tensor), tensor.shape[1])
    prompt = [WORDS.index(word) for word in ("<s>", "user", "hello", "bot")]
    return f"w{reference_logits(config, weights, prompt)[-1].argmax()}"


def server_that_exits(prefix, launch):
    """An RPC server that exits at that launch of the kernels with that prefix."""

    def setup():
        original, launches = opencl_kernels.Kernel.__call__, []

        def call(kernel, *arguments):
            if kernel.name.startswith(prefix):
                launches.append(kernel.name)
                if len(launches) == launch:
                    os._exit(0)
            original(kernel, *arguments)

        opencl_kernels.Kernel.__call__ = call

    return rpc_server(setup)


def test_a_model_is_measured_on_both_sides(capfd, model, tmp_path):
    folder, config, tensors = model
    report = report_of(capfd, "bench", folder, *SHORT, "--plot", tmp_path / "new" / "plot.svg")
    assert "CPU OpenCL" in report["device"] and report["stand_in"] and report["timed"]
    for side in SIDES:
        result = report[side]
        assert result["text"] == first_word(config, tensors)
        for phase in ("prefill", "decode"):
            runs = result["runs_tok_s"][phase]
            assert len(runs) == 3 and result[f"{phase}_tok_s"] == statistics.median(runs) > 0
            assert result["function_seconds"][phase][f"{phase}_down_proj"] > 0
        # The embedding, four linears, the KV cache's three and the output layer, at the least.
        assert min(result["launches"].values()) >= 9
    rates = [report[side]["prefill_tok_s"] for side in SIDES]
    assert report["speedup"]["prefill"] == rates[1] / rates[0]
    assert report["logits"]["agree"] and report["logits"]["positions"] == 2
    assert report["dlight_ext"]["functions_taken"] == 16 and report["stopped"] is None
    assert "not a GPU's speed" in (tmp_path / "new" / "plot.svg").read_text()


def test_a_second_run_builds_nothing_and_reads_as_a_table(capfd, model, monkeypatch):
    report_of(capfd, "bench", model[0], *SHORT)
    monkeypatch.setattr(models.BuiltinModel, "_compile", None)
    monkeypatch.setattr(models, "write_weights", None)
    status, out, _ = run(capfd, "bench", model[0], *SHORT)
    assert status == 0
    for part in (
        "prefill, 19 tokens",
        "prefill_down_proj",
        "all that we fuse",
        "Logits:  agree",
        "a decoded token",
        "not a GPU's",
    ):
        assert part in out
    assert f"dlight_ext: {first_word(*model[1:])}" in out


def test_several_prompt_lengths_are_timed_and_plotted(capfd, model, tmp_path):
    arguments = "bench", model[0], *SHORT, "--prompt-tokens", "19,4", "--plot", tmp_path / "a.svg"
    report = report_of(capfd, *arguments)
    assert report["prompt_tokens"] == 19
    for side in SIDES:
        runs = report[side]["prefill_runs_by_tokens"]
        assert list(runs) == ["4", "19"] and len(runs["4"]) == 3
        assert runs["19"] == report[side]["runs_tok_s"]["prefill"]
        assert len(report[side]["decode_runs_by_tokens"]["4"]) == 3
    assert list(report["logits"]["difference_by_tokens"]) == ["4", "19"]
    assert "tokens in the prompt" in (tmp_path / "a.svg").read_text()
    assert "prefill, 4 tokens" in run(capfd, *arguments)[1]
    assert "list of lengths" in refusal_of(capfd, "bench", "--prompt-tokens", "1,024")


def test_a_device_that_reports_no_speed_only_compares(capfd, model, monkeypatch):
    monkeypatch.setattr(Device, "reports_speed", False)
    report = report_of(capfd, "bench", model[0], *SHORT)
    assert report["logits"]["agree"] and not report["timed"]
    for side in SIDES:
        assert report[side]["text"] == first_word(*model[1:])
        assert report[side]["prefill_tok_s"] is report[side]["decode_tok_s"] is None
    status, out, _ = run(capfd, "bench", model[0], *SHORT)
    assert status == 0 and "reports no speed" in out and "tok/s" not in out


def test_logits_that_disagree_fail_the_command(capfd, model, monkeypatch):
    rng = np.random.default_rng(0)
    monkeypatch.setattr(ModelRunner, "logits", lambda _: rng.standard_normal(100))
    status, out, err = run(capfd, "bench", model[0], *SHORT)
    assert status == 1 and "DISAGREE" in out
    assert err.splitlines()[-1] == "dlight-ext: the two sides' logits disagree or are not finite"


def test_a_model_over_rpc_keeps_its_results_when_the_connection_drops(capfd, model):
    # Each side embeds once to answer, twice for the logits, and twice in each repeat.
    with server_that_exits("embed_tokens", launch=11) as remote:
        status, out, err = run(capfd, "bench", model[0], *SHORT, "--rpc", remote, "--json")
    report = json.loads(out)
    assert status == 1 and "connection was lost" in err.splitlines()[-1]
    assert "connection was lost" in report["stopped"] and str(remote) in report["device"]
    assert report["logits"]["agree"] and report["stock"]["launches"]["decode"] is None
    assert "Launches were not counted" in format_report(report)
    for side in SIDES:
        assert report[side]["text"] == first_word(*model[1:])
        assert report[side]["runs_tok_s"]["prefill"] == [report[side]["prefill_tok_s"]]


def test_shapes_are_checked_timed_and_drawn(capfd, tmp_path):
    report = report_of(capfd, "bench", *SHAPES, "--repeats", 2, "--plot", tmp_path / "plot.PNG")
    assert [(s["m"], s["n"], s["k"]) for s in report["shapes"]] == [(17, 40, 64), (3, 8, 32)]
    for shape in report["shapes"]:
        assert shape["rule"] == "AdrenoMatmul"
        assert shape["speedup"] == shape["stock"]["seconds"] / shape["dlight_ext"]["seconds"]
        for side in SIDES:
            assert 0 < shape[side]["error"] < 5e-3 and len(shape[side]["runs_seconds"]) == 2
    assert (tmp_path / "plot.PNG").read_bytes().startswith(b"\x89PNG")


def test_a_wrong_kernel_gets_no_time_and_fails_the_command(capfd, monkeypatch):
    reference = LinearWorkload.reference
    monkeypatch.setattr(LinearWorkload, "reference", lambda *a: reference(*a) * 1.1)
    status, out, err = run(capfd, "bench", *SHAPES[:2])
    assert status == 1 and "17,40,64: the dlight_ext result is wrong" in err
    rows = [line.split() for line in out.splitlines() if line.startswith("17,40,64 ")]
    assert [row[-2:] for row in rows] == [["-", "-"], ["-", "-"]]


def test_shapes_over_rpc_keep_their_results_when_a_call_times_out(capfd):
    def hang_at_the_second_shape():
        upload, count = tvm.get_global_func("tvm.rpc.server.upload"), itertools.count()

        def upload_or_hang(*arguments):
            return upload(*arguments) if next(count) < len(SIDES) else time.sleep(600)

        tvm.register_global_func("tvm.rpc.server.upload", upload_or_hang, override=True)

    with rpc_server(hang_at_the_second_shape) as remote:
        status, out, err = run(
            capfd, "bench", *SHAPES, "--rpc", remote, "--rpc-timeout", 8, "--json"
        )
    assert status == 1 and "no answer within 8 s" in err.splitlines()[-1]
    done, cut = json.loads(out)["shapes"]
    assert done["speedup"] > 0 and done["dlight_ext"]["error"] < 5e-3
    assert cut["speedup"] is None
