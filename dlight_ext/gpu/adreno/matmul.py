"""The prefill matmul: a register tile per thread, over transposed activations."""

from collections.abc import Iterator
from contextlib import contextmanager

from tvm import tirx

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno.config import MatmulConfig, accumulator_dtype
from dlight_ext.gpu.adreno.transpose import read_line, transpose_activations
from dlight_ext.gpu.adreno.weight_reader import WeightReader, split_depth
from dlight_ext.gpu.epilogue import store_outputs
from dlight_ext.patterns import Linear


def matmul_kernels(linear: Linear, config: MatmulConfig, transposed: tir.Buffer) -> list[tirx.Stmt]:
    """The transposing pass and the matmul. `transposed` comes from `transposed_scratch`."""
    return [
        b.build(lambda: transpose_activations(linear, config, transposed)),
        b.build(lambda: _multiply(linear, config, transposed)),
    ]


@contextmanager
def register_tile(
    linear: Linear, config: MatmulConfig, dtype: str
) -> Iterator[tuple[tir.Buffer, tir.Expr, tir.Expr]]:
    """A kernel in which the block adds to a thread's sums, given its strip and its tile of rows.

    The sums are laid out as [column][row].
    """
    rows, columns, row_count = config.rows, config.columns, b.int32(linear.row_count)
    strips, tiles = b.ceildiv(b.int32(linear.n.extent), columns), b.ceildiv(row_count, rows)
    with b.grid(strips, tiles, config.threads_x, config.threads_y) as (strip, tile):
        sums = b.allocate("sums", [columns * rows], dtype)
        for column in range(columns):
            b.store(sums, b.broadcast(tir.cast(0, dtype), rows), b.lanes(column * rows, rows))
        yield sums, strip, tile
        with b.loop(rows, "r", unroll=True) as r, b.when(tile * rows + r < row_count):
            totals = [tir.load(sums, column * rows + r) for column in range(columns)]
            store_outputs(linear, tile * rows + r, strip * columns, totals)


def _multiply(linear: Linear, config: MatmulConfig, transposed: tir.Buffer) -> None:
    with register_tile(linear, config, accumulator_dtype(linear)) as (sums, strip, tile):
        _add_products(linear, config, transposed, sums, strip, tile)


def _add_products(
    linear: Linear,
    config: MatmulConfig,
    transposed: tir.Buffer,
    sums: tir.Buffer,
    strip: tir.Expr,
    tile: tir.Expr,
) -> None:
    """Each sum adds its terms in the order of k, as stock's does."""
    rows, dtype, split = config.rows, str(sums.dtype), split_depth(linear.weights)
    reader = WeightReader(linear, split, strip * config.columns, config.columns)
    decoded = b.allocate("decoded", [config.columns], dtype)

    def accumulate(line: tir.Expr, weights: list[tir.Expr]) -> None:
        """Add one k: a line of transposed activations, times each column's weight."""
        x = b.let("x", tir.cast(read_line(transposed, line, rows), f"{dtype}x{rows}"))
        for column, weight in enumerate(weights):
            b.store(decoded, tir.cast(weight, dtype), column)
            index = b.lanes(column * rows, rows)
            product = x * b.broadcast(tir.load(decoded, column), rows)
            b.store(sums, tir.load(sums, index) + product, index)

    blocks, left_over = divmod(linear.depth, split.block)
    first_line = tile * linear.depth
    if blocks:
        with b.loop(blocks, "block") as block:
            reader.start_block(block * split.block)
            with b.loop(split.block // split.step, "step") as step:
                k = block * split.block + step * split.step
                reader.start_step(k)
                line = b.bounded(first_line + k, rows, split.step)
                for offset in range(split.step):
                    weights = [reader.decoded(c, k, offset) for c in range(config.columns)]
                    accumulate(line + offset, weights)
                reader.end_step()
    if left_over:
        with b.loop(left_over, "tail") as tail:
            k = blocks * split.block + tail
            accumulate(first_line + k, [reader.as_written(c, k) for c in range(config.columns)])
