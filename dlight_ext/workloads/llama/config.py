"""A Hugging Face config.json, checked for anything that the built-in model would get wrong."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypedDict

from msgspec import Meta, Struct, field

from dlight_ext.errors import InputError
from dlight_ext.workloads.model_config import clean_config, read_config
from dlight_ext.workloads.model_files import Count, typed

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
_Number = Annotated[float, Meta(gt=0, lt=1e38)]
_Flag = bool | Literal[0, 1]


class NotBuiltIn(InputError):
    """The config may be sound, but needs another implementation."""


class _Llama3Rope(TypedDict):
    factor: _Number
    low_freq_factor: _Number
    high_freq_factor: _Number
    original_max_position_embeddings: _Number


class LlamaConfig(Struct, kw_only=True):
    """`context` is how many tokens the model attends to in full."""

    model_type: str
    layers: Count = field(name="num_hidden_layers")
    hidden: Count = field(name="hidden_size")
    intermediate: Count = field(name="intermediate_size")
    heads: Count = field(name="num_attention_heads")
    kv_heads: Count = field(name="num_key_value_heads", default=0)
    head_dim: Count = 0
    vocab: Count = field(name="vocab_size")
    context: Count = field(name="max_position_embeddings")
    use_sliding_window: _Flag = False
    sliding_window: Count | None = None
    norm_eps: _Number = field(name="rms_norm_eps", default=1e-6)
    tied_embeddings: _Flag = field(name="tie_word_embeddings", default=False)
    rope_theta: _Number = 10000.0
    rope_scaling: dict[str, Any]

    @classmethod
    def read(cls, path: Path, keeps_codes: bool = False) -> "LlamaConfig":
        document = read_config(path)
        if keeps_codes:
            document.pop("quantization_config", None)
        try:
            return cls.parse(document)
        except InputError as error:
            raise type(error)(f"{path}: {error}") from error

    @classmethod
    def parse(cls, document: dict[str, Any]) -> "LlamaConfig":
        document = clean_config(document)
        model_type, rope = _model_type(document), _rope_settings(document)
        _check_implemented({**document, **rope}, model_type)
        slides = model_type == "mistral" or document.get("use_sliding_window")
        document["sliding_window"] = document.get("sliding_window", 4096) if slides else None
        document.update(rope_theta=rope["rope_theta"], rope_scaling=_rope_scaling(rope))
        return typed(document, cls)

    def __post_init__(self) -> None:
        self.kv_heads = self.kv_heads or self.heads
        self.head_dim = self.head_dim or self.hidden // self.heads
        # A sliding window changes nothing until it fills, so it counts as the end of the context.
        self.context = min(self.context, self.sliding_window or self.context)
        if self.heads % self.kv_heads:
            raise InputError("num_attention_heads must be a multiple of num_key_value_heads")
        if self.head_dim % 16 or not self.head_dim:
            raise InputError(f"head_dim must be a multiple of 16 for TVM, not {self.head_dim}")

    @property
    def qkv_bias(self) -> bool:
        return self.model_type == "qwen2"


def _model_type(document: dict[str, Any]) -> str:
    model_type = document.get("model_type")
    if not isinstance(model_type, str) or model_type not in _ARCHITECTURES:
        raise NotBuiltIn(
            f"unsupported architecture: model_type is {model_type!r}, and the built-in model is "
            f"{', '.join(_ARCHITECTURES)}"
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
            raise NotBuiltIn(f"the built-in model does not implement {key}={settings[key]!r}")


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
        raise NotBuiltIn(f"the built-in model does not implement {kind!r} RoPE scaling")
    factors = typed(rope, _Llama3Rope)
    if factors["high_freq_factor"] <= factors["low_freq_factor"]:
        raise InputError("high_freq_factor must be greater than low_freq_factor")
    return {"rope_type": "llama3", **factors}
