"""Small float8 models through MLC-LLM's real pipeline, on the emulator."""

import json

import ml_dtypes
import numpy as np
import pytest
import tvm
from tvm import relax

from dlight_ext.cli.subject import open_model
from dlight_ext.devices import emulator, open_device
from dlight_ext.errors import DlightExtError
from dlight_ext.gpu.cuda.hopper.config import THREADS as WGMMA_THREADS
from dlight_ext.measure.kit.runner import metadata_of
from dlight_ext.measure.runner import ModelRunner
from dlight_ext.options import configure
from dlight_ext.pipeline.explain import explain
from dlight_ext.pipeline.shares import count_work
from dlight_ext.targets import parse_target
from dlight_ext.workloads.model_files import MLC_CONFIG
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import checker, compile_for, relative_error, routes_for
from tests.mlc.architectures import WORDS, write_model
from tests.mlc_llm_support import needs_mlc_llm
from tests.model_builds import quick_model_builds
from tests.workloads.tiny_models import reference_logits

pytestmark = [needs_mlc_llm, needs_emulator]
BLOCKS, BLOCK = "fp8_e4m3fn_bf16_block_scale", 128
FP8 = {"activation_scheme": "dynamic", "fmt": "e4m3", "quant_method": "fp8"}
CALIBRATION = 1 / 32


def open_small(folder, name, quantization, arch, **sizes):
    path = write_model(folder, name, quantization) / MLC_CONFIG
    settings = json.loads(path.read_text()) | {"vocab_size": WORDS}
    settings["model_config"] |= sizes
    if quantization == BLOCKS:
        settings["model_config"]["quantization_config"] = FP8 | {"weight_block_size": [BLOCK] * 2}
    path.write_text(json.dumps(settings))
    return open_model(str(folder), parse_target(f"cuda:sm_{arch}")), settings["model_config"]


def random_parameters(listed):
    """By MLC-LLM's names. Codes have a spread of 4, and their scales undo it."""
    rng, shapes = np.random.default_rng(0), {it["name"]: it["shape"] for it in listed}
    for it in listed:
        name, owner = it["name"], it["name"].rpartition(".")[0]
        shape = [WORDS if size == "vocab_size" else size for size in it["shape"]]
        depth = (shapes.get(f"{owner}.q_weight") or shapes[f"{owner}.weight"])[-1]
        if name.endswith("calibration_scale"):
            values = np.full(shape, CALIBRATION)
        elif "scale" in name:
            values = rng.uniform(0.5, 1.5, shape) / 4 / depth**0.5
        elif "norm" in name:
            values = rng.normal(1, 0.2, shape)
        else:
            is_scaled = {f"{owner}.q_scale", f"{owner}.weight_scale_inv"} & set(shapes)
            values = rng.normal(0, 4 if is_scaled else 1 if "embed" in name else depth**-0.5, shape)
        yield name, values.astype(it["dtype"])


def in_float64(parameters):
    """By Hugging Face's names."""
    wide = {name: array.astype(np.float64) for name, array in parameters.items()}
    for name, array in wide.items():
        owner, _, part = name.rpartition(".")
        if part not in ("weight", "q_weight"):
            continue
        array = array * wide.get(f"{owner}.q_scale", 1)
        if (scales := wide.get(f"{owner}.weight_scale_inv")) is not None:
            array = array * scales.repeat(BLOCK, -2).repeat(BLOCK, -1)
        owner = owner.replace(".moe.", ".mlp.")
        block, _, own = owner.rpartition(".")
        fused = {"qkv_proj": "q k v", "c_attn": "q k v", "gate_up_proj": "gate up"}
        fused |= {"moe_gate_up_proj": "gate up", "moe_down_proj": "down"}
        fused |= {"e1_e3": "gate up", "e2": "down"}
        if own not in fused:
            yield f"{owner}.weight", array
            continue
        stack = {f"{block}.experts.{e}": it for e, it in enumerate(array)}
        for place, matrix in (stack if array.ndim == 3 else {block: array}).items():
            parts = fused[own].split()
            for short, rows in zip(parts, np.split(matrix, len(parts)), strict=True):
                yield f"{place}.{short}_proj.weight", rows


def with_random_weights(device, library):
    """A runner that has them, and the same in float64."""
    listed = metadata_of(relax.VirtualMachine(device.load(library), tvm.cpu()))["params"]
    parameters, runner = dict(random_parameters(listed)), ModelRunner(device, library, 128)
    runner.attach(tvm.runtime.convert([*map(device.tensor, parameters.values())]))
    return runner, dict(in_float64(parameters))


def quantizer(quantization, decoded):
    """A block-scaled model does not quantize the rows that it decodes, nor others' experts."""

    def quantized(x, name):
        if name == "lm_head" or (".experts." in name and quantization != BLOCKS):
            return x
        dtype, scale = "float8_e4m3fn", CALIBRATION
        if quantization == "e5m2_e5m2_f16":
            dtype, scale = "float8_e5m2", 1
        elif quantization == BLOCKS:
            peaks = np.abs(x).reshape(len(x), -1, BLOCK).max(-1)
            scale = peaks.repeat(BLOCK, -1) / float(ml_dtypes.finfo(dtype).max)
        rounded = (x / scale).astype(dtype).astype(np.float64) * scale
        return np.vstack([rounded[:decoded], x[decoded:]]) if quantization == BLOCKS else rounded

    return quantized


