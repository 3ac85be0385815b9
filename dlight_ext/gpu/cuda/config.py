"""The choices that the CUDA kernels leave open, and their defaults."""

import itertools
from dataclasses import dataclass, replace

from dlight_ext import tir
from dlight_ext.gpu.building import ceildiv
from dlight_ext.gpu.cuda.chips import Chip, SmCount
from dlight_ext.gpu.cuda.layout import QUADS_PER_WARP, WARP_SIZE, WarpLayout
from dlight_ext.gpu.dequantize import held_format
from dlight_ext.gpu.layout import VECTOR_BYTES, Fetch
from dlight_ext.patterns import Refusal

# Code for sm_80 also runs on sm_86 and sm_89, which have this much.
PORTABLE_SHARED_BYTES = 99 * 1024
ROW_TILES = (8, 16, 32, 64, 128)
COLUMN_GROUPS = (8, 4, 2)
# Up to this many rows, a narrow warp's extra loads of activations cost less than idle SMs.
NARROW_ROWS = 4
# With this many equal blocks for each SM, the last wave leaves them at least 85% busy.
_ENOUGH_WAVES = 6
# Each block repeats the norm, which for the narrowest is half as much work again.
_WAVES_WITH_PROLOGUE = 2
# For each SM.
_AMPLE_WARPS = 24
# Below this many bytes of weights per block, a second launch costs more than splitting K saves.
_MIN_SPLIT_BYTES = 32 * 1024
# The same for the GEMM's stream-K, in bytes of weights for each SM.
_MIN_STREAM_BYTES = 48 * 1024
# For each SM. Two fifths of the time that these take in float16 is about a launch.
_MIN_INT8_MACS = 7_000_000
_STATIC_SHARED_BYTES = 48 * 1024
_MAX_STAGES = 4
_MOST_SMALL_FETCHES = 4
_MOST_PREFETCHED_WORDS = 32
# The weights that fit beside the activations of the tallest tile.
_TALL_STAGE_BYTES = 16 * 1024
# From this many rows, the tensor cores bound a tile's time, and not memory.
_BUSY_ROWS = 64
# Fewer columns than these give too few of the tallest tiles to fill a GPU.
_NARROW_N = 512


