"""Recognises row-wise scatter-adds, which is what the gradient of a gather is."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.tir import Target, relax, tirx

_FLOATS = ("float16", "bfloat16", "float32")
_NOT_ROW_WISE = (
    "it writes by index, but is not take_backward, scatter_nd adding along the first axis, "
    "or a fill followed by out[indices[i], j] += updates[i, j]"
)


@dataclass(frozen=True, eq=False)
class Accumulation:
    """`out = base` (or 0), then `out[o, indices[i], c] += updates[o, i, c]`.

    Seen flat, `out` is (outer, height, width), and `updates` is (outer, count, width).
    """

    out: tir.Buffer
    base: tir.Buffer | None
    indices: tir.Buffer
    updates: tir.Buffer
    outer: tir.Expr
    height: tir.Expr
    width: tir.Expr


@dataclass(frozen=True, eq=False)
class IndexAdd:
    """Tables of one type, each with `count` indices."""

    tables: tuple[Accumulation, ...]
    count: tir.Expr
    dtype: str

    @property
    def shape(self) -> str:
        size = f"columns={tir.spell(self.tables[0].width)}"
        tables = size if len(self.tables) == 1 else f"{len(self.tables)} tables"
        return f"indices={tir.spell(self.count)} {tables}"

    @property
    def format(self) -> str:
        return self.dtype


def writes_by_index(body: tirx.Stmt) -> bool:
    """Whether a store's position comes from a load."""
    return any(tir.find(list(it.indices), tir.Load) for it in tir.find(body, tir.Store))


def match_index_add(func: tirx.PrimFunc) -> IndexAdd:
    """Describe the function, or raise a Refusal."""
    for buffer in filter(tirx.is_buffer_var, func.params):
        movable = isinstance(buffer.elem_offset, tir.Var) or tir.constant(buffer.elem_offset) == 0
        if buffer.scope() != "global" or buffer.strides or not movable:
            raise Refusal(f"{buffer.name} is not a contiguous tensor in plain global memory")
    tables = _as_legalized(func) or _as_plain_loops(func)
    count, dtype = _size(tables[0].indices.shape), str(tables[0].out.dtype)
    for table in tables:
        if str(table.out.dtype) not in _FLOATS:
            raise Refusal(f"it adds in {table.out.dtype}, not {', '.join(_FLOATS)}")
        if str(table.indices.dtype) not in ("int32", "int64"):
            raise Refusal(f"its indices are {table.indices.dtype}, not int32 or int64")
        same_count = tir.provably_equal(_size(table.indices.shape), count)
        if str(table.out.dtype) != dtype or not same_count:
            raise Refusal("its tables differ in type or in their number of indices")
    return IndexAdd(tuple(tables), count, dtype)


def _size(extents: Sequence[tir.Expr]) -> tir.Expr:
    return math.prod((tir.cast(size, "int64") for size in extents), start=tir.cast(1, "int64"))


def _along(
    axis: int | None, out: tir.Buffer, base: tir.Buffer | None, *operands: tir.Buffer
) -> Accumulation:
    """With no axis, the indices count through all of `out`."""
    shape = list(out.shape)
    parts = ([], shape, []) if axis is None else (shape[:axis], [shape[axis]], shape[axis + 1 :])
    indices, updates = operands
    return Accumulation(out, base, indices, updates, *map(_size, parts))


def _as_legalized(func: tirx.PrimFunc) -> list[Accumulation]:
    """Compare with what TVM emits for these parameters.

    Its loops index through chains of divisions that TVM cannot simplify for symbolic sizes, so
    their meaning cannot be read off them.
    """
    if len(func.params) != 4 or not all(map(tirx.is_buffer_var, func.params)):
        return []
    first, second, third, out = func.params
    if _is_integer(third) and len(third.shape) == 1 and first.dtype == second.dtype:
        for axis in _possible_axes(first, second, third):
            if _is_emitted(func, relax.op.grad.take_backward, axis):
                return [_along(axis, out, None, third, first)]
    if _is_integer(second) and len(second.shape) > 1 and tir.constant(second.shape[-1]) == 1:
        expected = [*list(second.shape)[:-1], *list(first.shape)[1:]]
        fits = first.shape and first.dtype == third.dtype and _equal(third.shape, expected)
        if fits and _is_emitted(func, relax.op.scatter_nd, "add"):
            return [_along(0, out, first, second, third)]
    return []


def _is_integer(buffer: tir.Buffer) -> bool:
    return "int" in str(buffer.dtype)


def _equal(left: Sequence[tir.Expr], right: Sequence[tir.Expr]) -> bool:
    return len(left) == len(right) and all(map(tir.provably_equal, left, right))


def _possible_axes(
    gradient: tir.Buffer, table: tir.Buffer, indices: tir.Buffer
) -> Iterator[int | None]:
    shape = list(table.shape)
    for axis in range(len(shape)):
        if _equal(gradient.shape, [*shape[:axis], *indices.shape, *shape[axis + 1 :]]):
            yield axis
    if _equal(gradient.shape, indices.shape):
        yield None


