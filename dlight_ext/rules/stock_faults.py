"""Where stock Dlight is known to give wrong results, for a warning when we decline a function."""

from dlight_ext import targets, tir
from dlight_ext.patterns import Refusal
from dlight_ext.patterns.linear import BYTES
from dlight_ext.patterns.stages import Stage, read_stages
from dlight_ext.tir import Target, tirx

# From here on, a float16 no longer counts in ones.
_LONG_SUM = 2048


def known_fault(func: tirx.PrimFunc, target: Target) -> str | None:
    narrow = filter(tir.is_narrow_float, (cast.value for cast in tir.find(func.body, tirx.Cast)))
    if targets.is_adreno(target) and (value := next(narrow, None)) is not None:
        return f"TVM converts {tir.dtype_of(value)} wrongly in OpenCL"
    if not any(it.iter_type == tirx.IterVar.CommReduce for it in tir.find(func.body, tirx.IterVar)):
        return None
    try:
        stages = read_stages(func)
    except Refusal:
        return None
    products = [it for it in stages if it.reduced and isinstance(it.value, tirx.Mul)]
    faults = (_fault(product, stages, target) for product in products)
    return next(filter(None, faults), None)


def _fault(product: Stage, stages: list[Stage], target: Target) -> str | None:
    def long_axes(stage: Stage) -> int:
        return sum(axis.size != 1 for axis in stage.axes)

    readers = [it for it in stages if it is not product and tir.uses(it.value, [product.buffer])]
    if long_axes(product) == 1:
        is_broadcast = any(long_axes(reader) > 1 for reader in readers)
        return "its matvec mishandles an epilogue that broadcasts" if is_broadcast else None
    if target.kind.name == "cuda":
        is_bool = any(str(stage.buffer.dtype) == "bool" for stage in readers)
        return "its matmul overruns bool tensors" if is_bool else None
    if any(tir.dtype_of(it.value) in BYTES for it in tir.find(product.value, tirx.Cast)) and (
        str(product.buffer.dtype) == "int32"
    ):
        return "its matmul mixes up integer operands"
    is_long = any((axis.size or 0) > _LONG_SUM for axis in product.reduced)
    if is_long and str(product.buffer.dtype) == "float16":
        return "its matmul sums all of K in one float16, which loses terms of one sign"
    return None
