"""A parsed kernel as the table of instructions that the C++ executes."""

import re
import struct
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from dlight_ext.devices.emulator import abi, library, opcodes, ptx
from dlight_ext.devices.emulator.abi import Flow, Space, Type
from dlight_ext.devices.emulator.opcodes import Form
from dlight_ext.errors import DeviceError

# The first constants, which each launch fills in.
LAUNCH_CONSTANTS = (
    *(f"%{name}.{axis}" for name in ("ntid", "nctaid") for axis in "xyz"),
    "%dynamic_smem_size",
)
_NUMBER = re.compile(r"(-?)(?:0[fF](\w{8})|0[dD](\w{16})|(\d+\.\d*(?:e-?\d+)?)|(\d\w*?)U?)")
_WORD = 2**64 - 1
# The operations that take an address.
_STORES = ("st", "atom", "wmma.store", "cp.async.bulk store")
ACCESSES = (*_STORES, "ld", "wmma.load", "cp.async", "cp.async.bulk load")
# Each block is a cluster of its own.
_KNOWN_NUMBERS = {"WARP_SZ": "32", "%cluster_ctarank": "0", "%cluster_nctarank": "1"}
# Shared variables are this far apart, so that an overrun lands in no other.
_VARIABLE_DISTANCE = 2**20
# But a wgmma's descriptor has room only for an H100's addresses, which start after a reserved KiB.
_LOWEST_SHARED, _HIGHEST_SHARED, _NARROW_GAP = 2**10, 2**18, 64

Operand = str | int  # a register's name, or a constant's bits


@dataclass
class Instruction:
    """`weight` is the number of statements that it stands for."""

    statement: ptx.Statement
    form: Form
    outputs: list[Operand] = field(default_factory=list)
    inputs: list[Operand] = field(default_factory=list)
    offsets: list[int] = field(default_factory=list)
    target: int | None = None
    weight: int = 1

    @property
    def guard(self) -> str | None:
        return self.statement.guard and self.statement.guard.lstrip("!")


