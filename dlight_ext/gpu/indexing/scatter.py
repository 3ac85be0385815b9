"""Scatter-add with atomics: one for each update, or one for each run of equal indices."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.function import scratch
from dlight_ext.gpu.indexing.launches import (
    VECTOR_BYTES,
    Job,
    Machine,
    flat,
    launch,
    split,
    vector_length,
    wide,
)
from dlight_ext.gpu.tiles import Fragment, Tensor
from dlight_ext.patterns.index_add import Accumulation, IndexAdd
from dlight_ext.tir import tirx

CACHED_ROWS = 32


@dataclass(frozen=True, eq=False)
class Share:
    """A thread's share of a table: `vector` columns of the `chunk`-th `rows` updates."""

    table: Accumulation
    count: tir.Expr
    rows: int
    vector: int
    outer: tir.Expr
    chunk: tir.Expr
    column: tir.Expr

    @property
    def first(self) -> tir.Expr:
        return self.chunk * self.rows

    @property
    def length(self) -> tir.Expr:
        if b.is_multiple(self.count, self.rows):
            return tir.cast(self.rows, "int32")
        return b.variable("length", b.int32(tirx.min(self.count - self.first, self.rows)))

    def offset(self, row: tir.Expr, height: tir.Expr) -> tir.Expr:
        """Of these columns, in an array of shape (outer, height, width)."""
        return (self.outer * height + wide(row)) * self.table.width + self.column

    def add_update(self, accumulator: Fragment, row: tir.Expr) -> None:
        add_to(accumulator, self.table.updates, self.offset(row, self.count))


def shares(
    table: Accumulation,
    count: tir.Expr,
    rows: int,
    buffers: list[tir.Buffer],
    emit: Callable[[Share], None],
) -> Job:
    """A job with a thread for each share. Neighbours take adjacent columns of the same rows."""
    vector = columns_per_thread(table)
    vectors, chunks = table.width // vector, b.ceildiv(count, rows)

    def emit_thread(number: tir.Expr) -> None:
        rest, lane = split(number, vectors)
        outer, chunk = (wide(0), rest) if tir.constant(table.outer) == 1 else split(rest, chunks)
        emit(Share(table, count, rows, vector, outer, chunk, lane * vector))

    return Job(
        table.outer * chunks * vectors, [table.updates, *buffers], emit_thread, shared_values=2
    )


def columns_per_thread(table: Accumulation) -> int:
    """As many as one atomic adds: a word's worth, so two of 16 bits where the width is even."""
    return vector_length(table.width, 32 // tir.bits_of(str(table.out.dtype)))


def read(buffer: tir.Buffer, offset: tir.Expr, count: int) -> list[tir.Expr]:
    """Adjacent elements, loaded at once."""
    return list(Fragment.of_vector("staged", Tensor(buffer)[*flat(buffer, offset, count)]))


def write(buffer: tir.Buffer, offset: tir.Expr, values: Iterable[tir.Expr]) -> None:
    staged = Fragment.of("staged", [tir.cast(value, str(buffer.dtype)) for value in values])
    Tensor(buffer)[*flat(buffer, offset, len(staged))] = staged[:]


def add_to(accumulator: Fragment, buffer: tir.Buffer, offset: tir.Expr) -> None:
    for i, value in enumerate(read(buffer, offset, len(accumulator))):
        accumulator[i] += tir.cast(value, "float32")


def fill(table: Accumulation, buffer: tir.Buffer, source: tir.Buffer | None) -> Job:
    """Set a buffer of the table's size to `source`, or to zero."""
    size = table.outer * table.height * table.width
    buffers = [buffer] if source is None else [buffer, source]
    widest = max(tir.bits_of(str(each.dtype)) for each in buffers)
    known_factors = (tir.constant(it) or 1 for it in (table.outer, table.height, table.width))
    vector = max(vector_length(it, VECTOR_BYTES * 8 // widest) for it in known_factors)

    def emit(number: tir.Expr) -> None:
        offset, zeros = number * vector, [tir.cast(0, "float32")] * vector
        write(buffer, offset, zeros if source is None else read(source, offset, vector))

    return Job(size // vector, buffers, emit, shared_values=1)


class AtomicScatter:
    """Where the device cannot add to a table's elements, they are summed in a float32 copy."""

    def __init__(self, pattern: IndexAdd, machine: Machine) -> None:
        self._pattern, self._machine = pattern, machine
        self._copies = {
            table: scratch("sums", table.outer * table.height * table.width, "float32")
            for table in pattern.tables
            if (pattern.dtype, columns_per_thread(table)) not in machine.instructions.ATOMIC_ADDS
        }
        self.scratch = list(self._copies.values())

    def kernels(self, rows: int) -> list[tirx.Stmt]:
        """Each thread takes `rows` consecutive updates. With 1, that is the direct strategy."""
        sums = {table: self._copies.get(table, table.out) for table in self._pattern.tables}
        steps = (
            [fill(table, buffer, table.base) for table, buffer in sums.items()],
            [self._job(table, buffer, rows) for table, buffer in sums.items()],
            [fill(table, table.out, copy) for table, copy in self._copies.items()],
        )
        return [kernel for jobs in steps for kernel in launch(jobs, self._machine)]

    def _job(self, table: Accumulation, sums: tir.Buffer, rows: int) -> Job:
        atomic_add = self._machine.instructions.atomic_add

        def index(row: tir.Expr) -> tir.Expr:
            return tir.load(table.indices, *flat(table.indices, row))

        def emit(share: Share) -> None:
            current = b.variable("current", index(share.first))
            accumulator = Fragment.zeros("accumulator", [share.vector], "float32")
            offset = share.offset(current, table.height)
            if rows == 1:
                share.add_update(accumulator, share.first)
            else:
                with b.loop(share.length, "step") as step:
                    following = b.variable("following", index(share.first + wide(step)))
                    with b.when_at_run_time(tirx.NE(following, current)):
                        atomic_add(tir.load(sums, *flat(sums, offset)), list(accumulator))
                        accumulator.fill(0)
                        b.assign(current, following)
                    share.add_update(accumulator, share.first + wide(step))
            # A thread keeps to one table and one set of columns, so this is its only other flush.
            atomic_add(tir.load(sums, *flat(sums, offset)), list(accumulator))

        return shares(table, self._pattern.count, rows, [table.indices, sums], emit)
