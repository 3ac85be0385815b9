"""What the cached weights and libraries are keyed on, and the real default model."""

from collections import Counter

import huggingface_hub
import numpy as np
import pytest

from dlight_ext import configure
from dlight_ext.cli.subject import open_model
from dlight_ext.devices import open_device
from dlight_ext.measure import models
from dlight_ext.measure.bench.model import DEFAULT_PROMPT
from dlight_ext.measure.runner import ModelRunner
from dlight_ext.targets import parse_target
from dlight_ext.workloads import DEFAULT_MODEL
from dlight_ext.workloads.chat import open_chat
from tests.harness import routes_for
from tests.model_builds import empty_model_cache
from tests.workloads.tiny_models import write_model

ADRENO = parse_target("adreno")


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    empty_model_cache(monkeypatch, tmp_path / "cache")


def test_weights_follow_the_checkpoint_and_the_format(tmp_path):
    def weights(quantization="q4f16_1"):
        return open_model(str(tmp_path), ADRENO, quantization).weights()

    write_model(tmp_path)
    first = weights()
    assert weights() == first != weights("q4f16_0")
    write_model(tmp_path, seed=1)
    assert weights() != first


def test_libraries_follow_all_that_they_depend_on(tmp_path, monkeypatch):
    monkeypatch.setattr(models.BuiltinModel, "_compile", lambda *_: [])
    device = open_device(ADRENO)

    def library(side="dlight_ext", target=ADRENO, quantization="q4f16_1"):
        return open_model(str(tmp_path), target, quantization).library(device, side)[0]

    write_model(tmp_path)
    first = library()
    others = [library("stock"), library(quantization="q4f16_0")]
    others.append(library(target=parse_target("opencl")))
    with configure(activations="int8"):
        others.append(library())
    write_model(tmp_path, seed=1)
    assert library() == first, "a library holds no weights"
    write_model(tmp_path, rope_theta=600.0)
    others.append(library())
    monkeypatch.setattr(type(device), "library_key", "another TVM")
    others.append(library())
    assert len({first, *others}) == 1 + len(others)


@pytest.mark.parametrize("quantization", ["q4f16_1", "q4f16_0"])
def test_the_default_model_says_paris_on_our_kernels(quantization):
    try:
        huggingface_hub.hf_hub_download(DEFAULT_MODEL, "model.safetensors")
    except huggingface_hub.errors.LocalEntryNotFoundError as error:
        pytest.skip(f"Hugging Face cannot be reached: {error}")
    model, device = open_model(DEFAULT_MODEL, ADRENO, quantization), open_device(ADRENO)
    chat = open_chat(model.files, DEFAULT_PROMPT)
    with routes_for([len(chat.tokens)]):
        library, decisions = model.library(device, "dlight_ext")
    rules = Counter(decision.rule for decision in decisions if decision.rule)
    assert rules == {
        "AdrenoMatmul": 9,
        "FlashAttention": 5,
        "Gather": 1,
        "KvRope": 1,
        "KvAppend": 2,
    }
    runner = ModelRunner(device, library, len(chat.tokens) + 8)
    runner.attach(device.load_weights(model.weights(), runner.parameter_names))
    runner.prefill(chat.tokens)
    answer = []
    for _ in range(8):
        answer.append(int(np.argmax(runner.logits())))
        runner.decode(answer[-1])
    assert "Paris" in chat.text(answer)
