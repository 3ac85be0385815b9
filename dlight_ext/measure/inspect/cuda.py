"""Machine-code figures of the CUDA kernels that one function launches. Needs no GPU."""

import heapq
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np
import tvm
from tvm.target import Target

from dlight_ext import tir
from dlight_ext.devices import cuda, cuda_compiler, emulator
from dlight_ext.errors import DeviceError, DlightExtError, InputError
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.gpu.function import assemble
from dlight_ext.measure import sides
from dlight_ext.measure.inspect import sass
from dlight_ext.measure.inspect.sass_profile import WARP_SIZE, profile
from dlight_ext.options import Options
from dlight_ext.pipeline.apply import ApplyRules, ApplyStock, recorded_decisions
from dlight_ext.rules.stock import low_batch_branches
from dlight_ext.targets import parse_target
from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.indexing import IndexWorkload
from dlight_ext.workloads.kinds import kernel_workload
from dlight_ext.workloads.linear import LinearWorkload

Figures = dict[str, Any]

# Up to here stock never reaches its matmul, whose tensor intrinsics take long to import.
_MOST_LOW_BATCH_ROWS = 8
_OF_THE_BUSIEST_KERNEL = ("instructions_per_weight", "hot_loop", "load_bits", "shared_bytes")


def inspect_shape(
    target: Target, quantization: str, shape: Sequence[int], kernel: str = "linear"
) -> Figures:
    """The report of `dlight-ext inspect`. A side that cannot run has an `error` and no figures."""
    if target.kind.name != "cuda":
        raise InputError(
            f"inspect reads Adreno's and CUDA's machine code, and the target is "
            f"{target.kind.name}: pass --target adreno, cuda or one such as cuda:sm_90"
        )
    weight_format, m = get_quantization(quantization), shape[0]
    workload = kernel_workload(kernel, weight_format, tuple(shape), target)
    workload.prim_func()  # A shape that the format cannot store is the user's error, not a side's.
    options = Options.current()
    sm_count = chip_for(target, options).sm_count
    report: Figures = {
        "target": str(target),
        "quantization": weight_format.name,
        "kernel": kernel,
        "shape": list(shape),
        "options": asdict(options),
        "compiler": cuda_compiler.compiler_version(),
        "sm_count": sm_count,
    }
    if cuda.has_nvidia_driver():
        return {**_in_a_process_without_the_driver(report), "options": report["options"]}
    for side in sides.SIDES:
        try:
            with sides.building(side):
                if isinstance(workload, IndexWorkload):
                    report[side] = _inspect_indexing(workload, m, target, side, sm_count)
                else:
                    assert isinstance(workload, LinearWorkload)
                    report[side] = inspect_linear(workload, m, target, **sides.options_of(side))
        except (sides.BuildError, cuda_compiler.CompileError, DeviceError) as error:
            report[side] = {"error": str(error)}
    return report


def inspect_linear(
    workload: LinearWorkload, rows: int, target: str | Target, **options: Any
) -> Figures:
    """One side's figures, which docs/emulator.md defines. `enabled=False` gives stock's."""
    target = parse_target(target)
    func = workload.prim_func().with_attr("global_symbol", "main")
    mod, rule = _schedule(func, rows, target, options)
    sm_count = chip_for(target, Options.current(**options)).sm_count
    return {"rule": rule, **inspect_scheduled(mod["main"], workload, rows, target, sm_count)}


def inspect_scheduled(
    func: tirx.PrimFunc, workload: LinearWorkload, rows: int, target: Target, sm_count: int
) -> Figures:
    """The figures of the workload's function, however it has been scheduled."""
    figures, counts, tensors = _count(
        func, target, sm_count, workload.n * workload.k, partial(_arguments, func, rows, workload.n)
    )
    stored = tensors[: len(workload.quantization.tensors(workload.n, workload.k))]
    return {
        **figures,
        "weight_reads": sum(counts.traffic(it).loaded for it in stored) / _bytes(stored),
        "minimum_bytes": _bytes(tensors),
    }


def _inspect_indexing(
    workload: IndexWorkload, rows: int, target: Target, side: str, sm_count: int
) -> Figures:
    """The same figures, where a weight is an element that is gathered or added."""
    mod = tvm.IRModule({"main": workload.prim_func().with_attr("global_symbol", "main")})
    mod, decisions = sides.schedule(mod, target, sides.options_of(side))
    sides.require_kernels(mod, side)

    def arguments(device: cuda.Emulator) -> list[tvm.runtime.Tensor]:
        tensors = _arguments(mod["main"], rows, workload.n, device)
        (indices,) = (tensor for tensor in tensors if tensor.dtype == "int32")
        indices.copyfrom(np.random.default_rng(0).integers(0, workload.n, indices.shape, np.int32))
        return tensors

    # The indices decide which branches run, so the arithmetic cannot be left out.
    figures, *_ = _count(mod["main"], target, sm_count, rows * workload.k, arguments, True)
    return {"rule": decisions[0].rule, **figures, "weight_reads": None, "minimum_bytes": None}


