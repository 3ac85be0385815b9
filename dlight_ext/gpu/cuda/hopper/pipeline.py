"""The ring of stages between the producer and the consumers, with two mbarriers for each."""

from collections.abc import Iterator
from contextlib import contextmanager

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda.hopper import instructions as sm90
from dlight_ext.gpu.cuda.hopper.config import BARRIER_BYTES, CONSUMERS
from dlight_ext.gpu.cuda.layout import WARP_SIZE
from dlight_ext.gpu.tiles import SharedTile


class Pipeline:
    """Each thread goes round the ring by itself, and keeps its place from one tile to the next.

    A stage is full once each producer's `cp_async`s and one bulk copy have landed. It is empty once
    each consumer warp has released it. The whole block must make this together.
    """

    def __init__(self, stages: int, stage_bytes: int, thread: tir.Expr) -> None:
        words = stage_bytes // 4
        size = stages * (words + BARRIER_BYTES // 4)
        memory = SharedTile.allocate("stages", [size], "uint32", "shared.dyn")
        self.stages, self._thread = memory.view([stages, words]), thread
        self._barriers = b.variable("barriers", sm90.shared_address(memory[stages * words]))
        with b.when(thread < stages):
            sm90.mbarrier_init(self._full(thread), sm90.WARPGROUP + 1)
            sm90.mbarrier_init(self._empty(thread), CONSUMERS // WARP_SIZE)
            sm90.fence_proxy_async()  # Bulk copies signal them too.
        b.barrier()
        names = "stage", "phase", "previous_stage"
        self._stage, self._phase, self._previous = (
            b.variable(name, tir.cast(0, "int32")) for name in names
        )

    @contextmanager
    def filling(self) -> Iterator[tuple[tir.Expr, tir.Expr]]:
        """For the producer: the next stage once it is empty, and the mbarrier for its bulk copy."""
        sm90.mbarrier_wait(self._empty(self._stage), self._phase ^ 1)
        yield self._stage, self._full(self._stage)
        sm90.cp_async_arrive(self._full(self._stage))
        self._advance()

    @contextmanager
    def reading(self) -> Iterator[tir.Expr]:
        """For a consumer: the next stage once it is full. Its `wgmma`s may outlast the block."""
        sm90.mbarrier_wait(self._full(self._stage), self._phase)
        yield self._stage
        b.assign(self._previous, self._stage)
        self._advance()

    def release_previous(self, exists: tir.Expr | bool = True) -> None:
        """The stage of the last `reading` that has ended, once its `wgmma`s are waited for."""
        sm90.syncwarp()
        with b.when(exists, self._thread % WARP_SIZE < 1):
            sm90.mbarrier_arrive(self._empty(self._previous))

    def _advance(self) -> None:
        wraps = b.variable("wraps", self._stage + 1 >= len(self.stages))
        b.assign(self._phase, b.select(wraps, self._phase ^ 1, self._phase))
        b.assign(self._stage, b.select(wraps, 0, self._stage + 1))

    def _full(self, stage: tir.Expr) -> tir.Expr:
        return self._barriers + stage * BARRIER_BYTES

    def _empty(self, stage: tir.Expr) -> tir.Expr:
        return self._full(stage) + BARRIER_BYTES // 2
