"""One linear layer as the PrimFunc that MLC-LLM hands to Dlight, with data and a reference."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

import numpy as np
from tvm import te, topi

from dlight_ext import tir
from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import Quantization, get_quantization
from dlight_ext.workloads.formats.base import Size, extents
from dlight_ext.workloads.kinds import Shape, Workload
from dlight_ext.workloads.linear_op import linear

Epilogue = Literal["none", "bias", "residual", "silu", "float32"]
_SHORT_QUERY_ROWS = 16


@dataclass(frozen=True)
class LinearWorkload(Workload):
    """`activations[*leading, K]` times a stored weight matrix, then an elementwise epilogue.

    A string among `leading` names a symbolic size. With `symbolic_n`, the function leaves N
    symbolic, as an lm_head does, and `n` sizes the sample data alone.
    """

    quantization: Quantization
    n: int
    k: int
    leading: tuple[int | str, ...] = (1, "m")
    epilogue: Epilogue = "none"
    symbolic_n: bool = False
    row_period = 17  # Prime, so that a row that is off by a tile does not land on an equal one.
    is_steered = False

    @classmethod
    def of(cls, kernel: str, quantization: Quantization, shape: Shape, target: object) -> Self:
        return cls(quantization, shape[1], shape[2])

    def prim_func(self) -> tirx.PrimFunc:
        """Parameters: the stored weights, the activations, the epilogue's operand, the output."""
        quantization = self.quantization
        symbols = {name: tirx.Var(name, "int64") for name in self.leading if isinstance(name, str)}
        leading = [symbols[size] if isinstance(size, str) else size for size in self.leading]
        n = tirx.Var("n", "int64") if self.symbolic_n else self.n
        stored = [tensor.placeholder() for tensor in quantization.tensors(n, self.k)]
        x = te.placeholder(extents(*leading, self.k), quantization.dtype, "x")
        shapes = self._operand_shapes(leading, n)
        operands = [te.placeholder(extents(*s), quantization.dtype, self.epilogue) for s in shapes]
        y = linear(quantization, stored, x, n, quantization.dtype)
        if operands:
            y = topi.add(y, operands[0])
        elif self.epilogue == "silu":
            y = topi.multiply(y, topi.sigmoid(y))
        elif self.epilogue == "float32":
            y = topi.cast(y, "float32")
        return te.create_prim_func([*stored, x, *operands, y])

    def arrays(self, rng: np.random.Generator, m: int = 128) -> list[np.ndarray]:
        """Random arguments with every symbolic leading size at `m`, and an output full of NaN."""
        dtype = self.quantization.dtype
        leading = [m if isinstance(size, str) else size for size in self.leading]
        weight = rng.standard_normal((self.n, self.k), np.float32) / np.float32(self.k**0.5)
        shapes = [(*leading, self.k), *self._operand_shapes(leading, self.n)]
        output_dtype = "float32" if self.epilogue == "float32" else dtype
        return [
            *self.quantization.quantize(weight),
            *(rng.standard_normal(shape, np.float32).astype(dtype) for shape in shapes),
            np.full((*leading, self.n), np.nan, output_dtype),
        ]

    def reference(self, arrays: Sequence[np.ndarray]) -> np.ndarray:
        """The output for these arguments, in float64."""
        stored = len(self.quantization.tensors(self.n, self.k))
        x, *operands = (array.astype(np.float64) for array in arrays[stored:-1])
        y = x @ self.quantization.reference(arrays[:stored], self.k).T
        if self.epilogue == "silu":
            return y * 0.5 * (1 + np.tanh(y / 2))
        return y + operands[0] if operands else y

    def units(self, m: int) -> int:
        return self.n * self.k

    def macs(self, m: int) -> int:
        return m * self.n * self.k

    @property
    def weight_arrays(self) -> int:
        return len(self.quantization.tensors(self.n, self.k))

    def outline(self, m: int) -> list[np.ndarray]:
        def size(extent: tir.Expr) -> int:
            return tir.constant(extent) or (self.n if extent.name == "n" else m)

        params = self.prim_func().params
        return [np.zeros(list(map(size, param.shape)), str(param.dtype)) for param in params]

    def variants(self, m: int) -> dict[str, dict[str, Any]]:
        values = ("off", "on") if m > _SHORT_QUERY_ROWS else ()
        return {f"stream_k_{value}": {"stream_k": value} for value in values}

    def for_cublas(self) -> Self:
        return replace(self, quantization=get_quantization("q0f16"))

    def _operand_shapes(self, leading: Sequence[Size], n: Size) -> list[tuple[Size, ...]]:
        return {"bias": [(n,)], "residual": [(*leading, n)]}.get(self.epilogue, [])
