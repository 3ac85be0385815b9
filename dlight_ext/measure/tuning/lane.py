"""Runs comparisons on one device at a time, through a child process that it can replace."""

import statistics
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from tvm.target import Target

from dlight_ext.devices import Remote
from dlight_ext.errors import DeviceBusy, DeviceError, DlightExtError, SetupError
from dlight_ext.measure import sides
from dlight_ext.measure.check.case import Case
from dlight_ext.measure.check.session import Session
from dlight_ext.measure.kit.results import time_sides
from dlight_ext.measure.tuning.jobs import Job
from dlight_ext.patterns import Refusal
from dlight_ext.support.child import Child, ChildLost, Result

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
    """`timeout` is the least time that one step of a candidate gets. Lanes share `libraries`."""

    def __init__(
        self,
        target: Target,
        remote: Remote | None,
        libraries: Path,
        timeout: float,
        stopping: threading.Event,
    ) -> None:
        self.remote, self._timeout, self._stopping = remote, timeout, stopping
        self.child = Child("its process", partial(Session, target, libraries))
        self.device: tuple[str, bool] | None = None
        self._connected_at: float | None = None

    def start(self) -> None:
        """A new child learns what to build for from the device. Raises if there is none."""
        if not self.child.is_running:
            self._connect(patient=self.device is not None)
            self._call(Session.release)

    def compare(self, job: Job, failures: dict[str, str], repeats: int) -> dict[str, float]:
        """The seconds of each candidate that is right. The others are added to `failures`."""
        try:
            self.start()
            self._connected_at = None
            self._step(
                None, Session.prepare, Case(job.plan.func, job.rows * job.plan.groups, job.columns)
            )
            libraries, results = self._build(job, failures), {}
            for name, library in libraries.items():
                side = sides.STOCK if name == sides.STOCK else sides.OURS
                results[name] = self._run(name, Session.check, library, side).measured(name)
                if failure := results[name].failure:
                    failures[name] = failure

            def sample(name: str, calls: int) -> float:
                return self._run(name, Session.sample, libraries[name], calls)

            time_sides(results, sample, repeats, _HOPELESS)
            self._step(None, Session.release)
            return {
                name: statistics.median(it.seconds) for name, it in results.items() if it.seconds
            }
        except DlightExtError:
            self.child.stop()  # After a fault, a driver may fail every later call.
            raise

    def _build(self, job: Job, failures: dict[str, str]) -> dict[str, str]:
        libraries: dict[str, str] = {}
        for name in [name for name in job.names if name not in failures]:
            try:
                with _scheduling, sides.building(name):
                    func = job.candidate(name)
                library = self._step(name, Session.build, func, name)
            except sides.BuildError as error:
                cause = error.__cause__
                failures[name] = str(cause if isinstance(cause, Refusal) else error)
                continue
            if library not in libraries.values():  # Two configs can give the same kernel.
                libraries[name] = library
        return libraries

    def _run(self, name: str, step: Callable[..., Result], *arguments: Any) -> Result:
        """A step on the device. A lease lasts two time-outs, so it is renewed after one."""
        since = self._connected_at
        if since is None or (self.remote and time.monotonic() - since > self._timeout):
            self._step(None, Session.release)
            self._connect(patient=True)
            self._step(None, Session.upload, sides.OURS)
        return self._step(name, step, *arguments)

    def _step(self, name: str | None, step: Callable[..., Result], *arguments: Any) -> Result:
        # The server ends a hanging kernel only if its client is still there to be told.
        timeout = self._timeout if self.remote is None else self.remote.timeout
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
        remote, start = self.remote, time.monotonic()
        while True:
            try:
                about = self._call(Session.open, remote)
                break
            except DeviceError as error:
                if remote is None or not patient:
                    raise NoDevice(str(error)) from error
                # Whoever holds a busy device gives it up when its lease ends.
                patience = _RESTART_SECONDS + (remote.lease if isinstance(error, DeviceBusy) else 0)
                if time.monotonic() - start > patience or self._stopping.wait(1):
                    raise NoDevice(str(error)) from error
        self._connected_at, found = time.monotonic(), (about.model, about.is_stand_in)
        if not about.reports_speed:
            raise NoDevice(
                f"{about.name} is only a stand-in, and cannot time kernels: tune on a GPU, here or "
                "with --rpc, or run bench --export's folder on one and give its results to --import"
            )
        if self.device is not None and self.device != found:
            raise SetupError(
                f"the devices differ, {self.device[0]!r} and {found[0]!r}: give each model a key"
            )
        self.device = found
