"""The exact matmul of bytes by bytes, four multiply-adds to an instruction."""

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import opencl
from dlight_ext.gpu.adreno.batches import Batch, Batches
from dlight_ext.gpu.adreno.config import MatmulConfig
from dlight_ext.gpu.adreno.dequantize import VectorDequantizer
from dlight_ext.gpu.epilogue import store_outputs
from dlight_ext.gpu.function import scratch
from dlight_ext.gpu.layout import VECTOR_WORDS, WORD_BYTES, FragmentLayout, FragmentShape
from dlight_ext.gpu.tiles import Fragment, Tensor, Tile
from dlight_ext.patterns import Linear

_TILE_K = 32
_WORDS = _TILE_K // WORD_BYTES
_THREADS = 64


class IntegerMatmul:
    """Bytes times bytes, exactly. The activations' `scratch` is [tile][fragment][row][word].

    The dot product takes one signed and one unsigned operand. Where both are of one kind, the
    activations' top bits are flipped, and the weights' product with a flipped zero is taken off.
    """

    def __init__(self, linear: Linear, config: MatmulConfig) -> None:
        self._layout = FragmentLayout(linear, FragmentShape(config.columns, _TILE_K))
        self._batches = Batches(linear.row_count, self._layout.fragments * _TILE_K)
        words = self._batches.padded(config.rows) * (self._layout.fragments * _WORDS)
        self.scratch = scratch("packed", words, "uint32")
        self._zero = 0x80808080 if linear.weights.dtype == tir.dtype_of(linear.activation) else 0

    def emit(self, config: MatmulConfig) -> None:
        linear, rows, columns = self._layout.linear, config.rows, config.columns
        with self._batches.each() as batch:
            self._pack(batch, rows)
            groups = b.ceildiv(b.int32(linear.n.extent), columns), b.ceildiv(batch.count, rows)
            with b.grid(*groups, config.threads_x, config.threads_y) as (column_group, row_group):
                accumulator = self._main_loop(column_group, row_group, rows)
                first = row_group * rows
                with b.loop(rows, "r", unroll=True) as r, b.when(first + r < batch.count):
                    sums = list(accumulator.column(r))
                    store_outputs(linear, batch.first + first + r, column_group * columns, sums)

    def _main_loop(self, column_group: tir.Expr, row_group: tir.Expr, rows: int) -> Tile:
        layout, columns = self._layout, range(self._layout.shape.n)
        accumulator = Fragment.zeros("accumulator", [len(columns), rows], "int32")
        with opencl.dot_products(), b.loop(layout.fragments, "fragment") as fragment:
            source = VectorDequantizer(layout, column_group, fragment, layout.has_partial_fragment)
            ks = range(0, _TILE_K, WORD_BYTES)
            w = [[b.variable("w", source.stored_bytes(c, k)) for k in ks] for c in columns]
            starts = [tir.cast(0, "int32")] * len(columns)
            if self._zero:
                zeros = [b.word(self._zero)] * _WORDS
                starts = [b.variable("start", -self._dot(it, zeros, starts[0])) for it in w]
            x = Fragment("x", [_WORDS], "uint32")
            line = b.bounded(row_group * layout.fragments + fragment, rows * _WORDS) * rows
            with b.loop(rows, "r", unroll=True) as r:
                for word in range(0, _WORDS, VECTOR_WORDS):
                    at = b.vector((line + r) * _WORDS + word, VECTOR_WORDS)
                    x[b.vector(word, VECTOR_WORDS)] = Tensor(self.scratch)[at]
                for column in columns:
                    # The instruction saturates, and the function's sum wraps.
                    accumulator[column, r] += self._dot(w[column], list(x), starts[column])
        return accumulator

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
