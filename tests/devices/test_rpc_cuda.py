import tvm

from dlight_ext.devices.hosts import Host
from dlight_ext.devices.rpc import RemoteGpu
from tests.devices.cuda_kernels import TARGET
from tests.harness import linear, schedule


def test_a_remote_gpu_is_sent_compiled_kernels(tmp_path):
    remote = RemoteGpu.__new__(RemoteGpu)  # Building needs no connection, and no server has a GPU.
    remote.host = Host.local()
    func, _ = schedule(linear("q4f16_1", 32, 128, (1,)).prim_func(), TARGET)
    remote.export(tvm.IRModule({"main": func}), TARGET, tmp_path / "library.so")
    library = (tmp_path / "library.so").read_bytes()
    assert b".nv.info.main_kernel" in library and b"__global__" not in library
