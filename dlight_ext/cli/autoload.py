"""The tools' part of `import tvm`, through a `tvm.backends` entry point. It must stay cheap."""

import sys

from dlight_ext.environment import versions


def autoload() -> None:
    """Lets a Python RPC server stand in for a phone, and MLC-LLM's JIT compile with this TVM."""
    if "tvm.relax" not in sys.modules or versions.unsupported_tvm():
        return
    import tvm_ffi

    from dlight_ext.mlc import jit

    tvm_ffi.register_global_func("dlight_ext.install_opencl_stand_in", _install_opencl, True)
    jit.adapt_when_imported()


def _install_opencl() -> None:
    from dlight_ext.devices import cpu_opencl

    cpu_opencl.install()
