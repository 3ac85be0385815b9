"""The weight-only tensor-core GEMM, with stream-K.

A block takes a tile of rows by one strip of columns for each four lanes. Blocks never wait for
each other: partial tiles go to a workspace, and a second kernel adds them in block order.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx, stream_k
from dlight_ext.gpu.cuda.activations import Activations
from dlight_ext.gpu.cuda.config import GemmConfig
from dlight_ext.gpu.cuda.decoder import WordDecoder
from dlight_ext.gpu.cuda.pieces import LANES_PER_STRIP, WARP_SIZE, WarpLayout
from dlight_ext.gpu.cuda.stages import Place, Stages
from dlight_ext.gpu.cuda.stream_k import Partition
from dlight_ext.gpu.cuda.tensor_cores import Float16RunSums, Float32Sums, TensorCoreSums
from dlight_ext.gpu.overflow import serial_sum
from dlight_ext.gpu.partial_sums import WIDTH, add_up, finish, store_partial
from dlight_ext.tir import tirx

_FIX_UP_THREADS, _FIX_UP_THREADS_PER_TILE = 32, 1024
# With this many rows, a wave of tiles reads about as much of the activations as of 4-bit weights.
_GROUP_ROWS = 1024


@dataclass(frozen=True, eq=False)
class Gemm:
    """The kernels for up to `max_rows` rows, or for any number."""

    layout: WarpLayout
    config: GemmConfig
    activations: Activations
    max_rows: int | None

    @property
    def workspace_size(self) -> int:
        """In floats, as [slot][row][column]. It is 0 if no row count streams."""
        config = self.config
        if config.stream_k == "off":
            return 0
        if config.sms.is_given and tir.constant(self._partition().streamed) == 0:
            return 0
        slots = stream_k.slot_count(tir.constant(self._tiles), config.sms.most)
        return slots * config.rows * self._width

    def kernels(self, workspace: tir.Buffer | None) -> list[tirx.Stmt]:
        if workspace is None or not self.workspace_size:
            return [b.build(self._tile_per_block)]
        return [b.build(lambda: self._stream(workspace))]

    @property
    def _width(self) -> int:
        return self.config.warps * self.layout.warp_columns

    @property
    def _row_count(self) -> b.Index:
        return b.int32(self.layout.linear.row_count)

    @property
    def _row_tiles(self) -> b.Index:
        if self.max_rows is not None and self.max_rows <= self.config.rows:
            return 1
        return b.ceildiv(self._row_count, self.config.rows)

    @property
    def _column_tiles(self) -> b.Index:
        return b.ceildiv(b.int32(self.layout.linear.n.extent), self._width)

    @property
    def _tiles(self) -> b.Index:
        return self._row_tiles * self._column_tiles

    def _partition(self, keep: stream_k.Keep = stream_k.as_is) -> Partition:
        config = self.config
        steps, tiles = keep("steps", self.layout.rounds), keep("tiles", self._tiles)
        blocks = stream_k.block_count(config.stream_k, tiles, steps, config.sms.on_host())
        return Partition.of(tiles, steps, keep("blocks", blocks), keep)

    def _corner(self, tile: b.Index) -> tuple[b.Index, b.Index, b.Index]:
        """Its first row, how many it has, and its place along N."""
        config, count, row_tiles = self.config, self._row_count, self._row_tiles
        if tir.constant(row_tiles) == 1:
            return 0, count, b.variable("across", tile)
        group = _GROUP_ROWS // config.rows
        down, across = stream_k.grouped(tile, row_tiles, self._column_tiles, group, b.variable)
        # Where as many short tiles hold all rows, all are short, so that they take equally long.
        height = b.select(count <= row_tiles * config.short_rows, config.short_rows, config.rows)
        first_row = b.variable("first_row", down * height)
        return first_row, b.variable("height", b.minimum(count - first_row, height)), across

    @contextmanager
    def _launch(self, blocks: b.Index) -> Iterator[tuple[tir.Expr, tir.Expr, Stages]]:
        with (
            b.threads(blocks, "blockIdx.x") as block,
            b.threads(self.config.threads, "threadIdx.x") as thread,
            # Otherwise ptxas may spill, to fit more blocks than the shared memory lets run.
            b.attribute("tirx.launch_bounds_min_blocks_per_sm", 1),
        ):
            yield block, thread, Stages(self.layout, self.config, self.activations)

    def _tile_per_block(self) -> None:
        with self._launch(self._tiles) as (block, thread, stages):
            self._segment(stages, thread, block, 0, self.layout.rounds, None)

    def _stream(self, workspace: tir.Buffer) -> None:
        with b.scope():
            partition = self._partition(keep=b.on_host)
            segments = partition.waves + stream_k.STREAMED_SEGMENTS
            with (
                self._launch(partition.blocks) as (block, thread, stages),
                b.hinted_loop(0, segments, "segment", unroll=False) as index,
            ):
                tile, first, last = (b.variable("at", it) for it in partition.segment(block, index))
                partial = _Partial(workspace, index >= partition.waves, partition.slot(block, tile))
                with b.when_at_run_time(first < last):
                    self._segment(stages, thread, tile, first, last, partial)
            with b.when(partition.streamed > 0):
                self._fix_up(partition, workspace)

    def _segment(
        self,
        stages: Stages,
        thread: tir.Expr,
        tile: b.Index,
        first: b.Index,
        last: b.Index,
        partial: "_Partial | None",
    ) -> None:
        piece, rows = self.layout.piece, self.config.rows
        first_row, height, across = self._corner(tile)
        strip = across * (self._width // piece.columns) + thread // LANES_PER_STRIP
        sums = self._sum_steps(stages, Place(thread, first_row, height, strip), first, last)
        with (
            b.when(partial is None or tirx.Not(partial.applies)),
            sums.each_row() as (row, totals),
            b.when(row < height),
        ):
            finish(self.layout.linear, first_row + row, strip * piece.columns, totals)
        if partial is None:
            return
        with b.when(partial.applies), sums.each_row() as (row, totals):
            column = thread // LANES_PER_STRIP * piece.columns
            with b.when(row < height):
                start = (partial.slot * rows + row) * self._width + column
                store_partial(partial.workspace, start, totals)

    def _sum_steps(
        self, stages: Stages, place: Place, first: b.Index, last: b.Index
    ) -> TensorCoreSums:
        layout, ring, lane = self.layout, self.config.stages, place.thread % WARP_SIZE
        sums = self._kind_of_sums(layout, self.config.rows, lane)
        words = b.allocate("words", [max(layout.words, 1)], "uint32")
        stages.enter(place)
        stages.load_ahead(place, tir.cast(first, "int32"))
        # The loop starts early to fill the ring. Each pass commits a group, even an empty one,
        # so that a fixed count of pending groups identifies the step's own.
        with b.hinted_loop(0, last - first + (ring - 1), "turn", unroll=False) as turn:
            ptx.wait_for_copies(ring - 2)
            b.barrier()
            with b.when(first + turn < last):
                stages.start_copies(place, first + turn, turn % ring)
            ptx.commit_copies()
            with b.when_at_run_time(turn >= ring - 1):
                step, stage = first + turn - (ring - 1), b.variable("stage", (turn + 1) % ring)
                stages.take_weights(words, place, step, stage)
                with b.when(step + 1 < last):
                    stages.load_ahead(place, step + 1)
                ragged = layout.has_partial_round
                sums.accumulate(
                    WordDecoder(layout, words, place.strip, place.piece(step), ragged),
                    lambda into, tile, chunk: stages.read_chunk(into, stage, tile, chunk),
                    lambda row: self._is_needed(row, place),
                )

        def exact(row: tir.Expr, column: tir.Expr) -> tir.Expr:
            at = place.first_row + row, place.strip * layout.piece.columns + column
            depth = layout.round_depth
            return serial_sum(layout.linear, *at, first_k=first * depth, end_k=last * depth)

        sums.finish(exact)
        return sums

    def _is_needed(self, row: tir.Expr, place: Place) -> tir.Expr | bool:
        """Products are skipped in few large parts, as nothing is overlapped across a branch."""
        if self._kind_of_sums is Float32Sums:  # ptxas would overlap these until it spills.
            return row // 16 * 16 < place.rows
        short = self.config.short_rows
        return short == self.config.rows or tirx.any(row < short, place.rows > short)

    @property
    def _kind_of_sums(self) -> type[TensorCoreSums]:
        if tir.dtype_of(self.layout.linear.activation) == "float32":
            return Float32Sums
        return Float16RunSums if self.config.float16_runs else TensorCoreSums

    def _fix_up(self, partition: Partition, workspace: tir.Buffer) -> None:
        per_row = self._width // WIDTH
        per_tile = self.config.rows * per_row
        grid = b.grid(_FIX_UP_THREADS_PER_TILE, partition.streamed, _FIX_UP_THREADS, 1)
        with grid as (thread, streamed):
            tile = partition.tile_of(streamed)
            first_row, height, across = self._corner(tile)
            first, last = (b.variable("block", each) for each in partition.contributors(streamed))
            slot = b.variable("slot", partition.slot(first, tile))
            with b.loop(b.ceildiv(per_tile, _FIX_UP_THREADS_PER_TILE), "batch") as batch:
                vector = batch * _FIX_UP_THREADS_PER_TILE + thread
                row, column = vector // per_row, across * self._width + vector % per_row * WIDTH
                with b.when(row < height):
                    totals = add_up(workspace, slot * per_tile + vector, per_tile, last - first + 1)
                    finish(self.layout.linear, first_row + row, column, totals)


@dataclass(frozen=True, eq=False)
class _Partial:
    """Where a segment's sums go, if it `applies` that they are not a whole tile's."""

    workspace: tir.Buffer
    applies: tir.Expr
    slot: b.Index
