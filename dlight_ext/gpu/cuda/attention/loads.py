"""Copies a block's queries, and each stage's keys and values, into shared memory."""

import math
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.attention import KeyPlace, Sequence, rotated_pair
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.attention import instructions
from dlight_ext.gpu.cuda.attention.config import (
    ELEMENT_BYTES,
    VECTOR,
    AttentionConfig,
    padded,
    pitch,
)
from dlight_ext.gpu.cuda.layout import WARP_SIZE
from dlight_ext.gpu.cuda.pipeline import pipelined
from dlight_ext.gpu.layout import VECTOR_BYTES
from dlight_ext.gpu.tiles import Fragment, SharedTile, Tensor, Tile
from dlight_ext.patterns import Attention
from dlight_ext.tir import tirx

# The vectors of a cache line, and of one pass through shared memory's banks.
_LINE_VECTORS = 8


def _nothing() -> None:
    """With several stages, a tile arrives whole and the pipeline starts the copies."""


@dataclass(frozen=True)
class KeyTile:
    """Every warp calls the three functions, in order. After the second, the keys are gone."""

    first_key: tir.Expr
    keys: Tile
    values: Tile
    copy_values: Callable[[], None] = _nothing
    wait_for_values: Callable[[], None] = _nothing
    copy_next_keys: Callable[[], None] = _nothing

    def skip(self) -> None:
        """All that a warp does which sees none of the keys."""
        self.copy_values()
        self.wait_for_values()
        self.copy_next_keys()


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
        self._sequence, self._kv_head, self._thread = sequence, _wide("kv_head", kv_head), thread
        shape = [config.shared_size(attention)]
        self._memory = SharedTile.allocate("tiles", shape, attention.dtype, "shared.dyn")
        self.queries = self._tile(config.rows, padded(attention.head_dim), 0)
        # Threads copy in a fixed pattern, this many along a row and so many rows at a time.
        vectors = (self.queries.shape[1] // VECTOR, self._columns // VECTOR)
        self._across = math.gcd(*vectors, _LINE_VECTORS)
        self._down = config.threads // self._across
        # A thread's keys are adjacent, and each run of them in one page needs only one address.
        self._own_keys = b.ceildiv(config.keys, self._down)
        self._run = 1 if attention.slides else math.gcd(self._own_keys, attention.page_size)
        self._pages = Fragment("prefetched_pages", [self._own_keys // self._run], "int32")
        self._slots = Fragment("prefetched_slots", [self._own_keys // self._run], "int32")

    def each_tile(self, first_key: tir.Expr, tiles: tir.Expr) -> AbstractContextManager[KeyTile]:
        """The loop over one or more tiles of keys."""
        self._prefetch_pages(first_key)
        return (self._pipelined if self._config.stages > 1 else self._alternating)(first_key, tiles)

    @contextmanager
    def _pipelined(self, first_key: tir.Expr, tiles: tir.Expr) -> Iterator[KeyTile]:
        length = self._config.keys

        def copy(tile: tir.Expr, stage: tir.Expr) -> None:
            key = first_key + tile * length
            # A lone key past the end repeats the last, and so needs no test.
            count = self._sequence.keys - key if self._run > 1 else None
            self._cp_async(count, *self._stage(stage))
            self._prefetch_pages(key + length)

        with pipelined(tiles, self._config.stages, copy) as (tile, stage):
            yield KeyTile(b.variable("key", first_key + tile * length), *self._stage(stage))

    @contextmanager
    def _alternating(self, first_key: tir.Expr, tiles: tir.Expr) -> Iterator[KeyTile]:
        """One stage, whose values are copied during QK, and whose next keys during PV."""
        length, (keys, values) = self._config.keys, self._stage(0)
        end = b.variable("end_key", b.minimum(first_key + tiles * length, self._sequence.keys))

        def copy_keys(key: tir.Expr) -> None:
            self._cp_async(end - key, keys, None)
            ptx.cp_async_commit()

        def copy_values(key: tir.Expr) -> None:
            self._cp_async(end - key, None, values)
            ptx.cp_async_commit()
            self._prefetch_pages(key + length)

        def wait() -> None:
            ptx.cp_async_wait(0)
            instructions.barrier_across_branches()

        copy_keys(first_key)
        with b.pragma_nounroll(tiles, "kv_tile") as tile:
            key = b.variable("key", first_key + tile * length)
            ptx.cp_async_wait(0)
            b.barrier()
            yield KeyTile(
                key, keys, values, lambda: copy_values(key), wait, lambda: copy_keys(key + length)
            )
        # The keys after the last are zeros, which must not land once the block has gone.
        ptx.cp_async_wait(0)

    def _stage(self, stage: b.Index) -> tuple[Tile, Tile]:
        attention, config, row = self._attention, self._config, self.queries.strides[0]
        start = config.rows * row + stage * config.stage_size(attention)
        keys = self._tile(config.keys, self.queries.shape[1], start)
        return keys, self._tile(config.keys, self._columns, start + config.keys * row)

    def _tile(self, rows: int, columns: int, offset: b.Index) -> Tile:
        return self._memory.view([rows, columns], [pitch(columns), 1], offset)

    def cp_async_queries(self, first_row: b.Index) -> None:
        sequence = self._sequence
        with self._own_rows(self._config.rows) as row:
            existing = b.variable("row", b.minimum(first_row + row, sequence.rows - 1))
            token, head = map(
                _wide, ("token", "head"), sequence.row_indices(self._kv_head, existing)
            )
            self._copy(self.queries, row, lambda d: Tensor(self._attention.queries)[token, head, d])

    def _prefetch_pages(self, first_key: tir.Expr) -> None:
        """Read the page table an iteration early, so that `_cp_async` need not wait for it."""
        with self._own_runs() as (i, row):
            place = self._sequence.place_of(b.minimum(first_key + row, self._sequence.keys - 1))
            self._slots[i] = place.slot
            if place.page is not None:
                self._pages[i] = place.page

    def _cp_async(self, count: tir.Expr | None, keys: Tile | None, values: Tile | None) -> None:
        """Of the tile whose pages were last prefetched. Its rows from `count` on are zeros."""
        attention, head, column = self._attention, self._kv_head, self._first_column
        with self._own_runs() as (i, row):
            page = _wide("page", self._pages[i]) if attention.page_size else None
            place = KeyPlace(attention, page, _wide("slot", self._slots[i]))
            left = self._run if count is None else b.variable("keys_left", count - row)
            if keys is not None:
                self._copy(keys, row, lambda d: place.key(head, d), self._run, left)
            if values is not None:
                self._copy(values, row, lambda d: place.value(head, d + column), self._run, left)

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
    ) -> None:
        """The thread's columns of so many rows, which follow `source`'s. The rest are zeros."""
        first, step = self._thread % self._across * VECTOR, self._across * VECTOR
        at = source(_wide("first", first))
        size, is_paged = int(at.source.shape[-1]), at.source.same_as(self._attention.pages)
        stride = size if is_paged else size * int(at.source.shape[-2])
        start = b.variable("start", ptx.pointer(at))
        with b.pragma_unroll(rows, "i") as i, b.pragma_unroll(tile.shape[1] // step, "j") as j:
            is_inside = size == tile.shape[1] or at.indices[-1] + j * step < size
            offset = tir.cast((i * stride + j * step) * ELEMENT_BYTES, "int64")
            exists = tirx.all(i < existing, is_inside)
            ptx.cp_async(tile[row + i, first + j * step], start + offset, VECTOR_BYTES, exists)


def _wide(name: str, index: b.Index) -> tir.Expr:
    """A cache may have more elements than 32 bits can number."""
    return b.variable(name, tir.cast(index, "int64"))
