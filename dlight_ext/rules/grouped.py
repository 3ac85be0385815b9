"""Batched matmuls and experts. Both give a linear's own kernels a grouped launch."""

import functools
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from dlight_ext import tir
from dlight_ext.gpu.function import Branch
from dlight_ext.gpu.grouped import EqualProblems, ExpertProblems, Problems, grouped_launch
from dlight_ext.patterns import Batched, Experts, Linear, Refusal
from dlight_ext.rules.backend import Request
from dlight_ext.rules.family import Code, Family, Route
from dlight_ext.rules.plan import Plan, size_name


class BatchedPlan(Plan):
    """Its rows are those of one group."""

    def __init__(self, request: Request, batched: Batched) -> None:
        # Both operands may be activations, whose columns one scale would not suit.
        native = replace(request, options=replace(request.options, activations="native"))
        self.inner = _plan_of_one(native, batched.linear)
        workload = f"{size_name(batched.group_count)} groups of {self.inner.workload}"
        super().__init__(request, batched, self.inner.rows, workload)
        self.groups = math.prod(1 if axis.size is None else axis.size for axis in batched.groups)
        if not self.groups:
            raise Refusal("its result is empty")

    def has_work(self) -> tir.Expr | None:
        return self.inner.has_work()

    def without_terms(self) -> Branch | None:
        if (branch := self.inner.without_terms()) is None:
            return None
        launches, _ = grouped_launch(branch.kernels, [], EqualProblems(self.description))
        return replace(branch, kernels=[launches])

    def rows_to_tune(self, asked: Sequence[int]) -> Sequence[int]:
        return self.inner.rows_to_tune(asked)


class ExpertsPlan(Plan):
    """Its rows are those of all experts: the tokens, times the experts that each one has."""

    def __init__(self, request: Request, experts: Experts) -> None:
        self.inner = _plan_of_one(request, experts.linear)
        workload = f"{experts.expert_count} experts of {self.inner.workload}"
        super().__init__(request, experts, experts.row_count, workload)
        self.usual_rows = [experts.expert_count * each for each in (16, 1, 64)]


def _plan_of_one(request: Request, linear: Linear) -> Plan:
    """The groups fill the chip between them, so none need spread itself over it."""
    alone = replace(request.options, stream_k="off", sm_count=1)
    return request.backend.plan_linear(replace(request, options=alone), linear)


def _can_be_grouped(route: Route) -> bool:
    return route.family is not None and route.family.can_be_grouped


@dataclass(frozen=True)
class GroupedConfig:
    """One group's kernels. With `height`, a problem takes that many rows of an expert."""

    route: Route
    height: int | None = None

    def __str__(self) -> str:
        return f"{self.height} rows of an expert, " * bool(self.height) + str(self.route.config)


class _Grouped(Family["BatchedPlan | ExpertsPlan", GroupedConfig]):
    def _code(self, route: Route, problems: Problems) -> Code:
        assert route.family
        kernels, buffers = route.family.code(route.config, route.max_rows)
        used = [it for it in buffers if it is not None]
        launches, scratch = grouped_launch(kernels, used, problems, route.family.grouped_room)
        return Code([launches], scratch)

    def has_large_scratch(self, config: GroupedConfig) -> bool:
        return config.route.family is not None and config.route.family.grouped_room > 1

    def _route(self, max_rows: int | None) -> Route:
        refusal = Refusal("stock's matmul is as good for its larger groups of rows")
        for family in self.plan.inner.families:
            if self.plan.inner.last_before_handover(family, max_rows):
                continue
            try:
                if (config := family.default(max_rows)) and family.can_be_grouped:
                    return Route(max_rows, config, family)
            except Refusal as error:
                refusal = error
        raise refusal

    def candidates(self, config: GroupedConfig, max_rows: int | None) -> list[GroupedConfig]:
        others = filter(_can_be_grouped, self.plan.inner.alternatives(config.route))
        return list(dict.fromkeys([config, *(replace(config, route=it) for it in others)]))


class EqualGroups(_Grouped):
    takes = Batched

    def limits(self) -> Sequence[int | None]:
        return [route.max_rows for route in self.plan.inner.default_routes()]

    def default(self, max_rows: int | None) -> GroupedConfig:
        return GroupedConfig(self._route(max_rows))

    def code(self, config: GroupedConfig, max_rows: int | None) -> Code:
        return self._code(config.route, EqualProblems(self.plan.description))

    def kind(self, config: GroupedConfig) -> str:
        assert config.route.family
        return f"grouped {config.route.family.kind(config.route.config)}"


class ExpertTiles(_Grouped):
    """The host knows only the mean of an expert's rows. It leaves room for a third more."""

    takes = Experts

    @functools.cached_property
    def _configs(self) -> dict[int, GroupedConfig]:
        """By height, for those that the linear has kernels for."""
        lowest, *others = self.plan.backend.expert_rows
        configs = {lowest: GroupedConfig(self._route(lowest), lowest)}
        for height in others:
            with suppress(Refusal):
                configs[height] = GroupedConfig(self._route(height), height)
        return configs

    def limits(self) -> Sequence[int | None]:
        return [*map(self._most_rows, list(self._configs)[:-1]), None]

    def default(self, max_rows: int | None) -> GroupedConfig:
        enough = (it for it in self._configs if max_rows and max_rows <= self._most_rows(it))
        return self._configs[next(enough, max(self._configs))]

    def candidates(self, config: GroupedConfig, max_rows: int | None) -> list[GroupedConfig]:
        return list(dict.fromkeys([*super().candidates(config, max_rows), *self._configs.values()]))

    def code(self, config: GroupedConfig, max_rows: int | None) -> Code:
        assert config.height
        return self._code(config.route, ExpertProblems(self.plan.description, config.height))

    def kind(self, config: GroupedConfig) -> str:
        return f"{config.height} rows of an expert at a time"

    def summary(self, routes: Sequence[Route], is_only_route: bool) -> str:
        heights = sorted({route.config.height for route in routes})
        return f"an expert's rows in tiles of {', '.join(map(str, heights))}"

    def _most_rows(self, height: int) -> int:
        return max(self.plan.description.expert_count * height * 3 // 4, 1)
