"""A norm before a linear and a gate after it, in each kernel that reads rows or stores results."""

from dataclasses import replace

import numpy as np
import pytest
from tvm import te, topi

from dlight_ext.devices import oclgrind
from dlight_ext.gpu.adreno import batches
from dlight_ext.gpu.cuda import config
from dlight_ext.patterns import Refusal, match_linear
from tests.devices.cuda_kernels import needs_emulator
from tests.fused import fused
from tests.gpu.cuda.hopper.kernels import HOPPER, wgmma_only
from tests.harness import Kernel, assert_close, checker, compile_for, needs_oclgrind

# A gated result has the errors of two sums, and of the gate's slope.
NATIVE, INT8 = 4e-3, 3e-2


def check(target, workload, rows, tolerance=NATIVE, **options):
    rule = {"adreno": "AdrenoMatmul", "mali": "MaliMatmul"}.get(target, "CudaMatmul")
    kernel = Kernel(workload.prim_func(), target, rule, as_mlc=True, rows=rows, **options)
    kernel.check(workload, rows, tolerance)
    return kernel.decision.reason


@pytest.mark.parametrize(
    ("target", "format", "k", "rows", "tolerance"),
    [
        ("adreno", "q4f16_1", 296, [1, 2, 3, 7, 19], NATIVE),
        ("adreno", "q4f16_0", 256, [2, 19], NATIVE),
        ("mali", "q4f16_0", 256, [3, 19], NATIVE),
        ("adreno", "q4f16_autoawq", 256, [1, 19], NATIVE),
        ("adreno", "q4f16_gptq_actorder", 256, [1, 19], NATIVE),
        ("adreno", "q4f16_gguf_k", 512, [19], NATIVE),
        ("adreno", "q3f32_1", 200, [2, 19], 2e-6),
    ],
)
def test_on_a_phone(target, format, k, rows, tolerance):
    check(target, fused(format, 80, k), rows, tolerance)


@needs_emulator
@pytest.mark.parametrize(
    ("target", "format", "k", "rows", "tolerance"),
    [
        ("cuda:sm_80", "q4f16_1", 296, [3, 9, 70], 1.5e-3),
        ("cuda:sm_80", "q4f16_gptq_sorted", 256, [2], 1.5e-3),
        ("cuda:sm_80", "q0f32", 72, [2, 20], 2e-6),
        ("cuda:sm_86", "q4f16_autoawq", 256, [40], NATIVE),
        ("cuda:sm_80", "q0bf16", 296, [1, 20], 1.2e-2),
    ],
)
def test_on_cuda(target, format, k, rows, tolerance):
    check(target, fused(format, 272, k), rows, tolerance, stream_k="on", sm_count=3)
    check(target, fused(format, 272, k, (1, 1)), [1], tolerance)


@needs_emulator
@pytest.mark.parametrize("rows", [1, 2])
def test_the_prologue_serves_the_candidates_of_the_linear_alone(rows):
    workload = fused("q4f16_1", 48, 1064, (1, rows), gate=False)
    func, plain = workload.prim_func(), replace(workload, norm=False).prim_func()
    plan, alone = (compile_for(it, "cuda:sm_80", sm_count=1).plan for it in (func, plain))
    assert plan.candidates(rows).keys() >= alone.candidates(rows).keys()
    split = next(it for it in plan.candidates(rows).values() if it.config.splits == 2)
    scheduled = plan.build([split]).with_attr("global_symbol", "main")
    assert checker(func, scheduled, "cuda:sm_80")(rows, 1).failure is None


@needs_emulator
@pytest.mark.parametrize(("format", "tile_m"), [("q4f16_1", 128), ("q4f16_0", 256)])
def test_with_wgmma(format, tile_m):
    func = fused(format, 272, 296).prim_func()
    scheduled = wgmma_only(func, tile_m, stream_k="on", sm_count=3)
    assert checker(func, scheduled, HOPPER)(139, 1).failure is None


@pytest.mark.parametrize("target", ["adreno", pytest.param("cuda:sm_80", marks=needs_emulator)])
def test_with_int8_activations(target, monkeypatch):
    monkeypatch.setattr(config, "_MIN_INT8_MACS", 1)
    assert "int8" in check(target, fused("q4f16_1", 80, 296), [2, 70], INT8, activations="int8")


