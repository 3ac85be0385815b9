"""Single kernels, with stock Dlight and with our rules: checked against float64, then timed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import tvm
from tvm.target import Target

from dlight_ext.devices import Device
from dlight_ext.errors import DeviceError
from dlight_ext.measure import sides
from dlight_ext.measure.check.case import Case
from dlight_ext.measure.check.session import Session
from dlight_ext.measure.check.spans import spans
from dlight_ext.measure.kit.results import Measured, shape_report, time_sides
from dlight_ext.measure.progress import track
from dlight_ext.measure.sides import OURS, SIDES, STOCK
from dlight_ext.options import Options
from dlight_ext.pipeline.shares import Work
from dlight_ext.rules.catalog import compile_function
from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import Quantization
from dlight_ext.workloads.kinds import (
    KERNELS,
    Shape,
    Workload,
    kernel_workload,
    named_sizes,
    rows_of,
)


def function_name(kernel: str, shape: Shape) -> str:
    return f"{kernel}_{'x'.join(map(str, shape))}"


def shapes_module(
    kernel: str, quantization: Quantization, shapes: Sequence[Shape], target: Target
) -> tvm.IRModule:
    """A function for each shape. Its row count is symbolic, as in a model: M picks the branch."""
    functions = {}
    for shape in shapes:
        func = kernel_workload(kernel, quantization, shape, target).prim_func()
        name = function_name(kernel, shape)
        functions[name] = func.with_attr("global_symbol", name)
    return tvm.IRModule(functions)


def shapes_work(
    kernel: str, quantization: Quantization, shapes: Sequence[Shape], target: Target
) -> Work:
    """Of one call of each function of `shapes_module`."""
    work = Work()
    for shape in dict.fromkeys(shapes):
        workload, name = (
            kernel_workload(kernel, quantization, shape, target),
            function_name(kernel, shape),
        )
        work.macs[name] = workload.macs(rows := rows_of(kernel, shape))
        work.rows[name].add(rows)
        work.weights[name] = workload.units(rows) * (KERNELS[kernel].unit == "weight")
    return work


def schedule(
    workload: Workload, target: Target, **options: Any
) -> tuple[tirx.PrimFunc, dict[str, str | None]]:
    """Its function, by our rules or else by stock's, and what a report says of that choice."""
    if workload.lacks_stock and not options.get("enabled", True):
        raise sides.BuildError(workload.lacks_stock)
    mod = tvm.IRModule({"main": workload.prim_func().with_attr("global_symbol", "main")})
    mod, decisions = sides.schedule(mod, target, options)
    return mod["main"], {key: getattr(it, key) for it in decisions for key in ("rule", "reason")}


def whose_kernels(side: str, case: Case, target: Target) -> str:
    """A function of ours may hold stock's kernels for some row counts."""
    if side == STOCK:
        return STOCK
    with target:
        compiled = compile_function(case.func, target, Options.current())
    found = spans(compiled, case.columns) if compiled.plan else []
    return next((span.side for span in found if span.serves(case.rows)), STOCK)


@dataclass
class ShapeBench:
    """`report` has the results so far, even after `run` has raised."""

    shapes: Sequence[Shape]
    target: Target
    quantization: Quantization
    repeats: int
    kernel: str = "linear"
    _results: list[tuple[dict[str, Any], dict[str, Measured]]] = field(default_factory=list)

    def __post_init__(self) -> None:
        # A bad shape is refused before a device is opened.
        shapes_module(self.kernel, self.quantization, self.shapes, self.target)

    @property
    def has_results(self) -> bool:
        return any(side.seconds for _, results in self._results for side in results.values())

    def run(self, device: Device) -> None:
        for shape in track(dict.fromkeys(self.shapes), "Measuring"):
            try:
                self._measure(device, shape)
            except DeviceError as error:
                raise DeviceError(f"{function_name(self.kernel, shape)}: {error}") from error

    def _measure(self, device: Device, shape: Shape) -> None:
        about: dict[str, Any] = {**named_sizes(self.kernel, shape), "rule": None, "reason": None}
        results, libraries = {side: Measured() for side in SIDES}, {}
        self._results.append((about, results))
        workload = kernel_workload(self.kernel, self.quantization, shape, self.target)
        case, session = Case.of(workload, rows_of(self.kernel, shape)), Session(self.target)
        session.open(device)
        session.prepare(case)
        for side in SIDES:
            try:
                with sides.building(side):
                    func, choice = schedule(workload, self.target, **sides.options_of(side))
                about |= choice if side == OURS else {}
                libraries[side] = session.build(func, side)
            except sides.BuildError as failure:
                results[side].failure = str(failure)
                continue
            check = session.check(libraries[side], whose_kernels(side, case, self.target))
            results[side] = check.measured(side)
        if device.reports_speed:
            time_sides(results, lambda it, n: session.sample(libraries[it], n), self.repeats)

    def report(self, device: Device) -> dict[str, Any]:
        """The JSON document of docs/measuring.md. What was not measured is None."""
        return {
            **sides.conditions(device, self.target, self.quantization.name),
            "kernel": self.kernel,
            "copy_gb_s": None,
            "l2_bytes": None,
            "shapes": [shape_report(*result) for result in self._results],
        }
