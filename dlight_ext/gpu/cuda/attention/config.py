"""The choices that the attention kernel leaves open, and their defaults."""

from dataclasses import dataclass, replace

from dlight_ext import tir
from dlight_ext.gpu.building import ceildiv
from dlight_ext.gpu.cuda.chips import Chip
from dlight_ext.gpu.cuda.config import PORTABLE_SHARED_BYTES
from dlight_ext.gpu.cuda.layout import WARP_SIZE
from dlight_ext.patterns import Attention, Refusal

# The rows of one mma, and the depth of its sums.
MMA_SIDE = 16
# The elements of 16 bytes: one copy, and one row of a matrix that ldmatrix reads.
VECTOR = 8
ELEMENT_BYTES = 2
_LARGEST_HEAD = 512
# The most columns of the values for which a lane has registers.
_WIDEST_SLICE = 256
# For a lane's outputs, and twice for its scores. With more, the rest of the kernel spills.
_MOST_REGISTERS = 208
# With one stage, whose addresses are constants, its scores count once. Above the first of these,
# ptxas may spill a few words.
_SAFE_REGISTERS_OF_ONE_STAGE, _MOST_REGISTERS_OF_ONE_STAGE = 176, 192
_LONGEST_TILE = 64
# With less, a chip's tensor cores are also too slow for reads of shared memory to hold them up.
_AMPLE_SHARED_BYTES = 128 * 1024
# What the driver adds to each block's shared memory.
_RESERVED_BYTES = 1024
# As many as an SM has registers for.
_WARPS_PER_SM = 8
# A decode waits for memory alone, and needs this many blocks on an SM to keep it busy.
_DECODING_BLOCKS = 4
# These give each SM of a large card a tile of 128.
_MANY_ROWS = 128 * 128


@dataclass(frozen=True)
class AttentionConfig:
    """A block of `warps` takes `warp_rows` rows each, and `keys` keys at a time from `stages`.

    In a single stage, keys and values take turns: each is copied while the other is used.
    Keys are split among blocks until each SM has `blocks_per_sm`. With 0, they never are. Wide
    values are cut into `slices` of columns, whose blocks each compute the scores again.
    """

    warps: int
    warp_rows: int
    keys: int
    stages: int
    blocks_per_sm: int
    slices: int = 1

    def __str__(self) -> str:
        split = f"split to {self.blocks_per_sm} per SM" if self.blocks_per_sm else "no split"
        split += f", {self.slices} slices" * (self.slices > 1)
        stages = f"{self.stages} stage{'s' * (self.stages > 1)}"
        return f"{self.rows}x{self.keys} tiles, {self.warps} warps, {stages}, {split}"

    @property
    def rows(self) -> int:
        return self.warps * self.warp_rows

    @property
    def threads(self) -> int:
        return self.warps * WARP_SIZE

    def value_columns(self, attention: Attention) -> int:
        """Of one block. The last slice may reach past the head."""
        return padded(ceildiv(attention.value_dim, self.slices))

    def stage_size(self, attention: Attention) -> int:
        return self.keys * (pitch(attention.head_dim) + pitch(self.value_columns(attention)))

    def shared_size(self, attention: Attention) -> int:
        """In elements: the queries, then the stages."""
        return self.rows * pitch(attention.head_dim) + self.stages * self.stage_size(attention)

    def shared_bytes(self, attention: Attention) -> int:
        return self.shared_size(attention) * ELEMENT_BYTES

    def registers(self, attention: Attention) -> int:
        scores = self.keys * min(self.stages, 2)
        return self.warp_rows * (self.value_columns(attention) + scores) // WARP_SIZE

    def lengthened(self) -> "AttentionConfig":
        """From two stages, one of twice the keys in the same memory."""
        return replace(self, keys=2 * self.keys, stages=1)

    def fits(self, attention: Attention, chip: Chip, max_threads: int) -> bool:
        most = _MOST_REGISTERS if self.stages > 1 else _MOST_REGISTERS_OF_ONE_STAGE
        has_room = self.shared_bytes(attention) <= chip.max_shared_bytes
        return has_room and self.threads <= max_threads and self.registers(attention) <= most


def padded(dim: int) -> int:
    """To whole mmas. Shared memory holds zeros past a head's end."""
    return ceildiv(dim, MMA_SIDE) * MMA_SIDE


def pitch(dim: int) -> int:
    """Of rows in shared memory. An odd number of vectors puts any eight rows in different banks."""
    return padded(dim) + VECTOR


