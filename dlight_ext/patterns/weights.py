"""How a weight matrix is stored, read off the expression that decodes it."""

import math
from dataclasses import dataclass
from typing import Literal

from tvm import tirx

from dlight_ext import tir
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.stages import Axis


@dataclass(frozen=True, eq=False)
class Source:
    """A stored array, of which weight (n, k) reads element [n // n_step, k // k_step].

    A step is None where the element does not depend on that axis. `contiguous` is the axis along
    which consecutive elements are adjacent in memory.
    """

    load: tir.Load
    n_step: int | None
    k_step: int | None
    contiguous: Literal["n", "k"] | None

    @property
    def dtype(self) -> str:
        return tir.dtype_of(self.load)


@dataclass(frozen=True, eq=False)
class BitField:
    """`bits` bits of an unsigned word, which become a code's bits from `offset` up.

    The i-th weight of each word along `axis` finds them at bit `shifts[i]`.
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
    """

    fields: tuple[BitField, ...]
    zero: tir.Expr
    scale: tir.Expr
    group_size: int | None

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

        def bits_per_weight(source: Source) -> float:
            covered = (source.n_step or math.inf) * (source.k_step or math.inf)
            return tir.bits_of(source.dtype) / covered

        return max(self.sources, key=bits_per_weight)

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
        return f"int{self.format.bits}{planar} {self.layout}, {scales}{zeros}, {self.dtype}"


def match_weights(value: tir.Expr, n: Axis, k: Axis) -> Weights:
    """Describe an expression of n and k."""

    def single_group(index: tirx.FloorDiv) -> tir.Expr:
        is_zero = (_step(index, k) or 0) >= int(k.extent)
        return tir.cast(0, tir.dtype_of(index)) if is_zero else index

    value = tir.rewrite(value, tirx.FloorDiv, single_group)
    sources: list[Source] = []
    for load in tir.find(value, tir.Load):
        if not any(tir.same(load, source.load) for source in sources):
            sources.append(_source(load, n, k))
    if not sources:
        raise Refusal("its weights are computed from their position, not stored")
    weights = Weights(value, tuple(sources), None)
    return Weights(value, weights.sources, _format(weights, n, k))


def _source(load: tir.Load, n: Axis, k: Axis) -> Source:
    """Kernels read ahead of any condition, so every element in reach must exist."""
    if tir.dtype_of(load) == "bool":
        raise Refusal(f"{load.source.name} is bool, which has no vectors: store it as uint8")
    steps: dict[str, int] = {}
    contiguous: Literal["n", "k"] | None = None
    for index, extent in zip(load.indices, load.source.shape, strict=True):
        name: Literal["n", "k"] = "n" if tir.uses(index, [n.var]) else "k"
        axis = n if name == "n" else k
        if tir.uses(index, [axis.var]):
            step = _step(index, axis)
            if step is None or name in steps:
                raise _irregular(load)
            steps[name], contiguous, last = step, name, (axis.extent - 1) // step
        elif tir.constant(index) is None:
            raise _irregular(load)
        else:
            contiguous, last = contiguous if tir.constant(extent) == 1 else None, index
        if tir.constant(tir.simplify(tir.cast(last, "int64") < tir.cast(extent, "int64"))) != 1:
            raise Refusal(f"{load.source.name} may be smaller than the matrix: store it padded")
    return Source(load, steps.get("n"), steps.get("k"), contiguous)


def _irregular(load: tir.Load) -> Refusal:
    return Refusal(
        f"its weights come from {load.source.name} at an index other than n // a and k // b: "
        "gather, slice or reshape them in a separate function"
    )


def _step(index: tir.Expr, axis: Axis) -> int | None:
    """The s for which `index` is `axis // s`."""
    if index.same_as(axis.var):
        return 1
    if isinstance(index, tirx.FloorDiv | tirx.Div):
        step, divisor = _step(index.a, axis), tir.constant(index.b)
        return step * divisor if step and divisor and divisor > 0 else None
    if isinstance(index, tirx.Cast) and tir.dtype_of(index) in ("int32", "int64"):
        return _step(index.value, axis)
    return None


