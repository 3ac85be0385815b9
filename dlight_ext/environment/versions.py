"""Which TVM and tvm-ffi releases the rules work with. Safe to import on any TVM."""

import functools
import logging
import re
from importlib import metadata

from dlight_ext.errors import SetupError

logger = logging.getLogger("dlight_ext")

_SUPPORTED_TVM = (0, 27)
_WORKING_FFI = "0.1.14.post1"
_CRASHING_FFI = ((0, 1, 15), (0, 1, 16))


def unsupported_tvm() -> str | None:
    """Why the rules step aside, or None if they run."""
    import tvm

    version = getattr(tvm, "__version__", "unknown")
    if _release(version)[:2] == _SUPPORTED_TVM:
        return None
    supported = ".".join(map(str, _SUPPORTED_TVM))
    return f"dlight_ext supports TVM {supported}, not {version}: stock Dlight schedules everything"


def require_supported_tvm() -> None:
    if problem := unsupported_tvm():
        raise SetupError(problem)


def crashing_ffi() -> str | None:
    try:
        version = metadata.version("apache-tvm-ffi")
    except metadata.PackageNotFoundError:
        return None
    if _release(version)[:3] not in _CRASHING_FFI:
        return None
    return (
        f"apache-tvm-ffi {version} crashes this TVM when it tensorizes a CUDA matmul: "
        f"pip install apache-tvm-ffi=={_WORKING_FFI}"
    )


def problems() -> list[str]:
    return [problem for problem in (unsupported_tvm(), crashing_ffi()) if problem]


@functools.cache
def warn_once() -> None:
    for problem in problems():
        logger.warning(problem)


def _release(version: str) -> tuple[int, ...]:
    numbers = re.match(r"\d+(\.\d+)*", version)
    return tuple(map(int, numbers[0].split("."))) if numbers else ()
