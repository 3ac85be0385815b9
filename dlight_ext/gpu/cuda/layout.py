"""How a warp shares the fragments of the weights.

Its lanes form 8 quads, each with a group of adjacent columns. In one k-tile, a quad's 4 lanes take
consecutive fragments along K. Tensor cores need this shape, and the order of k within it is free. A
warp of fewer column groups gives each several quads, or slices of K: it is narrower and deeper.
"""

from typing import NamedTuple

from dlight_ext import tir
from dlight_ext.gpu.building import Index, ceildiv, is_multiple
from dlight_ext.gpu.layout import VECTOR_BYTES, FragmentLayout, FragmentShape
from dlight_ext.patterns import Linear

WARP_SIZE = 32
QUADS_PER_WARP, QUAD_LANES = 8, 4


def chunk_for(linear: Linear) -> int:
    """The weights that one vector of activations meets on tensor cores."""
    return VECTOR_BYTES * 8 // tir.bits_of(tir.dtype_of(linear.activation))


class OperandTypes(NamedTuple):
    """What tensor cores multiply. Each k-tile of a row has `row_scales` factors besides."""

    w: str
    x: str
    row_scales: int = 0


class WarpLayout(FragmentLayout):
    """Without `operands`, they have the linear's own types."""

    skews = True

    def __init__(
        self,
        linear: Linear,
        shape: FragmentShape,
        column_groups: int = QUADS_PER_WARP,
        operands: OperandTypes | None = None,
    ) -> None:
        super().__init__(linear, shape)
        self.operands = operands or OperandTypes(
            linear.weights.dtype, tir.dtype_of(linear.activation)
        )
        self.column_groups, self.k_lanes = column_groups, WARP_SIZE // column_groups

    def narrowed(self, column_groups: int) -> "WarpLayout":
        return (
            self
            if column_groups == self.column_groups
            else WarpLayout(self.linear, self.shape, column_groups, self.operands)
        )

    @property
    def chunk(self) -> int:
        return VECTOR_BYTES * 8 // tir.bits_of(self.operands.x)

    @property
    def chunks(self) -> int:
        """In one fragment."""
        return self.shape.k // self.chunk

    @property
    def strides(self) -> tuple[int, int]:
        """Along K, from a lane to the next of its quad, and from one of its chunks to the next."""
        return self.shape.k, self.chunk

    @property
    def k_slices(self) -> int:
        return self.k_lanes // QUAD_LANES

    @property
    def tile_k(self) -> int:
        return self.k_lanes * self.shape.k

    @property
    def warp_columns(self) -> int:
        return self.column_groups * self.shape.n

    @property
    def k_tiles(self) -> Index:
        return ceildiv(self.linear.depth, self.tile_k)

    @property
    def usual_k_tiles(self) -> int:
        return ceildiv(self.linear.usual_depth, self.tile_k)

    @property
    def has_partial_k_tile(self) -> bool:
        """Whether K may end inside one."""
        return not is_multiple(self.linear.depth, self.tile_k)
