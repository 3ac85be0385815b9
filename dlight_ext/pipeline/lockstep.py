"""Repairs TVM's one kernel that counts on threads moving together, which no device promises."""

from dlight_ext import tir
from dlight_ext.tir import tirx


def with_barriers(func: tirx.PrimFunc) -> tirx.PrimFunc:
    """In the KV cache's merge, all threads of a head read a sum that each then overwrites.

    Without a barrier between the two, every prefill chunk after the first is wrong.
    """

    def separate(block: tir.Block) -> tir.Block:
        if block.name_hint != "merge" or not isinstance(block.body, tirx.SeqStmt):
            return block
        *reads, write = block.body.seq
        barrier = tirx.Evaluate(tirx.call_intrin("int32", "tirx.tvm_storage_sync", "shared"))
        return tir.Block(
            block.iter_vars,
            block.reads,
            block.writes,
            block.name_hint,
            tirx.SeqStmt([*reads, barrier, write]),
            block.init,
            block.alloc_buffers,
            block.match_buffers,
            block.annotations,
        )

    if "merge_state" not in str(func.attrs.get("global_symbol", "")):
        return func
    return func.with_body(tir.rewrite(func.body, tir.Block, separate))
