"""The prefill matmul with int8 activations, whose hot loop is dot products alone.

A first kernel quantizes the activations, with a scale for each 32 of a row, and widens the weights
to bytes, with a scale for each column. Then a thread computes 8 rows by 4 columns, summing each 32
terms as integers and those sums in float32.
"""

import functools
import operator
from collections.abc import Sequence
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import opencl, prescaling, repacking
from dlight_ext.gpu.adreno.batches import Batch, Batches
from dlight_ext.gpu.adreno.config import MatmulConfig, k_tile_layout
from dlight_ext.gpu.adreno.dequantize import VectorDequantizer
from dlight_ext.gpu.adreno.transpose import row_reader
from dlight_ext.gpu.epilogue import store_outputs
from dlight_ext.gpu.function import scratch
from dlight_ext.gpu.layout import CHUNK, WORD_BYTES, FragmentLayout, FragmentShape
from dlight_ext.gpu.tiles import Fragment, Tile
from dlight_ext.patterns import Linear
from dlight_ext.tir import tirx

_TILE_K = 32
_WORDS = _TILE_K // WORD_BYTES
# After a k-tile's words come its scale, and where its dot products start.
_SCALE, _START, _LINES = _WORDS, _WORDS + 1, _WORDS + 2
_LARGEST_CODE = 127
# Of 1.5 * 2^23. A sum with that is rounded to a whole number, which is then its lowest byte.
_ROUNDING_BITS = 0x4B400000