def _is_emitted(func: tirx.PrimFunc, operator: Callable[..., relax.Call], setting: object) -> bool:
    types = [
        relax.TensorType([tir.cast(size, "int64") for size in buffer.shape], buffer.dtype)
        for buffer in list(func.params)[:-1]
    ]
    arguments = [relax.Var("argument", ty) for ty in types]
    builder = relax.BlockBuilder()
    with builder.function("main", arguments):
        builder.emit_func_output(operator(*arguments, setting))
    # Under a GPU's target, scatter_nd comes with threads, as many as that target allows.
    launches = [it for it in tir.find(func.body, tirx.AttrStmt) if it.attr_key == "thread_extent"]
    threads = max(
        (tir.constant(it.value) or 1 for it in launches if it.node.thread_tag == "threadIdx.x"),
        default=0,
    )
    with Target({"kind": "opencl", "max_num_threads": threads} if threads else "llvm"):
        emitted = relax.transform.LegalizeOps()(builder.get())
    return any(
        isinstance(other, tirx.PrimFunc) and tir.same(_bare(other), _bare(func))
        for other in emitted.functions.values()
    )


def _bare(func: tirx.PrimFunc) -> tirx.PrimFunc:
    return tirx.PrimFunc(func.params, func.body)


def _as_plain_loops(func: tirx.PrimFunc) -> list[Accumulation]:
    """Each output is filled by one loop nest, and later added to by one more."""
    bases: dict[tir.Buffer, tir.Buffer | None] = {}
    tables: dict[tir.Buffer, Accumulation] = {}
    for loops, store in _nests(func.body, {}):
        if store.buffer in tables:
            raise Refusal(_NOT_ROW_WISE)
        if store.buffer in bases:
            tables[store.buffer] = _accumulation(loops, store, bases[store.buffer])
        else:
            bases[store.buffer] = _base(loops, store)
    inputs = {it for t in tables.values() for it in (t.base, t.indices, t.updates)} - {None}
    only_parameters = {*inputs, *tables} <= set(func.params)
    if not tables or len(tables) != len(bases) or inputs & set(tables) or not only_parameters:
        raise Refusal(_NOT_ROW_WISE)
    return list(tables.values())


_Loops = dict[tir.Var, tir.Expr]


def _nests(stmt: tirx.Stmt, loops: _Loops) -> Iterator[tuple[_Loops, tir.Store]]:
    """Each store with the loops around it, which hold nothing else. Blocks are seen through."""
    if isinstance(stmt, tir.Store):
        yield loops, stmt
    elif isinstance(stmt, tirx.SeqStmt) and not loops:
        for part in stmt.seq:
            yield from _nests(part, loops)
    elif isinstance(stmt, tirx.For) and _counts_from_zero(stmt):
        yield from _nests(stmt.body, {**loops, stmt.loop_var: stmt.extent})
    elif isinstance(stmt, tir.Realize) and _is_transparent(stmt):
        values = zip(stmt.block.iter_vars, stmt.iter_values, strict=True)
        body = tir.substitute(stmt.block.body, {axis.var: value for axis, value in values})
        yield from _nests(body, loops)
    else:
        raise Refusal(_NOT_ROW_WISE)


def _counts_from_zero(loop: tirx.For) -> bool:
    by_one = loop.step is None or tir.constant(loop.step) == 1
    return loop.kind == tirx.ForKind.SERIAL and tir.constant(loop.min) == 0 and by_one


def _is_transparent(realize: tir.Realize) -> bool:
    block = realize.block
    return tir.constant(realize.predicate) == 1 and block.init is None and not block.match_buffers


def _visits_once(loops: _Loops, indices: Sequence[tir.Expr], buffer: tir.Buffer) -> bool:
    """Whether the loops reach every element of the buffer exactly once."""
    unused = dict(loops)
    for index, size in zip(indices, buffer.shape, strict=True):
        extent = 1 if tir.constant(index) == 0 else unused.pop(index, None)
        if extent is None or not tir.provably_equal(extent, size):
            return False
    return all(tir.constant(extent) == 1 for extent in unused.values())


def _base(loops: _Loops, store: tir.Store) -> tir.Buffer | None:
    value = store.value
    if _visits_once(loops, store.indices, store.buffer):
        if isinstance(value, tirx.FloatImm | tirx.IntImm) and value.value == 0:
            return None
        is_copy = isinstance(value, tir.Load) and tir.same(value.indices, store.indices)
        if is_copy and _equal(value.source.shape, store.buffer.shape):
            return value.source
    raise Refusal(_NOT_ROW_WISE)


def _accumulation(loops: _Loops, store: tir.Store, base: tir.Buffer | None) -> Accumulation:
    out, indices = store.buffer, list(store.indices)
    terms = [store.value.a, store.value.b] if isinstance(store.value, tirx.Add) else []
    added = [term for term in terms if not tir.same(term, tir.load(out, *indices))]
    axis = next((axis for axis, index in enumerate(indices) if tir.find(index, tir.Load)), None)
    if axis is None or len(added) != 1:
        raise Refusal(_NOT_ROW_WISE)
    lookup, update, shape = indices[axis], added[0], list(out.shape)
    if isinstance(lookup, tirx.Cast) and tir.dtype_of(lookup) == "int64":
        lookup = lookup.value
    if not (
        isinstance(lookup, tir.Load)
        and isinstance(update, tir.Load)
        and _visits_once(loops, update.indices, update.source)
        and tir.same(list(update.indices), [*indices[:axis], *lookup.indices, *indices[axis + 1 :]])
        and _equal(update.source.shape, [*shape[:axis], *lookup.source.shape, *shape[axis + 1 :]])
    ):
        raise Refusal(_NOT_ROW_WISE)
    return _along(axis, out, base, lookup.source, update.source)
