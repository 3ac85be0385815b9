"""How a weight matrix is stored."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from dlight_ext import tir
from dlight_ext.tir import tirx

FLOAT8S = ("float8_e4m3fn", "float8_e5m2")
# The longest code whose table fits in a few registers.
TABLE_BITS = 4


@dataclass(frozen=True, eq=False)
class Source:
    """A stored array, of which weight (n, k) reads element [n // n_step, k // k_step].

    A step is None where the element does not depend on that axis. `contiguous` is the axis along
    which consecutive elements are adjacent in memory. An array with another order along K has
    `positions`, the index that each k reads, and that index changes only every `k_step` weights.

    A lookup has an index that is read from another array. It has an `n_step` if that index picks
    a row for all columns, as GPTQ's `g_idx` does, and never a `k_step`.
    """

    load: tir.Load
    n_step: int | None
    k_step: int | None
    contiguous: Literal["n", "k"] | None
    positions: np.ndarray | None = None
    is_lookup: bool = False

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

    The i-th weight along `axis` finds them at bit `shifts[i % len(shifts)]`, which is `shift`.
    """

    source: Source
    axis: Literal["n", "k"]
    bits: int
    shifts: tuple[int, ...]
    shift: tir.Expr
    offset: int = 0


@dataclass(frozen=True, eq=False)
class Table:
    """What a code stands for: `level` as written, which is `entries[code]`."""

    level: tir.Expr
    entries: tuple[tir.Expr, ...]

    @property
    def constants(self) -> tuple[float, ...] | None:
        """None unless all entries are known when compiling."""
        known = [it.value for it in self.entries if isinstance(it, tirx.FloatImm)]
        return tuple(known) if len(known) == len(self.entries) else None


@dataclass(frozen=True, eq=False)
class WeightFormat:
    """Weight = (code - zero) * scale - offset, where `fields` make up the code.

    `zero`, `scale` and `offset` are expressions, as written, that are constant over `group_size`
    weights along K. A `group_size` of None means all of K, and 1 that groups are looked up. Then
    `zero_field` may give the zero point as a field and a constant to add to it.

    A "signed" code counts with its top bit flipped, which `zero` allows for. A code whose
    `encoding` is a float8 type stands for that number, and one with a `table` for its entry.
    Neither has a zero point. With a `limit`, a weight is then clipped to that magnitude.
    """

    fields: tuple[BitField, ...]
    zero: tir.Expr
    scale: tir.Expr
    group_size: int | None
    encoding: str = "unsigned"
    table: Table | None = None
    offset: tir.Expr | None = None
    zero_field: tuple[BitField, int] | None = None
    limit: float | None = None

    @property
    def is_float8(self) -> bool:
        return self.encoding in FLOAT8S

    @property
    def is_integer(self) -> bool:
        """Whether a weight is a whole code less a zero point, times a scale, and no more."""
        extras = self.table, self.offset, self.limit
        return not self.is_float8 and all(it is None for it in extras)

    @property
    def of_groups(self) -> list[tir.Expr]:
        return [self.zero, self.scale, *([] if self.offset is None else [self.offset])]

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

    def has_whole_zeros(self, below: int) -> bool:
        """Whether every zero point is a whole number of a smaller magnitude."""
        return largest_whole(self.zero) < below


def largest_whole(value: tir.Expr) -> float:
    """The largest magnitude of a float, or infinity unless it is always a whole number."""
    if isinstance(value, tirx.FloatImm) and float(value.value).is_integer():
        return abs(value.value)
    if isinstance(value, tirx.Cast) and tir.is_integer(value.value):
        return max(map(abs, tir.bounds(value.value)))
    if isinstance(value, tirx.Add):
        return largest_whole(value.a) + largest_whole(value.b)
    return math.inf


@dataclass(frozen=True, eq=False)
class Weights:
    """The weight at (n, k). `value` is always right; `format` is there if it was recognised.

    A lookup comes before any that is inside its index.
    """

    value: tir.Expr
    sources: tuple[Source, ...]
    format: WeightFormat | None
    lookups: tuple[Source, ...] = ()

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
        return next(it for it in (*self.sources, *self.lookups) if tir.same(it.load, load))

    def __str__(self) -> str:
        if self.format is None:
            kind = "" if isinstance(self.value, tir.Load) else ", decoded as written"
            return f"{self.dtype} {self.layout}{kind}"
        group = self.format.group_size
        scales = {None: "per channel", 1: "groups by index"}.get(group, f"groups of {group}")
        zeros = ", stored zeros" if tir.find(self.format.zero, tir.Load) else ""
        offsets = "" if self.format.offset is None else ", offsets"
        clipped = "" if self.format.limit is None else ", clipped"
        planar = " planar" if len(self.format.fields) > 1 else ""
        code = self.format.encoding if self.format.is_float8 else f"int{self.format.bits}"
        if self.format.table:
            code = f"{self.format.bits}-bit table"
        return f"{code}{planar} {self.layout}, {scales}{zeros}{offsets}{clipped}, {self.dtype}"
