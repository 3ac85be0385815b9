import os
import subprocess
import sys

import numpy as np
import pytest
import tvm
from tvm.script import tirx as T
from tvm.target import Target

from dlight_ext.devices import cpu_opencl, guarded_memory, open_device, opencl_driver
from dlight_ext.errors import DeviceError, InputError
from tests.devices.kernels import ADRENO, check_square_plus, square_plus
from tests.devices.models import check_attention_model


@pytest.fixture(scope="module")
def device():
    return open_device(ADRENO)


@pytest.fixture(scope="module")
def library(device):
    return device.compile(square_plus(1), ADRENO)


def test_it_says_that_it_is_a_stand_in_however_often_it_is_opened(device):
    for opened in (device, open_device(Target("opencl"))):
        assert opened.is_stand_in
        assert opened.name.startswith("CPU OpenCL on ")


def test_libraries_with_the_same_kernel_names_keep_their_own(device, tmp_path):
    """None is run before all are loaded, and one path is loaded twice and then overwritten."""
    path, loaded = tmp_path / "library.so", []
    for constant in (1, 2):
        device.export(square_plus(constant, "float16"), ADRENO, path)
        loaded += [(device.load(path), constant), (device.load(path), constant)]
    for library, constant in loaded + loaded[::-1]:
        check_square_plus(device, library, constant, "float16")
    assert tvm.get_global_func("main_kernel", allow_missing=True) is None
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("size", [0, 1, 33])
def test_any_length_runs(device, library, size):
    check_square_plus(device, library, 1, size=size)


def test_a_function_bound_to_an_android_host_is_built_for_this_one(device):
    mod = tvm.tirx.transform.BindTarget(ADRENO)(square_plus(3))
    check_square_plus(device, device.compile(mod, ADRENO), 3)
    assert "android" in str(mod["main"].attrs["target"]), "the caller's module is untouched"


def test_scalar_arguments_keep_their_types(device):
    @T.prim_func(s_tir=True)
    def main(a: T.float32, b: T.int64, c: T.uint32, y: T.Buffer((3,), "int64")):
        for _ in T.thread_binding(1, "threadIdx.x"):
            y[0] = T.Cast("int64", a * T.float32(8))
            y[1] = b
            y[2] = T.Cast("int64", c)

    y = device.tensor(np.full(3, -1))
    device.compile(main, ADRENO)["main"](0.25, -(2**40), 2**32 - 1, y)
    assert y.numpy().tolist() == [2, -(2**40), 2**32 - 1]


def test_a_model_with_a_paged_kv_cache_runs(device, tmp_path):
    check_attention_model(device, tmp_path)


def test_timing_and_profiling(device, library):
    tensors = [device.tensor(np.ones(8, "float32")) for _ in range(2)]
    with guarded_memory(False), device.profile() as kernels:
        seconds = device.time(library, "main", tensors, number=2, repeat=3)
    assert len(seconds) == 3 and min(seconds) > 0
    assert set(kernels) == {"main_kernel", "main_kernel_1"}
    recorded = dict(kernels)
    library["main"](*tensors)
    assert kernels == recorded
    with pytest.raises(InputError, match="at least 1"):
        device.time(library, "main", tensors, number=0)


def test_a_kernel_that_does_not_build_names_itself_and_the_cause(device):
    @T.prim_func(s_tir=True)
    def main(y: T.Buffer((1,), "float32")):
        for _ in T.thread_binding(1, "threadIdx.x"):
            y[0] = T.call_extern("float32", "no_such_function")

    library = device.compile(main, ADRENO)
    with pytest.raises(DeviceError, match=r"main_kernel does not build: .*no_such_function.*\Z"):
        library["main"](device.tensor(np.zeros(1, "float32")))


def test_ctrl_c_during_a_launch_stays_an_interrupt(device, library, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(opencl_driver.Driver, "launch", interrupted)
    with pytest.raises(KeyboardInterrupt), device.explained_errors():
        check_square_plus(device, library, 1)


def test_no_variable_is_needed_or_left_behind():
    code = (
        "import os; from dlight_ext.devices.opencl_driver import driver;"
        "print(driver().name, 'OCL_ICD_VENDORS' in os.environ)"
    )
    environment = {key: value for key, value in os.environ.items() if "OCL_" not in key}
    output = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert output.startswith("CPU OpenCL") and output.split()[-1] == "False"


def test_without_pyopencl_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyopencl", None)
    with pytest.raises(DeviceError, match=r"no OpenCL device.*'cpu-opencl' extra"):
        opencl_driver.Driver()


def test_without_a_driver_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr("pyopencl.get_platforms", list)
    with pytest.raises(DeviceError, match=r"no OpenCL driver.*'cpu-opencl' extra"):
        opencl_driver.Driver()


def test_tvms_own_runtime_is_preferred(device, monkeypatch):
    monkeypatch.setattr(cpu_opencl, "_tvm_has_opencl", lambda: True)
    assert not open_device(ADRENO).is_stand_in