def assert_linears_are_right_and_on_tensor_cores(model, decisions):
    """Each alone, where no rounding to float8 hides an error."""
    linears = [it for it in decisions if it.shape and " K=" in it.shape]
    assert all(it.rule and not it.stock_rows for it in linears)
    assert not any("row-fused float32" in it.reason for it in linears)
    work = count_work(model.module, 64, WORDS)
    assert all(work.is_ours(it) for it in decisions if "matmul" in it.function.lower())
    kinds = {(it.rule, it.shape[0], it.format): it for it in linears if "float8" in it.format}
    for it in kinds.values():
        func = model.functions[it.function]
        with routes_for([40]):
            check = checker(func, compile_for(func, model.target).scheduled, model.target)
        assert check(40, WORDS).failure is None
    return {rule for rule, _, _ in kinds}


@pytest.mark.parametrize(
    ("name", "quantization", "arch", "tolerance"),
    [
        ("llama", "e4m3_e4m3_f16", 89, 0.045),
        ("llama", "e5m2_e5m2_f16", 80, 0.07),
        ("qwen3", BLOCKS, 80, 0.06),
        ("qwen3_moe", BLOCKS, 89, 0.06),
    ],
)
def test_a_model_gives_the_reference_logits(
    name, quantization, arch, tolerance, tmp_path, monkeypatch
):
    """An activation's last bit can decide its code, and codes are an eighth or more apart."""
    quick_model_builds(monkeypatch, tmp_path / "cache")
    model, config = open_small(tmp_path / "model", name, quantization, arch)
    device = open_device(model.target)
    library, decisions = model.library(device, "dlight_ext")
    rules = assert_linears_are_right_and_on_tensor_cores(model, decisions)
    assert ("ExpertMatmul" in rules) == (name == "qwen3_moe") and "CudaMatmul" in rules

    runner, weights = with_random_weights(device, library)
    tokens = np.random.default_rng(0).integers(0, WORDS, 62).tolist()
    expected = reference_logits(config, weights, tokens, quantizer(quantization, 61))
    errors = []
    for length in (2, 9, 37, 61):
        runner.prefill(tokens[:length])
        errors.append(relative_error(runner.logits(), expected[length - 1]))
    runner.decode(tokens[61])
    errors.append(relative_error(runner.logits(), expected[61]))
    assert max(errors) < tolerance


def test_mixtral_on_hopper_uses_wgmma_and_never_dequantizes_its_experts(tmp_path, monkeypatch):
    quick_model_builds(monkeypatch, tmp_path / "cache")
    sizes = {"num_attention_heads": 8, "num_key_value_heads": 8, "hidden_size": 512}
    sizes |= {"num_local_experts": 2, "intermediate_size": 384, "prefill_chunk_size": 128}
    with configure(sm_count=1):
        model, config = open_small(tmp_path / "model", "mixtral", "e4m3_e4m3_f16", "90a", **sizes)
        device = open_device(model.target)
        library, decisions = model.library(device, "dlight_ext")
    assert any("float8 wgmma GEMM" in it.reason for it in decisions)
    experts = [it for it in decisions if it.rule == "ExpertMatmul"]
    assert len(experts) == 2 and all("float8" in it.format for it in experts)
    assert not [it.function for it in decisions if "dequantize" in it.function and not it.rule]

    runner, weights = with_random_weights(device, library)
    tokens = np.random.default_rng(0).integers(0, WORDS, 100).tolist()
    expected = reference_logits(config, weights, tokens, quantizer("e4m3_e4m3_f16", 100))
    for length in (9, 100):
        with emulator.counting() as counts:
            runner.prefill(tokens[:length])
        assert relative_error(runner.logits(), expected[length - 1]) < 0.045
        has_wgmma = {it.kernel for it in counts.launches if it.block[0] == WGMMA_THREADS}
        for kind in ("float8_group_matmul", "NT_matmul"):
            assert any(kind in it for it in has_wgmma) == (length == 100)


def test_deepseek_needs_neither_triton_nor_cutlass(tmp_path, monkeypatch):
    quick_model_builds(monkeypatch, tmp_path / "cache")
    model, _ = open_small(tmp_path / "model", "deepseek_v3", BLOCKS, 90)
    library, decisions = model.library(open_device(model.target), "dlight_ext")
    rules = assert_linears_are_right_and_on_tensor_cores(model, decisions)
    assert rules == {"CudaMatmul", "ExpertMatmul", "BatchedMatmul"}
    assert b"cutlass.groupwise" not in library.read_bytes()


def test_an_mlp_without_a_gate_stays_ours(tmp_path):
    model, _ = open_small(tmp_path, "nemotron", "e4m3_e4m3_f16", 80)
    with routes_for([64]):
        decisions = explain(model.functions, model.target)
    assert count_work(model.module, 64, WORDS).taken(decisions)["share_of_macs"] > 0.99


def test_block_scales_without_the_rules_say_what_to_do(tmp_path, monkeypatch):
    quick_model_builds(monkeypatch, tmp_path / "cache")
    model, _ = open_small(tmp_path / "model", "qwen3", BLOCKS, 89)
    with pytest.raises(DlightExtError, match="compile it with the rules on"):
        model.library(open_device(model.target), "stock")
