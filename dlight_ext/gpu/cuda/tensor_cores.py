"""A warp's sums on tensor cores, with the weights as the 16-wide operand.

That leaves the 8-wide side to the rows, so that few rows waste little. Lane `4 * strip + part`
supplies its own piece and row `strip` of each 8, and holds rows `2 * part` and the next.

A warp of fewer strips has as few rows in a tile. Each slice of its weights then meets every slice
of the activations, and only the products of matching slices are kept.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.decoder import WordDecoder
from dlight_ext.gpu.cuda.pieces import LANES_PER_STRIP, WarpLayout
from dlight_ext.gpu.overflow import redo_overflows
from dlight_ext.gpu.pieces import VECTOR_BYTES
from dlight_ext.tir import tirx

_WORDS = VECTOR_BYTES // 4
# What tensor cores read of a float32. The factor adds about half of its last place, and keeps NaN.
_TF32_BITS, _ROUNDING = 0xFFFFE000, 1 + 3 * 2**-13

# Fills four words with one chunk of the lane's piece, from its row of one tile of rows.
ReadChunk = Callable[[tir.Load, tir.Expr, int], None]
# Whether the tile of rows that starts at this row has to be computed.
IsNeeded = Callable[[tir.Expr], tir.Expr | bool]
# Computes the sum of a row of the tile and a column of the lane's strip, term by term.
Exact = Callable[[tir.Expr, tir.Expr], tir.Expr]


class TensorCoreSums:
    """Sums in the type that the result is held in: float32 or int32."""

    def __init__(self, layout: WarpLayout, rows: int, lane: tir.Expr) -> None:
        linear = layout.linear
        self._dtypes = linear.weights.dtype, tir.dtype_of(linear.activation)
        self._layout, self._columns, self._lane = layout, layout.piece.columns, lane
        self._tiles = b.ceildiv(rows, layout.strips)
        self.slices = layout.strip_lanes // LANES_PER_STRIP
        # As [tile][column][row], which is the order of mma's results.
        self._size = self._tiles * self._columns * 2
        self._sums = b.zeros("sums", self._size, linear.sum_dtype)

    def accumulate(
        self, decoder: WordDecoder, read_chunk: ReadChunk, is_needed: IsNeeded = lambda _: True
    ) -> None:
        layout = self._layout
        x = b.allocate("x", [_WORDS], "uint32")
        for chunk in range(layout.piece.depth // layout.chunk):
            words = self._decode(decoder, chunk)
            with (
                b.hinted_loop(0, self._tiles, "tile", unroll=True) as tile,
                b.when(is_needed(tile * layout.strips)),
            ):
                read_chunk(tir.load(x, 0), tile, chunk)
                self._multiply(tile, words, x)

    @contextmanager
    def each_row(self) -> Iterator[tuple[tir.Expr, list[tir.Expr]]]:
        """Loop over the rows that this lane holds, with its slice's sums of its strip's columns."""
        columns, slices = self._columns, self.slices
        with (
            b.hinted_loop(0, self._tiles, "tile", unroll=True) as tile,
            b.hinted_loop(0, 2, "odd", unroll=True) as odd,
        ):
            place, own = self._lane % LANES_PER_STRIP * 2 + odd, self._lane // LANES_PER_STRIP
            with b.when(slices == 1 or tirx.EQ(place % slices, own % slices)):
                yield (
                    tile * self._layout.strips + place // slices,
                    [tir.load(self._sums, (tile * columns + c) * 2 + odd) for c in range(columns)],
                )

    def finish(self, exact: Exact) -> None:
        """After the last `accumulate`, in a warp of all strips."""

    def _redo_overflows(self, exact: Exact) -> None:
        def at(index: tir.Expr) -> tir.Expr:
            tile, column = index // (self._columns * 2), index // 2 % self._columns
            place = self._lane % LANES_PER_STRIP * 2 + index % 2
            return exact(tile * self._layout.strips + place, column)

        redo_overflows(self._sums, at)

    def _decode(self, decoder: WordDecoder, chunk: int) -> tir.Buffer:
        words = b.allocate("operands", [self._columns * _WORDS], "uint32")
        for column in range(self._columns):
            for word in range(_WORDS):
                k = (chunk * _WORDS + word) * self._layout.chunk // _WORDS
                b.store(words, self._operand(decoder, column, k), column * _WORDS + word)
        return words

    def _operand(self, decoder: WordDecoder, column: int, k: int) -> tir.Expr:
        return decoder.operand(column, k)

    def _multiply(self, tile: tir.Expr, words: tir.Buffer, x: tir.Buffer) -> None:
        self._mma(
            words, x, lambda column: tir.load(self._sums, (tile * self._columns + column) * 2)
        )

    def _mma(self, words: tir.Buffer, x: tir.Buffer, into: Callable[[int], tir.Load]) -> None:
        """One chunk, into the sums that start at each even column."""
        for first in range(0, _WORDS, 2):
            for column in range(0, self._columns, 2):
                a = [
                    tir.load(words, column * _WORDS + first + i) for i in (0, _WORDS, 1, _WORDS + 1)
                ]
                ptx.mma(self._dtypes, into(column), a, [tir.load(x, first + p) for p in (0, 1)])

    def _add(self, index: tir.Expr, value: tir.Expr) -> None:
        b.store(self._sums, tir.load(self._sums, index) + value, index)


class Float16RunSums(TensorCoreSums):
    """Sums each round in float16, which GeForce cards do twice as fast, and rounds in float32."""

    def accumulate(
        self, decoder: WordDecoder, read_chunk: ReadChunk, is_needed: IsNeeded = lambda _: True
    ) -> None:
        self._run = b.zeros("run", self._size // 2, "uint32")
        super().accumulate(decoder, read_chunk, is_needed)
        with b.hinted_loop(0, self._size // 2, "pair", unroll=True) as pair:
            for odd in (0, 1):
                half = ptx.from_bits(tir.load(self._run, pair) >> b.word(16 * odd), "float16")
                self._add(pair * 2 + odd, tir.cast(half, "float32"))

    def finish(self, exact: Exact) -> None:
        self._redo_overflows(exact)

    def _multiply(self, tile: tir.Expr, words: tir.Buffer, x: tir.Buffer) -> None:
        self._mma(words, x, lambda column: tir.load(self._run, tile * self._columns + column))


class Float32Sums(TensorCoreSums):
    """float32 products as three of TF32, each operand being its 11 leading bits plus a rest.

    Tensor cores round their sums toward zero, which adds up over a long K. So the leading products
    leave them after each chunk, and only the small corrections stay.
    """

    def __init__(self, layout: WarpLayout, rows: int, lane: tir.Expr) -> None:
        super().__init__(layout, rows, lane)
        self._dtypes = "float32", "float32"
        self._corrections = b.zeros("corrections", self._size, "float32")

    def _decode(self, decoder: WordDecoder, chunk: int) -> tir.Buffer:
        words = super()._decode(decoder, chunk)
        self._weights_rest = _split(words)
        return words

    def _operand(self, decoder: WordDecoder, column: int, k: int) -> tir.Expr:
        return ptx.bits_of_float(decoder.single(column, k))

    def _multiply(self, tile: tir.Expr, words: tir.Buffer, x: tir.Buffer) -> None:
        x_rest = _split(x)
        start, leading = tile * self._columns * 2, b.zeros("leading", self._columns * 2, "float32")
        self._mma(words, x, lambda column: tir.load(leading, column * 2))
        for pair in ((words, x_rest), (self._weights_rest, x)):
            self._mma(*pair, lambda column: tir.load(self._corrections, start + column * 2))
        with b.hinted_loop(0, self._columns * 2, "i", unroll=True) as i:
            self._add(start + i, tir.load(leading, i))

    def finish(self, exact: Exact) -> None:
        with b.hinted_loop(0, self._size, "i", unroll=True) as i:
            self._add(i, tir.load(self._corrections, i))
        self._redo_overflows(exact)


def _split(words: tir.Buffer) -> tir.Buffer:
    """Leave the leading bits of these floats, and return their rests."""
    rest = b.allocate("rest", words.shape, "uint32")
    with b.hinted_loop(0, words.shape[0], "i", unroll=True) as i:
        whole = b.variable("whole", ptx.float_from_bits(tir.load(words, i)))
        # Rounded to nearest, the product would make the lowest float, a common mask, infinite.
        nudged = ptx.multiply_toward_zero(whole, tir.cast(_ROUNDING, "float32"))
        b.store(words, ptx.bits_of_float(nudged) & b.word(_TF32_BITS), i)
        b.store(rest, ptx.bits_of_float(whole - ptx.float_from_bits(tir.load(words, i))), i)
    return rest
