"""The weight-only tensor-core GEMM, with stream-K.

A block computes tile_m by tile_n results, with its warps side by side along N. Each quad of lanes
has a column group, and a k-tile is one fragment of the weights for each of its 4 lanes. For
q4f16_1 that is 128 x 256 x 128, with 8 warps and fragments of 4 columns by 32 k.

Blocks never wait for each other: partial tiles go to a workspace, and a second kernel adds them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import stream_k
from dlight_ext.gpu.cuda.accumulator import Accumulator, Float16RunAccumulator, Tf32Accumulator
from dlight_ext.gpu.cuda.activations import Activations
from dlight_ext.gpu.cuda.config import GemmConfig
from dlight_ext.gpu.cuda.dequantize import WordDequantizer
from dlight_ext.gpu.cuda.gemm_loads import GemmLoads, Place
from dlight_ext.gpu.cuda.layout import QUAD_LANES, WARP_SIZE, WarpLayout
from dlight_ext.gpu.cuda.pipeline import pipelined
from dlight_ext.gpu.cuda.stream_k import Partition
from dlight_ext.gpu.layout import VECTOR_WORDS
from dlight_ext.gpu.overflow import serial_sum
from dlight_ext.gpu.partial_sums import WIDTH, add_up, finish, store_partial
from dlight_ext.gpu.tiles import Fragment, SharedTile, Tile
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

    def _segment(
        self,
        stages: SharedTile,
        thread: tir.Expr,
        tile: b.Index,
        first: b.Index,
        last: b.Index,
        is_partial: tir.Expr | None = None,
        partial: Tile | None = None,
    ) -> None:
        """A range of one tile's k-tiles. If that `is_partial`, the sums go to `partial`."""
        layout, column = self.layout, thread // QUAD_LANES * self.layout.shape.n
        first_row, rows, n_tile = self._corner(tile)
        group = n_tile * (self._tile_n // layout.shape.n) + thread // QUAD_LANES
        accumulator = self._main_loop(stages, Place(thread, first_row, rows, group), first, last)

        def exact(row: tir.Expr, column: tir.Expr) -> tir.Expr:
            at, tile_k = (first_row + row, group * layout.shape.n + column), layout.tile_k
            return serial_sum(layout.linear, *at, first_k=first * tile_k, end_k=last * tile_k)

        accumulator.finish(exact)
        is_whole = is_partial is None or tirx.Not(is_partial)
        with b.when(is_whole), accumulator.each_row() as (row, sums), b.when(row < rows):
            finish(layout.linear, first_row + row, group * layout.shape.n, sums)
        if partial is not None:
            with b.when(is_partial), accumulator.each_row() as (row, sums), b.when(row < rows):
                store_partial(partial.row(row), column, sums)

    @property
    def workspace_size(self) -> int:
        """In floats, as [partial tile][row][column]. It is 0 if no row count streams."""
        config = self.config
        if config.stream_k == "off":
            return 0
        if config.sms.is_given and tir.constant(self._partition().streamed) == 0:
            return 0
        return self._most_partials * config.tile_m * self._tile_n

    def kernels(self, workspace: tir.Buffer | None) -> list[tirx.Stmt]:
        if workspace is None or not self.workspace_size:
            return [b.build(self._data_parallel)]
        partials = Tile(workspace, [self._most_partials, self.config.tile_m, self._tile_n])
        return [b.build(lambda: self._stream_k(partials))]

    @contextmanager
    def _launch(self, blocks: b.Index) -> Iterator[tuple[tir.Expr, tir.Expr, SharedTile]]:
        shape = self.config.stages, self.config.stage_bytes(self.layout) // 4
        with (
            b.threads(blocks, "blockIdx.x") as block,
            b.threads(self.config.threads, "threadIdx.x") as thread,
            # Otherwise ptxas may spill, to fit more blocks than the shared memory lets run.
            b.attribute("tirx.launch_bounds_min_blocks_per_sm", 1),
        ):
            yield block, thread, SharedTile.allocate("stages", shape, "uint32", "shared.dyn")

    def _data_parallel(self) -> None:
        with self._launch(self._tiles) as (block, thread, stages):
            self._segment(stages, thread, block, 0, self.layout.k_tiles)

    def _stream_k(self, partials: Tile) -> None:
        with b.scope():
            partition = self._partition(keep=b.on_host)
            with (
                self._launch(partition.blocks) as (block, thread, stages),
                b.pragma_nounroll(partition.waves + stream_k.STREAMED_SEGMENTS, "segment") as index,
            ):
                names = "tile", "first_k_tile", "end_k_tile"
                tile, first, last = map(b.variable, names, partition.segment(block, index))
                own = partials.row(partition.partial(block, tile))
                with b.when_at_run_time(first < last):
                    self._segment(stages, thread, tile, first, last, index >= partition.waves, own)
            with b.when(partition.streamed > 0):
                self._fix_up(partition, partials)

    def _fix_up(self, partition: Partition, partials: Tile) -> None:
        per_row, threads = self._tile_n // WIDTH, _FIX_UP_THREADS_PER_TILE
        with b.grid(threads, partition.streamed, _FIX_UP_THREADS, 1) as (thread, streamed):
            tile = partition.tile_of(streamed)
            first_row, rows, n_tile = self._corner(tile)
            names = "first_block", "last_block"
            first, last = map(b.variable, names, partition.contributors(streamed))
            start = (
                b.variable("first_partial", partition.partial(first, tile)) * partials.strides[0]
            )
            own = partials.view([last - first + 1, *partials.shape[1:]], offset=start)
            with b.loop(b.ceildiv(self.config.tile_m * per_row, threads), "batch") as batch:
                vector = batch * threads + thread
                row, column = vector // per_row, n_tile * self._tile_n + vector % per_row * WIDTH
                with b.when(row < rows):
                    finish(self.layout.linear, first_row + row, column, add_up(own, vector))

    @property
    def _tile_n(self) -> int:
        return self.config.warps * self.layout.warp_columns

    @property
    def _row_count(self) -> b.Index:
        return b.int32(self.layout.linear.row_count)

    @property
    def _m_tiles(self) -> b.Index:
        if self.max_rows is not None and self.max_rows <= self.config.tile_m:
            return 1
        return b.ceildiv(self._row_count, self.config.tile_m)

    @property
    def _n_tiles(self) -> b.Index:
        return b.ceildiv(b.int32(self.layout.linear.n.extent), self._tile_n)

    @property
    def _tiles(self) -> b.Index:
        return self._m_tiles * self._n_tiles

    @property
    def _most_partials(self) -> int:
        return stream_k.partial_count(tir.constant(self._tiles), self.config.sms.most)

    def _partition(self, keep: stream_k.Keep = stream_k.as_is) -> Partition:
        config = self.config
        k_tiles, tiles = keep("k_tiles", self.layout.k_tiles), keep("tiles", self._tiles)
        blocks = stream_k.block_count(config.stream_k, tiles, k_tiles, config.sms.on_host())
        return Partition.of(tiles, k_tiles, keep("blocks", blocks), keep)

    def _corner(self, tile: b.Index) -> tuple[b.Index, b.Index, b.Index]:
        """Its first row, how many it has, and its place along N."""
        config, count, m_tiles = self.config, self._row_count, self._m_tiles
        if tir.constant(m_tiles) == 1:
            return 0, count, b.variable("n_tile", tile)
        group = _GROUP_ROWS // config.tile_m
        m_tile, n_tile = stream_k.grouped(tile, m_tiles, self._n_tiles, group, b.variable)
        # Where as many short tiles hold all rows, all are short, so that they take equally long.
        tile_m = b.select(count <= m_tiles * config.short_m, config.short_m, config.tile_m)
        first_row = b.variable("first_row", m_tile * tile_m)
        return first_row, b.variable("rows", b.minimum(count - first_row, tile_m)), n_tile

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
