"""Reads how a weight matrix is stored off the expression that decodes it."""

import math
from dataclasses import replace
from typing import Literal

import numpy as np

from dlight_ext import tir
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.stages import Axis
from dlight_ext.patterns.weights import FLOAT8S, BitField, Source, WeightFormat, Weights
from dlight_ext.tir import tirx

_UNSIGNED = ("uint8", "uint16", "uint32")
# The most weights after which a field's shifts must repeat.
_LONGEST_PERIOD = 256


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
    return replace(weights, format=_FormatReader(weights, n, k).read())


def _source(load: tir.Load, n: Axis, k: Axis) -> Source:
    """Kernels read ahead of any condition, so every element in reach must exist."""
    if tir.dtype_of(load) == "bool":
        raise Refusal(f"{load.source.name} is bool, which has no vectors: store it as uint8")
    steps: dict[str, int] = {}
    contiguous: Literal["n", "k"] | None = None
    positions = None
    for index, extent in zip(load.indices, load.source.shape, strict=True):
        name: Literal["n", "k"] = "n" if tir.uses(index, [n.var]) else "k"
        axis = n if name == "n" else k
        if not tir.uses(index, [axis.var]):
            if tir.find(index, tir.Load):
                raise _irregular(load)
            contiguous, last = contiguous if tir.constant(extent) == 1 else None, index
        elif name in steps:
            raise _irregular(load)
        elif step := _step(index, axis):
            steps[name], contiguous, last = step, name, (axis.extent - 1) // step
        elif name == "k" and (positions := _values(index, k, int(k.extent))) is not None:
            changes = np.flatnonzero(np.diff(positions)) + 1
            steps[name], contiguous = math.gcd(*changes) or len(positions), name
            last = int(positions.max()) if positions.min() >= 0 else extent
        else:
            raise _irregular(load)
        if tir.constant(tir.simplify(tir.cast(last, "int64") < tir.cast(extent, "int64"))) != 1:
            raise Refusal(f"{load.source.name} may be smaller than the matrix: store it padded")
    return Source(load, steps.get("n"), steps.get("k"), contiguous, positions)


def _irregular(load: tir.Load) -> Refusal:
    return Refusal(
        f"its weights come from {load.source.name} at an index other than n // a or a function "
        "of k: gather, slice or reshape them in a separate function"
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


def _values(expr: tir.Expr, axis: Axis, count: int) -> np.ndarray | None:
    """At the axis's first points, if it depends on nothing else and no type of it wraps around."""
    points, parts = np.arange(count), tir.find(expr, tir.Expr)
    try:
        with np.errstate(divide="raise"):
            found = [tir.evaluate(part, {axis.var: points}.__getitem__) for part in parts]
    except (KeyError, FloatingPointError):
        return None
    for part, values in zip(parts, found, strict=True):
        if not np.array_equal(np.asarray(values).astype(tir.dtype_of(part)), values):
            return None
    return np.broadcast_to(found[-1], count)


def shared_along_k(values: list[tir.Expr], weights: Weights, k: Axis) -> int | None:
    """How many consecutive weights load the same elements for `values`. None means all of K."""
    steps = [
        step for load in tir.find(values, tir.Load) if (step := weights.source_of(load).k_step)
    ]
    steps = [step for step in steps if step < int(k.extent)]
    return math.gcd(*steps) if steps else None


def constant_in_groups(values: list[tir.Expr], k: Axis, group_size: int | None) -> bool:
    """Whether k appears only inside loads, whose steps are multiples of the group size."""
    outside_loads = tir.rewrite(values, tir.Load, lambda load: tirx.Var("_", tir.dtype_of(load)))
    return group_size != 1 and not tir.uses(outside_loads, [k.var])


class _FormatReader:
    def __init__(self, weights: Weights, n: Axis, k: Axis) -> None:
        self._weights, self._n, self._k = weights, n, k

    def read(self) -> WeightFormat | None:
        value = self._weights.value
        if isinstance(value, tirx.Cast) and tir.dtype_of(value.value) == "float32":
            value = value.value
        if "float" not in (dtype := tir.dtype_of(value)):
            return None
        splits = [(value, tir.cast(1, dtype))]
        if isinstance(value, tirx.Mul):
            splits = [(value.a, value.b), (value.b, value.a)]
        for centred, scale in splits:
            if (format := self._unscaled(centred)) is not None:
                shared = [format.zero, scale]
                group_size = shared_along_k(shared, self._weights, self._k)
                if constant_in_groups(shared, self._k, group_size):
                    return replace(format, scale=scale, group_size=group_size)
        return None

    def _unscaled(self, centred: tir.Expr) -> WeightFormat | None:
        """Match `code - zero`, in floats or in int32."""
        dtype, zero = tir.dtype_of(centred), None
        if isinstance(centred, tirx.Sub):
            centred, zero = centred.a, centred.b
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
        return replace(format, zero=zero + format.flipped_bits) if format.is_integer else format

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
        if mask < 1 or mask & (mask + 1) or not per_word or (name == "n" and source.k_step != 1):
            return None
        shifts = self._shifts(shift, axis, per_word)
        if (
            shifts is None
            or not 0 <= min(shifts) <= max(shifts) <= tir.bits_of(source.dtype) - bits
        ):
            return None
        return BitField(source, name, bits, shifts)

    def _shifts(self, shift: tir.Expr, axis: Axis, per_word: int) -> tuple[int, ...] | None:
        """One period of them, which is some whole words."""
        if axis is self._n:  # N may be symbolic, so the period is proved.
            word = tirx.Var("word", tir.dtype_of(axis.var))
            places = (
                tir.substitute(shift, {axis.var: word * per_word + i}) for i in range(per_word)
            )
            amounts = [tir.constant(tir.simplify(it, {word: axis.extent})) for it in places]
            return None if None in amounts else tuple(amount or 0 for amount in amounts)
        shifts = _values(shift, axis, max(int(axis.extent), _LONGEST_PERIOD))
        for period in range(per_word, _LONGEST_PERIOD // 2 + 1, per_word):
            if shifts is not None and (shifts[period:] == shifts[:-period]).all():
                return tuple(map(int, shifts[:period]))
        return None


def _is_byte(zero: tir.Expr) -> bool:
    """Whether it is a whole number from -128 to 127, to which 128 adds exactly."""
    if isinstance(zero, tirx.FloatImm):
        return zero.value in range(-128, 128)
    while isinstance(zero, tirx.Cast) and tir.bits_of(tir.dtype_of(zero)) > 8:
        zero = zero.value
    return tir.dtype_of(zero) == "int8"


def _tile_one_code(fields: tuple[BitField, ...]) -> bool:
    position = 0
    for field in fields:
        if field.offset != position:
            return False
        position += field.bits
    return position <= 8
