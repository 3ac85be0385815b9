"""A warp's rows: both products on tensor cores, and the running softmax between them.

Lane `4 * strip + part` holds row `strip` of every 8, and columns `2 * part` and the next of every
8. That is how mma leaves its results, and also how it takes its left operand.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.attention import score_scale
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.attention.config import MMA_SIDE, AttentionConfig
from dlight_ext.gpu.cuda.attention.tiles import Tile
from dlight_ext.gpu.cuda.pieces import LANES_PER_STRIP, WARP_SIZE
from dlight_ext.patterns import Attention
from dlight_ext.tir import tirx

# Where a row's maximum starts. It is finite, so that a masked score minus it is not NaN.
LOWEST = -1e30
_MASKED = -3e38
# A row's greatest weight is 2 to this power, which keeps small weights from underflowing float16.
_HEADROOM = 7.0
_HALF = MMA_SIDE // 2


def _unrolled(extent: int, name: str) -> AbstractContextManager[tir.Var]:
    return b.hinted_loop(0, extent, name, unroll=True)


def _float(value: float) -> tir.Expr:
    return tir.cast(value, "float32")


class WarpSoftmax:
    def __init__(self, attention: Attention, config: AttentionConfig, thread: tir.Expr) -> None:
        self._attention, self._keys = attention, config.keys
        self._columns = config.value_columns(attention)
        self._lane = thread % WARP_SIZE
        self._first_row = thread // WARP_SIZE * config.warp_rows
        self._bands = config.warp_rows // MMA_SIDE
        # A small group's decode has no row in the lower half of an mma.
        self._halves = 1 if attention.kind == "paged decode" and attention.group <= _HALF else 2
        self._scores = b.allocate("scores", [self._bands * config.keys // 2], "float32")
        self._outputs = b.zeros("outputs", self._bands * self._columns // 2, "float32")
        # Weights are `2 ** (score - offset)`. Each lane totals those of its own columns.
        self._offsets = b.allocate("offsets", [self._bands * 2], "float32")
        self._totals = b.zeros("totals", self._bands * 2, "float32")
        with _unrolled(self._bands * 2, "own") as own:
            b.store(self._offsets, _float(LOWEST), own)

    def score(self, queries: Tile, keys: Tile) -> None:
        lane, count = self._lane, self._bands * self._keys // 2
        with _unrolled(count, "i") as i:
            b.store(self._scores, _float(0), i)
        left = b.allocate("query_words", [self._bands, 4], "uint32")
        right = b.allocate("key_words", [4], "uint32")
        with _unrolled(queries.dim // MMA_SIDE, "depth") as depth:
            with _unrolled(self._bands, "band") as band:
                row = self._first_row + band * MMA_SIDE + lane % MMA_SIDE
                at = queries.at(row, depth * MMA_SIDE + lane // MMA_SIDE * _HALF)
                ptx.load_matrices(tir.load(left, band, 0), at)
            with _unrolled(self._keys // MMA_SIDE, "square") as square:
                key = square * MMA_SIDE + lane // MMA_SIDE * _HALF + lane % _HALF
                at = keys.at(key, depth * MMA_SIDE + lane // _HALF % 2 * _HALF)
                ptx.load_matrices(tir.load(right, 0), at)
                self._multiply(self._scores, square, left, right)
        # Were this fused with taking off the offset, its rounding would overflow huge scores.
        scale = b.variable("scale", score_scale(self._attention))
        with _unrolled(count, "i") as i:
            b.store(self._scores, tir.load(self._scores, i) * scale, i)

    def mask(self, visible: Callable[[tir.Expr], tuple[b.Index | None, b.Index]]) -> None:
        """`visible` gives the first, if any is hidden, and the end of the keys that a row sees."""
        with self._each_row() as (own, row):
            first, end = visible(row)
            end = b.variable("end", end - self._first_column)
            first = None if first is None else b.variable("first", first - self._first_column)
            with self._each_column(own, self._keys) as (index, column):
                is_seen = column < end if first is None else tirx.all(first <= column, column < end)
                score = tirx.Select(is_seen, tir.load(self._scores, index), _float(_MASKED))
                b.store(self._scores, score, index)

    def weigh(self) -> None:
        """Turn the scores into weights, and rescale what has been summed so far to match."""
        with self._each_row() as (own, _):
            greatest = b.variable("greatest", tir.load(self._scores, self._index(own, 0)))
            with self._each_column(own, self._keys) as (index, _):
                b.assign(greatest, tirx.max(greatest, tir.load(self._scores, index)))
            _across_strip(greatest, tirx.max)
            before = tir.load(self._offsets, own)
            offset = b.variable("offset", tirx.max(before, greatest - _float(_HEADROOM)))
            fading = b.variable("fading", tirx.exp2(before - offset))
            b.store(self._offsets, offset, own)
            total = b.variable("total", tir.load(self._totals, own) * fading)
            with self._each_column(own, self._keys) as (index, _):
                b.store(self._scores, tirx.exp2(tir.load(self._scores, index) - offset), index)
                b.assign(total, total + tir.load(self._scores, index))
            b.store(self._totals, total, own)
            with self._each_column(own, self._columns) as (index, _):
                b.store(self._outputs, tir.load(self._outputs, index) * fading, index)

    def add(self, values: Tile) -> None:
        lane = self._lane
        # A weight rounded to bfloat16 is too coarse, so what the rounding drops is multiplied too.
        names = ["weights", "remainders"] if self._attention.dtype == "bfloat16" else ["weights"]
        terms = [b.allocate(name, [self._bands, 4], "uint32") for name in names]
        right = b.allocate("value_words", [4], "uint32")
        with _unrolled(self._keys // MMA_SIDE, "depth") as depth:
            with _unrolled(self._bands, "band") as band:
                self._round_weights(terms, band, depth)
            with _unrolled(values.dim // MMA_SIDE, "square") as square:
                key = depth * MMA_SIDE + lane % MMA_SIDE
                at = values.at(key, square * MMA_SIDE + lane // MMA_SIDE * _HALF)
                ptx.load_matrices(tir.load(right, 0), at, transposed=True)
                for left in terms:
                    self._multiply(self._outputs, square, left, right)

    @contextmanager
    def each_result(self) -> Iterator[tuple[tir.Expr, tir.Expr, tir.Expr]]:
        """Normalise each row. Give its number in the lane and in the block, and its log-sum-exp.

        That is `LOWEST` if it saw no key.
        """
        with self._each_row() as (own, row):
            total = b.variable("total", tir.load(self._totals, own))
            _across_strip(total, tirx.Add)
            b.assign(total, tirx.Select(tirx.EQ(total, _float(0)), _float(1), total))
            inverse = b.variable("inverse", _float(1) / total)
            with self._each_column(own, self._columns) as (index, _):
                b.store(self._outputs, tir.load(self._outputs, index) * inverse, index)
            yield own, row, b.variable("lse", tir.load(self._offsets, own) + tirx.log2(total))

    @contextmanager
    def each_pair(self, own: tir.Expr) -> Iterator[tuple[tir.Expr, tir.Expr]]:
        """Two adjacent outputs of one of the lane's rows, after the first one's column."""
        with _unrolled(self._columns // _HALF, "eighth") as eighth:
            pair = tir.load(self._outputs, b.lanes(self._index(own, eighth), 2))
            yield eighth * _HALF + self._first_column, pair

    @property
    def _first_column(self) -> tir.Expr:
        return self._lane % LANES_PER_STRIP * 2

    def _index(self, own: b.Index, eighth: b.Index) -> b.Index:
        """Scores and outputs are laid out as [8 columns][row of the lane][2 columns]."""
        return (eighth * self._bands * 2 + own) * 2

    def _round_weights(self, terms: list[tir.Buffer], band: tir.Expr, depth: tir.Expr) -> None:
        """Write 16 rows by 16 keys as left operands that add up to them."""
        dtype = self._attention.dtype
        for word in range(4):
            index = self._index(band * 2 + word % 2, depth * 2 + word // 2)
            rest = [tir.load(self._scores, index + odd) for odd in (0, 1)]
            for term in terms:
                is_used = word % 2 < self._halves
                b.store(term, ptx.rounded_pair(dtype, *rest) if is_used else b.word(0), band, word)
                taken = ptx.floats_of_pair(dtype, tir.load(term, band, word))
                rest = [whole - part for whole, part in zip(rest, taken, strict=True)]

    def _multiply(
        self, sums: tir.Buffer, square: tir.Expr, left: tir.Buffer, right: tir.Buffer
    ) -> None:
        """Add to the 16 columns of sums that `square` numbers."""
        dtypes = (self._attention.dtype, self._attention.dtype)
        with _unrolled(self._bands, "band") as band, _unrolled(2, "side") as side:
            ptx.mma(
                dtypes,
                tir.load(sums, self._index(band * 2, square * 2 + side)),
                [tir.load(left, band, word) for word in range(4)],
                [tir.load(right, side * 2 + word) for word in range(2)],
            )

    @contextmanager
    def _each_row(self) -> Iterator[tuple[tir.Expr, tir.Expr]]:
        count = self._bands * 2 if self._halves == 2 else 1
        with _unrolled(count, "own") as own:
            yield own, self._first_row + own * _HALF + self._lane // LANES_PER_STRIP

    @contextmanager
    def _each_column(self, own: tir.Expr, columns: int) -> Iterator[tuple[tir.Expr, tir.Expr]]:
        """An element's index, and its column counted from the lane's first."""
        with _unrolled(columns // _HALF, "eighth") as eighth, _unrolled(2, "odd") as odd:
            yield self._index(own, eighth) + odd, eighth * _HALF + odd


def _across_strip(value: tir.Load, combine: Callable[[tir.Expr, tir.Expr], tir.Expr]) -> None:
    for flipped in (1, 2):
        b.assign(value, combine(value, ptx.from_lane(value, flipped)))
