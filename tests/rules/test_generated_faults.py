"""One function for each kind of fault that the generated functions of tests/properties found."""

import pytest
from tvm import te, tirx, topi

from dlight_ext import configure
from dlight_ext.targets import parse_target
from dlight_ext.workloads.formats import GroupQuantization
from dlight_ext.workloads.formats.base import bit_field
from tests.devices.cuda_kernels import TARGET as CUDA
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import checker, linear, schedule


def product(inputs, shape, depth, term):
    k = te.reduce_axis((0, depth), "k")
    y = te.compute(shape, lambda *at: te.sum(term(*at, k), k), name="matmul")
    return te.create_prim_func([*inputs, y])


def assert_right(func, target, rows, as_mlc=True, **options):
    target = parse_target(target)
    with configure(**options):
        scheduled, decision = schedule(func, target)
        assert decision.rule, decision.reason
        verify = checker(func, scheduled, target, as_mlc)
        assert [verify(count, 24).failure for count in rows] == [None] * len(rows)


@pytest.mark.parametrize("layout", ["NK", "KN"])
def test_bytes_in_rows_of_an_odd_length(layout):
    x = te.placeholder((9, 64), "float16")
    w = te.placeholder((16, 67) if layout == "NK" else (64, 19), "uint8")

    def term(m, n, k):
        return x[m, k] * (w[n, k] if layout == "NK" else w[k, n]).astype("float16")

    assert_right(product([x, w], (9, 16), 64, term), "adreno", [9])


def test_signed_bytes_with_a_constant_zero_point():
    x, w = (
        te.placeholder((tirx.Var("m", "int64"), 156), "float16"),
        te.placeholder((16, 156), "int8"),
    )
    scale = te.placeholder((16, 5), "float16")

    def term(m, n, k):
        return x[m, k] * (
            (w[n, k].astype("float16") - tirx.const(1, "float16")) * scale[n, k // 32]
        )

    assert_right(product([x, w, scale], (x.shape[0], 16), 156, term), CUDA, [1, 9], as_mlc=False)


def test_stocks_low_batch_kernel_is_not_borrowed_where_it_overruns_its_output():
    # A scale for each weight is no format of ours, so up to 8 rows would go to stock's kernels.
    workload = linear(GroupQuantization("fine", "float16", "KN", 4, 1), 16, 64, epilogue="bias")
    func = workload.prim_func()
    assert "stock" not in schedule(func, "adreno")[1].reason
    assert_right(func, "adreno", [2])


@pytest.mark.parametrize(
    "target",
    ["adreno", CUDA, pytest.param("cuda:sm_75", marks=needs_emulator)],
    ids=["adreno", "cuda", "sm_75"],
)
def test_bfloat16_literals_that_are_not_finite(target):
    table, ids = te.placeholder((5, 2), "bfloat16"), te.placeholder((9,), "int32")
    taken, lowest = topi.take(table, ids, 0, mode="nan"), tirx.const(float("-inf"), "bfloat16")
    masked = te.compute((9, 2), lambda i, j: tirx.Select(j == 0, taken[i, j], lowest))
    assert_right(te.create_prim_func([table, ids, masked]), target, [9])


def test_stocks_matmul_is_not_borrowed_where_it_does_not_compile():
    def decision(shift):
        rows = tirx.Var("m", "int32")
        x, words = te.placeholder((rows, 64), "float32"), te.placeholder((16, 16), "uint32")

        def weight(n, k):
            return bit_field(words(n, k // 4), shift(k % 4) * 8, 8).astype("float32")

        w = te.compute((16, 64), weight)
        func = product([x, words], (rows, 16), 64, lambda m, n, k: x[m, k] * w[n, k])
        return schedule(func, "cuda:sm_75")[1]

    assert decision(lambda at: at).rule == "CudaMatmul"
    assert "does not compile" in decision(lambda at: 3 - at).reason


def test_stocks_matmul_is_not_borrowed_where_it_raises():
    x, w = te.placeholder((tirx.Var("m", "int64"), 16), "float32"), te.placeholder((16, 24))
    y = topi.matmul(x, w)
    first = y * topi.sigmoid(y)
    func = te.create_prim_func([x, w, first, topi.negative(first * topi.sigmoid(first))])
    assert "does not compile" in schedule(func, "cuda:sm_75")[1].reason


def test_stocks_matmul_is_not_borrowed_for_a_bool_result():
    x, w = te.placeholder((tirx.Var("m", "int64"), 16), "float32"), te.placeholder((16, 24))
    func = te.create_prim_func([x, w, topi.greater(topi.matmul(x, w), 0.0)])
    assert "overruns bool" in schedule(func, "cuda:sm_75")[1].reason


def test_a_choice_that_is_the_same_for_a_whole_block():
    x, w = te.placeholder((2, 256), "float16"), te.placeholder((16, 257), "float16")

    def term(m, n, k):
        return tirx.if_then_else(k < 256, x[m, k], tirx.const(0, "float16")) * w[n, k]

    assert_right(product([x, w], (2, 16), 257, term), CUDA, [2], as_mlc=False)
