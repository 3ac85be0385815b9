"""Writes the folder that checks and times kernels on an NVIDIA GPU, with no compiler or network."""

import functools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from tvm.target import Target

from dlight_ext import tir
from dlight_ext.devices.cuda_compiler import CompileError
from dlight_ext.gpu.cuda.chips import arch_of
from dlight_ext.gpu.cuda.config import GemmConfig
from dlight_ext.measure import sides
from dlight_ext.measure.bench.folder import new_folder, store_sample
from dlight_ext.measure.bench.shapes import schedule, whose_kernels
from dlight_ext.measure.check.case import Case
from dlight_ext.measure.check.session import Session
from dlight_ext.measure.kit.cublas import CUBLAS
from dlight_ext.measure.kit.pytorch import PYTORCH
from dlight_ext.measure.progress import track
from dlight_ext.measure.sides import OURS, STOCK
from dlight_ext.options import Options, configure
from dlight_ext.rules.catalog import plan_for
from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import Quantization
from dlight_ext.workloads.kinds import Shape, Workload, kernel_workload, named_sizes, rows_of
from dlight_ext.workloads.linear import LinearWorkload

# Weights repeat after so many elements. It is prime, so that an index that is off by a row, a
# group or a tile does not land on an equal value.
_WEIGHT_PERIOD = 65521
_INT8 = "activations_int8"


def export(
    folder: Path,
    shapes: Sequence[Shape],
    targets: Sequence[Target],
    quantization: Quantization,
    repeats: int,
    candidates: bool = True,
    kernel: str = "linear",
) -> None:
    """The folder's script picks the target that suits its GPU."""
    with new_folder(folder) as (temporary, manifest):
        writer = _Writer(temporary, quantization, candidates, kernel)
        builds = [writer.build(target, list(dict.fromkeys(shapes))) for target in targets]
        if shapes and not any(temporary.glob("libraries/*")):
            raise sides.BuildError(builds[0]["shapes"][0]["sides"][OURS]["failure"])
        manifest |= {"repeats": repeats, "builds": builds}


@dataclass
class _Writer:
    """Row counts are symbolic, so shapes that differ in M alone share libraries and samples."""

    folder: Path
    quantization: Quantization
    candidates: bool
    kernel: str

    def __post_init__(self) -> None:
        self._samples = functools.cache(self._write_samples)
        self._schedule = functools.cache(schedule)

    def build(self, target: Target, shapes: Sequence[Shape]) -> dict[str, Any]:
        doing = f"Compiling for {target.attrs['arch']}"
        return {
            "arch": arch_of(target),
            "conditions": {**sides.settings(target, self.quantization.name), "kernel": self.kernel},
            "shapes": [self._shape(target, s) for s in track(shapes, doing)],
        }

    def _shape(self, target: Target, shape: Shape) -> dict[str, Any]:
        m = rows_of(self.kernel, shape)
        workload = kernel_workload(self.kernel, self.quantization, shape, target)
        about: dict[str, Any] = {**named_sizes(self.kernel, shape), "rule": None, "reason": None}
        operands, entries, session = {}, {}, Session(target, self.folder / "libraries")
        session.open()

        def add(name: str, whose: str, own: Workload = workload) -> dict[str, Any]:
            """A side's entry in the manifest. Only the peers run without a library."""
            operands[own.quantization.name] = self._operands(own, m)
            entries[name] = {
                "library": None,
                "operands": own.quantization.name,
                "tolerance": Case.of(own, m).tolerance(target, whose, m),
                "failure": None,
            }
            return entries[name]

        for side in (STOCK, OURS):
            entry = add(side, whose_kernels(side, Case.of(workload, m), target))
            with _building(entry, side):
                func, choice = self._schedule(workload, target, **sides.options_of(side))
                about |= choice if side == OURS else {}
                entry["library"] = f"libraries/{session.build(func, side)}"
        if twin := workload.for_cublas():
            add(CUBLAS, STOCK, twin)
        elif self.kernel == "attention":
            add(PYTORCH, STOCK)
        if entries[OURS]["failure"] is None and about["rule"] is not None:
            with sides.building(OURS):
                alternatives = self._alternatives(workload, target, m)
            for name, func in alternatives.items():
                with _building(entry := add(name, OURS), name):
                    entry["library"] = f"libraries/{session.build(func, name)}"
            if (func := _int8_gemm(workload, target, m)) is not None:
                with configure(activations="int8"), _building(entry := add(_INT8, OURS), _INT8):
                    entry["library"] = f"libraries/{session.build(func, _INT8)}"
        return {"about": about, "operands": operands, "sides": entries}

    def _alternatives(self, workload: Workload, target: Target, m: int) -> dict[str, tirx.PrimFunc]:
        """Our kernels with the choices that the rules could have made."""
        found = {
            name: self._schedule(workload, target, **(sides.options_of(OURS) | options))[0]
            for name, options in workload.variants(m).items()
        }
        if len(set(map(tir.hash_of, found.values()))) == 1:
            found = {}
        if self.candidates and (plan := plan_for(workload.prim_func(), target, Options.current())):
            for name, route in plan.candidates(m // plan.groups).items():
                found.setdefault(name, plan.build([route]))
        return found

    def _operands(self, workload: Workload, m: int) -> list[dict[str, Any]]:
        entries = self._samples(workload, workload.row_period or m)
        if not workload.row_period:
            return entries
        shapes = ([tir.constant(it) or m for it in p.shape] for p in workload.prim_func().params)
        return [entry | {"shape": shape} for entry, shape in zip(entries, shapes, strict=True)]

    def _write_samples(self, workload: Workload, rows: int) -> list[dict[str, Any]]:
        """Rows that repeat are kept whole. So are indices, which stay as scattered as in use."""
        arrays, samples = workload.arrays(np.random.default_rng(0), rows), {}
        for at, param in enumerate(workload.prim_func().params):
            if tirx.is_buffer_var(param):
                has_rows = None in map(tir.constant, param.shape)
                is_whole = has_rows if workload.row_period else arrays[at].dtype == np.int32
                samples[at] = arrays[at].reshape(-1)[: None if is_whole else _WEIGHT_PERIOD]
                arrays[at] = np.resize(samples[at], arrays[at].shape)
        expected = workload.expected(arrays)
        samples |= {at: output.astype(np.float32) for at, output in expected.items()}
        entries: list[dict[str, Any]] = [{"scalar": argument} for argument in arrays]
        for at, sample in samples.items():
            entries[at] = {"shape": arrays[at].shape, "dtype": arrays[at].dtype.name}
            entries[at] |= {
                "sample": store_sample(self.folder, sample),
                "is_output": at in expected,
            }
        for position, share in workload.shares_read(arrays).items():
            entries[position]["share_read"] = share
        return entries


def _int8_gemm(workload: Workload, target: Target, m: int) -> tirx.PrimFunc | None:
    """Where `activations="int8"` is not on, and would use it, or would but for wgmma."""
    if Options.current().activations == "int8" or not isinstance(workload, LinearWorkload):
        return None
    with sides.building(_INT8):
        plan = plan_for(workload.prim_func(), target, Options.current(activations="int8"))
        routes = plan.candidates(m).values() if plan else ()
        gemm = next((it for it in routes if isinstance(it.config, GemmConfig)), None)
        return plan.build([gemm]) if plan and gemm and gemm.config.int8 else None


@contextmanager
def _building(entry: dict[str, Any], side: str) -> Iterator[None]:
    """A side that does not build is reported, and the others are still measured."""
    try:
        with sides.building(side):
            yield
    except (sides.BuildError, CompileError) as error:
        entry["failure"] = str(error)
