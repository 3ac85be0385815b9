"""A kernel without its arithmetic: its branches and its accesses to global memory, and no more.

It takes the same path and moves the same bytes, in a fraction of the time, unless that path depends
on floating-point results. A test for overflow does not count: every float is taken to be finite.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from dlight_ext.devices.emulator.abi import Flow, Space
from dlight_ext.devices.emulator.opcodes import Form
from dlight_ext.devices.emulator.program import ACCESSES, Instruction, Operand

_ARITHMETIC = ("float", "mma", "wmma", "wgmma", "dp4a", "dp2a")
_JUMPS = (Flow.BRANCH, Flow.EXIT, Flow.BARRIER)
_INFINITY = 0x7F800000
# Warps wait for each other through these, so all their operands matter.
_HANDOVERS = ("cp.async.bulk ", "mbarrier", "bar.sync", "bar.arrive", "wgmma.commit", "wgmma.wait")
_NOTHING = Form("nothing", has_output=False)


def skeleton(instructions: list[Instruction]) -> tuple[list[Instruction], list[int]]:
    """The instructions to run, and for each of the given ones the index of its stand-in."""
    instructions = list(map(_without_overflow, instructions))
    needed = _needed(instructions)
    targets = {instruction.target for instruction in instructions}
    kept: list[Instruction] = []
    stand_ins = []
    for index, instruction in enumerate(instructions):
        if index in needed:
            kept.append(replace(instruction))
        elif index == 0 or index - 1 in needed or index in targets:
            kept.append(Instruction(instruction.statement._replace(guard=None), _NOTHING))
        else:
            kept[-1].weight += 1
        stand_ins.append(len(kept) - 1)
    for instruction in kept:
        if instruction.target is not None:
            instruction.target = stand_ins[instruction.target]
    return kept, stand_ins


def is_global_access(instruction: Instruction) -> bool:
    form = instruction.form
    is_global = form.space in (Space.GLOBAL, Space.GENERIC) or form.operation.startswith("cp.async")
    return form.operation in ACCESSES and is_global


def _without_overflow(instruction: Instruction) -> Instruction:
    """A float's comparison with infinity, or with itself for NaN, compares 0 instead."""
    opcode, inputs = instruction.statement.opcode, instruction.inputs
    if opcode.startswith("setp") and opcode.endswith("f32") and inputs[1] in (_INFINITY, inputs[0]):
        return replace(instruction, inputs=[0 if it == inputs[0] else it for it in inputs])
    return instruction


def _needed(instructions: list[Instruction]) -> set[int]:
    writers: dict[Operand | Space, list[int]] = defaultdict(list)
    inexact = _results_of_arithmetic(instructions)
    for index, instruction in enumerate(instructions):
        for output in instruction.outputs:
            writers[output].append(index)
        # A flag or an index may reach a branch through memory.
        if instruction.form.operation in ("st", "atom") and inexact.isdisjoint(instruction.inputs):
            writers[f"[{instruction.form.space.name}]"].append(index)

    needed = {
        i
        for i, it in enumerate(instructions)
        if it.form.flow in _JUMPS
        or is_global_access(it)
        or it.form.operation.startswith(_HANDOVERS)
    }
    pending = [operand for index in needed for operand in _steering(instructions[index])]
    while pending:
        for index in writers.pop(pending.pop(), ()):
            instruction = instructions[index]
            needed.add(index)
            pending += [*instruction.inputs, instruction.guard or 0]
            if instruction.form.operation in ("ld", "ldmatrix", "atom"):
                pending.append(f"[{instruction.form.space.name}]")
    return needed


def _steering(instruction: Instruction) -> Iterable[Operand]:
    """The operands that decide whether and where it accesses memory, as opposed to its data."""
    inputs, operation = instruction.inputs, instruction.form.operation
    if operation.startswith("wmma"):
        inputs = [inputs[0], inputs[-1]]
    elif not operation.startswith(("cp.async", *_HANDOVERS)):
        inputs = inputs[:1]
    return [*inputs, instruction.guard or 0]


def _results_of_arithmetic(instructions: list[Instruction]) -> set[Operand]:
    readers: dict[Operand, list[Instruction]] = defaultdict(list)
    for instruction in instructions:
        for operand in instruction.inputs:
            readers[operand].append(instruction)
    found: set[Operand] = set()
    pending = [it for it in instructions if it.form.operation.startswith(_ARITHMETIC)]
    while pending:
        for output in pending.pop().outputs:
            found.add(output)
            pending += readers.pop(output, ())
    return found
