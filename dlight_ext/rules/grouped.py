"""The rules for batched matmuls and for experts. Both run a linear's own kernels in slots."""

import functools
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from dlight_ext import tir
from dlight_ext.gpu.function import Branch
from dlight_ext.gpu.slots import EqualSlots, ExpertSlots, Slots, in_slots
from dlight_ext.options import Options
from dlight_ext.patterns import Batched, Experts, Linear, Refusal, match_batched, match_experts
from dlight_ext.patterns.batched import looks_batched
from dlight_ext.patterns.experts import looks_like_experts
from dlight_ext.rules.backend import backend_of
from dlight_ext.rules.base import Rule
from dlight_ext.rules.family import Code, Family, Route
from dlight_ext.rules.linear import LinearRule
from dlight_ext.rules.plan import Plan, size_name
from dlight_ext.tir import Target, tirx


class BatchedMatmul(Rule[Batched]):
    """A linear's kernels for each of several equal groups of rows, all in one launch."""

    def concerns(self, func: tirx.PrimFunc) -> bool:
        return looks_batched(func)

    def match(self, func: tirx.PrimFunc) -> Batched:
        return match_batched(func)

    def plan(self, func: tirx.PrimFunc, batched: Batched, target: Target, options: Options) -> Plan:
        return BatchedPlan(func, batched, target, options)


class ExpertMatmul(Rule[Experts]):
    """A linear's kernels for each expert's rows, which they find on the device."""

    takes_scheduled = True

    def concerns(self, func: tirx.PrimFunc) -> bool:
        return looks_like_experts(func)

    def match(self, func: tirx.PrimFunc) -> Experts:
        return match_experts(func)

    def plan(self, func: tirx.PrimFunc, experts: Experts, target: Target, options: Options) -> Plan:
        return ExpertsPlan(func, experts, target, options)


class BatchedPlan(Plan):
    """Its rows are those of one group."""

    def __init__(self, func: tirx.PrimFunc, batched: Batched, target: Target, options: Options):
        self.inner = _plan_of_one(func, batched.linear, target, options)
        workload = f"{size_name(batched.group_count)} groups of {self.inner.workload}"
        super().__init__(func, batched, target, options, self.inner.rows, workload)
        self.groups = math.prod(1 if axis.size is None else axis.size for axis in batched.groups)
        if not self.groups:
            raise Refusal("its result is empty")

    def has_work(self) -> tir.Expr | None:
        return self.inner.has_work()

    def without_terms(self) -> Branch | None:
        if (branch := self.inner.without_terms()) is None:
            return None
        launches, _ = in_slots(branch.kernels, [], EqualSlots(self.description))
        return replace(branch, kernels=[launches])

    def rows_to_tune(self, asked: Sequence[int]) -> Sequence[int]:
        return self.inner.rows_to_tune(asked)


class ExpertsPlan(Plan):
    """Its rows are those of all experts: the tokens, times the experts that each one has."""

    def __init__(self, func: tirx.PrimFunc, experts: Experts, target: Target, options: Options):
        self.inner = _plan_of_one(func, experts.linear, target, options)
        workload = f"{experts.expert_count} experts of {self.inner.workload}"
        super().__init__(func, experts, target, options, experts.row_count, workload)
        self.usual_rows = [experts.expert_count * each for each in (16, 1, 64)]


def _plan_of_one(func: tirx.PrimFunc, linear: Linear, target: Target, options: Options) -> Plan:
    """The groups fill the chip between them, so none need spread itself over it."""
    backend = backend_of(target)
    assert backend
    rule = next(rule for rule in backend.rules if issubclass(rule, LinearRule))
    alone = replace(options, activations="native", stream_k="off", sm_count=1)
    return rule().plan(func, linear, target, alone)


def _fits_in_slots(route: Route) -> bool:
    return route.family is not None and route.family.fits_in_slots


@dataclass(frozen=True)
class SlotConfig:
    """One group's kernels. With `height`, a slot takes that many rows of an expert."""

    route: Route
    height: int | None = None

    def __str__(self) -> str:
        return f"{self.height} rows in a slot, " * bool(self.height) + str(self.route.config)


class _InSlots(Family["BatchedPlan | ExpertsPlan", SlotConfig]):
    def _code(self, route: Route, slots: Slots) -> Code:
        assert route.family
        kernels, buffers = route.family.code(route.config, route.max_rows)
        launches, scratch = in_slots(kernels, [it for it in buffers if it is not None], slots)
        return Code([launches], scratch)

    def _route(self, max_rows: int | None) -> Route:
        refusal = Refusal("stock's matmul is as good for its larger groups of rows")
        for family in self.plan.inner.families:
            try:
                if (config := family.default(max_rows)) and family.fits_in_slots:
                    return Route(max_rows, config, family)
            except Refusal as error:
                refusal = error
        raise refusal

    def candidates(self, config: SlotConfig, max_rows: int | None) -> list[SlotConfig]:
        others = filter(_fits_in_slots, self.plan.inner.alternatives(config.route))
        return list(dict.fromkeys([config, *(replace(config, route=it) for it in others)]))


class EqualGroups(_InSlots):
    takes = Batched

    def limits(self) -> Sequence[int | None]:
        return [route.max_rows for route in self.plan.inner.default_routes()]

    def default(self, max_rows: int | None) -> SlotConfig:
        return SlotConfig(self._route(max_rows))

    def code(self, config: SlotConfig, max_rows: int | None) -> Code:
        return self._code(config.route, EqualSlots(self.plan.description))

    def kind(self, config: SlotConfig) -> str:
        assert config.route.family
        return f"grouped {config.route.family.kind(config.route.config)}"


class ExpertTiles(_InSlots):
    """The host knows only the mean of an expert's rows. It leaves a slot room for a third more."""

    takes = Experts

    @functools.cached_property
    def _configs(self) -> dict[int, SlotConfig]:
        """By height, for those that the linear has kernels for."""
        lowest, *others = self.plan.backend.expert_rows
        configs = {lowest: SlotConfig(self._route(lowest), lowest)}
        for height in others:
            with suppress(Refusal):
                configs[height] = SlotConfig(self._route(height), height)
        return configs

    def limits(self) -> Sequence[int | None]:
        return [*map(self._most_rows, list(self._configs)[:-1]), None]

    def default(self, max_rows: int | None) -> SlotConfig:
        enough = (it for it in self._configs if max_rows and max_rows <= self._most_rows(it))
        return self._configs[next(enough, max(self._configs))]

    def candidates(self, config: SlotConfig, max_rows: int | None) -> list[SlotConfig]:
        return list(dict.fromkeys([*super().candidates(config, max_rows), *self._configs.values()]))

    def code(self, config: SlotConfig, max_rows: int | None) -> Code:
        assert config.height
        return self._code(config.route, ExpertSlots(self.plan.description, config.height))

    def kind(self, config: SlotConfig) -> str:
        return f"{config.height} rows of an expert at a time"

    def summary(self, routes: Sequence[Route], is_only_route: bool) -> str:
        heights = sorted({route.config.height for route in routes})
        return f"an expert's rows in tiles of {', '.join(map(str, heights))}"

    def _most_rows(self, height: int) -> int:
        return max(self.plan.description.expert_count * height * 3 // 4, 1)
