"""The pass that lays activations out as [row tile][K][row], for the matmul to read as vectors."""

from tvm import tirx

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import opencl
from dlight_ext.gpu.adreno.config import MatmulConfig
from dlight_ext.gpu.function import scratch
from dlight_ext.patterns import Linear

_DEPTH_PER_THREAD = 4


def transposed_scratch(linear: Linear, config: MatmulConfig) -> tir.Buffer:
    size = b.ceildiv(linear.row_count, config.rows) * (config.rows * linear.depth)
    dtype = tir.dtype_of(linear.activation)
    if dtype == "bfloat16":
        # TVM cannot build such scratch for OpenCL, and computes that type in float32.
        dtype = "uint16" if isinstance(linear.activation, tir.Load) else "float32"
    return scratch("transposed", size, dtype)


def read_line(transposed: tir.Buffer, line: tir.Expr, rows: int) -> tir.Expr:
    """One k of a tile's rows, as a vector."""
    stored = tir.load(transposed, b.lanes(line * rows, rows))
    if str(transposed.dtype) != "uint16":
        return stored
    bits = tir.cast(stored, f"uint32x{rows}") << b.broadcast(tir.cast(16, "uint32"), rows)
    return tirx.call_pure_extern(f"float32x{rows}", f"as_float{rows}", bits)


def _as_stored(value: tir.Expr, transposed: tir.Buffer) -> tir.Expr:
    if str(transposed.dtype) != "uint16":
        return tir.cast(value, str(transposed.dtype))
    bits = opencl.bits_of_float(tir.cast(value, "float32"))
    return tir.cast(bits >> tir.cast(16, "uint32"), "uint16")


def transpose_activations(linear: Linear, config: MatmulConfig, transposed: tir.Buffer) -> None:
    """The last tile is padded with copies of the last row, whose results are never stored."""
    rows, row_count = config.rows, b.int32(linear.row_count)
    width = next(w for w in (_DEPTH_PER_THREAD, 2, 1) if linear.depth % w == 0)
    pieces, tiles = linear.depth // width, b.ceildiv(row_count, rows)
    dtype = tir.dtype_of(linear.activation)
    with b.grid(pieces, tiles, config.threads_x, config.threads_y) as (piece, tile):
        block = b.allocate("block", [rows * width], dtype)
        with b.loop(rows, "r", unroll=True) as r:
            row = tirx.min(tile * rows + r, row_count - 1)
            read_row(linear, row, piece * width, width, block, r * width)
        column = b.allocate("column", [rows], str(transposed.dtype))
        with b.loop(width, "j", unroll=True) as j:
            with b.loop(rows, "r", unroll=True) as r:
                b.store(column, _as_stored(tir.load(block, r * width + j), transposed), r)
            start = (tile * linear.depth + piece * width + j) * rows
            b.store(transposed, tir.load(column, b.lanes(0, rows)), b.lanes(start, rows))


def read_row(
    linear: Linear, row: tir.Expr, k: tir.Expr, width: int, block: tir.Buffer, offset: b.Index
) -> None:
    """Put `width` activations of a row, from k on, into `block` at `offset`."""
    value, position = linear.activation, linear.row_position(row)
    if isinstance(value, tir.Load) and b.runs_along(list(value.indices), linear.k.var):
        first = tir.substitute(list(value.indices), {**position, linear.k.var: k})
        b.store(block, tir.load(value.source, *b.widen(first, width)), b.lanes(offset, width))
        return
    with b.loop(width, "j", unroll=True) as j:
        b.store(block, linear.activation_at(row, k + j), offset + j)
