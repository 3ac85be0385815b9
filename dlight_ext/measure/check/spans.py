"""A compiled function's routes, as the row counts that a call can have."""

import math
from dataclasses import dataclass

import numpy as np

from dlight_ext import tir
from dlight_ext.measure.reference.grid import Grid
from dlight_ext.measure.reference.nests import read_nests
from dlight_ext.measure.reference.sizes import choose_sizes, row_extents
from dlight_ext.measure.sides import OURS, STOCK
from dlight_ext.records import MAX_ROWS
from dlight_ext.rules.base import Compiled
from dlight_ext.workloads.kinds import recognised_workload

# Every size up to 4096, then steps of 1% up to what 32 bits hold.
_SCANNED = np.unique(np.r_[1:4096, np.geomspace(4096, 2**31 - 1, 1300).astype(np.int64)])
# Past the last limit: more than two of the tallest tiles, and a multiple of nothing.
_RAGGED_ROWS = 131


@dataclass(frozen=True)
class Span:
    """The row counts that one branch serves. `side` says whose kernels it runs."""

    first: int
    last: int | None
    side: str

    @property
    def samples(self) -> list[int]:
        """Its ends, of which the first leaves tiles ragged and the last fills them."""
        last = max(self.first + 2, _RAGGED_ROWS) if self.last is None else self.last
        return sorted({self.first, last})

    def serves(self, rows: int) -> bool:
        return self.first <= rows <= (rows if self.last is None else self.last)

    def __str__(self) -> str:
        if self.last is None:
            return f"{self.first} or more"
        return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"


def spans(compiled: Compiled, columns: int) -> list[Span]:
    """In order, from the fewest rows that it can have. Above 4096, limits are approximate."""
    assert compiled.plan is not None
    if recognised_workload(compiled.func):  # Its rows are the plan's own.
        return [
            Span(first, None if last == MAX_ROWS else last, STOCK if route.is_stock else OURS)
            for first, last, route in compiled.plan.spans(compiled.routes)
        ]
    nests = read_nests(compiled.func)
    sizes, extents = choose_sizes(compiled.func, nests, 1, columns), row_extents(nests)
    free = list(dict.fromkeys(tir.find(extents, tir.Var)))[-1:]
    grid = Grid(sizes, dict.fromkeys(free, _SCANNED))
    ones = np.ones(grid.shape or 1, np.int64)
    rows = math.prod(map(grid.evaluate, extents), start=ones)
    count = np.searchsorted(np.maximum.accumulate(rows), 2**31)
    limits = np.array([route.max_rows for route in compiled.routes[:-1]], np.int64)
    taken: np.ndarray = np.searchsorted(limits, (ones * grid.evaluate(compiled.plan.rows))[:count])
    starts = [0, *(np.flatnonzero(np.diff(taken)) + 1)]
    lasts = [*(int(rows[start - 1]) for start in starts[1:]), None if free else int(rows[0])]
    return [
        Span(int(rows[start]), last, STOCK if compiled.routes[taken[start]].is_stock else OURS)
        for start, last in zip(starts, lasts, strict=True)
    ]
