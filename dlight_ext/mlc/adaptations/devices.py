"""MLC-LLM's `--device` and `--system-lib-prefix`."""

import json
import logging
from typing import Any

import tvm
from tvm.target import list_tags

from dlight_ext.devices import cuda
from dlight_ext.environment import nvidia_driver
from dlight_ext.errors import DeviceError, SetupError
from dlight_ext.mlc.adaptations import replaces
from dlight_ext.mlc.platforms import require_compiler
from dlight_ext.pipeline.patches import Function
from dlight_ext.targets import parse_target

logger = logging.getLogger("dlight_ext")


def detect_in_process() -> None:
    """MLC-LLM asks a new interpreter, which would lack the adaptations."""
    from mlc_llm.support import auto_device

    auto_device._device_exists = _exists


def _exists(device: tvm.runtime.Device) -> bool:
    if device.type == "cuda" and nvidia_driver.is_real():
        try:
            cuda.load_runtime_for_card()
        except (DeviceError, SetupError) as error:
            logger.warning("dlight_ext: %s", error)
    return bool(device.exist)


def take_our_names() -> None:
    """Call this before MLC-LLM's command line is imported, which binds these functions."""
    from mlc_llm.support import auto_target

    names: dict[str, str] = {}

    @replaces(auto_target, "detect_target_and_host")
    def detect(original: Function, device: str, host: str = "auto", **kwargs: Any) -> Any:
        names[device] = spelled_out(device, host)
        target, build = original(names[device], host, **kwargs)
        require_compiler(target)
        return target, build

    @replaces(auto_target, "detect_system_lib_prefix")
    def prefix(original: Function, device: str, given: str, *args: Any) -> str:
        # MLC-LLM drops a given prefix for all but three devices, and so for android:adreno.
        return str(original(names.get(device, device), given, *args)) if given == "auto" else given


def spelled_out(device: str, host: str = "auto") -> str:
    """TVM's JSON for a name that MLC-LLM does not know, or would lose part of."""
    if (device, host) == ("adreno", "auto"):
        return "android:adreno"
    # Even a driver that is too old to run this TVM names its GPU, and a compile needs no more.
    if device in ("auto", "cuda", "cuda:0") and nvidia_driver.first_card():
        device = "cuda"
    elif device not in ("adreno", *list_tags()) and not device.startswith("cuda:sm_"):
        return device
    settings = json.loads(str(parse_target(device)))
    settings.pop("host", None)  # That is for --host to say.
    return json.dumps(settings)
