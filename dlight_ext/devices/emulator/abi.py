"""The structures that Python and the C++ in native/ share. Each mirrors its namesake there."""

import ctypes
from ctypes import CFUNCTYPE, POINTER, Structure, c_char_p, c_int, c_int64, c_uint, c_void_p
from enum import IntEnum, IntFlag
from typing import NamedTuple

SPACE_SHIFT = 56
SPECIAL_REGISTERS = (
    *("%tid.x", "%tid.y", "%tid.z", "%ctaid.x", "%ctaid.y", "%ctaid.z"),
    *("%laneid", "%warpid"),
)
# An operation may look at this many operands, whether or not it has them.
OPERAND_PADDING = 5


class Kind(IntEnum):
    UNSIGNED = 0
    SIGNED = 1
    FLOAT = 2
    BFLOAT = 3
    E4M3 = 4
    E5M2 = 5


class Space(IntEnum):
    GLOBAL = 0
    SHARED = 1
    LOCAL = 2
    PARAM = 3
    GENERIC = 4


class Flow(IntEnum):
    NEXT = 0
    BRANCH = 1
    EXIT = 2
    BARRIER = 3
    MEMBERS = 4
    WHOLE_WARP = 5
    LIVE_LANES = 6
    CONVERGED = 7


class Flag(IntFlag):
    FLUSH_TO_ZERO = 1
    SATURATE = 2
    RELU = 4
    KEEP_NAN = 8
    TO_INTEGER = 16
    TRANSPOSED = 32
    CLAMP = 64
    STRONG = 128
    ACQUIRE = 256
    RELEASE = 512
    BLOCK_SCOPE = 1024
    IN_LOCKSTEP = 2048
    FROM_REGISTERS = 4096
    UNALIGNED = 8192


class Type(NamedTuple):
    kind: Kind
    bits: int
    packed: int = 1

    @property
    def is_float(self) -> bool:
        return self.kind >= Kind.FLOAT

    @property
    def is_float8(self) -> bool:
        return self.kind >= Kind.E4M3


class Launch(Structure):
    _fields_ = (
        ("code", c_void_p),
        ("rows", c_int64),
        ("constants", c_void_p),
        ("constant_count", c_int64),
        ("shared_starts", c_void_p),
        ("shared_sizes", c_void_p),
        ("shared_count", c_int64),
        ("local_bytes", c_int64),
        ("params", c_char_p),
        ("param_bytes", c_int64),
        ("grid", c_int64 * 3),
        ("block", c_int64 * 3),
        ("registers", c_int64),
        ("has_wgmma", c_int64),
        ("reverse", c_int64),
        ("counting", c_int64),
        ("checks_races", c_int64),
        ("stored_params", c_void_p),
        ("stored_param_count", c_int64),
        ("warp_counts", c_void_p),
        ("lane_counts", c_void_p),
        ("block_work", c_void_p),
        ("bank_conflicts", c_int64),
        ("fault_instruction", c_int64),
        ("fault_block", c_int64),
        ("fault_thread", c_int64),
        ("earlier_instruction", c_int64),
        ("fault", ctypes.c_char * 512),
    )


class Allocation(Structure):
    _fields_ = tuple(
        (name, c_int64) for name in ("address", "size", "loaded", "stored", "atomics", "serial")
    )


class LaunchConfig(Structure):
    """The start of CUDA's CUlaunchConfig."""

    _fields_ = (("grid", c_uint * 3), ("block", c_uint * 3), ("shared_bytes", c_uint))


Report = CFUNCTYPE(None, POINTER(Allocation))
HOOKS = {
    "load": CFUNCTYPE(c_int64, c_void_p),
    "find": CFUNCTYPE(c_int64, c_int64, c_char_p),
    "allow_shared": CFUNCTYPE(c_int64, c_int64, c_int),
    "launch": CFUNCTYPE(c_int64, c_int64, POINTER(LaunchConfig), POINTER(c_void_p), c_int64),
    "replay": CFUNCTYPE(c_int64, c_int64),
}


class Hooks(Structure):
    _fields_ = tuple(HOOKS.items())
