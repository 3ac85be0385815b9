"""Where a call has too few tiles for the chip, several blocks share each tile's keys.

Each leaves its own softmax in scratch, and a second kernel merges those in order. The host knows
only shapes, so it may split more than the keys deserve: any number of splits gives the answer.
"""

from collections.abc import Sequence

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.attention import NO_SCORE
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.attention.config import AttentionConfig
from dlight_ext.gpu.cuda.attention.softmax import LOWEST
from dlight_ext.gpu.cuda.pieces import WARP_SIZE
from dlight_ext.gpu.function import scratch
from dlight_ext.patterns import Attention
from dlight_ext.tir import tirx

# With fewer keys in a split, the merge's traffic and its launch outweigh what the split saves.
_LEAST_KEYS, _LEAST_KEYS_PER_ROW = 128, 4
# The merge gives each split a lane.
_MOST_SPLITS = WARP_SIZE
_MERGE_WARPS, _MERGE_LANES = 2, 4


def attention_scratch(attention: Attention, config: AttentionConfig) -> list[tir.Buffer]:
    """Outputs as [split][token][head][d], and their log-sum-exps. No call's shapes matter."""
    tiles = config.sm_count * config.blocks_per_sm
    is_decode = attention.kind == "paged decode"
    rows = tiles * (min(attention.group, config.rows) if is_decode else config.rows)
    if not rows:
        return []
    outputs = scratch("partial_outputs", rows * attention.value_dim, "float32")
    return [outputs, scratch("partial_lse", rows, "float32")]


def split_count(attention: Attention, config: AttentionConfig) -> b.Index:
    """For the host, given that there are tokens."""
    if not config.blocks_per_sm:
        return 1
    if attention.kind == "paged decode":
        tiles = attention.token_count * b.ceildiv(attention.group, config.rows)
    else:
        full_tiles = b.ceildiv(attention.token_count * attention.group, config.rows)
        tiles = b.maximum(full_tiles, attention.sequence_count)
    blocks = tiles * attention.kv_heads * config.slices
    room = b.divide(config.sm_count * config.blocks_per_sm, blocks)
    least_keys = max(_LEAST_KEYS, _LEAST_KEYS_PER_ROW * config.rows)
    if attention.page_table is not None:
        worthwhile = attention.page_table.shape[0] // b.ceildiv(least_keys, attention.page_size)
    else:
        assert attention.keys is not None
        worthwhile = attention.keys.shape[0] // least_keys
    return b.maximum(b.minimum(b.minimum(room, worthwhile), _MOST_SPLITS), 1)


def partial_row(attention: Attention, split: b.Index, token: b.Index, head: b.Index) -> b.Index:
    return (split * attention.token_count + token) * attention.heads + head


def final_lse(lse: tir.Expr) -> tir.Expr:
    has_no_key = lse <= tir.cast(LOWEST, "float32")
    return tirx.Select(has_no_key, tir.cast(NO_SCORE, "float32"), lse)


def merge(attention: Attention, splits: b.Index, partials: Sequence[tir.Buffer]) -> None:
    """The kernel in which a warp merges one head of one token."""
    outputs, lses = partials
    rows = attention.token_count * attention.heads
    with b.grid(WARP_SIZE, rows, WARP_SIZE, _MERGE_WARPS) as (lane, row):
        token, head = row // attention.heads, row % attention.heads

        def partial(split: b.Index) -> b.Index:
            return b.variable("partial", partial_row(attention, split, token, head))

        with b.when_at_run_time(*_is_in_a_sequence(attention, token)):
            own = b.variable("own", tir.load(lses, partial(b.minimum(lane, splits - 1))))
            greatest = _across_warp("greatest", own, tirx.max)
            weight = tirx.Select(lane < splits, tirx.exp2(own - greatest), tir.cast(0, "float32"))
            total = _across_warp("total", weight, tirx.Add)
            with b.when(tirx.EQ(lane, 0)):
                b.store(attention.lse, final_lse(greatest + tirx.log2(total)), token, head)
            vectors = b.share(attention.value_dim // _MERGE_LANES, lane, WARP_SIZE)
            with b.loop(vectors, "further") as further:
                d = (further * WARP_SIZE + lane) * _MERGE_LANES
                sums, whole = b.zeros("sums", _MERGE_LANES, "float32"), b.lanes(0, _MERGE_LANES)
                with b.loop(splits, "split") as split:
                    at = partial(split)
                    share = b.variable("share", tirx.exp2(tir.load(lses, at) - greatest))
                    part = tir.load(outputs, b.lanes(at * attention.value_dim + d, _MERGE_LANES))
                    part *= b.broadcast(share, _MERGE_LANES)
                    b.store(sums, tir.load(sums, whole) + part, whole)
                mean = tir.load(sums, whole) / b.broadcast(total, _MERGE_LANES)
                narrow = tir.cast(mean, f"{attention.dtype}x{_MERGE_LANES}")
                b.store(attention.output, narrow, token, head, b.lanes(d, _MERGE_LANES))


def _is_in_a_sequence(attention: Attention, token: tir.Expr) -> list[tir.Expr]:
    starts = attention.query_starts
    if starts is None:
        return []
    return [tir.load(starts, 0) <= token, token < tir.load(starts, attention.sequence_count)]


def _across_warp(name: str, value: tir.Expr, combine: type) -> tir.Expr:
    result = b.variable(name, value)
    for flipped in (1, 2, 4, 8, 16):
        b.assign(result, combine(result, ptx.from_lane(result, flipped)))
    return result
