"""One projection of a mixture of experts, with data and a reference."""

import functools
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from tvm import te

from dlight_ext import tir
from dlight_ext.environment.limits import MOST_INDICES
from dlight_ext.errors import InputError, SetupError
from dlight_ext.patterns import Refusal, match_experts, match_linear
from dlight_ext.patterns.experts import in_loop_over_experts
from dlight_ext.pipeline.block_scaled import BLOCKS, BlockScaled
from dlight_ext.pipeline.float8_experts import PER_TENSOR, float8_experts
from dlight_ext.pipeline.layers.experts import FORM
from dlight_ext.tir import tirx
from dlight_ext.tir.upstream_experts import ExpertsForm, generate, generators_file
from dlight_ext.workloads.float8 import block_scaled_reference
from dlight_ext.workloads.formats import (
    QUANTIZATIONS,
    GroupQuantization,
    Quantization,
    Unquantized,
)
from dlight_ext.workloads.formats.base import extents
from dlight_ext.workloads.kinds import Shape, Workload
from dlight_ext.workloads.linear import LinearWorkload

# Past this many weights in all, experts repeat a few matrices, which are slow to make.
_DISTINCT_WEIGHTS, _FEW_MATRICES = 2**24, 3
# The attribute that names the format of a function in plain loops.
_FORMAT = "dlight_ext.format"


