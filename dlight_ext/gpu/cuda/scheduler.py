"""The tile scheduler: which tiles, and which of their k-tiles, each block of a GEMM computes.

With stream-K, blocks never wait for each other. Partial tiles go to a workspace, and a second
kernel adds them in the order of K.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import stream_k
from dlight_ext.gpu.cuda.chips import SmCount
from dlight_ext.gpu.cuda.stream_k import Costs, Partition
from dlight_ext.gpu.function import scratch
from dlight_ext.gpu.overflow import redo_overflows, serial_sum
from dlight_ext.gpu.partial_sums import WIDTH, add_up, finish, store_partial
from dlight_ext.gpu.tiles import Fragment, Tile
from dlight_ext.patterns import Linear
from dlight_ext.tir import tirx

_FIX_UP_THREADS, _FIX_UP_THREADS_PER_TILE = 32, 1024
# With this many rows, a wave of tiles reads about as much of the activations as of 4-bit weights.
_GROUP_ROWS = 1024
# From this many rows, partial tiles are a large part of the traffic.
_TALL_ROWS = 64

# A loop over a thread's rows of a tile. It gives each, its first column there, and adjacent sums.
EachRow = Callable[[], AbstractContextManager[tuple[tir.Expr, b.Index, Sequence[tir.Expr]]]]


@dataclass(frozen=True, eq=False)
class Segment:
    """K-tiles `first` to `last` of one tile. If it `is_partial`, its sums go to `partial`."""

    linear: Linear
    first_row: b.Index
    rows: b.Index
    n_tile: b.Index
    tile_n: int
    first: b.Index
    last: b.Index
    is_partial: tir.Expr | None = None
    partial: Tile | None = None

    def store(self, each_row: EachRow) -> None:
        with (
            b.when(self.is_partial is None or tirx.Not(self.is_partial)),
            each_row() as (row, column, sums),
            b.when(row < self.rows),
        ):
            finish(self.linear, self.first_row + row, self.n_tile * self.tile_n + column, sums)
        if self.partial is None:
            return
        with b.when(self.is_partial), each_row() as (row, column, sums), b.when(row < self.rows):
            store_partial(self.partial.row(row), column, sums)


# From a block's number, a loop over its segments.
EachSegment = Callable[[tir.Expr], AbstractContextManager[Segment]]


@dataclass(frozen=True, eq=False)
class TileScheduler:
    """For up to `max_rows` rows, or for any number. `mode` is the option `stream_k`.

    A tile of at most `short_m` rows is quicker than a whole one. A whole one's k-tile takes as
    long as moving `k_tile_bytes` through an SM.
    """

    linear: Linear
    tile_m: int
    short_m: int
    tile_n: int
    k_tiles: b.Index
    k_tile_bytes: int
    mode: str
    sms: SmCount
    max_rows: int | None

    @property
    def costs(self) -> Costs:
        size = self.tile_m * self.tile_n * tir.bits_of(self._partial_dtype) // 8
        return Costs(self.k_tile_bytes, 2 * size)

    def workspace(self) -> tir.Buffer | None:
        """As [partial tile][row][column]. None if no row count streams."""
        is_known = self.sms.is_given and tir.constant(self._partition().streamed) == 0
        if self.mode == "off" or is_known:
            return None
        size = self._most_partials * self.tile_m * self.tile_n
        return scratch("partial_sums", size, self._partial_dtype)

    @contextmanager
    def launch(self, workspace: tir.Buffer | None) -> Iterator[tuple[b.Index, EachSegment]]:
        """Holds the GEMM's kernel. It gives the number of blocks, and their work."""
        if workspace is None:
            yield self._tiles, self._whole_tile
            return
        partials = Tile(workspace, [self._most_partials, self.tile_m, self.tile_n])
        with b.scope():
            partition = self._partition(keep=b.on_host)
            yield partition.blocks, lambda block: self._segments(partition, partials, block)
            with b.when(partition.streamed > 0):
                self._fix_up(partition, partials)

    @contextmanager
    def _whole_tile(self, block: tir.Expr) -> Iterator[Segment]:
        yield Segment(self.linear, *self._corner(block), self.tile_n, 0, self.k_tiles)

    @contextmanager
    def _segments(self, partition: Partition, partials: Tile, block: tir.Expr) -> Iterator[Segment]:
        with b.pragma_nounroll(partition.waves + stream_k.STREAMED_SEGMENTS, "segment") as index:
            names = "tile", "first_k_tile", "end_k_tile"
            tile, first, last = map(b.variable, names, partition.segment(block, index))
            partial = index >= partition.waves, partials.row(partition.partial(block, tile))
            with b.when_at_run_time(first < last):
                yield Segment(self.linear, *self._corner(tile), self.tile_n, first, last, *partial)

    def _fix_up(self, partition: Partition, partials: Tile) -> None:
        linear, per_row, threads = self.linear, self.tile_n // WIDTH, _FIX_UP_THREADS_PER_TILE
        with b.grid(threads, partition.streamed, _FIX_UP_THREADS, 1) as (thread, streamed):
            tile = partition.tile_of(streamed)
            first_row, rows, n_tile = self._corner(tile)
            names = "first_block", "last_block"
            first, last = map(b.variable, names, partition.contributors(streamed))
            start = b.variable("first_partial", partition.partial(first, tile))
            shape = last - first + 1, *partials.shape[1:]
            own = partials.view(shape, offset=start * partials.strides[0])
            with b.loop(b.ceildiv(self.tile_m * per_row, threads), "batch") as batch:
                vector = batch * threads + thread
                row, column = vector // per_row, n_tile * self.tile_n + vector % per_row * WIDTH
                with b.when(row < rows):
                    sums = Fragment.of("sums", add_up(own, vector, linear.sum_dtype))
                    if own.dtype == "float16":
                        redo_overflows(
                            sums, lambda it: serial_sum(linear, first_row + row, column + it)
                        )
                    finish(linear, first_row + row, column, list(sums))

    @property
    def _partial_dtype(self) -> str:
        """A function that rounds its sum to float16 at every term allows a few such roundings."""
        is_float16 = tir.dtype_of(self.linear.total) == "float16"
        return "float16" if is_float16 and self.tile_m >= _TALL_ROWS else self.linear.sum_dtype

    @property
    def _m_tiles(self) -> b.Index:
        if self.max_rows is not None and self.max_rows <= self.tile_m:
            return 1
        return b.ceildiv(b.int32(self.linear.row_count), self.tile_m)

    @property
    def _n_tiles(self) -> b.Index:
        return b.ceildiv(b.int32(self.linear.n.extent), self.tile_n)

    @property
    def _tiles(self) -> b.Index:
        return self._m_tiles * self._n_tiles

    @property
    def _most_partials(self) -> int:
        return stream_k.partial_count(tir.constant(self._tiles), self.sms.most)

    def _partition(self, keep: stream_k.Keep = stream_k.as_is) -> Partition:
        k_tiles, tiles = keep("k_tiles", self.k_tiles), keep("tiles", self._tiles)
        blocks = stream_k.block_count(self.mode, tiles, k_tiles, self.sms.on_host(), self.costs)
        return Partition.of(tiles, k_tiles, keep("blocks", blocks), keep)

    def _corner(self, tile: b.Index) -> tuple[b.Index, b.Index, b.Index]:
        """Its first row, how many it has, and its place along N."""
        count, m_tiles = b.int32(self.linear.row_count), self._m_tiles
        if tir.constant(m_tiles) == 1:
            return 0, count, b.variable("n_tile", tile)
        group = _GROUP_ROWS // self.tile_m
        m_tile, n_tile = stream_k.grouped(tile, m_tiles, self._n_tiles, group, b.variable)
        # Where as many short tiles hold all rows, all are short, so that they take equally long.
        tile_m = b.select(count <= m_tiles * self.short_m, self.short_m, self.tile_m)
        first_row = b.variable("first_row", m_tile * tile_m)
        return first_row, b.variable("rows", b.minimum(count - first_row, tile_m)), n_tile
