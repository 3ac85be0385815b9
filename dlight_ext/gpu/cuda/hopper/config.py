"""The choices that the wgmma GEMM leaves open, their defaults, and from where it pays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dlight_ext import tir
from dlight_ext.gpu.building import ceildiv
from dlight_ext.gpu.cuda.chips import Chip, SmCount
from dlight_ext.gpu.cuda.hopper.instructions import WARPGROUP
from dlight_ext.gpu.cuda.layout import QUAD_LANES, WarpLayout
from dlight_ext.gpu.cuda.stream_k import Costs
from dlight_ext.gpu.layout import WORD_BYTES, Fetch
from dlight_ext.patterns.weights import FLOAT8S

CONSUMERS = 2 * WARPGROUP
THREADS = WARPGROUP + CONSUMERS
# They add up to the 3 x 168 that the block starts with. With more, `setmaxnreg` would never return.
PRODUCER_REGISTERS, CONSUMER_REGISTERS = 40, 232
# Up to here, reading and dequantizing the weights bound a GEMM, and not its tensor cores.
FEW_ROWS = 64
ROW_TILES = (128, 256)
# Up to here, the taller tiles could be half padding.
SHORT_TILE_ROWS = 384
# A stage's two mbarriers.
BARRIER_BYTES = 16
# An H100's SM does this many multiply-adds in the time that it moves a byte: estimates, from 14.5
# bytes a cycle, from 85% and 55% of 2048 multiply-adds, and in float8 from 70% of 4096.
_MACS_PER_BYTE, _MMA_SYNC_MACS_PER_BYTE, _FLOAT8_MACS_PER_BYTE = 120, 78, 200
_TILE_RESULTS = 128 * CONSUMERS
_MOST_STAGES = 8
# The stored weights that a consumer has registers for, beside its sums and two groups of operands.
_MOST_HELD_WORDS = 48
# A kernel for more rows than a chunk of a prompt has would only lengthen the build.
_HANDOVERS = (FEW_ROWS, 128, 256, 512, 1024)
# What a symbolic N is taken to be.
_LM_HEAD_COLUMNS = 32768


@dataclass(frozen=True)
class WgmmaConfig:
    """Tiles of `tile_m` rows, and as many columns as give a consumer 128 sums."""

    tile_m: int
    stages: int
    stream_k: str
    sms: SmCount
    float8: bool = False

    def __str__(self) -> str:
        stream_k = "" if self.stream_k == "auto" else f", stream-K {self.stream_k}"
        name = "float8 " * self.float8 + "wgmma"
        return f"{name}, {self.tile_m}-row tiles, {self.stages} stages{stream_k}"

    @property
    def tile_n(self) -> int:
        return _TILE_RESULTS // self.tile_m


def layout_for(layout: WarpLayout, tile_m: int) -> WarpLayout:
    """With as many columns as tiles of this height give a lane."""
    columns = _TILE_RESULTS // tile_m // (CONSUMERS // QUAD_LANES)
    return type(layout)(layout.linear, replace(layout.shape, n=columns), operands=layout.operands)


def macs_per_byte(layout: WarpLayout) -> int:
    return _FLOAT8_MACS_PER_BYTE if _is_float8(layout) else _MACS_PER_BYTE


def row_words(layout: WarpLayout) -> int:
    """Of one k-tile of the activations, with any scale."""
    return layout.tile_k * tir.bits_of(layout.operands.x) // 32 + layout.operands.row_scales


def staged(layout: WarpLayout) -> list[Fetch]:
    """The loads that cp.async can do. The widest come first, which keeps each aligned."""
    return sorted((it for it in layout.fetches if it.size >= 4), key=lambda it: -it.size)


def stage_bytes(layout: WarpLayout, tile_m: int) -> int:
    weights = CONSUMERS * sum(it.size for it in staged(layout))
    return tile_m * row_words(layout) * WORD_BYTES + weights


def wgmma_configs(base: WarpLayout, chip: Chip, stream_k: str, sms: SmCount) -> list[WgmmaConfig]:
    """For each height of tile that fits the chip, with as many stages as do."""
    found, float8 = [], _is_float8(base)
    for tile_m in ROW_TILES:
        layout = layout_for(base, tile_m)
        stages = chip.max_shared_bytes // (stage_bytes(layout, tile_m) + BARRIER_BYTES)
        prefetched = len(layout.fetches) - len(staged(layout))
        if stages >= 2 and layout.words + prefetched <= _MOST_HELD_WORDS:
            found.append(WgmmaConfig(tile_m, min(stages, _MOST_STAGES), stream_k, sms, float8))
    return found


def best_config(configs: Sequence[WgmmaConfig], n: int | None, rows: int | None) -> WgmmaConfig:
    """The one whose tiles pad the least, or else the tallest, which dequantizes least often."""

    def cost(config: WgmmaConfig) -> tuple[int, int]:
        area = _padded(rows, config.tile_m) * _padded(n, config.tile_n)
        return area, -config.tile_m

    return min(configs, key=cost)


def handover(layout: WarpLayout, configs: Sequence[WgmmaConfig], chip: Chip) -> int | None:
    """The rows above which it saves more time on mma.sync than packing the activations takes."""
    linear = layout.linear
    main = linear.weights.main_source.load.source
    copied = staged(layout_for(layout, configs[0].tile_m))
    if not any(fetch.source.load.source.same_as(main) for fetch in copied):
        return None  # Consumers that load all their own weights would mostly wait for them.
    n = tir.constant(linear.n.extent) or _LM_HEAD_COLUMNS
    # Packing reads and writes each activation, in the L2 cache, which is twice as fast.
    packing = tir.bits_of(layout.operands.x) // 8
    for rows in _HANDOVERS:
        config = best_config(configs, n, 2 * rows)
        saved = n / _MMA_SYNC_MACS_PER_BYTE - _padded(n, config.tile_n) / macs_per_byte(layout)
        in_all = (saved - packing) * rows * linear.usual_depth
        if config.tile_m <= 2 * rows and in_all > Costs.launch * chip.sm_count:
            return rows
    return None


def _is_float8(layout: WarpLayout) -> bool:
    return layout.operands.x in FLOAT8S


def _padded(size: int | None, tile: int) -> int:
    return 1 if size is None else ceildiv(size, tile) * tile
