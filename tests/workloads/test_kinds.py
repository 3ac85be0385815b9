"""A new kind of kernel is one class and one line."""

import pytest

from dlight_ext.workloads.kinds import KERNELS, Kind
from dlight_ext.workloads.linear import LinearWorkload
from tests.cli.running import refusal_of, run

SHAPE = ("--kernel", "heads", "--shape", "3,64")


class Heads(LinearWorkload):
    @classmethod
    def of(cls, kernel, quantization, shape, target):
        _, width, heads, size = shape
        return cls(quantization, heads * size, width)


@pytest.fixture(autouse=True)
def kind(monkeypatch):
    flags = {"--heads": "HEADS,SIZE"}
    heads = Kind(f"{__name__}:Heads", "TOKENS,WIDTH", "a projection", flags)
    monkeypatch.setitem(KERNELS, "heads", heads)


def test_it_is_explained_and_measured(capfd, tmp_path):
    assert "N=16 K=64" in run(capfd, "explain", *SHAPE, "--heads", "2x8")[1]
    status, out, _ = run(capfd, "bench", *SHAPE, "--heads", "2,8", "--plot", tmp_path / "a.svg")
    assert status == 0 and "TOKENS,WIDTH,HEADS,SIZE" in out and "3,64,2,8" in out
    assert "HEADS=2" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize("command", ["inspect", "bench", "verify", "tune"])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (SHAPE, "--kernel heads needs --heads HEADS,SIZE"),
        ((*SHAPE, "--heads", "2,8,1"), "--heads 2,8,1 is not HEADS,SIZE"),
        ((*SHAPE, "--heads", "2,8", "--shape", "1,2,3"), "--shape 1,2,3 is not TOKENS,WIDTH"),
        (("--shape", "1,8,32", "--heads", "2,8"), "--heads does not go with --kernel linear"),
    ],
)
def test_its_sizes_are_checked(capfd, command, arguments, cause):
    assert cause in refusal_of(capfd, command, *arguments)
