"""Memory that exposes a kernel's stray accesses, for devices whose memory is this process's."""

import ctypes
import mmap
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
import tvm
import tvm_ffi

POISON = 0xFF  # NaN in every floating-point type
_ALIGNMENT = 64  # what TVM's generated code assumes of a tensor
_FENCE = 256 * mmap.PAGESIZE  # address space only; wide enough for a stray tile of rows

_ALLOCATE = ctypes.CFUNCTYPE(
    ctypes.c_void_p, ctypes.c_int, ctypes.c_int, ctypes.c_uint64, ctypes.c_int, ctypes.c_int
)
_FREE = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int, ctypes.c_int, ctypes.c_void_p)


class _Block(mmap.mmap):
    """Poisoned bytes that end at a fence: fence, margin, data, under 64 bytes of margin, fence."""

    address: int
    start: int
    stop: int

    @classmethod
    def of_size(cls, size: int) -> "_Block":
        padded = -(-size // _ALIGNMENT) * _ALIGNMENT
        usable = (padded // mmap.PAGESIZE + 1) * mmap.PAGESIZE
        block = cls(-1, usable + 2 * _FENCE, flags=mmap.MAP_PRIVATE)
        base = np.frombuffer(block, np.uint8).ctypes.data
        block.start = _FENCE + usable - padded
        block.stop = block.start + size
        block.address = base + block.start
        ctypes.memset(base + _FENCE, POISON, usable)
        for fence in (base, base + _FENCE + usable):
            if _libc.mprotect(ctypes.c_void_p(fence), ctypes.c_size_t(_FENCE), 0) != 0:
                raise MemoryError("cannot protect a guard page")
        _blocks[block.address] = block
        return block

    def damage(self) -> str | None:
        for where, margin in (
            ("before the start", self[_FENCE : self.start]),
            ("past the end", self[self.stop : -_FENCE]),
        ):
            if margin.count(POISON) != len(margin):
                return f"wrote {where} of a buffer of {self.stop - self.start} bytes"
        return None


_libc = ctypes.CDLL(None)
_blocks: WeakValueDictionary[int, _Block] = WeakValueDictionary()
_scratch: dict[int, _Block] = {}
# For each loaded library's pointer to an allocator function: TVM's value for it, and ours.
_slots: list[tuple[ctypes.c_void_p, int | None, int | None]] = []
_active = False


@_ALLOCATE
def _allocate(_device_type: int, _device_id: int, size: int, _code: int, _bits: int) -> int | None:
    try:
        block = _Block.of_size(size)
    except (MemoryError, OSError, OverflowError):
        return None
    _scratch[block.address] = block
    return block.address


@_FREE
def _free(_device_type: int, _device_id: int, address: int) -> int:
    return -1 if _scratch.pop(address).damage() else 0


@contextmanager
def guarded_memory(active: bool = True) -> Iterator[None]:
    """Catch out-of-bounds accesses on the CPU and its OpenCL, in all threads, until the block ends.

    New tensors and every function's scratch end at a guard page, so that an access past the end
    kills the process. Scratch starts as NaN, as do the margins that alignment leaves; an OpenCL
    kernel that writes to a margin raises DeviceError. It is slower: do not time under it.
    """
    before = _active
    _switch(active)
    try:
        yield
    finally:
        _switch(before)


def _switch(active: bool) -> None:
    global _active
    _active = active
    for slot, original, guarded in _slots:
        slot.value = guarded if active else original


def is_active() -> bool:
    return _active


def watch_library(path: Path) -> None:
    """Let `guarded_memory` take over the scratch of a library that TVM has just loaded."""
    library = ctypes.CDLL(str(path))
    for symbol, function in (
        ("__TVMBackendAllocWorkspace", _allocate),
        ("__TVMBackendFreeWorkspace", _free),
    ):
        with suppress(ValueError):  # a library without scratch lacks the symbols
            slot = ctypes.c_void_p.in_dll(library, symbol)
            _slots.append((slot, slot.value, ctypes.cast(function, ctypes.c_void_p).value))
    _switch(_active)


def damage(address: int) -> str | None:
    """What was written around the buffer at `address`, if that is a guarded one."""
    block = _blocks.get(address)
    return None if block is None else block.damage()


def bytes_at(address: int) -> np.ndarray | None:
    """The guarded buffer that starts at `address`, if there is one."""
    block = _blocks.get(address)
    return None if block is None else np.frombuffer(block, np.uint8)[block.start : block.stop]


def guarded_tensor(array: np.ndarray, device: tvm.runtime.Device) -> tvm.runtime.Tensor:
    """A guarded copy of `array`, labelled as being on `device`."""
    block = _Block.of_size(array.nbytes)
    capsule = np.frombuffer(block, np.uint8)[block.start : block.stop].__dlpack__()
    prototype = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    header = prototype(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, b"dltensor")
    # A DLTensor starts with its data pointer, then its device type.
    device_type = ctypes.c_int32.from_address(header + ctypes.sizeof(ctypes.c_void_p))
    device_type.value = device.dlpack_device_type()
    tensor = tvm_ffi.from_dlpack(capsule)._create_view(array.shape, str(array.dtype))
    return tensor.copyfrom(array)
