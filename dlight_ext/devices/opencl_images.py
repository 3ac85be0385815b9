"""The images that a library's host code asks TVM's OpenCL runtime for, on the CPU's driver."""

import ctypes
from typing import Any

import numpy as np

from dlight_ext.devices.opencl_driver import driver
from dlight_ext.errors import DeviceError

# The least that OpenCL promises.
_MOST_TEXELS = 2048
_CHANNELS = {64: np.float16, 128: np.float32}
# By the address that stands for each in the host code. It is that of the poison, which is kept.
_images: dict[int, tuple[Any, np.ndarray]] = {}


def allocate(*arguments: Any) -> ctypes.c_void_p:
    """TVM's `alloc_nd`. The texels start as NaN."""
    *_, shape, texel_bits = arguments
    sizes = tuple((ctypes.c_int64 * 3).from_address(shape.value))
    if not 0 < min(sizes) <= max(sizes) <= _MOST_TEXELS:
        raise DeviceError(
            f"an OpenCL image of {sizes} texels may not exist: {_MOST_TEXELS} is safe"
        )
    poison = np.full((*sizes[::-1], 4), np.nan, _CHANNELS[texel_bits])
    _images[poison.ctypes.data] = driver().image_array(poison), poison
    return ctypes.c_void_p(poison.ctypes.data)


def free(*arguments: Any) -> int:
    """TVM's `free_nd`."""
    del _images[arguments[-1].value]
    return 0


def texels_at(address: int) -> np.ndarray | None:
    """For a driver that keeps no image between launches."""
    return _images[address][1] if address in _images else None


def argument_at(address: int) -> Any:
    """The image, or else a pointer."""
    return _images[address][0] if address in _images else driver().pointer(address)
