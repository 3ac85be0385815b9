"""Turns a fragment's stored elements into weights: floats, or bytes for dot products."""

import functools
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Protocol

import numpy as np

from dlight_ext import tir
from dlight_ext.gpu import bit_fields, small_floats
from dlight_ext.gpu import building as b
from dlight_ext.gpu.bit_fields import Code
from dlight_ext.gpu.instructions import Instructions
from dlight_ext.gpu.layout import CHUNK, WORD_BYTES, FragmentLayout
from dlight_ext.patterns import BitField, Source, WeightFormat
from dlight_ext.patterns.weights import Table
from dlight_ext.tir import ir, tirx


class Elements(Protocol):
    """Adjacent elements of an array, in registers."""

    def element(self, index: int) -> tir.Expr: ...

    def bits(self, index: int) -> tuple[tir.Expr, int]:
        """The same as a uint32 that contains it, and the bit where it starts."""


def held_format(layout: FragmentLayout) -> WeightFormat | None:
    """The format, if every code of a fragment has its place in a thread's registers."""
    format, depth = layout.linear.weights.format, layout.shape.k
    if format is None or not all(map(layout.holds, layout.linear.weights.sources)):
        return None
    if (group := format.group_size or depth) % depth and depth % group:
        return None
    lengths = {"n": layout.width, "k": depth}
    if not all(layout.holds(f.source) and repeats(f, lengths[f.axis]) for f in format.fields):
        return None
    zero = format.zero_field[0] if format.zero_field else None
    if zero and not (layout.row_fetch(zero.source) and repeats(zero, lengths[zero.axis])):
        return replace(format, zero_field=None)
    return format


def repeats(field: BitField, length: int) -> bool:
    """Whether each run of `length` codes lies as the first does, or some bits further up."""
    period = len(field.shifts)
    if length % period == 0:
        return True
    if period % length:
        return False
    slides = np.reshape(field.shifts, (-1, length)) - field.shifts[:length]
    return bool((slides == slides[:, :1]).all() and slides.min() >= 0)


def byte_order(format: WeightFormat) -> tuple[int, ...]:
    """How `packed_codes` orders a chunk's weights. Nibbles part most cheaply by parity."""
    field = format.fields[0]
    nibbles = field.axis == "k" and field.bits == 4
    return (0, 2, 4, 6, 1, 3, 5, 7) if nibbles else tuple(range(CHUNK))


def is_finite_past_k(layout: FragmentLayout) -> bool:
    """Whether the weights past K are finite, made of zeros or of what a vector brings along."""
    weights, depth = layout.linear.weights, layout.linear.k.extent
    for source in weights.sources:
        if "float" in source.dtype and source.contiguous == "k" and source.k_step:
            spare = source.load.source.shape[-1] - b.ceildiv(depth, source.k_step)
            if tir.bounds(tir.simplify(spare))[1] > 0:
                return False
    is_plain = isinstance(weights.value, tir.Load) or (weights.format and weights.format.is_integer)
    has_any_value = weights.lookups or any(
        tir.find(weights.value, it) for it in (tirx.Div, ir.Call)
    )
    return bool(is_plain and not has_any_value)


