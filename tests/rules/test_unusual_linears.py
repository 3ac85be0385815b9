"""Linears that MLC-LLM does not emit, on every GPU target."""

import numpy as np
import pytest
from tvm import te, tirx, topi

from dlight_ext.workloads.formats import Unquantized
from tests.devices.cuda_kernels import TARGET as CUDA
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import Kernel, assert_close, compile_for, linear

RULES = {"adreno": "AdrenoMatmul", CUDA: "CudaMatmul", "cuda:sm_75": "CudaMatmul"}
both = pytest.mark.parametrize("target", ["adreno", CUDA], ids=["adreno", "cuda"])
RNG = np.random.default_rng(0)


def matmul(inputs, rows, depth, term, outputs=lambda y: [y]):
    k = te.reduce_axis((0, depth), "k")
    y = te.compute((rows, 16), lambda m, n: te.sum(term(m, n, k), k), name="y")
    return te.create_prim_func([*inputs, *outputs(y)])


def half(*shape):
    return RNG.standard_normal(shape).astype(np.float16)


def run(func, target, inputs, *outputs):
    return Kernel(func, target, RULES[target]).run([*inputs, *outputs])[len(inputs) :]


def poison(rows, dtype=np.float16):
    return np.full((rows, 16), np.nan, dtype)


def test_a_plain_kn_matmul_keeps_none_of_stocks_half_done_schedule():
    workload = linear(Unquantized("q0f16 KN", "float16", "KN"), 40, 128, ("m",))
    Kernel(workload.prim_func(), "adreno", "AdrenoMatmul").check(workload, [1, 4, 8, 20], 4e-3)


@both
@pytest.mark.parametrize("rows", [2, 20])
def test_padding_past_k_may_hold_anything(target, rows):
    x, w = te.placeholder((rows, 20), "float16"), te.placeholder((16, 24), "float16")
    a, b = half(rows, 20), half(16, 24)
    b[:, 20:] = np.nan
    func = matmul([x, w], rows, 20, lambda m, n, k: x[m, k] * w[n, k])
    (found,) = run(func, target, [a, b], poison(rows))
    assert_close(found, a.astype(float) @ b[:, :20].astype(float).T, 2e-3)


@both
def test_gathered_activations(target):
    ids, x = te.placeholder((17,), "int32"), te.placeholder((9, 64), "float16")
    w = te.placeholder((16, 64), "float16")
    picks, a, b = RNG.integers(0, 9, 17, np.int32), half(9, 64), half(16, 64)
    func = matmul([ids, x, w], 17, 64, lambda m, n, k: x[ids[m], k] * w[n, k])
    (found,) = run(func, target, [picks, a, b], poison(17))
    assert_close(found, a[picks].astype(float) @ b.astype(float).T, 2e-3)


@pytest.mark.parametrize("target", ["adreno", pytest.param("cuda:sm_75", marks=needs_emulator)])
def test_computed_bfloat16_activations_are_not_truncated(target):
    x, gain, w = (te.placeholder(shape, "bfloat16") for shape in ((4, 64), (64,), (16, 64)))
    a, g, b = (RNG.uniform(1, 2, shape).astype("bfloat16") for shape in ((4, 64), 64, (16, 64)))

    def term(m, n, k):
        return (x[m, k] * gain[k]).astype("float32") * w[n, k].astype("float32")

    (found,) = run(matmul([x, gain, w], 4, 64, term), target, [a, g, b], poison(4, np.float32))
    assert_close(found, (a.astype(float) * g.astype(float)) @ b.astype(float).T, 1e-5)


@both
def test_several_outputs_one_of_them_bool(target):
    rows = tirx.Var("m", "int64")
    x, w = te.placeholder((rows, 64), "float16"), te.placeholder((16, 64), "float16")

    def outputs(y):
        return [topi.negative(y), topi.greater(y, tirx.const(0, "float16"))]

    func = matmul([x, w], rows, 64, lambda m, n, k: x[m, k] * w[n, k], outputs)
    kernel = Kernel(func, target, RULES[target], rows=(1, 20))
    for count in (1, 20):
        a, b = half(count, 64), half(16, 64)
        negated, positive = kernel.run([a, b, poison(count), np.zeros((count, 16), bool)])[2:]
        assert_close(negated, -a.astype(float) @ b.astype(float).T, 3e-3)
        np.testing.assert_array_equal(positive, negated < 0)


@both
@pytest.mark.parametrize("dtype", ["float8_e4m3fnuz", "bool"])
def test_weights_that_tvm_cannot_read_for_us_are_left_to_stock(target, dtype):
    x, w = te.placeholder((4, 64), "float16"), te.placeholder((16, 64), dtype)
    func = matmul([x, w], 4, 64, lambda m, n, k: x[m, k] * w[n, k].astype("float16"))
    decision = compile_for(func, target).decision
    assert decision.rule is None and dtype in decision.reason


@pytest.mark.parametrize("planes", [(1,), (4, 1)], ids=["1 bit", "4+1 bits"])
def test_words_that_hold_32_codes(planes):
    x, scale = te.placeholder((2, 64), "float16"), te.placeholder((16, 2), "float16")
    words = [te.placeholder((16, 2 * bits), "uint32") for bits in planes]
    a, s = half(2, 64), half(16, 2)
    stored = [RNG.integers(0, 2**32, (16, 2 * bits), np.uint32) for bits in planes]

    def code(arrays, n, k, word):
        fields = [
            array[n, k // (32 // bits)] >> (k % (32 // bits) * bits).astype("uint32")
            & word(2**bits - 1)
            for array, bits in zip(arrays, planes, strict=True)
        ]
        return fields[0] if len(fields) == 1 else fields[0] | fields[1] << word(planes[0])

    def term(m, n, k):
        weight = code(words, n, k, lambda value: tirx.const(value, "uint32")).astype("float16")
        return x[m, k] * (weight * scale[n, k // 32])

    kernel = Kernel(matmul([x, scale, *words], 2, 64, term), "adreno", "AdrenoMatmul")
    assert "row-fused" in kernel.decision.reason
    weights = code(stored, *np.indices((16, 64)), np.uint32) * s.astype(float).repeat(32, 1)
    assert_close(kernel.run([a, s, *stored, poison(2)])[-1], a.astype(float) @ weights.T, 2e-3)
