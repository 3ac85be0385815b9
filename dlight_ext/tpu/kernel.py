"""The tiled Pallas matmul: plain, with quantized weights, or with int8 activations as well."""

import functools
import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl
from jax.experimental.pallas import tpu as pltpu

from dlight_ext.tpu.planning import Tiles
from dlight_ext.tpu.products import Matrix, product, row_peaks, zero_from
from dlight_ext.tpu.settings import Settings

Quantize = Callable[[jax.Array, jax.Array], tuple[jax.Array, jax.Array]]
Finish = Callable[[jax.Array, Any, Any, Sequence[jax.Array]], list[jax.Array]]


@dataclass(frozen=True)
class Matmul:
    """`x @ matrix`, between two functions that work on a tile as they do on the whole.

    `quantize(x, peaks)` gives int8 codes and a float32 column, one value for each row.
    `finish(total, that column, per-channel scales, operands)` gives the outputs. An operand is
    (M, N), or has 1 in place of either.
    """

    x: jax.Array
    matrix: Matrix
    group: int | None
    quantize: Quantize | None
    finish: Finish
    operands: Sequence[jax.Array]
    output_dtypes: Sequence[Any]


def run_in_xla(matmul: Matmul) -> list[jax.Array]:
    x, matrix, per_row = matmul.x, matmul.matrix, None
    if matmul.quantize:
        x, per_row = matmul.quantize(x, row_peaks(x))
    depth = matrix.values.shape[0]
    total = product(jnp.pad(x, ((0, 0), (0, depth - x.shape[1]))), matrix, matmul.group, depth)
    scales = None if matmul.group else matrix.scales
    results = matmul.finish(total, per_row, scales, matmul.operands)
    return [y.astype(dtype) for y, dtype in zip(results, matmul.output_dtypes, strict=True)]


