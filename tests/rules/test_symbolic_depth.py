"""Linears and batched matmuls whose K is known only at the call."""

import numpy as np
import pytest
from tvm import relax, te, tirx

import dlight_ext
from dlight_ext.devices import open_device
from dlight_ext.targets import parse_target
from tests.devices.cuda_kernels import TARGET as CUDA
from tests.harness import Kernel, assert_close, checker, routes_for, schedule

RULES = {"adreno": "AdrenoMatmul", "mali": "MaliMatmul", CUDA: "CudaMatmul"}
RNG = np.random.default_rng(0)
M, K = tirx.Var("m", "int64"), tirx.Var("depth", "int64")
N = 37
both = pytest.mark.parametrize("target", ["adreno", CUDA], ids=["adreno", "cuda"])


def linear(x, weight, total):
    k = te.reduce_axis((0, x.shape[1]), "k")
    return te.compute(
        (M, N), lambda m, n: te.sum(x[m, k].astype(total) * weight(n, k).astype(total), k)
    )


def activations(rows, depth, dtype):
    """Rows that are in turn normal, of one sign, and with outliers."""
    x = RNG.standard_normal((rows, depth))
    x[1::3] = np.abs(x[1::3])
    x[2::3, ::97] *= 30
    return x.astype(dtype)


@pytest.mark.parametrize(
    ("target", "dtype", "layout", "options"),
    [
        ("adreno", "float16", "NK", {}),
        ("adreno", "int8", "KN", {}),
        ("mali", "bfloat16", "KN", {}),
        pytest.param(CUDA, "float16", "NK", {"stream_k": "on", "sm_count": 3}, id="cuda"),
        pytest.param(CUDA, "int8", "KN", {"activations": "int8"}, id="cuda int8"),
    ],
)
def test_one_build_serves_every_k(target, dtype, layout, options):
    total, order = dtype.replace("int8", "int32"), slice(None, None, 1 if layout == "NK" else -1)
    x, w = te.placeholder((M, K), dtype), te.placeholder((N, K)[order], dtype)
    bias = te.placeholder((N,), total)
    y = linear(x, lambda *at: w[at[order]], total) + bias
    func = te.create_prim_func([x, w, bias, y])
    kernel = Kernel(func, target, RULES[target], as_mlc=True, rows=(2, 70), **options)
    for rows, depth in [(rows, k) for rows in (2, 70) for k in (0, 1, 31, 128, 1331)]:
        a, b = activations(rows, depth, dtype), RNG.uniform(0, 3, (N, depth)).astype(dtype)
        c, stored = np.arange(N).astype(total), np.ascontiguousarray(b if layout == "NK" else b.T)
        found = kernel.run([a, stored, c, np.full((rows, N), -99, total)])[-1]
        assert_close(
            found, a.astype("f8") @ b.T + c, {"float16": 1e-3, "bfloat16": 4e-3}.get(dtype, 0)
        )


@both
def test_packed_weights_of_any_number_of_groups(target):
    x, words = te.placeholder((M, K * 32), "float16"), te.placeholder((N, K * 4), "uint32")
    scales, mask = te.placeholder((N, K), "float16"), tirx.const(15, "uint32")

    def weight(n, k):
        code = words[n, k // 8] >> (k % 8 * 4).astype("uint32") & mask
        return (code.astype("float16") - tirx.const(7, "float16")) * scales[n, k // 32]

    func = te.create_prim_func([scales, words, x, linear(x, weight, "float16")])
    scheduled, decision = schedule(func, target, rows=(3, 70))
    assert decision.rule == RULES[target] and "groups of 32" in decision.format
    verify = checker(func, scheduled, target)
    for rows, groups in ((3, 1), (3, 37), (70, 1), (70, 37)):
        assert (check := verify(rows, groups)).failure is None, check


@both
def test_probabilities_times_values_in_a_graph(target):
    shapes = [1, 3, M, K], [1, 3, K, 24]
    params = [relax.Var("p", relax.TensorType(shape, "float16")) for shape in shapes]
    builder = relax.BlockBuilder()
    with builder.function("main", params):
        builder.emit_func_output(builder.emit(relax.op.matmul(*params)))
    with parse_target(target) as target, routes_for((1, 70)), open_device(target) as device:
        assert [it.rule for it in dlight_ext.explain(builder.get(), target)] == ["BatchedMatmul"]
        lowered = relax.get_default_pipeline(target)(builder.get())
        vm = relax.VirtualMachine(device.compile(lowered, target), device.tvm_device)
        for rows, keys in ((1, 4099), (70, 0), (70, 3), (70, 2050)):
            p = (RNG.uniform(0.5, 1.5, (1, 3, rows, keys)) / keys).astype("f2")
            v = RNG.normal(1, 1, (1, 3, keys, 24)).astype("f2")
            found = vm["main"](device.tensor(p), device.tensor(v)).numpy()
            np.testing.assert_allclose(found, p.astype("f8") @ v, rtol=1e-3, atol=1e-3)
