"""Whether a target can launch a kernel. TVM does not check, and a device tells only at a call."""

import math

from dlight_ext import tir
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.options import Options
from dlight_ext.tir import IRModule, Target, tirx

# TVM gives an OpenCL target the first unless it is told more. OpenCL promises the second.
_UNSTATED_LOCAL_BYTES, _LEAST_LOCAL_BYTES = 16 * 1024, 32 * 1024
# CUDA's limit for arrays of a fixed size. A kernel must ask for more at its launch.
_STATIC_SHARED_BYTES = 48 * 1024


def most_threads(target: Target) -> int:
    """As TVM's rules read it: a preset raises one of the two, and leaves the other's default."""
    names = ("max_threads_per_block", "max_num_threads")
    return next(int(target.attrs[name]) for name in names if name in target.attrs)


def static_shared_bytes(target: Target) -> int:
    """The most that a kernel's arrays in local or shared memory may take."""
    if target.kind.name == "cuda":
        return _STATIC_SHARED_BYTES
    stated = int(target.attrs["max_shared_memory_per_block"])
    return _LEAST_LOCAL_BYTES if stated == _UNSTATED_LOCAL_BYTES else stated


def launch_fault(kernel: tirx.PrimFunc, target: Target) -> str | None:
    """What a lowered kernel needs, and the target lacks."""
    launches = (it for it in tir.find(kernel.body, tirx.AttrStmt) if it.attr_key == "thread_extent")
    extents = {it.node.thread_tag: tir.constant(it.value) or 1 for it in launches}
    threads = math.prod(size for axis, size in extents.items() if axis.startswith("threadIdx"))
    buffers = [it.buffer for it in tir.find(kernel.body, tirx.AllocBuffer)]
    on_chip = [it for it in buffers if it.scope() in ("shared", "local")]
    if any(tir.constant(size) is None for it in on_chip for size in it.shape):
        return "it needs an array in registers or shared memory whose size is symbolic"
    static, dynamic = (tir.bytes_in(buffers, scope) for scope in ("shared", "shared.dyn"))
    is_cuda = target.kind.name == "cuda"
    memory = f"bytes of {'shared' if is_cuda else 'local'} memory"
    room = chip_for(target, Options()).max_shared_bytes if is_cuda else static_shared_bytes(target)
    for what, needed, limit in (
        ("threads in a group", threads, most_threads(target)),
        (memory, static, static_shared_bytes(target)),
        (memory, static + dynamic, room),
    ):
        if needed > limit:
            return f"it needs {needed:,} {what}, and the target has {limit:,}"
    return None


def lowered(func: tirx.PrimFunc, target: Target) -> list[tirx.PrimFunc]:
    """The kernels of a scheduled function."""
    target = target.with_host(target.host or "llvm")
    func = func.with_attr({"global_symbol": "main", "target": target})
    mod = tirx.get_tir_pipeline("default")[0](IRModule({"main": func}))
    return [it for name, it in mod.functions_items() if name.name_hint != "main"]
