"""The plan for linears of any number of rows on CUDA, and its kernel families."""

import functools
import itertools
from collections.abc import Sequence
from typing import NamedTuple

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import config as configs
from dlight_ext.gpu.cuda.activations import Activations
from dlight_ext.gpu.cuda.chips import Chip, SmCount, chip_for
from dlight_ext.gpu.cuda.config import GemmConfig, ShortQueryConfig
from dlight_ext.gpu.cuda.float8 import Float8Operands
from dlight_ext.gpu.cuda.gemm import Gemm
from dlight_ext.gpu.cuda.int8_activations import Int8Activations
from dlight_ext.gpu.cuda.int8_operands import Int8Operands
from dlight_ext.gpu.cuda.layout import WarpLayout, chunk_for
from dlight_ext.gpu.cuda.norm import NORM_THREADS
from dlight_ext.gpu.cuda.products import (
    FloatProduct,
    Int8Product,
    NormalizingProduct,
    TensorCoreProduct,
)
from dlight_ext.gpu.cuda.prologue import Prologue
from dlight_ext.gpu.cuda.scaled import ScaledOperands
from dlight_ext.gpu.cuda.short_query import MakeProduct, short_query_kernels, short_query_workspace
from dlight_ext.gpu.function import scratch
from dlight_ext.gpu.layout import CHUNK, fragment_for
from dlight_ext.patterns import Linear, Refusal
from dlight_ext.patterns.float8 import match_float8
from dlight_ext.patterns.weights import FLOAT8S
from dlight_ext.rules.backend import Request
from dlight_ext.rules.family import Code, Family
from dlight_ext.rules.linear import LinearPlan
from dlight_ext.rules.stock import matmul_branch

_OLDEST_ARCH = 75
_TENSOR_CORES_SINCE = {"float16": 75, "bfloat16": 80}
# Elsewhere TF32 is at most twice as fast as float32, and a product takes three of it.
_FAST_TF32 = (80, 90, 100, 103)
FLOAT8_MMA_SINCE = 89
_SHORT_ROWS = 16
# Up to here, kernels whose work grows with each row get one version per row count.
_SPECIALISED_ROWS = 4


class Operands(NamedTuple):
    """How one family's kernels hold the weights, and read the activations."""

    layout: WarpLayout
    activations: Activations


class CudaPlan(LinearPlan):
    """`layout`, `activations` and the two flags are for multiplying in the types of `linear`."""

    def __init__(self, request: Request, linear: Linear) -> None:
        super().__init__(request, linear)
        self.chip = chip_for(self.target, self.options)
        if self.chip.arch < _OLDEST_ARCH:
            raise Refusal(f"the kernels need sm_{_OLDEST_ARCH} or later: set the target's arch")
        if linear.norm and self.max_threads < NORM_THREADS:
            raise Refusal(f"its norm needs {NORM_THREADS} threads per block")
        self._float8 = match_float8(linear)
        if self._float8 and not _has_float8_tensor_cores(self.chip):
            self.linear = linear = self._float8.in_float16() or linear
        self.layout = WarpLayout(
            linear, fragment_for(linear.weights, max(chunk_for(linear), CHUNK))
        )
        self.has_tensor_cores = _has_tensor_cores(linear, self.chip)
        is_float32 = tir.dtype_of(linear.activation) == "float32"
        self.has_gemm = self.has_tensor_cores or (is_float32 and self.chip.arch in _FAST_TF32)
        self.activations = Activations.of(linear, self.has_tensor_cores)

    def float8_operands(self, in_bytes: bool) -> Float8Operands | None:
        """None if it is no product of float8, or if `linear` already says it in float16."""
        if self._float8 is None:
            return None
        if in_bytes and (found := Float8Operands.in_bytes(self._float8)):
            return found
        return None if self.has_tensor_cores else Float8Operands.in_float16(self._float8)

    def operands(self, scaled: ScaledOperands | None) -> Operands:
        return (
            Operands(scaled.layout, scaled) if scaled else Operands(self.layout, self.activations)
        )

    def partial_sums(self, size: int) -> tir.Buffer | None:
        return scratch("partial_sums", size, self.linear.sum_dtype) if size else None


