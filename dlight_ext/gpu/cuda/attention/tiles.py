"""A block's queries, and its ring of keys and values, in shared memory."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.attention import KeyPlace, Sequence, rotated_pair
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.attention.config import VECTOR, AttentionConfig, padded, pitch
from dlight_ext.gpu.cuda.pieces import WARP_SIZE
from dlight_ext.gpu.pieces import VECTOR_BYTES
from dlight_ext.patterns import Attention

# The vectors of a cache line, and of one pass through shared memory's banks.
_LINE_VECTORS = 8


@dataclass(frozen=True, eq=False)
class Tile:
    """Rows of `dim` elements, from element `start` of the shared memory on."""

    memory: tir.Buffer
    start: b.Index
    dim: int

    def index(self, row: b.Index, d: b.Index) -> b.Index:
        return self.start + row * pitch(self.dim) + d

    def at(self, row: b.Index, d: b.Index) -> tir.Load:
        return tir.load(self.memory, self.index(row, d))


class Tiles:
    """Rows past a sequence's end repeat its last: the slots there may hold NaN, or not exist."""

    def __init__(
        self,
        attention: Attention,
        config: AttentionConfig,
        sequence: Sequence,
        kv_head: b.Index,
        first_column: b.Index,
        thread: tir.Expr,
    ) -> None:
        """The block has the values from `first_column` on."""
        self._first_column, self._columns = first_column, config.value_columns(attention)
        self._attention, self._config = attention, config
        self._sequence, self._kv_head, self._thread = sequence, _wide("kv_head", kv_head), thread
        size = config.shared_size(attention)
        self._memory = b.allocate("tiles", [size], attention.dtype, "shared.dyn")
        self.queries = Tile(self._memory, 0, padded(attention.head_dim))
        # Threads copy in a fixed pattern, this many along a row and so many rows at a time.
        vectors = (self.queries.dim // VECTOR, self._columns // VECTOR)
        self._across = math.gcd(*vectors, _LINE_VECTORS)
        self._down = config.threads // self._across
        self._pages, self._slots = (
            b.allocate(name, [b.ceildiv(config.keys, self._down)], "int32")
            for name in ("next_pages", "next_slots")
        )

    def keys_and_values(self, stage: b.Index) -> tuple[Tile, Tile]:
        attention, config = self._attention, self._config
        keys = self.queries.index(config.rows, 0) + stage * config.stage_size(attention)
        values = keys + config.keys * pitch(attention.head_dim)
        return (
            Tile(self._memory, keys, self.queries.dim),
            Tile(self._memory, values, self._columns),
        )

    def start_query_copies(self, first_row: b.Index) -> None:
        sequence = self._sequence
        with self._own_rows(self._config.rows) as (_, row):
            existing = b.variable("row", b.minimum(first_row + row, sequence.rows - 1))
            token, head = (_wide("at", i) for i in sequence.row_indices(self._kv_head, existing))
            self._copy(
                self.queries, row, lambda d: tir.load(self._attention.queries, token, head, d)
            )

    def look_up(self, first_key: tir.Expr) -> None:
        """Read the page table a turn before `start_copies`, which then need not wait for it."""
        with self._own_rows(self._config.keys) as (turn, row):
            place = self._sequence.place_of(b.minimum(first_key + row, self._sequence.keys - 1))
            b.store(self._slots, place.slot, turn)
            if place.page is not None:
                b.store(self._pages, place.page, turn)

    def start_copies(self, stage: b.Index) -> None:
        """Of the keys that were last looked up, and of their values."""
        attention, (keys, values) = self._attention, self.keys_and_values(stage)
        with self._own_rows(self._config.keys) as (turn, row):
            page = _wide("page", tir.load(self._pages, turn)) if attention.page_size else None
            place = KeyPlace(attention, page, _wide("slot", tir.load(self._slots, turn)))
            self._copy(keys, row, lambda d: place.key(self._kv_head, d))
            self._copy(values, row, lambda d: place.value(self._kv_head, d + self._first_column))

    def rotate_queries(self, first_row: b.Index) -> None:
        sequence = self._sequence

        def position(row: tir.Expr) -> tir.Expr:
            existing = b.minimum(first_row + row, sequence.rows - 1)
            return sequence.query_position(sequence.token_of(existing))

        self._rotate(self.queries, self._config.rows, position)

    def rotate_keys(self, keys: Tile, first_key: tir.Expr) -> None:
        first = b.variable("first_position", self._sequence.key_position(first_key))
        self._rotate(keys, self._config.keys, lambda row: first + row)

    def _rotate(self, tile: Tile, rows: int, position: Callable[[tir.Expr], tir.Expr]) -> None:
        """In place. A thread stays in one column for many rows, and finds its frequency once."""
        pairs = self._attention.head_dim // 4
        across = math.gcd(pairs, WARP_SIZE)
        down, own_row = self._config.threads // across, self._thread // across
        with (
            b.hinted_loop(0, pairs // across, "further", unroll=False) as further,
            b.hinted_loop(0, b.share(rows, own_row, down), "lower", unroll=False) as lower,
        ):
            row, d = lower * down + own_row, (further * across + self._thread % across) * 2
            self._rotate_pairs(tile, row, d, b.variable("position", position(row)))

    def _rotate_pairs(self, tile: Tile, row: tir.Expr, d: tir.Expr, position: tir.Expr) -> None:
        """Elements `d` and the next, with their partners in the other half of the head."""
        dtype, partner = self._attention.dtype, d + self._attention.head_dim // 2
        places = tile.at(row, d), tile.at(row, partner)
        words = b.allocate("pairs", [2], "uint32")
        for half, at in enumerate(places):
            ptx.load_shared(tir.load(words, half), at, 4)
        low, high = (ptx.floats_of_pair(dtype, tir.load(words, half)) for half in (0, 1))
        rotated = [rotated_pair(self._attention, position, d + i, low[i], high[i]) for i in (0, 1)]
        for at, pair in zip(places, zip(*rotated, strict=True), strict=True):
            ptx.store_shared(at, ptx.rounded_pair(dtype, *pair))

    @contextmanager
    def _own_rows(self, rows: int) -> Iterator[tuple[tir.Expr, tir.Expr]]:
        with b.hinted_loop(0, b.ceildiv(rows, self._down), "lower", unroll=True) as lower:
            row = lower * self._down + self._thread // self._across
            with b.when(rows % self._down == 0 or row < rows):
                yield lower, row

    def _copy(self, tile: Tile, row: tir.Expr, source: Callable[[tir.Expr], tir.Load]) -> None:
        first, step = self._thread % self._across * VECTOR, self._across * VECTOR
        wide_first = _wide("first", first)
        with b.hinted_loop(0, tile.dim // step, "further", unroll=True) as further:
            at = source(wide_first + tir.cast(further, "int64") * step)
            size = int(at.source.shape[-1])
            exists = size == tile.dim or at.indices[-1] < size
            ptx.copy_to_shared(tile.at(row, first + further * step), at, VECTOR_BYTES, exists)


def _wide(name: str, index: b.Index) -> tir.Expr:
    """With indices in 64 bits, nvcc sees that a row's copies lie at constants from one pointer."""
    return b.variable(name, tir.cast(index, "int64"))
