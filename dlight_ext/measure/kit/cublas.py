"""cuBLAS's float16 matmul, where this machine has it."""

import sys
from collections.abc import Sequence
from ctypes import byref, c_float, c_size_t, c_void_p
from pathlib import Path
from typing import Any

from .gpu import Gpu, GpuError, Work, first_library

CUBLAS = "cublas_fp16"
_NAMES = ("libcublas.so.13", "libcublas.so.12")
_AS_IS, _TRANSPOSED = 0, 1  # by cublasOperation_t
_FLOAT16 = 2  # by cudaDataType
_SUM_IN_FLOAT32 = 68  # by cublasComputeType_t
_DEFAULT_ALGORITHM = -1
_WORKSPACE_BYTES = 32 * 2**20


def find_cublas() -> Any:
    """The system's library, a toolkit's or a wheel's (PyTorch brings one), or None."""
    wheels = [Path(p, "nvidia", part, "lib") for p in sys.path for part in ("cu13", "cublas")]
    folders = [Path("/usr/local/cuda/lib64"), *wheels]
    return first_library([*_NAMES, *(str(folder / n) for folder in folders for n in _NAMES)])


class Cublas:
    def __init__(self, gpu: Gpu, library: Any) -> None:
        self._library, self._handle = library, c_void_p()
        self._call("cublasCreate_v2", byref(self._handle))
        self._call("cublasSetStream_v2", self._handle, gpu.stream)
        # Without a workspace, cuBLAS would put allocations into the graph that is timed.
        workspace = gpu.allocate(_WORKSPACE_BYTES)
        self._call("cublasSetWorkspace_v2", self._handle, workspace, c_size_t(_WORKSPACE_BYTES))

    def bind(self, tensors: Sequence[Any], is_checked: bool) -> Work:
        """y = x @ weight.T. cuBLAS is column-major, so it computes y.T = weight @ x.T."""
        weight, x, y = tensors
        (n, k), m = weight.shape, x.shape[-2]
        arguments = (
            *(self._handle, _TRANSPOSED, _AS_IS, n, m, k),
            *(byref(c_float(1)), weight.pointer, _FLOAT16, k, x.pointer, _FLOAT16, k),
            *(byref(c_float(0)), y.pointer, _FLOAT16, n),
            *(_SUM_IN_FLOAT32, _DEFAULT_ALGORITHM),
        )
        return lambda: self._call("cublasGemmEx", *arguments)

    def _call(self, function: str, *arguments: Any) -> None:
        if status := getattr(self._library, function)(*arguments):
            raise GpuError(f"{function} failed with status {status}")
