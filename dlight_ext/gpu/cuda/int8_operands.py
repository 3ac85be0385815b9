"""The GEMM's operands as int8, so that a run's sum needs only one multiply-add per result.

A first kernel gives each run of a row its own step, and each column of the weights one step for
all of K. The GEMM rounds each weight to whole steps, as it widens the codes in registers.
"""

from dataclasses import dataclass
from typing import Self

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.activations import Activations
from dlight_ext.gpu.cuda.int8_accumulator import LARGEST_WEIGHT, Int8Accumulator
from dlight_ext.gpu.cuda.int8_activations import LARGEST_CODE, packed_bytes, whole_steps
from dlight_ext.gpu.cuda.layout import QUAD_LANES, OperandTypes, WarpLayout
from dlight_ext.gpu.cuda.norm import BlockNorm
from dlight_ext.gpu.cuda.scaled import ScaledOperands
from dlight_ext.gpu.dequantize import held_format
from dlight_ext.gpu.function import scratch
from dlight_ext.gpu.layout import CHUNK, VECTOR_BYTES, VECTOR_WORDS, WORD_BYTES, fragment_for
from dlight_ext.gpu.tiles import Fragment, Tensor, Tile
from dlight_ext.patterns import Linear, WeightFormat
from dlight_ext.tir import tirx

_THREADS = 128
_LANES_PER_COLUMN = 16
# An outlier coarsens its whole run, so a short row has short runs, down to one mma's depth.
_RUNS_PER_ROW, _SHORTEST_RUN = 32, 32


