"""A machine with a GPU: the driver is a mock, or the emulator posing as a card."""

import os
import subprocess
import sys
import sysconfig

import numpy as np
import pytest
from tvm.target import Target

from dlight_ext.devices import emulator
from dlight_ext.devices.emulator import driver
from dlight_ext.environment import nvidia_driver
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.options import Options
from dlight_ext.targets import parse_target
from tests.devices.cuda_kernels import CudaKernel, needs_emulator

MOCK = """
#include <stdio.h>
#include <stdlib.h>
int cuDriverGetVersion(int* version) { *version = atoi(getenv("MOCK_VERSION")); return 0; }
int cuInit(void) { return atoi(getenv("MOCK_STATUS")); }
int cuDeviceGet(int* device) { *device = 0; return 0; }
int cuDeviceGetName(char* name, int size) { snprintf(name, size, "NVIDIA A10"); return 0; }
int cuDeviceGetAttribute(int* value, int key) { *value = key == 75 ? 8 : key == 76 ? 6 : 72; return 0; }
"""  # noqa: E501
UNUSED = """cuFuncSetAttribute cuGetErrorName cuGetErrorString cuLaunchKernelEx cuModuleGetFunction
cuModuleLoadData cuModuleUnload cuTensorMapEncodeTiled"""


@pytest.fixture(scope="module")
def mock_driver(tmp_path_factory):
    path = tmp_path_factory.mktemp("driver") / "libcuda.so.1"
    source = MOCK + "".join(f"int {name}(void) {{ return 3; }}" for name in UNUSED.split())
    link = ["-shared", "-fPIC", f"-Wl,-soname,{path.name}", "-o", path]
    subprocess.run(["cc", "-xc", "-", *link], input=source, text=True, check=True)
    return path


def python(code, driver, version=13000, status=0):
    """Without the loader's cache, so that a CUDA toolkit on this machine is not found."""
    variables = {"MOCK_VERSION": str(version), "MOCK_STATUS": str(status)}
    variables["LD_LIBRARY_PATH"] = f"{driver.parent}:{sysconfig.get_config_var('LIBDIR')}"
    command = ["/lib64/ld-linux-x86-64.so.2", "--inhibit-cache", sys.executable, "-c", code]
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


ON_A_CARD = """
import os, numpy, tvm
from dlight_ext.devices import open_device
from dlight_ext.errors import DeviceError
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.options import Options
from dlight_ext.targets import parse_target
from tests.pipeline.test_tvm_hook import model
target = parse_target("cuda")
print(target.attrs["arch"], chip_for(target, Options()).is_geforce)
for name, value in (("MOCK_VERSION", "12040"), ("MOCK_STATUS", "100")):
    before, os.environ[name] = os.environ[name], value
    try:
        open_device(target)
    except DeviceError as error:
        print(error)
    os.environ[name] = before
device = open_device(target)
print(device.name, device.is_stand_in)
try:
    open_device(parse_target("cuda:sm_90")).tensor(numpy.ones(1))
except DeviceError as error:
    print(error)
os.environ["MOCK_STATUS"] = "100"  # NVRTC would ask a working driver for its cache.
host = tvm.compile(model(), parse_target("cuda:sm_90")).mod.imports[0]
print(b"-arch sm_90" in tvm.runtime._ffi_api.ModulePackImportsToTensor(host).numpy().tobytes())
"""


def test_the_card_is_used_or_the_reason_is_named(mock_driver):
    built_for, too_old, no_gpu, opened, mismatched, compiled = python(ON_A_CARD, mock_driver)
    assert built_for == "sm_86 False"
    assert "driver is too old: it runs CUDA 12.4" in too_old
    assert "driver is installed and finds no GPU" in no_gpu
    assert opened == "NVIDIA A10 False"
    assert mismatched.startswith("NVIDIA A10 is sm_86, and cannot load code for sm_90")
    assert compiled == "True"


ON_SM_90 = """
import numpy as np, dlight_ext
from tests.harness import Kernel, assert_close, linear
workload = linear("q4f16_1", 32, 128, (1,))
kernel = Kernel(workload.prim_func(), "cuda", "CudaMatmul")
kernel.check(workload, [1], 2e-3)
arrays = workload.arrays(np.random.default_rng(0), 1)
dlight_ext.run(workload.prim_func(), "cuda", *arrays)
assert_close(arrays[-1], workload.reference(arrays), 2e-3)
print(kernel.device.name)
try:
    dlight_ext.run(workload.prim_func(), "cuda:sm_80", *arrays)
except dlight_ext.DlightExtError as error:
    print(error)
"""


def test_plain_cuda_builds_for_the_card(tmp_path, pytestconfig):
    (tmp_path / "script.py").write_text(ON_SM_90)
    command, environment = emulator.python_command(90, 132)
    environment["PYTHONPATH"] = f"{pytestconfig.rootpath}:{environment.get('PYTHONPATH', '')}"
    done = subprocess.run(
        [*command, tmp_path / "script.py"], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    name, refusal = done.stdout.splitlines()
    assert name == "CUDA emulator (sm_90)" and "cannot load code for sm_80" in refusal


@needs_emulator
@pytest.mark.parametrize(("card", "loads"), [(75, False), (86, True), (90, False)])
def test_the_emulator_loads_only_what_its_card_would(card, loads):
    kernel = CudaKernel("out[t] = in[t] + 1;", arch=80)
    tensors = [kernel.device.tensor(np.zeros(128, "u1")) for _ in "io"]
    driver().pose_as(card, 8)
    if loads:
        kernel.library["main"](*tensors)
        assert (tensors[1].numpy().view("u4") == 1).all()
    else:
        with pytest.raises(RuntimeError, match=f"an sm_{card} GPU cannot load code for sm_80"):
            kernel.library["main"](*tensors)


@pytest.mark.skipif(nvidia_driver.is_real(), reason="the local card would be known")
@pytest.mark.parametrize(
    ("target", "is_geforce"),
    [
        *((Target(f"nvidia/geforce-rtx-{it}"), True) for it in ("2080", "3090", "4090")),
        *(("cuda:sm_120", True), ("nvidia/geforce-rtx-3060", True)),
        *(("nvidia/nvidia-a10", False), ("cuda:sm_80", False), ("cuda:sm_90", False)),
    ],
)
def test_a_card_that_may_be_a_geforce_is_taken_for_one(target, is_geforce):
    assert chip_for(parse_target(target), Options()).is_geforce == is_geforce
