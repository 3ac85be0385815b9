"""Products of float8 by float8 on CUDA, with a scale for each tensor or for each block."""

import numpy as np
import pytest
from tvm import te

from dlight_ext.pipeline.block_scaled import BlockScaled
from dlight_ext.workloads.experts import Float8Experts
from dlight_ext.workloads.float8 import per_tensor
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.kinds import recognised_workload
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import Kernel, assert_close, checker, compile_for, routes_for

pytestmark = needs_emulator
E4M3, E5M2 = "float8_e4m3fn", "float8_e5m2"
TOLERANCE = {"float16": 5e-4, "bfloat16": 3e-3, "float32": 1e-5}


def codes(x_shape, w_shape, x_dtype=E4M3, w_dtype=E4M3):
    """Rows are in turn normal, all positive like the weights, and with outliers."""
    rng = np.random.default_rng(0)
    x = rng.standard_normal(x_shape)
    x[..., 1::3, :] = np.abs(x[..., 1::3, :])
    x[..., 2::3, ::97] *= 80
    return x.astype(x_dtype), np.abs(rng.standard_normal(w_shape)).astype(w_dtype)


def assert_right(kernel, inputs, expected, dtype):
    found = kernel.run([*inputs, np.full(expected.shape, np.nan, dtype)])[-1]
    for kind in range(min(expected.shape[-2], 3)):
        assert_close(found[..., kind::3, :], expected[..., kind::3, :], TOLERANCE[dtype])


@pytest.mark.parametrize(
    ("arch", "k", "dtypes", "rows"),
    [
        (89, 4112, (E4M3, E4M3, "float16"), [1, 13, 131]),
        (89, 272, (E5M2, E4M3, "float16"), [3, 40]),
        (89, 421, (E4M3, E4M3, "float16"), [3, 40]),
        (89, 272, (E4M3, E4M3, "float32"), [3, 40]),
        (90, 272, (E4M3, E4M3, "float16"), [3, 40]),
        (80, 272, (E4M3, E4M3, "float16"), [3, 70]),
        (75, 320, (E5M2, E5M2, "float16"), [3, 40]),
    ],
)
def test_one_scale_for_each_tensor(arch, k, dtypes, rows):
    func, target = per_tensor(133, k, *dtypes), f"cuda:sm_{arch}"
    kernel = Kernel(func, target, "CudaMatmul", rows=rows, sm_count=3)
    is_native = arch == 89 and k % 16 == 0 and dtypes[2] != "float32"
    assert kernel.decision.reason.startswith("row-fused tensor cores")
    assert ("float8 tensor-core GEMM" in kernel.decision.reason) == is_native
    assert "stock" not in kernel.decision.reason
    for m in rows:
        x, w = codes((m, k), (133, k), *dtypes[:2])
        expected = x.astype(np.float64) @ w.astype(np.float64).T / 4
        assert_right(kernel, [x, w, np.array([0.25], np.float32)], expected, dtypes[2])


def test_weights_that_are_stored_transposed_with_a_scale_per_channel_and_per_row():
    x, w = te.placeholder((40, 272), E4M3), te.placeholder((272, 136), E4M3)
    by_row, by_column, k = te.placeholder((40,)), te.placeholder((136,)), te.reduce_axis((0, 272))

    def dot(m, n):
        left = by_row[m] * x[m, k].astype("float32")
        return te.sum(left * (w[k, n].astype("float32") * by_column[n]), k)

    sums = te.compute((40, 136), dot)
    y = te.compute((40, 136), lambda m, n: sums[m, n].astype("float16"))
    kernel = Kernel(te.create_prim_func([x, w, by_row, by_column, y]), "cuda:sm_89", "CudaMatmul")
    assert kernel.decision.reason.startswith("float8 tensor-core GEMM")
    a, b = codes((40, 272), (272, 136))
    p, q = (np.linspace(0.1, 2, size, dtype=np.float32) for size in (40, 136))
    expected = p[:, None] * (a.astype(np.float64) @ b.astype(np.float64)) * q
    assert_right(kernel, [a, b, p, q], expected, "float16")


def block_scaled(product, leading, stack=()):
    """The four operands, and both factors in float64."""
    rng, k = np.random.default_rng(1), product.k
    x, w = codes((*leading, k), (*stack, product.n, k))
    x_scale = rng.uniform(0.1, 2, (*leading, product.blocks[1])).astype(np.float32)
    w_scale = rng.uniform(0.01, 0.2, (*stack, *product.blocks)).astype(np.float32)
    left = x.astype(np.float64) * x_scale.repeat(product.block_k, -1)[..., :k]
    scales = w_scale.repeat(product.block_n, -2).repeat(product.block_k, -1)[..., : product.n, :k]
    return [x, x_scale, w, w_scale], left, (w.astype(np.float64) * scales).swapaxes(-1, -2)


