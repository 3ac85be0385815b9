"""The loop over a block's tiles of keys, whose copies overlap the arithmetic."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.attention.config import AttentionConfig
from dlight_ext.gpu.cuda.attention.instructions import barrier_across_branches
from dlight_ext.gpu.cuda.attention.loads import AttentionLoads
from dlight_ext.gpu.cuda.pipeline import pipelined
from dlight_ext.gpu.tiles import Tile


def _nothing() -> None:
    """With several stages, a tile arrives whole and the pipeline starts the copies."""


@dataclass(frozen=True)
class KeyTile:
    """Every warp calls the three functions, in order. After the second, the keys are gone."""

    first_key: tir.Expr
    keys: Tile
    values: Tile
    copy_values: Callable[[], None] = _nothing
    wait_for_values: Callable[[], None] = _nothing
    copy_next_keys: Callable[[], None] = _nothing

    def skip(self) -> None:
        """All that a warp does which sees none of the keys."""
        self.copy_values()
        self.wait_for_values()
        self.copy_next_keys()


def each_key_tile(
    config: AttentionConfig, loads: AttentionLoads, first_key: tir.Expr, tiles: tir.Expr
) -> AbstractContextManager[KeyTile]:
    """There is at least one."""
    loads.prefetch_pages(first_key)
    return (_in_stages if config.stages > 1 else _in_turns)(config, loads, first_key, tiles)


@contextmanager
def _in_stages(
    config: AttentionConfig, loads: AttentionLoads, first_key: tir.Expr, tiles: tir.Expr
) -> Iterator[KeyTile]:
    def copy(tile: tir.Expr, stage: tir.Expr) -> None:
        key = first_key + tile * config.keys
        loads.cp_async_tile(key, *loads.keys_and_values(stage))
        loads.prefetch_pages(key + config.keys)

    with pipelined(tiles, config.stages, copy) as (tile, stage):
        key = b.variable("key", first_key + tile * config.keys)
        yield KeyTile(key, *loads.keys_and_values(stage))


@contextmanager
def _in_turns(
    config: AttentionConfig, loads: AttentionLoads, first_key: tir.Expr, tiles: tir.Expr
) -> Iterator[KeyTile]:
    """One stage, whose values are copied during QK, and whose next keys during PV."""
    length, (keys, values) = config.keys, loads.keys_and_values(0)
    end = b.variable("end_key", b.minimum(first_key + tiles * length, loads.sequence.keys))

    def copy_keys(key: tir.Expr) -> None:
        loads.cp_async_tile(key, keys, None, end)
        ptx.cp_async_commit()

    def copy_values(key: tir.Expr) -> None:
        loads.cp_async_tile(key, None, values, end)
        ptx.cp_async_commit()
        loads.prefetch_pages(key + length)

    def wait() -> None:
        ptx.cp_async_wait(0)
        barrier_across_branches()

    copy_keys(first_key)
    with b.pragma_nounroll(tiles, "kv_tile") as tile:
        key = b.variable("key", first_key + tile * length)
        ptx.cp_async_wait(0)
        b.barrier()
        yield KeyTile(
            key, keys, values, lambda: copy_values(key), wait, lambda: copy_keys(key + length)
        )
    # The keys after the last are zeros, which must not land once the block has gone.
    ptx.cp_async_wait(0)
