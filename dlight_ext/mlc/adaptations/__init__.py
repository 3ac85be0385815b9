"""What MLC-LLM's Python needs to run on the TVM wheel. docs/mlc-llm.md lists them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from dlight_ext.pipeline.patches import Function, Patches

PATCHES = Patches()


def replaces(owner: Any, name: str) -> Callable[[Function], None]:
    """Put the decorated function in place of `owner.name`, which it gets as a first argument."""
    return lambda function: PATCHES.wrap(owner, name, lambda original: partial(function, original))
