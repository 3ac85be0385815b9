"""The INT4, INT5 and INT6 tensors of ExecuTorch's CUDA backend.

Their steps are float16 whatever the activations are, and weights are worked out in float32.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from tvm import te

from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import base, planar
from dlight_ext.workloads.formats.base import Quantization, Size, StoredTensor
from dlight_ext.workloads.formats.planar import BLOCK, PlanarQuantization


@dataclass(frozen=True)
class ExecuTorchAffine(PlanarQuantization):
    """INT5 in the planar layout, and INT4 in the same without `qh`."""

    _WIDTHS = (4, 5)
    _step_dtype, _working_dtype = "float16", "float32"


@dataclass(frozen=True)
class ExecuTorchInt6(Quantization):
    """Weight = (code - 32) * scale, where a group's scale is a signed byte times a step.

    `ql` is the planar formats' own, and `_high_bits` says where `qh` has a code's top two bits.
    """

    bits, group_size = 6, 16

    def tensors(self, n: Size, k: int) -> tuple[StoredTensor, ...]:
        padded = k + -k % 32
        return (
            StoredTensor("ql", (n, padded // 2), "uint8"),
            StoredTensor("qh", (n, padded // 4), "uint8"),
            StoredTensor("scale", (n, padded // self.group_size), "int8"),
            StoredTensor("steps", (n, -(-k // BLOCK)), "float16"),
        )

    def quantize(self, weight: np.ndarray) -> tuple[np.ndarray, ...]:
        padded = base.in_groups(weight.astype(np.float32), 32).reshape(len(weight), -1)
        largest = np.abs(base.in_groups(padded, self.group_size)).max(axis=2) / 31
        scale, steps = planar.in_two_levels(largest, self.group_size, "int8", "float16", np.ceil)
        divisor = self._scales(scale, steps, padded.shape[1])
        codes = np.rint(padded / np.where(divisor == 0, 1, divisor) + 32).astype(np.uint8)
        high = np.zeros((len(weight), padded.shape[1] // 4), np.uint8)
        byte, shift = _high_bits(np.arange(padded.shape[1]))
        np.bitwise_or.at(high.T, byte, (codes >> 4 << shift.astype(np.uint8)).T)
        return base.pack_bits(codes & 15, (0, 4), "uint8"), high, scale, steps

    def reference(self, stored: Sequence[np.ndarray], k: int) -> np.ndarray:
        byte, shift = _high_bits(np.arange(k))
        codes = base.unpack_bits(stored[0], (0, 4), 4)[:, :k] + 16 * (
            stored[1][:, byte] >> shift & 3
        )
        return (codes - 32.0) * self._scales(stored[2], stored[3], k)

    def dequantize(self, stored: Sequence[te.Tensor], n: Size, k: int) -> te.Tensor:
        low_plane, high_plane, scale, steps = stored

        def weight(column: tirx.Var, depth: tirx.Var) -> tirx.Expr:
            byte, shift = _high_bits(depth)
            low = base.bit_field(low_plane(column, depth // 2).astype("uint32"), depth % 2 * 4, 4)
            high = base.bit_field(high_plane(column, byte).astype("uint32"), shift, 2)
            code = (low | high << tirx.const(4, "uint32")).astype("float32")
            step = steps(column, depth // BLOCK).astype("float32")
            factor = scale(column, depth // self.group_size).astype("float32") * step
            return ((code - 32) * factor).astype(self.dtype)

        return te.compute(base.extents(n, k), weight, name="dequantize")

    def _scales(self, scale: np.ndarray, steps: np.ndarray, k: int) -> np.ndarray:
        return base.spread(scale, self.group_size, k) * base.spread(steps, BLOCK, k)


def _high_bits(k: Size) -> tuple[Size, Size]:
    """Their byte and shift. Each 32 weights have four bytes for even k, then four for odd k."""
    return k // 32 * 8 + k % 2 * 4 + k % 32 // 8, k % 8 // 2 * 2
