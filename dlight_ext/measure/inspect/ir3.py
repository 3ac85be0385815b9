"""Reads the Adreno machine code that Mesa's ir3 compiler prints."""

import re

from dlight_ext.errors import DeviceError
from dlight_ext.measure.inspect.nests import Instruction, Kernel, parts_of

_LABEL = re.compile(r"(l\d+):")
_INSTRUCTION = re.compile(r"((?:\(\w+\)\s*)*)([a-z][\w.]*)(?:\s|$)")
_GLOBAL_LOAD = re.compile(r"\bldg(?:\.a)?\.[a-z](8|16|32|64)\w* .*, (\d)\b")
_DOT_PRODUCTS = {"dp4acc": 4, "dp2acc": 2}


def read_kernel(listing: str) -> Kernel:
    def statistic(name: str) -> int:
        if (found := re.search(rf"^;.*?\b(\d{{1,9}}) {name}\b", listing, re.MULTILINE)) is None:
            raise DeviceError(f"Mesa printed no machine code with a count of {name!r}")
        return int(found[1])

    instructions, registers, waves = (statistic(name) for name in ("instr", "full", "max_waves"))
    code = _read_code(listing)
    # The preamble runs once for a whole launch.
    start = next((index + 1 for index, it in enumerate(code) if it.opcode == "shpe"), 0)
    wave_threads = 64 << statistic("double_threadsize")
    return Kernel(instructions, registers, waves, parts_of(code, start), wave_threads)


def _read_code(listing: str) -> list[Instruction]:
    lines: list[re.Match[str]] = []
    labels = {}
    # The first line is a title, and the statistics follow the code.
    text = listing.partition("\n")[2].partition("; CL: outputs")[0]
    for line in map(str.strip, text.splitlines()):
        if label := _LABEL.match(line):
            labels[label[1]] = len(lines)
        elif found := _INSTRUCTION.match(line):
            lines.append(found)
    if not lines:
        raise DeviceError("Mesa printed no machine code")
    return [_instruction(line, labels) for line in lines]


def _instruction(line: re.Match[str], labels: dict[str, int]) -> Instruction:
    flags, opcode = line.groups()
    repeats, nops = (sum(map(int, re.findall(rf"\({it}(\d)\)", flags))) for it in ("rpt", "nop"))
    family = opcode.partition(".")[0]
    products = _DOT_PRODUCTS.get(family, family.startswith(("mad", "mul")))
    load, target = _GLOBAL_LOAD.search(line.string), re.search(r"#(l\d+)", line.string)
    if target and target[1] not in labels:
        raise DeviceError(f"Mesa's machine code jumps to {target[1]}, which it lacks")
    return Instruction(
        family if family in _DOT_PRODUCTS else opcode,
        slots=1 + repeats,
        nops=nops,
        products=products * (1 + repeats),
        loaded=int(load[1]) // 8 * int(load[2]) if load else _texel_bytes(line.string),
        target=labels[target[1]] if target else None,
        falls_through=opcode not in ("jump", "end"),
        waits="(sy)" in flags,
    )


def _texel_bytes(line: str) -> int:
    found = re.search(r"\bi?sam[\w.]*\s*\([a-z](16|32)\)\(([xyzw]+)\)", line)
    return int(found[1]) // 8 * len(found[2]) if found else 0
