"""A model's config file, Hugging Face's or MLC-LLM's, in one spelling and within the limits."""

import re
from pathlib import Path
from typing import Any

from dlight_ext.environment import limits
from dlight_ext.environment.files import read_json_object, with_integers
from dlight_ext.errors import InputError, blamed_on

_KEYS_BY_LIMIT = (
    (limits.MOST_LAYERS, "num_hidden_layers num_layers n_layer medusa_num_layers"),
    (limits.MOST_HEADS, "num_attention_heads num_key_value_heads num_heads n_head n_head_kv"),
    (limits.MOST_HEADS, "medusa_num_heads"),
    (limits.MOST_EXPERTS, "num_experts num_local_experts n_routed_experts num_experts_per_tok"),
    (limits.MOST_EXPERTS, "n_shared_experts"),
    (limits.MOST_COLUMNS, "hidden_size n_embd head_dim head_size"),
    (limits.MOST_COLUMNS, "intermediate_size moe_intermediate_size ffn_hidden_size n_inner"),
    (limits.MOST_WORDS, "vocab_size active_vocab_size padded_vocab_size"),
    (limits.MOST_DEVICES, "tensor_parallel_shards pipeline_parallel_stages"),
    (limits.MOST_TOKENS, "prefill_chunk_size max_batch_size"),
    (limits.MOST_INDICES, "max_position_embeddings n_positions context_window_size"),
    (limits.MOST_INDICES, "sliding_window sliding_window_size"),
)
_LIMITS = {key: most for most, keys in _KEYS_BY_LIMIT for key in keys.split()}
# Other counts. Any number that is not one keeps its type, which may reach the compiled code.
_COUNT = re.compile(r"(n|num)_.*|.*_(size|dim|rank|heads|layers|ids?|position_embeddings)")
_NAMES = ("model_type", "quantization", "model_task")
_DEEPEST_SECTION = 8


def read_config(path: Path) -> dict[str, Any]:
    document = read_json_object(path, limits.MOST_CONFIG_BYTES)
    with blamed_on(path):
        return clean_config(document)


def clean_config(document: dict[str, Any], depth: int = 0) -> dict[str, Any]:
    """Names become lower case, and counts such as 4096.0 integers. Unknown keys are kept."""
    if depth > _DEEPEST_SECTION:
        raise InputError(f"its sections nest more than {_DEEPEST_SECTION} deep")
    config = {key: _clean(key, value, depth) for key, value in document.items()}
    # A tokenizer may have more tokens than its model. MLC-LLM's softmax would then count
    # what lies past the logits, and its sampler would fail now and then.
    if config.get("active_vocab_size") and (config.get("vocab_size") or 0) > 0:
        config["active_vocab_size"] = min(config["active_vocab_size"], config["vocab_size"])
    return config


def _clean(key: str, value: Any, depth: int) -> Any:
    if isinstance(value, dict):
        return clean_config(value, depth + 1) if key.endswith("_config") else value
    if key in _NAMES and isinstance(value, str):
        return value.strip().lower()
    if key in _LIMITS or _COUNT.fullmatch(key):
        value = with_integers(value)
    if key in _LIMITS:
        # Some architectures give a size for each layer.
        for size in value if isinstance(value, list) else [value]:
            _check_size(key, size)
    return value


def _check_size(key: str, size: object) -> None:
    if size is None:
        return
    if type(size) is not int or size < -1:  # MLC-LLM writes -1 for none.
        raise InputError(f"{key} must be a whole number, not {size!r}")
    if size > _LIMITS[key]:
        raise InputError(f"{key} is {size:,}, and the limit is {_LIMITS[key]:,}")
