"""What each PTX opcode means. An opcode with a modifier that is not listed here is refused."""

import functools
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from dlight_ext.devices.emulator.abi import Flag, Flow, Kind, Space, Type

U32 = Type(Kind.UNSIGNED, 32)
_KINDS = {"b": Kind.UNSIGNED, "u": Kind.UNSIGNED, "s": Kind.SIGNED}
_TYPES = {
    **{f"{k}{bits}": Type(kind, bits) for k, kind in _KINDS.items() for bits in (4, 8, 16, 32, 64)},
    **{f"f{bits}": Type(Kind.FLOAT, bits) for bits in (16, 32, 64)},
    "f16x2": Type(Kind.FLOAT, 16, 2),
    "bf16": Type(Kind.BFLOAT, 16),
    "bf16x2": Type(Kind.BFLOAT, 16, 2),
    "pred": Type(Kind.UNSIGNED, 1),
}
_SPACES = {space.name.lower(): space for space in Space} | {"shared::cta": Space.SHARED}
_FLAGS = {"ftz": Flag.FLUSH_TO_ZERO, "sat": Flag.SATURATE, "relu": Flag.RELU, "NaN": Flag.KEEP_NAN}
_ROUNDINGS = ("rn", "rz", "rm", "rp")
_INTEGER_ROUNDINGS = ("rni", "rzi", "rmi", "rpi")
# The outcomes that pass: 1 less, 2 equal, 4 greater, 8 unordered.
_ORDERED = {"lt": 1, "eq": 2, "le": 3, "gt": 4, "ne": 5, "ge": 6}
_COMPARISONS = {
    **_ORDERED,
    **{f"{name}u": outcomes | 8 for name, outcomes in _ORDERED.items()},
    **{"lo": 1, "ls": 3, "hi": 4, "hs": 6, "num": 7, "nan": 8},
}
_UPDATES = ("add", "min", "max", "and", "or", "xor", "exch", "inc", "dec", "cas")
SWAP_IF_EQUAL = _UPDATES.index("cas")
_SHUFFLES = ("up", "down", "bfly", "idx")
# There are no caches here, so these change nothing.
_MEMORY_HINT = re.compile(r"weak|nc|noftz|ca|cg|cs|lu|cv|wb|wt|L[12]|L1::\w+|L2::(\d+B|evict_\w+)")
_ORDERINGS = {
    **dict.fromkeys(("volatile", "relaxed"), Flag.STRONG),
    "acquire": Flag.STRONG | Flag.ACQUIRE,
    "release": Flag.STRONG | Flag.RELEASE,
    **dict.fromkeys(("acq_rel", "sc"), Flag.STRONG | Flag.ACQUIRE | Flag.RELEASE),
}
_PLAIN_INTEGER = "add sub div rem neg abs min max and or xor not popc clz brev prmt lop3 bfi"
_PLAIN_FLOAT = "add sub mul fma div neg abs min max copysign rcp sqrt rsqrt ex2 lg2 sin cos tanh"


@dataclass
class Form:
    """An opcode's part of native/machine.h's Instruction, and the first architecture to have it."""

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


class UnknownOpcodeError(Exception):
    pass


class _Words:
    """An opcode's modifiers. Each must be taken by whoever understands it."""

    def __init__(self, opcode: str) -> None:
        self.name, *words = opcode.split(".")
        self.types = [_TYPES[word] for word in words if word in _TYPES]
        self.left = [word for word in words if word not in _TYPES]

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

    def space(self) -> Space:
        self.left = [word for word in self.left if not _MEMORY_HINT.fullmatch(word)]
        self.take("v2", "v4", "v8")
        return _SPACES[self.take(*_SPACES) or "generic"]

    def ordering(self, default: str | None = None) -> int:
        word = self.take(*_ORDERINGS) or default
        scope = Flag.BLOCK_SCOPE if self.take("cta", "gpu", "gl", "sys") == "cta" else 0
        return _ORDERINGS[word] | scope if word else 0

    def flags(self) -> int:
        return sum(flag for word, flag in _FLAGS.items() if self.take(word))

    def form(self, operation: str, type_count: int = 1) -> Form:
        """The first type is the result's, and the last is the inputs'."""
        if len(self.types) != type_count:
            raise UnknownOpcodeError
        types = self.types or [U32]
        return Form(operation, types[0], types[-1], types[-1])


_Decoder = Callable[[_Words], Form]
_DECODERS: dict[str, list[tuple[bool | None, _Decoder]]] = {}


