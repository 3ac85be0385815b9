"""A warpgroup's accumulator, with the weights as wgmma's operand in registers."""

from dlight_ext import tir
from dlight_ext.gpu.cuda.accumulator import Accumulator
from dlight_ext.gpu.cuda.dequantize import WordDequantizer
from dlight_ext.gpu.cuda.hopper import instructions as sm90
from dlight_ext.gpu.cuda.layout import WarpLayout
from dlight_ext.gpu.layout import VECTOR_WORDS
from dlight_ext.gpu.tiles import Fragment

# Of each of a lane's columns, in one wgmma.
_STEP_WORDS = 2


class WarpgroupAccumulator(Accumulator):
    """A lane holds the same sums as with mma.sync. One wgmma takes two of its columns."""

    def __init__(self, layout: WarpLayout, rows: int, lane: tir.Expr) -> None:
        super().__init__(layout, rows, lane)
        self._rows = rows
        sm90.hold(self._values)

    @property
    def groups(self) -> list[range]:
        """A fragment's words of weights, as they are committed together.

        Their number is even, so that two sets of registers can take turns from k-tile to k-tile.
        """
        size = _STEP_WORDS if self._layout.chunks % 2 else VECTOR_WORDS
        words = range(self._layout.chunks * VECTOR_WORDS)
        return [words[first : first + size] for first in words[::size]]

    def start(self, dequantizer: WordDequantizer, words: range, x: tir.Expr) -> None:
        """Dequantize a group, and start its products with the activations that `x` describes."""
        columns = self._layout.shape.n
        w = Fragment("w", [columns, len(words)], "uint32")
        for column in range(columns):
            for i, word in enumerate(words):
                w[column, i] = dequantizer.operand(column, 2 * word)
        sm90.hold(w)
        sm90.wgmma_fence()
        for step in range(0, len(words), _STEP_WORDS):
            for column in range(0, columns, 2):
                a = [w[column + i, step + j] for j in (0, 1) for i in (0, 1)]
                sums = self._values.view([len(self._values), 4], [2 * columns, 1], 2 * column)
                sm90.wgmma(self._dtypes, sums, a, x + words[step] * self._rows)
        sm90.wgmma_commit()

    def wait(self) -> None:
        sm90.wgmma_wait(0)
        sm90.hold(self._values)
