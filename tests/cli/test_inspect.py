import pytest

from dlight_ext.cli.main import main
from dlight_ext.environment import nvidia_driver
from dlight_ext.errors import DeviceError
from dlight_ext.measure.inspect import report as inspect
from tests.cli.running import refusal_of, report_of, run
from tests.devices.cuda_kernels import needs_emulator

COMMAND = ("inspect", "--target", "cuda:sm_90", "--shape", "2,256,512")


@pytest.fixture
def stock_alone(monkeypatch):
    """Both sides are then stock's small-batch kernels, which are quick to build."""
    monkeypatch.setenv("DLIGHT_EXT", "off")


def test_a_figure_that_only_one_side_has_is_shown(capfd, monkeypatch):
    report = report_of(capfd, *COMMAND)
    report["stock"]["cache_lines"], report["dlight_ext"]["cache_lines"] = 520, None
    monkeypatch.setattr("dlight_ext.cli.inspect.inspect_shape", lambda *_: report)
    assert main(list(COMMAND)) == 0
    (row,) = (it for it in capfd.readouterr().out.splitlines() if it.startswith("cache lines"))
    assert row.split()[-2:] == ["520", "-"]


def test_json_has_both_sides_figures(capfd):
    report = report_of(capfd, *COMMAND, "--sms", "46")
    assert (report["sm_count"], report["options"]["sm_count"]) == (46, None)
    assert (report["shape"], report["quantization"]) == ([2, 256, 512], "q4f16_1")
    for side in ("stock", "dlight_ext"):
        figures = report[side]
        assert 1 < figures["instructions_per_weight"] < 100
        assert 16 <= figures["registers"] <= 255
        assert figures["spill_bytes"] == 0
        assert 0 < figures["sm_utilization"] <= 1
        assert figures["bytes_moved"] >= figures["minimum_bytes"]
        assert figures["bytes_moved"] - figures["bytes_loaded"] == 2 * 256 * 2
        assert figures["macs_per_load"] > 1
    assert report["stock"]["rule"] is None


def test_the_table_says_that_it_is_no_speed(capfd, stock_alone):
    report = report_of(capfd, *COMMAND)
    status, out, _ = run(capfd, *COMMAND)
    (line,) = (line for line in out.splitlines() if "per weight, hot loop" in line)
    expected = [
        f"{report[side]['instructions_per_weight']:.2f}" for side in ("stock", "dlight_ext")
    ]
    assert (status, line.split()[-2:]) == (0, expected)
    assert "not a GPU's speed" in out


def test_a_machine_with_a_driver_gets_the_same_report(capfd, monkeypatch, stock_alone):
    monkeypatch.setenv("DLIGHT_EXT_SM_COUNT", "132")
    expected = report_of(capfd, *COMMAND)
    monkeypatch.setattr(nvidia_driver, "is_real", lambda: True)
    assert report_of(capfd, *COMMAND) == expected


@needs_emulator
@pytest.mark.parametrize(("broken", "expected_status"), [("stock", 0), ("dlight_ext", 1)])
def test_a_side_that_cannot_run_leaves_the_other(capfd, monkeypatch, broken, expected_status):
    working = inspect.inspect_linear

    def inspect_linear(*arguments, **options):
        if options["enabled"] == (broken == "dlight_ext"):
            raise DeviceError("too much shared memory")
        return working(*arguments, enabled=False)

    monkeypatch.setattr(inspect, "inspect_linear", inspect_linear)
    status, out, err = run(capfd, *COMMAND)
    assert status == expected_status
    assert f"dlight-ext: {broken}: too much shared memory" in err
    (line,) = (line for line in out.splitlines() if line.startswith("registers"))
    assert sorted(cell.isdecimal() for cell in line.split()[1:]) == [False, True]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--target", "metal", "--shape", "1,64,64"], "pass --target adreno, cuda"),
        (["--target", "cuda"], "--shape"),
        (["--target", "adreno", "--shape", "1,64,64", "--sms", "4"], "--sms goes with"),
        (["--target", "cuda", "--shape", "1,64,64", "--sms", "5000"], "from 1 to 4096"),
        (["--target", "cuda", "--shape", "0,64,64"], "not a whole number"),
        (["--target", "cuda", "--shape", "1,64,64", "--quantization", "q9"], "q9"),
    ],
)
def test_bad_input_is_one_line(capfd, arguments, cause):
    assert cause in refusal_of(capfd, "inspect", *arguments)
