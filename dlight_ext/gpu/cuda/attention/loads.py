"""Copies a block's queries, and each stage's keys and values, into shared memory."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.attention import Sequence, rotated_pair
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.attention.config import (
    ELEMENT_BYTES,
    VECTOR,
    AttentionConfig,
    padded,
    pitch,
)
from dlight_ext.gpu.cuda.layout import WARP_SIZE
from dlight_ext.gpu.layout import VECTOR_BYTES
from dlight_ext.gpu.tiles import Fragment, SharedTile, Tile
from dlight_ext.patterns import Attention
from dlight_ext.tir import tirx

# The vectors of a cache line, and of one pass through shared memory's banks.
_LINE_VECTORS = 8


class AttentionLoads:
    """No row past a sequence's end is read: the slots there may hold NaN, or not exist."""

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
        self.sequence, self._kv_head, self._thread = sequence, _wide("kv_head", kv_head), thread
        shape = [config.shared_size(attention)]
        self._memory = SharedTile.allocate("tiles", shape, attention.dtype, "shared.dyn")
        self.queries = self._tile(config.rows, padded(attention.head_dim), 0)
        # Threads copy in a fixed pattern, this many along a row and so many rows at a time.
        vectors = (self.queries.shape[1] // VECTOR, self._columns // VECTOR)
        self._across = math.gcd(*vectors, _LINE_VECTORS)
        self._down = config.threads // self._across
        # A thread's keys are adjacent, and each run of them in one page needs only one address.
        own_keys = b.ceildiv(config.keys, self._down)
        self._run = 1 if attention.slides else math.gcd(own_keys, attention.page_size)
        self._pages = Fragment("prefetched_pages", [own_keys // self._run], "int32")
        self._slots = Fragment("prefetched_slots", [own_keys // self._run], "int32")

    def keys_and_values(self, stage: b.Index) -> tuple[Tile, Tile]:
        attention, config, row = self._attention, self._config, self.queries.strides[0]
        start = config.rows * row + stage * config.stage_size(attention)
        keys = self._tile(config.keys, self.queries.shape[1], start)
        return keys, self._tile(config.keys, self._columns, start + config.keys * row)

    def _tile(self, rows: int, columns: int, offset: b.Index) -> Tile:
        return self._memory.view([rows, columns], [pitch(columns), 1], offset)

    def cp_async_queries(self, first_row: b.Index) -> None:
        sequence = self.sequence
        with self._own_rows(self._config.rows) as row:
            existing = b.variable("row", b.minimum(first_row + row, sequence.rows - 1))
            token, head = map(
                _wide, ("token", "head"), sequence.row_indices(self._kv_head, existing)
            )
            self._copy(self.queries, row, lambda d: sequence.query(token, head, d))

    def prefetch_pages(self, first_key: tir.Expr) -> None:
        """Read the page table an iteration early, so that `cp_async_tile` need not wait for it."""
        with self._own_runs() as (i, row):
            place = self.sequence.place_of(b.minimum(first_key + row, self.sequence.keys - 1))
            self._slots[i] = place.slot
            if place.page is not None:
                self._pages[i] = place.page

    def cp_async_tile(
        self, key: tir.Expr, keys: Tile | None, values: Tile | None, end: tir.Expr | None = None
    ) -> None:
        """From `key`, whose pages were last prefetched. Rows from key `end` on are zeros."""
        # A lone key past the sequence's end repeats the last, and so needs no test.
        end = self.sequence.keys if end is None and self._run > 1 else end
        attention, head, column = self._attention, self._kv_head, self._first_column
        with self._own_runs() as (i, row):
            page = _wide("page", self._pages[i]) if attention.page_size else None
            place = self.sequence.place(page, _wide("slot", self._slots[i]))
            left = self._run if end is None else b.variable("keys_left", end - key - row)
            if keys is not None:
                self._copy(keys, row, lambda d: place.key(head, d), self._run, left, place.steps[0])
            if values is not None:
                self._copy(
                    values,
                    row,
                    lambda d: place.value(head, d + column),
                    self._run,
                    left,
                    place.steps[1],
                )

    def rotate_queries(self, first_row: b.Index) -> None:
        sequence = self.sequence

        def position(row: tir.Expr) -> tir.Expr:
            existing = b.minimum(first_row + row, sequence.rows - 1)
            return sequence.query_position(sequence.token_of(existing))

        self._rotate(self.queries, self._config.rows, position)

    def rotate_keys(self, keys: Tile, first_key: tir.Expr) -> None:
        first = b.variable("first_position", self.sequence.key_position(first_key))
        self._rotate(keys, self._config.keys, lambda row: first + row)

    def _rotate(self, tile: Tile, rows: int, position: Callable[[tir.Expr], tir.Expr]) -> None:
        """In place. A thread stays in one column for many rows, and finds its frequency once."""
        pairs = self._attention.head_dim // 4
        across = math.gcd(pairs, WARP_SIZE)
        down, own_row = self._config.threads // across, self._thread // across
        with (
            b.pragma_nounroll(pairs // across, "j") as j,
            b.pragma_nounroll(b.share(rows, own_row, down), "i") as i,
        ):
            row, d = i * down + own_row, (j * across + self._thread % across) * 2
            self._rotate_pairs(tile, row, d, b.variable("position", position(row)))

    def _rotate_pairs(self, tile: Tile, row: tir.Expr, d: tir.Expr, position: tir.Expr) -> None:
        """Elements `d` and the next, with their partners in the other half of the head."""
        dtype, partner = self._attention.dtype, d + self._attention.head_dim // 2
        places = tile[row, d], tile[row, partner]
        words = Fragment("pairs", [2], "uint32")
        for half, at in enumerate(places):
            ptx.load_shared(words[half], at, 4)
        low, high = (ptx.floats_of_pair(dtype, words[half]) for half in (0, 1))
        rotated = [rotated_pair(self._attention, position, d + i, low[i], high[i]) for i in (0, 1)]
        for at, pair in zip(places, zip(*rotated, strict=True), strict=True):
            ptx.store_shared(at, ptx.rounded_pair(dtype, *pair))

    @contextmanager
    def _own_rows(self, rows: int) -> Iterator[tir.Expr]:
        with b.pragma_unroll(b.ceildiv(rows, self._down), "i") as i:
            row = i * self._down + self._thread // self._across
            with b.when(rows % self._down == 0 or row < rows):
                yield row

    @contextmanager
    def _own_runs(self) -> Iterator[tuple[tir.Expr, tir.Expr]]:
        """Each one's number and first row."""
        keys = self._config.keys
        with b.pragma_unroll(len(self._slots), "run") as i:
            row = (i * self._down + self._thread // self._across) * self._run
            with b.when(keys % self._down == 0 or row < keys):
                yield i, row

    def _copy(
        self,
        tile: Tile,
        row: tir.Expr,
        source: Callable[[tir.Expr], tir.Load],
        rows: int = 1,
        existing: b.Index = 1,
        stride: b.Index = 0,
    ) -> None:
        """The thread's columns of so many rows, which follow `source`'s. The rest are zeros."""
        first, step = self._thread % self._across * VECTOR, self._across * VECTOR
        at = source(_wide("first", first))
        size = int(at.source.shape[-1])
        start = b.variable("start", ptx.pointer(at))
        with b.pragma_unroll(rows, "i") as i, b.pragma_unroll(tile.shape[1] // step, "j") as j:
            is_inside = size == tile.shape[1] or at.indices[-1] + j * step < size
            offset = tir.cast((i * stride + j * step) * ELEMENT_BYTES, "int64")
            exists = tirx.all(i < existing, is_inside)
            ptx.cp_async(tile[row + i, first + j * step], start + offset, VECTOR_BYTES, exists)


def _wide(name: str, index: b.Index) -> tir.Expr:
    """A cache may have more elements than 32 bits can number."""
    return b.variable(name, tir.cast(index, "int64"))
