import ctypes

import numpy as np
import pytest

from dlight_ext.devices import oclgrind, open_device
from dlight_ext.devices.opencl_kernels import Kernel
from dlight_ext.errors import DeviceError, SetupError
from tests.devices.kernels import ADRENO, check_square_plus, square_plus
from tests.harness import needs_oclgrind

pytestmark = needs_oclgrind

SOURCE = """#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__kernel void planted(__global half* x) {{
  __local half s[32];
  const int t = get_local_id(0), i = get_global_id(0);
  {code}
}}"""
FAULTS = {
    "s[t] = x[i]; x[i] = s[31 - t];": "Read-write data race at local .* s\\[",
    "x[t] = i;": "Write-write data race at global",
    "half v = x[i ^ 1]; barrier(CLK_LOCAL_MEM_FENCE); x[i] = v;": "data race at global",
    "if (t) barrier(CLK_LOCAL_MEM_FENCE);": "divergence detected",
    "x[i + 1] = 0;": "Invalid write of size 2",
    "if (t) atomic_inc((__global int*)x); else x[i + 2] = *(volatile __global int*)x;": "data race",
}


def launch(code, values):
    kernel = Kernel("planted", SOURCE.format(code=code), [(3, 64)], ["blockIdx.x", "threadIdx.x"])
    with oclgrind.checking():
        x = open_device(ADRENO).tensor(values)
        kernel(ctypes.c_void_p(x.data_ptr()), 2, 32)
        return x.numpy()


@pytest.mark.parametrize("code", FAULTS, ids=FAULTS.values())
def test_a_fault_is_one_line(code):
    with pytest.raises(DeviceError, match=f"the kernel planted: .*{FAULTS[code]}") as caught:
        launch(code, np.arange(64, dtype="float16"))
    assert "\n" not in str(caught.value) and len(str(caught.value)) < 600


def test_float16_is_rounded_at_each_step():
    code = """half4 v = (half4)(x[i]) * (half4)(0.1f, 3, 5, 7);
        s[t] = max(v.x, v.y); barrier(CLK_LOCAL_MEM_FENCE);
        x[i] = convert_half(convert_float(s[t ^ 1]) / 3);"""
    x = np.random.default_rng(0).standard_normal(64).astype("float16")
    greatest = np.maximum(x * np.float16(0.1), x * 3)[np.arange(64) ^ 1]
    np.testing.assert_array_equal(launch(code, x), (greatest.astype("f4") / 3).astype("f2"))


def test_a_library_runs_with_its_scratch_and_refuses_tensors_made_before():
    device = open_device(ADRENO)
    library = device.compile(square_plus(3, "float16"), ADRENO)
    early = device.tensor(np.zeros(4, "float16"))
    with oclgrind.checking():
        check_square_plus(device, library, 3, "float16")
        with pytest.raises(DeviceError, match="cannot tell the size"):
            library["main"](early, early)


def test_nothing_passes_unchecked(monkeypatch):
    with pytest.raises(DeviceError, match="no kernel ran"), oclgrind.checking():
        pass
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SetupError, match="install Oclgrind"), oclgrind.checking():
        pass
