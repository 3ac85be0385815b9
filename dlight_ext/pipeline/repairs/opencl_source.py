"""TVM's OpenCL source is slow to generate, slow for a phone to build, and rounds its constants.

For each kernel, TVM declares all the others again, and reads their bodies to do so. It spells out
every element of a broadcast, prints only 7 digits of a float, drops a loop's request to be
unrolled, and does not state the work-group's size. It packs scattered bytes into an int, as CUDA
would, where OpenCL needs a vector.
"""

import math
import re
import threading
from typing import Any

import numpy as np
import tvm
import tvm_ffi

from dlight_ext import tir
from dlight_ext.pipeline.patches import Function
from dlight_ext.tir import IRModule, Target, tirx

_POSTPROCESSOR = "tvm_callback_opencl_postproc"
_DEFINITION = re.compile(r"__kernel void (\w+)\([^;{]*\{")
# Every phone builds these. It might refuse a larger one, even in a kernel that never runs.
_MOST_STATED_THREADS = 128
_UNROLLED = "unroll_"
_UNROLLED_LOOP = re.compile(rf"^( *)(?=for \(\w+ {_UNROLLED})", re.MULTILINE)
_BROADCASTS = [
    re.compile(rf"(\(\([a-z]+{count}\)\()(.{{1,400}}?)(?:, \2){{{count - 1}}}\)\)")
    for count in (2, 4, 8, 16)
]
_PACKED_BYTE = re.compile(r"\(\(0x000000ff << \d+\) & \(((\w+)\[[\w.]+\]) << \d+\)\)")
_PACKED_BYTES = re.compile(rf"{_PACKED_BYTE.pattern}(?:\|{_PACKED_BYTE.pattern})+")

_swapping = threading.Lock()


def generate(build: Function, mod: IRModule, target: Target) -> Any:
    """What `build` would give, in less text.

    It is one module, as MLC-LLM's engine expects. That is built from empty kernels, whose source
    is then swapped for that of each real kernel, built alone.
    """
    sources = {}
    for name, func in mod.functions_items():
        body = tir.rewrite(tir.rewrite(func.body, tirx.AttrStmt, _marked), tirx.FloatImm, _exact)
        marked = func.with_body(body)
        title, _, source = build(IRModule({name: marked}), target).inspect_source().partition("\n")
        source = _UNROLLED_LOOP.sub(r"\1#pragma unroll\n\1", source)
        source = _PACKED_BYTES.sub(_as_vector, source)
        for broadcast in _BROADCASTS:
            source = broadcast.sub(r"\1\2))", source)
        sources[title.removeprefix("// Function: ")] = _with_work_group_size(source, func)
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


def _as_vector(packed: re.Match[str]) -> str:
    elements = [element for element, _ in _PACKED_BYTE.findall(packed[0])]
    declared = re.search(rf"\b(u?char)\b[* a-z]* {packed[2]}\b", packed.string)
    return f"(({declared[1]}{len(elements)})({', '.join(elements)}))" if declared else packed[0]


def _exact(constant: tirx.FloatImm) -> tir.Expr:
    if tir.dtype_of(constant) != "float32" or not math.isfinite(constant.value):
        return constant
    value = np.float32(constant.value)
    if np.float32(f"{constant.value:e}") == value:
        return constant
    return tirx.call_pure_extern("float32", "as_float", tir.cast(int(value.view("u4")), "uint32"))


def _with_work_group_size(source: str, kernel: tirx.PrimFunc) -> str:
    """Threads that meet must all fit at once. Unless told, a compiler guesses how many."""
    if "barrier(" not in source:
        return source
    extents = {
        it.node.thread_tag: tir.constant(it.value)
        for it in tir.find(kernel.body, tirx.AttrStmt)
        if it.attr_key == "thread_extent"
    }
    size = [extents.get(f"threadIdx.{axis}", 1) for axis in "xyz"]
    if None in size or math.prod(filter(None, size)) > _MOST_STATED_THREADS:
        return source
    attribute = f"__attribute__((reqd_work_group_size({', '.join(map(str, size))})))"
    return _DEFINITION.sub(rf"{attribute}\n\g<0>", source)


def _marked(attribute: tirx.AttrStmt) -> tirx.Stmt:
    """A loop that asks to be unrolled gets a name by which to find it in the source."""
    loop = attribute.body
    if attribute.attr_key != "pragma_unroll" or not isinstance(loop, tirx.For):
        return attribute
    index = tirx.Var(_UNROLLED + loop.loop_var.name, loop.loop_var.ty)
    body = tir.substitute(loop.body, {loop.loop_var: index})
    return tirx.For(index, loop.min, loop.extent, loop.kind, body, None, {}, loop.step)
