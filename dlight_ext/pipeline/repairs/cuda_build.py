"""Where NVIDIA's driver loads, TVM compiles CUDA as it builds, and goes wrong in two ways.

It compiles for the current target or else the local GPU, whichever target was asked for. And it
looks for headers only beside `nvcc`, so it fails on a machine that has NVIDIA's wheels alone.
"""

import importlib.util
import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tvm.support import nvcc

from dlight_ext.pipeline.patches import Function, Patches, variables
from dlight_ext.tir import Target

_EXTRA_FLAGS = "TVM_CUDA_NVRTC_EXTRA_OPTS"


@contextmanager
def compiling_for(target: Target) -> Iterator[None]:
    with Patches() as patches, target:
        patches.wrap(nvcc, "_compile_cuda_nvrtc", _with_headers_of_wheels)
        yield


def wheel_folders() -> list[Path]:
    """Where NVIDIA's wheels for CUDA 13 are, laid out as a toolkit is."""
    wheels = importlib.util.find_spec("nvidia")
    return [Path(path) / "cu13" for path in (wheels and wheels.submodule_search_locations) or ()]


def _with_headers_of_wheels(compile_source: Function) -> Function:
    folder = next((it for it in wheel_folders() if (it / "include" / "cccl").is_dir()), None)
    if folder is None or "CUDA_PATH" in os.environ:
        return compile_source
    flags = f"{os.environ.get(_EXTRA_FLAGS, '')} {shlex.quote(f'-I{folder}/include/cccl')}"
    return variables({"CUDA_PATH": str(folder), _EXTRA_FLAGS: flags})(compile_source)
