"""Checks every side of a shape, then times those that are right. The emulator only checks."""

import math
import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

from .cublas import CUBLAS, Cublas, find_cublas
from .folder import RUNTIME_FOLDER
from .gpu import Gpu, GpuError, Work
from .pytorch import PYTORCH, Pytorch, find_pytorch
from .results import Measured, time_sides
from .tensors import Argument, Operands
from .tvm_runtime import TvmRuntime

# By the time a set of arguments is used again, this many times the L2's size has passed through.
_L2_MULTIPLE = 4
_MAX_SETS = 2048
_MAX_ROTATED_BYTES = 4 * 2**30
_MIN_COPY_BYTES = 256 * 2**20


class Fault(Exception):
    """A side's name and its failure. After it, CUDA fails every call of this process."""


class Session:
    def __init__(self, folder: Path, repeats: int) -> None:
        self._folder, self._repeats = folder, repeats
        self.gpu = Gpu(folder / RUNTIME_FOLDER)
        self._tvm = TvmRuntime(self.gpu, folder / RUNTIME_FOLDER)
        self._peer = cache(self._find_peer)
        self.copy_bytes_per_second = None if self.gpu.is_emulator else self._copy_rate()

    def measure(self, shape: dict[str, Any], faults: dict[str, str]) -> dict[str, Measured]:
        """`shape` is an entry of the kit's manifest. The sides that have `faults` are not run."""
        sides = {
            name: side
            for name, side in shape["sides"].items()
            if name not in (CUBLAS, PYTORCH) or self._peer(name)
        }
        results = {
            name: Measured(failure=faults.get(name, side["failure"]))
            for name, side in sides.items()
        }
        operands = {
            key: Operands(self.gpu, self._folder, shape["operands"][key])
            for key in {side["operands"] for side in sides.values()}
        }
        for name, side in sides.items():
            if results[name].failure is None:
                with self._blaming(name, results[name]):
                    self._check(name, side, operands[side["operands"]], results[name])
        if self.copy_bytes_per_second is not None:
            self._time(sides, operands, results, self.copy_bytes_per_second)
        for each in operands.values():
            each.free()
        return results

    def _check(self, name: str, side: dict[str, Any], operands: Operands, result: Measured) -> None:
        """What is checked is a graph's replay, because that is what is timed."""
        call = self._bind(name, side, operands.sets[0], is_checked=True)
        call()  # Loads the kernels and allocates their scratch, which a graph cannot.
        operands.poison_outputs()
        with self.gpu.graph([call]) as replay:
            replay()
        error = operands.error(only_first=name == PYTORCH)
        result.error = error if math.isfinite(error) else None
        if not error <= side["tolerance"]:
            result.failure = f"the {name} result is wrong: its error is {error:.2g}"

    @contextmanager
    def _blaming(self, name: str, result: Measured) -> Iterator[None]:
        try:
            yield
        except GpuError as error:
            result.failure = f"the {name} kernel failed: {error}"
            try:
                self.gpu.sync()
            except GpuError:
                raise Fault(name, result.failure) from error

    def _time(
        self,
        sides: dict[str, Any],
        operands: dict[str, Operands],
        results: dict[str, Measured],
        copy_rate: float,
    ) -> None:
        def sample(name: str, replays: int) -> float:
            with self._blaming(name, results[name]):
                return self._replay(name, sides[name], operands[sides[name]["operands"]], replays)
            return math.nan

        time_sides(results, sample, self._repeats)
        for name, result in results.items():
            own = operands[sides[name]["operands"]]
            result.seconds = [it / len(own.sets) for it in result.seconds if not math.isnan(it)]
            if result.seconds:
                result.rotated_bytes = own.touched_bytes * len(own.sets)
                rate = own.touched_bytes / statistics.median(result.seconds)
                result.bandwidth_share = rate / copy_rate

    def _replay(self, name: str, side: dict[str, Any], operands: Operands, replays: int) -> float:
        """The seconds of a graph that calls the side on each set of arguments."""
        wanted = _L2_MULTIPLE * self.gpu.l2_bytes // operands.touched_bytes + 2
        operands.multiply(min(wanted, _MAX_SETS, _MAX_ROTATED_BYTES // operands.set_bytes + 2))
        calls = [self._bind(name, side, arguments) for arguments in operands.sets]
        calls[0]()  # Another side may have changed TVM's pool of scratch.
        with self.gpu.graph(calls) as replay:
            return self.gpu.seconds(replay, replays)

    def _copy_rate(self) -> float:
        """The bytes that a large copy reads and writes in a second."""
        size = max(_MIN_COPY_BYTES, _L2_MULTIPLE * self.gpu.l2_bytes)
        to, source = (self.gpu.allocate(size) for _ in range(2))
        copy = partial(self.gpu.copy, to, source, size)
        result = Measured()
        time_sides({"copy": result}, lambda _, calls: self.gpu.seconds(copy, calls), 5)
        for pointer in (to, source):
            self.gpu.free(pointer)
        return 2 * size / statistics.median(result.seconds)

    def _bind(
        self, name: str, side: dict[str, Any], arguments: list[Argument], is_checked: bool = False
    ) -> Work:
        if side["library"]:
            return self._tvm.bind(self._folder / side["library"], arguments)
        peer = self._peer(name)
        assert peer
        return peer.bind(arguments, is_checked)

    def _find_peer(self, name: str) -> Cublas | Pytorch | None:
        find, peer = (find_cublas, Cublas) if name == CUBLAS else (find_pytorch, Pytorch)
        library = None if self.gpu.is_emulator else find()
        return None if library is None else peer(self.gpu, library)
