"""CUDA as a device: a GPU if there is one, and otherwise TVM's own runtime on the emulator."""

import ctypes
import functools
import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import numpy as np
import tvm
import tvm.support.nvcc  # registers TVM's own compiler, which must not replace ours later
import tvm_ffi
from tvm.target import Target

from dlight_ext.devices import cuda_compiler
from dlight_ext.devices.base import Device
from dlight_ext.devices.emulator import counting, library
from dlight_ext.devices.emulator.driver import PTX_MARK, driver, runs_on
from dlight_ext.devices.launches import Launches
from dlight_ext.environment import nvidia_driver
from dlight_ext.environment.nvidia_driver import Card
from dlight_ext.errors import DeviceError, InputError, SetupError
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.options import Options
from dlight_ext.support.cache import cached

_COMPILE = "tvm_callback_cuda_compile"
# Without this function, TVM's builds keep kernels as source and need no compiler.
_CREATE_MODULE = "ffi.Module.create.cuda"
_RUNTIME = "libtvm_runtime_cuda.so"
_CUDA = 13  # The major version that it is linked with.


def _full_image(source: str, arch: str) -> bytes:
    cubin = cuda_compiler.compile_cubin(source, arch)
    return cubin.binary + PTX_MARK + cubin.ptx.encode() + b"\0"


_image_maker: ContextVar[Callable[[str, str], bytes]] = ContextVar("image", default=_full_image)
_building = threading.RLock()


@contextmanager
def machine_code(target: Target) -> Iterator[None]:
    """In the block, TVM's builds compile their kernels with our NVRTC. That needs no GPU."""
    arch, make_image = _arch(target), _image_maker.get()
    # What the compiler raises passes through TVM's C++, and comes out by name.
    for error in (cuda_compiler.CompileError, SetupError):
        tvm_ffi.register_error(error.__name__, error)
    with (
        _building,
        _global_function(_CREATE_MODULE, _load_runtime()),
        _global_function(_COMPILE, lambda text: make_image(str(text), arch)),
    ):
        yield


class Gpu(Device):
    """A GPU, whose kernels NVRTC compiles as they would be for the emulator."""

    def __init__(self, target: Target, card: Card, is_stand_in: bool = False) -> None:
        _load_runtime()
        super().__init__(tvm.cuda(), card.name, is_stand_in)
        self._arch, self._card = _arch(target), card

    @property
    def library_key(self) -> str:
        return f"{super().library_key}, {cuda_compiler.compiler_version()}"

    def build(self, mod: tvm.IRModule, target: Target) -> tvm.runtime.Executable:
        with machine_code(target):
            return super().build(mod, target)

    def tensor(self, array: np.ndarray) -> tvm.runtime.Tensor:
        """Every run starts here. Code for another GPU can still be built, and its metadata read."""
        if not runs_on(self._arch, self._card.arch):
            raise DeviceError(
                f"{self.name} is sm_{self._card.arch}, and cannot load code for {self._arch}: "
                "use the target cuda, which means this GPU"
            )
        return super().tensor(array)


class Emulator(Gpu):
    """What it exports runs on a GPU too. What it compiles for itself has no machine code."""

    reports_speed = False

    def __init__(self, target: Target, sm_count: int | None = None, arch: int | None = None):
        """It poses as the target's usual card, unless it is told otherwise."""
        if nvidia_driver.is_real():
            raise DeviceError("the CUDA emulator cannot run in a process that has NVIDIA's driver")
        chip = chip_for(target, Options.current())
        name = f"CUDA emulator ({f'sm_{arch}' if arch else _arch(target)})"
        card = Card(name, arch or chip.arch, sm_count or chip.sm_count)
        super().__init__(target, card, is_stand_in=True)
        driver().pose_as(card.arch, card.sm_count)

    def compile(
        self,
        mod: tvm.IRModule,
        target: Target,
        to_ptx: Callable[[str, str], str] = cuda_compiler.compile_ptx,
    ) -> tvm.runtime.Module:
        """`to_ptx` is given the CUDA source and the architecture."""
        token = _image_maker.set(lambda source, arch: to_ptx(source, arch).encode() + b"\0")
        try:
            return super().compile(mod, target)
        finally:
            _image_maker.reset(token)

    def _watch_scratch(self, path: Path) -> None:
        names = ctypes.CDLL(str(path))
        with suppress(AttributeError):  # a library without scratch lacks the symbols
            slots = names["__TVMBackendAllocWorkspace"], names["__TVMBackendFreeWorkspace"]
            library.load().emulator_take_scratch(*slots)

    def time(self, *_: Any, **__: Any) -> list[float]:
        raise DeviceError("the CUDA emulator reports no speed: time kernels on a GPU")

    @contextmanager
    def launches(self) -> Iterator[Launches]:
        launched = Launches()
        with counting() as counts:
            yield launched
        launched.kernels = [it.kernel for it in counts.launches]
        launched.bytes_written = counts.total.stored

    @contextmanager
    def explained_errors(self, doing: str = "a call failed") -> Iterator[None]:
        driver().pose_as(self._card.arch, self._card.sm_count)  # Another may have been opened.
        driver().take_failure()  # one that an unexplained call left
        with super().explained_errors(doing):
            yield

    def _cause(self, error: Exception) -> str:
        failure = driver().take_failure()
        if failure is None:
            return super()._cause(error)
        if not isinstance(failure, DeviceError):
            raise failure
        return str(failure)


