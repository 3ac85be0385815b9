"""Prefill matmuls on bytes, four multiply-adds to an instruction."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import opencl
from dlight_ext.gpu.adreno.config import MatmulConfig
from dlight_ext.gpu.adreno.decoder import VectorDecoder
from dlight_ext.gpu.adreno.offset_activations import OffsetActivations
from dlight_ext.gpu.adreno.row_batches import Batch, RowBatches
from dlight_ext.gpu.adreno.transpose import activation_at
from dlight_ext.gpu.decoder import QUAD, held_format
from dlight_ext.gpu.epilogue import store_outputs
from dlight_ext.gpu.function import scratch
from dlight_ext.gpu.pieces import Piece, PieceLayout
from dlight_ext.patterns import Linear

# Most formats' group, so that each sum is scaled once per 32 weights.
_DEPTH = 32
_WORDS = _DEPTH // QUAD
_THREADS = 64


@dataclass(frozen=True, eq=False)
class QuantizingMatmul:
    """Quantizes the activations, and multiplies them with the weights' codes."""

    activations: OffsetActivations
    batches: RowBatches

    @classmethod
    def of(cls, linear: Linear, config: MatmulConfig) -> "QuantizingMatmul | None":
        """None unless a mask at most turns the stored words into bytes: 4 or 8 bits, along K."""
        layout = PieceLayout(linear, Piece(config.columns, _DEPTH))
        format = held_format(layout)
        if not format or [(f.axis, f.bits) for f in format.fields] not in ([("k", 4)], [("k", 8)]):
            return None
        batches = RowBatches(linear, layout.pieces * 2 * _DEPTH)
        rows = batches.padded_rows(config.rows)
        activations = OffsetActivations.of(layout, opencl, rows, layout.pieces, config.rows)
        return None if activations is None else cls(activations, batches)

    @property
    def scratch(self) -> tir.Buffer:
        return self.activations.records

    def emit(self, config: MatmulConfig) -> None:
        activations, rows = self.activations, config.rows
        layout = activations.layout
        with self.batches.each() as batch:
            activations.quantize(
                batch.count, lambda r, k: activation_at(layout.linear, batch.row(r), k)
            )
            with _each_piece(layout, config, batch, activations.record_words) as (
                sums,
                decoder,
                line,
            ):
                spans = activations.decode(decoder)
                with b.loop(rows, "r", unroll=True) as r:
                    for column, product in activations.products(spans, activations.read(line + r)):
                        index = column * rows + r
                        b.store(sums, tir.load(sums, index) + product, index)


class IntegerMatmul:
    """Bytes times bytes, exactly. The activations' `scratch` is [tile][piece][row][word].

    The dot product takes one signed and one unsigned operand. Where both are of one kind, the
    activations' top bits are flipped, and the weights' product with a flipped zero is taken off.
    """

    def __init__(self, linear: Linear, config: MatmulConfig) -> None:
        self._layout = PieceLayout(linear, Piece(config.columns, _DEPTH))
        self._batches = RowBatches(linear, self._layout.pieces * _DEPTH)
        words = self._batches.padded_rows(config.rows) * (self._layout.pieces * _WORDS)
        self.scratch = scratch("packed", words, "uint32")
        self._zero = 0x80808080 if linear.weights.dtype == tir.dtype_of(linear.activation) else 0

    def emit(self, config: MatmulConfig) -> None:
        rows, columns = config.rows, range(config.columns)
        with self._batches.each() as batch:
            self._pack(batch, rows)
            with _each_piece(self._layout, config, batch, _WORDS) as (sums, decoder, line):
                ks = range(0, _DEPTH, QUAD)
                quads = [
                    [b.variable("quad", decoder.stored_bytes(c, k)) for k in ks] for c in columns
                ]
                starts = [tir.cast(0, "int32")] * len(columns)
                if self._zero:
                    zeros = [b.word(self._zero)] * _WORDS
                    starts = [b.variable("start", -self._dot(it, zeros, starts[0])) for it in quads]
                words = b.allocate("words", [_WORDS], "uint32")
                with b.loop(rows, "r", unroll=True) as r:
                    for word in range(0, _WORDS, QUAD):
                        vector = tir.load(self.scratch, b.lanes((line + r) * _WORDS + word, QUAD))
                        b.store(words, vector, b.lanes(word, QUAD))
                    x = [tir.load(words, word) for word in range(_WORDS)]
                    for column in columns:
                        # The instruction saturates, and the function's sum wraps.
                        dot = self._dot(quads[column], x, starts[column])
                        b.store(sums, tir.load(sums, column * rows + r) + dot, column * rows + r)

    def _dot(self, weights: list[tir.Expr], x: list[tir.Expr], total: tir.Expr) -> tir.Expr:
        is_signed = self._layout.linear.weights.dtype == "int8"
        for pair in zip(weights, x, strict=True):
            total = opencl.dot_bytes(*(pair[::-1] if is_signed else pair), total)
        return total

    def _pack(self, batch: Batch, rows: int) -> None:
        linear, pieces = self._layout.linear, self._layout.pieces
        padded = b.ceildiv(batch.count, rows) * rows
        with b.grid(pieces * _WORDS, padded, _THREADS, 1) as (word, row):
            packed = b.word(self._zero)
            for i in range(QUAD):
                byte = tir.cast(
                    linear.activation_or_zero(batch.row(row), word * QUAD + i), "uint32"
                )
                packed = packed ^ (byte & b.word(0xFF)) << b.word(8 * i)
            line = (row // rows * pieces + word // _WORDS) * rows + row % rows
            b.store(self.scratch, packed, line * _WORDS + word % _WORDS)


@contextmanager
def _each_piece(
    layout: PieceLayout, config: MatmulConfig, batch: Batch, line_words: int
) -> Iterator[tuple[tir.Buffer, VectorDecoder, tir.Expr]]:
    """A kernel in which the block adds a piece to a thread's sums, which are [column][row].

    It is also given the line of the piece's activations for the tile's first row.
    """
    linear, rows, columns = layout.linear, config.rows, config.columns
    strips, tiles = b.ceildiv(b.int32(linear.n.extent), columns), b.ceildiv(batch.count, rows)
    with b.grid(strips, tiles, config.threads_x, config.threads_y) as (strip, tile):
        sums = b.zeros("sums", columns * rows, linear.sum_dtype)
        with opencl.dot_products(), b.loop(layout.pieces, "piece") as piece:
            decoder = VectorDecoder(layout, strip, piece, layout.has_partial_piece)
            yield sums, decoder, b.bounded(tile * layout.pieces + piece, rows * line_words) * rows
        with b.loop(rows, "r", unroll=True) as r, b.when(tile * rows + r < batch.count):
            totals = [tir.load(sums, column * rows + r) for column in range(columns)]
            store_outputs(linear, batch.first + tile * rows + r, strip * columns, totals)
