"""One function's kernels, composed from its backend's families, and the dispatch between them."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from dlight_ext import targets, tir
from dlight_ext.gpu.function import (
    HAS_OUR_SCRATCH,
    Branch,
    assemble,
    share_scratch,
    size_checks,
    with_scratch_from,
)
from dlight_ext.gpu.small_floats import with_own_conversions
from dlight_ext.patterns import Refusal
from dlight_ext.records import MAX_ROWS
from dlight_ext.rules.backend import Request
from dlight_ext.rules.family import Code, Family, Route
from dlight_ext.rules.stock import whole_function
from dlight_ext.tir import tirx


class Plan:
    """A subclass for each kind of description holds what that kind's families share.

    `rows` counts the rows, indices or queries. `workload` names all else that decides the speed.
    """

    # Where `tune` measures a symbolic row count, in order: a short budget goes to what runs most.
    usual_rows: Sequence[int] = (2, 256)
    # How many times a call has its `rows`.
    groups = 1

    def __init__(self, request: Request, description: Any, rows: tir.Expr, workload: str) -> None:
        self.func, self.backend = request.func, request.backend
        self.target, self.options = request.target, request.options
        self.description, self.workload = description, workload
        self.rows, self.fixed_rows = rows, tir.constant(rows)
        self.max_threads = targets.max_threads(self.target)

    @functools.cached_property
    def families(self) -> list[Family]:
        offered = self.backend.families
        return [family(self) for family in offered if isinstance(self.description, family.takes)]

    @functools.cached_property
    def stock(self) -> tirx.PrimFunc:
        """The function as stock schedules it, or a Refusal if that is known not to work."""
        if tir.is_scheduled(self.func):
            return self.func
        if fault := self.backend.stock_fault(self.func):
            raise Refusal(fault)
        return whole_function(self.func, self.target)

    @property
    def form(self) -> str:
        """The result's shape, by which stock chooses its kernels."""
        *_, result = filter(tirx.is_buffer_var, self.func.params)
        return f"({', '.join(map(size_name, result.shape))})"

    def default_routes(self) -> list[Route]:
        """Each family serves from where those before it stop. If none goes on, a Refusal."""
        routes: list[Route] = []
        refusals: list[Refusal] = []
        for family in self.families:
            for limit in family.limits() if self.fixed_rows is None else [self.fixed_rows]:
                if (last := self.last_before_handover(family, limit)) is not None:
                    if self.fixed_rows is not None:
                        continue
                    limit = last
                if routes and limit is not None and limit <= (routes[-1].max_rows or 0):
                    continue
                if not family.is_preferred(limit):
                    continue
                try:
                    config = family.default(limit)
                except Refusal as refusal:
                    refusals.append(refusal)
                    continue
                if config is not None:
                    routes.append(Route(limit, config, family))
                    if limit == self.fixed_rows:
                        return merged(routes)
        raise refusals[0] if refusals else Refusal("no kernel serves all its row counts")

    def last_before_handover(self, family: Family, max_rows: int | None) -> int | None:
        """Where a later family takes over from this one, if that is short of `max_rows`."""
        lasts = (it.takes_over_above() for it in self.families[self.families.index(family) + 1 :])
        return min((it for it in lasts if it and it < (max_rows or MAX_ROWS)), default=None)

    def alternatives(self, route: Route, all_of_them: bool = False) -> list[Route]:
        """A default route, its family's other candidates, and the other families' rivals."""
        own, limit = route.family, route.max_rows
        if own is None or own.is_stock or not (configs := own.candidates(route.config, limit)):
            return []
        found = [Route(limit, config, own) for config in configs]
        for family in self.families:
            with suppress(Refusal):
                if family is not own and not family.is_stock and (config := family.default(limit)):
                    others = family.candidates if all_of_them else family.rivals
                    found += [Route(limit, it, family) for it in others(config, limit)]
        return found

    def named(self, name: str, route: Route) -> Route | None:
        """What may serve in a default route's place, by its name in records, in lower case."""
        routes = self.alternatives(route, all_of_them=True)
        return next((it for it in routes if str(it.config).lower() == name), None)

    def candidates(self, rows: int) -> dict[str, Route]:
        """What is worth timing at this row count, by name, the default first."""
        route = next(route for _, last, route in self.spans(self.default_routes()) if rows <= last)
        return {str(each.config): each for each in self.alternatives(route)}

    def spans(self, routes: Sequence[Route]) -> Iterator[tuple[int, int, Route]]:
        """Each route, with the first and the last row count that it serves."""
        first = self.fixed_rows or 1
        for route in routes:
            last = self.fixed_rows or (MAX_ROWS if route.max_rows is None else route.max_rows)
            yield first, last, route
            first = last + 1

    def describe(self, routes: Sequence[Route]) -> str:
        runs = itertools.groupby(routes, lambda route: route.family)
        return "; ".join(it.summary(list(run), len(routes) == 1) for it, run in runs if it)

    def build(self, routes: Sequence[Route]) -> tirx.PrimFunc:
        ours = [(first, route) for first, _, route in self.spans(routes) if route.family]
        bodies, scratch = share_scratch([self._code(*it) for it in ours])
        bodies = [list(map(self.backend.finished, body)) for body in bodies]
        branches = [
            Branch(body, None if route.max_rows is None else self.rows <= route.max_rows)
            for (_, route), body in zip(ours, bodies, strict=True)
        ]
        stock = [
            tirx.all(self.rows >= first, self.rows <= last)
            for first, last, route in self.spans(routes)
            if route.family is None
        ]
        if stock:
            branches.insert(0, Branch([self.stock.body], functools.reduce(tirx.Or, stock)))
        if empty := self.without_terms():
            branches.insert(0, empty)
        checks = size_checks(self.func) if self.backend.indexes_in_32_bits else []
        built = assemble(self.func, branches, scratch, self.has_work(), checks)
        if any(map(tir.is_narrow_float, tir.find(self.func.body, tir.Expr))):
            built = built.with_body(with_own_conversions(built.body, self.backend.instructions))
        return built.with_attr(HAS_OUR_SCRATCH, True) if scratch else built

    def _code(self, first: int, route: Route) -> Code:
        """For a route that serves from `first` rows on."""
        assert route.family
        code = route.family.code(route.config, route.max_rows)
        if first == 1 or self.fixed_rows or not route.family.has_large_scratch(route.config):
            return code
        return Code(*with_scratch_from(self.rows, first, *code))

    def has_work(self) -> tir.Expr | None:
        """A condition for the host, where the kernels cannot be launched with nothing to do."""
        return None

    def without_terms(self) -> Branch | None:
        """Where K may be 0. The other kernels count on a last term."""
        return None

    def rows_to_tune(self, asked: Sequence[int]) -> Sequence[int]:
        """The values of a symbolic row count at which to measure."""
        return asked or self.usual_rows


def merged(routes: Sequence[Route]) -> list[Route]:
    """Without the routes whose successor has the same config."""
    pairs = itertools.pairwise(routes)
    return [*(route for route, then in pairs if route.config != then.config), routes[-1]]


def size_name(extent: tir.Expr) -> str:
    """Symbolic sizes all have one name, because each front end has its own."""
    return "?" if (size := tir.constant(extent)) is None else str(size)