class ShortQueries(Family[CudaPlan, ShortQueryConfig]):
    takes = Linear
    can_be_grouped = True

    def __init__(self, plan: CudaPlan) -> None:
        super().__init__(plan)
        # Where ptxas only converts float8 operands, that still spares few rows a first kernel.
        float8 = plan.float8_operands(in_bytes=plan.chip.arch >= FLOAT8_MMA_SINCE)
        self._layout, self._activations = plan.operands(float8)
        self._has_tensor_cores = plan.has_tensor_cores or float8 is not None
        self._int8 = None
        is_own_matrix = not (plan.linear.is_integer or plan.linear.is_grouped)
        if plan.options.activations == "int8" and is_own_matrix:
            deepest = self._layout.narrowed(min(configs.COLUMN_GROUPS))
            fragments = deepest.k_tiles * deepest.k_lanes
            self._int8 = Int8Activations.of(self._layout, _SPECIALISED_ROWS, fragments)

    def limits(self) -> Sequence[int]:
        each_row = range(1, _SPECIALISED_ROWS + 1)
        if not self._has_tensor_cores:
            return (*each_row, 8, _SHORT_ROWS)
        few = (configs.NARROW_ROWS,) if self._int8 is None else each_row
        return (*few, _SHORT_ROWS)

    def is_preferred(self, max_rows: int | None) -> bool:
        """A large matrix goes to the GEMM from fewer rows, which it loads less often."""
        plan = self.plan
        can_stream = self._has_tensor_cores and plan.options.stream_k != "off"
        is_large = can_stream and configs.is_worth_streaming(self._layout, plan.chip)
        return not is_large or (max_rows or 0) <= configs.NARROW_ROWS

    def default(self, max_rows: int | None) -> ShortQueryConfig | None:
        if max_rows is None or max_rows > _SHORT_ROWS:
            return None
        return self._config(max_rows, self._has_prologue(self._layout, max_rows))

    def candidates(self, config: ShortQueryConfig, max_rows: int | None) -> list[ShortQueryConfig]:
        # Records name the candidates of the linear alone.
        alone = self._config(config.rows, False).variations() if self.plan.linear.norm else []
        return list(filter(self._fits, dict.fromkeys([*config.variations(), *alone])))

    def code(self, config: ShortQueryConfig, max_rows: int | None) -> Code:
        layout, native = self._layout.narrowed(config.column_groups), self._activations
        product: MakeProduct
        copy: tir.Buffer | None
        if int8 := self._int8_for(config):
            first, copy, product = (
                int8.kernels(),
                int8.records,
                functools.partial(Int8Product, int8),
            )
        elif self._has_prologue(layout, config.rows):
            first, copy, product = [], None, NormalizingProduct
        else:
            kind = TensorCoreProduct if self._has_tensor_cores else FloatProduct
            first, copy, product = native.kernels(), native.copy, functools.partial(kind, native)
        sums = self.plan.partial_sums(short_query_workspace(layout, config))
        return Code([*first, *short_query_kernels(layout, config, product, sums)], [sums, copy])

    def kind(self, config: ShortQueryConfig) -> str:
        if self._int8_for(config):
            return "row-fused dp4a"
        return "row-fused tensor cores" if self._has_tensor_cores else "row-fused float32"

    def _config(self, rows: int, has_prologue: bool) -> ShortQueryConfig:
        limits = self.plan.chip, self.plan.max_threads
        return configs.short_query_config(self._layout, rows, *limits, has_prologue)

    def _has_prologue(self, layout: WarpLayout, rows: int) -> bool:
        can_have = (
            self._has_tensor_cores and self._int8 is None and self.plan.linear.norm is not None
        )
        return can_have and Prologue.fits(layout, rows)

    def _fits(self, config: ShortQueryConfig) -> bool:
        return config.fits(self._layout, self.plan.max_threads)

    def _int8_for(self, config: ShortQueryConfig) -> Int8Activations | None:
        return self._int8 if config.rows <= _SPECIALISED_ROWS else None


