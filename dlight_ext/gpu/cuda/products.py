"""The ways in which the short-query kernel multiplies a piece of weights by all of its rows."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.activations import Activations
from dlight_ext.gpu.cuda.decoder import WordDecoder
from dlight_ext.gpu.cuda.pieces import WarpLayout
from dlight_ext.gpu.cuda.tensor_cores import TensorCoreSums
from dlight_ext.gpu.int8_activations import Int8Activations
from dlight_ext.gpu.pieces import VECTOR_BYTES

RowSums = tuple[tir.Expr, list[tir.Expr]]


class Product(ABC):
    """A lane's sums, which start at zero where it is made."""

    # Into how many parts the warp's sum for one row and column is split at the end.
    slices = 1

    @abstractmethod
    def accumulate(self, decoder: WordDecoder, piece: tir.Expr, ragged: bool) -> None:
        """Add piece number `piece`. With `ragged`, it may reach past K."""

    @abstractmethod
    def each_row(self) -> AbstractContextManager[RowSums]:
        """Loop over this lane's share of the warp's finished rows, some of which may not exist."""


class TensorCoreProduct(Product):
    def __init__(self, activations: Activations, layout: WarpLayout, rows: int, lane: tir.Expr):
        self._activations, self._layout, self._lane = activations, layout, lane
        self._sums = TensorCoreSums(layout, rows, lane)
        self.slices = self._sums.slices

    def accumulate(self, decoder: WordDecoder, piece: tir.Expr, ragged: bool) -> None:
        def read_chunk(into: tir.Load, tile: tir.Expr, chunk: int) -> None:
            layout = self._layout
            row = tile * layout.strips + self._lane // layout.strip_lanes
            k = piece * layout.piece.depth + chunk * layout.chunk
            _read_vector(self._activations, into, row, k, ragged)

        self._sums.accumulate(decoder, read_chunk)

    def each_row(self) -> AbstractContextManager[RowSums]:
        return self._sums.each_row()


class _LaneProduct(Product):
    """Each lane sums all rows over its own pieces, and a strip's lanes add up at the end."""

    def __init__(self, layout: WarpLayout, rows: int, lane: tir.Expr) -> None:
        self._piece, self._rows, self._lane = layout.piece, rows, lane
        self._strip_lanes = layout.strip_lanes
        self._sums = b.zeros("sums", rows * self._piece.columns, "float32")

    def _add(self, row: tir.Expr, column: b.Index, value: tir.Expr) -> None:
        index = row * self._piece.columns + column
        b.store(self._sums, tir.load(self._sums, index) + value, index)

    @contextmanager
    def each_row(self) -> Iterator[RowSums]:
        columns = self._piece.columns
        with b.hinted_loop(0, self._rows, "row", unroll=True) as row:
            sums = [tir.load(self._sums, row * columns + column) for column in range(columns)]
            for bit in range(self._strip_lanes.bit_length() - 1):
                for column, total in enumerate(sums):
                    self._add(row, column, ptx.from_lane(total, 1 << bit))
            with b.when(self._lane % self._strip_lanes < 1):
                yield row, sums


class FloatProduct(_LaneProduct):
    """float32 multiply-adds, for the types that a chip's tensor cores do not take."""

    def __init__(self, activations: Activations, layout: WarpLayout, rows: int, lane: tir.Expr):
        super().__init__(layout, rows, lane)
        self._activations = activations

    def accumulate(self, decoder: WordDecoder, piece: tir.Expr, ragged: bool) -> None:
        dtype, columns = self._activations.dtype, self._piece.columns
        bits = tir.bits_of(dtype)
        count = VECTOR_BYTES * 8 // bits
        weights = b.allocate("weights", [columns, count], "float32")
        words = b.allocate("x", [VECTOR_BYTES // 4], "uint32")
        for first in range(0, self._piece.depth, count):
            for column in range(columns):
                for k in range(count):
                    b.store(weights, decoder.single(column, first + k), column, k)
            with b.hinted_loop(0, self._rows, "row", unroll=True) as row:
                start = piece * self._piece.depth + first
                _read_vector(self._activations, tir.load(words, 0), row, start, ragged)
                with b.hinted_loop(0, columns, "column", unroll=True) as column:
                    for k in range(count):
                        word, shift = divmod(k * bits, 32)
                        x = ptx.from_bits(tir.load(words, word) >> b.word(shift), dtype)
                        self._add(
                            row, column, tir.cast(x, "float32") * tir.load(weights, column, k)
                        )


class Int8Product(_LaneProduct):
    """dp4a on the codes as they are. Zero points leave through the activations' sums."""

    def __init__(self, activations: Int8Activations, layout: WarpLayout, rows: int, lane: tir.Expr):
        super().__init__(layout, rows, lane)
        self._activations = activations

    def accumulate(self, decoder: WordDecoder, piece: tir.Expr, ragged: bool) -> None:
        activations = self._activations
        spans = activations.decode(decoder)
        with b.hinted_loop(0, self._rows, "row", unroll=True) as row:
            record = activations.read(activations.record_index(row, piece))
            for column, product in activations.products(spans, record):
                self._add(row, column, product)


def _read_vector(
    activations: Activations, into: tir.Load, row: tir.Expr, k: tir.Expr, ragged: bool
) -> None:
    """Rows past the last repeat it, which needs no guard: their results are never stored."""
    row = b.minimum(row, b.int32(activations.linear.row_count) - 1)
    exists = not ragged or activations.exists(k)
    ptx.load_global(into, activations.address(row, k), VECTOR_BYTES, exists)
