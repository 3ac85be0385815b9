"""A kernel that has been loaded: the limits of its launches, and running one."""

import ctypes
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dlight_ext.devices.emulator import abi, library
from dlight_ext.devices.emulator.counts import Counts, Launch, Traffic
from dlight_ext.devices.emulator.program import Program, Table
from dlight_ext.devices.emulator.skeleton import skeleton
from dlight_ext.errors import DeviceError

MAX_THREADS = 1024
DEFAULT_SHARED_BYTES = 48 * 1024
_MAX_BLOCK = (1024, 1024, 64)
_MAX_GRID = (2**31 - 1, 65535, 65535)
_MAX_PARAM_BYTES = 32764
# From the CUDA programming guide, and apart from the rules' own table, which this one checks.
_SHARED_KIB = {0: 48, 70: 96, 75: 64, 80: 163, 86: 99, 87: 163, 89: 99, 90: 227, 120: 99}


@dataclass(frozen=True)
class Mode:
    """How launches run. See the package's context managers."""

    reverse: bool = False
    arithmetic: bool = True
    checks_races: bool = True
    counts: tuple[Counts, ...] = ()


@dataclass(frozen=True)
class Request:
    grid: tuple[int, ...]
    block: tuple[int, ...]
    dynamic_shared_bytes: int
    params: bytes


def shared_limit(arch: int) -> int:
    """The most shared memory that one block can have."""
    return 1024 * _SHARED_KIB[max(known for known in _SHARED_KIB if known <= arch)]


class Function:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._name, self._arch = program.kernel.name, program.kernel.arch
        self._static_bytes = sum(program.shared_sizes)
        self._check("bytes of static shared memory", self._static_bytes, DEFAULT_SHARED_BYTES)
        self._check("bytes of parameters", program.param_bytes, _MAX_PARAM_BYTES)
        self._allowed_shared_bytes = DEFAULT_SHARED_BYTES

    def allow_shared(self, dynamic_bytes: int) -> None:
        total = self._static_bytes + dynamic_bytes
        self._check("bytes of shared memory", total, shared_limit(self._arch))
        self._allowed_shared_bytes = total

    def launch(self, request: Request, mode: Mode) -> None:
        shared_bytes = self._static_bytes + request.dynamic_shared_bytes
        self._check("bytes of shared memory", shared_bytes, shared_limit(self._arch))
        self._check("bytes of shared memory unannounced", shared_bytes, self._allowed_shared_bytes)
        self._check_sizes(request)
        table, stand_ins = self._whole if mode.arithmetic else self._skeleton
        constants = table.constants.copy()
        constants[:7] = (*request.block, *request.grid, request.dynamic_shared_bytes)
        shared = np.array([request.dynamic_shared_bytes, *self.program.shared_sizes[1:]], np.int64)
        shared_starts = np.array(self.program.shared_starts, np.int64)
        warp_counts, thread_counts = np.zeros((2, len(table.code)), np.int64)
        block_work = np.zeros(math.prod(request.grid), np.int64)
        stored_params = np.array(self.program.stored_params, np.int64)
        launch = abi.Launch(
            code=table.code.ctypes.data,
            rows=table.rows,
            constants=constants.ctypes.data,
            constant_count=len(constants),
            shared_starts=shared_starts.ctypes.data,
            shared_sizes=shared.ctypes.data,
            shared_count=len(shared),
            local_bytes=self.program.local_bytes,
            params=request.params,
            param_bytes=len(request.params),
            grid=request.grid,
            block=request.block,
            registers=self.program.kernel.thread_registers or 0,
            has_wgmma=self.program.has_wgmma,
            reverse=mode.reverse,
            counting=bool(mode.counts),
            checks_races=mode.checks_races and mode.arithmetic,
            stored_params=stored_params.ctypes.data,
            stored_param_count=len(stored_params),
            warp_counts=warp_counts.ctypes.data,
            lane_counts=thread_counts.ctypes.data,
            block_work=block_work.ctypes.data,
        )
        buffers = {}

        def note(pointer: "ctypes._Pointer[abi.Allocation]") -> None:
            it = pointer.contents
            buffers[it.address] = Traffic(it.size, it.loaded, it.stored, it.atomics)

        if not library.load().emulator_run(ctypes.byref(launch), abi.Report(note)):
            raise DeviceError(self._fault(launch, table, request))
        for counts in mode.counts:
            counts.launches.append(
                Launch(
                    *(self.program, request.grid, request.block, shared_bytes),
                    *(buffers, launch.bank_conflicts if mode.arithmetic else 0),
                    *(warp_counts[stand_ins], thread_counts[stand_ins], block_work),
                )
            )

    @cached_property
    def _whole(self) -> tuple[Table, np.ndarray]:
        return Table(self.program.instructions), np.arange(len(self.program.instructions))

    @cached_property
    def _skeleton(self) -> tuple[Table, np.ndarray]:
        instructions, stand_ins = skeleton(self.program.instructions)
        return Table(instructions), np.array(stand_ins)

    def _fault(self, launch: abi.Launch, table: Table, request: Request) -> str:
        places = [
            self._name,
            f"block {_coordinates(launch.fault_block, request.grid)}",
            f"thread {_coordinates(launch.fault_thread, request.block)}",
            f"at `{table.instructions[launch.fault_instruction].statement}`",
        ]
        if launch.earlier_instruction >= 0:
            places.append(f"after `{table.instructions[launch.earlier_instruction].statement}`")
        return f"{launch.fault.decode()} ({', '.join(places)})"

    def _check_sizes(self, request: Request) -> None:
        if 0 in (*request.grid, *request.block):
            raise DeviceError(f"{self._name} is launched with no threads")
        bound = min(self.program.kernel.max_threads or MAX_THREADS, MAX_THREADS)
        self._check("threads a block", math.prod(request.block), bound)
        for axis, name in enumerate("xyz"):
            self._check(f"threads along {name}", request.block[axis], _MAX_BLOCK[axis])
            self._check(f"blocks along {name}", request.grid[axis], _MAX_GRID[axis])

    def _check(self, what: str, wanted: int, limit: int) -> None:
        if wanted > limit:
            raise DeviceError(
                f"{self._name} asks for {wanted} {what}: its limit on sm_{self._arch} is {limit}"
            )


def _coordinates(index: int, sizes: tuple[int, ...]) -> str:
    return ",".join(map(str, np.unravel_index(index, sizes, order="F")))
