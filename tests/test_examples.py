import re
import runpy
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def example(monkeypatch, capsys):
    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_compile_relax(example):
    assert example("compile_relax.py").count("AdrenoMatmul") == 2


@pytest.mark.parametrize(("target", "tolerance"), [("adreno", 4e-3), ("cuda", 1e-3)])
def test_run_one_kernel(example, target, tolerance):
    assert float(example("run_one_kernel.py", target).split()[-1]) <= tolerance


def test_sm_utilization_is_90_percent_with_enough_iterations(example, tmp_path):
    printed = example("sm_utilization.py", str(tmp_path / "plot.png"))
    least = [int(percent) for percent in re.findall(r"least is (\d+)%", printed)]
    assert len(least) == 8 and min(least) >= 90
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_train_embedding(example):
    losses = [float(line.split()[-1]) for line in example("train_embedding.py").splitlines()]
    assert losses == sorted(losses, reverse=True) and losses[-1] < losses[0] / 4
