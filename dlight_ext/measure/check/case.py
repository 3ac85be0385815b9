"""A function at one size: the data that it is checked on, and the verdict on what it gave."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from tvm.target import Target

from dlight_ext.measure.check import trial as trials
from dlight_ext.measure.check.trial import DEFAULT_COLUMNS, MAX_TOLERANCE, Trial
from dlight_ext.measure.kit.results import Measured
from dlight_ext.tir import tirx
from dlight_ext.workloads.kinds import Workload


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

    The data and the reference are the `workload`'s, or else are read off the function's loops.
    """

    func: tirx.PrimFunc
    rows: int
    columns: int = DEFAULT_COLUMNS
    workload: Workload | None = None

    @classmethod
    def of(cls, workload: Workload, rows: int) -> Self:
        return cls(workload.prim_func(), rows, workload.n, workload)

    def trial(self, side: str, seed: int = 0) -> Trial:
        if self.workload:
            return self._workloads_trial
        return trials.make_trial(self.func, self.rows, seed, columns=self.columns, side=side)

    @cached_property
    def _workloads_trial(self) -> Trial:
        assert self.workload
        arrays = self.workload.arrays(np.random.default_rng(0), self.rows)
        expected, last = self.workload.reference(arrays), len(arrays) - 1
        return Trial(arrays, {last: expected}, {last: trials.size_of_outputs(expected)}, self.rows)

    def tolerance(self, target: Target | str, side: str, rows: int) -> float:
        if self.workload and (updates := self.workload.updates(rows)):
            room = trials.sum_tolerance(self.workload.quantization.dtype, updates)
            return min(room, MAX_TOLERANCE)
        return trials.tolerance(self.func, target, side, rows)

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
