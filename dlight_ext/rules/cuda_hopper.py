"""The family of Hopper's own GEMM."""

import functools
from collections.abc import Sequence
from dataclasses import replace

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda.chips import SmCount
from dlight_ext.gpu.cuda.hopper import config as configs
from dlight_ext.gpu.cuda.hopper.activations import PackedActivations
from dlight_ext.gpu.cuda.hopper.config import WgmmaConfig
from dlight_ext.gpu.cuda.hopper.gemm import WgmmaGemm
from dlight_ext.patterns import Linear
from dlight_ext.rules.cuda_matmul import CudaPlan
from dlight_ext.rules.family import Code, Family


class WgmmaGemms(Family[CudaPlan, WgmmaConfig]):
    takes = Linear
    can_be_grouped = True
    # A problem's packed rows take megabytes, and a launch needs enough of them to fill the GPU.
    grouped_room = 8

    def limits(self) -> Sequence[int | None]:
        return (configs.SHORT_TILE_ROWS, None)

    def takes_over_above(self) -> int | None:
        plan = self.plan
        return configs.handover(plan.linear, self._configs, plan.chip) if self._configs else None

    def default(self, max_rows: int | None) -> WgmmaConfig | None:
        if not self._configs or (max_rows is not None and max_rows <= configs.FEW_ROWS):
            return None
        return configs.best_config(self._configs, self.plan.linear.n.size, max_rows)

    def candidates(self, config: WgmmaConfig, max_rows: int | None) -> Sequence[WgmmaConfig]:
        if config.stream_k != "auto":
            return []
        modes = (replace(config, stream_k=mode) for mode in ("off", "on"))
        return list(dict.fromkeys([config, *self._configs, *modes]))

    def code(self, config: WgmmaConfig, max_rows: int | None) -> Code:
        layout = configs.layout_for(self.plan.linear, config.tile_m)
        x = PackedActivations.of(layout, config.tile_m)
        gemm = WgmmaGemm(config, x, max_rows)
        sums = gemm.scheduler.workspace()
        return Code([b.build(x.emit), b.build(lambda: gemm.emit(sums))], [sums, x.buffer])

    def kind(self, config: WgmmaConfig) -> str:
        return f"wgmma GEMM (stream-K {config.stream_k})"

    @functools.cached_property
    def _configs(self) -> list[WgmmaConfig]:
        plan, linear = self.plan, self.plan.linear
        types = {tir.dtype_of(linear.activation), linear.weights.dtype}
        has_types = types in ({"float16"}, {"bfloat16"})
        if not (plan.chip.has_wgmma and has_types and plan.max_threads >= configs.THREADS):
            return []
        sms = SmCount.of(plan.chip, plan.options)
        return configs.wgmma_configs(linear, plan.chip, plan.options.stream_k, sms)
