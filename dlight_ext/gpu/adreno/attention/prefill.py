"""The prefill kernel: a work-group takes a tile of rows through the keys that they see.

Both products are register tiles. Queries and keys pass through local memory, where they are widened
once for the work-group. Values come straight from their pages, as adjacent threads read them whole.
"""

from collections.abc import Callable
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno.attention import memory
from dlight_ext.gpu.adreno.attention.config import PIECE, PrefillConfig
from dlight_ext.gpu.adreno.attention.operands import Operand, Operands
from dlight_ext.gpu.adreno.attention.softmax import MASKED, Softmax
from dlight_ext.gpu.attention import NO_SCORE, find_tile, score_scale, tile_count
from dlight_ext.patterns import Attention
from dlight_ext.tir import tirx


def emit_prefill(attention: Attention, config: PrefillConfig, rotates: bool) -> None:
    tiles = tile_count(attention, config.height)
    with (
        b.threads(attention.kv_heads, "blockIdx.y") as kv_head,
        b.threads(tiles, "blockIdx.x") as block,
        b.threads(config.threads_y, "threadIdx.y") as y,
        b.threads(config.threads_x, "threadIdx.x") as x,
    ):
        # Later rows see more keys. Started first, they leave no core a long job at the end.
        _Tile(attention, config, rotates, kv_head, tiles - 1 - block, x, y).emit()


@dataclass(frozen=True, eq=False)
class _Job:
    """A piece of each stage that a thread moves, if `applies`, to a column of local memory."""

    operand: Operand
    piece: tir.Expr
    column: tir.Expr
    applies: tir.Expr | bool


