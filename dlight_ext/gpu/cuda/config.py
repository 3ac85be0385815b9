"""The choices that the CUDA kernels leave open, and their defaults."""

from dataclasses import dataclass, replace

from dlight_ext import tir
from dlight_ext.gpu.building import ceildiv
from dlight_ext.gpu.cuda.chips import Chip
from dlight_ext.gpu.cuda.pieces import WARP_SIZE, WarpLayout
from dlight_ext.gpu.pieces import VECTOR_BYTES, Fetch
from dlight_ext.patterns import Refusal

# Code for sm_80 also runs on sm_86 and sm_89, which have this much.
PORTABLE_SHARED_BYTES = 99 * 1024
# Below this many bytes of weights per block, a second launch costs more than splitting K saves.
_MIN_SPLIT_BYTES = 32 * 1024
_STATIC_SHARED_BYTES = 48 * 1024
_MAX_STAGES = 4
ROW_TILES = (32, 64, 128)


@dataclass(frozen=True)
class ShortQueryConfig:
    """Up to `rows` rows. K is shared among the `warps` of a block, and among `splits` blocks."""

    rows: int
    warps: int
    splits: int

    def __str__(self) -> str:
        return f"{self.warps} warps, K in {self.splits}"

    def variations(self, layout: WarpLayout, max_threads: int) -> list["ShortQueryConfig"]:
        """Itself, then those that differ in one choice and fit the chip."""
        found = [self, *(replace(self, warps=warps) for warps in (4, 8, 16))]
        if layout.linear.n.size is not None:
            found += [replace(self, splits=splits) for splits in (1, 2, 4)]
        sums_bytes = 4 * self.rows * layout.warp_columns
        most_warps = min(max_threads // WARP_SIZE, _STATIC_SHARED_BYTES // sums_bytes)
        return [each for each in dict.fromkeys(found) if each.warps <= most_warps]


@dataclass(frozen=True)
class GemmConfig:
    """Tiles of `rows` rows, by `warps` warps side by side, with `stages` K iterations in flight."""

    rows: int
    warps: int
    stages: int
    copies_asynchronously: bool
    stream_k: str
    sm_count: int

    def __str__(self) -> str:
        stream_k = "" if self.stream_k == "auto" else f", stream-K {self.stream_k}"
        return f"{self.rows}-row tiles, {self.warps} warps, {self.stages} stages{stream_k}"

    @property
    def threads(self) -> int:
        return self.warps * WARP_SIZE

    def staged(self, layout: WarpLayout) -> list[Fetch]:
        """The loads of weights that go through shared memory: those that cp.async can do."""
        return [fetch for fetch in layout.fetches if self.copies_asynchronously and fetch.size >= 4]

    def stage_bytes(self, layout: WarpLayout) -> int:
        weights = self.threads * sum(fetch.size for fetch in self.staged(layout))
        return self.rows * layout.round_depth // layout.chunk * VECTOR_BYTES + weights

    def variations(self, layout: WarpLayout, chip: Chip, max_threads: int) -> list["GemmConfig"]:
        """Itself, then those that differ in one choice and fit the chip."""
        found = [self, *(replace(self, warps=warps) for warps in (4, 8))]
        found += [replace(self, stages=stages) for stages in (2, 3, 4)]
        found += [replace(self, rows=rows) for rows in ROW_TILES if rows <= _tallest_tile(layout)]
        found += [replace(self, stream_k=mode) for mode in ("off", "on")]
        return [
            each
            for each in dict.fromkeys(found)
            if each.threads <= max_threads
            and each.stages * each.stage_bytes(layout) <= chip.max_shared_bytes
        ]


def short_query_config(
    layout: WarpLayout, rows: int, chip: Chip, max_threads: int
) -> ShortQueryConfig:
    n = tir.constant(layout.linear.n.extent)
    # A symbolic N is an lm_head's, whose columns fill any GPU.
    sms_per_block = 0 if n is None else chip.sm_count // ceildiv(n, layout.warp_columns)
    block_bytes = layout.rounds * WARP_SIZE * sum(fetch.size for fetch in layout.fetches)
    splits = max(min(sms_per_block, block_bytes // _MIN_SPLIT_BYTES), 1)
    # A block that has an SM to itself needs more warps to keep as many loads in flight.
    warps = 16 if sms_per_block and rows * layout.piece.columns <= 32 else 8
    return ShortQueryConfig(
        rows, _warps(min(warps, max(layout.rounds // splits, 1)), max_threads), splits
    )


def gemm_config(
    layout: WarpLayout, max_rows: int | None, chip: Chip, max_threads: int, stream_k: str
) -> GemmConfig:
    """The config for up to `max_rows` rows, or for any number: the best that fits the chip."""
    budget = min(chip.max_shared_bytes, PORTABLE_SHARED_BYTES)
    asynchronous = chip.arch >= 80
    for rows in sorted(ROW_TILES, key=lambda rows: _cost_of_rows(rows, max_rows)):
        if rows > _tallest_tile(layout):
            continue
        for warps in _warp_counts(layout, max_rows):
            warps = _warps(warps, max_threads)
            config = GemmConfig(rows, warps, 2, asynchronous, stream_k, chip.sm_count)
            stages = budget // config.stage_bytes(layout)
            if stages >= 2:
                return replace(config, stages=min(stages, _MAX_STAGES if asynchronous else 2))
    needed = 2 * config.stage_bytes(layout)
    raise Refusal(f"its tiles need {needed} bytes of shared memory, of {budget} available")


def _cost_of_rows(rows: int, max_rows: int | None) -> float:
    """Every tile of rows decodes the weights again, which costs about as much as 16 rows."""
    tiles = 1 / rows if max_rows is None else ceildiv(max_rows, rows)
    return tiles * (rows + 16)


def _tallest_tile(layout: WarpLayout) -> int:
    """128 sums in a lane leave no registers for decoding: that spills."""
    needs_decoding = not isinstance(layout.linear.weights.value, tir.Load)
    return (64 if needs_decoding else 128) * 4 // layout.piece.columns


def _warp_counts(layout: WarpLayout, max_rows: int | None) -> tuple[int, ...]:
    """Wide tiles reuse more of the activations, but make larger partial tiles and waste more."""
    n, wide = tir.constant(layout.linear.n.extent), 8 * layout.warp_columns
    wastes = n is not None and -n % wide > n // 8
    return (4,) if wastes or (max_rows is not None and max_rows <= 64) else (8, 4)


def _warps(wanted: int, max_threads: int) -> int:
    if max_threads < WARP_SIZE:
        raise Refusal(f"it needs {WARP_SIZE} threads per block, of {max_threads} available")
    return min(wanted, max_threads // WARP_SIZE)