@dataclass(frozen=True)
class ExpertsWorkload(Workload):
    """`m` rows, sorted by expert, of tokens that each have `active` experts.

    With `is_one_token`, the function is that of a decode: one row, and the experts' indices.
    """

    quantization: Quantization
    n: int
    k: int
    experts: int
    active: int = 1
    is_one_token: bool = False
    index_dtype: str = "int32"
    seed: int = 0
    variety = 4
    is_steered = False

    @classmethod
    def of(cls, kernel: str, quantization: Quantization, shape: Shape, target: object) -> Self:
        tokens, n, k, experts, active = shape
        if active > experts:
            raise InputError(f"a token cannot have {active} of {experts} experts")
        if tokens * active * max(n, k) > MOST_INDICES:
            raise InputError(f"{tokens} tokens with {active} experts make 2^31 elements or more")
        return cls(quantization, n, k, experts, active, tokens == 1)

    @classmethod
    def recognised(cls, func: tirx.PrimFunc) -> "ExpertsWorkload | None":
        try:
            found = match_experts(func) if tir.is_scheduled(func) else None
        except Refusal:
            return None
        if found is None:
            return None
        sizes = int(found.linear.n.extent), found.linear.depth, found.expert_count
        if (blocks := func.attrs.get(BLOCKS)) is not None:
            output = Unquantized("experts", str(func.params[-1].dtype), "NK")
            shape, dtype = (int(blocks[0]), int(blocks[1])), str(func.params[0].dtype)
            return BlockScaledExperts(output, *sizes, blocks=shape, code_dtype=dtype)
        if PER_TENSOR in func.attrs:
            x, codes, *scales, starts, _ = func.params
            return Float8Experts(
                Unquantized("experts", str(x.dtype), "NK"),
                *sizes,
                index_dtype=str(starts.dtype),
                code_dtype=str(codes.dtype),
                has_scale=bool(scales),
            )
        form = ExpertsForm(**json.loads(func.attrs[FORM])) if FORM in func.attrs else found.form
        format = _format_of(form) if form else QUANTIZATIONS.get(func.attrs.get(_FORMAT))
        return cls(format, *sizes, index_dtype=str(found.starts.dtype)) if format else None

    @property
    def lacks_stock(self) -> str | None:
        if self._mlc_llms is not None or self.is_one_token:
            return None
        return "stock's experts are MLC-LLM's, in its own formats: set MLC_LLM_SOURCE_DIR"

    def prim_func(self) -> tirx.PrimFunc:
        """Parameters: the activations, the stored weights, the starts or indices, the output."""
        return self.in_plain_loops() if self._mlc_llms is None else self._mlc_llms

    def in_plain_loops(self) -> tirx.PrimFunc:
        dense, dtype = self.rounds_like(), self.quantization.dtype
        one = match_linear(dense)
        stacks = {
            it: te.placeholder(extents(self.experts, *it.shape), it.dtype, it.name)
            for it in dense.params[:-2]
        }
        rows = self.active if self.is_one_token else tirx.Var("m", "int64")
        x = te.placeholder(extents(1 if self.is_one_token else rows, self.k), dtype, "x")
        shape = (1, self.active) if self.is_one_token else (self.experts + 1,)
        routing = te.placeholder(extents(*shape), self.index_dtype, "routing")
        expert, k = tirx.Var("expert", "int64"), te.reduce_axis(extents(0, self.k), "k")

        def dot(row: tir.Var, n: tir.Var) -> tir.Expr:
            own = routing[0, row] if self.is_one_token else expert
            weight = tir.rewrite(
                tir.substitute(one.weights.value, {one.n.var: n, one.k.var: k.var}),
                tir.Load,
                lambda load: stacks[load.source](own, *load.indices),
            )
            return te.sum(x[0 if self.is_one_token else row, k] * weight, axis=k)

        y = te.compute(extents(rows, self.n), dot, name="output")
        func = te.create_prim_func([x, *stacks.values(), routing, y])
        if self.is_one_token:
            return func
        return in_loop_over_experts(func, expert).with_attr(_FORMAT, self.quantization.name)

    def rounds_like(self) -> tirx.PrimFunc:
        return LinearWorkload(self.quantization, self.n, self.k, ("m",)).prim_func()

    def varied(self, seed: int) -> Self:
        return replace(self, seed=seed)

    def arrays(self, rng: np.random.Generator, m: int = 128) -> list[np.ndarray]:
        """Seeds 1 to 3 route unevenly, with terms of one sign and with outliers."""
        is_small = self.experts * self.n * self.k <= _DISTINCT_WEIGHTS
        matrices = []
        for _ in range(self.experts if is_small else _FEW_MATRICES):
            weight = rng.standard_normal((self.n, self.k), np.float32) / np.float32(self.k**0.5)
            matrices.append(self.quantization.quantize(abs(weight) if self.seed == 2 else weight))
        order = np.arange(self.experts) % len(matrices)
        stacks = [np.stack(arrays)[order] for arrays in zip(*matrices, strict=True)]
        x = rng.standard_normal((1 if self.is_one_token else m, self.k), np.float32)
        if self.seed == 2:
            x = abs(x)
        elif self.seed == 3:
            x[rng.random(x.shape) < 0.01] *= 50
        dtype = self.quantization.dtype
        return [x.astype(dtype), *stacks, self._routing(m), np.full((m, self.n), np.nan, dtype)]

    def outline(self, m: int) -> list[np.ndarray]:
        shapes = [[tir.constant(size) or m for size in it.shape] for it in self.prim_func().params]
        dtypes = [str(param.dtype) for param in self.prim_func().params]
        *inputs, _, output = map(np.zeros, shapes, dtypes)
        return [*inputs, self._routing(m), output]

    def reference(self, arrays: Sequence[np.ndarray]) -> np.ndarray:
        x, *stacks, routing, output = arrays
        if self.is_one_token:
            owners, x = routing[0], np.broadcast_to(x, (len(output), self.k))
        else:
            owners = np.repeat(np.arange(self.experts), np.diff(routing))
        result = np.empty(output.shape)
        for expert in np.unique(owners):
            weights = self.quantization.reference([stack[expert] for stack in stacks], self.k)
            result[owners == expert] = x[owners == expert].astype(np.float64) @ weights.T
        return result

    def units(self, m: int) -> int:
        return self._in_use(m) * self.n * self.k

    def macs(self, m: int) -> int:
        return m * self.n * self.k

    def shares_read(self, arrays: Sequence[np.ndarray]) -> dict[int, float]:
        share = self._in_use(len(arrays[-1])) / self.experts
        return dict.fromkeys(range(1, len(arrays) - 2), share)

    def _in_use(self, m: int) -> int:
        return min(m, self.experts)

    def _routing(self, m: int) -> np.ndarray:
        rng, experts = np.random.default_rng(self.seed), self.experts
        if self.is_one_token:
            return rng.permutation(experts)[None, :m].astype(self.index_dtype)
        owners = [
            np.arange(m) * experts // max(m, 1),
            np.full(m, experts // 2),
            rng.integers(0, experts, m) // 2 * 2,
            np.minimum(rng.geometric(0.4, m), experts - 1),
        ][self.seed]
        counts = np.bincount(owners, minlength=experts)
        return np.cumsum([0, *counts]).astype(self.index_dtype)

    @functools.cached_property
    def _mlc_llms(self) -> tirx.PrimFunc | None:
        """MLC-LLM's function, if it has the format and can be found."""
        format = self.quantization
        form = ExpertsForm(self.experts, self.n, self.k, format.dtype, index_dtype=self.index_dtype)
        if isinstance(format, GroupQuantization) and format.layout == "NK" and format.group_size:
            form = replace(form, bits=format.bits, group_size=format.group_size)
        elif not isinstance(format, Unquantized):
            return None
        with suppress(SetupError):
            return generate(form, generators_file(), self.active if self.is_one_token else None)
        return None


@dataclass(frozen=True)
class BlockScaledExperts(ExpertsWorkload):
    """Rows and weights are float8, scaled by block. `quantization` has only the output's type."""

    blocks: tuple[int, int] = (128, 128)
    code_dtype: str = "float8_e4m3fn"

    @property
    def lacks_stock(self) -> str:
        return "stock has no kernel for block-scaled experts: MLC-LLM calls Triton"

    def prim_func(self) -> tirx.PrimFunc:
        return self._product.experts(self.experts)

    def rounds_like(self) -> tirx.PrimFunc:
        return self._product.linear()

    def arrays(self, rng: np.random.Generator, m: int = 128) -> list[np.ndarray]:
        x, w, starts, output = super().arrays(rng, m)
        across, along = self._product.blocks
        x_scale = rng.uniform(1, 2, (m, along))
        w_scale = rng.uniform(0.5, 1, (self.experts, across, along)) / self.k**0.5
        codes = [(it.astype(np.float32) * by) for it, by in ((x, 1), (w, self.k**0.5))]
        operands = zip(codes, (x_scale, w_scale), strict=True)
        pairs = [(it.astype(self.code_dtype), scale.astype(np.float32)) for it, scale in operands]
        return [*pairs[0], *pairs[1], starts, output]

    def reference(self, arrays: Sequence[np.ndarray]) -> np.ndarray:
        x, x_scale, w, w_scale, starts, output = arrays
        result = np.empty(output.shape)
        for expert in np.flatnonzero(np.diff(starts)):
            own = slice(*starts[expert : expert + 2])
            operands = x[own], x_scale[own], w[expert], w_scale[expert]
            result[own] = block_scaled_reference(self._product, *operands)
        return result

    def shares_read(self, arrays: Sequence[np.ndarray]) -> dict[int, float]:
        return {at: share for at, share in super().shares_read(arrays).items() if at > 1}

    @property
    def _product(self) -> BlockScaled:
        return BlockScaled(self.n, self.k, *self.blocks, self.code_dtype, self.quantization.dtype)


@dataclass(frozen=True)
class Float8Experts(ExpertsWorkload):
    """The weights are float8, with one scale for all or none. `quantization` has the rows' type."""

    code_dtype: str = "float8_e4m3fn"
    has_scale: bool = True

    @property
    def lacks_stock(self) -> str:
        return "stock has no kernel for float8 experts: MLC-LLM dequantizes them first"

    def prim_func(self) -> tirx.PrimFunc:
        sizes = self.experts, self.n, self.k
        form = ExpertsForm(*sizes, self.quantization.dtype, index_dtype=self.index_dtype)
        return float8_experts(form, self.code_dtype, self.has_scale)

    def arrays(self, rng: np.random.Generator, m: int = 128) -> list[np.ndarray]:
        x, w, starts, output = super().arrays(rng, m)
        scale = np.array([self.k**-0.5 if self.has_scale else 1], np.float32)
        return [x, (w / scale).astype(self.code_dtype), *[scale] * self.has_scale, starts, output]

    def reference(self, arrays: Sequence[np.ndarray]) -> np.ndarray:
        x, w, *scales, starts, output = arrays
        unscaled = super().reference([x, w, starts, output])
        return unscaled * scales[0].astype(x.dtype) if scales else unscaled


def _format_of(form: ExpertsForm) -> Quantization | None:
    if form.bits is None:
        return Unquantized("experts", form.dtype, "NK")
    if form.word_dtype != "uint32":
        return None
    return GroupQuantization("experts", form.dtype, "NK", form.bits, form.group_size)
