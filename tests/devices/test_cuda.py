"""TVM's own kernels, host code and runtime on the CUDA device."""

import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest
import tvm
from tvm import relax, te, topi
from tvm.script import tirx as T

import dlight_ext
from dlight_ext.cli.subject import open_model
from dlight_ext.devices import emulator, open_device
from dlight_ext.devices.cuda_compiler import CompileError
from dlight_ext.errors import DeviceError
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.measure.runner import ModelRunner
from dlight_ext.options import Options
from dlight_ext.targets import parse_target
from tests.devices.cuda_kernels import ARCH, TARGET, CudaKernel, needs_emulator, poisoned
from tests.harness import relative_error, routes_for
from tests.model_builds import quick_model_builds
from tests.workloads.tiny_models import reference_logits, write_model

VALUES = np.arange(32, dtype="uint32")


def softmax(x):
    return np.exp(x) / np.exp(x).sum(axis=-1, keepdims=True)


@pytest.mark.parametrize(
    ("operator", "reference", "dtype", "tolerance"),
    [
        (topi.nn.softmax, softmax, "float32", 1e-5),
        (
            lambda x: topi.tanh(x) * topi.sigmoid(x),
            lambda x: np.tanh(x) / (1 + np.exp(-x)),
            "float16",
            2e-3,
        ),
        (
            lambda x: topi.max(x * x, axis=1),
            lambda x: (x * x).max(axis=1),
            ml_dtypes.bfloat16,
            1e-2,
        ),
    ],
    ids=["softmax", "elementwise", "reduction"],
)
def test_run_executes_stocks_kernels(operator, reference, dtype, tolerance):
    x = np.random.default_rng(0).standard_normal((5, 333)).astype(dtype)
    expected = reference(x.astype("float64"))
    placeholder = te.placeholder(x.shape, x.dtype.name, "x")
    found = np.full(expected.shape, np.nan, dtype)
    dlight_ext.run(te.create_prim_func([placeholder, operator(placeholder)]), TARGET, x, found)
    assert relative_error(found, expected) < tolerance


def test_a_small_llama_agrees_with_float64(tmp_path, monkeypatch):
    quick_model_builds(monkeypatch, tmp_path / "cache")
    config, tensors = write_model(tmp_path, num_hidden_layers=1)
    model, device = open_model(str(tmp_path), TARGET, "q0f16"), open_device(TARGET)
    tokens = list(range(3, 24))
    with device.explained_errors(), routes_for([20]):
        runner = ModelRunner(device, model.library(device, "dlight_ext")[0], capacity=32)
        runner.attach(device.load_weights(model.weights(), runner.parameter_names))
        runner.prefill(tokens[:-1])
        found = [runner.logits()]
        runner.decode(tokens[-1])
        found.append(runner.logits())
    assert relative_error(np.array(found), reference_logits(config, tensors, tokens)[-2:]) < 5e-3


def test_libraries_with_kernels_of_one_name_stay_apart():
    double, square = (CudaKernel(f"out[t] = in[t] {op} in[t];") for op in "+*")
    for _ in range(2):
        np.testing.assert_array_equal(square(VALUES, poisoned(32)), VALUES**2)
        np.testing.assert_array_equal(double(VALUES, poisoned(32)), VALUES * 2)


def test_code_that_does_not_compile_is_one_line():
    with pytest.raises(CompileError, match=r'identifier "missing" is undefined$'):
        CudaKernel("out[t] = missing;")


def through_scratch(written):
    @T.prim_func(s_tir=True)
    def main(x: T.Buffer((32,), "float32"), count: T.int32, y: T.Buffer((32,), "float32")):
        scratch = T.sblock_alloc_buffer((written,), "float32")
        for _b in T.thread_binding(1, "blockIdx.x"):
            for t in T.thread_binding(32, "threadIdx.x"):
                if t < count:
                    scratch[t] = x[t]
        for _b in T.thread_binding(1, "blockIdx.x"):
            for t in T.thread_binding(32, "threadIdx.x"):
                y[t] = scratch[t % written]

    return tvm.IRModule({"main": main})


