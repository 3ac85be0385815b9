"""A linear with a norm before it or a gate after it, as one function."""

from dataclasses import dataclass

import numpy as np
from tvm import te, topi

from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.formats.base import extents
from dlight_ext.workloads.linear import LinearWorkload
from dlight_ext.workloads.linear_op import linear

EPSILON = 1e-5


@dataclass(frozen=True)
class Fused(LinearWorkload):
    """`n` counts the matrix's columns. Rows take turns: normal, of one sign, and with outliers."""

    norm: bool = True
    gate: bool = True

    def prim_func(self):
        format, dtype = self.quantization, self.quantization.dtype
        leading = [tirx.Var(it, "int64") if isinstance(it, str) else it for it in self.leading]
        stored = [tensor.placeholder() for tensor in format.tensors(self.n, self.k)]
        x = te.placeholder(extents(*leading, self.k), dtype, "x")
        gain = te.placeholder(extents(self.k), dtype, "gain")
        rows = topi.nn.rms_norm(x, gain, [len(leading)], EPSILON) if self.norm else x
        y = linear(format, stored, rows, self.n, dtype)
        if self.gate:
            gate, up = topi.split(y, 2, len(leading))
            y = gate * topi.sigmoid(gate) * up
        return te.create_prim_func([*stored, x, gain, y])

    def arrays(self, rng, m=128):
        *stored, x, y = super().arrays(rng, m)
        rows = x.reshape(-1, self.k).astype(np.float32)
        rows[1::3] = abs(rows[1::3])
        rows[2::3, rng.integers(self.k, size=2)] *= 50 if self.norm else 8
        if self.norm:  # Its squares overflow float16, or underflow it.
            rows *= rng.choice([0.004, 1, 200], (len(rows), 1))
        gain = rng.uniform(0.5, 1.5, self.k).astype(x.dtype)
        y = y[..., : self.n // 2].copy() if self.gate else y
        return [*stored, rows.reshape(x.shape).astype(x.dtype), gain, y]

    def outline(self, m):
        return self.arrays(np.random.default_rng(0), m)

    def reference(self, arrays):
        x, gain = (it.astype(np.float64) for it in arrays[-3:-1])
        if self.norm:
            x = x / np.sqrt(np.mean(x * x, -1, keepdims=True) + EPSILON) * gain
        y = x @ self.quantization.reference(arrays[:-3], self.k).T
        if not self.gate:
            return y
        gate, up = np.split(y, 2, -1)
        return gate * (1 + np.tanh(gate / 2)) / 2 * up


def fused(quantization, n, k, *args, **kwargs):
    return Fused(get_quantization(quantization), n, k, *args, **kwargs)
