"""The two sides of every comparison, stock Dlight and this plugin, and what is said of both."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

import tvm
from tvm.target import Target

from dlight_ext.decision import Decision
from dlight_ext.devices import Device
from dlight_ext.errors import DlightExtError
from dlight_ext.gpu.function import host_accesses
from dlight_ext.measure.kit import results
from dlight_ext.options import Options
from dlight_ext.pipeline.apply import ApplyRules, ApplyStock
from dlight_ext.pipeline.decisions import recorded_decisions
from dlight_ext.rules.tuned import kernels_version

STOCK, OURS = SIDES = results.SIDES


class BuildError(DlightExtError):
    """TVM could not schedule or build one side."""


def options_of(side: str) -> dict[str, Any]:
    return {"enabled": False} if side == STOCK else asdict(Options.current())


def schedule(
    mod: tvm.IRModule, target: Target, options: dict[str, Any]
) -> tuple[tvm.IRModule, list[Decision]]:
    with target, recorded_decisions() as decisions:
        scheduled = ApplyStock()(ApplyRules(**options)(mod.clone()))
    return scheduled, decisions


def require_kernels(mod: tvm.IRModule, side: str) -> None:
    """Host code over device memory crashes beside a GPU, and passes for a kernel on a stand-in."""
    if any(map(host_accesses, mod.functions.values())):
        raise BuildError(f"the {side} side has no GPU kernel: its loops would run on the host")


@contextmanager
def building(side: str) -> Iterator[None]:
    """Build with MLC-LLM's settings, and make one line of TVM's pages of errors."""
    try:
        with tvm.transform.PassContext(config={"tirx.disable_cse_tir": True}):
            yield
    except (DlightExtError, OSError):
        raise
    except Exception as error:
        lines = [line.strip() for line in str(error).splitlines() if line.strip()] or [""]
        # A schedule error prints the whole function first, and its cause last.
        cause = next((line for line in lines if line.startswith("Error message")), lines[0])
        raise BuildError(f"the {side} build failed: {type(error).__name__}: {cause}") from error


def conditions(device: Device, target: Target, quantization: str) -> dict[str, Any]:
    """The keys that every report starts with."""
    return {
        "device": device.name,
        "stand_in": device.is_stand_in,
        "timed": device.reports_speed,
        **settings(target, quantization),
    }


def settings(target: Target, quantization: str) -> dict[str, Any]:
    return {
        "target": str(target),
        "quantization": quantization,
        "options": options_of(OURS),
        "kernels": kernels_version(),
    }