@dataclass(frozen=True)
class ShortQueryConfig:
    """Up to `rows` rows. K is shared among the `warps` of a block, and among `splits` blocks.

    A lane holds the weights of `stages` k-tiles.
    """

    rows: int
    warps: int
    splits: int
    column_groups: int = QUADS_PER_WARP
    stages: int = 1

    def __str__(self) -> str:
        name, is_narrow = (
            f"{self.warps} warps, K in {self.splits}",
            self.column_groups < QUADS_PER_WARP,
        )
        return name + f", {self.column_groups} column groups" * is_narrow

    def fits(self, layout: WarpLayout, max_threads: int) -> bool:
        sums_bytes = 4 * self.rows * layout.warp_columns
        most_warps = min(max_threads // WARP_SIZE, _STATIC_SHARED_BYTES // sums_bytes)
        return (
            self.warps <= most_warps
            and (self.splits == 1 or layout.linear.n.size is not None)
            and (self.column_groups == QUADS_PER_WARP or self.rows <= NARROW_ROWS)
        )

    def variations(self) -> list["ShortQueryConfig"]:
        """Itself, then those that differ in one choice."""
        found = [self, *(replace(self, warps=warps) for warps in (4, 8, 16))]
        found += [replace(self, splits=splits) for splits in (1, 2, 4)]
        found += [replace(self, column_groups=column_groups) for column_groups in COLUMN_GROUPS]
        return list(dict.fromkeys(found))


@dataclass(frozen=True)
class GemmConfig:
    """Tiles of `tile_m` rows, by `warps` warps side by side, with `stages` k-tiles in flight.

    With `float16_runs`, each of those k-tiles is summed in float16. With `int8`, both operands are
    rounded to bytes.
    """

    tile_m: int
    warps: int
    stages: int
    copies_asynchronously: bool
    stream_k: str
    sms: SmCount
    float16_runs: bool = False
    int8: bool = False

    def __str__(self) -> str:
        runs = ", float16 runs" * self.float16_runs + ", int8" * self.int8
        stream_k = "" if self.stream_k == "auto" else f", stream-K {self.stream_k}"
        return f"{self.tile_m}-row tiles, {self.warps} warps, {self.stages} stages{runs}{stream_k}"

    @property
    def threads(self) -> int:
        return self.warps * WARP_SIZE

    @property
    def short_m(self) -> int:
        """A tile that has no more rows than these skips the products of the others."""
        return self.tile_m * 3 // 4 if self.tile_m >= _BUSY_ROWS else self.tile_m

    def staged(self, layout: WarpLayout) -> list[Fetch]:
        """The loads of weights that go through shared memory, by cp.async."""
        if not self.copies_asynchronously:
            return []
        main = layout.linear.weights.main_source.load.source
        if self.tile_m == ROW_TILES[-1]:  # No room for scales, and time enough to wait for them.
            codes = [
                it for it in layout.fetches if it.size >= 4 and it.source.load.source.same_as(main)
            ]
            sizes = itertools.accumulate(it.size * self.threads for it in codes)
            return [it for it, size in zip(codes, sizes, strict=True) if size <= _TALL_STAGE_BYTES]
        # The shortest k-tiles would wait for a load, which is worth a word for each scale.
        small = [it for it in layout.fetches if it.size < 4]
        is_worth_it = (
            self.tile_m <= 16
            and len(small) <= _MOST_SMALL_FETCHES
            and all(map(_is_in_whole_words, small))
        )
        return [it for it in layout.fetches if it.size >= 4 or is_worth_it]

    def stage_bytes(self, layout: WarpLayout) -> int:
        weights = self.threads * 4 * sum(fetch.words for fetch in self.staged(layout))
        row = layout.tile_k // layout.chunk * VECTOR_BYTES + 4 * layout.operands.row_scales
        return self.tile_m * row + weights

    def fits(self, layout: WarpLayout, shared_bytes: int, max_threads: int) -> bool:
        return (
            self.threads <= max_threads
            and self.stages * self.stage_bytes(layout) <= shared_bytes
            and self.tile_m <= _tallest_tile(layout, self)
            and (not self.float16_runs or _sums_in_float16(layout))
        )

    def variations(self, layout: WarpLayout) -> list["GemmConfig"]:
        """Itself, then those that differ in one choice."""
        found = [self, *(replace(self, warps=warps) for warps in (4, 8))]
        found += [replace(self, stages=stages) for stages in (2, 3, 4)]
        found += [
            replace(self, tile_m=it)
            for it in ROW_TILES
            if it in (self.tile_m // 2, self.tile_m * 2)
        ]
        found += [replace(self, stream_k=mode) for mode in ("off", "on")]
        if self.tile_m >= _BUSY_ROWS or self.float16_runs:
            other = replace(self, float16_runs=not self.float16_runs)
            found.append(replace(other, tile_m=min(self.tile_m, _tallest_tile(layout, other))))
        return list(dict.fromkeys(found))


def short_query_config(
    layout: WarpLayout, rows: int, chip: Chip, max_threads: int, has_prologue: bool = False
) -> ShortQueryConfig:
    n = tir.constant(layout.linear.n.extent)
    if n is not None and rows <= NARROW_ROWS:
        layout = _narrowed(layout, n, chip, _WAVES_WITH_PROLOGUE if has_prologue else _ENOUGH_WAVES)
    # A symbolic N is an lm_head's, whose columns fill any GPU.
    sms_per_block = 0 if n is None else chip.sm_count // ceildiv(n, layout.warp_columns)
    splits = max(min(sms_per_block, _warp_bytes(layout) // _MIN_SPLIT_BYTES), 1)
    # A block that has an SM to itself needs more warps to keep as many loads in flight.
    warps = 16 if sms_per_block and rows * layout.shape.n <= 32 else 8
    # Where warps abound, each takes two k-tiles, to spread what it costs to start one.
    abound = (
        n is None or n * layout.usual_k_tiles >= _AMPLE_WARPS * chip.sm_count * layout.warp_columns
    )
    k_tiles = layout.usual_k_tiles // max(splits, 1 + abound)
    warps = _warps(min(warps, max(k_tiles, 1)), max_threads)
    # Where they are few, each must keep more of its weights in flight.
    are_few = n and ceildiv(n, layout.warp_columns) * warps * splits < _AMPLE_WARPS * chip.sm_count
    has_room = rows <= NARROW_ROWS and layout.words <= _MOST_PREFETCHED_WORDS
    has_more = layout.linear.usual_depth // layout.tile_k > warps * splits
    stages = 2 if are_few and has_room and has_more else 1
    return ShortQueryConfig(rows, warps, splits, layout.column_groups, stages)


def is_worth_streaming(layout: WarpLayout, chip: Chip) -> bool:
    """Whether a few rows are better served by the GEMM.

    Its stream-K takes a second launch, and it has too few warps to wait for many small loads.
    """
    if sum(fetch.size < 4 for fetch in layout.fetches) > _MOST_SMALL_FETCHES:
        return False
    n = tir.constant(layout.linear.n.extent)
    least = _MIN_STREAM_BYTES * chip.sm_count
    return n is None or ceildiv(n, layout.warp_columns) * _warp_bytes(layout) >= least


def most_rows_without_int8(layout: WarpLayout, chip: Chip) -> int:
    """Up to here, int8 saves less than its first kernel costs, or memory bounds the GEMM."""
    weights = int(layout.linear.n.extent) * layout.linear.usual_depth
    rows = max(_MIN_INT8_MACS * chip.sm_count // weights, _BUSY_ROWS // 2)
    return 1 << rows.bit_length() - 1


def gemm_config(
    layout: WarpLayout,
    max_rows: int | None,
    chip: Chip,
    max_threads: int,
    stream_k: str,
    sms: SmCount,
) -> GemmConfig:
    """The config for up to `max_rows` rows, or for any number: the best that fits the chip."""
    budget = min(chip.max_shared_bytes, PORTABLE_SHARED_BYTES)
    asynchronous = chip.arch >= 80
    is_busy = max_rows is None or max_rows > _BUSY_ROWS // 2
    runs = chip.is_geforce and is_busy and _sums_in_float16(layout)
    int8 = layout.operands.x == "int8" and not layout.linear.is_integer
    is_narrow = (tir.constant(layout.linear.n.extent) or _NARROW_N) < _NARROW_N
    heights = ROW_TILES[:-1] if is_narrow else ROW_TILES
    configs = [
        GemmConfig(rows, _warps(warps, max_threads), 2, asynchronous, stream_k, sms, runs, int8)
        for warps in _warp_counts(layout)
        for rows in heights
    ]
    if not (fitting := [it for it in configs if it.fits(layout, budget, max_threads)]):
        needed = 2 * min(config.stage_bytes(layout) for config in configs)
        raise Refusal(f"its tiles need {needed} bytes of shared memory, of {budget} available")
    best = min(fitting, key=lambda config: _cost(config, max_rows))
    stages = budget // best.stage_bytes(layout)
    return replace(best, stages=min(stages, _MAX_STAGES if asynchronous else 2))


def _narrowed(layout: WarpLayout, n: int, chip: Chip, waves: int) -> WarpLayout:
    """The widest warp that gives enough blocks, while K fills it and its loads span 64 bytes."""
    main = layout.linear.weights.main_source
    group_bytes = layout.shape.n // (main.n_step or 1) * tir.bits_of(main.dtype) // 8
    for column_groups in COLUMN_GROUPS[1:]:
        narrower = layout.narrowed(column_groups)
        is_coalesced = layout.linear.weights.layout == "NK" or column_groups * group_bytes >= 64
        has_enough = n >= waves * chip.sm_count * layout.warp_columns
        if has_enough or not is_coalesced or layout.linear.usual_depth < narrower.tile_k:
            break
        layout = narrower
    return layout


def _is_in_whole_words(fetch: Fetch) -> bool:
    shape = fetch.source.load.source.shape
    row = (tir.constant(shape[-1]) if shape else None) or 1
    return row * tir.bits_of(fetch.source.dtype) % 32 == 0


def _warp_bytes(layout: WarpLayout) -> int:
    """The stored weights of one warp's columns."""
    return layout.usual_k_tiles * WARP_SIZE * sum(fetch.size for fetch in layout.fetches)


def _sums_in_float16(layout: WarpLayout) -> bool:
    """Whether the function is written so, which stock then does over all of K."""
    return tir.dtype_of(layout.linear.total) == layout.operands.x == "float16"


def _cost(config: GemmConfig, max_rows: int | None) -> float:
    """Every tile of rows dequantizes the weights again, which costs about as much as 32 rows.

    A scheduler with one warp is taken to idle for a fifth of the time.
    """
    tiles = 1 / config.tile_m if max_rows is None else ceildiv(max_rows, config.tile_m)
    is_short = max_rows is not None and max_rows <= tiles * config.short_m
    rows = config.short_m if is_short else config.tile_m
    return tiles * (rows + 32) * (1 if config.warps >= 8 else 1.25)


def _tallest_tile(layout: WarpLayout, config: GemmConfig) -> int:
    """128 sums in a lane leave registers only for one level of sums and simple formats."""
    weights, format = layout.linear.weights, held_format(layout)
    if not config.copies_asynchronously:  # Each word then waits in a second register.
        is_light = (
            layout.words <= 20 and len(weights.sources) <= 2 and not (format and format.table)
        )
    else:
        # Blocks that hold their own scales spill a few words, but dequantize half as often.
        has_one_array = len({source.load.source for source in weights.sources}) == 1
        is_light = layout.words <= (48 if has_one_array and weights.dtype == "float16" else 24)
    is_simple = isinstance(weights.value, tir.Load) or (format and is_light and not weights.lookups)
    has_two_levels = config.float16_runs or layout.operands.x == "float32"
    return (128 if is_simple and not has_two_levels else 64) * 4 // layout.shape.n


def _warp_counts(layout: WarpLayout) -> tuple[int, ...]:
    """Two warps for each of an SM's schedulers, unless so wide a tile wastes many columns."""
    n, wide = tir.constant(layout.linear.n.extent), 8 * layout.warp_columns
    wastes = n is not None and -n % wide > n // 8
    return (4,) if wastes else (8, 4)


def _warps(wanted: int, max_threads: int) -> int:
    if max_threads < WARP_SIZE:
        raise Refusal(f"it needs {WARP_SIZE} threads per block, of {max_threads} available")
    return min(wanted, max_threads // WARP_SIZE)
