"""Machine-code figures of the OpenCL kernels that a function launches. Needs no phone."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import tvm
from tvm.target import Target

from dlight_ext.devices import mesa
from dlight_ext.errors import DeviceError, InputError
from dlight_ext.measure.inspect import ir3, valhall
from dlight_ext.measure.inspect.cache_lines import lines_per_step
from dlight_ext.measure.inspect.launches import Launch, trace_launches
from dlight_ext.measure.inspect.nests import Kernel, count_slots
from dlight_ext.options import Options
from dlight_ext.tir import tirx
from dlight_ext.workloads.kinds import Workload
from dlight_ext.workloads.linear import LinearWorkload

Figures = dict[str, Any]


class MesaCounter:
    """Follows the function's loops, and reads Mesa's code. docs/adreno-code.md has the keys."""

    needs_emulator_process = False
    _driver, _read = mesa.ADRENO, staticmethod(ir3.read_kernel)

    def __init__(self, target: Target, options: Options, gpu: int | None = None) -> None:
        self._target, self._gpu = target, gpu or self._driver.default_gpu
        self._chip = self._driver.chip(gpu)
        self._compiler = mesa.Mesa.find(self._driver)

    def about(self) -> Figures:
        return {"chip": self._chip, "gpu": self._gpu, "compiler": self._compiler.version}

    def figures(self, func: tirx.PrimFunc, workload: Workload, rows: int) -> Figures:
        if workload.is_steered:
            raise InputError(f"this --kernel does not go with a target for {self._driver.family}")
        with tvm.transform.PassContext(config={"tirx.disable_cse_tir": True}):  # as MLC-LLM builds
            launches = trace_launches(func, self._target, {"m": rows, "n": workload.n})
        if not launches:
            raise DeviceError("the function launches no kernel")
        compiled = self._compiler.compile({it.kernel: it.source for it in launches}, self._gpu)
        weights = workload.units(rows)
        kernels = [
            kernel_figures(it, compiled[it.kernel], rows, weights, self._read) for it in launches
        ]
        busiest = max(kernels, key=lambda kernel: kernel["multiplications_per_mac"])
        if busiest["multiplications_per_mac"] < 1:
            raise DeviceError(f"the loops of {busiest['name']} do not match those of its source")
        lines = None
        if isinstance(workload, LinearWorkload):
            lines = lines_per_step(launches[kernels.index(busiest)], workload.k)
        return {
            **{key: it for key, it in busiest.items() if key not in ("name", "grid", "block")},
            "kernel": busiest["name"],
            "all_slots_per_weight": sum(kernel["all_slots_per_weight"] for kernel in kernels),
            "bytes_loaded": sum(kernel["bytes_loaded"] for kernel in kernels),
            "cache_lines": lines,
            "kernels": kernels,
        }


class MaliCounter(MesaCounter):
    _driver, _read = mesa.MALI, staticmethod(valhall.read_kernel)


def kernel_figures(
    launch: Launch,
    compiled: mesa.Compiled,
    rows: int,
    weights: int,
    read: Callable[[str], Kernel] = ir3.read_kernel,
) -> Figures:
    """The machine code says what a pass through a loop costs, and the source how many are made.

    The useful work is the layer's own, so that padding and decoding count as costs. Mesa unrolls
    loops whole and from the inside, which leaves the outer ones matching the source's.
    """
    kernel = read(compiled.listing)
    nest = kernel.levels[: len(launch.passes)]
    # A loop that the source lacks, such as the compiler's own for a division, counts once.
    nest[-1] = [it for level in kernel.levels[len(nest) - 1 :] for it in level]
    levels = list(zip(nest, launch.passes, strict=False))
    # All the loops: a kernel may decode in an outer one.
    looped: Counter[str] = Counter()
    loads = 0
    for code, passes in levels[1:] or levels:
        looped.update({opcode: count * passes for opcode, count in count_slots(code).items()})
        loads += passes * sum(it.loaded > 0 for it in code)
    per_weight = looped.total() / weights
    executed = [(it, passes) for code, passes in levels for it in code]
    products = sum(it.products * passes for it, passes in executed)
    return {
        "name": launch.kernel,
        "grid": launch.grid,
        "block": launch.block,
        "instructions": kernel.instructions,
        "slots_per_mac": per_weight / rows,
        "slots_per_weight": per_weight,
        "instructions_per_weight": per_weight,
        "all_slots_per_weight": sum((it.slots + it.nops) * count for it, count in executed)
        / weights,
        "macs_per_load": rows * weights / loads if loads else None,
        "bytes_loaded": sum(it.loaded * passes for it, passes in executed),
        "multiplications_per_mac": products / (rows * weights),
        "hot_loop": {opcode: count / weights for opcode, count in looped.most_common()},
        "registers": kernel.registers,
        "waves": kernel.waves,
        "private_bytes": compiled.private_bytes,
        "spill_bytes": compiled.private_bytes,
    }
