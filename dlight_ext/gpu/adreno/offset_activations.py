"""Int8 activations whose codes span each fragment's own range, which halves an outlier's harm."""

import functools
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import opencl
from dlight_ext.gpu.dequantize import Dequantizer
from dlight_ext.gpu.int8_activations import Int8Activations, Span
from dlight_ext.gpu.layout import WORD_BYTES
from dlight_ext.gpu.tiles import Tile
from dlight_ext.tir import tirx

# One fewer than a byte has, as the range's ends may round apart.
_STEPS = 254


@dataclass(frozen=True, eq=False)
class _SummedSpan(Span):
    total: tir.Expr


class OffsetActivations(Int8Activations):
    """A record ends in a whole number that was taken from each of its codes.

    Its product with the sum of a span's weights is put back. Those sums pay only over several rows.
    """

    _EXTRA_WORDS = 1

    def unpack(self, dequantizer: Dequantizer) -> list[Span]:
        def total(span: Span) -> tir.Expr:
            found = tir.cast(0, "int32")
            for codes in span.words:
                found = opencl.dp4a(codes, b.word(0x01010101), found)
            return b.variable("total", found)

        return [
            _SummedSpan(**vars(span), total=total(span)) for span in super().unpack(dequantizer)
        ]

    def _start(self, span: Span, record: Tile, correction: tir.Expr) -> tir.Expr:
        assert isinstance(span, _SummedSpan)
        depth = self.layout.shape.k
        offset = tir.cast(record[depth // WORD_BYTES + 1 + depth // self.span], "int32")
        return opencl.small_multiply_add(offset, span.total, correction)

    def _step(self, values: Tile, largest: tir.Expr) -> tir.Expr:
        """The range includes zero. A NaN is in `largest`."""
        zero = tir.cast(0, "float32")
        high, low = (functools.reduce(it, values, zero) for it in (tirx.max, tirx.min))
        return largest / _STEPS + b.variable("other", tirx.min(high, zero - low)) / _STEPS

    def _record(self, codes: list[tir.Expr], step: tir.Expr, offset: b.Index = 0) -> list[tir.Expr]:
        least = functools.reduce(tirx.min, codes, tir.cast(0, "int32"))
        offset = b.variable("offset", least + 128)
        return [*super()._record(codes, step, offset), tir.cast(offset, "uint32")]
