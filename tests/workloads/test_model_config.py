import json

import pytest

from dlight_ext.environment import limits
from dlight_ext.errors import InputError
from dlight_ext.mlc.coverage.configs import MODEL_CONFIGS
from dlight_ext.workloads.model_config import clean_config, read_config

LARGE_MODELS = {
    "Llama-3.1-405B": {
        "num_hidden_layers": 126,
        "hidden_size": 16384,
        "intermediate_size": 53248,
        "num_attention_heads": 128,
    },
    "DeepSeek-V3": {"n_routed_experts": 256, "moe_intermediate_size": 2048, "vocab_size": 129280},
    "Gemma-3n": {"text_config": {"vocab_size": 262400, "intermediate_size": [16384] * 35}},
    "Llama-4-Scout": {"text_config": {"max_position_embeddings": 10485760}},
    **MODEL_CONFIGS,
}


@pytest.mark.parametrize("name", LARGE_MODELS)
def test_real_models_pass_unchanged(name):
    assert json.dumps(clean_config(LARGE_MODELS[name])) == json.dumps(LARGE_MODELS[name])


def test_names_and_counts_get_one_spelling_and_the_rest_stays():
    kept = {"rope_theta": 500.0, "notes": {"hidden_size": "large"}, "_name_or_path": "A/B"}
    given = {"model_type": " LLaMA", "model_config": {"n_layer": 2.0}, "eos_token_id": [2.0]}
    clean = {"model_type": "llama", "model_config": {"n_layer": 2}, "eos_token_id": [2]}
    assert json.dumps(clean_config(given | kept)) == json.dumps(clean | kept)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"num_hidden_layers": 10**6}, "num_hidden_layers is 1,000,000, and the limit is 1,024"),
        ({"model_config": {"hidden_size": 1e9}}, "hidden_size is 1,000,000,000, and the limit"),
        ({"text_config": {"intermediate_size": [8, 2**30]}}, "intermediate_size is"),
        ({"vocab_size": "100"}, "vocab_size must be a whole number, not '100'"),
        ({"head_dim": float("inf")}, "head_dim must be a whole number"),
        (json.loads('{"a_config":' * 20 + "{}" + "}" * 20), "its sections nest more than"),
    ],
)
def test_a_size_past_its_limit_is_named(tmp_path, settings, cause):
    (tmp_path / "config.json").write_text(json.dumps(settings))
    with pytest.raises(InputError, match=f"config.json: {cause}"):
        read_config(tmp_path / "config.json")


def test_a_huge_config_is_refused(tmp_path):
    with (tmp_path / "config.json").open("wb") as file:
        file.truncate(limits.MOST_CONFIG_BYTES + 1)
    with pytest.raises(InputError, match="the limit is 16,777,216"):
        read_config(tmp_path / "config.json")


@pytest.mark.parametrize(("active", "expected"), [(101, 100), (99, 99)])
def test_no_more_tokens_are_active_than_the_model_has(active, expected):
    config = clean_config({"vocab_size": 100, "active_vocab_size": active})
    assert config["active_vocab_size"] == expected
