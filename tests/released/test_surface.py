"""What the released docs show keeps working, and what the releases stored opens whole."""

import dataclasses
import inspect
import json
import pkgutil
import re
import shutil
from pathlib import Path

import pytest

import dlight_ext
from dlight_ext.cli.main import main
from dlight_ext.installation import checks
from dlight_ext.records import add_entries, read_entries
from tests.cli.running import report_of
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import linear

LINES = Path(__file__).with_name("surface.txt").read_text().splitlines()
RECORDS = sorted(Path(__file__).parent.glob("records_*.json"))
NAMES = [line for line in LINES if line.startswith("dlight_ext.")]
FLAGS = [line.split()[1:] for line in LINES if line.startswith("dlight-ext ")]
KEYS = [line.split()[::2] for line in LINES if " --json ." in line]
SMALLEST_RUNS = {
    "bench": ("--shape", "1,8,32", "--repeats", 1),
    "doctor": (),
    "explain": ("--shape", "1,8,32"),
    "inspect": ("--shape", "1,64,256", "--target", "cuda"),
    "verify": ("--shape", "1,4,8", "--kernel", "take", "--quantization", "q0f16"),
}


def exists(line):
    name, parameter = re.fullmatch(r"([\w.]+)(?:\((\w+)\))?", line).groups()
    home, _, last = name.rpartition(".")
    owner = pkgutil.resolve_name(home)
    if dataclasses.is_dataclass(owner):
        return last in [field.name for field in dataclasses.fields(owner)]
    if not hasattr(owner, last):
        return False
    return parameter is None or parameter in inspect.signature(getattr(owner, last)).parameters


def keys_of(value, prefix=""):
    """The paths of all keys. A list's items share their list's path."""
    for item in value if isinstance(value, list) else ():
        yield from keys_of(item, prefix)
    for key, item in value.items() if isinstance(value, dict) else ():
        yield f"{prefix}.{key}"
        yield from keys_of(item, f"{prefix}.{key}")


def test_every_line_is_of_a_kind_that_is_checked():
    assert len(NAMES) + len(FLAGS) + len(KEYS) == len(LINES)
    assert {command for command, _ in KEYS} == set(SMALLEST_RUNS)


def test_names_and_parameters():
    assert [line for line in NAMES if not exists(line)] == []


@pytest.mark.parametrize("command", sorted({command for command, _ in FLAGS}))
def test_flags(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    offered = re.findall(r"^  (--[\w-]+)", capsys.readouterr().out, re.MULTILINE)
    assert {flag for owner, flag in FLAGS if owner == command} - set(offered) == set()


@pytest.mark.parametrize(
    "command",
    [pytest.param(it, marks=needs_emulator if it == "inspect" else ()) for it in SMALLEST_RUNS],
)
def test_json_keys(capfd, monkeypatch, command):
    monkeypatch.setattr(checks, "_trials", lambda _: [])  # They are slow, and add no keys.
    found = keys_of(report_of(capfd, command, *SMALLEST_RUNS[command]))
    assert {key for owner, key in KEYS if owner == command} - set(found) == set()


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_records_open_whole_and_survive_a_write(path, tmp_path):
    stored, entries = json.loads(path.read_text())["entries"], read_entries(path)
    assert len(entries) == len(stored) == 2
    for entry, written in zip(entries, stored, strict=True):
        assert written.items() <= dataclasses.asdict(entry).items()
    copy = Path(shutil.copy(path, tmp_path))
    add_entries(copy, [dataclasses.replace(entries[0], device="another")])
    assert json.loads(copy.read_text())["entries"][:-1] == stored


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_records_of_other_kernels_are_skipped_with_a_warning(path, caplog):
    func = linear("q4f16_1", 256, 256).prim_func()
    (decision,) = dlight_ext.explain(func, "adreno", records=path)
    assert "tuned" not in decision.reason
    assert "skipping 2 stale entries, measured with 'dlight_ext 0.1, TVM 0.27'" in caplog.text
