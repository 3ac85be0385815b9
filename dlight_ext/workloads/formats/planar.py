"""Planar INT5 and INT6: low nibbles in one array, the bits above them in another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from tvm import te, tirx

from dlight_ext.errors import InputError
from dlight_ext.workloads.formats import base
from dlight_ext.workloads.formats.base import Quantization, Size, StoredTensor

_LOW_SHIFTS = (0, 4)
# The weights that share one step, which scales their groups' 8-bit scales and zero points.
_BLOCK = 256
_LARGEST_BYTE = 255


@dataclass(frozen=True)
class PlanarQuantization(Quantization):
    """Weight = (code - zero) * scale. A group's zero and scale are each a byte times a step.

    docs/rules.md gives the layouts.
    """

    bits: int

    def __post_init__(self) -> None:
        if self.bits not in (5, 6) or self.layout != "NK":
            raise InputError(f"planar formats are NK with 5 or 6 bits, not {self}")

    @property
    def group_size(self) -> int:
        return 32 if self.bits == 5 else 16

    @property
    def _high_plane(self) -> tuple[int, str]:
        """How many weights share one of its words, and their type."""
        return (8, "uint8") if self.bits == 5 else (16, "uint32")

    def _high_shift(self, k: Size) -> Size:
        if self.bits == 5:
            return k % 2 * 4 + k % 8 // 2
        # One shift and mask puts four codes' high bits over their four low nibbles.
        return k % 8 // 2 * 8 + k % 16 // 8 * 4 + k % 2 * 2

    @property
    def _high_shifts(self) -> list[int]:
        return [self._high_shift(k) for k in range(self._high_plane[0])]

    def tensors(self, n: Size, k: int) -> tuple[StoredTensor, ...]:
        groups, blocks = -(-k // self.group_size), -(-k // _BLOCK)
        padded, (per_word, word) = groups * self.group_size, self._high_plane
        return (
            StoredTensor("ql", (n, padded // 2), "uint8"),
            StoredTensor("qh", (n, padded // per_word), word),
            StoredTensor("scale", (n, groups), "uint8"),
            StoredTensor("scale_step", (n, blocks), self.dtype),
            StoredTensor("zero", (n, groups), "uint8"),
            StoredTensor("zero_step", (n, blocks), self.dtype),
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
        return (
            base.pack_bits(codes & 15, _LOW_SHIFTS, "uint8"),
            base.pack_bits(codes >> 4, self._high_shifts, self._high_plane[1]),
            *scale_parts,
            *zero_parts,
        )

    def reference(self, stored: Sequence[np.ndarray], k: int) -> np.ndarray:
        low = base.unpack_bits(stored[0], _LOW_SHIFTS, 4)
        high = base.unpack_bits(stored[1], self._high_shifts, self.bits - 4)
        scale, zero = (
            base.spread(self._per_group(*parts), self.group_size, k)
            for parts in (stored[2:4], stored[4:6])
        )
        return ((low + 16 * high)[:, :k] - zero) * scale

    def dequantize(self, stored: Sequence[te.Tensor], n: Size, k: int) -> te.Tensor:
        low_plane, high_plane, *levels = stored

        def weight(column: tirx.Var, depth: tirx.Var) -> tirx.Expr:
            # Widened first, because stock's CUDA matmul cannot shift vectors of bytes.
            low = base.bit_field(low_plane(column, depth // 2).astype("uint32"), depth % 2 * 4, 4)
            word = high_plane(column, depth // self._high_plane[0]).astype("uint32")
            high = base.bit_field(word, self._high_shift(depth), self.bits - 4)
            code = low | (high << tirx.const(4, "uint32"))
            scale, zero = (
                byte[column, depth // self.group_size].astype(self.dtype)
                * step[column, depth // _BLOCK]
                for byte, step in (levels[:2], levels[2:])
            )
            return (code.astype(self.dtype) - zero) * scale

        return te.compute(base.extents(n, k), weight, name="dequantize")

    def _in_two_levels(self, values: np.ndarray, round: np.ufunc) -> tuple[np.ndarray, np.ndarray]:
        """Values that are not negative as a byte for each group, and a step for each block."""
        per_block = _BLOCK // self.group_size
        exact = base.in_groups(values, per_block).max(axis=2) / _LARGEST_BYTE
        step = exact.astype(self.dtype)
        # Small steps are subnormal in float16, and rounding one down would clip its block.
        step = np.where(step < exact, np.nextafter(step, np.array(np.inf, self.dtype)), step)
        divisor = base.spread(np.where(exact == 0, 1, step), per_block, values.shape[1])
        return np.minimum(round(values / divisor), _LARGEST_BYTE).astype(np.uint8), step

    def _per_group(self, codes: np.ndarray, step: np.ndarray) -> np.ndarray:
        return codes * base.spread(step, _BLOCK // self.group_size, codes.shape[1])
