"""A function as a list of stores, each with the loops and conditions around it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from dlight_ext import tir
from dlight_ext.errors import InputError
from dlight_ext.tir import tirx

# A value is repeated for each of its uses, so beyond this many loads it is stored instead.
_MAX_INLINED_LOADS = 256
_COMBINERS = tirx.Add | tirx.Mul | tirx.Max | tirx.Min | tirx.And | tirx.Or


class NoReferenceError(InputError):
    """The function is beyond the reference."""

    def __str__(self) -> str:
        return f"there is no reference for this function: {super().__str__()}"


@dataclass(frozen=True, eq=False)
class Nest:
    """`buffer[indices] = value`, or with a `combiner`, `combiner(buffer[indices], value)`.

    Each loop runs from 0 to its extent. `initial` is what a reduction block starts from.
    """

    loops: Mapping[tir.Var, tir.Expr]
    conditions: tuple[tir.Expr, ...]
    buffer: tir.Buffer
    indices: tuple[tir.Expr, ...]
    value: tir.Expr
    combiner: type | None = None
    initial: tir.Expr | None = None

    @property
    def expressions(self) -> list[tir.Expr]:
        return [*self.conditions, *self.indices, self.value]

    @property
    def reduced(self) -> list[tir.Var]:
        """The loops that come back to the same element."""
        used = set(tir.find(list(self.indices), tir.Var))
        return [var for var in self.loops if var not in used]

    @property
    def is_regular(self) -> bool:
        """Whether it reaches the whole buffer, with a loop of its own for each axis."""
        unused = dict(self.loops)
        for index, size in zip(self.indices, self.buffer.shape, strict=True):
            extent = 1 if tir.constant(index) == 0 else unused.pop(index, None)
            if extent is None or not tir.provably_equal(extent, size):
                return False
        return not self.conditions

    @property
    def factors(self) -> tuple[tir.Expr, tir.Expr] | None:
        """If it sums a product, the factors. One that varies along the last axis is second."""
        term = without_float_casts(self.value)
        is_sum = self.combiner is tirx.Add and self.initial is not None
        if not (is_sum and isinstance(term, tirx.Mul) and self.is_regular):
            return None
        last = [index for index in self.indices if isinstance(index, tir.Var)][-1:]
        return (term.a, term.b) if tir.uses(term.b, last) else (term.b, term.a)


def is_float(dtype: Any) -> bool:
    return "float" in str(dtype)


def without_float_casts(value: tir.Expr) -> tir.Expr:
    while isinstance(value, tirx.Cast) and is_float(value.ty.dtype):
        value = value.value
    return value


def buffers_read(root: Any) -> list[tir.Buffer]:
    return list(dict.fromkeys(load.source for load in tir.find(root, tir.Load)))


def read_nests(func: tirx.PrimFunc) -> list[Nest]:
    """In order. Elementwise intermediates are inlined, so a decoded matrix never exists whole."""
    nests = list(_walk(func.body, _Context({}, (), {})))
    writers = Counter(nest.buffer for nest in nests)
    inlined: dict[tir.Buffer, Nest] = {}

    def expand(load: tir.Load) -> tir.Expr:
        if (producer := inlined.get(load.source)) is None:
            return load
        axes = zip(producer.indices, load.indices, producer.buffer.shape, strict=True)
        at = {var: _checked(index, size) for var, index, size in axes if var in producer.loops}
        return tir.substitute(producer.value, at)

    kept = []
    for position, nest in enumerate(nests):
        conditions, indices, value = (
            tir.rewrite(part, tir.Load, expand)
            for part in (list(nest.conditions), list(nest.indices), nest.value)
        )
        nest = replace(nest, conditions=tuple(conditions), indices=tuple(indices), value=value)
        read = buffers_read(nest.expressions)
        if nest.buffer in set(read):
            raise NoReferenceError(f"it computes {nest.buffer.name} from its own elements")
        is_elementwise = nest.combiner is None and not nest.reduced and nest.is_regular
        is_final = writers[nest.buffer] == 1 and {it.buffer for it in nests[position:]}.isdisjoint(
            read
        )
        is_small = len(tir.find(nest.value, tir.Load)) <= _MAX_INLINED_LOADS
        if is_elementwise and is_final and is_small and nest.buffer not in set(func.params):
            inlined[nest.buffer] = nest
        else:
            kept.append(nest)
    return kept


def _checked(index: tir.Expr, size: tir.Expr) -> tir.Expr:
    """An index that comes from data keeps the bounds of the buffer that inlining removes."""
    if not tir.find(index, tir.Load):
        return index
    return tirx.call_pure_extern(tir.dtype_of(index), "below", index, size)


@dataclass(frozen=True)
class _Context:
    loops: dict[tir.Var, tir.Expr]
    conditions: tuple[tir.Expr, ...]
    bindings: dict[tir.Var, tir.Expr]
    init: tirx.Stmt | None = None

    def bound(self, root: Any) -> Any:
        return tir.substitute(root, self.bindings)

    def looping(self, var: tir.Var, start: tir.Expr | int, extent: tir.Expr) -> "_Context":
        if tir.constant(extent) == 1:
            return self.binding({var: tir.cast(start, tir.dtype_of(var))})
        if tir.uses(self.bound(extent), self.loops):
            raise NoReferenceError(f"the loop over {var.name} has no fixed length")
        inner = self if tir.constant(start) == 0 else self.binding({var: var + start})
        return replace(inner, loops={**self.loops, var: self.bound(extent)})

    def binding(self, values: Mapping[tir.Var, tir.Expr]) -> "_Context":
        bound = {var: self.bound(value) for var, value in values.items()}
        return replace(self, bindings={**self.bindings, **bound})

    def given(self, condition: tir.Expr) -> "_Context":
        if tir.constant(condition) == 1:
            return self
        return replace(self, conditions=(*self.conditions, self.bound(condition)))


def _walk(stmt: tirx.Stmt, context: _Context) -> Iterator[Nest]:
    if isinstance(stmt, tir.Store):
        yield _nest(stmt, context)
    elif isinstance(stmt, tirx.SeqStmt) and not context.loops and context.init is None:
        for part in stmt.seq:
            yield from _walk(part, context)
    elif isinstance(stmt, tirx.For) and (stmt.step is None or tir.constant(stmt.step) == 1):
        yield from _walk(stmt.body, context.looping(stmt.loop_var, stmt.min, stmt.extent))
    elif isinstance(stmt, tirx.AttrStmt):
        launches = stmt.attr_key == "thread_extent"
        inner = context.looping(stmt.node.var, 0, stmt.value) if launches else context
        yield from _walk(stmt.body, inner)
    elif isinstance(stmt, tirx.IfThenElse) and stmt.else_case is None:
        yield from _walk(stmt.then_case, context.given(stmt.condition))
    elif isinstance(stmt, tir.Realize) and not stmt.block.match_buffers:
        axes = zip(stmt.block.iter_vars, stmt.iter_values, strict=True)
        inner = context.given(stmt.predicate).binding({axis.var: value for axis, value in axes})
        inner = replace(inner, init=stmt.block.init)
        for part in _apart(stmt.block, context.loops):
            yield from _walk(part, inner)
    else:
        raise NoReferenceError(f"its loop nests hold a {type(stmt).__name__}, not one store each")


def _apart(block: tir.Block, loops: Mapping[tir.Var, tir.Expr]) -> list[tirx.Stmt]:
    """Its nests, where each turn of the loops has buffers of its own that join them."""
    if not (loops and block.alloc_buffers and isinstance(block.body, tirx.SeqStmt)):
        return [block.body]
    wider = {
        it: tirx.decl_buffer((*loops.values(), *it.shape), it.dtype, it.name)
        for it in block.alloc_buffers
    }

    def load(it: tir.Load) -> tir.Expr:
        return tir.load(wider[it.source], *loops, *it.indices) if it.source in wider else it

    def store(it: tir.Store) -> tirx.Stmt:
        is_own = it.buffer in wider
        return tir.Store(wider[it.buffer], it.value, [*loops, *it.indices]) if is_own else it

    return list(tir.rewrite(tir.rewrite(block.body, tir.Load, load), tir.Store, store).seq)


def _nest(store: tir.Store, context: _Context) -> Nest:
    value, combiner, initial = store.value, None, None
    own = tir.load(store.buffer, *store.indices)
    if isinstance(value, _COMBINERS):
        terms = [term for term in (value.a, value.b) if not tir.same(term, own)]
        if len(terms) == 1:
            value, combiner = terms[0], type(value)
    if (init := context.init) is not None:
        is_store = isinstance(init, tir.Store)
        if not (combiner and is_store and tir.same(tir.load(init.buffer, *init.indices), own)):
            raise NoReferenceError(f"the reduction into {store.buffer.name} is not a plain one")
        initial = context.bound(init.value)
    indices, value = tuple(context.bound(list(store.indices))), context.bound(value)
    return Nest(context.loops, context.conditions, store.buffer, indices, value, combiner, initial)
