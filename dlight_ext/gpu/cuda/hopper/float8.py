"""The wgmma GEMM on float8 tensor cores, which keep only about 13 bits of a sum.

So each run of 128 terms starts from zero, and is then scaled and added to float32 sums. A consumer
has registers for one run at a time: while it promotes that, the other warpgroup's run multiplies.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.accumulator import Accumulator
from dlight_ext.gpu.cuda.dequantize import WordDequantizer
from dlight_ext.gpu.cuda.float8 import Float8Operands
from dlight_ext.gpu.cuda.hopper import instructions as sm90
from dlight_ext.gpu.cuda.hopper.config import ROW_TILES, layout_for, staged
from dlight_ext.gpu.cuda.hopper.gemm import WgmmaGemm
from dlight_ext.gpu.cuda.hopper.loads import Loads
from dlight_ext.gpu.cuda.hopper.pipeline import Pipeline
from dlight_ext.gpu.cuda.layout import QUAD_LANES, WARP_SIZE, WarpLayout
from dlight_ext.gpu.cuda.scheduler import Segment
from dlight_ext.gpu.dequantize import held_format
from dlight_ext.gpu.layout import VECTOR_BYTES, VECTOR_WORDS, Fetch
from dlight_ext.gpu.tiles import Fragment, Tile

_RUN_TERMS, _RUN_ROWS = 128, 128

# Reads the scales that an even row and the next have in this k-tile.
_RowScales = Callable[[tir.Expr], Sequence[tir.Expr]]


class Float8Layout(WarpLayout):
    """A k-tile is one run. A quad's lanes take its vectors in turn, so copies use whole sectors."""

    @classmethod
    def of(cls, operands: Float8Operands) -> "Float8Layout | None":
        """None unless a column's codes lie in vectors, and no scale changes within a run."""
        given, main = operands.layout, operands.layout.linear.weights.main_source
        if operands.product.block % _RUN_TERMS or (main.contiguous, main.n_step) != ("k", 1):
            return None
        shape = replace(given.shape, k=_RUN_TERMS // QUAD_LANES)
        found = cls(given.linear, shape, operands=given.operands)
        for layout in (layout_for(found, tile_m) for tile_m in ROW_TILES):
            sizes = {it.size for it in layout.fetches if it.source is main}
            is_staged = sizes == {VECTOR_BYTES} and len(staged(layout)) == len(layout.fetches)
            if not is_staged or held_format(layout) is None:
                return None
        return found

    @property
    def strides(self) -> tuple[int, int]:
        return self.chunk, QUAD_LANES * self.chunk

    def _k_index(self, fetch: Fetch, fragment: tir.Expr) -> tir.Expr:
        if fetch.source is not self.linear.weights.main_source:
            return super()._k_index(fetch, fragment)
        vector = fragment // QUAD_LANES * (QUAD_LANES * self.chunks) + fragment % QUAD_LANES
        return vector * fetch.count + fetch.k * QUAD_LANES


class PromotingAccumulator(Accumulator):
    """A run is a pair of the lane's columns, by 128 rows, by one k-tile."""

    def operands(self, dequantizer: WordDequantizer, columns: range) -> Tile:
        w = Fragment("w", [len(columns), self._layout.chunks * VECTOR_WORDS], "uint32")
        for i, column in enumerate(columns):
            for word in range(len(w.row(i))):
                w[i, word] = dequantizer.float8_operand(column, 4 * word, self._dtypes[0])
        sm90.hold(w)
        return w

    def multiply(self, w: Tile, x: tir.Expr) -> Tile:
        """The run, as [m-tile][column][pair of rows]. `x` describes its rows' activations."""
        run = Fragment("run", [_RUN_ROWS // sm90.CORE_ROWS, 2, 2], "float32")
        sums, tile_m = run.view([len(run), 4]), self.m_tiles * sm90.CORE_ROWS
        sm90.wgmma_fence()
        for word in range(0, len(w.row(0)), 2):
            a = [w[i, word + j] for j in (0, 1) for i in (0, 1)]
            sm90.wgmma(self._dtypes, sums, a, x + word * tile_m, adds=word > 0)
        sm90.wgmma_commit()
        sm90.wgmma_wait(0)
        sm90.hold(run)
        return run

    def promote(
        self, run: Tile, first_row: int, scales: dict[int, tir.Expr], row_scales: _RowScales
    ) -> None:
        """`scales` are those of its columns."""
        with b.pragma_unroll(len(run), "m_tile") as own:
            m_tile = first_row // sm90.CORE_ROWS + own
            by_row = row_scales(self.row(m_tile, 0)) if self._layout.operands.row_scales else (1, 1)
            for i, (column, scale) in enumerate(scales.items()):
                for odd, row_scale in enumerate(by_row):
                    self._values[m_tile, column, odd] += run[own, i, odd] * (scale * row_scale)


class Float8WgmmaGemm(WgmmaGemm):
    def _main_loop(self, pipeline: Pipeline, segment: Segment, consumer: tir.Expr) -> Accumulator:
        """accumulator += scales * (x @ w), over the segment's k-tiles.

        A tile is 128 x 256 x 128 or 256 x 128 x 128, which is two runs for each warpgroup. A run
        is four wgmmas of 64 columns x 128 rows x 32.
        """
        layout, tile_m = self.activations.layout, self.config.tile_m
        loads, format = Loads(self.activations, pipeline.stages, segment), held_format(layout)
        assert format is not None
        packed = Fragment("packed_w", [layout.words], "uint32")
        accumulator = PromotingAccumulator(layout, tile_m, consumer % WARP_SIZE)
        rows = tir.cast(segment.rows, "int32")
        with b.pragma_nounroll(segment.last - segment.first, "iteration") as index:
            with pipeline.reading() as stage:
                x, at = loads.descriptor(stage), loads.place(consumer, segment.first + index)
                row_scales = partial(loads.read_row_scales, stage)
                for columns in (range(it, it + 2) for it in range(0, layout.shape.n, 2)):
                    loads.read_columns(packed, columns, consumer, stage)
                    dequantizer = WordDequantizer(layout, packed, *at, layout.has_partial_k_tile)
                    w = accumulator.operands(dequantizer, columns)
                    scales = {it: dequantizer.scale(format, it, 0) for it in columns}
                    for row in range(0, tile_m, _RUN_ROWS):
                        # Across a branch that it cannot fold, ptxas does not load until it spills.
                        with b.when_at_run_time(row < ptx.pinned("rows", rows)):
                            run = accumulator.multiply(w, x + row)
                            accumulator.promote(run, row, scales, row_scales)
            pipeline.release_previous()
        return accumulator
