"""The kernel for a few rows: each weight is loaded and decoded once, for all of them.

A block takes one warp's width of columns, and its warps take turns along K. Where even narrow warps
give too few blocks, K is also split between blocks, and a second kernel adds their sums.
"""

from collections.abc import Callable

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.config import ShortQueryConfig
from dlight_ext.gpu.cuda.decoder import WordDecoder
from dlight_ext.gpu.cuda.pieces import LANES_PER_STRIP, WARP_SIZE, WarpLayout
from dlight_ext.gpu.cuda.products import Product
from dlight_ext.gpu.partial_sums import WIDTH, add_up, finish, store_partial
from dlight_ext.tir import tirx

# From the layout, the row count and the lane.
MakeProduct = Callable[..., Product]
_FINISHING_THREADS = 128


def short_query_workspace(layout: WarpLayout, config: ShortQueryConfig) -> int:
    """In floats, as [split][row][column]. K is split only where N is known."""
    if config.splits == 1:
        return 0
    return config.splits * config.rows * int(_blocks(layout)) * layout.warp_columns


def short_query_kernels(
    layout: WarpLayout,
    config: ShortQueryConfig,
    make_product: MakeProduct,
    workspace: tir.Buffer | None,
) -> list[tirx.Stmt]:
    if config.splits == 1:
        return [b.build(lambda: _multiply(layout, config, make_product, None))]
    return [
        b.build(lambda: _multiply(layout, config, make_product, workspace)),
        b.build(lambda: _add_splits(layout, config, workspace)),
    ]


def _blocks(layout: WarpLayout) -> b.Index:
    return b.ceildiv(b.int32(layout.linear.n.extent), layout.warp_columns)


def _multiply(
    layout: WarpLayout,
    config: ShortQueryConfig,
    make_product: MakeProduct,
    workspace: tir.Buffer | None,
) -> None:
    linear, piece = layout.linear, layout.piece
    width, rows, threads = layout.warp_columns, config.rows, config.warps * WARP_SIZE
    with (
        b.threads(config.splits, "blockIdx.y") as split,
        b.threads(_blocks(layout), "blockIdx.x") as block,
        b.threads(config.warps, "threadIdx.y") as warp,
        b.threads(WARP_SIZE, "threadIdx.x") as lane,
    ):
        product = make_product(layout, rows, lane)
        parts = config.warps * product.slices
        by_part = b.allocate("by_part", [parts * rows * width], linear.sum_dtype, "shared")
        strip = block * layout.strips + lane // layout.strip_lanes
        turn, turns = warp * config.splits + split, config.splits * config.warps
        _walk_k(layout, product, strip, lane % layout.strip_lanes, turn, turns)
        with product.each_row() as (row, sums), b.when(row < rows):
            part = warp * product.slices + lane // LANES_PER_STRIP % product.slices
            column = lane // layout.strip_lanes * piece.columns
            store_partial(by_part, (part * rows + row) * width + column, sums)
        b.barrier()

        per_row = width // WIDTH
        with b.loop(b.ceildiv(rows * per_row, threads), "batch") as batch:
            vector = batch * threads + warp * WARP_SIZE + lane
            row, column = vector // per_row, block * width + vector % per_row * WIDTH
            with b.when(row < b.int32(linear.row_count)):
                totals = add_up(by_part, vector, rows * per_row, parts)
                if workspace is None:
                    finish(linear, row, column, totals)
                else:
                    start = (split * rows + row) * (_blocks(layout) * width) + column
                    store_partial(workspace, start, totals)


def _walk_k(
    layout: WarpLayout,
    product: Product,
    strip: tir.Expr,
    part: tir.Expr,
    turn: tir.Expr,
    turns: int,
) -> None:
    """Add every `turns`-th round, from round `turn` on. Only a last, partial one has guards."""
    words = b.allocate("words", [max(layout.words, 1)], "uint32")

    def add_round(round: b.Index, ragged: bool) -> None:
        piece = round * layout.strip_lanes + part
        for fetch in layout.fetches:
            at, exists = (
                layout.address(fetch, strip, piece),
                not ragged or layout.exists(fetch, piece),
            )
            ptx.load_global(tir.load(words, fetch.word), at, fetch.size, exists)
        product.accumulate(WordDecoder(layout, words, strip, piece, ragged), piece, ragged)

    whole = layout.linear.depth // layout.round_depth
    if tir.constant(whole) != 0:
        with b.hinted_loop(0, b.share(whole, turn, turns), "step", unroll=False) as step:
            add_round(step * turns + turn, ragged=False)
    if layout.has_partial_round:
        with b.when_at_run_time(tirx.EQ(turn, whole % turns)):
            add_round(whole, ragged=True)


def _add_splits(layout: WarpLayout, config: ShortQueryConfig, workspace: tir.Buffer) -> None:
    linear = layout.linear
    per_row = _blocks(layout) * layout.warp_columns // WIDTH
    with b.grid(per_row, b.int32(linear.row_count), _FINISHING_THREADS, 1) as (vector, row):
        totals = add_up(workspace, row * per_row + vector, config.rows * per_row, config.splits)
        finish(linear, row, vector * WIDTH, totals)
