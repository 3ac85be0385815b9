"""A Hugging Face config.json, checked for anything that the built-in model would get wrong."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dlight_ext.errors import InputError
from dlight_ext.files import read_json_object
from dlight_ext.limits import MOST_CONFIG_BYTES
from dlight_ext.model_config import clean_config

_ARCHITECTURES = {
    "llama": "LlamaForCausalLM",
    "mistral": "MistralForCausalLM",
    "qwen2": "Qwen2ForCausalLM",
}
# Settings that change the arithmetic, each with the values that are implemented.
_IMPLEMENTED: dict[str, tuple[object, ...]] = {
    "attention_bias": (False,),
    "hidden_act": ("silu", "swish"),
    "is_causal": (True,),
    "mlp_bias": (False,),
    "partial_rotary_factor": (1,),
    "quantization_config": (),
    "rope_interleaved": (False,),
    "use_mrope": (False,),
}
_LLAMA3_ROPE = ("factor", "low_freq_factor", "high_freq_factor", "original_max_position_embeddings")


@dataclass(frozen=True)
class LlamaConfig:
    """`context` is how many tokens the model attends to in full."""

    model_type: str
    layers: int
    hidden: int
    intermediate: int
    heads: int
    kv_heads: int
    head_dim: int
    vocab: int
    context: int
    norm_eps: float
    tied_embeddings: bool
    rope_theta: float
    rope_scaling: dict[str, Any]

    @classmethod
    def read(cls, path: Path) -> "LlamaConfig":
        document = read_json_object(path, MOST_CONFIG_BYTES)
        try:
            return cls.parse(document)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    @classmethod
    def parse(cls, document: dict[str, Any]) -> "LlamaConfig":
        document = clean_config(document)
        model_type = _model_type(document)
        rope = _rope_settings(document)
        _check_implemented({**document, **rope}, model_type)
        hidden, heads = _size(document, "hidden_size"), _size(document, "num_attention_heads")
        config = cls(
            model_type=model_type,
            layers=_size(document, "num_hidden_layers"),
            hidden=hidden,
            intermediate=_size(document, "intermediate_size"),
            heads=heads,
            kv_heads=_size(document, "num_key_value_heads", heads),
            head_dim=_size(document, "head_dim", hidden // heads),
            vocab=_size(document, "vocab_size"),
            context=_context(document, model_type),
            norm_eps=_number(document, "rms_norm_eps", 1e-6),
            tied_embeddings=_flag(document, "tie_word_embeddings"),
            rope_theta=_number(rope, "rope_theta", 10000),
            rope_scaling=_rope_scaling(rope),
        )
        if heads % config.kv_heads:
            raise InputError("num_attention_heads must be a multiple of num_key_value_heads")
        if config.head_dim % 16:
            raise InputError(
                f"TVM's attention needs a head_dim that is a multiple of 16, not {config.head_dim}"
            )
        return config

    @property
    def qkv_bias(self) -> bool:
        return self.model_type == "qwen2"


def _model_type(document: dict[str, Any]) -> str:
    model_type = document.get("model_type")
    if not isinstance(model_type, str) or model_type not in _ARCHITECTURES:
        raise InputError(
            f"unsupported architecture: model_type is {model_type!r}, and the built-in model is "
            f"{', '.join(_ARCHITECTURES)}; for any other, pass a folder made by `dlight-ext mlc`"
        )
    expected = [_ARCHITECTURES[model_type]]
    found = document.get("architectures") or expected
    if str(found).lower() != str(expected).lower():
        raise InputError(f"unsupported architecture {found!r}: expected {expected[0]}")
    return model_type


def _check_implemented(settings: dict[str, Any], model_type: str) -> None:
    for key, values in _IMPLEMENTED.items():
        if key == "attention_bias" and model_type == "qwen2":
            continue  # Qwen2 has its biases whatever this says.
        if settings.get(key) is not None and _folded(settings[key]) not in values:
            raise InputError(f"the built-in model does not implement {key}={settings[key]!r}")


def _folded(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _rope_settings(document: dict[str, Any]) -> dict[str, Any]:
    """Transformers 5 moved `rope_theta` and `rope_scaling` into `rope_parameters`."""
    settings = {"rope_theta": document.get("rope_theta")}
    for key in ("rope_scaling", "rope_parameters"):
        section = document.get(key) or {}
        if not isinstance(section, dict) or any(isinstance(v, dict) for v in section.values()):
            raise InputError(f"{key} must be an object of plain values, not {section!r}")
        for name, value in section.items():
            name = "rope_type" if name == "type" else name
            if value is not None and settings.get(name) not in (None, value):
                raise InputError(f"{name} is given as both {settings[name]!r} and {value!r}")
            settings[name] = settings.get(name) if value is None else value
    return settings


def _rope_scaling(rope: dict[str, Any]) -> dict[str, Any]:
    kind = _folded(rope.get("rope_type")) or ("unnamed" if "factor" in rope else "default")
    if kind == "default":
        return {}
    if kind != "llama3":
        raise InputError(f"the built-in model does not implement {kind!r} RoPE scaling")
    factors = {key: _number(rope, key) for key in _LLAMA3_ROPE}
    if factors["high_freq_factor"] <= factors["low_freq_factor"]:
        raise InputError("high_freq_factor must be greater than low_freq_factor")
    return {"rope_type": "llama3", **factors}


def _context(document: dict[str, Any], model_type: str) -> int:
    """A sliding window changes nothing until it fills, so it counts as the end of the context."""
    context = _size(document, "max_position_embeddings")
    slides = model_type == "mistral" or _flag(document, "use_sliding_window")
    if slides and document.get("sliding_window", 4096) is not None:
        return min(context, _size(document, "sliding_window", 4096))
    return context


def _number(document: dict[str, Any], key: str, default: float | None = None) -> float:
    value = default if document.get(key) is None else document[key]
    if value is None:
        raise InputError(f"{key} is missing")
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value < 1e38:
        raise InputError(f"{key} must be a positive number, not {value!r}")
    return float(value)


def _size(document: dict[str, Any], key: str, default: int | None = None) -> int:
    return int(_number(document, key, default))


def _flag(document: dict[str, Any], key: str) -> bool:
    value = document.get(key)
    if value not in (None, False, True):
        raise InputError(f"{key} must be true or false, not {value!r}")
    return bool(value)
