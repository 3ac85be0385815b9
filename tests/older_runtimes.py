"""TVM's earlier wheels, which `make test` installs beside the environment, on the emulator."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from dlight_ext.devices import Remote, emulator
from tests.rpc_server import HOST, ports

RELEASES = ("0.25", "0.26")
# The runtime alone imports in a fraction of the time, and loads no backend by itself.
_PREAMBLE = """
import ctypes, sys
from pathlib import Path
import tvm
assert tvm.__version__.startswith("{release}."), tvm.__version__
for name in ("cuda", "extra"):
    ctypes.CDLL(str(Path(tvm.__file__).parent / "lib" / f"libtvm_runtime_{{name}}.so"))
"""
_SERVER = """
import socket, struct
from tvm.rpc import base, server
with socket.create_server(("{host}", {port})) as listener:
    print("listening", flush=True)
    while True:
        link, _ = listener.accept()
        _, length = struct.unpack("<ii", base.recvall(link, 8))
        base.recvall(link, length)
        link.sendall(struct.pack("<ii", base.RPC_CODE_SUCCESS, 7) + b"server:")
        folder = server._server_env(None)
        try:
            tvm.get_global_func("rpc.ServerLoop")(link.detach())
        except Exception:  # The client has left.
            pass
"""


def start(release, folder, code, *arguments, arch=80):
    """A Python whose TVM is that release's runtime, and whose GPU is the emulator."""
    wheels = Path(sys.prefix, "runtimes", release)
    if not wheels.is_dir():
        pytest.skip(f"TVM {release} is not installed: `make test` does that")
    script = folder / "script.py"
    script.write_text(_PREAMBLE.format(release=release) + code)
    command, environment = emulator.python_command(arch, 8)
    environment["PYTHONPATH"] = f"{wheels}:{environment.get('PYTHONPATH', '')}".rstrip(":")
    environment |= {"TVM_USE_RUNTIME_LIB": "1", "TVM_DEVICE_BACKEND_AUTOLOAD": "0"}
    environment["TMPDIR"] = str(folder)
    command = [*command, script, *arguments]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


@contextmanager
def rpc_server(release, folder, arch=80):
    """TVM's own server loop, in the one process that has the emulator."""
    port = ports()["port_end"] - 1 - RELEASES.index(release)
    code = _SERVER.format(host=HOST, port=port)
    with start(release, folder, code, arch=arch) as process:
        try:
            assert process.stdout.readline() == "listening\n"
            yield Remote(HOST, port)
        finally:
            process.kill()
