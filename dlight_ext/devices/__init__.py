"""Where a kernel runs: a GPU, a remote over TVM RPC, or a stand-in on this CPU."""

import importlib

import tvm
from tvm.target import Target

from dlight_ext.devices.base import Device
from dlight_ext.devices.cpu_opencl import open_opencl
from dlight_ext.devices.guards import guarded_memory
from dlight_ext.devices.remote import Remote
from dlight_ext.errors import DeviceError
from dlight_ext.targets import parse_target

__all__ = ["Device", "Remote", "guarded_memory", "open_device", "target_to_run"]


def target_to_run(text: str, remote: Remote | None = None) -> Target:
    """Plain `cuda` means the architecture of this machine's GPU, if that is where it will run."""
    target = parse_target(text)
    if text.strip().lower() != "cuda" or remote is not None:
        return target
    device = open_device(target)
    if device.is_stand_in:
        return target
    return parse_target("cuda:sm_" + str(device.tvm_device.compute_version).replace(".", ""))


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