@dataclass(frozen=True, eq=False)
class Int8Operands(ScaledOperands):
    """`copy` has the codes, in whole k-tiles, and `row_steps` is [row][k-tile][run]."""

    format: WeightFormat
    row_steps: tir.Buffer
    column_steps: tir.Buffer

    @classmethod
    def for_linear(cls, linear: Linear) -> Self | None:
        """None unless the weights are one fixed matrix of codes, with zero points among them."""
        if linear.is_integer or linear.is_grouped or not (linear.n.size and linear.k.size):
            return None
        shape = fragment_for(linear.weights, VECTOR_BYTES)
        runs, tile_k = 1, QUAD_LANES * shape.k
        while tile_k // runs > max(linear.k.size // _RUNS_PER_ROW, _SHORTEST_RUN):
            runs *= 2
        layout = WarpLayout(linear, shape, operands=OperandTypes("int8", "int8", runs))
        format = held_format(layout)
        if format is None or not format.is_integer or (format.group_size or 0) % CHUNK:
            return None
        if not format.has_whole_zeros(below=2**format.bits + 2):
            return None
        tiles = linear.row_count * layout.k_tiles
        codes = scratch("row_codes", tiles * (layout.tile_k // WORD_BYTES), "uint32")
        row_steps = scratch("row_steps", tiles * runs, "float32")
        column_steps = scratch("column_steps", linear.n.size, "float32")
        return cls(linear, "int8", codes, layout, format, row_steps, column_steps)

    @property
    def scratch(self) -> list[tir.Buffer | None]:
        return [self.copy, self.row_steps, self.column_steps]

    def address(self, row: b.Index, k: b.Index) -> tir.Load:
        words = self.layout.k_tiles * self.layout.tile_k // WORD_BYTES
        return Tensor(self.copy)[tir.cast(row, "int64") * words + k // WORD_BYTES]

    def exists(self, k: tir.Expr) -> tir.Expr:
        return k < self.linear.depth

    def row_scale(self, row: b.Index, k: b.Index, run: int = 0) -> tir.Load:
        tile = b.variable("tile", row * self.layout.k_tiles + k // self.layout.tile_k)
        return Tensor(self.row_steps)[tile * self.layout.operands.row_scales + run]

    def accumulator(
        self, layout: WarpLayout, rows: int, lane: tir.Expr, column_group: tir.Expr
    ) -> Int8Accumulator:
        first, last = column_group * layout.shape.n, b.int32(self.linear.n.extent) - 1
        steps = [
            Tensor(self.column_steps)[b.minimum(first + i, last)] for i in range(layout.shape.n)
        ]
        return Int8Accumulator(layout, rows, lane, self.format, steps)

    def kernels(self) -> list[tirx.Stmt]:
        return [b.build(self._quantize)]

    def _quantize(self) -> None:
        """The columns' blocks come first, as they take longest."""
        linear, lanes = self.linear, self.layout.tile_k // CHUNK
        tiles = b.int32(linear.row_count) * self.layout.k_tiles
        for_columns = b.ceildiv(b.int32(linear.n.extent), _THREADS // _LANES_PER_COLUMN)
        for_rows = b.int32(linear.row_count) if linear.norm else b.ceildiv(tiles, _THREADS // lanes)
        with (
            b.threads(for_columns + for_rows, "blockIdx.x") as block,
            b.threads(_THREADS, "threadIdx.x") as thread,
        ):
            with b.when_at_run_time(block < for_columns):
                column = (block * _THREADS + thread) // _LANES_PER_COLUMN
                self._find_column_step(b.variable("column", column), thread % _LANES_PER_COLUMN)
            with b.when_at_run_time(block >= for_columns):
                if linear.norm:
                    self._normalize(b.variable("row", block - for_columns), thread)
                    return
                tile = (block - for_columns) * (_THREADS // lanes) + thread // lanes
                self._quantize_k_tile(b.variable("tile", tile), tiles, thread % lanes)

    def _normalize(self, row: tir.Expr, thread: tir.Expr) -> None:
        k_tiles, lanes = self.layout.k_tiles, self.layout.tile_k // CHUNK
        norm = BlockNorm(self.linear, thread, _THREADS)
        norm.sum_row(row)
        with b.loop(b.ceildiv(k_tiles, _THREADS // lanes), "batch") as batch:
            tile = b.variable("tile", row * k_tiles + batch * (_THREADS // lanes) + thread // lanes)
            self._quantize_k_tile(tile, (row + 1) * k_tiles, thread % lanes, norm)

    def _find_column_step(self, column: tir.Expr, lane: tir.Expr) -> None:
        linear, format, last = self.linear, self.format, b.int32(self.linear.n.extent) - 1
        size = format.group_size or linear.depth
        groups, largest = b.ceildiv(linear.depth, size), b.variable("largest", b.word(0))
        with b.loop(b.ceildiv(groups, _LANES_PER_COLUMN), "batch") as batch:
            group = b.minimum(batch * _LANES_PER_COLUMN + lane, groups - 1)
            at = {linear.n.var: linear.column(b.minimum(column, last)), linear.k.var: group * size}
            zero, scale = (tir.cast(tir.substitute(it, at), "float32") for it in format.of_groups)
            reach = tirx.max(zero, 2**format.bits - 1 - zero)
            b.assign(largest, tirx.max(largest, _magnitude(scale * reach)))
        step = _largest_of_lanes(largest, _LANES_PER_COLUMN - 1) * (1 / LARGEST_WEIGHT)
        with b.when(column <= last, lane < 1):
            Tensor(self.column_steps)[column] = step

    def _quantize_k_tile(
        self, tile: tir.Expr, tiles: b.Index, lane: tir.Expr, norm: BlockNorm | None = None
    ) -> None:
        """A lane takes a chunk. Odd runs have negative steps, so that biases mostly cancel."""
        k_tiles, tile_k = self.layout.k_tiles, self.layout.tile_k
        row = b.variable("row", b.minimum(tile, tiles - 1) // k_tiles)
        k_tile = b.variable("k_tile", tile % k_tiles)
        k = b.variable("k", k_tile * tile_k + lane * CHUNK)
        values = Fragment.of("values", norm.floats(k, CHUNK)) if norm else self._read_chunk(row, k)
        largest = b.variable("largest", b.word(0))
        for value in values:
            b.assign(largest, tirx.max(largest, _magnitude(value)))
        runs, per_fragment = self.layout.operands.row_scales, self.layout.shape.k // CHUNK
        per_run = per_fragment // runs
        # The bits in which the lanes of one run differ.
        others = tile_k // CHUNK - per_fragment + per_run - 1
        step = b.variable("step", _largest_of_lanes(largest, others) * (1 / LARGEST_CODE))
        run = lane % per_fragment // per_run
        sign = b.variable("sign", tir.cast(1 - (k_tile * runs + run) % 2 * 2, "float32"))
        words = Fragment.of("codes", packed_bytes(whole_steps(values, step, sign), self.format))
        with b.when(tile < tiles):
            first = (tir.cast(tile, "int64") * (tile_k // CHUNK) + lane) * len(words)
            Tensor(self.copy)[b.vector(first, len(words))] = words[:]
            with b.when((lane & others) < 1):
                Tensor(self.row_steps)[tile * runs + run] = step * sign

    def _read_chunk(self, row: tir.Expr, k: tir.Expr) -> Tile:
        """As float32, with zeros past K."""
        native = Activations.of(self.linear, for_tensor_cores=True)
        if native.copy is not None or tir.bits_of(native.dtype) != 16:
            values = [self.linear.activation_or_zero(row, k + i) for i in range(CHUNK)]
            return Fragment.of("values", [tir.cast(it, "float32") for it in values])
        pairs = Fragment("pairs", [VECTOR_WORDS], "uint32")
        ptx.load_global(pairs[0], native.address(row, k), VECTOR_BYTES, native.exists(k))
        values = [it for pair in pairs for it in ptx.floats_of_pair(native.dtype, pair)]
        return Fragment.of("values", values)


def _magnitude(value: tir.Expr) -> tir.Expr:
    """As bits, among which a NaN is the largest and so reaches the results."""
    return ptx.bits_of_float(value) & b.word(0x7FFFFFFF)


def _largest_of_lanes(magnitude: tir.Load, bits: int) -> tir.Expr:
    """Of those whose numbers differ only in these bits."""
    for bit in (it for it in range(bits.bit_length()) if bits >> it & 1):
        other = b.variable("other", ptx.shfl_xor(ptx.float_from_bits(magnitude), 1 << bit))
        b.assign(magnitude, tirx.max(magnitude, ptx.bits_of_float(other)))
    return ptx.float_from_bits(magnitude)
