"""The rule for linears on Adreno."""

from dataclasses import dataclass, field

from tvm import tirx
from tvm.target import Target

from dlight_ext import targets, tir
from dlight_ext.gpu.adreno.config import accumulator_dtype, default_config, short_query_config
from dlight_ext.gpu.adreno.int8_matmul import int8_activations, int8_matmul_kernels
from dlight_ext.gpu.adreno.matmul import matmul_kernels
from dlight_ext.gpu.adreno.short_query import short_query_kernel
from dlight_ext.gpu.adreno.transpose import transposed_scratch
from dlight_ext.gpu.decoder import held_format
from dlight_ext.gpu.function import Branch, assemble, largest_block
from dlight_ext.gpu.pieces import PieceLayout
from dlight_ext.options import Options
from dlight_ext.patterns import Linear, Refusal
from dlight_ext.rules.base import LinearRule
from dlight_ext.rules.stock import low_batch_branches

_SHORT_QUERY_ROWS = (2, 4, 8)
# Where there is no small-batch kernel, this many rows get a shorter tile of their own.
_SHORT_TILE_ROWS = 4


@dataclass
class _Part:
    """The branches for a range of row counts."""

    summary: str
    branches: list[Branch]
    scratch: list[tir.Buffer] = field(default_factory=list)


class AdrenoMatmul(LinearRule):
    """Row-fused kernels up to 8 rows, and register tiles above."""

    def is_target_available(self, target: Target) -> bool:
        return targets.is_adreno(target)

    def schedule(
        self, func: tirx.PrimFunc, linear: Linear, target: Target, options: Options
    ) -> tuple[tirx.PrimFunc, str]:
        rows = tir.constant(linear.row_count)
        if 0 in (rows, linear.n.size):
            raise Refusal("its result is empty")
        if rows is None:
            few = _short_queries(linear, target, _SHORT_QUERY_ROWS)
            if few is None and len(linear.outputs) == 1:  # With more, stock's do not compile.
                few = _stock_part(func, target)
            parts = [few] if few else []
            parts.append(_tiles(linear, target, options, with_short_tile=few is None))
        elif rows <= _SHORT_QUERY_ROWS[-1] and (few := _short_queries(linear, target, (rows,))):
            parts = [few]
        elif rows == 1:
            raise Refusal("it has a single row, and stock's matvec is as good for these weights")
        else:
            parts = [_tiles(linear, target, options)]
        branches = [branch for part in parts for branch in part.branches]
        scratch = [buffer for part in parts for buffer in part.scratch]
        results = linear.row_count * linear.n.extent
        only_if = None if tir.constant(results) else results > 0
        return assemble(func, branches, scratch, only_if), "; ".join(part.summary for part in parts)


def _short_queries(linear: Linear, target: Target, limits: tuple[int, ...]) -> _Part | None:
    """None unless the weights are packed codes: decoding them is where these kernels gain."""
    branches = []
    for rows in limits:
        room = targets.max_threads(target), targets.max_shared_bytes(target)
        config = short_query_config(linear, rows, *room)
        if config is None or held_format(PieceLayout(linear, config.piece)) is None:
            return None
        branches.append(Branch([short_query_kernel(linear, config)], linear.row_count <= rows))
    return _Part("row-fused" if len(limits) == 1 else f"row-fused up to {rows} rows", branches)


def _stock_part(func: tirx.PrimFunc, target: Target) -> _Part | None:
    try:
        branches = low_batch_branches(func, target)
    except Exception:  # Stock's rule raises on some functions, and then there is nothing to keep.
        return None
    sizes = [largest_block(kernel) for branch in branches for kernel in branch.kernels]
    fits = sizes and max(sizes) <= targets.max_threads(target)
    return _Part("stock's kernels up to 8 rows", branches) if fits else None


def _tiles(
    linear: Linear, target: Target, options: Options, with_short_tile: bool = False
) -> _Part:
    rows, max_threads = tir.constant(linear.row_count), targets.max_threads(target)
    if options.activations == "int8":
        config = default_config("float32", rows, max_threads)
        config.check(max_threads)
        if (quantized := int8_activations(linear, config)) is not None:
            summary = f"{config.rows}x{config.columns} tiles over int8 activations"
            return _Part(
                summary, [Branch(int8_matmul_kernels(quantized, config))], [quantized.records]
            )

    config = default_config(accumulator_dtype(linear), rows, max_threads)
    config.check(max_threads)
    transposed = transposed_scratch(linear, config)
    branches = [Branch(matmul_kernels(linear, config, transposed))]
    if with_short_tile:
        short = default_config(accumulator_dtype(linear), _SHORT_TILE_ROWS, max_threads)
        kernels = matmul_kernels(linear, short, transposed)
        branches.insert(0, Branch(kernels, linear.row_count <= _SHORT_TILE_ROWS))
    summary = f"{config.rows}x{config.columns} tiles over transposed activations"
    return _Part(summary, branches, [transposed])
