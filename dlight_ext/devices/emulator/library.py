"""The emulator's C++ as a shared library, built on first use and then kept in the cache."""

import ctypes
import functools
import hashlib
import os
import platform
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from dlight_ext.errors import SetupError
from dlight_ext.files import atomic_path
from dlight_ext.options import cache_folder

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
    return library


def build() -> Path:
    """The folder that holds the library, under its own name and under NVIDIA's."""
    if sys.platform != "linux":
        raise SetupError(f"the CUDA emulator runs on Linux, not {sys.platform}")
    sources = sorted(_SOURCES.iterdir())
    content = (_FLAGS, platform.machine(), platform.libc_ver(), [s.read_bytes() for s in sources])
    key = hashlib.sha256(repr(content).encode()).hexdigest()[:16]
    folder = cache_folder() / "cuda" / f"emulator-{key}"
    if not (folder / SONAME).is_file():
        with atomic_path(folder / SONAME) as temporary:
            _compile([source for source in sources if source.suffix == ".cc"], temporary)
    for name in NVIDIA_SONAMES:
        with suppress(FileExistsError):
            (folder / name).symlink_to(SONAME)
    return folder


def _compile(sources: list[Path], output: Path) -> None:
    names = [os.environ["CXX"]] if os.environ.get("CXX") else ["g++", "clang++", "c++"]
    commands = [command for command in map(shlex.split, names) if shutil.which(command[0])]
    if not commands:
        raise SetupError("the CUDA emulator needs a C++ compiler: install g++ or clang, or set CXX")
    # One translation unit parses the standard headers once, and inlines across the files.
    unit = "".join(f'#include "{source.name}"\n' for source in sources)
    arguments = [f"-I{_SOURCES}", f"-Wl,-soname,{SONAME}", "-xc++", "-", "-o", str(output)]
    done = subprocess.run(
        [*commands[0], *_FLAGS, *arguments], input=unit, capture_output=True, text=True
    )
    if done.returncode != 0:
        cause = next((line for line in done.stderr.splitlines() if "error" in line), done.stderr)
        raise SetupError(f"{commands[0][0]} cannot build the CUDA emulator: {cause.strip()}")
