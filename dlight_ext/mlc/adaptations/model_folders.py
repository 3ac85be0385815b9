"""Makes MLC-LLM read a model's folder as we do: in any spelling, and running none of its code."""

import ast
import atexit
import functools
import importlib
import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from dlight_ext.environment.files import read_json_object, remove
from dlight_ext.errors import InputError
from dlight_ext.mlc.adaptations import replaces
from dlight_ext.pipeline.patches import Function
from dlight_ext.workloads import STORED
from dlight_ext.workloads.checkpoint import read_index
from dlight_ext.workloads.gguf_file import hint_at_gguf, is_gguf
from dlight_ext.workloads.model_config import read_config
from dlight_ext.workloads.model_files import HF_CONFIG, ModelFiles

_INDICES = "*.index.json"
_TOKENIZER_FILES = (
    *("tokenizer.json", "tokenizer_config.json", "vocab.json"),
    *("added_tokens.json", "special_tokens_map.json"),
)
_STANDS_FOR: dict[Path, Path] = {}


def read_as_we_do() -> None:
    """Call this before MLC-LLM's command line is imported, which binds these functions."""
    from mlc_llm.interface import gen_config
    from mlc_llm.support import auto_config
    from mlc_llm.support.argparse import ArgumentParser

    run_no_code_of_models()
    gen_config.eval = ast.literal_eval  # It evaluates each line of an RWKV vocabulary.
    replaces(gen_config, "gen_config")(_refusing_tiktoken)
    replaces(ArgumentParser, "parse_args")(_with_clean_files)
    replaces(auto_config, "detect_config")(_config_or_gguf)


def as_typed(message: str) -> str:
    """With the user's own paths in place of the folders that stood in for them."""
    for stand_in, typed in reversed(_STANDS_FOR.items()):
        message = message.replace(str(stand_in), str(typed))
    return message


def _config_or_gguf(detect: Function, config: str) -> Path:
    """A mistake with GGUF is refused later, as argparse would hide its message."""
    path = Path(config)
    is_meant = path.suffix.lower() == ".gguf" or hint_at_gguf(path)
    return path if is_meant and not (path / HF_CONFIG).exists() else detect(config)


def _with_clean_files(parse: Function, *args: Any, **kwargs: Any) -> Any:
    parsed = parse(*args, **kwargs)
    given = vars(parsed)
    if "config" in given and (is_gguf(parsed.config) or not parsed.config.is_file()):
        folder = ModelFiles.locate(str(parsed.config)).folder
        _STANDS_FOR[folder], parsed.config = parsed.config, folder / HF_CONFIG
    if "source" in given:  # convert_weight
        if parsed.quantization == STORED:
            parsed.source_format = STORED
        parsed.config = cleaned(parsed.config, _INDICES)
        if (source := Path(parsed.source)).is_dir():
            parsed.source = str(cleaned(source / HF_CONFIG, _INDICES).parent)
    elif "config" in given:  # gen_config
        parsed.config = cleaned(parsed.config, "generation_config.json", *_TOKENIZER_FILES)
    for name in ("model", "package_config"):
        if isinstance(given.get(name), Path):
            setattr(parsed, name, cleaned(given[name]))
    return parsed


@functools.cache
def run_no_code_of_models() -> None:
    from mlc_llm.model.llava.llava_model import LlavaConfig

    # A .bin checkpoint is a pickle. Only from version 2.6 on does torch restrict it unasked.
    os.environ["TORCH_FORCE_WEIGHTS_ONLY_LOAD"] = "1"
    os.environ.pop("TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD", None)
    replaces(LlavaConfig, "get_hf_config")(_without_custom_code)


def read_model_file(path: Path) -> dict[str, Any]:
    if path.name in _TOKENIZER_FILES:
        return read_json_object(path)  # Its keys may be words of the vocabulary.
    return read_index(path) if path.name.endswith(".index.json") else read_config(path)


def _without_custom_code(function: Function, *args: Any, **kwargs: Any) -> Any:
    # Transformers offers to run what `auto_map` names, unless there is no time to answer.
    with suppress(ImportError):
        loader = importlib.import_module("transformers.dynamic_module_utils")
        vars(loader)["TIME_OUT_REMOTE_CODE"] = 0
    return function(*args, **kwargs)


def _refusing_tiktoken(gen_config: Function, config: Path, **settings: Any) -> Any:
    folder = config.parent
    if any(folder.glob("*.tiktoken")) and not (folder / "tokenizer.json").exists():
        raise InputError(
            f"{folder} has a tiktoken vocabulary, which MLC-LLM converts by running the "
            "model's own Python code: put a tokenizer.json beside it"
        )
    return _without_custom_code(gen_config, config=config, **settings)


def cleaned(config: Path, *beside: str) -> Path:
    """`config`, or if it or a file `beside` it needs rewriting, its like in a folder of links.

    MLC-LLM, its runtime and Transformers read plain UTF-8 alone. The folder goes when we exit.
    """
    paths = [path for pattern in beside for path in config.parent.glob(pattern)]
    paths += [config] * config.exists()
    texts = {path: json.dumps(read_model_file(path)) for path in paths}
    rewritten = {path.name: text for path, text in texts.items() if text != _as_mlc_reads(path)}
    if not rewritten:
        return config
    folder = Path(tempfile.mkdtemp())
    atexit.register(remove, folder)
    _STANDS_FOR[folder] = config.parent
    for path in config.parent.absolute().iterdir():
        if path.name in rewritten:
            (folder / path.name).write_text(rewritten[path.name])
        else:
            (folder / path.name).symlink_to(path)
    return folder / config.name


def _as_mlc_reads(path: Path) -> str | None:
    with suppress(ValueError):
        return json.dumps(json.loads(path.read_text("utf-8")))
    return None
