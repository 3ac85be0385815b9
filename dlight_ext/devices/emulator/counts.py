"""What the emulator counted while it ran kernels."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from dlight_ext.devices.emulator.program import Program


@dataclass(frozen=True)
class Traffic:
    """The bytes that threads loaded from and stored to one buffer, and their atomics on it.

    An address that several threads of a warp load in one instruction counts once. No cache does.
    """

    size: int
    loaded: int = 0
    stored: int = 0
    atomics: int = 0


@dataclass(frozen=True, eq=False)
class Launch:
    """One launch of one kernel. `buffers` are the global ones that it accessed, by address.

    `warp_counts` and `thread_counts` say how many warps issued, and how many threads executed,
    each of the program's instructions. `block_work` is the instructions that each block's warps
    issued. `bank_conflicts` is the extra passes that shared memory needed.
    """

    program: Program = field(repr=False)
    grid: tuple[int, ...]
    block: tuple[int, ...]
    shared_bytes: int
    buffers: dict[int, Traffic]
    bank_conflicts: int
    warp_counts: np.ndarray = field(repr=False)
    thread_counts: np.ndarray = field(repr=False)
    block_work: np.ndarray = field(repr=False)

    @property
    def kernel(self) -> str:
        return self.program.kernel.name

    @property
    def opcodes(self) -> Counter[str]:
        """How many threads executed each PTX opcode, such as `ld.global.nc.v4.u32`."""
        counts: Counter[str] = Counter()
        for instruction, count in zip(self.program.instructions, self.thread_counts, strict=True):
            counts[instruction.statement.opcode] += int(count)
        return +counts


@dataclass
class Counts:
    """The launches of a `counting` block. Instructions are PTX's, not the machine's."""

    launches: list[Launch] = field(default_factory=list)

    @property
    def instructions(self) -> int:
        """Instructions that threads executed."""
        return sum(int(launch.thread_counts.sum()) for launch in self.launches)

    @property
    def warp_instructions(self) -> int:
        """Instructions that warps issued, for however few of their threads."""
        return sum(int(launch.warp_counts.sum()) for launch in self.launches)

    @property
    def opcodes(self) -> Counter[str]:
        return sum((launch.opcodes for launch in self.launches), Counter())

    @property
    def bank_conflicts(self) -> int:
        return sum(launch.bank_conflicts for launch in self.launches)

    @property
    def total(self) -> Traffic:
        """The traffic of all global buffers together."""
        buffers = {a: t for launch in self.launches for a, t in launch.buffers.items()}
        size = sum(traffic.size for traffic in buffers.values())
        return _sum(size, [t for launch in self.launches for t in launch.buffers.values()])

    def traffic(self, tensor: Any) -> Traffic:
        """The traffic of the buffer that a tensor on the emulator starts."""
        address = tensor.data_ptr()
        found = [launch.buffers[address] for launch in self.launches if address in launch.buffers]
        return _sum(found[0].size if found else 0, found)


def _sum(size: int, parts: list[Traffic]) -> Traffic:
    return Traffic(
        size,
        sum(part.loaded for part in parts),
        sum(part.stored for part in parts),
        sum(part.atomics for part in parts),
    )
