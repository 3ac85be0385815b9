"""What the wgmma GEMM computes. On the emulator, every launch is also checked for races."""

import functools
import re

import numpy as np
import pytest
import tvm
from tvm import te

from dlight_ext.devices import cuda_compiler, emulator, open_device
from dlight_ext.errors import DeviceError
from dlight_ext.rules.cuda_hopper import WgmmaGemms
from dlight_ext.rules.family import Route
from dlight_ext.workloads.experts import ExpertsWorkload
from dlight_ext.workloads.formats import Unquantized, get_quantization
from tests.devices.cuda_kernels import needs_emulator
from tests.gpu.cuda.hopper.kernels import HOPPER, needs_hopper, wgmma_only
from tests.harness import Kernel, assert_close, checker, compile_for, linear
from tests.older_runtimes import RELEASES, rpc_server
from tests.rules.test_cuda_matmul import TOLERANCE, name_of
from tests.rules.test_grouped import batched

pytestmark = needs_hopper
STREAMED = {"stream_k": "on", "sm_count": 3}
WAIT = r"\{ \.reg \.pred done;[^}]*\}"
# Between them: each layout, an odd and an even number of chunks, and each way to dequantize.
FORMATS = [
    *(("q4f16_1", 128), ("q4f16_1", 256), ("q4bf16_0", 256), ("q3f16_1", 128), ("q5f16_0", 256)),
    *(("q8f16_1", 256), ("q0f16", 256), ("q0bf16", 256), ("q4f16_autoawq", 256)),
    (Unquantized("q0f16 KN", "float16", "KN"), 128),
]
BLOCK_FORMATS = [
    *(("q6f16_planar", 256), ("q4f16_gptq", 128), ("q4f16_gptq_actorder", 256)),
    *(("q4f16_nvfp4", 256), ("q4f16_gguf", 256), ("q4f16_gguf_k", 256), ("q0f16", 128)),
]


def kernel_of(func, tile_m, as_mlc=True, **options):
    return Kernel(wgmma_only(func, tile_m, **options), HOPPER, None, as_mlc)


@pytest.mark.parametrize(("quantization", "tile_m"), FORMATS, ids=name_of)
def test_formats_with_ragged_sizes(quantization, tile_m):
    is_even = name_of(quantization) in ("q4f16_autoawq", "q0f16 KN")
    workload = linear(quantization, 136 if is_even else 133, 421)
    kernel = kernel_of(workload.prim_func(), tile_m, **STREAMED)
    kernel.check(workload, [tile_m + 3], TOLERANCE[workload.quantization.dtype])


@pytest.mark.parametrize(("quantization", "tile_m"), BLOCK_FORMATS)
def test_formats_that_come_in_whole_blocks(quantization, tile_m):
    workload = linear(quantization, 136, 512)
    kernel_of(workload.prim_func(), tile_m, stream_k="off").check(workload, [70], 1e-3)


def test_the_default_routes_reach_both_tiles():
    workload = linear("q4f16_1", 1021, 200, epilogue="bias")
    kernel = Kernel(workload.prim_func(), HOPPER, "CudaMatmul", rows=[257, 385], sm_count=1)
    assert kernel.decision.reason.endswith("up to 128 rows; wgmma GEMM (stream-K auto) above")
    kernel.check(workload, [257, 385], 1e-3)


