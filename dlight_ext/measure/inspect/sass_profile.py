"""How often a GPU would issue each machine instruction, from how often the emulator ran the PTX.

The compiler says which line of PTX gave each instruction. Arithmetic is fused, hoisted and
duplicated on the way, but an access to memory or an mma stays one instruction and stays in its
loop. So those tell how often a basic block runs, and the block tells the rest.
"""

import statistics
from collections import Counter
from dataclasses import dataclass

from dlight_ext.devices.emulator import Launch
from dlight_ext.devices.emulator.abi import Flow
from dlight_ext.devices.emulator.skeleton import is_global_access
from dlight_ext.measure.inspect import sass
from dlight_ext.measure.inspect.loops import find_loops

WARP_SIZE = 32
# The PTX operation that gives each of the machine instructions that stay as they are.
# A wgmma is not among them: ptxas gives it the line of some neighbour, or of another wgmma.
_ANCHORS = {
    **dict.fromkeys(("LDG", "LDS"), "ld"),
    **dict.fromkeys(("STG", "STS"), "st"),
    **dict.fromkeys(("HMMA", "IMMA", "QMMA"), "mma"),
    **{"LDGSTS": "cp.async", "LDSM": "ldmatrix", "SHFL": "shfl"},
    **{"UBLKCP": "cp.async.bulk load", "STSM": "stmatrix", "SYNCS": "mbarrier.wait"},
}
# What a kernel multiplies with: the first of these that it executes.
_MULTIPLIES = (("mma", "wmma.mma", "wgmma"), ("dp4a",), ("float fma", "float mul"))
_WAITS = ("mbarrier.wait", "bar.sync")  # for some other warps, and not the whole block
_LEAST_HOT_SHARE = 0.4


@dataclass(frozen=True)
class Profile:
    """Instructions that warps issue, in the whole kernel and in its hot loop.

    `hot_share` is the hot loop's share of the kernel's multiplications.
    """

    whole: Counter[sass.Instruction]
    hot: Counter[sass.Instruction]
    hot_share: float


def profile(launch: Launch, blocks: list[sass.BasicBlock]) -> Profile:
    hot_lines, hot_share = _hot_loop(launch)
    blocks = _without_retries(launch, blocks)
    whole: Counter[sass.Instruction] = Counter()
    hot: Counter[sass.Instruction] = Counter()
    for block, runs in zip(blocks, _block_runs(launch, blocks), strict=True):
        inside = sum(instruction.ptx_line in hot_lines for instruction in block.instructions)
        for counter in (whole, hot) if 2 * inside > len(block.instructions) else (whole,):
            for instruction in block.instructions:
                counter[instruction] += runs
    return Profile(+whole, +hot, hot_share)


def _hot_loop(launch: Launch) -> tuple[set[int], float]:
    """The lines of the smallest loop that loads from global memory and does much of the work.

    A loop may instead wait for other warps to load for it, and then their loops are hot too.
    Where there is none, as in a kernel that has been unrolled, the whole kernel is hot.
    """
    code, counts = launch.program.instructions, launch.warp_counts
    multiplies: dict[int, int] = {}
    for operations in _MULTIPLIES:
        multiplies = multiplies or {
            i: int(counts[i])
            for i, it in enumerate(code)
            if counts[i] and it.form.operation in operations
        }
    successors = []
    for index, it in enumerate(code):
        goes_on = it.guard is not None or it.form.flow not in (Flow.BRANCH, Flow.EXIT)
        successors.append([index + 1] * goes_on + ([] if it.target is None else [it.target]))
    loads = {i for i, it in enumerate(code) if counts[i] and is_global_access(it)}
    waits = {i for i, it in enumerate(code) if counts[i] and it.form.operation in _WAITS}
    loops = find_loops(successors) if multiplies else []
    for loop in loops:
        share = sum(multiplies.get(i, 0) for i in loop) / sum(multiplies.values())
        if share >= _LEAST_HOT_SHARE and loop & (loads | waits):
            producers = [
                it for it in loops if it & loads and it & waits and it.isdisjoint(multiplies)
            ]
            innermost = [it for it in producers if not any(other < it for other in producers)]
            return {code[i].statement.line for i in loop.union(*innermost)}, share
    return {it.statement.line for it in code}, 1.0


def _without_retries(launch: Launch, blocks: list[sass.BasicBlock]) -> list[sass.BasicBlock]:
    """ptxas tries an mbarrier once in line, and then in a loop. Waiting is not counted as work."""
    code = launch.program.instructions
    lines = {it.statement.line for it in code if it.form.operation == "mbarrier.wait"}
    anchors = [[it for it in block.instructions if it.mnemonic in _ANCHORS] for block in blocks]
    copies = Counter(anchor for found in anchors for anchor in found)
    retries: set[int] = set()
    for loop in find_loops([block.successors for block in blocks]) if lines else ():
        inside = [anchor for index in loop for anchor in anchors[index]]
        if len(inside) == 1 and inside[0].ptx_line in lines and copies[inside[0]] > 1:
            retries |= loop
    return [sass.BasicBlock() if i in retries else block for i, block in enumerate(blocks)]


def _block_runs(launch: Launch, blocks: list[sass.BasicBlock]) -> list[int]:
    code = launch.program.instructions
    runs = {it.statement.line: int(n) for it, n in zip(code, launch.warp_counts, strict=True)}
    operations = {(it.statement.line, it.form.operation) for it in code}
    anchors = [
        [it for it in block.instructions if (it.ptx_line, _ANCHORS.get(it.mnemonic)) in operations]
        for block in blocks
    ]
    # Where ptxas unrolls or peels a loop, the copies of a line share its runs.
    copies = Counter(anchor for found in anchors for anchor in found)
    homes = Counter(line for block in blocks for line in {it.ptx_line for it in block.instructions})
    known = {
        index: max(runs[anchor.ptx_line] // copies[anchor] for anchor in found)
        for index, found in enumerate(anchors)
        if found
    }

    loops = find_loops([block.successors for block in blocks])
    innermost = {index: number for number, loop in [*enumerate(loops)][::-1] for index in loop}
    most: dict[int | None, int] = {None: int(launch.warp_counts[0])}
    for index, count in known.items():
        if index in innermost:
            most[innermost[index]] = max(most.get(innermost[index], 0), count)

    def estimate(index: int) -> int:
        lines = [it.ptx_line for it in blocks[index].instructions if it.ptx_line in runs]
        guess = statistics.median_low([runs[line] // homes[line] for line in lines] or [0])
        count = known.get(index, guess)
        return min(count, most.get(innermost.get(index), count))

    reached = _reached(blocks)
    return [estimate(index) if index in reached else 0 for index in range(len(blocks))]


def _reached(blocks: list[sass.BasicBlock]) -> set[int]:
    reached, pending = set(), [0]
    while pending:
        if (index := pending.pop()) not in reached:
            reached.add(index)
            pending += blocks[index].successors
    return reached
