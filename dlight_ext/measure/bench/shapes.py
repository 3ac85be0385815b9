"""Single kernels, with stock Dlight and with our rules: checked against float64, then timed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import tvm
from tvm.target import Target

from dlight_ext.devices import Device
from dlight_ext.measure import sides
from dlight_ext.measure.check import trial
from dlight_ext.measure.check.accuracy import relative_error as _relative_error
from dlight_ext.measure.check.accuracy import sum_tolerance
from dlight_ext.measure.check.spans import spans
from dlight_ext.measure.kit.results import Measured, calls_per_sample, interleaved, shape_report
from dlight_ext.measure.progress import track
from dlight_ext.measure.sides import OURS, SIDES
from dlight_ext.options import Options
from dlight_ext.pipeline.apply import Decision
from dlight_ext.rules.base import compile_function
from dlight_ext.workloads import lowering
from dlight_ext.workloads.formats import Quantization
from dlight_ext.workloads.indexing import IndexWorkload
from dlight_ext.workloads.kinds import Shape, Workload, kernel_workload, named_sizes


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


def tolerance(workload: Workload, side: str, m: int, target: Target) -> float:
    """That of `verify`, for the kernels that run at `m` rows."""
    if isinstance(workload, IndexWorkload) and workload.kernel != "take":
        dtype = workload.quantization.dtype  # A row of the table sums about M / N updates.
        return sum_tolerance(dtype, m / workload.n, dtype)
    if side == OURS and not _runs_ours(workload, m, target):
        side = sides.STOCK
    return trial.tolerance(workload.prim_func(), target, side, m)


def _runs_ours(workload: Workload, m: int, target: Target) -> bool:
    """A function of ours may hold stock's kernels for some row counts."""
    with target:
        compiled = compile_function(workload.prim_func(), target, Options.current())
    found = spans(compiled, workload.n) if compiled.plan else []
    return any(span.serves(m) and span.side == OURS for span in found)


@dataclass
class _Result:
    shape: Shape
    decision: Decision | None = None
    sides: dict[str, Measured] = field(default_factory=lambda: {s: Measured() for s in SIDES})


class ShapeBench:
    """`report` has the results so far, even after `run` has raised."""

    def __init__(
        self,
        shapes: Sequence[Shape],
        target: Target,
        quantization: Quantization,
        repeats: int,
        kernel: str = "linear",
    ) -> None:
        self._target, self._quantization, self._repeats = target, quantization, repeats
        self._kernel = kernel
        self._modules = {
            shape: shapes_module(kernel, quantization, [shape], target) for shape in shapes
        }
        self._results: list[_Result] = []

    @property
    def has_results(self) -> bool:
        return any(side.seconds for result in self._results for side in result.sides.values())

    def run(self, device: Device) -> None:
        for shape in track(self._modules, "Measuring"):
            self._results.append(_Result(shape))
            with device.explained_errors(f"{function_name(self._kernel, shape)} failed"):
                self._measure(device, self._results[-1])

    def _measure(self, device: Device, result: _Result) -> None:
        m, name = result.shape[0], function_name(self._kernel, result.shape)
        workload = kernel_workload(self._kernel, self._quantization, result.shape, self._target)
        arrays = workload.arrays(np.random.default_rng(0), m)
        expected = workload.reference(arrays)
        inputs = [device.tensor(array) for array in arrays[:-1]]
        timed = {}
        for side, measured in result.sides.items():
            try:
                library = self._compile(device, side, result)
            except sides.BuildError as failure:
                measured.failure = str(failure)
                continue
            tensors = [*inputs, device.tensor(arrays[-1])]
            library[name](*tensors)
            error = _relative_error(tensors[-1].numpy(), expected)
            measured.judge(side, error, tolerance(workload, side, m, self._target))
            if measured.failure:
                continue
            (once,) = device.time(library, name, tensors, 1, 1)
            timed[side] = (library, name, tensors, calls_per_sample(once))
        for side in interleaved(list(timed), self._repeats):
            result.sides[side].seconds += device.time(*timed[side], 1)

    def _compile(self, device: Device, side: str, result: _Result) -> tvm.runtime.Module:
        options = sides.options_of(side)
        with sides.building(side):
            mod, decisions = sides.schedule(self._modules[result.shape], self._target, options)
            if side == OURS and decisions:
                result.decision = decisions[0]
            sides.require_kernels(mod, side)
            return device.compile(lowering.narrow_indices(mod, self._target), self._target)

    def report(self, device: Device) -> dict[str, Any]:
        """The JSON document of docs/measuring.md. What was not measured is None."""
        return {
            **sides.conditions(device, self._target, self._quantization.name),
            "kernel": self._kernel,
            "copy_gb_s": None,
            "l2_bytes": None,
            "shapes": [_shape_report(self._kernel, result) for result in self._results],
        }


def _shape_report(kernel: str, result: _Result) -> dict[str, Any]:
    about = {
        **named_sizes(kernel, result.shape),
        "rule": result.decision.rule if result.decision else None,
        "reason": result.decision.reason if result.decision else None,
    }
    return shape_report(about, result.sides)
