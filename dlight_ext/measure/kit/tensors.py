"""A function's arguments on the GPU, made from the samples in the kit, and their check.

A tensor is its sample repeated, which keeps the kit small whatever the shapes.
"""

import math
import operator
import re
from array import array
from collections.abc import Sequence
from ctypes import c_void_p
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from struct import unpack
from typing import Any

from .gpu import Gpu

_POISON = b"\xff"  # NaN in every floating-point type


@dataclass(frozen=True)
class Tensor:
    pointer: c_void_p
    shape: Sequence[int]
    dtype: str

    @property
    def size(self) -> int:
        """In bytes."""
        return size_of(self.shape, self.dtype)


def bits_of(dtype: str) -> int:
    return int(re.findall(r"\d+", dtype)[0])


def size_of(shape: Sequence[int], dtype: str) -> int:
    return math.prod(shape) * bits_of(dtype) // 8


Argument = Tensor | int | float


class Operands:
    """`sets` are equal copies of the arguments."""

    def __init__(self, gpu: Gpu, folder: Path, entries: list[dict[str, Any]]) -> None:
        """The sample of an entry that `is_output` is what it should become, in float32."""
        self._gpu = gpu
        self._outputs: list[tuple[Tensor, Sequence[float]]] = []
        self.sets: list[list[Argument]] = [[]]
        self.set_bytes = self.touched_bytes = 0
        for entry in entries:
            self.sets[0].append(entry["scalar"] if "scalar" in entry else self._load(folder, entry))

    def _load(self, folder: Path, entry: dict[str, Any]) -> Tensor:
        size = size_of(entry["shape"], entry["dtype"])
        tensor = Tensor(self._gpu.allocate(size), entry["shape"], entry["dtype"])
        sample = (folder / entry["sample"]).read_bytes()
        if entry["is_output"]:
            self._outputs.append((tensor, array("f", sample)[: math.prod(tensor.shape)]))
        else:
            fill(self._gpu, tensor, sample)
        self.set_bytes += size
        self.touched_bytes += round(size * entry.get("share_read", 1))
        return tensor

    def multiply(self, count: int) -> None:
        while len(self.sets) < count:
            self.sets.append([self._copy(argument) for argument in self.sets[0]])

    def _copy(self, argument: Argument) -> Argument:
        if not isinstance(argument, Tensor):
            return argument
        pointer = self._gpu.allocate(argument.size)
        self._gpu.copy(pointer, argument.pointer, argument.size)
        return replace(argument, pointer=pointer)

    def poison_outputs(self) -> None:
        for output, _ in self._outputs:
            self._gpu.write(output.pointer, _POISON * output.size)

    def error(self, only_first: bool) -> float:
        """The first set's largest error. The first output's is over its largest element or 1."""
        errors = []
        for output, expected in self._outputs[: 1 if only_first else None]:
            found = read(self._gpu, output)
            if math.isnan(sum(found)):
                return math.nan
            errors.append(max(map(abs, map(operator.sub, found, cycle(expected)))))
        errors[0] /= max(1.0, max(map(abs, self._outputs[0][1])))
        return max(errors)

    def free(self) -> None:
        while self.sets:
            for argument in self.sets.pop():
                if isinstance(argument, Tensor):
                    self._gpu.free(argument.pointer)


def fill(gpu: Gpu, tensor: Tensor, sample: bytes) -> None:
    """Only the sample crosses the bus. The GPU doubles what it has until the tensor is full."""
    start, done = tensor.pointer.value or 0, min(len(sample), tensor.size)
    gpu.write(tensor.pointer, sample[:done])
    while (more := min(done, tensor.size - done)) > 0:
        gpu.copy(c_void_p(start + done), tensor.pointer, more)
        done += more


def read(gpu: Gpu, tensor: Tensor) -> Sequence[float]:
    data, dtype = gpu.read(tensor.pointer, tensor.size), tensor.dtype
    if dtype == "float16":
        return unpack(f"{len(data) // 2}e", data)
    if dtype == "bfloat16":  # the upper half of a float32
        data = array("I", (half << 16 for half in array("H", data))).tobytes()
    return array("f", data)
