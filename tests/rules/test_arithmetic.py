"""Numbers at the ends of their types, and roundings that change a result."""

import numpy as np
import pytest
from tvm import te, tirx, topi

from dlight_ext.targets import parse_target
from tests.devices.cuda_kernels import TARGET as CUDA
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import Kernel, assert_close, linear

RNG = np.random.default_rng(0)
GEFORCE = parse_target("nvidia/geforce-rtx-3090").with_host("llvm")
RULES = {"adreno": "AdrenoMatmul", "mali": "MaliMatmul"}


def emulated(*values, id):
    return pytest.param(*values, marks=needs_emulator, id=id)


def layer(target, name, rows, n, k, **options):
    """From the weights and the activations to the result and its reference."""
    workload = linear(name, n, k, (rows,))
    kernel = Kernel(workload.prim_func(), target, RULES.get(str(target), "CudaMatmul"), **options)
    assert target is not GEFORCE or "float16 runs" in kernel.decision.reason

    def run(weights, x):
        dtype = workload.quantization.dtype
        stored = workload.quantization.quantize(weights)
        arrays = [*stored, x.astype(dtype), np.full((rows, n), 7, dtype)]
        with np.errstate(invalid="ignore"):
            return kernel.run(arrays)[-1], workload.reference(arrays)

    return run


@pytest.mark.parametrize(
    ("target", "name", "options"),
    [
        ("adreno", "q4f16_1", {}),
        ("mali", "q0f16", {}),
        emulated(GEFORCE, "q4f16_1", {"stream_k": "on", "sm_count": 5}, id="stream-K"),
        emulated(GEFORCE, "q0f16", {"stream_k": "off"}, id="whole tiles"),
    ],
)
def test_a_float16_run_may_overflow_where_the_sum_does_not(target, name, options):
    run = layer(target, name, 70, 133, 421, **options)
    weights, x = RNG.normal(0, 0.3, (133, 421)), RNG.standard_normal((70, 421))
    # Each pair is in one run, whose sum is 80000 in every other column.
    large = [0, 1, 256, 257]
    weights[:, large] = np.arange(133)[:, None] % 2 * 8
    x[::3, large] = 5e3, 5e3, -5e3, -5e3
    x[4, 9], x[7, 400] = np.nan, np.inf
    found, expected = run(weights, x)
    is_finite = np.isfinite(expected)
    assert is_finite.sum() == 68 * 133
    np.testing.assert_array_equal(found[~is_finite], expected[~is_finite])
    assert_close(found[is_finite], expected[is_finite], 2e-3)


@needs_emulator
def test_float16_runs_keep_their_error_beside_an_outlier():
    """One at the start of a run is the worst, as every later product is rounded to its size."""
    weights, x = RNG.normal(0, 0.02, (64, 1024)), RNG.standard_normal((40, 1024))
    x[:, 0] *= 1000
    assert_close(*layer(GEFORCE, "q4f16_1", 40, 64, 1024)(weights, x), 7e-4)


@needs_emulator
@pytest.mark.parametrize("stream_k", ["on", "off"])
def test_tf32_takes_the_largest_floats_and_infinities(stream_k):
    run = layer("cuda:sm_80", "q0f32", 35, 37, 150, stream_k=stream_k, sm_count=3)
    weights, x = RNG.uniform(-1, 1, (37, 150)), RNG.uniform(-1, 1, (35, 150))
    lowest, largest = np.finfo("f4").min, np.finfo("f4").max
    x[:, 3], weights[:, 3], x[:, 140], weights[:, 140] = 0, 0, 0, 0
    x[::2, 3], weights[:3, 3] = lowest, (0.5, 1 - 2**-20, -1)
    weights[30, 140], x[1, 140] = largest, 1 - 2**-20
    x[5, 77], x[7, 77], x[9, 77], weights[20, 99] = np.inf, -np.inf, np.nan, np.inf
    np.testing.assert_allclose(*run(weights, x), rtol=1e-6, atol=1e-5)


