"""The row-fused kernel for a few rows: each weight is loaded and dequantized once, for all of them.

A block takes one warp's width of columns, and its warps take turns along K. Where even narrow warps
give too few blocks, K is also split between blocks, and a second kernel adds their sums.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.config import ShortQueryConfig
from dlight_ext.gpu.cuda.dequantize import WordDequantizer
from dlight_ext.gpu.cuda.layout import QUAD_LANES, WARP_SIZE, WarpLayout
from dlight_ext.gpu.cuda.products import Product
from dlight_ext.gpu.partial_sums import WIDTH, add_up, finish, reduced_in_block, store_partial
from dlight_ext.gpu.tiles import Fragment, SharedTile, Tile
from dlight_ext.tir import tirx

# From the layout, the row count and the lane.
MakeProduct = Callable[..., Product]
_FINISHING_THREADS = 128
# On an SM, which leaves 128 registers for each thread.
_PREFETCHING_WARPS = 16


def _main_loop(
    layout: WarpLayout,
    product: Product,
    stages: int,
    column_group: tir.Expr,
    k_lane: tir.Expr,
    first: tir.Expr,
    stride: int,
    threads: tuple[tir.Expr, int],
) -> None:
    """Add every `stride`-th k-tile from number `first` on. Only a last, partial one has guards.

    With two stages of registers, the next k-tile's weights are on their way during this one's.
    """
    packed, ahead = Fragment("packed_w", [stages, layout.words], "uint32"), stages - 1

    def load(stage: b.Index, k_tile: b.Index, ragged: bool = False) -> None:
        fragment = k_tile * layout.k_lanes + k_lane
        for fetch in layout.fetches:
            at = layout.address(fetch, column_group, fragment)
            exists = not ragged or layout.exists(fetch, fragment)
            ptx.load_global(packed[stage, fetch.word], at, fetch.size, exists)

    def add(stage: b.Index, k_tile: b.Index, ragged: bool = False) -> None:
        at = column_group, k_tile * layout.k_lanes + k_lane
        product.accumulate(WordDequantizer(layout, packed.row(stage), *at, ragged), at[1], ragged)

    whole = layout.linear.depth // layout.tile_k
    count, has_whole = b.share(whole, first, stride), tir.constant(whole) != 0
    for early in range(ahead * has_whole):
        with b.when(count > early):
            load(early, early * stride + first)
    product.prepare(*threads)
    if has_whole:
        with (
            b.pragma_nounroll(b.ceildiv(count, stages), "iteration") as iteration,
            b.pragma_unroll(stages, "stage") as stage,
        ):
            index = iteration * stages + stage
            with b.when_at_run_time(not ahead or index + ahead < count):
                load((stage + ahead) % stages, (index + ahead) * stride + first)
            with b.when_at_run_time(b.is_multiple(count, stages) or index < count):
                add(stage, index * stride + first)
    if layout.has_partial_k_tile:
        with b.when_at_run_time(tirx.EQ(first, whole % stride)):
            load(0, whole, ragged=True)
            add(0, whole, ragged=True)


def _kernel(
    layout: WarpLayout, config: ShortQueryConfig, make_product: MakeProduct, by_split: Tile | None
) -> None:
    linear, rows, tile_n = layout.linear, config.rows, layout.warp_columns
    with (
        b.threads(config.splits, "blockIdx.y") as split,
        b.threads(_blocks(layout), "blockIdx.x") as block,
        b.threads(config.warps, "threadIdx.y") as warp,
        b.threads(WARP_SIZE, "threadIdx.x") as lane,
        _with_registers_to_prefetch(config) if config.stages > 1 else nullcontext(),
    ):
        product = make_product(layout, rows, lane)
        shape = config.warps * product.slices, rows, tile_n
        by_part = SharedTile.allocate("by_part", shape, linear.sum_dtype)
        own_group, k_lane = lane // layout.k_lanes, lane % layout.k_lanes
        k_tiles = warp * config.splits + split, config.splits * config.warps
        group = block * layout.column_groups + own_group
        threads = warp * WARP_SIZE + lane, config.warps * WARP_SIZE
        _main_loop(layout, product, config.stages, group, k_lane, *k_tiles, threads)
        with product.each_row() as (row, sums), b.when(row < rows):
            part = warp * product.slices + lane // QUAD_LANES % product.slices
            store_partial(by_part.row(part).row(row), own_group * layout.shape.n, sums)

        with reduced_in_block(linear, by_part, *threads) as (row, column, sums):
            if by_split is None:
                finish(linear, row, block * tile_n + column, sums)
            else:
                store_partial(by_split.row(split).row(row), block * tile_n + column, sums)


def _with_registers_to_prefetch(config: ShortQueryConfig) -> AbstractContextManager[None]:
    """Otherwise ptxas delays the loads, to fit more warps than a narrow matrix has."""
    blocks = max(_PREFETCHING_WARPS // config.warps, 1)
    return b.attribute("tirx.launch_bounds_min_blocks_per_sm", blocks)


def _add_splits(layout: WarpLayout, by_split: Tile) -> None:
    linear, per_row = layout.linear, by_split.shape[-1] // WIDTH
    with b.grid(per_row, b.int32(linear.row_count), _FINISHING_THREADS, 1) as (vector, row):
        finish(linear, row, vector * WIDTH, add_up(by_split, row * per_row + vector))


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
        return [b.build(lambda: _kernel(layout, config, make_product, None))]
    by_split = Tile(workspace, [config.splits, config.rows, _blocks(layout) * layout.warp_columns])
    return [
        b.build(lambda: _kernel(layout, config, make_product, by_split)),
        b.build(lambda: _add_splits(layout, by_split)),
    ]


def _blocks(layout: WarpLayout) -> b.Index:
    return b.ceildiv(b.int32(layout.linear.n.extent), layout.warp_columns)
