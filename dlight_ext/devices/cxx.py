"""The stand-ins' C++ as shared libraries, built with the compiler that this machine has."""

import os
import platform
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from dlight_ext.errors import SetupError

_FLAGS = ("-std=c++17", "-O2", "-shared", "-fPIC", "-fvisibility=hidden", "-ffp-contract=off")


def cache_key(files: Sequence[Path]) -> list[object]:
    """All that a library depends on, given its sources and headers."""
    return [_FLAGS, [platform.machine(), platform.libc_ver()], [it.read_text() for it in files]]


def compile_library(files: Sequence[Path], output: Path, purpose: str) -> None:
    names = [os.environ["CXX"]] if os.environ.get("CXX") else ["g++", "clang++", "c++"]
    commands = [command for command in map(shlex.split, names) if shutil.which(command[0])]
    if not commands:
        raise SetupError(f"{purpose} needs a C++ compiler: install g++ or clang, or set CXX")
    # One translation unit parses the standard headers once, and inlines across the files.
    unit = "".join(f'#include "{it.name}"\n' for it in files if it.suffix == ".cc")
    includes = dict.fromkeys(f"-I{it.parent}" for it in files)
    arguments = [*includes, f"-Wl,-soname,{output.name}", "-xc++", "-", "-o", str(output)]
    # The compiler's own temporary files go where a killed build's are found again.
    environment = {**os.environ, "TMPDIR": str(output.parent)}
    command = [*commands[0], *_FLAGS, *arguments]
    done = subprocess.run(command, input=unit, env=environment, capture_output=True, text=True)
    if done.returncode != 0:
        cause = next((line for line in done.stderr.splitlines() if "error" in line), done.stderr)
        raise SetupError(f"{commands[0][0]} cannot build {purpose}: {cause.strip()}")
