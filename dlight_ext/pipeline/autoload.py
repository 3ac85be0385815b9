"""What `import tvm` runs, through the `tvm.backends` entry point."""

import sys

from dlight_ext import versions
from dlight_ext.errors import InputError
from dlight_ext.options import Options


def autoload() -> None:
    """Put the rules into TVM's and MLC-LLM's pipelines. Options are read at each compile."""
    if "tvm.relax" not in sys.modules:  # TVM's runtime alone, which compiles nothing
        return
    if versions.unsupported_tvm() is None:
        from dlight_ext.pipeline import mlc_hook, tvm_hook

        tvm_hook.install()
        mlc_hook.install()
    elif not _is_switched_off():
        versions.warn_once()


def _is_switched_off() -> bool:
    try:
        return not Options.current().enabled
    except InputError:
        return False
