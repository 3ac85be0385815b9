"""The attention kernel: a block takes a tile of one KV head's rows through the keys they see.

Its queries stay in shared memory, and keys and values pass through the pipeline's stages. A warp
holds the scores and outputs of 16 or 32 rows in registers. Most tiles neither meet the mask nor
move a row's maximum, and take only the two products and the exponentials.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.attention import (
    DenseSequence,
    Sequence,
    alignment_check,
    find_tile,
    rotates,
    tile_count,
)
from dlight_ext.gpu.cuda.attention.config import VECTOR, AttentionConfig
from dlight_ext.gpu.cuda.attention.instructions import warp_index
from dlight_ext.gpu.cuda.attention.key_tiles import each_key_tile
from dlight_ext.gpu.cuda.attention.loads import AttentionLoads
from dlight_ext.gpu.cuda.attention.softmax import BiasedSoftmax, OnlineSoftmax
from dlight_ext.gpu.cuda.attention.splits import (
    final_lse,
    merge,
    partial_row,
    partial_tiles,
    split_count,
)
from dlight_ext.gpu.cuda.chips import SmCount
from dlight_ext.gpu.cuda.layout import QUAD_LANES, WARP_SIZE
from dlight_ext.gpu.tiles import Tensor, Tile
from dlight_ext.patterns import Attention
from dlight_ext.tir import tirx


def attention_kernels(
    attention: Attention, config: AttentionConfig, sms: SmCount, scratch: list[tir.Buffer]
) -> list[tirx.Stmt]:
    """`scratch` is what `attention_scratch` gives."""

    def emit() -> None:
        with b.when(attention.token_count > 0, attention.sequence_count > 0):
            splits = b.on_host("splits", split_count(attention, config, sms))
            _attend(attention, config, splits, scratch)
            if scratch:
                with b.when(splits > 1):
                    merge(attention, splits, scratch)

    return [b.build(emit)]


def attention_checks(attention: Attention) -> list[tirx.Stmt]:
    return [] if attention.pages is None else [alignment_check(attention.pages, VECTOR)]


def _attend(
    attention: Attention,
    config: AttentionConfig,
    splits: b.Index,
    scratch: list[tir.Buffer],
) -> None:
    tiles = b.on_host("tiles", tile_count(attention, config.rows))
    with (
        _slices(config) as slice,
        b.threads(splits, "blockIdx.y") as split,
        b.threads(tiles * attention.kv_heads, "blockIdx.x") as block,
        b.threads(config.threads, "threadIdx.x") as thread,
        # Otherwise ptxas may spill, to fit more blocks than the shared memory lets run.
        b.attribute("tirx.launch_bounds_min_blocks_per_sm", 1),
    ):
        # The last tiles see the most keys, so they start first.
        tile = b.variable("tile", tiles - 1 - block // attention.kv_heads)
        sequence, first_row = find_tile(attention, tile, config.rows)
        with b.when_at_run_time(attention.query_starts is None or first_row < sequence.rows):
            corner = first_row, block % attention.kv_heads, slice * config.value_columns(attention)
            own = _Block(attention, config, sequence, *corner, thread)
            own.main_loop(split, splits)
            own.store(split, splits, scratch)


def _slices(config: AttentionConfig) -> AbstractContextManager[b.Index]:
    return b.threads(config.slices, "blockIdx.z") if config.slices > 1 else nullcontext(0)


class _Block:
    def __init__(
        self,
        attention: Attention,
        config: AttentionConfig,
        sequence: Sequence,
        first_row: b.Index,
        kv_head: tir.Expr,
        first_column: b.Index,
        thread: tir.Expr,
    ) -> None:
        self._attention, self._config, self._sequence = attention, config, sequence
        self._first_row, self._kv_head, self._thread = first_row, kv_head, thread
        self._first_column = first_column
        self._loads = AttentionLoads(attention, config, sequence, kv_head, first_column, thread)
        self._warp_row = warp_index(thread) * config.warp_rows if config.warps > 1 else 0
        warp = attention, config, self._warp_row, thread % WARP_SIZE
        if isinstance(sequence, DenseSequence) and attention.sm_scale is None:
            self._softmax: OnlineSoftmax = BiasedSoftmax(*warp, sequence)
        else:
            self._softmax = OnlineSoftmax(*warp)

    def main_loop(self, split: tir.Expr, splits: b.Index) -> None:
        """outputs = softmax(queries @ keys.T) @ values, over this split's tiles of keys."""
        config, loads, softmax = self._config, self._loads, self._softmax
        first_key, kv_tiles = self._share_of_keys(split, splits)
        first_for_all, end_for_all, end_for_any = self._keys_of_warp()

        with b.when_at_run_time(kv_tiles > 0):
            loads.cp_async_queries(self._first_row)
            with each_key_tile(config, loads, first_key, kv_tiles) as tile:
                key = tile.first_key
                if self._attention.rope:
                    self._rotate(tile.keys, key, first_key)
                is_seen = config.warps == 1 or b.variable("is_seen", key < end_for_any)
                with b.when(is_seen):
                    softmax.qk(loads.queries, tile.keys, meanwhile=tile.copy_values)
                    is_cut = key + config.keys > end_for_all
                    if self._attention.window > 0:
                        is_cut |= key < first_for_all
                    with self._final_scores(key, is_cut):
                        with b.when_at_run_time(is_cut):
                            softmax.mask(lambda row: self._visible(row, key))
                        softmax.rescale()
                    tile.wait_for_values()
                    softmax.exponentiate()
                    softmax.pv(tile.values, meanwhile=tile.copy_next_keys)
                if is_seen is not True:
                    with b.when(~is_seen):
                        tile.skip()

    def _rotate(self, keys: Tile, key: tir.Expr, first_key: tir.Expr) -> None:
        with b.when(rotates(self._attention)):
            with b.when(tirx.EQ(key, first_key)):
                self._loads.rotate_queries(self._first_row)
            self._loads.rotate_keys(keys, key)
            b.barrier()

    @contextmanager
    def _final_scores(self, key: tir.Expr, is_cut: tir.Expr) -> Iterator[None]:
        """The block runs if the tile needs a rescale, which is never folded into the exponent."""
        softmax = self._softmax
        if isinstance(softmax, BiasedSoftmax):
            softmax.modify(self._first_row, key)
            yield
            return
        with b.when_at_run_time(softmax.needs_rescale(is_cut)):
            softmax.scale()
            yield

    def store(self, split: tir.Expr, splits: b.Index, scratch: list[tir.Buffer]) -> None:
        attention, softmax = self._attention, self._softmax
        has_column_0 = tirx.EQ(self._first_column + self._thread % QUAD_LANES, 0)
        with softmax.each_result() as (own, row, lse):
            indices = self._sequence.row_indices(self._kv_head, self._first_row + row)
            token, head = map(b.variable, ("token", "head"), indices)
            exists = self._first_row + row < self._sequence.rows
            with b.when_at_run_time(exists, splits <= 1):
                with self._each_pair(own) as (d, pair):
                    narrow = tir.cast(pair, f"{attention.dtype}x2")
                    element = self._sequence.output(token, head, b.vector(d, 2))
                    b.store(element.source, narrow, *element.indices)
                if attention.lse is not None:
                    with b.when(has_column_0):
                        Tensor(attention.lse)[token, head] = final_lse(lse)
            if not scratch:
                return
            outputs, lses = partial_tiles(attention, scratch)
            with b.when_at_run_time(exists, splits > 1):
                at = b.variable("partial", partial_row(attention, split, token, head))
                with self._each_pair(own) as (d, pair):
                    outputs[at, b.vector(d, 2)] = pair
                with b.when(has_column_0):
                    lses[at] = lse

    @contextmanager
    def _each_pair(self, own: tir.Expr) -> Iterator[tuple[tir.Expr, tir.Expr]]:
        """The softmax's pairs that lie inside the head, after their column there."""
        size = self._attention.value_dim
        is_whole = self._config.slices * self._config.value_columns(self._attention) == size
        with (
            self._softmax.each_pair(own) as (d, pair),
            b.when(is_whole or self._first_column + d < size),
        ):
            yield self._first_column + d, pair

    def _tokens(self, first_row: b.Index, rows: int) -> tuple[b.Index, b.Index]:
        """The first and the last that have any of these rows."""
        sequence = self._sequence
        last_row = b.minimum(first_row + rows, sequence.rows) - 1
        return sequence.token_of(first_row), sequence.token_of(last_row)

    def _share_of_keys(self, split: tir.Expr, splits: b.Index) -> tuple[tir.Expr, tir.Expr]:
        """The block's first key, and its number of tiles. Keys that no row sees are left out."""
        sequence, keys = self._sequence, self._config.keys
        first_token, last_token = self._tokens(self._first_row, self._config.rows)
        first = b.variable("first_seen", sequence.first_visible(first_token))
        count = b.variable(
            "seen_tiles", b.ceildiv(sequence.end_of_visible(last_token) - first, keys)
        )
        each = b.variable("tiles_per_split", b.divide(count + splits - 1, splits))
        own = b.variable("kv_tiles", b.minimum(each, count - split * each))
        return b.variable("first_key", first + split * each * keys), own

    def _keys_of_warp(self) -> tuple[b.Index, b.Index, b.Index]:
        """The range that all of its rows see, and the end of what any sees."""
        sequence, config = self._sequence, self._config
        first_row = self._first_row + self._warp_row
        first_token, last_token = self._tokens(first_row, config.warp_rows)
        end = b.select(first_row < sequence.rows, sequence.end_of_visible(last_token), 0)
        return (
            b.variable("first_for_all", sequence.first_visible(last_token)),
            b.variable("end_for_all", sequence.end_of_visible(first_token)),
            b.variable("end_for_any", end),
        )

    def _visible(self, row: tir.Expr, key: tir.Expr) -> tuple[b.Index | None, b.Index]:
        sequence = self._sequence
        token = sequence.token_of(self._first_row + row)
        first = sequence.first_visible(token) - key if self._attention.window > 0 else None
        return first, sequence.end_of_visible(token) - key
