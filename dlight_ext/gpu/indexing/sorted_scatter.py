"""Scatter-add after a stable sort. It has no atomics, so every run gives the same bits.

The sorted updates are cut into chunks. A run of equal indices belongs to the chunk in which it
starts. Later chunks that it reaches sum their part beforehand, so a long run is still shared out.
"""

from collections.abc import Callable
from functools import partial

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.function import scratch
from dlight_ext.gpu.indexing import scatter
from dlight_ext.gpu.indexing.launches import Job, Machine, flat, launch, wide
from dlight_ext.gpu.indexing.scatter import Share
from dlight_ext.gpu.tiles import Fragment
from dlight_ext.patterns.index_add import Accumulation, IndexAdd
from dlight_ext.tir import Target, sort_ir, tirx

SORTED_ROWS = 128
_SORT_THREADS = 256


class SortedScatter:
    def __init__(self, pattern: IndexAdd, machine: Machine) -> None:
        self._pattern, self._machine = pattern, machine
        self._chunks = b.ceildiv(pattern.count, SORTED_ROWS)
        key_type = "int32" if all(map(_has_int32_indices, pattern.tables)) else "int64"
        shape = (wide(len(pattern.tables)), pattern.count)
        self._keys, self._spare_keys, self._rows, self._spare_rows = buffers = [
            tirx.decl_buffer(shape, dtype, name, scope="global", layout=None)
            for name, dtype in (
                ("keys", key_type),
                ("spare_keys", key_type),
                ("rows", "int32"),
                ("spare_rows", "int32"),
            )
        ]
        self._parts = {
            table: scratch("parts", table.outer * self._chunks * table.width, "float32")
            for table in pattern.tables
        }
        self.scratch = [*buffers, *self._parts.values()]

    def kernels(self) -> list[tirx.Stmt]:
        tables, machine = self._pattern.tables, self._machine
        fills = [scatter.fill(table, table.out, table.base) for table in tables]
        keys = [
            Job(self._pattern.count, [table.indices, self._keys], partial(self._copy_key, table))
            for table in tables
        ]
        sums = [
            kernel
            for emit in (self._sum_continued_run, self._sum_own_runs)
            for kernel in launch([self._job(table, emit) for table in tables], machine)
        ]
        return [*launch([*fills, *keys], machine), self._sort(), *sums]

    def _sort(self) -> tirx.Stmt:
        # For CUDA, TVM would lay the blocks along y, which has room for 8M indices only.
        threads = min(_SORT_THREADS, self._machine.max_threads)
        with Target({"kind": "opencl", "max_num_threads": threads}):
            keys = self._keys
            return sort_ir(keys, keys, self._spare_keys, -1, True, self._rows, self._spare_rows)

    def _job(self, table: Accumulation, emit: Callable[[Share], None]) -> Job:
        buffers = [table.out, self._keys, self._rows, self._parts[table]]
        return scatter.shares(table, self._pattern.count, SORTED_ROWS, buffers, emit)

    def _at(self, table: Accumulation, place: tir.Expr) -> list[tir.Expr]:
        return [wide(self._pattern.tables.index(table)), place]

    def _key(self, table: Accumulation, place: tir.Expr) -> tir.Expr:
        return tir.load(self._keys, *self._at(table, place))

    def _copy_key(self, table: Accumulation, place: tir.Expr) -> None:
        index = tir.load(table.indices, *flat(table.indices, place))
        b.store(self._keys, tir.cast(index, str(self._keys.dtype)), *self._at(table, place))

    def _add_run(self, share: Share, key: tir.Expr, step: tir.Expr, length: tir.Expr) -> Fragment:
        """Sum the updates from `step` on while they have this key, and move `step` past them."""
        accumulator = Fragment.zeros("accumulator", [share.vector], "float32")
        place = share.first + wide(step)
        with b.repeat_while(step < length, tirx.EQ(self._key(share.table, place), key)):
            row = b.variable("row", tir.load(self._rows, *self._at(share.table, place)))
            share.add_update(accumulator, row)
            b.assign(step, step + 1)
        return accumulator

    def _sum_continued_run(self, share: Share) -> None:
        with b.when_at_run_time(share.chunk > 0):
            key = b.variable("key", self._key(share.table, share.first - 1))
            accumulator = self._add_run(share, key, _counter(), share.length)
            offset = share.offset(share.chunk, self._chunks)
            scatter.write(self._parts[share.table], offset, accumulator)

    def _sum_own_runs(self, share: Share) -> None:
        table, step, length = share.table, _counter(), share.length
        here = self._key(table, share.first + wide(step))
        with b.when_at_run_time(share.chunk > 0):
            earlier = b.variable("earlier", self._key(table, share.first - 1))
            with b.repeat_while(step < length, tirx.EQ(here, earlier)):
                b.assign(step, step + 1)
        with b.repeat_while(step < length):
            key = b.variable("key", here)
            accumulator = self._add_run(share, key, step, length)
            with b.when_at_run_time(step >= length):
                passed = _counter()
                chunk = share.chunk + 1 + wide(passed)
                goes_on = tirx.EQ(self._key(table, chunk * SORTED_ROWS), key)
                with b.repeat_while(chunk < self._chunks, goes_on):
                    scatter.add_to(
                        accumulator, self._parts[table], share.offset(chunk, self._chunks)
                    )
                    b.assign(passed, passed + 1)
            offset = share.offset(key, table.height)
            if table.base is not None:
                scatter.add_to(accumulator, table.out, offset)
            scatter.write(table.out, offset, accumulator)


def _counter() -> tir.Expr:
    return b.variable("step", tir.cast(0, "int32"))


def _has_int32_indices(table: Accumulation) -> bool:
    height = tir.constant(table.height)
    return str(table.indices.dtype) == "int32" or (height is not None and height <= 2**31)
