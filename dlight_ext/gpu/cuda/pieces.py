"""How a warp shares the pieces of the weights.

Its lanes form 8 strips of columns, with 4 lanes to a strip. In one round those 4 take consecutive
pieces of K. Tensor cores need this shape, and the order of k within it is free.
"""

from dlight_ext.gpu.building import ceildiv
from dlight_ext.gpu.pieces import CHUNK, VECTOR_BYTES, PieceLayout
from dlight_ext.patterns import Linear

WARP_SIZE = 32
STRIPS_PER_WARP, LANES_PER_STRIP = 8, 4


def chunk_for(linear: Linear) -> int:
    """The weights that one vector of activations meets on tensor cores."""
    return VECTOR_BYTES if linear.is_integer else CHUNK


class WarpLayout(PieceLayout):
    skews = True

    @property
    def chunk(self) -> int:
        return chunk_for(self.linear)

    @property
    def round_depth(self) -> int:
        return LANES_PER_STRIP * self.piece.depth

    @property
    def warp_columns(self) -> int:
        return STRIPS_PER_WARP * self.piece.columns

    @property
    def rounds(self) -> int:
        return ceildiv(self.linear.depth, self.round_depth)

    @property
    def whole_rounds(self) -> int:
        return self.linear.depth // self.round_depth
