"""The first NVIDIA GPU: its memory, one stream, graphs and events, through CUDA's runtime."""

import ctypes
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from ctypes import byref, c_float, c_int, c_size_t, c_ulonglong, c_void_p
from pathlib import Path
from typing import Any

CUDART = "libcudart.so.13"
_L2_BYTES, _MAJOR, _MINOR = 38, 75, 76  # by cudaDeviceAttr
_TO_DEVICE, _TO_HOST, _WITHIN_DEVICE = 1, 2, 3  # by cudaMemcpyKind
_CAPTURE_STRICTLY = 0

# Queues work on the GPU's stream.
Work = Callable[[], None]


class GpuError(Exception):
    """The GPU, its driver or a library failed."""


class Gpu:
    def __init__(self, libraries: Path) -> None:
        """CUDA's runtime is taken from `libraries` if the system has none."""
        try:
            driver = ctypes.CDLL("libcuda.so.1")
        except OSError as error:
            raise GpuError(f"no GPU: NVIDIA's driver is not installed ({error})") from error
        self._cudart = first_library([CUDART, str(libraries / CUDART)])
        if self._cudart is None:
            raise GpuError(f"cannot load {CUDART}: put CUDA 13's libraries on LD_LIBRARY_PATH")
        self._cudart.cudaGetErrorString.restype = ctypes.c_char_p
        self._call("cudaSetDevice", 0)
        name = ctypes.create_string_buffer(256)
        driver.cuDeviceGetName(name, len(name), 0)
        self.name = name.value.decode(errors="replace")
        self.is_emulator = "emulator" in self.name
        self.arch = 10 * self._attribute(_MAJOR) + self._attribute(_MINOR)
        self.l2_bytes = self._attribute(_L2_BYTES)
        self.stream = self._create("cudaStreamCreate")
        self._start, self._stop = (self._create("cudaEventCreate") for _ in range(2))

    @property
    def conditions(self) -> dict[str, Any]:
        """What a report says of its device."""
        return {"device": self.name, "stand_in": self.is_emulator, "timed": not self.is_emulator}

    def _call(self, function: str, *arguments: Any) -> None:
        if status := getattr(self._cudart, function)(*arguments):
            cause = self._cudart.cudaGetErrorString(status).decode(errors="replace")
            raise GpuError(f"{function} failed: {cause}")

    def _create(self, function: str, *arguments: Any) -> c_void_p:
        handle = c_void_p()
        self._call(function, byref(handle), *arguments)
        return handle

    def _attribute(self, attribute: int) -> int:
        value = c_int()
        self._call("cudaDeviceGetAttribute", byref(value), attribute, 0)
        return value.value

    def sync(self) -> None:
        self._call("cudaStreamSynchronize", self.stream)

    def free_bytes(self) -> int:
        free, total = c_size_t(), c_size_t()
        self._call("cudaMemGetInfo", byref(free), byref(total))
        return free.value

    def allocate(self, size: int) -> c_void_p:
        return self._create("cudaMalloc", c_size_t(size))

    def free(self, pointer: c_void_p) -> None:
        self._call("cudaFree", pointer)

    def write(self, pointer: c_void_p, data: bytes) -> None:
        self._call("cudaMemcpyAsync", pointer, data, c_size_t(len(data)), _TO_DEVICE, self.stream)
        self.sync()

    def read(self, pointer: c_void_p, size: int) -> bytes:
        data = ctypes.create_string_buffer(size)
        self._call("cudaMemcpyAsync", data, pointer, c_size_t(size), _TO_HOST, self.stream)
        self.sync()
        return data.raw

    def copy(self, to: c_void_p, source: c_void_p, size: int) -> None:
        self._call("cudaMemcpyAsync", to, source, c_size_t(size), _WITHIN_DEVICE, self.stream)

    @contextmanager
    def graph(self, calls: Sequence[Work]) -> Iterator[Work]:
        """Record what the calls launch, and yield what replays it with no help from the host."""
        graph = c_void_p()
        self._call("cudaStreamBeginCapture", self.stream, _CAPTURE_STRICTLY)
        try:
            for call in calls:
                call()
        finally:
            self._call("cudaStreamEndCapture", self.stream, byref(graph))
        executable = self._create("cudaGraphInstantiate", graph, c_ulonglong(0))
        yield lambda: self._call("cudaGraphLaunch", executable, self.stream)
        self.sync()
        self._call("cudaGraphExecDestroy", executable)
        self._call("cudaGraphDestroy", graph)

    def seconds(self, work: Work, times: int) -> float:
        """The GPU's time for one `work`, averaged over `times` in a row."""
        work()  # Warms up, and keeps the GPU busy while the host queues the rest.
        self._call("cudaEventRecord", self._start, self.stream)
        for _ in range(times):
            work()
        self._call("cudaEventRecord", self._stop, self.stream)
        self._call("cudaEventSynchronize", self._stop)
        milliseconds = c_float()
        self._call("cudaEventElapsedTime", byref(milliseconds), self._start, self._stop)
        return milliseconds.value / 1e3 / times


def first_library(names: Sequence[str]) -> Any:
    """The first of these shared libraries that loads, or None."""
    for name in names:
        try:
            return ctypes.CDLL(name)
        except OSError:
            continue
    return None
