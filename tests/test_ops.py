import functools
import re

import numpy as np
import pytest
import tvm
from tvm import relax, tirx

from dlight_ext import tir
from dlight_ext.devices import guarded_memory, open_device
from dlight_ext.gpu.adreno import opencl
from dlight_ext.gpu.function import host_accesses
from dlight_ext.ops import group_index_select, group_index_select_backward
from dlight_ext.pipeline.decisions import recorded_decisions
from dlight_ext.targets import parse_target
from tests.harness import schedule
from tests.indexing import (
    TARGETS,
    N,
    assert_added,
    assert_same_bits,
    legalized,
    normal,
    on_device,
    poison,
    relax_module,
)

MANY = [(3 + t % 7, (1, 8, 5, 34, 2, 72, 3)[t % 7] + t // 7 * 2) for t in range(64)]


def types(shapes, count, dtype):
    """Of the tables, of their indices, and of what is selected."""
    return (
        [(shape, dtype) for shape in shapes],
        [((count,), ("int32", "int64")[t % 2]) for t in range(len(shapes))],
        [((count, *shape[1:]), dtype) for shape in shapes],
    )


def data(shapes, count, dtype):
    """Every table's indices begin and end with 2, so runs meet at the tables' boundaries."""
    rng, (tables, indices, selected) = np.random.default_rng(0), types(shapes, count, dtype)
    drawn = [rng.integers(0, s[0], *ty) for s, ty in zip(shapes, indices, strict=True)]
    for each in drawn:
        each[:3] = each[-3:] = 2
    return [normal(rng, *ty) for ty in tables], drawn, [normal(rng, *ty) for ty in selected]


def grouped(operator, groups):
    size = len(groups[0])

    def compute(*params):
        return operator(*(params[i : i + size] for i in range(0, len(params), size)))

    return legalized(compute, *(ty for group in groups for ty in group))


def launches(func):
    loops = [it.thread_binding for it in tir.find(func.body, tirx.For)]
    return sum(axis is not None and axis.thread_tag == "blockIdx.x" for axis in loops)


@pytest.mark.parametrize(("target", "expected"), [("cuda", 1), ("adreno", 2)])
def test_64_tables_take_as_few_launches_as_fit(target, expected):
    func = grouped(group_index_select, types(MANY, N, "float16")[:2])
    kernel = on_device(func, target, "Gather")
    assert launches(kernel.mod["main"]) == expected
    for count in (0, 37):
        tables, indices, selected = data(MANY, count, "float16")
        found = kernel.run([*tables, *indices, *(poison(s.shape, s.dtype) for s in selected)])
        for table, index, rows in zip(tables, indices, found[128:], strict=True):
            assert_same_bits(rows, table[index])


def grouped_backward(shapes, count):
    tables, indices, selected = types(shapes, count, "float16")
    return grouped(group_index_select_backward, [selected, tables, indices])


def test_the_backward_of_64_tables_zeroes_in_one_launch_and_adds_in_another():
    func, decision = schedule(grouped_backward(MANY, 150), "cuda")
    assert (decision.reason, launches(func), host_accesses(func)) == ("cached", 2, 0)


def test_every_launch_of_a_backward_has_room_for_its_arguments(monkeypatch):
    monkeypatch.setattr(opencl, "PARAMETER_BYTES", 200)
    func, _ = schedule(grouped_backward(MANY[:7], N), "adreno", sort_from=9, sort_below=2**31 - 1)
    source = tirx.build(func, parse_target("adreno")).imports[0].inspect_source()
    lists = [it.split(", ") for it in re.findall(r"__kernel void \w+\((.*)\) {", source)]
    sizes = [sum(4 if it.startswith("int ") else 8 for it in each) for each in lists]
    assert 100 < max(sizes) <= 200


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("strategy", ["direct", "cached", "sorted"])
def test_the_backward_of_each_table(target, strategy):
    shapes = [(4,), (9, 2, 3), (5, 35)]
    kernel = on_device(grouped_backward(shapes, 150), target, "ScatterAdd", scatter=strategy)
    tables, indices, gradients = data(shapes, 150, "float16")
    found = kernel.run([*gradients, *tables, *indices, *(poison(s, "float16") for s in shapes)])
    for index, gradient, sums in zip(indices, gradients, found[-len(shapes) :], strict=True):
        assert_added(sums, index, gradient)


SHAPES = [(6, 8), (11, 3)]


@functools.cache
def differentiated(target_name, use_take):
    """Through TVM's default pipeline: the sum of the selected rows, each times a weight."""

    def loss(first, second, *rest):
        emit, tables = relax.BlockBuilder.current().emit, (first, second)
        if use_take:
            rows = [relax.op.take(*pair, axis=0) for pair in zip(tables, rest, strict=False)]
        else:
            rows = emit(group_index_select(tables, rest[:2]))
        return relax.op.sum(rows[0] * rest[2]) + relax.op.sum(rows[1] * rest[3])

    mod = relax_module(loss, *(ty for group in types(SHAPES, 40, "float32") for ty in group))
    mod = relax.transform.Gradient("main", list(mod["main"].params)[:2])(mod)
    target = parse_target(target_name)
    with target, recorded_decisions() as decisions:
        mod = relax.get_default_pipeline(target)(mod)
    if target_name != "llvm":
        assert {"Gather", "ScatterAdd"} <= {decision.rule for decision in decisions}
        assert not any(host_accesses(mod[d.function]) for d in decisions if d.rule)
    device = open_device(target)
    machine = relax.VirtualMachine(device.compile(mod, target), device.tvm_device)
    tables, indices, weights = data(SHAPES, 40, "float32")
    with guarded_memory():
        value, gradients = machine["main_adjoint"](*map(device.tensor, tables + indices + weights))
        return value.numpy(), [gradient.numpy() for gradient in gradients]


CASES = [*((t, use_take) for t in TARGETS for use_take in (False, True)), ("llvm", False)]


@pytest.mark.parametrize(("target", "use_take"), CASES)
def test_relax_differentiates_it(target, use_take):
    _, indices, weights = data(SHAPES, 40, "float32")
    for case in zip(differentiated(target, use_take)[1], indices, weights, strict=True):
        assert_added(*case)


@pytest.mark.parametrize(("target", "use_take"), CASES)
def test_it_agrees_with_pytorch(target, use_take):
    torch = pytest.importorskip("torch")
    tables, indices, weights = ([*map(torch.tensor, it)] for it in data(SHAPES, 40, "float32"))
    loss = sum(
        (torch.index_select(table.requires_grad_(), 0, index) * weight).sum()
        for table, index, weight in zip(tables, indices, weights, strict=True)
    )
    loss.backward()
    value, gradients = differentiated(target, use_take)
    np.testing.assert_allclose(value, loss.item(), atol=1e-4)
    for found, table in zip(gradients, tables, strict=True):
        np.testing.assert_allclose(found, table.grad.numpy(), atol=1e-5)


def test_one_table_is_still_a_tuple():
    def compute(table, indices):
        return relax.TupleGetItem(group_index_select([table], [indices]), 0)

    mod = relax_module(compute, ((5, 2), "float32"), ((3,), "int64"))
    machine = relax.VirtualMachine(tvm.compile(mod, "llvm"), tvm.cpu())
    table, indices = np.arange(10, dtype="float32").reshape(5, 2), np.array([4, 0, 4])
    found = machine["main"](*map(tvm.runtime.tensor, (table, indices)))
    assert_same_bits(found.numpy(), table[indices])


@pytest.mark.parametrize(
    ("tables", "indices", "cause"),
    [
        ([], [], "for each table"),
        ([((4, 2), "float16")], [], "for each table"),
        ([((), "float16")], [((3,), "int32")], "table 0 must have rows"),
        ([((4,), "float16"), ((4,), "float32")], [((3,), "int32")] * 2, "table 1 must"),
        ([((4, 2), "float16")], [((3,), "float32")], "int32 or int64 vector"),
        ([((4, 2), "float16")], [((3, 1), "int32")], "int32 or int64 vector"),
        ([((4,), "float16")] * 2, [((3,), "int32"), ((2,), "int32")], "the same number"),
    ],
)
def test_bad_arguments_are_named(tables, indices, cause):
    groups = ([relax.Var("x", relax.TensorType(*ty)) for ty in it] for it in (tables, indices))
    with pytest.raises(Exception, match=cause):
        relax.BlockBuilder().normalize(group_index_select(*groups))
