"""The plan for linears on a phone's OpenCL, and its kernel families."""

import math
from collections.abc import Sequence

from dlight_ext import targets, tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import config as configs
from dlight_ext.gpu.adreno import repacking
from dlight_ext.gpu.adreno.config import ImageConfig, MatmulConfig, ShortQueryConfig
from dlight_ext.gpu.adreno.image import MOST_ELEMENTS, TransposedImage
from dlight_ext.gpu.adreno.int8_matmul import Int8Matmul
from dlight_ext.gpu.adreno.integer_matmul import IntegerMatmul
from dlight_ext.gpu.adreno.nibble_matmul import NibbleMatmul, nibble_format
from dlight_ext.gpu.adreno.norm import normalized_first
from dlight_ext.gpu.adreno.shared_matmul import SharedMatmul
from dlight_ext.gpu.adreno.short_query import short_query_kernel
from dlight_ext.gpu.adreno.subnormals import with_wide_epilogue
from dlight_ext.gpu.adreno.transpose import Transposed
from dlight_ext.patterns import Linear, Refusal
from dlight_ext.rules.backend import Request
from dlight_ext.rules.family import Code, Family, Route
from dlight_ext.rules.linear import LinearPlan
from dlight_ext.tir import tirx

_SHORT_QUERY_ROWS = (2, 4, 8)
# With more, a norm in the row-fused kernel costs it a quarter of its waves.
_MOST_ROWS_TO_NORMALIZE = 2
# Each group of rows widens its whole matrix.
_FEWEST_ROWS_TO_WIDEN = 32


class AdrenoPlan(LinearPlan):
    def __init__(self, request: Request, linear: Linear) -> None:
        super().__init__(request, with_wide_epilogue(linear))
        is_plain = isinstance(linear.weights.value, tir.Load) and not linear.is_integer
        is_matvec = self.fixed_rows == 1 and not (linear.is_grouped or linear.is_fused)
        if is_matvec and is_plain and not any(it.repeats for it in linear.outputs):
            raise Refusal("it has a single row, and stock's matvec is as good for these weights")
        self.room = self.max_threads, targets.max_shared_bytes(self.target)
        self.is_lean = self.backend.has_few_registers(self.target)
        # Plain Android may be either.
        is_named = targets.names_its_chip(self.target) or targets.chip_family(self.target) == "mali"
        self.is_mali = self.is_lean if is_named else None
        can_repack = self.max_threads >= repacking.THREADS
        # Whole numbers that are only converted would lose their exactness, for nothing.
        x = linear.activation
        is_whole = isinstance(x, tirx.Cast) and tir.is_integer(x.value)
        self._wants_int8 = self.options.activations == "int8" and can_repack and not is_whole
        is_float16 = configs.product_dtype(linear) == "float16"
        self.has_nibbles = can_repack and is_float16 and nibble_format(self.linear) is not None

    def in_bytes(self, max_rows: int | None) -> bool:
        """Whether tiles for so many rows multiply bytes."""
        is_brief = self.linear.is_grouped and (max_rows or math.inf) < _FEWEST_ROWS_TO_WIDEN
        return self.linear.is_integer or (self._wants_int8 and not is_brief)


class ShortQueries(Family[AdrenoPlan, ShortQueryConfig]):
    takes = Linear
    can_be_grouped = True

    def limits(self) -> Sequence[int]:
        return _SHORT_QUERY_ROWS

    def default(self, max_rows: int | None) -> ShortQueryConfig | None:
        if max_rows is None or max_rows > _SHORT_QUERY_ROWS[-1] or self.plan.linear.is_integer:
            return None
        narrow = self.plan.is_lean or None
        return configs.short_query_config(self.plan.linear, max_rows, *self.plan.room, narrow)

    def candidates(self, config: ShortQueryConfig, max_rows: int | None) -> list[ShortQueryConfig]:
        wide = configs.short_query_config(self.plan.linear, config.rows, *self.plan.room, False)
        starts = dict.fromkeys(filter(None, (config, wide)))
        return [
            it for each in starts for it in configs.short_query_variations(each, *self.plan.room)
        ]

    def code(self, config: ShortQueryConfig, max_rows: int | None) -> Code:
        linear = self.plan.linear
        if linear.norm is None or config.rows <= _MOST_ROWS_TO_NORMALIZE:
            return Code([short_query_kernel(linear, config)])
        threads = config.column_groups * config.k_threads
        norm, rows, plain = normalized_first(linear, _SHORT_QUERY_ROWS[-1], threads)
        return Code([norm, short_query_kernel(plain, config)], [rows])

    def kind(self, config: ShortQueryConfig) -> str:
        return "row-fused"


