"""The running softmax of a thread's rows, and its product with the values.

The threads along x share rows. They meet only in local memory, with a barrier on either side.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno.attention import memory
from dlight_ext.gpu.adreno.attention.config import VALUE_STEP, DecodeConfig, Tiling
from dlight_ext.gpu.attention import Sequence
from dlight_ext.patterns import Attention
from dlight_ext.tir import tirx

# The greatest score before any key, and a masked key's score, which weighs 0 even against that.
BEFORE_ANY = -1e30
MASKED = -2e30


def exp2(value: tir.Expr) -> tir.Expr:
    """One instruction, where OpenCL's exact one takes thirty."""
    return tirx.call_pure_extern("float32", "native_exp2", value)


class Softmax:
    """Others may use `workspace` between calls, after a barrier."""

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
        self._x, self._y, self._thread = x, y, y * tiling.threads_x + x
        has_own_keys = isinstance(tiling, DecodeConfig)
        self._own_keys = y * tiling.width if has_own_keys else 0
        keys = tiling.width * (tiling.threads_y if has_own_keys else 1)

        self.workspace = b.allocate("workspace", [tiling.workspace], "float32", "shared")
        self._lines = b.allocate("value_lines", [keys], "int32", "shared")
        self._peaks = b.allocate("peaks", [tiling.height], "float32", "shared")
        self._factors = b.allocate("factors", [tiling.height], "float32", "shared")
        # Thread i keeps the greatest score of the work-group's row i.
        self._peak = b.variable("peak", tir.cast(BEFORE_ANY, "float32"))
        self._totals = b.zeros("totals", tiling.rows, "float32")
        self._strips = [
            (first, width, b.zeros("sums", tiling.rows * width, "float32"))
            for first, width in _strips(attention.value_dim, tiling.threads_x)
        ]

    def add(self, scores: tir.Buffer, first_key: b.Index, wanted: b.Index) -> None:
        """Takes in a tile of keys, from a thread's scores as [row][key], in powers of 2.

        This thread's rows see none of its keys past the first `wanted`.
        """
        tiling, sequence = self._tiling, self._sequence
        b.barrier()
        with memory.shared_out(int(self._lines.shape[0]), self._thread, tiling.threads) as key:
            # A slot past the last key may hold NaN, which a weight of 0 would not remove.
            place = sequence.place_of(b.minimum(first_key + key, sequence.keys - 1))
            b.store(self._lines, memory.line_of(place.value(self._kv_head, 0)), key)
        self._weigh(scores)

        keys = tiling.width
        while keys * tiling.height > tiling.workspace:
            keys //= 2
        writers = keys // tiling.keys
        with b.rolled_loop(tiling.width // keys, "part") as part:
            with b.when(keys == tiling.width or tirx.EQ(self._x // writers, part)):
                self._publish_weights(scores, self._x % writers * tiling.keys)
            b.barrier()
            count = b.maximum(b.minimum(wanted - part * keys, keys), 0)
            steps = b.variable("steps", b.ceildiv(count, VALUE_STEP))
            with b.rolled_loop(steps, "step") as step:
                self._add_values(part * keys, step * VALUE_STEP)
            if keys < tiling.width:
                b.barrier()

    @contextmanager
    def log_sums(self, if_empty: float) -> Iterator[tuple[tir.Expr, tir.Expr]]:
        """Ends the softmax. The block gets each of the work-group's rows and its log-sum-exp."""
        b.barrier()
        with self._over_threads(self._totals, tirx.Add) as (row, total):
            is_empty = tirx.EQ(total, tir.cast(0, "float32"))
            b.store(self._factors, tirx.Select(is_empty, total, 1 / total), row)
            lse = self._peak + tirx.log2(total)
            yield row, tirx.Select(is_empty, tir.cast(if_empty, "float32"), lse)
        self._rescale()

    def write(self, row: b.Index, element: Callable[[tir.Expr], tir.Load]) -> None:
        """After `log_sums`, stores one of this thread's rows. `element` places a column."""
        for first, width, sums in self._strips:
            column = first + self._x * width
            with b.when(self._is_whole(first) or column < self._columns):
                memory.write(element(column), sums, row * width, width)

    def _is_whole(self, first_column: int) -> bool:
        """Whether every thread has columns in the strip that starts here."""
        return first_column + self._tiling.threads_x <= self._columns

    def _weigh(self, scores: tir.Buffer) -> None:
        """Turns scores into weights, against the greatest score so far."""
        rows, keys = self._tiling.rows, self._tiling.keys
        greatest = b.allocate("greatest", [rows], "float32")
        with b.loop(rows, "r", unroll=True) as r:
            own = [tir.load(scores, r * keys + key) for key in range(keys)]
            b.store(greatest, _combined(own, tirx.Max), r)
        with self._over_threads(greatest, tirx.Max) as (row, in_tile):
            peak = b.variable("new_peak", tirx.max(self._peak, in_tile))
            # The exact power: an error in this one, even at 0, would grow with every tile.
            b.store(self._factors, tirx.exp2(self._peak - peak), row)
            b.store(self._peaks, peak, row)
            b.assign(self._peak, peak)
        factors = self._rescale()
        peaks = memory.fetch("own_peaks", self._peaks, self._y * rows, rows)
        with b.loop(rows, "r", unroll=True) as r:
            own = [tir.load(scores, r * keys + key) for key in range(keys)]
            for key, score in enumerate(own):
                b.store(scores, exp2(score - tir.load(peaks, r)), r * keys + key)
            before = tir.load(self._totals, r) * tir.load(factors, r)
            b.store(self._totals, before + _combined(own, tirx.Add), r)

    @contextmanager
    def _over_threads(
        self, by_row: tir.Buffer, combine: Callable[[tir.Expr, tir.Expr], tir.Expr]
    ) -> Iterator[tuple[tir.Expr, tir.Expr]]:
        """One thread for each row runs the block, with the values of all that share the row."""
        tiling, row = self._tiling, self._thread
        memory.publish(by_row, self.workspace, self._x * tiling.height + self._y * tiling.rows)
        b.barrier()
        with b.when(tiling.height == tiling.threads or row < tiling.height):
            places = range(0, tiling.threads_x * tiling.height, tiling.height)
            each = [tir.load(self.workspace, first + row) for first in places]
            yield row, b.variable("combined", _combined(each, combine))
        b.barrier()

    def _rescale(self) -> tir.Buffer:
        rows = self._tiling.rows
        factors = memory.fetch("own_factors", self._factors, self._y * rows, rows)
        with b.loop(rows, "r", unroll=True) as r:
            for _, width, sums in self._strips:
                own = b.lanes(r * width, width)
                b.store(sums, tir.load(sums, own) * b.broadcast(tir.load(factors, r), width), own)
        return factors

    def _publish_weights(self, weights: tir.Buffer, first: tir.Expr) -> None:
        """As [key][row of the work-group]."""
        tiling = self._tiling
        column = b.allocate("column", [tiling.rows], "float32")
        with b.loop(tiling.keys, "key", unroll=True) as key:
            with b.loop(tiling.rows, "r", unroll=True) as r:
                b.store(column, tir.load(weights, r * tiling.keys + key), r)
            at = (first + key) * tiling.height + self._y * tiling.rows
            memory.publish(column, self.workspace, at)

    def _add_values(self, part_start: b.Index, first: b.Index) -> None:
        tiling = self._tiling
        lines = memory.fetch("lines", self._lines, self._own_keys + part_start + first, VALUE_STEP)
        with b.loop(VALUE_STEP, "key", unroll=True) as key:
            at = (first + key) * tiling.height + self._y * tiling.rows
            weights = memory.fetch("weights", self.workspace, at, tiling.rows)
            for column, width, sums in self._strips:
                vector = column // width + self._x
                if not self._is_whole(column):
                    vector = b.minimum(vector, self._columns - 1)
                value = memory.read(self._values, tir.load(lines, key), vector, width)
                value = b.let("value", value)
                with b.loop(tiling.rows, "r", unroll=True) as r:
                    own = b.lanes(r * width, width)
                    product = value * b.broadcast(tir.load(weights, r), width)
                    b.store(sums, tir.load(sums, own) + product, own)


def _strips(columns: int, threads: int) -> Iterator[tuple[int, int]]:
    """The first column of each strip that the threads share, and the width of a thread's vector."""
    first = 0
    for width in (8, 4, 2, 1):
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
