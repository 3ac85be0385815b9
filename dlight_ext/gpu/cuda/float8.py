"""Products of float8 codes, on float8 tensor cores or on float16 ones, which hold them exactly."""

from dataclasses import dataclass, replace
from typing import Self

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda.activations import Activations
from dlight_ext.gpu.cuda.dequantize import WordDequantizer
from dlight_ext.gpu.cuda.layout import OperandTypes, WarpLayout
from dlight_ext.gpu.cuda.scaled import ScaledAccumulator, ScaledOperands
from dlight_ext.gpu.dequantize import held_format
from dlight_ext.gpu.layout import CHUNK, VECTOR_BYTES, fragment_for
from dlight_ext.gpu.rounding import has_step
from dlight_ext.gpu.tiles import Tile
from dlight_ext.patterns.float8 import Float8Product


@dataclass(frozen=True, eq=False)
class Float8Operands(ScaledOperands):
    product: Float8Product

    @classmethod
    def in_bytes(cls, product: Float8Product) -> Self | None:
        """None if the rows need a copy anyway, or if results could show the sums' 13 bits."""
        outputs = product.linear.outputs
        if any(tir.bits_of(str(it.buffer.dtype)) > 16 or has_step(it.value) for it in outputs):
            return None
        found = cls._of(product, product.codes, product.format.encoding, VECTOR_BYTES)
        return found if found and found.copy is None else None

    @classmethod
    def in_float16(cls, product: Float8Product) -> Self | None:
        return cls._of(product, tir.cast(product.codes, "float16"), "float16", CHUNK)

    @classmethod
    def _of(cls, product: Float8Product, x: tir.Expr, w_dtype: str, chunk: int) -> Self | None:
        """None if a scale changes within a k-tile."""
        linear = product.linear
        types = OperandTypes(w_dtype, tir.dtype_of(x), int(product.row_scale is not None))
        layout = WarpLayout(linear, fragment_for(linear.weights, chunk), operands=types)
        if held_format(layout) is None or product.block % layout.tile_k:
            return None
        codes = Activations.of(replace(linear, activation=x), for_tensor_cores=True)
        return cls(codes.linear, codes.dtype, codes.copy, layout, product)

    def row_scale(self, row: b.Index, k: b.Index, run: int = 0) -> tir.Load:
        at = {**self.linear.row_position(tir.cast(row, "int64")), self.linear.k.var: k}
        return tir.substitute(self.product.row_scale, at)

    def accumulator(
        self, layout: WarpLayout, rows: int, lane: tir.Expr, column_group: tir.Expr
    ) -> "Float8Accumulator":
        return Float8Accumulator(layout, rows, lane)


class Float8Accumulator(ScaledAccumulator):
    """Float8 tensor cores keep about 13 bits of a sum, so even unscaled runs are one k-tile."""

    _start = (tir.cast(0, "float32"),) * 4

    def dequantize(self, dequantizer: WordDequantizer, chunk: int) -> Tile:
        format, columns = self._layout.linear.weights.format, range(self._layout.shape.n)
        assert format is not None
        self._column_scales = [dequantizer.scale(format, column, 0) for column in columns]
        return super().dequantize(dequantizer, chunk)

    def _operand(self, dequantizer: WordDequantizer, column: int, k: int) -> tir.Expr:
        return dequantizer.float8_operand(column, k, self._layout.operands.w)

    def _promoted(self, run: tir.Expr, column: int, row_scale: tir.Expr | int) -> tir.Expr:
        return run * (self._column_scales[column] * row_scale)
