"""The wgmma GEMM on float8 tensor cores: where it is chosen, its machine code and its results."""

import numpy as np
import pytest

from dlight_ext.devices import cuda_compiler, emulator
from dlight_ext.pipeline.block_scaled import BlockScaled
from dlight_ext.workloads.float8 import per_tensor
from tests.gpu.cuda.hopper.kernels import HOPPER, needs_hopper, wgmma_only
from tests.gpu.cuda.hopper.test_code import check_report, source_of
from tests.gpu.cuda.hopper.test_results import STREAMED, kernel_of, last_route
from tests.harness import Kernel, compile_for, routes_for
from tests.rules.test_cuda_float8 import E4M3, E5M2, assert_right, block_scaled, codes

FLOAT8, FLOAT16, MMA = "float8 wgmma GEMM", "wgmma GEMM", "tensor-core GEMM"


def plan_of(func):
    with routes_for([1]):
        return compile_for(func, HOPPER).plan


@pytest.mark.parametrize(
    ("func", "kind", "above"),
    [
        (per_tensor(4096, 4096, E4M3, E4M3), FLOAT8, 64),
        (BlockScaled(4096, 4096).linear(), FLOAT8, 64),
        (BlockScaled(512, 4096).linear(), FLOAT8, 512),
        (per_tensor(4096, 4096, E4M3, E4M3, "float32"), FLOAT16, 128),
        (per_tensor(4096, 4100, E4M3, E4M3), FLOAT16, 128),
        (BlockScaled(4096, 4096, 64, 64).linear(), MMA, 64),
    ],
    ids=["per tensor", "blocks", "narrow", "float32 results", "ragged K", "short blocks"],
)
def test_what_serves_the_most_rows(func, kind, above):
    plan = plan_of(func)
    spans = plan.spans(plan.default_routes())
    kinds = [(first, it.family.kind(it.config).partition(" (")[0]) for first, _, it in spans]
    assert kinds[-1][1] == kind and (above + 1, kind) in kinds


def test_tune_times_it_beside_float16():
    names = list(plan_of(per_tensor(4096, 4096, E4M3, E4M3)).candidates(512))
    assert names[0] == "float8 wgmma, 256-row tiles, 4 stages"
    assert any(it.startswith("wgmma, ") for it in names)


@pytest.mark.parametrize("tile_m", [128, 256])
@pytest.mark.parametrize(
    "func",
    [per_tensor(4096, 4096, E4M3, E4M3), BlockScaled(4096, 4096).linear()],
    ids=["per tensor", "blocks"],
)
def test_ptxas_neither_serializes_nor_spills(func, tile_m):
    cubin = cuda_compiler.compile_cubin(source_of(wgmma_only(func, tile_m)), "sm_90a")
    check_report(cubin.report)
    assert "m64n128k32.f32.e4m3.e4m3" in cubin.ptx


@needs_hopper
@pytest.mark.parametrize(
    ("tile_m", "m", "k", "dtypes"), [(128, 5, 4112, (E4M3, E4M3)), (256, 259, 208, (E5M2, E4M3))]
)
def test_one_scale_for_each_tensor(tile_m, m, k, dtypes):
    """Over the long K, sums that stayed in the tensor cores would be ten times further off."""
    kernel = kernel_of(per_tensor(133, k, *dtypes), tile_m, stream_k="off")
    assert "m64n128k32" in kernel.mod.script()
    x, w = codes((m, k), (133, k), *dtypes)
    expected = x.astype(np.float64) @ w.astype(np.float64).T / 4
    assert_right(kernel, [x, w, np.array([0.25], np.float32)], expected, "float16")


@needs_hopper
@pytest.mark.parametrize(("tile_m", "block_n"), [(128, 128), (256, 1)])
def test_block_scales(tile_m, block_n):
    product = BlockScaled(261, 400, block_n, out_dtype="float16")
    kernel = kernel_of(product.linear(), tile_m, stages=2, **STREAMED)
    inputs, left, right = block_scaled(product, [131])
    with emulator.reversed_order(tile_m == 256):
        assert_right(kernel, inputs, left @ right, "float16")


@needs_hopper
def test_block_scaled_experts():
    product, starts = BlockScaled(764, 272), [0, 1, 1, 140]
    kernel = Kernel(last_route(product.experts(3)), HOPPER, None, as_mlc=True)
    inputs, left, right = block_scaled(product, starts[-1:], [3])
    parts = map(np.matmul, np.split(left, starts[1:-1]), right)
    assert_right(kernel, [*inputs, np.array(starts, np.int32)], np.vstack([*parts]), "bfloat16")


@needs_hopper
def test_block_scaled_heads():
    product = BlockScaled(764, 272)
    kernel = Kernel(last_route(product.batched(2)), HOPPER, None, as_mlc=True)
    inputs, left, right = block_scaled(product, [2, 9], [2])
    inputs[1] = np.ascontiguousarray(inputs[1].swapaxes(1, 2))
    assert_right(kernel, inputs, left @ right, "bfloat16")
