import hashlib
import http.server
import threading

import huggingface_hub
import pytest
from huggingface_hub import constants

from dlight_ext.errors import InputError
from dlight_ext.workloads.checkpoint import Checkpoint
from dlight_ext.workloads.model_files import ModelFiles
from dlight_ext.workloads.quantized_checkpoints import method_of
from tests.workloads.tiny_models import write_model

COMMIT = "ab" * 20


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A hub on this machine that serves owner/tiny's files by name, and lists nothing."""
    repository = tmp_path / "repository"
    write_model(repository, shards=2)
    (repository / "consolidated.safetensors").write_text("the same weights in another layout")

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.asked.append(self.path)
            path = repository / self.path.rpartition("/")[2]
            exists = self.path.startswith("/owner/tiny/resolve/") and path.is_file()
            status, code = server.refusal or (200 if exists else 404, "")
            self.data = path.read_bytes() if status == 200 else b""
            self.send_response(status)
            if status == 200:
                self.send_header("X-Repo-Commit", COMMIT)
                self.send_header("ETag", hashlib.sha1(self.data).hexdigest())
            self.send_header("X-Error-Code", code)
            self.send_header("Content-Length", str(len(self.data)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(self.data)

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.refusal = [], None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        yield server
        server.shutdown()


def test_the_hub_is_asked_by_name_and_only_for_what_is_needed(mirror):
    files = ModelFiles.locate("HF://owner/tiny")
    assert [path.name for path in files.folder.iterdir()] == ["config.json"]
    mirror.asked.clear()
    assert len(Checkpoint(files).shards) == 2
    assert not (files.folder / "consolidated.safetensors").exists()
    assert all(f"/resolve/{COMMIT}/" in path for path in mirror.asked)


def test_a_name_brings_the_file_that_says_how_its_weights_are_quantized(mirror, tmp_path):
    (tmp_path / "repository/quantize_config.json").write_text('{"checkpoint_format": "gptq_v2"}')
    files = ModelFiles.locate("owner/tiny")
    assert method_of(files.folder / "config.json") == "gptq_v2"


def test_what_was_downloaded_opens_without_the_hub(mirror, monkeypatch):
    with monkeypatch.context() as patch:
        ModelFiles.locate("owner/tiny")
        patch.setattr(constants, "HF_HUB_OFFLINE", True)
        with pytest.raises(InputError, match="cannot reach Hugging Face"):
            Checkpoint(ModelFiles.locate("owner/tiny"))
    Checkpoint(ModelFiles.locate("owner/tiny"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert len(Checkpoint(ModelFiles.locate("owner/tiny")).shards) == 2


@pytest.mark.parametrize("refusal", [(401, "GatedRepo"), (401, "RepoNotFound"), (501, "")])
def test_a_refusal_costs_neither_the_cached_files_nor_the_later_ones(mirror, refusal):
    ModelFiles.locate("owner/tiny")
    mirror.refusal = refusal
    files = ModelFiles.locate("owner/tiny")
    mirror.refusal = None
    assert len(Checkpoint(files).shards) == 2
    mirror.refusal = refusal
    assert len(Checkpoint(ModelFiles.locate("owner/tiny")).shards) == 2


@pytest.mark.parametrize(
    ("refusal", "cause"),
    [
        (None, "unknown model 'owner/other'"),
        ((401, "RepoNotFound"), "unknown model 'owner/other'.* private"),
        ((403, "GatedRepo"), "owner/other is gated: accept its terms"),
        ((403, ""), "refuses config.json of owner/other"),
        ((501, ""), "cannot reach Hugging Face"),
    ],
)
def test_a_missing_a_gated_and_an_unreachable_model_are_told_apart(mirror, refusal, cause):
    mirror.refusal = refusal
    with pytest.raises(InputError, match=cause):
        ModelFiles.locate("owner/other")


def test_a_config_file_stands_for_its_folder(tmp_path):
    write_model(tmp_path)
    assert ModelFiles.locate(str(tmp_path / "config.json")).folder == tmp_path


@pytest.mark.parametrize("name", ["", "./no/such", "/no/such/folder", "two words", "~no one/model"])
def test_what_cannot_be_a_hub_name_is_not_looked_up(name, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", None)
    with pytest.raises(InputError, match="not a folder or a Hugging Face name"):
        ModelFiles.locate(name)


def test_a_folder_without_a_config_is_not_a_model(tmp_path):
    with pytest.raises(InputError, match=r"has no config\.json"):
        ModelFiles.locate(str(tmp_path))
