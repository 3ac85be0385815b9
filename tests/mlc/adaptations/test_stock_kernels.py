"""The repaired kernels give right answers."""

import numpy as np
import pytest
import tvm
from tvm import relax, te, topi
from tvm.relax.frontend.nn.llm import kv_cache
from tvm.s_tir import dlight

from dlight_ext.mlc.adaptations import opencl, stock_kernels
from dlight_ext.mlc.worker import Worker
from tests.mlc.running import TARGET, run
from tests.mlc_llm_support import needs_mlc_llm

HEAD, SHORT_WINDOW, LONG_WINDOW, THETA = 8, 4, 64, 100.0
ONE = tvm.tirx.IntImm("int64", 1)


def rotated_queries(qkv, factors):
    scaling = {
        "rope_type": "longrope",
        "max_position_embeddings": LONG_WINDOW,
        "original_max_position_embeddings": SHORT_WINDOW,
    }
    func = kv_cache.llama_rope_with_position_map(THETA, 1.0, HEAD, 1, 1, "float32", scaling)
    outputs = [np.full((len(qkv), 1, HEAD), np.nan, np.float32)] * 3
    arrays = [qkv, np.arange(len(qkv), dtype=np.int32), *outputs, factors]
    tensors = [tvm.runtime.tensor(array) for array in arrays]
    tvm.compile(func.with_attr("global_symbol", "main"), "llvm")["main"](*tensors)
    return tensors[2].numpy()[:, 0]


@needs_mlc_llm
def test_longrope_reads_the_long_factors_or_the_short():
    rng = np.random.default_rng(0)
    factors = rng.uniform(1, 4, HEAD).astype(np.float32)
    gain = np.sqrt(1 + np.log(LONG_WINDOW / SHORT_WINDOW) / np.log(SHORT_WINDOW))
    with Worker() as worker:
        for length, used in zip((7, 3), np.split(factors, 2), strict=True):
            qkv = rng.standard_normal((length, 3, HEAD), np.float32)
            angles = np.outer(np.arange(length), THETA ** -(np.arange(0, HEAD, 2) / HEAD) / used)
            first, second = np.split(qkv[:, 0].astype(np.float64), 2, axis=1)
            turned = (first + 1j * second) * gain * np.exp(1j * angles)
            found = worker.call(rotated_queries, qkv, factors)
            np.testing.assert_allclose(found, np.hstack([turned.real, turned.imag]), atol=1e-5)


def test_a_tensor_is_filled_with_infinity(monkeypatch):
    monkeypatch.setattr(topi, "full", topi.full)
    stock_kernels.fill_with_infinity()
    builder = relax.BlockBuilder()
    with builder.function("main", []):
        builder.emit_func_output(relax.op.full((3,), relax.const(-np.inf, "float16")))
    vm = relax.VirtualMachine(tvm.compile(builder.get(), "llvm"), tvm.cpu())
    assert vm["main"]().numpy().tolist() == [-np.inf] * 3


@pytest.fixture
def repaired_rules():
    stock_kernels.pass_over_failing_rules()
    stock_kernels.tile_batches_as_elsewhere()
    opencl.keep_declarations_out_of_stores()


def experts(rows, *rules):
    """Llama 4's batch of matmuls, scheduled for Adreno."""
    count, inner, outer = (tvm.tirx.IntImm("int64", size) for size in (4, 128, 512))
    x, w = te.placeholder((count, rows, inner)), te.placeholder((count, inner, outer))
    k = te.reduce_axis((0, inner))
    y = te.compute((count, rows, outer), lambda e, i, j: te.sum(x[e, i, k] * w[e, k, j], k))
    mod = tvm.IRModule({"main": te.create_prim_func([x, w, y])})
    with TARGET:
        return dlight.ApplyDefaultSchedule(*rules)(mod)["main"]


@pytest.mark.parametrize("rows", [1, 19])
def test_stock_schedules_a_batch_of_matmuls_for_adreno(repaired_rules, caplog, rows):
    caplog.set_level("INFO", "dlight_ext")
    gpu = dlight.gpu
    rules = gpu.Matmul(), gpu.GEMV(), gpu.Reduction(), gpu.GeneralReduction(), gpu.Fallback()
    func = experts(ONE if rows == 1 else tvm.tirx.Var("rows", "int64"), *rules)
    assert ("went on to" in caplog.text) == (rows == 1)
    rng = np.random.default_rng(0)
    x, w = (rng.standard_normal(shape, np.float32) for shape in [(4, rows, 128), (4, 128, 512)])
    np.testing.assert_allclose(run(func, x, w, x @ w * np.nan)[-1], x @ w, atol=1e-4)


def test_the_failure_of_anyone_elses_rule_is_raised(repaired_rules):
    class Broken(dlight.ScheduleRule):
        def apply(self, *_):
            raise ValueError("not stock's")

    with pytest.raises(ValueError, match="not stock's"):
        experts(ONE, Broken(), dlight.gpu.Fallback())
