"""A whole model with its KV cache, against float64 on the same quantized weights."""

import os
import subprocess
import sys
from pathlib import Path

import jax
import numpy as np
import pytest
from jax.sharding import AbstractMesh, Mesh

from dlight_ext.cli.bench_text import format_report
from dlight_ext.errors import InputError
from dlight_ext.measure.bench.tpu import TpuDevice
from dlight_ext.tpu import decoder as decoding
from dlight_ext.tpu.chips import CHIPS, DEFAULT_CHIP
from dlight_ext.tpu.compiler import Job, compile_ahead
from dlight_ext.tpu.settings import Settings
from dlight_ext.workloads import DEFAULT_MODEL
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.llama.config import LlamaConfig
from dlight_ext.workloads.llama.on_tpu import TpuLlama, build_decoder
from dlight_ext.workloads.llama.stateless import StatelessLlama
from dlight_ext.workloads.model_files import ModelFiles
from tests.cli.running import report_of
from tests.harness import relative_error
from tests.tpu.support import needs_libtpu
from tests.workloads.tiny_models import CONFIG, LLAMA3_ROPE, WORDS, reference_logits, write_model

EXAMPLES = Path(__file__).parents[2] / "examples"
TOKENS = np.random.default_rng(0).integers(100, size=12).tolist()
PROMPT = 9
SMOLLM2 = {"hidden_size": 576, "intermediate_size": 1536, "vocab_size": 49152}
SMOLLM2 |= {"num_attention_heads": 9, "num_key_value_heads": 3}


def dequantized(tensors, quantization):
    stored = get_quantization(quantization)
    return {
        name: stored.reference(stored.quantize(it), it.shape[1]) if it.ndim == 2 else it
        for name, it in tensors.items()
    }


def logits_of(folder, quantization, **options):
    """After the prompt, and after each further token."""
    llama = TpuLlama(ModelFiles.locate(str(folder)), quantization)
    decoder = llama.decoder(len(TOKENS), **options)
    llama.load(decoder)
    decoder.prefill(TOKENS[::-1][:PROMPT])  # An earlier sequence must leave no trace.
    decoder.prefill(TOKENS[:PROMPT])
    found = [decoder.logits()]
    for token in TOKENS[PROMPT:]:
        decoder.decode(token)
        found.append(decoder.logits())
    with pytest.raises(InputError, match="1 to 12 tokens, not 13"):
        decoder.decode(0)
    return np.array(found), llama.parts.chips


def test_the_whole_program_of_a_tpu_in_float32(tmp_path, monkeypatch):
    config, tensors = write_model(tmp_path, rope_scaling=LLAMA3_ROPE)
    monkeypatch.setattr(decoding, "PREFILL_CHUNK", 8)  # The prompt then takes two pieces.
    monkeypatch.setattr(jax, "default_backend", lambda: "tpu")
    found, _ = logits_of(tmp_path, "q0f32")
    assert relative_error(found, reference_logits(config, tensors, TOKENS)[PROMPT - 1 :]) < 1e-4


def test_a_sequence_ends_where_the_sliding_window_would_start_to_slide(tmp_path):
    write_model(tmp_path, model_type="mistral", num_hidden_layers=1, sliding_window=8)
    decoder = TpuLlama(ModelFiles.locate(str(tmp_path)), "q0f32").decoder(16, lowering="xla")
    with pytest.raises(InputError, match="1 to 8 tokens, not 9"):
        decoder.prefill([1] * 9)


def test_kernels_on_two_chips(tmp_path):
    """A chip's share of K is whole groups, so it is quantized as the whole matrix is."""
    config, tensors = write_model(
        tmp_path, model_type="qwen2", num_hidden_layers=1, tie_word_embeddings=False
    )
    script = (
        "import sys, numpy; from tests.tpu.test_llama import logits_of\n"
        "found, chips = logits_of(sys.argv[1], 'q4f16_1')\n"
        "assert chips == 2; numpy.save(sys.argv[1] + '/logits.npy', found)"
    )
    variables = {name: it for name, it in os.environ.items() if name != "PJRT_NPROC"}
    variables["JAX_NUM_CPU_DEVICES"] = "3"  # Two KV heads have no three shares.
    command = [sys.executable, "-c", script, tmp_path]
    subprocess.run(command, env=variables, cwd=EXAMPLES.parent, check=True, timeout=600)
    expected = reference_logits(config, dequantized(tensors, "q4f16_1"), TOKENS)[PROMPT - 1 :]
    assert relative_error(np.load(tmp_path / "logits.npy"), expected) < 0.02


