"""Generates a large OpenCL module in time that grows in step with its kernels.

For each kernel, TVM declares all the others again, and reads their bodies to do so. The rules give
a function several kernels, which would make that most of a compile.
"""

import re
import threading
from typing import Any

import tvm
import tvm_ffi

from dlight_ext.pipeline.patches import Function
from dlight_ext.tir import IRModule, Target, tirx

_POSTPROCESSOR = "tvm_callback_opencl_postproc"
# With fewer, TVM's own way is as quick.
_MANY_KERNELS = 24
_DEFINITION = re.compile(r"__kernel void (\w+)\([^;{]*\{")

_swapping = threading.Lock()


def generate(build: Function, mod: IRModule, target: Target) -> Any:
    """What `build` would give, without the declarations that no kernel uses.

    It is one module, as MLC-LLM's engine expects. That is built from empty kernels, whose source
    is then swapped for that of each real kernel, built alone.
    """
    if len(mod.functions) < _MANY_KERNELS:
        return build(mod, target)
    sources = {}
    for name, func in mod.functions_items():
        title, _, source = build(IRModule({name: func}), target).inspect_source().partition("\n")
        sources[title.removeprefix("// Function: ")] = source
    empty = {name: func.with_body(tirx.Evaluate(0)) for name, func in mod.functions_items()}
    thread = threading.get_ident()
    with _swapping:
        users_own = tvm_ffi.get_global_func(_POSTPROCESSOR, allow_missing=True)

        def swap(source: str, target: Target) -> str:
            if threading.get_ident() != thread:
                return source if users_own is None else users_own(source, target)
            return sources[_DEFINITION.findall(source)[-1]]

        tvm.register_global_func(_POSTPROCESSOR, swap, override=True)
        try:
            return build(IRModule(empty, mod.attrs), target)
        finally:
            tvm_ffi.remove_global_func(_POSTPROCESSOR)
            if users_own is not None:
                tvm.register_global_func(_POSTPROCESSOR, users_own)
