"""The Hugging Face folder that a GGUF file stands for: its config, its tokenizer, and a link."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from dlight_ext.environment.files import file_identity
from dlight_ext.errors import InputError, blamed_on, require
from dlight_ext.pipeline.patches import variables
from dlight_ext.support.cache import cached, source_digest
from dlight_ext.workloads.gguf_file import GgufFile
from dlight_ext.workloads.model_config import clean_config

WEIGHTS = "model.gguf"
ROPE_FACTORS = "rope_freqs.weight"
_ARCHITECTURES = ("llama", "qwen2", "qwen3")
_SIZES = {
    "num_hidden_layers": "block_count",
    "hidden_size": "embedding_length",
    "intermediate_size": "feed_forward_length",
    "num_attention_heads": "attention.head_count",
    "max_position_embeddings": "context_length",
}
_LLAMA3_ROPE = {"low_freq_factor": 1, "high_freq_factor": 4}
_LLAMA3_CONTEXT = 8192
_LISTS = ("tokens", "scores", "token_type", "merges")
_ENDS = ("eos", "eot", "eom")
# For these, llama.cpp looks a whole word up before it merges, and starts a text with a token.
_LIKE_LLAMA3 = ("llama-bpe", "llama3", "llama-v3", "falcon3", "pixtral", "tekken")
_CONTROL, _USER_DEFINED = 3, 4


def folder_of(path: Path) -> Path:
    """It is kept in the cache."""

    def build(folder: Path) -> None:
        file = GgufFile(path)
        for name, document in {"config.json": config_of(file), **_tokenizer_files(file)}.items():
            (folder / name).write_text(json.dumps(document))
        (folder / WEIGHTS).symlink_to(path.resolve())

    return cached("gguf", [source_digest(), file_identity(path)], build)


def config_of(file: GgufFile) -> dict[str, Any]:
    kind = file.get("general.architecture", str)
    if kind not in _ARCHITECTURES:
        raise InputError(
            f"{file.path} is a {kind} model, and GGUF is read for {', '.join(_ARCHITECTURES)}"
        )
    if file.get(f"{kind}.expert_count", int, 0):
        raise InputError(f"{file.path} is a mixture of experts, whose codes cannot be kept")
    if "token_embd.weight" not in file.tensors:
        raise InputError(f"{file.path} has no token_embd.weight, so it is not a whole model")
    config = {name: file.get(f"{kind}.{key}", int) for name, key in _SIZES.items()}
    if min(config.values()) < 1:
        raise InputError(f"{file.path} is damaged: {min(config, key=config.__getitem__)} is 0")
    heads = config["num_attention_heads"]
    head_dim = file.get(f"{kind}.attention.key_length", int, config["hidden_size"] // heads)
    for key in ("attention.value_length", "rope.dimension_count"):
        if file.get(f"{kind}.{key}", int, head_dim) != head_dim:
            raise InputError(f"{file.path}: {key} differs from the size of a head, {head_dim}")
    ends = (file.get(f"tokenizer.ggml.{it}_token_id", int, None) for it in _ENDS)
    config |= {
        "model_type": kind,
        "num_key_value_heads": file.get(f"{kind}.attention.head_count_kv", int, heads),
        "head_dim": head_dim,
        "vocab_size": int(file.tensors["token_embd.weight"].shape[-1]),
        "hidden_act": "silu",
        "attention_bias": "blk.0.attn_output.bias" in file.tensors,
        "rms_norm_eps": file.get(f"{kind}.attention.layer_norm_rms_epsilon", float),
        "rope_theta": file.get(f"{kind}.rope.freq_base", float, 10000.0),
        "tie_word_embeddings": "output.weight" not in file.tensors,
        "bos_token_id": file.get("tokenizer.ggml.bos_token_id", int, None),
        "eos_token_id": [it for it in ends if it is not None] or None,
        "quantization_config": {"quant_method": "gguf"},
    }
    with blamed_on(file.path):
        return clean_config(config) | {"rope_scaling": _rope_scaling(file, config)}


def _rope_scaling(file: GgufFile, config: dict[str, Any]) -> dict[str, Any] | None:
    """The file has what divides each frequency, and not the settings that gave it."""
    prefix, size = f"{config['model_type']}.rope", config["head_dim"]
    scaling = file.get(f"{prefix}.scaling.type", str, "linear")
    factors = (file.get(f"{prefix}.{it}", float, 1) for it in ("scaling.factor", "scale_linear"))
    if scaling != "none" and set(factors) - {0, 1}:
        raise InputError(f"its {scaling} RoPE scaling is not implemented")
    if ROPE_FACTORS not in file.tensors:
        return None
    divisors = file.tensors[ROPE_FACTORS].data
    factor = float(divisors.max())
    turns = _LLAMA3_CONTEXT * config["rope_theta"] ** -(np.arange(0, size, 2) / size) / (2 * np.pi)
    kept = np.interp(turns, list(_LLAMA3_ROPE.values()), [0, 1])
    is_llama3s = config["model_type"] == "llama" and divisors.shape == kept.shape
    if not (is_llama3s and np.allclose(divisors * (kept + (1 - kept) / factor), 1, 1e-4)):
        raise InputError(f"its {ROPE_FACTORS} is not Llama 3's RoPE scaling")
    scaled = {"factor": factor, "original_max_position_embeddings": _LLAMA3_CONTEXT}
    return {"rope_type": "llama3", **_LLAMA3_ROPE, **scaled}


def _tokenizer_files(file: GgufFile) -> dict[str, Any]:
    if file.get("tokenizer.ggml.model", str, "none") in ("none", "no_vocab"):
        return {}
    tokens, tokenizer = file.get("tokenizer.ggml.tokens", list), _tokenizer(file)
    settings = {"tokenizer_class": "PreTrainedTokenizerFast"}
    settings["chat_template"] = file.get("tokenizer.chat_template", str, None)
    ids = {it: file.get(f"tokenizer.ggml.{it}_token_id", int, -1) for it in ("bos", "eos")}
    settings |= {f"{it}_token": tokens[i] for it, i in ids.items() if i in range(len(tokens))}
    is_sentencepiece = file.get("tokenizer.ggml.model", str) == "llama"
    by_default = is_sentencepiece or file.get("tokenizer.ggml.pre", str, "") in _LIKE_LLAMA3
    if "bos_token" in settings and file.get("tokenizer.ggml.add_bos_token", bool, by_default):
        start = {"id": "bos", "ids": [ids["bos"]], "tokens": [settings["bos_token"]]}
        template = require("tokenizers", "gguf").processors.TemplateProcessing
        tokenizer.post_processor = template(single="bos $A", special_tokens=[start])
    document = json.loads(tokenizer.to_str())
    _restore_tokens(document, tokens, file.get("tokenizer.ggml.token_type", list, []))
    return {"tokenizer.json": document, "tokenizer_config.json": settings}


def _restore_tokens(document: dict[str, Any], tokens: list[str], kinds: list[int]) -> None:
    """Transformers adds tokens that the file lacks, and splits special ones such as DeepSeek's."""
    vocab = document["model"]["vocab"] = {token: index for index, token in enumerate(tokens)}
    added = {it["content"]: it["special"] for it in document["added_tokens"]}
    for token, kind in zip(tokens, kinds, strict=False):
        if kind in (_CONTROL, _USER_DEFINED):
            added[token] = kind == _CONTROL
    as_it_is = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    document["added_tokens"] = [
        {"id": index, "content": token, "special": added[token], **as_it_is}
        for token, index in vocab.items()
        if token in added
    ]


