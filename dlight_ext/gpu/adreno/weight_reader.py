"""Reads and decodes the weights of a thread's columns, from the arrays as they are stored."""

import math
from dataclasses import dataclass

from tvm import tirx

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno.half_bits import centred_code
from dlight_ext.patterns import Linear, Source, Weights

_PIECE_BYTES = 16
_MIN_STEP, _MAX_STEP = 8, 16


@dataclass(frozen=True)
class DepthSplit:
    """K is walked in blocks of `block` weights, and each block in unrolled steps of `step`."""

    block: int
    step: int


def split_depth(weights: Weights) -> DepthSplit:
    """A step decodes whole words. A block is four of them: 16 bytes, and most formats' group."""
    main = weights.main_source
    word_steps = [s.k_step for s in weights.sources if s.k_step and s.k_step <= _MAX_STEP]
    per_word = main.k_step if main.k_step in word_steps else 1
    step = per_word if per_word > _MIN_STEP // 2 else per_word * (_MIN_STEP // per_word)
    if per_word * _PIECE_BYTES * 8 // tir.bits_of(main.dtype) <= step and weights.layout == "NK":
        return DepthSplit(step, step)
    return DepthSplit(4 * step, step)


class WeightReader:
    """Emits each load at the outermost level of the K loops where its address is known."""

    def __init__(self, linear: Linear, split: DepthSplit, first_column: tir.Expr, count: int):
        self._linear, self._split = linear, split
        self._whole = b.is_multiple(linear.n.extent, count)
        last = b.int32(linear.n.extent) - 1
        # Columns past N repeat the last one, so the K loop needs no guard.
        self._columns = [
            first_column + c
            if self._whole
            else b.variable("column", tirx.min(first_column + c, last))
            for c in range(count)
        ]
        # Each source's registers, as [column][element along K] or the reverse.
        self._held: dict[Source, _Registers] = {}

    def start_block(self, k: tir.Expr) -> None:
        for source in self._linear.weights.sources:
            if self._spans(source, self._split.block):
                self._hold(source, k, 1)
            elif self._is_piece(source):
                self._hold(source, k, self._split.block // (source.k_step or 1))

    def start_step(self, k: tir.Expr) -> None:
        step = self._split.step
        for source in self._linear.weights.sources:
            if self._spans(source, self._split.block) or self._is_piece(source):
                continue
            if self._spans(source, step):
                self._hold(source, k, 1)
            elif step % (source.k_step or 1) == 0:
                self._hold(source, k, step // (source.k_step or 1))

    def end_step(self) -> None:
        """Move the next words of each piece to its front: registers cannot be indexed."""
        for source, held in self._held.items():
            if self._is_piece(source):
                used = self._split.step // (source.k_step or 1)
                for column in range(len(self._columns)):
                    for element in range(held.elements - used):
                        moved = held.get(column, element + used)
                        b.store(held.buffer, moved, held.index(column, element))

    def decoded(self, column: int, k: tir.Expr, offset: int) -> tir.Expr:
        """The weight `offset` places into the step that starts at `k`."""
        linear, weights = self._linear, self._linear.weights

        def from_registers(load: tir.Load) -> tir.Expr:
            source = weights.source_of(load)
            if source not in self._held:
                return load
            return self._held[source].get(column, offset // source.k_step if source.k_step else 0)

        value = weights.value
        if (centred := centred_code(weights, offset, self._split.step)) is not None:
            assert weights.format is not None
            value = centred * weights.format.scale
        position = {linear.n.var: self._columns[column], linear.k.var: k + offset}
        return tir.substitute(tir.rewrite(value, tir.Load, from_registers), position)

    def as_written(self, column: int, k: tir.Expr) -> tir.Expr:
        """The weight at any `k`, straight from memory."""
        linear = self._linear
        position = {linear.n.var: self._columns[column], linear.k.var: k}
        return tir.substitute(linear.weights.value, position)

    @staticmethod
    def _spans(source: Source, length: int) -> bool:
        return source.k_step is None or source.k_step % length == 0

    def _is_piece(self, source: Source) -> bool:
        """Along K, adjacent lanes are a row apart, so each takes a whole block at once."""
        fits_steps = source.k_step is not None and self._split.step % source.k_step == 0
        return source.contiguous == "k" and fits_steps

    def _hold(self, source: Source, k: tir.Expr, elements: int) -> None:
        linear, count = self._linear, len(self._columns)
        buffer = b.allocate("stored", [count * elements], source.dtype)
        indices = list(source.load.indices)
        aligned = b.aligned_lanes(source.load.source, _PIECE_BYTES)
        across = source.n_step == 1 and self._whole and b.runs_along(indices, linear.n.var)
        across = across and aligned % count == 0
        held = self._held[source] = _Registers(buffer, count, elements, across)
        along = source.contiguous == "k" and tir.uses(indices[-1], [linear.k.var])
        width = count if across else math.gcd(elements, aligned) if along else 1
        for column in range(1 if across else count):
            for element in range(0, elements, 1 if across else width):
                depth = k + element * (source.k_step or 0)
                position = {linear.n.var: self._columns[column], linear.k.var: depth}
                first = tir.substitute(indices, position)
                value = tir.load(source.load.source, *(b.widen(first, width) if first else []))
                b.store(buffer, value, b.lanes(held.index(column, element), width))


@dataclass(frozen=True, eq=False)
class _Registers:
    """`elements` consecutive elements of a source along K, for each of `columns` columns."""

    buffer: tir.Buffer
    columns: int
    elements: int
    columns_are_adjacent: bool

    def index(self, column: int, element: int) -> int:
        if self.columns_are_adjacent:
            return element * self.columns + column
        return column * self.elements + element

    def get(self, column: int, element: int) -> tir.Expr:
        return tir.load(self.buffer, self.index(column, element))
