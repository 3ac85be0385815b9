"""Offers each function of a module to the rules for its target."""

from dataclasses import dataclass, field

from dlight_ext import targets, tir
from dlight_ext.decision import Decision
from dlight_ext.errors import InputError
from dlight_ext.options import Options, is_enabled
from dlight_ext.pipeline.repairs.failing_rules import DeclinesOnFailure
from dlight_ext.pipeline.repairs.function import repair_function
from dlight_ext.pipeline.repairs.module import repair_module
from dlight_ext.pipeline.shares import count_work
from dlight_ext.rules import tuned
from dlight_ext.rules.backends import backend_of
from dlight_ext.rules.catalog import compile_function
from dlight_ext.rules.stock import schedule_with_stock
from dlight_ext.tir import IRModule, Target, tirx


@dataclass
class Scheduled:
    mod: IRModule
    decisions: list[Decision] = field(default_factory=list)
    has_rules_for_target: bool = False

    def share(self, before: IRModule) -> float | None:
        """Of the multiply-adds, for the log, which is never worth a failed build."""
        try:
            return count_work(before).taken(self.decisions)["share_of_macs"]
        except Exception:
            if Options.current().strict:
                raise
            return None


def schedule_module(mod: IRModule, options: Options) -> Scheduled:
    if not options.enabled:
        return Scheduled(mod.clone(), switched_off(mod))
    tuned.load(options)
    result = Scheduled(mod.clone())
    for name, func in _prim_funcs(mod):
        if tir.is_scheduled(func) and _own_target(func) is None:
            decision = Decision(name, None, "it is already scheduled")
        else:
            target = _target_of(name, func)
            result.has_rules_for_target |= backend_of(target) is not None
            compiled = repair_function(compile_function(func, target, options, name), target)
            result.mod[name], decision = compiled.scheduled, compiled.decision
        result.decisions.append(decision)
    if result.has_rules_for_target:
        result.mod = repair_module(result.mod, Target.current(allow_none=True))
    return result


def switched_off(mod: IRModule) -> list[Decision]:
    return [Decision(name, None, "the rules are switched off") for name, _ in _prim_funcs(mod)]


def schedule_rest_with_stock(mod: IRModule, forgiving: bool) -> IRModule:
    result = mod.clone()
    adapt = DeclinesOnFailure if forgiving and is_enabled() else lambda rule: rule
    for name, func in _prim_funcs(mod):
        if not (tir.is_scheduled(func) or tir.is_for_host(func)):
            scheduled = schedule_with_stock(func, _target_of(name, func), adapt)
            result[name] = func if scheduled is None else scheduled
    return result


def _prim_funcs(mod: IRModule) -> list[tuple[str, tirx.PrimFunc]]:
    functions = mod.functions_items()
    return [(var.name_hint, func) for var, func in functions if isinstance(func, tirx.PrimFunc)]


def _own_target(func: tirx.PrimFunc) -> Target | None:
    return func.attrs.get("target") or Target.current(allow_none=True)


def _target_of(name: str, func: tirx.PrimFunc) -> Target:
    if (target := _own_target(func)) is None:
        raise InputError(f"{name} has no target: give it one, or run the pass in `with target:`")
    return targets.with_context_host(target)
