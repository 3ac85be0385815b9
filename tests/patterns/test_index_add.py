import pytest
from tvm import relax, tirx
from tvm.script import ir_builder
from tvm.tirx.script import builder as T

from dlight_ext import tir
from dlight_ext.patterns import Refusal, match_index_add
from tests.indexing import N, legalized, take_backward


def scatter_nd(reduction, depth=1, dtype="float32", target="cuda"):
    updates = (N, 8) if depth == 1 else (N,)
    types = ((9, 8), dtype), ((N, depth), "int32"), (updates, dtype)
    return legalized(lambda *args: relax.op.scatter_nd(*args, reduction), *types, target=target)


def loops(first=0.0, filled=9, added=6, position=lambda i: i, update=lambda old, new: old + new):
    updates, out = (tirx.decl_buffer((rows, 8), "float32", layout=None) for rows in (6, 9))
    indices = tirx.decl_buffer((6,), "int32", layout=None)
    with ir_builder.IRBuilder() as builder, T.serial(1):
        with T.serial(filled) as i, T.serial(8) as j:
            T.buffer_store(out, tirx.const(first), [i, j])
        with T.serial(8) as j, T.serial(added) as i:
            to = [position(tir.load(indices, i)), j]
            T.buffer_store(out, update(tir.load(out, *to), tir.load(updates, i, j)), to)
    return tirx.PrimFunc([updates, indices, out], builder.get().body)


def sizes(func):
    (table,) = match_index_add(func).tables
    return int(table.outer), int(table.height), int(table.width), table.base is not None


@pytest.mark.parametrize(
    ("axis", "expected"), [(0, (1, 4, 16)), (1, (4, 4, 4)), (2, (16, 4, 1)), (None, (1, 64, 1))]
)
def test_the_axis_is_found_where_shapes_do_not_tell(axis, expected):
    assert sizes(take_backward((4, 4, 4), 4, axis=axis)) == (*expected, False)


@pytest.mark.parametrize("target", ["cuda", "adreno", "llvm"])
def test_scatter_nd_as_legalized_for_any_target(target):
    assert sizes(scatter_nd("add", target=target)) == (1, 9, 8, True)


def test_plain_loops():
    assert sizes(loops()) == (1, 9, 8, False)


def subtracting():
    func = take_backward((9, 8), N)

    def flip(add):
        return add.a - add.b if tir.dtype_of(add) == "float16" else add

    return func.with_body(tir.rewrite(func.body, tirx.Add, flip))


@pytest.mark.parametrize(
    "make",
    [
        lambda: scatter_nd("update"),
        lambda: scatter_nd("mul"),
        lambda: scatter_nd("add", depth=2),
        lambda: scatter_nd("add", dtype="int32"),
        subtracting,
        lambda: loops(first=1.0),
        lambda: loops(filled=8),
        lambda: loops(added=5),
        lambda: loops(position=lambda i: i + 1),
        lambda: loops(update=lambda old, new: old + new * 2.0),
        lambda: loops(update=lambda old, new: new),
    ],
)
def test_lookalikes_are_refused(make):
    func = make()
    with pytest.raises(Refusal):
        match_index_add(func)
