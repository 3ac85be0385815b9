import json

import numpy as np
import pytest

from dlight_ext.errors import DeviceError
from dlight_ext.measure.bench import perplexity
from dlight_ext.measure.runner import ModelRunner
from dlight_ext.workloads.formats import get_quantization
from tests.cli.running import refusal_of, report_of, run
from tests.model_builds import quick_model_builds, without_unused_attention
from tests.workloads.tiny_models import reference_logits, write_json, write_model

CONTEXT = 40
TOKENS = np.random.default_rng(1).integers(7, 100, 120).tolist()


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """A tiny checkpoint and a text, whose tests share a cache so that it is compiled once."""
    folder = tmp_path_factory.mktemp("model")
    (folder / "text.txt").write_text(" ".join(f"w{token}" for token in TOKENS))
    with pytest.MonkeyPatch.context() as patch:
        quick_model_builds(patch, tmp_path_factory.mktemp("cache"))
        without_unused_attention(patch)
        yield folder, *write_model(folder, num_hidden_layers=1, max_position_embeddings=CONTEXT)


@pytest.fixture
def command(model):
    return "bench", model[0], "--perplexity", model[0] / "text.txt", "--perplexity-tokens", 99


def reference_perplexity(config, tensors, count):
    weights, q4 = dict(tensors), get_quantization("q4f16_1")
    for name, tensor in tensors.items():
        if tensor.ndim == 2:
            weights[name] = q4.reference(q4.quantize(tensor), tensor.shape[1])
    windows = [TOKENS[first : min(first + CONTEXT, count)] for first in range(0, count, CONTEXT)]
    odds = np.exp(np.concatenate([reference_logits(config, weights, it) for it in windows]))
    chances = odds[np.arange(count), TOKENS[1 : count + 1]] / odds.sum(axis=1)
    return np.exp(-np.log(chances).mean())


def test_every_side_has_the_perplexity_of_float64(capfd, model, command):
    report = report_of(capfd, *command)
    assert (report["tokens"], report["window"], report["stopped"]) == (99, CONTEXT, None)
    expected = reference_perplexity(*model[1:], 99)
    for side in perplexity.SIDES:
        result = report[side]
        assert result["perplexity"] == pytest.approx(expected, rel=5e-3)
        over_stock = result["perplexity"] / report["stock"]["perplexity"] - 1
        assert result["perplexity_change"] == pytest.approx(over_stock, abs=1e-9)
        assert result["top1_agreement"] > 0.9
        assert (result["functions_taken"] == 0) == (side == "stock")


def test_the_variable_does_not_make_the_native_side_int8(capfd, command, monkeypatch):
    expected = report_of(capfd, *command)
    monkeypatch.setenv("DLIGHT_EXT_ACTIVATIONS", "int8")
    assert report_of(capfd, *command) == expected


def test_the_table_has_the_same_figures(capfd, command):
    report = report_of(capfd, *command)
    status, out, _ = run(capfd, *command)
    rows = {line.split()[0]: line.split()[1:] for line in out.splitlines() if line.strip()}
    assert status == 0 and "99 tokens of" in out
    for side in perplexity.SIDES:
        assert rows[side][0] == f"{report[side]['perplexity']:.4f}"


def tamper(monkeypatch, change):
    """Pass the logits of each call, counted from 0, through `change`."""
    original, calls = ModelRunner.logits, iter(range(100))
    monkeypatch.setattr(ModelRunner, "logits", lambda self: change(next(calls), original(self)))


def test_a_wrong_side_shows_in_its_own_row(capfd, command, monkeypatch):
    tamper(monkeypatch, lambda call, logits: -logits if call == 2 else logits)
    report = report_of(capfd, *command)
    assert report["dlight_ext"]["top1_agreement"] > 0.9
    assert 0.9 * 59 / 99 < report["dlight_ext_int8"]["top1_agreement"] <= 59 / 99


def test_logits_that_are_not_finite_fail(capfd, command, monkeypatch):
    tamper(monkeypatch, lambda call, logits: logits * np.nan if call == 5 else logits)
    status, out, err = run(capfd, *command, "--json")
    assert (status, json.loads(out)["dlight_ext_int8"]["perplexity"]) == (1, None)
    assert "dlight_ext_int8 is not finite" in err


def test_a_device_that_fails_leaves_the_finished_windows(capfd, model, command, monkeypatch):
    def fail_in_the_second_window(call, logits):
        if call == 4:
            raise DeviceError("the phone is gone")
        return logits

    tamper(monkeypatch, fail_in_the_second_window)
    status, out, _ = run(capfd, *command, "--json")
    report = json.loads(out)
    assert (status, report["tokens"], report["stopped"]) == (1, CONTEXT, "the phone is gone")
    expected = reference_perplexity(*model[1:], CONTEXT)
    assert report["stock"]["perplexity"] == pytest.approx(expected, rel=5e-3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--perplexity", "absent.txt"], "cannot read absent.txt"),
        (["--perplexity-tokens", 8], "at least 32 tokens"),
        (["--shape", "1,64,64"], "not --shape"),
        (["--prompt", "hello"], "--prompt does not go"),
        (["--plot", "plot.png"], "--plot does not go"),
        (["--export", "kit"], "--export does not go"),
    ],
)
def test_bad_input_is_one_line(capfd, command, arguments, cause):
    assert cause in refusal_of(capfd, *command, *arguments)


def test_a_count_needs_a_text(capfd):
    assert "goes with --perplexity" in refusal_of(capfd, "bench", "--perplexity-tokens", 64)


def test_models_that_cannot_score_are_refused(capfd, model, tmp_path):
    text = ("--perplexity", model[0] / "text.txt")
    write_json(tmp_path / "mlc/mlc-chat-config.json", {"quantization": "q4f16_0", "vocab_size": 9})
    assert "with --quantization q4f16_0" in refusal_of(capfd, "bench", tmp_path / "mlc", *text)
    write_json(tmp_path / "bare/config.json", model[1])
    assert "no tokenizer.json" in refusal_of(capfd, "bench", tmp_path / "bare", *text)
    write_json(tmp_path / "bare/config.json", {**model[1], "vocab_size": 50})
    (tmp_path / "bare/tokenizer.json").write_bytes((model[0] / "tokenizer.json").read_bytes())
    assert "outside the model's 50" in refusal_of(capfd, "bench", tmp_path / "bare", *text)
