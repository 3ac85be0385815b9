"""Runs many independent jobs, one for each table, in as few launches as the device allows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.instructions import Instructions
from dlight_ext.tir import tirx

VECTOR_BYTES = 16
_THREADS = 128


@dataclass(frozen=True, eq=False)
class Job:
    """`emit` writes what the thread with a given int64 number, below `threads`, does.

    `buffers` are all the global ones that it uses. `shared_values` bounds how many expressions of
    symbolic sizes it has in common with other kernels, which TVM passes as further arguments.
    """

    threads: tir.Expr
    buffers: Sequence[tir.Buffer]
    emit: Callable[[tir.Expr], None]
    shared_values: int = 0


@dataclass(frozen=True)
class Machine:
    instructions: Instructions
    max_threads: int


def launch(jobs: Sequence[Job], machine: Machine) -> list[tirx.Stmt]:
    """One statement for each launch. Jobs with nothing to do launch nothing."""
    limit = machine.instructions.PARAMETER_BYTES
    groups: list[list[Job]] = []
    for job in jobs:
        if tir.constant(job.threads) == 0:
            continue
        if not groups or _parameter_bytes([*groups[-1], job]) > limit:
            groups.append([])
        groups[-1].append(job)
    return [_kernel(group, min(_THREADS, machine.max_threads)) for group in groups]


def _parameter_bytes(jobs: Sequence[Job]) -> int:
    """The buffers, their symbolic sizes, and where each job ends if the host works that out."""
    buffers = {buffer for job in jobs for buffer in job.buffers}
    sizes = set(tir.find([*(it.shape for it in buffers), *(j.threads for j in jobs)], tir.Var))
    return 8 * (len(buffers) + len(sizes)) + sum(4 + 8 * job.shared_values for job in jobs if sizes)


def _kernel(jobs: Sequence[Job], threads: int) -> tirx.Stmt:
    def emit() -> None:
        with b.scope():
            ends: list[b.Index] = [0]
            for job in jobs:
                ends.append(b.on_host("end", ends[-1] + b.int32(b.ceildiv(job.threads, threads))))
            with (
                b.when(isinstance(ends[-1], int) or tirx.op.tvm_thread_invariant(ends[-1] > 0)),
                b.threads(ends[-1], "blockIdx.x") as block,
                b.threads(threads, "threadIdx.x") as thread,
            ):
                dispatch(0, len(jobs), ends, block, thread)

    def dispatch(low: int, high: int, ends: list[b.Index], block: tir.Var, thread: tir.Var) -> None:
        if high - low == 1:
            job, own = jobs[low], b.variable("block", block - ends[low])
            number = wide(own) * threads + wide(thread)
            is_whole = b.is_multiple(job.threads, threads)
            with b.when_at_run_time(is_whole or number < b.in_kernel(job.threads)):
                job.emit(number)
            return
        middle = (low + high) // 2
        is_early = b.variable("is_early", block < ends[middle])
        with b.when(is_early):
            dispatch(low, middle, ends, block, thread)
        with b.when(tirx.Not(is_early)):
            dispatch(middle, high, ends, block, thread)

    return b.build(emit)


def wide(value: b.Index) -> tir.Expr:
    """Offsets are 64-bit expressions, never variables, so that a pipeline may narrow them."""
    return tir.cast(value, "int64")


def split(number: tir.Expr, size: b.Index) -> tuple[tir.Expr, tir.Expr]:
    """The quotient and remainder of a number that is not negative."""
    if tir.constant(size) == 1:
        return number, wide(0)
    return tirx.truncdiv(number, wide(size)), tirx.truncmod(number, wide(size))


def vector_length(size: b.Index, most: int) -> int:
    """The most elements, a power of two up to `most`, whose accesses stay aligned in every row."""
    return most if most == 1 or b.is_multiple(size, most) else vector_length(size, most // 2)


def flat(buffer: tir.Buffer, offset: tir.Expr, count: int = 1) -> list[b.Index]:
    """The indices of `count` elements at an offset into a contiguous buffer of any rank."""
    rank = len(buffer.shape)
    return [*[wide(0)] * (rank - 1), b.vector(wide(offset), count)] if rank else []
