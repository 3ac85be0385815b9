"""Reads the Adreno machine code that Mesa's ir3 compiler prints."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from dlight_ext.errors import DeviceError
from dlight_ext.measure.inspect.loops import find_loops

_LABEL = re.compile(r"(l\d+):")
_INSTRUCTION = re.compile(r"((?:\(\w+\)\s*)*)([a-z][\w.]*)(?:\s|$)")
_DOT_PRODUCTS = {"dp4acc": 4, "dp2acc": 2}

Slots = Counter[str]


@dataclass(frozen=True)
class Kernel:
    """`nest` is the issue slots, by opcode, of the code around and in the hot loop.

    Its first level is what lies outside every loop that holds the hot loop, and its last is the
    hot loop: the one with the most multiplications of its own. No instruction is in two levels.
    """

    instructions: int
    registers: int
    waves: int
    nest: list[Slots]


@dataclass(frozen=True)
class _Instruction:
    opcode: str
    repeats: int
    nops: int
    target: str | None


def read_kernel(listing: str) -> Kernel:
    def statistic(name: str) -> int:
        if (found := re.search(rf"^;.*?\b(\d{{1,9}}) {name}\b", listing, re.MULTILINE)) is None:
            raise DeviceError(f"Mesa printed no machine code with a count of {name!r}")
        return int(found[1])

    statistics = [statistic(name) for name in ("instr", "full", "max_waves")]
    code, labels = _read_code(listing)
    loops = find_loops([_successors(code, labels, index) for index in range(len(code))])

    def slots(indices: Iterable[int]) -> Slots:
        return _count_slots(code[index] for index in indices)

    def heat(loop: set[int]) -> tuple[int, int]:
        own = slots(loop.difference(*(inner for inner in loops if inner < loop)))
        return multiplications(own), own.total()

    # The preamble runs once for a whole launch.
    start = next((index + 1 for index, it in enumerate(code) if it.opcode == "shpe"), 0)
    hot = max(loops, key=heat, default=set())
    levels = [set(range(start, len(code))), *(loop for loop in loops[::-1] if hot <= loop)]
    nest = [slots(outer - inner) for outer, inner in zip(levels, [*levels[1:], set()], strict=True)]
    instructions, registers, waves = statistics
    return Kernel(instructions, registers, waves, nest)


def multiplications(slots: Slots) -> int:
    """The most products that these instructions can form, whatever they are for."""
    return sum(
        count * _DOT_PRODUCTS.get(opcode, opcode.startswith(("mad", "mul")))
        for opcode, count in slots.items()
    )


def _read_code(listing: str) -> tuple[list[_Instruction], dict[str, int]]:
    code: list[_Instruction] = []
    labels = {}
    # The first line is a title, and the statistics follow the code.
    text = listing.partition("\n")[2].partition("; CL: outputs")[0]
    for line in map(str.strip, text.splitlines()):
        if label := _LABEL.match(line):
            labels[label[1]] = len(code)
        elif found := _INSTRUCTION.match(line):
            flags, opcode = found.groups()
            repeats, nops = (
                sum(map(int, re.findall(rf"\({flag}(\d)\)", flags))) for flag in ("rpt", "nop")
            )
            target = re.search(r"#(l\d+)", line)
            family = opcode.partition(".")[0]
            opcode = family if family in _DOT_PRODUCTS else opcode
            code.append(_Instruction(opcode, repeats, nops, target and target[1]))
    if not code:
        raise DeviceError("Mesa printed no machine code")
    if missing := {it.target for it in code if it.target} - labels.keys():
        raise DeviceError(f"Mesa's machine code jumps to {min(missing)}, which it lacks")
    return code, labels


def _successors(code: list[_Instruction], labels: dict[str, int], index: int) -> list[int]:
    instruction = code[index]
    following = [] if instruction.opcode in ("jump", "end") else [index + 1]
    jumps = [] if instruction.target is None else [labels[instruction.target]]
    return [successor for successor in following + jumps if successor < len(code)]


def _count_slots(code: Iterable[_Instruction]) -> Slots:
    slots: Slots = Counter()
    for instruction in code:
        slots[instruction.opcode] += 1 + instruction.repeats
        slots["nop"] += instruction.nops
    return +slots
