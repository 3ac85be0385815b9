"""PTX text to kernels: their variables and instructions. Knows no instruction's meaning."""

import math
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from dlight_ext.errors import DeviceError

_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)|\.(?:loc|file)\s[^\n]*", re.DOTALL)
_ENTRY = re.compile(r"\.entry\s+([\w$]+)\s*(?:\(([^)]*)\))?([^{;]*)\{")
_STATEMENT = re.compile(r"\s*+(?:([{}])|([\w$]++)\s*+:(?!:)|([^;]*+);)")
_INSTRUCTION = re.compile(r"(?:@\s*(!?\s*[\w%$]+)\s+)?([\w.:]+)\s*(.*)", re.DOTALL)
_OPERAND = re.compile(r"\{[^}]*\}|\[[^\]]*\]|[^,]+")
_VARIABLE = re.compile(
    r"(\.extern\s+)?\.(param|shared|local)\s+(?:\.align\s+(\d+)\s+)?\.[a-z]+(\d+)\s+"
    r"(?:\.(?:ptr|global|align\s+\d+)\s*)*([\w$]+)\s*((?:\[\d*\])*)"
)
_MOST_REGISTERS = 2**20
# An SM has four schedulers, each with so many registers a lane for all its warps.
_SCHEDULERS, _LANE_REGISTERS = 4, 512
_MOST_BYTES = 2**31


class Variable(NamedTuple):
    space: str
    name: str
    size: int
    alignment: int
    is_extern: bool


class Statement(NamedTuple):
    """`@guard opcode operands;`, without spaces. A guard may start with `!`."""

    guard: str | None
    opcode: str
    operands: tuple[str, ...]
    line: int = 0

    def __str__(self) -> str:
        guard = f"@{self.guard} " if self.guard else ""
        return f"{guard}{self.opcode} {', '.join(self.operands)}".strip()


@dataclass
class Kernel:
    """`labels` index `statements`. `variables` include the module's, used or not.

    `thread_registers` is what each thread starts with, if its launch bounds decide that.
    """

    name: str
    target: str
    max_threads: int | None
    thread_registers: int | None
    variables: list[Variable]
    registers: set[str] = field(default_factory=set)
    predicates: set[str] = field(default_factory=set)
    statements: list[Statement] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)

    @property
    def arch(self) -> int:
        return int(self.target.removeprefix("sm_").rstrip("af"))


class Module:
    """Parses a kernel only when it is asked for: most of a model's are never launched."""

    def __init__(self, text: str) -> None:
        self._text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
        target = re.search(r"\.target\s+(sm_\d{1,9}[af]?)\b", self._text)
        if target is None:
            raise DeviceError("the emulator runs PTX, and this library holds none")
        self.target = target[1]
        self._entries = {entry[1]: entry for entry in _ENTRY.finditer(self._text)}
        outside = re.findall(r"^(?:\.\w+\s+)?\.shared[^;]*", self._text, re.MULTILINE)
        self._shared = _variables(";".join(outside))

    def kernel(self, name: str) -> Kernel:
        entry = self._entries.get(name)
        if entry is None:
            raise DeviceError(f"the library has no kernel {name}")
        max_threads = None
        if bound := re.search(r"\.(?:max|req)ntid\s+(\d+)(?:,\s*(\d+))?(?:,\s*(\d+))?", entry[3]):
            x, y, z = map(_count, bound.groups("1"))
            max_threads = x * y * z
        variables = _variables(entry[2] or "") + self._shared
        kernel = Kernel(
            name, self.target, max_threads, _registers(entry[3], max_threads), variables
        )
        line, counted_to, position = 1, 0, entry.end()
        # Each one's first statement, and its labels.
        scopes: list[tuple[int, dict[str, int]]] = [(0, {})]
        while scopes:
            if (match := _STATEMENT.match(self._text, position)) is None:
                raise DeviceError(f"the PTX ends inside the kernel {name}")
            (brace, label, text), position = match.groups(), match.end()
            if brace == "{":
                scopes.append((len(kernel.statements), {}))
            elif brace:
                _add_labels(kernel, *scopes.pop(), is_inner=bool(scopes))
            elif label:
                if label in scopes[-1][1]:
                    raise DeviceError(f"the emulator cannot tell apart {name}'s labels {label}")
                scopes[-1][1][label] = len(kernel.statements)
            else:
                line += self._text.count("\n", counted_to, match.start(3))
                counted_to = match.start(3)
                _add(kernel, text.strip(), line)
        return kernel


def _registers(directives: str, threads: int | None) -> int | None:
    if most := re.search(r"\.maxnreg\s+(\d+)", directives):
        return _count(most[1])
    blocks = re.search(r"\.minnctapersm\s+(\d+)", directives)
    warps = math.ceil(threads / 32) * _count(blocks[1]) if threads and blocks else 0
    return min(_LANE_REGISTERS // math.ceil(warps / _SCHEDULERS) // 8 * 8, 256) if warps else None


def _add_labels(kernel: Kernel, first: int, labels: dict[str, int], is_inner: bool) -> None:
    """Inline PTX has the same labels each time, so those of an inner scope are numbered."""
    for label, index in labels.items():
        name = f"{label}#{len(kernel.labels)}" if is_inner else label
        kernel.labels[name] = index
        for i in range(first, len(kernel.statements)) if is_inner else ():
            if kernel.statements[i].operands == (label,):
                kernel.statements[i] = kernel.statements[i]._replace(operands=(name,))


def _add(kernel: Kernel, text: str, line: int) -> None:
    if text.startswith(".reg"):
        for name, count in re.findall(r"(?<![.\w])([%$\w]+)(?:<(\d+)>)?", text):
            if len(kernel.registers) + _count(count or "1") > _MOST_REGISTERS:
                raise DeviceError(f"{kernel.name} declares more than {_MOST_REGISTERS} registers")
            names = [f"{name}{i}" for i in range(int(count))] if count else [name]
            kernel.registers.update(names)
            kernel.predicates.update(names if ".pred" in text else ())
    elif variables := text.startswith(".") and _variables(text):
        kernel.variables += variables
    elif instruction := not text.startswith(".pragma") and _INSTRUCTION.fullmatch(text):
        guard, opcode, operands = instruction.groups()
        parts = tuple(_OPERAND.findall("".join(operands.split())))
        kernel.statements.append(Statement(guard and guard.replace(" ", ""), opcode, parts, line))
    elif text and not text.startswith(".pragma"):
        raise DeviceError(f"the emulator cannot read `{text}` in {kernel.name}")


def _variables(text: str) -> list[Variable]:
    variables = []
    for extern, space, alignment, bits, name, extents in _VARIABLE.findall(text):
        element = _count(bits) // 8
        size = element * math.prod(_count(it or "0") for it in re.findall(r"\[(\d*)\]", extents))
        aligned_to = _count(alignment) if alignment else element
        if size > _MOST_BYTES or aligned_to == 0:
            raise DeviceError(f"the PTX gives {name} an impossible size or alignment")
        variables.append(Variable(space, name, size, aligned_to, bool(extern)))
    return variables


def _count(digits: str) -> int:
    if len(digits) > 9:
        raise DeviceError(f"the PTX has an impossible count of {len(digits)} digits")
    return int(digits)
