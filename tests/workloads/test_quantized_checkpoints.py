import numpy as np
import pytest
from safetensors.numpy import save_file

from dlight_ext.errors import InputError
from dlight_ext.workloads.quantized_checkpoints import require_convertible
from tests.cli.running import refusal_of
from tests.mlc_llm_support import dlight_ext, needs_mlc_llm
from tests.workloads.tiny_models import CONFIG, write_json, write_model

GPTQ = {"quant_method": "gptq", "bits": 4}


@pytest.mark.parametrize("command", ["explain", "bench", "verify"])
@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({"quantization_config": {"quant_method": "compressed-tensors"}}, "compressed-tensors"),
        ({"quantization_config": GPTQ | {"checkpoint_format": "gptq_v2"}}, "gptq_v2"),
        ({"text_config": {"quantization_config": GPTQ}}, "gptq"),
        ({"quantization": {"bits": 4}}, "a method that its config does not name"),
        ({"quantization_config": {"bits": 4}}, "awq"),
        ({}, "awq"),
    ],
)
def test_it_is_refused_by_its_name(capfd, tmp_path, command, settings, name):
    write_json(tmp_path / "config.json", CONFIG | settings)
    if "does not name" not in name:  # This file names the method, unless the config does.
        write_json(tmp_path / "quant_config.json", {})
    line = refusal_of(capfd, command, tmp_path, "--quantization", "q4f16_1")
    assert f"is quantized already, with {name}, and cannot be converted to q4f16_1" in line


@pytest.mark.parametrize("suffix", ["", "_static_activation"])
def test_float8_converts_to_the_formats_that_keep_its_scales(tmp_path, suffix):
    path = tmp_path / "config.json"
    write_json(path, CONFIG | {"quantization_config": {"quant_method": "fp8"}})
    require_convertible(path, f"fp8_e4m3fn_bf16_block_scale{suffix}")
    with pytest.raises(InputError, match=f"block_scale{suffix}"):
        require_convertible(path, "q4f16_1")


@needs_mlc_llm
@pytest.mark.parametrize("says_so", [True, False])
def test_convert_weight_never_takes_codes_for_weights(tmp_path, says_so):
    settings = {"quantization_config": {"quant_method": "quanto"}} if says_so else {}
    _, tensors = write_model(tmp_path, dtype=np.float16, **settings)
    name = "model.layers.1.mlp.down_proj.weight"
    save_file(tensors | {name: tensors[name].astype("int8")}, tmp_path / "model.safetensors")
    flags = "--quantization", "q0f16", "--device", "cpu", "--output", tmp_path / "out"
    done = dlight_ext("mlc", "convert_weight", tmp_path, *flags)
    assert done.returncode == 2 and not list(tmp_path.glob("out/*"))
    assert ("with quanto" if says_so else f"{name} is int8") in done.stderr.splitlines()[-1]
