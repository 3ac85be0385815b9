"""The single instructions that only attention needs."""

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda.layout import WARP_SIZE
from dlight_ext.tir import builder as T
from dlight_ext.tir import tirx

_EVERY_LANE = b.word(0xFFFFFFFF)


def warp_index(thread: tir.Expr) -> tir.Expr:
    """After a shuffle, ptxas knows that the lanes agree, and keeps it in a uniform register."""
    shuffled = tirx.call_extern("int32", "__shfl_sync", _EVERY_LANE, thread // WARP_SIZE, 0)
    return b.variable("warp", shuffled)


def any_lane(condition: tir.Expr) -> tir.Expr:
    vote = tirx.call_extern("int32", "__any_sync", _EVERY_LANE, condition)
    return tirx.NE(vote, tir.cast(0, "int32"))


def barrier_across_branches() -> None:
    """For the whole block. Unlike at `__syncthreads`, its warps may wait at different ones."""
    name, body = "dlight_barrier_across_branches", 'asm volatile("barrier.sync 1;" ::: "memory");'
    source = f"\n__device__ __forceinline__ void {name}() {{\n  {body}\n}}\n"
    b.evaluate(T.cuda.func_call(name, source_code=source, return_type="void"))
