import pytest

from dlight_ext.errors import InputError
from dlight_ext.workloads.llama.config import LlamaConfig
from tests.workloads.tiny_models import CONFIG, LLAMA3_ROPE


def parse(**settings):
    return LlamaConfig.parse({**CONFIG, **settings})


def test_old_and_new_rope_spellings_mean_the_same():
    old = parse(rope_theta=5e5, rope_scaling=LLAMA3_ROPE)
    older = {("type" if key == "rope_type" else key): v for key, v in LLAMA3_ROPE.items()}
    assert old.rope_theta == 5e5 and old.rope_scaling == LLAMA3_ROPE
    assert parse(rope_theta=None, rope_parameters={**LLAMA3_ROPE, "rope_theta": 500000}) == old
    assert parse(rope_theta=5e5, rope_scaling=older) == old
    plain = parse(rope_theta=None, rope_parameters={"rope_type": "default", "rope_theta": 500.0})
    assert plain == parse()


def test_absent_settings_take_the_defaults_of_transformers():
    config = parse(num_key_value_heads=None, rope_theta=None, tie_word_embeddings=None)
    assert (config.kv_heads, config.head_dim, config.rope_theta) == (4, 32, 10000)
    assert not config.tied_embeddings


@pytest.mark.parametrize(
    ("settings", "context"),
    [
        ({"model_type": "mistral", "sliding_window": 64}, 64),
        ({"model_type": "mistral", "sliding_window": None}, 256),
        ({"model_type": "qwen2", "sliding_window": 64, "use_sliding_window": False}, 256),
        ({"model_type": "qwen2", "sliding_window": 64, "use_sliding_window": True}, 64),
    ],
)
def test_a_sliding_window_ends_the_context(settings, context):
    assert parse(**settings).context == context


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"model_type": "gpt2"}, "gpt2"),
        ({"model_type": ["llama"]}, "model_type"),
        ({"architectures": ["LlamaForSequenceClassification"]}, "SequenceClassification"),
        ({"attention_bias": True}, "attention_bias"),
        ({"mlp_bias": True}, "mlp_bias"),
        ({"hidden_act": "gelu"}, "gelu"),
        ({"rope_interleaved": True}, "rope_interleaved"),
        ({"quantization_config": {"bits": 4}}, "quantization_config"),
        ({"rope_parameters": {"partial_rotary_factor": 0.5}}, "partial_rotary_factor"),
        ({"rope_scaling": {"type": "yarn", "factor": 4}}, "yarn"),
        ({"rope_scaling": {"factor": 4}}, "RoPE scaling"),
        ({"rope_scaling": {**LLAMA3_ROPE, "high_freq_factor": 1}}, "high_freq_factor"),
        ({"rope_parameters": {"rope_theta": 1e6}}, "both"),
        ({"hidden_size": None}, "missing required field `hidden_size`"),
        ({"hidden_size": "128"}, "hidden_size"),
        ({"num_hidden_layers": 10**8}, "the limit is 1,024"),
        ({"vocab_size": 10.5}, "vocab_size"),
        ({"rms_norm_eps": float("nan")}, "rms_norm_eps"),
        ({"tie_word_embeddings": "false"}, "tie_word_embeddings"),
        ({"num_key_value_heads": 3}, "multiple"),
        ({"head_dim": 10}, "head_dim"),
    ],
)
def test_what_would_be_computed_wrongly_is_refused_by_name(settings, named):
    with pytest.raises(InputError, match=named):
        parse(**settings)