def _decodes(names: str, floats: bool | None = None) -> Callable[[_Decoder], _Decoder]:
    """Register a decoder, for floating-point types alone if `floats`, or integers alone if not."""

    def register(decoder: _Decoder) -> _Decoder:
        for name in names.split():
            _DECODERS.setdefault(name, []).append((floats, decoder))
        return decoder

    return register


@functools.cache
def decode(opcode: str) -> Form:
    words = _Words(opcode)
    has_floats = any(type_.is_float for type_ in words.types)
    for floats, decoder in _DECODERS.get(words.name, ()):
        if floats in (None, has_floats):
            form = decoder(words)
            if words.left:
                break
            if any(type_.kind == Kind.BFLOAT for type_ in words.types):
                form.least_arch = max(form.least_arch, 80)
            return form
    raise UnknownOpcodeError


def _with(form: Form, **changes: object) -> Form:
    vars(form).update(changes)
    return form


def _index(words: _Words, choices: Collection[str]) -> int:
    return list(choices).index(words.need(*choices))


@_decodes(_PLAIN_INTEGER, floats=False)
@_decodes("mov selp")
def _plain(words: _Words) -> Form:
    return words.form(words.name)


@_decodes("shl shr bfe")
def _shift(words: _Words) -> Form:
    return _with(words.form(words.name), second=U32)


@_decodes("shf")
def _funnel_shift(words: _Words) -> Form:
    flags = Flag.CLAMP if words.need("wrap", "clamp") == "clamp" else 0
    return _with(words.form(f"shf.{words.need('l', 'r')}"), flags=flags)


@_decodes("bfind")
def _find_bit(words: _Words) -> Form:
    return _with(words.form("bfind"), mode=bool(words.take("shiftamt")))


@_decodes("mul mad", floats=False)
def _multiply(words: _Words) -> Form:
    return words.form(words.name + (".hi" if words.need("lo", "wide", "hi") == "hi" else ""))


@_decodes("dp4a dp2a")
def _dot(words: _Words) -> Form:
    first_byte = 2 if words.name == "dp2a" and words.need("lo", "hi") == "hi" else 0
    return _with(words.form(words.name, 2), source=words.types[0], mode=first_byte)


@_decodes(f"{_PLAIN_FLOAT} mad", floats=True)
def _arithmetic(words: _Words) -> Form:
    form = words.form(f"float {words.name.replace('mad', 'fma')}")
    words.take("approx", "full")
    form.rounding = _ROUNDINGS.index(words.take(*_ROUNDINGS) or "rn")
    if form.rounding and form.type.bits == 64:
        raise UnknownOpcodeError
    if form.type.kind == Kind.BFLOAT and words.name not in ("fma", "neg", "abs", "min", "max"):
        form.least_arch = 90
    return _with(form, flags=words.flags())


@_decodes("setp")
@_decodes("set", floats=True)
def _compare(words: _Words) -> Form:
    form = words.form(words.name, 1 if words.name == "setp" else 2)
    if form.source.is_float:
        form.operation = f"float {words.name}"
    elif words.name == "set":
        raise UnknownOpcodeError
    return _with(form, mode=_COMPARISONS[words.need(*_COMPARISONS)], flags=words.flags())


@_decodes("cvt")
def _convert(words: _Words) -> Form:
    form = _with(words.form("cvt", 2), flags=words.flags())
    if rounding := words.take(*_INTEGER_ROUNDINGS):
        form.flags |= Flag.TO_INTEGER
    form.rounding = _ROUNDINGS.index((rounding or words.take(*_ROUNDINGS) or "rn")[:2])
    form.operation = {
        (False, False): "cvt",
        (False, True): "float to integer",
        (True, False): "float from integer",
        (True, True): "float cvt",
    }[form.type.is_float, form.source.is_float]
    return _with(form, least_arch=80 if form.type.packed > 1 else 0)


@_decodes("cvta")
def _convert_address(words: _Words) -> Form:
    """The assembler adds an operand: where the space starts among generic addresses."""
    return _with(words.form("sub" if words.take("to") else "add"), space=words.space())


@_decodes("ld ldu st")
def _load_or_store(words: _Words) -> Form:
    form = _with(words.form(words.name[:2]), space=words.space(), has_output=words.name != "st")
    # TVM's reductions mark their shared memory volatile, and need barriers only between warps.
    if form.space == Space.SHARED and words.take("volatile"):
        return _with(form, flags=Flag.IN_LOCKSTEP)
    return _with(form, flags=words.ordering())


@_decodes("atom red")
def _atomic(words: _Words) -> Form:
    is_vector = words.take("v2", "v4", "v8") is not None
    form = _with(words.form("atom"), mode=_index(words, _UPDATES), space=words.space())
    if form.type.is_float and _UPDATES[form.mode] != "add":
        raise UnknownOpcodeError
    form.flags = words.ordering("relaxed")
    least_arch = 90 if is_vector or form.type.kind == Kind.BFLOAT else 0
    return _with(form, has_output=words.name == "atom", least_arch=least_arch)


