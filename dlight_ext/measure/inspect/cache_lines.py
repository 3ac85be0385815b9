"""The cache lines that one work-group of a linear reads, as it walks along K."""

import functools
import math
from collections import defaultdict
from typing import Any

import numpy as np
import tvm_ffi

from dlight_ext import tir
from dlight_ext.measure.inspect.launches import Launch, Walk
from dlight_ext.tir import ir, tirx

_LINE_BYTES = 64
_STEP = 32
# Of a loop whose first two steps differ, as they do where threads read ahead.
_SAMPLED_STEPS = 16


def lines_per_step(launch: Launch, depth: int) -> float:
    """The first work-group's distinct lines in a step of 32 k. None is kept for the next step.

    Each outermost loop is taken to cover K evenly, and a pass that covers more is a step by itself.
    """
    assert launch.walk is not None
    steps = math.ceil(depth / _STEP)
    return _Reads(launch.walk, steps).lines() / steps


class _Reads(Walk):
    def __init__(self, whole: Walk, steps: int) -> None:
        self._whole, self._steps = whole, steps
        self._outermost: tirx.Stmt | None = None
        self._step = 0
        self._lines: dict[tuple[tirx.Stmt | None, int], set[tuple[str, int]]] = defaultdict(set)
        self._loads = functools.cache(_global_loads)
        self._weights: dict[tirx.Stmt | None, float] = {None: 1}
        super().__init__(whole.func, whole.arguments, whole.known)

    def lines(self) -> float:
        return sum(len(lines) * self._weights[loop] for (loop, _), lines in self._lines.items())

    def _watched(self, stmt: tirx.Stmt) -> list[tir.Expr]:
        return [it for load, guards in self._loads(stmt) for it in (*load.indices, *guards)]

    def _indices(self, axis: str, extent: int) -> np.ndarray:
        return np.arange(1 if axis.startswith("blockIdx") else extent)

    def _enter(self, stmt: tirx.Stmt, active: Any) -> None:
        for load, guards in self._loads(stmt):
            applies = functools.reduce(np.logical_and, map(self._holds, guards), active)
            (index,), dtype = load.indices, tvm_ffi.dtype(str(load.source.dtype))
            lines = self._value(index) * (dtype.bits * dtype.lanes // 8) // _LINE_BYTES
            lines, applies = np.broadcast_arrays(lines, applies)
            name, found = load.source.name, np.unique(lines[applies]).tolist()
            self._lines[self._outermost, self._step].update((name, line) for line in found)
        if self._outermost is not None or self._whole.trips(stmt) < 2:
            super()._enter(stmt, active)
            return
        self._outermost = stmt
        super()._enter(stmt, active)
        self._outermost, self._step = None, 0

    def _goes_on(self, loop: tirx.Stmt, trip: int) -> bool:
        if not loop.same_as(self._outermost):
            return True
        trips = max(self._whole.trips(loop), trip + 1)
        self._step = trip * self._steps // trips
        counts = {len(self._lines.get((loop, step), ())) for step in (0, 1)}
        if self._step >= (2 if len(counts) == 1 else _SAMPLED_STEPS):
            return False
        self._weights[loop] = trips / (trip + 1)
        return True

    def _look_up(self, expr: tir.Expr) -> Any:
        if isinstance(expr, tirx.Ramp):
            lanes = np.arange(int(expr.lanes)).reshape(-1, *[1] * len(self.extents))
            return self._value(expr.base) + lanes * self._value(expr.stride)
        if isinstance(expr, tirx.Broadcast | tirx.Cast):
            return self._value(expr.value)
        return super()._look_up(expr)


def _global_loads(stmt: tirx.Stmt) -> list[tuple[tir.Load, list[tir.Expr]]]:
    """Those of the statement's own value, each with the conditions under which it is made."""
    if not isinstance(stmt, tirx.Bind | tir.Store):
        return []
    choices = [it for it in tir.find(stmt.value, ir.Call) if tir.calls(it, "if_then_else")]
    return [
        (load, [it.args[0] for it in choices if any(map(load.same_as, _loads_in(it.args[1])))])
        for load in _loads_in(stmt.value)
    ]


def _loads_in(value: tir.Expr) -> list[tir.Load]:
    return [it for it in tir.find(value, tir.Load) if it.source.scope() == "global"]
