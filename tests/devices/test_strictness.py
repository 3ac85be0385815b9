"""What a GPU or its runtime refuses, the stand-ins refuse too."""

import ctypes

import numpy as np
import pytest
import tvm
from tvm import relax, tirx
from tvm.script import tirx as T

import dlight_ext
from dlight_ext.devices import open_device
from dlight_ext.devices.emulator import library as emulator_library
from dlight_ext.errors import DeviceError
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno import opencl
from dlight_ext.options import configure
from dlight_ext.pipeline import tvm_hook
from dlight_ext.targets import parse_target
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.kinds import kernel_workload
from tests.devices.cuda_kernels import TARGET, needs_emulator
from tests.devices.kernels import ADRENO
from tests.harness import assert_close, linear, schedule

Q4 = get_quantization("q4f16_1")
TARGETS = pytest.mark.parametrize("target", [ADRENO, TARGET], ids=["adreno", "cuda"])


def call(func, target, *arguments):
    device = open_device(target)
    # Switched on, the build itself would refuse a launch that is too large.
    with device.explained_errors(), configure(enabled=False):
        tensors = [device.tensor(it) if isinstance(it, np.ndarray) else it for it in arguments]
        device.compile(tvm.IRModule({"main": func}), target)["main"](*tensors)
        return tensors[-1].numpy()


def ones(size=32, dtype="float32"):
    return np.ones(size, dtype)


@pytest.mark.parametrize(
    ("target", "kernel"), [(ADRENO, "take"), (TARGET, "take"), (TARGET, "linear")]
)
def test_a_cell_outside_every_kernel_is_refused(monkeypatch, target, kernel):
    monkeypatch.setattr(
        b,
        "on_host",
        lambda name, it: it if isinstance(it, int) else b.let(name, b.variable(name, it)),
    )
    func, decision = schedule(kernel_workload(kernel, Q4, (1, 64, 512), target).prim_func(), target)
    assert decision.rule
    with pytest.raises(DeviceError, match=r"host code of main writes to \w+, which is device"):
        open_device(target).compile(func, target)


@T.prim_func(s_tir=True)
def reads_its_launch_size(size: T.Buffer((1,), "int32"), y: T.Buffer((32,), "float32")):
    if size[0] > 0:
        for t in T.thread_binding(32, "threadIdx.x"):
            y[t] = T.float32(0)


@T.prim_func(s_tir=True)
def clears_with_libc(size: T.Buffer((1,), "int32"), y: T.Buffer((32,), "float32")):
    T.call_extern("void", "bzero", y.data, T.int64(128))


@TARGETS
@pytest.mark.parametrize(
    ("func", "cause"), [(reads_its_launch_size, "reads size"), (clears_with_libc, "address of y")]
)
def test_the_host_may_not_touch_a_tensor(target, func, cause):
    with pytest.raises(DeviceError, match=cause):
        call(func.with_attr("global_symbol", "main"), target, ones(1, "int32"), ones())


def one_kernel(scalars, y, value):
    def emit():
        with b.threads(32, "threadIdx.x") as thread:
            b.store(y, value, thread)

    func = tirx.PrimFunc([*scalars, y], b.build(emit))
    return func.with_attr({"global_symbol": "main", "s_tir": True})


@TARGETS
@pytest.mark.parametrize("dtype", ["float16", "int8", "uint64"])
def test_a_scalar_that_tvm_cannot_pass(target, dtype):
    scalar, y = tirx.Var("scalar", dtype), tirx.decl_buffer((32,), "float32", "y")
    main = one_kernel([scalar], y, scalar.astype("float32"))
    with pytest.raises(DeviceError, match=rf"{dtype}(, which TVM's| as device function argument)"):
        call(main, target, 1, ones())


def launch(threads_x=1, threads_y=1, local_floats=2):
    @T.prim_func(s_tir=True)
    def main(groups: T.int32, y: T.Buffer((32,), "float32")):
        for _g in T.thread_binding(groups, "blockIdx.x"):
            for ty in T.thread_binding(threads_y, "threadIdx.y"):
                for tx in T.thread_binding(threads_x, "threadIdx.x"):
                    cells = T.alloc_buffer((local_floats,), "float32", scope="shared")
                    cells[T.Cast("int32", y[1]) * (local_floats - 1)] = T.float32(2)
                    if tx + ty < 1:
                        y[0] = cells[T.Cast("int32", y[2]) * (local_floats - 1)]

    return main


def test_an_adreno_s_limits_may_be_reached():
    assert call(launch(32, 32, 8192), ADRENO, 1, ones())[0] == 2


