import fnmatch
import shutil

import huggingface_hub
import pytest

from dlight_ext.errors import InputError
from dlight_ext.workloads.checkpoint import Checkpoint
from dlight_ext.workloads.model_files import ModelFiles
from tests.workloads.tiny_models import write_model


def test_the_hub_is_asked_only_for_what_is_needed(tmp_path, monkeypatch):
    repository, snapshot = tmp_path / "repository", tmp_path / "abc123"
    write_model(repository, shards=2)
    (repository / "consolidated.safetensors").write_text("the same weights in another layout")
    snapshot.mkdir()
    revisions = []

    def download(name, revision, allow_patterns, **_):
        assert name == "owner/tiny"
        revisions.append(revision)
        for path in repository.iterdir():
            if any(fnmatch.fnmatch(path.name, pattern) for pattern in allow_patterns):
                shutil.copy(path, snapshot)
        return str(snapshot)

    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    files = ModelFiles.locate("HF://owner/tiny")
    assert [path.name for path in snapshot.iterdir()] == ["config.json"]
    assert len(Checkpoint(files).shards) == 2
    assert not (snapshot / "consolidated.safetensors").exists()
    assert set(revisions[1:]) == {"abc123"}


def test_a_config_file_stands_for_its_folder(tmp_path):
    write_model(tmp_path)
    assert ModelFiles.locate(str(tmp_path / "config.json")).folder == tmp_path


@pytest.mark.parametrize("name", ["", "./no/such", "/no/such/folder", "two words", "~no one/model"])
def test_what_cannot_be_a_hub_name_is_not_looked_up(name, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "snapshot_download", None)
    with pytest.raises(InputError, match="not a folder or a Hugging Face name"):
        ModelFiles.locate(name)


def test_a_folder_without_a_config_is_not_a_model(tmp_path):
    with pytest.raises(InputError, match=r"has no config\.json"):
        ModelFiles.locate(str(tmp_path))
