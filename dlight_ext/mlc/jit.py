"""MLC-LLM's JIT, which `chat`, `serve`, `package` and `MLCEngine` compile with.

It would run `python -m mlc_llm compile`, which fails on this TVM. And its cache is shared by every
environment of a user, under keys that say nothing of the rules.
"""

import hashlib
import importlib.machinery
import json
import subprocess
import sys
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from dlight_ext.options import Options
from dlight_ext.workloads import STORED_LAYOUT

_JIT = "mlc_llm.interface.jit"
_COMMAND = (sys.executable, "-P", "-m", "dlight_ext.cli", "mlc")


def adapt_when_imported() -> None:
    if _JIT in sys.modules:
        _adapt(sys.modules[_JIT])
    elif _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)


class _Finder:
    """Finds that one module as Python would, and gives it our loader."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: Any = None) -> Any:
        spec = importlib.machinery.PathFinder.find_spec(name, path) if name == _JIT else None
        if spec is not None and spec.origin is not None:
            spec.loader = _Loader(name, spec.origin)
        return spec


class _Loader(importlib.machinery.SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _adapt(module)


def _adapt(jit: ModuleType) -> None:
    vars(jit)["subprocess"] = SimpleNamespace(run=_compile)
    vars(jit)["hashlib"] = SimpleNamespace(md5=lambda key: hashlib.md5(key + _our_key()))
    vars(jit)["json"] = SimpleNamespace(load=_with_layout, dumps=json.dumps)


def _with_layout(file: Any) -> dict[str, Any]:
    """Two checkpoints of one model may be stored in unlike ways, and the key has only this name."""
    config = json.load(file)
    if STORED_LAYOUT in config:
        config["quantization"] += f"_{zlib.crc32(json.dumps(config[STORED_LAYOUT]).encode()):08x}"
    return config


def _compile(command: list[str], env: dict[str, str], **settings: Any) -> Any:
    """The options go with it, as those that `configure` has set would not."""
    arguments = command[command.index("mlc_llm") + 1 :]
    variables = {**env, **Options.current().as_variables()}
    return subprocess.run([*_COMMAND, *arguments], env=variables, **settings)


def _our_key() -> bytes:
    from dlight_ext.environment.files import read_small_file
    from dlight_ext.support.cache import source_digest

    options = Options.current()
    if not options.enabled:
        return source_digest().encode()
    records = b"" if options.records is None else read_small_file(Path(options.records))
    return json.dumps([source_digest(), asdict(options)]).encode() + records
