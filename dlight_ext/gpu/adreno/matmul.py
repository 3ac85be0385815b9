"""The prefill matmul: a register tile for each thread, over transposed activations.

A work-group decodes each weight once, into local memory, for all its rows. Float16 products are
summed in float16 for one stage only, and the stages in float32.
"""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import headroom, subnormals
from dlight_ext.gpu.adreno.config import MatmulConfig
from dlight_ext.gpu.adreno.decoder import VectorDecoder, Window
from dlight_ext.gpu.adreno.row_batches import Batch
from dlight_ext.gpu.adreno.transpose import Transposed
from dlight_ext.gpu.epilogue import store_outputs
from dlight_ext.gpu.overflow import redo_overflows, serial_sum
from dlight_ext.gpu.pieces import PieceLayout
from dlight_ext.tir import tirx

# The weights that local memory moves at once.
_QUAD = 4
# The k of one pass through the hot loop.
_STEP = 16


@dataclass(frozen=True, eq=False)
class TiledMatmul:
    """K is walked in stages of `stage` weights, which are whole pieces of the layout."""

    layout: PieceLayout
    stage: int
    config: MatmulConfig
    activations: Transposed

    def emit(self) -> None:
        config = self.config
        with self.activations.batches.each() as batch:
            self.activations.fill(batch, config)
            strips = b.ceildiv(b.int32(self.layout.linear.n.extent), config.width)
            with (
                b.threads(b.ceildiv(batch.count, config.height), "blockIdx.y") as down,
                b.threads(strips, "blockIdx.x") as across,
                b.threads(config.threads_y, "threadIdx.y") as y,
                b.threads(config.threads_x, "threadIdx.x") as x,
            ):
                self._multiply(batch, across, down * config.threads_y + y, x, y)

    @property
    def _dtype(self) -> str:
        return str(self.activations.lines.dtype)

    def _multiply(
        self, batch: Batch, across: tir.Expr, tile: tir.Expr, x: tir.Expr, y: tir.Expr
    ) -> None:
        config, rows, columns = self.config, self.config.rows, self.config.columns
        stage = _Stage(self, across, y * config.threads_x + x)
        # A second deep load would be hoisted, and spill.
        depth = config.depth
        length = math.gcd(self.stage, _STEP) if depth == 1 else depth
        # A thread without rows only decodes.
        steps = b.variable("steps", b.select(tile * rows < batch.count, self.stage // length, 0))
        totals = b.zeros("totals", columns * rows, "float32")
        with self._runs(totals) as (index, sums):
            stage.decode(index)
            with b.rolled_loop(steps, "step") as step:
                first = tile * self.activations.depth + index * self.stage + step * length
                line = b.bounded(first // depth, depth * rows, length) * depth
                with b.loop(length // depth, "load", unroll=True) as load:
                    k = load * depth
                    vector = self.activations.read(line * rows, k * rows, depth * rows)
                    lines = _parts(vector, depth)
                    weights = stage.read(step * length + k, x)
                    for (i, values), column in itertools.product(enumerate(lines), range(columns)):
                        weight = b.broadcast(tir.load(weights, column * depth + i), rows)
                        own = b.lanes(column * rows, rows)
                        b.store(sums, tir.load(sums, own) + values * weight, own)

        self._finish(
            batch, totals, tile * rows, across * config.width + x * columns, stage.inverses(x)
        )

    def _finish(
        self,
        batch: Batch,
        totals: tir.Buffer,
        first_row: tir.Expr,
        first_column: tir.Expr,
        per_column: Sequence[b.Index],
    ) -> None:
        linear, rows = self.layout.linear, self.config.rows

        def exact(index: tir.Expr) -> tir.Expr:
            at = batch.row(first_row + index % rows), first_column + index // rows
            return serial_sum(linear, *at, subnormals.to_float32)

        with b.when_at_run_time(first_column < b.int32(linear.n.extent), first_row < batch.count):
            if (inverses := self.activations.inverses) is not None:
                with b.loop(rows, "r", unroll=True) as r:
                    per_row = b.variable("inverse", tir.load(inverses, first_row + r))
                    for column, inverse in enumerate(per_column):
                        at = column * rows + r
                        b.store(totals, tir.load(totals, at) * per_row * inverse, at)
            # The padding's zeros would make NaN of an infinite last weight.
            if inverses is not None or self.activations.is_padded:
                redo_overflows(totals, exact)
            with (
                b.loop(rows, "r", unroll=True) as r,
                b.when_at_run_time(first_row + r < batch.count),
            ):
                results = [tir.load(totals, c * rows + r) for c in range(self.config.columns)]
                store_outputs(linear, batch.first + first_row + r, first_column, results)

    @contextmanager
    def _runs(self, totals: tir.Buffer) -> Iterator[tuple[tir.Expr, tir.Buffer]]:
        """Loop over the stages, with the sums that each adds to, as [column][row]."""
        stages, rows = self.activations.depth // self.stage, self.config.rows
        with b.rolled_loop(stages, "stage") as index:
            if self._dtype == "float32":
                yield tir.cast(index, "int32"), totals
                return
            sums = b.zeros("sums", self.config.columns * rows, self._dtype)
            yield tir.cast(index, "int32"), sums
            for column in range(self.config.columns):
                own = b.lanes(column * rows, rows)
                wide = tir.cast(tir.load(sums, own), f"float32x{rows}")
                b.store(totals, tir.load(totals, own) + wide, own)


def _parts(vector: tir.Expr, count: int) -> list[tir.Expr]:
    if count == 1:
        return [b.let("x", vector)]
    dtype, _, lanes = tir.dtype_of(vector).partition("x")
    cells, width = b.allocate("x", [int(lanes)], dtype), int(lanes) // count
    b.store(cells, vector, b.lanes(0, count * width))
    return [tir.load(cells, b.lanes(part * width, width)) for part in range(count)]


class _Stage:
    """A stage of a work-group's weights in local memory, and its decoding.

    They lie as [k][column], or with loads of more depth as [k // depth][column][k % depth].
    """

    def __init__(self, matmul: TiledMatmul, across: tir.Expr, thread: tir.Expr) -> None:
        layout, config = self._layout, self._config = matmul.layout, matmul.config
        self._dtype, self._across = matmul._dtype, across
        self._weights = b.allocate("weights", [matmul.stage * config.width], self._dtype, "shared")
        self._strips = config.width // layout.piece.columns
        self._pieces = matmul.stage // layout.piece.depth
        self._is_ragged = matmul.activations.is_padded
        count = self._strips * self._pieces
        self._jobs = [thread + first for first in range(0, count, config.threads)]
        reads_ahead = config.depth == len(self._jobs) == self._pieces == 1
        self._windows = Window.all_of(layout) if reads_ahead else {}
        self._factors = self._column_factors() if self._dtype == "float16" else []

    def _column_factors(self) -> list[list[tir.Expr]]:
        """For each job's columns. The jobs of one strip each look at a part of K."""
        layout, strips, parts = self._layout, self._strips, self._pieces
        columns = range(layout.piece.columns)
        shifts = [
            headroom.column_shifts(
                layout, self._strip(job), job // strips % parts, parts, self._is_ragged
            )
            for job in self._jobs
        ]

        def least(job: tir.Expr, column: int) -> tir.Expr:
            firsts = ((part * strips + job % strips) * len(columns) for part in range(parts))
            return functools.reduce(tirx.min, (self._shared(first + column) for first in firsts))

        if parts > 1:
            self._share(shifts, strips * parts)
            shifts = [[least(job, column) for column in columns] for job in self._jobs]
        return [[b.variable("factor", headroom.power(shift)) for shift in own] for own in shifts]

    def _share(self, shifts: Sequence[Sequence[tir.Expr]], jobs: int) -> None:
        """Pass the first jobs' shifts through the weights' memory, as [job][column]."""
        b.barrier()
        for job, own in zip(self._jobs, shifts, strict=True):
            with b.when(job < jobs):
                for column, shift in enumerate(own):
                    b.store(self._weights, tir.cast(shift, self._dtype), job * len(own) + column)
        b.barrier()

    def _shared(self, index: tir.Expr) -> tir.Expr:
        return tir.cast(tir.load(self._weights, index), "int32")

    def _strip(self, job: tir.Expr) -> tir.Expr:
        return self._across * self._strips + job % self._strips

    def decode(self, index: tir.Expr) -> None:
        piece, config, depth = self._layout.piece, self._config, self._config.depth
        b.barrier()
        for job, factors in itertools.zip_longest(self._jobs, self._factors):
            with b.when(job < self._strips * self._pieces):
                part = job // self._strips
                at = self._strip(job), index * self._pieces + part
                decoder = VectorDecoder(self._layout, *at, self._is_ragged, self._windows, factors)
                count = min(piece.columns, _QUAD // depth)
                values = b.allocate("values", [count * depth], self._dtype)
                for first in range(0, piece.columns, count):
                    place = self._place(job % self._strips * piece.columns + first)
                    corner = b.variable("corner", part * (piece.depth * config.width) + place)
                    for k in range(0, piece.depth, depth):
                        for i in range(count * depth):
                            weight = decoder.single(first + i // depth, k + i % depth)
                            b.store(values, tir.cast(weight, self._dtype), i)
                        to = b.lanes(corner + k * config.width, count * depth)
                        b.store(self._weights, tir.load(values, b.lanes(0, count * depth)), to)
        b.barrier()

    def read(self, k: tir.Expr, x: tir.Expr) -> tir.Buffer:
        """A thread's columns, each from one k on for the depth of a load."""
        width, columns, depth = self._config.width, self._config.columns, self._config.depth
        weights = b.allocate("own", [columns * depth], self._dtype)
        for first in range(0, columns, _QUAD):
            at = b.lanes(k * width + self._place(x * columns + first), _QUAD * depth)
            b.store(weights, tir.load(self._weights, at), b.lanes(first * depth, _QUAD * depth))
        return weights

    def _place(self, column: tir.Expr) -> tir.Expr:
        """A thread's fours lie apart. Side by side, they are read as words and then taken apart."""
        thread, own = column // self._config.columns, column % self._config.columns
        place = (own // _QUAD * self._config.threads_x + thread) * _QUAD + own % _QUAD
        return place * self._config.depth

    def inverses(self, x: tir.Expr) -> list[b.Index]:
        """Of a thread's columns' factors."""
        columns = self._config.columns
        if not self._factors:
            return [1] * columns
        self._share([list(map(headroom.exponent_of, own)) for own in self._factors], self._strips)
        shifts = (self._shared(x * columns + column) for column in range(columns))
        return [b.variable("inverse", headroom.power(-shift)) for shift in shifts]
