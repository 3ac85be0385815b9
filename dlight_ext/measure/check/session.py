"""Builds scheduled functions for a device, checks them there and times them.

bench holds a session itself. verify and tune, which outlive a crash, have a Child hold theirs.
"""

from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import tvm
from tvm.target import Target

from dlight_ext import tir
from dlight_ext.devices import Device, Remote, guarded_memory, open_device
from dlight_ext.measure import sides
from dlight_ext.measure.check.case import Case, Check
from dlight_ext.measure.check.trial import Trial
from dlight_ext.measure.kit.tvm_runtime import FUNCTION
from dlight_ext.tir import tirx
from dlight_ext.workloads import lowering


@dataclass(frozen=True)
class About:
    """What another process may know of a Device."""

    name: str
    model: str
    is_stand_in: bool
    reports_speed: bool
    driver: str | None = None


class Session:
    """Libraries that are built into a `folder` outlast a connection, and can be shared."""

    _device: Device
    _case: Case

    def __init__(self, target: Target, folder: Path | None = None) -> None:
        self._target, self._folder = target, folder
        self._libraries: dict[str, tvm.runtime.Module] = {}
        self._trials: dict[str, Trial] = {}
        self._uploaded: Trial | None = None
        self._arguments: dict[int, Any] = {}

    def open(self, place: Device | Remote | None = None) -> About:
        device = place if isinstance(place, Device) else open_device(self._target, place)
        self._device = device
        facts = device.name, device.model, device.is_stand_in, device.reports_speed, device.driver
        return About(*facts)

    def release(self) -> None:
        """Building goes on without the device, so that another session can use it meanwhile."""
        self._libraries, self._uploaded, self._arguments = {}, None, {}
        self._device.close()

    def build(self, scheduled: tirx.PrimFunc, name: str = sides.OURS, as_mlc: bool = True) -> str:
        """The key of its library, which equal functions share. Errors call it `name`."""
        func = scheduled.with_attr("global_symbol", FUNCTION)
        mod = tvm.IRModule({FUNCTION: func})
        key = tir.hash_of([func, str(self._target), as_mlc]) + ".so"
        if key in self._libraries or (self._folder and (self._folder / key).exists()):
            return key
        sides.require_kernels(mod, name)
        # Narrowing raises on these, so whoever has them builds without it.
        is_wide = any(str(it.dtype) == "int64" for it in filter(tirx.is_buffer_var, func.params))
        with sides.building(name) if as_mlc else nullcontext():
            mod = lowering.narrow_indices(mod, self._target) if as_mlc and not is_wide else mod
            if self._folder:
                self._device.export(mod, self._target, self._folder / key)
            else:
                self._libraries[key] = self._device.compile(mod, self._target)
        return key

    def prepare(self, case: Case, for_sides: Iterable[str] = sides.SIDES, seed: int = 0) -> None:
        """Work out the data and the results that later checks use. This needs no device."""
        self._case, self._uploaded, self._arguments = case, None, {}
        self._trials = {side: case.trial(side, seed) for side in for_sides}

    def upload(self, side: str) -> None:
        """Poison the outputs, and copy the inputs that are not on the device yet."""
        trial, before = self._trials[side], self._uploaded
        for at, value in enumerate(trial.arguments):
            is_there = before is trial or (before and np.array_equal(before.arguments[at], value))
            if at in trial.expected or not is_there:
                is_array = isinstance(value, np.ndarray)
                self._arguments[at] = self._device.tensor(value) if is_array else value
        self._uploaded = trial

    def check(self, library: str, side: str) -> Check:
        """One call. `side` says whose kernels run at the case's row count."""
        device, trial = self._device, self._trials[side]
        with device.explained_errors("the call failed"):
            self.upload(side)
            self._library(library)[FUNCTION](*self._arguments.values())
            device.sync()
            # On a stand-in, where copies are cheap, the inputs are checked too.
            arrays = [at for at, it in enumerate(trial.arguments) if isinstance(it, np.ndarray)]
            wanted = arrays if device.is_stand_in else trial.expected
            found = {position: self._arguments[position].numpy() for position in wanted}
        check = self._case.judge(trial, found, self._target, side)
        if check.failure and device.is_stand_in:
            self._uploaded = None  # The next library must not be blamed for a changed input.
        return check

    def verify(self, library: str, case: Case, side: str = sides.OURS) -> Check:
        """The worst of enough calls to meet every kind of row, on guarded memory."""
        checks: list[Check] = []
        for seed in case.seeds(side):
            self.prepare(case, [side], seed)
            with guarded_memory():
                checks.append(self.check(library, side))
            if checks[-1].failure:
                return checks[-1]
        return max(checks, key=lambda check: check.error or 0)

    def sample(self, library: str, calls: int) -> float:
        """The seconds of one call among so many, on what was uploaded last."""
        arguments = list(self._arguments.values())
        return self._device.time(self._library(library), FUNCTION, arguments, calls)[0]

    def _library(self, key: str) -> tvm.runtime.Module:
        if self._folder and key not in self._libraries:
            self._libraries[key] = self._device.load(self._folder / key)
        return self._libraries[key]
