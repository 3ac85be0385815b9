"""The rule for linears of any number of rows on CUDA."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

from tvm import tirx
from tvm.target import Target

from dlight_ext import targets, tir
from dlight_ext.gpu.cuda import config as configs
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.activations import Activations
from dlight_ext.gpu.cuda.chips import Chip, chip_for
from dlight_ext.gpu.cuda.config import Config, GemmConfig, ShortQueryConfig
from dlight_ext.gpu.cuda.gemm import Gemm
from dlight_ext.gpu.cuda.pieces import LANES_PER_STRIP, WarpLayout
from dlight_ext.gpu.cuda.products import FloatProduct, Int8Product, TensorCoreProduct
from dlight_ext.gpu.cuda.short_query import MakeProduct, short_query_kernels, short_query_workspace
from dlight_ext.gpu.function import Branch, assemble, scratch
from dlight_ext.gpu.int8_activations import Int8Activations
from dlight_ext.gpu.pieces import piece_for
from dlight_ext.options import Options
from dlight_ext.patterns import Linear, Refusal, match_linear
from dlight_ext.rules.base import LinearRule
from dlight_ext.rules.stock import matmul_branch

_OLDEST_ARCH = 75
_TENSOR_CORES_SINCE = {"float16": 75, "bfloat16": 80}
_SHORT_ROWS = 16
# Up to here, kernels whose work grows with each row get one version per row count.
_SPECIALISED_ROWS = 4


@dataclass(frozen=True)
class Route:
    """The kernel for up to `max_rows` rows, or for the rest. Without a config, it is stock's."""

    max_rows: int | None
    config: Config | None


class CudaMatmul(LinearRule):
    """Row-fused kernels up to 16 rows, and a stream-K tensor-core GEMM above."""

    def is_target_available(self, target: Target) -> bool:
        return bool(target.kind.name == "cuda")

    def schedule(
        self, func: tirx.PrimFunc, linear: Linear, target: Target, options: Options
    ) -> tuple[tirx.PrimFunc, str]:
        plan = Plan(func, linear, target, options)
        routes = plan.default_routes()
        return plan.build(routes), plan.describe(routes)


def candidates(
    func: tirx.PrimFunc, target: Target, rows: int, options: Options
) -> dict[str, tirx.PrimFunc]:
    """`func` under each config worth timing at this row count, by name, the default's first.

    They are right for that row count alone. There are none where the rule would not run.
    """
    try:
        plan = Plan(func, match_linear(func), target, options)
        routes = plan.default_routes()
    except Refusal:
        return {}
    route = next(route for route in routes if route.max_rows is None or rows <= route.max_rows)
    if route.config is None:
        return {}
    found = configs.variations(route.config, plan.layout, plan.chip, targets.max_threads(target))
    return {str(config): plan.build([Route(route.max_rows, config)]) for config in found}


class Plan:
    """What one function's kernels share, and the dispatch between them."""

    def __init__(self, func: tirx.PrimFunc, linear: Linear, target: Target, options: Options):
        self._func, self._linear, self._target, self._options = func, linear, target, options
        self.chip = chip_for(target, options)
        if self.chip.arch < _OLDEST_ARCH:
            raise Refusal(f"the kernels need sm_{_OLDEST_ARCH} or later: set the target's arch")
        if 0 in (tir.constant(linear.row_count), linear.n.size):
            raise Refusal("its result is empty")
        self.layout = WarpLayout(linear, piece_for(linear.weights))
        self._has_tensor_cores = _has_tensor_cores(linear, self.chip)
        self._activations = Activations.of(linear, self._has_tensor_cores)
        self._int8 = None
        if options.activations == "int8":
            pieces = self.layout.rounds * LANES_PER_STRIP
            self._int8 = Int8Activations.of(self.layout, ptx, _SPECIALISED_ROWS, pieces)

    def default_routes(self) -> list[Route]:
        if (rows := tir.constant(self._linear.row_count)) is not None:
            return [self.route(rows)]
        each_row = self._int8 is not None or not self._has_tensor_cores
        limits: list[int | None] = [*range(1, _SPECIALISED_ROWS + 1)] if each_row else []
        limits += [8, _SHORT_ROWS, *(configs.ROW_TILES[:-1] if self._has_tensor_cores else ())]
        routes = [self.route(limit) for limit in (*limits, None)]
        following = [*(route.config for route in routes[1:]), "none"]
        return [
            route for route, next in zip(routes, following, strict=True) if route.config != next
        ]

    def route(self, max_rows: int | None) -> Route:
        layout, threads = self.layout, targets.max_threads(self._target)
        if max_rows is not None and max_rows <= _SHORT_ROWS:
            return Route(max_rows, configs.short_query_config(layout, max_rows, self.chip, threads))
        if self._has_tensor_cores:
            mode = self._options.stream_k
            return Route(max_rows, configs.gemm_config(layout, max_rows, self.chip, threads, mode))
        if max_rows is not None:
            raise Refusal(f"{self._no_tensor_cores}, and without them stock's matmul is as good")
        return Route(None, None)

    def build(self, routes: Sequence[Route]) -> tirx.PrimFunc:
        size = max(map(self._workspace_size, routes))
        workspace = scratch("partial_sums", size, "float32") if size else None
        rows, branches = self._linear.row_count, []
        for route in routes:
            condition = None if route.max_rows is None else rows <= route.max_rows
            branches.append(Branch(self._kernels(route, workspace), condition))
        records = None if self._int8 is None else self._int8.records
        used = set(tir.find([kernel for each in branches for kernel in each.kernels], tir.Var))
        buffers = [each for each in (workspace, self._activations.copy, records) if each in used]
        results = rows * self._linear.n.extent
        return assemble(
            self._func, branches, buffers, None if tir.constant(results) else results > 0
        )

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
        types = dict.fromkeys([tir.dtype_of(self._linear.activation), self._linear.weights.dtype])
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
            return [matmul_branch(self._func, self._target)]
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
    dtype = linear.weights.dtype
    since = _TENSOR_CORES_SINCE.get(dtype)
    return since is not None and chip.arch >= since and tir.dtype_of(linear.activation) == dtype
