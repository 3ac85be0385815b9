"""Activations quantized to int8 once per call, and their dot products with the weights' codes."""

import functools
import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.decoder import QUAD, Decoder, byte_order, held_format, is_finite_past_k
from dlight_ext.gpu.function import scratch
from dlight_ext.gpu.instructions import Instructions
from dlight_ext.gpu.pieces import CHUNK, VECTOR_BYTES, PieceLayout
from dlight_ext.patterns import WeightFormat
from dlight_ext.tir import tirx

_LARGEST_CODE = 127
_THREADS = 64
_VECTOR_WORDS = VECTOR_BYTES // 4


@dataclass(frozen=True, eq=False)
class Span:
    """Weights of one column that share a scale and a zero point, which is None if it is whole."""

    column: int
    index: int
    quads: list[tir.Expr]
    scale: tir.Expr
    zero: tir.Expr | None


@dataclass(frozen=True, eq=False)
class Int8Activations:
    """Records as [tile of rows][piece][row]. Each has codes, their step, and a word per span.

    The step is the piece's largest magnitude over 127. A span's word removes the zero point: it
    is `-zero * sum` for a whole zero point, where the dot product starts, or else `step * sum`.
    """

    layout: PieceLayout
    instructions: Instructions
    format: WeightFormat
    span: int
    pieces: int
    tile_rows: int
    records: tir.Buffer
    # Words that a subclass adds to each record.
    _EXTRA_WORDS: ClassVar[int] = 0

    @classmethod
    def of(
        cls,
        layout: PieceLayout,
        instructions: Instructions,
        max_rows: b.Index,
        pieces: int,
        tile_rows: int = 1,
    ) -> Self | None:
        """None if the weights are not codes, or if their groups split the dot product's fours."""
        format, depth = held_format(layout), layout.piece.depth
        if format is None or not format.is_integer or not is_finite_past_k(layout):
            return None
        span = math.gcd(format.group_size or depth, depth)
        if span % (QUAD if byte_order(format)[1] == 1 else CHUNK):
            return None
        words = b.ceildiv(max_rows, tile_rows) * (
            tile_rows * pieces * cls._record_words(depth, span)
        )
        records = scratch("quantized", words, "uint32")
        return cls(layout, instructions, format, span, pieces, tile_rows, records)

    @property
    def record_words(self) -> int:
        return self._record_words(self.layout.piece.depth, self.span)

    @classmethod
    def _record_words(cls, depth: int, span: int) -> int:
        words = depth // QUAD + 1 + depth // span + cls._EXTRA_WORDS
        return b.ceildiv(words, _VECTOR_WORDS) * _VECTOR_WORDS

    def kernels(self) -> list[tirx.Stmt]:
        linear = self.layout.linear
        return [b.build(lambda: self.quantize(b.int32(linear.row_count), linear.activation_at))]

    def record_index(self, row: tir.Expr, piece: tir.Expr) -> tir.Expr:
        return (row // self.tile_rows * self.pieces + piece) * self.tile_rows + row % self.tile_rows

    def read(self, index: tir.Expr) -> tir.Buffer:
        record = b.allocate("record", [self.record_words], "uint32")
        self._copy(record, 0, self.records, index)
        return record

    def decode(self, decoder: Decoder) -> list[Span]:
        """The piece's weights, ready for any number of rows."""
        piece, format, per_span = self.layout.piece, self.format, self.span // QUAD
        return [
            Span(
                column,
                index,
                [decoder.quad(column, index * per_span + quad) for quad in range(per_span)],
                decoder.of_group(format.scale, column, k),
                decoder.of_group(format.zero, column, k) if format.whole_zero is None else None,
            )
            for column in range(piece.columns)
            for index, k in enumerate(range(0, piece.depth, self.span))
        ]

    def products(self, spans: list[Span], record: tir.Buffer) -> Iterator[tuple[int, tir.Expr]]:
        """Each span's column, and what it adds to that column's sum for the record's row."""
        isa, step_word = self.instructions, self.layout.piece.depth // QUAD
        step = isa.float_from_bits(tir.load(record, step_word))
        for span in spans:
            correction = tir.load(record, step_word + 1 + span.index)
            dot = self._start(
                span, record, tir.cast(correction if span.zero is None else 0, "int32")
            )
            for word, quad in enumerate(span.quads, span.index * len(span.quads)):
                dot = isa.dot_bytes(quad, tir.load(record, word), dot)
            centred = tir.cast(dot, "float32") * step
            if span.zero is not None:
                centred = centred - span.zero * isa.float_from_bits(correction)
            yield span.column, centred * span.scale

    def _start(self, span: Span, record: tir.Buffer, correction: tir.Expr) -> tir.Expr:
        return correction

    def _step(self, values: tir.Buffer, largest: tir.Expr) -> tir.Expr:
        return largest / _LARGEST_CODE

    def _copy(self, into: tir.Buffer, to: b.Index, source: tir.Buffer, at: b.Index) -> None:
        for word in range(0, self.record_words, _VECTOR_WORDS):
            vector = tir.load(source, b.lanes(at * self.record_words + word, _VECTOR_WORDS))
            b.store(into, vector, b.lanes(to * self.record_words + word, _VECTOR_WORDS))

    def quantize(self, rows: b.Index, read: Callable[[tir.Expr, tir.Expr], tir.Expr]) -> None:
        """A kernel. `read` gives the activation at a row and a k, for whole tiles of rows."""
        linear, depth, isa = self.layout.linear, self.layout.piece.depth, self.instructions
        padded_rows = b.ceildiv(rows, self.tile_rows) * self.tile_rows
        with b.grid(self.pieces, padded_rows, _THREADS, 1) as (piece, row):
            values = b.allocate("values", [depth], "float32")
            # Compared as bits, among which a NaN is the largest and so reaches the results.
            largest = b.zeros("largest", 1, "uint32")
            with b.loop(depth, "k", unroll=True) as k:
                at = piece * depth + k
                value = tir.cast(read(row, tirx.min(at, linear.depth - 1)), "float32")
                if self.pieces * depth > linear.depth:
                    value = b.or_zero(at < linear.depth, value)
                b.store(values, value, k)
                magnitude = isa.bits_of_float(tir.load(values, k)) & b.word(0x7FFFFFFF)
                b.store(largest, tirx.max(tir.load(largest, 0), magnitude), 0)
            step = b.variable("step", self._step(values, isa.float_from_bits(tir.load(largest, 0))))
            record = b.zeros("record", self.record_words, "uint32")
            for index, word in enumerate(self._record(self._rounded(values, step), step)):
                b.store(record, word, index)
            self._copy(self.records, self.record_index(row, piece), record, 0)

    def _rounded(self, values: tir.Buffer, step: tir.Expr) -> list[tir.Expr]:
        depth = self.layout.piece.depth
        # Below the smallest normal step, the inverse would be infinite.
        inverse = b.variable("inverse", 1 / tirx.max(step, tir.cast(2.0**-126, "float32")))
        codes = b.allocate("codes", [depth], "int32")
        with b.loop(depth, "k", unroll=True) as k:
            b.store(codes, self.instructions.nearest_int(tir.load(values, k) * inverse), k)
        return [tir.load(codes, k) for k in range(depth)]

    def _record(self, codes: list[tir.Expr], step: tir.Expr, offset: b.Index = 0) -> list[tir.Expr]:
        order, zero, isa = byte_order(self.format), self.format.whole_zero, self.instructions
        ordered = [codes[k - k % CHUNK + order[k % CHUNK]] for k in range(len(codes))]
        placed = [
            (tir.cast(code - offset, "uint32") & b.word(0xFF)) << b.word(k % QUAD * 8)
            for k, code in enumerate(ordered)
        ]
        quads = [functools.reduce(operator.or_, four) for four in _runs(placed, QUAD)]
        corrections = [
            isa.bits_of_float(tir.cast(sum(run), "float32") * step)
            if zero is None
            else tir.cast(b.variable("sum", sum(run) * -zero), "uint32")
            for run in _runs(codes, self.span)
        ]
        return [*quads, isa.bits_of_float(step), *corrections]


def _runs(values: list[tir.Expr], length: int) -> list[list[tir.Expr]]:
    return [values[start : start + length] for start in range(0, len(values), length)]
