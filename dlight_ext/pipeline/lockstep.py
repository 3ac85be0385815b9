"""Repairs TVM's two kernels that count on threads moving together, which no device promises."""

from dlight_ext import tir
from dlight_ext.gpu import building as b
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


def with_scan_barriers(func: tirx.PrimFunc) -> tirx.PrimFunc:
    """In each step of the cumulative sum, a thread reads what a neighbour overwrites in that step.

    Unless 32 threads move together, a mixture of experts then gathers rows that do not exist.
    """

    def read_first(loop: tirx.For) -> tirx.Stmt:
        stores, guards = tir.find(loop, tir.Store), tir.find(loop, tirx.IfThenElse)
        if loop.kind != tirx.ForKind.VECTORIZED or (len(stores), len(guards)) != (1, 1):
            return loop
        if stores[0].buffer.scope() != "shared" or not isinstance(stores[0].value, tirx.Add):
            return loop
        names = {it.var: it.value for it in tir.find(loop, tirx.Bind)}
        store, applies = tir.substitute([stores[0], guards[0].condition], names)

        def emit() -> None:
            with b.scope():
                b.barrier()
                nothing = tir.cast(0, tir.dtype_of(store.value))
                addend = b.variable("addend", tirx.if_then_else(applies, store.value.b, nothing))
                b.barrier()
                with b.when(applies):
                    (first,), count = (
                        tir.substitute(store.indices, {loop.loop_var: 0}),
                        int(loop.extent),
                    )
                    own = b.lanes(first, count)
                    total = tir.load(store.buffer, own) + b.broadcast(addend, count)
                    b.store(store.buffer, total, own)

        return b.build(emit)

    return func.with_body(tir.rewrite(func.body, tirx.For, read_first))
