"""Random inputs for which a function's results are of the order of 1, as in a model."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import as_strided
from tvm import ir

from dlight_ext import tir
from dlight_ext.measure.reference.grid import Grid
from dlight_ext.measure.reference.indices import index_ranges
from dlight_ext.measure.reference.interpreter import Values, loop_ranges, shape_of
from dlight_ext.measure.reference.nests import Nest, buffers_read, is_float, without_float_casts
from dlight_ext.measure.reference.rows import vary_rows
from dlight_ext.measure.reference.scale_bits import fill_scales, scales_in_bits
from dlight_ext.tir import tirx

_NEED_POSITIVES = ("log", "log2", "log10", "log1p", "sqrt", "rsqrt", "pow")
_SAMPLE_POINTS = 4096
# The usual size of a product of two random bytes.
_BYTE_PRODUCT = 5500
_CHUNK = 1 << 20
# Wider integers that are not packed bits are counts or labels, and get converted to floats.
_SMALL_INTEGERS = range(8)


@dataclass
class _Floats:
    """Normal, or for scales and the like, positive and away from 0."""

    size: float = 1.0
    positive: bool = False

    def draw(self, rng: np.random.Generator, count: int) -> np.ndarray:
        if self.positive:
            return (rng.random(count, np.float32) + 0.5) * self.size
        return rng.standard_normal(count, np.float32) * self.size


def random_inputs(
    func: tirx.PrimFunc,
    nests: Sequence[Nest],
    sizes: Values,
    rng: np.random.Generator,
    first_kind: int | None = 0,
) -> Values:
    """An array for each buffer parameter that the function does not write."""
    written = {nest.buffer for nest in nests}
    inputs = [it for it in func.params if tirx.is_buffer_var(it) and it not in written]
    everything = [nest.expressions for nest in nests]
    packed = set(buffers_read(tir.find(everything, tirx.RShift)))
    ranges = index_ranges(func, nests, sizes)
    floats = {buffer: _Floats() for buffer in inputs if is_float(buffer.dtype)}
    values = dict(sizes)
    for buffer in inputs:
        shape, dtype = shape_of(buffer.shape, sizes), str(buffer.dtype)
        if buffer in ranges:
            values[buffer] = _indices(rng, ranges[buffer], math.prod(shape), dtype).reshape(shape)
        elif dtype == "bool":
            values[buffer] = rng.integers(0, 2, shape, bool)
        elif buffer not in floats:
            limits = np.iinfo(dtype)
            is_bits = buffer in packed or limits.bits == 8
            span = range(limits.min, limits.max + 1) if is_bits else _SMALL_INTEGERS
            values[buffer] = rng.integers(span.start, span.stop, shape, np.dtype(dtype))
    as_float8 = [it for it in tir.find(everything, ir.Call) if tir.is_narrow_float(it)]
    for buffer in set(buffers_read(as_float8)) & set(values) - set(ranges):
        # Without the exponent's top bit. A NaN among the weights would hide every error.
        values[buffer].view(np.uint8)[...] &= 0xBF

    calls = [it for it in tir.find(everything, ir.Call) if tir.operator_name(it) in _NEED_POSITIVES]
    divisors = [quotient.b for quotient in tir.find(everything, tirx.Div)]
    for load in map(without_float_casts, [*divisors, *(call.args[0] for call in calls)]):
        if isinstance(load, tir.Load) and load.source in floats:
            floats[load.source].positive = True
    codes = {buffer for buffer in inputs if buffer not in floats and buffer not in ranges}
    for nest in nests:
        if written.isdisjoint(buffers_read(nest.expressions)) and not nest.conditions:
            _Scaler(nest, values, floats, codes, rng).scale()
    _size_scales_of_integer_sums(nests, sizes, floats)

    for buffer, kind in floats.items():
        array = values[buffer] = np.empty(shape_of(buffer.shape, sizes), str(buffer.dtype))
        for start in range(0, array.size, _CHUNK):
            part = array.reshape(-1)[start : start + _CHUNK]
            part[:] = kind.draw(rng, part.size)
    for nest in nests:
        if written.isdisjoint(buffers_read(nest.expressions)):
            vary_rows(nest, values, {it: kind.size for it, kind in floats.items()}, rng, first_kind)
    return {buffer: values[buffer] for buffer in inputs}


def _size_scales_of_integer_sums(
    nests: Sequence[Nest], sizes: Values, floats: dict[tir.Buffer, _Floats]
) -> None:
    """A sum of products of bytes is large, and what multiplies it shares the way back to 1."""
    for total in (it for it in nests if it.initial is not None and not is_float(it.buffer.dtype)):
        terms = math.prod(len(loop_ranges(total, sizes)[var]) for var in total.reduced)
        products = tir.find([nest.value for nest in nests], tirx.Mul)
        read = buffers_read([it for it in products if total.buffer in set(buffers_read(it))])
        scales = [floats[buffer] for buffer in dict.fromkeys(read) if buffer in floats]
        for scale in scales:
            scale.size = (_BYTE_PRODUCT * max(terms, 1) ** 0.5) ** (-1 / len(scales))


def _indices(rng: np.random.Generator, valid: range, count: int, dtype: str) -> np.ndarray:
    """With runs of one index, as in a batch of text, and with both ends of the range."""
    indices = rng.integers(valid.start, valid.stop, count)
    starts_run = rng.random(count) < 0.75
    indices = indices[np.maximum.accumulate(np.arange(count) * starts_run)]
    ends = rng.choice(count, min(count, 2), replace=False)
    indices[ends] = [valid[-1], valid[0]][: len(ends)]
    return indices.astype(dtype)


class _Scaler:
    """Sizes the float inputs of one nest, by measuring its parts on a sample of its points."""

    def __init__(
        self,
        nest: Nest,
        values: Values,
        floats: dict[tir.Buffer, _Floats],
        codes: set[tir.Buffer],
        rng: np.random.Generator,
    ) -> None:
        self._nest, self._values, self._floats, self._codes = nest, values, floats, codes
        self._rng, self._loops = rng, loop_ranges(nest, values)

    def scale(self) -> None:
        nest = self._nest
        weight = nest.factors[1] if nest.factors else nest.value
        is_quantized = not self._codes.isdisjoint(buffers_read(weight))
        if not all(map(len, self._loops.values())):
            return
        for buffer in buffers_read(weight) if is_quantized else ():
            if buffer in self._floats:
                self._floats[buffer].positive = True
        if nest.combiner is tirx.Add and nest.initial is not None:
            size = math.prod(len(self._loops[var]) for var in nest.reduced) ** -0.5
            self._fit_bits(weight, size)
            self._fit(tirx.Mul(*nest.factors) if nest.factors else nest.value, size)
        elif is_quantized:
            self._fit_bits(weight, 1.0)
            self._fit(nest.value, 1.0)

    def _fit_bits(self, weight: tir.Expr, size: float) -> None:
        if scales := scales_in_bits(weight):
            for is_measured in (False, True):
                wanted = size / self._measure(weight) if is_measured else 1.0
                for load, floats in scales:
                    fill_scales(load, floats, wanted, self._values, self._loops, self._rng)

    def _fit(self, expr: tir.Expr, size: float | None) -> None:
        """Bring the root mean square to `size`, and a zero point or offset to its partner's."""
        expr = without_float_casts(expr)
        if isinstance(expr, tir.Load) and expr.source in self._floats and size:
            self._floats[expr.source].size = size
        elif isinstance(expr, tirx.Mul):
            other, scale = (expr.a, expr.b) if self._scales(expr.b) else (expr.b, expr.a)
            self._fit(other, None)
            self._fit(scale, size and size / self._measure(other))
        elif isinstance(expr, tirx.Div):
            self._fit(expr.a, size and size * self._measure(expr.b))
        elif isinstance(expr, tirx.Add | tirx.Sub):
            for side, other in ((expr.a, expr.b), (expr.b, expr.a)):
                is_codes = not (self._scales(other) or self._codes.isdisjoint(buffers_read(other)))
                self._fit(side, self._measure(other) if is_codes else size)
        elif isinstance(expr, ir.Call) and tir.operator_name(expr) == "if_then_else":
            self._fit(expr.args[1], size)

    def _scales(self, expr: tir.Expr) -> bool:
        """Whether the inputs can bring it to any size."""
        expr = without_float_casts(expr)
        joins: dict[type, Callable[..., bool]] = {tirx.Mul: any, tirx.Add: all, tirx.Sub: all}
        if type(expr) in joins:
            return joins[type(expr)](map(self._scales, (expr.a, expr.b)))
        return isinstance(expr, tir.Load) and expr.source in self._floats

    def _measure(self, expr: tir.Expr) -> float:
        values = dict(self._values)
        for buffer in buffers_read(expr):
            if buffer in self._floats:  # Overlapping rows stand in for an array of any size.
                shape = shape_of(buffer.shape, values)
                pool = self._floats[buffer].draw(self._rng, sum(shape) + 1)
                values[buffer] = as_strided(pool, shape, [pool.itemsize] * len(shape))
        side = math.ceil(_SAMPLE_POINTS ** (1 / max(len(self._loops), 1)))
        sample = {var: points[:side] for var, points in self._loops.items()}
        # A load that a condition guards may be out of bounds here.
        found = Grid(values, sample).evaluate(expr, active=False).astype(np.float64)
        size = float(np.sqrt(np.mean(found**2)))
        return size if 0 < size < math.inf else 1.0
