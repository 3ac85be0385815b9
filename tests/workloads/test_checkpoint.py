import numpy as np
import pytest
from safetensors.numpy import save_file

from dlight_ext.errors import InputError
from dlight_ext.workloads.checkpoint import Checkpoint, fetch_tensor_cache
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.llama.config import LlamaConfig
from dlight_ext.workloads.llama.weights import check_checkpoint, list_weights, write_weights
from dlight_ext.workloads.model_files import ModelFiles
from tests.workloads.tiny_models import CONFIG, write_json, write_model

WEIGHTS = list_weights(LlamaConfig.parse(CONFIG), get_quantization("q4f16_1"))


def open_checked(folder):
    checkpoint = Checkpoint(ModelFiles.locate(str(folder)))
    check_checkpoint(checkpoint, WEIGHTS)
    return checkpoint


def test_every_tensor_of_a_sharded_checkpoint_is_read(tmp_path):
    _, tensors = write_model(tmp_path, shards=3)
    checkpoint = open_checked(tmp_path)
    for name, tensor in tensors.items():
        np.testing.assert_array_equal(checkpoint.read(name), tensor, strict=True)


@pytest.mark.parametrize("kept", [0, 20, -1])
def test_a_truncated_shard_is_named(tmp_path, kept):
    write_model(tmp_path, shards=2)
    shard = tmp_path / "model-1.safetensors"
    shard.write_bytes(shard.read_bytes()[:kept])
    with pytest.raises(InputError, match=r"model-1\.safetensors is truncated"):
        open_checked(tmp_path)


@pytest.mark.parametrize(
    ("shard", "message"), [("gone.safetensors", "is missing"), ("../x", "not in its folder")]
)
def test_an_index_must_name_files_of_its_folder(tmp_path, shard, message):
    write_model(tmp_path, shards=2)
    write_json(tmp_path / "model.safetensors.index.json", {"weight_map": {"a": shard}})
    with pytest.raises(InputError, match=message):
        open_checked(tmp_path)


@pytest.mark.parametrize(
    ("name", "tensor", "message"),
    [
        ("model.norm.weight", None, "has no tensor model.norm.weight"),
        ("model.norm.weight", np.ones(3, "float32"), r"is \(3,\), but the config implies"),
        ("model.norm.weight", np.ones(128, "int8"), "use an unquantized model"),
        ("model.layers.0.self_attn.o_proj.bias", np.ones(128, "float32"), "no use for"),
    ],
)
def test_tensors_that_do_not_match_the_config_are_refused(tmp_path, name, tensor, message):
    _, tensors = write_model(tmp_path)
    changed = {key: v for key, v in {**tensors, name: tensor}.items() if v is not None}
    save_file(changed, tmp_path / "model.safetensors")
    with pytest.raises(InputError, match=message):
        open_checked(tmp_path)


@pytest.mark.parametrize(
    ("damage", "message"),
    [(lambda data: data[:-1], "bytes of"), (lambda data: data[::-1], "wrong checksum")],
)
def test_a_damaged_tensor_cache_is_refused(tmp_path, damage, message):
    write_model(tmp_path)
    write_weights(open_checked(tmp_path), WEIGHTS, tmp_path)
    files = ModelFiles.locate(str(tmp_path))
    fetch_tensor_cache(files)
    shard = tmp_path / "params_shard_0.bin"
    shard.write_bytes(damage(shard.read_bytes()))
    with pytest.raises(InputError, match=message):
        fetch_tensor_cache(files)
