"""What every weight format provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import ml_dtypes  # noqa: F401  Teaches NumPy the name "bfloat16".
import numpy as np
from tvm import te

from dlight_ext.tir import tirx

# A Python integer or a symbolic TIR expression.
Size = Any


@dataclass(frozen=True)
class StoredTensor:
    """One of the arrays that hold a weight matrix, named as in MLC-LLM's parameters."""

    name: str
    shape: tuple[Size, ...]
    dtype: str

    def placeholder(self) -> te.Tensor:
        return te.placeholder(extents(*self.shape), self.dtype, self.name)


@dataclass(frozen=True)
class Quantization(ABC):
    """A way to store a matrix of N output by K input features.

    `dtype` is that of the activations and the decoded weights. `layout` is the axis order of
    the matrix that `dequantize` returns.
    """

    name: str
    dtype: str
    layout: Literal["NK", "KN"]

    @property
    def is_quantized(self) -> bool:
        return True

    def for_embedding(self) -> "Quantization":
        """Embeddings are gathered by row, so they are NK whatever the linears are."""
        return replace(self, layout="NK")

    def activation_index(self, stored: Sequence[te.Tensor], k: tirx.Expr) -> tirx.Expr:
        """Which activation meets the k-th weight that `dequantize` gives."""
        return k

    @abstractmethod
    def tensors(self, n: Size, k: int) -> tuple[StoredTensor, ...]:
        """The stored arrays, in the order that the other methods use."""

    @abstractmethod
    def quantize(self, weight: np.ndarray) -> tuple[np.ndarray, ...]:
        """Pack an (N, K) matrix."""

    @abstractmethod
    def reference(self, stored: Sequence[np.ndarray], k: int) -> np.ndarray:
        """The (N, K) matrix that the stored arrays mean, in float64."""

    @abstractmethod
    def dequantize(self, stored: Sequence[te.Tensor], n: Size, k: int) -> te.Tensor:
        """The decoding as a tensor expression."""


@dataclass(frozen=True)
class Unquantized(Quantization):
    """Weights kept in the activations' type."""

    @property
    def is_quantized(self) -> bool:
        return False

    def tensors(self, n: Size, k: int) -> tuple[StoredTensor, ...]:
        return (StoredTensor("weight", in_layout(self.layout, n, k), self.dtype),)

    def quantize(self, weight: np.ndarray) -> tuple[np.ndarray, ...]:
        return (np.ascontiguousarray(laid_out(self.layout, weight), self.dtype),)

    def reference(self, stored: Sequence[np.ndarray], k: int) -> np.ndarray:
        return laid_out(self.layout, stored[0]).astype(np.float64)

    def dequantize(self, stored: Sequence[te.Tensor], n: Size, k: int) -> te.Tensor:
        return stored[0]


def in_layout(layout: str, n: Size, k: Size) -> tuple[Size, Size]:
    return (n, k) if layout == "NK" else (k, n)


def laid_out(layout: str, matrix: np.ndarray) -> np.ndarray:
    """Convert between NK and `layout`, in either direction."""
    return matrix if layout == "NK" else matrix.T


def extents(*sizes: Size) -> list[tirx.Expr]:
    """Sizes as Relax spells them, in 64 bits."""
    return [tirx.IntImm("int64", size) if isinstance(size, int) else size for size in sizes]


def in_groups(matrix: np.ndarray, size: int) -> np.ndarray:
    """Split the last axis into groups, padding the last group with zeros."""
    padded = np.pad(matrix, ((0, 0), (0, -matrix.shape[1] % size)))
    return padded.reshape(len(matrix), -1, size)


def spread(groups: np.ndarray, size: int, k: int) -> np.ndarray:
    """Repeat each group's value for its weights, in float64."""
    return np.repeat(groups.astype(np.float64), size, axis=1)[:, :k]


def rounded_up(steps: np.ndarray, dtype: str) -> np.ndarray:
    """Small steps are subnormal in float16, and rounding one down would clip its block."""
    nearest = steps.astype(dtype)
    return np.where(nearest < steps, np.nextafter(nearest, np.array(np.inf, dtype)), nearest)


def pack_bits(codes: np.ndarray, shifts: Sequence[int], dtype: str) -> np.ndarray:
    """Pack the last axis into words, with each word's i-th code at bit `shifts[i]`."""
    words = np.zeros((len(codes), -(-codes.shape[1] // len(shifts))), dtype)
    for index, shift in enumerate(shifts):
        fields = codes[:, index :: len(shifts)].astype(dtype)
        words[:, : fields.shape[1]] |= fields << shift
    return words


def unpack_bits(words: np.ndarray, shifts: Sequence[int], bits: int) -> np.ndarray:
    fields = [words >> shift & (1 << bits) - 1 for shift in shifts]
    return np.stack(fields, axis=2).reshape(len(words), -1)


def bit_field(word: tirx.Expr, shift: tirx.Expr, bits: int) -> tirx.Expr:
    return (word >> shift.astype(word.ty)) & tirx.const((1 << bits) - 1, word.ty)
