"""A warp's rows of attention: both products on tensor cores, and the online softmax between them.

Lane `4 * quad + part` holds row `quad` of every 8, and columns `2 * part` and the next of every 8.
That is how mma leaves its results, and also how it takes its left operand. So scores and outputs
are fragments of [8 columns][row of the lane][2 columns].
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.attention import DenseSequence, normalised, score_scale
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.attention import instructions
from dlight_ext.gpu.cuda.attention.config import MMA_SIDE, AttentionConfig
from dlight_ext.gpu.cuda.layout import QUAD_LANES
from dlight_ext.gpu.tiles import Fragment, Tile
from dlight_ext.patterns import Attention, dense_attention
from dlight_ext.tir import tirx

# Where a row's maximum starts. It is finite, so that a masked score minus it is not NaN.
LOWEST = -1e30
_MASKED = -3e38
# A rescale makes a row's greatest probability 2 to this power, so that small ones do not underflow
# float16. The next is due when one would exceed the second power, above which they overflow.
_PRESCALING, _GREATEST_EXPONENT = 7.0, 15.0
# Beyond this, a scaled score's rounding shows. Equal scores must then all be rounded alike.
_LARGEST_FOLDED = 1024.0
_HALF = MMA_SIDE // 2


class OnlineSoftmax:
    _masked, _lowest = _MASKED, LOWEST

    def __init__(
        self, attention: Attention, config: AttentionConfig, first_row: b.Index, lane: tir.Expr
    ) -> None:
        """`first_row` is the warp's, in the block."""
        self._attention, self._first_row, self._lane = attention, first_row, lane
        self._m_tiles = config.warp_rows // MMA_SIDE
        # A small group's decode has no row in the lower half of an mma.
        self._halves = 1 if attention.kind == "paged decode" and attention.group <= _HALF else 2
        rows, columns = self._m_tiles * 2, config.value_columns(attention)
        self._scores = Fragment("scores", [config.keys // _HALF, rows, 2], "float32")
        self._outputs = Fragment.zeros("outputs", [columns // _HALF, rows, 2], "float32")
        self._scale = b.variable("scale", self._scale_of(attention))
        # Probabilities are `2 ** (score * pending_scale - row_max)`. A lane sums its own columns'.
        self._pending_scale = b.variable("pending_scale", self._scale)
        # An exponent that reaches this calls for a rescale. At `LOWEST`, every tile does.
        self._exponent_limit = b.variable("exponent_limit", _float(LOWEST))
        self._row_max = Fragment("row_max", [rows], "float32")
        self._row_sum = Fragment.zeros("row_sum", [rows], "float32")
        self._row_max.fill(self._lowest)

    def qk(self, queries: Tile, keys: Tile, meanwhile: Callable[[], None]) -> None:
        """scores = queries @ keys.T

        `meanwhile` comes once the tensor cores have work. Copies would hold up the first operands.
        """
        lane, scores = self._lane, self._scores.flat
        with b.pragma_unroll(len(scores), "i") as i:
            scores[i] = 0
        q, k = Fragment("q", [self._m_tiles, 4], "uint32"), Fragment("k", [4], "uint32")
        k_steps = queries.shape[1] // MMA_SIDE
        with b.pragma_unroll(k_steps, "k_step") as k_step:
            d = k_step * MMA_SIDE
            with b.pragma_unroll(self._m_tiles, "m_tile") as m_tile:
                row = self._first_row + m_tile * MMA_SIDE + lane % MMA_SIDE
                ptx.ldmatrix(q[m_tile, 0], queries[row, d + lane // MMA_SIDE * _HALF])
            with b.pragma_unroll(len(keys) // MMA_SIDE, "n_tile") as n_tile:
                key = n_tile * MMA_SIDE + lane // MMA_SIDE * _HALF + lane % _HALF
                ptx.ldmatrix(k[0], keys[key, d + lane // _HALF % 2 * _HALF])
                self._mma(self._scores, n_tile, q, k)
            with b.when(tirx.EQ(k_step, min(1, k_steps - 1))):
                meanwhile()
        b.assign(self._pending_scale, self._scale)

    def needs_rescale(self, is_cut: tir.Expr) -> tir.Expr:
        """Whether any row of the warp does. Most tiles fit under the maximum of an earlier one."""
        exponent = b.variable("greatest_exponent", _float(LOWEST))
        with self._each_row() as (own, _):
            of_row = _fma(self._lane_max(own), self._scale, -self._row_max[own])
            b.assign(exponent, tirx.max(exponent, of_row))
        is_due = is_cut | (exponent >= self._exponent_limit)
        return instructions.any_lane(is_due)

    def scale(self) -> None:
        """Apply the scale now, which is otherwise folded into the exponent."""
        scores = self._scores
        with self._each_row() as (own, _), _each_column(scores, own) as (at, _):
            scores[at] *= self._scale
        b.assign(self._pending_scale, _float(1))

    def mask(self, visible: Callable[[tir.Expr], tuple[b.Index | None, b.Index]]) -> None:
        """`visible` gives the first, if any is hidden, and the end of the keys that a row sees."""
        with self._each_row() as (own, row):
            # With two terms of probabilities, no registers are free for four rows' limits.
            is_tight = self._attention.dtype == "bfloat16" and self._m_tiles > 1
            first, end = visible(ptx.pinned("row", row) if is_tight else row)
            end = b.variable("end", end - self._first_column)
            first = None if first is None else b.variable("first", first - self._first_column)
            with _each_column(self._scores, own) as (at, column):
                is_seen = column < end if first is None else tirx.all(first <= column, column < end)
                self._scores[at] = tirx.Select(is_seen, self._scores[at], _float(self._masked))

    def rescale(self) -> None:
        """Move each row's maximum up to its scaled scores, and what has been summed to match."""
        # A negative scale makes the least score the greatest, so it is never folded.
        can_fold = b.variable("can_fold", self._scale >= _float(0))
        with self._each_row() as (own, _):
            tile_max = self._lane_max(own)
            _across_quad(tile_max, tirx.max)
            new_max = tirx.max(self._row_max[own], tile_max - _float(_PRESCALING))
            new_max = b.variable("new_max", new_max)
            self._move_max(own, new_max, self._row_max[own] - new_max)
            b.assign(can_fold, can_fold & (tirx.abs(new_max) <= _float(_LARGEST_FOLDED)))
        limit = tirx.Select(can_fold, _float(_GREATEST_EXPONENT), _float(LOWEST))
        b.assign(self._exponent_limit, limit)

    def _move_max(self, own: tir.Expr, new_max: tir.Expr, exponent: tir.Expr) -> None:
        rescale = b.variable("rescale", tirx.exp2(exponent))
        self._row_max[own] = new_max
        self._row_sum[own] *= rescale
        with _each_column(self._outputs, own) as (at, _):
            self._outputs[at] *= rescale

    def _exponent(self, score: tir.Expr, row_max: tir.Expr) -> tir.Expr:
        return _fma(score, self._pending_scale, -row_max)

    def exponentiate(self) -> None:
        """Turn the scores into probabilities."""
        scores = self._scores
        with b.pragma_unroll(len(scores), "n8") as n8, self._each_row() as (own, _):
            with b.pragma_unroll(2, "odd") as odd:
                exponent = self._exponent(scores[n8, own, odd], self._row_max[own])
                scores[n8, own, odd] = tirx.exp2(exponent)
            self._row_sum[own] += scores[n8, own, 0] + scores[n8, own, 1]

    def pv(self, values: Tile, meanwhile: Callable[[], None]) -> None:
        """outputs += probabilities @ values, with `meanwhile` as in `qk`."""
        # In bfloat16 a probability is too coarse, so what the rounding drops is multiplied too.
        names = ["p", "p_rest"] if self._attention.dtype == "bfloat16" else ["p"]
        terms = [Fragment(name, [self._m_tiles, 4], "uint32") for name in names]
        lane, v = self._lane, Fragment("v", [4], "uint32")
        with b.pragma_unroll(len(values) // MMA_SIDE, "k_step") as k_step:
            with b.pragma_unroll(self._m_tiles, "m_tile") as m_tile:
                self._round_probabilities(terms, m_tile, k_step)
            with b.pragma_unroll(values.shape[1] // MMA_SIDE, "n_tile") as n_tile:
                key, d = k_step * MMA_SIDE + lane % MMA_SIDE, n_tile * MMA_SIDE
                ptx.ldmatrix(v[0], values[key, d + lane // MMA_SIDE * _HALF], transposed=True)
                for p in terms:
                    self._mma(self._outputs, n_tile, p, v)
            with b.when(tirx.EQ(k_step, 0)):
                meanwhile()

    @contextmanager
    def each_result(self) -> Iterator[tuple[tir.Expr, tir.Expr, tir.Expr]]:
        """Normalise each row. Give its number in the lane and in the block, and its log-sum-exp.

        That is `LOWEST` if it saw no key.
        """
        with self._each_row() as (own, row):
            total = b.variable("total", self._row_sum[own])
            _across_quad(total, tirx.Add)
            self._normalise(own, total)
            yield own, row, b.variable("lse", self._row_max[own] + tirx.log2(total))

    def _normalise(self, own: tir.Expr, total: tir.Load) -> None:
        b.assign(total, tirx.Select(tirx.EQ(total, _float(0)), _float(1), total))
        inverse = b.variable("inverse", _float(1) / total)
        with _each_column(self._outputs, own) as (at, _):
            self._outputs[at] *= inverse

    @contextmanager
    def each_pair(self, own: tir.Expr) -> Iterator[tuple[tir.Expr, tir.Expr]]:
        """Two adjacent outputs of one of the lane's rows, after the first one's column."""
        with b.pragma_unroll(len(self._outputs), "n8") as n8:
            yield n8 * _HALF + self._first_column, self._outputs[n8, own, :]

    _scale_of = staticmethod(score_scale)

    @property
    def _first_column(self) -> tir.Expr:
        return self._lane % QUAD_LANES * 2

    def _lane_max(self, own: tir.Expr) -> tir.Expr:
        found = b.variable("tile_max", self._scores[0, own, 0])
        with _each_column(self._scores, own) as (at, _):
            b.assign(found, tirx.max(found, self._scores[at]))
        return found

    def _round_probabilities(
        self, terms: list[Fragment], m_tile: tir.Expr, k_step: tir.Expr
    ) -> None:
        """Write 16 rows by 16 keys as left operands that add up to them."""
        dtype = self._attention.dtype
        for word in range(4):
            rest = list(self._scores.row(k_step * 2 + word // 2).row(m_tile * 2 + word % 2))
            for term in terms:
                is_used = word % 2 < self._halves
                term[m_tile, word] = ptx.rounded_pair(dtype, *rest) if is_used else 0
                taken = ptx.floats_of_pair(dtype, term[m_tile, word])
                rest = [whole - part for whole, part in zip(rest, taken, strict=True)]

    def _mma(self, accumulator: Tile, n_tile: tir.Expr, left: Tile, right: Tile) -> None:
        """Add to the 16 columns that `n_tile` numbers."""
        dtypes = (self._attention.dtype, self._attention.dtype)
        with b.pragma_unroll(self._m_tiles, "m_tile") as m_tile, b.pragma_unroll(2, "n8") as n8:
            into = accumulator[n_tile * 2 + n8, m_tile * 2, 0]
            ptx.mma(dtypes, into, list(left.row(m_tile)), [right[n8 * 2], right[n8 * 2 + 1]])

    @contextmanager
    def _each_row(self) -> Iterator[tuple[tir.Expr, tir.Expr]]:
        with b.pragma_unroll(self._m_tiles * 2 if self._halves == 2 else 1, "own_row") as own:
            yield own, self._first_row + own * _HALF + self._lane // QUAD_LANES


class BiasedSoftmax(OnlineSoftmax):
    """For scores with a mask or a bias, which every tile `modifies`, and then rescales for.

    They and their maximum stay in powers of e, because a mask's lowest number has no power of 2.
    """

    _masked, _lowest = -math.inf, dense_attention.LOWEST

    def __init__(
        self,
        attention: Attention,
        config: AttentionConfig,
        first_row: b.Index,
        lane: tir.Expr,
        sequence: DenseSequence,
    ) -> None:
        super().__init__(attention, config, first_row, lane)
        self._sequence = sequence

    @staticmethod
    def _scale_of(attention: Attention) -> tir.Expr:
        return _float(math.log2(math.e))

    def modify(self, first_row: b.Index, first_key: b.Index) -> None:
        """Turn the products of the block's tile into the function's scores."""
        scores, key = self._scores, first_key + self._first_column
        with self._each_row() as (own, row), _each_column(scores, own) as (at, column):
            scores[at] = self._sequence.score(scores[at], first_row + row, key + column)

    def rescale(self) -> None:
        with self._each_row() as (own, _):
            new_max = self._lane_max(own)
            _across_quad(new_max, tirx.max)
            b.assign(new_max, tirx.max(self._row_max[own], new_max))
            self._move_max(own, new_max, (self._row_max[own] - new_max) * self._scale)

    def _exponent(self, score: tir.Expr, row_max: tir.Expr) -> tir.Expr:
        return _fma(score - row_max, self._scale, _float(_PRESCALING))

    def _normalise(self, own: tir.Expr, total: tir.Load) -> None:
        inverse = b.variable("inverse", self._sequence.inverse(total))
        with _each_column(self._outputs, own) as (at, _):
            self._outputs[at] = normalised(self._outputs[at], inverse)


@contextmanager
def _each_column(fragment: Tile, own: tir.Expr) -> Iterator[tuple[tuple[tir.Expr, ...], tir.Expr]]:
    """An element's indices, and its column counted from the lane's first."""
    with b.pragma_unroll(len(fragment), "n8") as n8, b.pragma_unroll(2, "odd") as odd:
        yield (n8, own, odd), n8 * _HALF + odd


def _across_quad(value: tir.Load, combine: Callable[[tir.Expr, tir.Expr], tir.Expr]) -> None:
    for mask in (1, 2):
        b.assign(value, combine(value, ptx.shfl_xor(value, mask)))


def _fma(left: tir.Expr, right: tir.Expr, addend: tir.Expr) -> tir.Expr:
    """Always fused, so that the test for overflow sees the very exponent that is used."""
    return tirx.call_pure_extern("float32", "fmaf", left, right, addend)


def _float(value: float) -> tir.Expr:
    return tir.cast(value, "float32")
