"""TVM's cumulative sum counts on 32 threads moving together, which no device promises."""

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.tir import tirx


def repair(name: str, func: tirx.PrimFunc) -> tirx.PrimFunc:
    """In each step, a thread reads what a neighbour overwrites in that step.

    A mixture of experts then gathers rows that do not exist.
    """
    if "continuous_cumsum" not in name:
        return func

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
                    own = b.vector(first, count)
                    total = tir.load(store.buffer, own) + addend
                    b.store(store.buffer, total, own)

        return b.build(emit)

    return func.with_body(tir.rewrite(func.body, tirx.For, read_first))
