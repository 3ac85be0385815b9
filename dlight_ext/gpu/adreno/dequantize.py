"""A thread's fragment of the weights, loaded in the stored arrays' own types."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import numpy as np

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import opencl, subnormals
from dlight_ext.gpu.adreno.packed import PackedFragment
from dlight_ext.gpu.dequantize import Dequantizer, held_format, repeats
from dlight_ext.gpu.layout import CHUNK, VECTOR_BYTES, Fetch, FragmentLayout
from dlight_ext.patterns import Source, WeightFormat
from dlight_ext.patterns.weights import Table
from dlight_ext.tir import tirx

# How far ahead a thread reads: a cache line of the codes, and half of one of each other array.
_MAIN_PREFETCH_BYTES, _OTHER_PREFETCH_BYTES = 64, 16


def shortest_step(layout: FragmentLayout) -> int:
    """The fewest weights, from a chunk up, after which the dequantization repeats."""
    depth, format = layout.shape.k, held_format(layout)
    held = list(filter(layout.holds, layout.linear.weights.sources))
    period = math.lcm(*(s.k_step for s in held if s.k_step and s.k_step < depth))
    fields = [field for field in format.fields if field.axis == "k"] if format else []
    if format:
        period = math.lcm(period, math.gcd(format.group_size or depth, depth) % depth or 1)
        period = math.lcm(period, CHUNK if len(format.fields) > 1 else 1)
    steps = (s for s in range(period, depth, period) if s >= CHUNK and depth % s == 0)
    # A word that spans the whole fragment never moves, but its codes' shifts still differ.
    steps = (s for s in steps if all(repeats(field, s) for field in fields))
    orders = [s.positions[:depth] for s in held if s.positions is not None]
    return next((s for s in steps if all(_moves_whole(it, s) for it in orders)), depth)


def _moves_whole(positions: np.ndarray, step: int) -> bool:
    """Whether weights that share an element also share one `step` weights later."""
    return len(set(zip(positions, positions[step:], strict=False))) == len(set(positions[:-step]))


class Prefetch:
    """A row of an array along K, several fragments at a time.

    Adjacent threads are a row apart there, so each must use a cache line while it has it.
    """

    def __init__(self, layout: FragmentLayout, source: Source, size: int) -> None:
        self._layout, self._fetch = layout, layout.locate(source, 0, 0)[0]
        self._per_fragment = layout.shape.k // (source.k_step or 1)
        most = max(size * 8 // tir.bits_of(source.dtype) // self._per_fragment, 1)
        fragments = b.ceildiv(layout.linear.usual_depth, layout.shape.k)
        self._fragments = min(most, 1 << (fragments - 1).bit_length())
        self._count = self._fragments * self._per_fragment
        most = math.gcd(self._count, VECTOR_BYTES * 8 // tir.bits_of(source.dtype))
        self._width = b.aligned_width(source.load.source, most)
        self.elements = PackedFragment(
            source.dtype, self._count, math.gcd(self._width, self._per_fragment)
        )

    @classmethod
    def all_of(cls, layout: FragmentLayout) -> dict[Source, "Prefetch"]:
        weights, shape = layout.linear.weights, layout.shape
        if shape.n > 1:
            return {}
        streams = [
            source
            for source in filter(layout.holds, weights.sources)
            if source.contiguous == "k"
            and source.positions is None
            and shape.k % (source.k_step or 1) == 0
            and tir.uses(source.load.indices[-1], [layout.linear.k.var])
        ]
        sizes = {weights.main_source: _MAIN_PREFETCH_BYTES}
        other = _OTHER_PREFETCH_BYTES // max(len(streams) - 1, 1)
        return {source: cls(layout, source, sizes.get(source, other)) for source in streams}

    def move_to(self, column: tir.Expr, fragment: tir.Expr) -> None:
        """For each fragment in turn. It comes to the front, as registers cannot be indexed."""
        source, count, width = self._fetch.source, self._count, self._width
        for index in range(count - self._per_fragment):
            self.elements.put(index, self.elements.cell(index + self._per_fragment))
        last = (self._layout.linear.depth - 1) // (source.k_step or 1) // width * width
        row = list(self._layout.address(self._fetch, column, 0).indices)[:-1]
        with b.when_at_run_time(self._fragments == 1 or tirx.EQ(fragment % self._fragments, 0)):
            for index in range(0, count, width):
                start = tirx.min(fragment // self._fragments * count + index, last)
                self.elements.load(index, tir.load(source.load.source, *row, start), width)


class VectorDequantizer(Dequantizer):
    """Loads the fragment where it is made. With `ragged`, elements past K repeat the last ones."""

    def __init__(
        self,
        layout: FragmentLayout,
        column_group: tir.Expr,
        fragment: tir.Expr,
        ragged: bool,
        prefetches: Mapping[Source, Prefetch] = {},
        factors: list[tir.Expr] | None = None,
        step: int | None = None,
    ) -> None:
        """`factors` multiply the columns. `step` is for `in_steps`."""
        super().__init__(layout, opencl, column_group, fragment, ragged)
        self._prefetches, self._factors, self._vectors = prefetches, factors, {}
        self._step = step or layout.shape.k
        self._table: Callable[[tir.Expr], tir.Expr] | None = None
        for prefetch in prefetches.values():
            prefetch.move_to(column_group, fragment)
        for fetch in layout.fetches:
            if fetch.source not in prefetches:
                self._vectors[fetch] = vector = self._registers(fetch)
                vector.load(
                    0, layout.address(fetch, column_group, fragment, clamp_k=ragged), fetch.count
                )

    def single(self, column: int, k: int) -> tir.Expr:
        weight = super().single(column, k)
        return weight if self._format or not self._factors else weight * self._factors[column]

    def scale(self, format: WeightFormat, column: int, k: int) -> tir.Expr:
        return self._with_factor("scale", super().scale(format, column, k), column, k)

    def negated_offset(self, format: WeightFormat, column: int, k: int) -> tir.Expr:
        return self._with_factor("offset", super().negated_offset(format, column, k), column, k)

    def _limit(self, limit: float, column: int) -> tir.Expr:
        return self._with_factor(
            "upper_limit" if limit > 0 else "lower_limit", super()._limit(limit, column), column, 0
        )

    def _with_factor(self, name: str, value: tir.Expr, column: int, k: int) -> tir.Expr:
        if (factors := self._factors) is None:
            return value
        return self._once(
            f"prescaled_{name}", (column, self._group(k)), lambda: value * factors[column]
        )

    def _level(self, format: WeightFormat, table: Table, column: int, k: int) -> tir.Expr:
        if not (constants := table.constants):
            return super()._level(format, table, column, k)
        self._table = self._table or opencl.constant_table(constants)
        code = self._code(format, column, k)
        return self._table(code.word >> b.word(code.shift) & b.word(code.mask))

    def _load(self, first: tir.Load, count: int) -> PackedFragment:
        registers = PackedFragment(tir.dtype_of(first), count, count)
        registers.load(0, first, count)
        return registers

    @contextmanager
    def in_steps(self, first: b.Index = 0) -> Iterator[b.Index]:
        """A loop in whose every turn the next `step` weights are the first. See `shortest_step`.

        It counts from `first`. If only the device knows that, Mesa cannot unroll it and spill.
        """
        shape, step = self._layout.shape, self._step
        with b.rolled_loop(shape.k // step, "step", first) as part:
            self._passed = (part - first) * step
            yield part
            for source in filter(self._layout.holds, self._linear.weights.sources):
                self._advance(source, step)

    def _advance(self, source: Source, step: int) -> None:
        shape, moves = self._layout.shape, {}
        if not source.k_step or source.k_step >= shape.k:
            return
        for column in range(shape.n):
            for k in range(0, shape.k - step, source.k_step):
                registers, index = self._place(source, column, k + step)
                moves[self._place(source, column, k)] = registers.cell(index)
        if source.positions is not None:  # They may move onto each other.
            moves = {place: b.variable("moved", cell) for place, cell in moves.items()}
        for (registers, index), cell in moves.items():
            registers.put(index, cell)

    def _registers(self, fetch: Fetch) -> PackedFragment:
        source, unit = fetch.source, fetch.count
        if source.contiguous == "k" and self._step < self._layout.shape.k:
            unit = math.gcd(unit, self._step // (source.k_step or 1) or 1)
            unit = unit if source.positions is None else 1
        return PackedFragment(source.dtype, fetch.count, unit)

    def _to_float32(self, value: tir.Expr) -> tir.Expr:
        return subnormals.to_float32(value)

    def _place(self, source: Source, column: int, k: int) -> tuple[PackedFragment, int]:
        if source in self._prefetches:
            return self._prefetches[source].elements, k // (source.k_step or 1)
        fetch, index = self._layout.locate(source, column, k)
        return self._vectors[fetch], index

    def _element(self, source: Source, column: int, k: int) -> tir.Expr:
        return PackedFragment.element(*self._place(source, column, k))

    def _bits(self, source: Source, column: int, k: int) -> tuple[tir.Expr, int]:
        return PackedFragment.bits(*self._place(source, column, k))
