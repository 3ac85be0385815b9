"""A phone GPU's machine code, as a tree of loops."""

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
    # For all earlier loads from global memory.
    waits: bool = False


@dataclass(frozen=True, eq=False)
class Part:
    """A kernel or a loop. Its `own` instructions leave out those of its `loops`."""

    own: list[Instruction]
    loops: "list[Part]"

    @property
    def parts(self) -> "list[Part]":
        return [self, *(part for loop in self.loops for part in loop.parts)]

    @property
    def products(self) -> int:
        return sum(it.products for it in self.own)


@dataclass(frozen=True)
class Kernel:
    instructions: int
    registers: int
    waves: int
    code: Part
    # None where local memory does not limit the waves.
    wave_threads: int | None = None

    @property
    def nest(self) -> list[Slots]:
        return [count_slots(part.own) for part in self.code.parts]


def parts_of(code: Sequence[Instruction], start: int = 0) -> Part:
    """Without the instructions before `start`."""

    def successors(index: int) -> list[int]:
        following = [index + 1] * code[index].falls_through + [code[index].target]
        return [it for it in following if it is not None and it < len(code)]

    loops = find_loops(list(map(successors, range(len(code)))))

    def part(indices: set[int], within: list[set[int]]) -> Part:
        outermost = sorted(
            (it for it in within if not any(it < other for other in within)), key=min
        )
        own = [code[index] for index in sorted(indices.difference(*outermost))]
        return Part(own, [part(loop, [it for it in within if it < loop]) for loop in outermost])

    return part(set(range(start, len(code))), [loop for loop in loops if min(loop) >= start])


def count_slots(code: Sequence[Instruction]) -> Slots:
    """By opcode."""
    slots: Slots = Counter()
    for instruction in code:
        slots[instruction.opcode] += instruction.slots
        slots["nop"] += instruction.nops
    return +slots
