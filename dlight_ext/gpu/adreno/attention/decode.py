"""The decode kernels: each key and value is read once, by a thread that serves the whole group.

A sequence's keys are dealt out in parts, one for each row of threads in each of several
work-groups. A second kernel merges the parts by their log-sum-exps.
"""

import math
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno.attention import memory
from dlight_ext.gpu.adreno.attention.config import CHUNK, DecodeConfig
from dlight_ext.gpu.adreno.attention.operands import Operands
from dlight_ext.gpu.adreno.attention.softmax import BEFORE_ANY, MASKED, OnlineSoftmax, exp2
from dlight_ext.gpu.attention import NO_SCORE, find_tile, score_scale
from dlight_ext.gpu.tiles import Fragment, SharedTile, Tensor, Tile
from dlight_ext.patterns import Attention
from dlight_ext.tir import tirx

# The chunks of one pass through the loop over a key, which are a cache line.
_KEY_STEP = 4
# With more, the compiler loads so many queries ahead that it spills.
_MOST_UNROLLED_ROWS, _MOST_UNROLLED_SIZE = 8, 128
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
            thread, tile_keys = y * config.threads_x + x, config.tile_n * config.threads_y
            sequence, first_row = find_tile(attention, self.first * tiles + tile, config.rows)
            softmax = OnlineSoftmax(attention, config, sequence, kv_head, x, y)
            operands = Operands(attention, sequence, kv_head)
            if with_rope:
                operands.turn_on_rope(thread, config.threads)
            queries = self._copy_queries(operands, first_row, thread)
            key = b.variable("first_key", split * tile_keys)
            with b.repeat_while(key < sequence.keys):
                own_key = key + thread * config.keys
                scores = self._qk(operands, queries, own_key, sequence.keys)
                softmax.update(scores, key)
                softmax.pv(scores, sequence.keys - key - y * config.tile_n)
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
                Tensor(self.lse)[place(row % config.rows, row // config.rows)] = lse
            with (
                b.loop(config.rows, "r", unroll=True) as r,
                b.when(is_whole or first_row + r < attention.group),
            ):
                start = place(r, y) * attention.value_dim
                softmax.write(r, lambda column: Tensor(self.outputs)[start + column])

    def _copy_queries(self, operands: Operands, first_row: b.Index, thread: tir.Expr) -> Tile:
        """As [row][d]."""
        config, chunks = self.config, self.attention.head_dim // CHUNK
        queries = SharedTile.allocate("queries", [config.rows, chunks * CHUNK], "float32")
        with memory.shared_out(config.rows * chunks, thread, config.threads) as job:
            chunk = operands.chunk(operands.query(first_row + job // chunks), job % chunks)
            memory.publish(chunk, queries, job * CHUNK)
        b.barrier()
        return queries

    def _qk(self, operands: Operands, queries: Tile, first_key: tir.Expr, end: b.Index) -> Tile:
        """As [row][key]."""
        rows, keys, size = self.config.rows, self.config.keys, self.attention.head_dim
        own = [operands.key(first_key + key) for key in range(keys)]
        scores = Fragment.zeros("scores", [rows, keys], "float32")
        is_crowded = operands.rotates or rows > _MOST_UNROLLED_ROWS or size > _MOST_UNROLLED_SIZE
        length = 1 if is_crowded else math.gcd(size // CHUNK, _KEY_STEP)
        steps = b.variable("steps", b.select(first_key < end, size // CHUNK // length, 0))
        with b.rolled_loop(steps, "step") as step, b.loop(length, "chunk", unroll=True) as i:
            index = step * length + i
            chunks = [operands.chunk(key, index) for key in own]
            with b.loop(rows, "r", unroll=True) as r:
                q = memory.fetch("q", queries.row(r), index * CHUNK, CHUNK)
                with b.loop(CHUNK, "d", unroll=True) as d:
                    for key, chunk in enumerate(chunks):
                        scores[r, key] += q[d] * chunk[d]
        with b.loop(rows * keys, "i", unroll=True) as i:
            score = scores.flat[i] * score_scale(self.attention)
            scores.flat[i] = tirx.Select(
                first_key + i % keys < end, score, tir.cast(MASKED, "float32")
            )
        return scores

    def merge(self) -> None:
        first, count, parts = self.first, self.count, self.splits * self.config.threads_y
        attention, width = self.attention, _MERGED_COLUMNS
        vectors, lses = attention.value_dim // width, Tensor(self.lse)
        outputs = Tile(self.outputs, [self.lse.shape[0], vectors, width])
        with b.grid(attention.heads * vectors, count, self.config.threads, 1) as (job, sequence):
            head, vector = job // vectors, job % vectors
            start = b.variable("first_part", (sequence * attention.heads + head) * parts)
            row_max = b.variable("row_max", tir.cast(BEFORE_ANY, "float32"))
            with b.rolled_loop(parts, "part") as part:
                b.assign(row_max, tirx.max(row_max, lses[start + part]))
            row_sum = b.variable("row_sum", tir.cast(0, "float32"))
            accumulator = Fragment.zeros("accumulator", [width], "float32")
            with b.rolled_loop(parts, "part") as part:
                rescale = b.variable("rescale", exp2(lses[start + part] - row_max))
                accumulator[:] += outputs[start + part, vector, :] * rescale
                b.assign(row_sum, row_sum + rescale)
            accumulator[:] *= 1 / row_sum
            memory.write(
                Tensor(attention.output)[first + sequence, head, vector * width], accumulator
            )
            with b.when(tirx.EQ(vector, 0)):
                is_empty = tirx.EQ(row_max, tir.cast(BEFORE_ANY, "float32"))
                lse = tirx.Select(
                    is_empty, tir.cast(NO_SCORE, "float32"), row_max + tirx.log2(row_sum)
                )
                Tensor(attention.lse)[first + sequence, head] = lse