class Gemms(Family[CudaPlan, GemmConfig]):
    takes = Linear
    can_be_grouped = True

    def __init__(self, plan: CudaPlan) -> None:
        super().__init__(plan)
        float8 = plan.float8_operands(in_bytes=_has_float8_tensor_cores(plan.chip))
        # By whether a config is `int8`.
        self._operands = {False: plan.operands(float8)} if float8 or plan.has_gemm else {}
        self._int8_above = 0
        if plan.options.activations == "int8" and (int8 := Int8Operands.for_linear(plan.linear)):
            self._operands[True] = plan.operands(int8)
            self._int8_above = configs.most_rows_without_int8(int8.layout, plan.chip)

    def limits(self) -> Sequence[int | None]:
        return (*sorted({_SHORT_ROWS, 32, 64, self._int8_above} - {0}), None)

    def default(self, max_rows: int | None) -> GemmConfig | None:
        pays = max_rows is None or max_rows > self._int8_above
        kinds = (int8 for int8 in (pays, not pays) if int8 in self._operands)
        return next((self._config(int8, max_rows) for int8 in kinds), None)

    def candidates(self, config: GemmConfig, max_rows: int | None) -> list[GemmConfig]:
        if config.stream_k != "auto":
            return []
        others = [self._config(int8, max_rows) for int8 in self._operands if int8 != config.int8]
        varied = (it.variations(self._operands[it.int8].layout) for it in (config, *others))
        return list(filter(self._fits, itertools.chain(*varied)))

    def code(self, config: GemmConfig, max_rows: int | None) -> Code:
        layout, rows = self._operands[config.int8]
        gemm = Gemm(layout, config, rows, max_rows)
        sums = gemm.scheduler.workspace()
        return Code([*rows.kernels(), b.build(lambda: gemm.emit(sums))], [sums, *rows.scratch])

    def kind(self, config: GemmConfig) -> str:
        is_float8 = self._operands[config.int8].layout.operands.x in FLOAT8S
        name = "int8 " * config.int8 + "float8 " * is_float8 + "tensor-core GEMM"
        return f"{name} ({'float16 runs, ' * config.float16_runs}stream-K {config.stream_k})"

    def _config(self, int8: bool, max_rows: int | None) -> GemmConfig:
        plan, layout = self.plan, self._operands[int8].layout
        choices = plan.options.stream_k, SmCount.of(plan.chip, plan.options)
        return configs.gemm_config(layout, max_rows, plan.chip, plan.max_threads, *choices)

    def _fits(self, config: GemmConfig) -> bool:
        limits = self.plan.chip.max_shared_bytes, self.plan.max_threads
        return config.fits(self._operands[config.int8].layout, *limits)


class StockMatmul(Family[CudaPlan, str]):
    """Many rows without tensor cores, in a function whose few rows are ours."""

    takes = Linear
    is_stock = True

    def default(self, max_rows: int | None) -> str | None:
        if self.plan.has_gemm:
            return None
        if self.plan.linear.is_fused:
            raise Refusal(f"{self._cause}, and stock's matmul has no norm or gate")
        if max_rows is not None:
            raise Refusal(f"{self._cause}, and without them stock's matmul is as good")
        return "stock's matmul"

    def code(self, config: str, max_rows: int | None) -> Code:
        return Code([matmul_branch(self.plan.func, self.plan.target)])

    def kind(self, config: str) -> str:
        return f"{config} ({self._cause})"

    @property
    def _cause(self) -> str:
        linear, arch = self.plan.linear, self.plan.chip.arch
        if tir.dtype_of(linear.activation) == "float32" and arch >= 80:
            return f"sm_{arch} has no tensor cores that are fast enough for exact float32"
        types = dict.fromkeys([tir.dtype_of(linear.activation), linear.weights.dtype])
        return f"sm_{arch} has no tensor cores for {' times '.join(types)}"


def _has_float8_tensor_cores(chip: Chip) -> bool:
    """For `mma`. On the data-centre chips from sm_90, ptxas makes it of float16 ones."""
    return chip.arch == FLOAT8_MMA_SINCE or chip.arch >= 120


def _has_tensor_cores(linear: Linear, chip: Chip) -> bool:
    if linear.is_integer:
        return True
    dtype = linear.weights.dtype
    since = _TENSOR_CORES_SINCE.get(dtype)
    return since is not None and chip.arch >= since and tir.dtype_of(linear.activation) == dtype
