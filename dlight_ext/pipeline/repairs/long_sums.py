"""Stock's matmul sums all of K in the result's type. In 16 bits, terms of one sign get lost."""

import math

from dlight_ext import tir
from dlight_ext.patterns.stages import Stage
from dlight_ext.rules.stock_faults import is_product, long_axes, stages_of
from dlight_ext.tir import tirx

# From so many terms on, a sum is about 1% off.
_MANY_TERMS = {"float16": 1024, "bfloat16": 128}


def with_float32_sums(func: tirx.PrimFunc, is_serial: bool) -> tirx.PrimFunc:
    """Each long one is summed in float32, and rounded by a block of its own.

    Unless the schedule `is_serial`, that is only a matmul's: stock shares the others among threads.
    """
    for stage in filter(_is_long, stages_of(func)):
        if is_serial or (is_product(stage) and long_axes(stage) > 1):
            func = _widened(func, stage)
    return func


def _is_long(stage: Stage) -> bool:
    terms = math.prod(math.inf if it.size is None else it.size for it in stage.reduced)
    many = _MANY_TERMS.get(str(stage.buffer.dtype))
    return many is not None and terms >= many and stage.combiner is tirx.Add


def _widened(func: tirx.PrimFunc, stage: Stage) -> tirx.PrimFunc:
    schedule = tir.Schedule(func)
    product = schedule.get_sblock(stage.name)
    schedule.cache_write(product, 0, "global")
    func, narrow = schedule.mod["main"], schedule.get(product).body.buffer
    wide = tirx.decl_buffer(narrow.shape, "float32", narrow.name, layout=None)

    def in_float32(value: tir.Expr) -> tir.Expr:
        if isinstance(value, tirx.Add | tirx.Mul):
            return type(value)(in_float32(value.a), in_float32(value.b))
        is_sum = isinstance(value, tir.Load) and value.source.same_as(narrow)
        return tir.load(wide, *value.indices) if is_sum else tir.cast(value, "float32")

    def store(it: tir.Store) -> tirx.Stmt:
        if it.buffer.same_as(narrow):
            return tir.Store(wide, in_float32(it.value), it.indices)
        if tir.uses(it.value, [narrow]):
            return tir.Store(
                it.buffer, tir.cast(in_float32(it.value), str(narrow.dtype)), it.indices
            )
        return it

    body = tir.rewrite(func.body, tir.Store, store)
    return func.with_body(tir.rewrite(body, tir.Var, lambda it: wide if it.same_as(narrow) else it))
