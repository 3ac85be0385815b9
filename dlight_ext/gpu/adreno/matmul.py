"""The prefill matmul: a register tile per thread, over transposed activations."""

from tvm import tirx

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno.config import MatmulConfig, accumulator_dtype
from dlight_ext.gpu.adreno.transpose import read_line, transpose_activations
from dlight_ext.gpu.adreno.weight_reader import WeightReader, split_depth
from dlight_ext.gpu.epilogue import store_outputs
from dlight_ext.patterns import Linear

_INDEX_LIMIT = 2**31


def matmul_kernels(linear: Linear, config: MatmulConfig, transposed: tir.Buffer) -> list[tirx.Stmt]:
    """The transposing pass and the matmul. `transposed` comes from `transposed_scratch`."""
    return [
        b.build(lambda: transpose_activations(linear, config, transposed)),
        b.build(lambda: _multiply(linear, config, transposed)),
    ]


def _multiply(linear: Linear, config: MatmulConfig, transposed: tir.Buffer) -> None:
    rows, columns, row_count = config.rows, config.columns, b.int32(linear.row_count)
    strips, tiles = b.ceildiv(b.int32(linear.n.extent), columns), b.ceildiv(row_count, rows)
    with b.grid(strips, tiles, config.threads_x, config.threads_y) as (strip, tile):
        sums = _sum_tile(linear, config, transposed, tile, strip * columns)
        with b.loop(rows, "r", unroll=True) as r, b.when(tile * rows + r < row_count):
            totals = [tir.load(sums, column * rows + r) for column in range(columns)]
            store_outputs(linear, tile * rows + r, strip * columns, totals)


def _sum_tile(
    linear: Linear, config: MatmulConfig, transposed: tir.Buffer, tile: tir.Expr, first: tir.Expr
) -> tir.Buffer:
    """The tile's sums as [column][row]. Each adds its terms in the order of k, as stock does."""
    rows, dtype = config.rows, accumulator_dtype(linear)
    split = split_depth(linear.weights)
    reader = WeightReader(linear, split, first, config.columns)
    sums = b.allocate("sums", [config.columns * rows], dtype)
    for column in range(config.columns):
        b.store(sums, b.broadcast(tir.cast(0, dtype), rows), b.lanes(column * rows, rows))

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
                line = _bounded(first_line + k, _INDEX_LIMIT // rows - split.step)
                for offset in range(split.step):
                    weights = [reader.decoded(c, k, offset) for c in range(config.columns)]
                    accumulate(line + offset, weights)
                reader.end_step()
    if left_over:
        with b.loop(left_over, "tail") as tail:
            k = blocks * split.block + tail
            accumulate(first_line + k, [reader.as_written(c, k) for c in range(config.columns)])
    return sums


def _bounded(index: tir.Expr, limit: int) -> tir.Expr:
    """The same index, in a form whose sum with a step's offsets visibly cannot overflow.

    Only then does Adreno's compiler fold those offsets into the loads, which saves an addition
    and a register for each. No buffer that a 32-bit index can address reaches the limit.
    """
    return tirx.min(tir.cast(index, "uint32"), tir.cast(limit, "uint32")).astype("int32")
