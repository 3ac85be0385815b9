"""The tokenizer facts that `gen_config` records, which MLC-LLM reads in C++."""

import json
import logging
from pathlib import Path
from typing import Any

import tvm_ffi

from dlight_ext.environment.files import read_json_object

_DETECTOR = "mlc.tokenizers.DetectTokenizerInfo"
_METHODS = {"ByteLevel": "byte_level", "ByteFallback": "byte_fallback"}
_PREPEND_SPACE = {"type": "Prepend", "prepend": "\N{LOWER ONE EIGHTH BLOCK}"}
_STRIP_SPACE = {"type": "Strip", "content": " ", "start": 1, "stop": 0}

logger = logging.getLogger(__name__)


def register_detector() -> None:
    """Call this before `mlc_llm` is imported, which is when it looks the function up."""
    if tvm_ffi.get_global_func(_DETECTOR, allow_missing=True) is None:
        tvm_ffi.register_global_func(_DETECTOR, lambda folder: json.dumps(describe(Path(folder))))


def describe(folder: Path) -> dict[str, Any]:
    """The `tokenizer_info` of mlc-chat-config.json, from the folder's tokenizer.json."""
    path = folder / "tokenizer.json"
    tokenizer = read_json_object(path) if path.exists() else {}
    decoders = _steps(tokenizer.get("decoder"), "decoders")
    normalizers = _steps(tokenizer.get("normalizer"), "normalizers")
    methods = [_METHODS[step["type"]] for step in decoders if step.get("type") in _METHODS]
    if not methods:
        logger.warning("%s is missing or has no byte decoder: assuming byte fallback", path)
    return {
        "token_postproc_method": methods[-1] if methods else "byte_fallback",
        "prepend_space_in_encode": any(_PREPEND_SPACE.items() <= s.items() for s in normalizers),
        "strip_space_in_decode": any(_STRIP_SPACE.items() <= s.items() for s in decoders),
    }


def _steps(stage: Any, key: str) -> list[dict[str, Any]]:
    if not isinstance(stage, dict):
        return []
    return stage.get(key, []) if stage.get("type") == "Sequence" else [stage]
