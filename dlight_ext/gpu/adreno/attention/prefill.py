"""The prefill kernel: a work-group takes a tile of rows through the keys that they see.

Both products are register tiles. Queries and keys pass through local memory, where they are widened
once for the work-group. Values come straight from their pages, as adjacent threads read them whole.
"""

from collections.abc import Callable
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno.attention import memory
from dlight_ext.gpu.adreno.attention.config import CHUNK, PrefillConfig
from dlight_ext.gpu.adreno.attention.operands import Operand, Operands
from dlight_ext.gpu.adreno.attention.softmax import DenseSoftmax, OnlineSoftmax
from dlight_ext.gpu.attention import DenseSequence, find_tile, score_scale, tile_count
from dlight_ext.gpu.tiles import Fragment, SharedTile, Tensor, Tile
from dlight_ext.patterns import Attention
from dlight_ext.tir import tirx


def emit_prefill(attention: Attention, config: PrefillConfig, rotates: bool) -> None:
    tiles = tile_count(attention, config.tile_m)
    with (
        b.threads(attention.kv_heads, "blockIdx.y") as kv_head,
        b.threads(tiles, "blockIdx.x") as block,
        b.threads(config.threads_y, "threadIdx.y") as y,
        b.threads(config.threads_x, "threadIdx.x") as x,
    ):
        # Later rows see more keys. Started first, they leave no core a long job at the end.
        _Tile(attention, config, rotates, kv_head, tiles - 1 - block, x, y).main_loop()


