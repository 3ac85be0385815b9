"""`bench` on CUDA, which without a GPU checks results and reports no speed."""

import pytest

from dlight_ext.devices import open_device
from dlight_ext.targets import parse_target
from tests.cli.running import refusal_of, report_of

SIDES = ("stock", "dlight_ext")


@pytest.fixture(autouse=True)
def emulated():
    if not open_device(parse_target("cuda")).is_stand_in:
        pytest.skip("this machine has a GPU")


@pytest.mark.parametrize("quantization", ["q4bf16_1", "q4f16_nvfp4"])
def test_shapes_are_checked_and_not_timed(capfd, quantization):
    arguments = ("--target", "cuda", "--quantization", quantization, "--shape", "3,40,128")
    report = report_of(capfd, "bench", *arguments)
    (shape,) = report["shapes"]
    assert "emulator" in report["device"] and not report["timed"] and shape["speedup"] is None
    for side in SIDES:
        assert shape[side]["seconds"] is None and 0 < shape[side]["error"] < 0.02


def test_there_is_nothing_to_plot(capfd, tmp_path):
    arguments = ("--target", "cuda", "--shape", "1,8,32", "--plot", tmp_path / "plot.png")
    assert "reports no speed" in refusal_of(capfd, "bench", *arguments)
