import re

import numpy as np
import pytest
import tvm
from tvm import te
from tvm.s_tir import dlight as dl

import dlight_ext
from dlight_ext import tir
from dlight_ext.gpu.adreno import batches
from dlight_ext.gpu.function import largest_block
from dlight_ext.targets import parse_target
from dlight_ext.workloads.formats import GroupQuantization, Unquantized
from tests.harness import Kernel, assert_close, linear, relative_error, rows_of, schedule
from tests.lookalikes import LOOKALIKES

RULE = "AdrenoMatmul"
ANDROID = {"kind": "llvm", "mtriple": "aarch64-linux-android"}
GENERIC_ANDROID = {"kind": "opencl", "host": ANDROID}
TOLERANCE = {"float16": 2.5e-3, "bfloat16": 8e-3, "float32": 1e-5}


def check(workload, rows, target="adreno", **settings):
    kernel = Kernel(workload.prim_func(), target, RULE, rows=rows_of(workload, rows), **settings)
    kernel.check(workload, rows, TOLERANCE[workload.quantization.dtype])
    return kernel


def source_of(func, target="adreno"):
    scheduled, decision = schedule(func, target)
    assert decision.rule == RULE
    return tvm.compile(scheduled, parse_target(target)).mod.imports[0].inspect_source()


@pytest.mark.parametrize("as_mlc", [False, True])
@pytest.mark.parametrize("quantization", ["q4f16_0", "q4f16_1"])
def test_every_branch_of_a_dynamic_row_count(quantization, as_mlc):
    check(linear(quantization, 192, 256), [1, 2, 3, 8, 9, 16, 17, 67], as_mlc=as_mlc)


