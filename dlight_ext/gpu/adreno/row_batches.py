"""Runs a prefill a batch of rows at a time, so that its scratch has a bound."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.patterns import Linear

_SCRATCH_BYTES = 32 * 2**20
# Whole work-groups of every config.
_ROW_MULTIPLE = 128


@dataclass(frozen=True, eq=False)
class Batch:
    first: b.Index
    count: b.Index

    def row(self, index: tir.Expr) -> tir.Expr:
        """The last tile is padded with copies of the last row, whose results are never stored."""
        return self.first + b.minimum(index, self.count - 1)


@dataclass(frozen=True, eq=False)
class RowBatches:
    """For kernels that need `row_bytes` of scratch for each row."""

    linear: Linear
    row_bytes: b.Index

    @property
    def size(self) -> b.Index:
        rows = b.divide(_SCRATCH_BYTES, b.maximum(self.row_bytes, 1))
        few = b.maximum(rows // 16 * 16, 16)
        return b.select(rows < _ROW_MULTIPLE, few, rows // _ROW_MULTIPLE * _ROW_MULTIPLE)

    def padded_rows(self, tile: int) -> tir.Expr:
        """Of the largest batch."""
        return b.ceildiv(b.minimum(self.linear.row_count, self.size), tile) * tile

    @contextmanager
    def each(self) -> Iterator[Batch]:
        rows = b.int32(self.linear.row_count)
        if isinstance(rows, int) and rows <= (tir.constant(self.size) or 16):
            with b.scope():
                yield Batch(0, rows)
            return
        with b.loop(b.divide(rows + (self.size - 1), self.size), "batch") as batch:
            first = b.on_host("first", batch * self.size)
            yield Batch(first, b.on_host("count", b.minimum(rows - first, self.size)))
