import json
import os
import re
import shutil
import subprocess

import pytest
from tvm.target import Target

from dlight_ext.cli.main import main
from dlight_ext.environment import nvidia_driver
from dlight_ext.mlc import command
from dlight_ext.mlc.adaptations.devices import spelled_out
from tests.mlc_llm_support import dlight_ext, made_up_checkout, needs_mlc_llm
from tests.workloads.tiny_models import CONFIG, write_json


@pytest.mark.parametrize(
    "arguments",
    [["--help"], ["compile", "a b", "-o", "x.tar", "--version", "--json"], ["-h", "--", ""]],
)
def test_every_argument_is_mlc_llms(monkeypatch, arguments):
    received = []
    monkeypatch.setattr(command, "run_command_line", received.append)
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
    monkeypatch.setattr(command, "import_mlc_llm", lambda **_: pytest.fail("it went on"))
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


def mock_android_tools(folder):
    """An NDK with only an archiver, and programs that note their arguments and build nothing."""
    folder.mkdir()
    for name in ("ar", "nm", "ranlib"):
        (folder / f"llvm-{name}").symlink_to(shutil.which(f"llvm-{name}"))
    for name, status in (("rustup", 0), ("cmake", 1)):
        (folder / name).write_text(f'#!/bin/sh\necho "$@" > {folder}/{name}.log\nexit {status}\n')
        (folder / name).chmod(0o755)
    variables = {"TVM_NDK_CC": folder / "clang", "ANDROID_NDK": folder}
    return {"PATH": f"{folder}:{os.environ['PATH']}"} | {k: str(v) for k, v in variables.items()}


@needs_mlc_llm
@pytest.mark.skipif(not shutil.which("llvm-nm"), reason="the mock NDK needs LLVM's tools")
def test_two_models_of_one_kind_are_packaged_as_far_as_the_ndk(model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    device = "--device", "android:adreno", "--system-lib-prefix", "first_"
    assert dlight_ext("mlc", "compile", model, *device, "-o", "first.tar").returncode == 0
    entry = {"model": str(model), "bundle_weight": True, "estimated_vram_bytes": 1}
    # The JIT compiles the second. Its prefix is under 8 bytes, on which TVM raises if not adapted.
    entries = [entry | {"model_lib": name, "model_id": name} for name in ("first", "tiny")]
    config = {"device": "android", "model_list": entries}
    config["model_lib_path_for_prepare_libs"] = {"first": "first.tar"}
    write_json(tmp_path / "package.json", config)
    done = dlight_ext(
        *("mlc", "package", "--package-config", "package.json", "-o", "dist"),
        MLC_LLM_HOME=str(tmp_path / "home"),
        **mock_android_tools(tmp_path / "ndk"),
    )
    assert int(re.search(r"dlight_ext took (\d+) of", done.stderr)[1]) >= 10
    assert "Validation pass" in done.stderr and "Traceback" not in done.stderr
    assert f"{tmp_path}/ndk/build/cmake/android" in (tmp_path / "ndk" / "cmake.log").read_text()
    symbols = subprocess.check_output(["nm", "build/lib/libmodel_android.a"], text=True)
    defined = re.findall(r" [TDBR] (\S+)", symbols)
    assert len(defined) == len(set(defined)) > 100


@pytest.mark.parametrize(
    ("device", "expected"),
    [
        ("adreno", {"kind": "opencl", "device": "adreno"}),
        ("cuda:sm_89", {"kind": "cuda", "arch": "sm_89"}),
        ("nvidia/nvidia-a10", {"tag": "nvidia/nvidia-a10", "arch": "sm_86"}),
    ],
)
def test_our_names_for_a_device_leave_the_host_open(device, expected):
    spelled = spelled_out(device, "x86_64-linux-gnu")
    assert expected.items() <= json.loads(spelled).items() and "host" not in json.loads(spelled)
    assert Target(spelled).tag == expected.get("tag", "")


def test_adreno_without_a_host_is_a_phone():
    assert spelled_out("adreno") == "android:adreno"


def test_cuda_is_the_card_that_any_driver_names(monkeypatch):
    monkeypatch.setattr(nvidia_driver, "first_card", lambda: nvidia_driver.Card("T4", 75, 40))
    assert json.loads(spelled_out("auto"))["arch"] == "sm_75"
    assert [spelled_out(it) for it in ("cuda:1", "android")] == ["cuda:1", "android"]
