"""The built-in model on our kernels, against a float64 forward pass."""

import re

import numpy as np
import pytest

from dlight_ext.cli.subject import open_model
from dlight_ext.devices import open_device, target_to_run
from dlight_ext.measure.runner import ModelRunner
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.llama import model as llama
from tests.harness import routes_for
from tests.model_builds import quick_model_builds, without_unused_attention
from tests.workloads.tiny_models import LLAMA3_ROPE, reference_logits, write_model

PROMPT, DECODED = 45, 3


@pytest.mark.parametrize(
    ("target", "quantization", "tolerance", "settings"),
    [
        ("adreno", "q0f32", 1e-4, {"rope_scaling": LLAMA3_ROPE, "head_dim": 64, "shards": 3}),
        (
            "adreno",
            "q4f16_0",
            2e-2,
            {"model_type": "qwen2", "tie_word_embeddings": False, "dtype": "f4"},
        ),
        # Sums in float16 are four times as long here, so their rounding error doubles.
        ("adreno", "q4f16_1", 4e-2, {"hidden_size": 512, "head_dim": 32, "num_hidden_layers": 1}),
        # At this size the four linears are two functions, which halves the compile.
        ("cuda", "q4f16_1", 2e-2, {"intermediate_size": 128}),
    ],
    ids=[
        "llama3-rope-sharded",
        "qwen2-untied",
        "residual-outside-the-linear",
        "cuda",
    ],
)
def test_logits_match_float64(tmp_path, monkeypatch, target, quantization, tolerance, settings):
    quick_model_builds(monkeypatch, tmp_path / "cache")
    without_unused_attention(monkeypatch)
    monkeypatch.setattr(llama, "PREFILL_CHUNK", 40)  # The prompt then takes two pieces.
    config, tensors = write_model(tmp_path, **settings)
    tokens = np.random.default_rng(1).integers(config["vocab_size"], size=PROMPT + DECODED).tolist()
    weight_format = get_quantization(quantization)
    for name, tensor in tensors.items():
        if tensor.ndim == 2:
            tensors[name] = weight_format.reference(weight_format.quantize(tensor), tensor.shape[1])
    expected = reference_logits(config, tensors, tokens)[PROMPT - 1 :]

    target = target_to_run(target)
    model, device = open_model(str(tmp_path), target, quantization), open_device(target)
    with routes_for([40, PROMPT - 40, len(tokens) - 40]):
        library, decisions = model.library(device, "dlight_ext")
    runner = ModelRunner(device, library, len(tokens))
    runner.attach(device.load_weights(model.weights(), runner.parameter_names))
    runner.prefill(tokens[::-1])  # An earlier sequence must leave no trace.
    with runner.counting() as counted:
        runner.prefill(tokens[:PROMPT])
        found = [runner.logits()]
        for token in tokens[PROMPT:]:
            runner.decode(token)
            found.append(runner.logits())

    np.testing.assert_allclose(found, expected, atol=tolerance * expected.std(), rtol=0)
    rules = [it.rule for it in decisions if re.search(r"prefill_\w+_proj", it.function)]
    assert len(rules) >= 3 and all(rules)
    layers = config["num_hidden_layers"]
    for launched in (counted["prefill"], counted["decode"]):  # Of one chunk, and of one token.
        assert sum("transpose_append" in it for it in launched.kernels) == layers
        layer = launched.of_one_layer()
        assert layer is None if layers == 1 else launched.kernels[1:][: len(layer)] == layer
        assert layers == 1 or 2 <= len(launched.kernels) - layers * len(layer) <= 5
    if target.kind.name == "cuda":
        assert counted["prefill"].bytes_written > 20 * counted["decode"].bytes_written > 0
