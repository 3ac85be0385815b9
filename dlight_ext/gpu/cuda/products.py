"""The ways in which the short-query kernel multiplies a fragment of weights by all of its rows."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.accumulator import Accumulator
from dlight_ext.gpu.cuda.activations import Activations
from dlight_ext.gpu.cuda.dequantize import WordDequantizer
from dlight_ext.gpu.cuda.float8 import Float8Accumulator, Float8Operands
from dlight_ext.gpu.cuda.int8_activations import Int8Activations
from dlight_ext.gpu.cuda.layout import WarpLayout
from dlight_ext.gpu.cuda.prologue import Prologue
from dlight_ext.gpu.layout import VECTOR_BYTES, VECTOR_WORDS
from dlight_ext.gpu.tiles import Fragment

RowSums = tuple[tir.Expr, list[tir.Expr]]


class Product(ABC):
    """A lane's accumulator, which starts at zero where it is made."""

    # Into how many parts the warp's sum for one row and column is split at the end.
    slices = 1

    def prepare(self, thread: tir.Expr, threads: int) -> None:  # noqa: B027
        """All of a block's threads call this, before any fragment is added."""

    @abstractmethod
    def accumulate(self, dequantizer: WordDequantizer, fragment: tir.Expr, ragged: bool) -> None:
        """Add fragment number `fragment`. With `ragged`, it may reach past K."""

    @abstractmethod
    def each_row(self) -> AbstractContextManager[RowSums]:
        """Loop over this lane's share of the warp's finished rows, some of which may not exist."""


class TensorCoreProduct(Product):
    def __init__(
        self, activations: Activations | Prologue, layout: WarpLayout, rows: int, lane: tir.Expr
    ):
        self._activations, self._layout, self._lane = activations, layout, lane
        kind = Float8Accumulator if isinstance(activations, Float8Operands) else Accumulator
        self._accumulator, self.slices = kind(layout, rows, lane), layout.k_slices

    def accumulate(self, dequantizer: WordDequantizer, fragment: tir.Expr, ragged: bool) -> None:
        layout, accumulator = self._layout, self._accumulator
        x = Fragment("x", [accumulator.span, VECTOR_WORDS], "uint32")
        with accumulator.k_tile(partial(self._read_row_scales, fragment)):
            for first in range(0, layout.chunks, accumulator.span):
                w = accumulator.dequantize(dequantizer, first)
                with b.pragma_unroll(accumulator.m_tiles, "m_tile") as m_tile:
                    row = m_tile * layout.column_groups + self._lane // layout.k_lanes
                    for chunk in range(accumulator.span):
                        k = fragment * layout.shape.k + (first + chunk) * layout.chunk
                        self._activations.read(x.row(chunk), row, k, ragged)
                    accumulator.mma(m_tile, w, x.flat)

    def _read_row_scales(self, fragment: tir.Expr, m_tile: tir.Expr, run: int) -> list[tir.Expr]:
        assert isinstance(self._activations, Float8Operands)
        linear = self._layout.linear
        k, last = b.minimum(fragment * self._layout.shape.k, linear.depth - 1), linear.row_count - 1
        rows = (b.minimum(self._accumulator.row(m_tile, odd), b.int32(last)) for odd in (0, 1))
        return [b.variable("row_scale", self._activations.row_scale(row, k, run)) for row in rows]

    def each_row(self) -> AbstractContextManager[RowSums]:
        return self._accumulator.each_row()


class NormalizingProduct(TensorCoreProduct):
    def __init__(self, layout: WarpLayout, rows: int, lane: tir.Expr):
        self._prologue = Prologue(layout, rows)
        super().__init__(self._prologue, layout, rows, lane)

    def prepare(self, thread: tir.Expr, threads: int) -> None:
        self._prologue.normalize(thread, threads)

    def each_row(self) -> AbstractContextManager[RowSums]:
        b.barrier()  # TVM puts the sums where the rows were, and does not see those being read.
        return super().each_row()


class _LaneProduct(Product):
    """Each lane sums all rows over its own fragments. A column group's lanes add up at the end."""

    def __init__(self, layout: WarpLayout, rows: int, lane: tir.Expr) -> None:
        self._layout, self._rows, self._lane = layout, rows, lane
        self._accumulator = Fragment.zeros("accumulator", [rows, layout.shape.n], "float32")

    @contextmanager
    def each_row(self) -> Iterator[RowSums]:
        with b.pragma_unroll(self._rows, "row") as row:
            sums = self._accumulator.row(row)
            for bit in range(self._layout.k_lanes.bit_length() - 1):
                for column in range(len(sums)):
                    sums[column] += ptx.shfl_xor(sums[column], 1 << bit)
            with b.when(self._lane % self._layout.k_lanes < 1):
                yield row, list(sums)


class FloatProduct(_LaneProduct):
    """float32 multiply-adds, for the types that a chip's tensor cores do not take."""

    def __init__(self, activations: Activations, layout: WarpLayout, rows: int, lane: tir.Expr):
        super().__init__(layout, rows, lane)
        self._activations = activations

    def accumulate(self, dequantizer: WordDequantizer, fragment: tir.Expr, ragged: bool) -> None:
        dtype, shape = self._activations.dtype, self._layout.shape
        bits = tir.bits_of(dtype)
        count = VECTOR_BYTES * 8 // bits
        w, x = Fragment("w", [shape.n, count], "float32"), Fragment("x", [VECTOR_WORDS], "uint32")
        for first in range(0, shape.k, count):
            for column in range(shape.n):
                for k in range(count):
                    w[column, k] = dequantizer.single(column, first + k)
            with b.pragma_unroll(self._rows, "row") as row:
                self._activations.read(x, row, fragment * shape.k + first, ragged)
                with b.pragma_unroll(shape.n, "column") as column:
                    for k in range(count):
                        word, shift = divmod(k * bits, 32)
                        value = ptx.from_bits(x[word] >> b.word(shift), dtype)
                        self._accumulator[row, column] += tir.cast(value, "float32") * w[column, k]


class Int8Product(_LaneProduct):
    """dp4a on the codes as they are. Zero points leave through the activations' sums."""

    def __init__(self, activations: Int8Activations, layout: WarpLayout, rows: int, lane: tir.Expr):
        super().__init__(layout, rows, lane)
        self._activations = activations

    def accumulate(self, dequantizer: WordDequantizer, fragment: tir.Expr, ragged: bool) -> None:
        activations = self._activations
        spans = activations.unpack(dequantizer)
        with b.pragma_unroll(self._rows, "row") as row:
            record = activations.read(row, fragment)
            for column, product in activations.products(spans, record):
                self._accumulator[row, column] += product
