"""The choices that the wgmma GEMM leaves open, their defaults, and from where it pays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dlight_ext import tir
from dlight_ext.gpu.building import ceildiv
from dlight_ext.gpu.cuda.chips import Chip, SmCount
from dlight_ext.gpu.cuda.hopper.instructions import WARPGROUP
from dlight_ext.gpu.cuda.layout import QUAD_LANES, WarpLayout
from dlight_ext.gpu.cuda.stream_k import Costs
from dlight_ext.gpu.layout import Fetch, fragment_for
from dlight_ext.patterns import Linear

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
# bytes a cycle, and from 85% and 55% of 2048 multiply-adds.
MACS_PER_BYTE, _MMA_SYNC_MACS_PER_BYTE = 120, 78
# Packing reads and writes 2 bytes of each activation, in the L2 cache, which is twice as fast.
_PACKING_BYTES = 2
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

    def __str__(self) -> str:
        stream_k = "" if self.stream_k == "auto" else f", stream-K {self.stream_k}"
        return f"wgmma, {self.tile_m}-row tiles, {self.stages} stages{stream_k}"

    @property
    def tile_n(self) -> int:
        return _TILE_RESULTS // self.tile_m


def layout_for(linear: Linear, tile_m: int) -> WarpLayout:
    columns = _TILE_RESULTS // tile_m // (CONSUMERS // QUAD_LANES)
    return WarpLayout(linear, replace(fragment_for(linear.weights), n=columns))


def staged(layout: WarpLayout) -> list[Fetch]:
    """The loads that cp.async can do. The widest come first, which keeps each aligned."""
    return sorted((it for it in layout.fetches if it.size >= 4), key=lambda it: -it.size)


def stage_bytes(layout: WarpLayout, tile_m: int) -> int:
    return 2 * tile_m * layout.tile_k + CONSUMERS * sum(it.size for it in staged(layout))


def wgmma_configs(linear: Linear, chip: Chip, stream_k: str, sms: SmCount) -> list[WgmmaConfig]:
    """For each height of tile that fits the chip, with as many stages as do."""
    found = []
    for tile_m in ROW_TILES:
        layout = layout_for(linear, tile_m)
        stages = chip.max_shared_bytes // (stage_bytes(layout, tile_m) + BARRIER_BYTES)
        prefetched = len(layout.fetches) - len(staged(layout))
        if stages >= 2 and layout.words + prefetched <= _MOST_HELD_WORDS:
            found.append(WgmmaConfig(tile_m, min(stages, _MOST_STAGES), stream_k, sms))
    return found


def best_config(configs: Sequence[WgmmaConfig], n: int | None, rows: int | None) -> WgmmaConfig:
    """The one whose tiles pad the least, or else the tallest, which dequantizes least often."""

    def cost(config: WgmmaConfig) -> tuple[int, int]:
        area = _padded(rows, config.tile_m) * _padded(n, config.tile_n)
        return area, -config.tile_m

    return min(configs, key=cost)


def handover(linear: Linear, configs: Sequence[WgmmaConfig], chip: Chip) -> int | None:
    """The rows above which it saves more time on mma.sync than packing the activations takes."""
    main = linear.weights.main_source.load.source
    copied = staged(layout_for(linear, configs[0].tile_m))
    if not any(fetch.source.load.source.same_as(main) for fetch in copied):
        return None  # Consumers that load all their own weights would mostly wait for them.
    n = tir.constant(linear.n.extent) or _LM_HEAD_COLUMNS
    for rows in _HANDOVERS:
        config = best_config(configs, n, 2 * rows)
        saved = n / _MMA_SYNC_MACS_PER_BYTE - _padded(n, config.tile_n) / MACS_PER_BYTE
        in_all = (saved - _PACKING_BYTES) * rows * linear.usual_depth
        if config.tile_m <= 2 * rows and in_all > Costs.launch * chip.sm_count:
            return rows
    return None


def _padded(size: int | None, tile: int) -> int:
    return 1 if size is None else ceildiv(size, tile) * tile
