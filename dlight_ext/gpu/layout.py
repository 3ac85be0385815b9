"""A thread's fragment of the weights, and the loads that bring it as it is stored."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.patterns import Linear, Source, Weights
from dlight_ext.patterns.weights import FLOAT8S

VECTOR_BYTES, VECTOR_WORDS, WORD_BYTES = 16, 4, 4
# The weights that one vector of 16-bit activations meets.
CHUNK = 8

_MAX_DEPTH = 40
_WORD_TYPES = {"int8", "int16", "int32", "uint8", "uint16", "uint32"}
_WORD_TYPES |= {"float16", "bfloat16", "float32", *FLOAT8S}


@dataclass(frozen=True)
class FragmentShape:
    """The weights that a thread takes at a time: `n` adjacent columns by `k` consecutive terms.

    A fragment is numbered along K, within its column group.
    """

    n: int
    k: int


def fragment_for(weights: Weights, chunk: int = CHUNK) -> FragmentShape:
    """The smallest fragment that reads the main array in whole vectors, where registers allow."""
    main = weights.main_source
    per_vector = max(VECTOR_BYTES * 8 // tir.bits_of(main.dtype), 1)
    if weights.layout == "NK":
        columns, elements = 4, per_vector
    elif main.n_step == 1:
        columns, elements = 4 if per_vector <= 4 else 8, 4
    else:
        columns, elements = 8, 16
    if any(lookup.n_step for lookup in weights.lookups):
        elements //= 2  # An index for each k outweighs the codes.
    depth = math.lcm(elements * (main.k_step or 1), chunk)
    is_regular = all(source.positions is None for source in weights.sources)
    return FragmentShape(columns, depth if is_regular and depth <= _MAX_DEPTH else 32)


@dataclass(frozen=True, eq=False)
class Fetch:
    """`count` adjacent elements, from the fragment's element (n, k) on, into the words from `word`.

    A skewed fetch is one of a run of words that starts up to a word early, to be aligned.
    """

    source: Source
    n: int
    k: int
    count: int
    word: int
    is_skewed: bool = False

    @property
    def size(self) -> int:
        return self.count * tir.bits_of(self.source.dtype) // 8

    @property
    def words(self) -> int:
        return b.ceildiv(self.size, 4)


class FragmentLayout:
    """Where each stored element of a fragment comes from.

    An array whose steps do not fit the fragment is not held: its elements are read one by one.
    A gated linear's fragment is two runs of `width` stored columns, whose columns take turns.
    """

    # Whether its dequantizer can read skewed fetches.
    skews = False

    def __init__(self, linear: Linear, shape: FragmentShape) -> None:
        self.linear, self.shape = linear, shape
        self._runs = 2 if linear.is_gated and shape.n > 1 else 1
        self.width = shape.n // self._runs
        self.fetches: list[Fetch] = []
        self.words = 0
        self._places: dict[tuple[Source, int, int], tuple[Fetch, int]] = {}
        for source in linear.weights.sources:
            across = _elements(source.n_step, self.width)
            along = _elements(source.k_step, shape.k)
            if across and source.dtype in _WORD_TYPES:
                if source.positions is None and along:
                    self._hold(source, across, along)
                elif source.positions is not None and not self.holds(source):
                    self._hold_scattered(source, across)

    @property
    def fragments(self) -> b.Index:
        return b.ceildiv(self.linear.depth, self.shape.k)

    @property
    def whole_fragments(self) -> b.Index:
        return self.linear.depth // self.shape.k

    @property
    def has_partial_fragment(self) -> bool:
        """Whether K may end inside one."""
        return not b.is_multiple(self.linear.depth, self.shape.k)

    def holds(self, source: Source) -> bool:
        return (source, 0, 0) in self._places

    def locate(self, source: Source, column: int, k: int) -> tuple[Fetch, int]:
        """The fetch that brings this weight's element, and the element's place in it."""
        return self._places[
            source, self.element_of(source, column), k // (source.k_step or self.shape.k)
        ]

    def element_of(self, source: Source, column: int) -> int:
        """Along N, how far a column's element of this source is from the fragment's first."""
        return self.linear.column(column) // source.n_step if source.n_step else 0

    def place_in_run(self, column: int) -> int:
        return column // self._runs

    def address(
        self, fetch: Fetch, column_group: tir.Expr, fragment: tir.Expr, clamp_k: bool = False
    ) -> tir.Load:
        """The first element. Columns past N repeat earlier ones, so that loads need no guard."""
        source = fetch.source
        indices = list(source.load.indices)
        if source.n_step:
            indices[self._axis(source, "n")] = self.n_index(fetch, column_group)
        if source.k_step:
            k = self._k_index(fetch, fragment)
            if clamp_k and source.positions is not None:
                k = self._k_index(fetch, b.minimum(fragment, self.fragments - 1))
            elif clamp_k:
                k = b.minimum(k, _last_vector(fetch, "k", self.linear.depth, source.k_step))
            indices[self._axis(source, "k")] = k
        typed = map(tir.cast, indices, map(tir.dtype_of, source.load.indices))
        return tir.load(source.load.source, *typed)

    def exists(self, fetch: Fetch, fragment: tir.Expr) -> tir.Expr | bool:
        """Whether the fetch starts inside K."""
        step = fetch.source.k_step
        if fetch.source.positions is not None:
            return fragment < self.fragments
        return not step or self._k_index(fetch, fragment) < b.ceildiv(self.linear.depth, step)

    def skew(self, fetch: Fetch, fragment: tir.Expr) -> tir.Expr:
        """The bits by which a skewed fetch starts early."""
        bits = tir.bits_of(fetch.source.dtype)
        return self._k_start(fetch.source, fragment) % fetch.count * bits

    def row_fetch(self, lookup: Source, column: int = 0) -> Fetch | None:
        """The one vector, if any, that holds this column's run in a row that is looked up."""
        count = _elements(lookup.n_step, self.width) if lookup.n_step else None
        if not count or lookup.dtype not in _WORD_TYPES:
            return None
        fetch = Fetch(lookup, self.element_of(lookup, column % self._runs), 0, count, 0)
        is_aligned = b.aligned_width(lookup.load.source, count) == count
        return fetch if is_aligned and fetch.size <= VECTOR_BYTES else None

    def n_index(self, fetch: Fetch, column_group: tir.Expr) -> tir.Expr:
        n, columns, step = (
            b.int32(self.linear.n.extent),
            self.shape.n,
            fetch.source.n_step or 1,
        )
        if b.is_multiple(n, columns):
            # One clamp for the whole group leaves its loads at fixed offsets from one pointer.
            group = b.minimum(column_group, n // columns - 1)
            group = self.linear.column(group) if columns == 1 else group
            return _first_element(group, self.width, step) + fetch.n
        last = _last_vector(fetch, "n", n, step)
        return b.minimum(_first_element(column_group, columns, step) + fetch.n, last)

    def _k_index(self, fetch: Fetch, fragment: tir.Expr) -> tir.Expr:
        source, depth = fetch.source, self.shape.k
        if source.positions is None:
            return _first_element(fragment, depth, source.k_step or 1) + fetch.k
        start = self._k_start(source, fragment)
        if fetch.is_skewed:
            start = start // fetch.count * fetch.count
        return start + (int(_starts(source, depth)[0]) + fetch.k)

    def _k_start(self, source: Source, fragment: tir.Expr) -> tir.Expr:
        """How far a fragment's elements of a scattered source are from the first fragment's."""
        depth, starts = self.shape.k, _starts(source, self.shape.k)
        if len(strides := np.unique(np.diff(starts))) < 2:
            return tir.cast(fragment, "int32") * int(strides.sum())
        index = source.load.indices[self._axis(source, "k")]
        return b.int32(tir.substitute(index, {self.linear.k.var: fragment * depth})) - int(
            starts[0]
        )

    def _axis(self, source: Source, name: Literal["n", "k"]) -> int:
        var = self.linear.n.var if name == "n" else self.linear.k.var
        return next(i for i, index in enumerate(source.load.indices) if tir.uses(index, [var]))

    def _across(self, source: Source, count: int) -> list[int]:
        """The elements along N, of which each run has `count`."""
        starts = dict.fromkeys(self.element_of(source, run) for run in range(self._runs))
        return [start + n for start in starts for n in range(count)]

    def _hold(self, source: Source, across: int, along: int) -> None:
        bits, width = tir.bits_of(source.dtype), 1
        if (
            source.contiguous
            and self._axis(source, source.contiguous) == len(source.load.indices) - 1
        ):
            # A vector that divides the array's rows never crosses a row's end.
            wanted = across if source.contiguous == "n" else along
            width = b.aligned_width(source.load.source, math.gcd(wanted, VECTOR_BYTES * 8 // bits))
        n_width, k_width = (width, 1) if source.contiguous == "n" else (1, width)
        for n in self._across(source, across)[::n_width]:
            for k in range(0, along, k_width):
                self.fetches.append(Fetch(source, n, k, width, self.words))
                for i in range(width):
                    self._places[source, n + i % n_width, k + i % k_width] = self.fetches[-1], i
                self.words += self.fetches[-1].words

    def _hold_scattered(self, source: Source, across: int) -> None:
        """Along with the reads of its array that keep their distance from it, as in a block."""
        depth = self.shape.k
        if _in_each_fragment(source, depth) is None:
            return
        wanted = {
            other: own
            for other in self.linear.weights.sources
            if self._moves_with(source, other) and (own := _in_each_fragment(other, depth))
        }
        first = int(_starts(source, depth)[0])
        indices = {index for each in wanted.values() for index in each}
        width = self._scattered_width(source, indices)
        vectors = sorted({index // width for index in indices})
        is_skewed = self.skews and width == 1 and self._can_skew(source, indices)
        if is_skewed:
            width, vectors = 2, list(range(min(indices) // 2, (max(indices) + 1) // 2 + 1))
        for n in self._across(source, across):
            fetches = {}
            for vector in vectors:
                at = vector * width - first
                fetches[vector] = Fetch(source, n, at, width, self.words, is_skewed)
                self.fetches.append(fetches[vector])
                self.words += fetches[vector].words
            for other, own in wanted.items():
                for k, index in enumerate(own):
                    self._places[other, n, k] = fetches[index // width], index % width

    def _moves_with(self, source: Source, other: Source) -> bool:
        if other.positions is None or not other.load.source.same_as(source.load.source):
            return False
        axis, depth = self._axis(source, "k"), self.shape.k
        rest = ([*it.load.indices[:axis], *it.load.indices[axis + 1 :]] for it in (source, other))
        return tir.same(*rest) and not np.ptp(_starts(source, depth) - _starts(other, depth))

    def _scattered_width(self, source: Source, indices: set[int]) -> int:
        if self._axis(source, "k") < len(source.load.indices) - 1:
            return 1
        starts = _starts(source, self.shape.k)
        most = math.gcd(VECTOR_BYTES * 8 // tir.bits_of(source.dtype), *(starts - starts[0]))
        width = b.aligned_width(source.load.source, most)
        while width > 1 and len({i // width for i in indices}) == len(
            {2 * i // width for i in indices}
        ):
            width //= 2  # Shorter vectors, and no more of them.
        return width

    def _can_skew(self, source: Source, indices: set[int]) -> bool:
        """Whether these are a run of half words, and the words around every fragment's exist."""
        array, starts = source.load.source, _starts(source, self.shape.k)
        if tir.bits_of(source.dtype) != 16 or self._axis(source, "k") < len(array.shape) - 1:
            return False
        is_run = len(indices) == max(indices) - min(indices) + 1 > 2
        last = (starts.max() - starts[0]) // 2 + (max(indices) + 1) // 2
        return is_run and b.is_multiple(array.shape[-1], 2) and last < int(array.shape[-1]) // 2


def _starts(source: Source, depth: int) -> np.ndarray:
    """The index that each fragment's first weight reads."""
    assert source.positions is not None
    return source.positions[::depth]


def _in_each_fragment(source: Source, depth: int) -> list[int] | None:
    """The first fragment's indices, if every fragment has its own at the same distances."""
    positions, step = source.positions, source.k_step or 1
    if positions is None or len(positions) % depth or not _elements(step, depth):
        return None
    offsets = positions.reshape(-1, depth) - _starts(source, depth)[:, None]
    return None if (offsets != offsets[0]).any() else list(map(int, positions[:depth:step]))


def _elements(step: int | None, length: int) -> int | None:
    """The elements that cover `length` weights, or None if their edges and the fragment's cross."""
    if step is None or step % length == 0:
        return 1
    return length // step if length % step == 0 else None


def _last_vector(fetch: Fetch, axis: Literal["n", "k"], weights: b.Index, step: int) -> b.Index:
    width = fetch.count if fetch.source.contiguous == axis else 1
    return (weights - 1) // step // width * width


def _first_element(position: tir.Expr, length: int, step: int) -> tir.Expr:
    if length % step == 0:
        return position * (length // step)
    return b.divide(position, step // length)
