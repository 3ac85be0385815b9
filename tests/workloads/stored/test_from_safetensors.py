import json

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from dlight_ext.errors import InputError
from dlight_ext.workloads.formats.stored import Encoding
from dlight_ext.workloads.model_files import ModelFiles
from dlight_ext.workloads.stored import open_stored
from tests.cli.running import refusal_of
from tests.workloads.stored import checkpoints as make
from tests.workloads.tiny_models import write_json

LAYER = "model.layers.0.mlp.down_proj"
QKV = [f"model.layers.0.self_attn.{it}_proj.weight" for it in "qkv"]


def opened(folder):
    return open_stored(ModelFiles.locate(str(folder)))


@pytest.mark.parametrize(
    ("scheme", "encoding"),
    [
        (make.gptq(), Encoding("int", 4, 48, "stored")),
        (make.gptq(8, version=2), Encoding("int", 8, 48, "stored")),
        (make.gptq(8, act_order=True), Encoding("int", 8, 48, "stored", is_sorted=True)),
        (make.gptq(2, 256, symmetric=True), Encoding("int", 2)),
        (make.awq(), Encoding("int", 4, 64, "stored")),
        (make.packed(8), Encoding("int", 8, 32)),
        (make.packed(symmetric=False), Encoding("int", 4, 32, "stored")),
        (make.int8(), Encoding("int", 8, None, "stored")),
        (make.float8(), Encoding("float8", 8)),
        (make.float8([48, 96]), Encoding("float8", 8, 96)),
        (make.nvfp4(), Encoding("nvfp4", 4, 16)),
    ],
)
def test_no_weight_changes(tmp_path, scheme, encoding):
    _, weights = make.write_quantized(tmp_path, scheme)
    checkpoint = opened(tmp_path)
    assert checkpoint.tensors[f"{LAYER}.weight"].encoding == encoding
    found = make.matrices_of(checkpoint)
    for name, weight in weights.items():
        np.testing.assert_array_equal(found[name], weight, name)


@pytest.mark.parametrize(
    ("scheme", "plain", "lengths"),
    [
        (make.gptq(act_order=True), (), [3]),
        (make.awq(), ("v_proj",), [2, 1]),
        (make.nvfp4(), (), [1, 2]),  # The queries have another scale for the whole matrix.
    ],
)
def test_projections_are_stacked_where_they_are_stored_alike(tmp_path, scheme, plain, lengths):
    make.write_quantized(tmp_path, scheme, plain)
    assert list(map(len, opened(tmp_path).parts(QKV))) == lengths


def test_an_older_gptq_folder_has_its_settings_in_a_file_of_their_own(tmp_path):
    config, weights = make.write_quantized(tmp_path, make.gptq())
    write_json(tmp_path / "config.json", config)
    write_json(tmp_path / "quantize_config.json", {"bits": 4, "group_size": 48.0})
    (tmp_path / "model.safetensors").rename(tmp_path / "gptq_model-4bit-48g.safetensors")
    np.testing.assert_array_equal(make.matrices_of(opened(tmp_path))[QKV[0]], weights[QKV[0]])


def test_that_file_adds_what_the_config_leaves_out(tmp_path):
    section, pack = make.gptq(version=2)
    _, weights = make.write_quantized(tmp_path, ({"quant_method": "gptq"}, pack))
    write_json(tmp_path / "quantize_config.json", section)
    np.testing.assert_array_equal(make.matrices_of(opened(tmp_path))[QKV[0]], weights[QKV[0]])


def test_experts_are_refused_at_the_first_one(tmp_path):
    make.write_quantized(tmp_path, make.awq())
    tensors = load_file(tmp_path / "model.safetensors")
    renamed = {name.replace(".mlp.", ".mlp.experts.0."): it for name, it in tensors.items()}
    save_file(renamed, tmp_path / "model.safetensors")
    with pytest.raises(InputError, match="down_proj: it is in a mixture of experts"):
        opened(tmp_path)


def test_a_tpu_needs_the_unquantized_model(capfd, tmp_path):
    config, _ = make.write_quantized(tmp_path, make.awq())
    write_json(tmp_path / "config.json", config)
    write_json(tmp_path / "quant_config.json", {})
    line = refusal_of(capfd, "explain", tmp_path, "--target", "tpu")
    assert f"{tmp_path} is quantized already, with awq: a TPU needs" in line


@pytest.mark.parametrize(
    ("scheme", "settings", "message"),
    [
        (make.gptq(), {"checkpoint_format": "marlin"}, "with the marlin layout"),
        (make.gptq(), {"group_size": 7}, "gives no size for its"),
        (make.awq(), {"version": "gemv"}, "with the gemv layout"),
        (make.awq(), {"quant_method": "bitsandbytes"}, "quantized already, with bitsandbytes"),
        (make.awq(), {"quant_method": "fp8"}, "is I32, and has no scales"),
        (make.packed(), {"transform_config": {"R3": {}}}, "rotations of the activations"),
        (make.packed(), {"sparsity_config": {"format": "sparse-24-bitmask"}}, "sparse storage"),
    ],
)
def test_an_unsupported_variant_is_named(capfd, tmp_path, scheme, settings, message):
    make.write_quantized(tmp_path, (scheme[0] | settings, scheme[1]))
    assert message in refusal_of(capfd, "explain", tmp_path)


@pytest.mark.parametrize(
    ("part", "damage", "message"),
    [
        ("scales", None, "down_proj: its scales is missing"),
        ("scales", lambda it: it * np.inf, "down_proj.weight is damaged"),
        ("qweight", lambda it: it[:, :8], r"its qweight is \(32, 8\), but"),
        ("qweight", lambda it: it.astype("int16"), "its qweight is I16, not I32"),
        ("qzeros", lambda it: it[:, :12], "its codes have 3 bits"),
        ("g_idx", lambda it: it // 2, "its g_idx does not name groups of 48"),
    ],
)
def test_a_damaged_layer_is_named(tmp_path, part, damage, message):
    make.write_quantized(tmp_path, make.gptq())
    tensors = load_file(tmp_path / "model.safetensors")
    array = tensors.pop(f"{LAYER}.{part}")
    tensors |= {f"{LAYER}.{part}": damage(array).copy()} if damage else {}
    save_file(tensors, tmp_path / "model.safetensors")
    with pytest.raises(InputError, match=message):
        make.matrices_of(opened(tmp_path))


def test_a_config_of_another_size_is_refused(capfd, tmp_path):
    make.write_quantized(tmp_path, make.awq())
    config = json.loads((tmp_path / "config.json").read_text())
    write_json(tmp_path / "config.json", config | {"intermediate_size": 512})
    assert "is (256, 128), but the config implies" in refusal_of(capfd, "bench", tmp_path)
