"""The prefill matmul for 4-bit weights, in which no thread waits for another.

A thread computes 8 rows by 8 columns. For each k it loads 8 transposed activations, and dequantizes
8 weights in registers from words that lie as [k / 8][column]. A first kernel transposes the rows,
prescales the scales, and repacks the words unless they are stored so.

A float32 accumulator would halve the waves. So a thread sums runs of 64 terms in float16, and adds
each to a float16 accumulator by Kahan's method: what that cannot hold stays in the run. Half of the
accumulator is in registers and half in local memory, as more of either would halve the waves too.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import opencl, prescaling, repacking, subnormals
from dlight_ext.gpu.adreno.batches import Batch, Batches
from dlight_ext.gpu.adreno.config import MatmulConfig
from dlight_ext.gpu.adreno.dequantize import VectorDequantizer
from dlight_ext.gpu.adreno.transpose import Transposed
from dlight_ext.gpu.dequantize import held_format
from dlight_ext.gpu.epilogue import store_outputs
from dlight_ext.gpu.function import scratch
from dlight_ext.gpu.layout import CHUNK, FragmentLayout, FragmentShape
from dlight_ext.gpu.overflow import redo_overflows, serial_sum
from dlight_ext.gpu.tiles import Fragment, SharedTile, Tensor, Tile
from dlight_ext.patterns import Linear, WeightFormat
from dlight_ext.tir import tirx

SIDE, _QUAD = 8, 4
_GROUP, _RUN = 32, 64
# Where a word's k are cut into parts. With these, the kernel takes 24 registers.
_PARTS, _PARTS_AS_STORED = (3,), (3, 5)
# With this zero point, `zero * scale` is exact, and a weight of 0 is 0 however a chip rounds.
_ZERO = 8
# The share of a run that is moved out. Terms of one sign then start the next run below zero,
# and stay as small as in a run of 32.
_MOVED = 1.5


def nibble_format(linear: Linear) -> WeightFormat | None:
    """The weights' format, if it is one that this kernel takes."""
    format = held_format(_fragments(linear))
    if format is None or not format.is_integer or (format.group_size or _GROUP) % _GROUP:
        return None
    if linear.usual_depth <= 2 * _RUN:  # So short a sum is more accurate in one piece.
        return None
    is_nibbles = [it.bits for it in format.fields] == [4]
    return format if is_nibbles and format.whole_zero in (_ZERO - 1, _ZERO) else None


def _fragments(linear: Linear) -> FragmentLayout:
    is_packed_along_n = (linear.weights.main_source.n_step or 1) > 1
    return FragmentLayout(linear, FragmentShape(SIDE if is_packed_along_n else 4, _GROUP))


