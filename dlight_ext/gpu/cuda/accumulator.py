"""A warp's accumulator on tensor cores, with the weights as mma's 16-wide operand.

That leaves the 8-wide side to the rows, so that few rows waste little. Lane `4 * quad + part`
supplies its own fragment of the weights and row `quad` of each 8, and holds the results of rows
`2 * part` and the next.

A warp of fewer column groups has as few rows in an m-tile. Each slice of its weights then meets
every slice of the activations, and only the products of matching slices are kept.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.dequantize import WordDequantizer
from dlight_ext.gpu.cuda.layout import QUAD_LANES, WarpLayout
from dlight_ext.gpu.layout import VECTOR_WORDS
from dlight_ext.gpu.overflow import redo_overflows
from dlight_ext.gpu.tiles import Fragment, Tile
from dlight_ext.tir import tirx

# What tensor cores read of a float32. The factor adds about half of its last place, and keeps NaN.
_TF32_BITS, _ROUNDING = 0xFFFFE000, 1 + 3 * 2**-13

# Computes the sum of a row of the tile and a column of the lane's group, term by term.
Exact = Callable[[tir.Expr, tir.Expr], tir.Expr]
# Reads the scales that the lane's two rows of an m-tile have in one run of this k-tile.
RowScales = Callable[[tir.Expr, int], Sequence[tir.Expr]]


class Accumulator:
    """In float32 or int32, as [m-tile][column][pair of rows], which is the order of mma's results.

    Operands are `span` chunks of K: `w` as [column][word], and `x` as a row's words.
    """

    span = 1

    def __init__(self, layout: WarpLayout, rows: int, lane: tir.Expr) -> None:
        linear, self._layout, self._lane = layout.linear, layout, lane
        self._dtypes = layout.operands.w, layout.operands.x
        self.m_tiles = b.ceildiv(rows, layout.column_groups)
        self._shape = self.m_tiles, layout.shape.n, 2
        self._values = Fragment.zeros("accumulator", self._shape, linear.sum_dtype)

    @contextmanager
    def k_tile(self, row_scales: RowScales) -> Iterator[None]:
        """Holds the `mma`s of one k-tile."""
        yield

    def dequantize(self, dequantizer: WordDequantizer, chunk: int) -> Tile:
        w = Fragment("w", [self._layout.shape.n, self.span * VECTOR_WORDS], "uint32")
        for column in range(len(w)):
            for word in range(self.span * VECTOR_WORDS):
                k = (chunk * VECTOR_WORDS + word) * self._layout.chunk // VECTOR_WORDS
                w[column, word] = self._operand(dequantizer, column, k)
        return w

    def mma(self, m_tile: tir.Expr, w: Tile, x: Tile) -> None:
        self._mma(self._values.row(m_tile), w, x)

    def finish(self, exact: Exact) -> None:
        """After the last k-tile, in a warp of all column groups."""

    @contextmanager
    def each_row(self) -> Iterator[tuple[tir.Expr, list[tir.Expr]]]:
        """Loop over the rows that this lane holds, with its slice's sums of its columns."""
        slices = self._layout.k_slices
        with b.pragma_unroll(self.m_tiles, "m_tile") as m_tile, b.pragma_unroll(2, "odd") as odd:
            place, quad = self._place(odd), self._lane // QUAD_LANES
            with b.when(slices == 1 or tirx.EQ(place % slices, quad % slices)):
                yield self.row(m_tile, odd), list(self._values.row(m_tile).column(odd))

    def row(self, m_tile: tir.Expr, odd: b.Index) -> tir.Expr:
        """The first or the second of the lane's rows in an m-tile."""
        return m_tile * self._layout.column_groups + self._place(odd) // self._layout.k_slices

    def _operand(self, dequantizer: WordDequantizer, column: int, k: int) -> tir.Expr:
        return dequantizer.operand(column, k)

    def _place(self, odd: b.Index) -> tir.Expr:
        return self._lane % QUAD_LANES * 2 + odd

    def _mma(self, into: Tile, w: Tile, x: Tile, start: Sequence[tir.Expr] = ()) -> None:
        for word in range(0, len(x), 2):
            for column in range(0, len(w), 2):
                a = [w[column + i, word + j] for j in (0, 1) for i in (0, 1)]
                ptx.mma(
                    self._dtypes,
                    into[column, 0],
                    a,
                    [x[word], x[word + 1]],
                    () if word else start,
                )

    def _redo_overflows(self, exact: Exact) -> None:
        rows = self._layout.column_groups
        redo_overflows(self._values, lambda m, n, odd: exact(m * rows + self._place(odd), n))


class Float16RunAccumulator(Accumulator):
    """Sums each k-tile in float16, which a GeForce does twice as fast, and k-tiles in float32."""

    @contextmanager
    def k_tile(self, row_scales: RowScales) -> Iterator[None]:
        self._run = Fragment.zeros("run", [*self._shape[:2], 1], "uint32")
        yield
        with b.pragma_unroll(len(self._run.flat), "pair") as pair:
            for odd, half in enumerate(ptx.floats_of_pair("float16", self._run.flat[pair])):
                self._values.flat[pair * 2 + odd] += half

    def mma(self, m_tile: tir.Expr, w: Tile, x: Tile) -> None:
        self._mma(self._run.row(m_tile), w, x)

    def finish(self, exact: Exact) -> None:
        self._redo_overflows(exact)


class Tf32Accumulator(Accumulator):
    """float32 products as three of TF32, each operand being its 11 leading bits plus a rest.

    Tensor cores round their sums toward zero, which adds up over a long K. So the leading products
    leave them after each chunk, and only the small corrections stay.
    """

    def __init__(self, layout: WarpLayout, rows: int, lane: tir.Expr) -> None:
        super().__init__(layout, rows, lane)
        self._dtypes = "float32", "float32"
        self._corrections = Fragment.zeros("corrections", self._shape, "float32")

    def dequantize(self, dequantizer: WordDequantizer, chunk: int) -> Tile:
        w = super().dequantize(dequantizer, chunk)
        self._w_rest = _split("w_rest", w)
        return w

    def mma(self, m_tile: tir.Expr, w: Tile, x: Tile) -> None:
        x_rest = _split("x_rest", x)
        leading = Fragment.zeros("leading", self._shape[1:], "float32")
        self._mma(leading, w, x)
        self._mma(self._corrections.row(m_tile), w, x_rest)
        self._mma(self._corrections.row(m_tile), self._w_rest, x)
        _add(self._values.row(m_tile), leading)

    def finish(self, exact: Exact) -> None:
        _add(self._values, self._corrections)
        self._redo_overflows(exact)


def _add(to: Tile, other: Tile) -> None:
    with b.pragma_unroll(len(to.flat), "i") as i:
        to.flat[i] += other.flat[i]


def _split(name: str, operand: Tile) -> Tile:
    """Leave the leading bits of these floats, and return their rests."""
    words, rest = operand.flat, Fragment(name, operand.shape, "uint32")
    with b.pragma_unroll(len(words), "i") as i:
        whole = b.variable("whole", ptx.float_from_bits(words[i]))
        # Rounded to nearest, the product would make the lowest float, a common mask, infinite.
        nudged = ptx.multiply_toward_zero(whole, tir.cast(_ROUNDING, "float32"))
        words[i] = ptx.bits_of_float(nudged) & b.word(_TF32_BITS)
        rest.flat[i] = ptx.bits_of_float(whole - ptx.float_from_bits(words[i]))
    return rest
