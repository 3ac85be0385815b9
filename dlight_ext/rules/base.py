"""What our rules share: options, reasons, and never breaking a build."""

import logging
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from dlight_ext import targets, tir
from dlight_ext.errors import first_line
from dlight_ext.gpu.function import ARGUMENT_TYPES
from dlight_ext.options import Options, checked
from dlight_ext.patterns import IndexAdd, IndexSelect, Linear, Refusal, match_linear
from dlight_ext.records import STOCK
from dlight_ext.rules import tuned
from dlight_ext.rules.plan import Plan
from dlight_ext.rules.stock_faults import known_fault
from dlight_ext.tir import Target, ir, tirx

logger = logging.getLogger("dlight_ext")

Description = Linear | IndexSelect | IndexAdd
Pattern = TypeVar("Pattern", bound=Description)


@dataclass(frozen=True, eq=False)
class Outcome:
    """A scheduled function, or None if it is left to stock, and why."""

    func: tirx.PrimFunc | None
    reason: str
    pattern: Description | None = None


class Rule(tir.dlight.ScheduleRule, ABC, Generic[Pattern]):
    """A rule for one pattern. Options that are not given are read each time it is applied."""

    def __init__(self, **options: Any) -> None:
        self._options = checked(options)

    @abstractmethod
    def is_target_available(self, target: Target) -> bool: ...

    def concerns(self, func: tirx.PrimFunc) -> bool:
        """A quick look: whether this rule, rather than a later one, decides on the function."""
        return True

    @abstractmethod
    def match(self, func: tirx.PrimFunc) -> Pattern:
        """The function's description, or a Refusal."""

    @abstractmethod
    def plan(
        self, func: tirx.PrimFunc, pattern: Pattern, /, target: Target, options: Options
    ) -> Plan:
        """The kernels that the function can have, or a Refusal."""

    def schedule(
        self, func: tirx.PrimFunc, pattern: Pattern, /, target: Target, options: Options
    ) -> tuple[tirx.PrimFunc, str]:
        """The scheduled function and a summary of its kernels, or a Refusal."""
        plan = self.plan(func, pattern, target, options)
        routes = defaults = plan.default_routes()
        if (tuning := tuned.load(options)) is not None:
            routes = tuning.routes(plan, defaults)
        if all(route.config == STOCK for route in routes):
            raise Refusal("stock measured faster, according to the records")
        summary = plan.describe(defaults) + tuned.describe_changes(plan, defaults, routes)
        return plan.build(routes), summary

    def attempt(self, func: tirx.PrimFunc, target: Target, name: str = "a function") -> Outcome:
        options = Options.current(**self._options)
        if not options.enabled:
            return Outcome(None, "the rules are switched off")
        tuned.load(options)  # A damaged file is the user's error, and stops the build.
        pattern = None
        try:
            check_signature(func)
            pattern = self.match(func)
            return Outcome(*self.schedule(func, pattern, target, options), pattern)
        except Refusal as refusal:
            if not tir.is_for_host(func) and (fault := known_fault(func, target)):
                message = "dlight_ext left %s to stock Dlight (%s), whose result may be wrong: %s"
                logger.warning(message, name, refusal, fault)
            return Outcome(None, str(refusal), pattern)
        except Exception as error:
            if options.strict:
                raise
            cause = first_line(error)
            reason = f"{type(self).__name__} failed ({cause}); DLIGHT_EXT_STRICT=1 shows where"
            logger.warning("dlight_ext left %s to stock Dlight: %s", name, reason)
            return Outcome(None, reason, pattern)

    def apply(self, func: tirx.PrimFunc, target: Target, tunable: bool) -> tir.Schedule | None:
        target = targets.with_context_host(target)
        if not isinstance(func, tirx.PrimFunc) or not self.is_target_available(target):
            return None
        scheduled = self.attempt(func, target).func
        return None if scheduled is None else tir.Schedule(scheduled)


class LinearRule(Rule[Linear]):
    """A rule for linear layers."""

    def match(self, func: tirx.PrimFunc) -> Linear:
        return match_linear(func)


def check_signature(func: tirx.PrimFunc) -> None:
    """Refuse what no kernel of ours could be given, whatever the function computes."""
    if tir.is_for_host(func):
        raise Refusal("it is marked as a host function")
    for buffer in filter(tirx.is_buffer_var, func.params):
        if (dtype := str(buffer.dtype)) != "bool" and tir.bits_of(dtype) < 8:
            raise Refusal(f"{buffer.name} is {dtype}, which TVM cannot index: pack it in bytes")
    for scalar in (it for it in func.params if isinstance(it.ty, ir.PrimType)):
        if (dtype := tir.dtype_of(scalar)) not in ARGUMENT_TYPES and tir.uses(func.body, [scalar]):
            raise Refusal(
                f"{scalar.name} is a {dtype} scalar, which TVM's runtime cannot pass to a kernel: "
                "widen it to 32 bits"
            )
