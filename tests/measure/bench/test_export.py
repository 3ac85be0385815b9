"""The exported folder, moved elsewhere and run on the emulator."""

import ast
import functools
import json
import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from dlight_ext.cli import bench
from dlight_ext.cli.bench_text import format_report
from dlight_ext.cli.main import main
from dlight_ext.measure.kit.results import sides_of
from dlight_ext.options import configure
from dlight_ext.records import read_entries
from dlight_ext.workloads.kinds import KERNELS, Workload
from dlight_ext.workloads.linear import LinearWorkload
from tests.harness import routes_for
from tests.measure import pretend_gpu
from tests.measure.exported import rewrite, run

SHAPES = [(1, 40, 128), (20, 40, 128)]


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    shapes = [f"--shape={m},{n},{k}" for m, n, k in SHAPES]
    assert (
        main(["bench", "--export", str(folder), *shapes, "--repeats=2", "--target=cuda:sm_80"]) == 0
    )
    return folder


@pytest.fixture
def kit(exported, tmp_path):
    return shutil.copytree(exported, tmp_path / "on a GPU's machine")


def test_the_emulator_checks_every_side_and_times_none(kit):
    done, report = run(kit, arch=86)
    assert done.returncode == 0, done.stderr
    assert "sm_80" in report["target"] and report["stopped"] is None
    assert report["stand_in"] and not report["timed"] and report["copy_gb_s"] is None
    assert [(s["m"], s["n"], s["k"]) for s in report["shapes"]] == SHAPES
    assert {"stream_k_off", "stream_k_on"} <= report["shapes"][1]["others"].keys()
    for shape in report["shapes"]:
        assert len(shape["others"].keys() - {"stream_k_off", "stream_k_on"}) > 1, "the candidates"
        assert shape["speedup"] is None and shape["rule"] == "CudaMatmul"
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

    assert main(["tune", "--import", str(kit), "--records", str(kit / "records.json")]) == 0
    for entry, shape in zip(read_entries(kit / "records.json"), report["shapes"], strict=True):
        assert (entry.rows, entry.target, entry.device) == (
            shape["m"],
            "cuda:sm_80",
            report["device"],
        )
        candidates = shape["others"].keys() - {"cublas_fp16", "stream_k_off", "stream_k_on"}
        assert entry.seconds.keys() == {"stock", *candidates}
        assert entry.seconds[entry.best] == pytest.approx(min(entry.seconds.values()))


def test_one_wrong_output_is_not_timed_and_fails_the_run(kit):
    manifest = json.loads((kit / "manifest.json").read_text())
    name = manifest["builds"][0]["shapes"][0]["operands"]["q4f16_1"][-1]["sample"]
    expected = np.fromfile(kit / name, np.float32)
    expected[-1] += 1  # in a row that only the second shape has
    rewrite(kit, name, expected.tobytes())
    done, report = run(kit, pretend_gpu.__file__, kit)
    assert done.returncode == 1 and "20,40,128: the dlight_ext result is wrong" in done.stderr
    assert [bool(shape["dlight_ext"]["seconds"]) for shape in report["shapes"]] == [True, False]


def test_a_kernel_that_fails_leaves_the_other_sides_their_results(kit):
    manifest = json.loads((kit / "manifest.json").read_text())
    manifest["builds"][0]["shapes"][0]["sides"]["stock"]["operands"] = "q0f16"
    (kit / "manifest.json").write_text(json.dumps(manifest))
    done, report = run(kit)
    first = report["shapes"][0]
    assert done.returncode == 0 and first["dlight_ext"]["error"] < 5e-3
    assert re.fullmatch(
        "the stock kernel failed: Expected 4 arguments.*", first["stock"]["failure"]
    )


def test_a_fault_that_ends_the_context_costs_one_side_only(kit, monkeypatch):
    monkeypatch.setenv("FAULTY", "stream_k_on")
    done, report = run(kit, pretend_gpu.__file__, kit)
    assert done.returncode == 0 and report["stopped"] is None, done.stderr
    sides = [(name, it) for shape in report["shapes"] for name, it in sides_of(shape).items()]
    assert [name for name, it in sides if not it["seconds"]] == ["stream_k_on"]
    assert len(report["shapes"]) == len(SHAPES)


def test_a_take_s_bandwidth_is_of_the_rows_that_it_reads(tmp_path):
    shape = ["--kernel=take", "--quantization=q0f16", "--shape=1,1000,64", "--target=cuda:sm_80"]
    assert main(["bench", "--export", str(tmp_path), *shape, "--repeats=1"]) == 0
    _, report = run(tmp_path, pretend_gpu.__file__, tmp_path)
    moved = 2 * 64 * 2 + 4
    assert report["shapes"][0]["dlight_ext"]["bandwidth_share"] == pytest.approx(moved / 1e-6 / 2e9)


