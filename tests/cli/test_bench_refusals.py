"""Bad input gets one line and status 2, before anything is compiled."""

import pytest

from dlight_ext.measure import models
from dlight_ext.workloads import hub
from tests.cli.running import refusal_of
from tests.workloads.tiny_models import CONFIG, write_json, write_model


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    write_model(tmp_path, num_hidden_layers=1)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(models.Model, "library", None)
    return tmp_path


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["./nowhere"], "unknown model './nowhere'"),
        ([".", "--quantization", "q9"], "unknown quantization 'q9'"),
        (["--shape", "1,8,32", "--quantization", ""], "unknown quantization ''"),
        ([".", "--target", "powervr"], "unknown target 'powervr'"),
        ([".", "--target", "llvm"], "llvm is not a GPU"),
        ([".", "--prompt", "hello " * 300], "too long: 303 tokens, but the model's context is 256"),
        ([".", "--prompt-tokens", "250"], "too long: 250 tokens and 8 to decode"),
        ([".", "--repeats", "0"], "'0' is not a whole number"),
        ([".", "--shape", "1,8,32"], "a model or --shape, not both"),
        (["--shape", "4,4096"], "is not M,N,K"),
        (["--shape", "1,8,32", "--prompt", "hi"], "--prompt applies to a model"),
        (["--shape", "1,7,128", "--quantization", "q4f16_autoawq"], "multiple of 8"),
        ([".", "--plot", "plot.txt"], "cannot plot to plot.txt"),
        ([".", "--plot", "."], "it is a folder"),
        ([".", "--plot", ""], "the path is empty"),
        ([".", "--plot", "config.json/new/plot.png"], "config.json is not a folder"),
        ([".", "--plot", "a" * 300 + ".png"], "File name too long"),
        ([".", "--repeats", "10001"], "from 1 to 10000"),
        ([".", "--answer-tokens", "20000000"], "from 1 to 16777216"),
        (["--export", "config.json/kit"], "config.json is not a folder"),
        ([".", "--rpc", "phone"], "write HOST:PORT"),
        ([".", "--rpc-key", "phone"], "go together"),
        (["--export", "."], "it exists, and is not an empty folder"),
        (["--export", "kit", "--target", "adreno"], "--export is for CUDA targets"),
        (["--export", "kit", "--plot", "plot.png"], "--plot does not go with --export"),
        (["--export", "kit", "--prompt-tokens", "9"], "--prompt-tokens applies to a model"),
        ([".", "--export", "."], "it exists, and is not an empty folder"),
        ([".", "--export", "kit", "--shape", "1,8,32"], "a model or --shape, not both"),
        ([".", "--export", "kit", "--prompt", "hi"], "--prompt does not go with --export"),
        ([".", "--export", "kit", "--prompt-tokens", "250"], "250 tokens and 16 to decode"),
    ],
)
def test_bad_arguments(capfd, arguments, cause):
    assert cause in refusal_of(capfd, "bench", *arguments)


def test_a_refused_run_makes_no_folder_for_its_plot(capfd, folder):
    assert "unknown model" in refusal_of(capfd, "bench", "./nowhere", "--plot", "new/plot.png")
    assert not (folder / "new").exists()


def test_a_name_that_the_hub_lacks(capfd, monkeypatch):
    monkeypatch.setattr(hub, "download", lambda *_: None)
    assert "unknown model 'no/model'" in refusal_of(capfd, "bench", "no/model")


@pytest.mark.parametrize("command", ["bench", "explain"])
def test_an_unknown_architecture(capfd, folder, command, monkeypatch):
    monkeypatch.delenv("MLC_LLM_SOURCE_DIR", raising=False)  # MLC-LLM has GPT-2.
    write_json(folder / "config.json", {**CONFIG, "model_type": "gpt2"})
    assert "unsupported architecture: model_type is 'gpt2'" in refusal_of(capfd, command, ".")


@pytest.mark.parametrize("name", ["model.safetensors", "tokenizer.json", "config.json"])
def test_a_truncated_download(capfd, folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:-40])
    line = refusal_of(capfd, "bench", ".")
    assert f"{name} is truncated" in line or f"{name} is not valid JSON" in line


def test_a_bad_variable(capfd, monkeypatch):
    monkeypatch.setenv("DLIGHT_EXT_ACTIVATIONS", "int3")
    assert "DLIGHT_EXT_ACTIVATIONS='int3'" in refusal_of(capfd, "bench", ".")


@pytest.mark.parametrize(
    ("settings", "arguments", "cause"),
    [
        ({}, ["--quantization", "q4f16_0"], "is converted to q4f16_1, not q4f16_0"),
        ({}, ["--prompt-tokens", "200"], "the model's context is 150"),
        ({"vocab_size": "100"}, [], "vocab_size must be a whole number"),
        ({"vocab_size": 0}, [], "`int` >= 1 - at `$.vocab_size`"),
        ({"model_config": {"num_hidden_layers": 5000}}, [], "and the limit is 1,024"),
        ({"tensor_parallel_shards": 2}, [], "bench runs on one device"),
        ({"model_type": "rwkv6"}, [], "unsupported architecture 'rwkv6'"),
        ({"model_type": "rwkv6"}, ["--export", "kit"], "unsupported architecture 'rwkv6'"),
        ({"quantization": "e5m2_e5m2_f16"}, ["--export", "kit"], "cannot make random weights"),
    ],
)
def test_mlc_folders(capfd, folder, settings, arguments, cause):
    (folder / "tokenizer.json").unlink()
    config = {"model_type": "llama", "quantization": "q4f16_1", "vocab_size": 100}
    write_json(folder / "mlc-chat-config.json", {**config, "sliding_window_size": 150, **settings})
    assert cause in refusal_of(capfd, "bench", ".", *arguments)