@needs_emulator
def test_scratch_is_poisoned_on_every_call_and_has_its_exact_size():
    device = open_device(TARGET)
    main = device.compile(through_scratch(20), TARGET)["main"]
    x, y = (device.tensor(np.ones(32, "float32")) for _ in "xy")
    main(x, 20, y)
    assert (y.numpy() == 1).all()
    main(x, 0, y)
    assert np.isnan(y.numpy()).all()
    with pytest.raises(DeviceError, match="offset 80 of a buffer of 80"), device.explained_errors():
        main(x, 21, y)


@needs_emulator
def test_a_cuda_graph_replays_its_launches():
    builder, x = relax.BlockBuilder(), relax.Var("x", relax.TensorType([64], "float32"))
    with builder.function("main", [x]):
        y = x
        for _ in range(4):
            y = builder.emit_te(topi.add, y, y)
        builder.emit_func_output(y)
    device = open_device(TARGET)
    with TARGET, tvm.transform.PassContext(config={"relax.backend.use_cuda_graph": True}):
        mod = tvm.s_tir.dlight.ApplyDefaultSchedule(tvm.s_tir.dlight.gpu.Fallback())(builder.get())
        mod = relax.get_pipeline("default_build")(mod)
    assert "cuda_graph.run_or_capture" in mod.script()
    vm = relax.VirtualMachine(device.compile(mod, TARGET), device.tvm_device)
    for value in (1, 2, 3):
        with emulator.counting() as counts:
            assert (
                vm["main"](device.tensor(np.full(64, value, "float32"))).numpy() == 16 * value
            ).all()
        assert len(counts.launches) == 4


@needs_emulator
def test_the_emulator_reports_no_speed():
    kernel = CudaKernel("out[t] = in[t];")
    kernel(VALUES, poisoned(32))
    device = kernel.device
    assert device.is_stand_in and not device.reports_speed and "emulator" in device.name
    with pytest.raises(DeviceError, match="reports no speed"):
        device.time(kernel.library, "main", kernel.tensors)
    with pytest.raises(RuntimeError, match="reports no speed"):
        kernel.library.time_evaluator("main", device.tvm_device)(*kernel.tensors)


@needs_emulator
def test_the_rest_of_the_process_sees_no_gpu():
    with dlight_ext.configure(sm_count=3):
        open_device(TARGET).compile(through_scratch(32), TARGET)
    assert not tvm.cuda().exist
    assert chip_for(parse_target("cuda:sm_90"), Options()).sm_count == 132
    assert "__global__" in tvm.compile(through_scratch(32), TARGET).mod.imports[0].inspect_source()


SCRIPT = """
import sys
assert "tvm" not in sys.modules
import numpy as np, tvm
device = tvm.cuda()
x, y = (tvm.runtime.tensor(np.full(32, value, "float32"), device) for value in (7, 0))
tvm.runtime.load_module(sys.argv[1])["main"](x, 32, y)
print(device.exist, device.device_name, device.compute_version, y.numpy().sum())
"""


def test_a_script_runs_an_exported_library_as_it_would_on_a_gpu(tmp_path):
    open_device(TARGET).export(through_scratch(32), TARGET, tmp_path / "library.so")
    assert (tmp_path / "library.so").read_bytes().count(b"\x7fELF") == 2  # the host's and a cubin
    (tmp_path / "script.py").write_text(SCRIPT)
    command, environment = emulator.python_command(ARCH, 72)
    assert command[0] == sys.executable
    arguments = [*command, tmp_path / "script.py", tmp_path / "library.so"]
    done = subprocess.run(arguments, env=environment, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"True CUDA emulator {ARCH / 10} 224.0\n", "")


BESIDE_NVIDIAS_RUNTIME = """
import ctypes, numpy as np, tvm
from dlight_ext.devices import cuda, cuda_compiler
ctypes.CDLL(str(cuda_compiler.find_in_toolkit("lib*/libcudart.so.13")), ctypes.RTLD_GLOBAL)
from tests.devices.cuda_kernels import CudaKernel
print(CudaKernel("out[t] = in[t] + 1;")(np.arange(32, dtype="u4"), np.zeros(32, "u4")).sum())
"""


def test_it_runs_where_pytorch_would_have_loaded_nvidias_libcudart(pytestconfig):
    command = [sys.executable, "-c", BESIDE_NVIDIAS_RUNTIME]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("528\n", "")