def run_in_pallas(matmul: Matmul, tiles: Tiles, settings: Settings) -> list[jax.Array]:
    kernel = _Kernel(matmul, tiles, settings)
    shape = (matmul.x.shape[0], matmul.matrix.values.shape[1])
    peaks = None if kernel.finds_peaks or not matmul.quantize else row_peaks(matmul.x)

    def operand_block(array: Any) -> pl.BlockSpec:
        by_row, by_column = (int(size > 1) for size in array.shape)
        block = (tiles.m if by_row else 1, tiles.n if by_column else 1)
        return pl.BlockSpec(block, lambda i, j, k: (i * by_row, j * by_column))

    def scale_block(array: jax.Array) -> pl.BlockSpec:
        if matmul.group is None:
            return operand_block(array)
        return pl.BlockSpec((tiles.k // matmul.group, 1, tiles.n), lambda i, j, k: (k, 0, j))

    outputs = [jax.ShapeDtypeStruct(shape, dtype) for dtype in matmul.output_dtypes]
    call = pl.pallas_call(
        kernel.body,
        name="dlight_ext_matmul",
        grid=kernel.grid,
        in_specs=[
            pl.BlockSpec((tiles.m, tiles.k), lambda i, j, k: (i, k)),
            None if peaks is None else pl.BlockSpec((tiles.m, 1), lambda i, j, k: (i, 0)),
            Matrix(
                pl.BlockSpec((tiles.k, tiles.n), lambda i, j, k: (k, j)),  # type: ignore[arg-type]
                *jax.tree.map(scale_block, matmul.matrix[1:]),
            ),
            [operand_block(operand) for operand in matmul.operands],
        ],
        out_shape=[outputs],
        out_specs=[[pl.BlockSpec((tiles.m, tiles.n), lambda i, j, k: (i, j)) for _ in outputs]],
        scratch_shapes=kernel.scratch(),
        compiler_params=pltpu.CompilerParams(
            # A core that began in the middle of a row of tiles would find the cache empty.
            dimension_semantics=(
                pltpu.PARALLEL,
                pltpu.ARBITRARY if kernel.caches else pltpu.PARALLEL,
                pltpu.ARBITRARY,
            ),
            vmem_limit_bytes=settings.chip.vmem_limit,
        ),
        interpret=pltpu.InterpretParams() if settings.interpret is True else settings.interpret,
    )
    # Mosaic has no 64-bit indices.
    with jax.enable_x64(False):
        return list(call(matmul.x, peaks, matmul.matrix, list(matmul.operands))[0])


class _Kernel:
    """The grid is row tiles by column tiles by steps along K."""

    def __init__(self, matmul: Matmul, tiles: Tiles, settings: Settings) -> None:
        self._matmul, self._tiles, self._uses = matmul, tiles, settings.uses
        (m, k), n = matmul.x.shape, matmul.matrix.values.shape[1]
        self.grid = (pl.cdiv(m, tiles.m), pl.cdiv(n, tiles.n), pl.cdiv(k, tiles.k))
        self._steps = self.grid[2]
        self._last_depth = k - (self._steps - 1) * tiles.k
        whole_rows = matmul.quantize is not None and self._steps == 1
        self.finds_peaks = whole_rows and self._uses("fused_peaks")
        self.caches = whole_rows and self.grid[1] > 1 and self._uses("cached_input")
        self._saves_always = not self._uses("lazy_accumulator")

    def scratch(self) -> list[Any]:
        tiles, everything = self._tiles, not self._uses("lean_scratch")
        is_integer = self._matmul.quantize is not None and self._matmul.matrix.zeros is None
        sums = pltpu.VMEM((tiles.m, tiles.n), jnp.int32 if is_integer else jnp.float32)
        cache = (pltpu.VMEM((tiles.m, tiles.k), jnp.int8), pltpu.VMEM((tiles.m, 1), jnp.float32))
        return [
            sums if self._steps > 1 or self._saves_always or everything else None,
            cache if self.caches or everything else None,
        ]

    def body(self, *refs: Any) -> None:
        """Trace one straight-line body for each case, so that the compiler overlaps its parts."""
        column, step = pl.program_id(1), pl.program_id(2)
        fresh = column == 0 if self.caches else True
        first, last = (step == 0, step == self._steps - 1) if self._steps > 1 else (True, True)
        if not self._uses("specialised_bodies"):
            self._step(refs, fresh, first, last)
            return
        for case in itertools.product(*map(_outcomes, (fresh, first, last))):
            values, conditions = zip(*case, strict=True)
            is_first, is_last = values[1:]
            if is_first + is_last in {1: (2,), 2: (1,)}.get(self._steps, (0, 1)):
                applies = functools.reduce(lambda a, b: a & b, conditions)
                pl.when(applies)(functools.partial(self._step, refs, *values))

    def _step(self, refs: Sequence[Any], fresh: Any, first: Any, last: Any) -> None:
        """The three flags are Python's in a specialised body, and else found at run time."""
        x_ref, peaks_ref, matrix_refs, operand_refs, output_refs, sums_ref, cache = refs
        depth: Any = self._tiles.k if last is False else self._last_depth
        if not isinstance(last, bool) and depth < self._tiles.k:
            depth = jnp.where(last, depth, self._tiles.k)
        x, per_row = self._activations(x_ref, peaks_ref, cache, fresh, depth)
        matrix = jax.tree.map(lambda ref: ref[...], matrix_refs)
        total = product(x, matrix, self._matmul.group, depth)

        if self._saves_always or not isinstance(first, bool):

            @pl.when(first)
            def clear() -> None:
                sums_ref[...] = jnp.zeros_like(total)

            total = sums_ref[...] = sums_ref[...] + total
        else:
            total = total if first else total + sums_ref[...]
            if not last:
                sums_ref[...] = total

        @pl.when(last)
        def write() -> None:
            scales = None if self._matmul.group else matrix.scales
            results = self._matmul.finish(total, per_row, scales, [r[...] for r in operand_refs])
            for ref, result in zip(output_refs, results, strict=True):
                ref[...] = result.astype(ref.dtype)

    def _activations(
        self, x_ref: Any, peaks_ref: Any, cache: Any, fresh: Any, depth: Any
    ) -> tuple[jax.Array, jax.Array | None]:
        quantize = self._matmul.quantize
        if quantize is None:
            return zero_from(x_ref[...], depth, axis=1), None

        def quantized() -> tuple[jax.Array, jax.Array]:
            x = zero_from(x_ref[...], depth, axis=1)
            codes, per_row = quantize(x, row_peaks(x) if self.finds_peaks else peaks_ref[...])
            # A function's own quantizer need not turn the zeros past the edge into zeros.
            return zero_from(codes, depth, axis=1), per_row

        if not self.caches:
            return quantized()

        def fill() -> tuple[jax.Array, jax.Array]:
            cache[0][...], cache[1][...] = values = quantized()
            return values

        if fresh is True:
            return fill()
        pl.when(fresh)(lambda: fill() and None)
        return cache[0][...], cache[1][...]


def _outcomes(flag: Any) -> list[tuple[bool, Any]]:
    """Each value that a flag can have, with the condition under which it does."""
    return [(flag, True)] if isinstance(flag, bool) else [(True, flag), (False, ~flag)]
