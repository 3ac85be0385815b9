"""TVM builds kernels that need more threads or shared memory than their target has."""

from collections.abc import Mapping

from dlight_ext import targets, tir
from dlight_ext.errors import InputError
from dlight_ext.gpu.function import largest_block
from dlight_ext.patterns import Refusal
from dlight_ext.rules.backends import backend_of
from dlight_ext.rules.launching import launch_fault, lowered, most_threads
from dlight_ext.tir import IRModule, Target, ir, tirx

_COLLECTIVES = ("sync", "allreduce", "shuffle", "extern")


def with_fewer_threads(func: tirx.PrimFunc, target: Target) -> tirx.PrimFunc:
    """Threads that never meet take several turns. MLC-LLM routes experts with 1024 of them."""
    if target.kind.name not in ("cuda", "opencl"):
        return func
    limit = most_threads(target)
    if largest_block(func.body) <= limit or _threads_meet(func):
        return func

    def in_turns(loop: tirx.For) -> tirx.For:
        """Inner loops come first, and keep their threads."""
        count, room = tir.constant(loop.extent) or 1, limit // (largest_block(loop.body) or 1)
        if not _is_over_threads(loop) or count <= room:
            return loop
        threads = next(it for it in range(room, 0, -1) if count % it == 0)
        dtype = tir.dtype_of(loop.loop_var)
        turn, zero = tirx.Var("turn", dtype), tir.cast(0, dtype)
        body = tir.substitute(loop.body, {loop.loop_var: turn * threads + loop.loop_var})
        body = tirx.For(turn, zero, tir.cast(count // threads, dtype), tirx.ForKind.SERIAL, body)
        extent = tir.cast(threads, dtype)
        return tirx.For(loop.loop_var, loop.min, extent, loop.kind, body, loop.thread_binding)

    return func.with_body(tir.rewrite(func.body, tirx.For, in_turns))


def _threads_meet(func: tirx.PrimFunc) -> bool:
    """Or keep values from one loop over the threads to the next."""
    loops = list(filter(_is_over_threads, tir.find(func.body, tirx.For)))
    calls = [it for it in tir.find(func.body, ir.Call) if isinstance(it.op, ir.Op)]
    is_collective = any(word in it.op.name for it in calls for word in _COLLECTIVES)
    has_twins = len({it.thread_binding.thread_tag for it in loops}) < len(loops)
    return has_twins or is_collective or _has_shared_memory(func) or tir.has_reduction(func)


def _is_over_threads(loop: tirx.For) -> bool:
    return loop.thread_binding is not None and "threadIdx" in loop.thread_binding.thread_tag


def _has_shared_memory(func: tirx.PrimFunc) -> bool:
    buffers = filter(tirx.is_buffer_var, tir.find(func.body, tir.Var))
    return any(buffer.scope().startswith("shared") for buffer in buffers)


def check_schedule(found: tir.Schedule | list[tir.Schedule], target: Target) -> None:
    """A Refusal if what a stock rule made cannot launch, so that the next rule gets its turn."""
    if backend_of(target := targets.with_context_host(target)) is None:
        return
    func = (found if isinstance(found, tir.Schedule) else found[0]).mod["main"]
    # Only lowering tells how much shared memory it takes.
    if not _has_shared_memory(func) and largest_block(func.body) <= most_threads(target):
        return
    for kernel in lowered(func, target):
        if fault := launch_fault(kernel, target):
            raise Refusal(fault)


def check_kernels(by_target: Mapping[Target, IRModule], host: Target) -> None:
    """Stop the build of lowered kernels, if one of them cannot launch."""
    for target, kernels in by_target.items():
        if backend_of(target.with_host(host)) is None:
            continue
        for name, kernel in kernels.functions_items():
            if fault := launch_fault(kernel, target):
                raise InputError(
                    f"{name.name_hint} cannot launch: {fault}. If the device has more, say so in "
                    "the target's max_threads_per_block or, in OpenCL, max_shared_memory_per_block"
                )
