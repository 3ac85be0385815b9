"""Linears whose rows and weights are both float8, with data and a reference."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np
from tvm import te

from dlight_ext.errors import InputError
from dlight_ext.pipeline.block_scaled import BlockScaled
from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import Quantization, get_quantization
from dlight_ext.workloads.formats.base import extents
from dlight_ext.workloads.kinds import Shape, Workload
from dlight_ext.workloads.linear import LinearWorkload

E4M3 = "float8_e4m3fn"


@dataclass(frozen=True)
class _Float8Linear(Workload):
    """`quantization` has only the output's type."""

    quantization: Quantization
    n: int
    k: int
    format_name: ClassVar[str]
    row_period = LinearWorkload.row_period
    is_steered = False

    @classmethod
    def of(cls, kernel: str, quantization: Quantization, shape: Shape, target: object) -> Self:
        if quantization.is_quantized:
            raise InputError(
                f"--kernel {kernel} has float8 weights, so --quantization names only the type of "
                "its result: use q0f16, q0bf16 or q0f32"
            )
        name = f"{cls.format_name} to {quantization.dtype}"
        return cls(replace(quantization, name=name), shape[1], shape[2])

    def arrays(self, rng: np.random.Generator, m: int = 128) -> list[np.ndarray]:
        x, w = (rng.standard_normal((it, self.k), np.float32).astype(E4M3) for it in (m, self.n))
        return [
            *self._with_scales(rng, x, w),
            np.full((m, self.n), np.nan, self.quantization.dtype),
        ]

    def units(self, m: int) -> int:
        return self.n * self.k

    def macs(self, m: int) -> int:
        return m * self.n * self.k

    def for_cublas(self) -> LinearWorkload:
        return LinearWorkload(get_quantization("q0f16"), self.n, self.k)

    @abstractmethod
    def _with_scales(
        self, rng: np.random.Generator, x: np.ndarray, w: np.ndarray
    ) -> list[np.ndarray]:
        """The inputs, such that the results have about unit variance."""


class PerTensorLinear(_Float8Linear):
    format_name = "e4m3"

    def prim_func(self) -> tirx.PrimFunc:
        return per_tensor(self.n, self.k, E4M3, E4M3, self.quantization.dtype)

    def reference(self, arrays: Sequence[np.ndarray]) -> np.ndarray:
        x, w, scale = (it.astype(np.float64) for it in arrays[:-1])
        return x @ w.T * scale

    def _with_scales(
        self, rng: np.random.Generator, x: np.ndarray, w: np.ndarray
    ) -> list[np.ndarray]:
        return [x, w, np.array([self.k**-0.5], np.float32)]


class BlockScaledLinear(_Float8Linear):
    format_name = "e4m3 in blocks"

    def prim_func(self) -> tirx.PrimFunc:
        return self._product.linear()

    def reference(self, arrays: Sequence[np.ndarray]) -> np.ndarray:
        return block_scaled_reference(self._product, *arrays[:-1])

    def _with_scales(
        self, rng: np.random.Generator, x: np.ndarray, w: np.ndarray
    ) -> list[np.ndarray]:
        x_scale = rng.uniform(1, 2, (len(x), self._product.blocks[1]))
        w_scale = rng.uniform(0.5, 1, self._product.blocks) / self.k**0.5
        return [x, x_scale.astype(np.float32), w, w_scale.astype(np.float32)]

    @property
    def _product(self) -> BlockScaled:
        return BlockScaled(self.n, self.k, out_dtype=self.quantization.dtype)


def per_tensor(
    n: int, k: int, x_dtype: str, w_dtype: str, out_dtype: str = "float16"
) -> tirx.PrimFunc:
    """As MLC-LLM writes it. Parameters: the rows, the weights, their one scale, the output."""
    m, r = tirx.Var("m", "int64"), te.reduce_axis(extents(0, k), "k")
    x, w = te.placeholder(extents(m, k), x_dtype, "x"), te.placeholder(extents(n, k), w_dtype, "w")
    scale = te.placeholder(extents(1), "float32", "scale")
    sums = te.compute(
        extents(m, n),
        lambda i, j: te.sum(x[i, r].astype("float32") * w[j, r].astype("float32"), r),
        "sums",
    )
    y = te.compute(extents(m, n), lambda i, j: (sums[i, j] * scale[0]).astype(out_dtype), "y")
    return te.create_prim_func([x, w, scale, y])


def block_scaled_reference(
    product: BlockScaled, x: np.ndarray, x_scale: np.ndarray, w: np.ndarray, w_scale: np.ndarray
) -> np.ndarray:
    rows = x.astype(np.float64) * x_scale.repeat(product.block_k, 1)[:, : product.k]
    scales = w_scale.repeat(product.block_n, 0).repeat(product.block_k, 1)
    return rows @ (w.astype(np.float64) * scales[: product.n, : product.k]).T
