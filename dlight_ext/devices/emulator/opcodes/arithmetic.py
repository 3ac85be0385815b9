"""Opcodes that compute on a thread's own registers."""

from dlight_ext.devices.emulator.abi import Flag, Kind
from dlight_ext.devices.emulator.opcodes.words import (
    TYPES,
    U32,
    Form,
    UnknownOpcodeError,
    Words,
    changed,
    decodes,
)

_ROUNDINGS = ("rn", "rz", "rm", "rp")
_INTEGER_ROUNDINGS = ("rni", "rzi", "rmi", "rpi")
# The outcomes that pass: 1 less, 2 equal, 4 greater, 8 unordered.
_ORDERED = {"lt": 1, "eq": 2, "le": 3, "gt": 4, "ne": 5, "ge": 6}
_COMPARISONS = {
    **_ORDERED,
    **{f"{name}u": outcomes | 8 for name, outcomes in _ORDERED.items()},
    **{"lo": 1, "ls": 3, "hi": 4, "hs": 6, "num": 7, "nan": 8},
}
_PLAIN_INTEGER = "add sub div rem neg abs min max and or xor not popc clz brev prmt lop3 bfi"
_PLAIN_FLOAT = "add sub mul fma div neg abs min max copysign rcp sqrt rsqrt ex2 lg2 sin cos tanh"


@decodes(_PLAIN_INTEGER, floats=False)
@decodes("mov selp")
def _plain(words: Words) -> Form:
    return words.form(words.name)


@decodes("shl shr bfe")
def _shift(words: Words) -> Form:
    return changed(words.form(words.name), second=U32)


@decodes("shf")
def _funnel_shift(words: Words) -> Form:
    flags = Flag.CLAMP if words.need("wrap", "clamp") == "clamp" else 0
    return changed(words.form(f"shf.{words.need('l', 'r')}"), flags=flags)


@decodes("bfind")
def _find_bit(words: Words) -> Form:
    return changed(words.form("bfind"), mode=bool(words.take("shiftamt")))


@decodes("mul mad", floats=False)
def _multiply(words: Words) -> Form:
    return words.form(words.name + (".hi" if words.need("lo", "wide", "hi") == "hi" else ""))


@decodes("dp4a dp2a")
def _dot(words: Words) -> Form:
    first_byte = 2 if words.name == "dp2a" and words.need("lo", "hi") == "hi" else 0
    return changed(words.form(words.name, 2), source=words.types[0], mode=first_byte)


@decodes(f"{_PLAIN_FLOAT} mad", floats=True)
def _arithmetic(words: Words) -> Form:
    form = words.form(f"float {words.name.replace('mad', 'fma')}")
    words.take("approx", "full")
    form.rounding = _ROUNDINGS.index(words.take(*_ROUNDINGS) or "rn")
    if form.rounding and form.type.bits == 64:
        raise UnknownOpcodeError
    if form.type.kind == Kind.BFLOAT and words.name not in ("fma", "neg", "abs", "min", "max"):
        form.least_arch = 90
    return changed(form, flags=words.flags())


@decodes("setp")
@decodes("set", floats=True)
def _compare(words: Words) -> Form:
    form = words.form(words.name, 1 if words.name == "setp" else 2)
    if form.source.is_float:
        form.operation = f"float {words.name}"
    elif words.name == "set":
        raise UnknownOpcodeError
    return changed(form, mode=_COMPARISONS[words.need(*_COMPARISONS)], flags=words.flags())


@decodes("cvt")
def _convert(words: Words) -> Form:
    form = changed(words.form("cvt", 2), flags=words.flags())
    if form.type.is_float8 or form.source.is_float8:
        return _convert_float8(words, form)
    if rounding := words.take(*_INTEGER_ROUNDINGS):
        form.flags |= Flag.TO_INTEGER
    form.rounding = _ROUNDINGS.index((rounding or words.take(*_ROUNDINGS) or "rn")[:2])
    form.operation = {
        (False, False): "cvt",
        (False, True): "float to integer",
        (True, False): "float from integer",
        (True, True): "float cvt",
    }[form.type.is_float, form.source.is_float]
    return changed(form, least_arch=80 if form.type.packed > 1 else 0)


def _convert_float8(words: Words, form: Form) -> Form:
    """Always of two numbers: from two float32, or between float8 and float16 pairs."""
    words.need("rn")
    narrow, wide, others = form.source, form.type, ["f16x2"]
    if form.type.is_float8:
        words.need("satfinite")
        narrow, wide, others = form.type, form.source, ["f16x2", "f32"]
    if narrow.packed != 2 or wide not in map(TYPES.get, others):
        raise UnknownOpcodeError
    return changed(form, operation="float cvt")
