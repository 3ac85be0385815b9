"""A phone GPU's machine code, as the cost of each loop around its hot loop."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from dlight_ext.measure.inspect.loops import find_loops

Slots = Counter[str]


@dataclass(frozen=True)
class Instruction:
    """`products` is the most that it can form, and `loaded` its bytes from global memory."""

    opcode: str
    slots: int = 1
    nops: int = 0
    products: int = 0
    loaded: int = 0
    target: int | None = None
    falls_through: bool = True


@dataclass(frozen=True)
class Kernel:
    """`levels` is the code around and in the hot loop.

    The first is what lies outside every loop that holds the hot loop, and the last is the hot
    loop: the one with the most products of its own. No instruction is in two levels.
    """

    instructions: int
    registers: int
    waves: int
    levels: list[list[Instruction]]

    @property
    def nest(self) -> list[Slots]:
        return list(map(count_slots, self.levels))


def levels_of(code: Sequence[Instruction], start: int = 0) -> list[list[Instruction]]:
    """Without the instructions before `start`."""

    def successors(index: int) -> list[int]:
        following = [index + 1] * code[index].falls_through + [code[index].target]
        return [it for it in following if it is not None and it < len(code)]

    loops = find_loops(list(map(successors, range(len(code)))))

    def heat(loop: set[int]) -> tuple[int, int]:
        own = [code[it] for it in loop.difference(*(inner for inner in loops if inner < loop))]
        return sum(it.products for it in own), count_slots(own).total()

    hot = max(loops, key=heat, default=set())
    levels = [set(range(start, len(code))), *(loop for loop in loops[::-1] if hot <= loop)]
    pairs = zip(levels, [*levels[1:], set()], strict=True)
    return [[code[index] for index in sorted(outer - inner)] for outer, inner in pairs]


def count_slots(code: Sequence[Instruction]) -> Slots:
    """By opcode."""
    slots: Slots = Counter()
    for instruction in code:
        slots[instruction.opcode] += instruction.slots
        slots["nop"] += instruction.nops
    return +slots
