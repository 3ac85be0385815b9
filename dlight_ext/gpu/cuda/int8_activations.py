"""Activations quantized to int8 once per call, in the order in which dp4a meets the weights."""

import functools
import math
import operator
from dataclasses import dataclass

from tvm import tirx

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.activations import activation_or_zero
from dlight_ext.gpu.cuda.decoder import QUAD, byte_order, held_format, is_finite_past_k
from dlight_ext.gpu.cuda.pieces import CHUNK, LANES_PER_STRIP, VECTOR_BYTES, PieceLayout
from dlight_ext.gpu.function import scratch
from dlight_ext.patterns import WeightFormat

_LARGEST_CODE = 127
_THREADS = 64
_VECTOR_WORDS = VECTOR_BYTES // 4


@dataclass(frozen=True, eq=False)
class Int8Activations:
    """One record for each row and piece: its codes, its step, and step times each span's sum.

    The step is the piece's largest magnitude over 127. A span shares one scale and zero point.
    """

    layout: PieceLayout
    format: WeightFormat
    span: int
    records: tir.Buffer

    @classmethod
    def of(cls, layout: PieceLayout, max_rows: int) -> "Int8Activations | None":
        """None if the weights are not codes, or if their groups split the fours of dp4a."""
        format, depth = held_format(layout), layout.piece.depth
        if format is None or not is_finite_past_k(layout):
            return None
        span = math.gcd(format.group_size or depth, depth)
        if span % (QUAD if byte_order(format)[1] == 1 else CHUNK):
            return None
        words = max_rows * layout.rounds * LANES_PER_STRIP * _record_words(depth, span)
        return cls(layout, format, span, scratch("quantized", words, "uint32"))

    def kernels(self) -> list[tirx.Stmt]:
        return [b.build(self._quantize)]

    def read(
        self, row: tir.Expr, piece: tir.Expr
    ) -> tuple[list[tir.Expr], tir.Expr, list[tir.Expr]]:
        """A record's words of four codes, its step, and its sums."""
        depth = self.layout.piece.depth
        record = b.allocate("record", [self._words], "uint32")
        for word in range(0, self._words, _VECTOR_WORDS):
            at = tir.load(self.records, self._start(row, piece) + word)
            ptx.load_global(tir.load(record, word), at, VECTOR_BYTES)
        words = [tir.load(record, word) for word in range(self._words)]
        step, *sums = (ptx.from_bits(word, "float32") for word in words[depth // QUAD :])
        return words[: depth // QUAD], step, sums[: depth // self.span]

    @property
    def _words(self) -> int:
        return _record_words(self.layout.piece.depth, self.span)

    @property
    def _pieces(self) -> int:
        return self.layout.rounds * LANES_PER_STRIP

    def _start(self, row: tir.Expr, piece: tir.Expr) -> tir.Expr:
        return (row * self._pieces + piece) * self._words

    def _quantize(self) -> None:
        linear, depth = self.layout.linear, self.layout.piece.depth
        with b.grid(self._pieces, b.int32(linear.row_count), _THREADS, 1) as (piece, row):
            values = b.allocate("values", [depth], "float32")
            # Compared as bits, among which a NaN is the largest and so reaches the results.
            largest = b.zeros("largest", 1, "uint32")
            with b.hinted_loop(0, depth, "k", unroll=True) as k:
                value = activation_or_zero(linear, row, piece * depth + k)
                b.store(values, tir.cast(value, "float32"), k)
                magnitude = ptx.to_bits(tir.load(values, k)) & ptx.word(0x7FFFFFFF)
                b.store(largest, tirx.max(tir.load(largest, 0), magnitude), 0)
            step = b.variable(
                "step", ptx.from_bits(tir.load(largest, 0), "float32") / _LARGEST_CODE
            )
            codes = _rounded(values, depth, step)
            record = b.zeros("record", self._words, "uint32")
            for index, word in enumerate(self._record(codes, step)):
                b.store(record, word, index)
            for word in range(0, self._words, _VECTOR_WORDS):
                vector = tir.load(record, b.lanes(word, _VECTOR_WORDS))
                b.store(
                    self.records, vector, b.lanes(self._start(row, piece) + word, _VECTOR_WORDS)
                )

    def _record(self, codes: list[tir.Expr], step: tir.Expr) -> list[tir.Expr]:
        order = byte_order(self.format)
        ordered = [codes[k - k % CHUNK + order[k % CHUNK]] for k in range(len(codes))]
        placed = [
            (tir.cast(code, "uint32") & ptx.word(0xFF)) << ptx.word(k % QUAD * 8)
            for k, code in enumerate(ordered)
        ]
        quads = [functools.reduce(operator.or_, four) for four in _runs(placed, QUAD)]
        sums = [tir.cast(sum(run), "float32") * step for run in _runs(codes, self.span)]
        return [*quads, *map(ptx.to_bits, [step, *sums])]


def _rounded(values: tir.Buffer, count: int, step: tir.Expr) -> list[tir.Expr]:
    # Below the smallest normal step, the inverse would be infinite.
    inverse = b.variable("inverse", 1 / tirx.max(step, tir.cast(2.0**-126, "float32")))
    codes = b.allocate("codes", [count], "int32")
    with b.hinted_loop(0, count, "k", unroll=True) as k:
        b.store(codes, tirx.call_pure_extern("int32", "__float2int_rn", values[k] * inverse), k)
    return [tir.load(codes, k) for k in range(count)]


def _runs(values: list[tir.Expr], length: int) -> list[list[tir.Expr]]:
    return [values[start : start + length] for start in range(0, len(values), length)]


def _record_words(depth: int, span: int) -> int:
    return b.ceildiv(depth // QUAD + 1 + depth // span, _VECTOR_WORDS) * _VECTOR_WORDS
