"""A grouped launch: one linear's kernels, for many problems of the same N and K at once.

A problem is a group of rows with its own matrix, and a kernel gets its number as blockIdx.z. It
finds there the values of the linear's free variables, and a part of the scratch that is its own.
"""

import functools
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from dlight_ext import tir
from dlight_ext.environment.limits import MOST_INDICES
from dlight_ext.gpu import building as b
from dlight_ext.gpu.function import scratch
from dlight_ext.patterns import Batched, Experts
from dlight_ext.tir import tirx

_MOST_PROBLEMS = 65535  # CUDA's limit on blockIdx.z
# For each buffer. Further problems take further launches.
_SCRATCH_BYTES = 28 * 2**20
_ALIGNED_ELEMENTS = 16

Values = dict[tir.Var, tir.Expr]


class Problems(ABC):
    """The host knows their `count`, and the `most` of each size that only the device knows."""

    count: tir.Expr
    most: Mapping[tir.Var, int] = {}

    @abstractmethod
    def locate(self, problem: tir.Expr) -> tuple[Values, tir.Expr | bool]:
        """In a kernel: the problem's values, and whether it has work."""


class EqualProblems(Problems):
    def __init__(self, batched: Batched) -> None:
        self._batched, self.count = batched, batched.group_count

    def locate(self, problem: tir.Expr) -> tuple[Values, bool]:
        groups = self._batched.groups
        values: Values = {}
        for axis in reversed(groups):
            outer = 0 if axis is groups[0] else b.divide(problem, b.int32(axis.extent))
            values[axis.var], problem = (
                b.variable("group", problem - outer * b.int32(axis.extent)),
                outer,
            )
        for var, value in self._batched.choices.items():
            values[var] = b.variable("matrix", tir.cast(tir.substitute(value, values), "int32"))
        return values, True


class ExpertProblems(Problems):
    """Each takes up to `height` rows of one expert. Some stay empty, as the host reads nothing."""

    def __init__(self, experts: Experts, height: int) -> None:
        self._experts, self._height = experts, height
        self.most = {experts.count: height}
        self.count = self._problems_before(
            experts.expert_count, tir.cast(experts.row_count, "int64")
        )

    def locate(self, problem: tir.Expr) -> tuple[Values, tir.Expr]:
        experts = self._experts
        origin = b.variable("origin", tir.cast(experts.origin, "int32"))

        def start(expert: tir.Expr) -> tir.Expr:
            return tir.cast(tir.load(experts.starts, expert), "int32") - origin

        expert = b.last_that(
            "expert",
            experts.expert_count,
            lambda it: self._problems_before(it, start(it)) <= problem,
        )
        own_start = b.variable("start", start(expert))
        place = problem - self._problems_before(expert, own_start)
        first = b.variable("first", own_start + place * self._height)
        count = b.variable("count", b.minimum(start(expert + 1) - first, self._height))
        values = {experts.expert: expert, experts.first: first, experts.count: count}
        return values, tirx.all(place >= 0, count > 0)

    def _problems_before(self, expert: b.Index, rows: tir.Expr) -> tir.Expr:
        """A problem for each row would do, and so would a spare one for each expert."""
        return b.minimum(rows, b.divide(rows, self._height) + expert)


def grouped_launch(
    kernels: Sequence[tirx.Stmt], buffers: Sequence[tir.Buffer], problems: Problems, room: int = 1
) -> tuple[tirx.Stmt, list[tir.Buffer]]:
    """The launches for all problems, and their scratch, which may be `room` times the usual."""
    strides = {buffer: _stride(buffer, problems) for buffer in buffers}
    rooms = (b.divide(_budget(it, room), b.maximum(stride, 1)) for it, stride in strides.items())
    per_launch = b.maximum(functools.reduce(b.minimum, rooms, _MOST_PROBLEMS), 1)
    # With sizes that are symbolic, only the budget gives a memory plan its bound.
    most = b.minimum(problems.count, tir.constant(per_launch) or _MOST_PROBLEMS)
    parts = {it: _Part(it, stride, most, room) for it, stride in strides.items()}
    per_launch, count = b.int32(per_launch), b.int32(problems.count)
    launch = tirx.Var("launch", "int32")
    first = launch * per_launch
    grid = _Grid(problems, parts, first, b.minimum(count - first, per_launch))
    body = tirx.stmt_seq(*map(grid.around, kernels))
    launches = tir.cast(b.divide(count + (per_launch - 1), per_launch), "int32")
    loop = tirx.For(launch, 0, launches, tirx.ForKind.SERIAL, body)
    return loop, [part.whole for part in parts.values()]


def _stride(buffer: tir.Buffer, problems: Problems) -> tir.Expr:
    size = tir.simplify(tir.substitute(buffer.shape[0], problems.most))
    return b.ceildiv(size, _ALIGNED_ELEMENTS) * _ALIGNED_ELEMENTS


