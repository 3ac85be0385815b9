"""The choices that Adreno's attention kernels leave open, and their defaults."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from dlight_ext.gpu.building import ceildiv
from dlight_ext.patterns import Attention, Refusal

# The elements of a query or a key that one thread loads at once.
CHUNK = 8
# The keys of one pass through the loop over the values.
VALUE_STEP = 4
_PREFILL_TILE_K = 2 * CHUNK
_THREADS = (128, 64, 32)
_THREADS_X = (8, 16, 32, 64)
# A thread's outputs. With more than the first an Adreno 660 spills, and than the second a 750.
_USUAL_SUMS, _MOST_SUMS = 32, 96
_PREFILL_ROWS, _PREFILL_KEYS = 4, 4
_LEAN_ROWS, _LEAN_KEYS = 4, 2
_BEST_COLUMNS = 8
_MOST_DECODE_ROWS = 16
# A few for each of an Adreno's cores, of which the largest have 12.
_DECODE_WORK_GROUPS = 32


@dataclass(frozen=True)
class Tiling:
    """A thread has the scores of `rows` rows for `keys` keys, and a few columns of those rows.

    The threads along x share their rows.
    """

    rows: int
    keys: int
    threads_x: int
    threads_y: int

    def __str__(self) -> str:
        return f"{self.rows}x{self.keys} scores, {self.threads_x}x{self.threads_y} threads"

    @property
    def threads(self) -> int:
        return self.threads_x * self.threads_y

    @property
    def tile_m(self) -> int:
        return self.rows * self.threads_y

    @property
    def tile_n(self) -> int:
        return self.keys * self.threads_x

    @property
    def workspace(self) -> int:
        """The floats of local memory through which the threads exchange things, each in turn."""
        return self.tile_m * self.tile_n


@dataclass(frozen=True)
class PrefillConfig(Tiling):
    """The threads along y share their keys. Queries and keys come in k-tiles of `tile_k`."""

    tile_k: int

    def __str__(self) -> str:
        return f"{super().__str__()}, {self.tile_k} deep"

    @property
    def workspace(self) -> int:
        return max(self.tile_k * (self.tile_m + self.tile_n), self.threads * self.rows)


@dataclass(frozen=True)
class DecodeConfig(Tiling):
    """The threads along y share their rows. Keys are split until there are `work_groups`."""

    work_groups: int

    def __str__(self) -> str:
        return f"{super().__str__()}, {self.work_groups} work-groups"

    @property
    def workspace(self) -> int:
        """At the end, each thread passes on one vector of its outputs at a time."""
        return max(super().workspace, self.threads * CHUNK)


Config: TypeAlias = PrefillConfig | DecodeConfig


def default_config(
    attention: Attention, max_threads: int, max_local_bytes: int, lean: bool = False
) -> Config:
    """A `lean` one is for a thread that has 64 registers."""
    if attention.head_dim % CHUNK or attention.value_dim % CHUNK:
        raise Refusal(f"its head size is not a multiple of {CHUNK}")
    for config in _by_preference(attention, lean):
        if _fits(attention, config, max_threads, max_local_bytes):
            return config
    raise Refusal(
        f"no tile of its heads fits in {max_threads} threads, their registers and "
        f"{max_local_bytes} bytes of local memory"
    )


def variations(
    attention: Attention, config: Config, max_threads: int, max_local_bytes: int
) -> list[Config]:
    """The config, then those that fit with half or twice of one thing."""
    x, y = config.threads_x, config.threads_y
    found = [config, replace(config, threads_x=x // 2, threads_y=y * 2)]
    found.append(replace(config, threads_x=x * 2, threads_y=y // 2))
    own = ("work_groups",) if isinstance(config, DecodeConfig) else ("rows", "tile_k")
    for name in ("keys", "threads_y", *own):
        size = getattr(config, name)
        found += [replace(config, **{name: other}) for other in (size * 2, size // 2) if other]
    return [it for it in found if _fits(attention, it, max_threads, max_local_bytes)]


def for_rope(config: PrefillConfig) -> PrefillConfig:
    """Fewer keys leave registers to rotate them in."""
    return replace(config, keys=max(config.keys // 2, 1))


def for_few_tokens(config: PrefillConfig) -> PrefillConfig:
    """A tile of 4 rows, if that needs no more threads and no more local memory."""
    short = PrefillConfig(1, _PREFILL_KEYS, 16, 4, CHUNK)
    needs = [it.workspace + it.tile_n for it in (short, config)]
    return short if short.threads <= config.threads and needs[0] <= needs[1] else config


def local_bytes(attention: Attention, config: Config) -> int:
    """With RoPE's frequencies, the rows' maxima and rescales, and the values' addresses."""
    words = config.workspace + 2 * config.tile_m + attention.head_dim
    if isinstance(config, DecodeConfig):
        return 4 * (words + config.threads_y * config.tile_n + config.rows * attention.head_dim)
    return 4 * (words + config.tile_n + 2 * config.tile_m)  # and the mask


def _by_preference(attention: Attention, lean: bool) -> Iterator[Config]:
    def across(rows: int) -> list[int]:
        def badness(threads_x: int) -> tuple[bool, bool, int]:
            columns = ceildiv(attention.value_dim, threads_x)
            is_crowded = rows * columns > _USUAL_SUMS
            return is_crowded, attention.value_dim % threads_x > 0, abs(columns - _BEST_COLUMNS)

        return sorted(_THREADS_X, key=badness)

    if not attention.is_decode:
        rows, most_keys = (_LEAN_ROWS, _LEAN_KEYS) if lean else (_PREFILL_ROWS, _PREFILL_KEYS)
        for threads, keys in itertools.product(_THREADS, (most_keys, most_keys // 2)):
            for x in across(rows):
                yield PrefillConfig(rows, min(keys, threads // x), x, threads // x, _PREFILL_TILE_K)
        return
    # Each tile of a group's heads reads the keys and values again.
    most_rows = _LEAN_ROWS if lean else _MOST_DECODE_ROWS
    for tiles in range(-(-attention.group // most_rows), attention.group + 1):
        rows = -(-attention.group // tiles)
        for threads in _THREADS:
            for keys in (2, 1) if rows <= _LEAN_ROWS else (1,):
                for x in across(rows):
                    yield DecodeConfig(rows, keys, x, threads // x, _DECODE_WORK_GROUPS)


def _fits(attention: Attention, config: Config, max_threads: int, max_local_bytes: int) -> bool:
    columns = ceildiv(attention.value_dim, config.threads_x)
    if config.threads_x < max(config.rows, VALUE_STEP):
        return False
    if isinstance(config, PrefillConfig) and config.tile_k % CHUNK:
        return False
    return (
        0 < config.threads <= max_threads
        and config.rows * columns <= _MOST_SUMS
        and local_bytes(attention, config) <= max_local_bytes
    )
