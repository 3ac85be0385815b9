"""Each side of a workload, scheduled and handed to its chip's counter."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol

from dlight_ext import targets, tir
from dlight_ext.devices import emulator
from dlight_ext.devices.cuda_compiler import CompileError
from dlight_ext.errors import DeviceError, InputError
from dlight_ext.gpu.function import assemble
from dlight_ext.measure import sides
from dlight_ext.measure.inspect.adreno import MaliCounter, MesaCounter
from dlight_ext.measure.inspect.cuda import SassCounter
from dlight_ext.measure.kit.results import ratio
from dlight_ext.options import Options
from dlight_ext.patterns import Refusal
from dlight_ext.rules.catalog import compile_function
from dlight_ext.rules.stock import LOW_BATCH_ROWS, low_batch_branches, whole_function
from dlight_ext.support.child import Child
from dlight_ext.tir import Target, tirx
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.kinds import Shape, Workload, kernel_workload, rows_of
from dlight_ext.workloads.linear import LinearWorkload

Figures = dict[str, Any]


class Counter(Protocol):
    """Made from a target, the options, and `--gpu`, which it may refuse."""

    @property
    def needs_emulator_process(self) -> bool:
        """Whether this process has a real driver where the emulator has to be."""

    def about(self) -> Figures:
        """The report's keys for the chip and its compiler. `chip` names it for people."""

    def figures(self, func: tirx.PrimFunc, workload: Workload, rows: int) -> Figures:
        """Of the workload's function, however it has been scheduled."""


# By `targets.chip_family`.
_COUNTERS: dict[str, Callable[..., Counter]] = {
    "adreno": MesaCounter,
    "cuda": SassCounter,
    "mali": MaliCounter,
}


def counter_for(
    target: Target, options: Options, gpu: int | None = None, sms: int | None = None
) -> Counter:
    """`sms` are those of the card that it counts on, whatever the function was built for."""
    if (family := targets.chip_family(target)) not in _COUNTERS:
        raise InputError(
            f"inspect cannot read the machine code of {family}: "
            f"pass --target {', '.join(_COUNTERS)} or one such as cuda:sm_90a"
        )
    if sms is not None and family != "cuda":
        raise InputError("--sms goes with a CUDA target")
    return _COUNTERS[family](target, replace(options, sm_count=sms or options.sm_count), gpu)


def inspect_shape(
    target: Target,
    quantization: str | None,
    shape: Shape,
    kernel: str = "linear",
    gpu: int | None = None,
    static: bool = False,
    sms: int | None = None,
) -> Figures:
    """The report of `dlight-ext inspect`. A side that fails has an `error` and no figures."""
    workload = kernel_workload(kernel, get_quantization(quantization), tuple(shape), target)
    if static:
        if not isinstance(workload, LinearWorkload):
            raise InputError("--static goes with --kernel linear")
        workload = replace(workload, leading=(1, shape[0]))
    workload.prim_func()  # A shape that the format cannot store is the user's error, not a side's.
    counter = counter_for(target, Options.current(), gpu, sms)
    report = {**sides.settings(target, workload.quantization.name), **counter.about()}
    report |= {"kernel": kernel, "shape": list(shape), "static": static}
    arguments = workload, rows_of(kernel, shape), str(target), gpu, report.get("sm_count")
    if not counter.needs_emulator_process:
        return report | _both_sides(*arguments)
    with Child("the emulator's process", environment=emulator.environment()) as child:
        return report | child.call(_both_sides, *arguments)


def _both_sides(
    workload: Workload, rows: int, target: str, gpu: int | None, sms: int | None
) -> Figures:
    found = {}
    for side in sides.SIDES:
        try:
            with sides.building(side):
                found[side] = inspect_linear(
                    workload, rows, target, gpu, sms, **sides.options_of(side)
                )
        except (sides.BuildError, Refusal, CompileError, DeviceError) as error:
            found[side] = {"error": str(error)}
    return found


def inspect_linear(
    workload: Workload,
    rows: int,
    target: str | Target,
    gpu: int | None = None,
    sms: int | None = None,
    **options: Any,
) -> Figures:
    """One side's figures for any workload. `enabled=False` gives stock's."""
    target, chosen = targets.parse_target(target), Options.current(**options)
    func = workload.prim_func().with_attr("global_symbol", "main")
    with target:
        compiled = compile_function(func, target, chosen, "main")
    if workload.lacks_stock and not compiled.plan:
        raise Refusal(compiled.decision.reason if chosen.enabled else workload.lacks_stock)
    scheduled = compiled.scheduled if compiled.plan else _stock(func, rows, target)
    counter = counter_for(target, chosen, gpu, sms)
    figures = counter.figures(
        scheduled if compiled.plan else workload.as_counted(scheduled), workload, rows
    )
    per_unit = figures.get("all_slots_per_weight") or figures["all_instructions_per_weight"]
    per_mac = ratio(per_unit * workload.units(rows), workload.macs(rows))
    return {"rule": compiled.decision.rule, "instructions_per_mac": per_mac, **figures}


def _stock(func: tirx.PrimFunc, rows: int, target: Target) -> tirx.PrimFunc:
    """A call of few rows never reaches stock's matmul, which takes long to schedule."""
    if tir.is_scheduled(func):
        return func
    branches = low_batch_branches(func, target) if rows <= LOW_BATCH_ROWS else []
    return assemble(func, branches) if branches else whole_function(func, target)
