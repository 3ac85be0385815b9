"""The rule for linears on Adreno."""

import functools
from collections.abc import Sequence

from dlight_ext import targets, tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import config as configs
from dlight_ext.gpu.adreno.config import MatmulConfig, ShortQueryConfig
from dlight_ext.gpu.adreno.int8_matmul import IntegerMatmul, QuantizingMatmul
from dlight_ext.gpu.adreno.matmul import TiledMatmul
from dlight_ext.gpu.adreno.short_query import short_query_kernel
from dlight_ext.gpu.adreno.subnormals import with_wide_epilogue
from dlight_ext.gpu.adreno.transpose import Transposed
from dlight_ext.gpu.function import Branch
from dlight_ext.options import Options
from dlight_ext.patterns import Linear, Refusal
from dlight_ext.rules.base import LinearRule
from dlight_ext.rules.plan import LinearPlan, Route
from dlight_ext.tir import Target, tirx

_SHORT_QUERY_ROWS = (2, 4, 8)


class AdrenoMatmul(LinearRule):
    """Row-fused kernels up to 8 rows, and register tiles above."""

    def is_target_available(self, target: Target) -> bool:
        return targets.is_adreno(target)

    def plan(
        self, func: tirx.PrimFunc, linear: Linear, target: Target, options: Options
    ) -> "AdrenoPlan":
        return AdrenoPlan(func, with_wide_epilogue(linear), target, options)


class AdrenoPlan(LinearPlan):
    def __init__(self, func: tirx.PrimFunc, linear: Linear, target: Target, options: Options):
        super().__init__(func, linear, target, options)
        self._max_threads = targets.max_threads(target)
        self._room = self._max_threads, targets.max_shared_bytes(target)

    def default_routes(self) -> list[Route]:
        linear, rows = self.linear, self.fixed_rows
        if rows is None:
            return [*self._short_queries(_SHORT_QUERY_ROWS), Route(None, self._tiles(None)[0])]
        is_plain = isinstance(linear.weights.value, tir.Load) and not linear.is_integer
        if rows == 1 and is_plain and not any(output.repeats for output in linear.outputs):
            raise Refusal("it has a single row, and stock's matvec is as good for these weights")
        if rows <= _SHORT_QUERY_ROWS[-1] and (few := self._short_queries((rows,))):
            return few
        return [Route(rows, self._tiles(rows)[0])]

    def variations(self, route: Route) -> list[MatmulConfig] | list[ShortQueryConfig]:
        if isinstance(route.config, ShortQueryConfig):
            return configs.short_query_variations(route.config, *self._room)
        return self._tiles(route.max_rows)

    def describe(self, routes: Sequence[Route]) -> str:
        last = routes[-1].config
        if isinstance(last, ShortQueryConfig):
            return "row-fused"
        activations = "transposed" if self._bytes is None else "int8"
        tiles = f"{last.rows}x{last.columns} tiles over {activations} activations"
        return tiles if len(routes) == 1 else f"row-fused up to {routes[-2].max_rows} rows; {tiles}"

    def _short_queries(self, limits: tuple[int, ...]) -> list[Route]:
        found = [configs.short_query_config(self.linear, rows, *self._room) for rows in limits]
        return [] if None in found or self.linear.is_integer else list(map(Route, limits, found))

    def _tiles(self, max_rows: int | None) -> list[MatmulConfig]:
        if self._bytes is None:
            return configs.tile_configs(self.linear, max_rows, *self._room)
        return configs.byte_configs(self.fixed_rows, self._max_threads)

    @functools.cached_property
    def _bytes(self) -> IntegerMatmul | QuantizingMatmul | None:
        config = configs.byte_configs(self.fixed_rows, self._max_threads)[0]
        if self.linear.is_integer:
            return IntegerMatmul(self.linear, config)
        wants_int8 = self._options.activations == "int8"
        return QuantizingMatmul.of(self.linear, config) if wants_int8 else None

    def _emit(self, routes: Sequence[Route]) -> tuple[list[Branch], list[tir.Buffer | None]]:
        linear, (layout, stage) = self.linear, configs.stage_layout(self.linear)
        tiles = [route.config for route in routes if isinstance(route.config, MatmulConfig)]
        # Rows that are padded for the tallest tile have room for any other.
        tallest = max((tile.rows for tile in tiles), default=1)
        depth = b.ceildiv(linear.depth, stage) * stage
        transposed = Transposed.of(linear, configs.product_dtype(linear), depth, tallest)

        def kernel(config: MatmulConfig | ShortQueryConfig) -> tirx.Stmt:
            if isinstance(config, ShortQueryConfig):
                return short_query_kernel(linear, config)
            if self._bytes is not None:
                return b.build(functools.partial(self._bytes.emit, config))
            return b.build(TiledMatmul(layout, stage, config, transposed).emit)

        branches = [self._branch(route, [kernel(route.config)]) for route in routes]
        packed = None if self._bytes is None else self._bytes.scratch
        return branches, [transposed.lines, transposed.inverses, packed]
