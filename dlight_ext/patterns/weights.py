"""How a weight matrix is stored."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from dlight_ext import tir
from dlight_ext.tir import tirx

FLOAT8S = ("float8_e4m3fn", "float8_e5m2")


@dataclass(frozen=True, eq=False)
class Source:
    """A stored array, of which weight (n, k) reads element [n // n_step, k // k_step].

    A step is None where the element does not depend on that axis. `contiguous` is the axis along
    which consecutive elements are adjacent in memory. An array with another order along K has
    `positions`, the index that each k reads, and that index changes only every `k_step` weights.
    """

    load: tir.Load
    n_step: int | None
    k_step: int | None
    contiguous: Literal["n", "k"] | None
    positions: np.ndarray | None = None

    @property
    def bits_per_weight(self) -> float:
        along_k = 1 / (self.k_step or math.inf)
        if self.positions is not None:
            along_k = len(np.unique(self.positions)) / len(self.positions)
        return tir.bits_of(self.dtype) * along_k / (self.n_step or math.inf)

    @property
    def dtype(self) -> str:
        return tir.dtype_of(self.load)


@dataclass(frozen=True, eq=False)
class BitField:
    """`bits` bits of an unsigned word, which become a code's bits from `offset` up.

    The i-th weight along `axis` finds them at bit `shifts[i % len(shifts)]`.
    """

    source: Source
    axis: Literal["n", "k"]
    bits: int
    shifts: tuple[int, ...]
    offset: int = 0


@dataclass(frozen=True, eq=False)
class WeightFormat:
    """Weight = (code - zero) * scale, where `fields` make up the code.

    `zero` and `scale` are expressions, as written, that are constant over `group_size` weights
    along K. A `group_size` of None means all of K.

    A "signed" code counts with its top bit flipped, which `zero` allows for. A code whose
    `encoding` is a float8 type stands for that number, and has no zero point.
    """

    fields: tuple[BitField, ...]
    zero: tir.Expr
    scale: tir.Expr
    group_size: int | None
    encoding: str = "unsigned"

    @property
    def is_integer(self) -> bool:
        return self.encoding in ("unsigned", "signed")

    @property
    def flipped_bits(self) -> int:
        return 1 << self.bits - 1 if self.encoding == "signed" else 0

    @property
    def bits(self) -> int:
        return sum(field.bits for field in self.fields)

    @property
    def whole_zero(self) -> int | None:
        """The zero point, if it is a constant that is itself a possible code."""
        zero = self.zero
        is_code = isinstance(zero, tirx.FloatImm) and zero.value in range(1 << self.bits)
        return int(zero.value) if is_code else None


@dataclass(frozen=True, eq=False)
class Weights:
    """The weight at (n, k). `value` is always right; `format` is there if it was recognised."""

    value: tir.Expr
    sources: tuple[Source, ...]
    format: WeightFormat | None

    @property
    def dtype(self) -> str:
        return tir.dtype_of(self.value)

    @property
    def main_source(self) -> Source:
        """The array that holds most of the bits."""
        return max(self.sources, key=lambda source: source.bits_per_weight)

    @property
    def layout(self) -> Literal["NK", "KN"]:
        return "NK" if self.main_source.contiguous == "k" else "KN"

    def source_of(self, load: tir.Load) -> Source:
        return next(source for source in self.sources if tir.same(source.load, load))

    def __str__(self) -> str:
        if self.format is None:
            kind = "" if isinstance(self.value, tir.Load) else ", decoded as written"
            return f"{self.dtype} {self.layout}{kind}"
        group = self.format.group_size
        scales = "per channel" if group is None else f"groups of {group}"
        zeros = ", stored zeros" if tir.find(self.format.zero, tir.Load) else ""
        planar = " planar" if len(self.format.fields) > 1 else ""
        code = f"int{self.format.bits}" if self.format.is_integer else self.format.encoding
        return f"{code}{planar} {self.layout}, {scales}{zeros}, {self.dtype}"
