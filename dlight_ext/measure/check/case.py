"""A function at one size: the data that it is checked on, and the verdict on what it gave."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from tvm.target import Target

from dlight_ext import tir
from dlight_ext.measure.check import trial as trials
from dlight_ext.measure.check.memory import require_memory
from dlight_ext.measure.check.trial import DEFAULT_COLUMNS, MAX_TOLERANCE, Trial
from dlight_ext.measure.kit.results import Measured
from dlight_ext.measure.reference import sizes
from dlight_ext.measure.reference.nests import read_nests
from dlight_ext.measure.reference.rows import ROW_KINDS
from dlight_ext.measure.sides import OURS
from dlight_ext.tir import tirx
from dlight_ext.workloads.experts import ExpertsWorkload
from dlight_ext.workloads.kinds import Workload, recognised_workload


@dataclass(frozen=True)
class Check:
    """One call. `error` is None if the call gave no result."""

    rows: int
    error: float | None
    tolerance: float | None
    failure: str | None

    def measured(self, name: str) -> Measured:
        failure = self.failure and f"the {name} result is wrong: {self.failure}"
        return Measured(self.error if np.isfinite(self.error or 0) else None, failure)


@dataclass(frozen=True, eq=False)
class Case:
    """`columns` is the size of a symbolic N.

    The data and the reference are those of a workload, `given` or recognised, or else are read off
    the function's loops.
    """

    func: tirx.PrimFunc
    rows: int
    columns: int = DEFAULT_COLUMNS
    given: Workload | None = None

    @classmethod
    def of(cls, workload: Workload, rows: int) -> Self:
        return cls(workload.prim_func(), rows, workload.n, workload)

    @cached_property
    def recognised(self) -> Workload | None:
        """The workload of a function whose loops cannot be evaluated."""
        return recognised_workload(self.func)

    @property
    def has_symbolic_columns(self) -> bool:
        return not self.recognised and sizes.has_symbolic_columns(self.func)

    def work(self) -> tuple[int, int]:
        """The multiply-adds or moves, and the elements of the arguments that grow with the rows."""
        if not self.recognised:
            return sizes.work(self.func, self.rows, self.columns)
        shapes = [it.shape for it in self.func.params if tirx.is_buffer_var(it)]
        by_row = [[tir.constant(size) for size in shape] for shape in shapes]
        widths = (math.prod(filter(None, shape)) for shape in by_row if None in shape)
        return self.recognised.macs(self.rows), self.rows * sum(widths)

    def require_memory(self) -> None:
        """By a lower bound, whose bytes for each element were measured."""
        size = 18 * self.work()[1]
        for it in filter(tirx.is_buffer_var, self.func.params):
            elements = math.prod(tir.constant(extent) or 0 for extent in it.shape)
            size += 2 * elements * tir.bits_of(str(it.dtype)) // 8
        if self.given and self.given.weight_arrays:  # It quantizes a whole matrix.
            size += 24 * self.given.units(self.rows)
        require_memory(size, f"a call with {self.rows:,} rows of this shape")

    def seeds(self, side: str) -> range:
        """Of enough calls to meet every kind of data."""
        if side != OURS:
            return range(1)
        if self.recognised:
            return range(self.recognised.variety)
        has_product = any(nest.factors for nest in read_nests(self.func))
        return range(0, ROW_KINDS if has_product else 1, max(self.rows, 1))

    def trial(self, side: str, seed: int = 0) -> Trial:
        self.require_memory()
        if workload := self.given or self.recognised:
            return self._workloads_trial(workload.varied(seed)) if seed else self._usual_trial
        return trials.make_trial(self.func, self.rows, seed, columns=self.columns, side=side)

    @cached_property
    def _usual_trial(self) -> Trial:
        workload = self.given or self.recognised
        assert workload
        return self._workloads_trial(workload)

    def _workloads_trial(self, workload: Workload) -> Trial:
        arrays = workload.arrays(np.random.default_rng(0), self.rows)
        expected = workload.expected(arrays)
        is_experts = isinstance(workload, ExpertsWorkload) and not self.given
        if is_experts and (
            trial := trials.after_sums(self.func, arrays, expected[len(arrays) - 1])
        ):
            return trial
        units: dict[int, np.ndarray | float] = dict.fromkeys(expected, 1.0)
        units[min(expected)] = trials.size_of_outputs(expected[min(expected)])
        return Trial(arrays, expected, units, self.rows)

    def tolerance(self, target: Target | str, side: str, rows: int) -> float:
        if self.given and (updates := self.given.updates(rows)):
            room = trials.sum_tolerance(self.given.quantization.dtype, updates)
            return min(room, MAX_TOLERANCE)
        if not self.recognised:
            return trials.tolerance(self.func, target, side, rows)
        if (twin := self.recognised.rounds_like()) is not None:
            return trials.tolerance(twin, target, side)
        return trials.sum_tolerance(self.recognised.quantization.dtype)

    def judge(
        self, trial: Trial, found: Mapping[int, np.ndarray], target: Target | str, side: str
    ) -> Check:
        """`found` has arguments after the call, by position: all outputs, and any inputs."""
        error, limit = trial.error(found), self.tolerance(target, side, trial.rows)
        failure = None if error <= limit else self._worst(trial, found, limit)
        for position in found.keys() - trial.expected:
            if found[position].tobytes() != trial.arguments[position].tobytes():
                failure = f"it changed its input {self.func.params[position].name}"
        return Check(trial.rows, error, limit, failure)

    def _worst(self, trial: Trial, found: Mapping[int, np.ndarray], limit: float) -> str:
        errors = {position: trial.errors(position, found[position]) for position in trial.expected}
        position, own = next((at, it) for at, it in errors.items() if not (it <= limit).all())
        at = np.unravel_index(own.argmax(), own.shape)
        return (
            f"{self.func.params[position].name}{list(map(int, at))} is "
            f"{float(found[position][at]):.6g}, not {trial.expected[position][at]:.6g}; "
            f"{np.count_nonzero(~(own <= limit))} of {own.size} elements are wrong"
        )
