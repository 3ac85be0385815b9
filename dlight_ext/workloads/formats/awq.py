"""AutoAWQ's layout: 4-bit codes and zero points, packed along N in an interleaved order."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from tvm import te, topi

from dlight_ext.errors import InputError
from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import base
from dlight_ext.workloads.formats.base import Quantization, Size, StoredTensor, Unquantized

_SHIFTS = (0, 16, 4, 20, 8, 24, 12, 28)


@dataclass(frozen=True)
class AwqQuantization(Quantization):
    """Weight = (code - zero) * scale, with a zero point and a scale for each group.

    `quantize` rounds to nearest. It does not run AWQ's activation-aware search.
    """

    group_size: int = 128

    def for_embedding(self) -> Quantization:
        return Unquantized(self.name, self.dtype, "NK")

    def tensors(self, n: Size, k: int) -> tuple[StoredTensor, ...]:
        if not isinstance(n, int) or n % 8:
            raise InputError(f"{self.name} needs N to be a fixed multiple of 8, not {n}")
        groups = -(-k // self.group_size)
        return (
            StoredTensor("qweight", (k, n // 8), "uint32"),
            StoredTensor("qzeros", (groups, n // 8), "uint32"),
            StoredTensor("scales", (groups, n), self.dtype),
        )

    def quantize(self, weight: np.ndarray) -> tuple[np.ndarray, ...]:
        n, k = weight.shape
        groups = base.in_groups(weight.astype(np.float32), self.group_size)
        low, high = groups.min(axis=2, initial=0), groups.max(axis=2, initial=0)
        scale = ((high - low) / 15).astype(self.dtype)
        step = np.where(scale == 0, 1, scale.astype(np.float32))
        zero = np.clip(np.rint(-low / step), 0, 15)
        codes = np.clip(np.rint(groups / step[:, :, None]) + zero[:, :, None], 0, 15)
        words = base.pack_bits(codes.reshape(n, -1)[:, :k].T, _SHIFTS, "uint32")
        stored = (words, base.pack_bits(zero.T, _SHIFTS, "uint32"), scale.T)
        return tuple(np.ascontiguousarray(part) for part in stored)

    def reference(self, stored: Sequence[np.ndarray], k: int) -> np.ndarray:
        codes, zero = (base.unpack_bits(part, _SHIFTS, 4).T for part in stored[:2])
        scale = base.spread(stored[2].T, self.group_size, k)
        return (codes - base.spread(zero, self.group_size, k)) * scale

    def dequantize(self, stored: Sequence[te.Tensor], n: Size, k: int) -> te.Tensor:
        def unpacked(words: te.Tensor) -> te.Tensor:
            def code(row: tirx.Var, column: tirx.Var) -> tirx.Expr:
                shift = (column % 8 % 2 * 4 + column % 8 // 2) * 4
                return base.bit_field(words(row, column // 8), shift, 4).astype(self.dtype)

            return topi.transpose(te.compute(base.extents(words.shape[0], n), code))

        codes, zero, scale = unpacked(stored[0]), unpacked(stored[1]), topi.transpose(stored[2])

        def weight(column: tirx.Var, depth: tirx.Var) -> tirx.Expr:
            group = depth // self.group_size
            return (codes[column, depth] - zero[column, group]) * scale[column, group]

        return te.compute(base.extents(n, k), weight, name="dequantize")
