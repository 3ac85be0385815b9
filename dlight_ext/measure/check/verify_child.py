"""A device in a child process, so that a kernel that crashes or hangs can be reported."""

from contextlib import ExitStack
from dataclasses import asdict, dataclass, field
from typing import Any

from tvm.target import Target

from dlight_ext.child import Child
from dlight_ext.devices import Device, Remote, open_device
from dlight_ext.errors import DlightExtError, InputError, SetupError
from dlight_ext.measure.check.checking import Check, Subject
from dlight_ext.options import Options, configure
from dlight_ext.tir import tirx

_BUILD_SECONDS = 1800
# The reference and the emulator each do several times this many turns of a loop in a second.
_SLOWEST_RATE = 5e6


@dataclass(frozen=True)
class About:
    """What a report says of the device."""

    name: str
    is_stand_in: bool
    is_emulator: bool


class ChildDevice:
    """`patience` is how many seconds a small call may take."""

    def __init__(self, child: Child, target: Target, remote: Remote | None, patience: float):
        self._child, self._patience = child, patience
        self._opening = (str(target), remote, asdict(Options.current()))
        self._is_open = False
        self._loaded: tirx.PrimFunc | None = None

    def open(self) -> About:
        about = self._child.call(_open, *self._opening)
        self._is_open = True
        return about

    def check(
        self,
        func: tirx.PrimFunc,
        scheduled: tirx.PrimFunc,
        rows: int,
        columns: int,
        side: str,
        work: int,
    ) -> Check:
        """A function that does not build or run is a failed check. A lost device raises."""
        if not self._is_open:
            self.open()
        try:
            if self._loaded is not scheduled:
                self._child.call(_build, func, scheduled, timeout=_BUILD_SECONDS)
                self._loaded = scheduled
            timeout = self._patience + work / _SLOWEST_RATE
            return self._child.call(_check, rows, columns, side, timeout=timeout)
        except (InputError, SetupError):
            raise
        except DlightExtError as error:
            # After a fault, a CUDA context or an RPC session is of no further use.
            self._child.stop()
            self._is_open, self._loaded = False, None
            return Check(rows, None, None, str(error))


@dataclass
class _State:
    target: Target = field(init=False)
    device: Device = field(init=False)
    subject: Subject = field(init=False)
    settings: ExitStack = field(default_factory=ExitStack)


_state = _State()


def _open(target: str, remote: Remote | None, options: dict[str, Any]) -> About:
    _state.settings.enter_context(configure(**options))
    _state.target = Target(target)
    device = _state.device = open_device(_state.target, remote)
    return About(device.name, device.is_stand_in, not device.reports_speed)


def _build(func: tirx.PrimFunc, scheduled: tirx.PrimFunc) -> None:
    _state.subject = Subject(func, scheduled, _state.target, _state.device)


def _check(rows: int, columns: int, side: str) -> Check:
    return _state.subject.check(rows, columns, side)
