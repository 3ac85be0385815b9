"""What the CUDA kernels compute, on a GPU if there is one and otherwise on the emulator."""

from dataclasses import replace

import numpy as np
import pytest
import tvm
from tvm import te
from tvm.target import Target

from dlight_ext import tir
from dlight_ext.options import Options
from dlight_ext.rules.catalog import plan_for
from dlight_ext.targets import parse_target
from dlight_ext.workloads.formats import GroupQuantization, Unquantized
from tests.devices.cuda_kernels import ARCH, TARGET, needs_emulator
from tests.harness import Kernel, assert_close, linear, rows_of, schedule
from tests.lookalikes import LOOKALIKES

RULE = "CudaMatmul"
TOLERANCE = {"float16": 1e-3, "bfloat16": 5e-3, "float32": 1e-5}
INT8_TOLERANCE = 1.2e-2
EVERY_BRANCH = [1, 4, 9, 16, 17, 33, 65, 131]
FORMATS = [
    *("q4f16_0", "q4f16_1", "q8f16_0", "q8f16_1", "q3f16_0", "q3f16_1", "q2f16_1", "q5f16_1"),
    *("q6f16_1", "q5f16_planar", "q6f16_planar", "q4f16_autoawq", "q0f16"),
    *("q4bf16_0", "q4bf16_1", "q8bf16_1", "q5bf16_planar", "q0bf16"),
    Unquantized("q0f16 KN", "float16", "KN"),
    GroupQuantization("int4 per channel", "float16", "NK", 4, None),
    GroupQuantization("int8 per channel", "float16", "KN", 8, None),
    GroupQuantization("groups of 128", "float16", "NK", 4, 128),
    GroupQuantization("groups that split words", "float16", "NK", 4, 12),
]


def name_of(quantization):
    return getattr(quantization, "name", quantization)


def check(workload, rows, target=TARGET, tolerance=None, **options):
    if workload.quantization.dtype == "bfloat16" and ARCH < 80:
        pytest.skip("this GPU has no bfloat16 tensor cores")
    kernel = Kernel(workload.prim_func(), target, RULE, rows=rows_of(workload, rows), **options)
    kernel.check(workload, rows, tolerance or TOLERANCE[workload.quantization.dtype])
    return kernel


@pytest.mark.parametrize("quantization", FORMATS, ids=name_of)
def test_formats_with_ragged_sizes_in_every_branch(quantization):
    n = 136 if quantization == "q4f16_autoawq" else 133
    check(linear(quantization, n, 421), EVERY_BRANCH, stream_k="on", sm_count=3)


@pytest.mark.parametrize("quantization", ["q4f16_0", "q4f16_1", "q0f16"])
def test_every_row_count_up_to_16_with_three_seeds(quantization):
    workload = linear(quantization, 96, 648)
    kernel = Kernel(workload.prim_func(), TARGET, RULE, as_mlc=True, rows=range(1, 17))
    for seed in range(3):
        kernel.check(workload, range(1, 17), 1e-3, seed)


@pytest.mark.parametrize("quantization", ["q4f16_1", "q5f16_planar", "q6f16_planar"])
def test_a_long_k_is_split_and_stays_accurate(quantization):
    kernel = check(linear(quantization, 34, 13696), [1, 3, 16, 17])
    assert [buffer.name for buffer in kernel.mod["main"].body.block.alloc_buffers] == [
        "partial_sums"
    ]


@pytest.mark.parametrize(
    "quantization",
    ["q4f16_0", "q4f16_1", "q5f16_1", "q6f16_1", "q8f16_1", "q5f16_planar", "q6f16_planar"],
)
def test_int8_activations(quantization):
    workload = linear(quantization, 37, 421)
    kernel = check(workload, [1, 2, 3, 4, 5], tolerance=INT8_TOLERANCE, activations="int8")
    assert kernel.decision.reason.startswith("row-fused dp4a up to 4 rows")


