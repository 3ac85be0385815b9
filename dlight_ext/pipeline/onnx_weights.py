"""The quantized weights of ONNX files, as tensor expressions over packed 32-bit words."""

from dataclasses import dataclass

import numpy as np
from tvm import te

from dlight_ext import tir
from dlight_ext.tir import tirx


@dataclass(frozen=True)
class Blocks:
    """Weight = (code - zero) * scale, with a scale and a zero for each `block` along `axis`.

    Without a `block` they are vectors along `axis`, or one number. Codes of so many `bits` are
    packed along `packed_axis`, lowest bits first, and without `bits` they are elements. `zero`
    serves where no zero points are stored.
    """

    shape: tuple[tir.Expr | int, ...]
    dtype: str
    axis: int
    block: int | None
    bits: int | None = None
    packed_axis: int = 0
    zero: int = 0

    def dequantize(
        self, codes: te.Tensor, scales: te.Tensor, zeros: te.Tensor | None = None
    ) -> te.Tensor:
        # A difference of bytes is exact in any float, so the product is rounded once either way.
        is_exact = self.bits is not None or str(codes.dtype) in ("int8", "uint8")
        working = self.dtype if is_exact and str(scales.dtype) == self.dtype else "float32"

        def weight(*at: tir.Var) -> tir.Expr:
            centred = tir.cast(self._code(codes, at), working)
            if zeros is not None:
                centred -= tir.cast(self._of_block(zeros, at), working)
            elif self.zero:
                centred -= tir.cast(self.zero, working)
            return tir.cast(centred * tir.cast(self._of_block(scales, at), working), self.dtype)

        shape = [tir.cast(size, "int64") for size in self.shape]
        return te.compute(shape, weight, name="dequantize")

    def _code(self, codes: te.Tensor, at: tuple[tir.Var, ...]) -> tir.Expr:
        if self.bits is None:
            return codes(*at)
        per_word = 32 // self.bits
        shift = tir.cast(at[self.packed_axis] % per_word * self.bits, "uint32")
        word = codes(*_divided(at, self.packed_axis, per_word))
        return (word >> shift) & tirx.const((1 << self.bits) - 1, "uint32")

    def _of_block(self, values: te.Tensor, at: tuple[tir.Var, ...]) -> tir.Expr:
        if self.block is not None:
            return values(*_divided(at, self.axis, self.block))
        return values(*(0 if tir.constant(it) == 1 else at[self.axis] for it in values.shape))


def _divided(at: tuple[tir.Var, ...], axis: int, step: int) -> list[tir.Expr]:
    return [index // step if place == axis else index for place, index in enumerate(at)]


def linear(blocks: Blocks, x: te.Tensor, *stored: te.Tensor) -> te.Tensor:
    """`x` times a matrix of N by K, in one function, so that the matrix is never written out."""
    weight = blocks.dequantize(*stored)
    k = te.reduce_axis((tir.cast(0, "int64"), weight.shape[1]), "k")
    return te.compute(
        [*x.shape[:-1], weight.shape[0]],
        lambda *at: te.sum(x(*at[:-1], k) * weight(at[-1], k), k),
        name="NT_matmul",
    )


def packed_nibbles(codes: np.ndarray, axis: int) -> np.ndarray:
    """Eight to a word along `axis`, from bytes of 0 to 15."""
    last = np.moveaxis(codes, axis, -1)
    padded = np.pad(last, [*[(0, 0)] * (last.ndim - 1), (0, -last.shape[-1] % 8)])
    pairs = np.ascontiguousarray(padded[..., 0::2] | padded[..., 1::2] << 4)
    return np.ascontiguousarray(np.moveaxis(pairs.view("uint32"), -1, axis))


def unpacked_rows(rows: np.ndarray, bits: int, count: int) -> np.ndarray:
    """The first `count` codes of each row of bytes, as a byte each."""
    codes = rows[:, :, None] >> np.arange(0, 8, bits, dtype="uint8") & (1 << bits) - 1
    return np.ascontiguousarray(codes.reshape(len(rows), -1)[:, :count])
