"""Our libraries on the runtimes of TVM 0.25 and 0.26."""

import subprocess
import tarfile

import numpy as np
import pytest
import tvm
import tvm_ffi

from dlight_ext.cli.subject import open_model
from dlight_ext.devices import cuda, open_device, target_to_run
from dlight_ext.measure.runner import ModelRunner
from dlight_ext.pipeline.runtimes import lookups, needs
from dlight_ext.targets import parse_target
from tests.cli.running import report_of
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import linear, routes_for, schedule
from tests.model_builds import quick_model_builds, without_unused_attention
from tests.older_runtimes import RELEASES, rpc_server, start
from tests.workloads.tiny_models import write_model

pytestmark = needs_emulator

TARGET = parse_target("cuda:sm_80")
TOKENS = list(range(21))
WORKLOAD = linear("q4f16_1", 32, 128, (1,))


def logits(device, library, weights):
    runner = ModelRunner(device, library, capacity=32)
    runner.attach(device.load_weights(weights, runner.parameter_names))
    runner.prefill(TOKENS)
    first = runner.logits()
    runner.decode(7)
    return np.stack([first, runner.logits()])


def test_a_whole_model_gives_the_same_logits(tmp_path, monkeypatch):
    quick_model_builds(monkeypatch, tmp_path / "cache")
    without_unused_attention(monkeypatch)
    write_model(tmp_path / "model", num_hidden_layers=1, intermediate_size=128)
    model, device = open_model(str(tmp_path / "model"), TARGET), open_device(TARGET)
    with routes_for([len(TOKENS)]):
        library, decisions = model.library(device, "dlight_ext")
    assert {"CudaMatmul", "FlashAttention"} <= {decision.rule for decision in decisions}
    expected = logits(device, library, model.weights())
    assert np.isfinite(expected).all() and expected.std() > 0.1
    for release in RELEASES:
        with rpc_server(release, tmp_path) as remote, open_device(TARGET, remote) as older:
            np.testing.assert_array_equal(logits(older, library, model.weights()), expected)


@pytest.mark.parametrize("release", RELEASES)
def test_the_tools_build_for_the_server_s_card(release, tmp_path, capfd):
    with rpc_server(release, tmp_path, arch=90) as remote:
        assert target_to_run("cuda", remote).attrs["arch"] == "sm_90a"
        shape = "--shape", "2,32,128", "--target", "cuda", "--rpc", remote
        report = report_of(capfd, "bench", *shape)
    assert report["stand_in"] and not report["timed"]
    assert report["shapes"][0]["dlight_ext"]["error"] < 2e-3


CALL = """
import numpy as np, tvm_ffi
ctypes.CDLL(sys.argv[1])
main = (tvm_ffi.system_lib("app_") if sys.argv[2] else tvm.runtime.load_module(sys.argv[1]))["main"]
tensors = [tvm.runtime.tensor(it, tvm.cuda()) for it in np.load(sys.argv[3]).values()]
main(*tensors)
print(*tensors[-1].numpy().ravel())
"""


def executable(prefix=""):
    func, _ = schedule(WORKLOAD.prim_func(), TARGET)
    mod = tvm.IRModule({"main": func.with_attr("global_symbol", f"{prefix}main")})
    with cuda.machine_code(TARGET):
        return tvm.compile(mod.with_attr("system_lib_prefix", prefix) if prefix else mod, TARGET)


def is_right_on_0_25(library, is_static=False):
    arrays, folder = WORKLOAD.arrays(np.random.default_rng(0), 1), library.parent
    np.savez(folder / "arrays.npz", *arrays)
    with start("0.25", folder, CALL, library, "x" * is_static, folder / "arrays.npz") as process:
        found = np.array(process.stdout.read().split(), float)
    expected = WORKLOAD.reference(arrays).ravel()
    return found.shape == expected.shape and np.allclose(found, expected, atol=1e-2)


def test_a_shared_library_needs_the_lookups(tmp_path, caplog, monkeypatch):
    built = executable()
    built.export_library(tmp_path / "ours.so")
    assert "loads on every TVM runtime since April 2026" in caplog.text
    assert is_right_on_0_25(tmp_path / "ours.so")
    monkeypatch.setenv("DLIGHT_EXT", "0")
    built.export_library(tmp_path / "stock.so")
    assert not is_right_on_0_25(tmp_path / "stock.so")


def test_two_static_libraries_link_into_an_app_without_init_once(tmp_path):
    objects = []
    for prefix in ("app_", "other_"):
        executable(prefix).export_library(str(tmp_path / f"{prefix}.tar"))
        with tarfile.open(tmp_path / f"{prefix}.tar") as archive:
            archive.extractall(tmp_path / prefix, filter="data")
        objects += (tmp_path / prefix).iterdir()

    def imports(objects):
        subprocess.run(["cc", "-shared", *objects, "-o", tmp_path / "app.so"], check=True)
        return subprocess.check_output(["nm", "-Du", tmp_path / "app.so"], text=True)

    without = [path for path in objects if not path.name.endswith(lookups.SUFFIX)]
    assert "TVMFFIHandleInitOnce" in imports(without)
    assert "TVMFFIHandleInitOnce" not in imports(objects)
    assert is_right_on_0_25(tmp_path / "app.so", is_static=True)


@pytest.mark.parametrize("release", RELEASES)
def test_every_newer_builtin_is_known(release, tmp_path):
    code = "import tvm_ffi; print(*tvm_ffi.registry.list_global_func_names())"
    with start(release, tmp_path, code) as process:
        theirs = set(process.stdout.read().split())
    ours = {it for it in tvm_ffi.registry.list_global_func_names() if it.startswith("vm.builtin.")}
    assert ours - theirs - {"vm.builtin.debug_print"} == set(needs.NEWER_BUILTINS)  # It is Python.
