"""Values for a function's symbolic sizes."""

import math
from collections.abc import Sequence

from tvm import tirx

from dlight_ext import tir
from dlight_ext.measure.reference.indices import index_buffers
from dlight_ext.measure.reference.interpreter import Values, shape_of
from dlight_ext.measure.reference.nests import Nest, is_float, read_nests


def row_extents(nests: Sequence[Nest]) -> list[tir.Expr]:
    """The sizes whose product is the row count: a sum's leading axes, or the indices' shape."""
    for nest in reversed(nests):
        if nest.initial is not None:
            return [nest.loops[index] for index in nest.indices if index in nest.loops][:-1]
    for buffer in index_buffers(nests):
        return list(buffer.shape)
    return list(nests[-1].buffer.shape)[:-1] if nests else []


def choose_sizes(func: tirx.PrimFunc, nests: Sequence[Nest], rows: int, columns: int) -> Values:
    """Sizes for at least `rows` rows, where the function leaves a choice, and scalar parameters."""
    shapes = [list(param.shape) for param in func.params if tirx.is_buffer_var(param)]
    sizes: Values = {
        param: 0.75 if is_float(param.ty.dtype) else 1
        for param in func.params
        if not tirx.is_buffer_var(param)
    }
    sizes |= dict.fromkeys(tir.find(shapes, tir.Var), columns)
    extents = row_extents(nests)
    free = list(dict.fromkeys(tir.find(extents, tir.Var)))
    if not free:
        return sizes
    sizes |= dict.fromkeys(free, 1)

    def count() -> int:
        return math.prod(shape_of(extents, sizes))

    for var in free[:-1]:  # Each takes a factor, so that a mix-up between them shows.
        left = -(-rows // max(count(), 1))
        sizes[var] = next((factor for factor in (2, 3, 5, 7) if left % factor == 0), 1)
    low, high = 0, rows
    while low < high:
        sizes[free[-1]] = middle = (low + high) // 2
        low, high = (low, middle) if count() >= rows else (middle + 1, high)
    return sizes | {free[-1]: low}


def work(func: tirx.PrimFunc, rows: int, columns: int) -> tuple[int, int]:
    """The turns of all its loops, and the elements of the arguments that grow with the rows."""
    nests = read_nests(func)
    sizes = choose_sizes(func, nests, rows, columns)
    free = tir.find(row_extents(nests), tir.Var)
    shapes = [list(param.shape) for param in func.params if tirx.is_buffer_var(param)]
    return (
        sum(math.prod(shape_of(nest.loops.values(), sizes)) for nest in nests),
        sum(math.prod(shape_of(shape, sizes)) for shape in shapes if tir.uses(shape, free)),
    )


def has_symbolic_columns(func: tirx.PrimFunc) -> bool:
    """Whether any size but the rows is symbolic."""
    nests = read_nests(func)
    return choose_sizes(func, nests, 1, 2) != choose_sizes(func, nests, 1, 3)
