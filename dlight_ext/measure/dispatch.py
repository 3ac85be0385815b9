"""Which branch of a scheduled function runs at which row count, read off its host conditions."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from tvm import ir

from dlight_ext import tir
from dlight_ext.measure.reference.grid import Grid
from dlight_ext.measure.reference.nests import read_nests
from dlight_ext.measure.reference.sizes import choose_sizes, row_extents
from dlight_ext.measure.sides import OURS, STOCK
from dlight_ext.tir import tirx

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


def spans(func: tirx.PrimFunc, scheduled: tirx.PrimFunc, columns: int) -> list[Span]:
    """In order, from the fewest rows that `func` can have. Above 4096, limits are approximate."""
    nests = read_nests(func)
    sizes, extents = choose_sizes(func, nests, 1, columns), row_extents(nests)
    free = list(dict.fromkeys(tir.find(extents, tir.Var)))[-1:]
    grid = Grid(sizes, dict.fromkeys(free, _SCANNED))
    rows = np.ones(grid.shape or 1, np.int64)
    for extent in extents:
        rows = rows * grid.evaluate(extent)
    count = np.searchsorted(np.maximum.accumulate(rows), 2**31)
    branches = list(_branches(scheduled.body, grid, set(sizes), np.ones(len(rows), bool)))
    taken = np.argmax([runs[:count] for runs, _ in branches], axis=0)
    starts = [0, *(np.flatnonzero(np.diff(taken)) + 1)]
    lasts = [*(int(rows[start - 1]) for start in starts[1:]), None if free else int(rows[0])]
    return [
        Span(int(rows[start]), last, _side(branches[taken[start]][1]))
        for start, last in zip(starts, lasts, strict=True)
    ]


def _branches(
    stmt: tirx.Stmt | None, grid: Grid, sizes: set[tir.Var], runs: np.ndarray
) -> Iterator[tuple[np.ndarray, tirx.Stmt | None]]:
    if isinstance(stmt, tir.Realize) and not stmt.block.iter_vars:
        body = stmt.block.body
        if isinstance(body, tirx.SeqStmt) and isinstance(body.seq[0], tirx.AssertStmt):
            body = body.seq[-1]
        yield from _branches(body, grid, sizes, runs)
    elif isinstance(stmt, tirx.IfThenElse) and set(tir.find(stmt.condition, tir.Var)) <= sizes:
        condition = stmt.condition
        if isinstance(condition, ir.Call) and "invariant" in tir.operator_name(condition):
            condition = condition.args[0]
        holds = grid.evaluate(condition)
        yield from _branches(stmt.then_case, grid, sizes, runs & holds)
        yield from _branches(stmt.else_case, grid, sizes, runs & ~holds)
    else:
        yield runs, stmt


def _side(branch: tirx.Stmt | None) -> str:
    """Stock's schedules keep their blocks, and our kernels are built without any."""
    blocks = tir.find(branch, tir.Block) if branch is not None else []
    return STOCK if any(block.iter_vars for block in blocks) else OURS
