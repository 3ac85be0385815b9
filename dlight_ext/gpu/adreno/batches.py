"""Runs a prefill a batch of rows or of columns at a time, so that its scratch has a bound."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b

_SCRATCH_BYTES = 30 * 2**20
# With a symbolic K, this bounds the arrays that have one element for each row or column.
_LEAST_BYTES = 64
# Whole work-groups of every config.
_MULTIPLE = 128


@dataclass(frozen=True, eq=False)
class Batch:
    first: b.Index
    count: b.Index

    def row(self, index: tir.Expr) -> tir.Expr:
        """The last tile is padded with copies of the last row, whose results are never stored."""
        return self.first + b.minimum(index, self.count - 1)


@dataclass(frozen=True, eq=False)
class Batches:
    """For `count` rows or columns, each of which needs `bytes_each` of scratch."""

    count: tir.Expr
    bytes_each: b.Index

    @property
    def size(self) -> b.Index:
        most = b.divide(_SCRATCH_BYTES, b.maximum(self.bytes_each, _LEAST_BYTES))
        few = b.maximum(most // 16 * 16, 16)
        return b.select(most < _MULTIPLE, few, most // _MULTIPLE * _MULTIPLE)

    def padded(self, tile: int) -> tir.Expr:
        """The largest batch, in whole tiles."""
        return b.ceildiv(b.minimum(tir.cast(self.count, "int64"), self.size), tile) * tile

    @contextmanager
    def each(self) -> Iterator[Batch]:
        count = b.int32(self.count)
        if isinstance(count, int) and count <= (tir.constant(self.size) or 16):
            with b.scope():
                yield Batch(0, count)
            return
        with b.loop(b.divide(count + (self.size - 1), self.size), "batch") as batch:
            first = b.on_host("first", batch * self.size)
            yield Batch(first, b.on_host("count", b.minimum(count - first, self.size)))
