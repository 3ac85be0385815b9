"""Replacing another package's functions, in a way that can be undone."""

import functools
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

Function = Callable[..., Any]


@dataclass(frozen=True)
class _Patch:
    owner: Any
    name: str
    original: Function
    replacement: Function


class Patches:
    """A set of patches that are undone together. It is true while any is in place."""

    def __init__(self) -> None:
        self._patches: list[_Patch] = []

    def __enter__(self) -> "Patches":
        return self

    def __exit__(self, *_: object) -> None:
        self.undo()

    def __bool__(self) -> bool:
        return bool(self._patches)

    def wrap(self, owner: Any, name: str, wrapper: Callable[[Function], Function]) -> None:
        """Replace `owner.name` with `wrapper(owner.name)`."""
        original = getattr(owner, name)
        wrapped = wrapper(original)

        @functools.wraps(original)
        def replacement(*args: Any, **kwargs: Any) -> Any:
            return (wrapped if patch in self._patches else original)(*args, **kwargs)

        patch = _Patch(owner, name, original, replacement)
        self._patches.append(patch)
        setattr(owner, name, replacement)

    def undo(self) -> None:
        """Restore the originals. Ours stay, without effect, under anyone else's later patch."""
        while self._patches:
            patch = self._patches.pop()
            if getattr(patch.owner, patch.name) is patch.replacement:
                setattr(patch.owner, patch.name, patch.original)


def pass_around(inner: Any, run: Callable[[Any, Any], Any]) -> Any:
    """The pass `run(inner, module)`, under `inner`'s name, by which it may be disabled."""
    from tvm.ir.transform import module_pass

    return module_pass(lambda mod, _: run(inner, mod), inner.info.opt_level, inner.info.name)


@contextmanager
def variables(values: Mapping[str, str]) -> Iterator[None]:
    """Set environment variables for the block."""
    before = {name: os.environ[name] for name in values if name in os.environ}
    os.environ.update(values)
    try:
        yield
    finally:
        for name in values:
            del os.environ[name]
        os.environ.update(before)