@pytest.mark.parametrize(
    "quantization",
    [
        *("q2f16_1", "q3f16_0", "q3f16_1", "q5f16_0", "q6f16_1", "q8f16_0", "q8f16_1"),
        *("q4f32_1", "q4bf16_0", "q4bf16_1", "q0f16", "q0bf16", "q0f32", "q4f16_autoawq"),
        Unquantized("q0f16 KN", "float16", "KN"),
        GroupQuantization("7 bits", "float16", "NK", 7, 16),
        GroupQuantization("per channel", "float16", "NK", 8, None),
        GroupQuantization("groups of 128", "float16", "KN", 4, 128),
        GroupQuantization("groups that split words", "float16", "NK", 4, 12),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_formats(quantization):
    n = 72 if quantization == "q4f16_autoawq" else 70
    check(linear(quantization, n, 203, ("batch", "m")), [1, 2, 7], as_mlc=True)


@pytest.mark.parametrize(
    ("quantization", "n", "k", "leading"),
    [
        ("q4f16_0", 128, 128, ("m", 1)),
        ("q4f16_1", 128, 128, ("m",)),
        ("q4f16_0", 128, 128, (2, "m")),
        ("q4f16_1", 36, 160, ("batch", "m")),
        ("q4f16_0", 128, 128, (1, 33)),
        ("q4f16_1", 33, 64, (2,)),
        ("q4f16_1", 36, 64, (2, 3)),
        ("q4f16_0", 96, 192, (1, "m")),
        ("q4f16_0", 160, 128, (1, "m")),
        ("q4f16_0", 288, 128, (1, "m")),
        ("q4f16_0", 1000, 192, (1, "m")),
        ("q4f16_1", 3, 5, (1, "m")),
    ],
)
def test_shapes_that_stock_misses_or_raises_on(quantization, n, k, leading):
    check(linear(quantization, n, k, leading), [1, 4, 7, 19])


@pytest.mark.parametrize("quantization", ["q4f16_0", "q4f16_1"])
def test_one_library_serves_any_symbolic_n(quantization):
    def workload(n):
        return linear(quantization, n, 160, ("m", 1), "float32", symbolic_n=True)

    kernel = Kernel(workload(8).prim_func(), "adreno", RULE, as_mlc=True)
    for n in (7, 128, 131):
        kernel.check(workload(n), [1, 4, 5, 33], TOLERANCE["float16"])


@pytest.mark.parametrize("epilogue", ["bias", "residual", "silu", "float32"])
def test_epilogues(epilogue):
    check(linear("q4f16_1", 68, 192, epilogue=epilogue), [2, 21])


@pytest.mark.parametrize("options", [{}, {"as_mlc": True}, {"as_mlc": True, "activations": "int8"}])
def test_no_rows_is_no_work(options):
    workload = linear("q4f16_1", 32, 192)
    arrays = workload.arrays(np.random.default_rng(0), 0)
    kernel = Kernel(workload.prim_func(), "adreno", RULE, **options)
    assert kernel.run(arrays)[-1].shape == (1, 0, 32)


def test_block_names_do_not_matter():
    workload = linear("q4f16_0", 128, 128)
    script = workload.prim_func().script().replace('"dequantize"', '"unpack"')
    assert '"unpack"' in script
    Kernel(tvm.script.from_source(script), "adreno", RULE).check(workload, [3, 20], 4e-3)


@pytest.mark.parametrize("name", LOOKALIKES)
def test_a_lookalike_keeps_its_own_meaning(name):
    lookalike = LOOKALIKES[name]
    kernel = Kernel(lookalike.prim_func(), "adreno", RULE, rows=(2, 19))
    for rows in (2, 19):
        arrays, expected = lookalike.sample(rows)
        for found, wanted in zip(kernel.run(arrays)[3:], expected, strict=True):
            assert_close(found, wanted, 2 * TOLERANCE["float16"])


@pytest.mark.parametrize("quantization", ["q4f16_0", "q4f16_1"])
@pytest.mark.parametrize("k", [64, 192, 2048])
def test_error_is_no_worse_than_stocks(quantization, k):
    workload = linear(quantization, 256, k)
    ours = Kernel(workload.prim_func(), "adreno", RULE, rows=(1, 48))
    stock = Kernel(workload.prim_func(), "adreno", None, enabled=False)
    for rows in (1, 48):
        arrays = workload.arrays(np.random.default_rng(0), rows)
        errors = [
            relative_error(k.run(arrays)[-1], workload.reference(arrays)) for k in (ours, stock)
        ]
        assert errors[0] <= errors[1] < 1e-2


@pytest.mark.parametrize(
    ("quantization", "rows"),
    [("q4f16_0", 1), ("q4f16_1", 1), ("q3f16_1", 1), ("q6f16_planar", 5), ("q5f16_planar", 8)],
)
def test_row_fused_kernels_sum_in_float32(quantization, rows):
    workload = linear(quantization, 37, 4123, (1, rows))
    kernel = Kernel(workload.prim_func(), "adreno", RULE, as_mlc=True)
    assert kernel.decision.reason == "row-fused"
    kernel.check(workload, [rows], 1e-3)


@pytest.mark.parametrize("quantization", ["q4f16_0", "q4f16_1", "q4f16_autoawq"])
def test_row_fused_kernels_fit_the_generic_android_limits(quantization):
    source = source_of(linear(quantization, 4096, 4096).prim_func(), GENERIC_ANDROID)
    arrays = re.findall(r"__local float(\d?) by_thread\w*\[(\d+)\]", source)
    assert len(arrays) == 3 and all(4 * int(lanes or 1) * int(n) <= 16384 for lanes, n in arrays)


def test_a_float32_sum_of_float16_operands_stays_float32():
    x, w = te.placeholder((20, 512), "float16", "x"), te.placeholder((12, 512), "float16", "w")
    k = te.reduce_axis((0, 512))
    y = te.compute(
        (20, 12), lambda m, n: te.sum(x[m, k].astype("float32") * w[n, k].astype("float32"), k)
    )
    rng = np.random.default_rng(0)
    a, b = (rng.uniform(10, 30, (rows, 512)).astype(np.float16) for rows in (20, 12))
    kernel = Kernel(te.create_prim_func([x, w, y]), "adreno", RULE)
    found = kernel.run([a, b, np.full((20, 12), np.nan, np.float32)])[-1]
    assert found.min() > np.finfo(np.float16).max
    assert_close(found, a.astype(np.float64) @ b.astype(np.float64).T, 1e-5)


def test_an_infinite_row_does_not_leak_into_others():
    workload = linear("q4f16_1", 32, 192, (19,))
    arrays = workload.arrays(np.random.default_rng(0))
    expected = workload.reference(arrays)
    arrays[2][-1] = np.inf
    found = Kernel(workload.prim_func(), "adreno", RULE).run(arrays)[-1]
    assert_close(found[:-1], expected[:-1], TOLERANCE["float16"])


@pytest.mark.parametrize(
    "target",
    [
        GENERIC_ANDROID,
        {"kind": "opencl", "device": "adreno"},
        {"kind": "opencl", "device": "adreno", "max_threads_per_block": 48},
    ],
    ids=["android host", "adreno key", "48 threads"],
)
def test_targets_and_their_limits(target):
    workload = linear("q4f16_1", 132, 192)
    kernel = check(workload, [2, 40], target)
    limit = int(parse_target(target).attrs["max_threads_per_block"])
    assert 32 <= largest_block(kernel.mod["main"].body) <= limit


@pytest.mark.parametrize("target", ["opencl", "vulkan", "metal", "llvm"])
def test_other_targets_are_left_alone(target):
    func = linear("q4f16_1", 64, 64).prim_func().with_attr("global_symbol", "main")
    scheduled, decision = schedule(func, target)
    assert decision.rule is None and f"no rule for this {target} target" in decision.reason
    assert tir.same(scheduled, func)


def test_a_single_unquantized_row_is_left_to_stocks_matvec():
    _, decision = schedule(linear("q0f16", 64, 64, (1, 1)).prim_func(), "adreno")
    assert decision.rule is None and "single row" in decision.reason


def test_unquantized_small_batches():
    check(linear("q0f16", 256, 256), [1, 2, 3, 8, 9])


@pytest.mark.parametrize("quantization", ["q4f16_0", "q4f16_1", "q8f16_1"])
@pytest.mark.parametrize(("activations", "tolerance"), [("native", 2.5e-3), ("int8", 1.2e-2)])
def test_a_long_prefill_runs_in_batches_of_bounded_scratch(
    monkeypatch, quantization, activations, tolerance
):
    func = linear(quantization, 128256, 28672, (1, 8192)).prim_func()
    scratch = schedule(func, "adreno", activations=activations)[0].body.block.alloc_buffers
    assert sum(int(it.shape[0]) * tir.bits_of(str(it.dtype)) // 8 for it in scratch) < 64e6
    monkeypatch.setattr(batches, "_SCRATCH_BYTES", 16)
    workload = linear(quantization, 40, 192, epilogue="residual")
    options = {"as_mlc": True, "activations": activations, "rows": [16, 17, 53]}
    Kernel(workload.prim_func(), "adreno", RULE, **options).check(workload, [16, 17, 53], tolerance)


@pytest.mark.parametrize("quantization", ["q4f16_0", "q4f16_1"])
def test_the_hot_loop_has_vector_loads_and_no_barrier(quantization):
    kernel = source_of(linear(quantization, 4096, 4096).prim_func()).split("__kernel")[-1]
    loop = kernel[kernel.index("uint8 codes = ") : kernel.index("word_ptr[0] = (word_ptr[0] + 1)")]
    branches = set(re.findall(r"if \((.*)\)", loop))  # Those that only part the instructions.
    assert all(it.startswith("is_active") for it in branches) and "barrier" not in kernel
    assert (
        len(re.findall(r"half8 \w+ = vload8\(0, transposed", loop)) == loop.count("transposed") == 8
    )


@pytest.mark.parametrize("target", ["adreno", "mali", GENERIC_ANDROID], ids=str)
@pytest.mark.parametrize("options", [{}, {"activations": "int8"}], ids=str)
@pytest.mark.parametrize("quantization", ["q4f16_1", "q0f32"])
def test_no_work_group_is_too_large_for_an_older_phone(quantization, target, options):
    scheduled, _ = schedule(linear(quantization, 4096, 4096).prim_func(), target, **options)
    assert largest_block(scheduled.body) == 128


def test_the_rule_works_inside_apply_default_schedule():
    func = linear("q4f16_1", 64, 64).prim_func().with_attr("global_symbol", "main")
    with parse_target("adreno"):
        rules = (dlight_ext.rules.AdrenoMatmul(), dl.gpu.Fallback())
        mod = dl.ApplyDefaultSchedule(*rules)(tvm.IRModule({"main": func}))
    assert tir.same(mod["main"].body, schedule(func, "adreno")[0].body)
