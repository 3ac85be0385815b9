"""How the wgmma GEMM's operands reach the stages, and from there the consumers."""

from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.hopper import instructions as sm90
from dlight_ext.gpu.cuda.hopper.activations import PackedActivations
from dlight_ext.gpu.cuda.hopper.config import CONSUMERS, staged
from dlight_ext.gpu.cuda.layout import QUAD_LANES
from dlight_ext.gpu.cuda.scheduler import Segment
from dlight_ext.gpu.layout import WORD_BYTES, Fetch
from dlight_ext.gpu.tiles import Fragment, Tile

# With more, the producer would spill the pointers of two consumers.
_MOST_UNROLLED_COPIES = 5


@dataclass(frozen=True, eq=False)
class Loads:
    """A stage holds a k-tile of packed activations, then each consumer's own stored weights.

    What is too short for cp.async, as most scales are, a consumer prefetches by itself.
    """

    activations: PackedActivations
    stages: Tile
    segment: Segment

    def copy_activations(self, k_tile: tir.Expr, stage: tir.Expr, barrier: tir.Expr) -> None:
        x, into = self.activations, sm90.shared_address(self.stages[stage, 0])
        source = x.pointer(self.segment.first_row, k_tile)
        sm90.cp_async_bulk(into, source, 4 * x.stage_words, barrier)

    def copy_weights(self, producer: tir.Expr, k_tile: tir.Expr, stage: tir.Expr) -> None:
        """Those of one consumer of each warpgroup."""
        unrolls = len(staged(self.activations.layout)) <= _MOST_UNROLLED_COPIES
        with b.pragma_unroll(CONSUMERS // sm90.WARPGROUP, "warpgroup", unrolls) as warpgroup:
            consumer = b.variable("consumer", warpgroup * sm90.WARPGROUP + producer)
            for fetch, own in self._staged(consumer).items():
                ptx.cp_async(own[stage], *self._stored(fetch, consumer, k_tile))

    def prefetch_weights(self, prefetched: Tile, consumer: tir.Expr, k_tile: b.Index) -> None:
        for fetch in self._unstaged:
            ptx.load_global(prefetched[fetch.word], *self._stored(fetch, consumer, k_tile))

    def read_weights(
        self, packed: Tile, prefetched: Tile, consumer: tir.Expr, stage: tir.Expr
    ) -> None:
        for fetch, own in self._staged(consumer).items():
            ptx.load_shared(packed[fetch.word], own[stage], fetch.size)
        for fetch in self._unstaged:
            packed[fetch.word] = prefetched[fetch.word]

    def read_columns(
        self, packed: Tile, columns: range, consumer: tir.Expr, stage: tir.Expr
    ) -> None:
        """Only these columns' codes, and all scales, in a layout that stages everything."""
        layout = self.activations.layout
        main = layout.linear.weights.main_source
        wanted = [layout.element_of(main, column) for column in columns]
        for fetch, own in self._staged(consumer).items():
            if fetch.source is not main or fetch.n in wanted:
                ptx.load_shared(packed[fetch.word], own[stage], fetch.size)

    def read_row_scales(self, stage: tir.Expr, row: tir.Expr) -> list[tir.Expr]:
        """Of an even row and the next."""
        scales, start = Fragment("row_scales", [2], "uint32"), self.activations.scales_start
        ptx.load_shared(scales[0], self.stages[stage, start + row], 2 * WORD_BYTES)
        return list(map(ptx.float_from_bits, scales))

    def descriptor(self, stage: tir.Expr) -> tir.Expr:
        address = sm90.shared_address(self.stages[stage, 0])
        return b.variable("x", sm90.descriptor(address, self.activations.tile_m))

    def place(self, consumer: tir.Expr, k_tile: b.Index) -> tuple[tir.Expr, tir.Expr]:
        """Its column group, and its fragment of the k-tile."""
        group = self.segment.n_tile * (CONSUMERS // QUAD_LANES) + consumer // QUAD_LANES
        return group, k_tile * QUAD_LANES + consumer % QUAD_LANES

    def _staged(self, consumer: tir.Expr) -> dict[Fetch, Tile]:
        found, offset = {}, self.activations.stage_words
        for fetch in staged(self.activations.layout):
            found[fetch] = self.stages.column(offset + consumer * fetch.words)
            offset += CONSUMERS * fetch.words
        return found

    @property
    def _unstaged(self) -> list[Fetch]:
        layout = self.activations.layout
        return [fetch for fetch in layout.fetches if fetch not in staged(layout)]

    def _stored(
        self, fetch: Fetch, consumer: tir.Expr, k_tile: b.Index
    ) -> tuple[tir.Load, int, tir.Expr | bool]:
        layout, (group, fragment) = self.activations.layout, self.place(consumer, k_tile)
        exists = not layout.has_partial_k_tile or layout.exists(fetch, fragment)
        return layout.address(fetch, group, fragment), fetch.size, exists
