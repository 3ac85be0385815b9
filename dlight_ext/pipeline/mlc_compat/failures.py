"""Reporting what MLC-LLM raises."""

import os


def wants_backtrace() -> bool:
    return os.environ.get("TVM_BACKTRACE") == "1"


def describe_failure(error: Exception) -> str:
    """One line for whatever MLC-LLM raised."""
    if isinstance(error, ModuleNotFoundError):
        return f"MLC-LLM needs {error.name} for this, and it is not installed"
    message = " ".join(str(error).split())
    return f"MLC-LLM failed with {type(error).__name__}: {message[:400]}".removesuffix(": ")