class _Tile:
    def __init__(
        self,
        attention: Attention,
        config: PrefillConfig,
        rotates: bool,
        kv_head: tir.Expr,
        tile: tir.Expr,
        x: tir.Expr,
        y: tir.Expr,
    ) -> None:
        self._attention, self._config, self._kv_head = attention, config, kv_head
        self._x, self._y, self._thread = x, y, y * config.threads_x + x
        self._sequence, self._first_row = find_tile(attention, tile, config.height)
        self._softmax = Softmax(attention, config, self._sequence, kv_head, x, y)
        self._operands = Operands(attention, self._sequence, kv_head)
        if rotates:
            self._operands.turn_on_rope(self._thread, config.threads)
        self._starts, self._ends = self._tabulate_mask()

    def emit(self) -> None:
        config, sequence = self._config, self._sequence
        key = b.variable("first_key", tir.cast(self._first_visible(self._first_row), "int32"))
        end = b.variable("end", self._end_of_visible(self._first_row + (config.height - 1)))
        b.assign(end, b.select(self._first_row < sequence.rows, end, 0))
        own_row = self._first_row + self._y * config.rows
        own_end = self._end_of_visible(own_row + (config.rows - 1))
        own_end = b.variable("own_end", b.select(own_row < sequence.rows, own_end, 0))
        with b.repeat_while(key < end):
            scores = self._scores(key, own_end - key)
            self._mask(scores, key)
            self._softmax.add(scores, key, own_end - key)
            b.assign(key, key + config.width)

        with (
            self._softmax.log_sums(NO_SCORE) as (row, lse),
            b.when(self._first_row + row < sequence.rows),
        ):
            at = sequence.row_indices(self._kv_head, self._first_row + row)
            b.store(self._attention.lse, lse, *at)
        with (
            b.loop(config.rows, "r", unroll=True) as r,
            b.when_at_run_time(own_row + r < sequence.rows),
        ):
            at = sequence.row_indices(self._kv_head, own_row + r)
            self._softmax.write(r, lambda column: tir.load(self._attention.output, *at, column))

    def _first_visible(self, row: b.Index) -> b.Index:
        return self._sequence.first_visible(self._sequence.token_of(row))

    def _end_of_visible(self, row: b.Index) -> b.Index:
        return self._sequence.end_of_visible(self._sequence.token_of(row))

    def _tabulate_mask(self) -> tuple[tir.Buffer | None, tir.Buffer]:
        """The keys that each row sees. Kept in registers, they would make others spill."""

        def table(name: str, bound: Callable[[b.Index], b.Index]) -> tir.Buffer:
            by_row = b.allocate(name, [self._config.height], "int32", "shared")
            with memory.shared_out(self._config.height, self._thread, self._config.threads) as row:
                b.store(by_row, bound(self._first_row + row), row)
            return by_row

        starts = table("starts", self._first_visible) if self._attention.window > 0 else None
        ends = table("ends", self._end_of_visible)
        b.barrier()
        return starts, ends

    def _scores(self, first_key: b.Index, wanted: b.Index) -> tir.Buffer:
        """As [row][key]. A stage is [d][the work-group's rows, then its keys]."""
        config, operands, stage = self._config, self._operands, self._softmax.workspace
        rows, keys, stride = config.rows, config.keys, config.height + config.width
        jobs = [
            *self._jobs(operands.query, self._first_row, config.height, 0),
            *self._jobs(operands.key, first_key, config.width, config.height),
        ]
        scores = b.zeros("scores", rows * keys, "float32")
        # A thread whose rows see none of these keys only stages.
        steps = b.variable("steps", b.select(wanted > 0, config.depth // PIECE, 0))
        size = self._attention.head_dim
        with b.rolled_loop(b.ceildiv(size, config.depth), "stage") as index:
            self._stage(jobs, index)
            if size % config.depth:
                b.assign(steps, b.minimum(steps, (size - index * config.depth) // PIECE))
            with b.rolled_loop(steps, "step") as step, b.loop(PIECE, "d", unroll=True) as d:
                start = (step * PIECE + d) * stride
                queries = memory.fetch("queries", stage, start + self._y * rows, rows)
                own_keys = b.lanes(start + config.height + self._x * keys, keys)
                elements = b.let("keys", tir.load(stage, own_keys))
                with b.loop(rows, "r", unroll=True) as r:
                    own = b.lanes(r * keys, keys)
                    product = elements * b.broadcast(tir.load(queries, r), keys)
                    b.store(scores, tir.load(scores, own) + product, own)
        with b.loop(rows * keys, "i", unroll=True) as i:
            b.store(scores, tir.load(scores, i) * score_scale(self._attention), i)
        return scores

    def _jobs(
        self, operand: Callable[[b.Index], Operand], first: b.Index, count: int, first_column: int
    ) -> list[_Job]:
        """This thread's share of `count` queries or keys."""
        threads, pieces = self._config.threads, count * self._config.depth // PIECE
        jobs = []
        for turn in range(0, pieces, threads):
            job = turn + self._thread
            own, applies = job % count, turn + threads <= pieces or job < pieces
            jobs.append(
                _Job(operand(first + own), job % pieces // count, first_column + own, applies)
            )
        return jobs

    def _stage(self, jobs: list[_Job], index: b.Index) -> None:
        config = self._config
        first_piece, stride = index * (config.depth // PIECE), config.height + config.width
        places = [first_piece + job.piece for job in jobs]
        if (size := self._attention.head_dim) % config.depth:
            places = [b.minimum(place, size // PIECE - 1) for place in places]
        # The loads are under way while the barrier waits.
        pieces = list(map(self._operands.piece, (job.operand for job in jobs), places))
        b.barrier()
        for job, piece in zip(jobs, pieces, strict=True):
            with b.when(job.applies), b.loop(PIECE, "d", unroll=True) as d:
                at = (job.piece * PIECE + d) * stride + job.column
                b.store(self._softmax.workspace, tir.load(piece, d), at)
        b.barrier()

    def _mask(self, scores: tir.Buffer, first_key: b.Index) -> None:
        rows, keys = self._config.rows, self._config.keys
        own_row, own_key = self._y * rows, first_key + self._x * keys
        is_at_edge = first_key + self._config.width > tir.load(self._ends, own_row)
        if self._starts is not None:
            is_before = first_key < tir.load(self._starts, own_row + (rows - 1))
            is_at_edge = tirx.any(is_at_edge, is_before)
        with b.when_at_run_time(is_at_edge), b.loop(rows, "r", unroll=True) as r:
            start = 0 if self._starts is None else tir.load(self._starts, own_row + r)
            count = b.variable("count", tir.load(self._ends, own_row + r) - start)
            first = b.variable("first", own_key - start)
            for key in range(keys):
                score = tir.load(scores, r * keys + key)
                # Unsigned, one comparison tests both bounds. Two would become branches.
                is_visible = tir.cast(first + key, "uint32") < tir.cast(count, "uint32")
                kept = tirx.Select(is_visible, score, tir.cast(MASKED, "float32"))
                b.store(scores, kept, r * keys + key)