def only_ours_and_cublas(monkeypatch):
    """Stock's matmul and our other candidates take long to build."""
    monkeypatch.setattr(Workload, "lacks_stock", "left out")
    monkeypatch.setattr(LinearWorkload, "variants", Workload.variants)
    monkeypatch.setattr(bench, "export", functools.partial(bench.export, candidates=False))


@pytest.mark.parametrize("kernel", ["float8", "float8_blocks"])
def test_float8_is_timed_beside_cublas(tmp_path, monkeypatch, kernel):
    only_ours_and_cublas(monkeypatch)
    shape = [f"--kernel={kernel}", "--shape=20,40,144", "--target=cuda:sm_89"]
    with routes_for([20]):
        assert main(["bench", "--export", str(tmp_path), *shape, "--repeats=1"]) == 0
    done, report = run(tmp_path, pretend_gpu.__file__, tmp_path, arch=89)
    assert done.returncode == 0, done.stderr
    assert "float8 tensor-core GEMM" in report["shapes"][0]["reason"]
    for side in map(sides_of(report["shapes"][0]).get, ("dlight_ext", "cublas_fp16")):
        assert side["seconds"] and 0 < side["error"] < 5e-3


def test_the_int8_gemm_is_timed_where_it_would_serve(tmp_path, monkeypatch):
    only_ours_and_cublas(monkeypatch)
    shapes = ["--shape=20,256,512", "--shape=40,256,512", "--target=cuda:sm_80"]
    with routes_for([40]), configure(sm_count=1):
        assert main(["bench", "--export", str(tmp_path), *shapes, "--repeats=1"]) == 0
    few, many = run(tmp_path)[1]["shapes"]
    assert "activations_int8" not in few["others"]
    int8 = many["others"]["activations_int8"]
    assert int8["failure"] is None and 4 * many["dlight_ext"]["error"] < int8["error"] < 0.03


def test_float8_is_also_built_for_the_first_cards_that_multiply_it(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(bench, "export", lambda _, __, targets, *___, **____: asked.extend(targets))
    assert main(["bench", "--export", str(tmp_path), "--kernel=float8"]) == 0
    assert [it.attrs["arch"] for it in asked] == ["sm_80", "sm_89", "sm_90a"]


def test_another_gpu_or_a_damaged_copy_gets_one_line(kit):
    done, report = run(kit, arch=75)
    assert (done.returncode, report) == (1, None)
    assert done.stderr.endswith("for sm_80, not this GPU: use --target cuda:sm_75\n")
    manifest = json.loads((kit / "manifest.json").read_text())
    (kit / "manifest.json").write_text(json.dumps(manifest | {"processor": "riscv64"}))
    assert "this folder is for riscv64 processors" in run(kit)[0].stderr
    library = next((kit / "libraries").iterdir())
    library.write_bytes(library.read_bytes()[:5000])
    done, _ = run(kit)
    assert done.stderr == f"run.py: libraries/{library.name} is damaged: copy the folder again\n"


def test_a_folder_without_a_kernel_is_not_written(capfd, tmp_path):
    arguments = ["--export", str(tmp_path / "kit"), "--shape=1,8,32", "--target=cuda:sm_99"]
    assert main(["bench", *arguments]) == 1
    assert "NVRTC cannot compile for sm_99" in capfd.readouterr().err.splitlines()[-1]
    assert not any(tmp_path.iterdir())


def test_without_an_architecture_each_gpu_picks_one_of_two(tmp_path, monkeypatch):
    monkeypatch.setitem(KERNELS, "linear", replace(KERNELS["linear"], usual_shapes=()))
    assert main(["bench", "--export", str(tmp_path)]) == 0
    for arch, built_for in [(89, "sm_80"), (90, "sm_90a")]:
        assert built_for in run(tmp_path, arch=arch)[1]["target"]


@pytest.mark.parametrize(
    ("arguments", "last"),
    [
        *(([f"--kernel={name}"], kind.usual_shapes[-1]) for name, kind in KERNELS.items()),
        (["--kernel=experts", "--experts=8,2"], (256, 1536, 2048, 8, 2)),
    ],
)
def test_every_kernel_has_shapes_without_being_told(tmp_path, monkeypatch, arguments, last):
    asked = []
    monkeypatch.setattr(bench, "export", lambda _, shapes, *__, **___: asked.extend(shapes))
    assert main(["bench", "--export", str(tmp_path), *arguments]) == 0
    assert asked[-1] == last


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
