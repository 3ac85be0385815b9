"""Values for a function's symbolic sizes."""

import math
from collections.abc import Sequence

from dlight_ext import tir
from dlight_ext.measure.reference.indices import index_buffers
from dlight_ext.measure.reference.interpreter import Values, shape_of
from dlight_ext.measure.reference.nests import Nest, is_float, read_nests
from dlight_ext.tir import tirx

_TABLE_HEIGHT = 37


def row_extents(nests: Sequence[Nest]) -> list[tir.Expr]:
    """The sizes whose product is the row count: a sum's leading axes, or the indices' shape."""
    for nest in reversed(nests):
        if nest.initial is not None:
            return [nest.loops[index] for index in nest.indices if index in nest.loops][:-1]
    indices = index_buffers(nests)
    for nest in nests:
        for load in tir.find(nest.expressions, tir.Load):
            if load.source in indices:
                # With an index for each element of a row, the last axis counts columns.
                at = list(load.indices)
                is_column = (
                    len(at) > 1 and at[-1] in nest.loops and at[-1].same_as(nest.indices[-1])
                )
                return list(load.source.shape)[: len(at) - is_column]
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
    for shape in shapes:  # A vocabulary squared would not fit in memory.
        others = [var for var in dict.fromkeys(tir.find(shape, tir.Var)) if var not in set(free)]
        sizes |= dict.fromkeys(others[:-1], min(columns, _TABLE_HEIGHT))
    if free:
        sizes |= _row_sizes(extents, free, sizes, rows)
    for own, read in _twins(nests):
        sizes |= {read: sizes[own]} if own in set(free) else {own: sizes[read]}
    return sizes


def _twins(nests: Sequence[Nest]) -> list[tuple[tir.Var, tir.Var]]:
    """Each size that a loop runs to, with another name for it in a buffer that the loop reads."""
    pairs = [
        (nest.loops[index], size)
        for nest in nests
        for load in tir.find(nest.expressions, tir.Load)
        for index, size in zip(load.indices, load.source.shape, strict=True)
        if index in nest.loops
    ]
    return [pair for pair in pairs if all(isinstance(size, tir.Var) for size in pair)]


def _row_sizes(extents: list[tir.Expr], free: list[tir.Var], others: Values, rows: int) -> Values:
    sizes = dict.fromkeys(free, 1)

    def count() -> int:
        return math.prod(shape_of(extents, others | sizes))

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
