"""Generates gathers and scatter-adds, and functions that only resemble them."""

from contextlib import ExitStack

from tvm import relax, te, tirx, topi
from tvm.script.ir_builder import IRBuilder
from tvm.tirx.script import builder as T

from dlight_ext import ops, tir
from tests.indexing import legalized
from tests.properties.linears import DTYPES, elementwise
from tests.properties.weights import weights

_WIDTHS = [1, 2, 3, 4, 7, 8, 12, 16, 32, 33, 64, 100, 128, 264, 520]
_COUNTS = ["count", "count", 1, 2, 5, 32, 33, 100]


def _width(dice):
    return dice.pick("width", _WIDTHS)


def _height(dice):
    return dice.pick("height", [1, 2, 7, 30, 300, "height"])


def _index_type(dice):
    return dice.pick("indices", {"int32": 3, "int64": 1})


def gather(dice):
    kind = dice.pick("gather", {"take": 4, "decoded": 4, "written out": 3, "group": 1})
    dtype = dice.pick("type", DTYPES)
    if kind == "group":
        count, indices = _relax_size(dice.pick("count", _COUNTS)), _index_type(dice)
        tables = _tables(dice, dtype)
        return legalized(
            lambda *it: ops.group_index_select(it[: len(tables)], it[len(tables) :]),
            *tables,
            *[((count,), indices)] * len(tables),
        )
    count = dice.pick("count", _COUNTS)
    ids = dice.input("ids", dice.pick("ids", [[count], [1, count], [count, 2]]), _index_type(dice))
    if kind != "decoded":
        dtype = dice.pick("table type", {dtype: 9, "int32": 1, "uint8": 1, "int8": 1})
    y = {"take": _take, "decoded": _decoded, "written out": _written_out}[kind](dice, ids, dtype)
    stages = [y]
    while "float" in dtype and dice.one_in("another stage", 3):
        stages.append(elementwise(dice, stages[-1], dtype))
    return dice.prim_func([it for it in stages if it is stages[-1] or dice.one_in("kept", 4)])


def _take(dice, ids, dtype):
    before = dice.pick("before", {(): 4, (3,): 1})
    after = dice.pick("after", {(_width(dice),): 6, (): 1, (2, 12): 1, ("width",): 1})
    table = dice.input("table", [*before, _height(dice), *after], dtype)
    modes = {"fast": 4, "clip": 1, "wrap": 1, "nan": "float" in dtype}
    return topi.take(table, ids, axis=len(before), mode=dice.pick("mode", modes))


def _decoded(dice, ids, dtype):
    height, width = dice.pick("height", [8, 30, 64, "height"]), max(_width(dice), 2)
    weight = weights(dice, dice.size(height) if height == "height" else height, width, dtype)
    return dice.compute("take", [*ids.shape, width], lambda *at: weight(ids(*at[:-1]), at[-1]))


def _written_out(dice, ids, dtype):
    width = _width(dice)
    table, zero = dice.input("table", [30, width + 1], dtype), tirx.const(0, dtype)
    kinds = ["next row", "next column", "reversed", "two rows", "through a map", "padding row"]
    kind = dice.pick("reads", [*kinds, "by element", *["summed"] * ("float" in dtype)])
    shape = [*ids.shape, width]
    if kind == "summed":
        r = te.reduce_axis((dice.size(0), dice.size(2)), "r")
        return dice.compute("bag", shape, lambda *at: te.sum(table(ids(*at[:-1]) + r, at[-1]), r))
    shapes = {"through a map": [9], "by element": [width]}
    other = dice.input("other", shapes[kind], "int32") if kind in shapes else None
    value = {
        "next row": lambda row, j: table(row + 1, j),
        "next column": lambda row, j: table(row, j + 1),
        "reversed": lambda row, j: table(row, width - j),
        "two rows": lambda row, j: table(row, j) - table(row // 2, j),
        "through a map": lambda row, j: table(other(row), j),
        "padding row": lambda row, j: tirx.if_then_else(row >= 0, table(row, j), zero),
        "by element": lambda row, j: table(row, other(j)),
    }[kind]
    return dice.compute("take", shape, lambda *at: value(ids(*at[:-1]), at[-1]))


def scatter(dice, target):
    kinds = {"take_backward": 4, "scatter_nd": 3, "loops": 3, "group": 2}
    kind, dtype, indices = dice.pick("scatter", kinds), dice.pick("type", DTYPES), _index_type(dice)
    if kind == "loops":
        return _loops(dice, dtype, indices)
    count = _relax_size(dice.pick("count", _COUNTS))
    if kind == "group":
        tables = _tables(dice, dtype)
        size = len(tables)
        return legalized(
            lambda *it: ops.group_index_select_backward(it[:size], it[size:-size], it[-size:]),
            *(((count, *shape[1:]), dtype) for shape, _ in tables),
            *tables,
            *[((count,), indices)] * size,
        )
    before = dice.pick("before", {(): 3, (3,): kind == "take_backward"})
    after = dice.pick("after", {(_width(dice),): 6, (): 1, (2, 12): 1})
    table = ((*before, _relax_size(_height(dice)), *after), dtype)
    updates = ((*before, count, *after), dtype)
    if kind == "scatter_nd":
        how = dice.pick("combined by", {"add": 6, "mul": 1, "max": 1})
        types = (table, ((count, 1), indices), updates)
        return legalized(lambda *it: relax.op.scatter_nd(*it, how), *types, target=target)
    axis = len(before)
    if dice.one_in("flat", 8):
        axis, updates = None, ((count,), dtype)
    types = (updates, table, ((count,), indices))
    return legalized(lambda *it: relax.op.grad.take_backward(*it, axis), *types)


def _relax_size(size):
    return tirx.Var(size, "int64") if isinstance(size, str) else size


def _tables(dice, dtype):
    count = dice.pick("tables", [1, 2, 3, 5])
    return [((dice.pick("height", [1, 7, 30]), _width(dice)), dtype) for _ in range(count)]


def _loops(dice, dtype, index_type):
    """A fill and then `out[ids[i], j] += updates[i, j]`, or nearly."""
    misses = ["from 1", "next row", "reversed", "doubled", "subtracted", "first row only"]
    kind = dice.pick("adds", {"from 0": 4, "to a table": 4, **dict.fromkeys(misses, 1)})
    count, width = dice.size(dice.pick("count", _COUNTS)), _width(dice)
    table = dice.input("table", [30, width], dtype)
    inputs = [dice.input("ids", [count], index_type), dice.input("updates", [count, width], dtype)]

    def body(inputs, outputs):
        (base, ids, updates), (out,) = inputs, outputs
        with IRBuilder() as builder, T.serial(0, 1):
            with ExitStack() as stack:
                at = [stack.enter_context(T.serial(size)) for size in out.shape]
                first = tirx.const(int(kind == "from 1"), dtype)
                T.buffer_store(out, tir.load(base, *at) if kind == "to a table" else first, at)
            with ExitStack() as stack:
                i, j = (stack.enter_context(T.serial(size)) for size in updates.shape)
                to = [tir.load(ids, i) + int(kind == "next row"), j]
                at = {"reversed": [i, width - 1 - j], "first row only": [0, j]}.get(kind, [i, j])
                old, new = tir.load(out, *to), tir.load(updates, *at)
                sums = {"doubled": old + (new + new), "subtracted": old - new}
                T.buffer_store(out, sums.get(kind, old + new), to)
        return builder.get().body

    return dice.prim_func([te.extern([table.shape], [table, *inputs], body, dtype=[dtype])])
