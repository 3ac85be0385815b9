import pytest

from dlight_ext.errors import InputError
from dlight_ext.mlc.adaptations.checkpoints import find_checkpoint, read_shard
from tests.workloads.tiny_models import write_model


def test_bfloat16_is_read_as_it_is_stored(tmp_path):
    _, tensors = write_model(tmp_path)
    found = dict(read_shard(find_checkpoint(tmp_path)))
    assert found.keys() == tensors.keys()
    for name, tensor in tensors.items():
        assert (found[name].dtype, found[name].tobytes()) == (tensor.dtype, tensor.tobytes())


def test_shards_are_found_by_their_index(tmp_path):
    assert find_checkpoint(tmp_path) is None
    write_model(tmp_path, shards=2)
    assert find_checkpoint(tmp_path) == tmp_path / "model.safetensors.index.json"


def test_a_truncated_download_is_named(tmp_path):
    write_model(tmp_path)
    path = tmp_path / "model.safetensors"
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(InputError, match=r"model\.safetensors is truncated or damaged"):
        list(read_shard(path))
