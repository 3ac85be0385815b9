"""Which inputs hold indices, and which values they may have."""

import bisect
from collections.abc import Sequence

import numpy as np

from dlight_ext import tir
from dlight_ext.measure.reference.grid import Grid, OutOfBoundsError, held_as
from dlight_ext.measure.reference.interpreter import Values, shape_of
from dlight_ext.measure.reference.nests import Nest, buffers_read, is_float
from dlight_ext.tir import tirx


def index_buffers(nests: Sequence[Nest]) -> dict[tir.Buffer, tir.Buffer]:
    """Each integer buffer that an index is read from, with a buffer that it points into."""
    found: dict[tir.Buffer, tir.Buffer] = {}
    for nest in nests:
        loads = tir.find(nest.expressions, tir.Load)
        accesses = [(nest.buffer, nest.indices), *((it.source, it.indices) for it in loads)]
        for table, indices in accesses:
            for buffer in buffers_read(list(indices)):
                if not is_float(buffer.dtype):
                    found.setdefault(buffer, table)
    return found


def index_ranges(
    func: tirx.PrimFunc, nests: Sequence[Nest], sizes: Values
) -> dict[tir.Buffer, range]:
    """Found by trying values at the corners of the loops, as index arithmetic can be anything."""
    tables = index_buffers(nests)
    buffers = [*filter(tirx.is_buffer_var, func.params), *(nest.buffer for nest in nests)]
    readers = [(nest, set(buffers_read(nest.expressions))) for nest in nests]

    packed = set(buffers_read(tir.find([nest.expressions for nest in nests], tirx.RShift)))

    def filled(buffer: tir.Buffer, value: int) -> np.ndarray:
        element = np.array(value, held_as(buffer.dtype))
        return np.broadcast_to(element, shape_of(buffer.shape, sizes))

    zeros = sizes | {buffer: filled(buffer, 0) for buffer in buffers} if tables else {}

    def fits(tried: dict[tir.Buffer, int]) -> bool:
        values = zeros | {buffer: filled(buffer, value) for buffer, value in tried.items()}
        return all(_stays_inside(nest, values) for nest, read in readers if read & set(tried))

    def valid(buffer: tir.Buffer) -> range:
        if str(buffer.dtype) == "bool":
            return range(2)
        limits, table = np.iinfo(str(buffer.dtype)), zeros[tables[buffer]]
        if buffer in packed and limits.bits < 64 and fits({buffer: limits.max}):
            return range(limits.max + 1)  # Codes, of which each has an entry.
        # A packed table has fewer elements than positions.
        candidates = range(min(32 * max(table.size, 1), limits.max) + 1)
        if not fits({buffer: candidates[-1]}):
            first = next((value for value in range(2) if fits({buffer: value})), 0)
            end = bisect.bisect(candidates, False, first, key=lambda it: not fits({buffer: it}))
            return range(first, max(end, first + 1))
        # The function clips or wraps its indices, so some go past each end.
        size = max(table.shape, default=1)
        below = max(-1 - size // 4, limits.min)
        return range(below if fits({buffer: below}) else 0, min(size + size // 4 + 1, limits.max))

    ranges = {buffer: valid(buffer) for buffer in tables}
    # Indices that are added to each other must share the room.
    while not fits({buffer: values[-1] for buffer, values in ranges.items()}):
        if all(len(values) == 1 for values in ranges.values()):
            raise OutOfBoundsError("no value of its indices stays inside its buffers")
        ranges = {buffer: it[: (len(it) + 1) // 2] for buffer, it in ranges.items()}
    return ranges


def _stays_inside(nest: Nest, values: Values) -> bool:
    extents = shape_of(nest.loops.values(), values)
    if 0 in extents:
        return True
    points = [np.array([0, size - 1]) for size in extents]
    grid = Grid(values, dict(zip(nest.loops, points, strict=True)))
    try:
        active = grid.where(nest.conditions)
        grid.position(nest.buffer, nest.indices, active)
        grid.evaluate(nest.value, active)
    except OutOfBoundsError:
        return False
    return True
