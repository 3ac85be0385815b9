"""Stock inlines an epilogue into a reduction of one term, and into its initial value as well.

A bias is then added twice.
"""

from dlight_ext import tir
from dlight_ext.tir import tirx


def without_unit_reductions(func: tirx.PrimFunc) -> tirx.PrimFunc:
    """Each becomes an elementwise block, which combines its term with the initial value."""
    if not any(map(_has_one_term, tir.find(func.body, tir.Block))):
        return func
    return func.with_body(tir.rewrite(func.body, tir.Block, _elementwise))


def _has_one_term(block: tir.Block) -> bool:
    reduced = (it for it in block.iter_vars if it.iter_type == tirx.IterVar.CommReduce)
    # Stock inlines nothing into a block of several stores.
    is_plain = isinstance(block.init, tir.Store) and isinstance(block.body, tir.Store)
    return is_plain and all(tir.constant(it.dom.extent) == 1 for it in reduced)


def _elementwise(block: tir.Block) -> tir.Block:
    if not _has_one_term(block):
        return block
    init, store = block.init, block.body
    value = tir.replace(store.value, tir.load(init.buffer, *init.indices), init.value)
    axes = [tirx.IterVar(it.dom, it.var, tirx.IterVar.DataPar) for it in block.iter_vars]
    body = tir.Store(store.buffer, value, store.indices)
    return tir.Block(
        axes,
        block.reads,
        block.writes,
        block.name_hint,
        body,
        alloc_buffers=block.alloc_buffers,
        match_buffers=block.match_buffers,
        annotations=block.annotations,
    )
