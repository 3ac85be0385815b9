"""The kernel for up to 8 rows: each weight is loaded and decoded once, for all of them.

A work-group takes a few strips of columns, and several threads share each strip's K. They sum in
float32, and add their sums through local memory.
"""

import math

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import subnormals
from dlight_ext.gpu.adreno.config import ShortQueryConfig
from dlight_ext.gpu.adreno.decoder import VectorDecoder, shortest_step
from dlight_ext.gpu.adreno.transpose import read_row
from dlight_ext.gpu.partial_sums import WIDTH, add_up, finish, store_partial
from dlight_ext.gpu.pieces import CHUNK, PieceLayout
from dlight_ext.patterns import Linear
from dlight_ext.tir import tirx


def short_query_kernel(linear: Linear, config: ShortQueryConfig) -> tirx.Stmt:
    return b.build(lambda: _multiply(PieceLayout(linear, config.piece), config))


def _multiply(layout: PieceLayout, config: ShortQueryConfig) -> None:
    linear, columns, rows = layout.linear, config.piece.columns, config.rows
    width, threads = config.strips * columns, config.strips * config.lanes
    with (
        b.threads(b.ceildiv(b.int32(linear.n.extent), width), "blockIdx.x") as group,
        b.threads(threads, "threadIdx.x") as thread,
    ):
        # Adjacent threads read adjacent memory.
        if linear.weights.layout == "NK":
            strip, lane = thread // config.lanes, thread % config.lanes
        else:
            strip, lane = thread % config.strips, thread // config.strips
        by_lane = b.allocate("by_lane", [config.lanes * rows * width], "float32", "shared")
        sums = _sum_share(layout, config, group * config.strips + strip, lane)
        with b.loop(rows, "r", unroll=True) as r:
            totals = [tir.load(sums, r * columns + column) for column in range(columns)]
            store_partial(by_lane, (lane * rows + r) * width + strip * columns, totals)
        b.barrier()

        per_row = width // WIDTH
        with b.loop(b.ceildiv(rows * per_row, threads), "batch") as batch:
            vector = batch * threads + thread
            with b.when(vector // per_row < b.int32(linear.row_count)):
                totals = add_up(by_lane, vector, rows * per_row, config.lanes)
                finish(linear, vector // per_row, group * width + vector % per_row * WIDTH, totals)


def _sum_share(
    layout: PieceLayout, config: ShortQueryConfig, strip: tir.Expr, lane: tir.Expr
) -> tir.Buffer:
    """The sums, as [row][column], of every `lanes`-th piece and of the k that are left over."""
    linear, piece, lanes = layout.linear, config.piece, config.lanes
    sums = b.zeros("sums", config.rows * piece.columns, "float32")
    weights = b.allocate("weights", [CHUNK * piece.columns], "float32")

    def accumulate(k: tir.Expr, count: int) -> None:
        with b.loop(config.rows, "r", unroll=True) as r:
            # Rows past the last repeat it: their results are never stored.
            x = read_row(linear, tirx.min(r, b.int32(linear.row_count) - 1), k, count)
            row = b.lanes(r * piece.columns, piece.columns)
            for i in range(count):
                value = b.broadcast(b.variable("value", x[i]), piece.columns)
                product = value * tir.load(weights, b.lanes(i * piece.columns, piece.columns))
                b.store(sums, tir.load(sums, row) + product, row)

    if tir.constant(layout.whole_pieces) != 0:
        with b.loop(b.share(layout.whole_pieces, lane, lanes), "turn") as turn:
            index = turn * lanes + lane
            # Unrolled, several rows' activations would all be loaded first, and spill.
            step = piece.depth if config.rows == 1 else shortest_step(layout)
            decoder = VectorDecoder(layout, strip, index, ragged=False, step=step)
            width = math.gcd(step, CHUNK)
            with decoder.in_steps() as part:
                for first in range(0, step, width):
                    for i in range(width * piece.columns):
                        k, column = divmod(i, piece.columns)
                        b.store(weights, decoder.single(column, first + k), i)
                    accumulate(
                        b.bounded(index * (piece.depth // step) + part, step) * step + first, width
                    )
    if layout.has_partial_piece:
        with b.loop(b.share(linear.depth % piece.depth, lane, lanes), "tail") as tail:
            k = layout.whole_pieces * piece.depth + tail * lanes + lane
            with b.loop(piece.columns, "c", unroll=True) as c:
                n = tirx.min(strip * piece.columns + c, b.int32(linear.n.extent) - 1)
                weight = tir.substitute(linear.weights.value, {linear.n.var: n, linear.k.var: k})
                b.store(weights, subnormals.to_float32(weight), c)
            accumulate(k, 1)
    return sums
