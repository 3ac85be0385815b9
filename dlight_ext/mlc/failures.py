"""Reporting what MLC-LLM raises."""

import re
import traceback


def describe_failure(error: Exception) -> str:
    """One line for whatever MLC-LLM raised."""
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