class Program:
    """A kernel's instructions, with every symbol resolved, and where its variables are."""

    def __init__(self, kernel: ptx.Kernel) -> None:
        self.kernel = kernel
        self.params: list[tuple[int, int]] = []  # the offset and size of each
        self.local_bytes = self.param_bytes = 0
        self.shared_sizes = [0]  # the first is the dynamic shared memory
        self.has_wgmma = any(it.opcode.startswith("wgmma") for it in kernel.statements)
        self.shared_starts = [self._dynamic_start()]
        self._variables = {variable.name: variable for variable in kernel.variables}
        self._addresses: dict[str, int] = {}
        for variable in kernel.variables:
            if variable.space == "param":
                offset = self._addresses[variable.name] = _aligned(self.param_bytes, variable)
                self.params.append((offset, variable.size))
                self.param_bytes = offset + variable.size
        statements = [*kernel.statements, ptx.Statement(None, "ret", ())]
        self.instructions = [self._instruction(statement) for statement in statements]
        _excuse_guesses(self.instructions)

    @cached_property
    def stored_params(self) -> list[int]:
        """The offsets of the pointers among the parameters from which a store's address may come.

        Only their buffers can have races, so the loads of all others need not be remembered.
        """
        writers = defaultdict(list)
        for instruction in self.instructions:
            for output in instruction.outputs:
                writers[output].append(instruction)
        pending = [it.inputs[0] for it in self.instructions if it.form.operation in _STORES]
        offsets = set()
        while pending:
            for writer in writers.pop(pending.pop(), ()):
                if writer.form.operation != "ld":
                    pending += writer.inputs
                elif writer.form.space == Space.PARAM and isinstance(writer.inputs[0], int):
                    offsets.add(writer.inputs[0] + writer.offsets[0])
        return [offset for offset in offsets if 0 <= offset <= self.param_bytes - 8]

    def _instruction(self, statement: ptx.Statement) -> Instruction:
        try:
            form = opcodes.decode(statement.opcode)
            instruction = Instruction(statement, form)
            self._resolve(instruction)
        except (opcodes.UnknownOpcodeError, LookupError, ValueError, OverflowError):
            raise DeviceError(
                f"the emulator does not know `{statement}`, in {self.kernel.name}"
            ) from None
        target = self.kernel.target
        if self.kernel.arch < form.least_arch or form.only_target not in (None, target):
            needed = form.only_target or f"sm_{form.least_arch}"
            raise DeviceError(
                f"{statement.opcode} needs {needed}, and {self.kernel.name} is for {target}"
            )
        return instruction

    def _resolve(self, instruction: Instruction) -> None:
        statement, form = instruction.statement, instruction.form
        if form.flow == Flow.BRANCH:
            instruction.target = self.kernel.labels[statement.operands[0]]
            return
        for position, text in enumerate(statement.operands):
            into = instruction.outputs if position == 0 and form.has_output else instruction.inputs
            if text.startswith("["):
                base, _, offset = text[1:-1].partition("+")
                into.append(
                    self._operand(base, form.source, is_generic=form.space == Space.GENERIC)
                )
                instruction.offsets.append(int(offset or "0", 0))
            else:
                names = text.strip("{}").replace("|", ",").split(",")
                into += [self._operand(name, form.source) for name in names]
        _check_operands(instruction)
        if statement.opcode.startswith("cvta"):
            instruction.inputs.append(form.space << abi.SPACE_SHIFT)
        if form.operation == "cp.async" and instruction.inputs[-1] in self.kernel.predicates:
            instruction.form = replace(form, mode=1)
        if form.flow == Flow.BARRIER and len(instruction.inputs) > 1:
            instruction.form = replace(form, operation="bar.sync", flow=Flow.LIVE_LANES)
        if form.operation == "wgmma":
            instruction.form = _with_place_of_a(instruction)
        if form.operation in ("setp", "lop3") and len(instruction.outputs) > 1:
            raise opcodes.UnknownOpcodeError

    def _operand(self, text: str, type_: Type, is_generic: bool = False) -> Operand:
        if text in self.kernel.registers or text in (
            "_",
            *abi.SPECIAL_REGISTERS,
            *LAUNCH_CONSTANTS,
        ):
            return text
        if number := _NUMBER.fullmatch(_KNOWN_NUMBERS.get(text, text)):
            return _bits(number, type_)
        variable = self._variables[text]
        if text not in self._addresses:
            self._addresses[text] = self._place(variable)
        window = Space[variable.space.upper()] << abi.SPACE_SHIFT if is_generic else 0
        return window + self._addresses[text]

    def _place(self, variable: ptx.Variable) -> int:
        if variable.space == "local":
            offset = _aligned(self.local_bytes, variable)
            self.local_bytes = offset + variable.size
            return offset
        if variable.is_extern:
            return self.shared_starts[0]
        self.shared_sizes.append(variable.size)
        start = len(self.shared_sizes) * _VARIABLE_DISTANCE
        if self.has_wgmma:  # Downwards, and aligned no better than it asks to be.
            above = min(self.shared_starts[1:], default=_HIGHEST_SHARED)
            twice = 2 * variable.alignment
            start = (above - _NARROW_GAP - variable.size) // twice * twice - variable.alignment
        self.shared_starts.append(start)
        return start

    def _dynamic_start(self) -> int:
        """On a GPU it follows the static variables, which can spoil a swizzle's alignment."""
        if not self.has_wgmma:
            return _VARIABLE_DISTANCE
        shared = [it for it in self.kernel.variables if it.space == "shared"]
        if all(it.is_extern for it in shared):
            return _LOWEST_SHARED
        alignment = min((it.alignment for it in shared if it.is_extern), default=0)
        return _LOWEST_SHARED + alignment % _LOWEST_SHARED


