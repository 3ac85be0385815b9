"""The prefill matmul on int8 activations, four multiply-adds to an instruction."""

from tvm import tirx

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import opencl
from dlight_ext.gpu.adreno.config import MatmulConfig
from dlight_ext.gpu.adreno.decoder import VectorDecoder
from dlight_ext.gpu.adreno.matmul import register_tile
from dlight_ext.gpu.decoder import held_format
from dlight_ext.gpu.int8_activations import Int8Activations
from dlight_ext.gpu.pieces import Piece, PieceLayout
from dlight_ext.patterns import Linear

# Most formats' group, so that each sum is scaled once per 32 weights.
_DEPTH = 32


def int8_activations(linear: Linear, config: MatmulConfig) -> Int8Activations | None:
    """None unless a mask at most turns the stored words into bytes: 4 or 8 bits, along K."""
    layout = PieceLayout(linear, Piece(config.columns, _DEPTH))
    format = held_format(layout)
    if format is None or [(f.axis, f.bits) for f in format.fields] not in ([("k", 4)], [("k", 8)]):
        return None
    return Int8Activations.of(layout, opencl, linear.row_count, layout.pieces, config.rows)


def int8_matmul_kernels(activations: Int8Activations, config: MatmulConfig) -> list[tirx.Stmt]:
    return [*activations.kernels(), b.build(lambda: _multiply(activations, config))]


def _multiply(activations: Int8Activations, config: MatmulConfig) -> None:
    layout, rows = activations.layout, config.rows
    with (
        register_tile(layout.linear, config, "float32") as (sums, strip, tile),
        opencl.dot_products(),
        b.loop(layout.pieces, "piece") as piece,
    ):
        decoder = VectorDecoder(layout, strip, piece, layout.whole_pieces < layout.pieces)
        spans = activations.decode(decoder)
        line = b.bounded(tile * layout.pieces + piece, rows * activations.record_words)
        with b.loop(rows, "r", unroll=True) as r:
            for column, product in activations.products(spans, activations.read(line * rows + r)):
                index = column * rows + r
                b.store(sums, tir.load(sums, index) + product, index)
