"""Runs PTX on the CPU, behind a stand-in for NVIDIA's driver. See docs/devices.md.

`ptx.py` parses, `opcodes/` says what each opcode means, and `native/` executes. A new instruction
takes a decoder in `opcodes/`, an operation in `native/`, and a line in the tables of
`tests/devices/emulator/`.

Nothing in this folder imports TVM. The context managers hold for all threads.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from dlight_ext.devices.emulator import library
from dlight_ext.devices.emulator.counts import Counts, Launch, Traffic
from dlight_ext.devices.emulator.driver import driver

__all__ = [
    "Counts",
    "Launch",
    "Traffic",
    "counting",
    "environment",
    "ignoring_races",
    "python_command",
    "reversed_order",
]


@contextmanager
def counting(arithmetic: bool = True) -> Iterator[Counts]:
    """Count what the emulator launches until the block ends.

    Without `arithmetic`, kernels only branch and access global memory. That is many times quicker
    and gives the same counts, except of bank conflicts, but their outputs are garbage.
    """
    counts = Counts()
    with _mode(arithmetic=arithmetic, counts=(*driver().mode.counts, counts)):
        yield counts


def ignoring_races() -> AbstractContextManager[None]:
    """Let kernels run that race, for memory or for a wgmma's registers."""
    return _mode(checks_races=False)


def reversed_order(active: bool = True) -> AbstractContextManager[None]:
    """Run blocks, warps and lanes from last to first. A result that changes has a race in it."""
    return _mode(reverse=active)


@contextmanager
def _mode(**changes: Any) -> Iterator[None]:
    before = driver().mode
    driver().mode = replace(before, **changes)
    try:
        yield
    finally:
        driver().mode = before


def python_command(arch: int, sm_count: int) -> tuple[list[str], dict[str, str]]:
    """A command that runs the Python script named after it, and the environment that it needs.

    The script finds the emulator in place of libcuda and libcudart, and no TVM has been imported.
    """
    launcher = Path(__file__).with_name("launcher.py")
    return [sys.executable, "-P", str(launcher), str(arch), str(sm_count)], environment()


def environment() -> dict[str, str]:
    """The variables with which a new process loads the emulator in place of any real driver."""
    folders = [str(library.build()), *filter(None, [os.environ.get("LD_LIBRARY_PATH")])]
    return {**os.environ, "LD_LIBRARY_PATH": os.pathsep.join(folders)}