class Dequantizer(ABC):
    """Dequantizes fragment number `fragment` of column group number `column group`.

    Shared values are bound on first use, so all calls must be in one scope. With `ragged`, the
    fragment may reach past K, where weights are then finite, for activations of zero to cancel.
    """

    def __init__(
        self,
        layout: FragmentLayout,
        instructions: Instructions,
        column_group: tir.Expr,
        fragment: tir.Expr,
        ragged: bool,
    ) -> None:
        self._layout, self._instructions = layout, instructions
        self._column_group, self._fragment = column_group, fragment
        self._linear, self._format = layout.linear, held_format(layout)
        blanks = ragged and not is_finite_past_k(layout)
        # Codes and tables are finite, so for them it is enough to blank what groups share.
        self._blanks_groups = blanks and self._format is not None and not self._format.is_float8
        self._blanks_past_k = blanks and not self._blanks_groups
        # How many of the fragment's weights have left the registers, from their front, and how
        # many are dequantized before more do.
        self._passed: b.Index = 0
        self._step = layout.shape.k
        self._bound: dict[Hashable, tir.Expr] = {}
        self._rows: dict[tuple[Source, int, int], Elements] = {}

    def single(self, column: int, k: int) -> tir.Expr:
        """The weight as a float32."""
        if (format := self._format) is None:
            weight = self._to_float32(self.as_written(self._linear.weights.value, column, k))
        else:
            weight = self.centred(format, column, k) * self.scale(format, column, k)
            if format.offset is not None:
                weight = weight + self.negated_offset(format, column, k)
            if format.limit:
                high, low = (self._limit(it, column) for it in (format.limit, -format.limit))
                weight = tirx.max(tirx.min(weight, high), low)
        return self._zero_past_k(weight, k) if self._blanks_past_k else weight

    def _zero_past_k(self, value: tir.Expr, k: int) -> tir.Expr:
        inside = self._fragment * self._layout.shape.k + k < self._linear.depth
        return b.or_zero(inside, value)

    def scale(self, format: WeightFormat, column: int, k: int) -> tir.Expr:
        return self.of_group(format.scale, column, k)

    def negated_offset(self, format: WeightFormat, column: int, k: int) -> tir.Expr:
        """Subtracted from a product, a prescaled offset gets another thread's factor on Intel."""
        offset = self.of_group(format.offset, column, k)
        return self._once("negated_offset", (column, self._group(k)), lambda: 0 - offset)

    def _limit(self, limit: float, column: int) -> tir.Expr:
        return tir.cast(limit, "float32")

    def centred(self, format: WeightFormat, column: int, k: int) -> tir.Expr:
        """What the scale multiplies."""
        if format.table:
            return self._level(format, format.table, column, k)
        code = self._code(format, column, k)
        if format.is_float8:
            byte = code.word >> b.word(code.shift)
            return small_floats.decode(byte, format.encoding, self._instructions)
        biased, power = bit_fields.biased_float(code, self._instructions)
        if format.zero_field:
            field, constant = format.zero_field
            zero, own = bit_fields.biased_float(self._field(field, column, k), self._instructions)
            return b.variable("code", biased - zero) - tir.cast(power - own + constant, "float32")
        if format.whole_zero is None and format.has_whole_zeros(below=1 << 16):
            key = column, self._group(k), power
            return biased - self._once(
                "biased_zero", key, lambda: self.of_group(format.zero, column, k) + power
            )
        centred = biased - tir.cast(power + (format.whole_zero or 0), "float32")
        if format.whole_zero is not None:
            return centred
        # Bound, or TVM would merge the two subtractions and round the zero point away.
        return b.variable("code", centred) - self.of_group(format.zero, column, k)

    def _level(self, format: WeightFormat, table: Table, column: int, k: int) -> tir.Expr:
        return self._to_float32(self.as_written(table.level, column, k))

    def _to_float32(self, value: tir.Expr) -> tir.Expr:
        return tir.cast(value, "float32")

    def stored_bytes(self, column: int, k: int) -> tir.Expr:
        """Four weights of an 8-bit type, from k on, as one word."""
        weights, places = self._linear.weights, range(0, 32, 8)
        if isinstance(weights.value, tir.Load) and self._layout.holds(weights.sources[0]):
            codes = [
                Code(*self._bits(weights.sources[0], column, k + i), 8) for i in range(WORD_BYTES)
            ]
        else:
            values = (self.as_written(weights.value, column, k + i) for i in range(WORD_BYTES))
            codes = [Code(tir.cast(value, "uint32"), 0, 8) for value in values]
        return bit_fields.gather(codes, places)

    def packed_codes(self, column: int, index: int) -> tir.Expr:
        """Four codes as bytes: the fragment's `index`-th four in `byte_order`."""
        format = self._format
        assert format is not None
        chunk, start = divmod(index * WORD_BYTES, CHUNK)
        ks = [chunk * CHUNK + offset for offset in byte_order(format)[start : start + WORD_BYTES]]

        def plane(field: BitField) -> tir.Expr:
            codes = [self._field(field, column, k) for k in ks]
            return bit_fields.gather(codes, [8 * byte + field.offset for byte in range(WORD_BYTES)])

        def joined() -> tir.Expr:
            codes = functools.reduce(operator.or_, map(plane, format.fields))
            flips = format.flipped_bits * 0x01010101
            return codes ^ b.word(flips) if flips else codes

        return self._once("codes", (column, index), joined)

    def code(self, column: int, k: int) -> Code:
        assert self._format is not None
        return self._code(self._format, column, k)

    def nibbles(self, column: int, k: int) -> tir.Expr:
        """Eight 4-bit codes from k on as one word, the first lowest."""
        assert self._format is not None
        codes = [self._code(self._format, column, k + i) for i in range(CHUNK)]
        return bit_fields.gather(codes, range(0, 32, 4)) ^ b.word(codes[0].flipped * 0x11111111)

    def of_group(self, value: tir.Expr, column: int, k: int) -> tir.Expr:
        """A format's zero, scale or offset, as a float32."""

        def widened() -> tir.Expr:
            return self._if_group_exists(self._to_float32(self.as_written(value, column, k)), k)

        return self._once(self._name_of(value), (column, self._group(k)), widened)

    def _if_group_exists(self, value: tir.Expr, k: int) -> tir.Expr:
        if not self._blanks_groups or self._format is None or not self._format.group_size:
            return value
        return self._zero_past_k(value, k - k % self._format.group_size)

    def as_written(self, value: tir.Expr, column: int, k: int) -> tir.Expr:
        linear, shape = self._linear, self._layout.shape
        n_var, k_var = linear.n.var, linear.k.var
        at = {
            n_var: linear.column(
                tir.cast(self._column_group, tir.dtype_of(n_var)) * shape.n + column
            ),
            k_var: tir.cast(self._fragment, tir.dtype_of(k_var)) * shape.k + k + self._passed,
        }
        for lookup in linear.weights.lookups:
            name = tirx.Var("looked_up", lookup.dtype)
            if tir.uses(value := tir.replace(value, lookup.load, name), [name]):
                at[name] = self._looked_up(lookup, column, k)

        def element(load: tir.Load) -> tir.Expr:
            source = linear.weights.source_of(load)
            if self._layout.holds(source):
                return self._element(source, column, k)
            inside = {a.var: tirx.min(at[a.var], a.extent - 1) for a in (linear.n, linear.k)}
            return tir.substitute(load, inside)

        return tir.substitute(tir.rewrite(value, tir.Load, element), at)

    def _looked_up(self, lookup: Source, column: int, k: int) -> tir.Expr:
        if self._layout.row_fetch(lookup):
            row, index = self._row(lookup, column, k)
            return row.element(index)
        return tir.load(lookup.load.source, *self._indices(lookup, column, k))

    def _row(self, lookup: Source, column: int, k: int) -> tuple[Elements, int]:
        """The column's vector of the row that is looked up for k, and its place there."""
        fetch = self._layout.row_fetch(lookup, column)
        assert fetch is not None
        if (key := (lookup, fetch.n, k)) not in self._rows:
            start = self._layout.n_index(fetch, self._column_group)
            first = tir.load(lookup.load.source, *self._indices(lookup, 0, k)[:-1], start)
            self._rows[key] = self._load(first, fetch.count)
        return self._rows[key], self._layout.element_of(lookup, column) - fetch.n

    def _indices(self, lookup: Source, column: int, k: int) -> list[tir.Expr]:
        """Kept inside the array, because kernels also dequantize what is past N and K."""
        indices = []
        for index, size in zip(lookup.load.indices, lookup.load.source.shape, strict=True):
            low, high = tir.bounds(index)
            index = tir.cast(self.as_written(index, column, k), "int32")
            if not 0 <= low <= high < (tir.constant(size) or 0):
                last = tir.cast(size - 1, "uint32")
                index = tir.cast(tirx.min(tir.cast(index, "uint32"), last), "int32")
            indices.append(index)
        return indices

    @abstractmethod
    def _load(self, first: tir.Load, count: int) -> Elements:
        """Read an aligned vector now."""

    @abstractmethod
    def _element(self, source: Source, column: int, k: int) -> tir.Expr:
        """The weight's element of a source that the layout holds."""

    @abstractmethod
    def _bits(self, source: Source, column: int, k: int) -> tuple[tir.Expr, int]:
        """The same as a uint32 that contains it, and the bit where it starts."""

    def _code(self, format: WeightFormat, column: int, k: int) -> Code:
        if len(format.fields) == 1:
            return replace(self._field(format.fields[0], column, k), flipped=format.flipped_bits)
        index, byte = divmod(k - k % CHUNK + byte_order(format).index(k % CHUNK), WORD_BYTES)
        return Code(self.packed_codes(column, index), 8 * byte, format.bits)

    def _field(self, field: BitField, column: int, k: int) -> Code:
        source = field.source
        if source.is_lookup:
            row, index = self._row(source, column, k)
            word, start = row.bits(index)
        else:
            word, start = self._bits(source, column, k)
        across = self._layout.place_in_run(column), self._layout.width
        place, run = (k, self._step) if field.axis == "k" else across
        if run % len(field.shifts):
            word = self._slid(field, word)
        return Code(word, start + field.shifts[place % len(field.shifts)], field.bits)

    def _slid(self, field: BitField, word: tir.Expr) -> tir.Expr:
        """The word with its codes where the first run has them. See `repeats`."""

        def distance() -> tir.Expr:
            return tir.cast(self.as_written(field.shift, 0, 0), "uint32") - b.word(field.shifts[0])

        return word >> self._once("shift", field, distance)

    def _group(self, k: int) -> int:
        assert self._format is not None
        return k // (self._format.group_size or self._layout.shape.k)

    def _once(self, name: str, key: Hashable, make: Callable[[], tir.Expr]) -> tir.Expr:
        if (name, key) not in self._bound:
            self._bound[name, key] = b.variable(name, make())
        return self._bound[name, key]

    def _name_of(self, value: tir.Expr) -> str:
        assert self._format is not None
        names = zip(self._format.of_groups, ("zero", "scale", "offset"), strict=False)
        return next(name for each, name in names if each.same_as(value))
