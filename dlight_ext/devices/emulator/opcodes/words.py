"""An opcode as words, and the table of the decoders that turn those into a form."""

import functools
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from dlight_ext.devices.emulator.abi import Flag, Flow, Kind, Space, Type

U32 = Type(Kind.UNSIGNED, 32)
_KINDS = {"b": Kind.UNSIGNED, "u": Kind.UNSIGNED, "s": Kind.SIGNED}
TYPES = {
    **{f"{k}{bits}": Type(kind, bits) for k, kind in _KINDS.items() for bits in (4, 8, 16, 32, 64)},
    **{f"f{bits}": Type(Kind.FLOAT, bits) for bits in (16, 32, 64)},
    "f16x2": Type(Kind.FLOAT, 16, 2),
    "bf16": Type(Kind.BFLOAT, 16),
    "bf16x2": Type(Kind.BFLOAT, 16, 2),
    **{name: Type(Kind[name.upper()], 8) for name in ("e4m3", "e5m2")},
    **{f"{name}x2": Type(Kind[name.upper()], 8, 2) for name in ("e4m3", "e5m2")},
    "pred": Type(Kind.UNSIGNED, 1),
}
# Each block is a cluster of its own.
_SPACES = {
    **{space.name.lower(): space for space in Space},
    **dict.fromkeys(("shared::cta", "shared::cluster"), Space.SHARED),
}
_FIRST_ARCH = {Kind.BFLOAT: 80, Kind.E4M3: 89, Kind.E5M2: 89}
_TAKE_FLOAT8 = ("cvt", "mma", "wgmma")
_FLAGS = {"ftz": Flag.FLUSH_TO_ZERO, "sat": Flag.SATURATE, "relu": Flag.RELU, "NaN": Flag.KEEP_NAN}
UPDATES = ("add", "min", "max", "and", "or", "xor", "exch", "inc", "dec", "cas")
# There are no caches here, so these change nothing.
_MEMORY_HINT = re.compile(r"weak|nc|noftz|ca|cg|cs|lu|cv|wb|wt|L[12]|L1::\w+|L2::(\d+B|evict_\w+)")
_SCOPES = ("cta", "cluster", "gpu", "gl", "sys")
_ORDERINGS = {
    **dict.fromkeys(("volatile", "relaxed"), Flag.STRONG),
    "acquire": Flag.STRONG | Flag.ACQUIRE,
    "release": Flag.STRONG | Flag.RELEASE,
    **dict.fromkeys(("acq_rel", "sc"), Flag.STRONG | Flag.ACQUIRE | Flag.RELEASE),
}


@dataclass
class Form:
    """An opcode's part of native/machine.h's Instruction, and where and how it may be used.

    `only_target` is for what later architectures lack. `operand_counts` are those of its outputs
    and inputs together, where the C++ counts on them.
    """

    operation: str
    type: Type = U32
    source: Type = U32
    second: Type = U32
    flow: Flow = Flow.NEXT
    space: Space = Space.GENERIC
    rounding: int = 0
    flags: int = 0
    mode: int = 0
    has_output: bool = True
    least_arch: int = 0
    only_target: str | None = None
    operand_counts: tuple[int, ...] = ()


class UnknownOpcodeError(Exception):
    pass


class Words:
    """An opcode's modifiers. Each must be taken by whoever understands it."""

    def __init__(self, opcode: str) -> None:
        self.name, *words = opcode.split(".")
        self.types = [TYPES[word] for word in words if word in TYPES]
        self.left = [word for word in words if word not in TYPES]

    def take(self, *choices: str) -> str | None:
        word = next((word for word in self.left if word in choices), None)
        if word is not None:
            self.left.remove(word)
        return word

    def need(self, *choices: str) -> str:
        word = self.take(*choices)
        if word is None:
            raise UnknownOpcodeError
        return word

    def index(self, choices: Collection[str]) -> int:
        return list(choices).index(self.need(*choices))

    def space(self) -> Space:
        self.left = [word for word in self.left if not _MEMORY_HINT.fullmatch(word)]
        self.take("v2", "v4", "v8")
        return _SPACES[self.take(*_SPACES) or "generic"]

    def ordering(self, default: str | None = None) -> int:
        word = self.take(*_ORDERINGS) or default
        scope = Flag.BLOCK_SCOPE if self.take(*_SCOPES) in ("cta", "cluster") else 0
        return _ORDERINGS[word] | scope if word else 0

    def flags(self) -> int:
        return sum(flag for word, flag in _FLAGS.items() if self.take(word))

    def form(self, operation: str, type_count: int = 1) -> Form:
        """The first type is the result's, and the last is the inputs'."""
        if len(self.types) != type_count:
            raise UnknownOpcodeError
        types = self.types or [U32]
        return Form(operation, types[0], types[-1], types[-1])


_Decoder = Callable[[Words], Form]
_DECODERS: dict[str, list[tuple[bool | None, _Decoder]]] = {}


def decodes(names: str, floats: bool | None = None) -> Callable[[_Decoder], _Decoder]:
    """Register a decoder, for floating-point types alone if `floats`, or integers alone if not."""

    def register(decoder: _Decoder) -> _Decoder:
        for name in names.split():
            _DECODERS.setdefault(name, []).append((floats, decoder))
        return decoder

    return register


@functools.cache
def decode(opcode: str) -> Form:
    words = Words(opcode)
    has_floats = any(type_.is_float for type_ in words.types)
    if words.name not in _TAKE_FLOAT8 and any(type_.is_float8 for type_ in words.types):
        raise UnknownOpcodeError
    for floats, decoder in _DECODERS.get(words.name, ()):
        if floats in (None, has_floats):
            form = decoder(words)
            if words.left:
                break
            needs = (_FIRST_ARCH.get(type_.kind, 0) for type_ in words.types)
            form.least_arch = max([form.least_arch, *needs])
            return form
    raise UnknownOpcodeError


def changed(form: Form, **changes: object) -> Form:
    vars(form).update(changes)
    return form
