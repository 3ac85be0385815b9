"""Activations quantized to int8 once per call, and their dot products with the weights' codes."""

import functools
import math
import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.norm import block_for_each_row
from dlight_ext.gpu.dequantize import Dequantizer, byte_order, held_format, is_finite_past_k
from dlight_ext.gpu.function import scratch
from dlight_ext.gpu.layout import CHUNK, VECTOR_WORDS, WORD_BYTES, FragmentLayout
from dlight_ext.gpu.tiles import Fragment, Tile
from dlight_ext.patterns import WeightFormat
from dlight_ext.tir import tirx

LARGEST_CODE = 127
_THREADS = 64


@dataclass(frozen=True, eq=False)
class Span:
    """Weights of one column that share a scale and a zero point, which is None if it is whole."""

    column: int
    index: int
    words: list[tir.Expr]
    scale: tir.Expr
    zero: tir.Expr | None


@dataclass(frozen=True, eq=False)
class Int8Activations:
    """Records as [row][fragment]. Each has codes, their step, and a word per span.

    The step is the fragment's largest magnitude over 127. A span's word removes the zero point: it
    is `-zero * sum` for a whole zero point, where the dot product starts, or else `step * sum`.
    """

    layout: FragmentLayout
    format: WeightFormat
    span: int
    fragments: int
    records: tir.Buffer

    @classmethod
    def of(cls, layout: FragmentLayout, max_rows: int, fragments: int) -> Self | None:
        """None if the weights are not codes, or if their groups split the dot product's fours."""
        format, depth = held_format(layout), layout.shape.k
        if format is None or not format.is_integer or not is_finite_past_k(layout):
            return None
        span = math.gcd(format.group_size or depth, depth)
        if span % (WORD_BYTES if byte_order(format)[1] == 1 else CHUNK):
            return None
        records = scratch("quantized", max_rows * fragments * _record_words(depth, span), "uint32")
        return cls(layout, format, span, fragments, records)

    @property
    def record_words(self) -> int:
        return _record_words(self.layout.shape.k, self.span)

    def kernels(self) -> list[tirx.Stmt]:
        return [b.build(self._quantize)]

    def read(self, row: tir.Expr, fragment: tir.Expr) -> Tile:
        record = Fragment("record", [self.record_words], "uint32")
        self._copy(record, self._record_at(row, fragment))
        return record

    def unpack(self, dequantizer: Dequantizer) -> list[Span]:
        """The fragment's weights, ready for any number of rows."""
        shape, format, per_span = self.layout.shape, self.format, self.span // WORD_BYTES
        return [
            Span(
                column,
                index,
                [dequantizer.packed_codes(column, index * per_span + i) for i in range(per_span)],
                dequantizer.of_group(format.scale, column, k),
                dequantizer.of_group(format.zero, column, k) if format.whole_zero is None else None,
            )
            for column in range(shape.n)
            for index, k in enumerate(range(0, shape.k, self.span))
        ]

    def products(self, spans: list[Span], record: Tile) -> Iterator[tuple[int, tir.Expr]]:
        """Each span's column, and what it adds to that column's sum for the record's row."""
        step_word = self.layout.shape.k // WORD_BYTES
        step = ptx.float_from_bits(record[step_word])
        for span in spans:
            correction = record[step_word + 1 + span.index]
            dot = tir.cast(correction if span.zero is None else 0, "int32")
            for word, codes in enumerate(span.words, span.index * len(span.words)):
                dot = ptx.dp4a(codes, record[word], dot)
            centred = tir.cast(dot, "float32") * step
            if span.zero is not None:
                centred = centred - span.zero * ptx.float_from_bits(correction)
            yield span.column, centred * span.scale

    def _record_at(self, row: tir.Expr, fragment: tir.Expr) -> Tile:
        start = (row * self.fragments + fragment) * self.record_words
        return Tile(self.records, [self.record_words], start=start)

    def _copy(self, into: Tile, source: Tile) -> None:
        for word in range(0, self.record_words, VECTOR_WORDS):
            into[b.vector(word, VECTOR_WORDS)] = source[b.vector(word, VECTOR_WORDS)]

    def _quantize(self) -> None:
        linear, depth = self.layout.linear, self.layout.shape.k
        if linear.norm:
            with (
                block_for_each_row(linear) as (row, norm),
                norm.own_parts(self.fragments) as fragment,
            ):
                ks = (fragment * depth + k for k in range(0, depth, CHUNK))
                values = Fragment.of("values", [it for k in ks for it in norm.floats(k, CHUNK)])
                self._quantize_fragment(row, fragment, values)
            return
        with b.grid(self.fragments, b.int32(linear.row_count), _THREADS, 1) as (fragment, row):
            values = Fragment("values", [depth], "float32")
            with b.loop(depth, "k", unroll=True) as k:
                at = fragment * depth + k
                value = tir.cast(
                    linear.activation_at(row, tirx.min(at, linear.depth - 1)), "float32"
                )
                if self.fragments * depth > linear.depth:
                    value = b.or_zero(at < linear.depth, value)
                values[k] = value
            self._quantize_fragment(row, fragment, values)

    def _quantize_fragment(self, row: tir.Expr, fragment: tir.Expr, values: Tile) -> None:
        # Compared as bits, among which a NaN is the largest and so reaches the results.
        largest = b.variable("largest", b.word(0))
        with b.loop(len(values), "k", unroll=True) as k:
            magnitude = ptx.bits_of_float(values[k]) & b.word(0x7FFFFFFF)
            b.assign(largest, tirx.max(largest, magnitude))
        step = b.variable("step", ptx.float_from_bits(largest) / LARGEST_CODE)
        record = Fragment.zeros("record", [self.record_words], "uint32")
        for index, word in enumerate(self._record(whole_steps(values, step), step)):
            record[index] = word
        self._copy(self._record_at(row, fragment), record)

    def _record(self, codes: list[tir.Expr], step: tir.Expr) -> list[tir.Expr]:
        words, zero = packed_bytes(codes, self.format), self.format.whole_zero
        corrections = [
            ptx.bits_of_float(tir.cast(sum(run), "float32") * step)
            if zero is None
            else tir.cast(b.variable("sum", sum(run) * -zero), "uint32")
            for run in _runs(codes, self.span)
        ]
        return [*words, ptx.bits_of_float(step), *corrections]


