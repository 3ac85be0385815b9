"""Loads a TVM library and calls its function, through the C interface of tvm-ffi's c_api.h."""

import ctypes
import math
import struct
from collections.abc import Sequence
from ctypes import POINTER, byref, c_char_p, c_int32, c_int64, c_size_t, c_uint8, c_void_p
from pathlib import Path

from .gpu import Gpu, GpuError, Work
from .tensors import Argument, Tensor, bits_of

LIBRARIES = ("libtvm_ffi.so", "libtvm_runtime.so", "libtvm_runtime_cuda.so")
FUNCTION = "main"
_INT, _BOOL, _FLOAT, _TENSOR, _TEXT = 1, 2, 3, 7, 8  # by TVMFFITypeIndex
_CUDA = 2  # by DLDeviceType
_TYPE_CODES = {"int": 0, "uint": 1, "float": 2, "bfloat": 4}
_OBJECT_HEADER_BYTES = 24


class _Any(ctypes.Structure):
    _fields_ = (("type_index", c_int32), ("padding", c_int32), ("value", c_void_p))


class _Bytes(ctypes.Structure):
    _fields_ = (("data", c_char_p), ("size", c_size_t))


class _DLTensor(ctypes.Structure):
    _fields_ = (
        ("data", c_void_p),
        ("device_type", c_int32),
        ("device_id", c_int32),
        ("ndim", c_int32),
        ("code", c_uint8),
        ("bits", c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", POINTER(c_int64)),
        ("strides", POINTER(c_int64)),
        ("byte_offset", ctypes.c_uint64),
    )


class TvmRuntime:
    """Its functions launch on the GPU's stream. What it loads stays until the process ends."""

    def __init__(self, gpu: Gpu, libraries: Path) -> None:
        try:
            self._ffi, *_ = [ctypes.CDLL(str(libraries / n), ctypes.RTLD_GLOBAL) for n in LIBRARIES]
        except OSError as error:
            raise GpuError(f"cannot load TVM's runtime: {error}") from error
        self._check(self._ffi.TVMFFIEnvSetStream(_CUDA, 0, gpu.stream, None))
        self._functions: dict[Path, c_void_p] = {}

    def bind(self, library: Path, arguments: Sequence[Argument]) -> Work:
        """The call of a library's function on these arguments."""
        if library not in self._functions:
            self._functions[library] = self._load(library)
        function = self._functions[library]
        described = [_described(it) if isinstance(it, Tensor) else it for it in arguments]

        def call() -> None:
            self._call(function, *map(_packed, described))

        return call

    def _load(self, library: Path) -> c_void_p:
        texts = [ctypes.create_string_buffer(text) for text in (bytes(library), FUNCTION.encode())]
        path, name = (_Any(_TEXT, 0, ctypes.addressof(text)) for text in texts)
        module = self._call(self._global(b"ffi.ModuleLoadFromFile"), path)
        found = self._call(self._global(b"ffi.ModuleGetFunction"), module, name, _Any(_BOOL, 0, 0))
        if not found.value:
            raise GpuError(f"{library} has no function {FUNCTION}")
        return c_void_p(found.value)

    def _global(self, name: bytes) -> c_void_p:
        function = c_void_p()
        self._check(
            self._ffi.TVMFFIFunctionGetGlobal(byref(_Bytes(name, len(name))), byref(function))
        )
        return function

    def _call(self, function: c_void_p, *arguments: _Any) -> _Any:
        packed, result = (_Any * len(arguments))(*arguments), _Any()
        self._check(self._ffi.TVMFFIFunctionCall(function, packed, len(packed), byref(result)))
        return result

    def _check(self, status: int) -> None:
        if status:
            error = c_void_p()
            self._ffi.TVMFFIErrorMoveFromRaised(byref(error))
            if not error.value:
                raise GpuError(f"a call into TVM failed with status {status}")
            _kind, message = (_Bytes * 2).from_address(error.value + _OBJECT_HEADER_BYTES)
            # A failed launch goes on to print the kernel's source.
            raise GpuError(message.data.decode(errors="replace").strip().partition("\n")[0])


def _packed(value: _DLTensor | int | float) -> _Any:
    if isinstance(value, _DLTensor):
        return _Any(_TENSOR, 0, ctypes.addressof(value))
    kind, code = (_INT, "q") if isinstance(value, int) else (_FLOAT, "d")
    return _Any(kind, 0, *struct.unpack("P", struct.pack(code, value)))


def _described(tensor: Tensor) -> _DLTensor:
    shape, sizes = tensor.shape, c_int64 * len(tensor.shape)
    strides = (math.prod(shape[axis + 1 :]) for axis in range(len(shape)))
    code, bits = _TYPE_CODES[tensor.dtype.rstrip("0123456789")], bits_of(tensor.dtype)
    return _DLTensor(
        tensor.pointer, _CUDA, 0, len(shape), code, bits, 1, sizes(*shape), sizes(*strides), 0
    )