@_decodes("cp")
def _copy(words: _Words) -> Form:
    words.need("async")
    form = _with(words.form("cp.async", 0), has_output=False, least_arch=80)
    if action := words.take("commit_group", "wait_group", "wait_all"):
        return _with(form, operation=f"cp.async.{action}")
    words.need("global")
    return _with(form, space=words.space())


@_decodes("membar fence")
def _fence(words: _Words) -> Form:
    return Form("fence", flags=words.ordering("acq_rel"), has_output=False)


@_decodes("prefetch nanosleep")
def _hint(words: _Words) -> Form:
    words.space()
    return Form("nothing", has_output=False)


@_decodes("bra ret exit trap")
def _leave(words: _Words) -> Form:
    words.take("uni")
    if words.name == "trap":
        return Form("trap", has_output=False)
    return Form("nothing", flow=Flow.BRANCH if words.name == "bra" else Flow.EXIT, has_output=False)


@_decodes("bar barrier")
def _barrier(words: _Words) -> Form:
    words.need("sync"), words.take("aligned"), words.take("cta")
    if words.take("warp"):
        return Form("bar.warp", flow=Flow.MEMBERS, has_output=False)
    return Form("nothing", flow=Flow.BARRIER, has_output=False)


@_decodes("shfl vote match redux", floats=False)
def _collective(words: _Words) -> Form:
    words.need("sync")
    form = _with(words.form(words.name), flow=Flow.MEMBERS)
    if words.name == "shfl":
        return _with(form, mode=_index(words, _SHUFFLES))
    if words.name == "redux":
        return _with(form, mode=_index(words, _UPDATES[:6]), least_arch=80)
    if words.name == "match":
        words.need("any")
        return form
    vote = words.need("all", "any", "uni", "ballot")
    if vote in ("all", "any"):
        return _with(form, operation="redux", mode=_UPDATES.index("and" if vote == "all" else "or"))
    return _with(form, operation=f"vote.{vote}")


@_decodes("activemask")
def _active_mask(words: _Words) -> Form:
    return _with(words.form("activemask"), flow=Flow.CONVERGED)


def _whole_warp(words: _Words, operation: str, type_count: int) -> Form:
    words.need("sync"), words.need("aligned")
    return _with(words.form(operation, type_count), flow=Flow.WHOLE_WARP)


@_decodes("mma")
def _mma(words: _Words) -> Form:
    words.need("row"), words.need("col")
    if words.take("tf32"):
        words.need("tf32"), words.need("m16n8k8")
        if words.types != [_TYPES["f32"]] * 2:
            raise UnknownOpcodeError
        return _with(_whole_warp(words, "mma", 2), mode=8, least_arch=80)
    form = _whole_warp(words, "mma", 4)
    result, a, b, addend = words.types
    shape = words.need("m16n8k8", "m16n8k16", "m16n8k32", "m16n8k64", "m8n8k16", "m8n8k32")
    if result != addend or a.bits > 16:
        raise UnknownOpcodeError
    least_arch = 75 if shape == "m16n8k8" or shape.startswith("m8") else 80
    return _with(form, source=a, second=b, mode=int(shape.split("k")[1]), least_arch=least_arch)


@_decodes("wmma")
def _wmma(words: _Words) -> Form:
    action = words.need("load", "store", "mma")
    words.need("m16n16k16")
    is_transposed = words.need("row", "col") == "col"
    if action != "mma":
        words.need("a", "b", "c", "d")
        form = _with(_whole_warp(words, f"wmma.{action}", 1), space=words.space())
        return _with(form, flags=Flag.TRANSPOSED * is_transposed, has_output=action == "load")
    words.need("row", "col")
    if len(words.types) == 2:  # half-precision inputs go without saying
        words.types[1:1] = [_TYPES["f16"]] * 2
    form = _whole_warp(words, "wmma.mma", 4)
    if form.type != form.source:
        raise UnknownOpcodeError
    return _with(form, source=words.types[1], second=words.types[2])


@_decodes("ldmatrix stmatrix movmatrix")
def _move_matrix(words: _Words) -> Form:
    form = _with(_whole_warp(words, words.name, 1), space=words.space())
    words.need("m8n8"), words.take("x1", "x2", "x4")
    if words.name == "stmatrix":
        _with(form, has_output=False, least_arch=90)
    return _with(form, flags=Flag.TRANSPOSED if words.take("trans") else 0)
