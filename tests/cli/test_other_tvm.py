"""On another TVM release each command says so in one line, and the rest of the tool still works."""

import json
import os
import subprocess
import sys

import pytest

from dlight_ext import __version__

# It has none of the names that the rules import, and loads its plugins as TVM does.
OTHER_TVM = """
import sys
__version__ = "0.28.0"
sys.modules["tvm.relax"] = sys.modules[__name__]
from dlight_ext.pipeline.autoload import autoload
autoload()
"""
MESSAGE = "dlight_ext supports TVM 0.27, not 0.28.0: stock Dlight schedules everything"


@pytest.fixture
def command(tmp_path):
    (tmp_path / "tvm.py").write_text(OTHER_TVM)
    path = os.pathsep.join([str(tmp_path), *filter(None, sys.path)])
    return lambda line: subprocess.run(
        [sys.executable, "-m", "dlight_ext.cli", *line.split()],
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize(
    "line",
    [
        *("bench", "bench --target tpu", "inspect --shape 1,8,32", "explain"),
        *("verify", "tune", "coverage", "mlc compile"),
    ],
)
def test_a_command_names_the_release(command, line):
    done = command(line)
    assert (done.returncode, done.stdout, done.stderr) == (1, "", f"dlight-ext: {MESSAGE}\n")


@pytest.mark.parametrize(
    ("line", "part"),
    [("--help", "doctor"), ("tune --help", "--budget"), ("--version", __version__)],
)
def test_help_needs_no_tvm(command, line, part):
    done = command(line)
    assert (done.returncode, done.stderr) == (0, "") and part in done.stdout


def test_doctor_reports_it_among_its_checks(command):
    done = command("doctor --json")
    problems = [
        it["detail"] for it in json.loads(done.stdout)["checks"] if it["status"] == "problem"
    ]
    assert done.returncode == 1 and any(MESSAGE in problem for problem in problems)
