import json
import re

import pytest

from dlight_ext.cli.main import main
from dlight_ext.mlc import command
from tests.mlc_llm_support import dlight_ext, made_up_checkout, needs_mlc_llm
from tests.workloads.tiny_models import CONFIG, write_json


@pytest.mark.parametrize(
    "arguments",
    [["--help"], ["compile", "a b", "-o", "x.tar", "--version", "--json"], ["-h", "--", ""]],
)
def test_every_argument_is_mlc_llms(monkeypatch, arguments):
    received = []
    monkeypatch.setattr(command, "run_command_line", lambda given, _: received.append(given))
    assert main(["mlc", *arguments]) == 0
    assert received == [arguments]


@pytest.mark.parametrize(
    ("subcommand", "variables", "status", "message"),
    [
        ("compile", {"MLC_LLM_SOURCE_DIR": "nowhere"}, 1, "is not a checkout of MLC-LLM"),
        ("compile", {"DLIGHT_EXT": "maybe"}, 2, "DLIGHT_EXT='maybe' is not valid"),
        ("chat", {}, 1, "chat needs MLC-LLM's C++ library"),
    ],
)
def test_refusals_come_before_any_change_to_tvm(
    tmp_path, monkeypatch, capsys, subcommand, variables, status, message
):
    made_up_checkout(tmp_path)
    for name, value in {"MLC_LLM_SOURCE_DIR": str(tmp_path), **variables}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(command, "import_mlc_llm", lambda: pytest.fail("it went on"))
    assert main(["mlc", subcommand]) == status
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


@pytest.fixture
def model(tmp_path):
    settings = {"model_config": CONFIG | {"num_hidden_layers": 1}, "quantization": "q4f16_1"}
    write_json(tmp_path / "model" / "mlc-chat-config.json", settings | {"model_type": "llama"})
    write_json(tmp_path / "model" / "tensor-cache.json", {})
    return tmp_path / "model"


@needs_mlc_llm
@pytest.mark.parametrize(
    ("settings", "status", "message"),
    [
        ({"model_config": {"hidden_size": 64}}, 2, "config lacks intermediate_size, num_att"),
        ({"model_type": "qwen2", "quantization": "q4f16_autoawq"}, 2, "no q4f16_autoawq version"),
        ({"quantization": "q4f16_ft"}, 0, "FasterTransformer's library, which this TVM lacks"),
    ],
)
def test_what_cannot_work_is_named_last(model, tmp_path, settings, status, message):
    path = model / "mlc-chat-config.json"
    write_json(path, json.loads(path.read_text()) | settings)
    done = dlight_ext("mlc", "compile", model, "--device", "android", "-o", tmp_path / "model.tar")
    assert done.returncode == status and message in done.stderr.splitlines()[-1]


@needs_mlc_llm
def test_a_missing_nvcc_is_named_before_compiling(model, tmp_path):
    arguments = ["compile", model, "--device", "nvidia/nvidia-a100", "-o", tmp_path / "model.so"]
    done = dlight_ext("mlc", *arguments, PATH=str(tmp_path))
    assert done.returncode == 1
    assert done.stderr.endswith("put the CUDA toolkit's bin on the PATH\n")
    assert "Compiling with" not in done.stdout


@needs_mlc_llm
def test_the_jit_compile_that_package_starts_has_the_rules(model, tmp_path, monkeypatch):
    """`package` gets as far as linking, for which it needs Android's NDK."""
    monkeypatch.delenv("TVM_NDK_CC", raising=False)
    # Shorter than 8 bytes, on which TVM raises unless it is adapted.
    entry = {"model_lib": "tiny", "model": str(model), "model_id": "tiny", "bundle_weight": True}
    config = {"device": "android", "model_list": [entry | {"estimated_vram_bytes": 1}]}
    (tmp_path / "package.json").write_text(json.dumps(config))
    done = dlight_ext(
        *("mlc", "package", "--package-config", tmp_path / "package.json", "-o", tmp_path / "dist"),
        *("--mlc-llm-source-dir", command.find_package().parents[1]),
        MLC_LLM_HOME=str(tmp_path / "home"),
    )
    assert int(re.search(r"dlight_ext took (\d+) of", done.stderr)[1]) >= 10
    assert len(list((tmp_path / "home" / "model_lib").glob("*.tar"))) == 1
    assert done.returncode == 1
    assert "TVM_NDK_CC" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr
