"""The OpenCL kernels inside a TVM library, as functions that its host code can call."""

import functools
import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import tvm_ffi

from dlight_ext.devices import adreno_limits, guards, oclgrind, opencl_images
from dlight_ext.devices.launches import Launches
from dlight_ext.devices.opencl_driver import driver
from dlight_ext.errors import DeviceError

# Indices into a launch's six sizes: the number of groups, then the size of one.
_AXES = {
    f"{level}.{axis}": 3 * i + j
    for i, level in enumerate(("blockIdx", "threadIdx"))
    for j, axis in enumerate("xyz")
}
# All that TVM's runtime can pass, by DLPack's type code and bits.
_SCALARS = {
    (0, 32): np.int32,
    (0, 64): np.int64,
    (1, 32): np.uint32,
    (2, 32): np.float32,
    (2, 64): np.float64,
}
_POINTER = 3
_profiles: list[dict[str, float]] = []
_launches: list[Launches] = []


class Kernel:
    """Takes the kernel's arguments, then its launch sizes. It is built at its first launch."""

    def __init__(self, name: str, source: str, types: list[tuple[int, int]], tags: list[str]):
        for tag in tags:
            if tag not in _AXES:
                raise DeviceError(f"the kernel {name} is launched with {tag}, which OpenCL lacks")
        self.name = name
        self._source = source
        self._types = types
        self._axes = [_AXES[tag] for tag in tags]
        self._built: Any = None

    @functools.cached_property
    def _scalars(self) -> list[Any]:
        """None for a pointer."""
        return [_scalar_type(self.name, code, bits) for code, bits in self._types]

    def _build(self) -> Any:
        argument_bytes = sum(8 if it is None else it().nbytes for it in self._scalars)
        built = driver().build(self.name, self._source)
        adreno_limits.check_kernel(
            self.name, self._source, argument_bytes, driver().local_bytes(built)
        )
        return built

    def __call__(self, *arguments: Any) -> None:
        values = [
            scalar(value) if scalar else 0 if value is None else value.value
            for scalar, value in zip(self._scalars, arguments, strict=False)
        ]
        sizes = [1] * 6
        for axis, size in zip(self._axes, arguments[len(self._scalars) :], strict=True):
            sizes[axis] = size or 1  # as TVM's runtime does
        adreno_limits.check_launch(self.name, sizes[:3], sizes[3:])
        for launched in _launches:
            launched.kernels.append(self.name)
        if oclgrind.is_active():
            oclgrind.launch(self.name, self._source, values, sizes[:3], sizes[3:])
        else:
            self._launch(values, sizes[:3], sizes[3:])

    def _launch(self, values: list[Any], groups: list[int], group_size: list[int]) -> None:
        """An int is an address, and a NumPy scalar is passed as it is."""
        if self._built is None:
            self._built = self._build()
        addresses = [value for value in values if isinstance(value, int)]
        for index, value in enumerate(values):
            is_address = isinstance(value, int)
            self._built.set_arg(index, opencl_images.argument_at(value) if is_address else value)
        seconds = driver().launch(self._built, groups, group_size)
        for profile in _profiles:
            profile[self.name] = profile.get(self.name, 0.0) + seconds
        if guards.is_active():
            for address in addresses:
                if damage := guards.damage(address):
                    raise DeviceError(f"the OpenCL kernel {self.name} {damage}")


def _scalar_type(kernel: str, code: int, bits: int) -> Any:
    if code != _POINTER and (code, bits) not in _SCALARS:
        dtype = tvm_ffi.dtype.from_dlpack_data_type((code, bits, 1))
        raise DeviceError(f"the kernel {kernel} takes a {dtype}, which TVM's runtime cannot pass")
    return _SCALARS.get((code, bits))


@contextmanager
def profile() -> Iterator[dict[str, float]]:
    seconds: dict[str, float] = {}
    _profiles.append(seconds)
    try:
        yield seconds
    finally:
        _profiles.pop()


@contextmanager
def launches() -> Iterator[Launches]:
    _launches.append(Launches())
    try:
        yield _launches[-1]
    finally:
        _launches.pop()


def read_kernels(serialized: bytes) -> list[Kernel]:
    """Read what TVM's OpenCL module saves: its format, its functions' signatures, its source."""
    stream = io.BytesIO(serialized)

    def take(size: int) -> bytes:
        if size > len(serialized) - stream.tell():
            raise DeviceError("the library's OpenCL module is damaged: it ends too soon")
        return stream.read(size)

    def unpack(layout: str) -> tuple[int, ...]:
        return struct.unpack(layout, take(struct.calcsize(layout)))

    def count() -> int:
        return unpack("<Q")[0]

    def text() -> str:
        try:
            return take(count()).decode()
        except UnicodeDecodeError as error:
            raise DeviceError(f"the library's OpenCL module is damaged: {error}") from error

    if (form := text()) != "cl":
        raise DeviceError(f"the library holds OpenCL as {form!r}, and the CPU needs its source")
    signatures = []
    for _ in range(count()):
        name, _ = text(), text()
        types = [unpack("<BBH") for _ in range(count())]
        tags = [text() for _ in range(count())]
        take(4 * count())  # tags of arguments, which only CUDA has
        signatures.append((name, [(code, bits) for code, bits, _ in types], tags))
    parts = (part.partition("\n") for part in text().split("// Function: ")[1:])
    sources = {name: source for name, _, source in parts}
    if missing := [name for name, _, _ in signatures if name not in sources]:
        raise DeviceError(f"the library has no source for the OpenCL kernel {missing[0]}")
    return [Kernel(name, sources[name], types, tags) for name, types, tags in signatures]