@dataclass(frozen=True, eq=False)
class _Job:
    """A chunk of each k-tile that a thread moves, if `applies`, to a column of local memory."""

    operand: Operand
    chunk: tir.Expr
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
        self._sequence, self._first_row = find_tile(attention, tile, config.tile_m)
        softmax = DenseSoftmax if isinstance(self._sequence, DenseSequence) else OnlineSoftmax
        self._softmax = softmax(attention, config, self._sequence, kv_head, x, y)
        self._operands = Operands(attention, self._sequence, kv_head)
        if rotates:
            self._operands.turn_on_rope(self._thread, config.threads)
        self._starts, self._ends = self._tabulate_mask()

    def main_loop(self) -> None:
        """outputs = softmax(queries @ keys.T) @ values, over the keys that the tile's rows see."""
        config, sequence, softmax = self._config, self._sequence, self._softmax
        key = b.variable("first_key", tir.cast(self._first_visible(self._first_row), "int32"))
        end = b.variable("end", self._end_of_visible(self._first_row + (config.tile_m - 1)))
        b.assign(end, b.select(self._first_row < sequence.rows, end, 0))
        own_row = self._first_row + self._y * config.rows
        own_end = self._end_of_visible(own_row + (config.rows - 1))
        own_end = b.variable("own_end", b.select(own_row < sequence.rows, own_end, 0))
        with b.repeat_while(key < end):
            scores = self._qk(key, own_end - key)
            self._mask(scores, key)
            softmax.update(scores, key)
            softmax.pv(scores, own_end - key)
            b.assign(key, key + config.tile_n)

        if isinstance(softmax, DenseSoftmax):
            softmax.finish()
        else:
            with softmax.log_sums() as (row, lse), b.when(self._first_row + row < sequence.rows):
                at = sequence.row_indices(self._kv_head, self._first_row + row)
                Tensor(self._attention.lse)[at] = lse
        with (
            b.loop(config.rows, "r", unroll=True) as r,
            b.when_at_run_time(own_row + r < sequence.rows),
        ):
            at = sequence.row_indices(self._kv_head, own_row + r)
            softmax.write(r, lambda column: sequence.output(*at, column))

    def _first_visible(self, row: b.Index) -> b.Index:
        return self._sequence.first_visible(self._sequence.token_of(row))

    def _end_of_visible(self, row: b.Index) -> b.Index:
        return self._sequence.end_of_visible(self._sequence.token_of(row))

    def _tabulate_mask(self) -> tuple[Tile | None, Tile]:
        """The keys that each row sees. Kept in registers, they would make others spill."""

        def table(name: str, bound: Callable[[b.Index], b.Index]) -> Tile:
            by_row = SharedTile.allocate(name, [self._config.tile_m], "int32")
            with memory.shared_out(self._config.tile_m, self._thread, self._config.threads) as row:
                by_row[row] = bound(self._first_row + row)
            return by_row

        starts = table("starts", self._first_visible) if self._attention.window > 0 else None
        ends = table("ends", self._end_of_visible)
        b.barrier()
        return starts, ends

    def _qk(self, first_key: b.Index, wanted: b.Index) -> Tile:
        """scores[row, key], through k-tiles of [d][the work-group's rows, then its keys]."""
        config, operands, size = self._config, self._operands, self._attention.head_dim
        rows, keys = config.rows, config.keys
        qk_tile = self._softmax.workspace.view([config.tile_k, config.tile_m + config.tile_n])
        jobs = [
            *self._jobs(operands.query, self._first_row, config.tile_m, 0),
            *self._jobs(operands.key, first_key, config.tile_n, config.tile_m),
        ]
        scores = Fragment.zeros("scores", [rows, keys], "float32")
        # A thread whose rows see none of these keys only copies.
        steps = b.variable("steps", b.select(wanted > 0, config.tile_k // CHUNK, 0))
        with b.rolled_loop(b.ceildiv(size, config.tile_k), "k_tile") as k_tile:
            self._copy(qk_tile, jobs, k_tile)
            if size % config.tile_k:
                b.assign(steps, b.minimum(steps, (size - k_tile * config.tile_k) // CHUNK))
            with b.rolled_loop(steps, "step") as step, b.loop(CHUNK, "d", unroll=True) as d:
                line = qk_tile.row(step * CHUNK + d)
                q = memory.fetch("q", line, self._y * rows, rows)
                k = b.let("k", line[b.vector(config.tile_m + self._x * keys, keys)])
                with b.loop(rows, "r", unroll=True) as r:
                    scores[r, :] += k * q[r]
        with b.loop(rows * keys, "i", unroll=True) as i:
            if isinstance(self._sequence, DenseSequence):
                row = self._first_row + self._y * rows + i // keys
                scores.flat[i] = self._sequence.score(
                    scores.flat[i], row, first_key + self._x * keys + i % keys
                )
            else:
                scores.flat[i] *= score_scale(self._attention)
        return scores

    def _jobs(
        self, operand: Callable[[b.Index], Operand], first: b.Index, count: int, first_column: int
    ) -> list[_Job]:
        """This thread's share of `count` queries or keys."""
        threads, chunks = self._config.threads, count * self._config.tile_k // CHUNK
        jobs = []
        for done in range(0, chunks, threads):
            job = done + self._thread
            own, applies = job % count, done + threads <= chunks or job < chunks
            jobs.append(
                _Job(operand(first + own), job % chunks // count, first_column + own, applies)
            )
        return jobs

    def _copy(self, qk_tile: Tile, jobs: list[_Job], k_tile: b.Index) -> None:
        config = self._config
        first_chunk = k_tile * (config.tile_k // CHUNK)
        places = [first_chunk + job.chunk for job in jobs]
        if (size := self._attention.head_dim) % config.tile_k:
            places = [b.minimum(place, size // CHUNK - 1) for place in places]
        # The loads are under way while the barrier waits.
        chunks = list(map(self._operands.chunk, (job.operand for job in jobs), places))
        b.barrier()
        for job, chunk in zip(jobs, chunks, strict=True):
            with b.when(job.applies), b.loop(CHUNK, "d", unroll=True) as d:
                qk_tile[job.chunk * CHUNK + d, job.column] = chunk[d]
        b.barrier()

    def _mask(self, scores: Tile, first_key: b.Index) -> None:
        rows, keys = self._config.rows, self._config.keys
        own_row, own_key = self._y * rows, first_key + self._x * keys
        is_at_edge = first_key + self._config.tile_n > self._ends[own_row]
        if self._starts is not None:
            is_before = first_key < self._starts[own_row + (rows - 1)]
            is_at_edge = tirx.any(is_at_edge, is_before)
        with b.when_at_run_time(is_at_edge), b.loop(rows, "r", unroll=True) as r:
            start = 0 if self._starts is None else self._starts[own_row + r]
            count = b.variable("count", self._ends[own_row + r] - start)
            first = b.variable("first", own_key - start)
            for key in range(keys):
                # Unsigned, one comparison tests both bounds. Two would become branches.
                is_visible = tir.cast(first + key, "uint32") < tir.cast(count, "uint32")
                scores[r, key] = tirx.Select(
                    is_visible, scores[r, key], tir.cast(self._softmax.masked, "float32")
                )
