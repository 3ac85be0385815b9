"""Target names as users write them, and what a target says about its device."""

import json
import re
from typing import Any

from tvm.target import Target, list_tags

from dlight_ext.environment import nvidia_driver
from dlight_ext.errors import InputError

_ANDROID = {"kind": "opencl", "host": {"kind": "llvm", "mtriple": "aarch64-linux-android"}}
# The first is MLC-LLM's android:adreno preset. Stock Dlight picks some of its configs by the host.
_PHONES: dict[str, dict[str, Any]] = {
    "adreno": {**_ANDROID, "device": "adreno", "max_threads_per_block": 512},
    "mali": {**_ANDROID, "device": "mali"},
}
# All that sets MLC-LLM's mali preset apart from plain OpenCL.
_MALI_HOST = "aarch64-linux-gnu"
# MLC-LLM's `--device` names. Those that we have no rules for need only their kind.
_WINDOWS = {"kind": "llvm", "mtriple": "x86_64-pc-windows-msvc"}
_MLC_LLM_NAMES: dict[str, str | dict[str, Any]] = {
    **dict.fromkeys(("android:adreno", "android:adreno-so"), _PHONES["adreno"]),
    **dict.fromkeys(("iphone", "macabi", "metal:x86-64"), "metal"),
    "android": _ANDROID,
    "windows:adreno_x86": {**_PHONES["adreno"], "host": _WINDOWS},
}
# The shared memory is what TVM reads from any GPU: the limit for static allocations.
_CUDA = {"kind": "cuda", "max_shared_memory_per_block": 49152, "host": "llvm"}


def parse_target(target: str | dict[str, Any] | Target) -> Target:
    """Accept `adreno`, `mali`, `cuda`, `cuda:sm_90a`, a TVM tag or kind, TVM's JSON, or a Target.

    Plain `cuda` is this machine's GPU, or sm_80 if it has none.
    """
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
    name = re.sub(r":(generic|[0-9])$", "", name)  # MLC-LLM's, and a device's number.
    if known := _PHONES.get(name) or _MLC_LLM_NAMES.get(name):
        return known
    if cuda := re.fullmatch(r"cuda(?::(sm_[1-9][0-9]{1,2}[af]?))?", name):
        return {**_CUDA, "arch": cuda[1] or _local_arch()}
    if text.startswith("{"):
        try:
            return dict(json.loads(text))
        except (ValueError, RecursionError) as error:
            raise InputError(f"the target is not valid JSON: {error}") from error
    if name in Target.list_kinds():
        return name
    if name in set(list_tags() or {}):
        return {"tag": name}  # Given as text, the target would forget it.
    raise InputError(
        f"unknown target {text!r}: use adreno, mali, cuda, cuda:sm_90a, a --device of MLC-LLM "
        "but auto, a TVM tag or TVM's JSON"
    )


def _local_arch() -> str:
    card = nvidia_driver.first_card()
    return arch_of_card(card.arch if card else 80)


def arch_of_card(capability: int) -> str:
    """What to compile for a GPU that is at hand. An H100's `wgmma` needs code for it alone."""
    return "sm_90a" if capability == 90 else f"sm_{capability}"


def is_plain_cuda(target: object) -> bool:
    return isinstance(target, str) and bool(re.fullmatch(r"cuda(:\d)?", target.strip().lower()))


def names_tpu(target: object) -> bool:
    """TVM has no such target, so these names go to `dlight_ext.tpu` and never to `parse_target`."""
    return isinstance(target, str) and target.strip().lower().partition(":")[0] == "tpu"


def is_adreno(target: Target) -> bool:
    return chip_family(target) == "adreno"


def chip_family(target: Target) -> str:
    """The key of every table of chips: `adreno`, `mali`, or else TVM's kind, such as `cuda`."""
    if (kind := str(target.kind.name)) != "opencl":
        return kind
    host = "" if target.host is None else str(target.host.attrs.get("mtriple", ""))
    by_host = "adreno" if "android" in host else "mali" if host == _MALI_HOST else kind
    return next((it for it in _PHONES if it in target.keys), by_host)


def names_its_chip(target: Target) -> bool:
    """Plain Android does not. It counts as an Adreno, which most are, but may be a Mali."""
    return chip_family(target) in target.keys


def short_name(target: Target) -> str:
    """The same for all targets that share their records: `adreno`, or such as `cuda:sm_90`."""
    family = chip_family(target)
    return f"cuda:{target.attrs.get('arch', '')}" if family == "cuda" else family


def no_rules(target: Target) -> str:
    """The reason for a target that has no backend."""
    reason = f"there is no rule for this {target.kind.name} target"
    if target.kind.name == "opencl":
        reason += ": a phone's target has the adreno or mali key, or an Android host"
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


def with_context_host(target: Target) -> Target:
    """TVM strips the host from a private function's target, but the context still has it."""
    context = Target.current(allow_none=True)
    if target.host is None and context is not None and context.host is not None:
        return target.with_host(context.host)
    return target