def _with_place_of_a(wgmma: Instruction) -> Form:
    form, is_in_registers = wgmma.form, wgmma.statement.operands[1].startswith("{")
    if (
        len(wgmma.outputs) != form.mode * form.type.bits // 64
        or len(wgmma.outputs) + len(wgmma.inputs) != form.operand_counts[is_in_registers]
    ):
        raise opcodes.UnknownOpcodeError
    return replace(form, flags=abi.Flag.FROM_REGISTERS * is_in_registers)


def _is_swap(form: Form) -> bool:
    return form.operation == "atom" and form.mode == opcodes.SWAP_IF_EQUAL


def _excuse_guesses(instructions: list[Instruction]) -> None:
    """CUDA's loops of compare-and-swap start from a plain load, whose value may well be stale."""
    swapped = {(it.inputs[0], *it.offsets) for it in instructions if _is_swap(it.form)}
    for it in instructions if swapped else ():
        if it.form.operation == "ld" and (it.inputs[0], *it.offsets) in swapped:
            it.form = replace(it.form, flags=it.form.flags | abi.Flag.STRONG)


def _check_operands(instruction: Instruction) -> None:
    form, outputs, offsets = instruction.form, instruction.outputs, instruction.offsets
    count = len(outputs) + len(instruction.inputs)
    if (
        (form.has_output and not outputs)
        or (form.operand_counts and count not in form.operand_counts)
        or any(isinstance(output, int) for output in outputs)
        or (form.operation in ACCESSES and not (offsets and instruction.inputs))
        or any(offset.bit_length() > 63 for offset in offsets)
    ):
        raise opcodes.UnknownOpcodeError


def _aligned(offset: int, variable: ptx.Variable) -> int:
    return -(-offset // variable.alignment) * variable.alignment


def _bits(number: re.Match[str], type_: Type) -> int:
    sign, single, double, decimal, integer = number.groups()
    if integer:
        return int(sign + integer, 8 if re.fullmatch(r"0\d+", integer) else 0) & _WORD
    if single and type_.bits < 64 and not sign:
        return int(single, 16)
    if decimal:
        value = float(decimal)
    else:
        (value,) = struct.unpack(">f" if single else ">d", bytes.fromhex(single or double))
    packed = struct.pack(">d" if type_.bits == 64 else ">f", -value if sign else value)
    return int.from_bytes(packed)


class Table:
    """Instructions in the layout of native/machine.h, with a row for each register and constant."""

    def __init__(self, instructions: list[Instruction]) -> None:
        self.instructions = instructions
        used = [operand for i in instructions for operand in (*i.outputs, *i.inputs)]
        numbers = list(dict.fromkeys(operand for operand in used if isinstance(operand, int)))
        guards = [instruction.guard for instruction in instructions if instruction.guard]
        names = [*abi.SPECIAL_REGISTERS, *LAUNCH_CONSTANTS, *numbers, *used, *guards]
        rows = {name: row for row, name in enumerate(dict.fromkeys(names))}
        self.rows = len(rows)
        self.constants = np.array([0] * len(LAUNCH_CONSTANTS) + numbers, np.uint64)
        self._operands = np.array([rows[name] for name in used] + [0] * abi.OPERAND_PADDING, "u4")
        find = library.load().emulator_operation
        names_used = {instruction.form.operation for instruction in instructions}
        operations = {name: find(name.encode()) for name in names_used}

        records, operands = [], self._operands.ctypes.data
        for instruction in instructions:
            form, guard = instruction.form, instruction.statement.guard or ""
            count = len(instruction.outputs) + len(instruction.inputs)
            offsets = instruction.offsets if instruction.target is None else [instruction.target]
            records.append(
                (
                    *(operations[form.operation], form.flow),
                    *(*form.type, *form.source, *form.second),
                    *(form.space, form.rounding, form.flags, form.mode),
                    *(operands, len(instruction.outputs), count),
                    *(*offsets, 0, 0, 0)[:3],
                    *(rows[guard.lstrip("!")] if guard else -1, not guard.startswith("!")),
                    instruction.weight,
                )
            )
            operands += count * self._operands.itemsize
        self.code = np.array(records, np.int64)
