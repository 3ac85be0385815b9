"""A linear's arguments on the GPU, made from the samples in the kit, and the check of its output.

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
        return _size(self.shape, self.dtype)


def bits_of(dtype: str) -> int:
    return int(re.sub(r"\D", "", dtype))


def _size(shape: Sequence[int], dtype: str) -> int:
    return math.prod(shape) * bits_of(dtype) // 8


class Operands:
    """`sets` are equal copies of the arguments. The last tensor of each is the output."""

    def __init__(self, gpu: Gpu, folder: Path, tensors: list[dict[str, Any]]) -> None:
        """The sample of the last of `tensors` is what the output should be, in float32."""
        self._gpu = gpu
        first = [
            Tensor(gpu.allocate(_size(t["shape"], t["dtype"])), t["shape"], t["dtype"])
            for t in tensors
        ]
        *samples, expected = ((folder / tensor["sample"]).read_bytes() for tensor in tensors)
        for tensor, sample in zip(first[:-1], samples, strict=True):
            gpu.write(tensor.pointer, (sample * -(-tensor.size // len(sample)))[: tensor.size])
        self._expected = array("f", expected)[: math.prod(first[-1].shape)]
        self.sets = [first]
        self.set_bytes = sum(tensor.size for tensor in first)
        shares = (tensor.get("share_read", 1) for tensor in tensors)
        self.touched_bytes = round(
            sum(it.size * share for it, share in zip(first, shares, strict=True))
        )

    def multiply(self, count: int) -> None:
        while len(self.sets) < count:
            self.sets.append([self._copy(tensor) for tensor in self.sets[0]])

    def _copy(self, tensor: Tensor) -> Tensor:
        pointer = self._gpu.allocate(tensor.size)
        self._gpu.copy(pointer, tensor.pointer, tensor.size)
        return replace(tensor, pointer=pointer)

    def poison_output(self) -> None:
        output = self.sets[0][-1]
        self._gpu.write(output.pointer, _POISON * output.size)

    def error(self) -> float:
        """The first set's largest error, over the largest output or 1."""
        output = self.sets[0][-1]
        found = _numbers(self._gpu.read(output.pointer, output.size), output.dtype)
        if math.isnan(sum(found)):
            return math.nan
        worst = max(map(abs, map(operator.sub, found, cycle(self._expected))))
        return worst / max(1.0, max(map(abs, self._expected)))

    def free(self) -> None:
        while self.sets:
            for tensor in self.sets.pop():
                self._gpu.free(tensor.pointer)


def _numbers(data: bytes, dtype: str) -> Sequence[float]:
    if dtype == "float16":
        return unpack(f"{len(data) // 2}e", data)
    if dtype == "bfloat16":  # the upper half of a float32
        data = array("I", (half << 16 for half in array("H", data))).tobytes()
    return array("f", data)