def _format(weights: Weights, n: Axis, k: Axis) -> WeightFormat | None:
    product = weights.value
    if not isinstance(product, tirx.Mul):
        return None
    for centred, scale in ((product.a, product.b), (product.b, product.a)):
        code, zero = centred, tir.cast(0, weights.dtype)
        if isinstance(centred, tirx.Sub):
            code, zero = centred.a, centred.b
        fields = _fields(code.value, weights, n, k) if isinstance(code, tirx.Cast) else None
        if not fields or not _tile_one_code(fields):
            continue
        group_size = shared_along_k([zero, scale], weights, k)
        if constant_in_groups([zero, scale], k, group_size):
            return WeightFormat(fields, zero, scale, group_size)
    return None


def shared_along_k(values: list[tir.Expr], weights: Weights, k: Axis) -> int | None:
    """How many consecutive weights load the same elements for `values`. None means all of K."""
    steps = [
        step for load in tir.find(values, tir.Load) if (step := weights.source_of(load).k_step)
    ]
    steps = [step for step in steps if step < int(k.extent)]
    return math.gcd(*steps) if steps else None


def _tile_one_code(fields: tuple[BitField, ...]) -> bool:
    position = 0
    for field in fields:
        if field.offset != position:
            return False
        position += field.bits
    return position <= 8


def constant_in_groups(values: list[tir.Expr], k: Axis, group_size: int | None) -> bool:
    """Whether k appears only inside loads, whose steps are multiples of the group size."""
    outside_loads = tir.rewrite(values, tir.Load, lambda load: tirx.Var("_", tir.dtype_of(load)))
    return group_size != 1 and not tir.uses(outside_loads, [k.var])


def _fields(code: tir.Expr, weights: Weights, n: Axis, k: Axis) -> tuple[BitField, ...] | None:
    """Split `low | (high << bits)`, lowest field first."""
    if isinstance(code, tirx.BitwiseOr):
        parts = [_fields(part, weights, n, k) for part in (code.a, code.b)]
        if not (parts[0] and parts[1]):
            return None
        return tuple(sorted(parts[0] + parts[1], key=lambda field: field.offset))
    offset = 0
    if isinstance(code, tirx.LShift) and (shift := tir.constant(code.b)) is not None:
        code, offset = code.a, shift
    # A code's 8 bits survive a cast between unsigned types.
    while isinstance(code, tirx.Cast) and _is_unsigned(code):
        code = code.value
    field = _field(code, offset, weights, n, k) if _is_unsigned(code) else None
    return (field,) if field else None


def _is_unsigned(value: tir.Expr) -> bool:
    return tir.dtype_of(value) in ("uint8", "uint16", "uint32")


def _field(code: tir.Expr, offset: int, weights: Weights, n: Axis, k: Axis) -> BitField | None:
    """Match `(word >> shift) & mask`."""
    if not (isinstance(code, tirx.BitwiseAnd) and isinstance(code.a, tirx.RShift)):
        return None
    word, shift, mask = code.a.a, code.a.b, tir.constant(code.b)
    if isinstance(word, tirx.Cast) and tir.dtype_of(word) == "uint32":
        word = word.value
    if not isinstance(word, tir.Load) or not _is_unsigned(word) or not mask or mask & (mask + 1):
        return None
    source, bits = weights.source_of(word), mask.bit_length()
    name: Literal["n", "k"] = "k" if source.n_step == 1 else "n"
    axis, per_word, other = (k, source.k_step, source.n_step)
    if name == "n":
        axis, per_word, other = (n, source.n_step, source.k_step)
    word_bits = tir.bits_of(source.dtype)
    if other != 1 or per_word is None or per_word * bits > word_bits or word_bits > 32:
        return None
    word_index = tirx.Var("word", tir.dtype_of(axis.var))
    shifts = []
    for position in range(per_word):
        at_position = tir.substitute(shift, {axis.var: word_index * per_word + position})
        amount = tir.constant(tir.simplify(at_position, {word_index: axis.extent}))
        if amount is None or not 0 <= amount <= word_bits - bits:
            return None
        shifts.append(amount)
    return BitField(source, name, bits, tuple(shifts), offset)
