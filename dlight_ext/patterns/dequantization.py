"""Reads how a weight matrix is stored off the expression that decodes it."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from dlight_ext import tir
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.sample import Sample
from dlight_ext.patterns.sources import group_size, read_sources, values_along
from dlight_ext.patterns.stages import Axis
from dlight_ext.patterns.weights import (
    FLOAT8S,
    TABLE_BITS,
    BitField,
    Source,
    Table,
    WeightFormat,
    Weights,
    largest_whole,
)
from dlight_ext.tir import tirx

_UNSIGNED = ("uint8", "uint16", "uint32")
# The most weights after which a field's shifts must repeat.
_LONGEST_PERIOD = 256


def match_weights(value: tir.Expr, n: Axis, k: Axis) -> Weights:
    """Describe an expression of n and k. A description that has other values is never given."""
    weights, sample = read_sources(value, n, k), Sample(value, n, k)
    if not sample.agrees_with_sources(weights):
        raise Refusal("its weights are not where their indices seemed to say")
    formats = _FormatReader(weights, n, k).readings()
    return replace(weights, format=next(filter(sample.agrees_with_format, formats), None))


class _FormatReader:
    def __init__(self, weights: Weights, n: Axis, k: Axis) -> None:
        self._weights, self._n, self._k = weights, n, k

    def readings(self) -> Iterator[WeightFormat]:
        value, offset = self._weights.value, None
        if isinstance(value, tirx.Cast) and tir.dtype_of(value.value) == "float32":
            value = value.value
        if "float" not in (dtype := tir.dtype_of(value)):
            return
        value, limit = _before_clipping(value)
        if isinstance(value, tirx.Sub) and isinstance(value.a, tirx.Mul):
            value, offset = value.a, value.b
        splits = [(value, tir.cast(1, dtype))]
        if isinstance(value, tirx.Mul):
            splits = [(value.a, value.b), (value.b, value.a)]
        for match, (centred, scale) in itertools.product((self._unscaled, self._tabled), splits):
            if (format := match(centred)) is None:
                continue
            format = replace(format, scale=scale, offset=offset, limit=limit)
            size = group_size(format.of_groups, self._weights, self._k)
            if size != 1:
                yield replace(format, group_size=size)
            elif any(it.n_step and self._reads(format, it) for it in self._weights.lookups):
                yield self._with_zero_field(replace(format, group_size=1))

    def _reads(self, format: WeightFormat, source: Source) -> bool:
        return any(tir.same(load, source.load) for load in tir.find(format.of_groups, tir.Load))

    def _with_zero_field(self, format: WeightFormat) -> WeightFormat:
        """Where each weight has a zero point of its own, that is worth decoding like a code."""
        zero, constant = format.zero, 0
        if isinstance(zero, tirx.Add) and _is_constant_byte(zero.b):
            zero, constant = zero.a, int(zero.b.value)
        fields = self._fields(zero.value) if isinstance(zero, tirx.Cast) else None
        if not fields or len(fields) > 1 or not _tile_one_code(fields):
            return format
        return replace(format, zero_field=(fields[0], constant))

    def _tabled(self, level: tir.Expr) -> WeightFormat | None:
        """Match any function of a short code alone."""
        for code in tir.find(level, tirx.BitwiseAnd):
            field = self._field(code)
            if field is None or field.bits > TABLE_BITS:
                continue
            constants = (tir.cast(value, tir.dtype_of(code)) for value in range(1 << field.bits))
            table = [tir.replace(level, code, constant) for constant in constants]
            if not tir.uses(table, [self._n.var, self._k.var]):
                entries = tuple(map(self._folded, table))
                if all(map(_is_entry, entries)):
                    zero, one = (tir.cast(it, tir.dtype_of(level)) for it in (0, 1))
                    return WeightFormat((field,), zero, one, None, table=Table(level, entries))
        return None

    def _folded(self, entry: tir.Expr) -> tir.Expr:
        """TVM's simplifier fails on comparisons of unsigned constants."""

        def known(part: tir.Expr) -> tir.Expr:
            values = values_along(part, self._k, 1)
            return part if values is None else tir.cast(int(values[0]), tir.dtype_of(part))

        def chosen(select: tirx.Select) -> tir.Expr:
            holds = tir.constant(known(select.condition))
            return select if holds is None else select.true_value if holds else select.false_value

        entry = tir.rewrite(entry, tirx.Select, chosen)
        return tir.rewrite(entry, tir.Load, lambda it: tir.load(it.source, *map(known, it.indices)))

    def _unscaled(self, centred: tir.Expr) -> WeightFormat | None:
        """Match `code - zero`, in floats or in int32."""
        dtype, zero = tir.dtype_of(centred), None
        if isinstance(centred, tirx.Sub):
            centred, zero = centred.a, centred.b
        if isinstance(centred, tirx.Sub) and _is_byte(zero) and largest_whole(centred.b) < 128:
            centred, zero = centred.a, _sum(centred.b, zero)
        if not isinstance(centred, tirx.Cast):
            return None
        code = centred.value
        if zero is None and isinstance(code, tirx.Sub) and tir.dtype_of(code) == "int32":
            if max(map(abs, tir.bounds(code.b))) > 255:  # It might not survive as a float.
                return None
            code, zero = code.a, tir.cast(code.b, dtype)
        if isinstance(code, tirx.Cast) and tir.dtype_of(code) == "int32":
            code = code.value
        encoding = {"int8": "signed"}.get(tir.dtype_of(code), "unsigned")
        if tir.dtype_of(code) in FLOAT8S:
            if zero is not None:
                return None
            encoding = tir.dtype_of(code)
        if encoding != "unsigned" and tir.calls(code, "reinterpret"):
            code = code.args[0]
        fields = self._fields(code)
        if not fields or not _tile_one_code(fields):
            return None
        zero = tir.cast(0, dtype) if zero is None else zero
        format = WeightFormat(fields, zero, tir.cast(1, dtype), None, encoding)
        if encoding == "unsigned":
            return format
        if format.bits != 8 or not _is_byte(zero):
            return None
        flipped = tir.cast(format.flipped_bits, dtype)
        return replace(format, zero=_sum(zero, flipped)) if format.is_integer else format

    def _fields(self, code: tir.Expr) -> tuple[BitField, ...] | None:
        """Split `low | (high << bits)`, lowest field first."""
        # A code's 8 bits survive a cast between unsigned types.
        while isinstance(code, tirx.Cast) and tir.dtype_of(code) in _UNSIGNED:
            if tir.dtype_of(code := code.value) not in _UNSIGNED:
                return None
        if isinstance(code, tirx.BitwiseOr):
            low, high = self._fields(code.a), self._fields(code.b)
            return tuple(sorted(low + high, key=lambda it: it.offset)) if low and high else None
        if isinstance(code, tirx.LShift) and (offset := tir.constant(code.b)) is not None:
            fields = self._fields(code.a) or ()
            return tuple(replace(field, offset=field.offset + offset) for field in fields)
        field = self._field(code)
        return (field,) if field else None

    def _field(self, code: tir.Expr) -> BitField | None:
        """Match `(word >> shift) & mask`, or a whole byte."""
        if isinstance(code, tir.Load) and tir.bits_of(tir.dtype_of(code)) == 8:
            word, shift, mask = code, tir.cast(0, "int32"), 255
        elif isinstance(code, tirx.BitwiseAnd) and isinstance(code.a, tirx.RShift):
            word, shift, mask = code.a.a, code.a.b, tir.constant(code.b) or 0
            if isinstance(word, tirx.Cast) and tir.dtype_of(word) == "uint32":
                word = word.value
            if not isinstance(word, tir.Load) or tir.dtype_of(word) not in _UNSIGNED:
                return None
        else:
            return None
        source, bits = self._weights.source_of(word), mask.bit_length()
        name: Literal["n", "k"] = "k" if source.n_step == 1 else "n"
        axis, per_word = (self._k, source.k_step) if name == "k" else (self._n, source.n_step)
        is_own = name == "k" or source.k_step == 1 or source.is_lookup
        if mask < 1 or mask & (mask + 1) or not per_word or not is_own:
            return None
        shifts = self._shifts(shift, axis, per_word)
        if (
            shifts is None
            or not 0 <= min(shifts) <= max(shifts) <= tir.bits_of(source.dtype) - bits
        ):
            return None
        return BitField(source, name, bits, shifts, shift)

    def _shifts(self, shift: tir.Expr, axis: Axis, per_word: int) -> tuple[int, ...] | None:
        """One period of them, which is some whole words."""
        if axis is self._n or axis.size is None:  # It may be any size, so the period is proved.
            word = tirx.Var("word", tir.dtype_of(axis.var))
            places = (
                tir.substitute(shift, {axis.var: word * per_word + i}) for i in range(per_word)
            )
            amounts = [tir.constant(tir.simplify(it, {word: axis.extent})) for it in places]
            return None if None in amounts else tuple(amount or 0 for amount in amounts)
        shifts = values_along(shift, axis, max(int(axis.extent), _LONGEST_PERIOD))
        for period in range(per_word, _LONGEST_PERIOD // 2 + 1, per_word):
            if shifts is not None and (shifts[period:] == shifts[:-period]).all():
                return tuple(map(int, shifts[:period]))
        return None


def _before_clipping(value: tir.Expr) -> tuple[tir.Expr, float | None]:
    """Match `max(min(weight, limit), -limit)`."""
    if isinstance(value, tirx.Max) and isinstance(value.a, tirx.Min):
        low, high = value.b, value.a.b
        are_literals = isinstance(low, tirx.FloatImm) and isinstance(high, tirx.FloatImm)
        if are_literals and -low.value == high.value > 0:
            return value.a.a, high.value
    return value, None


def _sum(a: tir.Expr, b: tir.Expr) -> tir.Expr:
    """TVM folds no sum of narrow floats, and may then pass it to kernels, which cannot take it."""
    if isinstance(a, tirx.FloatImm) and isinstance(b, tirx.FloatImm):
        return tirx.FloatImm(a.ty, a.value + b.value)
    return a + b


def _is_byte(zero: tir.Expr) -> bool:
    """Whether it is a whole number from -128 to 127, to which 128 adds exactly."""
    if isinstance(zero, tirx.FloatImm):
        return _is_constant_byte(zero)
    while isinstance(zero, tirx.Cast) and tir.bits_of(tir.dtype_of(zero)) > 8:
        zero = zero.value
    return tir.dtype_of(zero) == "int8"


def _is_constant_byte(value: tir.Expr) -> bool:
    return isinstance(value, tirx.FloatImm) and value.value in range(-128, 128)


def _is_entry(entry: tir.Expr) -> bool:
    """Whether it is a literal, or reads elements that certainly exist."""
    loads = tir.find(entry, tir.Load)
    sizes = (pair for it in loads for pair in zip(it.indices, it.source.shape, strict=True))
    exist = all(tir.constant(index) in range(tir.constant(size) or 0) for index, size in sizes)
    return exist if loads else isinstance(entry, tirx.FloatImm)


def _tile_one_code(fields: tuple[BitField, ...]) -> bool:
    position = 0
    for field in fields:
        if field.offset != position:
            return False
        position += field.bits
    return position <= 8
