"""Reporting what MLC-LLM raises."""

import traceback


def describe_failure(error: Exception) -> str:
    """One line for whatever MLC-LLM raised."""
    if isinstance(error, ModuleNotFoundError):
        return f"MLC-LLM needs {error.name} for this, and it is not installed"
    # TVM follows its message with a blank line and the whole module.
    message = " ".join(str(error).strip().partition("\n\n")[0].split())
    if not message and error.__traceback__:  # MLC-LLM checks some input with a bare `assert`.
        message = traceback.extract_tb(error.__traceback__)[-1].line or ""
    return f"MLC-LLM failed with {type(error).__name__}: {message[:400]}".removesuffix(": ")
