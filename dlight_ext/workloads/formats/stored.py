"""A checkpoint's own codes and scales, whichever tool made them, in one order of the bits.

It is the order of MLC-LLM's NK formats, which the kernels read fastest. Only the packing differs
from the checkpoint's, so one description serves GPTQ, AWQ, compressed-tensors and GGUF.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct, structs
from tvm import te

from dlight_ext.tir import tirx
from dlight_ext.workloads import STORED
from dlight_ext.workloads.formats import base, planar
from dlight_ext.workloads.formats.base import Quantization, Size, StoredTensor, Unquantized
from dlight_ext.workloads.formats.tables import Nvfp4

DTYPE = "float16"
FLOAT8 = "float8_e4m3fn"
_PADDING = 32  # So many codes fill whole words of either plane.


class Encoding(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a matrix's codes mean. A `group_size` of None is a whole row.

    An integer weight is `(code - zero) * scale`, where `zero` is the middle code or is stored for
    each group. With "minimum" it is `code * scale - minimum`. With `has_steps`, a scale and a
    minimum are each a signed byte times a step for 256 weights. With `is_sorted`, K was sorted by
    group, and the activations are read in that order.
    """

    code: Literal["int", "float8", "nvfp4"]
    bits: Literal[2, 4, 5, 6, 8]
    group_size: Annotated[int, Meta(gt=0)] | None = None
    zero: Literal["middle", "stored", "minimum"] = "middle"
    has_steps: bool = False
    is_sorted: bool = False


def format_of(encoding: Encoding | None) -> Quantization:
    if encoding is None:
        return Unquantized(STORED, DTYPE, "NK")
    if encoding.code == "nvfp4":
        return Nvfp4(STORED, DTYPE, "NK")
    return StoredCodes(STORED, DTYPE, "NK", encoding)


def without_order(format: Quantization) -> Quantization | None:
    """For a sorted format, that of all its arrays but the last, which is the order.

    Models gather the activations first, once for all columns. Stock fails on a gather inside.
    """
    if not (isinstance(format, StoredCodes) and format.encoding.is_sorted):
        return None
    return format_of(structs.replace(format.encoding, is_sorted=False))


