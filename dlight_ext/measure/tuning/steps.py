"""The steps of a comparison, each of which may crash or hang. They run in a child process."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import tvm
from tvm.target import Target

from dlight_ext import tir
from dlight_ext.devices import Device, Remote, open_device
from dlight_ext.errors import DeviceError
from dlight_ext.measure import sides
from dlight_ext.measure.check.trial import Trial, make_trial, tolerance
from dlight_ext.measure.kit.results import Measured
from dlight_ext.options import configure
from dlight_ext.records import STOCK
from dlight_ext.tir import tirx
from dlight_ext.workloads import lowering

_FUNCTION = "candidate"


@dataclass(frozen=True)
class Setup:
    """`libraries` is a folder that all children share."""

    target: str
    remote: Remote | None
    options: dict[str, Any]
    libraries: Path


@dataclass
class _State:
    setup: Setup = field(init=False)
    device: Device = field(init=False)
    func: tirx.PrimFunc = field(init=False)
    trial: Trial = field(init=False)
    arguments: list[Any] = field(default_factory=list)
    loaded: dict[Path, tvm.runtime.Module] = field(default_factory=dict)
    settings: ExitStack = field(default_factory=ExitStack)


_state = _State()


def begin(setup: Setup) -> None:
    _state.setup = setup
    _state.settings.enter_context(configure(**setup.options))


def connect() -> tuple[str, bool]:
    """Take a device. Returns its model, and whether it is a stand-in."""
    device = _state.device = open_device(Target(_state.setup.target), _state.setup.remote)
    if not device.reports_speed:
        raise DeviceError(
            f"{device.name} is only a stand-in, and cannot time kernels: tune on a GPU, here or "
            "with --rpc, or run bench --export's folder on one and give its results to --import"
        )
    return device.model, device.is_stand_in


def release() -> None:
    """Building goes on without the device, so that another child can use it meanwhile."""
    _state.arguments, _state.loaded = [], {}
    _state.device.close()


def prepare(func: tirx.PrimFunc, rows: int, columns: int) -> None:
    _state.func, _state.trial = func, make_trial(func, rows, columns=columns)


def build(name: str, func: tirx.PrimFunc) -> Path:
    target, func = Target(_state.setup.target), func.with_attr("global_symbol", _FUNCTION)
    path = _state.setup.libraries / f"{tir.hash_of(func)}.so"
    if not path.exists():
        with sides.building(name):
            mod = lowering.narrow_indices(tvm.IRModule({_FUNCTION: func}), target)
            _state.device.export(mod, target, path)
    return path


def upload() -> None:
    _state.arguments = [_on_device(value) for value in _state.trial.arguments]


def check(name: str, path: Path) -> str | None:
    """What is wrong with the candidate's result, if anything."""
    trial, arguments = _state.trial, _state.arguments
    with _state.device.explained_errors("it failed"):
        for position in trial.expected:
            arguments[position].copyfrom(trial.arguments[position])  # Poisoned again.
        _library(path)[_FUNCTION](*arguments)
        _state.device.sync()
        error = trial.error({position: arguments[position].numpy() for position in trial.expected})
    side = sides.STOCK if name == STOCK else sides.OURS
    verdict = Measured()
    verdict.judge(
        name, error, tolerance(_state.func, Target(_state.setup.target), side, trial.rows)
    )
    return verdict.failure


def sample(path: Path, calls: int) -> float:
    return _state.device.time(_library(path), _FUNCTION, _state.arguments, calls)[0]


def _on_device(value: Any) -> Any:
    return _state.device.tensor(value) if isinstance(value, np.ndarray) else value


def _library(path: Path) -> tvm.runtime.Module:
    if path not in _state.loaded:
        _state.loaded[path] = _state.device.load(path)
    return _state.loaded[path]
