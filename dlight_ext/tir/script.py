"""Speeds up TVMScript's parser, for as long as we have it run."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager

_FROZEN = ("importlib._bootstrap", "importlib._bootstrap_external", "runpy")
_MODULES = {f"<frozen {name}>": name for name in _FROZEN} | {"<ast>": "", "<string>": ""}


@contextmanager
def quick_parsing() -> Iterator[None]:
    """At every macro it reads the stack, and searches all modules for frames with no file."""
    added = _MODULES.keys() - inspect.modulesbyfile.keys()
    inspect.modulesbyfile.update({file: _MODULES[file] for file in added})
    try:
        yield
    finally:
        for file in added:
            inspect.modulesbyfile.pop(file, None)
