"""The rule for linears of any number of rows on CUDA."""

import functools
from collections.abc import Sequence

from dlight_ext import targets, tir
from dlight_ext.gpu.cuda import config as configs
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.activations import Activations
from dlight_ext.gpu.cuda.chips import Chip, chip_for
from dlight_ext.gpu.cuda.config import Config, GemmConfig, ShortQueryConfig
from dlight_ext.gpu.cuda.gemm import Gemm
from dlight_ext.gpu.cuda.pieces import LANES_PER_STRIP, WarpLayout, chunk_for
from dlight_ext.gpu.cuda.products import FloatProduct, Int8Product, TensorCoreProduct
from dlight_ext.gpu.cuda.short_query import MakeProduct, short_query_kernels, short_query_workspace
from dlight_ext.gpu.function import Branch, scratch
from dlight_ext.gpu.int8_activations import Int8Activations
from dlight_ext.gpu.pieces import piece_for
from dlight_ext.options import Options
from dlight_ext.patterns import Linear, Refusal
from dlight_ext.rules.base import LinearRule
from dlight_ext.rules.plan import LinearPlan, Route, merged
from dlight_ext.rules.stock import matmul_branch
from dlight_ext.tir import Target, tirx

_OLDEST_ARCH = 75
_TENSOR_CORES_SINCE = {"float16": 75, "bfloat16": 80}
_SHORT_ROWS = 16
# Up to here, kernels whose work grows with each row get one version per row count.
_SPECIALISED_ROWS = 4


class CudaMatmul(LinearRule):
    """Row-fused kernels up to 16 rows, and a stream-K tensor-core GEMM above."""

    def is_target_available(self, target: Target) -> bool:
        return bool(target.kind.name == "cuda")

    def plan(
        self, func: tirx.PrimFunc, linear: Linear, target: Target, options: Options
    ) -> "CudaPlan":
        return CudaPlan(func, linear, target, options)


class CudaPlan(LinearPlan):
    """A route without a config is stock's matmul."""

    def __init__(self, func: tirx.PrimFunc, linear: Linear, target: Target, options: Options):
        super().__init__(func, linear, target, options)
        self.chip = chip_for(target, options)
        if self.chip.arch < _OLDEST_ARCH:
            raise Refusal(f"the kernels need sm_{_OLDEST_ARCH} or later: set the target's arch")
        self.layout = WarpLayout(linear, piece_for(linear.weights, chunk_for(linear)))
        self._has_tensor_cores = _has_tensor_cores(linear, self.chip)
        self._activations = Activations.of(linear, self._has_tensor_cores)
        self._int8 = None
        if options.activations == "int8" and not linear.is_integer:
            pieces = self.layout.rounds * LANES_PER_STRIP
            self._int8 = Int8Activations.of(self.layout, ptx, _SPECIALISED_ROWS, pieces)

    def default_routes(self) -> list[Route]:
        if self.fixed_rows is not None:
            return [self.route(self.fixed_rows)]
        each_row = self._int8 is not None or not self._has_tensor_cores
        limits: list[int | None] = [*range(1, _SPECIALISED_ROWS + 1)] if each_row else []
        limits += [8, _SHORT_ROWS, *(configs.ROW_TILES[:-1] if self._has_tensor_cores else ())]
        return merged([self.route(limit) for limit in (*limits, None)])

    def variations(self, route: Route) -> list[Config]:
        config, threads = route.config, targets.max_threads(self.target)
        if config is None or (isinstance(config, GemmConfig) and config.stream_k != "auto"):
            return []
        return configs.variations(config, self.layout, self.chip, threads)

    def route(self, max_rows: int | None) -> Route:
        layout, threads = self.layout, targets.max_threads(self.target)
        if max_rows is not None and max_rows <= _SHORT_ROWS:
            return Route(max_rows, configs.short_query_config(layout, max_rows, self.chip, threads))
        if self._has_tensor_cores:
            mode = self._options.stream_k
            return Route(max_rows, configs.gemm_config(layout, max_rows, self.chip, threads, mode))
        if max_rows is not None:
            raise Refusal(f"{self._no_tensor_cores}, and without them stock's matmul is as good")
        return Route(None, None)

    def _emit(self, routes: Sequence[Route]) -> tuple[list[Branch], list[tir.Buffer | None]]:
        size = max(map(self._workspace_size, routes))
        workspace = scratch("partial_sums", size, self.linear.sum_dtype) if size else None
        branches = [self._branch(route, self._kernels(route, workspace)) for route in routes]
        records = None if self._int8 is None else self._int8.records
        return branches, [workspace, self._activations.copy, records]

    def describe(self, routes: Sequence[Route]) -> str:
        """One phrase for each run of routes with the same kind of kernel."""
        limits = {self._kind(route): route.max_rows for route in routes}
        if len(routes) == 1:
            return next(iter(limits))
        return "; ".join(
            f"{kind} above" if limit is None else f"{kind} up to {limit} rows"
            for kind, limit in limits.items()
        )

    def _kind(self, route: Route) -> str:
        if route.config is None:
            return f"stock's matmul ({self._no_tensor_cores})"
        if isinstance(route.config, GemmConfig):
            return f"tensor-core GEMM (stream-K {route.config.stream_k})"
        if self._uses_int8(route.config):
            return "row-fused dp4a"
        return "row-fused tensor cores" if self._has_tensor_cores else "row-fused float32"

    @property
    def _no_tensor_cores(self) -> str:
        types = dict.fromkeys([tir.dtype_of(self.linear.activation), self.linear.weights.dtype])
        return f"sm_{self.chip.arch} has no tensor cores for {' times '.join(types)}"

    def _uses_int8(self, config: ShortQueryConfig) -> bool:
        return self._int8 is not None and config.rows <= _SPECIALISED_ROWS

    def _workspace_size(self, route: Route) -> int:
        if isinstance(route.config, GemmConfig):
            return Gemm(self.layout, route.config, self._activations, route.max_rows).workspace_size
        return 0 if route.config is None else short_query_workspace(self.layout, route.config)

    def _kernels(self, route: Route, workspace: tir.Buffer | None) -> list[tirx.Stmt]:
        config, native = route.config, self._activations
        if config is None:
            return [matmul_branch(self.func, self.target)]
        if isinstance(config, GemmConfig):
            gemm = Gemm(self.layout, config, native, route.max_rows)
            return [*native.kernels(), *gemm.kernels(workspace)]
        product: MakeProduct
        if self._int8 is not None and self._uses_int8(config):
            first, product = self._int8.kernels(), functools.partial(Int8Product, self._int8)
        else:
            kind = TensorCoreProduct if self._has_tensor_cores else FloatProduct
            first, product = native.kernels(), functools.partial(kind, native)
        return [*first, *short_query_kernels(self.layout, config, product, workspace)]


def _has_tensor_cores(linear: Linear, chip: Chip) -> bool:
    if linear.is_integer:
        return True
    dtype = linear.weights.dtype
    since = _TENSOR_CORES_SINCE.get(dtype)
    return since is not None and chip.arch >= since and tir.dtype_of(linear.activation) == dtype
