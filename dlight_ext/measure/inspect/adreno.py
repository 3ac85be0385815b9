"""Machine-code figures of the OpenCL kernels that a function launches. Needs no phone."""

import contextlib
import itertools
import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import tvm
from tvm.target import Target

from dlight_ext import tir
from dlight_ext.devices import mesa
from dlight_ext.errors import DeviceError, InputError
from dlight_ext.measure.inspect import ir3, valhall
from dlight_ext.measure.inspect.alignment import Level, executed
from dlight_ext.measure.inspect.cache_lines import lines_per_step
from dlight_ext.measure.inspect.launches import Launch, known_values, trace_launches
from dlight_ext.measure.inspect.nests import Instruction, Kernel, count_slots
from dlight_ext.options import Options
from dlight_ext.tir import tirx
from dlight_ext.workloads.kinds import Workload
from dlight_ext.workloads.linear import LinearWorkload

Figures = dict[str, Any]
# Of an Adreno's core.
_LOCAL_BYTES = 32 * 1024


class MesaCounter:
    """Follows the function's loops, and reads Mesa's code. docs/inspect.md has the keys."""

    needs_emulator_process = False
    _driver, _read = mesa.ADRENO, staticmethod(ir3.read_kernel)

    def __init__(self, target: Target, options: Options, gpu: int | None = None) -> None:
        self._target, self._gpu = target, gpu or self._driver.default_gpu
        self._chip = self._driver.chip(gpu)
        self._compiler = mesa.Mesa.find(self._driver)

    def about(self) -> Figures:
        return {"chip": self._chip, "gpu": self._gpu, "compiler": self._compiler.version}

    def figures(self, func: tirx.PrimFunc, workload: Workload, rows: int) -> Figures:
        if not (macs := workload.macs(rows)):
            raise InputError(f"this --kernel does not go with a target for {self._driver.family}")
        with tvm.transform.PassContext(config={"tirx.disable_cse_tir": True}):  # as MLC-LLM builds
            launches = trace_launches(
                func, self._target, known_values(func, workload.outline(rows))
            )
        if not launches:
            raise DeviceError("the function launches no kernel")
        compiled = self._compiler.compile({it.kernel: it.source for it in launches}, self._gpu)
        weights = workload.units(rows)
        by_kernel = [[it for it in launches if it.kernel == name] for name in compiled]
        kernels = [
            kernel_figures(own, compiled[own[0].kernel], macs / weights, weights, self._read)
            for own in by_kernel
        ]
        busiest = max(kernels, key=lambda kernel: kernel["multiplications_per_mac"])
        if busiest["multiplications_per_mac"] < 1:
            raise DeviceError(f"the loops of {busiest['name']} do not match those of its source")
        launch, lines = by_kernel[kernels.index(busiest)][0], None
        # An image's texels lie where the driver puts them.
        if isinstance(workload, LinearWorkload) and "image2d" not in launch.source:
            with contextlib.suppress(DeviceError):  # Rows that are looked up depend on the data.
                lines = lines_per_step(launch, workload.k)
        return {
            **{key: it for key, it in busiest.items() if key not in ("name", "grid", "block")},
            "kernel": busiest["name"],
            "all_slots_per_weight": sum(kernel["all_slots_per_weight"] for kernel in kernels),
            "bytes_loaded": sum(kernel["bytes_loaded"] for kernel in kernels),
            "source_bytes": sum(kernel["source_bytes"] for kernel in kernels),
            "threads": math.prod(busiest["grid"] + busiest["block"]),
            "cache_lines": lines,
            "kernels": kernels,
        }


class MaliCounter(MesaCounter):
    _driver, _read = mesa.MALI, staticmethod(valhall.read_kernel)


def kernel_figures(
    launches: Sequence[Launch],
    compiled: mesa.Compiled,
    rows: float,
    weights: int,
    read: Callable[[str], Kernel] = ir3.read_kernel,
) -> Figures:
    """The machine code says what a pass through a loop costs, and the source how many are made.

    The useful work is the layer's own, so that padding and decoding count as costs.
    """
    kernel, launch = read(compiled.listing), launches[0]
    levels: list[Level] = []
    hot: list[Level] = []
    for outside, *nests in (executed(launch.body, kernel.code) for launch in launches):
        levels += [level for nest in (outside, *nests) for level in nest]
        # With the loops around the hottest: a kernel may decode in an outer one.
        hot += max(nests, key=lambda nest: _total(nest, lambda it: it.products), default=outside)
    looped: Counter[str] = Counter()
    for code, passes in hot:
        looped.update(
            {opcode: round(count * passes) for opcode, count in count_slots(code).items()}
        )
    per_weight, loads = looped.total() / weights, _total(hot, lambda it: it.loaded > 0)
    return {
        "name": launch.kernel,
        "grid": launch.grid,
        "block": launch.block,
        "instructions": kernel.instructions,
        "slots_per_mac": per_weight / rows,
        "slots_per_weight": per_weight,
        "instructions_per_weight": per_weight,
        "all_slots_per_weight": _total(levels, lambda it: it.slots + it.nops) / weights,
        "macs_per_load": rows * weights / loads if loads else None,
        "bytes_loaded": round(_total(levels, lambda it: it.loaded)),
        "multiplications_per_mac": _total(levels, lambda it: it.products) / (rows * weights),
        "hot_loop": {opcode: count / weights for opcode, count in looped.most_common()},
        "barriers": round(
            _total(levels, _is_barrier) / math.prod(launch.grid + launch.block) / len(launches)
        ),
        "source_bytes": len(launch.source.encode()),
        "bytes_in_flight": _most_in_flight(levels),
        "registers": kernel.registers,
        "waves": _waves(kernel, launch),
        "private_bytes": compiled.private_bytes,
        "spill_bytes": compiled.private_bytes,
    }


def _waves(kernel: Kernel, launch: Launch) -> int:
    """Mesa forgets local memory unless a kernel states its work-group, and then rounds up."""
    body = tir.find(launch.walk.func.body, tirx.AllocBuffer) if launch.walk else []
    local = tir.bytes_in((it.buffer for it in body), "shared")
    if not (local and kernel.wave_threads):
        return kernel.waves
    per_group = -(-math.prod(launch.block) // kernel.wave_threads)
    return min(kernel.waves, _LOCAL_BYTES // local * per_group)


def _is_barrier(instruction: Instruction) -> bool:
    return instruction.opcode.lower().startswith("bar")


def _most_in_flight(levels: list[Level]) -> int | None:
    """The most bytes that a thread loads between two waits, where the code shows its waits."""
    code = [it for each, passes in levels if passes for it in each]
    pending = itertools.accumulate(code, lambda n, it: it.loaded + n * (not it.waits), initial=0)
    return max(pending) if any(it.waits for it in code) else None


def _total(levels: list[Level], measure: Callable[[Instruction], int]) -> float:
    return sum(sum(map(measure, code)) * passes for code, passes in levels)
