"""A tiny Llama through MLC-LLM's real pipeline."""

import json
from dataclasses import replace

import numpy as np
import pytest
import tvm
from tvm import relax

from dlight_ext import tir
from dlight_ext.cli.subject import open_model
from dlight_ext.devices import open_device
from dlight_ext.environment.mlc_source import source_key
from dlight_ext.errors import InputError
from dlight_ext.measure.runner import ModelRunner
from dlight_ext.measure.tuning.jobs import model_jobs
from dlight_ext.mlc import compiling
from dlight_ext.mlc.coverage.scratch import scratch_is_planned
from dlight_ext.mlc.worker import Worker
from dlight_ext.options import Options, configure
from dlight_ext.pipeline import tvm_hook
from dlight_ext.pipeline.explain import explain
from dlight_ext.pipeline.scratch import scratch_of
from dlight_ext.records import STOCK
from dlight_ext.targets import parse_target
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.model_files import MLC_CONFIG
from tests.cli.running import report_of
from tests.harness import relative_error
from tests.mlc_llm_support import CALLED_BY_THE_KV_CACHE, made_up_checkout, needs_mlc_llm
from tests.model_builds import quick_model_builds
from tests.recording import record
from tests.workloads import tiny_models

ADRENO = parse_target("adreno")
FORMAT = get_quantization("q4f16_1")


def convert(source, folder):
    from mlc_llm.cli import convert_weight, gen_config

    common = [str(source), "--quantization", FORMAT.name, "-o", str(folder)]
    gen_config.main([*common, "--conv-template", "LM", "--prefill-chunk-size", "64"])
    convert_weight.main([*common, "--device", "cpu"])


@pytest.fixture(scope="module")
def worker():
    with Worker() as worker:
        yield worker


@pytest.fixture(scope="module")
def model(worker, tmp_path_factory):
    """The converted folder, and the config and tensors that it came from."""
    source, folder = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("converted")
    config, tensors = tiny_models.write_model(source, num_hidden_layers=1)
    worker.call(convert, source, folder)
    return folder, config, tensors


@pytest.fixture
def job(model):
    config = json.loads((model[0] / MLC_CONFIG).read_text())
    return compiling.Job(config, str(ADRENO), Options.current())


def dequantized(array):
    if array.ndim == 1:
        return array
    return FORMAT.reference(FORMAT.quantize(array), array.shape[1])


@needs_mlc_llm
@pytest.mark.parametrize("tuned", [False, True])
def test_the_library_gives_the_reference_logits(model, tmp_path, monkeypatch, caplog, tuned):
    folder, config, tensors = model
    quick_model_builds(monkeypatch, tmp_path / "cache")
    converted = open_model(str(folder), ADRENO)
    if tuned:
        with configure(fusion=False):  # As `tune` does.
            alone = open_model(str(folder), ADRENO).functions
        for job in model_jobs(alone, ADRENO, config["vocab_size"], Options(), [2, 8, 37]):
            record(tmp_path / "records.json", job, -1 if job.rows == 2 else STOCK)
        monkeypatch.setenv("DLIGHT_EXT_RECORDS", str(tmp_path / "records.json"))
    device = open_device(ADRENO)
    library, decisions = converted.library(device, "dlight_ext")
    assert set(decisions) == set(explain(converted.functions, ADRENO))
    assert "skipping" not in caplog.text
    assert any("stock for 19 to 74 rows" in decision.reason for decision in decisions) == tuned
    assert any("stock measured faster" in decision.reason for decision in decisions) == tuned
    assert {decision.rule for decision in decisions} == {
        None,
        "AdrenoMatmul",
        "Gather",
        "FlashAttention",
        "KvAppend",
        "KvRope",
    }

    runner = ModelRunner(device, library, capacity=128)
    runner.attach(device.load_weights(folder, runner.parameter_names))
    tokens = np.random.default_rng(0).integers(0, config["vocab_size"], 102).tolist()
    weights = {name: dequantized(array) for name, array in tensors.items()}
    expected = tiny_models.reference_logits(config, weights, tokens)
    # Each branch on the row count, a ragged tile, and a second chunk that reuses the scratch.
    for length in (2, 7, 9, 37, 101):
        runner.prefill(tokens[:length])
        assert relative_error(runner.logits(), expected[length - 1]) < 0.02, length
    runner.decode(tokens[101])
    assert relative_error(runner.logits(), expected[101]) < 0.02