@dataclass(frozen=True, eq=False)
class Int8Matmul:
    """`x` is [row group][k-tile][line][row], and `w` is [k / 4][column group][column].

    An Adreno multiplies signed by unsigned bytes. So a weight has 128 added there, which the start
    of each dot product takes off again.
    """

    layout: FragmentLayout
    config: MatmulConfig
    # None if only the driver will know.
    is_mali: bool | None
    rows: Batches
    columns: Batches
    x: Tile
    w: Tile
    w_scales: Tile

    @classmethod
    def of(cls, linear: Linear, config: MatmulConfig, is_mali: bool | None) -> "Int8Matmul":
        shape = k_tile_layout(linear)[0].shape
        layout = FragmentLayout(linear, FragmentShape(shape.n, shape.k + -shape.k % WORD_BYTES))
        k_tiles, width = b.ceildiv(linear.depth, _TILE_K), config.columns
        words = b.ceildiv(k_tiles * _TILE_K, layout.shape.k) * (layout.shape.k // WORD_BYTES)
        rows = Batches(linear.row_count, k_tiles * _LINES * WORD_BYTES)
        columns = Batches(linear.n.extent, words * WORD_BYTES)
        row_count, count = rows.padded(config.rows), columns.padded(CHUNK)
        x_shape = b.int32(row_count // config.rows), k_tiles, _LINES, config.rows
        x = Tile(scratch("quantized", row_count * (k_tiles * _LINES), "uint32"), x_shape)
        w = Tile(
            scratch("widened", count * words, "uint32"), [words, b.int32(count // width), width]
        )
        w_scales = Tile(scratch("column_scales", count, "float32"), w.shape[1:])
        return cls(layout, config, is_mali, rows, columns, x, w, w_scales)

    @property
    def scratch(self) -> list[tir.Buffer]:
        return [self.x.buffer, self.w.buffer, self.w_scales.buffer]

    def emit(self) -> None:
        config, linear = self.config, self.layout.linear
        with self.rows.each() as rows, self.columns.each() as columns:
            groups = b.ceildiv(columns.count, config.columns), b.ceildiv(rows.count, config.rows)
            self._widen(columns, (groups[1], functools.partial(self._quantize, rows)))
            with b.grid(*groups, config.threads_x, config.threads_y) as (group, row_group):
                accumulator, first = self._main_loop(row_group, group), row_group * config.rows
                scales = Fragment.of_vector("w_scales", self.w_scales[group, :])
                with b.loop(config.rows, "r", unroll=True) as r, b.when(first + r < rows.count):
                    sums = list(map(operator.mul, accumulator.column(r), scales))
                    column = columns.first + group * config.columns
                    store_outputs(linear, rows.first + first + r, column, sums)

    def _main_loop(self, row_group: tir.Expr, group: tir.Expr) -> Tile:
        """accumulator[column, row] += scale[row] * dot(x[row], w[column]), for each k-tile."""
        rows, columns, k_tiles = self.config.rows, self.config.columns, self.x.shape[1]
        accumulator = Fragment.zeros("accumulator", [columns, rows], "float32")
        dots, w_line = Fragment("dots", [columns, rows], "int32"), b.variable("w_line", group)
        k_tile = b.variable("k_tile", row_group * k_tiles)
        end = b.variable("end", k_tile + k_tiles)
        with opencl.dot_products(self.is_mali), b.repeat_while(k_tile < end):
            first = b.variable("first", b.bounded(k_tile, _LINES * rows))
            b.assign(k_tile, k_tile + 1)
            x_tile = self.x.view([_LINES, rows], offset=first * (_LINES * rows))
            starts = b.let("starts", opencl.as_type("int32", x_tile[_START, :]))
            with b.loop(columns, "c", unroll=True) as c:
                dots[c, :] = starts
            with b.loop(_WORDS, "word", unroll=True) as word:
                w = Fragment.of_vector("w", self.w.flat[b.vector(w_line * columns, columns)])
                b.assign(w_line, w_line + self.w.shape[1])
                x = Fragment.of_vector("x", x_tile[word, :])
                with b.loop(columns, "c", unroll=True) as c, b.loop(rows, "r", unroll=True) as r:
                    dots[c, r] = opencl.dp4a(w[c], x[r], dots[c, r])
            scales = b.let("scales", opencl.as_type("float32", x_tile[_SCALE, :]))
            with b.loop(columns, "c", unroll=True) as c:
                accumulator[c, :] += tir.cast(dots[c, :], f"float32x{rows}") * scales
        return accumulator

    def _offset(self) -> b.Index:
        return b.select(opencl.is_mali() if self.is_mali is None else self.is_mali, 0, 128)

    def _quantize(self, rows: Batch, row_group: tir.Expr, thread: tir.Expr) -> None:
        """By one work-group."""
        linear, height, threads = self.layout.linear, self.config.rows, repacking.THREADS
        is_padded = not b.is_multiple(linear.depth, _TILE_K)
        read = row_reader(linear, rows, row_group * height, height, thread, threads, is_padded)
        row, k_tile = thread % height, b.variable("k_tile", thread // height)
        with b.repeat_while(k_tile < self.x.shape[1]):
            x, largest = Fragment("x", [_TILE_K], "float32"), b.variable("largest", b.word(0))
            for first in range(0, _TILE_K, WORD_BYTES):
                for k, value in enumerate(read(row, k_tile * _TILE_K + first, WORD_BYTES), first):
                    x[k] = value
                    b.assign(largest, tirx.max(largest, prescaling.magnitude_bits(x[k])))
            scale, inverse = _scale_and_inverse(largest)
            codes = Fragment.of("codes", [opencl.nearest_int(it * inverse) for it in x])
            own = self.x.row(row_group).row(k_tile).column(row)
            for word in range(_WORDS):
                own[word] = _packed(list(codes)[word * WORD_BYTES :][:WORD_BYTES])
            own[_SCALE] = opencl.bits_of_float(scale)
            own[_START] = opencl.as_type("uint32", sum(codes) * -self._offset())
            b.assign(k_tile, k_tile + threads // height)

    def _widen(self, columns: Batch, rows: repacking.RowWork) -> None:
        layout, shape = self.layout, self.layout.shape
        words = shape.k // WORD_BYTES
        ragged = not (
            b.is_multiple(layout.linear.depth, _TILE_K) and not layout.has_partial_fragment
        )
        with repacking.column_kernel(layout, columns, CHUNK, True, rows) as (
            group,
            k_thread,
            largest,
        ):
            bits = tir.cast(self._offset() + _ROUNDING_BITS, "uint32")
            bias = b.variable("bias", opencl.float_from_bits(bits))
            scales, inverses = zip(*map(_scale_and_inverse, largest), strict=True)
            own = b.vector(group * shape.n, shape.n)
            with b.when(k_thread < 1):
                self.w_scales.flat[own] = Fragment.of("scales", scales)[:]
            with repacking.own_fragments(self.w.shape[0] // words, k_thread) as fragment:
                at = columns.first // shape.n + group, fragment, ragged
                source = VectorDequantizer(layout, *at, factors=list(inverses))
                for word in range(words):
                    ks = range(word * WORD_BYTES, (word + 1) * WORD_BYTES)
                    quads = [
                        _packed([source.single(c, k) + bias for k in ks]) for c in range(shape.n)
                    ]
                    self.w.row(fragment * words + word).flat[own] = Fragment.of("w", quads)[:]


def _scale_and_inverse(largest_bits: tir.Expr) -> tuple[tir.Expr, tir.Expr]:
    """A NaN is the largest of these bits, and so reaches the results through the scale."""
    scale = b.variable("scale", opencl.float_from_bits(largest_bits) / _LARGEST_CODE)
    # Below the smallest normal scale, the inverse would be infinite.
    return scale, b.variable("inverse", 1 / tirx.max(scale, tir.cast(2.0**-126, "float32")))


def _packed(codes: Sequence[tir.Expr]) -> tir.Expr:
    bytes_ = (opencl.as_type("uint32", code) & b.word(0xFF) for code in codes)
    return functools.reduce(operator.or_, (it << b.word(8 * i) for i, it in enumerate(bytes_)))