def test_int8_activations_with_a_long_k_blank_blocks_and_nan():
    workload = linear("q4f16_1", 34, 13696, (3,))
    kernel = check(workload, [3], tolerance=INT8_TOLERANCE, activations="int8")
    arrays = workload.arrays(np.random.default_rng(0))
    arrays[2][0, 64:4096] = 0
    arrays[2][1] *= np.float16(1e-3)
    expected = workload.reference(arrays)
    arrays[2][2, 77] = np.nan
    found = kernel.run(arrays)[-1]
    for row in (0, 1):
        assert_close(found[row], expected[row], INT8_TOLERANCE)
    assert np.isnan(found[2]).all()


def test_activations_are_quantized_only_when_asked_and_possible():
    for quantization, options in (("q4f16_1", {}), ("q0f16", {"activations": "int8"})):
        _, decision = schedule(linear(quantization, 64, 128).prim_func(), "cuda", **options)
        assert decision.reason.startswith("row-fused tensor cores up to 16 rows")


@pytest.mark.parametrize("rows", [1, 16, 40])
def test_partial_sums_past_the_float16_range_do_not_overflow(rows):
    workload = linear("q4f16_1", 32, 4096, (rows,))
    rng = np.random.default_rng(0)
    half = rng.uniform(1, 2, (32, 2048))
    stored = workload.quantization.quantize(np.hstack([half, -half]))
    x = np.tile(rng.uniform(500, 1000, (rows, 2048)), 2) + rng.uniform(0, 8, (rows, 4096)) * (
        np.arange(4096) < 2048
    )
    arrays = [*stored, x.astype(np.float16), np.full((rows, 32), np.nan, np.float16)]
    kernel = Kernel(workload.prim_func(), TARGET, RULE, stream_k="on", sm_count=4)
    assert_close(kernel.run(arrays)[-1], workload.reference(arrays), 1e-3)


@pytest.mark.parametrize("rows", [1, 2, 3, 4, 7, 16, 17, 33, 200])
def test_static_row_counts(rows):
    check(linear("q4f16_1", 264, 256, (1, rows)), [rows])


@pytest.mark.parametrize(
    ("quantization", "n", "k", "leading"),
    [
        (Unquantized("q0f16 KN", "float16", "KN"), 128, 128, (2, "m")),
        ("q4f16_1", 64, 128, ("batch", "m")),
        ("q4f16_0", 2, 3, ("m",)),
    ],
)
def test_batch_dimensions_and_tiny_sizes(quantization, n, k, leading):
    check(linear(quantization, n, k, leading), [3, 4, 7, 35])


@pytest.mark.parametrize("quantization", ["q4f16_0", "q4f16_1"])
def test_one_library_serves_any_symbolic_n(quantization):
    def workload(n):
        return linear(quantization, n, 768, ("m", 1), "float32", symbolic_n=True)

    kernel = Kernel(workload(8).prim_func(), TARGET, RULE, sm_count=5)
    for n in (7, 128, 301):
        kernel.check(workload(n), [1, 2, 16, 20, 70], 1e-3)


@pytest.mark.parametrize("epilogue", ["bias", "residual", "silu"])
def test_the_epilogue_runs_once_in_every_branch(epilogue):
    workload = linear("q4f16_1", 36, 4096, epilogue=epilogue)
    check(workload, [2, 16, 21, 70], stream_k="on", sm_count=5)


def test_no_rows_is_no_work():
    workload = linear("q4f16_1", 32, 128)
    arrays = workload.arrays(np.random.default_rng(0), 0)
    assert Kernel(workload.prim_func(), TARGET, RULE).run(arrays)[-1].shape == (1, 0, 32)


@pytest.mark.parametrize("name", LOOKALIKES)
def test_a_lookalike_keeps_its_own_meaning(name):
    lookalike = LOOKALIKES[name]
    for rows, activations in ((3, "native"), (3, "int8"), (19, "native")):
        kernel = Kernel(lookalike.prim_func(rows), TARGET, RULE, activations=activations)
        arrays, expected = lookalike.sample(rows)
        for found, wanted in zip(kernel.run(arrays)[3:], expected, strict=True):
            assert_close(found, wanted, 1e-3 if activations == "native" else INT8_TOLERANCE)


