"""Running MLC-LLM's own command line in this process."""

import gc
import importlib
import subprocess
import sys
from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

from tvm import tirx

from dlight_ext.child import wants_backtrace
from dlight_ext.errors import DlightExtError, SetupError
from dlight_ext.mlc.adapt import has_library, import_mlc_llm
from dlight_ext.mlc.adaptations import replaces
from dlight_ext.mlc.adaptations.messages import check_formats_first
from dlight_ext.mlc.adaptations.model_folders import read_as_we_do
from dlight_ext.mlc.platforms import require_compiler
from dlight_ext.mlc.worker import describe_failure
from dlight_ext.mlc_source import find_package
from dlight_ext.pipeline import host_code
from dlight_ext.pipeline.patches import Function

_NEED_LIBRARY = ("chat", "serve", "calibrate", "router")


def run_command_line(arguments: Sequence[str], launcher: Sequence[str]) -> None:
    """Do what `mlc_llm ARGUMENTS` does. The adaptations stay in the process afterwards.

    `launcher` is the command that gets a new process here, for MLC-LLM's JIT compiles.
    """
    package = find_package()
    if arguments and arguments[0] in _NEED_LIBRARY and not has_library(package):
        raise SetupError(
            f"mlc_llm {arguments[0]} needs MLC-LLM's C++ library, built for this TVM; "
            "gen_config, convert_weight, compile and package work without it"
        )
    import_mlc_llm()
    sys.argv = ["mlc_llm", *arguments]
    tirx.build = host_code.checked()(tirx.build)
    try:
        _redirect_jit(launcher)
        _check_compiler_early()
        check_formats_first()
        read_as_we_do()
        importlib.import_module("mlc_llm.__main__").main()
        return
    except BrokenPipeError:
        raise
    except DlightExtError as error:
        failure = type(error)(*error.args)
    except Exception as error:
        if wants_backtrace():
            raise
        failure = DlightExtError(f"{describe_failure(error)} (TVM_BACKTRACE=1 shows where)")
    # The cause must be the last line. TVM warns as it frees a half-built module, which the
    # first error's traceback held, and MLC-LLM's output may still be in its buffer.
    gc.collect()
    sys.stdout.flush()
    raise failure


def _redirect_jit(launcher: Sequence[str]) -> None:
    """The JIT runs `python -m mlc_llm compile`, which would have the rules but no adaptations."""
    from mlc_llm.interface import jit

    def run(command: list[str], **kwargs: Any) -> Any:
        if command[1:3] == ["-m", "mlc_llm"]:
            command = [*launcher, *command[3:]]
        return subprocess.run(command, **kwargs)

    jit.subprocess = SimpleNamespace(**{**vars(subprocess), "run": run})


def _check_compiler_early() -> None:
    from mlc_llm.support import auto_target

    @replaces(auto_target, "detect_target_and_host")
    def detect(original: Function, *args: Any, **kwargs: Any) -> Any:
        target, build = original(*args, **kwargs)
        require_compiler(target)
        return target, build
