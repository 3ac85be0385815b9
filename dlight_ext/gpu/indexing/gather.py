"""The gather: a thread reads its row's index once, then moves several vectors of that row."""

import math

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.indexing.launches import VECTOR_BYTES, Job, split, vector_length, wide
from dlight_ext.gpu.tiles import Fragment, Tile
from dlight_ext.patterns.index_select import Selection

_VECTOR_TYPES = ("float16", "float32", "float64", "int8", "uint8", "int32", "uint32", "int64")
_WARP = 32
_MOST_VECTORS_PER_THREAD = 4


class RowGather:
    """A row's threads take its vectors in turn, so that neighbours access adjacent memory."""

    def __init__(self, selection: Selection, has_bfloat16: bool) -> None:
        self._selection = selection
        buffers = [selection.buffer, *(read.load.source for read in selection.streams)]
        types = {str(buffer.dtype) for buffer in buffers}
        alignment = min(VECTOR_BYTES, *(int(buffer.data_alignment) for buffer in buffers))
        most = max(alignment * 8 // max(map(tir.bits_of, types)), 1)
        # Where TVM has to emulate bfloat16, it prints invalid source for vectors of it.
        has_vectors = types <= {*_VECTOR_TYPES, *["bfloat16"] * has_bfloat16}
        self.vector = vector_length(selection.column.extent, most if has_vectors else 1)
        self._vectors = selection.column.extent // self.vector
        known = tir.constant(self._vectors)
        self._turns = min(max((known or 0) // _WARP, 1), _MOST_VECTORS_PER_THREAD)
        self._row_threads = b.ceildiv(self._vectors, self._turns)

    def job(self) -> Job:
        selection = self._selection
        rows = (wide(axis.extent) for axis in selection.rows)
        sources = [load.source for load in tir.find(selection.value, tir.Load)]
        threads = math.prod(rows, start=self._row_threads)
        return Job(threads, [selection.buffer, *sources], self._emit)

    def _emit(self, number: tir.Expr) -> None:
        selection, vector = self._selection, self.vector
        row, lane = split(number, self._row_threads)
        position: dict[tir.Var, tir.Expr] = {}
        for axis in reversed(selection.rows[1:]):
            row, position[axis.var] = split(row, axis.extent)
        position |= {axis.var: row for axis in selection.rows[:1]}
        held: list[tuple[tir.Load, tir.Expr]] = []
        for lookup in selection.lookups:
            held.append((lookup, b.variable("index", _placed(lookup, held, position))))

        # All loads come before any store, so that they are in flight together.
        results = Fragment("results", [self._turns, vector], str(selection.buffer.dtype))
        is_whole = self._turns == 1 or b.is_multiple(self._vectors, self._turns)
        for is_storing in (False, True):
            with b.loop(self._turns, "turn", unroll=True) as turn:
                taken = lane + wide(turn) * self._row_threads
                # No cast comes after the product, so TVM sees which elements share a word.
                column = tir.cast(taken, tir.dtype_of(selection.column.var)) * vector
                at = {**position, selection.column.var: column}
                with b.when_at_run_time(is_whole or taken < self._vectors):
                    if is_storing:
                        self._store(results[turn, :], at)
                    else:
                        self._compute(results.row(turn), held, at)

    def _store(self, value: tir.Expr, at: dict[tir.Var, tir.Expr]) -> None:
        selection = self._selection
        indices = [*(at[axis.var] for axis in selection.rows), *[wide(0)] * (selection.merged - 1)]
        indices.append(b.vector(wide(at[selection.column.var]), self.vector))
        b.store(selection.buffer, value, *indices[: len(selection.buffer.shape)])

    def _compute(
        self,
        results: Tile,
        held: list[tuple[tir.Load, tir.Expr]],
        at: dict[tir.Var, tir.Expr],
    ) -> None:
        selection, vector, column = self._selection, self.vector, self._selection.column.var
        staged = []
        for read in selection.streams if vector > 1 else ():
            row_length = math.prod(list(read.load.source.shape)[-selection.merged :])
            if not b.is_multiple(row_length, vector):
                continue
            indices = [wide(_placed(index, held, at)) for index in read.load.indices]
            loaded = tir.load(read.load.source, *b.widen(indices, vector))
            if tir.same(read.load, selection.value):
                results[:] = loaded
                return
            staged.append((read.load, Fragment("staged", [vector], tir.dtype_of(read.load))))
            with b.when(*(_placed(condition, held, at) for condition in read.conditions)):
                staged[-1][1][:] = loaded
        for offset in range(vector):
            known = [*held, *((load, buffer[offset]) for load, buffer in staged)]
            value = _placed(selection.value, known, {**at, column: at[column] + offset})
            results[offset] = value


def _placed(
    value: tir.Expr, held: list[tuple[tir.Load, tir.Expr]], position: dict[tir.Var, tir.Expr]
) -> tir.Expr:
    """The value at a position, reading registers in place of the loads that they hold."""
    for load, register in reversed(held):  # Outermost first: an inner one is part of its spelling.
        value = tir.replace(value, load, register)
    return tir.rewrite(tir.substitute(value, position), tir.Load, _with_wide_offset)


def _with_wide_offset(load: tir.Load) -> tir.Expr:
    is_global = load.source.scope() == "global"
    return tir.load(load.source, *map(wide, load.indices)) if is_global else load
