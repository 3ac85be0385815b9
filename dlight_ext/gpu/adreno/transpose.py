"""The pass that lays activations out as [row group][K][row], for the matmul to read as vectors."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import prescaling, subnormals
from dlight_ext.gpu.adreno.batches import Batch, Batches
from dlight_ext.gpu.adreno.config import MatmulConfig
from dlight_ext.gpu.adreno.norm import LocalNorm, read_floats
from dlight_ext.gpu.function import scratch
from dlight_ext.gpu.tiles import Fragment, SharedTile, Tensor, Tile
from dlight_ext.patterns import Linear
from dlight_ext.tir import tirx

_K_PER_THREAD = 4
_THREADS = 128

# From a work-group's row, a k and a count, that many activations as float32, with zeros past K.
RowReader = Callable[[tir.Expr, tir.Expr, int], list[tir.Expr]]


@dataclass(frozen=True, eq=False)
class Transposed:
    """`depth` lines for each row group, with zeros past K.

    Float16 lines have been multiplied by a power of two for each row, and `inverses` undo that.
    """

    linear: Linear
    depth: b.Index
    batches: Batches
    lines: tir.Buffer
    inverses: tir.Buffer | None

    @classmethod
    def of(cls, linear: Linear, dtype: str, depth: b.Index, tile_rows: int) -> "Transposed":
        batches = Batches(linear.row_count, depth * tir.bits_of(dtype) // 8)
        rows = batches.padded(tile_rows)
        inverses = scratch("inverses", rows, "float32") if dtype == "float16" else None
        return cls(linear, depth, batches, scratch("transposed", rows * depth, dtype), inverses)

    @property
    def is_padded(self) -> bool:
        return self.linear.k.size is None or self.depth > self.linear.depth

    @property
    def dtype(self) -> str:
        return str(self.lines.dtype)

    def fill(self, batch: Batch, config: MatmulConfig) -> None:
        """A kernel of its own."""
        threads = min(_THREADS, config.threads)
        with (
            b.threads(b.ceildiv(batch.count, config.rows), "blockIdx.x") as row_group,
            b.threads(threads, "threadIdx.x") as thread,
        ):
            self.fill_row_group(batch, config, row_group, thread, threads)

    def fill_row_group(
        self,
        batch: Batch,
        config: MatmulConfig,
        row_group: tir.Expr,
        thread: tir.Expr,
        threads: int,
    ) -> None:
        """By one work-group."""
        rows, per_store = config.rows, config.k_per_load
        place = batch, row_group * rows, rows, thread, threads
        read, factors = row_reader(self.linear, *place, self.is_padded), None
        if self.inverses is not None:
            factors = self._factors(read, row_group, rows, thread, threads)
        with self._own_ks(thread, threads) as k:
            x = Fragment("x", [rows, _K_PER_THREAD], "float32")
            with b.loop(rows, "r", unroll=True) as r:
                for j, value in enumerate(read(r, k, _K_PER_THREAD)):
                    x[r, j] = value
            line = Fragment("line", [per_store * rows], self.dtype)
            with b.loop(_K_PER_THREAD // per_store, "store", unroll=True) as store:
                j = store * per_store
                with b.loop(len(line), "i", unroll=True) as i:
                    value = x[i % rows, j + i // rows]
                    value = value if factors is None else value * factors[i % rows]
                    line[i] = tir.cast(value, self.dtype)
                self.write((row_group * self.depth + k + j) * rows, line)

    def read(self, first: tir.Expr, offset: b.Index, count: int) -> tir.Expr:
        """`first` is a multiple of some power of two, which `offset + count` does not exceed."""
        return Tensor(self.lines)[b.vector(first + offset, count)]

    def write(self, first: tir.Expr, line: Tile) -> None:
        Tensor(self.lines)[b.vector(first, len(line))] = line[:]

    @contextmanager
    def _own_ks(self, thread: tir.Expr, threads: int) -> Iterator[tir.Expr]:
        """Mesa would unroll a counted loop of a few iterations, and spill on an Adreno 660."""
        vector = b.variable("vector", thread)
        with b.repeat_while(vector < self.depth // _K_PER_THREAD):
            yield vector * _K_PER_THREAD
            b.assign(vector, vector + threads)

    def _factors(
        self, read: RowReader, row_group: tir.Expr, rows: int, thread: tir.Expr, threads: int
    ) -> Tile:
        lanes, largest = threads // rows, b.variable("largest", b.word(0))
        own = b.variable("own_row", thread // lanes)
        with self._own_ks(thread % lanes, lanes) as k:
            for value in read(own, k, _K_PER_THREAD):
                b.assign(largest, tirx.max(largest, prescaling.magnitude_bits(value)))
        by_thread = SharedTile.allocate("by_thread", [rows, lanes], "uint32")
        factors = SharedTile.allocate("factors", [rows], "float32")
        by_thread.flat[thread] = largest
        b.barrier()
        with b.when(thread < rows):
            peak = b.variable("peak", b.word(0))
            with b.loop(lanes, "other") as other:
                b.assign(peak, tirx.max(peak, by_thread[thread, other]))
            shift = b.variable("shift", prescaling.row_shift(peak))
            factors[thread] = prescaling.power(shift)
            Tensor(self.inverses)[row_group * rows + thread] = prescaling.power(-shift)
        b.barrier()
        return factors


def row_reader(
    linear: Linear,
    batch: Batch,
    first_row: tir.Expr,
    rows: int,
    thread: tir.Expr,
    threads: int,
    is_padded: bool,
) -> RowReader:
    """For a work-group's `rows` rows. If they have a norm, all its threads must call this."""
    if linear.norm is None:
        return lambda r, k, count: read_padded(
            linear, batch.row(first_row + r), k, count, is_padded
        )
    norm = LocalNorm(linear, lambda r: batch.row(first_row + r), rows, thread, threads)
    factors = norm.factors()
    return lambda r, k, count: norm.scaled(
        batch.row(first_row + r), k, count, factors[r], is_padded
    )


def activation_at(linear: Linear, row: tir.Expr, k: b.Index) -> tir.Expr:
    return subnormals.to_float32(linear.activation_at(row, k))


def read_padded(
    linear: Linear, row: tir.Expr, k: tir.Expr, width: int, is_padded: bool
) -> list[tir.Expr]:
    """`read_row`, with zeros past K if it `is_padded`."""
    if b.is_multiple(linear.depth, width):
        values = read_row(linear, row, tirx.min(k, linear.depth - width), width)
    else:
        values = [
            activation_at(linear, row, tirx.min(k + j, linear.depth - 1)) for j in range(width)
        ]
    return [b.or_zero(k + j < linear.depth, it) if is_padded else it for j, it in enumerate(values)]


def read_row(linear: Linear, row: tir.Expr, k: tir.Expr, width: int) -> list[tir.Expr]:
    """`width` activations of a row, from a multiple of it on, as float32."""
    value = linear.activation
    if not (isinstance(value, tir.Load) and b.runs_along(list(value.indices), linear.k.var)):
        return [activation_at(linear, row, k + j) for j in range(width)]
    return read_floats(linear.activation_at(row, k), width)
