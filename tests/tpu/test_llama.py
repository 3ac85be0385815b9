"""A whole prefill under one jit, against float64 on the same quantized weights."""

import json
import os
from dataclasses import replace

import jax
import numpy as np
import pytest

from dlight_ext.tpu import to_jax
from dlight_ext.tpu.chips import CHIPS
from dlight_ext.tpu.compiler import Job, compile_ahead
from dlight_ext.tpu.settings import Settings
from dlight_ext.workloads import DEFAULT_MODEL
from dlight_ext.workloads.chat import open_chat
from dlight_ext.workloads.checkpoint import Checkpoint
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.llama.config import LlamaConfig
from dlight_ext.workloads.llama.stateless import build_prefill
from dlight_ext.workloads.llama.weights import converted, list_weights
from dlight_ext.workloads.model_files import ModelFiles
from tests.harness import relative_error
from tests.tpu.support import mosaic_kernels, needs_libtpu
from tests.workloads.tiny_models import CONFIG, LLAMA3_ROPE, reference_logits, write_model

Q4 = get_quantization("q4f16_1")
SMOLLM2 = {"hidden_size": 576, "intermediate_size": 1536, "vocab_size": 49152}
SMOLLM2 |= {"num_attention_heads": 9, "num_key_value_heads": 3}


def load(files, tokens):
    """The module, its parameters, and the reference's logits."""
    document = json.loads((files.folder / "config.json").read_text())
    config, checkpoint = LlamaConfig.parse(document), Checkpoint(files)
    params, tensors = [], {}
    for weight in list_weights(config, Q4):
        stored = [array for _, array in converted(checkpoint, [weight])]
        whole = weight.format.reference(stored, weight.columns) if weight.columns else stored[0]
        parts = np.split(whole.astype(np.float32), np.cumsum([*weight.sources.values()])[:-1])
        tensors |= zip(weight.sources, parts, strict=True)
        params += stored
    return build_prefill(config, Q4), params, reference_logits(document, tensors, tokens)[-1]


def test_a_small_llama(tmp_path):
    write_model(tmp_path, rope_scaling=LLAMA3_ROPE)
    tokens = np.random.default_rng(0).integers(100, size=19, dtype=np.int32)
    mod, params, expected = load(ModelFiles.locate(str(tmp_path)), tokens)
    logits = np.asarray(jax.jit(to_jax(mod))(tokens, params))[0, 0]
    assert relative_error(logits, expected) < 0.02
    assert logits.argmax() == expected.argmax()
    assert mosaic_kernels(mod, [tokens, params]) >= 5

    prepared = to_jax(mod, lowering="xla").prepare(None, params)
    assert relative_error(np.asarray(prepared(tokens))[0, 0], expected) < 0.02


@pytest.mark.skipif(not os.environ.get("TEST_WHOLE_MODELS"), reason="set TEST_WHOLE_MODELS=1")
def test_smollm2_picks_the_next_token():
    files = ModelFiles.locate(DEFAULT_MODEL)
    tokenizer = open_chat(files, "").tokenizer
    tokens = np.array(tokenizer.encode("The Eiffel Tower is in the city of").ids, np.int32)
    mod, params, expected = load(files, tokens)
    logits = np.asarray(jax.jit(to_jax(mod))(tokens, params))[0, 0]
    print(tokenizer.decode([logits.argmax()]), relative_error(logits, expected))
    assert logits.argmax() == expected.argmax()
    assert relative_error(logits, expected) < 0.05


@needs_libtpu
def test_a_layer_of_smollm2_compiles_for_every_generation():
    mod = build_prefill(replace(LlamaConfig.parse(CONFIG | SMOLLM2), layers=1), Q4)
    sizes = {"seq_len": 37, "vocab_size": SMOLLM2["vocab_size"]}
    jobs = [Job(mod, Settings(chip), sizes, prepared=[1]) for chip in CHIPS.values()]
    for figures in compile_ahead(jobs, count=False):
        assert figures.get("vmem_bytes"), figures