def open_cuda(target: Target) -> Device:
    if nvidia_driver.is_real():
        return Gpu(target, load_runtime_for_card())
    # A process that `emulator.python_command` started has a card, as one with a GPU has.
    card = nvidia_driver.first_card()
    return Emulator(target, card.sm_count, card.arch) if card else Emulator(target)


def load_runtime_for_card() -> Card:
    """Give TVM its CUDA runtime, or say why this machine's driver cannot run it."""
    if (version := nvidia_driver.cuda_version()) and version[0] < _CUDA:
        raise DeviceError(
            f"NVIDIA's driver is too old: it runs CUDA {version[0]}.{version[1]}, and TVM's wheel "
            f"needs CUDA {_CUDA}, which takes driver 580 or later"
        )
    if (card := nvidia_driver.first_card()) is None:
        raise DeviceError(
            "no CUDA device: NVIDIA's driver is installed and finds no GPU, and the emulator "
            "cannot take its place. Check nvidia-smi and CUDA_VISIBLE_DEVICES"
        )
    _load_runtime()
    return card


def _has_runtime() -> bool:
    return tvm.get_global_func("device_api.cuda", allow_missing=True) is not None


def _arch(target: Target) -> str:
    if "arch" not in target.attrs:
        raise InputError("the CUDA target names no architecture: use one such as cuda:sm_80")
    return str(target.attrs["arch"])


@contextmanager
def _global_function(name: str, function: Callable[..., Any]) -> Iterator[None]:
    before = tvm.get_global_func(name, allow_missing=True)
    tvm.register_global_func(name, function, override=True)
    try:
        yield
    finally:
        if before is None:
            tvm_ffi.remove_global_func(name)
        else:
            tvm.register_global_func(name, before, override=True)


@functools.cache
def _load_runtime() -> tvm_ffi.Function:
    """Load TVM's CUDA runtime, on the driver or else the emulator. Returns its maker of modules.

    On the emulator, the rest of the process sees no change: `tvm.cuda().exist` stays false, TVM's
    own builds need no compiler, and PyTorch still finds NVIDIA's libcudart under its name.
    """
    is_real = nvidia_driver.is_real()
    if not is_real:
        driver()
    try:
        if is_real and not _has_runtime():
            # `import tvm` finds libcudart in a toolkit alone, and not in NVIDIA's wheel.
            ctypes.CDLL(str(cuda_compiler.find_in_toolkit(f"lib*/libcudart.so.{_CUDA}")))
            ctypes.CDLL(str(_runtime_path()))
        elif not _has_runtime():
            ctypes.CDLL(str(_relinked_runtime()))
    except OSError as error:
        raise SetupError(f"TVM's CUDA runtime does not load: {error}") from error
    create_module = tvm.get_global_func(_CREATE_MODULE)
    if not is_real:
        tvm_ffi.remove_global_func(_CREATE_MODULE)
    return create_module


def _runtime_path() -> Path:
    path = Path(tvm.base._LOADED_LIBS["tvm_runtime"]._name).with_name(_RUNTIME)
    if not path.is_file():
        raise SetupError(f"running CUDA needs TVM's {_RUNTIME}, and this TVM has none")
    return path


def _relinked_runtime() -> Path:
    """A copy of TVM's CUDA runtime that names the emulator where it named NVIDIA's libraries."""
    code = _runtime_path().read_bytes()
    for name in library.NVIDIA_SONAMES:
        code = code.replace(name.encode(), library.SONAME.encode().ljust(len(name), b"\0"))
    key = hashlib.sha256(code).hexdigest()

    def write(folder: Path) -> None:
        (folder / _RUNTIME).write_bytes(code)

    return cached("emulator", key, write) / _RUNTIME