@pytest.mark.parametrize(
    ("func", "groups", "cause"),
    [
        (launch(32, 33), 1, "1056 threads in a work-group: an Adreno's limit is 1024"),
        (launch(local_floats=8200), 1, r"328\d\d bytes of local memory"),
        (launch(1024), 2**22, "4294967296 threads along x"),
        (launch(), -1, "launched with a size of -1"),
    ],
    ids=["work-group", "local memory", "grid", "negative"],
)
def test_an_adreno_s_limits_may_not_be_passed(func, groups, cause):
    with pytest.raises(DeviceError, match=cause):
        call(func, ADRENO, groups, ones())


def test_an_adreno_takes_1024_bytes_of_arguments():
    scalars = [tirx.Var(f"s{i}", "int64") for i in range(128)]
    func = one_kernel(scalars, tirx.decl_buffer((32,), "int64", "y"), sum(scalars))
    with pytest.raises(DeviceError, match="1032 bytes of arguments"):
        call(func, ADRENO, *range(128), ones(dtype="int64"))


def test_half_may_not_come_before_its_pragma(monkeypatch):
    monkeypatch.setattr(opencl, "_HALF", "")
    workload = kernel_workload("take_backward", Q4, (1, 8, 16), ADRENO)
    with pytest.raises(DeviceError, match=r"half above the pragma"):
        dlight_ext.run(workload.prim_func(), ADRENO, *workload.arrays(np.random.default_rng(0), 4))


def test_an_adreno_has_no_float64():
    @T.prim_func(s_tir=True)
    def main(y: T.Buffer((32,), "float64")):
        for t in T.thread_binding(32, "threadIdx.x"):
            y[t] = T.float64(2)

    with pytest.raises(DeviceError, match="uses float64"):
        call(main, ADRENO, ones(dtype="float64"))


@needs_emulator
@pytest.mark.parametrize("axis", ["y", "z"])
def test_a_cuda_grid_is_short_along(axis):
    @T.prim_func(s_tir=True)
    def main(y: T.Buffer((32,), "float32")):
        for block in T.thread_binding(65536, f"blockIdx.{axis}"):
            y[block % 32] = T.float32(2)

    with pytest.raises(DeviceError, match=f"65536 blocks along {axis}"):
        call(main, TARGET, ones())


def graph_of_linears(pipeline):
    """Runs four linears, of which a CUDA graph captures two, and replays it."""
    workload, target = linear(Q4, 256, 256, (32,)), parse_target("cuda")
    *stored, x, _ = workload.arrays(np.random.default_rng(0))
    params = [
        relax.Var(f"p{i}", relax.TensorType(it.shape, str(it.dtype)))
        for i, it in enumerate([x, *stored])
    ]
    builder, y, expected = relax.BlockBuilder(), params[0], x
    with builder.function("main", params, attrs={"num_input": 1}):
        with builder.dataflow():
            for _ in range(4):
                y = dlight_ext.quantized_linear(y, params[1:], Q4)
                expected = workload.reference([*stored, expected, None])
            y = builder.emit_output(y)
        builder.emit_func_output(y)
    graphs = tvm.transform.PassContext(config={"relax.backend.use_cuda_graph": True})
    with target, graphs, dlight_ext.configure(stream_k="on"):
        mod = pipeline(target)(dlight_ext.ApplyRules()(builder.get()))
    device = open_device(target)
    machine = relax.VirtualMachine(device.compile(mod, target), device.tvm_device)
    tensors = [device.tensor(it) for it in (x, *stored)]
    with device.explained_errors():
        for _ in range(2):
            assert_close(machine["main"](*tensors).numpy(), expected, 3e-3)


@pytest.mark.parametrize(
    "pipeline", [relax.get_default_pipeline, lambda _: relax.get_pipeline("default_build")]
)
def test_a_cuda_graph_replays_our_kernels_on_planned_scratch(pipeline):
    graph_of_linears(pipeline)


@needs_emulator
def test_a_cuda_graph_may_not_replay_on_freed_scratch(request):
    tvm_hook.uninstall()
    request.addfinalizer(tvm_hook.install)
    with pytest.raises(DeviceError, match="on memory that has been freed since its capture"):
        graph_of_linears(relax.get_default_pipeline)


@needs_emulator
@pytest.mark.parametrize("name", ["cudaMalloc", "cudaFree", "cudaStreamSynchronize"])
def test_a_capture_allows_only_launches(name):
    cuda, handle = emulator_library.load(), ctypes.c_int64()
    cuda.cudaGetErrorString.restype = ctypes.c_char_p
    cuda.cudaStreamBeginCapture(1, 0)
    status = getattr(cuda, name)(ctypes.byref(handle), 8)
    cuda.cudaStreamEndCapture(1, ctypes.byref(handle))
    assert status and b"while a graph is captured" in cuda.cudaGetErrorString(status)
