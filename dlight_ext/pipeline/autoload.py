"""What `import tvm` runs, through the `tvm.backends` entry point."""

import importlib
import sys

from dlight_ext import versions
from dlight_ext.errors import InputError
from dlight_ext.options import Options

# An RPC client calls this on a Python server, whose TVM may have no OpenCL runtime.
INSTALL_OPENCL = "dlight_ext.install_opencl_stand_in"


def autoload() -> None:
    """Put the rules into TVM's and MLC-LLM's pipelines. Options are read at each compile."""
    if "tvm.relax" not in sys.modules:  # TVM's runtime alone, which compiles nothing
        return
    if versions.unsupported_tvm() is None:
        import tvm_ffi

        from dlight_ext.pipeline import mlc_hook, tvm_hook

        tvm_hook.install()
        mlc_hook.install()
        tvm_ffi.register_global_func(INSTALL_OPENCL, _install_opencl, override=True)
    elif not _is_switched_off():
        versions.warn_once()


def _install_opencl() -> None:
    importlib.import_module("dlight_ext.devices.cpu_opencl").install()


def _is_switched_off() -> bool:
    try:
        return not Options.current().enabled
    except InputError:
        return False
