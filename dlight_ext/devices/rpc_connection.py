"""A TVM RPC session that never waits for ever.

TVM's client has no time-outs and does not expose its socket, so this finds it and sets them.
"""

import errno
import os
import socket
import struct
import threading
import weakref
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from tvm import rpc
from tvm.rpc import base as protocol

from dlight_ext.devices.remote import Remote
from dlight_ext.errors import DeviceBusy, DeviceError

_CONNECT_SECONDS = 20.0
_INTERNET = (socket.AF_INET, socket.AF_INET6)
# A link that goes dead in silence, as when a phone leaves Wi-Fi, is noticed in about 30 seconds.
_KEEPALIVE = {"TCP_KEEPIDLE": 10, "TCP_KEEPINTVL": 5, "TCP_KEEPCNT": 4}


class Connection:
    def __init__(self, remote: Remote) -> None:
        self._timeout = remote.timeout
        self._fault: str | None = None
        wait = min(remote.timeout, _CONNECT_SECONDS)
        server, key = (remote, "") if remote.key is None else _ask_tracker(remote, wait)
        self.session, self._socket = _connect(server, key, wait, remote.lease)
        weakref.finalize(self, self._socket.close)
        _limit_waits(self._socket, remote.timeout)

    def fault(self, error: Exception) -> str | None:
        """Why the connection is unusable, if that is what `error` means."""
        if self._fault is None:
            if "SockChannel" in str(error) and os.strerror(errno.EAGAIN) in str(error):
                # A late answer would be taken for the next call's.
                self.close(f"no answer within {self._timeout:g} s")
            elif "RPCSessionTimeoutError" in str(error):
                self.close("no answer before the server ended the session")
            elif self._is_dropped():
                self.close("the connection was lost; the server may have crashed or been stopped")
        return self._fault

    def _is_dropped(self) -> bool:
        try:
            return self._socket.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT) == b""
        except OSError as error:
            return not isinstance(error, BlockingIOError)

    def close(self, reason: str = "the connection is closed") -> None:
        self._fault = self._fault or reason
        _shut_down(self._socket)


def count_devices(remote: Remote) -> int:
    """How many servers the address stands for, whether or not they are free."""
    if remote.key is None:
        return 1
    with _tracker_link(remote, min(remote.timeout, _CONNECT_SECONDS)) as link:
        return _count_servers(remote, link)


def _ask_tracker(tracker: Remote, wait: float) -> tuple[Remote, str]:
    """The server that the tracker assigns, and the one-time key that it expects."""
    with _tracker_link(tracker, wait) as link:
        _count_servers(tracker, link)
        try:
            host, port, key = _ask(link, protocol.TrackerCode.REQUEST, tracker.key, "", 1)
        except TimeoutError:
            raise DeviceBusy(
                f"no {tracker.key!r} device of {tracker} became free within {wait:g} s"
            ) from None
        return Remote(host, port), key


def _count_servers(tracker: Remote, link: socket.socket) -> int:
    servers = _ask(link, protocol.TrackerCode.SUMMARY)["server_info"]
    keys = [server["key"].removeprefix("server:") for server in servers]
    if tracker.key not in keys:
        raise DeviceError(
            f"the RPC tracker at {tracker} has no device with the key {tracker.key!r}: "
            f"it has {', '.join(sorted(set(keys))) or 'none'}"
        )
    return keys.count(tracker.key)


@contextmanager
def _tracker_link(tracker: Remote, wait: float) -> Iterator[socket.socket]:
    try:
        with socket.create_connection((tracker.host, tracker.port), wait) as link:
            magic = struct.pack("<i", protocol.RPC_TRACKER_MAGIC)
            link.sendall(magic)
            if link.recv(len(magic)) != magic:
                raise DeviceError(f"{tracker} is not a TVM RPC tracker")
            yield link
    except TimeoutError:
        raise DeviceError(
            f"the RPC tracker at {tracker} did not answer within {wait:g} s"
        ) from None
    except OSError as error:
        cause = error.strerror or error
        raise DeviceError(f"cannot reach the RPC tracker at {tracker}: {cause}") from error
    except (ValueError, TypeError, KeyError) as error:
        raise DeviceError(f"cannot talk to the RPC tracker at {tracker}: {error}") from error


def _ask(link: socket.socket, *request: object) -> Any:
    protocol.sendjson(link, request)
    status, answer = protocol.recvjson(link)
    if status != protocol.TrackerCode.SUCCESS:
        raise ValueError(f"it answered with status {status}")
    return answer


def _connect(
    server: Remote, key: str, wait: float, lease: int
) -> tuple[rpc.RPCSession, socket.socket]:
    address = _resolve(server)
    others = _sockets_to(address)
    session: Future[rpc.RPCSession] = Future()

    def connect() -> None:
        try:
            session.set_result(rpc.connect(*address, key, session_timeout=lease))
        except Exception as error:
            session.set_exception(error)

    thread = threading.Thread(target=connect, daemon=True)
    thread.start()
    thread.join(wait)
    new = [descriptor for port, descriptor in _sockets_to(address).items() if port not in others]
    link = socket.socket(fileno=os.dup(new[0])) if new else None
    error = session.exception() if session.done() else TimeoutError()
    if error is None and link is not None:
        return session.result(), link
    if link is not None:
        with link:
            _shut_down(link)
        thread.join(wait)
    kind = DeviceBusy if isinstance(error, TimeoutError) else DeviceError
    raise kind(f"cannot use the RPC server at {server}: {_refusal(error, wait)}") from error


def _refusal(error: BaseException | None, wait: float) -> str:
    if isinstance(error, TimeoutError):
        return f"no answer within {wait:g} s; it may be serving another client"
    if "Connect to" in str(error):
        return "the connection was refused, or the host cannot be reached"
    if "matches key" in str(error):
        return "it expects a key; reach it through its tracker"
    return "it closed the connection or is not a TVM RPC server; a tracker needs a key"


def _resolve(server: Remote) -> tuple[str, int]:
    try:
        found = socket.getaddrinfo(server.host, server.port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise DeviceError(f"cannot find the RPC server at {server}: {error}") from error
    # TVM's servers, and adb's forwarded ports, listen on IPv4.
    address = min(found, key=lambda entry: entry[0] != socket.AF_INET)[4]
    # The wildcard that a server prints when it starts means this machine.
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(str(address[0]), str(address[0]))
    return host, server.port


def _sockets_to(address: tuple[str, int]) -> dict[int, int]:
    """The descriptors of this process's connections to `address`, by local port."""
    found = {}
    for descriptor in (int(entry.name) for entry in Path("/dev/fd").iterdir()):
        with suppress(OSError):  # not a connected socket
            blocking = os.get_blocking(descriptor)
            borrowed = socket.socket(fileno=descriptor)
            try:
                if borrowed.family in _INTERNET and borrowed.getpeername()[:2] == address:
                    found[borrowed.getsockname()[1]] = descriptor
            finally:
                # Wrapping a descriptor applies socket.setdefaulttimeout to it.
                os.set_blocking(borrowed.detach(), blocking)
    return found


def _limit_waits(link: socket.socket, seconds: float) -> None:
    link.setblocking(True)  # whatever socket.setdefaulttimeout says: TVM shares this flag
    whole, microseconds = divmod(max(1, round(min(seconds, 2**31 - 1) * 1e6)), 10**6)
    for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
        link.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", whole, microseconds))
    link.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in _KEEPALIVE.items():
        if hasattr(socket, name):
            link.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


def _shut_down(link: socket.socket) -> None:
    with suppress(OSError):  # already down
        link.shutdown(socket.SHUT_RDWR)
