"""The choices that the OpenCL kernels leave open, and their defaults.

A `lean` config fits the 64 registers of a Mali's thread.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from dlight_ext import tir
from dlight_ext.gpu.adreno.dequantize import shortest_step
from dlight_ext.gpu.dequantize import held_format
from dlight_ext.gpu.layout import CHUNK, FragmentLayout, FragmentShape, fragment_for
from dlight_ext.gpu.partial_sums import WIDTH
from dlight_ext.patterns import Linear, Refusal

_VECTOR_WIDTHS = (2, 4, 8, 16)
_SHORT_QUERY_THREADS = 128
# A quarter of an Adreno's local memory, so that several work-groups run at once.
_SHORT_QUERY_LOCAL_BYTES = 8 * 1024
# Their 16-byte loads cover 256 adjacent bytes.
_ADJACENT_THREADS = 16
_FEWEST_K_THREADS = 4
# With 16 threads for each 4 of these columns, the waves of an Adreno 750's 6 cores are full.
_NARROW_N = 3072
# A lean thread's columns, where it holds their stored words and several rows' sums.
_NARROW = 2
_BYTE_WORK_GROUPS = ((64, 1), (64, 2), (16, 8), (64, 4))
# A k-tile is summed in float16. Its error grows with its length, at worst in step.
_TILE_K = 32


@dataclass(frozen=True)
class MatmulConfig:
    """Each thread computes `rows` by `columns` results, in work-groups of x by y threads."""

    rows: int = 8
    columns: int = 8
    threads_x: int = 16
    threads_y: int = 8
    # The k that one load brings. More suit a Mali, and then no registers go to prefetching.
    k_per_load: int = 1

    def __str__(self) -> str:
        tile = f"{self.rows}x{self.columns}" + f"x{self.k_per_load}" * (self.k_per_load > 1)
        return f"{tile} tiles, {self.threads_x}x{self.threads_y} threads"

    @property
    def threads(self) -> int:
        return self.threads_x * self.threads_y

    @property
    def tile_n(self) -> int:
        return self.columns * self.threads_x

    @property
    def tile_m(self) -> int:
        return self.rows * self.threads_y


class NibbleConfig(MatmulConfig):
    def __str__(self) -> str:
        return f"{super().__str__()}, no barriers"


class ImageConfig(MatmulConfig):
    def __str__(self) -> str:
        return f"{super().__str__()}, from an image"


@dataclass(frozen=True)
class ShortQueryConfig:
    """Up to `rows` rows. A work-group has `column_groups`, with `k_threads` along each one's K."""

    rows: int
    shape: FragmentShape
    column_groups: int
    k_threads: int

    def __str__(self) -> str:
        kind = "narrow column groups" if self.shape.n == _NARROW else "column groups"
        return f"{self.column_groups} {kind}, K in {self.k_threads}"


