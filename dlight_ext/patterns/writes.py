"""A function that was written by hand as a list of its stores, with their loops and conditions."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from dlight_ext import tir
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.stages import Axis
from dlight_ext.tir import tirx


@dataclass(frozen=True, eq=False)
class Write:
    """`element = value` at each point of `axes` where all `conditions` hold, in any order."""

    axes: tuple[Axis, ...]
    conditions: tuple[tir.Expr, ...]
    element: tir.Load
    value: tir.Expr

    @property
    def variables(self) -> list[tir.Var]:
        return [axis.var for axis in self.axes]


def read_writes(func: tirx.PrimFunc) -> list[Write]:
    """Their expressions read only parameters that nothing writes."""
    writes = list(_walk(func.body, _Scope()))
    buffers = set(filter(tirx.is_buffer_var, func.params))
    if any(it.scope() != "global" or it.strides for it in buffers):
        raise Refusal("its tensors are not all contiguous and in global memory")
    written = {it.element.source for it in writes}
    parts = [[*it.conditions, *it.element.indices, it.value] for it in writes]
    if not (
        written <= buffers and {it.source for it in tir.find(parts, tir.Load)} <= buffers - written
    ):
        raise Refusal("it reads what it writes, or keeps a buffer of its own")
    return writes


@dataclass(frozen=True, eq=False)
class _Scope:
    """`scalars` are the values of local cells, and `views` the first elements of vectors."""

    axes: tuple[Axis, ...] = ()
    conditions: tuple[tir.Expr, ...] = ()
    bindings: Mapping[tir.Var, tir.Expr] = field(default_factory=dict)
    scalars: Mapping[tir.Buffer, tir.Expr] = field(default_factory=dict)
    views: Mapping[tir.Buffer, tir.Load] = field(default_factory=dict)

    def resolved(self, root: Any) -> Any:
        def load(it: tir.Load) -> tir.Expr:
            if (first := self.views.get(it.source)) is not None:
                return tir.load(first.source, it.indices[0] + int(first.indices[0]))
            return self.scalars.get(it.source, it)

        root = tir.rewrite(root, tirx.Let, lambda it: tir.substitute(it.body, {it.var: it.value}))
        return tir.rewrite(tir.substitute(root, self.bindings), tir.Load, load)

    def given(self, condition: tir.Expr) -> "_Scope":
        return replace(self, conditions=(*self.conditions, self.resolved(condition)))


def _walk(stmt: tirx.Stmt, scope: _Scope) -> Iterator[Write]:
    if isinstance(stmt, tir.Store):
        element = tir.load(stmt.buffer, *scope.resolved(list(stmt.indices)))
        yield Write(scope.axes, scope.conditions, element, scope.resolved(stmt.value))
    elif isinstance(stmt, tirx.SeqStmt):
        yield from _walk_in_order(stmt, scope)
    elif isinstance(stmt, tirx.IfThenElse):
        yield from _walk(stmt.then_case, scope.given(stmt.condition))
        if stmt.else_case is not None:
            yield from _walk(stmt.else_case, scope.given(tirx.Not(stmt.condition)))
    elif isinstance(stmt, tirx.For) and tir.constant(stmt.min) == 0 and stmt.step is None:
        axis = Axis(stmt.loop_var, scope.resolved(stmt.extent))
        yield from _walk(stmt.body, replace(scope, axes=(*scope.axes, axis)))
    elif isinstance(stmt, tir.Realize) and _is_plain(stmt):
        variables = (it.var for it in stmt.block.iter_vars)
        own = dict(zip(variables, scope.resolved(list(stmt.iter_values)), strict=True))
        yield from _walk(stmt.block.body, replace(scope, bindings={**scope.bindings, **own}))
    else:
        raise Refusal(f"its loops hold a {type(stmt).__name__} that is not a plain store")


def _walk_in_order(sequence: tirx.SeqStmt, scope: _Scope) -> Iterator[Write]:
    cells = set()
    for stmt in sequence.seq:
        if isinstance(stmt, tirx.AllocBuffer) and list(map(tir.constant, stmt.buffer.shape)) == [1]:
            cells.add(stmt.buffer)
        elif isinstance(stmt, tir.Store) and stmt.buffer in cells:
            scalars = {**scope.scalars, stmt.buffer: scope.resolved(stmt.value)}
            scope = replace(scope, scalars=scalars)
        elif isinstance(stmt, tirx.DeclBuffer):
            scope = replace(scope, views={**scope.views, stmt.buffer: _viewed(stmt)})
        else:
            yield from _walk(stmt, scope)


def _is_plain(realize: tir.Realize) -> bool:
    block = realize.block
    is_spatial = all(it.iter_type == tirx.IterVar.DataPar for it in block.iter_vars)
    has_more = block.init is not None or block.match_buffers or block.alloc_buffers
    return is_spatial and not has_more and tir.constant(realize.predicate) == 1


def _viewed(declaration: tirx.DeclBuffer) -> tir.Load:
    view, offset = declaration.buffer, tir.constant(declaration.buffer.elem_offset)
    for whole in filter(tirx.is_buffer_var, tir.find(declaration.data, tir.Var)):
        is_alike = len(whole.shape) == len(view.shape) == 1 and whole.dtype == view.dtype
        is_plain = tir.constant(whole.elem_offset) == 0 and offset is not None and not view.strides
        if is_alike and is_plain and tir.same(declaration.data, whole.data):
            return tir.load(whole, offset)
    raise Refusal(f"{view.name} is not a fixed part of a vector")
