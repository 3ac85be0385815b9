"""Stock Dlight as MLC-LLM applies it: the baseline, and the source of small-batch branches."""

from collections.abc import Callable, Sequence
from typing import Any

from dlight_ext import targets, tir
from dlight_ext.gpu.function import Branch, assemble, has_uneven_threads, host_accesses
from dlight_ext.patterns import Refusal
from dlight_ext.rules.launching import launch_fault, lowered
from dlight_ext.tir import Target, tirx
from dlight_ext.tir import dlight as dl
from dlight_ext.tir.script import quick_parsing

LOW_BATCH_ROWS = 8
# The most rows that each small-batch kernel serves, and the rows that it computes at once.
_BUCKETS = ((2, 2), (LOW_BATCH_ROWS, 4))


def low_batch_branches(func: tirx.PrimFunc, target: Target) -> list[Branch]:
    """MLC-LLM's branches for up to 8 rows, or none where it would not have them."""
    buffers = filter(tirx.is_buffer_var, func.params)
    sizes = {size for buffer in buffers for size in buffer.shape if isinstance(size, tir.Var)}
    if len(sizes) != 1:
        return []
    size = sizes.pop()
    branches = []
    for limit, rows in _BUCKETS:
        scheduled = _first_schedule(func, target, [dl.gpu.LowBatchGEMV(rows)])
        # Stock's rule returns its half-done schedule when it gives up on a KN matrix.
        if scheduled is None or host_accesses(scheduled):
            return []
        branches.append(Branch([scheduled.body], size <= limit))
    return branches


def low_batch_fault(branches: Sequence[Branch], outputs: int) -> str | None:
    """Why these branches of stock's must not be used, for a function with so many outputs."""
    if branches and outputs > 1:
        return "stock's low-batch kernels do not compile for several outputs"
    if any(has_uneven_threads(kernel) for branch in branches for kernel in branch.kernels):
        return "stock's low-batch kernels write out of bounds for so narrow an N"
    return None


def matmul_branch(func: tirx.PrimFunc, target: Target) -> tirx.Stmt:
    """Stock's kernels for many rows, as one branch of a function of ours."""
    if any(str(buffer.dtype) == "bool" for buffer in filter(tirx.is_buffer_var, func.params)):
        # It uses vectors, and CUDA source has 16 bits for each lane of a bool vector.
        raise Refusal("its larger row counts need stock's matmul, which overruns bool tensors")
    try:
        scheduled = _first_schedule(func, target, [dl.gpu.Matmul()])
        kernels = [] if scheduled is None else lowered(scheduled, target)
    except Exception as error:  # As with several outputs, or a shift that falls along K.
        raise Refusal(
            "its larger row counts need stock's matmul, which does not compile for it"
        ) from error
    if scheduled is None:
        raise Refusal("its larger row counts need stock's matmul, which does not take it")
    if any(launch_fault(kernel, target) for kernel in kernels):
        raise Refusal("its larger row counts need stock's matmul, which cannot launch there")
    return scheduled.body


def plainly_scheduled(func: tirx.PrimFunc, target: Target) -> tirx.PrimFunc:
    """By stock's last rule, which gives each result a thread. That is slow, but right."""
    scheduled = _first_schedule(func, target, [dl.gpu.Fallback()])
    if scheduled is None or host_accesses(scheduled):
        raise Refusal("stock's matmul gets it wrong, and its other rules do not take it")
    return scheduled


def schedule_with_stock(
    func: tirx.PrimFunc, target: Target, adapt: Callable[[Any], Any] = lambda rule: rule
) -> tirx.PrimFunc | None:
    """The function as MLC-LLM schedules it, or None. `adapt` wraps each rule but the last."""
    if targets.is_cpu(target):
        return _first_schedule(func, target, [dl.cpu.GEMV()])
    gpu = dl.gpu
    rules = [gpu.Matmul(), gpu.GEMV(), gpu.Reduction(), gpu.GeneralReduction(), gpu.Fallback()]
    branches = low_batch_branches(func, target)
    scheduled = _first_schedule(func, target, [*map(adapt, rules[:-1]), rules[-1]])
    if branches and scheduled is not None:
        return assemble(func, [*branches, Branch([scheduled.body])])
    return scheduled


def whole_function(func: tirx.PrimFunc, target: Target) -> tirx.PrimFunc:
    """What a build without our rules would run, if that is a GPU's work."""
    scheduled = schedule_with_stock(func, target) or func
    if host_accesses(scheduled):
        raise Refusal("stock has no GPU kernel for it: its loops would run on the host")
    return scheduled


@quick_parsing()
def _first_schedule(
    func: tirx.PrimFunc, target: Target, rules: list[dl.ScheduleRule]
) -> tirx.PrimFunc | None:
    with target:
        for rule in rules:
            if (found := rule.apply(func, target, False)) is not None:
                schedule = found if isinstance(found, tir.Schedule) else found[0]
                return schedule.mod["main"].with_attr("tirx.is_scheduled", True)
    return None
