"""Loads TVM libraries and calls their functions, through the C interface of tvm-ffi's c_api.h."""

import ctypes
import math
import os
import struct
from collections.abc import Iterable, Sequence
from ctypes import POINTER, byref, c_char_p, c_int32, c_int64, c_size_t, c_uint8, c_void_p
from functools import cache, partial
from pathlib import Path
from typing import Any

from .gpu import Gpu, GpuError, Work
from .tensors import Argument, Tensor, bits_of

LIBRARIES = ("libtvm_ffi.so", "libtvm_runtime.so", "libtvm_runtime_cuda.so")
FUNCTION = "main"
# By TVMFFITypeIndex: plain values, and from 64 on, objects that count their references.
_NONE, _INT, _BOOL, _FLOAT, _DTYPE, _DEVICE, _DL_TENSOR, _TEXT = 0, 1, 2, 3, 5, 6, 7, 8
_FIRST_OBJECT, _STRING, _FUNCTION, _SHAPE, _TENSOR, _ARRAY = 64, 65, 68, 69, 70, 71
_CPU, _CUDA = 1, 2  # by DLDeviceType
_POOLED = 2  # by AllocatorType
_TYPE_CODES = {
    "int": 0,
    "uint": 1,
    "float": 2,
    "bfloat": 4,
    "float_e4m3fn": 10,
}  # by DLDataTypeCode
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


class Object:
    """What a call returned: a function, a module, a tensor or anything else of TVM's."""

    def __init__(self, runtime: "TvmRuntime", packed: _Any) -> None:
        self._runtime, self.packed = runtime, packed

    def __del__(self) -> None:
        # Modules and caches stay: after a kernel's fault, their destructors end the process.
        if self.packed.type_index in (_SHAPE, _TENSOR, _ARRAY):
            self._runtime.release(self)

    def __call__(self, *arguments: Any) -> Any:
        return self._runtime.call(self.packed.value, arguments)

    def __getitem__(self, name: str) -> "Object":
        """A module's function."""
        found = self._runtime.function("ffi.ModuleGetFunction")(self, name, False)
        if found is None:
            raise GpuError(f"the library has no function {name}")
        return found

    @property
    def tensor(self) -> Tensor:
        """A tensor's memory, which lasts as long as this object."""
        it = _DLTensor.from_address(self.packed.value + _OBJECT_HEADER_BYTES)
        kind = next(name for name, code in _TYPE_CODES.items() if code == it.code)
        return Tensor(c_void_p(it.data + it.byte_offset), it.shape[: it.ndim], f"{kind}{it.bits}")

    @property
    def shape(self) -> Sequence[int]:
        return self.tensor.shape


class TvmRuntime:
    """Its functions launch on the GPU's stream. What it loads stays until the process ends."""

    def __init__(self, gpu: Gpu, libraries: Path) -> None:
        try:
            self._ffi, *_ = [ctypes.CDLL(str(libraries / n), ctypes.RTLD_GLOBAL) for n in LIBRARIES]
        except OSError as error:
            raise GpuError(f"cannot load TVM's runtime: {error}") from error
        self._check(self._ffi.TVMFFIEnvSetStream(_CUDA, 0, gpu.stream, None))
        self.sync = gpu.sync
        self.function = cache(self._global)
        self._load = cache(self.function("ffi.ModuleLoadFromFile"))

    def bind(self, library: Path, arguments: Sequence[Argument]) -> Work:
        """The call of a library's function on these arguments."""
        described = [_described(it) if isinstance(it, Tensor) else it for it in arguments]
        return partial(self._load(library)[FUNCTION], *described)

    def virtual_machine(self, library: Path) -> Object:
        vm = self._load(library)["vm_load_executable"]()
        vm["vm_initialization"](_CUDA, 0, _POOLED, _CPU, 0, _POOLED)
        return vm

    def shape(self, sizes: Iterable[int]) -> Object:
        return self.function("ffi.Shape")(*sizes)

    def empty(self, shape: Sequence[int], dtype: str) -> Object:
        """A new tensor on the GPU."""
        element = _plain(_DTYPE, "BBH", *_code_and_bits(dtype), 1)
        allocate = self.function("runtime.TVMTensorAllocWithScope")
        return allocate(self.shape(shape), element, _plain(_DEVICE, "ii", _CUDA, 0), None)

    def call(self, function: int, arguments: Sequence[Any]) -> Any:
        # Packed text only points to these buffers.
        held = [_buffer(it) if isinstance(it, str | Path) else it for it in arguments]
        packed, result = (_Any * len(held))(*map(_packed, held)), _Any()
        self._check(
            self._ffi.TVMFFIFunctionCall(c_void_p(function), packed, len(packed), byref(result))
        )
        if result.type_index == _STRING:
            return _Bytes.from_address(result.value + _OBJECT_HEADER_BYTES).data.decode()
        return Object(self, result) if result.type_index >= _FIRST_OBJECT else None

    def release(self, owned: Object) -> None:
        self._ffi.TVMFFIObjectDecRef(c_void_p(owned.packed.value))

    def _global(self, name: str) -> Object:
        text, function = _Bytes(name.encode(), len(name)), c_void_p()
        self._check(self._ffi.TVMFFIFunctionGetGlobal(byref(text), byref(function)))
        return Object(self, _Any(_FUNCTION, 0, function))

    def _check(self, status: int) -> None:
        if status:
            error = c_void_p()
            self._ffi.TVMFFIErrorMoveFromRaised(byref(error))
            if not error.value:
                raise GpuError(f"a call into TVM failed with status {status}")
            _kind, message = (_Bytes * 2).from_address(error.value + _OBJECT_HEADER_BYTES)
            # A failed launch goes on to print the kernel's source.
            raise GpuError(message.data.decode(errors="replace").strip().partition("\n")[0])


def _buffer(text: str | Path) -> Any:
    return ctypes.create_string_buffer(os.fsencode(text))


def _packed(value: Any) -> _Any:
    match value:
        case Object():
            return value.packed
        case _Any():
            return value
        case None:
            return _Any(_NONE)
        case bool():
            return _plain(_BOOL, "q", value)
        case int():
            return _plain(_INT, "q", value)
        case float():
            return _plain(_FLOAT, "d", value)
    return _Any(_DL_TENSOR if isinstance(value, _DLTensor) else _TEXT, 0, ctypes.addressof(value))


def _plain(kind: int, layout: str, *fields: float) -> _Any:
    return _Any(kind, 0, int.from_bytes(struct.pack(layout, *fields), "little"))


def _code_and_bits(dtype: str) -> tuple[int, int]:
    bits = bits_of(dtype)
    return _TYPE_CODES[dtype.replace(str(bits), "", 1)], bits


def _described(tensor: Tensor) -> _DLTensor:
    shape, sizes = tensor.shape, c_int64 * len(tensor.shape)
    strides = (math.prod(shape[axis + 1 :]) for axis in range(len(shape)))
    code, bits = _code_and_bits(tensor.dtype)
    return _DLTensor(
        tensor.pointer, _CUDA, 0, len(shape), code, bits, 1, sizes(*shape), sizes(*strides), 0
    )
