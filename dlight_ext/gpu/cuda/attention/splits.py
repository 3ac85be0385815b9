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
from dlight_ext.gpu.cuda.chips import SmCount
from dlight_ext.gpu.cuda.layout import WARP_SIZE
from dlight_ext.gpu.function import scratch
from dlight_ext.gpu.tiles import Fragment, Tensor, Tile
from dlight_ext.patterns import Attention
from dlight_ext.tir import tirx

# With fewer keys in a split, the merge's traffic and its launch outweigh what the split saves.
_LEAST_KEYS, _LEAST_KEYS_PER_ROW = 128, 4
# A decode reads so many keys in about the time of a split's reads and the merge's launch.
_SHORT_CONTEXT = 384
# The host knows only the sequences' mean length, and among more keys than this one may be long.
_SHORT_BATCH = 2048
# The merge gives each split a lane.
_MOST_SPLITS = WARP_SIZE
_MERGE_WARPS, _MERGE_WIDTH = 2, 4


def attention_scratch(
    attention: Attention, config: AttentionConfig, sms: SmCount
) -> list[tir.Buffer]:
    """Outputs as [split][token][head][d], and their log-sum-exps. No call's shapes matter."""
    tiles = sms.most * config.blocks_per_sm
    is_decode = attention.kind == "paged decode"
    rows = tiles * (min(attention.group, config.rows) if is_decode else config.rows)
    if not rows:
        return []
    outputs = scratch("partial_outputs", rows * attention.value_dim, "float32")
    return [outputs, scratch("partial_lse", rows, "float32")]


def split_count(attention: Attention, config: AttentionConfig, sms: SmCount) -> b.Index:
    """For the host, given that there are tokens."""
    if not config.blocks_per_sm:
        return 1
    if attention.kind == "paged decode":
        tiles = attention.token_count * b.ceildiv(attention.group, config.rows)
    else:
        full_tiles = b.ceildiv(attention.token_count * attention.group, config.rows)
        tiles = b.maximum(full_tiles, attention.sequence_count)
    blocks = tiles * attention.kv_heads * config.slices
    room = b.divide(sms.on_host() * config.blocks_per_sm, blocks)
    least_keys = max(_LEAST_KEYS, _LEAST_KEYS_PER_ROW * config.rows)
    if attention.page_table is not None:
        worthwhile = attention.page_table.shape[0] // b.ceildiv(least_keys, attention.page_size)
    else:
        assert attention.keys is not None
        worthwhile = attention.keys.shape[0] // least_keys
    if attention.kind == "paged decode":
        assert attention.page_table is not None
        short = b.minimum(attention.sequence_count * _SHORT_CONTEXT, _SHORT_BATCH)
        is_long = attention.page_table.shape[0] > short // attention.page_size
        worthwhile = b.select(is_long, worthwhile, 1)
    return b.maximum(b.minimum(b.minimum(room, worthwhile), _MOST_SPLITS), 1)


def partial_row(attention: Attention, split: b.Index, token: b.Index, head: b.Index) -> b.Index:
    return (split * attention.token_count + token) * attention.heads + head


def final_lse(lse: tir.Expr) -> tir.Expr:
    has_no_key = lse <= tir.cast(LOWEST, "float32")
    return tirx.Select(has_no_key, tir.cast(NO_SCORE, "float32"), lse)


def partial_tiles(attention: Attention, buffers: Sequence[tir.Buffer]) -> tuple[Tile, Tile]:
    """The scratch, indexed by `partial_row`."""
    outputs, lses = buffers
    return Tile(outputs, [lses.shape[0], attention.value_dim]), Tile(lses, lses.shape)


def merge(attention: Attention, splits: b.Index, buffers: Sequence[tir.Buffer]) -> None:
    """The kernel in which a warp merges one head of one token."""
    outputs, lses = partial_tiles(attention, buffers)
    rows, width = attention.token_count * attention.heads, _MERGE_WIDTH
    with (
        b.grid(WARP_SIZE, rows, WARP_SIZE, _MERGE_WARPS) as (lane, row),
        # Otherwise ptxas may spill, to fit as many warps as an SM can have.
        b.attribute("tirx.launch_bounds_min_blocks_per_sm", 1),
    ):
        token, head = row // attention.heads, row % attention.heads

        def partial(split: b.Index) -> b.Index:
            return b.variable("partial", partial_row(attention, split, token, head))

        with b.when_at_run_time(*_is_in_a_sequence(attention, token)):
            own = b.variable("own_lse", lses[partial(b.minimum(lane, splits - 1))])
            row_max = _across_warp("row_max", own, tirx.max)
            weight = tirx.Select(lane < splits, tirx.exp2(own - row_max), tir.cast(0, "float32"))
            row_sum = _across_warp("row_sum", weight, tirx.Add)
            with b.when(tirx.EQ(lane, 0)):
                Tensor(attention.lse)[token, head] = final_lse(row_max + tirx.log2(row_sum))
            with b.loop(b.share(attention.value_dim // width, lane, WARP_SIZE), "i") as i:
                columns = b.vector((i * WARP_SIZE + lane) * width, width)
                accumulator = Fragment.zeros("accumulator", [width], "float32")
                with b.loop(splits, "split") as split:
                    at = partial(split)
                    rescale = b.variable("rescale", tirx.exp2(lses[at] - row_max))
                    accumulator[:] += outputs[at, columns] * rescale
                mean = tir.cast(accumulator[:] / row_sum, f"{attention.dtype}x{width}")
                Tensor(attention.output)[token, head, columns] = mean


def _is_in_a_sequence(attention: Attention, token: tir.Expr) -> list[tir.Expr]:
    starts = attention.query_starts
    if starts is None:
        return []
    return [tir.load(starts, 0) <= token, token < tir.load(starts, attention.sequence_count)]


def _across_warp(name: str, value: tir.Expr, combine: type) -> tir.Expr:
    result = b.variable(name, value)
    for mask in (1, 2, 4, 8, 16):
        b.assign(result, combine(result, ptx.shfl_xor(result, mask)))
    return result
