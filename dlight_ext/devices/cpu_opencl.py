"""An OpenCL runtime for a TVM built without one. Tensors and kernels live on the CPU."""

import ctypes
import functools
import threading
from contextlib import AbstractContextManager
from pathlib import Path

import numpy as np
import tvm
import tvm_ffi

from dlight_ext.devices import guards, opencl_images, opencl_kernels
from dlight_ext.devices.base import Device
from dlight_ext.devices.hosts import processor_name
from dlight_ext.devices.launches import Launches
from dlight_ext.devices.opencl_driver import driver
from dlight_ext.devices.opencl_kernels import Kernel
from dlight_ext.errors import DeviceError

# Registered with the stand-in, and returns its name. An RPC client asks the server for it.
STAND_IN_NAME = "dlight_ext.opencl_stand_in"

_loading = threading.RLock()
_unbound: list[Kernel] = []


class CpuOpenCL(Device):
    def __init__(self) -> None:
        super().__init__(tvm.opencl(), driver().name, is_stand_in=True)
        install()

    @property
    def driver(self) -> str:
        return driver().version

    def tensor(self, array: np.ndarray) -> tvm.runtime.Tensor:
        if guards.is_active():
            return guards.guarded_tensor(array, self.tvm_device)
        return super().tensor(array)

    def profile(self) -> AbstractContextManager[dict[str, float]]:  # type: ignore[override]
        return opencl_kernels.profile()

    def launches(self) -> AbstractContextManager[Launches]:  # type: ignore[override]
        return opencl_kernels.launches()


def open_opencl(_target: object = None) -> Device:
    if not _tvm_has_opencl():
        return CpuOpenCL()
    if not tvm.opencl().exist:
        raise DeviceError(
            "no OpenCL device: TVM's OpenCL runtime finds none. Install the GPU's OpenCL driver, "
            "or use RPC"
        )
    name = str(tvm.opencl().device_name).strip()
    # Without a GPU, TVM's runtime takes a CPU's driver, and tells no more than its name.
    if name == processor_name():
        return Device(tvm.opencl(), f"TVM's OpenCL runtime on {name}", is_stand_in=True)
    return Device(tvm.opencl())


def _tvm_has_opencl() -> bool:
    is_ours = tvm.get_global_func(STAND_IN_NAME, allow_missing=True) is not None
    return tvm.runtime.enabled("opencl") and not is_ours


@functools.cache
def install() -> None:
    """Give this process's TVM the stand-in, unless it has an OpenCL runtime of its own."""
    if _tvm_has_opencl():
        return
    # An error that a launch raises passes through the library's C code, and comes out by name.
    for error in (DeviceError, KeyboardInterrupt):
        tvm_ffi.register_error(error.__name__, error)
    # Later, it could find the kernels of a library without a prefix, and deadlock loading them.
    _empty_module()
    load_library = tvm.get_global_func("ffi.Module.load_from_file.so")
    for name, function in {
        STAND_IN_NAME: lambda: driver().name,
        "device_api.opencl": tvm.get_global_func("device_api.cpu"),
        "device_api.opencl.alloc_nd": opencl_images.allocate,
        "device_api.opencl.free_nd": opencl_images.free,
        "runtime.timer.opencl": tvm.get_global_func("runtime.timer.cpu"),
        "ffi.Module.load_from_bytes.opencl": _load_kernels,
        "ffi.Module.load_from_file.so": functools.partial(_load_and_bind, load_library),
    }.items():
        tvm.register_global_func(name, function, override=True)


def _load_kernels(serialized: bytes) -> tvm.runtime.Module:
    _unbound.extend(opencl_kernels.read_kernels(bytes(serialized)))
    return _empty_module()


@functools.cache
def _empty_module() -> tvm.runtime.Module:
    """Python cannot implement a module, so this holds the place of the kernels."""
    return tvm_ffi.system_lib("dlight_ext_empty")


def _load_and_bind(load_library: tvm_ffi.Function, path: str, form: str) -> tvm.runtime.Module:
    with _loading:
        try:
            library = load_library(path, form)
            if _unbound:
                _bind(_unbound, path)
                guards.watch_library(Path(path))
            return library
        finally:
            _unbound.clear()


def _bind(kernels: list[Kernel], path: str) -> None:
    """Tie kernels to the one library that they came from.

    Host code looks a kernel up by name at its first launch, in its library's cache and then among
    the global functions. Filling that cache now leaves no global name for libraries to share.
    """
    context = ctypes.c_void_p.in_dll(ctypes.CDLL(str(path)), "__tvm_ffi__library_ctx")
    look_up = ctypes.CDLL(tvm_ffi.libinfo.find_libtvm_ffi()).TVMFFIEnvModLookupFromImports
    for kernel in kernels:
        tvm.register_global_func(kernel.name, kernel.__call__)
        try:
            if look_up(context, kernel.name.encode(), ctypes.byref(ctypes.c_void_p())) != 0:
                raise DeviceError(f"cannot bind the OpenCL kernel {kernel.name} to {path}")
        finally:
            tvm_ffi.remove_global_func(kernel.name)
