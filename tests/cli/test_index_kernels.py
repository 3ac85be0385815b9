"""`--kernel` in bench, inspect and explain."""

import json
import subprocess

import pytest

from dlight_ext.devices import emulator
from tests.cli.running import refusal_of, report_of, run
from tests.devices.cuda_kernels import needs_emulator

SHAPE = ("--shape", "70,20,64")


@pytest.mark.parametrize(
    ("target", "kernel", "rule"),
    [
        ("adreno", "take", "Gather"),
        ("cuda", "take", "Gather"),
        ("adreno", "take_backward", "ScatterAdd"),
    ],
)
def test_bench_checks_both_sides(capfd, monkeypatch, target, kernel, rule):
    monkeypatch.setenv("DLIGHT_EXT_SCATTER", "cached")
    options = ("--target", target, "--kernel", kernel, "--repeats", 1)
    report = report_of(capfd, "bench", *options, *SHAPE)
    (shape,) = report["shapes"]
    assert (report["kernel"], shape["rule"]) == (kernel, rule)
    assert shape["dlight_ext"]["error"] < 2e-3
    if kernel == "take":
        assert shape["stock"]["error"] == shape["dlight_ext"]["error"]
    else:
        assert shape["stock"]["failure"] and shape["stock"]["seconds"] is None


@needs_emulator
def test_the_exported_folder_runs_every_strategy(capfd, tmp_path):
    options = ("--target", "cuda:sm_80", "--kernel", "scatter_add", "--export", tmp_path / "kit")
    report_of(capfd, "bench", *options, *SHAPE)
    command, environment = emulator.python_command(80, 108)
    subprocess.run([*command, tmp_path / "kit/run.py", "--quiet"], env=environment, check=True)
    (shape,) = json.loads((tmp_path / "kit/results.json").read_text())["shapes"]
    assert list(shape["others"]) == ["direct", "cached", "sorted"]
    for side in (shape["stock"], shape["dlight_ext"], *shape["others"].values()):
        assert side["failure"] is None and 0 < side["error"] < 3e-3


@pytest.mark.parametrize(
    ("kernel", "quantization", "strategy"),
    [
        ("take", "q0f16", "auto"),
        ("take", "q4f16_1", "auto"),
        *(("take_backward", "q4f16_1", strategy) for strategy in ("direct", "cached", "sorted")),
    ],
)
def test_nothing_spills(capfd, monkeypatch, kernel, quantization, strategy):
    monkeypatch.setenv("DLIGHT_EXT_SCATTER", strategy)
    options = ("--target", "cuda", "--kernel", kernel, "--quantization", quantization)
    report = report_of(capfd, "inspect", *options, "--shape", "300,20,1024")
    ours, stock = report["dlight_ext"], report["stock"]
    assert ours["rule"] and (ours["spill_bytes"], ours["stack_bytes"]) == (0, 0)
    assert (ours["atomics"] > 0) == (strategy in ("direct", "cached"))
    if kernel == "take":
        assert ours["all_instructions_per_weight"] < stock["all_instructions_per_weight"] / 3
    else:
        assert list(stock) == ["error"]


def test_the_text_of_inspect_and_explain(capfd):
    status, out, _ = run(capfd, "inspect", "--target", "cuda", "--kernel", "take", *SHAPE)
    assert status == 0 and "instructions per element" in out and "Gather" in out
    status, out, _ = run(capfd, "explain", "--kernel", "take_backward", *SHAPE)
    assert status == 0 and "cached below 1,000,000 indices, then sorted" in out


def test_a_kernel_needs_a_shape(capfd):
    assert "needs --shape" in refusal_of(capfd, "bench", "--kernel", "take")
