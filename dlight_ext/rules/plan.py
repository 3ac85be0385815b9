"""One function's kernels, and the dispatch between them on its row count."""

import functools
import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from dlight_ext import targets, tir
from dlight_ext.gpu.adreno import opencl
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.function import HAS_OUR_SCRATCH, Branch, assemble, size_checks
from dlight_ext.gpu.instructions import Instructions
from dlight_ext.gpu.small_floats import with_own_conversions
from dlight_ext.options import Options
from dlight_ext.patterns import Linear, Refusal
from dlight_ext.records import MAX_ROWS, STOCK
from dlight_ext.rules.stock import low_batch_branches, low_batch_fault, whole_function
from dlight_ext.tir import Target, tirx


@dataclass(frozen=True)
class Route:
    """The kernel for up to `max_rows` rows, or for the rest.

    `str(config)` is its name in records. `STOCK` is the whole function as stock schedules it.
    """

    max_rows: int | None
    config: Any


class Plan(ABC):
    """`rows` counts the rows, or the indices. `workload` names all else that decides the speed."""

    def __init__(self, func: tirx.PrimFunc, target: Target, rows: tir.Expr, workload: str) -> None:
        self.func, self.target, self.workload = func, target, workload
        self.rows = rows
        self.fixed_rows = tir.constant(rows)

    @abstractmethod
    def default_routes(self) -> list[Route]: ...

    @abstractmethod
    def variations(self, route: Route) -> list[Any]:
        """The configs worth timing, the route's own first. None if an option has decided."""

    @abstractmethod
    def describe(self, routes: Sequence[Route]) -> str:
        """A summary of the default routes."""

    @abstractmethod
    def _emit(self, routes: Sequence[Route]) -> tuple[list[Branch], list[tir.Buffer | None]]:
        """The branches, and the scratch that they may use."""

    def _only_if(self) -> tir.Expr | None:
        return None

    @property
    def _instructions(self) -> Instructions:
        return opencl if targets.is_adreno(self.target) else ptx

    @functools.cached_property
    def stock(self) -> tirx.PrimFunc:
        """The function as stock schedules it, or a Refusal if that is known not to work."""
        return whole_function(self.func, self.target)

    @property
    def form(self) -> str:
        """The result's shape, by which stock chooses its kernels."""
        *_, result = filter(tirx.is_buffer_var, self.func.params)
        return f"({', '.join(map(size_name, result.shape))})"

    def candidates(self, rows: int) -> dict[str, Route]:
        """What is worth timing at this row count, by name, the default first."""
        route = next(route for _, last, route in self.spans(self.default_routes()) if rows <= last)
        return {str(config): Route(route.max_rows, config) for config in self.variations(route)}

    def spans(self, routes: Sequence[Route]) -> Iterator[tuple[int, int, Route]]:
        """Each route, with the first and the last row count that it serves."""
        first = self.fixed_rows or 1
        for route in routes:
            last = self.fixed_rows or (MAX_ROWS if route.max_rows is None else route.max_rows)
            yield first, last, route
            first = last + 1

    def build(self, routes: Sequence[Route]) -> tirx.PrimFunc:
        branches, buffers = self._emit([route for route in routes if route.config != STOCK])
        stock = [
            tirx.all(self.rows >= first, self.rows <= last)
            for first, last, route in self.spans(routes)
            if route.config == STOCK
        ]
        if stock:
            branches.insert(0, Branch([self.stock.body], functools.reduce(tirx.Or, stock)))
        used = set(tir.find([kernel for each in branches for kernel in each.kernels], tir.Var))
        scratch = [each for each in buffers if each in used]
        checks = size_checks(self.func) if targets.is_adreno(self.target) else []
        built = assemble(self.func, branches, scratch, self._only_if(), checks)
        if any(map(tir.is_narrow_float, tir.find(self.func.body, tir.Expr))):
            built = built.with_body(with_own_conversions(built.body, self._instructions))
        return built.with_attr(HAS_OUR_SCRATCH, True) if scratch else built

    def _branch(self, route: Route, kernels: Sequence[tirx.Stmt]) -> Branch:
        condition = None if route.max_rows is None else self.rows <= route.max_rows
        return Branch(kernels or [tirx.Evaluate(0)], condition)


class LinearPlan(Plan):
    def __init__(self, func: tirx.PrimFunc, linear: Linear, target: Target, options: Options):
        activations = tir.dtype_of(linear.activation)
        if options.activations == "int8":
            activations += " as int8"
        workload = (
            f"linear N={size_name(linear.n.extent)} K={linear.depth}; {linear.format}; "
            f"activations {activations}; sums {tir.dtype_of(linear.total)}"
        )
        super().__init__(func, target, linear.row_count, workload)
        self.linear, self._options = linear, options
        if 0 in (self.fixed_rows, linear.n.size):
            raise Refusal("its result is empty")

    @functools.cached_property
    def stock(self) -> tirx.PrimFunc:
        branches = low_batch_branches(self.func, self.target)
        if fault := low_batch_fault(branches, len(self.linear.outputs)):
            raise Refusal(fault)
        return super().stock

    def _only_if(self) -> tir.Expr | None:
        results = self.rows * self.linear.n.extent
        return None if tir.constant(results) else results > 0


def merged(routes: Sequence[Route]) -> list[Route]:
    """Without the routes whose successor has the same config."""
    pairs = itertools.pairwise(routes)
    return [*(route for route, then in pairs if route.config != then.config), routes[-1]]


def size_name(extent: tir.Expr) -> str:
    """Symbolic sizes all have one name, because each front end has its own."""
    return "?" if (size := tir.constant(extent)) is None else str(size)
