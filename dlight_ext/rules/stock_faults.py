"""The products for which stock Dlight's matmul and matvec rules give wrong results."""

from collections.abc import Callable

from dlight_ext import tir
from dlight_ext.patterns import Refusal
from dlight_ext.patterns.linear import BYTES
from dlight_ext.patterns.stages import Stage, inline_stages, read_blocks
from dlight_ext.tir import tirx


def in_cuda(func: tirx.PrimFunc) -> str | None:
    return _of_products(func, _cuda_matmul)


def in_opencl(func: tirx.PrimFunc) -> str | None:
    return _of_products(func, _opencl_matmul)


def stages_of(func: tirx.PrimFunc) -> list[Stage]:
    """Its reductions and outputs, or none if it has no reduction or cannot be read."""
    try:
        return inline_stages(func, read_blocks(func)) if tir.has_reduction(func) else []
    except Refusal:
        return []


def is_product(stage: Stage) -> bool:
    """Unlike a norm's sum of squares, one factor serves several results."""
    if not stage.reduced or stage.combiner is not tirx.Add or not isinstance(stage.value, tirx.Mul):
        return False
    axes, factors = [it.var for it in stage.axes if it.size != 1], (stage.value.a, stage.value.b)
    return any(not tir.uses(factor, [axis]) for factor in factors for axis in axes)


def long_axes(stage: Stage) -> int:
    return sum(axis.size != 1 for axis in stage.axes)


def _of_products(
    func: tirx.PrimFunc, of_matmul: Callable[[Stage, list[Stage]], str | None]
) -> str | None:
    stages = stages_of(func)
    for product in filter(is_product, stages):
        others = (stage for stage in stages if stage is not product)
        readers = [stage for stage in others if tir.uses(stage.value, [product.buffer])]
        if fault := (_matvec if long_axes(product) == 1 else of_matmul)(product, readers):
            return fault
    return None


def _matvec(product: Stage, readers: list[Stage]) -> str | None:
    if any(long_axes(reader) > 1 for reader in readers):
        return "stock's matvec mishandles an epilogue that broadcasts"
    loads = tir.find([reader.value for reader in readers], tir.Load)
    indices = (index for it in loads if it.source.same_as(product.buffer) for index in it.indices)
    is_moved = not all(isinstance(index, tir.Var | tirx.IntImm) for index in indices)
    return "stock's matvec mishandles an epilogue that reorders its result" if is_moved else None


def _cuda_matmul(product: Stage, readers: list[Stage]) -> str | None:
    is_bool = any(str(stage.buffer.dtype) == "bool" for stage in readers)
    return "stock's matmul overruns bool tensors" if is_bool else None


def _opencl_matmul(product: Stage, readers: list[Stage]) -> str | None:
    dtype, casts = str(product.buffer.dtype), tir.find(product.value, tirx.Cast)
    if dtype == "int32" and any(tir.dtype_of(cast.value) in BYTES for cast in casts):
        return "stock's matmul mixes up integer operands"
    if any(long_axes(reader) < long_axes(product) for reader in readers if not reader.reduced):
        return "stock's matmul loses rows when a reshape follows it"
    return None
