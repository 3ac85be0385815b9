"""Running MLC-LLM's own command line in this process."""

import gc
import importlib
import runpy
import subprocess
import sys
from collections.abc import Sequence
from contextlib import chdir
from types import SimpleNamespace
from typing import Any

from tvm import tirx

from dlight_ext.environment.mlc_source import find_package
from dlight_ext.errors import DlightExtError, SetupError
from dlight_ext.mlc.adapt import has_library, import_mlc_llm
from dlight_ext.mlc.adaptations.devices import take_our_names
from dlight_ext.mlc.adaptations.messages import check_formats_first
from dlight_ext.mlc.adaptations.model_folders import as_typed, read_as_we_do
from dlight_ext.mlc.adaptations.next_step import suggest_bench
from dlight_ext.mlc.adaptations.outputs import write_whole_folders
from dlight_ext.mlc.worker import describe_failure
from dlight_ext.pipeline import host_code
from dlight_ext.support.child import wants_backtrace
from dlight_ext.tir.script import quick_parsing

_NEED_LIBRARY = ("chat", "serve", "calibrate", "router")


@quick_parsing()
def run_command_line(arguments: Sequence[str]) -> None:
    """Do what `mlc_llm ARGUMENTS` does. The adaptations stay in the process afterwards."""
    package = find_package()
    serves = bool(arguments) and arguments[0] in _NEED_LIBRARY
    if serves and not has_library(package):
        raise SetupError(
            f"mlc_llm {arguments[0]} needs MLC-LLM's C++ library, built for this TVM. With the "
            f"MLC-LLM that you already have, run `mlc_llm {arguments[0]}` in its own environment, "
            "and give it a library from `dlight-ext mlc compile` as --model-lib"
        )
    import_mlc_llm(with_engine=serves)
    sys.argv = ["mlc_llm", *arguments]
    tirx.build = host_code.checked()(tirx.build)
    try:
        _prepare_android_libraries_here()
        take_our_names()
        check_formats_first()
        read_as_we_do()
        write_whole_folders()
        suggest_bench()
        importlib.import_module("mlc_llm.__main__").main()
        return
    except BrokenPipeError:
        raise
    except DlightExtError as error:
        failure = type(error)(as_typed(str(error)))
    except Exception as error:
        if wants_backtrace():
            raise
        failure = DlightExtError(f"{describe_failure(error)} (TVM_BACKTRACE=1 shows where)")
    # The cause must be the last line. TVM warns as it frees a half-built module, which the
    # first error's traceback held, and MLC-LLM's output may still be in its buffer.
    gc.collect()
    sys.stdout.flush()
    raise failure


def _prepare_android_libraries_here() -> None:
    """`package` would run that script in a new interpreter, which lacks the adaptations."""
    from mlc_llm.interface import package

    def run(command: list[Any], **settings: Any) -> None:
        if command[0] != sys.executable:
            subprocess.run(command, **settings)
            return
        sys.argv = list(map(str, command[1:]))
        with chdir("."):  # The script leaves for its build folder.
            runpy.run_path(sys.argv[0], run_name="__main__")

    package.subprocess = SimpleNamespace(run=run)
