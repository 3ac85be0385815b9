"""The commands with a TPU target."""

import pytest

from tests.cli.running import refusal_of, report_of, run
from tests.tpu.support import needs_libtpu
from tests.workloads.tiny_models import write_model

SHAPE = ("--shape", "5,72,96")


def test_explain_gives_a_models_linears_to_kernels_and_the_rest_to_xla(capfd, tmp_path):
    write_model(tmp_path)
    report = report_of(capfd, "explain", tmp_path, "--target", "tpu:v5e")
    assert report["functions_taken"] == 5
    assert all(it["rule"] or it["reason"].startswith("plain XLA") for it in report["functions"])


def test_bench_without_a_tpu_checks_and_claims_no_speed(capfd):
    report = report_of(capfd, "bench", "--target", "tpu", *SHAPE)
    (shape,) = report["shapes"]
    assert "interpreter" in report["device"]
    assert (shape["rule"], shape["speedup"]) == ("PallasWeightOnly", None)
    for side in ("stock", "dlight_ext"):
        assert 0 < shape[side]["error"] < 0.01
        assert shape[side]["seconds"] is None
    assert "Only a TPU is timed" in run(capfd, "bench", "--target", "tpu", *SHAPE)[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("explain", "--target", "tpu:v9", *SHAPE), "tpu:v5e, tpu:v6e, tpu:7x"),
        (("bench", "some/model", "--target", "tpu", *SHAPE), "not both"),
        (("bench", "--target", "tpu", "--prompt", "hi", *SHAPE), "applies to a model"),
        (("bench", "--target", "tpu", "--plot", "a.png"), "--plot does not go"),
        (("inspect", "--target", "tpu", "--shares", *SHAPE), "--shares is for w8a8"),
        (("inspect", "--target", "cuda", "--shares", *SHAPE), "--shares is for TPU"),
    ],
)
def test_refusals(capfd, arguments, message):
    assert message in refusal_of(capfd, *arguments)


def test_inspect_without_libtpu_says_how_to_get_it(capfd, tmp_path, monkeypatch):
    monkeypatch.setenv("DLIGHT_EXT_LIBTPU", str(tmp_path))
    status, _, err = run(capfd, "inspect", "--target", "tpu:v6e", *SHAPE)
    assert status == 1
    assert "pip install libtpu" in err


@needs_libtpu
@pytest.mark.parametrize(("rows", "to_beat"), [(128, 10_266), (1024, 40_797)])
def test_w8a8_executes_fewer_bundles_than_the_references(capfd, monkeypatch, rows, to_beat):
    monkeypatch.setenv("DLIGHT_EXT_ACTIVATIONS", "int8")
    arguments = ("--quantization", "q8bf16_channel", "--shape", f"{rows},4096,4096")
    report = report_of(capfd, "inspect", "--target", "tpu:v6e", *arguments)
    # The matrix unit takes 32 bundles for each row of this layer, whatever else happens.
    assert 32 * rows < report["dlight_ext"]["bundles"] <= min(to_beat, report["stock"]["bundles"])
