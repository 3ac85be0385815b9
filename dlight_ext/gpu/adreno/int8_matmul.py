"""Prefill matmuls on bytes, four multiply-adds to an instruction."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import opencl
from dlight_ext.gpu.adreno.config import MatmulConfig
from dlight_ext.gpu.adreno.dequantize import VectorDequantizer
from dlight_ext.gpu.adreno.offset_activations import OffsetActivations
from dlight_ext.gpu.adreno.row_batches import Batch, RowBatches
from dlight_ext.gpu.adreno.transpose import activation_at
from dlight_ext.gpu.dequantize import held_format
from dlight_ext.gpu.epilogue import store_outputs
from dlight_ext.gpu.function import scratch
from dlight_ext.gpu.layout import VECTOR_WORDS, WORD_BYTES, FragmentLayout, FragmentShape
from dlight_ext.gpu.tiles import Fragment, Tensor, Tile
from dlight_ext.patterns import Linear

# Most formats' group, so that each sum is scaled once per 32 weights.
_TILE_K = 32
_WORDS = _TILE_K // WORD_BYTES
_THREADS = 64


@dataclass(frozen=True, eq=False)
class QuantizingMatmul:
    """Quantizes the activations, and multiplies them with the weights' codes."""

    activations: OffsetActivations
    batches: RowBatches

    @classmethod
    def of(cls, linear: Linear, config: MatmulConfig) -> "QuantizingMatmul | None":
        """None unless a mask at most turns the stored words into bytes: 4 or 8 bits, along K."""
        layout = FragmentLayout(linear, FragmentShape(config.columns, _TILE_K))
        format = held_format(layout)
        if not format or [(f.axis, f.bits) for f in format.fields] not in ([("k", 4)], [("k", 8)]):
            return None
        batches = RowBatches(linear, layout.fragments * 2 * _TILE_K)
        rows = batches.padded_rows(config.rows)
        activations = OffsetActivations.of(layout, opencl, rows, layout.fragments, config.rows)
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
            with _each_fragment(layout, config, batch, activations.record_words) as (
                accumulator,
                dequantizer,
                line,
            ):
                spans = activations.unpack(dequantizer)
                with b.loop(rows, "r", unroll=True) as r:
                    for column, product in activations.products(spans, activations.read(line + r)):
                        accumulator[column, r] += product


class IntegerMatmul:
    """Bytes times bytes, exactly. The activations' `scratch` is [tile][fragment][row][word].

    The dot product takes one signed and one unsigned operand. Where both are of one kind, the
    activations' top bits are flipped, and the weights' product with a flipped zero is taken off.
    """

    def __init__(self, linear: Linear, config: MatmulConfig) -> None:
        self._layout = FragmentLayout(linear, FragmentShape(config.columns, _TILE_K))
        self._batches = RowBatches(linear, self._layout.fragments * _TILE_K)
        words = self._batches.padded_rows(config.rows) * (self._layout.fragments * _WORDS)
        self.scratch = scratch("packed", words, "uint32")
        self._zero = 0x80808080 if linear.weights.dtype == tir.dtype_of(linear.activation) else 0

    def emit(self, config: MatmulConfig) -> None:
        rows, columns = config.rows, range(config.columns)
        with self._batches.each() as batch:
            self._pack(batch, rows)
            with _each_fragment(self._layout, config, batch, _WORDS) as (
                accumulator,
                dequantizer,
                line,
            ):
                ks = range(0, _TILE_K, WORD_BYTES)
                w = [[b.variable("w", dequantizer.stored_bytes(c, k)) for k in ks] for c in columns]
                starts = [tir.cast(0, "int32")] * len(columns)
                if self._zero:
                    zeros = [b.word(self._zero)] * _WORDS
                    starts = [b.variable("start", -self._dot(it, zeros, starts[0])) for it in w]
                x = Fragment("x", [_WORDS], "uint32")
                with b.loop(rows, "r", unroll=True) as r:
                    for word in range(0, _WORDS, VECTOR_WORDS):
                        at = b.vector((line + r) * _WORDS + word, VECTOR_WORDS)
                        x[b.vector(word, VECTOR_WORDS)] = Tensor(self.scratch)[at]
                    for column in columns:
                        # The instruction saturates, and the function's sum wraps.
                        accumulator[column, r] += self._dot(w[column], list(x), starts[column])

    def _dot(self, weights: list[tir.Expr], x: list[tir.Expr], total: tir.Expr) -> tir.Expr:
        is_signed = self._layout.linear.weights.dtype == "int8"
        for pair in zip(weights, x, strict=True):
            total = opencl.dp4a(*(pair[::-1] if is_signed else pair), total)
        return total

    def _pack(self, batch: Batch, rows: int) -> None:
        linear, fragments = self._layout.linear, self._layout.fragments
        padded = b.ceildiv(batch.count, rows) * rows
        with b.grid(fragments * _WORDS, padded, _THREADS, 1) as (word, row):
            packed = b.word(self._zero)
            for i in range(WORD_BYTES):
                byte = tir.cast(
                    linear.activation_or_zero(batch.row(row), word * WORD_BYTES + i), "uint32"
                )
                packed = packed ^ (byte & b.word(0xFF)) << b.word(8 * i)
            line = (row // rows * fragments + word // _WORDS) * rows + row % rows
            Tensor(self.scratch)[line * _WORDS + word % _WORDS] = packed


@contextmanager
def _each_fragment(
    layout: FragmentLayout, config: MatmulConfig, batch: Batch, line_words: int
) -> Iterator[tuple[Tile, VectorDequantizer, tir.Expr]]:
    """A kernel in which the block adds a fragment to a thread's accumulator[column, row].

    It is also given the line of the fragment's activations for the tile's first row.
    """
    linear, rows, columns = layout.linear, config.rows, config.columns
    column_groups, tiles = (
        b.ceildiv(b.int32(linear.n.extent), columns),
        b.ceildiv(batch.count, rows),
    )
    with b.grid(column_groups, tiles, config.threads_x, config.threads_y) as (column_group, tile):
        accumulator = Fragment.zeros("accumulator", [columns, rows], linear.sum_dtype)
        with opencl.dot_products(), b.loop(layout.fragments, "fragment") as fragment:
            dequantizer = VectorDequantizer(
                layout, column_group, fragment, layout.has_partial_fragment
            )
            yield (
                accumulator,
                dequantizer,
                b.bounded(tile * layout.fragments + fragment, rows * line_words) * rows,
            )
        with b.loop(rows, "r", unroll=True) as r, b.when(tile * rows + r < batch.count):
            totals = list(accumulator.column(r))
            store_outputs(linear, batch.first + tile * rows + r, column_group * columns, totals)
