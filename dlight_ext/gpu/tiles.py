"""The arrays that kernels index with `[]`: tensors, shared tiles and register fragments.

    accumulator = Fragment.zeros("accumulator", [columns, rows], "float32")
    accumulator[column, :] += x[k, :] * w[k, column]

The last index may be `:` or `b.vector(start, count)`, which moves adjacent elements at once.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any, Self

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.tir import tirx


class Tensor:
    """A buffer, indexed by its own axes."""

    def __init__(self, buffer: tir.Buffer) -> None:
        self.buffer, self.dtype = buffer, str(buffer.dtype)

    def __getitem__(self, index: Any) -> tir.Load:
        return tir.load(self.buffer, *self._indices(index))

    def __setitem__(self, index: Any, value: tir.Expr | float) -> None:
        value = tir.cast(value, self.dtype) if isinstance(value, int | float) else value
        b.store(self.buffer, value, *self._indices(index))

    def _indices(self, index: Any) -> Sequence[b.Index]:
        return index if isinstance(index, tuple) else [index]


class Tile(Tensor):
    """A view of a flat buffer, from element `start` on. Without `strides`, it is row-major."""

    def __init__(
        self,
        buffer: tir.Buffer,
        shape: Sequence[b.Index],
        strides: Sequence[b.Index] = (),
        start: b.Index = 0,
    ) -> None:
        super().__init__(buffer)
        self.shape, self.start = tuple(shape), start
        self.strides = tuple(strides or (math.prod(shape[i + 1 :]) for i in range(len(shape))))

    def __iter__(self) -> Iterator[tir.Load]:
        """The elements of a tile that has one axis."""
        return (self[index] for index in range(len(self)))

    def __len__(self) -> int:
        return int(self.shape[0])

    @property
    def flat(self) -> "Tile":
        return self.view([math.prod(self.shape)])

    def view(
        self, shape: Sequence[b.Index], strides: Sequence[b.Index] = (), offset: b.Index = 0
    ) -> "Tile":
        """The same memory in another shape."""
        return Tile(self.buffer, shape, strides, self.start + offset)

    def row(self, index: b.Index) -> "Tile":
        """The view in which the first axis is fixed."""
        return self.view(self.shape[1:], self.strides[1:], index * self.strides[0])

    def column(self, index: b.Index) -> "Tile":
        """The view in which the last axis is fixed."""
        return self.view(self.shape[:-1], self.strides[:-1], self._offset_of_column(index))

    def _offset_of_column(self, index: b.Index) -> b.Index:
        return index * self.strides[-1]

    def _indices(self, index: Any) -> list[b.Index]:
        *outer, last = super()._indices(index)
        count = 1
        if isinstance(last, slice):
            assert last == slice(None), "use b.vector for a part of an axis"
            last, count = 0, int(self.shape[-1])
        elif isinstance(last, tirx.Ramp):
            last, count = last.base, int(last.lanes)
        assert count == 1 or tir.constant(self.strides[-1]) == 1, "a vector's elements are adjacent"
        offsets = (i * stride for i, stride in zip(outer, self.strides[:-1], strict=True))
        return [b.vector(sum(offsets, self.start) + self._offset_of_column(last), count)]


class Fragment(Tile):
    """A thread's own registers. Every index must be a constant once loops are unrolled."""

    def __init__(self, name: str, shape: Sequence[int], dtype: str) -> None:
        super().__init__(b.allocate(name, [max(math.prod(shape), 1)], dtype), shape)

    @classmethod
    def zeros(cls, name: str, shape: Sequence[int], dtype: str) -> Self:
        fragment = cls(name, shape, dtype)
        fragment.fill(0)
        return fragment

    @classmethod
    def of(cls, name: str, values: Sequence[tir.Expr]) -> Self:
        """Scalars, which `[:]` then gives as one vector."""
        fragment = cls(name, [len(values)], tir.dtype_of(values[0]))
        for index, value in enumerate(values):
            fragment[index] = value
        return fragment

    @classmethod
    def of_vector(cls, name: str, vector: tir.Expr) -> Self:
        dtype, _, count = tir.dtype_of(vector).partition("x")
        fragment = cls(name, [int(count or 1)], dtype)
        fragment[:] = vector
        return fragment

    def fill(self, value: float) -> None:
        with ExitStack() as loops:
            axes = (loops.enter_context(b.loop(size, "i", unroll=True)) for size in self.shape)
            self[*axes] = value


class SharedTile(Tile):
    """In a block's shared memory, which OpenCL calls local.

    A `swizzle` says where each index of the last axis lies, so that reads avoid bank conflicts.
    """

    swizzle: Callable[[b.Index], b.Index] | None = None

    @classmethod
    def allocate(cls, name: str, shape: Sequence[int], dtype: str, scope: str = "shared") -> Self:
        return cls(b.allocate(name, [math.prod(shape)], dtype, scope), shape)

    def swizzled(
        self, shape: Sequence[int], strides: Sequence[int], swizzle: Callable[[b.Index], b.Index]
    ) -> "SharedTile":
        tile = SharedTile(self.buffer, shape, strides, self.start)
        tile.swizzle = swizzle
        return tile

    def _offset_of_column(self, index: b.Index) -> b.Index:
        return super()._offset_of_column(self.swizzle(index) if self.swizzle else index)
