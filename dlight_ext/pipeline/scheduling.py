"""Offers each function of a module to the rule for its kind and its target."""

from dataclasses import asdict, dataclass, field

from tvm import IRModule
from tvm.target import Target

from dlight_ext import targets, tir
from dlight_ext.errors import InputError
from dlight_ext.options import Options
from dlight_ext.patterns import Refusal
from dlight_ext.pipeline.decisions import Decision
from dlight_ext.rules import AdrenoMatmul, CudaMatmul, Gather, ScatterAdd, tuned
from dlight_ext.rules.base import Rule, check_signature
from dlight_ext.rules.plan import Plan
from dlight_ext.rules.stock import schedule_with_stock
from dlight_ext.tir import tirx

# The first rule that a function concerns decides, so its reason is the one that `explain` gives.
_RULES = (ScatterAdd, Gather, AdrenoMatmul, CudaMatmul)


@dataclass
class Scheduled:
    mod: IRModule
    decisions: list[Decision] = field(default_factory=list)
    has_rules_for_target: bool = False


def schedule_module(mod: IRModule, options: Options) -> Scheduled:
    if options.enabled:
        tuned.load(options)
    rules = _rules(options)
    result = Scheduled(mod.clone())
    for name, func in _prim_funcs(mod):
        if not options.enabled:
            decision = Decision(name, None, "the rules are switched off")
        elif tir.is_scheduled(func):
            decision = Decision(name, None, "it is already scheduled")
        else:
            target = _target_of(name, func)
            rule = _rule_for(rules, func, target)
            result.has_rules_for_target |= rule is not None
            result.mod[name], decision = _decide(rule, name, func, target)
        result.decisions.append(decision)
    return result


def schedule_rest_with_stock(mod: IRModule) -> IRModule:
    result = mod.clone()
    for name, func in _prim_funcs(mod):
        if not (tir.is_scheduled(func) or tir.is_for_host(func)):
            scheduled = schedule_with_stock(func, _target_of(name, func))
            result[name] = func if scheduled is None else scheduled
    return result


def plan_for(func: tirx.PrimFunc, target: Target, options: Options) -> Plan | None:
    """The kernels that the function can have, or None if no rule would take it."""
    rule = None if tir.is_scheduled(func) else _rule_for(_rules(options), func, target)
    if rule is None:
        return None
    try:
        check_signature(func)
        plan = rule.plan(func, rule.match(func), target, options)
        plan.default_routes()
    except Refusal:
        return None
    return plan


def _rules(options: Options) -> list[Rule]:
    return [rule(**asdict(options)) for rule in _RULES]


def _rule_for(rules: list[Rule], func: tirx.PrimFunc, target: Target) -> Rule | None:
    available = (rule for rule in rules if rule.is_target_available(target))
    return next((rule for rule in available if rule.concerns(func)), None)


def _decide(
    rule: Rule | None, name: str, func: tirx.PrimFunc, target: Target
) -> tuple[tirx.PrimFunc, Decision]:
    if rule is None:
        reason = f"there is no rule for this {target.kind.name} target"
        if target.kind.name == "opencl":
            reason += ": an Adreno target has the adreno key or an Android host"
        return func, Decision(name, None, reason)
    outcome = rule.attempt(func, target, name)
    pattern = outcome.pattern
    details = (None, None) if pattern is None else (pattern.shape, pattern.format)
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
