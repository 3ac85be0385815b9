"""How a GEMM's tiles, of `steps` K iterations each, are shared among blocks.

Every function takes Python integers or TIR expressions, so the tests check the very arithmetic
that the kernels run.
"""

from collections.abc import Callable
from dataclasses import dataclass

from dlight_ext.gpu.building import Index, divide, maximum, minimum, select

# Adding up the partial tiles is taken to cost as much as this many K iterations.
FIX_UP_STEPS = 4
# From this many K iterations per SM, an even split always keeps the SMs 90% busy.
ENOUGH_STEPS = 9
# A block's share is no longer than a tile, so it touches at most two.
STREAMED_SEGMENTS = 2

# Names a value, so that an expression is computed once instead of growing with each use.
Keep = Callable[[str, Index], Index]


def as_is(name: str, value: Index) -> Index:
    return value


@dataclass(frozen=True, eq=False)
class Partition:
    """Each block does `waves` whole tiles, and then its share of the `streamed` tiles' turns.

    A tile's turns are one that stands for starting and storing it, and then its steps. So a block
    that enters a second tile gets a step less. The first `longer` blocks have `share + 1` turns,
    and the rest `share`.
    """

    steps: Index
    blocks: Index
    waves: Index
    streamed: Index
    share: Index
    longer: Index

    @classmethod
    def of(cls, tiles: Index, steps: Index, blocks: Index, keep: Keep = as_is) -> "Partition":
        waves = keep("waves", divide(tiles, blocks))
        streamed = keep("streamed", tiles - waves * blocks)
        share = keep("share", divide(streamed * (steps + 1), blocks))
        longer = keep("longer", streamed * (steps + 1) - share * blocks)
        return cls(steps, blocks, waves, streamed, share, longer)

    def segment(self, block: Index, index: Index) -> tuple[Index, Index, Index]:
        """A block's `index`-th tile, and its first and past-the-last step there. May be empty."""
        start, stop = self._share_start(block), self._share_start(block + 1)
        streamed = divide(start, self.steps + 1) + (index - self.waves)
        first = maximum(start - self._first_step(streamed), 0)
        last = minimum(stop - self._first_step(streamed), self.steps)
        whole = index < self.waves
        return (
            select(whole, index * self.blocks + block, self.tile_of(streamed)),
            select(whole, 0, first),
            select(whole, self.steps, last),
        )

    def tile_of(self, streamed: Index) -> Index:
        return self.waves * self.blocks + streamed

    def slot(self, block: Index, tile: Index) -> Index:
        """Where a partial tile is kept. Blocks and tiles advance together, so no two collide."""
        return block + tile - self.tile_of(0)

    def contributors(self, streamed: Index) -> tuple[Index, Index]:
        """The first and the last block that work on the `streamed`-th streamed tile."""
        start = self._first_step(streamed)
        return self._owner(start), self._owner(start + (self.steps - 1))

    def _first_step(self, streamed: Index) -> Index:
        return streamed * (self.steps + 1) + 1

    def _share_start(self, block: Index) -> Index:
        return block * self.share + minimum(block, self.longer)

    def _owner(self, turn: Index) -> Index:
        among_longer = turn < self.longer * (self.share + 1)
        later = divide(maximum(turn - self.longer, 0), maximum(self.share, 1))
        return select(among_longer, divide(turn, self.share + 1), later)


def block_count(mode: str, tiles: Index, steps: Index, sm_count: Index) -> Index:
    """One block per SM to stream, or else one per tile, which leaves nothing to stream.

    `auto` streams where that pays for the fix-up, or where whole tiles leave the SMs under 90%
    busy and an even split does not.
    """
    if mode != "auto":
        return sm_count if mode == "on" else tiles
    # Times are the busiest SM's, in K iterations.
    work = tiles * steps
    waves, streaming = (divide(it + (sm_count - 1), sm_count) for it in (tiles, work))
    plain = waves * steps
    pays = streaming + FIX_UP_STEPS <= plain
    idles = (work >= ENOUGH_STEPS * sm_count) & (plain * sm_count - work > divide(work, 9))
    return select(pays | idles, sm_count, tiles)


def slot_count(tiles: int | None, sm_count: int) -> int:
    """The most partial tiles that there can be, of so many tiles or of any number."""
    return sm_count + min(sm_count - 1, tiles or sm_count) - 1


def grouped(
    tile: Index, row_tiles: Index, column_tiles: Index, group: int, keep: Keep = as_is
) -> tuple[Index, Index]:
    """A tile's place along the rows and along N.

    Tiles cross N in groups of `group` tiles of rows, so that those which run together share both
    their weights and their activations in the L2 cache.
    """
    first = keep("group", divide(tile, column_tiles * group) * group)
    height, within = minimum(row_tiles - first, group), tile - first * column_tiles
    across = keep("across", divide(within, height))
    return first + (within - across * height), across