@pytest.mark.parametrize(("epilogue", "tile_m"), [("residual", 128), ("silu", 256)])
def test_a_block_keeps_its_place_in_the_ring_from_tile_to_tile(epilogue, tile_m):
    """Two whole tiles or more, and then parts. The epilogue runs once for either."""
    workload = linear("q4f16_1", 5 * 32768 // tile_m - 4, 384, epilogue=epilogue)
    kernel = kernel_of(workload.prim_func(), tile_m, stages=2, stream_k="on", sm_count=2)
    with emulator.reversed_order(tile_m == 256):
        kernel.check(workload, [9], 1e-3)


def test_terms_of_one_sign_outliers_and_nan():
    workload, rng = linear("q4f16_1", 24, 2048, (5,), "float32"), np.random.default_rng(0)
    kernel = kernel_of(workload.prim_func(), 256, as_mlc=False, **STREAMED)
    x = rng.uniform(0, 1, (5, 2048))
    x[1] = rng.normal(size=2048) * np.where(np.arange(2048) % 257, 1, 3000)
    x[2] *= 1e-4
    stored = workload.quantization.quantize(rng.uniform(0, 0.1, (24, 2048)))
    arrays = [*stored, x.astype("f2"), np.full((5, 24), np.nan, "f4")]
    expected = workload.reference(arrays)
    arrays[2][4, 77] = np.nan
    found = kernel.run(arrays)[-1]
    for row in range(4):
        assert_close(found[row], expected[row], 1e-3)
    assert np.isnan(found[4]).all()


def test_symbolic_sizes_and_computed_activations():
    m, n, depth = (tvm.tirx.Var(name, "int64") for name in "mnk")
    x, w = te.placeholder((m, depth), "float16"), te.placeholder((n, depth), "float16")
    k, two = te.reduce_axis((0, depth)), tvm.tirx.const(2, "float16")
    y = te.compute((m, n), lambda i, j: te.sum((x[i, k] * two) * w[j, k], k))
    kernel, rng = (
        kernel_of(te.create_prim_func([x, w, y]), 256, **STREAMED),
        np.random.default_rng(0),
    )
    for rows, columns, terms in ((70, 131, 99), (3, 1, 1), (0, 5, 8), (3, 5, 0)):
        a, b = (rng.normal(size=(it, terms)).astype("f2") for it in (rows, columns))
        found = kernel.run([a, b, np.full((rows, columns), np.nan, "f2")])[-1]
        np.testing.assert_allclose(found, 2 * a.astype("f8") @ b.T, rtol=2e-3, atol=0.02)


def last_route(func):
    found = compile_for(func, HOPPER)
    route = found.routes[-1]
    assert isinstance(route.config.route.family, WgmmaGemms)
    return found.plan.build([Route(None, route.config, route.family)])


def test_experts():
    workload = ExpertsWorkload(get_quantization("q4f16_1"), 764, 520, experts=3).varied(1)
    kernel = Kernel(last_route(workload.in_plain_loops()), HOPPER, None, as_mlc=True)
    kernel.check(workload, [140], 2e-3)


def test_experts_on_either_side_of_where_its_scratch_starts():
    workload = ExpertsWorkload(get_quantization("q4f16_1"), 764, 520, experts=1)
    kernel = Kernel(workload.in_plain_loops(), HOPPER, "ExpertMatmul", as_mlc=True, rows=[48, 49])
    assert "wgmma" in kernel.mod.script()
    kernel.check(workload, [48, 49], 2e-3)


def test_a_batched_matmul():
    func = batched((2, 131, 270), (2, 270, 764), bias=True)
    assert checker(func, last_route(func), HOPPER)(1, 1).failure is None


@functools.cache
def small_gemm():
    workload = linear("q4f16_1", 8, 640, (8,))
    return workload, wgmma_only(workload.prim_func(), 128, stages=2, stream_k="off")


def run_with(pattern, replacement):
    def to_ptx(source, arch):
        text = cuda_compiler.compile_ptx(source, arch)
        text, count = re.subn(pattern, replacement, text, flags=re.DOTALL)
        assert count
        return text

    (workload, func), device = small_gemm(), open_device(HOPPER)
    library = device.compile(tvm.IRModule({"main": func}), HOPPER, to_ptx)
    arrays = workload.arrays(np.random.default_rng(0))
    with device.explained_errors():
        tensors = list(map(device.tensor, arrays))
        library["main"](*tensors)
    assert_close(tensors[-1].numpy(), workload.reference(arrays), 1e-3)


@needs_emulator
def test_the_undamaged_kernel_is_right():
    run_with("wgmma", "wgmma")


@needs_emulator
@pytest.mark.parametrize(
    ("pattern", "replacement", "error"),
    [
        (r"bar\.sync\s+0;", "", "race: |not initialised"),
        (rf"{WAIT}(?=.*?{WAIT})", "", "race: |mbarrier"),
        (rf"({WAIT}.*?){WAIT}", r"\1", "race: |mbarrier"),
        (r"cp\.async\.mbarrier\.arrive\.noinc\S* ", "mbarrier.arrive.shared.b64 _, ", "cp.async"),
        (r"wgmma\.fence[^;]*;", "", "wgmma.fence"),
        (r"(wgmma\.wait_group\S*) 1", r"\1 2", "unfinished wgmma|asynchronous load"),
        (r"(wgmma\.wait_group\S*) 0", r"\1 1", "an accumulator of an unfinished wgmma"),
        (r"mbarrier\.arrive\.shared[^;]*;", "", "deadlock: .* lacks 8 arrivals"),
        (r"setmaxnreg\.dec[^;]*;", "", "deadlock: .* registers"),
    ],
    ids=lambda it: str(it)[:24],
)
def test_each_fence_and_wait_is_needed(pattern, replacement, error):
    with pytest.raises(DeviceError, match=error):
        run_with(pattern, replacement)


@needs_emulator
def test_it_runs_on_the_oldest_runtime(tmp_path):
    workload, func = small_gemm()
    arrays = workload.arrays(np.random.default_rng(0))
    with rpc_server(RELEASES[0], tmp_path, arch=90) as remote, open_device(HOPPER, remote) as older:
        library = older.compile(tvm.IRModule({"main": func}), HOPPER)
        tensors = list(map(older.tensor, arrays))
        library["main"](*tensors)
        assert_close(tensors[-1].numpy(), workload.reference(arrays), 1e-3)
