"""The rules on a checkpoint's own codes: single linears, and a whole model."""

import numpy as np
import pytest

from dlight_ext.cli.subject import open_model
from dlight_ext.devices import open_device
from dlight_ext.measure.runner import ModelRunner
from dlight_ext.targets import parse_target
from dlight_ext.workloads.formats.stored import Encoding, format_of
from dlight_ext.workloads.linear import LinearWorkload
from tests.devices.cuda_kernels import TARGET
from tests.fused import Fused
from tests.harness import Kernel, assert_close, relative_error
from tests.model_builds import quick_model_builds, without_unused_attention
from tests.workloads.stored import checkpoints as make
from tests.workloads.tiny_models import reference_logits

CASES = [
    (
        Encoding("int", 4, 128, "stored", is_sorted=True),
        200,
        "int4 NK, groups of 128, stored zeros",
    ),
    (Encoding("int", 8, None, "stored"), 200, "int8 NK, per channel, stored zeros"),
    (Encoding("int", 5, 32, "minimum", True), 512, "int5 planar NK, groups of 32, offsets"),
    (Encoding("int", 6, 16, has_steps=True), 256, "int6 planar NK, groups of 16"),
    (Encoding("float8", 8, 128), 200, "float8_e4m3fn NK, groups of 128"),
]


@pytest.mark.parametrize(
    ("target", "rule"), [("adreno", "AdrenoMatmul"), (TARGET, "CudaMatmul")], ids=["adreno", "cuda"]
)
@pytest.mark.parametrize("rows", [3, 19])
@pytest.mark.parametrize(("encoding", "k", "format"), CASES)
def test_linears(target, rule, rows, encoding, k, format):
    workload = LinearWorkload(format_of(encoding), 21, k, (rows,))
    kernel = Kernel(workload.prim_func(), target, rule, as_mlc=True)
    assert kernel.decision.format == f"{format}, float16"
    rng = np.random.default_rng(0)
    *_, x, out = workload.arrays(rng)
    normal = rng.standard_normal((workload.n, k)) / 50
    outliers = np.where(np.arange(k) == 5, 300 * x, x)
    for weight, inputs in [(normal, x), (abs(normal), abs(x)), (normal, outliers)]:
        arrays = [*workload.quantization.quantize(weight), inputs, out]
        assert_close(workload.reference(arrays), inputs.astype(float) @ weight.T, 0.3)
        assert_close(kernel.run(arrays)[-1], workload.reference(arrays), 2.5e-3)


@pytest.mark.parametrize(
    ("target", "rule", "rows"), [("adreno", "AdrenoMatmul", 19), (TARGET, "CudaMatmul", 1)]
)
@pytest.mark.parametrize("encoding", [case[0] for case in CASES[1:]])
def test_with_a_norm_and_a_gate(target, rule, rows, encoding):
    workload = Fused(format_of(encoding), 48, 256, (rows,))
    kernel = Kernel(workload.prim_func(), target, rule, as_mlc=True)
    arrays = workload.arrays(np.random.default_rng(0))
    assert_close(kernel.run(arrays)[-1], workload.reference(arrays), 4e-3)


def test_the_built_in_model_has_unlike_projections_side_by_side(tmp_path, monkeypatch):
    quick_model_builds(monkeypatch, tmp_path / "cache")
    without_unused_attention(monkeypatch)
    kinds = {"q_proj": make.Type.Q4_K, "k_proj": make.Type.Q4_K, "v_proj": make.Type.Q5_0}
    kinds |= {"embed_tokens": make.Type.Q6_K}
    config, weights = make.write_gguf(tmp_path / "a.gguf", kinds, model_type="qwen2")
    target = parse_target("adreno")
    model, device = open_model(str(tmp_path / "a.gguf"), target), open_device(target)
    library, decisions = model.library(device, "dlight_ext")
    assert all(it.rule for it in decisions if "_part" in it.function or "lm_head" in it.function)
    runner = ModelRunner(device, library, capacity=16)
    runner.attach(device.load_weights(model.weights(), runner.parameter_names))
    tokens = [5, 90, 17, 3, 44]
    runner.prefill(tokens)
    assert relative_error(runner.logits(), reference_logits(config, weights, tokens)[-1]) < 0.01
