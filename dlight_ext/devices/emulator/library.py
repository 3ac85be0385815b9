"""The emulator's C++ as a shared library, built on first use and then kept in the cache."""

import ctypes
import functools
import os
import platform
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from dlight_ext.cache import cached
from dlight_ext.errors import SetupError

# No longer than the names of NVIDIA's libraries, which it overwrites in a copy of TVM's runtime.
SONAME = "libptxemu.so"
NVIDIA_SONAMES = ("libcuda.so.1", "libcudart.so.13")

_SOURCES = Path(__file__).parent / "native"
_FLAGS = ("-std=c++17", "-O2", "-shared", "-fPIC", "-fvisibility=hidden", "-ffp-contract=off")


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
    sources = sorted(_SOURCES.iterdir())

    def fill(folder: Path) -> None:
        _compile([source for source in sources if source.suffix == ".cc"], folder / SONAME)
        for name in NVIDIA_SONAMES:
            (folder / name).symlink_to(SONAME)

    machine = [platform.machine(), platform.libc_ver()]
    return cached("emulator", [_FLAGS, machine, [path.read_text() for path in sources]], fill)


def _compile(sources: list[Path], output: Path) -> None:
    names = [os.environ["CXX"]] if os.environ.get("CXX") else ["g++", "clang++", "c++"]
    commands = [command for command in map(shlex.split, names) if shutil.which(command[0])]
    if not commands:
        raise SetupError("the CUDA emulator needs a C++ compiler: install g++ or clang, or set CXX")
    # One translation unit parses the standard headers once, and inlines across the files.
    unit = "".join(f'#include "{source.name}"\n' for source in sources)
    arguments = [f"-I{_SOURCES}", f"-Wl,-soname,{SONAME}", "-xc++", "-", "-o", str(output)]
    # The compiler's own temporary files go where a killed build's are found again.
    environment = {**os.environ, "TMPDIR": str(output.parent)}
    command = [*commands[0], *_FLAGS, *arguments]
    done = subprocess.run(command, input=unit, env=environment, capture_output=True, text=True)
    if done.returncode != 0:
        cause = next((line for line in done.stderr.splitlines() if "error" in line), done.stderr)
        raise SetupError(f"{commands[0][0]} cannot build the CUDA emulator: {cause.strip()}")
