"""MLC-LLM's own commands, on folders that were edited by hand or that bring code."""

import builtins
import importlib.util
import json
import pickle
from pathlib import Path

import pytest

from dlight_ext.errors import DlightExtError, InputError
from dlight_ext.mlc.adaptations.model_folders import read_model_file
from dlight_ext.mlc.command import run_command_line
from dlight_ext.mlc.worker import Worker
from tests.mlc_llm_support import needs_mlc_llm
from tests.workloads.tiny_models import CONFIG, LLAMA3_ROPE, write_json, write_tokenizer


@pytest.fixture(scope="module")
def worker():
    with Worker() as worker:
        yield worker


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "mon modèle"
    write_json(folder / "config.json", CONFIG)
    write_tokenizer(folder, vocab=90)
    return folder


def _run_saying_yes(*arguments):
    builtins.input = lambda _: "y"
    run_command_line([str(argument) for argument in arguments])


def gen_config(worker, source, output):
    settings = ("--quantization", "q4f16_1", "--conv-template", "chatml", "-o", output)
    worker.call(_run_saying_yes, "gen_config", source, *settings)
    return (output / "mlc-chat-config.json").read_text()


@needs_mlc_llm
def test_gen_config_writes_the_same_from_files_saved_on_windows(worker, source, tmp_path):
    clean = gen_config(worker, source, tmp_path / "clean")
    assert json.loads(clean)["active_vocab_size"] == 90, "Transformers has read the tokenizer"
    write_json(source / "config.json", CONFIG | {"hidden_size": 128.0, "model_type": "Llama"})
    for path in source.iterdir():
        path.write_text(path.read_text(), "utf-8-sig", newline="\r\n")
    assert gen_config(worker, source, tmp_path / "edited") == clean
    assert (tmp_path / "edited" / "tokenizer.json").read_bytes().startswith(b"{")


@needs_mlc_llm
def test_a_tokenizers_own_code_is_not_run(worker, source, tmp_path):
    mark = tmp_path / "ran"
    (source / "custom.py").write_text(f"open({str(mark)!r}, 'w').close()")
    classes = {"AutoTokenizer": ["custom.Custom", "custom.Custom"]}
    write_tokenizer(source, auto_map=classes, tokenizer_class="Custom")
    write_json(source / "config.json", CONFIG | {"model_type": "orion", "hidden_act": "silu"})
    assert "orion" in gen_config(worker, source, tmp_path / "out")
    (source / "tokenizer.json").rename(source / "words.tiktoken")
    with pytest.raises(InputError, match="by running the model's own Python code"):
        gen_config(worker, source, tmp_path / "out")
    assert not mark.exists()


@needs_mlc_llm
def test_an_rwkv_vocabulary_is_not_evaluated(worker, source, tmp_path):
    mark = tmp_path / "ran"
    line = rf"""1 '\\'+open("{mark}","w").name#' 1"""
    (source / "rwkv_vocab_v20230424.txt").write_text(line)
    with pytest.raises(DlightExtError, match="malformed node"):
        gen_config(worker, source, tmp_path / "out")
    assert not mark.exists()


class _Touch:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@needs_mlc_llm
def test_a_pickled_checkpoint_is_not_run(worker, source, tmp_path):
    (source / "pytorch_model.bin").write_bytes(pickle.dumps(_Touch(tmp_path / "ran"), protocol=2))
    settings = ("--quantization", "q4f16_1", "--device", "cpu", "-o", tmp_path / "out")
    cause = "UnpicklingError" if importlib.util.find_spec("torch") else "needs torch"
    with pytest.raises(DlightExtError, match=cause):
        worker.call(_run_saying_yes, "convert_weight", source, *settings)
    assert not (tmp_path / "ran").exists()


def test_a_checkpoints_index_stays_in_its_folder(tmp_path):
    write_json(tmp_path / "pytorch_model.bin.index.json", {"weight_map": {"a": "../a.bin"}})
    with pytest.raises(InputError, match="not in its folder"):
        read_model_file(tmp_path / "pytorch_model.bin.index.json")


@needs_mlc_llm
def test_a_config_that_transformers_5_saved_keeps_its_rope(worker, source, tmp_path):
    config = {key: it for key, it in CONFIG.items() if key != "rope_theta"}
    rope = {"rope_theta": 500000.0, **LLAMA3_ROPE}
    write_json(source / "config.json", config | {"rope_parameters": rope})
    found = json.loads(gen_config(worker, source, tmp_path / "out"))["model_config"]
    assert (found["position_embedding_base"], found["rope_scaling"]) == (500000, LLAMA3_ROPE)