@pytest.mark.parametrize("rows", [2, 20])
def test_weights_that_would_be_infinite_past_k_do_not_reach_the_sum(rows):
    x, w = te.placeholder((rows, 40), "float16", "x"), te.placeholder((8, 40), "float16", "w")
    k, one = te.reduce_axis((0, 40)), tvm.tirx.const(1, "float16")
    y = te.compute((rows, 8), lambda m, n: te.sum(x[m, k] * (one / w[n, k]), k))
    rng = np.random.default_rng(0)
    a, b = (rng.uniform(1, 2, (count, 40)).astype(np.float16) for count in (rows, 8))
    kernel = Kernel(te.create_prim_func([x, w, y]), TARGET, RULE)
    found = kernel.run([a, b, np.full((rows, 8), np.nan, np.float16)])[-1]
    assert_close(found, a.astype(np.float64) @ (1 / b.astype(np.float64)).T, 1e-3)


@pytest.mark.parametrize(("mode", "sm_count"), [("off", 4), ("auto", 4), ("on", 1), ("on", 4096)])
def test_stream_k_and_a_wrong_sm_count_never_change_the_answer(mode, sm_count):
    check(linear("q4f16_1", 300, 1160), [17, 64, 150], stream_k=mode, sm_count=sm_count)


@needs_emulator
@pytest.mark.parametrize("quantization", ["q4f16_1", "q3f16_0", "q0f16"])
def test_turing_needs_no_newer_instruction(quantization):
    check(linear(quantization, 133, 421), EVERY_BRANCH, "cuda:sm_75", stream_k="on", sm_count=3)


@needs_emulator
def test_bfloat16_on_turing_sums_in_float32_without_tensor_cores():
    kernel = check(linear("q4bf16_1", 37, 264), [1, 2, 3, 4, 5, 16, 20], "cuda:sm_75")
    assert "stock's matmul (sm_75 has no tensor cores for bfloat16) above" in kernel.decision.reason


@pytest.mark.parametrize(("quantization", "rows"), [("q4f32_1", 1), ("q3f32_0", 3), ("q0f32", 16)])
def test_float32_models(quantization, rows):
    check(linear(quantization, 37, 421, (rows,)), [rows])


def only(workload, changes, **options):
    """The last route's kernel, with these changes to its config."""
    plan = plan_for(workload.prim_func(), parse_target(TARGET), Options(**options))
    route = plan.default_routes()[-1]
    return Kernel(
        plan.build([replace(route, config=replace(route.config, **changes))]), TARGET, None
    )


def with_signs_and_outliers(workload, rows):
    """Arguments whose rows are in turn normal, all positive like the weights, and with outliers."""
    rng, dtype = np.random.default_rng(0), workload.quantization.dtype
    x = rng.standard_normal((rows, workload.k))
    x[1::3] = np.abs(x[1::3])
    x[2::3, ::97] *= 100
    weights = np.abs(rng.standard_normal((workload.n, workload.k))) / 64
    result = np.full((rows, workload.n), np.nan, dtype)
    return [*workload.quantization.quantize(weights), x.astype(dtype), result]


def check_each_kind_of_row(kernel, workload, rows, tolerance):
    arrays = with_signs_and_outliers(workload, rows)
    found, expected = kernel.run(arrays)[-1], workload.reference(arrays)
    for kind in range(3):
        assert_close(found[kind::3], expected[kind::3], tolerance)


@pytest.mark.parametrize(("quantization", "mode"), [("q4f16_1", "on"), ("q0f16", "off")])
def test_the_tallest_tiles_whole_short_and_in_groups(quantization, mode):
    workload = linear(quantization, 133, 264, ("m",))
    kernel = only(workload, {"tile_m": 128, "warps": 4, "stages": 2, "stream_k": mode}, sm_count=7)
    kernel.check(workload, [96, 97, 191, 1160], 1e-3)
    check_each_kind_of_row(kernel, workload, 130, 1e-3)


@pytest.mark.parametrize(("quantization", "k"), [("q4f16_1", 1216), ("q4f16_1", 1184)])
def test_a_large_matrix_streams_from_five_rows(quantization, k):
    """Only the first K has scales in whole words, which go through shared memory."""
    workload = linear(quantization, 250, k, (13,))
    kernel = check(workload, [13], sm_count=3)
    assert kernel.decision.reason.startswith("tensor-core GEMM")
    check_each_kind_of_row(kernel, workload, 13, 1e-3)


