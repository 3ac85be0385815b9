"""Runs OpenCL kernels in Oclgrind, an interpreter that reports races. See docs/devices.md."""

import functools
import os
import shutil
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from dlight_ext.devices import cxx, guards, opencl_images
from dlight_ext.devices.emulator import library
from dlight_ext.devices.oclgrind.simulator import Simulator
from dlight_ext.errors import DeviceError, SetupError
from dlight_ext.support.cache import cached
from dlight_ext.support.child import Child

_FLOAT16 = "libfloat16.so"
# Races that are let pass count as errors too, and must not use up a limit.
_OPTIONS = ("--data-races", "--num-threads", "1", "--max-errors", str(2**31 - 1))
_launching = threading.Lock()
_launches: list[str] | None = None  # of the `checking` block


def is_installed() -> bool:
    return shutil.which("oclgrind") is not None


@contextmanager
def checking() -> Iterator[None]:
    """Run the CPU's OpenCL kernels in Oclgrind, in all threads, until the block ends.

    A race, a divergent barrier or a stray access is a DeviceError. Make the tensors in the block.
    """
    global _launches
    if not is_installed():
        raise SetupError("cannot find oclgrind on the PATH: install Oclgrind")
    before, _launches = _launches, []
    try:
        with guards.guarded_memory():  # It knows each buffer's size.
            yield
        if not _launches:
            raise DeviceError(
                "no kernel ran in Oclgrind, which takes only those of the CPU's OpenCL"
            )
    finally:
        _launches = before


def is_active() -> bool:
    return _launches is not None


def launch(
    name: str,
    source: str,
    values: Sequence[int | np.generic],
    groups: Sequence[int],
    group_size: Sequence[int],
) -> None:
    """An int is the address of a buffer or an image, and a NumPy scalar is passed as it is."""
    assert _launches is not None
    _launches.append(name)
    memory = {it: _memory_at(it, name) for it in values if isinstance(it, int) and it}
    with _launching:
        after = _child().call(Simulator.launch, name, source, values, memory, groups, group_size)
    for address, array in after.items():
        memory[address][...] = array


def _memory_at(address: int, kernel: str) -> np.ndarray:
    for array in (opencl_images.texels_at(address), guards.bytes_at(address)):
        if array is not None:
            return array
    raise DeviceError(
        f"Oclgrind cannot tell the size of a buffer of {kernel}: it takes only scratch, and "
        "tensors that `device.tensor` made while it was checking"
    )


@functools.cache
def _child() -> Child:
    files = [Path(__file__).with_name("float16.cc")]
    files += [library.SOURCES / name for name in ("numbers.h", "machine.h")]

    def fill(folder: Path) -> None:
        cxx.compile_library(files, folder / _FLOAT16, "Oclgrind's float16")

    # LD_PRELOAD cannot hold a path with a space.
    folders = [str(cached("oclgrind", cxx.cache_key(files), fill)), os.getenv("LD_LIBRARY_PATH")]
    loading = {"LD_LIBRARY_PATH": os.pathsep.join(filter(None, folders)), "LD_PRELOAD": _FLOAT16}
    return Child("Oclgrind", Simulator, {**os.environ, **loading}, ["oclgrind", *_OPTIONS])
