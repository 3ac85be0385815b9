"""The rule for linears of any number of rows on CUDA, and its kernel families."""

import functools
from collections.abc import Sequence

from dlight_ext import tir
from dlight_ext.gpu.cuda import config as configs
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.activations import Activations
from dlight_ext.gpu.cuda.chips import Chip, chip_for
from dlight_ext.gpu.cuda.config import GemmConfig, ShortQueryConfig
from dlight_ext.gpu.cuda.gemm import Gemm
from dlight_ext.gpu.cuda.pieces import LANES_PER_STRIP, WarpLayout, chunk_for
from dlight_ext.gpu.cuda.products import FloatProduct, Int8Product, TensorCoreProduct
from dlight_ext.gpu.cuda.short_query import MakeProduct, short_query_kernels, short_query_workspace
from dlight_ext.gpu.function import scratch
from dlight_ext.gpu.int8_activations import Int8Activations
from dlight_ext.gpu.pieces import piece_for
from dlight_ext.options import Options
from dlight_ext.patterns import Linear, Refusal
from dlight_ext.rules.family import Code, Family
from dlight_ext.rules.linear import LinearPlan, LinearRule
from dlight_ext.rules.stock import matmul_branch
from dlight_ext.tir import Target, tirx

_OLDEST_ARCH = 75
_TENSOR_CORES_SINCE = {"float16": 75, "bfloat16": 80}
_SHORT_ROWS = 16
# Up to here, kernels whose work grows with each row get one version per row count.
_SPECIALISED_ROWS = 4


class CudaMatmul(LinearRule):
    """Row-fused kernels up to 16 rows, and a stream-K tensor-core GEMM above."""

    def plan(
        self, func: tirx.PrimFunc, linear: Linear, target: Target, options: Options
    ) -> "CudaPlan":
        return CudaPlan(func, linear, target, options)


class CudaPlan(LinearPlan):
    def __init__(self, func: tirx.PrimFunc, linear: Linear, target: Target, options: Options):
        super().__init__(func, linear, target, options)
        self.chip = chip_for(target, options)
        if self.chip.arch < _OLDEST_ARCH:
            raise Refusal(f"the kernels need sm_{_OLDEST_ARCH} or later: set the target's arch")
        self.layout = WarpLayout(linear, piece_for(linear.weights, chunk_for(linear)))
        self.has_tensor_cores = _has_tensor_cores(linear, self.chip)
        self.activations = Activations.of(linear, self.has_tensor_cores)

    def partial_sums(self, size: int) -> tir.Buffer | None:
        return scratch("partial_sums", size, self.linear.sum_dtype) if size else None


class ShortQueries(Family[CudaPlan, ShortQueryConfig]):
    takes = Linear

    def __init__(self, plan: CudaPlan) -> None:
        super().__init__(plan)
        self._int8 = None
        if plan.options.activations == "int8" and not plan.linear.is_integer:
            pieces = plan.layout.rounds * LANES_PER_STRIP
            self._int8 = Int8Activations.of(plan.layout, ptx, _SPECIALISED_ROWS, pieces)

    def limits(self) -> Sequence[int]:
        each_row = self._int8 is not None or not self.plan.has_tensor_cores
        return (*(range(1, _SPECIALISED_ROWS + 1) if each_row else ()), 8, _SHORT_ROWS)

    def default(self, max_rows: int | None) -> ShortQueryConfig | None:
        plan = self.plan
        if max_rows is None or max_rows > _SHORT_ROWS:
            return None
        return configs.short_query_config(plan.layout, max_rows, plan.chip, plan.max_threads)

    def candidates(self, config: ShortQueryConfig, max_rows: int | None) -> list[ShortQueryConfig]:
        return config.variations(self.plan.layout, self.plan.max_threads)

    def code(self, config: ShortQueryConfig, max_rows: int | None) -> Code:
        layout, native = self.plan.layout, self.plan.activations
        product: MakeProduct
        if int8 := self._int8_for(config):
            first, copy, product = (
                int8.kernels(),
                int8.records,
                functools.partial(Int8Product, int8),
            )
        else:
            kind = TensorCoreProduct if self.plan.has_tensor_cores else FloatProduct
            first, copy, product = native.kernels(), native.copy, functools.partial(kind, native)
        sums = self.plan.partial_sums(short_query_workspace(layout, config))
        return Code([*first, *short_query_kernels(layout, config, product, sums)], [sums, copy])

    def kind(self, config: ShortQueryConfig) -> str:
        if self._int8_for(config):
            return "row-fused dp4a"
        return "row-fused tensor cores" if self.plan.has_tensor_cores else "row-fused float32"

    def _int8_for(self, config: ShortQueryConfig) -> Int8Activations | None:
        return self._int8 if config.rows <= _SPECIALISED_ROWS else None


class Gemms(Family[CudaPlan, GemmConfig]):
    takes = Linear

    def limits(self) -> Sequence[int | None]:
        return (*configs.ROW_TILES[:-1], None)

    def default(self, max_rows: int | None) -> GemmConfig | None:
        plan = self.plan
        if not plan.has_tensor_cores:
            return None
        mode = plan.options.stream_k
        return configs.gemm_config(plan.layout, max_rows, plan.chip, plan.max_threads, mode)

    def candidates(self, config: GemmConfig, max_rows: int | None) -> list[GemmConfig]:
        plan = self.plan
        is_decided = config.stream_k != "auto"
        return [] if is_decided else config.variations(plan.layout, plan.chip, plan.max_threads)

    def code(self, config: GemmConfig, max_rows: int | None) -> Code:
        native = self.plan.activations
        gemm = Gemm(self.plan.layout, config, native, max_rows)
        sums = self.plan.partial_sums(gemm.workspace_size)
        return Code([*native.kernels(), *gemm.kernels(sums)], [sums, native.copy])

    def kind(self, config: GemmConfig) -> str:
        return f"tensor-core GEMM (stream-K {config.stream_k})"


class StockMatmul(Family[CudaPlan, str]):
    """Many rows without tensor cores, in a function whose few rows are ours."""

    takes = Linear
    is_stock = True

    def default(self, max_rows: int | None) -> str | None:
        if self.plan.has_tensor_cores:
            return None
        if max_rows is not None:
            raise Refusal(f"{self._cause}, and without them stock's matmul is as good")
        return "stock's matmul"

    def code(self, config: str, max_rows: int | None) -> Code:
        return Code([matmul_branch(self.plan.func, self.plan.target)])

    def kind(self, config: str) -> str:
        return f"{config} ({self._cause})"

    @property
    def _cause(self) -> str:
        linear = self.plan.linear
        types = dict.fromkeys([tir.dtype_of(linear.activation), linear.weights.dtype])
        return f"sm_{self.plan.chip.arch} has no tensor cores for {' times '.join(types)}"


def _has_tensor_cores(linear: Linear, chip: Chip) -> bool:
    if linear.is_integer:
        return True
    dtype = linear.weights.dtype
    since = _TENSOR_CORES_SINCE.get(dtype)
    return since is not None and chip.arch >= since and tir.dtype_of(linear.activation) == dtype
