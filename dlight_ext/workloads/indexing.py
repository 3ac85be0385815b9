"""A gather or a scatter-add as the PrimFunc that Dlight is handed, with data and a reference."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from tvm import relax
from tvm.target import Target

from dlight_ext.targets import parse_target
from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import Quantization
from dlight_ext.workloads.kinds import Shape, Workload
from dlight_ext.workloads.llama.kernels import embedding


@dataclass(frozen=True)
class IndexWorkload(Workload):
    """A table of `n` rows and `k` columns, and a symbolic number of int32 indices.

    `kernel` is `take`, which decodes the table if it is quantized, `take_backward` or
    `scatter_add`. The last two use the format's activation type alone. `target` matters to
    `scatter_add` only, which TVM legalizes with threads for a GPU.
    """

    kernel: str
    quantization: Quantization
    n: int
    k: int
    target: str = "llvm"

    @classmethod
    def of(cls, kernel: str, quantization: Quantization, shape: Shape, target: Target) -> Self:
        return cls(kernel, quantization, shape[1], shape[2], str(target))

    def prim_func(self) -> tirx.PrimFunc:
        if self.kernel == "take":
            return embedding(self.quantization.for_embedding(), self.n, self.k)
        m, dtype = tirx.Var("m", "int64"), self.quantization.dtype
        table = relax.Var("table", relax.TensorType([self.n, self.k], dtype))
        updates = relax.Var("updates", relax.TensorType([m, self.k], dtype))
        if self.kernel == "take_backward":
            indices = relax.Var("indices", relax.TensorType([m], "int32"))
            call = relax.op.grad.take_backward(updates, table, indices, axis=0)
        else:
            indices = relax.Var("indices", relax.TensorType([m, 1], "int32"))
            call = relax.op.scatter_nd(table, indices, updates, "add")
        builder = relax.BlockBuilder()
        with builder.function("main", list(call.args)):
            builder.emit_func_output(call)
        with parse_target(self.target):
            functions = relax.transform.LegalizeOps()(builder.get()).functions.values()
        return next(func for func in functions if isinstance(func, tirx.PrimFunc))

    def arrays(self, rng: np.random.Generator, m: int = 128) -> list[np.ndarray]:
        """Random arguments with `m` uniform indices, and an output full of NaN."""
        dtype = self.quantization.dtype
        table = rng.standard_normal((self.n, self.k), np.float32)
        indices = rng.integers(0, self.n, m, np.int32)
        if self.kernel == "take":
            stored = self.quantization.for_embedding().quantize(table)
            return [*stored, indices, np.full((m, self.k), np.nan, dtype)]
        updates = rng.standard_normal((m, self.k), np.float32).astype(dtype)
        out = np.full(table.shape, np.nan, dtype)
        if self.kernel == "take_backward":
            return [updates, table.astype(dtype), indices, out]
        return [table.astype(dtype), indices[:, None], updates, out]

    def reference(self, arrays: Sequence[np.ndarray]) -> np.ndarray:
        """The output for these arguments, in float64."""
        if self.kernel == "take":
            *stored, indices, _ = arrays
            return self.quantization.for_embedding().reference(stored, self.k)[indices]
        if self.kernel == "take_backward":
            updates, _, indices, _ = arrays
            total = np.zeros((self.n, self.k))
        else:
            table, indices, updates, _ = arrays
            total = table.astype(np.float64)
        np.add.at(total, indices.reshape(-1), updates.astype(np.float64))
        return total

    def units(self, m: int) -> int:
        return m * self.k

    def updates(self, m: int) -> float:
        return 0 if self.kernel == "take" else m / self.n

    def shares_read(self, arrays: Sequence[np.ndarray]) -> dict[int, float]:
        if self.kernel == "take":
            return dict.fromkeys(range(len(arrays) - 2), len(np.unique(arrays[-2])) / self.n)
        return {1: 0} if self.kernel == "take_backward" else {}  # It needs only the table's shape.

    def variants(self, m: int) -> dict[str, dict[str, Any]]:
        return {strategy: {"scatter": strategy} for strategy in ("direct", "cached", "sorted")}
