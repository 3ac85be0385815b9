"""TVM's merge of two attention results has a race, and can leave out the last heads.

Either makes every prefill chunk after the first wrong.
"""

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.tir import tirx


def repair(name: str, func: tirx.PrimFunc) -> tirx.PrimFunc:
    """All threads of a head read a sum that each then overwrites, with no barrier between.

    And the number of blocks is the heads over those of one block, rounded down.
    """
    if "merge_state" not in name:
        return func
    loops = [it for it in tir.find(func.body, tirx.For) if it.thread_binding is not None]
    axes = {loop.thread_binding.thread_tag: loop for loop in loops}
    blocks, threads = axes.get("blockIdx.y"), axes.get("threadIdx.y")
    if blocks is None or threads is None or tir.constant(blocks.extent) is None:
        return func  # It is the CPU's, or is repaired already.
    heads = func.params[0].shape[1]
    has_head = blocks.loop_var * threads.extent + threads.loop_var < heads

    def with_barrier(block: tir.Block) -> tir.Block:
        if block.name_hint != "merge":
            return block
        *reads, write = block.body.seq
        before, after = (tirx.IfThenElse(has_head, it, None) for it in (tirx.SeqStmt(reads), write))
        body = tirx.SeqStmt([before, b.build(b.barrier), after])
        return tir.Block([], block.reads, block.writes, "merge", body, None, block.alloc_buffers)

    def for_all_heads(loop: tirx.For) -> tirx.For:
        if not loop.loop_var.same_as(blocks.loop_var):
            return loop
        extent = tirx.ceildiv(heads, threads.extent)
        return tirx.For(loop.loop_var, loop.min, extent, loop.kind, loop.body, loop.thread_binding)

    body = tir.rewrite(func.body, tir.Block, with_barrier)
    return func.with_body(tir.rewrite(body, tirx.For, for_all_heads))
