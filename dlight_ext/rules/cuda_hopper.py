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
from dlight_ext.gpu.cuda.hopper.float8 import Float8Layout, Float8WgmmaGemm
from dlight_ext.gpu.cuda.hopper.gemm import WgmmaGemm
from dlight_ext.patterns import Linear
from dlight_ext.patterns.weights import FLOAT8S
from dlight_ext.rules.cuda_matmul import CudaPlan, Operands
from dlight_ext.rules.family import Code, Family


class WgmmaGemms(Family[CudaPlan, WgmmaConfig]):
    takes = Linear
    can_be_grouped = True
    # A problem's packed rows take megabytes, and a launch needs enough of them to fill the GPU.
    grouped_room = 8

    def limits(self) -> Sequence[int | None]:
        return (configs.SHORT_TILE_ROWS, None)

    def takes_over_above(self) -> int | None:
        if not (best := self._best):
            return None
        return configs.handover(self._operands[best[0].float8].layout, best, self.plan.chip)

    def default(self, max_rows: int | None) -> WgmmaConfig | None:
        if not self._configs or (max_rows is not None and max_rows <= configs.FEW_ROWS):
            return None
        return configs.best_config(self._best, self.plan.linear.n.size, max_rows)

    def candidates(self, config: WgmmaConfig, max_rows: int | None) -> Sequence[WgmmaConfig]:
        if config.stream_k != "auto":
            return []
        modes = (replace(config, stream_k=mode) for mode in ("off", "on"))
        return list(dict.fromkeys([config, *self._configs, *modes]))

    def code(self, config: WgmmaConfig, max_rows: int | None) -> Code:
        layout, rows = self._operands[config.float8]
        x = PackedActivations.of(configs.layout_for(layout, config.tile_m), config.tile_m, rows)
        gemm = (Float8WgmmaGemm if config.float8 else WgmmaGemm)(config, x, max_rows)
        sums = gemm.scheduler.workspace()
        return Code([b.build(x.emit), b.build(lambda: gemm.emit(sums))], [sums, x.buffer])

    def kind(self, config: WgmmaConfig) -> str:
        return "float8 " * config.float8 + f"wgmma GEMM (stream-K {config.stream_k})"

    @functools.cached_property
    def _operands(self) -> dict[bool, Operands]:
        """By whether a config is `float8`, the faster first."""
        plan, linear = self.plan, self.plan.linear
        found: dict[bool, Operands] = {}
        if not plan.chip.has_wgmma or plan.max_threads < configs.THREADS:
            return found
        float8 = plan.float8_operands(in_bytes=True)
        if float8 and float8.dtype in FLOAT8S and (layout := Float8Layout.of(float8)):
            found[True] = Operands(layout, float8)
        if {tir.dtype_of(linear.activation), linear.weights.dtype} in ({"float16"}, {"bfloat16"}):
            found[False] = plan.operands(None)
        return found

    @functools.cached_property
    def _configs(self) -> list[WgmmaConfig]:
        plan = self.plan
        choices = plan.chip, plan.options.stream_k, SmCount.of(plan.chip, plan.options)
        layouts = (it.layout for it in self._operands.values())
        return [config for it in layouts for config in configs.wgmma_configs(it, *choices)]

    @property
    def _best(self) -> list[WgmmaConfig]:
        """Those with the faster operands. The others are left to `tune`."""
        return [it for it in self._configs if it.float8 == self._configs[0].float8]
