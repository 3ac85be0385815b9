"""The examples that go through MLC-LLM, on a tiny model."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from tvm import relax

from dlight_ext.devices import open_device
from dlight_ext.targets import parse_target
from tests.mlc_llm_support import needs_mlc_llm
from tests.workloads.tiny_models import write_model

pytestmark = needs_mlc_llm

EXAMPLES = Path(__file__).parents[1] / "examples"
FATBIN_MAGIC = (0xBA55ED50).to_bytes(4, "little")


def run_example(name, folder):
    """Returns the output folder, and how many functions the rules took."""
    source, output = folder / "a model", folder / "the output"
    write_model(source, num_hidden_layers=1)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        [EXAMPLES / name, source, output, "LM"],
        env={**os.environ, "PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-2000:]
    assert (output / "weights" / "tensor-cache.json").is_file()
    assert f"run: dlight-ext bench '{output / 'weights'}' --target " in done.stderr.splitlines()[-1]
    (taken,) = re.findall(r"dlight_ext took (\d+) of", done.stderr)
    return output, int(taken)


def test_android(tmp_path):
    output, taken = run_example("mlc_android.sh", tmp_path)
    assert taken >= 10
    with tarfile.open(output / "android.tar") as archive:
        objects = [archive.extractfile(member).read() for member in archive]
    elf_machines = {int.from_bytes(code[18:20], "little") for code in objects}
    assert elf_machines == {183}  # AArch64
    assert any(b"__kernel void" in code for code in objects)


@pytest.mark.skipif(shutil.which("nvcc") is None, reason="nvcc is not on the PATH")
def test_cuda(tmp_path):
    output, taken = run_example("mlc_cuda.sh", tmp_path)
    assert taken >= 10
    code = (output / "cuda.so").read_bytes()
    assert FATBIN_MAGIC in code and b"__global__" not in code
    device = open_device(parse_target("cuda:sm_80"))
    model = relax.VirtualMachine(device.load(output / "cuda.so"), device.tvm_device)
    assert json.loads(model["_metadata"]())["quantization"] == "q4f16_1"
