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

import tvm
import tvm.support.nvcc  # registers TVM's own compiler, which must not replace ours later
import tvm_ffi
from tvm.target import Target

from dlight_ext.cache import cached
from dlight_ext.devices import cuda_compiler
from dlight_ext.devices.base import Device
from dlight_ext.devices.emulator import library
from dlight_ext.devices.emulator.driver import PTX_MARK, driver
from dlight_ext.errors import DeviceError, InputError, SetupError
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.options import Options

_COMPILE = "tvm_callback_cuda_compile"
# Without this function, TVM's builds keep kernels as source and need no compiler.
_CREATE_MODULE = "ffi.Module.create.cuda"
_RUNTIME = "libtvm_runtime_cuda.so"


def _full_image(source: str, arch: str) -> bytes:
    cubin = cuda_compiler.compile_cubin(source, arch)
    return cubin.binary + PTX_MARK + cubin.ptx.encode() + b"\0"


_image_maker: ContextVar[Callable[[str, str], bytes]] = ContextVar("image", default=_full_image)
_building = threading.RLock()


class Gpu(Device):
    """A GPU, whose kernels NVRTC compiles as they would be for the emulator."""

    @property
    def library_key(self) -> str:
        return f"{super().library_key}, {cuda_compiler.compiler_version()}"

    def build(self, mod: tvm.IRModule, target: Target) -> tvm.runtime.Executable:
        arch, make_image = _arch(target), _image_maker.get()
        # What the compiler raises passes through TVM's C++, and comes out by name.
        for error in (cuda_compiler.CompileError, SetupError):
            tvm_ffi.register_error(error.__name__, error)
        with _building, _global_function(_COMPILE, lambda text: make_image(str(text), arch)):
            return super().build(mod, target)


class Emulator(Gpu):
    """What it exports runs on a GPU too. What it compiles for itself has no machine code."""

    reports_speed = False

    def __init__(self, target: Target, sm_count: int | None = None) -> None:
        name = f"CUDA emulator ({_arch(target)})"
        self._create_module = _load_runtime()
        super().__init__(tvm.cuda(), name, is_stand_in=True)
        chip = chip_for(target, Options.current())
        driver().pose_as(chip.arch, sm_count or chip.sm_count)

    def build(self, mod: tvm.IRModule, target: Target) -> tvm.runtime.Executable:
        with _building, _global_function(_CREATE_MODULE, self._create_module):
            return super().build(mod, target)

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
    def explained_errors(self, doing: str = "a call failed") -> Iterator[None]:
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
    if not has_nvidia_driver():
        return Emulator(target)
    if not tvm.cuda().exist:
        raise DeviceError(
            "no CUDA device: NVIDIA's driver is installed and finds no GPU, and the emulator "
            "cannot take its place. Check nvidia-smi and CUDA_VISIBLE_DEVICES"
        )
    try:
        cuda_compiler.compiler_version()
    except SetupError:
        return Device(tvm.cuda())  # TVM may have a compiler of its own
    return Gpu(tvm.cuda())


def has_nvidia_driver() -> bool:
    """Whether TVM's CUDA runtime has been loaded on anything but the emulator."""
    if not _has_runtime():
        return False
    try:
        return "emulator" not in str(tvm.cuda().device_name)
    except RuntimeError:
        return True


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
    """Load TVM's CUDA runtime on the emulator, and return its maker of modules.

    The rest of the process sees no change: `tvm.cuda().exist` stays false, TVM's own builds still
    need no compiler, and a library such as PyTorch still finds NVIDIA's libcudart under its name.
    """
    if has_nvidia_driver():
        raise DeviceError("the CUDA emulator cannot run in a process that has NVIDIA's driver")
    driver()
    if not _has_runtime():
        try:
            ctypes.CDLL(str(_relinked_runtime()))
        except OSError as error:
            raise SetupError(
                f"TVM's CUDA runtime does not load on the emulator: {error}"
            ) from error
    create_module = tvm.get_global_func(_CREATE_MODULE)
    tvm_ffi.remove_global_func(_CREATE_MODULE)
    return create_module


def _relinked_runtime() -> Path:
    """A copy of TVM's CUDA runtime that names the emulator where it named NVIDIA's libraries."""
    original = Path(tvm.base._LOADED_LIBS["tvm_runtime"]._name).with_name(_RUNTIME)
    if not original.is_file():
        raise SetupError(f"the CUDA emulator needs TVM's {_RUNTIME}, and this TVM has none")
    code = original.read_bytes()
    for name in library.NVIDIA_SONAMES:
        code = code.replace(name.encode(), library.SONAME.encode().ljust(len(name), b"\0"))
    key = hashlib.sha256(code).hexdigest()

    def write(folder: Path) -> None:
        (folder / _RUNTIME).write_bytes(code)

    return cached("emulator", key, write) / _RUNTIME
