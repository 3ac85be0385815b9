"""The exported folder, moved elsewhere and run on the emulator."""

import ast
import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from dlight_ext.cli.bench_text import format_report
from dlight_ext.cli.main import main
from dlight_ext.devices import emulator
from dlight_ext.measure.kit.results import sides_of
from tests.measure import pretend_gpu

SHAPES = [(1, 40, 128), (20, 40, 128)]


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    shapes = [f"--shape={m},{n},{k}" for m, n, k in SHAPES]
    assert main(["bench", "--export", str(folder), *shapes, "--repeats", "2"]) == 0
    return folder


@pytest.fixture
def kit(exported, tmp_path):
    return shutil.copytree(exported, tmp_path / "on a GPU's machine")


def run(kit, *script, arch=80):
    """The finished process and its report. No compiler is on its PATH."""
    command, environment = emulator.python_command(arch, 4)
    done = subprocess.run(
        [*command, *(script or [kit / "run.py"])],
        env={**environment, "PATH": ""},
        capture_output=True,
        text=True,
    )
    path = kit / "results.json"
    return done, json.loads(path.read_text()) if path.exists() else None


@pytest.mark.parametrize(("arch", "built_for"), [(86, "sm_80"), (90, "sm_90")])
def test_the_emulator_checks_every_side_and_times_none(kit, arch, built_for):
    done, report = run(kit, arch=arch)
    assert done.returncode == 0, done.stderr
    assert built_for in report["target"] and report["stopped"] is None
    assert report["stand_in"] and not report["timed"] and report["copy_gb_s"] is None
    assert [(s["m"], s["n"], s["k"]) for s in report["shapes"]] == SHAPES
    for shape in report["shapes"]:
        assert shape["speedup"] is None
        for side in sides_of(shape).values():
            assert 0 < side["error"] < 5e-3 and side["failure"] is None
            assert side["seconds"] is side["bandwidth_share"] is None


def test_times_come_from_events_on_buffers_that_outgrow_l2(kit):
    done, report = run(kit, pretend_gpu.__file__, kit, "--quiet")
    assert done.returncode == 0, done.stderr
    assert report["timed"] and report["copy_gb_s"] == pytest.approx(2)
    sides = sides_of(report["shapes"][0])
    stock, cublas = sides["stock"], sides["cublas_fp16"]
    assert stock["runs_seconds"] == pytest.approx([1e-6] * 2)
    moved = 40 * 128 // 2 + 40 * 4 * 2 + 128 * 2 + 40 * 2
    assert stock["bandwidth_share"] == pytest.approx(moved / 1e-6 / 2e9)
    assert stock["rotated_bytes"] > 4 * pretend_gpu.L2_BYTES
    assert stock["rotated_bytes"] in map(json.loads, done.stdout.splitlines())
    assert cublas["seconds"] == pytest.approx(3e-6) and 0 < cublas["error"] < 1e-3
    assert sides_of(report["shapes"][1])["cublas_fp16"]["error"] < 1e-3
    row = next(line for line in format_report(report).splitlines() if "cublas_fp16" in line)
    assert row.split()[3:6] == ["3.00", "(3.00-3.00)", "0.33x"] and row.endswith("%")


def test_one_wrong_output_is_not_timed_and_fails_the_run(kit):
    manifest = json.loads((kit / "manifest.json").read_text())
    name = manifest["builds"][0]["shapes"][0]["operands"]["q4f16_1"][-1]["sample"]
    expected = np.fromfile(kit / name, np.float32)
    expected[-1] += 1  # in a row that only the second shape has
    expected.tofile(kit / name)
    manifest["sha256"][name] = hashlib.sha256(expected.tobytes()).hexdigest()
    (kit / "manifest.json").write_text(json.dumps(manifest))
    done, report = run(kit, pretend_gpu.__file__, kit)
    assert done.returncode == 1 and "20,40,128: the dlight_ext result is wrong" in done.stderr
    assert [bool(shape["dlight_ext"]["seconds"]) for shape in report["shapes"]] == [True, False]


def test_another_gpu_or_a_damaged_copy_gets_one_line(kit):
    done, report = run(kit, arch=75)
    assert (done.returncode, report) == (1, None)
    assert done.stderr.endswith("sm_80 and sm_90, not this GPU: use --target cuda:sm_75\n")
    library = next((kit / "libraries").iterdir())
    library.write_bytes(library.read_bytes()[:5000])
    done, _ = run(kit)
    assert done.stderr == f"run.py: libraries/{library.name} is damaged: copy the folder again\n"


def test_the_folder_is_small_and_needs_only_the_standard_library(exported):
    assert sum(path.stat().st_size for path in exported.rglob("*")) < 60e6
    imported = set()
    for path in Path(exported).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(), feature_version=(3, 10))):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                imported.add(node.module)
    assert {name.partition(".")[0] for name in imported} - sys.stdlib_module_names == {"kit"}
