"""How a build by MLC-LLM differs with the kind of target."""

import shutil
from dataclasses import dataclass

from tvm.target import Target

from dlight_ext.errors import SetupError


@dataclass(frozen=True)
class Platform:
    """The library is as it is shipped. A static one also needs no cross linker."""

    library: str = "model.tar"
    prefix: str = "model_"
    needs_nvcc: bool = False
    blas: str = "cublas"
    misprints_lets: bool = False


_PLATFORMS = {
    "cuda": Platform("model.so", "", needs_nvcc=True),
    "rocm": Platform(blas="hipblas"),
    "opencl": Platform(misprints_lets=True),
}


def platform_of(target: Target) -> Platform:
    return _PLATFORMS.get(target.kind.name, Platform())


def require_compiler(target: Target) -> None:
    """MLC-LLM would find this out last of all, minutes into a compile."""
    if platform_of(target).needs_nvcc and shutil.which("nvcc") is None:
        raise SetupError("MLC-LLM compiles CUDA with nvcc: put the CUDA toolkit's bin on the PATH")
