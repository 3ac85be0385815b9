"""The attention kernel: a block takes a tile of one KV head's rows through the keys they see."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.attention import Sequence, find_tile, rotates, tile_count
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.attention.config import VECTOR, AttentionConfig
from dlight_ext.gpu.cuda.attention.softmax import WarpSoftmax
from dlight_ext.gpu.cuda.attention.splits import final_lse, merge, partial_row, split_count
from dlight_ext.gpu.cuda.attention.tiles import Tiles
from dlight_ext.gpu.cuda.pieces import LANES_PER_STRIP, WARP_SIZE
from dlight_ext.patterns import Attention
from dlight_ext.tir import ir, tirx


def attention_kernels(
    attention: Attention, config: AttentionConfig, scratch: list[tir.Buffer]
) -> list[tirx.Stmt]:
    """`scratch` is what `attention_scratch` gives."""

    def emit() -> None:
        with b.when(attention.token_count > 0, attention.sequence_count > 0):
            splits = b.on_host("splits", split_count(attention, config))
            _attend(attention, config, splits, scratch)
            if scratch:
                with b.when(splits > 1):
                    merge(attention, splits, scratch)

    return [b.build(emit)]


def attention_checks(attention: Attention) -> list[tirx.Stmt]:
    """Stop a call whose pages are a view that 16-byte copies cannot read."""
    if attention.pages is None:
        return []
    is_aligned = tirx.EQ(attention.pages.elem_offset % VECTOR, tir.cast(0, "int64"))
    problem = ir.StringImm("the KV cache's pages must start at a multiple of 16 bytes")
    return [tirx.AssertStmt(is_aligned, ir.StringImm("ValueError"), [problem])]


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
            own.attend(split, splits)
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
        self._tiles = Tiles(attention, config, sequence, kv_head, first_column, thread)
        self._softmax = WarpSoftmax(attention, config, thread)

    def attend(self, split: tir.Expr, splits: b.Index) -> None:
        tiles, ring, keys = self._tiles, self._config.stages, self._config.keys
        first_key, steps = self._share_of_keys(split, splits)
        first_for_all, end_for_all, end_for_any = self._keys_of_warp()
        with b.when_at_run_time(steps > 0):
            tiles.start_query_copies(self._first_row)
            tiles.look_up(first_key)
            # The loop starts early to fill the ring. Each pass commits a group, even an empty
            # one, so that a fixed count of pending groups identifies the step's own.
            with b.hinted_loop(0, steps + (ring - 1), "turn", unroll=False) as turn:
                ptx.wait_for_copies(ring - 2)
                b.barrier()
                with b.when_at_run_time(turn < steps):
                    tiles.start_copies(b.variable("filled", turn % ring))
                    tiles.look_up(first_key + (turn + 1) * keys)
                ptx.commit_copies()
                with b.when_at_run_time(turn >= ring - 1):
                    key = b.variable("key", first_key + (turn - (ring - 1)) * keys)
                    stage = b.variable("stage", (turn + 1) % ring)
                    self._rotate(key, stage, is_first_step=tirx.EQ(turn, ring - 1))
                    with b.when_at_run_time(self._config.warps == 1 or key < end_for_any):
                        is_cut = tirx.any(key < first_for_all, key + keys > end_for_all)
                        self._step(key, stage, is_cut)

    def store(self, split: tir.Expr, splits: b.Index, scratch: list[tir.Buffer]) -> None:
        attention, softmax = self._attention, self._softmax
        has_column_0 = tirx.EQ(self._first_column + self._thread % LANES_PER_STRIP, 0)
        with softmax.each_result() as (own, row, lse):
            indices = self._sequence.row_indices(self._kv_head, self._first_row + row)
            token, head = (b.variable("at", index) for index in indices)
            exists = self._first_row + row < self._sequence.rows
            with b.when_at_run_time(exists, splits <= 1):
                with self._each_pair(own) as (d, pair):
                    narrow = tir.cast(pair, f"{attention.dtype}x2")
                    b.store(attention.output, narrow, token, head, b.lanes(d, 2))
                with b.when(has_column_0):
                    b.store(attention.lse, final_lse(lse), token, head)
            if not scratch:
                return
            outputs, lses = scratch
            with b.when_at_run_time(exists, splits > 1):
                at = b.variable("partial", partial_row(attention, split, token, head))
                with self._each_pair(own) as (d, pair):
                    b.store(outputs, pair, b.lanes(at * attention.value_dim + d, 2))
                with b.when(has_column_0):
                    b.store(lses, lse, at)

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

    def _rotate(self, key: tir.Expr, stage: tir.Expr, is_first_step: tir.Expr) -> None:
        with b.when(rotates(self._attention)):
            with b.when(is_first_step):
                self._tiles.rotate_queries(self._first_row)
            self._tiles.rotate_keys(self._tiles.keys_and_values(stage)[0], key)
            b.barrier()

    def _step(self, key: tir.Expr, stage: tir.Expr, is_cut: tir.Expr) -> None:
        keys, values = self._tiles.keys_and_values(stage)
        self._softmax.score(self._tiles.queries, keys)
        with b.when_at_run_time(is_cut):
            self._softmax.mask(lambda row: self._visible(row, key))
        self._softmax.weigh()
        self._softmax.add(values)

    def _tokens(self, first_row: b.Index, rows: int) -> tuple[b.Index, b.Index]:
        """The first and the last that have any of these rows."""
        sequence = self._sequence
        last_row = b.minimum(first_row + rows, sequence.rows) - 1
        return sequence.token_of(first_row), sequence.token_of(last_row)

    def _share_of_keys(self, split: tir.Expr, splits: b.Index) -> tuple[tir.Expr, tir.Expr]:
        """The block's first key, and its number of steps. Keys that no row sees are left out."""
        sequence, keys = self._sequence, self._config.keys
        first_token, last_token = self._tokens(self._first_row, self._config.rows)
        first = b.variable("first_seen", sequence.first_visible(first_token))
        all_steps = b.variable(
            "steps", b.ceildiv(sequence.end_of_visible(last_token) - first, keys)
        )
        each = b.variable("each", b.divide(all_steps + splits - 1, splits))
        steps = b.variable("own_steps", b.minimum(each, all_steps - split * each))
        return b.variable("first_key", first + split * each * keys), steps

    def _keys_of_warp(self) -> tuple[b.Index, b.Index, b.Index]:
        """The range that all of its rows see, and the end of what any sees."""
        sequence, config = self._sequence, self._config
        first_row = self._first_row + self._thread // WARP_SIZE * config.warp_rows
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
