import json
import re
import sys

import pytest

from dlight_ext.cli.main import main
from dlight_ext.installation import checks as installation
from tests.rpc_server import rpc_server


def doctor(capsys):
    status = main(["doctor", "--json"])
    report = json.loads(capsys.readouterr().out)
    assert report["ok"] == (status == 0)
    return status, {check["name"]: (check["status"], check["detail"]) for check in report["checks"]}


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder of packages that hides the real ones."""
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path


@pytest.fixture
def no_trials(monkeypatch):
    monkeypatch.setattr(installation, "_trials", lambda _: [])


def add_wheel(site, name, files=(), requires=()):
    info = site / f"{name.replace('-', '_')}-1.0.dist-info"
    info.mkdir()
    lines = [f"Name: {name}", "Version: 1.0", *(f"Requires-Dist: {line}" for line in requires)]
    (info / "METADATA").write_text("\n".join(lines))
    (info / "RECORD").write_text("".join(f"{file},,\n" for file in files))


def test_this_installation_is_healthy(capsys, monkeypatch):
    monkeypatch.setenv("DLIGHT_EXT_SM_COUNT", "1")
    status, checks = doctor(capsys)
    assert status == 0, checks
    assert checks["TVM hook"] == checks["MLC-LLM hook"] == ("ok", "active")
    assert "enabled=on" in checks["options"][1] and "sm_count=1" in checks["options"][1]
    assert checks["OpenCL device"][0] == "ok" and re.search(
        r"driver \d", checks["OpenCL device"][1]
    )


def test_a_phone_is_asked_for_its_driver(capsys):
    with rpc_server() as remote:
        assert main(["doctor", "--rpc", str(remote)]) == 0
    assert re.search(rf"phone +ok .*RPC {remote}.*driver ", capsys.readouterr().out)


def test_records_that_a_build_would_refuse_are_a_problem(capsys, monkeypatch, tmp_path, no_trials):
    (tmp_path / "records.json").write_text("{}")
    monkeypatch.setenv("DLIGHT_EXT_RECORDS", str(tmp_path / "records.json"))
    status, checks = doctor(capsys)
    assert status == 1 and "is not a records file" in checks["options"][1]


def test_inactive_hooks_and_a_missing_extra_are_told_apart(capsys, monkeypatch, site):
    (site / "pyopencl.py").write_text("raise ImportError('not here')")
    (site / "sitecustomize.py").write_text(
        "import dlight_ext.pipeline.autoload as entry\nentry.autoload = lambda: None"
    )
    status, checks = doctor(capsys)
    assert status == 1
    assert checks["TVM hook"][0] == checks["MLC-LLM hook"][0] == "problem"
    assert checks["OpenCL device"][0] == "absent" and "cpu-opencl" in checks["OpenCL device"][1]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("raise OSError('undefined symbol: x')", "OSError: undefined symbol: x"),
        ("import os; os.kill(os.getpid(), 9)", "Python was killed by signal 9"),
    ],
)
def test_it_survives_a_tvm_that_cannot_be_imported(capsys, monkeypatch, site, source, cause):
    (site / "tvm.py").write_text(source)
    monkeypatch.setitem(sys.modules, "tvm", None)
    status, checks = doctor(capsys)
    assert status == 1
    assert checks["TVM"][0] == "problem" and f"`import tvm` fails: {cause}" in checks["TVM"][1]
    assert checks["entry point"][0] == "ok"


def test_two_wheels_that_own_tvm_clash_and_a_placeholder_does_not(capsys, site, no_trials):
    add_wheel(site, "apache-tvm", ["tvm/__init__.py"])
    add_wheel(site, "mlc-ai", ["mlc_ai/__init__.py"])
    assert doctor(capsys)[1]["tvm package"][0] == "ok"
    add_wheel(site, "mlc-ai-nightly-cpu", ["tvm/__init__.py"])
    status, checks = doctor(capsys)
    assert status == 1
    assert "apache-tvm 1.0 and mlc-ai-nightly-cpu 1.0 overwrite" in checks["tvm package"][1]


def test_extras_name_what_they_lack(capsys, site, no_trials):
    requires = ["numpy; extra == 'here'", 'numpy; extra == "gone"', 'not-there>=1; extra == "gone"']
    add_wheel(site, "dlight-ext", requires=requires)
    _, checks = doctor(capsys)
    assert checks["here extra"] == ("ok", "installed")
    assert checks["gone extra"] == ("absent", 'lacks not-there: pip install "dlight-ext[gone]"')


@pytest.mark.parametrize("variable", ["DLIGHT_EXT_STRICT", "MLC_LLM_SOURCE_DIR"])
def test_a_bad_variable_is_a_problem_in_the_table(capsys, monkeypatch, no_trials, variable):
    monkeypatch.setenv(variable, "nonsense")
    assert main(["doctor"]) == 1
    (line,) = [line for line in capsys.readouterr().out.splitlines() if "  problem  " in line]
    assert f"{variable}='nonsense'" in line