@needs_mlc_llm
def test_convert_weight_stores_what_the_built_in_quantizer_does(model):
    from tvm.contrib import tvmjs

    folder, _, tensors = model
    stored, _ = tvmjs.load_tensor_cache(str(folder), tvm.cpu())
    for name in ("model.embed_tokens", "model.layers.0.mlp.down_proj"):
        words, scales = FORMAT.quantize(tensors[f"{name}.weight"])
        assert stored[f"{name}.q_weight"].numpy().tobytes() == words.tobytes()
        assert stored[f"{name}.q_scale"].numpy().tobytes() == scales.tobytes()


def scratch_verdicts(job):
    trace = compiling.run(job, "lowered", compiling.Trace())
    taken = [decision.function for decision in trace.decisions if "tiles over" in decision.reason]
    return taken, scratch_is_planned(trace), scratch_is_planned(replace(trace, hoisted=None))


@needs_mlc_llm
def test_all_scratch_but_the_kv_cache_s_is_in_the_memory_plan(worker, job):
    taken, planned, without_hoisting = worker.call(scratch_verdicts, job)
    assert len(taken) >= 10
    assert planned == dict.fromkeys(taken, True) | dict.fromkeys(CALLED_BY_THE_KV_CACHE, False)
    assert without_hoisting == dict.fromkeys(planned, False)


def estimates(job):
    trace = compiling.run(job, "lowered", compiling.Trace())
    text = trace.lowered["_metadata"].body.body.value
    planned = sum(
        tir.constant(call.args[0].values[0]) or 0
        for call in tir.find(trace.planned["decode"].body, relax.Call)
        if call.op == tvm.ir.Op.get("relax.memory.alloc_storage")
    )
    scratch = scratch_of(trace.after[CALLED_BY_THE_KV_CACHE[0]])
    return json.loads(text)["memory_usage"]["decode"], planned, [int(it.shape[0]) for it in scratch]


@needs_mlc_llm
def test_the_estimate_counts_the_scratch_of_attention(worker, job):
    estimate, planned, floats = worker.call(estimates, job)
    assert floats and estimate == planned + 4 * sum(floats)


def lowered_text(job, with_plugin):
    """As `compiling.lower`, but with nothing of ours in the pipeline if `with_plugin` is false."""
    from mlc_llm.interface import compile as mlc
    from mlc_llm.model import MODELS
    from mlc_llm.quantization import QUANTIZATION

    texts = []

    @tvm.instrument.pass_instrument
    class Recorder:
        def run_before_pass(self, mod, info):
            # From this pass on, stock differs from run to run, in the order of its shapes.
            if info.name == "VMShapeLower":
                texts.append(mod.script(show_meta=True))

    def build(mod, args, pipeline):
        with tvm.transform.PassContext(instruments=[Recorder()]):
            pipeline(mod)

    (tvm_hook.install if with_plugin else tvm_hook.uninstall)()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DLIGHT_EXT", "0" if with_plugin else "1")
        flags = mlc.OptimizationFlags.from_str("O2")
        choices = (QUANTIZATION[FORMAT.name], MODELS["llama"], parse_target(job.target), flags)
        mlc.compile(job.config, *choices, build, "", "unused", mlc.ModelConfigOverride())
    return texts[0]


@needs_mlc_llm
def test_switched_off_the_module_is_exactly_stocks(worker, job):
    stock = worker.call(lowered_text, job, False)
    assert "NT_matmul" in stock
    assert worker.call(lowered_text, job, True) == stock


@needs_mlc_llm
def test_explaining_needs_the_config_alone(capfd, job, tmp_path):
    (tmp_path / MLC_CONFIG).write_text(json.dumps(job.config))
    decisions = report_of(capfd, "explain", tmp_path)["functions"]
    assert sum(decision["rule"] == "AdrenoMatmul" for decision in decisions) >= 10
    assert all(decision["reason"] for decision in decisions)


@needs_mlc_llm
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model_type": "lama"}, "knows no model_type 'lama'"),
        ({"quantization": ["q4f16_1"]}, "knows no quantization"),
        ({"quantization": "fp8_e4m3fn_bf16_block_scale"}, "has no fp8.* version of llama"),
    ],
)
def test_a_bad_config_is_named(worker, job, change, message):
    with pytest.raises(InputError, match=message):
        worker.call(compiling.offered_module, replace(job, config=job.config | change))


def test_the_source_key_follows_the_python_and_not_the_folder(tmp_path, monkeypatch):
    keys = []
    for name, source in (("a", "x = 1"), ("b", "x = 1"), ("c", "x = 2")):
        made_up_checkout(tmp_path / name, source)
        monkeypatch.setenv("MLC_LLM_SOURCE_DIR", str(tmp_path / name))
        keys.append(source_key())
    assert keys[0] == keys[1] != keys[2]
