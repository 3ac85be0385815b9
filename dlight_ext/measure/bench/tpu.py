"""Single linears on a TPU, plain XLA's beside ours: compiled and counted, or run and checked."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from dlight_ext.errors import DeviceError, InputError, require
from dlight_ext.measure.bench.shapes import Shape
from dlight_ext.measure.check.case import Case
from dlight_ext.measure.kit.results import OURS, STOCK, shape_report, time_sides
from dlight_ext.measure.progress import track
from dlight_ext.options import Options
from dlight_ext.pipeline.decisions import Decision
from dlight_ext.pipeline.explain import explain
from dlight_ext.tpu import selection, to_jax
from dlight_ext.tpu.chips import DEFAULT_CHIP, Chip, parse_chip
from dlight_ext.tpu.compiler import Job, compile_ahead
from dlight_ext.tpu.settings import OPTIMISATIONS, Settings
from dlight_ext.workloads.formats import Quantization, get_quantization
from dlight_ext.workloads.linear import LinearWorkload
from dlight_ext.workloads.llama.on_tpu import read_config
from dlight_ext.workloads.llama.stateless import StatelessLlama
from dlight_ext.workloads.model_files import ModelFiles

LOWERINGS = {STOCK: "xla", OURS: "auto"}


@dataclass(frozen=True)
class TpuDevice:
    """The chip to plan for. Unless it is attached, Pallas's interpreter runs the kernels."""

    chip: Chip
    is_attached: bool

    @classmethod
    def open(cls, target: str) -> "TpuDevice":
        named = parse_chip(target)
        require("jax", "tpu")
        from dlight_ext.tpu.timing import find_tpu

        attached = find_tpu()
        if attached and named not in (None, attached):
            raise DeviceError(f"the target is {target}, but this machine has a {attached.target}")
        return cls(attached or named or DEFAULT_CHIP, attached is not None)

    @property
    def name(self) -> str:
        return self.chip.device_kind if self.is_attached else "Pallas's interpreter on the CPU"


def explain_model(name: str, target: str, quantization: Quantization) -> list[Decision]:
    return explain_parts(StatelessLlama(read_config(ModelFiles.locate(name)), quantization), target)


def explain_parts(model: StatelessLlama, target: str) -> list[Decision]:
    """Parts that have the same function, such as a norm, give it the same name."""
    decisions = (it for module in model.modules().values() for it in explain(module, target))
    return list({it.function: it for it in decisions}.values())


def inspect_shape(target: str, quantization: str, shape: Shape, shares: bool) -> dict[str, Any]:
    """The JSON document of docs/tpu.md. `shares` also leaves out each optimisation in turn."""
    chip, (m, n, k) = parse_chip(target) or DEFAULT_CHIP, shape
    workload = LinearWorkload(get_quantization(quantization), n, k, ("m",))
    func, settings = workload.prim_func(), Settings(chip, options=Options.current())
    quantizes = selection.match(func, settings).quantizes
    if shares and not quantizes:
        raise InputError(
            "--shares is for w8a8: set DLIGHT_EXT_ACTIVATIONS=int8, and give a format with "
            "per-channel scales, such as q8bf16_channel"
        )
    omitted = {name: (name,) for name in OPTIMISATIONS} | {"all": OPTIMISATIONS} if shares else {}
    variants = {side: replace(settings, lowering=how) for side, how in LOWERINGS.items()}
    variants |= {name: replace(settings, without=names) for name, names in omitted.items()}
    weights = range(len(workload.quantization.tensors(n, k)))
    jobs = [Job(func, variant, {"m": m}, weights) for variant in variants.values()]
    figures = dict(zip(variants, compile_ahead(jobs), strict=True))
    (decision,) = explain(func, chip.target)
    return {
        "target": chip.target,
        "quantization": workload.quantization.name,
        "shape": [m, n, k],
        "options": asdict(settings.options),
        "roofline_seconds": _roofline_seconds(workload, m, chip, quantizes),
        STOCK: {"rule": None, **figures[STOCK]},
        OURS: {"rule": decision.rule, **figures[OURS]},
        "without": {name: figures[name] for name in omitted},
    }


def _roofline_seconds(workload: LinearWorkload, m: int, chip: Chip, is_int8: bool) -> float:
    """The longer of moving each array once and of doing the arithmetic at the peak rate."""
    quantization, n, k = workload.quantization, workload.n, workload.k
    sizes = [(math.prod(tensor.shape), tensor.dtype) for tensor in quantization.tensors(n, k)]
    sizes.append((m * (n + k), quantization.dtype))
    moved = sum(count * np.dtype(dtype).itemsize for count, dtype in sizes)
    rate = chip.int8_ops_per_second if is_int8 else chip.bf16_ops_per_second
    return max(moved / chip.bytes_per_second, 2 * m * n * k / rate)


def bench_shapes(
    target: str, quantization: Quantization, shapes: Sequence[Shape], repeats: int
) -> dict[str, Any]:
    """Without a TPU the kernels run in Pallas's interpreter, and every time is None."""
    device = TpuDevice.open(target)
    chip = device.chip
    return {
        "device": device.name,
        "target": chip.target,
        "quantization": quantization.name,
        "options": asdict(Options.current()),
        "shapes": [
            _bench_shape(chip, quantization, shape, repeats if device.is_attached else 0)
            for shape in track(dict.fromkeys(shapes), "Measuring")
        ],
    }


def _bench_shape(
    chip: Chip, quantization: Quantization, shape: Shape, repeats: int
) -> dict[str, Any]:
    from dlight_ext.tpu.timing import PreparedCall

    m, n, k = shape
    case = Case.of(LinearWorkload(quantization, n, k, ("m",)), m)
    trial, (decision,) = case.trial(OURS), explain(case.func, chip.target)
    *weights, x, _ = trial.arguments
    sides, calls = {}, {}
    for side, lowering in LOWERINGS.items():
        function = to_jax(case.func, lowering=lowering, target=chip.target)
        calls[side] = PreparedCall(function, weights, x)
        found = dict.fromkeys(trial.expected, calls[side].result())
        # XLA sums in float32 as we do, so both get our tolerance.
        sides[side] = case.judge(trial, found, chip.target, OURS).measured(side)
    if repeats:
        time_sides(sides, lambda side, count: calls[side].seconds(count), repeats)
    about = {"m": m, "n": n, "k": k, "rule": decision.rule, "reason": decision.reason}
    return shape_report(about, sides)
