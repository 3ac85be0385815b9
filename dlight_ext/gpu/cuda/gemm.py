"""The tensor-core GEMM, with stream-K. Its accumulator says how the operands are multiplied.

A block computes tile_m by tile_n results, with its warps side by side along N. Each quad of lanes
has a column group, and a k-tile is one fragment of the weights for each of its 4 lanes. For
q4f16_1 that is 128 x 256 x 128, with 8 warps and fragments of 4 columns by 32 k.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda.accumulator import Accumulator, Float16RunAccumulator, Tf32Accumulator
from dlight_ext.gpu.cuda.activations import Activations
from dlight_ext.gpu.cuda.config import GemmConfig
from dlight_ext.gpu.cuda.dequantize import WordDequantizer
from dlight_ext.gpu.cuda.gemm_loads import GemmLoads, Place
from dlight_ext.gpu.cuda.layout import QUAD_LANES, WARP_SIZE, WarpLayout
from dlight_ext.gpu.cuda.pipeline import pipelined
from dlight_ext.gpu.cuda.scaled import ScaledOperands
from dlight_ext.gpu.cuda.scheduler import Segment, TileScheduler
from dlight_ext.gpu.layout import VECTOR_WORDS
from dlight_ext.gpu.overflow import serial_sum
from dlight_ext.gpu.tiles import Fragment, SharedTile
from dlight_ext.tir import tirx

# On an A100, where an SM's tensor cores do this many float16 multiply-adds while it moves a byte.
_MACS_PER_BYTE = 64
# Between branches. Given more, ptxas overlaps the promotions of scaled runs until it spills.
_SCALED_PART_ROWS = 24


@dataclass(frozen=True, eq=False)
class Gemm:
    """The kernels for up to `max_rows` rows, or for any number."""

    layout: WarpLayout
    config: GemmConfig
    activations: Activations
    max_rows: int | None

    def _main_loop(
        self, stages: SharedTile, place: Place, first: b.Index, last: b.Index
    ) -> Accumulator:
        """accumulator += x @ dequantize(w), over k-tiles `first` to `last`."""
        layout, config = self.layout, self.config
        accumulator = self._accumulator(place)
        packed = Fragment("packed_w", [layout.words], "uint32")
        x = Fragment("x", [accumulator.span * VECTOR_WORDS], "uint32")
        loads = GemmLoads(layout, config, self.activations, stages, place)

        def copy(index: tir.Expr, stage: tir.Expr) -> None:
            loads.cp_async(first + index, stage)

        loads.prefetch_weights(tir.cast(first, "int32"))
        with pipelined(last - first, config.stages, copy) as (index, stage):
            k_tile = first + index
            loads.read_weights(packed, k_tile, stage)
            loads.prefetch_next_weights(k_tile, last)
            at = place.column_group, place.fragment(k_tile)
            dequantizer = WordDequantizer(layout, packed, *at, layout.has_partial_k_tile)
            with accumulator.k_tile(partial(loads.read_row_scales, stage)):
                for chunk in range(0, layout.chunks, accumulator.span):
                    w = accumulator.dequantize(dequantizer, chunk)
                    with self._each_m_tile(accumulator.m_tiles, place) as m_tile:
                        loads.read_activations(x, stage, m_tile, chunk)
                        accumulator.mma(m_tile, w, x)
        return accumulator

    def _segment(self, stages: SharedTile, thread: tir.Expr, segment: Segment) -> None:
        layout, first, last = self.layout, segment.first, segment.last
        group = segment.n_tile * (segment.tile_n // layout.shape.n) + thread // QUAD_LANES
        place = Place(thread, segment.first_row, segment.rows, group)
        accumulator = self._main_loop(stages, place, first, last)

        def exact(row: tir.Expr, column: tir.Expr) -> tir.Expr:
            at, tile_k = (place.first_row + row, group * layout.shape.n + column), layout.tile_k
            return serial_sum(layout.linear, *at, first_k=first * tile_k, end_k=last * tile_k)

        @contextmanager
        def each_row() -> Iterator[tuple[tir.Expr, b.Index, list[tir.Expr]]]:
            with accumulator.each_row() as (row, sums):
                yield row, thread // QUAD_LANES * layout.shape.n, sums

        accumulator.finish(exact)
        segment.store(each_row)

    def emit(self, workspace: tir.Buffer | None) -> None:
        """`workspace` is the scheduler's."""
        shape = self.config.stages, self.config.stage_bytes(self.layout) // 4
        with (
            self.scheduler.launch(workspace) as (blocks, each_segment),
            b.threads(blocks, "blockIdx.x") as block,
            b.threads(self.config.threads, "threadIdx.x") as thread,
            # Otherwise ptxas may spill, to fit more blocks than the shared memory lets run.
            b.attribute("tirx.launch_bounds_min_blocks_per_sm", 1),
        ):
            stages = SharedTile.allocate("stages", shape, "uint32", "shared.dyn")
            with each_segment(block) as segment:
                self._segment(stages, thread, segment)

    @property
    def scheduler(self) -> TileScheduler:
        layout, config = self.layout, self.config
        tile_n = config.warps * layout.warp_columns
        weight_bytes = config.threads * sum(fetch.size for fetch in layout.fetches)
        macs_per_byte = _MACS_PER_BYTE * (2 if tir.bits_of(layout.operands.x) == 8 else 1)
        k_tile_bytes = max(weight_bytes, config.tile_m * tile_n * layout.tile_k // macs_per_byte)
        tile = config.tile_m, config.short_m, tile_n, layout.k_tiles, k_tile_bytes
        return TileScheduler(layout.linear, *tile, config.stream_k, config.sms, self.max_rows)

    @contextmanager
    def _each_m_tile(self, count: int, place: Place) -> Iterator[tir.Expr]:
        """A loop that skips some of the m-tiles that have no rows."""
        rows = self.layout.column_groups
        if not self.layout.operands.row_scales:
            with b.pragma_unroll(count, "m_tile") as it, b.when(self._is_needed(it * rows, place)):
                yield it
            return
        per_part = min(count, _SCALED_PART_ROWS // rows)
        with (
            b.pragma_unroll(b.ceildiv(count, per_part), "part") as part,
            b.when(part * per_part * rows < place.rows),
            b.pragma_unroll(per_part, "m_tile") as it,
            b.when(part * per_part + it < count),
        ):
            yield part * per_part + it

    def _is_needed(self, row: tir.Expr, place: Place) -> tir.Expr | bool:
        """Products are skipped in few large parts, as nothing is overlapped across a branch."""
        if self.layout.operands.x == "float32":  # ptxas would overlap these until it spills.
            return row // 16 * 16 < place.rows
        short = self.config.short_m
        return short == self.config.tile_m or tirx.any(row < short, place.rows > short)

    def _accumulator(self, place: Place) -> Accumulator:
        warp = self.layout, self.config.tile_m, place.thread % WARP_SIZE
        if isinstance(self.activations, ScaledOperands):
            return self.activations.accumulator(*warp, place.column_group)
        if self.layout.operands.x == "float32":
            return Tf32Accumulator(*warp)
        return Float16RunAccumulator(*warp) if self.config.float16_runs else Accumulator(*warp)
