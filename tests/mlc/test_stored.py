"""Quantized checkpoints through `dlight-ext mlc`, and MLC-LLM's real pipeline."""

import json

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from dlight_ext.cli.subject import open_model
from dlight_ext.devices import open_device
from dlight_ext.errors import DlightExtError
from dlight_ext.measure.runner import ModelRunner
from dlight_ext.pipeline.shares import count_work
from dlight_ext.targets import parse_target
from tests.cli.running import refusal_of, report_of
from tests.harness import relative_error
from tests.mlc_llm_support import dlight_ext, needs_mlc_llm
from tests.model_builds import quick_model_builds
from tests.workloads import tiny_models
from tests.workloads.stored import checkpoints as make
from tests.workloads.stored.checkpoints import Type

pytestmark = needs_mlc_llm
ADRENO = parse_target("adreno")
QWEN = {"hidden_act": "silu", "attention_bias": False, "head_dim": 32}


def gguf(folder):
    kinds = {"q_proj": Type.Q4_K, "k_proj": Type.Q4_K, "v_proj": Type.Q6_K, "o_proj": Type.Q5_K}
    kinds |= {"gate_proj": Type.Q4_0, "up_proj": Type.Q4_0, "embed_tokens": Type.Q6_K}
    path = folder / "model.gguf"
    return path, *make.write_gguf(path, kinds, model_type="qwen3")


def gptq(folder):
    scheme = make.gptq(size=32, act_order=True)
    return folder, *make.write_quantized(folder, scheme, tie_word_embeddings=False)


def compressed_tensors(folder):
    others = {"gate_proj": make.nvfp4(), "up_proj": make.nvfp4(), "o_proj": make.float8()}
    return folder, *make.write_quantized(
        folder, make.int8(), (), others, model_type="qwen2", **QWEN
    )


def convert(source, output):
    common = source, "--quantization", "stored", "--output", output
    for step in (["gen_config", "--conv-template", "LM"], ["convert_weight", "--device", "cpu"]):
        if (done := dlight_ext("mlc", *step, *common)).returncode:
            break
    return done


@pytest.mark.parametrize("write", [gguf, gptq, compressed_tensors])
def test_the_library_gives_the_reference_logits(tmp_path, monkeypatch, write):
    quick_model_builds(monkeypatch, tmp_path / "cache")
    source, config, weights = write(tmp_path / "source")
    done = convert(source, tmp_path / "out")
    assert done.returncode == 0, done.stderr.splitlines()[-1]
    model, device = open_model(str(tmp_path / "out"), ADRENO), open_device(ADRENO)
    library, decisions = model.library(device, "dlight_ext")
    assert count_work(model.module, 128, model.vocab).taken(decisions)["share_of_macs"] > 0.98
    runner = ModelRunner(device, library, capacity=32)
    runner.attach(device.load_weights(model.weights(), runner.parameter_names))
    tokens = np.random.default_rng(0).integers(0, config["vocab_size"], 20).tolist()
    expected = tiny_models.reference_logits(config, weights, tokens)
    runner.prefill(tokens[:-1])
    assert relative_error(runner.logits(), expected[-2]) < 0.01
    runner.decode(tokens[-1])
    assert relative_error(runner.logits(), expected[-1]) < 0.01


def test_explain_needs_no_conversion(capfd, tmp_path, monkeypatch):
    monkeypatch.setenv("DLIGHT_EXT_CACHE", str(tmp_path / "cache"))
    report = report_of(capfd, "explain", gguf(tmp_path)[0], "--target", "cuda:sm_80")
    assert report["quantization"] == "stored" and report["share_of_macs"] > 0.98


def test_a_failure_half_way_leaves_the_folder_as_it_was(tmp_path):
    source, *_ = gptq(tmp_path / "source")
    data = (source / "model.safetensors").read_bytes()
    length = int.from_bytes(data[:8], "little")
    start = 8 + length + json.loads(data[8 : 8 + length])["model.norm.weight"]["data_offsets"][0]
    (source / "model.safetensors").write_bytes(data[:start] + b"\xff\xff" + data[start + 2 :])
    flags = "--quantization", "stored", "--device", "cpu", "--output", tmp_path / "new" / "out"
    done = dlight_ext("mlc", "convert_weight", source, *flags)
    assert done.returncode == 2 and "model.norm.weight is damaged" in done.stderr.splitlines()[-1]
    assert list(tmp_path.iterdir()) == [source]


def test_a_library_refuses_weights_that_are_stored_in_another_way(tmp_path, monkeypatch):
    """Both have the same shapes, but the second also has zero points."""
    quick_model_builds(monkeypatch, tmp_path / "cache")
    for name, is_symmetric in (("first", True), ("second", False)):
        make.write_quantized(tmp_path / name, make.packed(symmetric=is_symmetric))
        assert convert(tmp_path / name, tmp_path / name / "out").returncode == 0
    model, device = open_model(str(tmp_path / "first" / "out"), ADRENO), open_device(ADRENO)
    runner = ModelRunner(device, model.library(device, "dlight_ext")[0], capacity=32)
    with pytest.raises(DlightExtError, match=r"q_weight_.*int_4_g32_middle"):
        device.load_weights(tmp_path / "second" / "out", runner.parameter_names)


def test_a_refusal_names_the_path_that_was_typed(tmp_path):
    source, *_ = gptq(tmp_path / "source")
    config, path = source / "config.json", gguf(tmp_path / "files")[0]
    config.write_text(config.read_text(), "utf-8-sig")  # MLC-LLM then reads a copy.
    for given, quantization, message in [
        (source, "q4f16_1", f"{source} is quantized already"),
        (path, "q4f16_1", f"{path} is quantized already"),
        (path.parent, "stored", f"Name a GGUF file itself, such as {path}"),
        (tmp_path / "absent.gguf", "stored", "there is no file"),
    ]:
        flags = "--quantization", quantization, "--conv-template", "LM", "-o", tmp_path / "out"
        assert message in dlight_ext("mlc", "gen_config", given, *flags).stderr.splitlines()[-1]
    assert not (tmp_path / "out").exists()


def test_experts_are_refused(capfd, tmp_path):
    tiny_models.write_model_with_experts(tmp_path, "mixtral", experts=2)
    tensors, (section, pack) = load_file(tmp_path / "model.safetensors"), make.awq()
    layer = "model.layers.0.block_sparse_moe.experts.0.w2"
    parts, _ = pack(np.random.default_rng(0), tensors.pop(f"{layer}.weight").shape)
    tensors |= {f"{layer}.{part}": np.ascontiguousarray(it) for part, it in parts.items()}
    save_file(tensors, tmp_path / "model.safetensors")
    tiny_models.write_json(tmp_path / "quant_config.json", section)
    assert "a mixture of experts" in refusal_of(capfd, "explain", tmp_path)
