"""How a GEMM's tiles, of `steps` K iterations each, are shared among blocks.

Every function takes Python integers or TIR expressions, so the tests check the very arithmetic
that the kernels run.
"""

from collections.abc import Callable
from dataclasses import dataclass

from dlight_ext.gpu.building import Index, ceildiv, divide, maximum, minimum, select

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
    """Each block does `waves` whole tiles, and then its share of the `streamed` tiles' steps.

    The first `longer` blocks have `share + 1` of those steps, and the rest `share`.
    """

    steps: int
    blocks: Index
    waves: Index
    streamed: Index
    share: Index
    longer: Index

    @classmethod
    def of(cls, tiles: Index, steps: int, blocks: Index, keep: Keep = as_is) -> "Partition":
        waves = keep("waves", divide(tiles, blocks))
        streamed = keep("streamed", tiles - waves * blocks)
        share = keep("share", divide(streamed * steps, blocks))
        longer = keep("longer", streamed * steps - share * blocks)
        return cls(steps, blocks, waves, streamed, share, longer)

    def segment(self, block: Index, index: Index) -> tuple[Index, Index, Index]:
        """A block's `index`-th tile, and its first and past-the-last step there. May be empty."""
        start, stop = self._share_start(block), self._share_start(block + 1)
        streamed = divide(start, self.steps) + (index - self.waves)
        first = maximum(start - streamed * self.steps, 0)
        last = minimum(stop - streamed * self.steps, self.steps)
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
        start = streamed * self.steps
        return self._owner(start), self._owner(start + (self.steps - 1))

    def _share_start(self, block: Index) -> Index:
        return block * self.share + minimum(block, self.longer)

    def _owner(self, step: Index) -> Index:
        among_longer = step < self.longer * (self.share + 1)
        later = divide(maximum(step - self.longer, 0), maximum(self.share, 1))
        return select(among_longer, divide(step, self.share + 1), later)


def block_count(mode: str, tiles: Index, steps: int, sm_count: int) -> Index:
    """One block per SM to stream, or else one per tile, which leaves nothing to stream.

    `auto` streams where that pays for the fix-up, or where whole tiles leave the SMs under 90%
    busy and an even split does not.
    """
    if mode != "auto":
        return sm_count if mode == "on" else tiles
    # Times are the busiest SM's, in K iterations.
    work = tiles * steps
    plain, streaming = ceildiv(tiles, sm_count) * steps, ceildiv(work, sm_count)
    pays = streaming + FIX_UP_STEPS <= plain
    idles = (work >= ENOUGH_STEPS * sm_count) & (plain * sm_count - work > divide(work, 9))
    return select(pays | idles, sm_count, tiles)


def slot_count(tiles: int | None, sm_count: int) -> int:
    """The most partial tiles that there can be, of so many tiles or of any number."""
    return sm_count + min(sm_count - 1, tiles or sm_count) - 1
