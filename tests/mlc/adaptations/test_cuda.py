import numpy as np
import pytest
import tvm
import tvm.support.nvcc
from tvm import s_tir, te

from dlight_ext.devices import cuda_compiler, open_device
from dlight_ext.devices.emulator.driver import PTX_MARK
from dlight_ext.errors import SetupError
from dlight_ext.mlc.adaptations import cuda
from dlight_ext.targets import parse_target

TARGET = parse_target("cuda:sm_80")


def doubling():
    x = te.placeholder((32,), "float32")
    schedule = s_tir.Schedule(te.create_prim_func([x, te.compute((32,), lambda i: x[i] * 2, "y")]))
    schedule.bind(*schedule.get_loops("y"), "threadIdx.x")
    return schedule.mod


def ptx(source):
    return cuda_compiler.compile_ptx(source, "sm_80").encode() + b"\0"


def cubin(source):
    return cuda_compiler.compile_cubin(source, "sm_80").binary + PTX_MARK + ptx(source)


@pytest.mark.parametrize("compile_source", [ptx, cubin])
def test_the_library_holds_compiled_code_that_tvms_runtime_runs(
    tmp_path, monkeypatch, compile_source
):
    if tvm.cuda().exist:
        pytest.skip("with NVIDIA's driver, TVM compiles the kernels itself")
    monkeypatch.setattr(cuda, "_compile", compile_source)
    executable = tvm.compile(doubling(), TARGET)
    executable.export_library(tmp_path / "source.so")
    cuda.compile_without_driver()
    executable.export_library(tmp_path / "compiled.so")
    assert b"__global__" in (tmp_path / "source.so").read_bytes()
    assert b"__global__" not in (tmp_path / "compiled.so").read_bytes()

    device = open_device(TARGET)
    x = np.random.default_rng(0).standard_normal(32, np.float32)
    y = device.tensor(np.full(32, np.nan, np.float32))
    device.load(tmp_path / "compiled.so")["main"](device.tensor(x), y)
    np.testing.assert_array_equal(y.numpy(), x * 2)


@pytest.mark.parametrize("blob", [b"", b"\x09" + bytes(8), b"\x08" + bytes(7) + b"\xff" * 8])
def test_an_unknown_layout_is_refused(blob):
    with pytest.raises(SetupError, match="unknown way"):
        cuda.with_binaries(blob, {})