def _budget(buffer: tir.Buffer, room: int) -> tir.Expr:
    return tir.cast(room * _SCRATCH_BYTES * 8 // tir.bits_of(str(buffer.dtype)), "int64")


class _Part:
    """A problem's scratch, as `stride` elements of the `whole`."""

    def __init__(self, buffer: tir.Buffer, stride: tir.Expr, problems: b.Index, room: int) -> None:
        size = b.minimum(problems * stride, b.maximum(stride, _budget(buffer, room)))
        self.stride, self.whole = stride, scratch(buffer.name, size, str(buffer.dtype))


class _Grid:
    """Of one launch, which has `count` problems from problem `first` on."""

    def __init__(
        self,
        problems: Problems,
        parts: Mapping[tir.Buffer, _Part],
        first: tir.Expr,
        count: tir.Expr,
    ) -> None:
        self._problems, self._parts, self._first, self._count = problems, parts, first, count

    def around(self, host: tirx.Stmt) -> tirx.Stmt:
        """What the host would compute from a size that only the device knows, the kernels do."""
        most = self._problems.most
        if isinstance(host, tirx.SeqStmt):
            head, *rest = host.seq
            if isinstance(head, tirx.Bind) and tir.uses(head.value, most):
                value = tir.cast(b.off_host(head.value), tir.dtype_of(head.var))
                return self.around(tir.substitute(tirx.stmt_seq(*rest), {head.var: value}))
            return tirx.stmt_seq(self.around(head), self.around(tirx.stmt_seq(*rest)))
        if isinstance(host, tirx.For) and host.thread_binding is not None:
            return self._kernel(host)
        if isinstance(host, tirx.For):
            return _with(host, tir.substitute(host.extent, most), self.around(host.body))
        assert isinstance(host, tirx.Bind), f"a {type(host).__name__} is outside the kernels"
        return host

    def _kernel(self, kernel: tirx.For) -> tirx.Stmt:
        axes, body, most = [], kernel, self._problems.most
        while isinstance(body, tirx.For) and body.thread_binding is not None:
            axes.append(body)
            body = body.body
        # The grid is made for the most rows, so it has blocks that this problem's own would lack.
        inside = [it.loop_var < it.extent for it in axes if tir.uses(it.extent, most)]
        found: list[Values] = []

        def emit() -> None:
            with b.threads(self._count, "blockIdx.z") as problem:
                values, has_work = self._problems.locate(
                    b.variable("problem", self._first + problem)
                )
                found.append(values)
                with b.when_at_run_time(has_work, *(tir.substitute(it, values) for it in inside)):
                    b.evaluate(tirx.call_extern("void", "body"))

        outer = b.build(emit)
        body = _with_values(self._in_own_scratch(body, outer.loop_var), found[0])
        body = tir.rewrite(outer.body, tirx.Evaluate, lambda _: body)
        for axis in reversed(axes):
            body = _with(axis, tir.substitute(axis.extent, most), body)
        return _with(outer, outer.extent, body)

    def _in_own_scratch(self, body: tirx.Stmt, problem: tir.Var) -> tirx.Stmt:
        def moved(buffer: tir.Buffer, index: tir.Expr) -> tuple[tir.Buffer, tir.Expr]:
            part, start = self._parts[buffer], index.base if isinstance(index, tirx.Ramp) else index
            start = start + problem * b.int32(part.stride)
            return part.whole, b.vector(
                start, int(index.lanes) if isinstance(index, tirx.Ramp) else 1
            )

        def load(it: tir.Load) -> tir.Expr:
            return tir.load(*moved(it.source, *it.indices)) if it.source in self._parts else it

        def store(it: tir.Store) -> tirx.Stmt:
            if it.buffer not in self._parts:
                return it
            whole, index = moved(it.buffer, *it.indices)
            return tir.Store(whole, it.value, [index])

        return tir.rewrite(tir.rewrite(body, tir.Load, load), tir.Store, store)


def _with_values(body: tirx.Stmt, values: Values) -> tirx.Stmt:
    """A stack of matrices may be too large for the 32-bit indices that its function was given."""

    def widened(load: tir.Load) -> tir.Expr:
        sizes = (tir.constant(size) or 1 for size in load.source.shape)
        if functools.reduce(int.__mul__, sizes, 1) <= MOST_INDICES:
            return load
        return tir.load(load.source, tir.cast(load.indices[0], "int64"), *load.indices[1:])

    return tir.rewrite(tir.substitute(body, values), tir.Load, widened)


def _with(loop: tirx.For, extent: tir.Expr, body: tirx.Stmt) -> tirx.For:
    parts = loop.kind, body, loop.thread_binding, loop.annotations
    return tirx.For(loop.loop_var, loop.min, extent, *parts)
