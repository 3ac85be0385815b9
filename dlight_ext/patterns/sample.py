"""Evaluates a description of weights beside the expression that it was read from.

No array is allocated: an element is a hash of its array and its indices. Floats are never rounded,
so a right description differs only by float64's own error.
"""

import functools
import zlib
from collections.abc import Iterable
from typing import Any

import ml_dtypes  # noqa: F401  Teaches NumPy the names of the small floats.
import numpy as np

from dlight_ext import tir
from dlight_ext.patterns.stages import Axis
from dlight_ext.patterns.weights import BitField, Source, WeightFormat, Weights
from dlight_ext.tir import ir, tirx

# So many weights from the start of K, as many from its end, and as many at random.
_POINTS = 128
# Stands for symbolic sizes, and for other scalars that the expression uses.
_ANY_SIZE = 1021
_TOLERANCE = 1e-9


class Sample:
    """The weights at a few hundred points. Each method reads them as a kernel would."""

    def __init__(self, value: tir.Expr, n: Axis, k: Axis) -> None:
        self._axes = n, k
        self._arrays = {it.source: seed for seed, it in enumerate(tir.find(value, tir.Load), 1)}
        rng, depth = np.random.default_rng(0), k.size or _ANY_SIZE
        ends = np.arange(-_POINTS, _POINTS) % depth
        self._k = np.concatenate([ends, rng.integers(0, depth, _POINTS)])
        self._n = rng.integers(0, n.size or _ANY_SIZE, len(self._k))
        self._expected = self._at(value, self._n, self._k)

    def agrees_with_sources(self, weights: Weights) -> bool:
        elements = {source.load: self._element(source) for source in weights.sources}
        return self._agrees(self._at(weights.value, self._n, self._k, elements))

    @np.errstate(all="ignore")
    def agrees_with_format(self, format: WeightFormat) -> bool:
        code = sum(self._field(field) << field.offset for field in format.fields)
        zero, scale, *offset = (self._of_group(it, format.group_size) for it in format.of_groups)
        if format.zero_field:
            zero = self._field(format.zero_field[0]) + format.zero_field[1]
        if format.table:
            level = np.choose(code, [self._of_group(it, None) for it in format.table.entries])
        elif format.is_float8:
            level = np.asarray(code, np.uint8).view(format.encoding).astype(np.float64)
        else:
            level = code ^ format.flipped_bits
        limit = format.limit or np.inf
        return self._agrees(np.clip((level - zero) * scale - sum(offset), -limit, limit))

    @np.errstate(all="ignore")
    def agrees_with_codes(
        self, code: tir.Expr, span: range, zero: tir.Expr, scale: tir.Expr, group_size: int | None
    ) -> bool:
        codes = self._at(code, self._n, self._k).astype(np.float64).clip(span[0], span[-1])
        zeros, scales = (self._of_group(it, group_size) for it in (zero, scale))
        return self._agrees((codes - zeros) * scales)

    def _agrees(self, found: np.ndarray) -> bool:
        return bool(np.allclose(found, self._expected, _TOLERANCE, 0, equal_nan=True))

    def _of_group(self, value: tir.Expr, size: int | None) -> np.ndarray:
        return self._at(value, self._n, _first_of_run(self._k, size))

    def _element(self, source: Source) -> np.ndarray:
        k = self._k if source.is_lookup else _first_of_run(self._k, source.k_step)
        return self._at(source.load, _first_of_run(self._n, source.n_step), k)

    def _field(self, field: BitField) -> np.ndarray:
        words = self._element(field.source)
        bits = words.view(np.uint8) if words.itemsize == 1 else words
        shifts = np.take(field.shifts, self._k if field.axis == "k" else self._n, mode="wrap")
        return bits.astype(np.int64) >> shifts & (1 << field.bits) - 1

    def _at(
        self, value: tir.Expr, n: np.ndarray, k: np.ndarray, known: dict[Any, Any] | None = None
    ) -> np.ndarray:
        place = {axis.var: points for axis, points in zip(self._axes, (n, k), strict=True)}
        with np.errstate(all="ignore"):
            found = _Evaluator(self._arrays, place | (known or {})).value(value)
        return np.broadcast_to(found, n.shape)


def _first_of_run(points: np.ndarray, step: int | None) -> np.ndarray:
    return points // step * step if step else np.zeros_like(points)


class _Evaluator:
    """Integers and float8 in their own types, and wider floats in float64."""

    def __init__(self, arrays: dict[tir.Buffer, int], known: dict[Any, Any]) -> None:
        self._arrays, self._known = arrays, known

    def value(self, expr: tir.Expr) -> np.ndarray:
        if expr not in self._known:
            self._known[expr] = self._computed(expr)
        return np.atleast_1d(self._known[expr]).astype(_held_as(tir.dtype_of(expr)))

    def _computed(self, expr: tir.Expr) -> Any:
        if isinstance(expr, tirx.IntImm | tirx.FloatImm):
            return expr.value
        if isinstance(expr, tir.Var):
            return _ANY_SIZE
        if isinstance(expr, tir.Load):
            return self._arbitrary(expr, self._arrays[expr.source], expr.indices)
        if isinstance(expr, tirx.Cast):
            return self.value(expr.value)
        if isinstance(expr, tirx.Select):
            choice = expr.condition, expr.true_value, expr.false_value
            return np.where(*map(self.value, choice))
        if isinstance(expr, ir.Call):
            return self._called(expr)
        if isinstance(expr, tirx.Not | tirx.BitwiseNot):
            return ~self.value(expr.a)
        if isinstance(expr, tirx.Div) and not tir.is_integer(expr):
            return self.value(expr.a) / self.value(expr.b)
        return tir.OPERATORS[type(expr).__name__](self.value(expr.a), self.value(expr.b))

    def _called(self, call: ir.Call) -> Any:
        if tir.calls(call, "if_then_else"):
            return np.where(*map(self.value, call.args))
        if tir.calls(call, "reinterpret"):
            (stored,) = call.args
            return self.value(stored).astype(tir.dtype_of(stored)).view(tir.dtype_of(call))
        # Descriptions carry other functions along as written, so any function can stand for them.
        numbers = [it for it in call.args if isinstance(it.ty, ir.PrimType)]
        return self._arbitrary(call, zlib.crc32(tir.operator_name(call).encode()), numbers)

    def _arbitrary(self, expr: tir.Expr, seed: int, arguments: Iterable[tir.Expr]) -> np.ndarray:
        """A value of the expression's type that depends on the seed and on every argument."""
        keys = (self.value(it).astype(np.float64).view(np.uint64) for it in arguments)
        first = _mixed(np.array([seed], np.uint64))
        bits = functools.reduce(lambda state, key: _mixed(state ^ key), keys, first)
        dtype = _held_as(tir.dtype_of(expr))
        if dtype == np.float64:
            return bits.view(np.int64) / 2.0**62
        return bits % 2 if dtype.kind == "b" else bits.astype(f"u{dtype.itemsize}").view(dtype)


def _held_as(dtype: str) -> np.dtype:
    return np.dtype("float64" if "float" in dtype and tir.bits_of(dtype) > 8 else dtype)


def _mixed(bits: np.ndarray) -> np.ndarray:
    """A product spreads each bit upwards, and the shift brings them down again."""
    for _ in range(2):
        bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15
    return bits ^ bits >> 32
