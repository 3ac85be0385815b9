from tests.cli.running import report_of, run
from tests.workloads.tiny_models import CONFIG, write_json


def test_a_model_needs_its_config_alone(capfd, tmp_path):
    write_json(tmp_path / "config.json", {**CONFIG, "num_hidden_layers": 1})
    report = report_of(capfd, "explain", tmp_path, "--quantization", "Q4F16_0")
    functions = {entry.pop("function"): entry for entry in report["functions"]}
    assert (report["quantization"], report["functions_taken"]) == ("q4f16_0", 10)
    down = functions["prefill_down_proj"]
    assert (down["rule"], down["shape"]) == ("AdrenoMatmul", "M=seq_len N=128 K=256")
    assert down["format"].startswith("int4 KN")
    assert functions["decode_down_proj"]["rule"] == "AdrenoMatmul"
    assert all(entry["reason"] for entry in functions.values())


def test_a_shape_reads_as_a_table(capfd):
    status, out, _ = run(capfd, "explain", "--shape", "16x64x128")
    header, _, row, _, total = out.splitlines()
    assert status == 0 and header.split() == ["function", "shape", "format", "rule", "reason"]
    assert "N=64 K=128" in row and "AdrenoMatmul" in row
    assert total == "The rules take 1 of 1 functions."


def test_a_target_without_a_rule_and_the_off_switch_give_their_reasons(capfd, monkeypatch):
    (entry,) = report_of(capfd, "explain", "--shape", "16,64,128", "--target", "opencl")[
        "functions"
    ]
    assert entry["rule"] is None and "adreno key" in entry["reason"]
    monkeypatch.setenv("DLIGHT_EXT", "off")
    (entry,) = report_of(capfd, "explain", "--shape", "16,64,128")["functions"]
    assert entry["rule"] is None and "switched off" in entry["reason"]