@pytest.mark.parametrize(("arch", "rows"), [(89, [1, 4, 13, 131]), (90, [3, 70]), (75, [3, 40])])
def test_block_scales(arch, rows):
    product = BlockScaled(520 if arch == 89 else 133, 1168, out_dtype="float16")
    options = {"rows": rows, "stream_k": "on", "sm_count": 4}
    kernel = Kernel(product.linear(), f"cuda:sm_{arch}", "CudaMatmul", **options)
    assert kernel.decision.reason.startswith("row-fused tensor cores")
    assert ("float8 tensor-core GEMM" in kernel.decision.reason) == (arch == 89)
    assert "stock" not in kernel.decision.reason
    for m in rows:
        inputs, left, right = block_scaled(product, [m])
        assert_right(kernel, inputs, left @ right, "float16")


def test_blocks_shorter_than_a_k_tile_are_scaled_term_by_term():
    product = BlockScaled(37, 160, 16, 32)
    kernel = Kernel(product.linear(3), "cuda:sm_89", "CudaMatmul")
    assert kernel.decision.reason == "row-fused float32"
    inputs, left, right = block_scaled(product, [3])
    assert_right(kernel, inputs, left @ right, "bfloat16")


@pytest.mark.parametrize("arch", [80, 89])
def test_block_scaled_experts(arch):
    product, routings = BlockScaled(133, 272), ([0, 2, 2, 3, 9], [0, 1, 140, 140, 150])
    kernel = Kernel(product.experts(4), f"cuda:sm_{arch}", "ExpertMatmul", rows=[9, 150])
    for starts in routings:
        inputs, left, right = block_scaled(product, starts[-1:], [4])
        parts = map(np.matmul, np.split(left, starts[1:-1]), right)
        assert_right(kernel, [*inputs, np.array(starts, np.int32)], np.vstack([*parts]), "bfloat16")


@pytest.mark.parametrize(("arch", "code", "has_scale"), [(89, E4M3, True), (80, E5M2, False)])
def test_experts_with_one_scale_or_none(arch, code, has_scale):
    workload = Float8Experts(
        get_quantization("q0f16"), 37, 200, 3, code_dtype=code, has_scale=has_scale
    )
    kernel = Kernel(workload.prim_func(), f"cuda:sm_{arch}", "ExpertMatmul", rows=[5, 70])
    assert type(recognised_workload(workload.prim_func())) is Float8Experts
    for seed in range(workload.variety):
        kernel.check(workload.varied(seed), [5, 70], 1e-3)


def test_block_scaled_heads():
    product = BlockScaled(133, 256)
    kernel = Kernel(product.batched(3), "cuda:sm_89", "BatchedMatmul", rows=[2, 40])
    assert "grouped float8 tensor-core GEMM" in kernel.decision.reason
    for m in (2, 40):
        inputs, left, right = block_scaled(product, [3, m], [3])
        inputs[1] = np.ascontiguousarray(inputs[1].swapaxes(1, 2))
        assert_right(kernel, inputs, left @ right, "bfloat16")


@pytest.mark.parametrize("arch", [80, 89])
def test_every_code_as_a_weight_of_bfloat16(arch):
    """As in a block-scaled model's decode, whose activations are not quantized."""
    x, w = te.placeholder((1, 64), "bfloat16", "x"), te.placeholder((256, 64), E4M3, "w")
    k = te.reduce_axis((0, 64), "k")
    y = te.compute((1, 256), lambda m, n: te.sum(x[m, k] * w[n, k].astype("bfloat16"), k))
    every, stored = np.arange(256, dtype=np.uint8), np.zeros((256, 64), np.uint8)
    stored[every, every % 64] = every
    kernel = Kernel(te.create_prim_func([x, w, y]), f"cuda:sm_{arch}", "CudaMatmul")
    arrays = [np.ones((1, 64), "bfloat16"), stored.view(E4M3), np.full((1, 256), 7, "bfloat16")]
    found = kernel.run(arrays)[-1][0]
    np.testing.assert_array_equal(found.astype(np.float32), every.view(E4M3).astype(np.float32))


@pytest.mark.parametrize(
    "make",
    [
        lambda: per_tensor(40, 256, E4M3, E4M3),
        BlockScaled(40, 256).linear,
        lambda: BlockScaled(40, 256).experts(3),
    ],
    ids=["per tensor", "blocks", "experts"],
)
def test_verify_can_check_them(make):
    func = make()
    with routes_for([3]):
        check = checker(func, compile_for(func, "cuda:sm_89").scheduled, "cuda:sm_89")
    found = check(3, 1)
    assert found.failure is None and 0 < found.error < found.tolerance < 0.05
