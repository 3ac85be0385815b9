"""Target names as users write them, and what a target says about its device."""

import json
import re
from typing import Any

import tvm
from tvm.target import Target, list_tags

from dlight_ext.errors import InputError

# MLC-LLM's android:adreno preset. Stock Dlight picks some of its configs by the host.
_ADRENO = {
    "kind": "opencl",
    "device": "adreno",
    "max_threads_per_block": 512,
    "host": {"kind": "llvm", "mtriple": "aarch64-linux-android"},
}
# The shared memory is what TVM reads from any GPU: the limit for static allocations.
_CUDA = {"kind": "cuda", "arch": "sm_80", "max_shared_memory_per_block": 49152, "host": "llvm"}


def parse_target(target: str | dict[str, Any] | Target) -> Target:
    """Accept `adreno`, `cuda`, `cuda:sm_90`, a TVM tag or kind, TVM's JSON, or a Target."""
    if isinstance(target, Target):
        return target
    if not isinstance(target, str | dict):
        raise InputError(f"a target is a name, a dict or a Target, not {target!r}")
    config = target if isinstance(target, dict) else _config(target.strip())
    try:
        return Target(config)
    except (ValueError, TypeError, RuntimeError, OverflowError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"TVM rejects the target {target!r}: {cause}") from error


def _config(text: str) -> str | dict[str, Any]:
    name = text.lower()
    if names_tpu(name):
        raise InputError(f"TVM cannot compile for {text!r}: use dlight_ext.tpu.to_jax")
    if name == "adreno":
        return _ADRENO
    if cuda := re.fullmatch(r"cuda(?::(sm_[1-9][0-9]{1,2}[af]?))?", name):
        return {**_CUDA, "arch": cuda[1] or _CUDA["arch"]}
    if text.startswith("{"):
        try:
            return dict(json.loads(text))
        except (ValueError, RecursionError) as error:
            raise InputError(f"the target is not valid JSON: {error}") from error
    if name in [*Target.list_kinds(), *(list_tags() or {})]:
        return name
    raise InputError(
        f"unknown target {text!r}: use adreno, cuda, cuda:sm_90, a TVM tag or TVM's JSON"
    )


def names_tpu(target: object) -> bool:
    """TVM has no such target, so these names go to `dlight_ext.tpu` and never to `parse_target`."""
    return isinstance(target, str) and target.strip().lower().partition(":")[0] == "tpu"


def is_adreno(target: Target) -> bool:
    """OpenCL with the `adreno` key or an Android host, which is all that a target can tell."""
    android = target.host is not None and "android" in str(target.host.attrs.get("mtriple", ""))
    return target.kind.name == "opencl" and ("adreno" in target.keys or android)


def chip_family(target: Target) -> str:
    """The key of every table of chips: `adreno`, or else TVM's kind, such as `cuda`."""
    return "adreno" if is_adreno(target) else str(target.kind.name)


def short_name(target: Target) -> str:
    """The same for all targets that get the same kernels: `adreno`, or such as `cuda:sm_90`."""
    family = chip_family(target)
    return f"cuda:{target.attrs.get('arch', '')}" if family == "cuda" else family


def no_rules(target: Target) -> str:
    """The reason for a target that has no backend."""
    reason = f"there is no rule for this {target.kind.name} target"
    if target.kind.name == "opencl":
        reason += ": an Adreno target has the adreno key or an Android host"
    return reason


def is_cpu(target: Target) -> bool:
    return bool(target.kind.name == "llvm")


def max_threads(target: Target) -> int:
    """The largest work-group or thread block that the target allows."""
    names = ("max_threads_per_block", "max_num_threads")
    return min(int(target.attrs[name]) for name in names if name in target.attrs)


def max_shared_bytes(target: Target) -> int:
    """The local memory that an OpenCL target allows a work-group."""
    return int(target.attrs["max_shared_memory_per_block"])


def local_sm_count(arch: int) -> int | None:
    """The SMs of this machine's GPU, if it has that architecture."""
    device = tvm.cuda()
    if device.exist and str(device.compute_version).replace(".", "") == str(arch):
        return int(device.multi_processor_count)
    return None


def with_context_host(target: Target) -> Target:
    """TVM strips the host from a private function's target, but the context still has it."""
    context = Target.current(allow_none=True)
    if target.host is None and context is not None and context.host is not None:
        return target.with_host(context.host)
    return target
