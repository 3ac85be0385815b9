"""A phone or a board, over TVM RPC."""

import secrets
import tarfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tvm
import tvm_ffi
from tvm.target import Target

from dlight_ext.devices import cuda, weights
from dlight_ext.devices.base import Device, model_of
from dlight_ext.devices.cpu_opencl import STAND_IN_NAME
from dlight_ext.devices.hosts import Host
from dlight_ext.devices.remote import Remote
from dlight_ext.devices.rpc_connection import Connection
from dlight_ext.errors import DeviceError

# TVM RPC cannot be asked for its platform, but the server's executable tells. The path is relative
# because the Android app puts its work folder in front of every path.
_SERVER_PROGRAM = "../" * 32 + "proc/self/exe"


class RpcDevice(Device):
    def __init__(self, target: Target, remote: Remote) -> None:
        self._connection = Connection(remote)
        self._session = self._connection.session
        self.name = f"RPC {remote}" if remote.key is None else f"RPC {remote.key} of {remote}"
        try:
            with self.explained_errors("cannot open the device"):
                self._open(target)
        except BaseException:
            self.close()
            raise

    def _open(self, target: Target) -> None:
        kind, stand_in = target.kind.name, self._stand_in()
        device = self._session.device(target.get_target_device_type())
        if not device.exist:
            raise DeviceError(
                f"{self.name} has no {kind} device: its TVM runtime must be built with one"
            )
        host = self._find_host() or Host.of_target(target)
        host.compiler()  # A missing NDK is better reported now than after a long compile.
        model = stand_in or model_of(device) or host.triple
        super().__init__(device, f"{model} ({self.name})", stand_in is not None, host)
        self.model = str(model)

    def _stand_in(self) -> str | None:
        """Its name, if that is what the server runs kernels on."""
        return None

    def _find_host(self) -> Host | None:
        try:
            return Host.of_program(bytes(self._session.download(_SERVER_PROGRAM)))
        except RuntimeError as error:
            if self._connection.fault(error):
                raise
            return None

    def _find(self, name: str) -> tvm_ffi.Function | None:
        try:
            return self._session.get_function(name)
        except AttributeError:
            return None

    @property
    def library_key(self) -> str:
        return f"{super().library_key}, linked by {self.host.compiler() or 'the server'}"

    def function(self, name: str) -> tvm_ffi.Function:
        with self.explained_errors():
            function = self._find(name)
        if function is None:
            raise DeviceError(
                f"{self.name} has no function {name}: its TVM must be from April 2026 or later"
            )
        return function

    def shape(self, sizes: Iterable[int]) -> Any:
        with self.explained_errors():
            return self.function("ffi.Shape")(*(int(size) for size in sizes))

    def _load(self, path: Path) -> tvm.runtime.Module:
        name = secrets.token_hex(8) + (".tar" if tarfile.is_tarfile(path) else ".so")
        with self._uploaded(name, path.read_bytes()):
            return self._session.load_module(name)

    @contextmanager
    def _staged(self, shard: weights.Shard) -> Iterator[str]:
        # One shard at a time, so that the remote needs no room for a second copy of the model.
        with (
            self._uploaded("shard", shard.path.read_bytes()),
            self._uploaded(weights.INDEX, shard.index(stored_as="shard")),
        ):
            yield self.function("tvm.rpc.server.workpath")("")

    @contextmanager
    def _uploaded(self, name: str, data: bytes) -> Iterator[None]:
        self._session.upload(bytearray(data), name)
        yield
        self._session.remove(name)

    def _cause(self, error: Exception) -> str:
        cause = str(error).rpartition("Error caught from RPC call:")[2]
        return self._connection.fault(error) or " ".join(cause.split())

    def close(self) -> None:
        self._connection.close()


class RemoteOpenCL(RpcDevice):
    def _stand_in(self) -> str | None:
        if install := self._find("dlight_ext.install_opencl_stand_in"):
            install()
        return name() if (name := self._find(STAND_IN_NAME)) else None


class RemoteGpu(RpcDevice):
    def _stand_in(self) -> str | None:
        name = str(self._session.cuda().device_name) if self._session.cuda().exist else ""
        self.reports_speed = "emulator" not in name
        return None if self.reports_speed else name

    def build(self, mod: tvm.IRModule, target: Target) -> tvm.runtime.Executable:
        # Without a driver here, TVM alone would send source, which a bare runtime cannot compile.
        with cuda.machine_code(target):
            return super().build(mod, target)
