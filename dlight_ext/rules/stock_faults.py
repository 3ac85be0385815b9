"""Where stock Dlight is known to give wrong results, for a warning when we decline a function."""

from collections.abc import Callable

from dlight_ext import tir
from dlight_ext.patterns import Refusal
from dlight_ext.patterns.linear import BYTES
from dlight_ext.patterns.stages import Stage, read_stages
from dlight_ext.tir import tirx

# From here on, a float16 sum of terms of one sign is about 1% off.
_LONG_SUM = 1024


def in_cuda(func: tirx.PrimFunc) -> str | None:
    return _of_products(func, _cuda_matmul)


def in_opencl(func: tirx.PrimFunc) -> str | None:
    for cast in tir.find(func.body, tirx.Cast):
        if tir.is_narrow_float(cast.value):
            return f"TVM converts {tir.dtype_of(cast.value)} wrongly in OpenCL"
    return _of_products(func, _opencl_matmul)


def _of_products(
    func: tirx.PrimFunc, of_matmul: Callable[[Stage, list[Stage]], str | None]
) -> str | None:
    try:
        stages = read_stages(func) if tir.has_reduction(func) else []
    except Refusal:
        return None
    for product in filter(_is_product, stages):
        others = (stage for stage in stages if stage is not product)
        readers = [stage for stage in others if tir.uses(stage.value, [product.buffer])]
        if fault := _matvec(readers) if _long_axes(product) == 1 else of_matmul(product, readers):
            return fault
    return None


def _is_product(stage: Stage) -> bool:
    """Unlike a norm's sum of squares, one factor serves several results."""
    if not stage.reduced or not isinstance(stage.value, tirx.Mul):
        return False
    axes, factors = [it.var for it in stage.axes if it.size != 1], (stage.value.a, stage.value.b)
    return any(not tir.uses(factor, [axis]) for factor in factors for axis in axes)


def _long_axes(stage: Stage) -> int:
    return sum(axis.size != 1 for axis in stage.axes)


def _matvec(readers: list[Stage]) -> str | None:
    is_broadcast = any(_long_axes(reader) > 1 for reader in readers)
    return "its matvec mishandles an epilogue that broadcasts" if is_broadcast else None


def _cuda_matmul(product: Stage, readers: list[Stage]) -> str | None:
    is_bool = any(str(stage.buffer.dtype) == "bool" for stage in readers)
    return "its matmul overruns bool tensors" if is_bool else None


def _opencl_matmul(product: Stage, readers: list[Stage]) -> str | None:
    dtype, casts = str(product.buffer.dtype), tir.find(product.value, tirx.Cast)
    if dtype == "int32" and any(tir.dtype_of(cast.value) in BYTES for cast in casts):
        return "its matmul mixes up integer operands"
    if dtype == "float16" and any((it.size or _LONG_SUM) >= _LONG_SUM for it in product.reduced):
        return "its matmul sums all of K in one float16, which loses terms of one sign"
    if any(_long_axes(reader) < _long_axes(product) for reader in readers if not reader.reduced):
        return "its matmul loses rows when a reshape follows it"
    return None
