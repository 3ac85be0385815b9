"""The rule for linears of several rows on Adreno."""

from tvm import tirx
from tvm.target import Target

from dlight_ext import targets, tir
from dlight_ext.gpu.adreno.config import default_config
from dlight_ext.gpu.adreno.matmul import matmul_kernels
from dlight_ext.gpu.adreno.transpose import transposed_scratch
from dlight_ext.gpu.function import Branch, assemble, largest_block
from dlight_ext.options import Options
from dlight_ext.patterns import Linear, Refusal
from dlight_ext.rules.base import LinearRule
from dlight_ext.rules.stock import low_batch_branches

# Where stock has no small-batch kernel, this many rows get a shorter tile of their own.
_SHORT_TILE_ROWS = 4


class AdrenoMatmul(LinearRule):
    """Transposes the activations once, then multiplies in register tiles."""

    def is_target_available(self, target: Target) -> bool:
        return targets.is_adreno(target)

    def schedule(
        self, func: tirx.PrimFunc, linear: Linear, target: Target, options: Options
    ) -> tuple[tirx.PrimFunc, str]:
        rows = tir.constant(linear.row_count)
        if rows is not None and rows < 2:
            raise Refusal("it has a single row, for which stock's matvec is the better kernel")
        max_threads = targets.max_threads(target)
        config = default_config(linear, rows, max_threads)
        config.check(max_threads)
        transposed = transposed_scratch(linear, config)
        summary = f"{config.rows}x{config.columns} tiles over transposed activations"

        branches = [] if rows is not None else _stock_branches(func, target)
        if branches:
            summary += "; stock's kernels up to 8 rows"
        elif rows is None:
            short = default_config(linear, _SHORT_TILE_ROWS, max_threads)
            kernels = matmul_kernels(linear, short, transposed)
            branches = [Branch(kernels, linear.row_count <= _SHORT_TILE_ROWS)]
            summary += f"; {short.rows}x{short.columns} up to {_SHORT_TILE_ROWS} rows"
        branches.append(Branch(matmul_kernels(linear, config, transposed)))
        return assemble(func, branches, [transposed]), summary


def _stock_branches(func: tirx.PrimFunc, target: Target) -> list[Branch]:
    try:
        branches = low_batch_branches(func, target)
    except Exception:  # Stock's rule raises on some functions, and then there is nothing to keep.
        return []
    sizes = [largest_block(kernel) for branch in branches for kernel in branch.kernels]
    return branches if max(sizes, default=0) <= targets.max_threads(target) else []
