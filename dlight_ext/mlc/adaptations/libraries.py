"""MLC-LLM's default `--opt` hands work to libraries, and TVM's wheel is built with none of them."""

import importlib.util
import logging
from typing import Any

import tvm_ffi
from tvm.target import Target

from dlight_ext.mlc.adaptations import replaces
from dlight_ext.mlc.platforms import platform_of
from dlight_ext.pipeline.patches import Function

logger = logging.getLogger("dlight_ext")


def use_only_those_present() -> None:
    from mlc_llm.interface.compiler_flags import OptimizationFlags

    @replaces(OptimizationFlags, "update")
    def update(original: Function, flags: Any, target: Target, quantization: Any) -> None:
        original(flags, target, quantization)
        turn_off_absent(flags, target)


def turn_off_absent(flags: Any, target: Target) -> None:
    """Without cuBLAS the compile would fail. Without CUTLASS, the model would fail to load."""
    present = {
        "flashinfer": importlib.util.find_spec("flashinfer") is not None,
        "cublas_gemm": _has(f"relax.ext.{platform_of(target).blas}"),
        "cutlass": _has("cutlass.group_gemm"),
    }
    absent = [flag for flag, found in present.items() if getattr(flags, flag) and not found]
    for flag in absent:
        setattr(flags, flag, False)
    if absent:
        logger.info("dlight_ext turned off what this installation lacks: %s", ", ".join(absent))


def _has(function: str) -> bool:
    return tvm_ffi.get_global_func(function, allow_missing=True) is not None