def default_config(attention: Attention, chip: Chip, max_threads: int) -> AttentionConfig:
    """The first that fits, from the fastest down."""
    _check(attention, chip)
    portable = replace(chip, max_shared_bytes=min(chip.max_shared_bytes, PORTABLE_SHARED_BYTES))
    fewest = ceildiv(attention.value_dim, _WIDEST_SLICE)
    for slices in (fewest, 2 * fewest):
        tiles = (AttentionConfig(*it, 2, 0, slices) for it in _tiles(attention, chip))
        fitting = [
            replace(config, blocks_per_sm=_resident_blocks(config, attention, chip))
            for config in tiles
            if config.fits(attention, portable, max_threads)
        ]
        if fitting:
            break
    else:
        raise Refusal(
            f"no tile of its attention fits {max_threads} threads and "
            f"{portable.max_shared_bytes} bytes of shared memory"
        )
    if attention.kind == "dense":
        fitting = [replace(config, blocks_per_sm=0) for config in fitting]
    if attention.kind == "paged decode":
        return fitting[-1] if fitting[0].blocks_per_sm < _DECODING_BLOCKS else fitting[0]
    longer = fitting[0].lengthened()
    return longer if _suits_one_stage(longer, attention, chip) else fitting[0]


def variations(
    config: AttentionConfig, attention: Attention, chip: Chip, max_threads: int
) -> list[AttentionConfig]:
    """What fits the chip and is worth timing.

    That is the config, its form in two stages, and those that differ from that in one choice.
    """
    found = [config]
    if config.stages == 1:
        found += [replace(config, blocks_per_sm=count) for count in (0, 2 * config.blocks_per_sm)]
        config = replace(config, keys=config.keys // 2, stages=2)
        found.append(config)
    found += [replace(config, keys=keys) for keys in (16, 32, 64)]
    found += [replace(config, stages=stages) for stages in (2, 3)]
    found += [replace(config, blocks_per_sm=count) for count in (0, 2 * config.blocks_per_sm)]
    if attention.kind != "paged decode":
        found += [replace(config, warps=warps) for warps in (4, 8)]
        found += [replace(config, warp_rows=rows) for rows in (16, 32)]
        found += [config.lengthened()] * (config.stages == 2)
    return [each for each in dict.fromkeys(found) if each.fits(attention, chip, max_threads)]


def _suits_one_stage(config: AttentionConfig, attention: Attention, chip: Chip) -> bool:
    # Turing's copies do not go on by themselves, and bfloat16's second term needs the registers.
    if chip.arch < 80 or attention.dtype != "float16" or config.keys > _LONGEST_TILE:
        return False
    if attention.sm_scale is None:
        return False
    # The commonest head takes every register, yet in groups and before Hopper it spills none.
    is_usual = attention.head_dim == attention.value_dim == 128 and attention.group > 1
    is_safe = config.registers(attention) <= _SAFE_REGISTERS_OF_ONE_STAGE
    return is_safe or (is_usual and chip.arch < 90)


def _tiles(attention: Attention, chip: Chip) -> list[tuple[int, int, int]]:
    """Warps, the rows of each, and keys."""
    one_warp = [(1, 16, 32), (1, 16, 16)]
    if attention.kind == "paged decode":
        return one_warp
    # A mask or a bias needs registers, and a small call that is not split needs more blocks.
    is_small = (tir.constant(attention.token_count) or _MANY_ROWS) < _MANY_ROWS
    if attention.sm_scale is None or is_small:
        return [(4, 16, 64), (4, 16, 32), (4, 16, 16), (2, 16, 16), *one_warp]
    # A warp with 32 rows reads each key from shared memory half as often.
    tall = [(4, 32, 64), (4, 32, 32)] if chip.max_shared_bytes >= _AMPLE_SHARED_BYTES else []
    return [*tall, (8, 16, 64), (8, 16, 32), (4, 16, 32), (4, 16, 16), (2, 16, 16), *one_warp]


def _resident_blocks(config: AttentionConfig, attention: Attention, chip: Chip) -> int:
    each = config.shared_bytes(attention) + _RESERVED_BYTES
    return min((chip.max_shared_bytes + _RESERVED_BYTES) // each, _WARPS_PER_SM // config.warps)


def _check(attention: Attention, chip: Chip) -> None:
    least_arch = 80 if attention.dtype == "bfloat16" else 75
    if chip.arch < least_arch:
        raise Refusal(f"attention in {attention.dtype} needs the tensor cores of sm_{least_arch}")
    for dim in (attention.head_dim, attention.value_dim):
        if dim % VECTOR or dim > _LARGEST_HEAD:
            raise Refusal(
                f"its head size is {dim}, and ours are multiples of {VECTOR} up to {_LARGEST_HEAD}"
            )
