"""Input as people write it means what the clean form means."""

import json
from pathlib import Path

import pytest

from dlight_ext.cli.parser import build_parser
from dlight_ext.cli.subject import open_model
from dlight_ext.devices.weights import shards_holding
from dlight_ext.errors import InputError
from dlight_ext.targets import parse_target
from dlight_ext.workloads.chat import open_chat
from dlight_ext.workloads.checkpoint import fetch_tensor_cache
from dlight_ext.workloads.model_files import ModelFiles
from tests.workloads.tiny_models import CONFIG, write_json, write_model

ADRENO = parse_target("adreno")


def parsed(*arguments):
    return build_parser().parse_args(["bench", *arguments])


def resave(path, encoding, floats=True):
    document = json.loads(path.read_text(), parse_int=float if floats else int)
    path.write_text(json.dumps(document, indent=2), encoding, newline="\r\n")


def test_arguments(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    args = parsed("--kernel", "Scatter_Add", "--plot=~/é b.PNG", "--export=~/a", "--perplexity=~")
    assert args.kernel == "scatter_add"
    assert (args.plot, args.export, args.perplexity) == (
        tmp_path / "é b.PNG",
        tmp_path / "a",
        tmp_path,
    )
    assert parsed("--prompt-tokens", "10485760").prompt_tokens == [10 * 2**20]


@pytest.mark.parametrize("text", ["4,096,4096", "16,384x4096", "4x11,008x64", "1 024 64", "(1,2,3"])
def test_a_thousands_separator_is_never_taken_for_a_shape(text):
    with pytest.raises(InputError, match="--shape"):
        parsed("--shape", text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_checkpoint_saved_again_on_windows(tmp_path, monkeypatch, encoding):
    def opened():
        model = open_model("~/mon modèle", ADRENO, "Q4F16_1")
        model.check_runnable()
        chat = open_chat(model.files, "hello")
        return model.quantization, repr(model._config), chat.tokens, chat.stop_tokens

    monkeypatch.setenv("HOME", str(tmp_path))
    folder = tmp_path / "mon modèle"
    config, _ = write_model(folder, shards=2, eos_token_id=9)
    clean = opened()
    names = {"model_type": "Llama", "hidden_act": "SiLU", "architectures": ["LLaMAForCausalLM"]}
    write_json(folder / "config.json", config | names | {"notes": ["mine"]})
    for path in folder.glob("*.json"):
        resave(path, encoding, floats=path.name != "tokenizer.json")
    assert opened() == clean


def test_an_mlc_config_saved_again(tmp_path):
    path = tmp_path / "mlc-chat-config.json"
    names = {"model_type": "LLAMA", "quantization": "Q4F16_1"}
    write_json(path, names | {"vocab_size": 100, "context_window_size": 64, "model_config": CONFIG})
    resave(path, "utf-8-sig")
    model = open_model(str(tmp_path), ADRENO, "q4f16_1")
    assert repr((model.quantization, model.vocab, model.context)) == "('q4f16_1', 100, 64)"


def tensor_cache(folder: Path, shard_name):
    tensor = {"name": "w", "shape": [2], "dtype": "int8", "format": "raw", "nbytes": 2}
    shard = {"dataPath": shard_name, "format": "raw-shard", "nbytes": 2}
    shard["md5sum"] = "187EF4436122D1CC2F40DC2B92F0EBA0"
    shard["records"] = [tensor | {"byteOffset": 0}]
    write_json(folder / "tensor-cache.json", {"records": [shard]})
    write_json(folder / "mlc-chat-config.json", {})
    (folder / shard_name).write_bytes(b"ab")


def test_tvm_gets_a_clean_index_of_a_tensor_cache(tmp_path):
    tensor_cache(tmp_path, "shard é.bin")
    clean = shards_holding(tmp_path, ["w"])[0].index("shard")
    resave(tmp_path / "tensor-cache.json", "utf-8-sig")
    fetch_tensor_cache(ModelFiles.locate(str(tmp_path)))
    assert shards_holding(tmp_path, ["w"])[0].index("shard") == clean


def test_a_tensor_cache_stays_in_its_folder(tmp_path):
    tensor_cache(tmp_path / "model", "../outside.bin")
    with pytest.raises(InputError, match="not in its folder"):
        shards_holding(tmp_path / "model", ["w"])
