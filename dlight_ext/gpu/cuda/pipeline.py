"""The multistage pipeline that overlaps a main loop's copies with its arithmetic."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda import ptx


@contextmanager
def pipelined(
    tiles: b.Index, stages: int, copy: Callable[[tir.Expr, tir.Expr], None]
) -> Iterator[tuple[tir.Expr, tir.Expr]]:
    """A loop that gives each tile's number and its stage of shared memory, once it has arrived.

    `copy(tile, stage)` starts a tile's `cp_async`s, `stages - 1` iterations before it is used. The
    loop's first iterations only copy, so the kernel holds that code once.
    """
    ahead = stages - 1
    with b.pragma_nounroll(tiles + ahead, "iteration") as iteration:
        ptx.cp_async_wait(ahead - 1)
        b.barrier()
        with b.when_at_run_time(iteration < tiles):
            copy(iteration, b.variable("write_stage", iteration % stages))
        # Even an empty group, so that a fixed count of pending groups identifies a tile's own.
        ptx.cp_async_commit()
        with b.when_at_run_time(iteration >= ahead):
            yield iteration - ahead, b.variable("read_stage", (iteration + 1) % stages)