def short_query_config(
    linear: Linear, rows: int, max_threads: int, max_local_bytes: int, narrow: bool | None
) -> ShortQueryConfig | None:
    """None if the limits leave no room. Unless told, it is `narrow` where an Adreno needs that."""
    shape = fragment_for(linear.weights)
    is_packed_along_n = (linear.weights.main_source.n_step or 1) > 1
    if narrow is None:  # Mesa loads a long step's activations for 4 rows all at once.
        narrow = rows == 4 and shortest_step(FragmentLayout(linear, shape)) > CHUNK
    if narrow and rows > 2 and max_threads >= _SHORT_QUERY_THREADS and not is_packed_along_n:
        shape = replace(shape, n=_NARROW)
    local_bytes = min(max_local_bytes, _SHORT_QUERY_LOCAL_BYTES)
    threads = min(_SHORT_QUERY_THREADS, max_threads, local_bytes // (4 * rows * shape.n))
    if threads < _ADJACENT_THREADS:
        return None
    if linear.weights.layout == "NK":
        # A narrow matrix needs more threads along K, to keep as many loads in flight.
        is_narrow = rows <= 2 and (linear.n.size or _NARROW_N) < _NARROW_N
        most = min(_ADJACENT_THREADS << is_narrow, threads)
        k_threads = _even_share(linear.usual_depth // shape.k, most)
        return ShortQueryConfig(rows, shape, threads // k_threads, k_threads)
    k_threads = _even_share(linear.usual_depth // shape.k, threads // _ADJACENT_THREADS)
    return ShortQueryConfig(rows, shape, threads // k_threads, k_threads)


def _even_share(fragments: int, most: int) -> int:
    """The most k-threads, as a power of two, that idle for at most an eighth of their turns."""
    k_threads = 1 << most.bit_length() - 1
    while k_threads > _FEWEST_K_THREADS and -fragments % k_threads * 8 > fragments:
        k_threads //= 2
    return k_threads


def product_dtype(linear: Linear) -> str:
    """float16, at twice the rate, only where the function itself multiplies and sums in it."""
    operands = (linear.activation, linear.weights.value, linear.total)
    return "float16" if {tir.dtype_of(value) for value in operands} == {"float16"} else "float32"


def k_tile_layout(linear: Linear, lean: bool = False) -> tuple[FragmentLayout, int]:
    """What one thread dequantizes for the tiles, and tile_k: some 32 weights each."""
    main, depth = linear.weights.main_source, fragment_for(linear.weights).k
    tile_k = depth * max(_TILE_K // depth, 1)
    shares_rows = any(lookup.n_step for lookup in linear.weights.lookups)
    if linear.weights.layout == "NK" or ((main.k_step or 1) >= CHUNK // 2 and not shares_rows):
        half = FragmentLayout(linear, FragmentShape(1, _TILE_K // 2))
        if lean and tile_k == _TILE_K and held_format(half):
            return half, tile_k
        return FragmentLayout(linear, FragmentShape(1, tile_k)), tile_k
    return FragmentLayout(linear, FragmentShape(4 if main.n_step == 1 else 8, CHUNK)), _TILE_K


# By the most rows that they suit. Each dequantizes 128 columns with 128 threads.
_TILES = {16: MatmulConfig(4, 4, 32, 4), None: MatmulConfig(8, 4, 32, 4)}
_LEAN_TILES = {16: MatmulConfig(4, 4, 32, 4), None: MatmulConfig(4, 4, 16, 8)}
_OTHER_LEAN_TILES = (MatmulConfig(4, 4, 8, 16), MatmulConfig(4, 4, 16, 16))
# Those of 64 results take fewer slots. But they halve the waves, and spill on an Adreno 660.
_OTHER_TILES = (
    *(MatmulConfig(8, 8, x, y) for x, y in ((16, 8), (32, 4), (16, 4), (8, 8), (16, 16))),
    *(MatmulConfig(16, 4, x, y) for x, y in ((32, 4), (64, 2), (16, 8), (64, 1), (64, 4))),
    MatmulConfig(8, 4, 32, 8),
)


def tile_configs(
    linear: Linear, max_rows: int | None, max_threads: int, max_local_bytes: int, lean: bool = False
) -> list[MatmulConfig]:
    """Those that fit, with the default for up to `max_rows` rows, or for any number, first."""
    _, tile_k = k_tile_layout(linear)
    column_bytes = tile_k * tir.bits_of(product_dtype(linear)) // 8

    def fitted(tiles: Mapping[int | None, MatmulConfig]) -> MatmulConfig:
        config = next(it for most, it in tiles.items() if most is None or (max_rows or 99) <= most)
        while config.tile_n * column_bytes > max_local_bytes and config.threads_x > 2:
            config = replace(config, threads_x=config.threads_x // 2)
        while config.threads > max_threads and config.threads_y > 1:
            config = replace(config, threads_y=config.threads_y // 2)
        return config

    # Eight bytes of each row and column.
    k_per_load = 64 // tir.bits_of(product_dtype(linear))
    first = (fitted(_LEAN_TILES), *_LEAN_TILES.values(), *_OTHER_LEAN_TILES) if lean else ()
    first = tuple(replace(it, k_per_load=k_per_load) for it in first)
    found = [
        it
        for it in dict.fromkeys((*first, fitted(_TILES), *_TILES.values(), *_OTHER_TILES))
        if it.rows <= it.threads <= max_threads and it.tile_n * column_bytes <= max_local_bytes
    ]
    if not found:
        raise Refusal(f"its tiles need more than {max_threads} threads or {max_local_bytes} bytes")
    return found


def nibble_configs(max_threads: int, max_local_bytes: int) -> list[MatmulConfig]:
    """Each thread has 32 float16 sums in local memory."""
    sizes = (32, 4), (16, 8), (8, 16), (16, 4), (32, 2)
    most = min(max_threads, max_local_bytes // (32 * 2))
    return [NibbleConfig(8, 8, x, y) for x, y in sizes if x * y <= most]


def byte_configs(max_rows: int | None, max_threads: int, lean: bool) -> list[MatmulConfig]:
    """Those that fit for tiles of bytes, the default first."""
    rows = next(width for width in _VECTOR_WIDTHS if width >= min(max_rows or 8, 4 if lean else 8))
    threads_x = min(32, max_threads)
    threads_y = min(4, max_threads // threads_x)
    if max_rows is not None and max_rows < rows * threads_y:
        # Threads that would have no rows take further columns, so that waves stay full.
        tiles = 1 << (-(-max_rows // rows) - 1).bit_length()
        threads_x, threads_y = threads_x * max(threads_y // tiles, 1), min(tiles, threads_y)
    sizes = dict.fromkeys(((threads_x, threads_y), *_BYTE_WORK_GROUPS))
    return [MatmulConfig(rows, 4, x, y) for x, y in sizes if x * y <= max_threads]


def short_query_variations(
    config: ShortQueryConfig, max_threads: int, max_local_bytes: int
) -> list[ShortQueryConfig]:
    """The config, then those with half or twice the column groups, the k-threads, or both."""
    limit = min(max_threads, max_local_bytes // (4 * config.rows * config.shape.n))
    factors = ((1, 1), (0.5, 1), (2, 1), (1, 0.5), (1, 2), (2, 0.5), (0.5, 2))
    sizes = [(int(config.column_groups * a), int(config.k_threads * b)) for a, b in factors]
    return [
        replace(config, column_groups=column_groups, k_threads=k_threads)
        for column_groups, k_threads in dict.fromkeys(sizes)
        if _ADJACENT_THREADS <= column_groups * k_threads <= limit
        and column_groups * config.shape.n % WIDTH == 0
    ]
