"""The row-fused kernel's norm: each block normalizes the rows by itself, into shared memory."""

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.layout import WARP_SIZE, WarpLayout
from dlight_ext.gpu.cuda.norm import BlockNorm
from dlight_ext.gpu.layout import VECTOR_BYTES, VECTOR_WORDS
from dlight_ext.gpu.tiles import SharedTile, Tile

# More would leave an SM fewer blocks than its registers do.
_MOST_BYTES = 20 * 1024
# With more rows, the blocks' copies of the work cost more than a launch.
_MOST_ROWS = 2


class Prologue:
    """The rows as [row][fragment][chunk][word]. An odd count of chunks spreads over the banks."""

    def __init__(self, layout: WarpLayout, rows: int) -> None:
        self._layout = layout
        self._x = SharedTile.allocate("normalized", _shape(layout, rows), "uint32")
        # Where TVM can see the row count, it gives the tile a symbolic size.
        self._rows = b.variable("rows", tir.cast(layout.linear.row_count, "int32"))

    @staticmethod
    def fits(layout: WarpLayout, rows: int) -> bool:
        _, fragments, chunks, _ = _shape(layout, rows)
        return rows <= _MOST_ROWS and rows * fragments * chunks * VECTOR_BYTES <= _MOST_BYTES

    def normalize(self, thread: tir.Expr, threads: int) -> None:
        layout, (rows, fragments, _, _) = self._layout, self._x.shape
        norm = BlockNorm(layout.linear, thread, threads)
        shares = SharedTile.allocate("shares", [rows, threads // WARP_SIZE, 1], "float32")
        with b.pragma_nounroll(self._rows, "row") as row:
            norm.sum_row(row, shares.row(row))
            with norm.own_parts(fragments * layout.chunks) as vector:
                words = norm.vector(
                    vector * layout.chunk, layout.operands.x, layout.has_partial_k_tile
                )
                self._x[row, vector // layout.chunks, vector % layout.chunks, :] = words[:]
        b.barrier()

    def read(self, into: Tile, row: tir.Expr, k: tir.Expr, ragged: bool) -> None:
        """As `Activations.read`."""
        layout = self._layout
        row = b.minimum(row, self._rows - 1)
        at = self._x[row, k // layout.shape.k, k % layout.shape.k // layout.chunk, 0]
        ptx.load_shared(into[0], at, VECTOR_BYTES)


def _shape(layout: WarpLayout, rows: int) -> list[int]:
    return [rows, int(layout.k_tiles) * layout.k_lanes, layout.chunks | 1, VECTOR_WORDS]
