"""Real TVM RPC servers and trackers for tests, bound to this machine's loopback address alone."""

import os
import time
from contextlib import closing, contextmanager

import pytest
from tvm import rpc

from dlight_ext.devices import Remote

HOST = "127.0.0.1"


def ports():
    """A range of this process's own, so that parallel test runs never meet."""
    first = 20000 + os.getpid() % 500 * 20
    return {"port": first, "port_end": first + 20}


@contextmanager
def rpc_server(setup=None, tracker=None, key=""):
    """Yield the Remote of a new server. It serves one client at a time: close each device.

    `setup` runs in the server first.
    """
    for module in ("cloudpickle", "psutil"):
        pytest.importorskip(module, reason="an RPC server needs the rpc extra")
    address = None if tracker is None else (tracker.host, tracker.port)
    server = rpc.Server(
        HOST, **ports(), tracker_addr=address, key=key, silent=True, server_init_callback=setup
    )
    try:
        if tracker is not None:
            _wait_until_listed(tracker, key)
        yield Remote(HOST, server.port)
    finally:
        server.terminate()


@contextmanager
def rpc_tracker():
    """Yield the address of a new tracker, as a Remote with no key."""
    pytest.importorskip("tornado", reason="an RPC tracker needs the rpc extra")
    from tvm.rpc.tracker import Tracker

    tracker = Tracker(HOST, **ports(), silent=True)
    try:
        yield Remote(HOST, tracker.port)
    finally:
        tracker.terminate()


def _wait_until_listed(tracker, key):
    with closing(rpc.connect_tracker(tracker.host, tracker.port)) as session:
        for _ in range(600):
            if key in session.summary()["queue_info"]:
                return
            time.sleep(0.05)
    raise TimeoutError(f"the server never registered {key!r} with the tracker")
