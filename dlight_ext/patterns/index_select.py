"""Recognises gathers: outputs that read a table at positions which another array holds."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.stages import Axis, Stage, read_stages
from dlight_ext.tir import ir, tirx


@dataclass(frozen=True, eq=False)
class Read:
    """A load that is safe wherever its `conditions` hold, tested in order."""

    load: tir.Load
    conditions: tuple[tir.Expr, ...] = ()


@dataclass(frozen=True, eq=False)
class Selection:
    """`buffer[rows, column] = value`. Decoding and elementwise operators are part of `value`.

    `column` counts through the last `merged` axes together: they are indexed (0, ..., column).
    `lookups` are the loads of indices that hold for a whole row, innermost first, and `streams`
    the loads that run along it.
    """

    buffer: tir.Buffer
    rows: tuple[Axis, ...]
    column: Axis
    merged: int
    value: tir.Expr
    lookups: tuple[tir.Load, ...]
    streams: tuple[Read, ...]


@dataclass(frozen=True, eq=False)
class IndexSelect:
    """One selection for each output of the function."""

    selections: tuple[Selection, ...]

    @property
    def shape(self) -> str:
        if len(self.selections) > 1:
            return f"{len(self.selections)} tables"
        (only,) = self.selections
        rows = "*".join(tir.spell(axis.extent) for axis in only.rows if axis.size != 1)
        return f"rows={rows or 1} columns={tir.spell(only.column.extent)}"

    @property
    def format(self) -> str:
        return ", ".join(dict.fromkeys(str(each.buffer.dtype) for each in self.selections))


def reads_by_index(root: tirx.Stmt | tir.Expr) -> bool:
    """Whether one load's position comes from another."""
    return any(tir.find(list(load.indices), tir.Load) for load in tir.find(root, tir.Load))


def match_index_select(func: tirx.PrimFunc) -> IndexSelect:
    """Describe the function, or raise a Refusal."""
    stages = read_stages(func)
    if not stages:
        raise Refusal("it writes none of its parameters")
    for stage in stages:
        if stage.reduced:
            raise Refusal(f"it is not a gather: block {stage.name} sums")
        if not reads_by_index(stage.value):
            raise Refusal(f"it is not a gather: no index selects what {stage.buffer.name} holds")
    return IndexSelect(tuple(map(_selection, stages)))


def _selection(stage: Stage) -> Selection:
    axes = stage.axes or (Axis(tirx.Var("unit", "int64"), tir.cast(1, "int64")),)
    merged = next(n for n in range(len(axes), 0, -1) if n == 1 or _is_flat(stage.value, axes[-n:]))
    rows, tail = axes[:-merged], axes[-merged:]
    column = Axis(tail[-1].var, math.prod(tir.cast(axis.extent, "int64") for axis in tail))
    value = tir.substitute(stage.value, {axis.var: 0 for axis in tail[:-1]})

    reads: list[Read] = []
    for read in _reads(value, ()):
        if not any(tir.same(read.load, seen.load) and not seen.conditions for seen in reads):
            reads.append(read)
    positions = tir.find([list(load.indices) for load in tir.find(value, tir.Load)], tir.Load)
    lookups = [
        read.load
        for read in reads
        if not read.conditions
        and not tir.uses(read.load, [column.var])
        and any(tir.same(read.load, position) for position in positions)
    ]
    streams = [
        read
        for read in reads
        if _ends_with(read.load, [column.var])
        and not tir.uses(list(read.conditions), [column.var])
        and (not read.conditions or _occurrences(read.load, value) == 1)
    ]
    return Selection(stage.buffer, rows, column, merged, value, tuple(lookups), tuple(streams))


def _occurrences(load: tir.Load, value: tir.Expr) -> int:
    return sum(tir.same(load, other) for other in tir.find(value, tir.Load))


def _ends_with(load: tir.Load, variables: list[tir.Var]) -> bool:
    """Whether these are its last indices, and appear in no other."""
    indices, count = list(load.indices), len(variables)
    return (
        len(indices) >= count
        and all(index.same_as(var) for index, var in zip(indices[-count:], variables, strict=True))
        and not tir.uses(indices[:-count], variables)
    )


def _is_flat(value: tir.Expr, axes: tuple[Axis, ...]) -> bool:
    """Whether these axes only ever index the last axes of arrays, in order and in full."""
    variables = [axis.var for axis in axes]

    def hide(load: tir.Load) -> tir.Expr:
        sizes = zip(reversed(list(load.source.shape)), reversed(axes), strict=False)
        if _ends_with(load, variables) and all(tir.provably_equal(s, a.extent) for s, a in sizes):
            return tirx.Var("flat", tir.dtype_of(load))
        return load

    is_index = any(
        tir.uses(inner, variables)
        for load in tir.find(value, tir.Load)
        for inner in tir.find(list(load.indices), tir.Load)
    )
    return not is_index and not tir.uses(tir.rewrite(value, tir.Load, hide), variables)


def _reads(value: tir.Expr, conditions: tuple[tir.Expr, ...]) -> Iterator[Read]:
    """Every load, after those that lead to it. C evaluates one side of `?:`, `&&` and `||`."""
    choices = [node for node in tir.find(value, tir.Expr) if _sides(node)]
    if not choices:
        yield from (Read(load, conditions) for load in tir.find(value, tir.Load))
        return
    outermost = choices[-1]
    condition, if_true, if_false = _sides(outermost)
    hole = tirx.Var("choice", tir.dtype_of(outermost))
    yield from _reads(condition, conditions)
    for read in _reads(tir.replace(value, outermost, hole), conditions):
        load, *guards = tir.substitute([read.load, *read.conditions], {hole: outermost})
        yield Read(load, tuple(guards))
    for side, holds in ((if_true, condition), (if_false, tirx.Not(condition))):
        if side is not None:
            yield from _reads(side, (*conditions, holds))


def _sides(node: tir.Expr) -> tuple[tir.Expr | None, ...]:
    """A choice's condition and what is evaluated if it holds and if not. Empty for the rest."""
    if isinstance(node, ir.Call) and node.op.name.endswith(".if_then_else"):
        return tuple(node.args)
    if isinstance(node, tirx.Select):
        return node.condition, node.true_value, node.false_value
    if isinstance(node, tirx.And):
        return node.a, node.b, None
    return (node.a, None, node.b) if isinstance(node, tirx.Or) else ()
