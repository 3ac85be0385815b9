"""A linear's norm, for the kernel that first reads its rows."""

from collections.abc import Callable, Sequence

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.patterns import Linear
from dlight_ext.tir import tirx

# What a thread sums at once. K is a multiple of it.
VECTOR = 8

# Reads so many aligned elements, from a first on, as float32.
ReadFloats = Callable[[tir.Load, int], Sequence[tir.Expr]]


class RowNorm:
    def __init__(self, linear: Linear, read: ReadFloats) -> None:
        assert linear.norm is not None
        self._linear, self._norm, self._read = linear, linear.norm, read

    def share(self, row: tir.Expr, lane: tir.Expr, lanes: int) -> tir.Expr:
        """What one of `lanes` threads adds to the row's sum."""
        total, vector = b.variable("share", tir.cast(0, "float32")), b.variable("vector", lane)
        with b.repeat_while(vector < self._linear.depth // VECTOR):
            for term in self._along_k(self._norm.term, row, vector * VECTOR, VECTOR):
                b.assign(total, total + term)
            b.assign(vector, vector + lanes)
        return total

    def factor(self, row: tir.Expr, total: tir.Expr) -> tir.Expr:
        formula = tir.substitute(self._norm.formula, {self._norm.total: total})
        return b.variable("row_factor", self._linear.at(formula, row))

    def unscaled(self, row: tir.Expr, k: tir.Expr, count: int) -> list[tir.Expr]:
        """From a k that is a multiple of `count`, which divides a vector."""
        return self._along_k(self._norm.unscaled, row, k, count)

    def scaled(
        self, row: tir.Expr, k: tir.Expr, count: int, factor: tir.Expr, is_padded: bool = True
    ) -> list[tir.Expr]:
        """The activations, with zeros past K if it `is_padded`."""
        depth = self._linear.depth
        factor = b.variable("factor", b.or_zero(k < depth, factor) if is_padded else factor)
        values = self.unscaled(row, tirx.min(k, depth - count) if is_padded else k, count)
        return [it * factor for it in values]

    def _along_k(self, value: tir.Expr, row: tir.Expr, k: tir.Expr, count: int) -> list[tir.Expr]:
        linear, values = self._linear, [value] * count
        elements: dict[tir.Var, tir.Expr] = {}
        while loads := [it for it in tir.find(values[0], tir.Load) if not tir.is_integer(it)]:
            load, names = loads[0], [tirx.Var("element", "float32") for _ in values]
            for i, name in enumerate(names):
                widened = tir.replace(values[i], tir.cast(load, "float32"), name)
                values[i] = tir.replace(widened, load, tir.cast(name, tir.dtype_of(load)))
            elements |= zip(names, self._elements(load, row, k, count), strict=True)
        return [tir.substitute(linear.at(it, row, k + i), elements) for i, it in enumerate(values)]

    def _elements(self, load: tir.Load, row: tir.Expr, k: tir.Expr, count: int) -> list[tir.Expr]:
        linear = self._linear
        is_aligned = b.aligned_width(load.source, count) == count
        if is_aligned and b.runs_along(list(load.indices), linear.k.var):
            return list(self._read(linear.at(load, row, k), count))
        return [self._read(linear.at(load, row, k + i), 1)[0] for i in range(count)]
