"""llama.cpp's Q4_0, Q8_0 and Q4_K: one array of a GGUF tensor's own bytes, viewed as words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from tvm import te

from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import base
from dlight_ext.workloads.formats.base import Quantization, Size, StoredTensor

_GROUP = 32


@dataclass(frozen=True)
class _Blocks(Quantization):
    """Each row is blocks of `block` weights in `words` words."""

    block: ClassVar[int]
    words: ClassVar[int]
    word: ClassVar[str]

    def tensors(self, n: Size, k: int) -> tuple[StoredTensor, ...]:
        return (StoredTensor("weight", (n, -(-k // self.block) * self.words), self.word),)

    def _joined(self, *parts: np.ndarray) -> tuple[np.ndarray, ...]:
        """From the parts of each block, as [row][block][element]."""
        blocks = np.concatenate([np.ascontiguousarray(it).view(np.uint8) for it in parts], axis=2)
        return (blocks.reshape(len(blocks), -1).view(self.word),)

    def _split(self, array: np.ndarray, scales: int) -> tuple[np.ndarray, np.ndarray]:
        """The float16s that start each block, in float64, and its other bytes."""
        blocks = np.ascontiguousarray(array).reshape(len(array), -1, self.words)
        halves = blocks.view(np.float16)[:, :, :scales].astype(np.float64)
        return halves, blocks.view(np.uint8)[:, :, 2 * scales :]


@dataclass(frozen=True)
class GgufQ4(_Blocks):
    """Q4_0: a float16 scale, then 16 bytes with weight i in the low nibble and i + 16 above."""

    bits, block, words, word = 4, _GROUP, 9, "uint16"

    def quantize(self, weight: np.ndarray) -> tuple[np.ndarray, ...]:
        groups = base.in_groups(weight.astype(np.float32), _GROUP)
        scale = np.take_along_axis(groups, np.abs(groups).argmax(axis=2, keepdims=True), 2) / -8
        codes = np.minimum(groups * _inverse(scale) + np.float32(8.5), 15).astype(np.uint8)
        return self._joined(scale.astype(np.float16), codes[:, :, :16] | codes[:, :, 16:] << 4)

    def reference(self, stored: Sequence[np.ndarray], k: int) -> np.ndarray:
        scale, packed = self._split(stored[0], 1)
        codes = np.concatenate([packed & 15, packed >> 4], axis=2)
        return ((codes - 8.0) * scale).reshape(len(codes), -1)[:, :k]

    def dequantize(self, stored: Sequence[te.Tensor], n: Size, k: int) -> te.Tensor:
        def weight(column: tirx.Var, depth: tirx.Var) -> tirx.Expr:
            start = depth // self.block * self.words
            word = stored[0](column, start + 1 + depth % 16 // 2).astype("uint32")
            code = base.bit_field(word, depth % 2 * 8 + depth % 32 // 16 * 4, 4).astype(self.dtype)
            scale = _half(stored[0](column, start)).astype(self.dtype)
            return (code - tirx.const(8, self.dtype)) * scale

        return te.compute(base.extents(n, k), weight, name="dequantize")


@dataclass(frozen=True)
class GgufQ8(_Blocks):
    """Q8_0: a float16 scale, then 32 signed bytes."""

    bits, block, words, word = 8, _GROUP, 17, "uint16"

    def quantize(self, weight: np.ndarray) -> tuple[np.ndarray, ...]:
        groups = base.in_groups(weight.astype(np.float32), _GROUP)
        scale = np.abs(groups).max(axis=2, keepdims=True) / 127
        levels = (groups * _inverse(scale)).astype(np.float64)
        codes = np.trunc(levels + np.copysign(0.5, levels)).astype(np.int8)
        return self._joined(scale.astype(np.float16), codes)

    def reference(self, stored: Sequence[np.ndarray], k: int) -> np.ndarray:
        scale, codes = self._split(stored[0], 1)
        return (codes.view(np.int8) * scale).reshape(len(codes), -1)[:, :k]

    def dequantize(self, stored: Sequence[te.Tensor], n: Size, k: int) -> te.Tensor:
        def weight(column: tirx.Var, depth: tirx.Var) -> tirx.Expr:
            start = depth // self.block * self.words
            word = stored[0](column, start + 1 + depth % 32 // 2).astype("uint32")
            code = tirx.reinterpret("int8", base.bit_field(word, depth % 2 * 8, 8).astype("uint8"))
            return code.astype(self.dtype) * _half(stored[0](column, start)).astype(self.dtype)

        return te.compute(base.extents(n, k), weight, name="dequantize")


@dataclass(frozen=True)
class GgufQ4K(_Blocks):
    """Q4_K: weight = code * scale - minimum, each of those a 6-bit multiple of a float16 step.

    A block has the two steps, 12 bytes of multiples for its 8 groups, and 32 bytes for each two
    groups, the first in the low nibbles. `quantize` rounds to nearest, without llama.cpp's search.
    """

    bits, block, words, word = 4, 256, 36, "uint32"

    def quantize(self, weight: np.ndarray) -> tuple[np.ndarray, ...]:
        groups = base.in_groups(weight.astype(np.float32), self.block)
        groups = groups.reshape(len(weight), -1, 8, _GROUP)
        minimums, minimum_step = _in_six_bits(-groups.min(axis=3, initial=0))
        lifted = groups + (minimums * minimum_step)[..., None]
        scales, scale_step = _in_six_bits(lifted.max(axis=3) / 15)
        codes = np.rint(lifted * _inverse(scales * scale_step)[..., None]).astype(np.uint8)
        packed = (codes[:, :, ::2] | codes[:, :, 1::2] << 4).reshape(*codes.shape[:2], -1)
        firsts = (it[:, :, :4] | it[:, :, 4:] >> 4 << 6 for it in (scales, minimums))
        lasts = scales[:, :, 4:] & 15 | minimums[:, :, 4:] << 4
        steps = (it.astype(np.float16) for it in (scale_step, minimum_step))
        return self._joined(*steps, *firsts, lasts, packed)

    def reference(self, stored: Sequence[np.ndarray], k: int) -> np.ndarray:
        steps, rest = self._split(stored[0], 2)
        *firsts, lasts, packed = np.split(rest, [4, 8, 12], axis=2)
        scale, minimum = (
            np.concatenate([first & 63, lasts >> 4 * i & 15 | first >> 6 << 4], axis=2)[..., None]
            * steps[:, :, i, None, None]
            for i, first in enumerate(firsts)
        )
        packed = packed.reshape(*packed.shape[:2], 4, _GROUP)
        codes = np.stack([packed & 15, packed >> 4], axis=3).reshape(*scale.shape[:3], _GROUP)
        return (codes * scale - minimum).reshape(len(codes), -1)[:, :k]

    def dequantize(self, stored: Sequence[te.Tensor], n: Size, k: int) -> te.Tensor:
        # bfloat16 would round a step before it is multiplied.
        working = "float16" if self.dtype == "float16" else "float32"

        def weight(column: tirx.Var, depth: tirx.Var) -> tirx.Expr:
            def word(index: Size) -> tirx.Expr:
                return stored[0](column, depth // self.block * self.words + index)

            def of_group(i: int) -> tirx.Expr:
                group = (depth % self.block // _GROUP).astype("int32")

                def by_half(first: int, second: int) -> tirx.Expr:
                    return tirx.Select(group < 4, _uint(first), _uint(second))

                # Choosing shifts and masks, not values, is work that columns share.
                byte = (group % 4 * 8).astype("uint32")
                own = word(1 + i) >> byte + by_half(0, 2) & by_half(63, 48)
                multiple = (own | word(3) >> byte + _uint(4 * i) & by_half(0, 15)).astype(working)
                step = _half(word(0) >> _uint(16 * i)).astype(working)
                return (multiple * step).astype(self.dtype)

            packed = word(4 + depth % self.block // 64 * 8 + depth % 32 // 4)
            code = base.bit_field(packed, depth % 4 * 8 + depth % 64 // 32 * 4, 4)
            return code.astype(self.dtype) * of_group(0) - of_group(1)

        return te.compute(base.extents(n, k), weight, name="dequantize")


def _uint(value: int) -> tirx.Expr:
    return tirx.const(value, "uint32")


def _half(bits: tirx.Expr) -> tirx.Expr:
    return tirx.reinterpret("float16", bits.astype("uint16"))


def _inverse(scale: np.ndarray) -> np.ndarray:
    return np.divide(1, scale, out=np.zeros_like(scale), where=scale != 0)


def _in_six_bits(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Multiples that reach each value, and each block's step, which a float16 holds."""
    step = base.rounded_up(values.max(axis=2, keepdims=True) / 63, "float16").astype(np.float32)
    return np.minimum(np.ceil(values * _inverse(step)), 63).astype(np.uint8), step
