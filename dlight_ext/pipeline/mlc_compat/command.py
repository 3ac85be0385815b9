"""Running MLC-LLM's own command line in this process."""

import importlib
import os
import sys
from collections.abc import Sequence

from dlight_ext.errors import DlightExtError, SetupError
from dlight_ext.options import Options
from dlight_ext.pipeline.mlc_compat.adapt import has_library, import_mlc_llm
from dlight_ext.pipeline.mlc_compat.source import find_package

_NEED_LIBRARY = ("chat", "serve", "package", "calibrate", "router")


def run_command_line(arguments: Sequence[str]) -> None:
    """Do what `mlc_llm ARGUMENTS` does. The adaptations stay in the process afterwards."""
    Options.current()  # A mistyped variable should fail now, not minutes into a compile.
    if arguments and arguments[0] in _NEED_LIBRARY and not has_library(find_package()):
        raise SetupError(
            f"mlc_llm {arguments[0]} needs MLC-LLM's C++ library, built for this TVM; "
            "gen_config, convert_weight and compile work without it"
        )
    import_mlc_llm()
    sys.argv = ["mlc_llm", *arguments]
    try:
        importlib.import_module("mlc_llm.__main__").main()
    except DlightExtError:
        raise
    except Exception as error:
        if os.environ.get("TVM_BACKTRACE") == "1":
            raise
        raise DlightExtError(f"{describe_failure(error)} (TVM_BACKTRACE=1 shows where)") from error


def describe_failure(error: Exception) -> str:
    """One line for whatever MLC-LLM raised."""
    if isinstance(error, ModuleNotFoundError):
        return f"MLC-LLM needs {error.name} for this, and it is not installed"
    message = " ".join(str(error).split())
    return f"MLC-LLM failed with {type(error).__name__}: {message[:400]}".removesuffix(": ")