@pytest.mark.parametrize("name", ["q0f16", "q4f16_1"])
def test_adreno_keeps_small_terms_beside_outliers_that_meet_zeros(name):
    run = layer("adreno", name, 16, 24, 256)
    for in_rows, in_columns in [(6e4, 30), (6e4, 0), (0, 3e4)]:
        weights, x = RNG.normal(0, 0.02, (24, 256)), RNG.normal(0, 0.01, (16, 256))
        weights[:, 9], x[:, 9], weights[:, 100], x[:, 100] = 0, in_rows, in_columns, 0
        assert_close(*run(weights, x), 2e-3)


def half(value):
    return tirx.const(value, "float16")


def mapped(function, tensor):
    return te.compute(tensor.shape, lambda *at: function(tensor[at]))


# Of a tenth. Each is 1 only if its numbers and steps are rounded to float16.
STEPS = [
    lambda it: (it * half(10)).astype("int32"),
    lambda it: (it / half(0.01) / half(10)).astype("int32") + 1,
    lambda it: tirx.floor((it * half(10)).astype("float32")),
    lambda it: tirx.floor((it * half(5) + half(0.5)) * half(3) / half(3)),
    lambda it: (it * half(10)).astype("float32") >= 1,
    lambda it: tirx.trunc((it.astype("float32") * 10).astype("float16") * half(2)) - half(1),
]


@pytest.mark.parametrize("target", ["adreno", CUDA], ids=["adreno", "cuda"])
@pytest.mark.parametrize("rows", [2, 20])
def test_roundings_before_a_step_in_an_epilogue_are_kept(target, rows):
    x, w = te.placeholder((rows, 32), "float16"), te.placeholder((32, 8), "float16")
    y = topi.matmul(x, w)
    outputs = [mapped(step, y) for step in STEPS]
    kernel = Kernel(te.create_prim_func([x, w, *outputs]), target, RULES.get(target, "CudaMatmul"))
    inputs = [np.eye(rows, 32, dtype="f2"), np.full((32, 8), 0.1, "f2")]
    found = kernel.run([*inputs, *(np.zeros((rows, 8), str(it.dtype)) for it in outputs)])
    assert [np.unique(it).tolist() for it in found[2:]] == [[1]] * len(STEPS)


@pytest.mark.parametrize("target", ["adreno", CUDA], ids=["adreno", "cuda"])
def test_a_float16_sum_is_rounded_before_a_step(target):
    x, w = te.placeholder((2, 32), "float16"), te.placeholder((32, 8), "float16")
    y = topi.floor(topi.cast(topi.matmul(x, w), "float32"))
    kernel = Kernel(te.create_prim_func([x, w, y]), target, RULES.get(target, "CudaMatmul"))
    inputs = [10 * np.eye(2, 32, dtype="f2"), np.full((32, 8), 0.1, "f2")]
    np.testing.assert_array_equal(kernel.run([*inputs, np.zeros((2, 8), "f4")])[-1], 1)


@pytest.mark.parametrize("rows", [2, 20])
def test_adreno_keeps_roundings_before_a_step_in_either_factor(rows):
    x, w = te.placeholder((rows, 36), "float16"), te.placeholder((36, 8), "float16")
    left, right = mapped(STEPS[0], x), mapped(STEPS[0], w)
    y = topi.matmul(topi.cast(left, "float16"), topi.cast(right, "float16"))
    kernel = Kernel(te.create_prim_func([x, w, y]), "adreno", "AdrenoMatmul")
    arrays = [np.full(shape, 0.1, "f2") for shape in ((rows, 36), (36, 8), (rows, 8))]
    np.testing.assert_array_equal(kernel.run(arrays)[-1], 36)


def test_adreno_keeps_roundings_before_a_step_in_a_gather():
    table, ids = te.placeholder((5, 16), "float16"), te.placeholder((3,), "int32")
    y = te.compute((3, 16), lambda i, j: STEPS[2](table[ids[i], j]))
    kernel = Kernel(te.create_prim_func([table, ids, y]), "adreno", "Gather")
    arrays = [np.full((5, 16), 0.1, "f2"), np.array([4, 0, 2], "i4"), np.zeros((3, 16), "f4")]
    np.testing.assert_array_equal(kernel.run(arrays)[-1], 1)