@needs_emulator
def test_rows_of_one_sign_gather_no_bias_from_int8_weights(monkeypatch):
    monkeypatch.setattr(config, "_MIN_INT8_MACS", 1)
    workload = fused("q4f16_1", 64, 4096, (1, 35), norm=False, gate=False)
    kernel = Kernel(workload.prim_func(), "cuda:sm_80", "CudaMatmul", activations="int8")
    arrays = workload.arrays(np.random.default_rng(0))
    assert_close(kernel.run(arrays)[-1][0, 1::3], workload.reference(arrays)[0, 1::3], 1.5e-2)


@pytest.mark.parametrize("activations", ["native", "int8"])
def test_rows_are_prepared_once_for_several_batches_of_columns(activations, monkeypatch):
    monkeypatch.setattr(batches, "_SCRATCH_BYTES", 4096)
    tolerance = INT8 if activations == "int8" else NATIVE
    check("adreno", fused("q4f16_1", 80, 192, (1, 37)), [37], tolerance, activations=activations)


@pytest.mark.parametrize("target", ["adreno", pytest.param("cuda:sm_86", marks=needs_emulator)])
def test_a_run_that_overflows_is_summed_again_with_its_norm_and_its_own_columns(target):
    workload = fused("q4f16_1", 32, 256, (1, 40))
    arrays = workload.arrays(np.random.default_rng(0))
    codes, scales, x, gain, _ = arrays
    # In every column, 64 terms add up to far more than float16 holds, and 64 others undo them.
    codes[:, 4:12], codes[:, 16:24], gain[:] = 0xEEEEEEEE, 0, 1
    scales *= 16
    scales[:, 1:3] = scales[:, 4:6] = 1024
    x[..., 32:96] = x[..., 128:192] = x.astype("float32").std(-1, keepdims=True)
    rule = "AdrenoMatmul" if target == "adreno" else "CudaMatmul"
    found = Kernel(workload.prim_func(), target, rule).run(arrays)[-1]
    assert_close(found, workload.reference(arrays), 2e-2)


@needs_oclgrind
@pytest.mark.parametrize(
    ("rows", "activations"), [(2, "native"), (3, "native"), (9, "native"), (9, "int8")]
)
def test_oclgrind_finds_no_race(rows, activations):
    workload = fused("q4f16_1", 16, 136, (rows,))
    kernel = Kernel(workload.prim_func(), "adreno", "AdrenoMatmul", activations=activations)
    with oclgrind.checking():
        kernel.check(workload, [rows], INT8 if activations == "int8" else NATIVE)


def after(finish, n=32, k=64, before=lambda x: x):
    x, w = te.placeholder((4, k), "float32", "x"), te.placeholder((n, k), "float32", "w")
    rows, r = before(x), te.reduce_axis((0, k), "k")
    y = te.compute((4, n), lambda i, j: te.sum(rows[i, r] * w[j, r], r), "y")
    return te.create_prim_func([x, w, finish(y)])


def pairs(count, first, second):
    return lambda y: te.compute((4, count), lambda i, j: first(y, i, j) * second(y, i, j))


def scaled(by, axis=1):
    def before(x):
        sums = topi.sum(x * x, axis, keepdims=True)
        return by(x, sums)

    return before


def gate(y, i, j):
    return y[i, j]


@pytest.mark.parametrize(
    ("func", "reason"),
    [
        (after(pairs(8, gate, lambda y, i, j: y[i, j + 16])), "slices or shifts"),
        (after(pairs(16, gate, lambda y, i, j: y[i, j + 8])), "slices or shifts"),
        (after(pairs(16, gate, lambda y, i, j: y[i, 31 - j])), "slices or shifts"),
        (after(pairs(16, gate, lambda y, i, j: y[3 - i, j + 16])), "slices or shifts"),
        (after(pairs(12, gate, lambda y, i, j: y[i, j + 12]), n=24), "a multiple of 8"),
        (after(topi.exp, before=scaled(lambda x, sums: x - sums)), "one factor"),
        (after(topi.exp, before=scaled(lambda x, sums: x / sums, 0)), "second reduction"),
        (after(topi.exp, k=60, before=scaled(lambda x, sums: x / sums)), "multiple of 8"),
    ],
)
def test_near_misses_are_declined(func, reason):
    with pytest.raises(Refusal, match=reason):
        match_linear(func)


def test_any_factor_of_a_whole_row_is_a_norm():
    func = after(topi.exp, before=scaled(lambda x, sums: x / topi.sqrt(sums)))
    assert match_linear(func).shape == "M=4 N=32 K=64, normalized"


def test_stock_is_never_lent_a_fused_linear():
    func = fused("q4f32_1", 32, 64).prim_func()
    assert compile_for(func, "cuda:sm_86").plan is None
    with pytest.raises(Refusal, match="stock has no kernel"):
        _ = compile_for(func, "adreno").plan.stock
