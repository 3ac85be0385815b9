"""Which weights a thread takes at a time, and the loads that bring them as they are stored."""

import math
from dataclasses import dataclass
from typing import Literal

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.patterns import Linear, Source, Weights

VECTOR_BYTES = 16
# The weights that one vector of 16-bit activations meets.
CHUNK = 8

_MAX_DEPTH = 40
_WORD_TYPES = {"int8", "int16", "int32", "uint8", "uint16", "uint32"}
_WORD_TYPES |= {"float16", "bfloat16", "float32"}


@dataclass(frozen=True)
class Piece:
    """`columns` adjacent columns by `depth` consecutive k."""

    columns: int
    depth: int


def piece_for(weights: Weights) -> Piece:
    """The smallest piece that reads the main array in whole vectors, where registers allow."""
    main = weights.main_source
    per_vector = max(VECTOR_BYTES * 8 // tir.bits_of(main.dtype), 1)
    if weights.layout == "NK":
        columns, elements = 4, per_vector
    elif main.n_step == 1:
        columns, elements = 4 if per_vector <= 4 else 8, 4
    else:
        columns, elements = 8, 16
    depth = math.lcm(elements * (main.k_step or 1), CHUNK)
    return Piece(columns, depth if depth <= _MAX_DEPTH else 32)


@dataclass(frozen=True, eq=False)
class Fetch:
    """`count` adjacent elements, from the piece's element (n, k) on, into the words from `word`."""

    source: Source
    n: int
    k: int
    count: int
    word: int

    @property
    def size(self) -> int:
        return self.count * tir.bits_of(self.source.dtype) // 8

    @property
    def words(self) -> int:
        return b.ceildiv(self.size, 4)


class PieceLayout:
    """Where each stored element of a piece comes from.

    An array whose steps do not fit the piece is not held: its elements are read one by one.
    """

    def __init__(self, linear: Linear, piece: Piece) -> None:
        self.linear, self.piece = linear, piece
        self.fetches: list[Fetch] = []
        self.words = 0
        self._places: dict[tuple[Source, int, int], tuple[Fetch, int]] = {}
        for source in linear.weights.sources:
            across = _elements(source.n_step, piece.columns)
            along = _elements(source.k_step, piece.depth)
            if across and along and source.dtype in _WORD_TYPES:
                self._hold(source, across, along)

    @property
    def pieces(self) -> int:
        return b.ceildiv(self.linear.depth, self.piece.depth)

    @property
    def whole_pieces(self) -> int:
        return self.linear.depth // self.piece.depth

    def holds(self, source: Source) -> bool:
        return (source, 0, 0) in self._places

    def locate(self, source: Source, column: int, k: int) -> tuple[Fetch, int]:
        """The fetch that brings this weight's element, and the element's place in it."""
        n_step, k_step = source.n_step or self.piece.columns, source.k_step or self.piece.depth
        return self._places[source, column // n_step, k // k_step]

    def address(
        self, fetch: Fetch, strip: tir.Expr, piece: tir.Expr, clamp_k: bool = False
    ) -> tir.Load:
        """The first element. Columns past N repeat earlier ones, so that loads need no guard."""
        source = fetch.source
        indices = list(source.load.indices)
        if source.n_step:
            indices[self._axis(source, "n")] = self._n_index(fetch, strip)
        if source.k_step:
            k = self._k_index(fetch, piece)
            last = _last_vector(fetch, "k", self.linear.depth, source.k_step)
            indices[self._axis(source, "k")] = b.minimum(k, last) if clamp_k else k
        typed = map(tir.cast, indices, map(tir.dtype_of, source.load.indices))
        return tir.load(source.load.source, *typed)

    def exists(self, fetch: Fetch, piece: tir.Expr) -> tir.Expr | bool:
        """Whether the fetch starts inside K."""
        step = fetch.source.k_step
        return not step or self._k_index(fetch, piece) < b.ceildiv(self.linear.depth, step)

    def _n_index(self, fetch: Fetch, strip: tir.Expr) -> tir.Expr:
        n, columns, step = (
            b.int32(self.linear.n.extent),
            self.piece.columns,
            fetch.source.n_step or 1,
        )
        if b.is_multiple(n, columns):
            # One clamp for the whole strip leaves its loads at fixed offsets from one pointer.
            return _first_element(b.minimum(strip, n // columns - 1), columns, step) + fetch.n
        last = _last_vector(fetch, "n", n, step)
        return b.minimum(_first_element(strip, columns, step) + fetch.n, last)

    def _k_index(self, fetch: Fetch, piece: tir.Expr) -> tir.Expr:
        return _first_element(piece, self.piece.depth, fetch.source.k_step or 1) + fetch.k

    def _axis(self, source: Source, name: Literal["n", "k"]) -> int:
        var = self.linear.n.var if name == "n" else self.linear.k.var
        return next(i for i, index in enumerate(source.load.indices) if tir.uses(index, [var]))

    def _hold(self, source: Source, across: int, along: int) -> None:
        bits, width = tir.bits_of(source.dtype), 1
        if (
            source.contiguous
            and self._axis(source, source.contiguous) == len(source.load.indices) - 1
        ):
            # A vector that divides the array's rows never crosses a row's end.
            wanted = across if source.contiguous == "n" else along
            width = b.aligned_lanes(source.load.source, math.gcd(wanted, VECTOR_BYTES * 8 // bits))
        n_width, k_width = (width, 1) if source.contiguous == "n" else (1, width)
        for n in range(0, across, n_width):
            for k in range(0, along, k_width):
                self.fetches.append(Fetch(source, n, k, width, self.words))
                for i in range(width):
                    self._places[source, n + i % n_width, k + i % k_width] = self.fetches[-1], i
                self.words += self.fetches[-1].words


def _elements(step: int | None, length: int) -> int | None:
    """The elements that cover `length` weights, or None if their edges and the piece's cross."""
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
