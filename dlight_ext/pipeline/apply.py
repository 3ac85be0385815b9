"""The passes that schedule a module: ours, and stock Dlight as MLC-LLM runs it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from tvm import IRModule, tirx
from tvm.ir.transform import PassContext, module_pass
from tvm.target import Target

from dlight_ext import targets, tir
from dlight_ext.errors import InputError
from dlight_ext.options import Options, checked
from dlight_ext.pipeline import versions
from dlight_ext.rules import AdrenoMatmul
from dlight_ext.rules.base import LinearRule
from dlight_ext.rules.stock import schedule_with_stock

logger = logging.getLogger("dlight_ext")

_RULES = (AdrenoMatmul,)


@dataclass(frozen=True)
class Decision:
    """What became of one PrimFunc. `rule` is None if it was left to stock Dlight.

    `shape` and `format` describe a linear, and are None for other functions.
    """

    function: str
    rule: str | None
    reason: str
    shape: str | None = None
    format: str | None = None


_recorders: ContextVar[tuple[list[Decision], ...]] = ContextVar("dlight_ext_recorders", default=())


@contextmanager
def recorded_decisions() -> Iterator[list[Decision]]:
    """Collect the decisions of every ApplyRules that runs in the block."""
    decisions: list[Decision] = []
    token = _recorders.set((*_recorders.get(), decisions))
    try:
        yield decisions
    finally:
        _recorders.reset(token)


@module_pass(opt_level=0, name="DlightExtApplyRules")
class ApplyRules:
    """Schedule the functions that our rules can make faster, and leave the rest untouched.

    A function's target is its `target` attribute, or else the current Target.
    """

    def __init__(self, **options: Any) -> None:
        self._options = checked(options)

    def transform_module(self, mod: IRModule, _: PassContext) -> IRModule:
        enabled = Options.current(**self._options).enabled
        rules = [rule(**self._options) for rule in _RULES]
        if enabled:
            versions.warn_once()
        result, decisions, served = mod.clone(), [], False
        for name, func in _prim_funcs(mod):
            if not enabled:
                decisions.append(Decision(name, None, "the rules are switched off"))
            elif tir.is_scheduled(func):
                decisions.append(Decision(name, None, "it is already scheduled"))
            else:
                target = _target_of(name, func)
                rule = next((rule for rule in rules if rule.is_target_available(target)), None)
                served = served or rule is not None
                result[name], decision = _decide(rule, name, func, target)
                decisions.append(decision)
        for recorder in _recorders.get():
            recorder.extend(decisions)
        if served:
            taken = sum(decision.rule is not None for decision in decisions)
            logger.info("dlight_ext took %d of %d TIR functions", taken, len(decisions))
        return result


@module_pass(opt_level=0, name="DlightExtApplyStock")
class ApplyStock:
    """Schedule whatever is left as MLC-LLM would."""

    def transform_module(self, mod: IRModule, _: PassContext) -> IRModule:
        result = mod.clone()
        for name, func in _prim_funcs(mod):
            if not tir.is_scheduled(func):
                scheduled = schedule_with_stock(func, _target_of(name, func))
                result[name] = func if scheduled is None else scheduled
        return result


def _decide(
    rule: LinearRule | None, name: str, func: tirx.PrimFunc, target: Target
) -> tuple[tirx.PrimFunc, Decision]:
    if rule is None:
        reason = f"there is no rule for this {target.kind.name} target"
        if target.kind.name == "opencl":
            reason += ": an Adreno target has the adreno key or an Android host"
        return func, Decision(name, None, reason)
    outcome = rule.attempt(func, target, name)
    linear = outcome.linear
    details = (None, None) if linear is None else (linear.shape, str(linear.weights))
    if outcome.func is None:
        return func, Decision(name, None, outcome.reason, *details)
    return outcome.func, Decision(name, type(rule).__name__, outcome.reason, *details)


def _prim_funcs(mod: IRModule) -> list[tuple[str, tirx.PrimFunc]]:
    functions = mod.functions_items()
    return [(var.name_hint, func) for var, func in functions if isinstance(func, tirx.PrimFunc)]


def _target_of(name: str, func: tirx.PrimFunc) -> Target:
    target = func.attrs.get("target") or Target.current(allow_none=True)
    if target is None:
        raise InputError(f"{name} has no target: give it one, or run the pass in `with target:`")
    return targets.with_context_host(target)