def whole_steps(values: Tile, step: tir.Expr, sign: tir.Expr | int = 1) -> list[tir.Expr]:
    # Below the smallest normal step, the inverse would be infinite.
    inverse = b.variable("inverse", sign / tirx.max(step, tir.cast(2.0**-126, "float32")))
    codes = Fragment("codes", [len(values)], "int32")
    with b.loop(len(values), "k", unroll=True) as k:
        codes[k] = ptx.nearest_int(values[k] * inverse)
    return list(codes)


def packed_bytes(codes: list[tir.Expr], format: WeightFormat) -> list[tir.Expr]:
    """As words, in the order in which this format's codes come."""
    order = byte_order(format)
    ordered = [codes[k - k % CHUNK + order[k % CHUNK]] for k in range(len(codes))]
    placed = [
        (tir.cast(code, "uint32") & b.word(0xFF)) << b.word(k % WORD_BYTES * 8)
        for k, code in enumerate(ordered)
    ]
    return [functools.reduce(operator.or_, four) for four in _runs(placed, WORD_BYTES)]


def _record_words(depth: int, span: int) -> int:
    return b.ceildiv(depth // WORD_BYTES + 1 + depth // span, VECTOR_WORDS) * VECTOR_WORDS


def _runs(values: list[tir.Expr], length: int) -> list[list[tir.Expr]]:
    return [values[start : start + length] for start in range(0, len(values), length)]
