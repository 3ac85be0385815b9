"""Machine-code figures of the Adreno kernels that a linear layer launches. Needs no phone."""

from collections import Counter
from typing import Any

import tvm
from tvm.target import Target

from dlight_ext.devices import mesa
from dlight_ext.errors import DeviceError, InputError
from dlight_ext.measure.inspect import ir3
from dlight_ext.measure.inspect.launches import Launch, trace_launches
from dlight_ext.options import Options
from dlight_ext.tir import tirx
from dlight_ext.workloads.kinds import Workload

Figures = dict[str, Any]


class MesaCounter:
    """Follows the function's loops, and reads Mesa's code. docs/adreno-code.md has the keys."""

    needs_emulator_process = False

    def __init__(self, target: Target, options: Options, gpu: int | None = None) -> None:
        self._target, self._gpu = target, gpu or mesa.DEFAULT_GPU
        mesa.check_gpu(self._gpu)
        self._compiler = mesa.Mesa.find()

    def about(self) -> Figures:
        return {"chip": f"Adreno {self._gpu}", "gpu": self._gpu, "compiler": self._compiler.version}

    def figures(self, func: tirx.PrimFunc, workload: Workload, rows: int) -> Figures:
        if workload.is_steered:
            raise InputError("this --kernel does not go with an Adreno target")
        with tvm.transform.PassContext(config={"tirx.disable_cse_tir": True}):  # as MLC-LLM builds
            launches = trace_launches(func, self._target, {"m": rows, "n": workload.n})
        if not launches:
            raise DeviceError("the function launches no kernel")
        compiled = self._compiler.compile({it.kernel: it.source for it in launches}, self._gpu)
        weights = workload.units(rows)
        kernels = [kernel_figures(it, compiled[it.kernel], rows, weights) for it in launches]
        busiest = max(kernels, key=lambda kernel: kernel["multiplications_per_mac"])
        if busiest["multiplications_per_mac"] < 1:
            raise DeviceError(f"the loops of {busiest['name']} do not match those of its source")
        return {
            **{key: it for key, it in busiest.items() if key not in ("name", "grid", "block")},
            "kernel": busiest["name"],
            "all_slots_per_weight": sum(kernel["all_slots_per_weight"] for kernel in kernels),
            "kernels": kernels,
        }


def kernel_figures(launch: Launch, compiled: mesa.Compiled, rows: int, weights: int) -> Figures:
    """The machine code says what a pass through a loop costs, and the source how many are made.

    The useful work is the layer's own, so that padding and decoding count as costs. Mesa unrolls
    loops whole and from the inside, which leaves the outer ones matching the source's.
    """
    kernel = ir3.read_kernel(compiled.listing)
    nest = kernel.nest[: len(launch.passes)]
    # A loop that the source lacks, such as the compiler's own for a division, counts once.
    nest[-1] = sum(kernel.nest[len(nest) - 1 :], Counter())
    levels = list(zip(nest, launch.passes, strict=False))
    # All the loops: a kernel may decode in an outer one.
    looped: Counter[str] = Counter()
    for slots, passes in levels[1:] or levels:
        looped.update({opcode: count * passes for opcode, count in slots.items()})
    per_weight = looped.total() / weights
    products = sum(ir3.multiplications(slots) * count for slots, count in levels)
    return {
        "name": launch.kernel,
        "grid": launch.grid,
        "block": launch.block,
        "instructions": kernel.instructions,
        "slots_per_mac": per_weight / rows,
        "slots_per_weight": per_weight,
        "instructions_per_weight": per_weight,
        "all_slots_per_weight": sum(slots.total() * count for slots, count in levels) / weights,
        "multiplications_per_mac": products / (rows * weights),
        "hot_loop": {opcode: count / weights for opcode, count in looped.most_common()},
        "registers": kernel.registers,
        "waves": kernel.waves,
        "private_bytes": compiled.private_bytes,
        "spill_bytes": compiled.private_bytes,
    }
