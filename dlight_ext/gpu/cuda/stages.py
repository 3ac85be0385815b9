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
_MOST_KEEPING_ROWS, _MOST_POINTERS = 32, 8


@dataclass(frozen=True, eq=False)
class Place:
    """A thread, and where in the matrices its block and it are working: on `rows` rows."""

    thread: tir.Expr
    first_row: b.Index
    rows: b.Index
    strip: tir.Expr

    def piece(self, step: b.Index) -> tir.Expr:
        return step * LANES_PER_STRIP + self.thread % LANES_PER_STRIP


class Stages:
    """A stage holds a round of activations for the block, and each thread's own packed weights.

    Weights that are not staged wait in registers instead, one iteration ahead.
    """

    def __init__(self, layout: WarpLayout, config: GemmConfig, activations: Activations) -> None:
        self._layout, self._config, self._activations = layout, config, activations
        self._ragged = layout.has_partial_round
        self._chunks = layout.piece.depth // layout.chunk
        # Widest first, which keeps each aligned.
        self._staged = sorted(config.staged(layout), key=lambda fetch: -fetch.size)
        self._ahead = [fetch for fetch in layout.fetches if fetch not in self._staged]
        self._stage_words = config.stage_bytes(layout) // 4
        self._ring = b.allocate("ring", [config.stages * self._stage_words], "uint32", "shared.dyn")
        self._next_words = b.allocate("next_words", [max(layout.words, 1)], "uint32")
        # Where the lane reads each chunk, and some fetches' first addresses with their strides.
        self._reads: list[tir.Expr] = []
        self._walks: dict[Fetch, tuple[tir.Expr, tir.Expr]] = {}

    def enter(self, place: Place) -> None:
        """Before a tile's iterations: work out the addresses that there are registers for."""
        lane, has_registers = place.thread % WARP_SIZE, self._config.rows <= _MOST_KEEPING_ROWS
        keep = ptx.kept if has_registers else lambda value: value
        vectors = (self._permuted(lane * self._chunks + chunk) for chunk in range(self._chunks))
        self._reads = [keep(vector * _VECTOR_WORDS) for vector in vectors]
        self._walks = {}
        if has_registers and len(self._staged) <= _MOST_POINTERS:
            for fetch in filter(self._moves_evenly, self._staged):
                start, then = (ptx.pointer(self._copied(fetch, place, step)) for step in (0, 1))
                self._walks[fetch] = ptx.kept(start), b.variable("stride", then - start)

    def start_copies(self, place: Place, step: tir.Expr, stage: tir.Expr) -> None:
        self._copy_activations(place, step, stage)
        for fetch in self._staged:
            into, at = self._own_slot(fetch, stage, place.thread), self._copied(fetch, place, step)
            if fetch in self._walks:
                start, stride = self._walks[fetch]
                at = (
                    start + tir.cast(b.variable("step", tir.cast(step, "uint32")), "int64") * stride
                )
            ptx.copy_to_shared(into, at, 4 * fetch.words, self._stored(fetch, place, step)[2])

    def load_ahead(self, place: Place, step: tir.Expr) -> None:
        for fetch in self._ahead:
            into = tir.load(self._next_words, fetch.word)
            ptx.load_global(into, *self._stored(fetch, place, step))

    def take_weights(
        self, words: tir.Buffer, place: Place, step: tir.Expr, stage: tir.Expr
    ) -> None:
        for fetch in self._staged:
            into, slot = tir.load(words, fetch.word), self._own_slot(fetch, stage, place.thread)
            if fetch.size < 4:
                _, byte = _word_of(self._stored(fetch, place, step)[0])
                ptx.load_shared_part(into, slot, byte, fetch.size)
            else:
                ptx.load_shared(into, slot, fetch.size)
        for fetch in self._ahead:
            for word in range(fetch.word, fetch.word + fetch.words):
                b.store(words, tir.load(self._next_words, word), word)

    def read_chunk(self, into: tir.Load, stage: tir.Expr, tile: tir.Expr, chunk: int) -> None:
        at = self._word(
            stage, tile * (WARP_SIZE * self._chunks * _VECTOR_WORDS) + self._reads[chunk]
        )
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
            exists = thread_row < place.rows - lower * down
            if self._ragged:
                exists = tirx.all(exists, self._activations.exists(k))
            base = lower * down * per_row + further * across
            offset = thread_row * per_row + thread_vector
            if math.gcd(down * per_row, 64) < self._chunks * _BANK_VECTORS:
                base, offset = 0, base + offset  # The permutation does not repeat so soon.
            into = self._word(stage, (base + self._permuted(offset)) * _VECTOR_WORDS)
            ptx.copy_to_shared(into, self._activations.address(row, k), VECTOR_BYTES, exists)

    def _stored(
        self, fetch: Fetch, place: Place, step: b.Index
    ) -> tuple[tir.Load, int, tir.Expr | bool]:
        piece = place.piece(step)
        exists = not self._ragged or self._layout.exists(fetch, piece)
        return self._layout.address(fetch, place.strip, piece), fetch.size, exists

    def _copied(self, fetch: Fetch, place: Place, step: b.Index) -> tir.Load:
        at, size, _ = self._stored(fetch, place, step)
        return _word_of(at)[0] if size < 4 else at

    def _moves_evenly(self, fetch: Fetch) -> bool:
        """Whether each iteration is the same number of words further on."""
        source = fetch.source
        per_word = max(32 // tir.bits_of(source.dtype), 1)
        steps = self._layout.round_depth % (source.k_step * per_word) if source.k_step else 0
        return source.positions is None and steps == 0

    def _permuted(self, vector: tir.Expr) -> tir.Expr:
        """Where a vector of activations lies, by its number in row-major order.

        Lanes read at a stride of `chunks` vectors. An odd stride spreads over the banks by
        itself; a power of two does once each line of banks is permuted in its own way, which
        repeats after `chunks` lines.
        """
        is_power = self._chunks in (2, 4, 8)
        return vector ^ (vector // _BANK_VECTORS % self._chunks) if is_power else vector

    def _word(self, stage: tir.Expr, word: tir.Expr) -> tir.Load:
        return tir.load(self._ring, stage * self._stage_words + word)

    def _own_slot(self, fetch: Fetch, stage: tir.Expr, thread: tir.Expr) -> tir.Load:
        earlier = sum(other.words for other in self._staged[: self._staged.index(fetch)])
        activations = self._config.rows * LANES_PER_STRIP * self._chunks * _VECTOR_WORDS
        word = activations + earlier * self._config.threads + thread * fetch.words
        return self._word(stage, word)


def _word_of(at: tir.Load) -> tuple[tir.Load, tir.Expr]:
    """The word that holds an element, as cp.async takes no less, and its byte there."""
    *outer, last = at.indices
    size = tir.bits_of(tir.dtype_of(at)) // 8
    place = last % (4 // size)
    return tir.load(at.source, *outer, last - place), tir.cast(place, "int32") * size