def _tokenizer(file: GgufFile) -> Any:
    with variables({"TRANSFORMERS_NO_ADVISORY_WARNINGS": "1"}):  # Or it says that torch is absent.
        building = require("transformers.integrations.gguf.gguf_tokenizer_mapping", "gguf")
    kind = file.get("tokenizer.ggml.model", str)
    usual = "default" if file.get("general.architecture", str) == "llama" else "qwen2"
    split = file.get("tokenizer.ggml.pre", str, usual)
    known = ("default", "gpt-2", "smollm", *building.GGUF_PRE_TOKENIZER_SPLITS)
    if kind not in ("llama", "gpt2") or (kind == "gpt2" and split not in known):
        raise InputError(f"{file.path} has a {kind} tokenizer of an unknown kind, {split!r}")
    parts = {it: found for it in _LISTS if (found := file.get(f"tokenizer.ggml.{it}", list, None))}
    parts |= {"tokenizer_type": kind, "pre_tokenizer_type": split if kind == "gpt2" else None}
    with blamed_on(f"the tokenizer in {file.path} is damaged", Exception):  # Nothing narrower.
        tokenizer, _ = building.convert_gguf_tokenizer("llama", parts)
    # What llama.cpp does for these, and Transformers leaves out.
    if split == "smollm":
        steps = require("tokenizers", "gguf").pre_tokenizers
        tokenizer.pre_tokenizer = steps.Sequence([steps.Digits(True), tokenizer.pre_tokenizer])
    elif split in _LIKE_LLAMA3:
        tokenizer.model.ignore_merges = True
    if kind == "llama" and not file.get("tokenizer.ggml.add_space_prefix", bool, True):
        tokenizer.pre_tokenizer.prepend_scheme = "never"
    return tokenizer
