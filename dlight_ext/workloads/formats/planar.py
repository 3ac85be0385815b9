"""Planar INT5 and INT6: low nibbles in one array, the bits above them in another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from tvm import te

from dlight_ext.errors import InputError
from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import base
from dlight_ext.workloads.formats.base import Quantization, Size, StoredTensor

_LOW_SHIFTS = (0, 4)
# The weights that share one step, which scales their groups' 8-bit scales and zero points.
BLOCK = 256


@dataclass(frozen=True)
class PlanarQuantization(Quantization):
    """Weight = (code - zero) * scale. A group's zero and scale are each a byte times a step.

    K is padded to whole groups. `ql` has the codes' low nibbles, even k in the low half of a byte.
    With 5 bits, a byte of `qh` has the fifth bits of weights 0, 2, 4, 6, and then of 1, 3, 5, 7.
    With 6, a word of `qh` has the top two bits of its weight k at bit
    `8 * (k % 8 // 2) + 4 * (k // 8) + 2 * (k % 2)`.
    """

    bits: int

    _WIDTHS = (5, 6)

    def __post_init__(self) -> None:
        if self.bits not in self._WIDTHS or self.layout != "NK":
            widths = " or ".join(map(str, self._WIDTHS))
            raise InputError(f"planar formats are NK with {widths} bits, not {self}")

    @property
    def group_size(self) -> int:
        return 16 if self.bits == 6 else 32

    @property
    def _step_dtype(self) -> str:
        return self.dtype

    @property
    def _working_dtype(self) -> str:
        return self.dtype

    def tensors(self, n: Size, k: int) -> tuple[StoredTensor, ...]:
        groups, blocks = -(-k // self.group_size), -(-k // BLOCK)
        padded, (per_word, word) = groups * self.group_size, high_plane(self.bits)
        return (
            StoredTensor("ql", (n, padded // 2), "uint8"),
            *[StoredTensor("qh", (n, padded // per_word), word)] * (self.bits > 4),
            StoredTensor("scale", (n, groups), "uint8"),
            StoredTensor("scale_step", (n, blocks), self._step_dtype),
            StoredTensor("zero", (n, groups), "uint8"),
            StoredTensor("zero_step", (n, blocks), self._step_dtype),
        )

    def quantize(self, weight: np.ndarray) -> tuple[np.ndarray, ...]:
        largest = 2**self.bits - 1
        groups = base.in_groups(weight.astype(np.float32), self.group_size)
        low, high = groups.min(axis=2, initial=0), groups.max(axis=2, initial=0)
        scale_parts = self._in_two_levels((high - low) / largest, np.ceil)
        scale = self._per_group(*scale_parts)
        scale[scale == 0] = 1
        zero_parts = self._in_two_levels(np.minimum(-low / scale, largest), np.rint)
        levels = groups / scale[:, :, None] + self._per_group(*zero_parts)[:, :, None]
        codes = np.clip(np.rint(levels), 0, largest).astype(np.uint8).reshape(len(weight), -1)
        planes = [base.pack_bits(codes & 15, _LOW_SHIFTS, "uint8")]
        if self.bits > 4:
            word = high_plane(self.bits)[1]
            planes.append(base.pack_bits(codes >> 4, high_shifts(self.bits), word))
        return *planes, *scale_parts, *zero_parts

    def reference(self, stored: Sequence[np.ndarray], k: int) -> np.ndarray:
        codes = base.unpack_bits(stored[0], _LOW_SHIFTS, 4)
        if self.bits > 4:
            codes = codes + 16 * base.unpack_bits(stored[1], high_shifts(self.bits), self.bits - 4)
        scale, zero = (
            base.spread(self._per_group(*parts), self.group_size, k)
            for parts in (stored[-4:-2], stored[-2:])
        )
        return (codes[:, :k] - zero) * scale

    def dequantize(self, stored: Sequence[te.Tensor], n: Size, k: int) -> te.Tensor:
        dtype = self._working_dtype

        def weight(column: tirx.Var, depth: tirx.Var) -> tirx.Expr:
            # Widened first, because stock's CUDA matmul cannot shift vectors of bytes.
            code = base.bit_field(stored[0](column, depth // 2).astype("uint32"), depth % 2 * 4, 4)
            if self.bits > 4:
                code = code | high_bits(stored[1], self.bits, column, depth)
            scale, zero = (
                byte[column, depth // self.group_size].astype(dtype)
                * step[column, depth // BLOCK].astype(dtype)
                for byte, step in (stored[-4:-2], stored[-2:])
            )
            return ((code.astype(dtype) - zero) * scale).astype(self.dtype)

        return te.compute(base.extents(n, k), weight, name="dequantize")

    def _in_two_levels(self, values: np.ndarray, round: np.ufunc) -> tuple[np.ndarray, np.ndarray]:
        return in_two_levels(values, self.group_size, "uint8", self._step_dtype, round)

    def _per_group(self, codes: np.ndarray, step: np.ndarray) -> np.ndarray:
        return codes * base.spread(step, BLOCK // self.group_size, codes.shape[1])


def high_plane(bits: int) -> tuple[int, str]:
    """How many weights share one word of `qh`, and its type."""
    return (8, "uint8") if bits == 5 else (16, "uint32")


def high_shifts(bits: int) -> list[int]:
    return [_high_shift(bits, k) for k in range(high_plane(bits)[0])]


def high_bits(plane: te.Tensor, bits: int, column: tirx.Var, depth: tirx.Var) -> tirx.Expr:
    """A code's bits from `qh`, in their place above its low nibble."""
    word = plane(column, depth // high_plane(bits)[0]).astype("uint32")
    return base.bit_field(word, _high_shift(bits, depth), bits - 4) << tirx.const(4, "uint32")


def _high_shift(bits: int, k: Size) -> Size:
    if bits == 5:
        return k % 2 * 4 + k % 8 // 2
    # One shift and mask puts four codes' high bits over their four low nibbles.
    return k % 8 // 2 * 8 + k % 16 // 8 * 4 + k % 2 * 2


def in_two_levels(
    values: np.ndarray, group_size: int, byte: str, dtype: str, round: np.ufunc
) -> tuple[np.ndarray, np.ndarray]:
    """Values that are not negative as a byte for each group, and a step for each block."""
    per_block, largest = BLOCK // group_size, np.iinfo(byte).max
    exact = base.in_groups(values, per_block).max(axis=2) / largest
    step = base.rounded_up(exact, dtype)
    divisor = base.spread(np.where(exact == 0, 1, step), per_block, values.shape[1])
    return np.minimum(round(values / divisor), largest).astype(byte), step
