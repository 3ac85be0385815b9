"""A rule, and the one way from a function to its kernels, which never breaks a build."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from dlight_ext import targets, tir
from dlight_ext.decision import Decision
from dlight_ext.errors import first_line
from dlight_ext.gpu.function import check_signature
from dlight_ext.options import Options, checked
from dlight_ext.patterns import Refusal
from dlight_ext.rules import tuned
from dlight_ext.rules.backend import Request
from dlight_ext.rules.backends import backend_of
from dlight_ext.rules.family import Route
from dlight_ext.rules.plan import Plan
from dlight_ext.tir import Target, tirx

logger = logging.getLogger("dlight_ext")


class Description(Protocol):
    @property
    def shape(self) -> str: ...

    @property
    def format(self) -> str: ...


Pattern = TypeVar("Pattern", bound=Description)


@dataclass(frozen=True, eq=False)
class Compiled:
    """What the rules made of `func`. If they left it, `scheduled` is `func` and it has no plan."""

    func: tirx.PrimFunc
    scheduled: tirx.PrimFunc
    decision: Decision
    plan: Plan | None = None
    routes: Sequence[Route] = ()
    # According to the records.
    is_slower_than_stock: bool = False

    @property
    def scratch(self) -> list[tir.Buffer]:
        return list(self.scheduled.body.block.alloc_buffers) if self.plan else []


class Rule(tir.dlight.ScheduleRule, ABC, Generic[Pattern]):
    """A rule for one pattern. Options that are not given are read each time it is applied."""

    # Whether its functions are those that upstream schedules by hand, and no others. None is both.
    takes_scheduled: ClassVar[bool | None] = False
    # The one family of chips that it is for, if not for all.
    chip: ClassVar[str | None] = None

    def __init__(self, **options: Any) -> None:
        self._options = checked(options)

    def is_target_available(self, target: Target) -> bool:
        return backend_of(target) is not None and self.chip in (None, targets.chip_family(target))

    def concerns(self, func: tirx.PrimFunc) -> bool:
        """A quick look: whether the function is of the kind that this rule's reasons speak of."""
        return True

    @abstractmethod
    def match(self, func: tirx.PrimFunc) -> Pattern:
        """The function's description, or a Refusal."""

    @abstractmethod
    def plan(self, request: Request, pattern: Pattern, /) -> Plan:
        """The kernels that the function can have, or a Refusal."""

    def apply(self, func: tirx.PrimFunc, target: Target, tunable: bool) -> tir.Schedule | None:
        target = targets.with_context_host(target)
        if not isinstance(func, tirx.PrimFunc) or not self.is_target_available(target):
            return None
        compiled = offer([self], func, target, Options.current(**self._options), "a function")
        return tir.Schedule(compiled.scheduled) if compiled.plan else None


def offer(
    rules: Sequence[Rule], func: tirx.PrimFunc, target: Target, options: Options, name: str
) -> Compiled:
    """Offer the function to each rule in turn. If all decline, the one that knew most says why."""
    if not options.enabled:
        return Compiled(func, func, Decision(name, None, "the rules are switched off"))
    tuning = tuned.load(options)  # A damaged file is the user's error, and stops the build.
    refusals = []
    for rule, request in _concerned(rules, func, target, options):
        details: tuple[str | None, str | None] = None, None
        try:
            check_signature(func)
            pattern = rule.match(func)
            details = pattern.shape, pattern.format
            plan = rule.plan(request, pattern)
            routes, summary = tuned.choose_routes(plan, tuning)
            borrowed = tuple((first, last) for first, last, it in plan.spans(routes) if it.is_stock)
            decision = Decision(name, type(rule).__name__, summary, *details, stock_rows=borrowed)
            return Compiled(func, plan.build(routes), decision, plan, routes)
        except tuned.SlowerThanStock as refusal:
            decision = Decision(name, None, str(refusal), *details)
            return Compiled(func, func, decision, is_slower_than_stock=True)
        except Refusal as refusal:
            reason = str(refusal)
        except Exception as error:
            if options.strict:
                raise
            cause = first_line(error)
            reason = f"{type(rule).__name__} failed ({cause}); DLIGHT_EXT_STRICT=1 shows where"
            logger.warning("dlight_ext left %s to stock Dlight: %s", name, reason)
        refusals.append(Decision(name, None, reason, *details))
    if not refusals:
        reason = "it is already scheduled" if tir.is_scheduled(func) else targets.no_rules(target)
        return Compiled(func, func, Decision(name, None, reason))
    decision = max(refusals, key=lambda refusal: refusal.shape is not None)
    return Compiled(func, func, decision)


def first_plan(
    rules: Sequence[Rule], func: tirx.PrimFunc, target: Target, options: Options
) -> Plan | None:
    for rule, request in _concerned(rules, func, target, options):
        with suppress(Refusal):
            check_signature(func)
            plan = rule.plan(request, rule.match(func))
            plan.default_routes()
            return plan
    return None


def _concerned(
    rules: Sequence[Rule], func: tirx.PrimFunc, target: Target, options: Options
) -> list[tuple[Rule, Request]]:
    if (backend := backend_of(target)) is None:
        return []
    request, is_scheduled = Request(func, backend, target, options), tir.is_scheduled(func)
    rules = [it for it in rules if it.is_target_available(target)]
    return [
        (it, request)
        for it in rules
        if it.takes_scheduled in (None, is_scheduled) and it.concerns(func)
    ]