def test_bench_answers_in_w8a8_and_times_what_it_takes_for_a_tpu(capfd, tmp_path, monkeypatch):
    config, tensors = write_model(tmp_path, num_hidden_layers=1)
    prompt = [WORDS.index(word) for word in ("<s>", "user", "hello", "bot")]
    word = reference_logits(config, dequantized(tensors, "q8bf16_channel"), prompt)[-1].argmax()
    monkeypatch.setenv("DLIGHT_EXT_ACTIVATIONS", "int8")
    monkeypatch.setattr(TpuDevice, "open", lambda _: TpuDevice(DEFAULT_CHIP, is_attached=True))
    short = "--prompt=hello", "--prompt-tokens=4", "--decode-tokens=1", "--answer-tokens=1"
    subject = tmp_path, "--target=tpu", "--quantization=q8bf16_channel", "--repeats=1"
    report = report_of(capfd, "bench", *subject, *short)
    assert report["logits"]["difference"] < 0.02 and report["dlight_ext"]["functions_taken"] == 5
    for side in ("stock", "dlight_ext"):
        assert report[side]["text"] == f"w{word}" and report[side]["decode_tok_s"] > 0
    assert "plain XLA" in format_report(report) and "prefill, 4 tokens" in format_report(report)


class Llama3Step(Job):
    """Its `source` is the name of a format."""

    def trace(self, devices):
        chips, shape = self.sizes["chips"], ((self.sizes["chips"],), ("chips",))
        mesh = Mesh(devices[:chips], shape[1]) if devices else AbstractMesh(*shape)
        config = LlamaConfig.read(EXAMPLES / "llama-3-8b" / "config.json")
        model = StatelessLlama(config, get_quantization(self.source), chips)
        options = {"target": self.settings.chip.target, "activations": "int8", "interpret": False}
        return build_decoder(model, 2048, mesh, **options).trace(self.sizes["tokens"])


# Of the two formats, only the second gets int8 activations.
LLAMA3_STEPS = [
    Llama3Step(quantization, Settings(), {"chips": chips, "tokens": tokens})
    for quantization in ("q4f16_1", "q8bf16_channel")
    for chips in (1, 4)
    for tokens in (1, 1024)
]


@pytest.mark.parametrize("job", LLAMA3_STEPS, ids=lambda it: f"{it.source}-{[*it.sizes.values()]}")
def test_llama_3_8b_lowers_to_mosaic(job):
    text = job.trace(None).lower(lowering_platforms=("tpu",)).as_text()
    assert text.count("@tpu_custom_call") == 5  # All 32 layers call one function.
    assert text.count("jax.buffer_donor") + text.count("tf.aliasing_output") == 2 * 32
    assert job.sizes["chips"] == 1 or ("all_reduce" in text and "all_gather" in text)


@needs_libtpu
def test_llama_3_8b_compiles_for_a_v6e():
    assert [it for it in compile_ahead(LLAMA3_STEPS, count=False) if "error" in it] == []


@needs_libtpu
def test_a_layer_of_smollm2_compiles_for_every_generation():
    model = StatelessLlama(LlamaConfig.parse(CONFIG | SMOLLM2), get_quantization("q4f16_1"))
    parts = [it for name, it in model.modules().items() if name != "embed"]
    jobs = [
        Job(it, Settings(chip), {"seq_len": 37}, [1]) for it in parts for chip in CHIPS.values()
    ]
    for figures in compile_ahead(jobs, count=False):
        assert figures.get("vmem_bytes"), figures


@pytest.mark.skipif(not os.environ.get("TEST_WHOLE_MODELS"), reason="set TEST_WHOLE_MODELS=1")
def test_the_example_answers_with_smollm2():
    command = [EXAMPLES / "tpu_generate.py", DEFAULT_MODEL, "What is the capital of France?"]
    assert "Paris" in subprocess.check_output([sys.executable, *command], text=True)
