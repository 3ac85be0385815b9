"""Where a kernel runs: a GPU, a remote over TVM RPC, or a stand-in on this CPU.

No other file of the tools asks which chip a target is.
"""

import pkgutil
from collections.abc import Sequence
from dataclasses import replace

import tvm
from tvm.target import Target

from dlight_ext.devices.base import Device
from dlight_ext.devices.guards import guarded_memory
from dlight_ext.devices.remote import Remote
from dlight_ext.errors import DeviceError, InputError
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.options import Options
from dlight_ext.targets import arch_of_card, is_plain_cuda, names_tpu, parse_target

__all__ = ["Device", "Remote", "guarded_memory", "open_device", "target_to_run"]

# What opens a device for a kind of target: on this machine, and over RPC.
_LOCAL = {"opencl": "cpu_opencl:open_opencl", "cuda": "cuda:open_cuda"}
_REMOTE = {"opencl": "rpc:RemoteOpenCL", "cuda": "rpc:RemoteGpu"}
# What an exported folder is built for, unless it is told an architecture.
_EXPORTED = ("cuda:sm_80", "cuda:sm_90a")
# On Adreno: the most rows that are not tiled, and the terms that a tile sums in float16.
_FUSED_ROWS, _RUN = 8, 40


def target_to_run(text: str, remote: Remote | None = None) -> Target:
    """Plain `cuda` means the GPU that it will run on."""
    target = parse_target(text)
    if remote is None or not is_plain_cuda(text):
        return target
    with open_device(target, remote) as device, device.explained_errors():
        capability = int(str(device.tvm_device.compute_version).replace(".", ""))
        return parse_target(f"cuda:{arch_of_card(capability)}")


def require_gpu(target: Target) -> None:
    if "gpu" not in target.keys:
        raise InputError(f"bench compares Dlight's GPU rules, and {target.kind.name} is not a GPU")


def is_exportable(target: Target) -> bool:
    """Whether the folder that `bench --export` writes can measure this target."""
    return bool(target.kind.name == "cuda")


def targets_to_export(text: str | None, more: Sequence[str] = ()) -> list[Target]:
    """Where no architecture is named: the usual ones, and `more`."""
    names = sorted([*_EXPORTED, *more]) if text is None or is_plain_cuda(text) else [text]
    targets = [parse_target(name) for name in names]
    if not all(map(is_exportable, targets)):
        raise InputError("--export is for CUDA targets: measure other devices with --rpc")
    return targets


def open_device(target: Target, remote: Remote | None = None) -> Device:
    """The device that runs `target`'s code: a real one if there is one, else its stand-in."""
    kind = target.kind.name
    if remote is not None:
        opener = _REMOTE.get(kind, "rpc:RpcDevice")
        return pkgutil.resolve_name(f"{__name__}.{opener}")(target, remote)
    if kind in _LOCAL:
        return pkgutil.resolve_name(f"{__name__}.{_LOCAL[kind]}")(target)
    device = tvm.device(target.get_target_device_type())
    if not device.exist:
        raise DeviceError(f"no {kind} device: install a TVM built with its runtime, or use RPC")
    return Device(device)


def portable_options(target: Target, options: Options) -> Options:
    """With this machine's defaults spelt out, so that another builds the same kernels."""
    if target.kind.name != "cuda":
        return options
    return replace(options, sm_count=chip_for(target, options).sm_count)


def float16_products(target: Target | str, rows: int | None) -> tuple[str, int]:
    """The type in which float16 is multiplied, and how many terms our kernels sum in float16."""
    if names_tpu(target):
        return "bfloat16", 0
    is_tiled = rows is None or rows > _FUSED_ROWS
    return "float16", _RUN if is_tiled and parse_target(target).kind.name == "opencl" else 0
