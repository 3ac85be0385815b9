"""4-bit codes that stand for the entries of a fixed table: MXFP4, NVFP4 and NF4."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from tvm import te

from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import base
from dlight_ext.workloads.formats.base import Quantization, Size, StoredTensor

_E2M1 = (0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0)
# QLoRA's quantiles of the normal distribution (arXiv 2305.14314, appendix E).
_NF4 = (
    *(-1.0, -0.6961928, -0.52507305, -0.3949175, -0.28444138, -0.18477343, -0.091050036, 0.0),
    *(0.0795803, 0.1609302, 0.2461123, 0.33791524, 0.44070983, 0.562617, 0.72295684, 1.0),
)
_BIAS = 127
_LARGEST_E4M3 = 448


@dataclass(frozen=True)
class _TableQuantization(Quantization):
    """Weight = table[code] * scale, with two codes to a byte."""

    bits = 4
    table: ClassVar[tuple[float, ...]]
    group_size: ClassVar[int]
    shifts: ClassVar[tuple[int, int]]
    names: ClassVar[tuple[str, str]]
    scale_dtype: ClassVar[str]

    def tensors(self, n: Size, k: int) -> tuple[StoredTensor, ...]:
        groups = -(-k // self.group_size)
        return (
            StoredTensor(self.names[0], (n, groups * self.group_size // 2), "uint8"),
            StoredTensor(self.names[1], (n, groups), self.scale_dtype),
        )

    def quantize(self, weight: np.ndarray) -> tuple[np.ndarray, ...]:
        groups = base.in_groups(weight.astype(np.float32), self.group_size)
        codes, *scales = self._encoded(groups, np.abs(groups).max(axis=2))
        return base.pack_bits(codes.reshape(len(weight), -1), self.shifts, "uint8"), *scales

    def reference(self, stored: Sequence[np.ndarray], k: int) -> np.ndarray:
        levels = self._levels[base.unpack_bits(stored[0], self.shifts, 4)[:, :k]]
        return levels * base.spread(self._scales(stored[1:]), self.group_size, k)

    def dequantize(self, stored: Sequence[te.Tensor], n: Size, k: int) -> te.Tensor:
        def level(code: tirx.Expr, first: int, count: int) -> tirx.Expr:
            if count == 1:
                return tirx.const(float(self._levels[first]), self.dtype)
            middle = first + count // 2
            halves = (level(code, start, count // 2) for start in (first, middle))
            return tirx.Select(code < middle, *halves)

        def weight(column: tirx.Var, depth: tirx.Var) -> tirx.Expr:
            even, odd = self.shifts
            byte = stored[0](column, depth // 2).astype("uint32")
            code = base.bit_field(byte, even + depth % 2 * (odd - even), 4).astype("int32")
            scale = self._scale(stored[1:], column, depth // self.group_size)
            return level(code, 0, len(self.table)) * scale.astype(self.dtype)

        return te.compute(base.extents(n, k), weight, name="dequantize")

    @property
    def _levels(self) -> np.ndarray:
        return np.array(self.table, self.dtype).astype(np.float64)

    @abstractmethod
    def _encoded(self, groups: np.ndarray, peaks: np.ndarray) -> tuple[np.ndarray, ...]:
        """The codes, and the scales as stored."""

    def _scales(self, stored: Sequence[np.ndarray]) -> np.ndarray:
        return stored[0]

    def _scale(self, stored: Sequence[te.Tensor], column: tirx.Var, group: tirx.Expr) -> tirx.Expr:
        return stored[0](column, group)


@dataclass(frozen=True)
class Mxfp4(_TableQuantization):
    """As gpt-oss stores it: e2m1 codes, the first in the low nibble, and a biased exponent."""

    table = (*_E2M1, *(-level for level in _E2M1))
    group_size, shifts, names, scale_dtype = 32, (0, 4), ("blocks", "scales"), "uint8"

    def _encoded(self, groups: np.ndarray, peaks: np.ndarray) -> tuple[np.ndarray, ...]:
        least = np.maximum(peaks.astype(np.float64) / _E2M1[-1], 2.0**-_BIAS)
        exponents = np.ceil(np.log2(least))
        return _e2m1_codes(groups, np.exp2(exponents)), (exponents + _BIAS).astype(np.uint8)

    def _scales(self, stored: Sequence[np.ndarray]) -> np.ndarray:
        return np.where(stored[0] == 0, 0, np.exp2(stored[0] - float(_BIAS)))

    def _scale(self, stored: Sequence[te.Tensor], column: tirx.Var, group: tirx.Expr) -> tirx.Expr:
        exponent = stored[0](column, group).astype("uint32")
        return tirx.reinterpret("float32", exponent << tirx.const(23, "uint32"))


@dataclass(frozen=True)
class Nvfp4(_TableQuantization):
    """As NVIDIA's Model Optimizer stores it: MXFP4's codes, an e4m3 scale, and one for the matrix.

    That last is a scalar there, and an array of one element here.
    """

    table = Mxfp4.table
    group_size, shifts, names, scale_dtype = 16, (0, 4), ("weight", "weight_scale"), "float8_e4m3fn"

    def tensors(self, n: Size, k: int) -> tuple[StoredTensor, ...]:
        return *super().tensors(n, k), StoredTensor("weight_scale_2", (1,), "float32")

    def _encoded(self, groups: np.ndarray, peaks: np.ndarray) -> tuple[np.ndarray, ...]:
        overall = np.array([peaks.max(initial=0) or 1], np.float32) / (_E2M1[-1] * _LARGEST_E4M3)
        stored = (peaks / (_E2M1[-1] * overall)).astype(self.scale_dtype), overall
        scales = self._scales(stored)
        return _e2m1_codes(groups, np.where(scales == 0, 1, scales)), *stored

    def _scales(self, stored: Sequence[np.ndarray]) -> np.ndarray:
        return stored[0].astype(np.float64) * stored[1]

    def _scale(self, stored: Sequence[te.Tensor], column: tirx.Var, group: tirx.Expr) -> tirx.Expr:
        return stored[0](column, group).astype("float32") * stored[1](0)


@dataclass(frozen=True)
class Nf4(_TableQuantization):
    """As bitsandbytes stores it: the first code in the high nibble, and each group's peak."""

    table = _NF4
    group_size, shifts, names, scale_dtype = 64, (4, 0), ("weight", "absmax"), "float32"

    def _encoded(self, groups: np.ndarray, peaks: np.ndarray) -> tuple[np.ndarray, ...]:
        return _nearest(_NF4, groups / np.where(peaks == 0, 1, peaks)[:, :, None]), peaks


def _e2m1_codes(groups: np.ndarray, scales: np.ndarray) -> np.ndarray:
    return _nearest(_E2M1, np.abs(groups) / scales[:, :, None]) + 8 * np.signbit(groups)


def _nearest(levels: Sequence[float], values: np.ndarray) -> np.ndarray:
    """Their indices. The levels ascend."""
    return np.searchsorted(np.convolve(levels, [0.5, 0.5], "valid"), values)
