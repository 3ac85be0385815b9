"""Recognises a batched matmul: equal groups of rows, each with a weight matrix of its own.

The experts of one token are such groups too. Each has one row, and an array names its matrix.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from dlight_ext import tir
from dlight_ext.patterns.linear import Linear, describe_product, find_product
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.stages import Axis
from dlight_ext.tir import tirx


@dataclass(frozen=True, eq=False)
class Batched:
    """`linear` at each point of `groups`. There, each of `choices` has its expression's value."""

    linear: Linear
    groups: tuple[Axis, ...]
    choices: Mapping[tir.Var, tir.Expr]

    @property
    def group_count(self) -> tir.Expr:
        extents = (tir.cast(axis.extent, "int64") for axis in self.groups)
        return math.prod(extents, start=tir.cast(1, "int64"))

    @property
    def shape(self) -> str:
        return f"{'*'.join(tir.spell(axis.extent) for axis in self.groups)} of {self.linear.shape}"

    @property
    def format(self) -> str:
        return self.linear.format


def looks_batched(func: tirx.PrimFunc) -> bool:
    """Whether a factor of a sum runs along the result's last axis, and along another."""
    sums = [it for it in tir.find(func.body, tir.Block) if it.init is not None]
    for block in (it for it in sums if isinstance(it.body, tir.Store)):
        units = {it.var for it in block.iter_vars if tir.constant(it.dom.extent) == 1}
        axes = [var for var in tir.find(block.body.indices, tir.Var) if var not in units]
        for product in tir.find(block.body.value, tirx.Mul):
            factors = product.a, product.b
            if any(tir.uses(it, axes[-1:]) and tir.uses(it, axes[:-1]) for it in factors):
                return True
    # As MLC-LLM writes the experts of one token.
    return any(loop.thread_binding is not None for loop in tir.find(func.body, tirx.For))


def match_batched(func: tirx.PrimFunc) -> Batched:
    func = _with_plain_nests(func)
    stages, product, factors, dtypes = find_product(func)
    *rows, n = [axis for axis in product.axes if axis.size != 1] or [product.axes[-1]]
    activation, weight = factors if tir.uses(factors[1], [n.var]) else factors[::-1]
    groups = tuple(axis for axis in rows if tir.uses(weight, [axis.var]))
    choices: dict[tir.Var, tir.Expr] = {}
    weight = with_chosen_matrix(weight, [n.var, *(axis.var for axis in product.reduced)], choices)
    linear = describe_product(func, stages, product, (activation, weight), dtypes, groups)
    if not tir.uses(linear.weights.main_source.load, [*(it.var for it in groups), *choices]):
        raise Refusal(
            "its rows share their weights, but scale them apart: scale the result instead"
        )
    return Batched(replace(linear, is_grouped=True), groups, choices)


def with_chosen_matrix(
    weight: tir.Expr, within: list[tir.Var], choices: dict[tir.Var, tir.Expr]
) -> tir.Expr:
    """Each index that picks the matrix becomes a variable, which visibly stays inside its array."""

    def chosen(index: tir.Expr, extent: tir.Expr) -> tir.Expr:
        if tir.constant(index) is not None or tir.uses(index, within):
            return index
        var = next((it for it, value in choices.items() if tir.same(value, index)), None)
        if var is None:
            choices[var := tirx.Var("matrix", tir.dtype_of(index))] = index
        return tirx.min(tirx.max(var, 0), tir.cast(extent, tir.dtype_of(var)) - 1)

    def in_matrix(load: tir.Load) -> tir.Expr:
        return tir.load(load.source, *map(chosen, load.indices, load.source.shape))

    return tir.rewrite(weight, tir.Load, in_matrix)


def _with_plain_nests(func: tirx.PrimFunc) -> tirx.PrimFunc:
    """MLC-LLM puts one loop over the experts around several nests. Give each nest its own."""
    if not isinstance(func.body, tir.Realize):
        return func
    root = func.body.block
    nests, buffers = [], list(root.alloc_buffers)
    for nest in parts_of(root.body):
        is_outer = isinstance(nest, tirx.For) and nest.thread_binding is not None
        if not (is_outer and isinstance(nest.body, tir.Realize) and _is_plain(nest, nest.body)):
            nests.append(nest)
            continue
        block, (axis,) = nest.body.block, nest.body.block.iter_vars
        stacked = {it: _stacked(it, axis.dom.extent) for it in block.alloc_buffers}
        nests += [_with_axis(inner, axis, stacked) for inner in parts_of(block.body)]
        buffers += stacked.values()
    block = tir.Block(root.iter_vars, [], [], "root", tirx.stmt_seq(*nests), None, buffers)
    is_same = root.match_buffers or root.iter_vars or tir.constant(func.body.predicate) != 1
    return func if is_same else func.with_body(tir.Realize([], True, block))


def parts_of(body: tirx.Stmt) -> list[tirx.Stmt]:
    return list(body.seq) if isinstance(body, tirx.SeqStmt) else [body]


def _is_plain(loop: tirx.For, realize: tir.Realize) -> bool:
    """Whether the block runs once for each turn of the loop, and has nothing but a body."""
    block = realize.block
    if len(block.iter_vars) != 1 or block.init is not None or block.match_buffers:
        return False
    (axis,), (value,) = block.iter_vars, realize.iter_values
    starts = (tir.constant(it) for it in (loop.min, axis.dom.min))
    return (
        value.same_as(loop.loop_var)
        and not tir.uses(block.body, [value])
        and tir.provably_equal(loop.extent, axis.dom.extent)
        and (*starts, tir.constant(realize.predicate)) == (0, 0, 1)
    )


def _stacked(buffer: tir.Buffer, count: tir.Expr) -> tir.Buffer:
    shape = (count, *buffer.shape)
    return tirx.decl_buffer(shape, buffer.dtype, buffer.name, scope=buffer.scope(), layout=None)


def _with_axis(
    nest: tirx.Stmt, axis: tirx.IterVar, stacked: Mapping[tir.Buffer, tir.Buffer]
) -> tirx.Stmt:
    turn = tirx.Var("group", tir.dtype_of(axis.var))

    def load(it: tir.Load) -> tir.Expr:
        return tir.load(stacked[it.source], axis.var, *it.indices) if it.source in stacked else it

    def store(it: tir.Store) -> tirx.Stmt:
        own = stacked.get(it.buffer)
        return it if own is None else tir.Store(own, it.value, [axis.var, *it.indices])

    def realize(it: tir.Realize) -> tirx.Stmt:
        old = it.block
        parts = old.body, old.init, old.alloc_buffers, old.match_buffers
        block = tir.Block([axis, *old.iter_vars], [], [], old.name_hint, *parts)
        return tir.Realize([turn, *it.iter_values], it.predicate, block)

    for kind, change in ((tir.Realize, realize), (tir.Load, load), (tir.Store, store)):
        nest = tir.rewrite(nest, kind, change)
    return tirx.For(
        turn, tir.cast(0, tir.dtype_of(turn)), axis.dom.extent, tirx.ForKind.SERIAL, nest
    )
