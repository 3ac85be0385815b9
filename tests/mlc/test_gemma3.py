"""A small Gemma 3 past its window, against transformers."""

import numpy as np
import pytest

from dlight_ext.cli.subject import open_model
from dlight_ext.devices import open_device
from dlight_ext.measure.runner import ModelRunner
from dlight_ext.targets import parse_target
from tests.harness import relative_error
from tests.mlc_llm_support import needs_mlc_llm
from tests.model_builds import quick_model_builds
from tests.older_runtimes import rpc_server
from tests.workloads.tiny_models import write_tokenizer

pytestmark = needs_mlc_llm
WINDOW, PROMPT, DECODED = 32, 100, 20


@pytest.fixture(scope="module")
def gemma(tmp_path_factory):
    """Its folder, some tokens, and the logits from the prompt's last token on."""
    torch, transformers = map(pytest.importorskip, ("torch", "transformers"))
    torch.manual_seed(0)
    sizes = {"hidden_size": 128, "intermediate_size": 128, "vocab_size": 100, "head_dim": 64}
    sizes |= {"num_hidden_layers": 2, "num_attention_heads": 2, "num_key_value_heads": 1}
    ropes = {
        "sliding_attention": {"rope_type": "default", "rope_theta": 100.0},
        "full_attention": {"rope_type": "linear", "rope_theta": 5000.0, "factor": 8.0},
    }
    config = transformers.Gemma3TextConfig(
        **sizes,
        sliding_window=WINDOW,
        layer_types=list(ropes),
        rope_parameters=ropes,
        query_pre_attn_scalar=16,
        initializer_range=0.1,
    )
    model, folder = transformers.Gemma3ForCausalLM(config), tmp_path_factory.mktemp("gemma")
    model.half().save_pretrained(folder)
    write_tokenizer(folder)
    tokens = np.random.default_rng(0).integers(3, 100, PROMPT + DECODED).tolist()
    with torch.no_grad():
        logits = model.double()(torch.tensor([tokens])).logits[0].numpy()
    return folder, tokens, logits[PROMPT - 1 :]


def worst_error(device, library, weights, tokens, expected):
    runner = ModelRunner(device, library, capacity=len(tokens))
    runner.attach(device.load_weights(weights, runner.parameter_names))
    runner.prefill(tokens[:PROMPT])
    found = [runner.logits()]
    for token in tokens[PROMPT:]:
        runner.decode(token)
        found.append(runner.logits())
    return max(map(relative_error, found, expected))


@pytest.mark.parametrize("side", ["dlight_ext", "stock"])
@pytest.mark.parametrize("target", ["adreno", "cuda"])
def test_it_gives_the_logits_of_transformers(gemma, target, side, tmp_path, monkeypatch):
    folder, *sequence = gemma
    quick_model_builds(monkeypatch, tmp_path / "cache")
    model = open_model(str(folder), parse_target(target), "q0f16", to_run=True)
    assert model.context > PROMPT + DECODED
    device = open_device(model.target)
    library, decisions = model.library(device, side)
    assert any(it.rule == "FlashAttention" for it in decisions) == (side == "dlight_ext")
    assert worst_error(device, library, model.weights(), *sequence) < 0.02
    if target == "cuda":
        with rpc_server("0.26", tmp_path) as remote, open_device(model.target, remote) as older:
            assert worst_error(older, library, model.weights(), *sequence) < 0.02
