"""Whether a Hugging Face checkpoint is quantized already. Read as plain weights, it is rubbish."""

from pathlib import Path
from typing import Any

from dlight_ext.errors import InputError
from dlight_ext.workloads.model_config import read_config

# Older tools describe their codes in a file of their own.
_SIDE_FILES = {
    "quantize_config.json": "gptq",
    "quant_config.json": "awq",
    "hf_quant_config.json": "modelopt",
}
# The formats of MLC-LLM that read such a checkpoint as it is.
READ_AS_STORED = {
    "awq": ("q4f16_autoawq",),
    "fp8": ("fp8_e4m3fn_bf16_block_scale", "fp8_e4m3fn_bf16_block_scale_static_activation"),
}


def require_convertible(config_path: Path, quantization: str) -> None:
    method = method_of(config_path)
    if method is None or quantization in READ_AS_STORED.get(method, ()):
        return
    remedy = "use the unquantized model"
    if method in READ_AS_STORED:
        remedy += f", or --quantization {' or '.join(READ_AS_STORED[method])}"
    raise InputError(
        f"{config_path.parent} is quantized already, with {method}, and cannot be converted to "
        f"{quantization}: {remedy}"
    )


def method_of(config_path: Path) -> str | None:
    config = read_config(config_path)
    for section in (config, config.get("text_config")):
        for key in ("quantization_config", "compression_config", "quantization"):
            if isinstance(section, dict) and isinstance(section.get(key), dict) and section[key]:
                return _name(section[key])
    beside = (it for name, it in _SIDE_FILES.items() if config_path.with_name(name).exists())
    return next(beside, None)


def _name(settings: dict[str, Any]) -> str:
    """GPTQ's second version differs only in its zero points, and is told apart by its format."""
    if "gptq_v2" in (settings.get("checkpoint_format"), settings.get("format")):
        return "gptq_v2"
    return str(settings.get("quant_method") or "a method that its config does not name").lower()
