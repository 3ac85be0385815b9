"""A thread's piece of the weights, loaded in the stored arrays' own types."""

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import opencl
from dlight_ext.gpu.decoder import Decoder
from dlight_ext.gpu.pieces import PieceLayout
from dlight_ext.patterns import Source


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

    def _element(self, source: Source, column: int, k: int) -> tir.Expr:
        fetch, index = self._layout.locate(source, column, k)
        return tir.load(self._vectors[fetch], index)

    def _bits(self, source: Source, column: int, k: int) -> tuple[tir.Expr, int]:
        return tir.cast(self._element(source, column, k), "uint32"), 0
