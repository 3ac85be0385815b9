"""Reads the Mali machine code that Mesa prints for the Valhall architecture."""

import re

from dlight_ext.errors import DeviceError
from dlight_ext.measure.inspect.nests import Instruction, Kernel, parts_of

# The compiler's own forms come first, and are indented further.
_INSTRUCTION = re.compile(r"^   ([A-Z]\w*)((?:\.\w+)*)(.*)$", re.MULTILINE)
_STATISTICS = re.compile(r"shader: (\d{1,9}) instrs, .* (\d) threads, .* (\d{1,3}) registers used")
_MULTIPLICATIONS = ("FMA", "FMUL", "IMUL", "IDP", "IDPADD")


def read_kernel(listing: str) -> Kernel:
    """`waves` is 2 where a thread's registers allow the full number of threads, and else 1."""
    lines = _INSTRUCTION.findall(listing)
    if not lines or (statistics := _STATISTICS.search(listing)) is None:
        raise DeviceError("Mesa printed no machine code")
    instructions, waves, registers = map(int, statistics.groups())
    code = [_instruction(index, *line) for index, line in enumerate(lines)]
    if any(not 0 <= (it.target or 0) <= len(code) for it in code):
        raise DeviceError("Mesa's machine code jumps out of itself")
    return Kernel(instructions, registers, waves, parts_of(code))


def _instruction(index: int, name: str, modifiers: str, operands: str) -> Instruction:
    """A Mali keeps local and private memory with the global, so every load counts."""
    form = re.match(r"\.(?:v(\d))?[fisu](\d{1,3})\b", modifiers)
    lanes, bits = (int(form[1] or 1), int(form[2])) if form else (1, 0)
    offset = re.search(r"offset:(-?\d{1,9})", operands) if name == "BRANCHZ" else None
    is_jump = offset is not None and ".eq" in modifiers and operands.split()[0] == "0x0,"
    return Instruction(
        name + (form[0] if form else ""),
        products=lanes * (name in _MULTIPLICATIONS),
        loaded=bits // 8 * (name == "LOAD"),
        target=index + 1 + int(offset[1]) if offset else None,
        falls_through=not is_jump and not modifiers.endswith(".end"),
    )
