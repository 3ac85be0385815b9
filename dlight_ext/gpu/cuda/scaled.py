"""Operands that are narrower than the linear's own, as their scales are applied to sums instead."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda.accumulator import Accumulator, RowScales
from dlight_ext.gpu.cuda.activations import Activations
from dlight_ext.gpu.cuda.dequantize import WordDequantizer
from dlight_ext.gpu.cuda.layout import WarpLayout
from dlight_ext.gpu.layout import VECTOR_WORDS
from dlight_ext.gpu.tiles import Fragment, Tile


class ScaledAccumulator(Accumulator, ABC):
    """Sums a run of one m-tile on tensor cores, and then promotes it to float32.

    A run is a k-tile, or where that has several row scales, an equal part of each lane's fragment.
    """

    # What the four sums of an mma begin a run from.
    _start: Sequence[tir.Expr]

    def __init__(self, layout: WarpLayout, rows: int, lane: tir.Expr) -> None:
        super().__init__(layout, rows, lane)
        runs = layout.operands.row_scales or 1
        self.span = max(layout.chunks // runs, 1)
        self._run_words = layout.chunks * VECTOR_WORDS // runs

    @contextmanager
    def k_tile(self, row_scales: RowScales) -> Iterator[None]:
        self._row_scales = row_scales if self._layout.operands.row_scales else lambda *_: (1, 1)
        yield

    def dequantize(self, dequantizer: WordDequantizer, chunk: int) -> Tile:
        self._first_run = chunk * VECTOR_WORDS // self._run_words
        return super().dequantize(dequantizer, chunk)

    def mma(self, m_tile: tir.Expr, w: Tile, x: Tile) -> None:
        words, sums = self._run_words, self._values.row(m_tile)
        for index, first in enumerate(range(0, len(x), words), self._first_run):
            scales = self._row_scales(m_tile, index)
            run = Fragment("run", sums.shape, tir.dtype_of(self._start[0]))
            own = w.view([len(w), words], w.strides, first), x.view([words], offset=first)
            self._mma(run, *own, self._start)
            for column in range(len(run)):
                for odd, scale in enumerate(scales):
                    sums[column, odd] += self._promoted(run[column, odd], column, scale)

    @abstractmethod
    def _promoted(self, run: tir.Expr, column: int, row_scale: tir.Expr | int) -> tir.Expr: ...


@dataclass(frozen=True, eq=False)
class ScaledOperands(Activations, ABC):
    """The activations' codes, as those of a `linear` that is otherwise the layout's."""

    layout: WarpLayout

    @abstractmethod
    def row_scale(self, row: b.Index, k: b.Index, run: int = 0) -> tir.Load:
        """The float32 that multiplies a run of k's k-tile, if the layout has row scales."""

    @abstractmethod
    def accumulator(
        self, layout: WarpLayout, rows: int, lane: tir.Expr, column_group: tir.Expr
    ) -> ScaledAccumulator:
        """`layout` may be narrowed."""
