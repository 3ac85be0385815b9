import numpy as np
import pytest
from tvm import te, tirx

from dlight_ext import tir
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.indexing import IndexWorkload
from tests.harness import Kernel, schedule
from tests.indexing import TARGETS, N, assert_same_bits, normal, on_device, poison, take

pytestmark = pytest.mark.parametrize("target", TARGETS)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def check(kernel, inputs, expected):
    assert_same_bits(kernel.run([*inputs, poison(expected.shape, expected.dtype)])[-1], expected)


@pytest.mark.parametrize(
    ("width", "dtype"),
    [
        *((width, "float16") for width in (1, 6, 131, 1048)),
        *((1024, "float32"), (48, "int8"), (20, "uint32"), (264, "bfloat16")),
    ],
)
def test_rows_keep_their_bits(target, rng, width, dtype):
    if (dtype, target) == ("bfloat16", "adreno"):
        pytest.skip("OpenCL has no bfloat16")
    kernel = on_device(take((37, width), (N,), dtype), target, "Gather", as_mlc=True)
    # Any bits, so NaNs, infinities and subnormals too.
    table = rng.integers(0, 256, (37, width * np.dtype(dtype).itemsize), np.uint8).view(dtype)
    for count in (0, 1, 67):
        indices = rng.integers(0, 37, count, np.int32)
        check(kernel, [table, indices], table[indices])


@pytest.mark.parametrize(
    ("shape", "index_shape", "axis", "index_type"),
    [
        ((3, 10, 8), (2, 5), 1, "int64"),
        ((1, 9, 24), (4,), 1, "int32"),
        ((3, 10), (2, 8), -1, "int32"),
        ((3, 10), (7,), 1, "int64"),
        ((10, 4, 6), (5,), 0, "int32"),
        ((10, 16), (), 0, "int64"),
        ((10,), (), 0, "int32"),
        ((20,), (12,), None, "int32"),
        ((10, 8), (0,), 0, "int32"),
    ],
)
def test_any_axis_and_any_rank(target, rng, shape, index_shape, axis, index_type):
    kernel = on_device(take(shape, index_shape, "float16", index_type, axis), target, "Gather")
    table = normal(rng, shape, "float16")
    indices = rng.integers(0, table.size if axis is None else shape[axis], index_shape, index_type)
    check(kernel, [table, indices], np.asarray(np.take(table, indices, axis)))


@pytest.mark.parametrize("mode", ["clip", "wrap", "nan"])
def test_indices_out_of_range(target, rng, mode):
    func = take((tirx.Var("height", "int64"), 16), (N,), "float32", "int64", mode=mode)
    table, indices = normal(rng, (5, 16), "float32"), np.array([4, -1, 5, 0, -7, 2**32 + 1, 2])
    expected = np.take(table, indices % 5 if mode == "wrap" else indices.clip(0, 4), 0)
    if mode == "nan":
        expected[(indices < 0) | (indices > 4)] = np.nan
    found = on_device(func, target, "Gather").run([table, indices, np.zeros_like(expected)])[-1]
    np.testing.assert_array_equal(found, expected)


def test_bfloat16_where_tvm_emulates_it(target, rng):
    target = target.replace("cuda", "cuda:sm_75")
    kernel = on_device(take((9, 16), (N,), "bfloat16"), target, "Gather")
    table, indices = normal(rng, (9, 16), "bfloat16"), rng.integers(0, 9, 7, np.int32)
    check(kernel, [table, indices], table[indices])


def test_every_size_may_be_symbolic(target, rng):
    outer, height, count, width = (tirx.Var(name, "int64") for name in "ohcw")
    func = take((outer, height, width), (N, count), axis=1)
    kernel = on_device(func, target, "Gather", as_mlc=True)
    for columns in (0, 5, 16):
        table, indices = normal(rng, (2, 7, columns), "float16"), rng.integers(0, 7, (3, 4), "i4")
        check(kernel, [table, indices], table[:, indices])


