"""Runs loop nests, a tile at a time, with sums of products left to BLAS."""

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from dlight_ext import tir
from dlight_ext.measure.reference.grid import OPERATORS, Grid, held_as
from dlight_ext.measure.reference.nests import Nest, NoReferenceError
from dlight_ext.tir import tirx

# Points evaluated at once: their temporaries stay in the processor's cache.
_TILE = 1 << 17
# Weights multiplied at once. On a busy machine, each call of BLAS waits long for its threads.
_PANEL = 1 << 23

Values = dict[tir.Var, Any]
_Loops = dict[tir.Var, np.ndarray]


def shape_of(extents: Any, sizes: Mapping[tir.Var, Any]) -> tuple[int, ...]:
    return tuple(int(Grid(sizes).evaluate(extent)) for extent in extents)


def loop_ranges(nest: Nest, values: Values) -> _Loops:
    return dict(zip(nest.loops, map(np.arange, shape_of(nest.loops.values(), values)), strict=True))


def run_nests(nests: Sequence[Nest], given: Values) -> Values:
    """`given` has the inputs and the sizes. The result adds every buffer that the nests write."""
    values = dict(given)
    for buffer in dict.fromkeys(nest.buffer for nest in nests):
        dtype = held_as(buffer.dtype)
        unwritten = np.nan if dtype.kind == "f" else 0
        values[buffer] = np.full(shape_of(buffer.shape, values), unwritten, dtype)
    for nest in nests:
        loops = loop_ranges(nest, values)
        if nest.initial is not None:
            _reduce(nest, loops, values)
        else:
            for tile in _tiles(loops, loops):
                _store(nest, Grid(values, tile), values[nest.buffer])
    return values


def _tiles(loops: _Loops, split: Collection[tir.Var], room: int = _TILE) -> Iterator[_Loops]:
    """Parts of the loops, in their order. Those not in `split` stay whole."""
    for var, points in loops.items():
        room //= 1 if var in split else max(len(points), 1)
    parts = {}
    for var, points in reversed(loops.items()):
        step = max(min(len(points), room) if var in split else len(points), 1)
        room //= step if var in split else 1
        parts[var] = [points[start : start + step] for start in range(0, len(points), step)]
    for tile in itertools.product(*(parts[var] for var in loops)):
        yield dict(zip(loops, tile, strict=True))


def _store(nest: Nest, grid: Grid, out: np.ndarray) -> None:
    active = grid.where(nest.conditions)
    parts = [*grid.position(nest.buffer, nest.indices, active), grid.evaluate(nest.value, active)]
    *position, value = (np.broadcast_to(part, grid.shape) for part in parts)
    if active is not True:
        mask = np.broadcast_to(active, grid.shape)
        position, value = [index[mask] for index in position], value[mask]
    if nest.combiner is None:
        out[tuple(position)] = value
    else:
        OPERATORS[nest.combiner].at(out, tuple(position), value)


def _reduce(nest: Nest, loops: _Loops, values: Values) -> None:
    if not nest.is_regular:
        raise NoReferenceError(f"the reduction into {nest.buffer.name} does not fill it")
    assert nest.combiner is not None and nest.initial is not None
    out, combine, reduced = values[nest.buffer], OPERATORS[nest.combiner], nest.reduced
    # The buffer with an axis for each loop, of length 1 for those that are reduced.
    order = [*(index for index in nest.indices if index in loops), *reduced]
    total = out.reshape([1 if var in set(reduced) else len(loops[var]) for var in order])
    loops = {var: loops[var] for var in order}
    kept = len(order) - len(reduced)
    total[...] = Grid(values, loops).evaluate(nest.initial)
    if not total.size:
        return
    for tile, part in (_products if nest.factors else _terms)(nest, loops, values):
        where = (*map(_span, list(tile.values())[:kept]), ...)
        combine(total[where], part, out=total[where])


def _terms(nest: Nest, loops: _Loops, values: Values) -> Iterator[tuple[_Loops, np.ndarray]]:
    assert nest.combiner is not None
    axes = tuple(range(len(loops) - len(nest.reduced), len(loops)))
    for tile in _tiles(loops, loops):
        grid = Grid(values, tile)
        terms = np.broadcast_to(grid.evaluate(nest.value), grid.shape)
        yield tile, OPERATORS[nest.combiner].reduce(terms, axes, keepdims=True)


def _products(nest: Nest, loops: _Loops, values: Values) -> Iterator[tuple[_Loops, np.ndarray]]:
    """The first factor is evaluated once, and the second in panels along its own loops."""
    assert nest.factors is not None
    first, second = nest.factors
    summed = nest.reduced
    in_both = all(tir.uses(first, [var]) and tir.uses(second, [var]) for var in summed)
    if not (summed and in_both and all(map(len, loops.values()))):
        yield from _terms(nest, loops, values)
        return
    own = {var: points for var, points in loops.items() if tir.uses(second, [var])}
    split = {var for var in own if not tir.uses(first, [var])}
    axes, kept = list(range(len(loops))), len(loops) - len(summed)
    left = np.array(Grid(values, loops).evaluate(first), ndmin=len(loops), copy=None)
    for panel in _tiles(own, split, _PANEL):
        right = np.empty([len(panel[var]) if var in panel else 1 for var in loops])
        for tile in _tiles(panel, panel):
            where = [_span(tile[var] - panel[var][0]) if var in tile else slice(1) for var in loops]
            right[tuple(where)] = Grid(values, loops | tile).evaluate(second)
        total = np.einsum(left, axes, right, axes, axes[:kept], optimize=True)
        if left.dtype.kind != "f":  # Exact up to 2^53, and then it wraps as the function's does.
            total = total.astype(np.int64).astype(left.dtype)
        yield loops | panel, total[(..., *[None] * len(summed))]


def _span(points: np.ndarray) -> slice:
    return slice(points[0], points[-1] + 1)


def most_updates(nest: Nest, values: Values) -> int:
    """How often a nest without an initial value comes back to one element."""
    counts = np.zeros(values[nest.buffer].shape, np.int32)
    one = tir.cast(1, "int32")
    counting = Nest(nest.loops, nest.conditions, nest.buffer, nest.indices, one, tirx.Add)
    loops = loop_ranges(nest, values)
    for tile in _tiles(loops, loops):
        _store(counting, Grid(values, tile), counts)
    return int(counts.max(initial=0))
