"""Widens the weights' codes to int8 in registers, and promotes the int32 sums of each run."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.bit_fields import Code, float_bits, gather
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.accumulator import Exact, RowScales
from dlight_ext.gpu.cuda.dequantize import WordDequantizer
from dlight_ext.gpu.cuda.layout import QUAD_LANES, QUADS_PER_WARP, WarpLayout
from dlight_ext.gpu.cuda.scaled import ScaledAccumulator
from dlight_ext.gpu.dequantize import byte_order
from dlight_ext.gpu.layout import CHUNK, WORD_BYTES
from dlight_ext.gpu.tiles import Fragment
from dlight_ext.patterns import WeightFormat
from dlight_ext.tir import tirx

# In steps. It leaves room for the rounding of a group's factor.
LARGEST_WEIGHT = 125
# An int32 sum that starts from this float's bits is the bits of that float plus the sum.
_BIAS = 1.5 * 2**23
# A smaller step would have no inverse.
_TINY = 2.0**-119
# Puts a number in both halves of a word.
_BOTH = 0x00010001
# One half rounds its ties up and the other down, or rows of one sign would add up the bias.
_ROUNDING = 127 << 16 | 129


class Int8Accumulator(ScaledAccumulator):
    """Converting a run to float would be slow, so it keeps a bias, which leaves at the end.

    All quads have the same rows, so each adds up the biases of every eighth m-tile only.
    """

    def __init__(
        self,
        layout: WarpLayout,
        rows: int,
        lane: tir.Expr,
        format: WeightFormat,
        column_steps: Sequence[tir.Expr],
    ) -> None:
        super().__init__(layout, rows, lane)
        self._format = format
        shape = b.ceildiv(self.m_tiles, QUADS_PER_WARP), 2
        self._biases = Fragment.zeros("biases", shape, "float32")
        # A group's factor is whole units. Those of 16 let a high nibble stay where it is.
        self._unit_bits = 4 if format.bits <= 4 else 1
        steps = (tirx.Select(it < _TINY, tir.cast(_TINY, "float32"), it) for it in column_steps)
        inverses = [(256 >> self._unit_bits) / step for step in steps]
        # Both are made opaque, or ptxas would work them out again and again in the loop.
        self._inverses = Fragment.of("inverse_steps", [ptx.shfl(it, lane) for it in inverses])
        bias = b.word(float_bits("float32", _BIAS))
        copies = (ptx.pick_bytes(bias, bias, ptx.opaque_picks(lane >> it)) for it in range(4))
        self._start = list(Fragment.of("start", [b.low_bits(it, "int32") for it in copies]))

    @contextmanager
    def k_tile(self, row_scales: RowScales) -> Iterator[None]:
        self._groups: dict[tuple[int, int], tuple[tir.Expr, tir.Expr]] = {}
        with super().k_tile(row_scales):
            yield
        for index in range(len(self._biases)):
            m_tile = (index * QUADS_PER_WARP + self._lane // QUAD_LANES) % self.m_tiles
            for run in range(self._layout.operands.row_scales):
                for odd, step in enumerate(row_scales(m_tile, run)):
                    self._biases[index, odd] += _BIAS * step

    def finish(self, exact: Exact) -> None:
        steps = Fragment.of("steps", [(256 >> self._unit_bits) / it for it in self._inverses])
        with b.pragma_unroll(self.m_tiles, "m_tile") as m_tile, b.pragma_unroll(2, "odd") as odd:
            owner = m_tile % QUADS_PER_WARP * QUAD_LANES + self._lane % QUAD_LANES
            bias = b.variable("bias", ptx.shfl(self._biases[m_tile // QUADS_PER_WARP, odd], owner))
            sums = self._values.row(m_tile).column(odd)
            for column, step in enumerate(steps):
                sums[column] = (sums[column] - bias) * step

    def _operand(self, dequantizer: WordDequantizer, column: int, k: int) -> tir.Expr:
        """One multiply-add makes two weights, in 256ths of a step, whose high bytes are kept."""
        order = byte_order(self._format)[k % CHUNK :][:WORD_BYTES]
        codes = [dequantizer.code(column, k - k % CHUNK + it) for it in order]
        factor, addend = self._of_group(dequantizer, column, k)

        def widened(low: Code, high: Code) -> tir.Expr:
            place = 4 if low.shift % 8 == self._unit_bits == 4 else 0
            pair = gather([low, high], [place, place + 16]) ^ b.word(low.flipped * _BOTH << place)
            return pair * (factor << b.word(self._unit_bits - place)) + addend

        word = ptx.permute(widened(*codes[::2]), widened(*codes[1::2]), (1, 5, 3, 7))
        return ptx.pinned("widened", word)  # Or nvcc moves the work past the first branch.

    def _of_group(
        self, dequantizer: WordDequantizer, column: int, k: int
    ) -> tuple[tir.Expr, tir.Expr]:
        """Each half comes out odd, so what a negative low half borrows never reaches a byte."""
        format = self._format
        key = column, k // (format.group_size or self._layout.shape.k)
        if key not in self._groups:
            units = ptx.nearest_int(dequantizer.scale(format, column, k) * self._inverses[column])
            factor, zero = b.variable("factor", tir.cast(units, "uint32")), format.whole_zero
            if zero is None:
                zero = ptx.nearest_int(dequantizer.of_group(format.zero, column, k))
            offset = tir.cast(zero, "uint32") * b.word(_BOTH << self._unit_bits)
            self._groups[key] = factor, b.variable("addend", b.word(_ROUNDING) - offset * factor)
        return self._groups[key]

    def _promoted(self, run: tir.Expr, column: int, row_scale: tir.Expr | int) -> tir.Expr:
        return ptx.float_from_bits(tir.cast(run, "uint32")) * row_scale
