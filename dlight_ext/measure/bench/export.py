"""Writes the folder that checks and times kernels on an NVIDIA GPU, with no compiler or network."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from typing import Any, get_args

import numpy as np
import tvm
import tvm_ffi
from tvm.target import Target

from dlight_ext import tir
from dlight_ext.devices import open_device
from dlight_ext.devices.cuda_compiler import CompileError
from dlight_ext.errors import InputError, SetupError
from dlight_ext.files import atomic_path
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.gpu.indexing.gate import Strategy
from dlight_ext.measure import kit, sides
from dlight_ext.measure.bench.shapes import Shape, tolerance
from dlight_ext.measure.kit.cublas import CUBLAS
from dlight_ext.measure.kit.gpu import CUDART
from dlight_ext.measure.kit.main import MANIFEST
from dlight_ext.measure.kit.session import RUNTIME_FOLDER
from dlight_ext.measure.kit.tvm_runtime import FUNCTION, LIBRARIES
from dlight_ext.measure.progress import track
from dlight_ext.measure.sides import OURS, STOCK
from dlight_ext.options import Options, configure
from dlight_ext.pipeline.apply import Decision
from dlight_ext.pipeline.scheduling import plan_for
from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import Quantization, get_quantization
from dlight_ext.workloads.indexing import IndexWorkload
from dlight_ext.workloads.kinds import Workload, kernel_workload, named_sizes
from dlight_ext.workloads.linear import LinearWorkload

SCRIPT = "run.py"
DEFAULT_SHAPES: list[Shape] = [
    *((m, 4096, 4096) for m in (1, 2, 4, 8, 16, 128)),
    *((m, 896, 13696) for m in (1, 16, 128)),
]
_DEFAULT_INDEX_SHAPES: list[Shape] = [(16, 1024, 4096), (1024, 1024, 4096), (65536, 4096, 64)]

_SCRIPT_TEXT = '''"""Checks and times this folder's kernels on this machine's GPU."""

import sys
from pathlib import Path

if sys.version_info < (3, 10):
    sys.exit("run.py: this needs Python 3.10 or later")

from kit.main import main

sys.exit(main(Path(__file__).resolve().parent))
'''
# Weights repeat after so many elements, and activations after so many rows. Both are prime, so
# that an index that is off by a row, a group or a tile does not land on an equal value.
_WEIGHT_PERIOD = 65521
_ROW_PERIOD = 17
_SHORT_QUERY_ROWS = 16
_CUDART_WHEEL = "nvidia-cuda-runtime"


def default_shapes(kernel: str) -> list[Shape]:
    return DEFAULT_SHAPES if kernel == "linear" else _DEFAULT_INDEX_SHAPES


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


class _Writer:
    """Row counts are symbolic, so shapes that differ in M alone share libraries and samples."""

    def __init__(
        self, folder: Path, quantization: Quantization, candidates: bool, kernel: str
    ) -> None:
        self._folder, self._quantization, self._candidates = folder, quantization, candidates
        self._kernel = kernel
        self._samples: dict[Workload, list[dict[str, Any]]] = {}
        self._schedules: dict[str, tuple[tvm.IRModule, list[Decision]]] = {}

    def build(self, target: Target, shapes: Sequence[Shape]) -> dict[str, Any]:
        arch = chip_for(target, Options.current()).arch
        return {
            "arch": arch,
            "conditions": {
                **sides.settings(target, self._quantization.name),
                "kernel": self._kernel,
            },
            "shapes": [self._shape(target, s) for s in track(shapes, f"Compiling for sm_{arch}")],
        }

    def _shape(self, target: Target, shape: Shape) -> dict[str, Any]:
        m = shape[0]
        workload = kernel_workload(self._kernel, self._quantization, shape, target)
        operands = {workload.quantization.name: self._operands(workload, m)}
        about: dict[str, Any] = {**named_sizes(self._kernel, shape), "rule": None, "reason": None}
        entries = {}
        for side in (STOCK, OURS):
            entries[side] = _side(workload, side, m, target)
            with _building(entries[side], side):
                mod, decisions = self._schedule(workload, target, sides.options_of(side))
                if side == OURS:
                    about.update(rule=decisions[0].rule, reason=decisions[0].reason)
                sides.require_kernels(mod, side)
                entries[side]["library"] = self._library(mod, target)
        if isinstance(workload, LinearWorkload):
            dense = LinearWorkload(get_quantization("q0f16"), workload.n, workload.k)
            operands[dense.quantization.name] = self._operands(dense, m)
            entries[CUBLAS] = _side(dense, CUBLAS, m, target)
        if entries[OURS]["failure"] is None and about["rule"] is not None:
            with sides.building(OURS):
                alternatives = list(self._alternatives(workload, target, m))
            with configure(records=None):  # These never hold stock's kernels.
                unbuilt = _side(workload, OURS, m, target)
            for name, mod in alternatives:
                entries[name] = dict(unbuilt)
                with _building(entries[name], name):
                    entries[name]["library"] = self._library(mod, target)
        return {"about": about, "operands": operands, "sides": entries}

    def _alternatives(
        self, workload: Workload, target: Target, m: int
    ) -> Iterator[tuple[str, tvm.IRModule]]:
        """Our kernels with the choices that the rules could have made."""
        if isinstance(workload, IndexWorkload):
            for strategy in get_args(Strategy) if workload.kernel != "take" else ():
                options = {**sides.options_of(OURS), "scatter": strategy}
                yield strategy, self._schedule(workload, target, options)[0]
            return
        if m > _SHORT_QUERY_ROWS:
            off, on = (
                self._schedule(workload, target, {**sides.options_of(OURS), "stream_k": value})[0]
                for value in ("off", "on")
            )
            if not tir.same(off, on):
                yield from (("stream_k_off", off), ("stream_k_on", on))
        if self._candidates and (plan := plan_for(_function(workload), target, Options.current())):
            for name, route in plan.candidates(m).items():
                yield name, tvm.IRModule({FUNCTION: plan.build([route])})

    def _schedule(
        self, workload: Workload, target: Target, options: dict[str, Any]
    ) -> tuple[tvm.IRModule, list[Decision]]:
        key = repr((workload, str(target), options))
        if key not in self._schedules:
            mod = tvm.IRModule({FUNCTION: _function(workload)})
            self._schedules[key] = sides.schedule(mod, target, options)
        return self._schedules[key]

    def _library(self, mod: tvm.IRModule, target: Target) -> str:
        name = f"libraries/{target.attrs['arch']}-{tir.hash_of(mod)}.so"
        if not (self._folder / name).exists():
            open_device(target).export(mod, target, self._folder / name)
        return name

    def _operands(self, workload: Workload, m: int) -> list[dict[str, Any]]:
        if isinstance(workload, IndexWorkload):
            return self._write_index_samples(workload, m)
        if workload not in self._samples:
            self._samples[workload] = self._write_samples(workload)
        *weights, x, y = self._samples[workload]
        return [*weights, *({**t, "shape": [1, m, t["shape"][-1]]} for t in (x, y))]

    def _write_samples(self, workload: Workload) -> list[dict[str, Any]]:
        *stored, x, y = workload.arrays(np.random.default_rng(0), _ROW_PERIOD)
        samples = [weight.reshape(-1)[:_WEIGHT_PERIOD] for weight in stored]
        repeated = [np.resize(s, weight.shape) for s, weight in zip(samples, stored, strict=True)]
        expected = workload.reference([*repeated, x, y]).astype(np.float32)
        return self._entries([*stored, x, y], [*samples, x, expected])

    def _write_index_samples(self, workload: IndexWorkload, m: int) -> list[dict[str, Any]]:
        """Indices are kept whole, so that the rows they touch are as scattered as in use."""
        *inputs, out = workload.arrays(np.random.default_rng(0), m)
        samples = [it if it.dtype == np.int32 else it.reshape(-1)[:_WEIGHT_PERIOD] for it in inputs]
        repeated = [np.resize(s, array.shape) for s, array in zip(samples, inputs, strict=True)]
        expected = workload.reference([*repeated, out]).astype(np.float32)
        entries = self._entries([*inputs, out], [*samples, expected])
        for table in entries[:-2] if workload.kernel == "take" else ():
            table["share_read"] = len(np.unique(inputs[-1])) / workload.n
        if workload.kernel == "take_backward":  # It needs only the table's shape.
            entries[1]["share_read"] = 0
        return entries

    def _entries(self, arrays: list[np.ndarray], samples: list[np.ndarray]) -> list[dict[str, Any]]:
        return [
            {"shape": array.shape, "dtype": array.dtype.name, "sample": self._store(sample)}
            for array, sample in zip(arrays, samples, strict=True)
        ]

    def _store(self, sample: np.ndarray) -> str:
        data = sample.tobytes()
        name = f"samples/{hashlib.sha256(data).hexdigest()[:16]}.bin"
        (self._folder / name).parent.mkdir(exist_ok=True)
        (self._folder / name).write_bytes(data)
        return name


@contextmanager
def _building(entry: dict[str, Any], side: str) -> Iterator[None]:
    """A side that does not build is reported, and the others are still measured."""
    try:
        with sides.building(side):
            yield
    except (sides.BuildError, CompileError) as error:
        entry["failure"] = str(error)


def _function(workload: Workload) -> tirx.PrimFunc:
    return workload.prim_func().with_attr("global_symbol", FUNCTION)


def _side(workload: Workload, side: str, m: int, target: Target) -> dict[str, Any]:
    """A side's entry in the manifest. Only cuBLAS runs without a library."""
    return {
        "library": None,
        "operands": workload.quantization.name,
        "tolerance": tolerance(workload, side, m, target),
        "failure": None,
    }
