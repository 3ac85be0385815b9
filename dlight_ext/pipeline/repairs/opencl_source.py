"""TVM's OpenCL source is slow to generate, and slow for a phone to build.

For each kernel, TVM declares all the others again, and reads their bodies to do so. It spells out
every element of a broadcast. And it drops a loop's request to be unrolled.
"""

import re
import threading
from typing import Any

import tvm
import tvm_ffi

from dlight_ext import tir
from dlight_ext.pipeline.patches import Function
from dlight_ext.tir import IRModule, Target, tirx

_POSTPROCESSOR = "tvm_callback_opencl_postproc"
_DEFINITION = re.compile(r"__kernel void (\w+)\([^;{]*\{")
_UNROLLED = "unroll_"
_UNROLLED_LOOP = re.compile(rf"^( *)(?=for \(\w+ {_UNROLLED})", re.MULTILINE)
_BROADCASTS = [
    re.compile(rf"(\(\([a-z]+{count}\)\()(.{{1,400}}?)(?:, \2){{{count - 1}}}\)\)")
    for count in (2, 4, 8, 16)
]

_swapping = threading.Lock()


def generate(build: Function, mod: IRModule, target: Target) -> Any:
    """What `build` would give, in less text.

    It is one module, as MLC-LLM's engine expects. That is built from empty kernels, whose source
    is then swapped for that of each real kernel, built alone.
    """
    sources = {}
    for name, func in mod.functions_items():
        marked = func.with_body(tir.rewrite(func.body, tirx.AttrStmt, _marked))
        title, _, source = build(IRModule({name: marked}), target).inspect_source().partition("\n")
        source = _UNROLLED_LOOP.sub(r"\1#pragma unroll\n\1", source)
        for broadcast in _BROADCASTS:
            source = broadcast.sub(r"\1\2))", source)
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


def _marked(attribute: tirx.AttrStmt) -> tirx.Stmt:
    """A loop that asks to be unrolled gets a name by which to find it in the source."""
    loop = attribute.body
    if attribute.attr_key != "pragma_unroll" or not isinstance(loop, tirx.For):
        return attribute
    index = tirx.Var(_UNROLLED + loop.loop_var.name, loop.loop_var.ty)
    body = tir.substitute(loop.body, {loop.loop_var: index})
    return tirx.For(index, loop.min, loop.extent, loop.kind, body, None, {}, loop.step)
