"""MLC-LLM's group quantization: codes packed in 32-bit words, and one scale per group."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from tvm import te

from dlight_ext.errors import InputError
from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import base
from dlight_ext.workloads.formats.base import Quantization, Size, StoredTensor


@dataclass(frozen=True)
class GroupQuantization(Quantization):
    """Weight = (code - zero) * scale, with the first weight in a word's low bits.

    A `group_size` of None gives each output channel a single scale.
    """

    bits: int
    group_size: int | None

    def __post_init__(self) -> None:
        if not 2 <= self.bits <= 8:
            raise InputError(f"codes have 2 to 8 bits, not {self.bits}")
        if self.group_size is not None and self.group_size < 1:
            raise InputError(f"a group holds at least one weight, not {self.group_size}")

    @property
    def zero(self) -> int:
        return 2 ** (self.bits - 1) - 1

    @property
    def _shifts(self) -> range:
        return range(0, 32 - self.bits + 1, self.bits)

    def tensors(self, n: Size, k: int) -> tuple[StoredTensor, ...]:
        group = self.group_size or k
        groups = -(-k // group)
        words = -(-groups * group // len(self._shifts))
        return (
            StoredTensor("q_weight", base.in_layout(self.layout, n, words), "uint32"),
            StoredTensor("q_scale", base.in_layout(self.layout, n, groups), self.dtype),
        )

    def quantize(self, weight: np.ndarray) -> tuple[np.ndarray, ...]:
        # Every step rounds as in MLC-LLM's converter: to the model's type, except that TVM
        # computes bfloat16 in float32 and rounds only its outputs. KN's output is a transposed
        # copy of the scales, so there the codes come from scales that were never rounded.
        working = "float32" if self.dtype == "bfloat16" else self.dtype
        n, k = weight.shape
        groups = base.in_groups(weight.astype(self.dtype), self.group_size or k).astype(working)
        zero = np.array(self.zero, working)
        unrounded = np.abs(groups).max(axis=2) / zero
        scale = unrounded.astype(self.dtype)
        divisor = unrounded if self.layout == "KN" else scale.astype(working)
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            rounded = np.rint(groups / divisor[:, :, None] + zero)
        codes = np.clip(np.nan_to_num(rounded.astype(np.float32)), 0, 2 * self.zero).reshape(n, -1)
        codes[:, k:] = 0
        stored = (base.pack_bits(codes, self._shifts, "uint32"), scale)
        return tuple(np.ascontiguousarray(base.laid_out(self.layout, part)) for part in stored)

    def reference(self, stored: Sequence[np.ndarray], k: int) -> np.ndarray:
        words, scale = (base.laid_out(self.layout, part) for part in stored)
        codes = base.unpack_bits(words, self._shifts, self.bits)[:, :k].astype(np.float64)
        return (codes - self.zero) * base.spread(scale, self.group_size or k, k)

    def dequantize(self, stored: Sequence[te.Tensor], n: Size, k: int) -> te.Tensor:
        words, scale = stored
        per_word = len(self._shifts)
        shape = base.extents(*base.in_layout(self.layout, n, k))

        def at(tensor: te.Tensor, index: Sequence[tirx.Var], step: int) -> tirx.Expr:
            column, depth = base.in_layout(self.layout, *index)
            return tensor(*base.in_layout(self.layout, column, depth // step))

        def code(*index: tirx.Var) -> tirx.Expr:
            shift = index[self.layout.index("K")] % per_word * self.bits
            return base.bit_field(at(words, index, per_word), shift, self.bits).astype(self.dtype)

        codes = te.compute(shape, code, name="compute")
        zero = tirx.const(self.zero, self.dtype)
        return te.compute(
            shape,
            lambda *index: (codes(*index) - zero) * at(scale, index, self.group_size or k),
            name="dequantize",
        )
