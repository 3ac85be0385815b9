"""Builds a linear with the wgmma GEMM alone, even where it is too small for that to pay."""

from dataclasses import replace

import pytest

from dlight_ext.options import Options
from dlight_ext.rules.catalog import plan_for
from dlight_ext.rules.cuda_hopper import WgmmaGemms
from dlight_ext.rules.family import Route
from dlight_ext.targets import parse_target
from tests.devices.cuda_kernels import ARCH

HOPPER = parse_target("cuda:sm_90a")
needs_hopper = pytest.mark.skipif(ARCH != 90, reason="needs an H100, or the emulator")


def wgmma_only(func, tile_m, stages=None, **options):
    plan = plan_for(func, HOPPER, Options(**options))
    (family,) = (it for it in plan.families if isinstance(it, WgmmaGemms))
    config = next(it for it in family._configs if it.tile_m == tile_m)
    route = Route(None, replace(config, stages=stages or config.stages), family)
    return plan.build([route]).with_attr("global_symbol", "main")
