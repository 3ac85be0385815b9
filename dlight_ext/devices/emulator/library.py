"""The emulator's C++ as a shared library, built on first use and then kept in the cache."""

import ctypes
import functools
import sys
from pathlib import Path

from dlight_ext.devices import cxx
from dlight_ext.errors import SetupError
from dlight_ext.support.cache import cached

# No longer than the names of NVIDIA's libraries, which it overwrites in a copy of TVM's runtime.
SONAME = "libptxemu.so"
NVIDIA_SONAMES = ("libcuda.so.1", "libcudart.so.13")

SOURCES = Path(__file__).parent / "native"


@functools.cache
def load() -> ctypes.CDLL:
    library = ctypes.CDLL(str(build() / SONAME))
    library.emulator_operation.restype = ctypes.c_void_p
    library.emulator_run.restype = ctypes.c_bool
    library.emulator_serial.argtypes = [ctypes.c_uint64]
    library.emulator_serial.restype = ctypes.c_int64
    return library


def build() -> Path:
    """The folder that holds the library, under its own name and under NVIDIA's."""
    if sys.platform != "linux":
        raise SetupError(f"the CUDA emulator runs on Linux, not {sys.platform}")
    sources = sorted(SOURCES.iterdir())

    def fill(folder: Path) -> None:
        cxx.compile_library(sources, folder / SONAME, "the CUDA emulator")
        for name in NVIDIA_SONAMES:
            (folder / name).symlink_to(SONAME)

    return cached("emulator", cxx.cache_key(sources), fill)