class _Tiles(Family[AdrenoPlan, MatmulConfig]):
    takes = Linear
    can_be_grouped = True
    activations: str

    def kind(self, config: MatmulConfig) -> str:
        return f"{config.rows}x{config.columns} tiles over {self.activations} activations"

    def summary(self, routes: Sequence[Route], is_only_route: bool) -> str:
        return self.kind(routes[-1].config)


class ByteTiles(_Tiles):
    activations = "int8"

    def default(self, max_rows: int | None) -> MatmulConfig | None:
        return self._configs[0] if self.plan.in_bytes(max_rows) else None

    def candidates(self, config: MatmulConfig, max_rows: int | None) -> list[MatmulConfig]:
        return self._configs

    def code(self, config: MatmulConfig, max_rows: int | None) -> Code:
        if self.plan.linear.is_integer:
            exact = IntegerMatmul(self.plan.linear, config)
            return Code([b.build(lambda: exact.emit(config))], [exact.scratch])
        matmul = Int8Matmul.of(self.plan.linear, config, self.plan.is_mali)
        return Code([b.build(matmul.emit)], matmul.scratch)

    @property
    def _configs(self) -> list[MatmulConfig]:
        return configs.byte_configs(self.plan.fixed_rows, self.plan.max_threads, self.plan.is_lean)


class NibbleTiles(_Tiles):
    activations = "transposed"
    # Each small group of rows would repack its whole matrix.
    can_be_grouped = False

    def default(self, max_rows: int | None) -> MatmulConfig | None:
        fitting = self.plan.has_nibbles and configs.nibble_configs(*self.plan.room)
        return fitting[0] if fitting and not self.plan.in_bytes(max_rows) else None

    def candidates(self, config: MatmulConfig, max_rows: int | None) -> list[MatmulConfig]:
        return configs.nibble_configs(*self.plan.room)

    def code(self, config: MatmulConfig, max_rows: int | None) -> Code:
        matmul = NibbleMatmul.of(self.plan.linear, config, self.plan.is_mali)
        return Code([b.build(matmul.emit)], matmul.scratch)


class SharedTiles(_Tiles):
    activations = "transposed"

    def default(self, max_rows: int | None) -> MatmulConfig | None:
        return None if self.plan.in_bytes(max_rows) else self._configs(max_rows)[0]

    def candidates(self, config: MatmulConfig, max_rows: int | None) -> list[MatmulConfig]:
        return self._configs(max_rows)

    def rivals(self, config: MatmulConfig, max_rows: int | None) -> list[MatmulConfig]:
        """With the tile that takes the fewest slots."""
        return [config, *(it for it in self._configs(max_rows) if it == MatmulConfig())]

    def code(self, config: MatmulConfig, max_rows: int | None) -> Code:
        linear = self.plan.linear
        layout, tile_k = configs.k_tile_layout(linear, lean=config.k_per_load > 1)
        depth = b.ceildiv(linear.depth, tile_k) * tile_k
        transposed = Transposed.of(linear, configs.product_dtype(linear), depth, config.rows)
        kernels = b.build(SharedMatmul(layout, tile_k, config, transposed).emit)
        return Code([kernels], [transposed.lines, transposed.inverses])

    def _configs(self, max_rows: int | None) -> list[MatmulConfig]:
        return configs.tile_configs(self.plan.linear, max_rows, *self.plan.room, self.plan.is_lean)


class ImageTiles(SharedTiles):
    """Never the default, as only a phone can show whether the texture cache pays."""

    can_be_grouped = False

    def default(self, max_rows: int | None) -> MatmulConfig | None:
        linear = self.plan.linear
        is_prefill = max_rows is None or max_rows > _SHORT_QUERY_ROWS[-1]
        # A batch has 16 rows at the least, and K is padded.
        is_short = linear.k.size is not None and 32 * linear.k.size <= MOST_ELEMENTS
        fits = is_short and configs.product_dtype(linear) == "float16"
        if self.plan.in_bytes(max_rows) or self.plan.is_lean or not (is_prefill and fits):
            return None
        return ImageConfig(**vars(configs.tile_configs(linear, max_rows, *self.plan.room)[0]))

    def candidates(self, config: MatmulConfig, max_rows: int | None) -> list[MatmulConfig]:
        return [config]

    rivals = candidates

    def code(self, config: MatmulConfig, max_rows: int | None) -> Code:
        layout, tile_k = configs.k_tile_layout(self.plan.linear)
        depth = b.ceildiv(layout.linear.depth, tile_k) * tile_k
        lines = TransposedImage.instead_of(
            Transposed.of(layout.linear, "float16", depth, config.rows)
        )
        kernels = b.build(SharedMatmul(layout, tile_k, config, lines).emit)
        return Code([lines.around(kernels)], [lines.inverses])
