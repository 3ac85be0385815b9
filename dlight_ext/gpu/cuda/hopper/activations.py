"""Activations, packed by a first kernel into the very bytes that the GEMM's stages hold.

`wgmma` gives lane t of a quad the t-th pair of every 8 k, while a lane can cheaply dequantize only
consecutive weights. A sum may take its terms in any order, so the activations move instead, once
for all columns. One bulk copy then fills a stage, with no tensor map, guard or proxy fence.
"""

from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.activations import Activations
from dlight_ext.gpu.cuda.hopper.config import THREADS, row_words
from dlight_ext.gpu.cuda.hopper.instructions import CORE_ROWS
from dlight_ext.gpu.cuda.layout import QUAD_LANES, WarpLayout
from dlight_ext.gpu.cuda.norm import BlockNorm
from dlight_ext.gpu.cuda.scaled import ScaledOperands
from dlight_ext.gpu.function import scratch
from dlight_ext.gpu.layout import VECTOR_BYTES, VECTOR_WORDS
from dlight_ext.gpu.tiles import Fragment, Tile

# A block packs so many chunks of each of a core matrix's rows.
_BLOCK_CHUNKS = 16


@dataclass(frozen=True, eq=False)
class PackedActivations:
    """As [tile of rows][k-tile][chunk][word][row][lane of a quad], with zeros past the edges.

    If the rows have scales, those follow each k-tile's chunks.
    """

    layout: WarpLayout
    tile_m: int
    source: Activations
    buffer: tir.Buffer

    @classmethod
    def of(cls, layout: WarpLayout, tile_m: int, source: Activations) -> "PackedActivations":
        rows = b.ceildiv(tir.cast(layout.linear.row_count, "int64"), tile_m) * tile_m
        words = rows * (layout.k_tiles * row_words(layout))
        return cls(layout, tile_m, source, scratch("packed_x", words, "uint32"))

    @property
    def stage_words(self) -> int:
        return self.tile_m * row_words(self.layout)

    @property
    def scales_start(self) -> int:
        """In a stage."""
        return self.stage_words - self.tile_m * self.layout.operands.row_scales

    def pointer(self, first_row: b.Index, k_tile: b.Index) -> tir.Expr:
        return ptx.pointer(self._chunk(first_row, k_tile * self.layout.chunks)[0, 0, 0])

    def emit(self) -> None:
        layout, chunks = self.layout, self.layout.k_tiles * self.layout.chunks
        rows = b.ceildiv(b.int32(layout.linear.row_count), self.tile_m) * self.tile_m
        if layout.linear.norm:
            self._normalize(rows, chunks)
            return
        across = b.maximum(b.ceildiv(chunks, _BLOCK_CHUNKS), 1)
        with (
            b.threads(rows // CORE_ROWS * across, "blockIdx.x") as block,
            b.threads(CORE_ROWS * _BLOCK_CHUNKS, "threadIdx.x") as thread,
        ):
            down = b.variable("down", b.divide(block, across))
            row = b.variable("row", down * CORE_ROWS + thread % CORE_ROWS)
            chunk = (block - down * across) * _BLOCK_CHUNKS + thread // CORE_ROWS
            chunk = b.variable("chunk", chunk)
            with b.when_at_run_time(chunk < chunks):
                self._pack(row, chunk, self._quad(row, chunk))
                if layout.operands.row_scales:
                    self._pack_scale(row, chunk)

    def _normalize(self, rows: b.Index, chunks: b.Index) -> None:
        """A block takes a core matrix's whole rows. Those past the last repeat it."""
        linear = self.layout.linear
        with (
            b.threads(rows // CORE_ROWS, "blockIdx.x") as block,
            b.threads(THREADS, "threadIdx.x") as thread,
        ):
            row = b.variable("row", block * CORE_ROWS + thread % CORE_ROWS)
            norm = BlockNorm(linear, thread, THREADS, CORE_ROWS)
            norm.sum_row(b.variable("own_row", b.minimum(row, b.int32(linear.row_count) - 1)))
            with norm.own_parts(chunks) as chunk:
                x = Fragment("x", [QUAD_LANES, VECTOR_WORDS], "uint32")
                with b.pragma_unroll(QUAD_LANES, "lane") as lane:
                    x[lane, :] = norm.vector(
                        self._k(chunk, lane), self.layout.operands.x, self.layout.has_partial_k_tile
                    )[:]
                self._pack(row, chunk, x)

    def _pack(self, row: tir.Expr, chunk: tir.Expr, x: Tile) -> None:
        packed = self._chunk(row, chunk)
        for word in range(VECTOR_WORDS):
            lanes = Fragment.of("lanes", list(x.column(word)))
            packed[word, row % self.tile_m, :] = lanes[:]

    def _k(self, chunk: tir.Expr, lane: tir.Expr) -> tir.Expr:
        layout, (across_lanes, across_chunks) = self.layout, self.layout.strides
        first = chunk // layout.chunks * layout.tile_k + chunk % layout.chunks * across_chunks
        return b.variable("k", first + lane * across_lanes)

    def _pack_scale(self, row: tir.Expr, chunk: tir.Expr) -> None:
        layout, source = self.layout, self.source
        assert isinstance(source, ScaledOperands)
        with b.when(chunk % layout.chunks < 1):
            scales = self._chunk(row, chunk).view([self.tile_m], offset=self.scales_start)
            own = b.minimum(row, b.int32(layout.linear.row_count) - 1)
            scale = source.row_scale(own, chunk // layout.chunks * layout.tile_k)
            scales[row % self.tile_m] = ptx.bits_of_float(scale)

    def _chunk(self, row: b.Index, chunk: b.Index) -> Tile:
        """Of the tile that has this row. Chunks are counted along all of K."""
        layout, shape = self.layout, (VECTOR_WORDS, self.tile_m, QUAD_LANES)
        index = tir.cast(row // self.tile_m, "int64") * (layout.k_tiles * layout.chunks) + chunk
        start = index * (VECTOR_WORDS * self.tile_m * QUAD_LANES)
        if layout.operands.row_scales:
            start += index // layout.chunks * self.tile_m
        return Tile(self.buffer, shape, start=start)

    def _quad(self, row: tir.Expr, chunk: tir.Expr) -> Tile:
        """As [lane][word], what the lanes of a quad multiply their chunk of weights by."""
        native, linear = self.source, self.source.linear
        x = Fragment.zeros("x", [QUAD_LANES, VECTOR_WORDS], "uint32")
        with b.when(row < b.int32(linear.row_count)), b.pragma_unroll(QUAD_LANES, "lane") as lane:
            k = self._k(chunk, lane)
            if native.copy is None:
                ptx.load_global(x[lane, 0], native.address(row, k), VECTOR_BYTES, native.exists(k))
                return x
            with b.pragma_unroll(VECTOR_WORDS, "word") as word:
                pair = (linear.activation_or_zero(row, k + 2 * word + i) for i in (0, 1))
                x[lane, word] = ptx.pair_of(*pair)
        return x