@dataclass(frozen=True)
class StoredCodes(Quantization):
    """Integer or float8 codes. Those of 5 and 6 bits have the planar formats' `qh`."""

    encoding: Encoding

    @property
    def _low_bits(self) -> int:
        return 4 if self.encoding.bits in (5, 6) else self.encoding.bits

    @property
    def _is_planar(self) -> bool:
        return self.encoding.bits > self._low_bits

    @property
    def _middle(self) -> int:
        return 2 ** (self.encoding.bits - 1)

    def tensors(self, n: Size, k: int) -> tuple[StoredTensor, ...]:
        it, padded = self.encoding, k + -k % _PADDING
        groups = n, -(-k // (it.group_size or k))
        tensors = [StoredTensor("q_weight", (n, padded * self._low_bits // 32), "uint32")]
        if self._is_planar:
            per_word, word = planar.high_plane(it.bits)
            tensors.append(StoredTensor("qh", (n, padded // per_word), word))
        for name in ("scale", "minimum") if it.zero == "minimum" else ("scale",):
            if it.has_steps:
                tensors.append(StoredTensor(name, groups, "int8"))
                tensors.append(StoredTensor(f"{name}_step", (n, -(-k // planar.BLOCK)), DTYPE))
            else:
                tensors.append(StoredTensor(name, groups, DTYPE))
        if it.zero == "stored":
            tensors.append(StoredTensor("zero", groups, "uint8"))
        return (*tensors, *[StoredTensor("order", (k,), "int32")] * it.is_sorted)

    def pack(self, codes: np.ndarray, **others: np.ndarray) -> tuple[np.ndarray, ...]:
        """From a byte for each code, and the other arrays under the names that `tensors` gives."""
        tensors, bits = self.tensors(*codes.shape), self.encoding.bits
        codes = base.in_groups(codes, _PADDING).reshape(len(codes), -1)
        low = codes & 15 if self._is_planar else codes
        arrays = {"q_weight": base.pack_bits(low, range(0, 8, self._low_bits), "uint8").view("u4")}
        if self._is_planar:
            arrays["qh"] = base.pack_bits(codes >> 4, planar.high_shifts(bits), tensors[1].dtype)
        arrays |= others
        return tuple(np.ascontiguousarray(arrays[it.name], it.dtype) for it in tensors)

    def quantize(self, weight: np.ndarray) -> tuple[np.ndarray, ...]:
        """Rounds to nearest around the middle code. It serves random weights, not real models."""
        it, k = self.encoding, weight.shape[1]
        size = it.group_size or k
        order = np.argsort(-np.abs(weight).sum(axis=0)) if it.is_sorted else np.arange(k)
        weight, arrays = weight[:, order].astype(np.float32), {"order": order}
        largest = 448 if it.code == "float8" else self._middle - 1
        scale = np.abs(base.in_groups(weight, size)).max(axis=2) / largest
        if it.has_steps:
            scale, step = planar.in_two_levels(scale, size, "int8", DTYPE, np.ceil)
            arrays |= {"scale_step": step, "minimum_step": step * self._middle, "minimum": scale}
        else:
            scale = base.rounded_up(scale, DTYPE)
            arrays |= {"minimum": scale * self._middle, "zero": np.full(scale.shape, self._middle)}
        arrays["scale"] = scale
        divisor = self._of_groups(arrays, "scale", k)
        levels = weight / np.where(divisor == 0, 1, divisor)
        if it.code == "float8":
            return self.pack(levels.astype(FLOAT8).view(np.uint8), **arrays)
        return self.pack(np.rint(levels + self._middle).astype(np.uint8), **arrays)

    def reference(self, stored: Sequence[np.ndarray], k: int) -> np.ndarray:
        it, arrays = self.encoding, self._by_name(stored, k)
        shifts = range(0, 32, self._low_bits)
        codes = base.unpack_bits(arrays["q_weight"], shifts, self._low_bits)
        if self._is_planar:
            codes += 16 * base.unpack_bits(arrays["qh"], planar.high_shifts(it.bits), it.bits - 4)
        codes, scale = codes[:, :k], self._of_groups(arrays, "scale", k)
        if it.code == "float8":
            matrix = codes.astype(np.uint8).view(FLOAT8).astype(np.float64) * scale
        elif it.zero == "minimum":
            matrix = codes * scale - self._of_groups(arrays, "minimum", k)
        else:
            zero = self._of_groups(arrays, "zero", k) if it.zero == "stored" else self._middle
            matrix = (codes.astype(np.float64) - zero) * scale
        return matrix[:, np.argsort(arrays["order"])] if it.is_sorted else matrix

    def dequantize(self, stored: Sequence[te.Tensor], n: Size, k: int) -> te.Tensor:
        it, arrays = self.encoding, self._by_name(stored, k)

        def weight(column: tirx.Var, depth: tirx.Var) -> tirx.Expr:
            def of_group(name: str) -> tirx.Expr:
                value = arrays[name](column, depth // (it.group_size or k))
                if it.has_steps:
                    step = arrays[f"{name}_step"](column, depth // planar.BLOCK)
                    return value.astype(DTYPE) * step
                return value

            per_word = 32 // self._low_bits
            word = arrays["q_weight"](column, depth // per_word)
            code = base.bit_field(word, depth % per_word * self._low_bits, self._low_bits)
            if self._is_planar:
                code = code | planar.high_bits(arrays["qh"], it.bits, column, depth)
            if it.code == "float8":
                level = tirx.reinterpret(FLOAT8, code.astype("uint8"))
                return level.astype(DTYPE) * of_group("scale")
            if it.zero == "minimum":
                return code.astype(DTYPE) * of_group("scale") - of_group("minimum")
            zero = of_group("zero") if it.zero == "stored" else tirx.const(self._middle, DTYPE)
            return (code.astype(DTYPE) - zero.astype(DTYPE)) * of_group("scale")

        return te.compute(base.extents(n, k), weight, name="dequantize")

    def activation_index(self, stored: Sequence[te.Tensor], k: tirx.Expr) -> tirx.Expr:
        return stored[-1](k) if self.encoding.is_sorted else k

    def _by_name(self, stored: Sequence[Size], k: int) -> dict[str, Size]:
        return {it.name: array for it, array in zip(self.tensors(1, k), stored, strict=True)}

    def _of_groups(self, arrays: dict[str, np.ndarray], name: str, k: int) -> np.ndarray:
        values = base.spread(arrays[name], self.encoding.group_size or k, k)
        if self.encoding.has_steps:
            return values * base.spread(arrays[f"{name}_step"], planar.BLOCK, k)
        return values
