"""Building and launching OpenCL kernels on this CPU, through pyopencl."""

import ctypes
import functools
import os
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import metadata
from typing import Any

from dlight_ext.errors import DeviceError, install_hint


class Driver:
    """A CPU OpenCL device that has float16 and takes this process's pointers as buffers."""

    def __init__(self) -> None:
        try:
            import pyopencl
        except ImportError as error:
            raise _no_device(f"pyopencl cannot be imported ({error})") from error
        self._cl = pyopencl
        device = self._find_device()
        self.name = f"CPU OpenCL on {device.name.strip()}"
        self._context = pyopencl.Context([device])
        self._queue = pyopencl.CommandQueue(self._context)
        self._programs: dict[str, Any] = {}
        self.pointer = functools.lru_cache(maxsize=8192)(self._pointer)

    def _find_device(self) -> Any:
        cl = self._cl
        try:
            with _intel_runtime_visible():
                devices = [device for each in cl.get_platforms() for device in each.get_devices()]
        except cl.Error as error:
            raise _no_device("no OpenCL driver is installed") from error
        for device in devices:
            if (
                device.type & cl.device_type.CPU
                and "cl_khr_fp16" in device.extensions
                and not device.version.startswith("OpenCL 1.")
                and device.svm_capabilities & cl.device_svm_capabilities.FINE_GRAIN_SYSTEM
            ):
                return device
        raise _no_device("no OpenCL driver for the CPU has float16 and shared system memory")

    def _pointer(self, address: int) -> Any:
        return self._cl.SVM((ctypes.c_char * 1).from_address(address)) if address else None

    def build(self, name: str, source: str) -> Any:
        cl = self._cl
        try:
            if source not in self._programs:
                with warnings.catch_warnings():
                    # The compiler reports every success, and pyopencl warns of any report.
                    warnings.simplefilter("ignore", cl.CompilerWarning)
                    self._programs[source] = cl.Program(self._context, source).build()
            return cl.Kernel(self._programs[source], name)
        except cl.Error as error:
            lines = [line.strip() for line in str(error).splitlines()]
            cause = next((line for line in lines if "error:" in line), lines[0])
            raise DeviceError(f"the OpenCL kernel {name} does not build: {cause}") from error

    def launch(self, kernel: Any, groups: Sequence[int], group_size: Sequence[int]) -> float:
        """Run a kernel to its end, and return the seconds that it took."""
        start = time.perf_counter()
        try:
            # TVM copies and frees this memory as the CPU's own, without waiting for a queue.
            self._cl.enqueue_nd_range_kernel(
                self._queue, kernel, groups, group_size, g_times_l=True
            ).wait()
        except self._cl.Error as error:
            raise DeviceError(
                f"the OpenCL kernel {kernel.function_name} does not run as {tuple(groups)} "
                f"groups of {tuple(group_size)} threads: {error}"
            ) from error
        return time.perf_counter() - start


@functools.cache
def driver() -> Driver:
    """The process's one driver. It starts threads, so a server must fork before it calls this."""
    return Driver()


def _no_device(cause: str) -> DeviceError:
    return DeviceError(
        f"no OpenCL device: this TVM has no OpenCL runtime, and {cause}. To run on the CPU "
        f"(x86-64 Linux), {install_hint('cpu-opencl')}; to run on a phone, use RPC"
    )


def _intel_runtime() -> str | None:
    try:
        files = metadata.files("intel-opencl-rt") or []
    except metadata.PackageNotFoundError:
        return None
    return next((str(file.locate()) for file in files if file.name == "libintelocl.so"), None)


@contextmanager
def _intel_runtime_visible() -> Iterator[None]:
    """Name the wheel's driver while OpenCL's loader starts: the wheel's own .icd file is wrong."""
    before = os.environ.get("OCL_ICD_VENDORS")
    if runtime := _intel_runtime():
        os.environ["OCL_ICD_VENDORS"] = runtime
    try:
        yield
    finally:
        os.environ.pop("OCL_ICD_VENDORS", None)
        if before is not None:
            os.environ["OCL_ICD_VENDORS"] = before
