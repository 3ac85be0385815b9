"""Where a kernel runs: a GPU, a remote over TVM RPC, or a stand-in on this CPU."""

import importlib

import tvm
from tvm.target import Target

from dlight_ext.devices.base import Device
from dlight_ext.devices.cpu_opencl import open_opencl
from dlight_ext.devices.guards import guarded_memory
from dlight_ext.devices.remote import Remote
from dlight_ext.errors import DeviceError

__all__ = ["Device", "Remote", "guarded_memory", "open_device"]


def open_device(target: Target, remote: Remote | None = None) -> Device:
    """The device that runs `target`'s code: a real one if there is one, else its stand-in."""
    kind = target.kind.name
    if remote is not None:
        return importlib.import_module("dlight_ext.devices.rpc").RpcDevice(target, remote)
    if kind == "opencl":
        return open_opencl()
    if kind == "cuda":
        return importlib.import_module("dlight_ext.devices.cuda").open_cuda(target)
    device = tvm.device(target.get_target_device_type())
    if not device.exist:
        raise DeviceError(f"no {kind} device: install a TVM built with its runtime, or use RPC")
    return Device(device)
