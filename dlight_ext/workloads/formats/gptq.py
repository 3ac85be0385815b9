"""GPTQ's checkpoints: 4-bit codes packed along K, and zero points, less one, packed along N."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from tvm import te

from dlight_ext.errors import InputError
from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import base
from dlight_ext.workloads.formats.base import Quantization, Size, StoredTensor, Unquantized

_SHIFTS = tuple(range(0, 32, 4))


@dataclass(frozen=True)
class GptqQuantization(Quantization):
    """Weight = (code - (zero + 1) % 16) * scale. With `act_order`, `g_idx` names each k's group.

    `quantize` rounds to nearest, and orders K by the weights' own size. GPTQ's search and its
    order need activations.
    """

    act_order: bool
    group_size: int = 128
    bits = 4

    def for_embedding(self) -> Quantization:
        return Unquantized(self.name, self.dtype, "NK")

    def tensors(self, n: Size, k: int) -> tuple[StoredTensor, ...]:
        if not isinstance(n, int) or n % 8:
            raise InputError(f"{self.name} needs N to be a fixed multiple of 8, not {n}")
        groups = -(-k // self.group_size)
        return (
            StoredTensor("qweight", (-(-k // 8), n), "uint32"),
            StoredTensor("qzeros", (groups, n // 8), "uint32"),
            StoredTensor("scales", (groups, n), self.dtype),
            *[StoredTensor("g_idx", (k,), "int32")] * self.act_order,
        )

    def quantize(self, weight: np.ndarray) -> tuple[np.ndarray, ...]:
        weight, k = weight.astype(np.float32), weight.shape[1]
        order = np.argsort(-np.abs(weight).sum(axis=0)) if self.act_order else np.arange(k)
        group = (np.argsort(order) // self.group_size).astype(np.int32)
        groups = base.in_groups(weight[:, order], self.group_size)
        low, high = groups.min(axis=2, initial=0), groups.max(axis=2, initial=0)
        # Other loaders disagree on a zero point of 0.
        scale = np.maximum((high - low) / 15, high / 14).astype(self.dtype)
        step = np.where(scale == 0, 1, scale.astype(np.float32))
        zero = np.clip(np.rint(-low / step), 1, 15)
        codes = np.clip(np.rint(weight / step[:, group]) + zero[:, group], 0, 15)
        words, zeros = (base.pack_bits(it, _SHIFTS, "uint32") for it in (codes, zero.T - 1))
        return tuple(
            map(np.ascontiguousarray, (words.T, zeros, scale.T, *[group] * self.act_order))
        )

    def reference(self, stored: Sequence[np.ndarray], k: int) -> np.ndarray:
        group = stored[3] if self.act_order else np.arange(k) // self.group_size
        codes, zero = (base.unpack_bits(it, _SHIFTS, 4) for it in (stored[0].T, stored[1]))
        return (codes[:, :k] - (zero[group].T + 1.0) % 16) * stored[2].astype(np.float64)[group].T

    def dequantize(self, stored: Sequence[te.Tensor], n: Size, k: int) -> te.Tensor:
        words, zeros, scales = stored[:3]

        def weight(depth: tirx.Var, column: tirx.Var) -> tirx.Expr:
            group = stored[3](depth) if self.act_order else depth // self.group_size
            code = base.bit_field(words(depth // 8, column), depth % 8 * 4, 4).astype(self.dtype)
            zero = base.bit_field(zeros(group, column // 8), column % 8 * 4, 4)
            point = tirx.bitwise_and(zero + tirx.const(1, "uint32"), tirx.const(15, "uint32"))
            return (code - point.astype(self.dtype)) * scales(group, column)

        return te.compute(base.extents(k, n), weight, name="dequantize")


@dataclass(frozen=True)
class SortedGptq(GptqQuantization):
    """Act-order with K sorted by group once, and activations read in that `order`.

    Groups are then runs again, which spares a lookup for every weight.
    """

    act_order: bool = False

    def tensors(self, n: Size, k: int) -> tuple[StoredTensor, ...]:
        return (*super().tensors(n, k), StoredTensor("order", (k,), "int32"))

    def from_act_order(self, stored: Sequence[np.ndarray]) -> tuple[np.ndarray, ...]:
        """From a checkpoint's `qweight`, `qzeros`, `scales` and `g_idx`. No weight changes."""
        words, zeros, scales, group = stored
        order = np.argsort(group, kind="stable").astype(np.int32)
        if (group[order] != np.arange(len(order)) // self.group_size).any():
            raise InputError(f"{self.name} needs g_idx to name groups of {self.group_size}")
        codes = base.unpack_bits(words.T, _SHIFTS, 4)[:, order]
        return (
            np.ascontiguousarray(base.pack_bits(codes, _SHIFTS, "uint32").T),
            zeros,
            scales,
            order,
        )

    def quantize(self, weight: np.ndarray) -> tuple[np.ndarray, ...]:
        unsorted = GptqQuantization(self.name, self.dtype, self.layout, True, self.group_size)
        return self.from_act_order(unsorted.quantize(weight))

    def reference(self, stored: Sequence[np.ndarray], k: int) -> np.ndarray:
        in_order = super().reference(stored, k)
        matrix = np.zeros_like(in_order)
        np.add.at(matrix.T, stored[3], in_order.T)
        return matrix

    def activation_index(self, stored: Sequence[te.Tensor], k: tirx.Expr) -> tirx.Expr:
        return stored[3](k)
