"""A thread's piece of the weights, loaded in the stored arrays' own types."""

import math

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import opencl
from dlight_ext.gpu.decoder import Decoder
from dlight_ext.gpu.pieces import CHUNK, PieceLayout
from dlight_ext.patterns import Source


def shortest_step(layout: PieceLayout) -> int:
    """The fewest weights, from a chunk up, after which a held format's decoding repeats."""
    depth, weights = layout.piece.depth, layout.linear.weights
    period = math.lcm(*(s.k_step for s in weights.sources if s.k_step and s.k_step < depth))
    fields = weights.format.fields if weights.format else ()
    # A word that spans the whole piece never moves, but its codes' shifts still differ.
    period = math.lcm(period, *(len(field.shifts) for field in fields if field.axis == "k"))
    if len(fields) > 1:
        period = math.lcm(period, CHUNK)
    return next(s for s in range(period, depth + 1, period) if s >= CHUNK and depth % s == 0)


class VectorDecoder(Decoder):
    """Loads the piece where it is made. With `ragged`, elements past K repeat the last ones."""

    def __init__(self, layout: PieceLayout, strip: tir.Expr, piece: tir.Expr, ragged: bool) -> None:
        super().__init__(layout, opencl, strip, piece, ragged)
        self._vectors = {}
        for fetch in layout.fetches:
            first = layout.address(fetch, strip, piece, clamp_k=ragged)
            vector = self._vectors[fetch] = b.allocate("stored", [fetch.count], fetch.source.dtype)
            indices = b.widen(list(first.indices), fetch.count) if first.indices else []
            b.store(vector, tir.load(first.source, *indices), b.lanes(0, fetch.count))

    def advance(self, step: int) -> None:
        """Move later weights `step` places to the front: registers cannot be indexed.

        `step` comes from `shortest_step`.
        """
        piece = self._layout.piece
        for source in self._linear.weights.sources:
            if not source.k_step or source.k_step >= piece.depth:
                continue
            for column in range(0, piece.columns, source.n_step or piece.columns):
                for k in range(0, piece.depth - step, source.k_step):
                    fetch, index = self._layout.locate(source, column, k)
                    b.store(self._vectors[fetch], self._element(source, column, k + step), index)

    def _element(self, source: Source, column: int, k: int) -> tir.Expr:
        fetch, index = self._layout.locate(source, column, k)
        return tir.load(self._vectors[fetch], index)

    def _bits(self, source: Source, column: int, k: int) -> tuple[tir.Expr, int]:
        return tir.cast(self._element(source, column, k), "uint32"), 0
