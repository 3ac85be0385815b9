"""The float64 forward pass that the built-in model is held to is itself held to transformers."""

import numpy as np
import pytest

from dlight_ext.workloads.llama.config import LlamaConfig
from tests.workloads.tiny_models import LLAMA3_ROPE, reference_logits, write_model


@pytest.mark.parametrize(
    "settings",
    [
        {"rope_scaling": LLAMA3_ROPE, "head_dim": 64, "shards": 3},
        {"model_type": "qwen2", "tie_word_embeddings": False},
        {"model_type": "mistral", "num_key_value_heads": 1},
    ],
    ids=["llama3", "qwen2", "mistral"],
)
def test_transformers_gives_the_same_logits_and_config(tmp_path, settings):
    torch = pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")
    config, tensors = write_model(tmp_path, **settings)
    tokens = np.random.default_rng(0).integers(config["vocab_size"], size=48).tolist()
    model = transformers.AutoModelForCausalLM.from_pretrained(tmp_path, dtype=torch.float32)
    found = model(torch.tensor([tokens])).logits[0].detach().numpy()
    np.testing.assert_allclose(found, reference_logits(config, tensors, tokens), atol=1e-4)

    model.config.save_pretrained(tmp_path / "saved")
    assert LlamaConfig.read(tmp_path / "saved" / "config.json") == LlamaConfig.parse(config)
