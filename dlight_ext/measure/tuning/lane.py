"""Runs comparisons on one device at a time, through a child process that it can replace."""

import statistics
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from dlight_ext.child import Child, ChildLost, Result
from dlight_ext.errors import DeviceBusy, DeviceError, DlightExtError, SetupError
from dlight_ext.measure import sides
from dlight_ext.measure.kit.results import calls_per_sample, interleaved
from dlight_ext.measure.tuning import steps
from dlight_ext.measure.tuning.jobs import Job
from dlight_ext.patterns import Refusal
from dlight_ext.tir import tirx

# A candidate that is this many times slower than the best is timed once only.
_HOPELESS = 3
# For a server that restarts after a crash.
_RESTART_SECONDS = 10
# For steps that no candidate is to blame for, such as starting Python.
_PATIENT_SECONDS = 600

# Stock's rules import their intrinsics at first use, which two threads must not both do.
_scheduling = threading.Lock()


class Fault(DlightExtError):
    """The child or the device failed while `candidate` ran, or before any did."""

    def __init__(self, message: str, candidate: str | None) -> None:
        super().__init__(message)
        self.candidate = candidate


class NoDevice(DeviceError):
    """This lane cannot get a device any more."""


class Lane:
    """`timeout` is the least time that one step of a candidate gets."""

    def __init__(self, setup: steps.Setup, timeout: float, stopping: threading.Event) -> None:
        self._setup, self._timeout, self._stopping = setup, timeout, stopping
        self.child = Child("its process")
        self.device: tuple[str, bool] | None = None
        self.is_remote = setup.remote is not None
        self._is_started = False
        self._connected_at: float | None = None

    def start(self) -> None:
        """A new child learns what to build for from the device. Raises if there is none."""
        if not self._is_started:
            self._call(steps.begin, self._setup)
            self._connect(patient=self.device is not None)
            self._call(steps.release)
            self._connected_at = None
            self._is_started = True

    def compare(self, job: Job, failures: dict[str, str], repeats: int) -> dict[str, float]:
        """The seconds of each candidate that is right. The others are added to `failures`."""
        try:
            self.start()
            self._step(None, steps.prepare, job.plan.func, job.rows, job.columns)
            libraries = self._build(job, failures)
            for name, path in list(libraries.items()):
                if failure := self._run(name, steps.check, name, path):
                    failures[name] = failure
                    del libraries[name]
            seconds = self._time(libraries, repeats)
            self._step(None, steps.release)
            return seconds
        except DlightExtError:
            # After a fault, a driver may fail every later call.
            self.child.stop()
            self._is_started = False
            raise
        finally:
            self._connected_at = None

    def _build(self, job: Job, failures: dict[str, str]) -> dict[str, Path]:
        libraries: dict[str, Path] = {}
        for name in [name for name in job.names if name not in failures]:
            try:
                with _scheduling, sides.building(name):
                    func = _scheduled(job, name)
                path = self._step(name, steps.build, name, func)
            except sides.BuildError as error:
                failures[name] = str(error)
                continue
            if path not in libraries.values():  # Two configs can give the same kernel.
                libraries[name] = path
        return libraries

    def _time(self, libraries: dict[str, Path], repeats: int) -> dict[str, float]:
        once = {name: self._run(name, steps.sample, path, 1) for name, path in libraries.items()}
        close = [name for name in once if once[name] <= _HOPELESS * min(once.values())]
        samples: dict[str, list[float]] = {name: [] for name in once}
        for name in interleaved(close, repeats):
            calls = calls_per_sample(once[name])
            samples[name].append(self._run(name, steps.sample, libraries[name], calls))
        return {name: statistics.median(samples[name] or [once[name]]) for name in once}

    def _run(self, name: str, step: Callable[..., Result], *arguments: Any) -> Result:
        """A step on the device. A lease lasts two time-outs, so it is renewed after one."""
        since = self._connected_at
        if since is None or (self.is_remote and time.monotonic() - since > self._timeout):
            self._step(None, steps.release)
            self._connect(patient=True)
            self._step(None, steps.upload)
        return self._step(name, step, *arguments)

    def _step(self, name: str | None, step: Callable[..., Result], *arguments: Any) -> Result:
        remote = self._setup.remote
        # The server ends a hanging kernel only if its client is still there to be told.
        timeout = self._timeout if remote is None else remote.timeout
        try:
            return self._call(step, *arguments, timeout=timeout if name else None)
        except (sides.BuildError, SetupError):
            raise
        except DlightExtError as error:
            raise Fault(str(error), name) from error

    def _call(
        self, step: Callable[..., Result], *arguments: Any, timeout: float | None = None
    ) -> Result:
        if self._stopping.is_set():
            raise ChildLost("tuning has stopped")
        timeout = timeout or max(self._timeout, _PATIENT_SECONDS)
        return self.child.call(step, *arguments, timeout=timeout)

    def _connect(self, patient: bool) -> None:
        remote, start = self._setup.remote, time.monotonic()
        while True:
            try:
                found = self._call(steps.connect)
                break
            except DeviceError as error:
                if remote is None or not patient:
                    raise NoDevice(str(error)) from error
                # Whoever holds a busy device gives it up when its lease ends.
                patience = _RESTART_SECONDS + (remote.lease if isinstance(error, DeviceBusy) else 0)
                if time.monotonic() - start > patience or self._stopping.wait(1):
                    raise NoDevice(str(error)) from error
        self._connected_at = time.monotonic()
        if self.device is not None and self.device != found:
            raise SetupError(
                f"the devices differ, {self.device[0]!r} and {found[0]!r}: give each model a key"
            )
        self.device = found


def _scheduled(job: Job, name: str) -> tirx.PrimFunc:
    try:
        return job.candidate(name)
    except Refusal as refusal:
        raise sides.BuildError(str(refusal)) from None
