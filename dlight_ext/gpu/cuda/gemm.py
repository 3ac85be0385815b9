"""The weight-only tensor-core GEMM, with stream-K.

A block computes tile_m by tile_n results, with its warps side by side along N. Each quad of lanes
has a column group, and a k-tile is one fragment of the weights for each of its 4 lanes. For
q4f16_1 that is 128 x 256 x 128, with 8 warps and fragments of 4 columns by 32 k.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda.accumulator import Accumulator, Float16RunAccumulator, Tf32Accumulator
from dlight_ext.gpu.cuda.activations import Activations
from dlight_ext.gpu.cuda.config import GemmConfig
from dlight_ext.gpu.cuda.dequantize import WordDequantizer
from dlight_ext.gpu.cuda.gemm_loads import GemmLoads, Place
from dlight_ext.gpu.cuda.layout import QUAD_LANES, WARP_SIZE, WarpLayout
from dlight_ext.gpu.cuda.pipeline import pipelined
from dlight_ext.gpu.cuda.scheduler import Segment, TileScheduler
from dlight_ext.gpu.layout import VECTOR_WORDS
from dlight_ext.gpu.overflow import serial_sum
from dlight_ext.gpu.tiles import Fragment, SharedTile
from dlight_ext.tir import tirx

# On an A100, where an SM's tensor cores do this many multiply-adds while it moves a byte.
_MACS_PER_BYTE = 64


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
        accumulator = self._accumulator(layout, config.tile_m, place.thread % WARP_SIZE)
        packed = Fragment("packed_w", [layout.words], "uint32")
        x = Fragment("x", [VECTOR_WORDS], "uint32")
        loads = GemmLoads(layout, config, self.activations, stages, place)

        def copy(index: tir.Expr, stage: tir.Expr) -> None:
            loads.cp_async(first + index, stage)

        loads.prefetch_weights(tir.cast(first, "int32"))
        with pipelined(last - first, config.stages, copy) as (index, stage):
            k_tile = first + index
            loads.read_weights(packed, k_tile, stage)
            with b.when(k_tile + 1 < last):
                loads.prefetch_weights(k_tile + 1)
            at = place.column_group, place.fragment(k_tile)
            dequantizer = WordDequantizer(layout, packed, *at, layout.has_partial_k_tile)
            with accumulator.k_tile():
                for chunk in range(layout.chunks):
                    w = accumulator.dequantize(dequantizer, chunk)
                    with (
                        b.pragma_unroll(accumulator.m_tiles, "m_tile") as m_tile,
                        b.when(self._is_needed(m_tile * layout.column_groups, place)),
                    ):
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
        k_tile_bytes = max(weight_bytes, config.tile_m * tile_n * layout.tile_k // _MACS_PER_BYTE)
        tile = config.tile_m, config.short_m, tile_n, layout.k_tiles, k_tile_bytes
        return TileScheduler(layout.linear, *tile, config.stream_k, config.sms, self.max_rows)

    def _is_needed(self, row: tir.Expr, place: Place) -> tir.Expr | bool:
        """Products are skipped in few large parts, as nothing is overlapped across a branch."""
        if self._accumulator is Tf32Accumulator:  # ptxas would overlap these until it spills.
            return row // 16 * 16 < place.rows
        short = self.config.short_m
        return short == self.config.tile_m or tirx.any(row < short, place.rows > short)

    @property
    def _accumulator(self) -> type[Accumulator]:
        if tir.dtype_of(self.layout.linear.activation) == "float32":
            return Tf32Accumulator
        return Float16RunAccumulator if self.config.float16_runs else Accumulator
