"""Refuses an nvcc that would reject a model's kernels only at the end of a long compile."""

import re
import shutil
import subprocess
from typing import Any

from tvm.target import Target

from dlight_ext.errors import SetupError
from dlight_ext.gpu.cuda.chips import arch_of
from dlight_ext.options import is_enabled
from dlight_ext.patterns.weights import FLOAT8S
from dlight_ext.rules.cuda_matmul import FLOAT8_MMA_SINCE

_FLOAT8_MMA_RELEASE = (12, 4)
_VERSION_SECONDS = 60


def check_nvcc(quantization: Any, target: Target) -> None:
    """An nvcc that is absent, or that does not give its release, is left to MLC-LLM."""
    if not (is_enabled() and target.kind.name == "cuda" and _multiplies_float8(quantization)):
        return
    if arch_of(target) < FLOAT8_MMA_SINCE or (nvcc := shutil.which("nvcc")) is None:
        return
    done = subprocess.run(
        [nvcc, "--version"], capture_output=True, text=True, timeout=_VERSION_SECONDS
    )
    release = re.search(r"release (\d+)\.(\d+)", done.stdout)
    if release and tuple(map(int, release.groups())) < _FLOAT8_MMA_RELEASE:
        raise SetupError(
            f"{quantization.name} uses float8 tensor cores on {target.attrs['arch']}, which need "
            f"CUDA {'.'.join(map(str, _FLOAT8_MMA_RELEASE))} or later, and {nvcc} is {release[0]}: "
            "put a newer nvcc first on the PATH"
        )


def _multiplies_float8(quantization: Any) -> bool:
    """A model that is being calibrated widens both operands first."""
    is_calibrating = getattr(quantization, "calibration_mode", None) == "max"
    return str(getattr(quantization, "weight_dtype", "")) in FLOAT8S and not is_calibrating