def test_fused_operators_are_carried_along(target, rng):
    table, bias = te.placeholder((9, 24), "float16"), te.placeholder((24,), "float32")
    indices = te.placeholder((N,), "int32")
    wrapped = te.compute((N,), lambda i: tirx.Select(indices[i] < 0, indices[i] + 9, indices[i]))
    out = te.compute((N, 24), lambda i, j: table[wrapped[i], j].astype("float32") + bias[j])
    func = te.create_prim_func([table, indices, bias, out])
    table, bias = normal(rng, (9, 24), "float16"), normal(rng, 24, "float32")
    indices = rng.integers(-9, 9, 30, np.int32)
    inputs = [table, indices, bias]
    check(on_device(func, target, "Gather"), inputs, table[indices].astype("float32") + bias)


def test_a_guarded_index_is_read_only_under_its_guard(target, rng):
    table, indices = te.placeholder((9, 8), "float32"), te.placeholder((16,), "int32")
    padded = te.compute(
        (5000, 8), lambda i, j: tirx.if_then_else(i < 16, table[indices[i], j], tirx.const(0.0))
    )
    kernel = on_device(te.create_prim_func([table, indices, padded]), target, "Gather")
    inputs = [normal(rng, (9, 8), "float32"), rng.integers(0, 9, 16, np.int32)]
    check(kernel, inputs, np.pad(inputs[0][inputs[1]], ((0, 4984), (0, 0))))


def test_a_slice_of_unaligned_rows(target, rng):
    table, indices = te.placeholder((9, 19), "float16"), te.placeholder((6,), "int32")
    first = te.compute((6, 16), lambda i, j: table[indices[i], j])
    kernel = on_device(te.create_prim_func([table, indices, first]), target, "Gather")
    inputs = [normal(rng, (9, 19), "float16"), rng.integers(0, 9, 6, np.int32)]
    check(kernel, inputs, inputs[0][inputs[1], :16])


@pytest.mark.parametrize("name", ["q4f16_1", "q3f16_1", "q4f32_1"])
def test_the_embedding_has_stocks_bits(target, rng, name):
    workload = IndexWorkload("take", get_quantization(name), 50, 576)
    arrays = workload.arrays(rng, 21)
    found = on_device(workload.prim_func(), target, "Gather", as_mlc=True).run(arrays)[-1]
    stock = Kernel(workload.prim_func(), target, None, as_mlc=True, enabled=False)
    assert_same_bits(found, stock.run(arrays)[-1])
    assert_same_bits(found, workload.reference(arrays).astype(found.dtype))


def test_a_table_that_is_decoded_first_is_never_stored(target, rng):
    quantization = get_quantization("q4f16_1")
    stored = [te.placeholder(t.shape, t.dtype) for t in quantization.tensors(50, 64)]
    indices, table = te.placeholder((N,), "int32"), quantization.dequantize(stored, 50, 64)
    taken = te.compute((N, 64), lambda i, j: table[indices[i], j])
    func = te.create_prim_func([*stored, indices, taken])
    kernel = on_device(func, target, "Gather")
    assert func.body.block.alloc_buffers and not kernel.mod["main"].body.block.alloc_buffers
    workload = IndexWorkload("take", quantization, 50, 64)
    arrays = workload.arrays(rng, 9)
    check(kernel, arrays[:-1], workload.reference(arrays).astype("float16"))


def test_what_is_not_only_a_gather_is_left_with_a_reason(target):
    table, indices = te.placeholder((9, 8), "float16"), te.placeholder((6,), "int32")
    taken = te.compute((6, 8), lambda i, j: table[indices[i], j])
    doubled = te.compute((9, 8), lambda i, j: table[i, j] + table[i, j], name="doubled")
    func = te.create_prim_func([table, indices, taken, doubled])
    scheduled, decision = schedule(func, target)
    assert decision.rule is None and "no index selects what doubled holds" in decision.reason
    assert not tir.is_scheduled(scheduled)