def _count(
    func: tirx.PrimFunc,
    target: Target,
    sm_count: int,
    weights: int,
    arguments: Callable[[cuda.Emulator], list[tvm.runtime.Tensor]],
    arithmetic: bool = False,
) -> tuple[Figures, emulator.Counts, list[tvm.runtime.Tensor]]:
    mod = tvm.IRModule({"main": func.with_attr("global_symbol", "main")})
    device = cuda.Emulator(target)
    cubins = []

    def to_ptx(source: str, arch: str) -> str:
        cubins.append(cuda_compiler.compile_cubin(source, arch, with_lines=True))
        return cubins[-1].ptx

    with tvm.transform.PassContext(config={"tirx.disable_cse_tir": True}):  # as MLC-LLM builds
        library = device.compile(mod, target, to_ptx)
    with device.explained_errors("the function failed"):
        tensors = arguments(device)
        with emulator.counting(arithmetic=arithmetic) as counts:
            library["main"](*tensors)
    if not counts.launches:
        raise DeviceError("the function launches no kernel")

    (cubin,) = cubins
    listing = cuda_compiler.disassemble(cubin)
    kernels = [
        _kernel_figures(launch, listing, cubin.report, weights, sm_count)
        for launch in counts.launches
    ]
    busiest = max(kernels, key=lambda kernel: kernel["all_instructions_per_weight"])
    figures = {
        **{key: busiest[key] for key in _OF_THE_BUSIEST_KERNEL},
        "all_instructions_per_weight": sum(it["all_instructions_per_weight"] for it in kernels),
        **{key: max(kernel[key] for kernel in kernels) for key in sass.Resources._fields},
        "sm_utilization": sm_utilization((it.block_work for it in counts.launches), sm_count),
        "bytes_moved": counts.total.loaded + counts.total.stored,
        "atomics": counts.total.atomics,
        "kernels": kernels,
    }
    return figures, counts, tensors


def sm_utilization(launches: Iterable[np.ndarray], sm_count: int) -> float:
    """Mean work per SM over the largest, given the work of each block of each launch.

    Blocks go in order to the SM with the least work, and a launch starts when the last has ended.
    """
    mean = largest = 0.0
    for block_work in launches:
        sms = [0] * sm_count
        for work in block_work.tolist():
            heapq.heapreplace(sms, sms[0] + work)
        mean += sum(sms) / sm_count
        largest += max(sms)
    return mean / largest


def _schedule(
    func: tirx.PrimFunc, rows: int, target: Target, options: dict[str, Any]
) -> tuple[tvm.IRModule, str | None]:
    with target, recorded_decisions() as decisions:
        mod = ApplyRules(**options)(tvm.IRModule({"main": func}))
        if decisions and decisions[0].rule:
            return mod, decisions[0].rule
        if rows <= _MOST_LOW_BATCH_ROWS and (branches := low_batch_branches(func, target)):
            return tvm.IRModule({"main": assemble(func, branches)}), None
        return ApplyStock()(mod), None


def _arguments(
    func: tirx.PrimFunc, rows: int, n: int, device: cuda.Emulator
) -> list[tvm.runtime.Tensor]:
    """Their contents are arbitrary, and decide no branch."""
    buffers = func.params
    sizes = {s for buffer in buffers for s in buffer.shape if isinstance(s, tir.Var)}
    values = {size: n if size.name == "n" else rows for size in sizes}
    return [
        tvm.runtime.empty(
            [values[s] if s in values else int(s) for s in buffer.shape],
            str(buffer.dtype),
            device.tvm_device,
        )
        for buffer in buffers
    ]


def _bytes(tensors: Sequence[tvm.runtime.Tensor]) -> int:
    return sum(int(np.prod(tensor.shape)) * tensor.dtype.itemsize for tensor in tensors)


def _kernel_figures(
    launch: emulator.Launch, listing: str, report: str, weights: int, sm_count: int
) -> Figures:
    issued = profile(launch, sass.basic_blocks(listing, launch.kernel))
    per_hot_weight = WARP_SIZE / (weights * issued.hot_share)
    mnemonics: Counter[str] = Counter()
    widths: Counter[int] = Counter()
    for instruction, count in issued.hot.items():
        mnemonics[instruction.mnemonic] += count
        if bits := instruction.global_load_bits:
            widths[bits] += count
    return {
        "name": launch.kernel,
        "grid": list(launch.grid),
        "block": list(launch.block),
        "instructions_per_weight": issued.hot.total() * per_hot_weight,
        "all_instructions_per_weight": issued.whole.total() * WARP_SIZE / weights,
        "hot_loop": {name: count * per_hot_weight for name, count in mnemonics.most_common()},
        "load_bits": {str(bits): widths[bits] / widths.total() for bits in sorted(widths)[::-1]},
        **sass.resources(report, launch.kernel)._asdict(),
        "shared_bytes": launch.shared_bytes,
        "sm_utilization": sm_utilization([launch.block_work], sm_count),
    }


def _in_a_process_without_the_driver(request: Figures) -> Figures:
    done = subprocess.run(
        [sys.executable, "-P", "-m", "dlight_ext.measure.inspect.child"],
        input=json.dumps(request),
        stdout=subprocess.PIPE,
        text=True,
        env=emulator.environment(),
    )
    if done.returncode != 0:
        raise DlightExtError(f"the emulator's process ended with status {done.returncode}")
    return dict(json.loads(done.stdout.splitlines()[-1]))
