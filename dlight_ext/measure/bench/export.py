"""Writes the folder that checks and times kernels on an NVIDIA GPU, with no compiler or network."""

import functools
import hashlib
import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
import tvm
import tvm_ffi
from tvm.target import Target

from dlight_ext import tir
from dlight_ext.devices.cuda_compiler import CompileError
from dlight_ext.errors import InputError, SetupError
from dlight_ext.files import atomic_path
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.measure import kit, sides
from dlight_ext.measure.bench.shapes import schedule, whose_kernels
from dlight_ext.measure.check.case import Case
from dlight_ext.measure.check.session import Session
from dlight_ext.measure.kit.cublas import CUBLAS
from dlight_ext.measure.kit.gpu import CUDART
from dlight_ext.measure.kit.main import MANIFEST
from dlight_ext.measure.kit.pytorch import PYTORCH
from dlight_ext.measure.kit.session import RUNTIME_FOLDER
from dlight_ext.measure.kit.tvm_runtime import LIBRARIES
from dlight_ext.measure.progress import track
from dlight_ext.measure.sides import OURS, STOCK
from dlight_ext.options import Options
from dlight_ext.rules.base import plan_for
from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import Quantization, get_quantization
from dlight_ext.workloads.kinds import Shape, Workload, kernel_workload, named_sizes, rows_of
from dlight_ext.workloads.linear import LinearWorkload

SCRIPT = "run.py"

_SCRIPT_TEXT = '''"""Checks and times this folder's kernels on this machine's GPU."""

import sys
from pathlib import Path

if sys.version_info < (3, 10):
    sys.exit("run.py: this needs Python 3.10 or later")

from kit.main import main

sys.exit(main(Path(__file__).resolve().parent))
'''
# Weights repeat after so many elements. It is prime, so that an index that is off by a row, a
# group or a tile does not land on an equal value.
_WEIGHT_PERIOD = 65521
_CUDART_WHEEL = "nvidia-cuda-runtime"


def export(
    folder: Path,
    shapes: Sequence[Shape],
    targets: Sequence[Target],
    quantization: Quantization,
    repeats: int,
    candidates: bool = True,
    kernel: str = "linear",
) -> None:
    """The folder appears whole or not at all. Its script picks the target that suits its GPU."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"cannot export to {folder}: it exists, and is not an empty folder")
    with atomic_path(folder.resolve()) as temporary:
        writer = _Writer(temporary, quantization, candidates, kernel)
        _copy_runtime(temporary / RUNTIME_FOLDER)
        builds = [writer.build(target, list(dict.fromkeys(shapes))) for target in targets]
        if shapes and not any(temporary.glob("libraries/*")):
            raise sides.BuildError(builds[0]["shapes"][0]["sides"][OURS]["failure"])
        digests = {
            path.relative_to(temporary).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
            for path in sorted(temporary.glob("*/*"))
        }
        manifest = {"repeats": repeats, "builds": builds, "sha256": digests}
        (temporary / MANIFEST).write_text(json.dumps(manifest, indent=1))
        (temporary / SCRIPT).write_text(_SCRIPT_TEXT)
        source = Path(kit.__file__).parent
        shutil.copytree(source, temporary / "kit", ignore=shutil.ignore_patterns("__pycache__"))


def _copy_runtime(folder: Path) -> None:
    folder.mkdir(parents=True)
    homes = [
        Path(tvm_ffi.libinfo.find_libtvm_ffi()),
        Path(tvm.base._LOADED_LIBS["tvm_runtime"]._name),
    ]
    for name in LIBRARIES:
        found = [path for home in homes if (path := home.with_name(name)).is_file()]
        if not found:
            raise SetupError(f"measuring on a GPU needs TVM's {name}, and this TVM has none")
        shutil.copyfile(found[0], folder / name)
    for wheel in ("apache-tvm", "apache-tvm-ffi", _CUDART_WHEEL):
        for file in (f for found in metadata.distributions(name=wheel) for f in found.files or ()):
            if file.name == CUDART:
                shutil.copyfile(str(file.locate()), folder / CUDART)
            elif file.parent.name == "licenses":
                shutil.copyfile(str(file.locate()), folder / f"{file.name}.{wheel}")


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
        arch = chip_for(target, Options.current()).arch
        return {
            "arch": arch,
            "conditions": {**sides.settings(target, self.quantization.name), "kernel": self.kernel},
            "shapes": [self._shape(target, s) for s in track(shapes, f"Compiling for sm_{arch}")],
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
        if isinstance(workload, LinearWorkload):
            add(CUBLAS, STOCK, replace(workload, quantization=get_quantization("q0f16")))
        elif self.kernel == "attention":
            add(PYTORCH, STOCK)
        if entries[OURS]["failure"] is None and about["rule"] is not None:
            with sides.building(OURS):
                alternatives = self._alternatives(workload, target, m)
            for name, func in alternatives.items():
                with _building(entry := add(name, OURS), name):
                    entry["library"] = f"libraries/{session.build(func, name)}"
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
            entries[at] |= {"sample": self._store(sample), "is_output": at in expected}
        for position, share in workload.shares_read(arrays).items():
            entries[position]["share_read"] = share
        return entries

    def _store(self, sample: np.ndarray) -> str:
        data = sample.tobytes()
        name = f"samples/{hashlib.sha256(data).hexdigest()[:16]}.bin"
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(data)
        return name


@contextmanager
def _building(entry: dict[str, Any], side: str) -> Iterator[None]:
    """A side that does not build is reported, and the others are still measured."""
    try:
        with sides.building(side):
            yield
    except (sides.BuildError, CompileError) as error:
        entry["failure"] = str(error)
