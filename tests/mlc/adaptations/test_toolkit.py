import os
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from dlight_ext.errors import SetupError
from dlight_ext.mlc.adaptations.toolkit import check_nvcc
from dlight_ext.options import configure
from dlight_ext.targets import parse_target
from tests.mlc.architectures import write_model
from tests.mlc_llm_support import needs_mlc_llm

FLOAT8 = {"weight_dtype": "float8_e4m3fn"}


def pretend_nvcc(folder, monkeypatch, release):
    (folder / "nvcc").write_text(f"#!/bin/sh\necho Cuda compilation tools, release {release}, V0\n")
    (folder / "nvcc").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)


@pytest.mark.parametrize(
    ("release", "arch", "settings", "enabled", "is_refused"),
    [
        ("12.3", "89", FLOAT8, True, True),
        ("11.8", "90a", FLOAT8, True, True),
        ("12.4", "89", FLOAT8, True, False),
        ("13.0", "89", FLOAT8, True, False),
        ("unknown", "89", FLOAT8, True, False),
        ("12.3", "80", FLOAT8, True, False),
        ("12.3", "89", {}, True, False),
        ("12.3", "89", FLOAT8 | {"calibration_mode": "max"}, True, False),
        ("12.3", "89", FLOAT8, False, False),
    ],
)
def test_only_float8_tensor_cores_need_a_newer_nvcc(
    tmp_path, monkeypatch, release, arch, settings, enabled, is_refused
):
    pretend_nvcc(tmp_path, monkeypatch, release)
    outcome = pytest.raises(SetupError, match=release) if is_refused else nullcontext()
    with configure(enabled=enabled), outcome:
        check_nvcc(SimpleNamespace(name="a format", **settings), parse_target(f"cuda:sm_{arch}"))


@needs_mlc_llm
@pytest.mark.parametrize("quantization", ["e4m3_e4m3_f16", "fp8_e4m3fn_bf16_block_scale"])
def test_compile_says_so_before_it_starts(tmp_path, monkeypatch, quantization):
    pretend_nvcc(tmp_path, monkeypatch, "12.2")
    model = write_model(
        tmp_path / "model", "qwen3" if "block" in quantization else "llama", quantization
    )
    arguments = ["mlc", "compile", model, "--device", "cuda:sm_89", "-o", tmp_path / "model.so"]
    done = subprocess.run(
        [sys.executable, "-m", "dlight_ext.cli", *arguments], capture_output=True, text=True
    )
    assert done.returncode and "need CUDA 12.4 or later" in done.stderr.splitlines()[-1]
    assert "Exporting the model" not in done.stdout + done.stderr
