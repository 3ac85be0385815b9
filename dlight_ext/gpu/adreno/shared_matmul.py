"""The prefill matmul for any weights: a work-group dequantizes each once, into local memory.

With 32 x 4 threads it computes 32 rows by 128 columns, 8 x 4 in each thread's registers, in k-tiles
of 32. Float16 products are summed in float16 for one k-tile only, and the k-tiles in float32.
"""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import prescaling, subnormals
from dlight_ext.gpu.adreno.batches import Batch
from dlight_ext.gpu.adreno.config import MatmulConfig
from dlight_ext.gpu.adreno.dequantize import Prefetch, VectorDequantizer
from dlight_ext.gpu.adreno.transpose import Transposed
from dlight_ext.gpu.epilogue import store_outputs
from dlight_ext.gpu.layout import FragmentLayout
from dlight_ext.gpu.overflow import redo_overflows, serial_sum
from dlight_ext.gpu.tiles import Fragment, SharedTile, Tensor, Tile
from dlight_ext.tir import tirx

# The weights that local memory moves at once.
_QUAD = 4
# The k that the hot loop unrolls.
_UNROLLED_K = 16


@dataclass(frozen=True, eq=False)
class SharedMatmul:
    """A k-tile is `tile_k` deep, which is whole fragments of the layout."""

    layout: FragmentLayout
    tile_k: int
    config: MatmulConfig
    activations: Transposed

    def emit(self) -> None:
        config = self.config
        with self.activations.batches.each() as batch:
            self.activations.fill(batch, config)
            n_tiles = b.ceildiv(b.int32(self.layout.linear.n.extent), config.tile_n)
            with (
                b.threads(b.ceildiv(batch.count, config.tile_m), "blockIdx.y") as m_tile,
                b.threads(n_tiles, "blockIdx.x") as n_tile,
                b.threads(config.threads_y, "threadIdx.y") as y,
                b.threads(config.threads_x, "threadIdx.x") as x,
            ):
                weights = _SharedWeights(self, n_tile, x, y)
                row_group = m_tile * config.threads_y + y
                accumulator = self._main_loop(weights, row_group, batch)
                corner = row_group * config.rows, n_tile * config.tile_n + x * config.columns
                self._finish(batch, accumulator, *corner, weights.inverses())

    def _main_loop(self, weights: "_SharedWeights", row_group: tir.Expr, batch: Batch) -> Tile:
        """accumulator[column, row] += x[k, row] * w[column, k], over all of K."""
        activations, tile_k = self.activations, self.tile_k
        rows, columns, per_load = self.config.rows, self.config.columns, self.config.k_per_load
        # A second deep load would be hoisted, and spill.
        unrolled = math.gcd(tile_k, _UNROLLED_K) if per_load == 1 else per_load
        # A thread without rows only dequantizes.
        steps = b.variable("steps", b.select(row_group * rows < batch.count, tile_k // unrolled, 0))
        accumulator = Fragment.zeros("accumulator", [columns, rows], "float32")
        with (
            b.rolled_loop(activations.depth // tile_k, "k_tile") as k_tile,
            _run(accumulator, activations.dtype) as run,
        ):
            weights.dequantize(tir.cast(k_tile, "int32"))
            with b.rolled_loop(steps, "step") as step:
                first = row_group * activations.depth + k_tile * tile_k + step * unrolled
                line = b.bounded(first // per_load, per_load * rows, unrolled) * per_load
                with b.loop(unrolled // per_load, "load", unroll=True) as load:
                    k = load * per_load
                    x = _split(activations.read(line * rows, k * rows, per_load * rows), per_load)
                    w = weights.read(step * unrolled + k)
                    for i, column in itertools.product(range(per_load), range(columns)):
                        run[column, :] += x[i] * w[column, i]
        return accumulator

    def _finish(
        self,
        batch: Batch,
        accumulator: Tile,
        first_row: tir.Expr,
        first_column: tir.Expr,
        per_column: Sequence[b.Index],
    ) -> None:
        linear, rows = self.layout.linear, self.config.rows

        def exact(column: tir.Expr, row: tir.Expr) -> tir.Expr:
            at = batch.row(first_row + row), first_column + column
            return serial_sum(linear, *at, subnormals.to_float32)

        with b.when_at_run_time(first_column < b.int32(linear.n.extent), first_row < batch.count):
            if (inverses := self.activations.inverses) is not None:
                with b.loop(rows, "r", unroll=True) as r:
                    per_row = b.variable("inverse", Tensor(inverses)[first_row + r])
                    for column, inverse in enumerate(per_column):
                        accumulator[column, r] = accumulator[column, r] * per_row * inverse
            # The padding's zeros would make NaN of an infinite last weight.
            if inverses is not None or self.activations.is_padded:
                redo_overflows(accumulator, exact)
            with (
                b.loop(rows, "r", unroll=True) as r,
                b.when_at_run_time(first_row + r < batch.count),
            ):
                row = batch.first + first_row + r
                store_outputs(linear, row, first_column, list(accumulator.column(r)))


@contextmanager
def _run(accumulator: Tile, dtype: str) -> Iterator[Tile]:
    """What the block's products are added to, in their own type."""
    if dtype == accumulator.dtype:
        yield accumulator
        return
    run = Fragment.zeros("run", accumulator.shape, dtype)
    yield run
    for column in range(len(run)):
        accumulator[column, :] += tir.cast(run[column, :], f"float32x{run.shape[1]}")


def _split(vector: tir.Expr, count: int) -> list[tir.Expr]:
    if count == 1:
        return [b.let("x", vector)]
    x = Fragment.of_vector("x", vector)
    return [x.view([count, len(x) // count])[part, :] for part in range(count)]


class _SharedWeights:
    """A work-group's k-tile of weights in local memory, as [load][column][k of the load].

    Dequantizing it is shared out in jobs, each of one fragment.
    """

    def __init__(self, matmul: SharedMatmul, n_tile: tir.Expr, x: tir.Expr, y: tir.Expr) -> None:
        layout, config = self._layout, self._config = matmul.layout, matmul.config
        self._n_tile, self._x, self._is_ragged = n_tile, x, matmul.activations.is_padded
        shape = matmul.tile_k // config.k_per_load, config.tile_n, config.k_per_load
        self._tile = SharedTile.allocate("w_tile", shape, matmul.activations.dtype)
        self._column_groups = config.tile_n // layout.shape.n
        self._fragments = matmul.tile_k // layout.shape.k
        jobs = range(0, self._column_groups * self._fragments, config.threads)
        self._jobs = [y * config.threads_x + x + first for first in jobs]
        prefetches = config.k_per_load == len(jobs) == self._fragments == 1
        # Float32 leaves an Adreno 660 no registers for it.
        prefetches &= self._tile.dtype == "float16"
        self._prefetches = Prefetch.all_of(layout) if prefetches else {}
        self._factors = self._column_factors() if self._tile.dtype == "float16" else []

    def dequantize(self, k_tile: tir.Expr) -> None:
        layout, shape, per_load = self._layout, self._layout.shape, self._config.k_per_load
        count = min(shape.n, _QUAD // per_load)
        b.barrier()
        for job, factors in itertools.zip_longest(self._jobs, self._factors):
            with b.when(job < self._column_groups * self._fragments):
                part = job // self._column_groups
                at = self._column_group(job), k_tile * self._fragments + part
                source = VectorDequantizer(layout, *at, self._is_ragged, self._prefetches, factors)
                w = Fragment("w", [count, per_load], self._tile.dtype)
                for first in range(0, shape.n, count):
                    column = self._swizzle(job % self._column_groups * shape.n + first)
                    start = part * (shape.k * self._config.tile_n) + column * per_load
                    own = self._tile.view(self._tile.shape, offset=b.variable("corner", start))
                    for k in range(0, shape.k, per_load):
                        for i, j in itertools.product(range(count), range(per_load)):
                            w[i, j] = tir.cast(source.single(first + i, k + j), w.dtype)
                        own[k // per_load, 0, b.vector(0, count * per_load)] = w.flat[:]
        b.barrier()

    def read(self, k: tir.Expr) -> Tile:
        """The thread's columns, each from this k on for one load."""
        columns, per_load = self._config.columns, self._config.k_per_load
        w, quad = (
            Fragment("w", [columns, per_load], self._tile.dtype),
            b.vector(0, _QUAD * per_load),
        )
        for first in range(0, columns, _QUAD):
            column = self._swizzle(self._x * columns + first)
            w[first, quad] = self._tile[k // per_load, column, quad]
        return w

    def inverses(self) -> list[b.Index]:
        """Of the thread's columns' prescaling factors."""
        columns = self._config.columns
        if not self._factors:
            return [1] * columns
        exponents = [list(map(prescaling.exponent_of, own)) for own in self._factors]
        self._publish(exponents, self._column_groups)
        shifts = (self._published(self._x * columns + column) for column in range(columns))
        return [b.variable("inverse", prescaling.power(-shift)) for shift in shifts]

    def _swizzle(self, column: tir.Expr) -> tir.Expr:
        """A thread's quads lie apart. Side by side, they are read as words and then taken apart."""
        thread, own = column // self._config.columns, column % self._config.columns
        return (own // _QUAD * self._config.threads_x + thread) * _QUAD + own % _QUAD

    def _column_group(self, job: tir.Expr) -> tir.Expr:
        return self._n_tile * self._column_groups + job % self._column_groups

    def _column_factors(self) -> list[list[tir.Expr]]:
        """For each job's columns. The jobs of one column group each look at a part of K."""
        layout, groups, parts = self._layout, self._column_groups, self._fragments
        largest = (
            prescaling.largest_weights(
                layout, self._column_group(job), job // groups % parts, parts, self._is_ragged
            )
            for job in self._jobs
        )
        shifts = [list(map(prescaling.column_shift, own)) for own in largest]

        def least(job: tir.Expr, column: int) -> tir.Expr:
            firsts = ((part * groups + job % groups) * layout.shape.n for part in range(parts))
            return functools.reduce(tirx.min, (self._published(it + column) for it in firsts))

        if parts > 1:
            self._publish(shifts, groups * parts)
            shifts = [[least(job, it) for it in range(layout.shape.n)] for job in self._jobs]
        return [[b.variable("factor", prescaling.power(shift)) for shift in own] for own in shifts]

    def _publish(self, shifts: Sequence[Sequence[tir.Expr]], jobs: int) -> None:
        """Pass the first jobs' shifts through the tile's memory, as [job][column]."""
        b.barrier()
        for job, own in zip(self._jobs, shifts, strict=True):
            with b.when(job < jobs):
                for column, shift in enumerate(own):
                    self._tile.flat[job * len(own) + column] = tir.cast(shift, self._tile.dtype)
        b.barrier()

    def _published(self, index: tir.Expr) -> tir.Expr:
        return tir.cast(self._tile.flat[index], "int32")
