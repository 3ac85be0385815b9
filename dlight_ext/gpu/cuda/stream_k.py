"""How a GEMM's tiles, of `k_tiles` k-tiles each, are shared among blocks.

Every function takes Python integers or TIR expressions, so the tests check the very arithmetic
that the kernels run.
"""

from collections.abc import Callable
from dataclasses import dataclass

from dlight_ext.gpu.building import Index, divide, maximum, minimum, select

# A block's share is no longer than a tile, so it touches at most two.
STREAMED_SEGMENTS = 2

# Names a value, so that an expression is computed once instead of growing with each use.
Keep = Callable[[str, Index], Index]


def as_is(name: str, value: Index) -> Index:
    return value


@dataclass(frozen=True, eq=False)
class Partition:
    """Each block does `waves` whole tiles, and then its share of the `streamed` tiles' work.

    A tile has one unit of work for starting and storing it, and then one for each k-tile. So a
    block that enters a second tile gets a k-tile less. The first `longer` blocks have `share + 1`
    units, and the rest `share`.
    """

    k_tiles: Index
    blocks: Index
    waves: Index
    streamed: Index
    share: Index
    longer: Index

    @classmethod
    def of(cls, tiles: Index, k_tiles: Index, blocks: Index, keep: Keep = as_is) -> "Partition":
        waves = keep("waves", divide(tiles, blocks))
        streamed = keep("streamed", tiles - waves * blocks)
        share = keep("share", divide(streamed * (k_tiles + 1), blocks))
        longer = keep("longer", streamed * (k_tiles + 1) - share * blocks)
        return cls(k_tiles, blocks, waves, streamed, share, longer)

    def segment(self, block: Index, index: Index) -> tuple[Index, Index, Index]:
        """A block's `index`-th tile, and its first and past-the-last k-tile there. May be empty."""
        start, stop = self._share_start(block), self._share_start(block + 1)
        streamed = divide(start, self.k_tiles + 1) + (index - self.waves)
        first = maximum(start - self._first_k_tile(streamed), 0)
        last = minimum(stop - self._first_k_tile(streamed), self.k_tiles)
        whole = index < self.waves
        return (
            select(whole, index * self.blocks + block, self.tile_of(streamed)),
            select(whole, 0, first),
            select(whole, self.k_tiles, last),
        )

    def tile_of(self, streamed: Index) -> Index:
        return self.waves * self.blocks + streamed

    def partial(self, block: Index, tile: Index) -> Index:
        """Where a partial tile is kept. Blocks and tiles advance together, so no two collide."""
        return block + tile - self.tile_of(0)

    def contributors(self, streamed: Index) -> tuple[Index, Index]:
        """The first and the last block that work on the `streamed`-th streamed tile."""
        start = self._first_k_tile(streamed)
        return self._owner(start), self._owner(start + (self.k_tiles - 1))

    def _first_k_tile(self, streamed: Index) -> Index:
        return streamed * (self.k_tiles + 1) + 1

    def _share_start(self, block: Index) -> Index:
        return block * self.share + minimum(block, self.longer)

    def _owner(self, unit: Index) -> Index:
        among_longer = unit < self.longer * (self.share + 1)
        later = divide(maximum(unit - self.longer, 0), maximum(self.share, 1))
        return select(among_longer, divide(unit, self.share + 1), later)


@dataclass(frozen=True)
class Costs:
    """Times, as the bytes that an SM could move in them."""

    k_tile: int
    # To write one partial tile, and read it back.
    partial: int
    launch: int = 40 * 1024


def block_count(mode: str, tiles: Index, k_tiles: Index, sm_count: Index, costs: Costs) -> Index:
    """One block per SM to stream, or else one per tile, which leaves nothing to stream.

    `auto` streams only if the k-tiles that it spares the busiest SM pay for the fix-up.
    """
    if mode != "auto":
        return sm_count if mode == "on" else tiles
    streamed = tiles - divide(tiles, sm_count) * sm_count
    share = divide(streamed * k_tiles + (sm_count - 1), sm_count)
    partials = minimum(sm_count + streamed, streamed * k_tiles)
    fix_up = costs.launch + divide(partials * costs.partial, sm_count)
    pays = (streamed > 0) & (divide(fix_up, costs.k_tile) < k_tiles - share)
    return select(pays, sm_count, tiles)


def partial_count(tiles: int | None, sm_count: int) -> int:
    """The most partial tiles that there can be, of so many tiles or of any number."""
    return sm_count + min(sm_count - 1, tiles or sm_count) - 1


def grouped(
    tile: Index, m_tiles: Index, n_tiles: Index, group: int, keep: Keep = as_is
) -> tuple[Index, Index]:
    """A tile's place along the rows and along N.

    Tiles cross N in groups of `group` tiles of rows, so that those which run together share both
    their weights and their activations in the L2 cache.
    """
    first = keep("group", divide(tile, n_tiles * group) * group)
    height, within = minimum(m_tiles - first, group), tile - first * n_tiles
    n_tile = keep("n_tile", divide(within, height))
    return first + (within - n_tile * height), n_tile
