"""Runs TVM's own fusion ahead of time, to learn which linears we build with their real epilogue."""

import logging
import re

from tvm import IRModule, relax

from dlight_ext import tir
from dlight_ext.errors import first_line
from dlight_ext.options import Options
from dlight_ext.patterns import Refusal
from dlight_ext.pipeline.positions import scheduling_position
from dlight_ext.rules.catalog import plan_for
from dlight_ext.rules.linear import LinearPlan
from dlight_ext.tir import Target, tirx

logger = logging.getLogger("dlight_ext")

_SITE = "dlight_ext_site"


def warn_or_raise(error: Exception, options: Options) -> None:
    if options.strict:
        raise error
    message = "dlight_ext left some operators unfused (%s); %s shows where"
    logger.warning(message, first_line(error), "DLIGHT_EXT_STRICT=1")


def marked(site: int) -> tuple[str, dict[str, int]]:
    """A name for a linear's block, which fusion keeps, and what sets its function apart."""
    return f"{_SITE}{site}", {_SITE: site}


def linear_plan(func: tirx.PrimFunc, target: Target, options: Options) -> LinearPlan | None:
    """None unless the function is better off with our rules than its parts are with stock's."""
    plan = plan_for(func, target, options)
    if not isinstance(plan, LinearPlan):
        return None
    # Stock's matmul reads a plain matrix well in either layout. Any other it would decode for each
    # tile, where TVM decodes a constant once and for all.
    is_plain = isinstance(plan.linear.weights.value, tir.Load)
    return plan if is_plain or not any(it.is_stock for it in plan.default_routes()) else None


class Rehearsal:
    def __init__(self, target: Target, options: Options) -> None:
        self._target, self._options = target, options
        self._verdicts: dict[str, bool] = {}

    def failures(self, mod: IRModule) -> set[int]:
        """The marked linears that the target's default pipeline would not give to our kernels."""
        try:
            fused = self._fused(mod)
        except Exception as error:
            warn_or_raise(error, self._options)
            return {site for func in mod.functions.values() for site in _sites_in(func)}
        failed = set()
        for func in fused.functions.values():
            if (sites := _sites_in(func)) and not self._is_ours(func.without_attr(_SITE)):
                failed |= sites
        return failed

    def _fused(self, mod: IRModule) -> IRModule:
        passes = relax.pipeline.legalize_passes(self._target)
        for step in passes[: scheduling_position(passes)]:
            if not step.info.name.startswith("DlightExt"):
                mod = step(mod)
        return mod

    def _is_ours(self, func: tirx.PrimFunc) -> bool:
        if (key := tir.hash_of(func)) not in self._verdicts:
            self._verdicts[key] = self._builds(func)
        return self._verdicts[key]

    def _builds(self, func: tirx.PrimFunc) -> bool:
        try:
            plan = linear_plan(func, self._target, self._options)
            return plan is not None and plan.build(plan.default_routes()) is not None
        except Refusal:
            return False
        except Exception as error:
            warn_or_raise(error, self._options)
            return False


def _sites_in(func: tirx.PrimFunc | relax.Function) -> set[int]:
    blocks = tir.find(func.body, tir.Block) if isinstance(func, tirx.PrimFunc) else []
    marks = (re.match(rf"{_SITE}(\d+)", block.name_hint) for block in blocks)
    return {int(mark[1]) for mark in marks if mark}
