"""The GEMM's ring of K iterations in shared memory, laid out without bank conflicts."""

import math
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.activations import Activations
from dlight_ext.gpu.cuda.config import GemmConfig
from dlight_ext.gpu.cuda.pieces import LANES_PER_STRIP, WARP_SIZE, WarpLayout
from dlight_ext.gpu.pieces import VECTOR_BYTES, Fetch
from dlight_ext.tir import tirx

_VECTOR_WORDS = VECTOR_BYTES // 4
# The vectors that shared memory serves at once.
_BANK_VECTORS = 8


@dataclass(frozen=True, eq=False)
class Place:
    """A thread, and where in the matrices its block and it are working."""

    thread: tir.Expr
    first_row: tir.Expr
    strip: tir.Expr

    def piece(self, step: tir.Expr) -> tir.Expr:
        return step * LANES_PER_STRIP + self.thread % LANES_PER_STRIP


class Stages:
    """A stage holds a round of activations for the block, and each thread's own packed weights.

    Weights that are not staged wait in registers instead, one iteration ahead.
    """

    def __init__(self, layout: WarpLayout, config: GemmConfig, activations: Activations) -> None:
        self._layout, self._config, self._activations = layout, config, activations
        self._ragged = layout.whole_rounds < layout.rounds
        self._row_count = b.int32(layout.linear.row_count)
        self._chunks = layout.piece.depth // layout.chunk
        # Widest first, which keeps each aligned.
        self._staged = sorted(config.staged(layout), key=lambda fetch: -fetch.size)
        self._ahead = [fetch for fetch in layout.fetches if fetch not in self._staged]
        self._stage_words = config.stage_bytes(layout) // 4
        self._ring = b.allocate("ring", [config.stages * self._stage_words], "uint32", "shared.dyn")
        self._next_words = b.allocate("next_words", [max(layout.words, 1)], "uint32")

    def start_copies(self, place: Place, step: tir.Expr, stage: tir.Expr) -> None:
        self._copy_activations(place, step, stage)
        for fetch in self._staged:
            into = self._own_slot(fetch, stage, place.thread)
            ptx.copy_to_shared(into, *self._stored(fetch, place, step))

    def load_ahead(self, place: Place, step: tir.Expr) -> None:
        for fetch in self._ahead:
            into = tir.load(self._next_words, fetch.word)
            ptx.load_global(into, *self._stored(fetch, place, step))

    def take_weights(self, words: tir.Buffer, place: Place, stage: tir.Expr) -> None:
        for fetch in self._staged:
            at = self._own_slot(fetch, stage, place.thread)
            ptx.load_shared(tir.load(words, fetch.word), at, fetch.size)
        for fetch in self._ahead:
            for word in range(fetch.word, fetch.word + fetch.words):
                b.store(words, tir.load(self._next_words, word), word)

    def read_chunk(
        self, into: tir.Load, stage: tir.Expr, lane: tir.Expr, tile: tir.Expr, chunk: int
    ) -> None:
        at = self._vector(stage, tile * (WARP_SIZE * self._chunks), lane * self._chunks + chunk)
        ptx.load_shared(into, at, VECTOR_BYTES)

    def _copy_activations(self, place: Place, step: tir.Expr, stage: tir.Expr) -> None:
        """Threads form a fixed pattern that moves by whole steps, so each needs one pointer."""
        per_row, rows = LANES_PER_STRIP * self._chunks, self._config.rows
        across = math.gcd(per_row, WARP_SIZE)
        down = self._config.threads // across
        thread_row, thread_vector = place.thread // across, place.thread % across
        with (
            b.hinted_loop(0, b.ceildiv(rows, down), "lower", unroll=True) as lower,
            b.hinted_loop(0, per_row // across, "further", unroll=True) as further,
            b.when(rows % down == 0 or lower * down + thread_row < rows),
        ):
            row = place.first_row + lower * down + thread_row
            k = (step * per_row + further * across + thread_vector) * self._layout.chunk
            exists = row < self._row_count
            if self._ragged:
                exists = tirx.all(exists, self._activations.exists(k))
            base = lower * down * per_row + further * across
            into = self._vector(stage, base, thread_row * per_row + thread_vector)
            ptx.copy_to_shared(into, self._activations.address(row, k), VECTOR_BYTES, exists)

    def _stored(
        self, fetch: Fetch, place: Place, step: tir.Expr
    ) -> tuple[tir.Load, int, tir.Expr | bool]:
        piece = place.piece(step)
        exists = not self._ragged or self._layout.exists(fetch, piece)
        return self._layout.address(fetch, place.strip, piece), fetch.size, exists

    def _vector(self, stage: tir.Expr, base: tir.Expr, offset: tir.Expr) -> tir.Load:
        """Activation vector `base + offset`, in row-major order.

        Lanes read at a stride of `chunks` vectors. An odd stride spreads over the banks by
        itself; a power of two does once each line of banks is permuted in its own way. The
        permutation repeats every 32 vectors, of which `base` is then a multiple.
        """
        if self._chunks % 2 == 0:
            offset = offset ^ (offset // _BANK_VECTORS % self._chunks)
        return tir.load(self._ring, stage * self._stage_words + (base + offset) * _VECTOR_WORDS)

    def _own_slot(self, fetch: Fetch, stage: tir.Expr, thread: tir.Expr) -> tir.Load:
        earlier = sum(other.words for other in self._staged[: self._staged.index(fetch)])
        activations = self._config.rows * LANES_PER_STRIP * self._chunks * _VECTOR_WORDS
        word = activations + earlier * self._config.threads + thread * fetch.words
        return tir.load(self._ring, stage * self._stage_words + word)
