"""The decode kernels: each key and value is read once, by a thread that serves the whole group.

A sequence's keys are dealt out in parts, one for each row of threads in each of several
work-groups. A second kernel merges the parts by their log-sum-exps.
"""

import math
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno.attention import memory
from dlight_ext.gpu.adreno.attention.config import PIECE, DecodeConfig
from dlight_ext.gpu.adreno.attention.operands import Operands
from dlight_ext.gpu.adreno.attention.softmax import BEFORE_ANY, MASKED, Softmax, exp2
from dlight_ext.gpu.attention import NO_SCORE, find_tile, score_scale
from dlight_ext.patterns import Attention
from dlight_ext.tir import tirx

# The pieces of one pass through the loop over a key, which are a cache line.
_KEY_STEP = 4
# With more, the compiler loads so many queries ahead that it spills.
_MOST_UNROLLED_ROWS = 8
_MERGED_COLUMNS = 4


@dataclass(frozen=True, eq=False)
class Launch:
    """`count` sequences from `first` on, each with `splits` work-groups for a tile of its heads.

    The parts' results are [sequence of the launch][head][part], and their `outputs` [column] too.
    """

    attention: Attention
    config: DecodeConfig
    first: b.Index
    count: b.Index
    splits: b.Index
    outputs: tir.Buffer
    lse: tir.Buffer

    def attend(self, with_rope: bool) -> None:
        attention, config, splits = self.attention, self.config, self.splits
        tiles = b.ceildiv(attention.group, config.rows)
        with (
            b.threads(self.count * tiles, "blockIdx.z") as tile,
            b.threads(attention.kv_heads, "blockIdx.y") as kv_head,
            b.threads(splits, "blockIdx.x") as split,
            b.threads(config.threads_y, "threadIdx.y") as y,
            b.threads(config.threads_x, "threadIdx.x") as x,
        ):
            thread, tile_keys = y * config.threads_x + x, config.width * config.threads_y
            sequence, first_row = find_tile(attention, self.first * tiles + tile, config.rows)
            softmax = Softmax(attention, config, sequence, kv_head, x, y)
            operands = Operands(attention, sequence, kv_head)
            if with_rope:
                operands.turn_on_rope(thread, config.threads)
            queries = self._stage_queries(operands, first_row, thread)
            key = b.variable("first_key", split * tile_keys)
            with b.repeat_while(key < sequence.keys):
                own_key = key + thread * config.keys
                scores = self._scores(operands, queries, own_key, sequence.keys)
                softmax.add(scores, key, sequence.keys - key - y * config.width)
                b.assign(key, key + splits * tile_keys)

            def place(row: b.Index, y: tir.Expr) -> tir.Expr:
                head = kv_head * attention.group + first_row + row
                line = tile // tiles * attention.heads + head
                return b.variable("place", (line * splits + split) * config.threads_y + y)

            is_whole = attention.group % config.rows == 0
            with (
                softmax.log_sums(BEFORE_ANY) as (row, lse),
                b.when(is_whole or first_row + row % config.rows < attention.group),
            ):
                b.store(self.lse, lse, place(row % config.rows, row // config.rows))
            with (
                b.loop(config.rows, "r", unroll=True) as r,
                b.when(is_whole or first_row + r < attention.group),
            ):
                start = place(r, y) * attention.value_dim
                softmax.write(r, lambda column: tir.load(self.outputs, start + column))

    def _stage_queries(
        self, operands: Operands, first_row: b.Index, thread: tir.Expr
    ) -> tir.Buffer:
        """As [row][d]."""
        config, pieces = self.config, self.attention.head_dim // PIECE
        queries = b.allocate("queries", [config.rows * pieces * PIECE], "float32", "shared")
        with memory.shared_out(config.rows * pieces, thread, config.threads) as job:
            piece = operands.piece(operands.query(first_row + job // pieces), job % pieces)
            memory.publish(piece, queries, job * PIECE)
        b.barrier()
        return queries

    def _scores(
        self, operands: Operands, queries: tir.Buffer, first_key: tir.Expr, end: b.Index
    ) -> tir.Buffer:
        """As [row][key]."""
        rows, keys, size = self.config.rows, self.config.keys, self.attention.head_dim
        own = [operands.key(first_key + key) for key in range(keys)]
        scores = b.zeros("scores", rows * keys, "float32")
        is_crowded = operands.rotates or rows > _MOST_UNROLLED_ROWS
        length = 1 if is_crowded else math.gcd(size // PIECE, _KEY_STEP)
        steps = b.variable("steps", b.select(first_key < end, size // PIECE // length, 0))
        with b.rolled_loop(steps, "step") as step, b.loop(length, "piece", unroll=True) as i:
            index = step * length + i
            pieces = [operands.piece(key, index) for key in own]
            with b.loop(rows, "r", unroll=True) as r:
                query = memory.fetch("query", queries, r * size + index * PIECE, PIECE)
                with b.loop(PIECE, "d", unroll=True) as d:
                    for key, piece in enumerate(pieces):
                        product = tir.load(query, d) * tir.load(piece, d)
                        b.store(scores, tir.load(scores, r * keys + key) + product, r * keys + key)
        with b.loop(rows * keys, "i", unroll=True) as i:
            score = tir.load(scores, i) * score_scale(self.attention)
            kept = tirx.Select(first_key + i % keys < end, score, tir.cast(MASKED, "float32"))
            b.store(scores, kept, i)
        return scores

    def merge(self) -> None:
        first, count, parts = self.first, self.count, self.splits * self.config.threads_y
        attention, width = self.attention, _MERGED_COLUMNS
        vectors, whole = attention.value_dim // width, b.lanes(0, width)
        with b.grid(attention.heads * vectors, count, self.config.threads, 1) as (job, sequence):
            head, vector = job // vectors, job % vectors
            start = b.variable("start", (sequence * attention.heads + head) * parts)
            peak = b.variable("peak", tir.cast(BEFORE_ANY, "float32"))
            with b.rolled_loop(parts, "part") as part:
                b.assign(peak, tirx.max(peak, tir.load(self.lse, start + part)))
            total, sums = (
                b.variable("total", tir.cast(0, "float32")),
                b.zeros("sums", width, "float32"),
            )
            with b.rolled_loop(parts, "part") as part:
                weight = b.variable("weight", exp2(tir.load(self.lse, start + part) - peak))
                at = b.lanes(((start + part) * vectors + vector) * width, width)
                product = tir.load(self.outputs, at) * b.broadcast(weight, width)
                b.store(sums, tir.load(sums, whole) + product, whole)
                b.assign(total, total + weight)
            b.store(sums, tir.load(sums, whole) * b.broadcast(1 / total, width), whole)
            output = tir.load(attention.output, first + sequence, head, vector * width)
            memory.write(output, sums, 0, width)
            with b.when(tirx.EQ(vector, 0)):
                is_empty = tirx.EQ(peak, tir.cast(BEFORE_ANY, "float32"))
                lse = tirx.Select(is_empty, tir.cast(NO_SCORE, "float32"), peak + tirx.log2(total))
                b.store(attention.lse, lse, first + sequence, head)
