import json
import struct

import numpy as np
import pytest
from tokenizers import pre_tokenizers

from dlight_ext.errors import InputError
from dlight_ext.workloads.chat import open_chat, open_tokenizer
from dlight_ext.workloads.model_files import ModelFiles
from dlight_ext.workloads.stored import open_stored
from tests.cli.running import refusal_of
from tests.workloads.stored.checkpoints import Type, matrices_of, write_gguf
from tests.workloads.tiny_models import LLAMA3_ROPE, _frequencies

EVERY_TYPE = {"q_proj": Type.Q4_K, "k_proj": Type.Q5_K, "v_proj": Type.Q6_K, "o_proj": Type.Q4_0}
EVERY_TYPE |= {"gate_proj": Type.Q4_1, "up_proj": Type.Q5_0, "down_proj": Type.Q5_1}
EVERY_TYPE |= {"embed_tokens": Type.Q8_0, "lm_head": Type.BF16}


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("DLIGHT_EXT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "mon modèle.gguf"


@pytest.mark.parametrize("architecture", ["llama", "qwen2", "qwen3"])
def test_every_type_has_the_values_that_the_gguf_package_reads(path, architecture):
    config, weights = write_gguf(
        path, EVERY_TYPE, model_type=architecture, tie_word_embeddings=False
    )
    files = ModelFiles.locate(str(path))
    found = matrices_of(open_stored(files))
    assert found.keys() == weights.keys()
    for name, weight in weights.items():
        np.testing.assert_allclose(found[name], weight, atol=1e-7, err_msg=name)
    written = json.loads((files.folder / "config.json").read_text())
    assert {key: written[key] for key in config} == pytest.approx(config)


def test_llama_3_s_rope_scaling_is_recovered_from_its_factors(path):
    rope = LLAMA3_ROPE | {"factor": 32.0, "original_max_position_embeddings": 8192}
    plain = {"rope_theta": 500000.0}
    factors = _frequencies(plain, 64) / _frequencies(plain | {"rope_scaling": rope}, 64)

    def write(values):
        write_gguf(path, {}, lambda it: it.add_tensor("rope_freqs.weight", values), **plain)

    write(factors.astype(np.float32))
    assert ModelFiles.locate(str(path)).optional_json("config.json")["rope_scaling"] == rope
    write(factors[::-1].astype(np.float32))
    with pytest.raises(InputError, match="is not Llama 3's RoPE scaling"):
        ModelFiles.locate(str(path))


@pytest.mark.parametrize(("split", "number"), [("llama-bpe", ["12"]), ("smollm", ["1", "2"])])
def test_the_tokenizer_and_the_template_are_the_file_s(path, split, number):
    tokens = ["<s>", "</s>", "hi", "12", *pre_tokenizers.ByteLevel.alphabet()]

    def edit(writer):
        writer.add_tokenizer_model("gpt2")
        writer.add_tokenizer_pre(split)
        writer.add_token_list(tokens)
        writer.add_token_types([3, 3] + [1] * 258)
        writer.add_token_merges(["h i", "1 2"])
        writer.add_bos_token_id(0)
        writer.add_eos_token_id(1)
        writer.add_chat_template("{{ bos_token }}{{ messages[0].content }}")

    write_gguf(path, {}, edit, vocab_size=len(tokens))
    files = ModelFiles.locate(str(path))
    chat = open_chat(files, "hi12")
    assert [tokens[it] for it in chat.tokens] == ["<s>", "hi", *number]
    assert chat.stop_tokens == {1}
    assert max(open_tokenizer(files).encode("<|endoftext|>").ids) < len(tokens)
    assert (open_tokenizer(files).encode("hi").ids[0] == 0) == (split == "llama-bpe")


def test_special_tokens_stay_whole_in_any_alphabet(path):
    special = ["<\uff5cbegin\u2581of\u2581sentence\uff5c>", "<\uff5cUser\uff5c>", "<a tool>"]
    tokens = [*special, "hi", *pre_tokenizers.ByteLevel.alphabet()]

    def edit(writer):
        writer.add_tokenizer_model("gpt2")
        writer.add_tokenizer_pre("deepseek-r1-qwen")
        writer.add_token_list(tokens)
        writer.add_token_types([3, 4, 4] + [1] * 257)
        writer.add_token_merges(["h i"])

    write_gguf(path, {}, edit, vocab_size=len(tokens))
    tokenizer = open_tokenizer(ModelFiles.locate(str(path)))
    assert tokenizer.encode("".join(tokens[:4])).ids == [0, 1, 2, 3]
    assert tokenizer.decode([0, 1, 2, 3]) == "".join(tokens[1:4])
    assert tokenizer.get_vocab_size() == len(tokens)


def test_a_sentencepiece_vocabulary_gets_its_merges_and_its_start(path):
    tokens = ["<unk>", "<s>", "</s>", "<0x21>", "▁hi", "hi", "▁", "h", "i"]

    def edit(writer):
        writer.add_tokenizer_model("llama")
        writer.add_token_list(tokens)
        writer.add_token_scores([-float(it) for it in range(len(tokens))])
        writer.add_token_types([2, 3, 3, 6, 1, 1, 1, 1, 1])
        writer.add_bos_token_id(1)

    write_gguf(path, {}, edit)
    chat = open_chat(ModelFiles.locate(str(path)), "hi hi!")
    assert chat.tokens == [1, 4, 4, 3] and chat.text(chat.tokens) == "hi hi!"


@pytest.mark.parametrize(
    ("kinds", "edit", "message"),
    [
        ({"up_proj": Type.TQ2_0}, lambda it: None, "blk.0.ffn_up.weight is TQ2_0"),
        ({}, lambda it: it.add_string("general.architecture", "mamba"), "is a mamba model"),
        ({}, lambda it: it.add_expert_count(8), "mixture of experts"),
        ({}, lambda it: it.add_rope_scaling_factor(4), "linear RoPE scaling"),
        ({}, lambda it: it.add_uint16("split.count", 2), "one of several parts"),
        ({}, lambda it: it.add_tokenizer_model("bert"), "has no tokenizer.ggml.tokens"),
        ({}, lambda it: it.add_tensor("odd.weight", np.ones(4, "f4")), "has odd.weight, which"),
    ],
)
def test_what_is_unsupported_is_named(capfd, path, kinds, edit, message):
    write_gguf(path, kinds, edit)
    assert message in refusal_of(capfd, "explain", path)


def _with_endless_list(data):
    start = data.index(b"a.list") + len(b"a.list") + 8
    return data[:start] + struct.pack("<Q", 2**60) + data[start + 8 :]


@pytest.mark.parametrize(
    "damage",
    [lambda it: b"", lambda it: it[:200], lambda it: it[:-64], bytes.lower, _with_endless_list],
)
def test_a_damaged_file_is_refused_and_leaves_nothing(capfd, path, damage):
    write_gguf(path, {}, lambda it: it.add_array("a.list", [1, 2]))
    path.write_bytes(damage(path.read_bytes()))
    assert "is truncated, damaged or no GGUF file" in refusal_of(capfd, "bench", path)
    assert not list(path.parent.glob("cache/gguf/*"))


def test_it_is_not_quantized_again(capfd, path):
    write_gguf(path, {})
    line = refusal_of(capfd, "explain", path, "--quantization", "q4f16_1")
    assert f"{path} is quantized already, with gguf" in line and "--quantization stored" in line


@pytest.mark.parametrize("flags", [[], ["--quantization", "stored"]])
def test_a_folder_with_a_config_beside_the_file_points_to_the_file(capfd, path, flags):
    write_gguf(path, {})
    (path.parent / "unquantized" / "config.json").rename(path.with_name("config.json"))
    assert f"such as {path}" in refusal_of(capfd, "bench", path.parent, *flags)
