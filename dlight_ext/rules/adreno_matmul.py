"""The rule for linears on Adreno."""

import functools
from collections.abc import Sequence

from tvm import tirx
from tvm.target import Target

from dlight_ext import targets, tir
from dlight_ext.gpu.adreno import config as configs
from dlight_ext.gpu.adreno.config import MatmulConfig, ShortQueryConfig
from dlight_ext.gpu.adreno.int8_matmul import int8_activations, int8_matmul_kernels
from dlight_ext.gpu.adreno.matmul import matmul_kernels
from dlight_ext.gpu.adreno.short_query import short_query_kernel
from dlight_ext.gpu.adreno.transpose import transposed_scratch
from dlight_ext.gpu.decoder import held_format
from dlight_ext.gpu.function import Branch, largest_block
from dlight_ext.gpu.int8_activations import Int8Activations
from dlight_ext.gpu.pieces import PieceLayout
from dlight_ext.options import Options
from dlight_ext.patterns import Linear, Refusal
from dlight_ext.rules.base import LinearRule
from dlight_ext.rules.plan import LinearPlan, Route
from dlight_ext.rules.stock import low_batch_branches, low_batch_fault

_SHORT_QUERY_ROWS = (2, 4, 8)
# Where there is no small-batch kernel, this many rows get a shorter tile of their own.
_SHORT_TILE_ROWS = 4


class AdrenoMatmul(LinearRule):
    """Row-fused kernels up to 8 rows, and register tiles above."""

    def is_target_available(self, target: Target) -> bool:
        return targets.is_adreno(target)

    def plan(
        self, func: tirx.PrimFunc, linear: Linear, target: Target, options: Options
    ) -> "AdrenoPlan":
        return AdrenoPlan(func, linear, target, options)


class AdrenoPlan(LinearPlan):
    """A route without a config is stock's low-batch kernels."""

    def __init__(self, func: tirx.PrimFunc, linear: Linear, target: Target, options: Options):
        super().__init__(func, linear, target, options)
        self._max_threads = targets.max_threads(target)
        self._room = self._max_threads, targets.max_shared_bytes(target)

    def default_routes(self) -> list[Route]:
        rows = self.fixed_rows
        if rows is None:
            few = self._short_queries(_SHORT_QUERY_ROWS)
            if not few and self._stock_branches:
                few = [Route(_SHORT_QUERY_ROWS[-1], None)]
            if not few and self._int8 is None:
                few = [Route(_SHORT_TILE_ROWS, self._tiles(_SHORT_TILE_ROWS))]
            return [*few, Route(None, self._tiles(None))]
        if rows <= _SHORT_QUERY_ROWS[-1] and (few := self._short_queries((rows,))):
            return few
        if rows == 1:
            raise Refusal("it has a single row, and stock's matvec is as good for these weights")
        return [Route(rows, self._tiles(rows))]

    def variations(self, route: Route) -> list[MatmulConfig] | list[ShortQueryConfig]:
        if route.config is None:
            return []
        if isinstance(route.config, ShortQueryConfig):
            return configs.short_query_variations(route.config, *self._room)
        # The int8 activations are laid out for one tile.
        return configs.tile_variations(route.config, self._max_threads, self._int8 is None)

    def describe(self, routes: Sequence[Route]) -> str:
        first, last = routes[0].config, routes[-1].config
        if isinstance(last, ShortQueryConfig):
            return "row-fused"
        activations = "transposed" if self._int8 is None else "int8"
        tiles = f"{last.rows}x{last.columns} tiles over {activations} activations"
        if isinstance(first, MatmulConfig):
            return tiles
        few = "stock's kernels" if first is None else "row-fused"
        return f"{few} up to {_SHORT_QUERY_ROWS[-1]} rows; {tiles}"

    def _short_queries(self, limits: tuple[int, ...]) -> list[Route]:
        """None unless the weights are packed codes: decoding them is where these kernels gain."""
        routes = []
        for rows in limits:
            config = configs.short_query_config(self.linear, rows, *self._room)
            if config is None or held_format(PieceLayout(self.linear, config.piece)) is None:
                return []
            routes.append(Route(rows, config))
        return routes

    def _tiles(self, max_rows: int | None) -> MatmulConfig:
        dtype = configs.accumulator_dtype(self.linear) if self._int8 is None else "float32"
        config = configs.default_config(dtype, max_rows, self._max_threads)
        config.check(self._max_threads)
        return config

    @functools.cached_property
    def _int8(self) -> Int8Activations | None:
        if self._options.activations != "int8":
            return None
        config = configs.default_config("float32", self.fixed_rows, self._max_threads)
        return int8_activations(self.linear, config)

    @functools.cached_property
    def _stock_branches(self) -> list[Branch]:
        try:
            branches = low_batch_branches(self.func, self.target)
        except Exception:  # Stock's rule raises on some functions: there is nothing to keep.
            return []
        if low_batch_fault(branches, len(self.linear.outputs)):
            return []
        kernels = [kernel for branch in branches for kernel in branch.kernels]
        return branches if max(map(largest_block, kernels), default=0) <= self._max_threads else []

    def _emit(self, routes: Sequence[Route]) -> tuple[list[Branch], list[tir.Buffer | None]]:
        tiles = [route.config for route in routes if isinstance(route.config, MatmulConfig)]
        scratch = None
        if tiles and self._int8 is not None:
            scratch = self._int8.records
        elif tiles:  # Rows that are padded for the tallest tile have room for any other.
            scratch = transposed_scratch(self.linear, max(tiles, key=lambda tile: tile.rows))
        branches = []
        for route in routes:
            if route.config is None:
                branches += self._stock_branches
            else:
                branches.append(self._branch(route, self._kernels(route.config, scratch)))
        return branches, [scratch]

    def _kernels(
        self, config: MatmulConfig | ShortQueryConfig, scratch: tir.Buffer | None
    ) -> list[tirx.Stmt]:
        if isinstance(config, ShortQueryConfig):
            return [short_query_kernel(self.linear, config)]
        if self._int8 is not None:
            return int8_matmul_kernels(self._int8, config)
        return matmul_kernels(self.linear, config, scratch)
