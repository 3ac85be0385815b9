"""A whole model's exported folder, moved elsewhere and run on the emulator."""

import gzip
import json
import shutil
import statistics

import pytest

from dlight_ext.cli.bench_text import format_report
from dlight_ext.cli.main import main
from dlight_ext.cli.subject import open_model
from dlight_ext.measure.bench.export_model import usual_plan
from dlight_ext.measure.models import Model
from dlight_ext.measure.sides import SIDES, BuildError
from dlight_ext.targets import parse_target
from tests.harness import routes_for
from tests.measure import bare_python, pretend_gpu
from tests.measure.exported import rewrite, run
from tests.mlc import architectures
from tests.mlc_llm_support import needs_mlc_llm
from tests.model_builds import quick_model_builds, without_unused_attention
from tests.workloads.tiny_models import CONFIG, write_json

OURS = "libraries/dlight_ext_sm_80.so.gz"
SHORT = ("--target=cuda:sm_80", "--prompt-tokens=20,18", "--decode-tokens=1", "--repeats=2")


def export(model, folder, *arguments):
    return main(["bench", str(model), "--export", str(folder), *SHORT, *arguments])


def spoil(kit, old, new):
    library = gzip.decompress((kit / OURS).read_bytes())
    rewrite(kit, OURS, gzip.compress(library.replace(old, new), compresslevel=1))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """A config alone. Its tests share a cache, so that it is compiled once."""
    folder = tmp_path_factory.mktemp("model")
    write_json(folder / "config.json", CONFIG | {"num_hidden_layers": 1, "intermediate_size": 128})
    with pytest.MonkeyPatch.context() as patch, routes_for([18, 20]):
        quick_model_builds(patch, tmp_path_factory.mktemp("cache"))
        without_unused_attention(patch)
        yield folder


@pytest.fixture
def kit(model, tmp_path):
    assert export(model, tmp_path / "kit") == 0
    return shutil.move(tmp_path / "kit", tmp_path / "on a GPU's machine")


def test_a_bare_python_compares_both_libraries_at_each_length(kit):
    done, report = run(kit, bare_python.__file__, kit / "run.py", arch=86)
    assert done.returncode == 0 and "Logits:  agree" in done.stdout, done.stderr
    assert report["random_weights"] and not report["timed"] and report["stopped"] is None
    differences = report["logits"]["difference_by_tokens"]
    assert list(differences) == ["18", "20"] and all(0 < it < 0.01 for it in differences.values())
    assert report["logits"]["positions"] == 4 and report["dlight_ext"]["functions_taken"] > 8
    assert all(report[side]["prefill_tok_s"] is None for side in SIDES)


def test_a_wrong_library_is_caught_and_both_sides_are_still_timed(kit):
    """The emulator runs the PTX in the library, where RoPE now has cosines for its sines."""
    spoil(kit, b"sin.approx", b"cos.approx")
    done, report = run(kit, pretend_gpu.__file__, kit, "--prompt-tokens=19")
    assert done.returncode == 1 and "the two sides' logits disagree" in done.stderr
    assert report["logits"]["difference"] > 0.25 and report["timed"]
    for phase in ("prefill", "decode"):
        runs = [report[side][f"{phase}_runs_by_tokens"]["19"] for side in SIDES]
        stock, ours = map(statistics.median, runs)
        assert [*map(len, runs)] == [2, 2] and report["speedup"][phase] == ours / stock
    for text in (done.stdout, format_report(report)):
        assert all(it in text for it in ("prefill, 19 tokens", "after 19 tokens", "DISAGREE"))


def test_a_side_that_faults_leaves_the_other_its_speeds(kit):
    """Each index of a block is far beyond the grid."""
    spoil(kit, b" %ctaid.x", b" 12345678")
    done, report = run(kit, pretend_gpu.__file__, kit, "--prompt-tokens=18")
    assert done.returncode == 1 and "run.py: dlight_ext, at 18 tokens: " in done.stderr
    assert report["stock"]["prefill_tok_s"] > 0 and report["stock"]["failures_by_tokens"] == {}
    assert report["dlight_ext"]["prefill_tok_s"] is report["logits"] is None
    assert "not compared" in format_report(report)


def test_a_side_that_does_not_build_is_reported(model, tmp_path, monkeypatch, capfd):
    library, broken = Model.library, {"stock"}

    def build(self, device, side):
        if side in broken:
            raise BuildError(f"the {side} build failed")
        return library(self, device, side)

    monkeypatch.setattr(Model, "library", build)
    assert export(model, tmp_path / "one", "--prompt-tokens=18") == 0
    done, report = run(tmp_path / "one")
    assert done.returncode == 1 and report["dlight_ext"]["failures_by_tokens"] == {}
    assert report["stock"]["failures_by_tokens"] == {"18": "the stock build failed"}
    broken.add("dlight_ext")
    assert export(model, tmp_path / "none") == 1 and not (tmp_path / "none").exists()


def test_what_cannot_run_is_refused_before_any_side_does(kit):
    done, report = run(kit, kit / "run.py", "--prompt-tokens=256")
    assert (done.returncode, report) == (2, None) and "longest prompt is 255" in done.stderr
    manifest = json.loads((kit / "manifest.json").read_text())
    manifest["model"]["weights"]["model.norm.weight"]["shape"] = [10**10]
    (kit / "manifest.json").write_text(json.dumps(manifest))
    done, report = run(kit)
    assert (done.returncode, report) == (1, None) and "the weights need 20.0 GB" in done.stderr


@pytest.mark.parametrize(
    ("context", "lengths"), [(8192, {128, 512, 2048}), (2048, {128, 512, 2032}), (100, {84})]
)
def test_the_usual_prompts_fit_the_context(tmp_path, context, lengths):
    write_json(tmp_path / "config.json", CONFIG | {"max_position_embeddings": context})
    model = open_model(str(tmp_path), parse_target("cuda:sm_80"))
    assert set(usual_plan(model, None).prompt_tokens) == lengths


@needs_mlc_llm
@pytest.mark.parametrize(("name", "is_converted"), [("qwen3", False), ("mixtral", True)])
def test_mlc_llm_s_libraries_run_with_their_cuda_graphs(tmp_path, name, is_converted):
    written = architectures.write_model(tmp_path / "model", name) / "mlc-chat-config.json"
    settings = json.loads(written.read_text())
    if is_converted:
        write_json(written, settings | {"vocab_size": architectures.WORDS})
    else:
        write_json(written.with_name("config.json"), settings["model_config"])
        written.unlink()
    kit = tmp_path / "kit"
    assert export(written.parent, kit, "--prompt-tokens=70", "--decode-tokens=3") == 0
    assert b"cuda_graph.run_or_capture" in gzip.decompress((kit / OURS).read_bytes())
    done, report = run(kit, bare_python.__file__, kit / "run.py")
    assert done.returncode == 0 and 0 < report["logits"]["difference"] < 0.02, done.stderr
