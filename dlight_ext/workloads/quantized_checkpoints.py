"""Whether and how a checkpoint is quantized already. Read as plain weights, it is rubbish."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dlight_ext.environment.files import with_integers
from dlight_ext.errors import InputError
from dlight_ext.workloads import STORED
from dlight_ext.workloads.gguf_file import hint_at_gguf
from dlight_ext.workloads.model_config import read_config

SECTIONS = ("quantization_config", "compression_config", "quantization")
# Older tools describe their codes in a file of their own.
SIDE_FILES = {
    "quantize_config.json": "gptq",
    "quant_config.json": "awq",
    "hf_quant_config.json": "modelopt",
}
# The formats that read such a checkpoint as it is. All but ours are MLC-LLM's.
READ_AS_STORED = {
    "awq": (STORED, "q4f16_autoawq"),
    "compressed-tensors": (STORED,),
    "fp8": (STORED, "fp8_e4m3fn_bf16_block_scale", "fp8_e4m3fn_bf16_block_scale_static_activation"),
    "gguf": (STORED,),
    "gptq": (STORED,),
    "gptq_v2": (STORED,),
}
_LAYOUTS = {"gptq": ("gptq", "gptq_v2"), "gptq_v2": ("gptq", "gptq_v2"), "awq": ("gemm",)}


@dataclass(frozen=True)
class Settings:
    """As much of the config as the tensors cannot tell. Layers may differ in their sizes."""

    method: str
    group_sizes: tuple[int, ...]
    block_heights: tuple[int, ...]


def require_convertible(config_path: Path, quantization: str, name: object = None) -> None:
    method, name = method_of(config_path), name or config_path.parent
    if method is None and quantization == STORED:
        raise InputError(
            f"{name} is not quantized, so it has no codes to keep: use q0f16 or q4f16_1"
            + hint_at_gguf(config_path.parent)
        )
    if method is None or quantization in READ_AS_STORED.get(method, ()):
        return
    remedy = "use the unquantized model"
    if method in READ_AS_STORED:
        remedy = (
            f"use --quantization {' or '.join(READ_AS_STORED[method])}, or the unquantized model"
        )
    raise InputError(
        f"{name} is quantized already, with {method}, and cannot be converted to "
        f"{quantization}: {remedy}"
    )


def method_of(config_path: Path) -> str | None:
    section = _section(config_path)
    if section is None:
        return None
    # GPTQ's second version differs only in its zero points, and is told apart by its format.
    if "gptq_v2" in _spelt(section, "checkpoint_format", "format"):
        return "gptq_v2"
    return next(iter(_spelt(section, "quant_method")), "a method that its config does not name")


def stored_settings(config_path: Path) -> Settings:
    """Refuses whatever would give the same tensors another meaning."""
    require_convertible(config_path, STORED)
    section, method = _section(config_path) or {}, method_of(config_path) or ""
    if variant := _unsupported_variant(section, method):
        raise InputError(f"{config_path.parent} is {method} with {variant}, which cannot be kept")
    groups = _sections(section.get("config_groups"))
    schemes = [section, *_sections(section.get("dynamic"))]
    schemes += [it["weights"] for it in groups if isinstance(it.get("weights"), dict)]
    sizes = [it.get(key) for it in schemes for key in ("group_size", "q_group_size")]
    shapes = (it.get(key) for it in schemes for key in ("weight_block_size", "block_structure"))
    blocks = [it for it in shapes if isinstance(it, list) and len(it) == 2]
    heights, widths = ([block[axis] for block in blocks] for axis in (0, 1))
    return Settings(method, _counts(sizes + widths), _counts(heights))


def _unsupported_variant(section: dict[str, Any], method: str) -> str | None:
    if method in _LAYOUTS:
        keys = ("checkpoint_format", "format", *["version"] * (method == "awq"))
        for layout in _spelt(section, *keys):
            if layout not in _LAYOUTS[method]:
                return f"the {layout} layout"
    if section.get("is_marlin_format"):
        return "the marlin layout"
    if "llm-awq" in _spelt(section, "backend"):
        return "the llm-awq layout"
    if section.get("transform_config") or section.get("rotation"):
        return "rotations of the activations"
    sparsity = section.get("sparsity_config")
    if isinstance(sparsity, dict) and set(_spelt(sparsity, "format")) - {"dense"}:
        return "sparse storage"
    return None


def _section(config_path: Path) -> dict[str, Any] | None:
    """A side file adds what the config leaves out, such as the version of GPTQ."""
    config, side = read_config(config_path), None
    for name, method in SIDE_FILES.items():
        if side is None and config_path.with_name(name).exists():
            side = {"quant_method": method} | read_config(config_path.with_name(name))
    for parent in (config, config.get("text_config")):
        for key in SECTIONS:
            if isinstance(parent, dict) and isinstance(own := parent.get(key), dict) and own:
                is_alike = _spelt(own, "quant_method") in ([], _spelt(side or {}, "quant_method"))
                return side | own if side and is_alike else own
    return side


def _spelt(section: dict[str, Any], *keys: str) -> list[str]:
    return [str(section[key]).strip().lower() for key in keys if section.get(key)]


def _sections(parent: object) -> list[dict[str, Any]]:
    return (
        [it for it in parent.values() if isinstance(it, dict)] if isinstance(parent, dict) else []
    )


def _counts(values: list[Any]) -> tuple[int, ...]:
    return tuple(it for it in with_integers(values) if type(it) is int and it > 0)
