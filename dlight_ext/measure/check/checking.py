"""One scheduled function, built for a device and compared with the reference."""

from contextlib import nullcontext
from dataclasses import dataclass

import numpy as np
import tvm
from tvm.target import Target

from dlight_ext.devices import Device, guarded_memory
from dlight_ext.measure import sides
from dlight_ext.measure.check.trial import Trial, make_trial, tolerance
from dlight_ext.measure.reference.nests import read_nests
from dlight_ext.measure.reference.rows import ROW_KINDS
from dlight_ext.tir import tirx
from dlight_ext.workloads import lowering


@dataclass(frozen=True)
class Check:
    """One call. `error` is None if the call gave no result."""

    rows: int
    error: float | None
    tolerance: float | None
    failure: str | None


class Subject:
    """`scheduled` is what the rules made of `func`. `as_mlc` builds it as MLC-LLM does."""

    def __init__(
        self,
        func: tirx.PrimFunc,
        scheduled: tirx.PrimFunc,
        target: Target,
        device: Device,
        as_mlc: bool = True,
    ) -> None:
        self._func, self._target, self._device = func, target, device
        self._kinds = ROW_KINDS if any(nest.factors for nest in read_nests(func)) else 1
        mod = tvm.IRModule({"main": scheduled.with_attr("global_symbol", "main")})
        sides.require_kernels(mod, sides.OURS)
        # Narrowing raises on these, so whoever has them builds without it.
        is_wide = any(str(it.dtype) == "int64" for it in filter(tirx.is_buffer_var, func.params))
        with sides.building(sides.OURS) if as_mlc else nullcontext():
            mod = lowering.narrow_indices(mod, target) if as_mlc and not is_wide else mod
            self._library = device.compile(mod, target)

    def check(self, rows: int, columns: int, side: str = sides.OURS, seed: int = 0) -> Check:
        """`side` says whose kernels run at this row count. Few rows take several calls."""
        checks = [self._check(rows, columns, side, seed)]
        while checks[-1].failure is None and len(checks) * max(checks[0].rows, 1) < self._kinds:
            checks.append(self._check(rows, columns, side, seed + len(checks) * checks[0].rows))
        return max(checks, key=lambda it: (it.failure is not None, it.error))

    def _check(self, rows: int, columns: int, side: str, seed: int) -> Check:
        trial = make_trial(self._func, rows, seed, columns=columns)
        found, limit = self._run(trial), tolerance(self._func, self._target, side, trial.rows)
        error = trial.error({position: found[position] for position in trial.expected})
        failure = None if error <= limit else self._worst(trial, found, limit)
        for position, array in found.items():
            given = trial.arguments[position]
            if position not in trial.expected and array.tobytes() != given.tobytes():
                failure = f"it changed its input {self._func.params[position].name}"
        return Check(trial.rows, error, limit, failure)

    def _run(self, trial: Trial) -> dict[int, np.ndarray]:
        """The outputs after the call. On a stand-in, where copies are cheap, the inputs too."""
        device, arrays = self._device, {}
        with guarded_memory(), device.explained_errors("the call failed"):
            for position, argument in enumerate(trial.arguments):
                if isinstance(argument, np.ndarray):
                    arrays[position] = device.tensor(argument)
            self._library["main"](*(arrays.get(at, it) for at, it in enumerate(trial.arguments)))
            device.sync()
            wanted = arrays if device.is_stand_in else trial.expected
            return {position: arrays[position].numpy() for position in wanted}

    def _worst(self, trial: Trial, found: dict[int, np.ndarray], limit: float) -> str:
        errors = {position: trial.errors(position, found[position]) for position in trial.expected}
        position, own = next((at, it) for at, it in errors.items() if not (it <= limit).all())
        at = np.unravel_index(own.argmax(), own.shape)
        return (
            f"{self._func.params[position].name}{list(map(int, at))} is "
            f"{float(found[position][at]):.6g}, not {trial.expected[position][at]:.6g}; "
            f"{np.count_nonzero(~(own <= limit))} of {own.size} elements are wrong"
        )
