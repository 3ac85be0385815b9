"""A device that TVM's own runtime drives, and the base of every other."""

import secrets
import shutil
import statistics
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter
from typing import Any, Self

import numpy as np
import tvm
import tvm_ffi
from tvm.target import Target

from dlight_ext.devices import guards, weights
from dlight_ext.devices.hosts import Host, processor_name
from dlight_ext.devices.launches import Launches
from dlight_ext.environment.files import atomic_path
from dlight_ext.errors import DeviceError, DlightExtError, InputError
from dlight_ext.pipeline import host_code
from dlight_ext.pipeline.repairs.module import repair_module
from dlight_ext.pipeline.runtimes.export import export_portably
from dlight_ext.tir import tirx

_CUDA, _OPENCL = tvm_ffi.DLDeviceType.kDLCUDA, tvm_ffi.DLDeviceType.kDLOpenCL
_FLUSHED_CACHES = 2


def model_of(device: tvm.runtime.Device) -> str:
    """Most Adrenos have one name, without a number. What else they report tells them apart."""
    name = str(device.device_name or "").strip()
    if "Adreno" not in name or any(map(str.isdigit, name)):
        return name
    return (
        f"{name}, {device.multi_processor_count} units, {device.l2_cache_size_bytes // 1024} KiB, "
        f"driver {driver_of(device)}"
    )


def driver_of(device: tvm.runtime.Device) -> str:
    """An OpenCL driver's version, in which Qualcomm's names its compiler."""
    try:
        return str(device.driver_version or "unknown").strip()
    except RuntimeError:  # As older Adrenos' are.
        return "unknown, as its version is longer than TVM can read"


