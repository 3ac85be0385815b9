"""How a warp shares the pieces of the weights.

Its lanes form 8 strips of columns, with 4 lanes to a strip. In one round those 4 take consecutive
pieces of K. Tensor cores need this shape, and the order of k within it is free. A warp of fewer
strips gives each several such slices of 4 lanes, and so is narrower and deeper.
"""

from dlight_ext import tir
from dlight_ext.gpu.building import Index, ceildiv, is_multiple
from dlight_ext.gpu.pieces import CHUNK, VECTOR_BYTES, Piece, PieceLayout
from dlight_ext.patterns import Linear

WARP_SIZE = 32
STRIPS_PER_WARP, LANES_PER_STRIP = 8, 4


def chunk_for(linear: Linear) -> int:
    """The weights that one vector of activations meets on tensor cores."""
    if linear.is_integer:
        return VECTOR_BYTES
    return VECTOR_BYTES // 4 if tir.dtype_of(linear.activation) == "float32" else CHUNK


class WarpLayout(PieceLayout):
    skews = True

    def __init__(self, linear: Linear, piece: Piece, strips: int = STRIPS_PER_WARP) -> None:
        super().__init__(linear, piece)
        self.strips, self.strip_lanes = strips, WARP_SIZE // strips

    def narrowed(self, strips: int) -> "WarpLayout":
        return self if strips == self.strips else WarpLayout(self.linear, self.piece, strips)

    @property
    def chunk(self) -> int:
        return chunk_for(self.linear)

    @property
    def round_depth(self) -> int:
        return self.strip_lanes * self.piece.depth

    @property
    def warp_columns(self) -> int:
        return self.strips * self.piece.columns

    @property
    def rounds(self) -> Index:
        return ceildiv(self.linear.depth, self.round_depth)

    @property
    def usual_rounds(self) -> int:
        return ceildiv(self.linear.usual_depth, self.round_depth)

    @property
    def has_partial_round(self) -> bool:
        """Whether K may end inside one."""
        return not is_multiple(self.linear.depth, self.round_depth)