@dataclass(frozen=True, eq=False)
class NibbleMatmul:
    """The scratch holds a batch of columns. `words` is None if the stored ones are read."""

    linear: Linear
    format: WeightFormat
    config: MatmulConfig
    # None if only the driver will know.
    is_mali: bool | None
    activations: Transposed
    columns: Batches
    words: Tile | None
    scales: Tile
    inverses: Tile

    @classmethod
    def of(cls, linear: Linear, config: MatmulConfig, is_mali: bool | None) -> "NibbleMatmul":
        format, depth = nibble_format(linear), b.ceildiv(linear.depth, _RUN) * _RUN
        assert format is not None
        is_as_stored = _is_as_stored(linear, format)
        columns = Batches(linear.n.extent, depth // 16 + (0 if is_as_stored else depth // 2))
        count = columns.padded(SIDE)

        def array(name: str, lines: b.Index, dtype: str) -> Tile:
            return Tile(scratch(name, count * lines, dtype), [lines, b.int32(count // SIDE), SIDE])

        words = None if is_as_stored else array("repacked", depth // CHUNK, "uint32")
        scales = array("scales", depth // _GROUP, "float16")
        activations = Transposed.of(linear, "float16", depth, SIDE)
        inverses = array("column_inverses", 1, "float32").row(0)
        return cls(linear, format, config, is_mali, activations, columns, words, scales, inverses)

    @property
    def scratch(self) -> list[tir.Buffer | None]:
        own = [it.buffer for it in (self.words, self.scales, self.inverses) if it is not None]
        return [self.activations.lines, self.activations.inverses, *own]

    def emit(self) -> None:
        config = self.config
        with self.activations.batches.each() as rows, self.columns.each() as columns:
            groups = b.ceildiv(columns.count, SIDE), b.ceildiv(rows.count, SIDE)
            transpose = partial(
                self.activations.fill_row_group, rows, config, threads=repacking.THREADS
            )
            self._repack(columns, (groups[1], transpose))
            with b.grid(*groups, config.threads_x, config.threads_y) as (group, row_group):
                self._tile(rows, row_group, columns, group)

    def _tile(self, rows: Batch, row_group: tir.Expr, columns: Batch, group: tir.Expr) -> None:
        """A Mali has registers for 4 of the columns at a time, and so goes along K twice."""
        is_mali = opencl.is_mali() if self.is_mali is None else self.is_mali
        is_adreno = self.is_mali is False or tirx.Not(is_mali)
        local = self._own_local_memory(row_group, group)
        rest = Fragment("accumulator", local.shape, "float16")
        if self.is_mali is not True:
            with b.when(is_adreno):
                self._main_loop([local, rest], row_group, columns, group * SIDE)
        with b.rolled_loop(SIDE // _QUAD, "column_quad") as quad:
            column = group * SIDE + quad * _QUAD
            if self.is_mali is not False:
                with b.when(is_mali):
                    self._main_loop([local], row_group, columns, column)
            if self.is_mali is not True:
                with b.when(is_adreno, quad > 0), _each_quad() as at:
                    opencl.store_own(local, at, rest[*at, :])
            with b.when_at_run_time(b.is_multiple(columns.count, SIDE) or column < columns.count):
                self._finish(local, rows, row_group, columns, column)

    def _main_loop(
        self, accumulator: list[Tile], row_group: tir.Expr, columns: Batch, column: tir.Expr
    ) -> None:
        """accumulator[column, row] = the sum of x[k, row] * w[k, column], over `_unit`."""
        depth, unit, tile_n = self.activations.depth, self._unit, len(accumulator) * _QUAD
        x_line = b.variable("x_line", row_group * (depth // CHUNK))
        scales = _Walk("scale_line", self.scales, column, tile_n)
        words = self._words(columns, column, tile_n)
        run = Fragment.zeros("run", [tile_n, 2, _QUAD], "float16")
        _update(accumulator, run, lambda _, own: own[:])
        with b.rolled_loop(depth // _RUN, "k_tile"):
            with b.rolled_loop(_RUN // _GROUP, "scale_group"):
                scale = b.let("scale", opencl.load_halves_as_words(scales.next(), tile_n))
                offset = Fragment.of_vector("offset", scale * _half(-_ZERO))
                # Mesa unrolls a loop that counts from 0. An Adreno gains by it, and a Mali spills.
                with b.rolled_loop(_GROUP // CHUNK, "word", 0 if tile_n == SIDE else x_line):
                    codes = b.let("codes", self._read_codes(words, tile_n))
                    first = b.variable("first", b.bounded(x_line, CHUNK * SIDE)) * (CHUNK * SIDE)
                    b.assign(x_line, x_line + 1)
                    for k in self._each_k(x_line, tile_n):
                        x = b.let("x", self._read_x(first + k * SIDE, tile_n))
                        w = Fragment.of_vector("w", _code(codes, k) * scale + offset[:])
                        with b.loop(tile_n, "c", unroll=True) as c:
                            run.row(c).flat[:] += x * w[c]
            _update(accumulator, run, self._add_run)
        _update(accumulator, run, lambda total, own: total + own[:] * _half(1 / unit))

    def _each_k(self, positive: tir.Expr, tile_n: int) -> Iterator[int]:
        """Of a word. Branches that are always taken keep Mesa from dequantizing all at once."""
        starts = () if tile_n < SIDE else _PARTS_AS_STORED if self.words is None else _PARTS
        with ExitStack() as branches:
            for k in range(CHUNK):
                if k in starts:
                    branches.enter_context(b.when_at_run_time(tirx.NE(positive, -k)))
                yield k

    def _add_run(self, total: tir.Expr, run: Tile) -> tir.Expr:
        before = b.let("before", total)
        after = b.let("after", before + run[:] * _half(_MOVED / self._unit))
        run[:] += (before - after) * _half(self._unit)
        return after

    def _own_local_memory(self, row_group: tir.Expr, group: tir.Expr) -> Tile:
        """As [column][quad][row]. Side by side, quads are read as words and then taken apart."""
        config = self.config
        shared = SharedTile.allocate("local_sums", [_QUAD, 2, config.threads, _QUAD], "float16")
        thread = row_group % config.threads_y * config.threads_x + group % config.threads_x
        offset = b.variable("thread", thread) * _QUAD
        return shared.view([_QUAD, 2, _QUAD], [*shared.strides[:2], 1], offset)

    @property
    def _unit(self) -> int:
        """Keeps the accumulator finite even if all prescaled terms are large and of one sign."""
        return 2 ** min(max(math.ceil(math.log2(self.linear.usual_depth / 128)), 0), 8)

    def _words(self, columns: Batch, column: tir.Expr, width: int) -> "_Walk":
        if self.words is not None:
            return _Walk("w_line", self.words, column, width)
        stored = self.format.fields[0].source.load.source
        runs, lines = 1 + self.linear.is_gated, Tile(stored, list(map(int, stored.shape)))
        return _Walk("w_line", lines, (columns.first + column) // runs, width // runs)

    def _read_x(self, at: tir.Expr, width: int) -> tir.Expr:
        """A Mali would load each float16 alone, and an Adreno would take words apart."""
        if width == SIDE:
            return self.activations.read(at, 0, SIDE)
        return opencl.load_halves_as_words(Tensor(self.activations.lines)[at], SIDE)

    def _read_codes(self, words: "_Walk", width: int) -> tir.Expr:
        if self.words is not None:
            return opencl.load_words(words.next(), width)
        if not self.linear.is_gated:
            return self._recentred(opencl.load_words(words.next(), width))
        gate = words.next()
        up = Tensor(gate.source)[0, gate.indices[-1] + self.linear.column(1)]
        runs = [Fragment.of_vector("run", opencl.load_words(it, width // 2)) for it in (gate, up)]
        return self._recentred(Fragment.of("pairs", [runs[c % 2][c // 2] for c in range(width)])[:])

    def _recentred(self, word: tir.Expr) -> tir.Expr:
        """`code - 7` is `8 - ~code`. The scale takes the sign."""
        return word if self.format.whole_zero == _ZERO else ~word

    def _repack(self, columns: Batch, rows: repacking.RowWork) -> None:
        layout, format = _fragments(self.linear), self.format
        width, sign = layout.shape.n, 1 if format.whole_zero == _ZERO else -1
        with repacking.column_kernel(layout, columns, SIDE, False, rows) as (
            group,
            k_thread,
            largest,
        ):
            own, factors = b.vector(group * width, width), Fragment("factors", [width], "float32")
            inverses = Fragment("inverses", [width], "float32")
            with b.loop(width, "c", unroll=True) as c:
                shift = b.variable("shift", prescaling.column_shift(largest[c]))
                factors[c], inverses[c] = prescaling.power(shift) * sign, prescaling.power(-shift)
            with b.when(k_thread < 1):
                self.inverses.flat[own] = inverses[:]
            with repacking.own_fragments(self.scales.shape[0], k_thread) as fragment:
                at = columns.first // width + group, fragment, self.activations.is_padded
                source = VectorDequantizer(layout, *at)
                scales = Fragment.of("scales", [source.scale(format, c, 0) for c in range(width)])
                prescaled = tir.cast(scales[:] * factors[:], f"float16x{width}")
                self.scales.row(fragment).flat[own] = prescaled
                if self.words is None:
                    return
                for word in range(_GROUP // CHUNK):
                    codes = [source.nibbles(column, word * CHUNK) for column in range(width)]
                    line = self.words.row(fragment * (_GROUP // CHUNK) + word)
                    line.flat[own] = self._recentred(Fragment.of("codes", codes)[:])

    def _finish(
        self, accumulator: Tile, rows: Batch, row_group: tir.Expr, columns: Batch, column: tir.Expr
    ) -> None:
        linear, first_row, first_column = self.linear, row_group * SIDE, columns.first + column
        with b.rolled_loop(b.minimum(rows.count - first_row, SIDE), "r") as r:
            row = b.variable("row", rows.first + first_row + r)
            inverse = Tensor(self.activations.inverses)[first_row + r] * self._unit
            sums = Fragment("sums", [_QUAD], "float32")
            with b.loop(_QUAD, "c", unroll=True) as c:
                sums[c] = tir.cast(accumulator[c, r // _QUAD, r % _QUAD], "float32")
            sums[:] = sums[:] * inverse * self.inverses.flat[b.vector(column, _QUAD)]
            redo_overflows(
                sums, lambda c: serial_sum(linear, row, first_column + c, subnormals.to_float32)
            )
            store_outputs(linear, row, first_column, list(sums))


class _Walk:
    """Some columns' way down an array. A compiler would multiply their index out at every step."""

    def __init__(self, name: str, array: Tile, column: tir.Expr, width: int) -> None:
        self._array, self._width, self._line = array, width, b.variable(name, column // width)

    def next(self) -> tir.Load:
        first = b.variable("line", self._line) * self._width
        b.assign(self._line, self._line + self._array.strides[0] // self._width)
        leading = [0] * (len(self._array.buffer.shape) - 1)
        return Tensor(self._array.buffer)[*leading, first]


def _is_as_stored(linear: Linear, format: WeightFormat) -> bool:
    """Whether the words are a whole array of [k / 8][column], with no ragged edge."""
    (field,), depth, count = format.fields, linear.k.size or 1, linear.n.size or 1
    array, is_in_order = field.source.load.source, field.shifts == tuple(range(0, 32, 4))
    if field.source.contiguous != "n" or field.source.positions is not None or format.flipped_bits:
        return False
    is_whole = [*map(tir.constant, array.shape)] == [depth // CHUNK, count]
    is_words = field.axis == "k" and array.dtype == "uint32" and field.source.n_step == 1
    return is_words and is_in_order and is_whole and depth % _RUN == count % SIDE == 0


def _code(words: tir.Expr, k: int) -> tir.Expr:
    """Each word's, as floats. The last four go through 16 bits, which takes fewer registers."""
    count, dtype = tir.dtype_of(words).partition("x")[2], "uint32" if k < 4 else "uint16"
    part = words if k < 4 else tir.cast(words >> b.word(16), f"uint16x{count}")
    return tir.cast(part >> tir.cast(k % 4 * 4, dtype) & tir.cast(15, dtype), f"float16x{count}")


def _update(accumulator: list[Tile], run: Tile, new: Callable[[tir.Expr, Tile], tir.Expr]) -> None:
    """Replace each quad of rows by `new` of itself and of its run."""
    for index, part in enumerate(accumulator):
        with _each_quad() as (column, quad):
            value = new(part[column, quad, :], run.row(index * _QUAD + column).row(quad))
            if isinstance(part, Fragment):
                part[column, quad, :] = value
            else:
                opencl.store_own(part, (column, quad), value)


@contextmanager
def _each_quad() -> Iterator[tuple[tir.Expr, tir.Expr]]:
    with b.loop(_QUAD, "c", unroll=True) as column, b.loop(2, "quad", unroll=True) as quad:
        yield column, quad


def _half(value: float) -> tir.Expr:
    return tir.cast(value, "float16")
