"""A child process for work that imports MLC-LLM, so that the caller's TVM stays as it was."""

import re
import traceback
from collections.abc import Callable
from typing import Any

from dlight_ext.environment.mlc_source import find_package
from dlight_ext.errors import DlightExtError
from dlight_ext.mlc.adapt import import_mlc_llm
from dlight_ext.support.child import Child, Result


class Worker(Child):
    def __init__(self, with_engine: bool = False) -> None:
        find_package()
        self._with_engine = with_engine
        super().__init__("MLC-LLM's process")

    def call(
        self, function: Callable[..., Result], *arguments: Any, timeout: float | None = None
    ) -> Result:
        return super().call(_with_mlc_llm, self._with_engine, function, arguments, timeout=timeout)


def _with_mlc_llm(with_engine: bool, function: Callable[..., Result], arguments: tuple) -> Result:
    try:
        import_mlc_llm(with_engine)
        return function(*arguments)
    except DlightExtError:
        raise
    except Exception as error:
        raise DlightExtError(describe_failure(error)) from error


def describe_failure(error: Exception) -> str:
    """One line for whatever MLC-LLM raised."""
    if isinstance(error, DlightExtError):
        return str(error)
    if isinstance(error, ModuleNotFoundError):
        return f"MLC-LLM needs {error.name} for this, and it is not installed"
    message = " ".join(_cause(str(error).strip()).split())
    if not message and error.__traceback__:  # MLC-LLM checks some input with a bare `assert`.
        message = traceback.extract_tb(error.__traceback__)[-1].line or ""
    return f"MLC-LLM failed with {type(error).__name__}: {message[:400]}".removesuffix(": ")


def _cause(text: str) -> str:
    """TVM puts a kernel's source before a compiler's output, and a module after its own message."""
    _, is_compilers, output = text.partition("Compilation error:\n")
    if is_compilers:
        first = re.search(r"^.*\b(error|fatal)\b", output, re.MULTILINE)
        # A linker names the cause before its first line that says "error".
        return output[first.start() :] if first and "warning" in output[: first.start()] else output
    return text.partition("\n\n")[0]
