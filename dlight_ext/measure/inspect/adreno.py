"""Machine-code figures of the Adreno kernels that a linear layer launches. Needs no phone."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import tvm
from tvm.target import Target

from dlight_ext.devices import mesa
from dlight_ext.errors import DeviceError
from dlight_ext.measure import sides
from dlight_ext.measure.inspect import ir3
from dlight_ext.measure.inspect.launches import Launch, trace_launches
from dlight_ext.targets import parse_target
from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.linear import LinearWorkload

Figures = dict[str, Any]


def inspect_shape(
    target: Target,
    quantization: str,
    shape: Sequence[int],
    gpu: int = mesa.DEFAULT_GPU,
    static: bool = False,
) -> Figures:
    """The report of `dlight-ext inspect`. A side that fails has an `error` and no figures."""
    weight_format, (m, n, k) = get_quantization(quantization), shape
    workload = LinearWorkload(weight_format, n, k, (1, m if static else "m"))
    workload.prim_func()  # A shape that the format cannot store is the user's error, not a side's.
    mesa.check_gpu(gpu)
    report: Figures = {
        **sides.settings(target, weight_format.name),
        "shape": [m, n, k],
        "static": static,
        "gpu": gpu,
        "compiler": mesa.Mesa.find().version,
    }
    for side in sides.SIDES:
        try:
            with sides.building(side):
                report[side] = inspect_linear(workload, m, target, gpu, **sides.options_of(side))
        except (sides.BuildError, DeviceError) as error:
            report[side] = {"error": str(error)}
    return report


def inspect_linear(
    workload: LinearWorkload,
    rows: int,
    target: str | Target = "adreno",
    gpu: int = mesa.DEFAULT_GPU,
    **options: Any,
) -> Figures:
    """One side's figures, which docs/adreno-code.md defines. `enabled=False` gives stock's."""
    target = parse_target(target)
    mod = tvm.IRModule({"main": workload.prim_func().with_attr("global_symbol", "main")})
    mod, decisions = sides.schedule(mod, target, options)
    rule = decisions[0].rule if decisions else None
    return {"rule": rule, **inspect_scheduled(mod["main"], workload, rows, target, gpu)}


def inspect_scheduled(
    func: tirx.PrimFunc,
    workload: LinearWorkload,
    rows: int,
    target: str | Target = "adreno",
    gpu: int = mesa.DEFAULT_GPU,
) -> Figures:
    """The figures of the workload's function, however it has been scheduled."""
    compiler = mesa.Mesa.find()
    sizes = {"n": workload.n, **{size: rows for size in workload.leading if isinstance(size, str)}}
    with tvm.transform.PassContext(config={"tirx.disable_cse_tir": True}):  # as MLC-LLM builds
        launches = trace_launches(func, parse_target(target), sizes)
    if not launches:
        raise DeviceError("the function launches no kernel")
    compiled = compiler.compile({it.kernel: it.source for it in launches}, gpu)
    kernels = [
        kernel_figures(launch, compiled[launch.kernel], rows, workload.n * workload.k)
        for launch in launches
    ]
    busiest = max(kernels, key=lambda kernel: kernel["multiplications_per_mac"])
    if busiest["multiplications_per_mac"] < 1:
        raise DeviceError(f"the loops of {busiest['name']} do not match those of its source")
    return {
        **{key: value for key, value in busiest.items() if key not in ("name", "grid", "block")},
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
