"""Counts the instruction bundles that a compiled TPU program executes.

Loops and branches depend on counters alone, so following the scalar instructions of libtpu's
listing is enough. Waiting for memory is not counted.
"""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from dlight_ext.errors import DlightExtError

_BUNDLE = re.compile(r"^ *(0x[0-9a-f]+|0) +(?:[A-Z]{2})?: *>* *\{", re.MULTILINE)
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_INSTRUCTION = re.compile(r"%(?:[sp]\d+_([sp]\d+)|\d+) = ([sp][\w.]+) *([^;}]*)")
_GUARD = re.compile(r"\((!?)%p\d+_(p\d+)(?:, ([^)]*))?\)")
_OPERAND = re.compile(r"(!?)%[sp]\d+_([sp]\d+)|(?<![\w#])(-?\d+)\b")
_SPILL = re.compile(r"\[smem:\[(#\w+)\]\]")
_TARGET = re.compile(r"target bundleno = (\d+)")
_MAX_BUNDLES = 200_000_000
# The bundles after a branch that run whether or not it is taken.
_DELAY_SLOTS = 4
_WORD = 2**32

_OPERATIONS: dict[str, Callable[..., Any]] = {
    "smov": lambda a: a,
    "pmov": lambda a: a,
    "sadd": operator.add,
    "ssub": operator.sub,
    "smul": operator.mul,
    "sand": operator.and_,
    "sor": operator.or_,
    "sxor": operator.xor,
    "sshll": lambda a, b: a << b % 32,
    "sshra": lambda a, b: a >> b % 32,
    "sshrl": lambda a, b: a % _WORD >> b % 32,
    "smin": min,
    "smax": max,
    "scalar_select": lambda condition, a, b: a if condition else b,
    "pneg": operator.not_,
    "por": operator.or_,
    "pand": operator.and_,
    "pnand": lambda a, b: not (a and b),
    **{f"scmp.{name}": getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")},
}

Registers = dict[str, int | None]


@dataclass(frozen=True)
class _Instruction:
    result: str | None
    opcode: str
    text: str


def executed_bundles(listing: str) -> int:
    """Code that a branch on data may skip counts as executed."""
    parts = _BUNDLE.split(_COMMENT.sub("", listing))[1:]
    bundles = {
        int(address, 16): [
            _Instruction(r or None, *rest) for r, *rest in _INSTRUCTION.findall(text)
        ]
        for address, text in zip(parts[::2], parts[1::2], strict=True)
    }
    if not bundles:
        raise DlightExtError("libtpu's listing has no bundles: its format may have changed")
    registers: Registers = {}
    address, executed, end = 0, 0, max(bundles)
    if end >= _MAX_BUNDLES:
        raise DlightExtError(f"libtpu's listing has more than {_MAX_BUNDLES} bundles")
    jumps: dict[int, int] = {}
    while executed < _MAX_BUNDLES:
        if address > end:
            return executed
        try:
            target = _execute(bundles[address], address, registers) if address in bundles else None
        except (TypeError, ValueError) as error:  # An operation's operands are not what it takes.
            raise DlightExtError(f"cannot read bundle {address:#x} of libtpu's listing") from error
        if target is not None:
            jumps[executed + _DELAY_SLOTS] = target
        address = jumps.pop(executed, address + 1)
        executed += 1
    raise DlightExtError("a loop in libtpu's listing does not end")


def _execute(bundle: list[_Instruction], address: int, registers: Registers) -> int | None:
    """Update the registers, all at once as the hardware does, and return where a branch goes."""
    written: Registers = {}
    jump = None
    for instruction in bundle:
        text, enabled, otherwise = instruction.text, True, None
        if guard := _GUARD.search(text):
            flag = registers.get(guard[2])
            enabled = None if flag is None else bool(flag) != bool(guard[1])  # type: ignore[assignment]
            text, otherwise = text.replace(guard[0], ""), guard[3]
        if target := _TARGET.search(text):
            if enabled is None and int(target[1]) <= address:
                raise DlightExtError("a loop's length depends on data, so it cannot be counted")
            jump = int(target[1]) if enabled else jump
            continue
        slot = _SPILL.search(text)
        result = slot[1] if slot and instruction.opcode == "sst" else instruction.result
        # The operands of a phi already share its register.
        if result is None or instruction.opcode == "sphi":
            continue
        if enabled is None:
            written[result] = None
        elif enabled:
            written[result] = _value(instruction.opcode, text, registers)
        elif otherwise:
            written[result] = _value("smov", otherwise, registers)
    registers.update(written)
    return jump


def _value(opcode: str, text: str, registers: Registers) -> int | None:
    """None stands for anything unknown: addresses, data, and what is computed from them."""
    if slot := _SPILL.search(text):
        if opcode == "sld":
            return registers.get(slot[1])
        opcode, text = "smov", text.replace(slot[0], "")
    name = ".".join(opcode.split(".")[: 2 if opcode.startswith("scmp") else 1])
    if name not in _OPERATIONS or "[" in text:
        return None
    operands = []
    for negated, register, literal in _OPERAND.findall(text):
        value = registers.get(register) if register else _signed(int(literal))
        if value is None:
            return None
        operands.append(int(not value) if negated else value)
    return _signed(int(_OPERATIONS[name](*operands)))


def _signed(value: int) -> int:
    return (value + _WORD // 2) % _WORD - _WORD // 2
