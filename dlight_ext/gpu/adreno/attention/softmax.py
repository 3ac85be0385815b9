"""The online softmax of a thread's rows, and its product with the values.

The threads along x share rows. They meet only in local memory, with a barrier on either side.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno.attention import memory
from dlight_ext.gpu.adreno.attention.config import VALUE_STEP, DecodeConfig, Tiling
from dlight_ext.gpu.attention import NO_SCORE, DenseSequence, Sequence, normalised
from dlight_ext.gpu.tiles import Fragment, SharedTile, Tile
from dlight_ext.patterns import Attention
from dlight_ext.patterns.dense_attention import LOWEST
from dlight_ext.tir import tirx

# The greatest score before any key, and a masked key's score, which weighs 0 even against that.
BEFORE_ANY = -1e30
MASKED = -2e30


def exp2(value: tir.Expr) -> tir.Expr:
    """One instruction, where OpenCL's exact one takes thirty."""
    return tirx.call_pure_extern("float32", "native_exp2", value)


class OnlineSoftmax:
    """Others may use `workspace` between calls, after a barrier."""

    masked, before_any = MASKED, BEFORE_ANY

    def __init__(
        self,
        attention: Attention,
        tiling: Tiling,
        sequence: Sequence,
        kv_head: tir.Expr,
        x: tir.Expr,
        y: tir.Expr,
    ) -> None:
        self._tiling, self._sequence, self._kv_head = tiling, sequence, kv_head
        self._values = attention.values if attention.pages is None else attention.pages
        self._columns = attention.value_dim
        self._exp2 = tirx.exp2 if attention.dtype == "float32" else exp2
        self._x, self._y, self._thread = x, y, y * tiling.threads_x + x
        has_own_keys = isinstance(tiling, DecodeConfig)
        self._own_keys = y * tiling.tile_n if has_own_keys else 0
        keys = tiling.tile_n * (tiling.threads_y if has_own_keys else 1)

        self.workspace = SharedTile.allocate("workspace", [tiling.workspace], "float32")
        self._lines = SharedTile.allocate("value_lines", [keys], "int32")
        self._row_maxes = SharedTile.allocate("row_maxes", [tiling.tile_m], "float32")
        self._rescales = SharedTile.allocate("rescales", [tiling.tile_m], "float32")
        # Thread i keeps the greatest score of the work-group's row i.
        self._row_max = b.variable("row_max", tir.cast(self.before_any, "float32"))
        self._row_sum = Fragment.zeros("row_sum", [tiling.rows], "float32")
        self._outputs = [
            (first, Fragment.zeros("outputs", [tiling.rows, width], "float32"))
            for first, width in _column_groups(attention, tiling.threads_x)
        ]

    def update(self, scores: Tile, first_key: b.Index) -> None:
        """Turn a thread's scores, as [row][key] in powers of 2, into probabilities."""
        tiling, sequence = self._tiling, self._sequence
        b.barrier()
        with memory.shared_out(len(self._lines), self._thread, tiling.threads) as key:
            # A slot past the last key may hold NaN, which a probability of 0 would not remove.
            place = sequence.place_of(b.minimum(first_key + key, sequence.keys - 1))
            self._lines[key] = memory.line_of(place.value(self._kv_head, 0))
        own_max = Fragment("own_max", [tiling.rows], "float32")
        with b.loop(tiling.rows, "r", unroll=True) as r:
            own_max[r] = _combined(list(scores.row(r)), tirx.Max)
        with self._over_threads(own_max, tirx.Max) as (row, tile_max):
            new_max = b.variable("new_max", tirx.max(self._row_max, tile_max))
            # The exact power: an error in this one, even at 0, would grow with every tile.
            self._rescales[row] = tirx.exp2(self._exponent(self._row_max - new_max))
            self._row_maxes[row] = new_max
            b.assign(self._row_max, new_max)
        rescale = self._rescale()
        row_max = memory.fetch("own_row_max", self._row_maxes, self._y * tiling.rows, tiling.rows)
        with b.loop(tiling.rows, "r", unroll=True) as r:
            for key in range(tiling.keys):
                scores[r, key] = self._exp2(self._exponent(scores[r, key] - row_max[r]))
            tile_sum = _combined(list(scores.row(r)), tirx.Add)
            self._row_sum[r] = self._row_sum[r] * rescale[r] + tile_sum

    def pv(self, probabilities: Tile, wanted: b.Index) -> None:
        """outputs += probabilities @ values. This thread's rows see only the first `wanted`."""
        tiling, keys = self._tiling, self._tiling.tile_n
        while keys * tiling.tile_m > tiling.workspace:
            keys //= 2
        writers, p_tile = keys // tiling.keys, self.workspace.view([keys, tiling.tile_m])
        with b.rolled_loop(tiling.tile_n // keys, "part") as part:
            with b.when(keys == tiling.tile_n or tirx.EQ(self._x // writers, part)):
                p = Fragment("p", [tiling.rows], "float32")
                with b.loop(tiling.keys, "key", unroll=True) as key:
                    with b.loop(tiling.rows, "r", unroll=True) as r:
                        p[r] = probabilities[r, key]
                    own = p_tile.row(self._x % writers * tiling.keys + key)
                    memory.publish(p, own, self._y * tiling.rows)
            b.barrier()
            count = b.maximum(b.minimum(wanted - part * keys, keys), 0)
            steps = b.variable("steps", b.ceildiv(count, VALUE_STEP))
            with b.rolled_loop(steps, "step") as step:
                self._add_values(p_tile, part * keys, step * VALUE_STEP)
            if keys < tiling.tile_n:
                b.barrier()

    @contextmanager
    def log_sums(self) -> Iterator[tuple[tir.Expr, tir.Expr]]:
        """Ends the softmax. The block gets each of the work-group's rows and its log-sum-exp."""
        b.barrier()
        with self._over_threads(self._row_sum, tirx.Add) as (row, total):
            is_empty = tirx.EQ(total, tir.cast(0, "float32"))
            self._rescales[row] = tirx.Select(is_empty, total, 1 / total)
            lse = self._row_max + tirx.log2(total)
            yield row, tirx.Select(is_empty, tir.cast(NO_SCORE, "float32"), lse)
        self._rescale()

    def write(self, row: b.Index, element: Callable[[tir.Expr], tir.Load]) -> None:
        """After `log_sums`, stores one of this thread's rows. `element` places a column."""
        for first, outputs in self._outputs:
            column = first + self._x * outputs.shape[1]
            with b.when(self._is_whole(first) or column < self._columns):
                memory.write(element(column), outputs.row(row))

    @contextmanager
    def joined_log_sums(self) -> Iterator[tuple[tir.Expr, tir.Expr]]:
        """`log_sums` where the threads along y share rows. An empty one's is `BEFORE_ANY`."""
        tiling = self._tiling
        b.barrier()
        with self._over_threads(self._row_sum, tirx.Add) as (own, own_sum):
            self._row_maxes[own], self._rescales[own] = self._row_max, own_sum
        maxes, sums = (
            it.view([tiling.threads_y, tiling.rows]) for it in (self._row_maxes, self._rescales)
        )
        own, weight = self._thread, b.variable("weight", tir.cast(0, "float32"))
        with b.when_at_run_time(own < tiling.tile_m):
            row = own % tiling.rows
            row_max = b.variable("joined_max", _combined(list(maxes.column(row)), tirx.Max))
            total = b.variable("total", tir.cast(0, "float32"))
            with b.loop(tiling.threads_y, "y", unroll=True) as y:
                b.assign(total, total + sums[y, row] * exp2(maxes[y, row] - row_max))
            b.assign(
                total,
                tirx.Select(tirx.EQ(total, tir.cast(0, "float32")), tir.cast(1, "float32"), total),
            )
            b.assign(weight, exp2(self._row_max - row_max) / total)
            with b.when(own < tiling.rows):
                yield own, row_max + tirx.log2(total)
        b.barrier()
        with b.when(own < tiling.tile_m):
            self._rescales[own] = weight
        b.barrier()
        self._rescale()

    def write_joined(self, store: Callable[[b.Index, tir.Expr, Tile], None]) -> None:
        """After `joined_log_sums`, adds the outputs up along y. `store` gets a row and a column."""
        tiling = self._tiling
        for first, outputs in self._outputs:
            width = outputs.shape[1]
            parts = self.workspace.view([tiling.threads_y, tiling.threads_x * width])
            columns = min(parts.shape[1], self._columns - first)
            with b.loop(tiling.rows, "r", unroll=True) as r:
                memory.publish(outputs.row(r), parts.row(self._y), self._x * width)
                b.barrier()
                with memory.shared_out(columns, self._thread, tiling.threads) as column:
                    total = _combined(list(parts.column(column)), tirx.Add)
                    store(r, first + column, Fragment.of("joined", [total]))
                b.barrier()

    def _exponent(self, difference: tir.Expr) -> tir.Expr:
        return difference

    def _is_whole(self, first_column: int) -> bool:
        """Whether every thread has columns in the group that starts here."""
        return first_column + self._tiling.threads_x <= self._columns

    @contextmanager
    def _over_threads(
        self, by_row: Tile, combine: Callable[[tir.Expr, tir.Expr], tir.Expr]
    ) -> Iterator[tuple[tir.Expr, tir.Expr]]:
        """One thread for each row runs the block, with the values of all that share the row."""
        tiling, row = self._tiling, self._thread
        by_thread = self.workspace.view([tiling.threads_x, tiling.tile_m])
        memory.publish(by_row, by_thread.row(self._x), self._y * tiling.rows)
        b.barrier()
        with b.when(tiling.tile_m == tiling.threads or row < tiling.tile_m):
            yield row, b.variable("combined", _combined(list(by_thread.column(row)), combine))
        b.barrier()

    def _rescale(self) -> Tile:
        rows = self._tiling.rows
        rescale = memory.fetch("rescale", self._rescales, self._y * rows, rows)
        with b.loop(rows, "r", unroll=True) as r:
            for _, outputs in self._outputs:
                outputs[r, :] *= rescale[r]
        return rescale

    def _add_values(self, p_tile: Tile, part_start: b.Index, first: b.Index) -> None:
        rows = self._tiling.rows
        lines = memory.fetch("lines", self._lines, self._own_keys + part_start + first, VALUE_STEP)
        with b.loop(VALUE_STEP, "key", unroll=True) as key:
            p = memory.fetch("p", p_tile.row(first + key), self._y * rows, rows)
            for column, outputs in self._outputs:
                width = outputs.shape[1]
                vector = column // width + self._x
                if not self._is_whole(column):
                    vector = b.minimum(vector, self._columns - 1)
                v = b.let("v", memory.read(self._values, lines[key], vector, width))
                with b.loop(rows, "r", unroll=True) as r:
                    outputs[r, :] += v * p[r]


class DenseSoftmax(OnlineSoftmax):
    """Its scores are in powers of e, and may be any number: a mask's lowest has no power of 2."""

    masked, before_any = -math.inf, LOWEST
    _sequence: DenseSequence

    def finish(self) -> None:
        """In place of `log_sums`."""
        rows = self._tiling.rows
        b.barrier()
        with self._over_threads(self._row_sum, tirx.Add) as (row, total):
            self._rescales[row] = self._sequence.inverse(total)
        inverse = memory.fetch("inverse", self._rescales, self._y * rows, rows)
        for _, outputs in self._outputs:
            with (
                b.loop(rows, "r", unroll=True) as r,
                b.loop(outputs.shape[1], "i", unroll=True) as i,
            ):
                outputs[r, i] = normalised(outputs[r, i], inverse[r])

    def _exponent(self, difference: tir.Expr) -> tir.Expr:
        return difference * tir.cast(math.log2(math.e), "float32")


def _column_groups(attention: Attention, threads: int) -> Iterator[tuple[int, int]]:
    """The first column of each group that the threads share, and the width of a thread's vector."""
    first, columns = 0, attention.value_dim
    for width in (memory.widest(attention.dtype), 4, 2, 1):
        while first + width * threads <= columns:
            yield first, width
            first += width * threads
    if first < columns:
        yield first, 1


def _combined(
    values: list[tir.Expr], combine: Callable[[tir.Expr, tir.Expr], tir.Expr]
) -> tir.Expr:
    """As a tree, so that no instruction waits for the one before."""
    half = len(values) // 2
    if not half:
        return values[0]
    return combine(_combined(values[:half], combine), _combined(values[half:], combine))
