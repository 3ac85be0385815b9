"""Stored elements in a thread's registers."""

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import opencl
from dlight_ext.gpu.tiles import Fragment
from dlight_ext.patterns.weights import FLOAT8S
from dlight_ext.tir import tirx


class PackedFragment:
    """`count` elements. Bytes share words if all loads and moves are of `unit`s that fill some."""

    def __init__(self, dtype: str, count: int, unit: int) -> None:
        self._dtype = dtype
        self._per_cell = 4 if tir.bits_of(dtype) == 8 and unit % 4 == 0 else 1
        held = "uint32" if self._per_cell > 1 else "uint8" if dtype in FLOAT8S else dtype
        self._cells = Fragment("packed_w", [count // self._per_cell], held)

    def load(self, index: int, first: tir.Load, count: int) -> None:
        cells = count // self._per_cell
        if self._per_cell > 1:
            vector = opencl.load_words(first, cells)
        else:
            indices = b.widen(list(first.indices), count) if first.indices else []
            vector = tir.load(first.source, *indices)
            if self._dtype in FLOAT8S:
                vector = tirx.reinterpret("uint8" if count == 1 else f"uint8x{count}", vector)
        self._cells[b.vector(index // self._per_cell, cells)] = vector

    def cell(self, index: int) -> tir.Expr:
        return self._cells[index // self._per_cell]

    def put(self, index: int, cell: tir.Expr) -> None:
        """Moves a cell, when given the first element of it."""
        if index % self._per_cell == 0:
            self._cells[index // self._per_cell] = cell

    def bits(self, index: int) -> tuple[tir.Expr, int]:
        return tir.cast(self.cell(index), "uint32"), index % self._per_cell * 8

    def element(self, index: int) -> tir.Expr:
        stored = self.cell(index)
        if self._per_cell > 1:
            stored = stored >> b.word(index % self._per_cell * 8)
        if self._dtype in FLOAT8S:
            return tirx.reinterpret(self._dtype, tir.cast(stored, "uint8"))
        return b.low_bits(stored, self._dtype) if self._per_cell > 1 else stored
