import json
from types import SimpleNamespace

import numpy as np
import pytest
import tvm
from tvm import te
from tvm.target import Target

from dlight_ext.devices import base, open_device
from dlight_ext.errors import DeviceError, InputError
from tests.devices.kernels import check_square_plus
from tests.devices.models import write_tensor_cache


@pytest.fixture(scope="module")
def cpu():
    return open_device(Target("llvm"))


@pytest.fixture
def cache(tmp_path):
    write_tensor_cache(tmp_path, {"a": np.arange(4, dtype="uint32"), "b": np.ones(3, "float16")})
    return tmp_path


@pytest.mark.parametrize("triple", [{}, {"mtriple": "aarch64-linux-android"}])
def test_the_cpu_runs_llvm_code(cpu, triple):
    x = te.placeholder((77,), "float32")
    func = te.create_prim_func([x, te.compute((77,), lambda i: x[i] * x[i] + 1)])
    check_square_plus(cpu, cpu.compile(func, Target({"kind": "llvm", **triple})), 1)
    assert cpu.name and not cpu.is_stand_in


def test_a_kind_with_no_device_is_named():
    with pytest.raises(DeviceError, match="no webgpu device"):
        open_device(Target("webgpu"))


def test_missing_and_damaged_libraries(cpu, tmp_path):
    with pytest.raises(InputError, match="there is no library"):
        cpu.load(tmp_path / "library.so")
    (tmp_path / "library.so").write_text("text")
    with pytest.raises(DeviceError, match=r"cannot load .*library\.so"):
        cpu.load(tmp_path / "library.so")


def test_errors_that_are_not_tvms_pass_through(cpu):
    with pytest.raises(ZeroDivisionError), cpu.explained_errors():
        raise ZeroDivisionError


@pytest.mark.parametrize("index", ["tensor-cache.json", "ndarray-cache.json"])
def test_weights_come_in_the_order_asked_for(cpu, cache, index):
    (cache / "tensor-cache.json").rename(cache / index)
    loaded = cpu.load_weights(cache, ["b", "a"])
    assert [tensor.numpy().tolist() for tensor in loaded] == [[1, 1, 1], [0, 1, 2, 3]]


def test_a_weight_of_an_earlier_model_never_stands_in_for_a_missing_one(cpu, cache, tmp_path):
    cpu.load_weights(cache, ["a", "b"])
    write_tensor_cache(tmp_path / "other", {"a": np.ones(1, "float32")})
    with pytest.raises(InputError, match="lacks 1 of the weights, such as b"):
        cpu.load_weights(tmp_path / "other", ["a", "b"])


def _edit_index(folder, edit):
    index = json.loads((folder / "tensor-cache.json").read_text())
    edit(index["records"][0])
    (folder / "tensor-cache.json").write_text(json.dumps(index))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "params_shard_0.bin").write_bytes(b"ab"), "2 bytes instead of"),
        (lambda folder: (folder / "params_shard_0.bin").unlink(), "is missing"),
        (lambda folder: (folder / "tensor-cache.json").unlink(), "cannot read"),
        (lambda folder: _edit_index(folder, dict.clear), "not the index of a tensor cache"),
        (
            lambda folder: _edit_index(folder, lambda s: s["records"][0].update(byteOffset=8)),
            "puts a outside",
        ),
    ],
)
def test_a_damaged_cache_is_named(cpu, cache, damage, message):
    damage(cache)
    with pytest.raises(InputError, match=message):
        cpu.load_weights(cache, ["a", "b"])


class PretendGpu:
    """Its kernels take 1 s a call, with a gap of 2 s, and each request takes 100 s on its way."""

    device_name, driver_version = "QUALCOMM Adreno(TM)", "Compiler E031.42"
    multi_processor_count, l2_cache_size_bytes = 6, 2**20

    def __init__(self, kind):
        self.dlpack_device_type, self.now, self.settings = lambda: kind, 0, []

    def time_evaluator(self, _name, _device, number, repeat=1, **settings):
        self.settings.append({"number": number, **settings})

        def timer():
            self.now += 100 + 3 * (number * repeat + 1)
            return SimpleNamespace(results=[1] * repeat)

        return timer


def test_opencl_s_time_has_the_gaps_between_launches(monkeypatch):
    gpu = PretendGpu(tvm.opencl().dlpack_device_type())
    monkeypatch.setattr(base, "perf_counter", lambda: gpu.now)
    assert base.Device(gpu, "a phone").time(gpu, "main", [], 10, 2) == [3, 3]


def test_cuda_s_cache_is_flushed_before_every_call():
    gpu = PretendGpu(tvm.cuda().dlpack_device_type())
    assert base.Device(gpu, "a GPU").time(gpu, "main", [], 10) == [1]
    assert gpu.settings == [{"number": 1, "cache_flush_bytes": 2 * 2**20}]


def test_adrenos_of_one_name_are_told_apart():
    one, other = (PretendGpu(tvm.opencl().dlpack_device_type()) for _ in "ab")
    other.multi_processor_count = 4
    models = [base.model_of(it) for it in (one, other)]
    assert models[0] != models[1] and all(it.startswith(one.device_name) for it in models)
    one.device_name += " 750"
    assert base.model_of(one) == one.device_name


def test_a_driver_s_version_may_be_too_long_for_tvm(monkeypatch):
    def refused(_):
        raise RuntimeError("OpenCL Error, code=-30: CL_INVALID_VALUE")

    gpu = PretendGpu(tvm.opencl().dlpack_device_type())
    assert base.Device(gpu).driver == "Compiler E031.42"
    monkeypatch.setattr(PretendGpu, "driver_version", property(refused))
    assert "longer than TVM can read" in base.Device(gpu).driver
