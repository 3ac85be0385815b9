"""The warp-specialised GEMM: one warpgroup fills stages, and two dequantize and multiply.

A block computes 128 rows by 256 columns, or 256 by 128, with the consumers side by side along N.
As in the mma.sync GEMM, a k-tile is one fragment of the weights for each lane of a quad.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.accumulator import Accumulator
from dlight_ext.gpu.cuda.dequantize import WordDequantizer
from dlight_ext.gpu.cuda.hopper import config as configs
from dlight_ext.gpu.cuda.hopper import instructions as sm90
from dlight_ext.gpu.cuda.hopper.accumulator import WarpgroupAccumulator
from dlight_ext.gpu.cuda.hopper.activations import PackedActivations
from dlight_ext.gpu.cuda.hopper.config import CONSUMERS, WgmmaConfig
from dlight_ext.gpu.cuda.hopper.loads import Loads
from dlight_ext.gpu.cuda.hopper.pipeline import Pipeline
from dlight_ext.gpu.cuda.layout import QUAD_LANES, WARP_SIZE
from dlight_ext.gpu.cuda.scheduler import Segment, TileScheduler
from dlight_ext.gpu.tiles import Fragment
from dlight_ext.tir import builder as T


@dataclass(frozen=True, eq=False)
class WgmmaGemm:
    """The kernels for up to `max_rows` rows, or for any number."""

    config: WgmmaConfig
    activations: PackedActivations
    max_rows: int | None

    def _main_loop(self, pipeline: Pipeline, segment: Segment, consumer: tir.Expr) -> Accumulator:
        """accumulator += x @ dequantize(w), over the segment's k-tiles.

        For q4f16_1 a tile is 128 x 256 x 128, and a lane's fragment 4 columns by 32 k. A group is
        four wgmmas of 64 columns x 128 rows x 16, which run while the next is dequantized.
        """
        layout, first, last = self.activations.layout, segment.first, segment.last
        loads = Loads(self.activations, pipeline.stages, segment)
        packed, prefetched = (
            Fragment(name, [layout.words], "uint32") for name in ("packed_w", "prefetched")
        )
        loads.prefetch_weights(prefetched, consumer, first)
        accumulator = WarpgroupAccumulator(layout, self.config.tile_m, consumer % WARP_SIZE)
        with b.pragma_nounroll(last - first, "iteration") as index, pipeline.reading() as stage:
            k_tile = first + index
            loads.read_weights(packed, prefetched, consumer, stage)
            with b.when(k_tile + 1 < last):
                loads.prefetch_weights(prefetched, consumer, k_tile + 1)
            x, at = loads.descriptor(stage), loads.place(consumer, k_tile)
            dequantizer = WordDequantizer(layout, packed, *at, layout.has_partial_k_tile)
            for words in accumulator.groups:
                accumulator.start(dequantizer, words, x)
                sm90.wgmma_wait(1)
                if words.start == 0:
                    pipeline.release_previous(exists=index > 0)
        accumulator.wait()
        pipeline.release_previous()
        return accumulator

    def _produce(self, pipeline: Pipeline, segment: Segment, producer: tir.Expr) -> None:
        loads = Loads(self.activations, pipeline.stages, segment)
        with (
            b.pragma_nounroll(segment.last - segment.first, "iteration") as index,
            pipeline.filling() as (stage, barrier),
        ):
            with b.when(producer < 1):
                loads.copy_activations(segment.first + index, stage, barrier)
            loads.copy_weights(producer, segment.first + index, stage)

    def _consume(self, pipeline: Pipeline, segment: Segment, consumer: tir.Expr) -> None:
        accumulator = self._main_loop(pipeline, segment, consumer)

        @contextmanager
        def each_row() -> Iterator[tuple[tir.Expr, b.Index, list[tir.Expr]]]:
            with accumulator.each_row() as (row, sums):
                yield row, consumer // QUAD_LANES * len(sums), sums

        segment.store(each_row)

    def emit(self, workspace: tir.Buffer | None) -> None:
        """`workspace` is the scheduler's."""
        stage_bytes = configs.stage_bytes(self.activations.layout, self.config.tile_m)
        with (
            self.scheduler.launch(workspace) as (blocks, each_segment),
            b.threads(blocks, "blockIdx.x") as block,
            b.threads(configs.THREADS, "threadIdx.x") as thread,
            # This fixes the registers that the block starts with, which `setmaxnreg` shares out.
            b.attribute("tirx.launch_bounds_min_blocks_per_sm", 1),
        ):
            pipeline = Pipeline(self.config.stages, stage_bytes, thread)
            warpgroup = b.variable("warpgroup", sm90.warp_uniform(thread // sm90.WARPGROUP))
            with T.If(warpgroup < CONSUMERS // sm90.WARPGROUP):
                with T.Then():
                    sm90.setmaxnreg("inc", configs.CONSUMER_REGISTERS)
                    with each_segment(block) as segment:
                        self._consume(pipeline, segment, thread)
                with T.Else():
                    sm90.setmaxnreg("dec", configs.PRODUCER_REGISTERS)
                    with each_segment(block) as segment:
                        self._produce(pipeline, segment, thread % sm90.WARPGROUP)
                    # A thread outlasts its copies, and the arrivals that follow them.
                    ptx.cp_async_commit()
                    ptx.cp_async_wait(0)

    @property
    def scheduler(self) -> TileScheduler:
        layout, config = self.activations.layout, self.config
        weight_bytes = CONSUMERS * sum(fetch.size for fetch in layout.fetches)
        macs = config.tile_m * config.tile_n * layout.tile_k
        k_tile_bytes = max(weight_bytes, macs // configs.macs_per_byte(layout))
        tile = config.tile_m, config.tile_m, config.tile_n, layout.k_tiles, k_tile_bytes
        return TileScheduler(layout.linear, *tile, config.stream_k, config.sms, self.max_rows)
