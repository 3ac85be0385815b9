"""Machine-code figures of the CUDA kernels that one function launches. Needs no GPU."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import tvm
from tvm.target import Target

from dlight_ext.devices import cuda, cuda_compiler, emulator
from dlight_ext.environment import nvidia_driver
from dlight_ext.errors import DeviceError, InputError
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.measure.inspect import sass
from dlight_ext.measure.inspect.sass_profile import WARP_SIZE, profile
from dlight_ext.options import Options
from dlight_ext.tir import tirx
from dlight_ext.workloads.kinds import Workload

Figures = dict[str, Any]

_OF_THE_BUSIEST_KERNEL = (
    "instructions_per_weight",
    "hot_loop",
    "load_bits",
    "shared_bytes",
    "sm_bytes_in_flight",
)
_SM_REGISTERS, _SM_THREADS = 65536, 1536


class SassCounter:
    """Runs the function on the emulator, and reads NVIDIA's code. docs/inspect.md has the keys."""

    def __init__(self, target: Target, options: Options, gpu: int | None = None) -> None:
        if gpu is not None:
            raise InputError("--gpu goes with --target adreno")
        self._target, self._sm_count = target, chip_for(target, options).sm_count
        self.needs_emulator_process = nvidia_driver.is_real()

    def about(self) -> Figures:
        return {
            "chip": f"{self._target.attrs.get('arch')} with {self._sm_count} SMs",
            "compiler": cuda_compiler.compiler_version(),
            "sm_count": self._sm_count,
        }

    def figures(self, func: tirx.PrimFunc, workload: Workload, rows: int) -> Figures:
        arrays = workload.outline(rows)
        figures, counts, tensors = _count(
            func, self._target, self._sm_count, workload.units(rows), arrays, workload.is_steered
        )
        stored = tensors[: workload.weight_arrays]
        loaded = sum(counts.traffic(tensor).loaded for tensor in stored)
        per_weight = sum(figures["hot_loop"].get(name, 0) for name in sass.GLOBAL_LOADS)
        loads = per_weight * workload.units(rows)
        # Only the weights' share counts, as activations come from a cache.
        asked = loads * sum(int(bits) / 8 * share for bits, share in figures["load_bits"].items())
        in_flight = round(figures["sm_bytes_in_flight"] * min(loaded / max(asked, 1), 1))
        return {
            **figures,
            "sm_bytes_in_flight": None if "LDGSTS" in figures["hot_loop"] else in_flight or None,
            "macs_per_load": workload.macs(rows) / loads if workload.macs(rows) and loads else None,
            "weight_reads": loaded / _bytes(stored) if stored else None,
            "minimum_bytes": _bytes(tensors) if stored else None,
        }


def _count(
    func: tirx.PrimFunc,
    target: Target,
    sm_count: int,
    weights: int,
    arrays: Sequence[np.ndarray],
    arithmetic: bool,
) -> tuple[Figures, emulator.Counts, list[tvm.runtime.Tensor]]:
    mod = tvm.IRModule({"main": func.with_attr("global_symbol", "main")})
    device = cuda.Emulator(target, sm_count)
    cubins = []

    def to_ptx(source: str, arch: str) -> str:
        cubins.append(cuda_compiler.compile_cubin(source, arch, with_lines=True))
        return cubins[-1].ptx

    with tvm.transform.PassContext(config={"tirx.disable_cse_tir": True}):  # as MLC-LLM builds
        library = device.compile(mod, target, to_ptx)
    with device.explained_errors("the function failed"):
        tensors = [device.tensor(it) if isinstance(it, np.ndarray) else it for it in arrays]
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
        "bytes_loaded": counts.total.loaded,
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


def _bytes(tensors: Sequence[tvm.runtime.Tensor]) -> int:
    return sum(int(np.prod(tensor.shape)) * tensor.dtype.itemsize for tensor in tensors)


def _kernel_figures(
    launch: emulator.Launch, listing: str, report: str, weights: int, sm_count: int
) -> Figures:
    blocks, resources = (
        sass.basic_blocks(listing, launch.kernel),
        sass.resources(report, launch.kernel),
    )
    issued, threads = profile(launch, blocks), math.prod(launch.block)
    room = min(_SM_REGISTERS // (-(-resources.registers // 8) * 8), _SM_THREADS) // threads
    resident = min(max(room, 1), math.prod(launch.grid) / sm_count) * threads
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
        **resources._asdict(),
        "sm_bytes_in_flight": round(sass.most_in_flight(blocks) * resident),
        "shared_bytes": launch.shared_bytes,
        "sm_utilization": sm_utilization([launch.block_work], sm_count),
    }
