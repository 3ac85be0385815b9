"""Building and launching OpenCL kernels on this CPU, through pyopencl."""

import ctypes
import functools
import os
import shutil
import time
import warnings
from collections.abc import Sequence
from contextlib import AbstractContextManager
from importlib import metadata
from pathlib import Path
from typing import Any

from dlight_ext.environment.files import file_identity
from dlight_ext.errors import DeviceError, install_hint
from dlight_ext.options import cache_folder
from dlight_ext.pipeline.patches import variables
from dlight_ext.support.cache import cached, cached_files


class Driver:
    """A CPU OpenCL device that has float16 and takes this process's pointers as buffers."""

    def __init__(self) -> None:
        try:
            import pyopencl
        except ImportError as error:
            raise _no_device(f"pyopencl cannot be imported ({error})") from error
        self._cl = pyopencl
        device = self._device = self._find_device()
        self.name = f"CPU OpenCL on {device.name.strip()}"
        self.version = str(device.driver_version).strip()
        try:
            self._context = pyopencl.Context([device])
            self._queue = pyopencl.CommandQueue(self._context)
        except pyopencl.Error as error:
            raise DeviceError(f"{self.name} does not start: {error}") from error
        self._program = functools.cache(self._build_program)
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

    def image_array(self, texels: Any) -> Any:
        return image_array(self._cl, self._context, texels)

    def build(self, name: str, source: str) -> Any:
        cl = self._cl
        try:
            with warnings.catch_warnings():
                # The compiler reports every success, and pyopencl warns of any report.
                warnings.simplefilter("ignore", cl.CompilerWarning)
                return cl.Kernel(self._program(source), name)
        except cl.Error as error:
            lines = [line.strip() for line in str(error).splitlines()]
            cause = next((line for line in lines if "error:" in line), lines[0])
            raise DeviceError(f"the OpenCL kernel {name} does not build: {cause}") from error

    def _build_program(self, source: str) -> Any:
        """With no options, as TVM's runtime builds.

        pyopencl's own cache has a lock file, which a killed process leaves for all others to wait
        on. `_Program` is its program without that cache.
        """
        cl, device = self._cl, self._device

        def compile_source() -> dict[str, bytes]:
            program = cl._cl._Program(self._context, source)
            program.build(b"", [device])
            return {"binary": bytes(program.get_info(cl.program_info.BINARIES)[0])}

        settings = {name: value for name, value in os.environ.items() if name.startswith("CL_")}
        key = [device.name, device.driver_version, settings, source]
        binary = cached_files("opencl", key, compile_source)["binary"]
        return cl.Program(self._context, [device], [binary]).build()

    def local_bytes(self, kernel: Any) -> int:
        size = self._cl.kernel_work_group_info.LOCAL_MEM_SIZE
        return int(kernel.get_work_group_info(size, self._device))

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


def image_array(cl: Any, context: Any, texels: Any) -> Any:
    """A copy of a NumPy array of floats, as [layer][y][x][channel]."""
    kind = cl.channel_type.HALF_FLOAT if texels.itemsize == 2 else cl.channel_type.FLOAT
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    form, shape = cl.ImageFormat(cl.channel_order.RGBA, kind), texels.shape[2::-1]
    try:
        return cl.create_image(context, flags, form, shape, hostbuf=texels, is_array=True)
    except cl.Error as error:
        raise DeviceError(f"the CPU's OpenCL has no image of {shape} texels: {error}") from error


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
    found = (Path(str(file.locate())) for file in files if file.name == "libintelocl.so")
    return next((str(without_spaces(path.resolve())) for path in found), None)


def without_spaces(library: Path) -> Path:
    """`library`, or a copy in the cache with links to the files beside it.

    Intel's runtime finds those files by its own line in /proc/self/maps, which it cuts at a space.
    """
    if " " not in str(library):
        return library
    if " " in str(cache_folder().resolve()):
        raise DeviceError(
            f"Intel's OpenCL cannot run from {library.parent}, or from any path with a space: "
            "set DLIGHT_EXT_CACHE to a folder without one"
        )

    def fill(folder: Path) -> None:
        for path in library.parent.iterdir():
            if path != library:
                (folder / path.name).symlink_to(path)
        shutil.copyfile(library, folder / library.name)

    return cached("opencl", file_identity(library), fill).resolve() / library.name


def _intel_runtime_visible() -> AbstractContextManager[None]:
    """Name the wheel's driver while OpenCL's loader starts: the wheel's own .icd file is wrong."""
    runtime = _intel_runtime()
    return variables({"OCL_ICD_VENDORS": runtime} if runtime else {})
