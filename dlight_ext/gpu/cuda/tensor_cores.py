"""A warp's sums on tensor cores, with the weights as the 16-wide operand.

That leaves the 8-wide side to the rows, so that few rows waste little. Lane `4 * strip + part`
supplies its own piece and row `strip` of each 8, and holds rows `2 * part` and the next.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.decoder import WordDecoder
from dlight_ext.gpu.cuda.pieces import LANES_PER_STRIP, chunk_for
from dlight_ext.gpu.pieces import VECTOR_BYTES, Piece
from dlight_ext.patterns import Linear

TILE_ROWS = 8
_WORDS = VECTOR_BYTES // 4

# Fills four words with one chunk of the lane's piece, from its row of one tile of rows.
ReadChunk = Callable[[tir.Load, tir.Expr, int], None]


class TensorCoreSums:
    def __init__(self, linear: Linear, piece: Piece, rows: int, lane: tir.Expr) -> None:
        self._dtypes = linear.weights.dtype, tir.dtype_of(linear.activation)
        self._piece, self._lane, self._chunk = piece, lane, chunk_for(linear)
        self._tiles = b.ceildiv(rows, TILE_ROWS)
        # As [tile][column][row], which is the order of mma's results.
        self._sums = b.zeros("sums", self._tiles * piece.columns * 2, linear.sum_dtype)

    def accumulate(self, decoder: WordDecoder, read_chunk: ReadChunk) -> None:
        columns = self._piece.columns
        words = b.allocate("operands", [columns, _WORDS], "uint32")
        x = b.allocate("x", [_WORDS], "uint32")
        for chunk in range(self._piece.depth // self._chunk):
            for column in range(columns):
                for word in range(_WORDS):
                    k = (chunk * _WORDS + word) * self._chunk // _WORDS
                    b.store(words, decoder.operand(column, k), column, word)
            with b.hinted_loop(0, self._tiles, "tile", unroll=True) as tile:
                read_chunk(tir.load(x, 0), tile, chunk)
                for first in range(0, _WORDS, 2):
                    for column in range(0, columns, 2):
                        a = [tir.load(words, column + c, first + p) for p in (0, 1) for c in (0, 1)]
                        sums = tir.load(self._sums, (tile * columns + column) * 2)
                        ptx.mma(self._dtypes, sums, a, [tir.load(x, first + p) for p in (0, 1)])

    @contextmanager
    def each_row(self) -> Iterator[tuple[tir.Expr, list[tir.Expr]]]:
        """Loop over the rows that this lane holds, with the sums of its strip's columns."""
        columns = self._piece.columns
        with (
            b.hinted_loop(0, self._tiles, "tile", unroll=True) as tile,
            b.hinted_loop(0, 2, "odd", unroll=True) as odd,
        ):
            row = tile * TILE_ROWS + self._lane % LANES_PER_STRIP * 2 + odd
            yield (
                row,
                [tir.load(self._sums, (tile * columns + c) * 2 + odd) for c in range(columns)],
            )