@pytest.mark.parametrize("column_groups", [2, 4])
def test_narrow_warps_keep_rows_apart(column_groups):
    workload = linear("q4f16_1", 37, 1100, (4,))
    kernel = only(workload, {"warps": 2, "splits": 2, "column_groups": column_groups})
    check_each_kind_of_row(kernel, workload, 4, 1e-3)
    arrays = workload.arrays(np.random.default_rng(0))
    arrays[2][1, 700] = np.nan
    assert np.isnan(kernel.run(arrays)[-1]).any(axis=1).tolist() == [False, True, False, False]


@needs_emulator
@pytest.mark.parametrize(
    "target", [Target("nvidia/geforce-rtx-4090"), "nvidia/geforce-rtx-2080"], ids=["4090", "2080"]
)
def test_geforce_sums_runs_in_float16(target):
    workload = linear("q4f16_1", 37, 4100, (50,))
    kernel = Kernel(workload.prim_func(), parse_target(target).with_host("llvm"), RULE)
    assert "float16 runs" in kernel.decision.reason
    check_each_kind_of_row(kernel, workload, 50, 1e-3)
    x, w = (te.placeholder((50, 64), "float16") for _ in "xw")
    k = te.reduce_axis((0, 64))
    y = te.compute(
        (50, 50), lambda m, n: te.sum(x[m, k].astype("float32") * w[n, k].astype("float32"), k)
    )
    assert schedule(te.create_prim_func([x, w, y]), target)[1].reason.endswith("(stream-K auto)")
    for other, may_be_one in (
        ("cuda:sm_89", True),
        ("nvidia/nvidia-a10", False),
        ("cuda:sm_90", False),
    ):
        assert ("float16 runs" in schedule(workload.prim_func(), other)[1].reason) == may_be_one


@needs_emulator
@pytest.mark.parametrize(("quantization", "k"), [("q0f32", 4099), ("q4f32_1", 421)])
def test_float32_on_tensor_cores_is_as_exact_as_float32(quantization, k):
    workload = linear(quantization, 37, k, (35,))
    kernel = Kernel(workload.prim_func(), "cuda:sm_80", RULE, stream_k="off")
    assert kernel.decision.reason.startswith("tensor-core GEMM")
    check_each_kind_of_row(kernel, workload, 35, 1e-6)
    if quantization == "q0f32":
        arrays = with_signs_and_outliers(workload, 35)
        arrays[1][:3, 5] = np.inf, -np.inf, np.nan
        np.testing.assert_array_equal(kernel.run(arrays)[-1][:3, 0], [np.inf, -np.inf, np.nan])


@pytest.mark.parametrize(
    ("workload", "target", "reason"),
    [
        (linear("q4f16_1", 64, 128), "cuda:sm_70", "need sm_75 or later"),
        (linear("q4f32_1", 64, 128, (64,)), "cuda:sm_75", "stock's matmul is as good"),
        (linear("q0f32", 64, 128, (64,)), "cuda:sm_89", "fast enough for exact float32"),
        (
            linear("q4f16_1", 64, 128),
            {"kind": "cuda", "arch": "sm_80", "max_num_threads": 16},
            "32",
        ),
    ],
)
def test_what_is_left_to_stock_says_why(workload, target, reason):
    func = workload.prim_func().with_attr("global_symbol", "main")
    scheduled, decision = schedule(func, target)
    assert decision.rule is None and reason in decision.reason
    assert tir.same(scheduled, func)


@pytest.mark.parametrize("rows", [3, 70])
def test_every_candidate_is_right(rows):
    workload = linear("q4f16_1", 140, 1024, (rows,))
    plan = plan_for(workload.prim_func(), parse_target(TARGET), Options(sm_count=3))
    assert len(plan.candidates(rows)) >= 4
    for route in plan.candidates(rows).values():
        Kernel(plan.build([route]), TARGET, None).check(workload, [rows], 1e-3)
