import os
import socket
import struct
import time
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest
import tvm
from tvm.target import Target

from dlight_ext.devices import Remote, open_device
from dlight_ext.errors import DeviceError, InputError, SetupError
from dlight_ext.options import configure
from tests.devices.kernels import ADRENO, check_square_plus, square_plus
from tests.devices.models import check_attention_model, write_tensor_cache
from tests.rpc_server import HOST, rpc_server, rpc_tracker


@pytest.fixture(scope="module")
def server():
    def setup():
        tvm.register_global_func("test.sleep", lambda seconds: time.sleep(seconds))
        tvm.register_global_func("test.exit", lambda: os._exit(0))

    with rpc_server(setup) as remote:
        yield remote


@pytest.fixture
def device(server):
    with open_device(ADRENO, server) as opened:
        yield opened


@pytest.fixture(scope="module")
def tracker():
    with rpc_tracker() as remote, rpc_server(tracker=remote, key="board") as server:
        yield replace(remote, key="board"), server


@contextmanager
def bound_port(listening):
    with socket.socket() as holder:
        holder.bind((HOST, 0))
        if listening:
            holder.listen()
        yield holder.getsockname()[1]


def test_kernels_run_and_are_timed_on_a_server_that_says_it_is_a_stand_in(device, server):
    assert device.is_stand_in
    assert "CPU OpenCL" in device.name and str(server) in device.name
    assert not device.host.is_android, "the server's platform wins over the target's"
    libraries = {constant: device.compile(square_plus(constant), ADRENO) for constant in (1, 2)}
    for constant, library in libraries.items():
        check_square_plus(device, library, constant)
    tensors = [device.tensor(np.ones(8, "float32")) for _ in range(2)]
    seconds = device.time(libraries[1], "main", tensors, number=2, repeat=3)
    assert len(seconds) == 3 and min(seconds) > 0


def test_a_model_with_a_paged_kv_cache_runs_on_uploaded_weights(device, tmp_path):
    check_attention_model(device, tmp_path)
    work_folder = device.function("tvm.rpc.server.workpath")("")
    assert os.listdir(work_folder) == []  # noqa: PTH208


def test_a_remote_cpu_is_no_stand_in(server):
    with open_device(Target("llvm"), server) as cpu:
        assert not cpu.is_stand_in


def test_a_remote_without_the_device_says_so(server):
    with pytest.raises(DeviceError, match="has no vulkan device"):
        open_device(Target("vulkan"), server)


def test_a_failure_on_the_server_is_one_line_and_leaves_the_session_usable(device, tmp_path):
    with configure(enabled=False):  # Or the build itself would refuse it.
        library = device.compile(square_plus(1, threads=2**20), ADRENO)
    expected = r"^prefill failed on .*main_kernel asks for[^\n]*\Z"
    with pytest.raises(DeviceError, match=expected), device.explained_errors("prefill failed"):
        check_square_plus(device, library, 1)
    with pytest.raises(DeviceError, match=r"has no function no\.such"):
        device.function("no.such")
    write_tensor_cache(tmp_path, {"a": np.ones(3, "float32")})
    device.load_weights(tmp_path, ["a"])


def test_a_dropped_connection_fails_this_call_and_every_later_one(device):
    tensor = device.tensor(np.ones(8, "float32"))
    for call in (device.function("test.exit"), tensor.numpy, device.sync):
        with pytest.raises(DeviceError, match="connection was lost"), device.explained_errors():
            call()


def test_a_call_that_takes_too_long_ends_the_session(server):
    with open_device(ADRENO, server):
        pass  # the server is free from here on
    with open_device(Target("llvm"), replace(server, timeout=2)) as slow:
        with pytest.raises(DeviceError, match="no answer within 2 s"), slow.explained_errors():
            slow.function("test.sleep")(3)
        with pytest.raises(DeviceError, match="no answer within 2 s"):
            slow.tensor(np.ones(8, "float32"))


def test_a_lease_frees_the_server_from_a_call_that_hangs(server):
    with open_device(Target("llvm"), replace(server, lease=2)) as hung:
        sleep = hung.function("test.sleep")
        with pytest.raises(DeviceError, match="server ended the session"), hung.explained_errors():
            sleep(600)
    with open_device(Target("llvm"), server) as free:
        np.testing.assert_array_equal(free.tensor(np.arange(3)).numpy(), np.arange(3))


def test_a_busy_server_is_reported_and_its_client_undisturbed(device, server):
    with pytest.raises(DeviceError, match="serving another client"):
        open_device(ADRENO, replace(server, timeout=0.2))
    np.testing.assert_array_equal(device.tensor(np.arange(3)).numpy(), np.arange(3))


@pytest.mark.parametrize("key", [None, "board"])
@pytest.mark.parametrize(("listening", "message"), [(False, "refused"), (True, "within 0.5 s")])
def test_a_port_that_refuses_or_never_answers(key, listening, message):
    with bound_port(listening) as port, pytest.raises(DeviceError, match=message):
        open_device(ADRENO, Remote(HOST, port, key, timeout=0.5))


def test_a_tracker_hands_out_its_device_to_one_client_at_a_time(tracker):
    remote, _ = tracker
    with open_device(ADRENO, remote) as board:
        check_square_plus(board, board.compile(square_plus(1), ADRENO), 1)
        with pytest.raises(DeviceError, match=r"no 'board' device .* became free"):
            open_device(ADRENO, replace(remote, timeout=1.5))


def test_mixing_up_servers_trackers_and_keys(tracker, server):
    remote, keyed_server = tracker
    for wrong, message in [
        (replace(remote, key="phone"), "no device with the key 'phone': it has board"),
        (replace(remote, key=None), "a tracker needs a key"),
        (replace(server, key="board"), "is not a TVM RPC tracker"),
        (keyed_server, "expects a key"),
    ]:
        with pytest.raises(DeviceError, match=message):
            open_device(ADRENO, wrong)


def test_an_android_server_is_recognized_and_needs_the_ndk(monkeypatch):
    def setup():
        program = b"\x7fELF" + bytes(14) + struct.pack("<H", 183) + b"/system/bin/linker64\0"
        tvm.register_global_func("tvm.rpc.server.download", lambda _: program, override=True)

    for name in ("TVM_NDK_CC", "ANDROID_NDK", "ANDROID_NDK_HOME", "ANDROID_NDK_ROOT"):
        monkeypatch.delenv(name, raising=False)
    with rpc_server(setup) as remote:
        with pytest.raises(SetupError, match="Android needs the NDK"):
            open_device(Target("llvm"), remote)
        monkeypatch.setenv("TVM_NDK_CC", "true")
        with open_device(Target("llvm"), remote) as phone:
            assert phone.host.triple == "aarch64-linux-android"


def test_objects_that_cannot_be_linked_here_are_linked_by_the_server(device, monkeypatch):
    monkeypatch.setattr(type(device.host), "compiler", lambda _: None)
    check_square_plus(device, device.compile(square_plus(1), ADRENO), 1)


@pytest.mark.parametrize("address", ["phone.local:9090", "10.0.0.2:1", "[::1]:65535"])
def test_addresses_round_trip(address):
    assert str(Remote.parse(address)) == address


@pytest.mark.parametrize("address", ["", "phone", ":9090", "a:0", "a:70000", "a:b", "tcp://a:1"])
def test_bad_addresses_are_refused(address):
    with pytest.raises(InputError):
        Remote.parse(address)
