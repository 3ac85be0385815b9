"""The row-fused kernel for up to 8 rows: each weight is loaded and dequantized once, for them all.

A work-group takes a few column groups, and several threads share each one's K. They sum in float32,
and add their sums through local memory. A norm's factor multiplies the finished sums.
"""

import itertools
import math
from functools import partial

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import subnormals
from dlight_ext.gpu.adreno.config import ShortQueryConfig
from dlight_ext.gpu.adreno.dequantize import VectorDequantizer, shortest_step
from dlight_ext.gpu.adreno.norm import LocalNorm, read_floats
from dlight_ext.gpu.adreno.transpose import read_row
from dlight_ext.gpu.layout import CHUNK, FragmentLayout
from dlight_ext.gpu.norm import RowNorm
from dlight_ext.gpu.partial_sums import finish, reduced_in_block, store_partial
from dlight_ext.gpu.tiles import Fragment, SharedTile, Tile
from dlight_ext.patterns import Linear
from dlight_ext.tir import tirx


def _main_loop(
    layout: FragmentLayout, config: ShortQueryConfig, column_group: tir.Expr, k_thread: tir.Expr
) -> Tile:
    """accumulator[row, column] += x[row, k] * w[k, column], over this thread's share of K."""
    linear, shape, stride = layout.linear, layout.shape, config.k_threads
    accumulator = Fragment.zeros("accumulator", [config.rows, shape.n], "float32")
    w = Fragment("w", [CHUNK, shape.n], "float32")
    read = RowNorm(linear, read_floats).unscaled if linear.norm else partial(read_row, linear)

    def accumulate(k: tir.Expr, count: int) -> None:
        with b.loop(config.rows, "r", unroll=True) as r:
            x = read(_existing(linear, r), k, count)
            for i in range(count):
                accumulator[r, :] += b.variable("x", x[i]) * w[i, :]

    if tir.constant(layout.whole_fragments) != 0:
        # Unrolled further, all activations would be loaded first, and halve the waves.
        unrolled = shortest_step(layout)
        width = math.gcd(unrolled, CHUNK)
        with b.loop(b.share(layout.whole_fragments, k_thread, stride), "iteration") as iteration:
            fragment = iteration * stride + k_thread
            dequantizer = VectorDequantizer(layout, column_group, fragment, False, step=unrolled)
            with dequantizer.in_steps(fragment * (shape.k // unrolled)) as step:
                start = b.bounded(step, unrolled) * unrolled
                for first in range(0, unrolled, width):
                    for k, column in itertools.product(range(width), range(shape.n)):
                        w[k, column] = dequantizer.single(column, first + k)
                    accumulate(start + first, width)
    if layout.has_partial_fragment:
        with b.loop(b.share(linear.depth % shape.k, k_thread, stride), "tail") as tail:
            k = layout.whole_fragments * shape.k + tail * stride + k_thread
            with b.loop(shape.n, "c", unroll=True) as c:
                n = tirx.min(column_group * shape.n + c, b.int32(linear.n.extent) - 1)
                w[0, c] = subnormals.to_float32(linear.weight_at(n, k))
            accumulate(k, 1)
    return accumulator


def _kernel(layout: FragmentLayout, config: ShortQueryConfig) -> None:
    linear, groups, rows = layout.linear, config.column_groups, config.rows
    tile_n, threads = groups * layout.shape.n, groups * config.k_threads
    with (
        b.threads(b.ceildiv(b.int32(linear.n.extent), tile_n), "blockIdx.x") as block,
        b.threads(threads, "threadIdx.x") as thread,
    ):
        # Adjacent threads read adjacent memory.
        if linear.weights.layout == "NK":
            own_group, k_thread = thread // config.k_threads, thread % config.k_threads
        else:
            own_group, k_thread = thread % groups, thread // groups
        by_thread = SharedTile.allocate("by_thread", [config.k_threads, rows, tile_n], "float32")
        accumulator = _main_loop(layout, config, block * groups + own_group, k_thread)
        norm = linear.norm and LocalNorm(linear, partial(_existing, linear), rows, thread, threads)
        if norm:
            norm.fold()
        with b.loop(rows, "r", unroll=True) as r:
            sums = list(accumulator.row(r))
            store_partial(by_thread.row(k_thread).row(r), own_group * layout.shape.n, sums)
        with reduced_in_block(linear, by_thread, thread, threads) as (row, column, sums):
            if norm:
                factor = norm.factor_of(row)
                sums = [it * factor for it in sums]
            finish(linear, row, block * tile_n + column, sums)


def _existing(linear: Linear, row: tir.Expr) -> tir.Expr:
    """Rows past the last repeat it: their results are never stored."""
    return tirx.min(row, b.int32(linear.row_count) - 1)


def short_query_kernel(linear: Linear, config: ShortQueryConfig) -> tirx.Stmt:
    return b.build(lambda: _kernel(FragmentLayout(linear, config.shape), config))
