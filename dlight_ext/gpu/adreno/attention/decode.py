"""The decode kernels: each key and value is read once, by a thread that serves the whole group.

A work-group deals its keys out among its rows of threads, and joins their results at the end. Only
a long context is split among several work-groups, whose parts a second kernel merges.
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
    """Each sequence has `splits` work-groups for a tile of its heads.

    If those are several, their results are [sequence][head][part], and `outputs` [column] too.
    """

    attention: Attention
    config: DecodeConfig
    splits: b.Index
    outputs: tir.Buffer
    lse: tir.Buffer

    def attend(self, with_rope: bool) -> None:
        attention, config, splits = self.attention, self.config, self.splits
        tiles = b.ceildiv(attention.group, config.rows)
        with (
            b.threads(attention.sequence_count * tiles, "blockIdx.z") as tile,
            b.threads(attention.kv_heads, "blockIdx.y") as kv_head,
            b.threads(splits, "blockIdx.x") as split,
            b.threads(config.threads_y, "threadIdx.y") as y,
            b.threads(config.threads_x, "threadIdx.x") as x,
        ):
            thread, tile_keys = y * config.threads_x + x, config.tile_n * config.threads_y
            sequence, first_row = find_tile(attention, tile, config.rows)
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
            self._store(softmax, sequence.index, kv_head, first_row, split)

    def _store(
        self,
        softmax: OnlineSoftmax,
        sequence: b.Index,
        kv_head: tir.Expr,
        first_row: b.Index,
        split: tir.Expr,
    ) -> None:
        attention, config, splits = self.attention, self.config, self.splits
        first_head = kv_head * attention.group + first_row
        first_part = b.variable(
            "first_part", (sequence * attention.heads + first_head) * splits + split
        )

        def exists(row: b.Index) -> tir.Expr | bool:
            return attention.group % config.rows == 0 or first_row + row < attention.group

        with softmax.joined_log_sums() as (row, lse), b.when(exists(row)):
            with b.when(splits <= 1):
                Tensor(attention.lse)[sequence, first_head + row] = _final(lse)
            with b.when(splits > 1):
                Tensor(self.lse)[first_part + row * splits] = lse

        def store(row: b.Index, column: tir.Expr, values: Tile) -> None:
            with b.when(exists(row), splits <= 1):
                memory.write(Tensor(attention.output)[sequence, first_head + row, column], values)
            with b.when(exists(row), splits > 1):
                start = (first_part + row * splits) * attention.value_dim
                memory.write(Tensor(self.outputs)[start + column], values)

        softmax.write_joined(store)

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
        attention, parts, width = self.attention, self.splits, _MERGED_COLUMNS
        count = attention.sequence_count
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
            memory.write(Tensor(attention.output)[sequence, head, vector * width], accumulator)
            with b.when(tirx.EQ(vector, 0)):
                Tensor(attention.lse)[sequence, head] = _final(row_max + tirx.log2(row_sum))


def _final(lse: tir.Expr) -> tir.Expr:
    has_no_key = lse <= tir.cast(BEFORE_ANY, "float32")
    return tirx.Select(has_no_key, tir.cast(NO_SCORE, "float32"), lse)
