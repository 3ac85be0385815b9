"""Shares jobs among devices, within a time budget, and saves each result as it comes."""

import math
import tempfile
import threading
import time
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from tvm.target import Target

from dlight_ext import records
from dlight_ext.devices import Remote
from dlight_ext.devices.rpc_connection import count_devices
from dlight_ext.errors import DeviceError
from dlight_ext.measure.progress import track, warn
from dlight_ext.measure.tuning.jobs import Job
from dlight_ext.measure.tuning.lane import Fault, Lane, NoDevice
from dlight_ext.records import Entry

# How often a job may fail before any of its candidates has run, as when memory is short.
_ATTEMPTS = 3
_LEASE_MARGIN_SECONDS = 10


@dataclass(frozen=True)
class Limits:
    """No job starts after `budget` seconds. `again` measures what the records already have."""

    budget: float = 1800
    timeout: float = 60
    repeats: int = 3
    again: bool = False


class Search:
    """`entries` has what is known of each job, even after `run` has raised."""

    def __init__(self, jobs: Sequence[Job], path: Path, limits: Limits) -> None:
        self._jobs, self._path, self._limits = jobs, path, limits
        self._stored = {it.key: it for it in records.read_entries(path)} if path.exists() else {}
        self._waiting: deque[Job] = deque()
        self._attempts: Counter[Job] = Counter()
        self._stopping = threading.Event()
        self._ticking = threading.Lock()
        self.entries: dict[Job, Entry] = {}
        self.measured = 0
        self.failed: dict[Job, str] = {}

    @property
    def remaining(self) -> int:
        return sum(not it.best and job not in self.failed for job, it in self.entries.items())

    def run(self, target: Target, remote: Remote | None) -> None:
        with self._lanes(target, remote) as lanes:
            lanes[0].start()
            assert lanes[0].device is not None
            model, is_stand_in = lanes[0].device
            if is_stand_in:
                warn(f"{model!r} is only a stand-in: what is fastest on it may be slow on a GPU")
            for job in self._jobs:
                self.entries[job] = self._resumed(job, job.blank_entry(model, is_stand_in))
            self._waiting.extend(self._unfinished())
            for lane in lanes[1:]:
                lane.device = lanes[0].device
            self._supervise(lanes)

    @contextmanager
    def _lanes(self, target: Target, remote: Remote | None) -> Iterator[list[Lane]]:
        timeout = self._limits.timeout
        count = 1 if remote is None else count_devices(remote)
        if remote is not None:
            lease = math.ceil(2 * timeout)
            remote = replace(remote, lease=lease, timeout=lease + _LEASE_MARGIN_SECONDS)
        with tempfile.TemporaryDirectory() as folder, ExitStack() as children:
            settings = (target, remote, Path(folder), timeout, self._stopping)
            lanes = [Lane(*settings) for _ in range(count)]
            for lane in lanes:
                children.enter_context(lane.child)
            yield lanes

    def _resumed(self, job: Job, blank: Entry) -> Entry:
        stored = self._stored.get(blank.key)
        if stored is None or stored.kernels != blank.kernels or self._limits.again:
            return blank
        return stored if stored.best.lower() in ("", *map(str.lower, job.names)) else blank

    def _unfinished(self) -> list[Job]:
        """With `again`, the oldest results go first, so that a repeated command gets further."""
        jobs = [job for job in self._jobs if not self.entries[job].best]
        ages = {key: at for at, (key, it) in enumerate(self._stored.items()) if it.best}
        if self._limits.again:
            jobs.sort(key=lambda job: ages.get(self.entries[job].key, -1))
        return jobs

    def _supervise(self, lanes: list[Lane]) -> None:
        deadline = time.monotonic() + self._limits.budget
        self._ticks = iter(track(range(len(self._waiting)), f"Tuning {len(self._waiting)} cases"))
        self._tick()
        lost = None
        working: set[Future[None]] = set()
        with ThreadPoolExecutor(len(lanes)) as pool:
            try:
                working.update(pool.submit(self._work, lane, deadline) for lane in lanes)
                while working:  # A wait without end would not notice Ctrl-C in another thread.
                    done, working = wait(working, 0.1)
                    for error in filter(None, map(Future.exception, done)):
                        if not isinstance(error, NoDevice):
                            raise error
                        lost = error
            finally:
                self._stopping.set()
                while wait(working, 0.1).not_done:
                    for lane in lanes:
                        lane.child.kill()
        if lost is not None and self._waiting and time.monotonic() < deadline:
            raise DeviceError(f"no device is left: {lost}")

    def _tick(self) -> None:
        with self._ticking:
            next(self._ticks, None)

    def _work(self, lane: Lane, deadline: float) -> None:
        """A lane stays while another has a job, which may come back."""
        while self.remaining and time.monotonic() < deadline and not self._stopping.is_set():
            try:
                job = self._waiting.popleft()
            except IndexError:
                self._stopping.wait(0.1)
            else:
                self._attempt(lane, job)

    def _attempt(self, lane: Lane, job: Job) -> None:
        """A job starts over after a fault, so that all its times come from one sitting."""
        entry = self.entries[job]
        failures = dict(entry.failures)
        try:
            seconds = lane.compare(job, failures, self._limits.repeats)
        except NoDevice:
            self._waiting.appendleft(job)
            raise
        except Fault as fault:
            # Ctrl-C reaches the child too, and that is no candidate's fault.
            if not self._stopping.wait(0.2):
                self._blame(lane, job, replace(entry, failures=failures), fault)
            return
        self._save(job, job.decided(replace(entry, failures=failures), seconds))
        self.measured += bool(seconds)
        if not seconds:
            self.failed[job] = "no candidate works; --again gives each another try"
        self._tick()

    def _blame(self, lane: Lane, job: Job, entry: Entry, fault: Fault) -> None:
        name = fault.candidate
        if name is None:
            self._attempts[job] += 1
            if self._attempts[job] == _ATTEMPTS:
                self.failed[job] = str(fault)
                self._tick()
                return
        # A remote can vanish by itself, and a result without stock or the default says little.
        elif lane.remote and name in job.names[:2] and name not in entry.suspects:
            self._save(job, replace(entry, suspects=[*entry.suspects, name]))
        else:
            self._save(job, replace(entry, failures={**entry.failures, name: str(fault)}))
        self._waiting.appendleft(job)

    def _save(self, job: Job, entry: Entry) -> None:
        """An unfinished entry keeps a resumed run from the same crash."""
        records.add_entries(self._path, [entry])
        self.entries[job] = entry
