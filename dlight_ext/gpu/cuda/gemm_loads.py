"""How the GEMM's operands reach registers: through the pipeline's stages, or by prefetch."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.activations import Activations
from dlight_ext.gpu.cuda.config import GemmConfig
from dlight_ext.gpu.cuda.layout import QUAD_LANES, WARP_SIZE, WarpLayout
from dlight_ext.gpu.cuda.scaled import ScaledOperands
from dlight_ext.gpu.layout import VECTOR_BYTES, VECTOR_WORDS, WORD_BYTES, Fetch
from dlight_ext.gpu.tiles import Fragment, SharedTile, Tile
from dlight_ext.tir import tirx

# The vectors that shared memory serves at once.
_BANK_VECTORS = 8
# Taller tiles leave no registers to keep addresses in.
_MOST_PINNING_ROWS, _MOST_POINTERS = 32, 8


@dataclass(frozen=True, eq=False)
class Place:
    """A thread, and where in the matrices its block and it are working: on `rows` rows."""

    thread: tir.Expr
    first_row: b.Index
    rows: b.Index
    column_group: tir.Expr

    def fragment(self, k_tile: b.Index) -> tir.Expr:
        return k_tile * QUAD_LANES + self.thread % QUAD_LANES


# What a load reads in each k-tile.
Address = Callable[[b.Index], tir.Load]


class _Cursor:
    """One pinned pointer for all loads that keep their distance from a first."""

    def __init__(self, first: Address) -> None:
        self._origin, then = (ptx.pointer(first(k_tile)) for k_tile in (0, 1))
        self._start = ptx.pinned("start", self._origin)
        self._stride = b.variable("stride", then - self._origin)

    def at(self, address: Address, k_tile: tir.Expr) -> tir.Expr:
        # Of a variable, as TVM fails on a cast whose range seems to start below 0.
        passed = b.variable("passed", tir.cast(b.variable("k_tile", k_tile), "uint32"))
        distance = b.variable("distance", ptx.pointer(address(0)) - self._origin)
        return self._start + tir.cast(passed, "int64") * self._stride + distance


class GemmLoads:
    """A stage holds a k-tile of the block's activations, then each thread's own packed weights.

    Any scales of the rows come last. Weights that are not staged are prefetched into registers,
    one k-tile ahead.
    """

    def __init__(
        self,
        layout: WarpLayout,
        config: GemmConfig,
        activations: Activations,
        stages: SharedTile,
        place: Place,
    ) -> None:
        self._layout, self._config, self._activations = layout, config, activations
        self._place, self._prefetched = place, Fragment("prefetched", [layout.words], "uint32")
        # As [stage][a first vector, at which the swizzle starts anew][vector from there].
        count, stride = config.tile_m * QUAD_LANES * layout.chunks, stages.strides[0]
        strides = stride, VECTOR_WORDS, VECTOR_WORDS
        self._x = stages.swizzled([config.stages, count, count], strides, self._swizzle)
        # The thread's words of each fetch, by stage. Widest first, which keeps each aligned.
        self._w, offset = dict[Fetch, Tile](), count * VECTOR_WORDS
        for fetch in sorted(config.staged(layout), key=lambda fetch: -fetch.size):
            self._w[fetch] = stages.column(offset + place.thread * fetch.words)
            offset += config.threads * fetch.words
        shape = config.stages, layout.operands.row_scales, config.tile_m
        self._row_scales = stages.view(shape, (stride, config.tile_m, 1), offset)
        self._own_scales = self._row_scales.view(
            shape, self._row_scales.strides, place.thread % QUAD_LANES * 2
        )
        self._unstaged = [fetch for fetch in layout.fetches if fetch not in self._w]
        self._pin_addresses()

    def cp_async(self, k_tile: tir.Expr, stage: tir.Expr) -> None:
        self._copy_activations(k_tile, stage)
        if self._layout.operands.row_scales:
            self._copy_row_scales(k_tile, stage)
        for fetch, staged in self._w.items():
            at = self._from_cursor(partial(self._copied, fetch), k_tile)
            if fetch in self._pointers:
                start, stride = self._pointers[fetch]
                unsigned = b.variable("k_tile", tir.cast(k_tile, "uint32"))
                at = start + tir.cast(unsigned, "int64") * stride
            ptx.cp_async(staged[stage], at, 4 * fetch.words, self._stored(fetch, k_tile)[2])

    def prefetch_weights(self, k_tile: tir.Expr) -> None:
        for fetch in self._unstaged:
            at = self._from_cursor(partial(self._address, fetch), k_tile)
            ptx.load_global(self._prefetched[fetch.word], at, *self._stored(fetch, k_tile)[1:])

    def prefetch_next_weights(self, k_tile: tir.Expr, end: b.Index) -> None:
        if self._cursors:  # One load too many spares moving each word.
            self.prefetch_weights(b.minimum(k_tile + 1, self._layout.k_tiles - 1))
            return
        with b.when(k_tile + 1 < end):
            self.prefetch_weights(k_tile + 1)

    def read_weights(self, packed: Tile, k_tile: tir.Expr, stage: tir.Expr) -> None:
        for fetch, staged in self._w.items():
            if fetch.size < 4:
                _, byte = _word_of(self._stored(fetch, k_tile)[0])
                ptx.load_shared_part(packed[fetch.word], staged[stage], byte, fetch.size)
            else:
                ptx.load_shared(packed[fetch.word], staged[stage], fetch.size)
        for fetch in self._unstaged:
            for word in range(fetch.word, fetch.word + fetch.words):
                packed[word] = self._prefetched[word]

    def read_activations(self, x: Tile, stage: tir.Expr, m_tile: tir.Expr, chunk: int) -> None:
        first = m_tile * (WARP_SIZE * self._layout.chunks)
        for index, word in enumerate(range(0, len(x), VECTOR_WORDS), chunk):
            ptx.load_shared(x[word], self._own_x[index][stage, first], VECTOR_BYTES)

    def read_row_scales(self, stage: tir.Expr, m_tile: tir.Expr, run: int) -> list[tir.Expr]:
        row = m_tile * self._layout.column_groups
        scales = Fragment("row_scales", [2], "uint32")
        ptx.load_shared(scales[0], self._own_scales[stage, run, row], 2 * WORD_BYTES)
        return list(map(ptx.float_from_bits, scales))

    def _pin_addresses(self) -> None:
        """Where the lane reads each chunk, and the first pointers of copies that move evenly."""
        lane, chunks = self._place.thread % WARP_SIZE, self._layout.chunks
        self._own_x = [self._x.column(lane * chunks + chunk) for chunk in range(chunks)]
        self._pointers: dict[Fetch, tuple[tir.Expr, tir.Expr]] = {}
        self._x_start: tir.Expr | None = None
        self._cursors: dict[tir.Buffer, _Cursor] = {}
        if self._config.tile_m > _MOST_PINNING_ROWS:
            if self._layout.operands.row_scales:
                self._pin_one_for_each_array()
            return
        per_row, thread = QUAD_LANES * chunks, self._place.thread
        if WARP_SIZE % per_row == 0 and self._config.tile_m * per_row <= self._config.threads:
            at = self._place.first_row + thread // per_row, thread % per_row * self._layout.chunk
            self._x_start = ptx.pinned("x_start", ptx.pointer(self._activations.address(*at)))
        for own in self._own_x:
            own.start = ptx.pinned("x_offset", own.start)
        for fetch in filter(self._moves_evenly, self._w) if len(self._w) <= _MOST_POINTERS else ():
            start, then = (ptx.pointer(self._copied(fetch, k_tile)) for k_tile in (0, 1))
            self._pointers[fetch] = ptx.pinned("w_start", start), b.variable("stride", then - start)

    def _pin_one_for_each_array(self) -> None:
        """A loop that also promotes its sums has no slots to spare for addresses."""
        layout, thread = self._layout, self._place.thread
        row, k = (
            self._place.first_row + thread // self._across,
            thread % self._across * layout.chunk,
        )
        firsts = [lambda k_tile: self._activations.address(row, k_tile * layout.tile_k + k)]
        for array in dict.fromkeys(it.source.load.source for it in layout.fetches):
            own = [it for it in layout.fetches if it.source.load.source.same_as(array)]
            if all(map(self._moves_evenly, own)) and len({it.source.k_step for it in own}) == 1:
                firsts.append(partial(self._address, own[0]))
        for tile in (*self._own_x, self._own_scales):
            tile.start = ptx.pinned("offset", tile.start)
        self._cursors = {first(0).source: _Cursor(first) for first in firsts}

    def _from_cursor(self, address: Address, k_tile: tir.Expr) -> tir.Expr:
        cursor = self._cursors.get(address(0).source)
        return address(k_tile) if cursor is None else cursor.at(address, k_tile)

    @property
    def _across(self) -> int:
        """The threads that copy one row."""
        return math.gcd(QUAD_LANES * self._layout.chunks, WARP_SIZE)

    def _copy_activations(self, k_tile: tir.Expr, stage: tir.Expr) -> None:
        """Threads form a fixed pattern that moves by whole k-tiles, so each needs one pointer."""
        place, chunks, tile_m = self._place, self._layout.chunks, self._config.tile_m
        per_row, across = QUAD_LANES * chunks, self._across
        down = self._config.threads // across
        thread_row, thread_vector = place.thread // across, place.thread % across
        with (
            b.pragma_unroll(b.ceildiv(tile_m, down), "i") as i,
            b.pragma_unroll(per_row // across, "j") as j,
            b.when(tile_m % down == 0 or i * down + thread_row < tile_m),
        ):
            row = place.first_row + i * down + thread_row

            def k_in(k_tile: b.Index) -> tir.Expr:
                return (k_tile * per_row + j * across + thread_vector) * self._layout.chunk

            exists = thread_row < place.rows - i * down
            if self._layout.has_partial_k_tile:
                exists = tirx.all(exists, self._activations.exists(k_in(k_tile)))
            first, own = i * down * per_row + j * across, thread_row * per_row + thread_vector
            if math.gcd(down * per_row, 64) < chunks * _BANK_VECTORS:
                first, own = 0, first + own  # The swizzle does not repeat so soon.
            source = self._from_cursor(lambda it: self._activations.address(row, k_in(it)), k_tile)
            if self._x_start is not None:
                passed = b.variable("k_tile", tir.cast(k_tile, "uint32"))
                source = self._x_start + tir.cast(passed, "int64") * (per_row * VECTOR_BYTES)
            ptx.cp_async(self._x[stage, first, own], source, VECTOR_BYTES, exists)

    def _copy_row_scales(self, k_tile: tir.Expr, stage: tir.Expr) -> None:
        assert isinstance(self._activations, ScaledOperands)
        place, config, k = self._place, self._config, k_tile * self._layout.tile_k
        for first in range(0, config.tile_m, config.threads):
            with b.when((row := first + place.thread) < config.tile_m):
                for run in range(self._layout.operands.row_scales):
                    at = self._activations.row_scale(place.first_row + row, k, run)
                    ptx.cp_async(
                        self._row_scales[stage, run, row], at, WORD_BYTES, row < place.rows
                    )

    def _swizzle(self, vector: b.Index) -> b.Index:
        """Lanes read at a stride of `chunks` vectors. An odd one spreads over the banks by itself.

        A power of two does once each line of banks has its own XOR, repeating every `chunks` lines.
        """
        chunks = self._layout.chunks
        return vector ^ (vector // _BANK_VECTORS % chunks) if chunks in (2, 4, 8) else vector

    def _stored(self, fetch: Fetch, k_tile: b.Index) -> tuple[tir.Load, int, tir.Expr | bool]:
        layout, fragment = self._layout, self._place.fragment(k_tile)
        exists = not layout.has_partial_k_tile or layout.exists(fetch, fragment)
        return layout.address(fetch, self._place.column_group, fragment), fetch.size, exists

    def _address(self, fetch: Fetch, k_tile: b.Index) -> tir.Load:
        return self._stored(fetch, k_tile)[0]

    def _copied(self, fetch: Fetch, k_tile: b.Index) -> tir.Load:
        at, size, _ = self._stored(fetch, k_tile)
        return _word_of(at)[0] if size < 4 else at

    def _moves_evenly(self, fetch: Fetch) -> bool:
        """Whether each k-tile is the same number of words further on."""
        source = fetch.source
        per_word = max(32 // tir.bits_of(source.dtype), 1)
        rest = self._layout.tile_k % (source.k_step * per_word) if source.k_step else 0
        return source.positions is None and rest == 0


def _word_of(at: tir.Load) -> tuple[tir.Load, tir.Expr]:
    """The word that holds an element, as cp.async takes no less, and its byte there."""
    *outer, last = at.indices
    size = tir.bits_of(tir.dtype_of(at)) // 8
    place = last % (4 // size)
    return tir.load(at.source, *outer, last - place), tir.cast(place, "int32") * size
