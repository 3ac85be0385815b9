"""The pass that lays activations out as [row tile][K][row], for the matmul to read as vectors."""

from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import headroom, opencl, subnormals
from dlight_ext.gpu.adreno.config import MatmulConfig
from dlight_ext.gpu.adreno.row_batches import Batch, RowBatches
from dlight_ext.gpu.function import scratch
from dlight_ext.patterns import Linear
from dlight_ext.tir import tirx

_DEPTH_PER_THREAD = 4
_THREADS = 128


@dataclass(frozen=True, eq=False)
class Transposed:
    """`depth` lines for each tile, with zeros past K.

    Float16 lines have been multiplied by a power of two for each row, and `inverses` undo that.
    """

    linear: Linear
    depth: b.Index
    batches: RowBatches
    lines: tir.Buffer
    inverses: tir.Buffer | None

    @classmethod
    def of(cls, linear: Linear, dtype: str, depth: b.Index, tile_rows: int) -> "Transposed":
        batches = RowBatches(linear, depth * tir.bits_of(dtype) // 8)
        rows = batches.padded_rows(tile_rows)
        inverses = scratch("inverses", rows, "float32") if dtype == "float16" else None
        return cls(linear, depth, batches, scratch("transposed", rows * depth, dtype), inverses)

    @property
    def is_padded(self) -> bool:
        return self.linear.k.size is None or self.depth > self.linear.depth

    def fill(self, batch: Batch, config: MatmulConfig) -> None:
        """A kernel with a work-group for each tile's rows."""
        threads, width = min(_THREADS, config.threads), _DEPTH_PER_THREAD
        dtype, rows, count = str(self.lines.dtype), config.rows, config.rows * config.depth
        with (
            b.threads(b.ceildiv(batch.count, rows), "blockIdx.x") as tile,
            b.threads(threads, "threadIdx.x") as thread,
        ):
            factors = None
            if self.inverses is not None:
                factors = self._factors(batch, tile, rows, thread, threads)
            with b.loop(b.share(self.depth // width, thread, threads), "turn") as turn:
                k = (turn * threads + thread) * width
                block = self._read(batch, tile * rows, rows, k)
                line = b.allocate("line", [count], dtype)
                with b.loop(width // config.depth, "store", unroll=True) as store:
                    j = store * config.depth
                    with b.loop(count, "i", unroll=True) as i:
                        r = i % rows
                        value = tir.load(block, r * width + j + i // rows)
                        value = value if factors is None else value * tir.load(factors, r)
                        b.store(line, tir.cast(value, dtype), i)
                    self.write((tile * self.depth + k + j) * rows, line, count)

    def read(self, first: tir.Expr, offset: b.Index, count: int) -> tir.Expr:
        """`first` is a multiple of some power of two, which `offset + count` does not exceed."""
        return tir.load(self.lines, b.lanes(first + offset, count))

    def write(self, first: tir.Expr, cells: tir.Buffer, count: int) -> None:
        b.store(self.lines, tir.load(cells, b.lanes(0, count)), b.lanes(first, count))

    def _factors(
        self, batch: Batch, tile: tir.Expr, rows: int, thread: tir.Expr, threads: int
    ) -> tir.Buffer:
        width, largest = _DEPTH_PER_THREAD, b.zeros("largest", rows, "uint32")
        with b.loop(b.share(self.depth // width, thread, threads), "turn") as turn:
            block = self._read(batch, tile * rows, rows, (turn * threads + thread) * width)
            with b.loop(rows * width, "i", unroll=True) as i:
                value, r = tir.load(block, i), i // width
                b.store(largest, tirx.max(tir.load(largest, r), headroom.magnitude_bits(value)), r)
        by_thread = b.allocate("by_thread", [threads * rows], "uint32", "shared")
        factors = b.allocate("factors", [rows], "float32", "shared")
        with b.loop(rows, "r", unroll=True) as r:
            b.store(by_thread, tir.load(largest, r), thread * rows + r)
        b.barrier()
        with b.when(thread < rows):
            peak = b.variable("peak", b.word(0))
            with b.loop(threads, "other") as other:
                b.assign(peak, tirx.max(peak, tir.load(by_thread, other * rows + thread)))
            shift = b.variable("shift", headroom.row_shift(peak))
            b.store(factors, headroom.power(shift), thread)
            b.store(self.inverses, headroom.power(-shift), tile * rows + thread)
        b.barrier()
        return factors

    def _read(self, batch: Batch, first_row: tir.Expr, rows: int, k: tir.Expr) -> tir.Buffer:
        """A few activations from k on, as float32 [row][k]."""
        linear, width = self.linear, _DEPTH_PER_THREAD
        block = b.allocate("block", [rows * width], "float32")
        with b.loop(rows, "r", unroll=True) as r:
            row = batch.row(first_row + r)
            if not b.is_multiple(linear.depth, width):
                values = [
                    activation_at(linear, row, tirx.min(k + j, linear.depth - 1))
                    for j in range(width)
                ]
            else:
                values = read_row(linear, row, tirx.min(k, linear.depth - width), width)
            for j, value in enumerate(values):
                if self.is_padded:
                    value = b.or_zero(k + j < linear.depth, value)
                b.store(block, value, r * width + j)
        return block


def activation_at(linear: Linear, row: tir.Expr, k: b.Index) -> tir.Expr:
    return subnormals.to_float32(linear.activation_at(row, k))


def read_row(linear: Linear, row: tir.Expr, k: tir.Expr, width: int) -> list[tir.Expr]:
    """`width` activations of a row, from a multiple of it on, as float32."""
    value = linear.activation
    if not (isinstance(value, tir.Load) and b.runs_along(list(value.indices), linear.k.var)):
        return [activation_at(linear, row, k + j) for j in range(width)]
    first, stored = linear.activation_at(row, k), b.allocate("x", [width], tir.dtype_of(value))
    vector = tir.load(value.source, *b.widen(list(first.indices), width))
    if tir.dtype_of(value) == "float16" and b.aligned_lanes(value.source, width) == width > 1:
        vector = opencl.load_halves(first, width)
    b.store(stored, vector, b.lanes(0, width))
    return [subnormals.to_float32(tir.load(stored, j)) for j in range(width)]
