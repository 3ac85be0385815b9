import signal
import subprocess
import sys
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from tvm.script import tirx as T
from tvm.target import Target

from dlight_ext.devices import guarded_memory, open_device
from dlight_ext.errors import DeviceError
from tests.devices.kernels import ADRENO


@T.prim_func(s_tir=True)
def stray(at: T.Buffer((4,), "int32"), y: T.Buffer((1000,), "float32")):
    """Write scratch[at[0]], then copy scratch[at[1]] + y[at[2]] to y[at[3]]."""
    scratch = T.sblock_alloc_buffer((1000,), "float32")
    for _ in T.thread_binding(1, "threadIdx.x"):
        scratch[at[0]] = T.float32(2)
    for _ in T.thread_binding(1, "threadIdx.x"):
        y[at[3]] = scratch[at[1]] + y[at[2]]


@pytest.fixture(scope="module")
def run():
    return _runner()


def _runner():
    device = open_device(ADRENO)
    library = device.compile(stray, ADRENO)

    def run_guarded(*indices):
        with guarded_memory():
            y = device.tensor(np.ones(1000, "float32"))
            library["stray"](device.tensor(np.array(indices, "int32")), y)
        return y.numpy()[0]

    return run_guarded


def test_accesses_at_the_very_edges_pass(run):
    assert run(999, 999, 999, 0) == 3


@pytest.mark.parametrize("indices", [(5, 6, 0, 0), (5, 5, 1000, 0), (5, 5, -1, 0)])
def test_unwritten_scratch_and_margins_read_as_nan(run, indices):
    assert run(6, 6, 0, 0) == 3, "a value that reused scratch would still hold"
    assert np.isnan(run(*indices))


@pytest.mark.parametrize(
    ("indices", "message"),
    [
        ((1000, 0, 0, 0), "stray_kernel wrote past the end of a buffer of 4000 bytes"),
        ((0, 0, 0, 1000), "stray_kernel_1 wrote past the end"),
        ((0, 0, 0, -1), "stray_kernel_1 wrote before the start"),
    ],
)
def test_a_write_into_a_margin_names_the_kernel(run, indices, message):
    with pytest.raises(DeviceError, match=message):
        run(*indices)


def test_a_read_past_the_margin_kills_the_process():
    code = (
        "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0));"
        "from tests.devices.test_guards import _runner; run = _runner();"
        "run(0, 0, 1007, 0); print('margin', flush=True); run(0, 0, 1008, 0)"
    )
    root = Path(__file__).parents[2]
    result = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True)
    assert (result.stdout, result.returncode) == ("margin\n", -signal.SIGSEGV)


@pytest.mark.parametrize("target", [ADRENO, Target("llvm")], ids=["opencl", "llvm"])
@pytest.mark.parametrize(
    "array",
    [
        np.arange(6, dtype="uint32").reshape(2, 3).T,
        np.arange(5).astype(ml_dtypes.bfloat16),
        np.zeros((0, 3), "float16"),
        np.array(2.5),
        np.array([True, False]),
    ],
    ids=["transposed", "bfloat16", "empty", "scalar", "bool"],
)
def test_guarded_tensors_hold_what_they_were_given(target, array):
    device = open_device(target)
    with guarded_memory():
        tensor = device.tensor(array)
    assert tensor.device == device.tvm_device
    np.testing.assert_array_equal(tensor.numpy(), array, strict=True)
