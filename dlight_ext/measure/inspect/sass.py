"""Reads what NVIDIA's tools say of machine code: nvdisasm's listing and ptxas's report."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from dlight_ext.errors import SetupError

_LINE = re.compile(
    r"^(?P<label>[.\w$]+):"
    r'|//## File "\.nv_debug_ptx_txt", line (?P<line>\d{1,9})\b'
    r"|/\*[0-9a-f]{4,}\*/\s+(?P<guard>@\S+\s+)?(?P<opcode>[A-Z][\w.]*)(?P<operands>[^;]*);",
    re.MULTILINE,
)
GLOBAL_LOADS = ("LDG", "LDGSTS")
_LOAD_BITS = {"U8": 8, "S8": 8, "U16": 16, "S16": 16, "64": 64, "128": 128, "256": 256}


class Instruction(NamedTuple):
    opcode: str
    ptx_line: int

    @property
    def mnemonic(self) -> str:
        return self.opcode.partition(".")[0]

    @property
    def global_load_bits(self) -> int | None:
        if self.mnemonic not in GLOBAL_LOADS:
            return None
        return next((_LOAD_BITS[word] for word in self.opcode.split(".") if word in _LOAD_BITS), 32)


@dataclass
class BasicBlock:
    instructions: list[Instruction] = field(default_factory=list)
    successors: list[int] = field(default_factory=list)
    operands: list[str] = field(default_factory=list)


class Resources(NamedTuple):
    """Of one thread. `stack_bytes` include the spills, and arrays that could not be registers."""

    registers: int
    spill_bytes: int
    stack_bytes: int


def basic_blocks(listing: str, kernel: str) -> list[BasicBlock]:
    """A kernel's code without its padding. The first block is the entry."""
    _, found, rest = listing.partition(f"\n.text.{kernel}:")
    if not found:
        raise SetupError(f"nvdisasm's listing has no kernel {kernel}")
    blocks, line = [BasicBlock()], 0
    labels: dict[str, int] = {}
    jumps: list[tuple[BasicBlock, str]] = []

    def start_block(falls_through: bool) -> None:
        if falls_through:
            blocks[-1].successors.append(len(blocks))
        blocks.append(BasicBlock())

    for match in _LINE.finditer(rest.partition("\n//-----")[0]):
        if match["label"]:
            if blocks[-1].instructions:
                start_block(falls_through=True)
            labels[match["label"]] = len(blocks) - 1
        elif match["line"]:
            line = int(match["line"])
        elif match["opcode"] != "NOP":
            instruction = Instruction(match["opcode"], line)
            blocks[-1].instructions.append(instruction)
            blocks[-1].operands.append(match["operands"])
            # ptxas leaves a long loop by a CALL that never returns.
            if instruction.mnemonic in ("BRA", "CALL", "EXIT", "RET"):
                targets = re.findall(r"`\((.+?)\)", match["operands"])
                jumps += [(blocks[-1], target) for target in targets]
                is_conditional = match["guard"] or "," in match["operands"] or ".DIV" in match[0]
                start_block(falls_through=bool(is_conditional) or instruction.mnemonic == "CALL")
    for block, target in jumps:
        if target in labels:  # RET names the kernel itself
            block.successors.append(labels[target])
    return blocks


def most_in_flight(blocks: list[BasicBlock]) -> int:
    """The most bytes that a thread has asked for and not yet used, reading the code in order."""
    most, pending = 0, list[tuple[range, int]]()
    for block in blocks:
        for instruction, operands in zip(block.instructions, block.operands, strict=True):
            registers = list(map(int, re.findall(r"\bR(\d{1,3})\b", operands)))
            used = [i for i, it in enumerate(pending) if any(map(it[0].__contains__, registers))]
            del pending[: max(used, default=-1) + 1]  # Loads return in order.
            if instruction.mnemonic == "LDG" and registers:
                size = (instruction.global_load_bits or 0) // 8
                pending.append((range(registers[0], registers[0] + max(size // 4, 1)), size))
                most = max(most, sum(size for _, size in pending))
    return most


def resources(report: str, kernel: str) -> Resources:
    found = re.search(
        rf"Function properties for {re.escape(kernel)}\n.*?\b(\d{{1,9}}) bytes stack frame, "
        r"(\d{1,9}) bytes spill stores.*\n.*?Used (\d{1,9}) registers",
        report,
    )
    if found is None:
        raise SetupError(f"ptxas's report says nothing of {kernel}")
    return Resources(int(found[3]), int(found[2]), int(found[1]))