class Device:
    """Builds, loads, runs and times libraries. See docs/devices.md."""

    # False where a time would say nothing about any hardware, as on an emulator.
    reports_speed = True

    def __init__(
        self,
        tvm_device: tvm.runtime.Device,
        name: str | None = None,
        is_stand_in: bool = False,
        host: Host | None = None,
    ) -> None:
        self.tvm_device = tvm_device
        self.is_stand_in = is_stand_in
        self.host = host or Host.local()
        self.name = name or (processor_name() if self._is_cpu else str(tvm_device.device_name))
        # The name, without where it is reached.
        self.model = self.name if is_stand_in or self._is_cpu else model_of(tvm_device)

    @property
    def _is_cpu(self) -> bool:
        return bool(self.tvm_device == tvm.cpu())

    @property
    def driver(self) -> str | None:
        """For OpenCL, where the driver compiles the kernels."""
        return driver_of(self.tvm_device) if self._kind == _OPENCL else None

    @property
    def _kind(self) -> int:
        return int(self.tvm_device.dlpack_device_type() % tvm.runtime.vm.RPC_SESS_MASK)

    @property
    def library_key(self) -> str:
        """All that an exported library depends on, besides the module and the target."""
        return f"tvm {tvm.__version__}, tvm-ffi {tvm_ffi.__version__}, {self.host.platform}"

    def build(self, mod: tvm.IRModule, target: Target) -> tvm.runtime.Executable:
        """Generate code for scheduled TIR or lowered Relax, whatever host it was meant for."""
        if isinstance(mod, tirx.PrimFunc):
            mod = tvm.IRModule.from_expr(mod)
        # The prefix makes a library for static linking, whose functions cannot be looked up.
        mod = repair_module(mod, target).without_attr("system_lib_prefix")
        for name, func in mod.functions_items():
            if isinstance(func, tirx.PrimFunc):
                mod[name] = self.host.retarget_function(func)
        with target, host_code.checked():
            return tvm.compile(mod, self.host.retarget(target), relax_pipeline=None)

    def export(self, mod: tvm.IRModule, target: Target, path: Path) -> None:
        """Build `mod` and write the library, which appears whole or not at all."""
        library, export = self.build(mod, target).mod, tvm.runtime.Module.export_library
        with atomic_path(Path(path)) as temporary:
            export_portably(export, library, temporary, quietly=True, fcompile=self.host.link)

    def load(self, path: Path) -> tvm.runtime.Module:
        """Load a library that `export` wrote. Any number may be loaded at once."""
        if not Path(path).is_file():
            raise InputError(f"there is no library at {path}")
        with self.explained_errors(f"cannot load {path}"):
            return self._load(Path(path))

    def _load(self, path: Path) -> tvm.runtime.Module:
        # The system's loader answers a name that it has seen with the code it loaded then.
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copyfile(path, Path(folder) / f"{secrets.token_hex(8)}.so")
            library = tvm.runtime.load_module(str(copy))
            self._watch_scratch(copy)
            return library

    def _watch_scratch(self, path: Path) -> None:
        if self._is_cpu:
            guards.watch_library(path)

    def compile(self, mod: tvm.IRModule, target: Target) -> tvm.runtime.Module:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "library.so"
            self.export(mod, target, path)
            return self.load(path)

    def tensor(self, array: np.ndarray) -> tvm.runtime.Tensor:
        """A copy of `array` on the device."""
        if self._is_cpu and guards.is_active():
            return guards.guarded_tensor(array, self.tvm_device)
        with self.explained_errors("cannot copy a tensor"):
            return tvm.runtime.tensor(array, self.tvm_device)

    def function(self, name: str) -> tvm_ffi.Function:
        """A global function on the device's side."""
        function = tvm.get_global_func(name, allow_missing=True)
        if function is None:
            raise DeviceError(f"this TVM has no function {name}")
        return function

    def shape(self, sizes: Iterable[int]) -> Any:
        """A Shape that functions on the device's side accept."""
        return tvm_ffi.Shape([int(size) for size in sizes])

    def sync(self) -> None:
        with self.explained_errors():
            self.tvm_device.sync()

    def time(
        self,
        library: tvm.runtime.Module,
        name: str,
        tensors: Sequence[tvm.runtime.Tensor],
        number: int = 1,
        repeat: int = 1,
    ) -> list[float]:
        """Seconds per call, averaged over `number` calls, `repeat` times, after one to warm up."""
        if min(number, repeat) < 1:
            raise InputError(f"number and repeat must be at least 1, not {number} and {repeat}")
        kind = self._kind

        def run(**settings: int) -> tuple[list[float], float]:
            timer = library.time_evaluator(name, self.tvm_device, **settings)
            start = perf_counter()
            return list(timer(*tensors).results), perf_counter() - start

        def cold() -> float:
            # A model's weights never wait in the cache.
            flush = _FLUSHED_CACHES * self.tvm_device.l2_cache_size_bytes
            return statistics.mean(run(number=1, repeat=number, cache_flush_bytes=flush)[0])

        def with_gaps() -> float:
            # OpenCL's timer adds up the kernels alone. A difference leaves out only the way there.
            (_, fixed), ((busy,), longer) = run(number=1), run(number=number + 1)
            return max(busy, (longer - fixed) / number)

        with self.explained_errors(f"cannot time {name}"):
            if self.is_stand_in or kind not in (_CUDA, _OPENCL):
                return run(number=number, repeat=repeat)[0]
            return [cold() if kind == _CUDA else with_gaps() for _ in range(repeat)]

    @contextmanager
    def profile(self) -> Iterator[dict[str, float]]:
        """Yield the seconds that each kernel takes in the block; none if the device cannot tell."""
        yield {}

    @contextmanager
    def launches(self) -> Iterator[Launches | None]:
        """Yield what the block will have launched when it ends; None if the device cannot tell."""
        yield None

    def load_weights(self, folder: Path, names: Sequence[str]) -> Any:
        """The named tensors of a TVM tensor cache, in order, as the array that the VM takes."""
        shards = weights.shards_holding(Path(folder), names)
        device_type = self._kind
        with self.explained_errors(f"cannot load the weights in {folder}"):
            for shard in shards:
                with self._staged(shard) as cache:
                    self.function("vm.builtin.tensor_cache.load")(
                        cache, device_type, self.tvm_device.index
                    )
            array = self.function("vm.builtin.param_array_from_cache_by_name_unpacked")(*names)
            # TVM's cache is global: it would keep the weights after the array has gone.
            remove = self.function("vm.builtin.tensor_cache.remove")
            for name in names:
                remove(name)
            return array

    @contextmanager
    def _staged(self, shard: weights.Shard) -> Iterator[str]:
        """Yield a folder on the device's side that is a tensor cache of this one shard."""
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "shard").symlink_to(shard.path.resolve())
            (Path(folder) / weights.INDEX).write_bytes(shard.index(stored_as="shard"))
            yield folder

    @contextmanager
    def explained_errors(self, doing: str = "a call failed") -> Iterator[None]:
        """Turn what TVM raises in the block into a one-line DeviceError.

        The device's own methods do this. Put direct calls to a library, the VM or a tensor in one.
        """
        try:
            yield
        except DlightExtError:
            raise
        except Exception as error:
            # tvm-ffi gives errors from C++ a built-in type, and marks them with this attribute.
            if not hasattr(error, "__tvm_ffi_error__"):
                raise
            raise DeviceError(f"{doing} on {self.name}: {self._cause(error)}") from error

    def _cause(self, error: Exception) -> str:
        return " ".join(str(error).split())

    def close(self) -> None:
        """Give the device back. A remote serves one client at a time."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
