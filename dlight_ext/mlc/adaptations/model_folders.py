"""Makes MLC-LLM read a model's folder as we do: in any spelling, and running none of its code."""

import ast
import functools
import importlib
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any

from dlight_ext.errors import InputError
from dlight_ext.files import read_json_object, read_small_file
from dlight_ext.mlc.adaptations import replaces
from dlight_ext.model_config import read_config
from dlight_ext.pipeline.patches import Function
from dlight_ext.workloads.checkpoint import read_index

# MLC-LLM's modules that call `json.load` on a file that people may have edited.
_JSON_READERS = (
    *("cli.compile", "interface.gen_config", "interface.jit", "interface.package"),
    *("loader.huggingface_loader", "support.auto_config", "support.auto_weight", "support.config"),
)
_TOKENIZER_FILES = (
    *("tokenizer.json", "tokenizer_config.json", "vocab.json"),
    *("added_tokens.json", "special_tokens_map.json"),
)


def read_as_we_do() -> None:
    """Call this before MLC-LLM's command line is imported, which binds these functions."""
    from mlc_llm.interface import gen_config

    run_no_code_of_models()
    gen_config.eval = ast.literal_eval  # It evaluates each line of an RWKV vocabulary.
    replaces(gen_config, "gen_config")(_on_a_clean_folder)
    for name in _JSON_READERS:
        module = importlib.import_module(f"mlc_llm.{name}")
        vars(module)["json"] = SimpleNamespace(**{**vars(json), "load": _load})


@functools.cache
def run_no_code_of_models() -> None:
    from mlc_llm.model.llava.llava_model import LlavaConfig

    # A .bin checkpoint is a pickle. Only from version 2.6 on does torch restrict it unasked.
    os.environ["TORCH_FORCE_WEIGHTS_ONLY_LOAD"] = "1"
    os.environ.pop("TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD", None)
    replaces(LlavaConfig, "get_hf_config")(_without_custom_code)


def _load(file: IO[str]) -> dict[str, Any]:
    return read_model_file(Path(file.name))


def read_model_file(path: Path) -> dict[str, Any]:
    if path.name in _TOKENIZER_FILES or path.name.startswith("rwkv_vocab"):
        return read_json_object(path)  # Its keys may be words of the vocabulary.
    return read_index(path) if path.name.endswith(".index.json") else read_config(path)


def _without_custom_code(function: Function, *args: Any, **kwargs: Any) -> Any:
    # Transformers offers to run what `auto_map` names, unless there is no time to answer.
    with suppress(ImportError):
        loader = importlib.import_module("transformers.dynamic_module_utils")
        vars(loader)["TIME_OUT_REMOTE_CODE"] = 0
    return function(*args, **kwargs)


def _on_a_clean_folder(gen_config: Function, config: Path, *args: Any, **kwargs: Any) -> Any:
    folder = config.parent
    if any(folder.glob("*.tiktoken")) and not (folder / "tokenizer.json").exists():
        raise InputError(
            f"{folder} has a tiktoken vocabulary, which MLC-LLM converts by running the "
            "model's own Python code: put a tokenizer.json beside it"
        )
    with clean_folder(config) as cleaned:
        return _without_custom_code(gen_config, cleaned, *args, **kwargs)


@contextmanager
def clean_folder(config: Path) -> Iterator[Path]:
    """Yield `config`, or its like in a folder of links if any JSON file there needs rewriting.

    `gen_config` hands the folder to Transformers, and copies files from it for MLC-LLM's runtime.
    Both read plain UTF-8 alone.
    """
    rewritten = {}
    for name in {config.name, "config.json", "generation_config.json", *_TOKENIZER_FILES}:
        if (path := config.with_name(name)).exists():
            data, text = read_small_file(path), json.dumps(read_model_file(path))
            if json.detect_encoding(data) != "utf-8" or json.dumps(json.loads(data)) != text:
                rewritten[name] = text
    if not rewritten:
        yield config
        return
    with tempfile.TemporaryDirectory() as folder:
        for path in config.parent.absolute().iterdir():
            if path.name in rewritten:
                (Path(folder) / path.name).write_text(rewritten[path.name])
            else:
                (Path(folder) / path.name).symlink_to(path)
        yield Path(folder) / config.name
