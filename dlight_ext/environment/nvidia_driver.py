"""What NVIDIA's driver says of this machine's first GPU. Any version of it will do."""

import ctypes
import sys
from dataclasses import dataclass

_LIBRARY = "nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1"
_SM_COUNT, _MAJOR, _MINOR = 16, 75, 76  # by CUdevice_attribute


@dataclass(frozen=True)
class Card:
    """`arch` is 80 for sm_80."""

    name: str
    arch: int
    sm_count: int


def is_real() -> bool:
    """Whether there is a driver, and it is not our emulator."""
    driver = _driver()
    return driver is not None and not hasattr(driver, "emulator_run")


def cuda_version() -> tuple[int, int] | None:
    """The newest CUDA that the driver runs, if it says."""
    driver, version = _driver(), ctypes.c_int()
    if driver is None or driver.cuDriverGetVersion(ctypes.byref(version)) or not version.value:
        return None
    return version.value // 1000, version.value % 1000 // 10


def first_card() -> Card | None:
    driver, device = _driver(), ctypes.c_int()
    if driver is None or driver.cuInit(0) or driver.cuDeviceGet(ctypes.byref(device), 0):
        return None

    def attribute(number: int) -> int:
        value = ctypes.c_int()
        driver.cuDeviceGetAttribute(ctypes.byref(value), number, device)
        return value.value

    name = ctypes.create_string_buffer(256)
    driver.cuDeviceGetName(name, len(name), device)
    arch = 10 * attribute(_MAJOR) + attribute(_MINOR)
    return Card(name.value.decode(errors="replace"), arch, attribute(_SM_COUNT))


def _driver() -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(_LIBRARY)
    except OSError:
        return None
