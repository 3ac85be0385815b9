"""CUDA source to PTX and machine code, with NVRTC and the flags that TVM gives it. Needs no GPU."""

import functools
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from dlight_ext.errors import DlightExtError, SetupError, install_hint, require
from dlight_ext.pipeline.repairs.cuda_build import wheel_folders
from dlight_ext.support.cache import cached_files

_FLAGS = (
    "--device-as-default-execution-space",
    "--device-int128",
    "--disable-warnings",
    "--use_fast_math",
    "--ptxas-options=--register-usage-level=10",
    "--ptxas-options=-v",
    "--no-cache",  # a result from the driver's own cache comes without ptxas's report
)
# TVM's preamble takes a few names from two of libcu++'s headers, which take ten times as long to
# parse as a kernel takes to compile. These give it the same names.
_HEADERS = {
    "cuda/std/cstdint": """#pragma once
        namespace cuda::std {
        using int8_t = signed char; using uint8_t = unsigned char;
        using int16_t = short; using uint16_t = unsigned short;
        using int32_t = int; using uint32_t = unsigned int;
        using int64_t = long long; using uint64_t = unsigned long long;
        }
        #define INFINITY __int_as_float(0x7f800000)
        """,
    "cuda/std/type_traits": """#pragma once
        namespace cuda::std {
        template <class, class> constexpr bool is_same_v = false;
        template <class T> constexpr bool is_same_v<T, T> = true;
        template <class T, class U> struct is_same { static const bool value = is_same_v<T, U>; };
        template <bool, class = void> struct enable_if {};
        template <class T> struct enable_if<true, T> { using type = T; };
        template <bool, class T, class> struct conditional { using type = T; };
        template <class T, class U> struct conditional<false, T, U> { using type = U; };
        template <class> struct is_integral; template <class> struct is_floating_point;
        template <class> struct is_signed; template <class> struct is_unsigned;
        }
        """,
}
_NEEDED_HEADERS = ("cuda_fp16.h", "crt/mma.h")
_DISASSEMBLY_SECONDS = 300


class CompileError(DlightExtError):
    """NVIDIA's compiler rejects a kernel."""


@dataclass(frozen=True)
class Cubin:
    """Machine code, the PTX that it was made from, and what ptxas said of it."""

    binary: bytes
    ptx: str
    report: str


def compile_ptx(source: str, arch: str) -> str:
    """PTX for an architecture such as `sm_80`. Quicker than `compile_cubin`: ptxas does not run."""
    return _cached(source, arch.replace("sm_", "compute_")).ptx


def compile_cubin(source: str, arch: str, with_lines: bool = False) -> Cubin:
    """`with_lines`, the same code comes with the line of the PTX that gave each instruction."""
    return _cached(source, arch, *(["--generate-line-info"] if with_lines else []))


def disassemble(cubin: Cubin) -> str:
    """The SASS of every kernel, as nvdisasm prints it."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "kernels.cubin"
        path.write_bytes(cubin.binary)
        command = [
            str(find_in_toolkit("bin/nvdisasm")),
            "--print-code",
            "--print-line-info-ptx",
            str(path),
        ]
        done = subprocess.run(command, capture_output=True, text=True, timeout=_DISASSEMBLY_SECONDS)
    if done.returncode != 0:
        raise SetupError(f"nvdisasm failed: {' '.join(done.stderr.split())}")
    return done.stdout


def compiler_version() -> str:
    _, major, minor = _nvrtc().nvrtcVersion()
    return f"NVRTC {major}.{minor}"


def _cached(source: str, arch: str, *extra_flags: str) -> Cubin:
    # The library's size tells apart the builds of one version.
    size = find_in_toolkit("lib*/libnvrtc.so.13").stat().st_size
    key = [(compiler_version(), size, _FLAGS, _HEADERS), arch, extra_flags, source]
    made = cached_files("cuda", key, lambda: _compile(source, arch, *extra_flags))
    return Cubin(made["binary"], made["ptx"].decode(), made["report"].decode())


def _compile(source: str, arch: str, *extra_flags: str) -> dict[str, bytes]:
    nvrtc = _nvrtc()
    includes = {find_in_toolkit(f"include/{it}").parents[it.count("/")] for it in _NEEDED_HEADERS}
    flags = [*_FLAGS, *extra_flags, f"-arch={arch}", *(f"-I{path}" for path in sorted(includes))]
    headers = len(_HEADERS), _encoded(_HEADERS.values()), _encoded(_HEADERS)
    _, program = nvrtc.nvrtcCreateProgram(source.encode(), b"kernels.cu", *headers)

    def result(name: str) -> bytes:
        buffer = bytearray(getattr(nvrtc, f"nvrtcGet{name}Size")(program)[1])
        getattr(nvrtc, f"nvrtcGet{name}")(program, buffer)
        return bytes(buffer)

    try:
        (status,) = nvrtc.nvrtcCompileProgram(program, len(flags), _encoded(flags))
        report = result("ProgramLog").rstrip(b"\0").decode(errors="replace")
        if status != 0:
            errors = [line for line in report.splitlines() if "error" in line] or [report]
            cause = " ".join(errors[0].split())
            raise CompileError(f"NVRTC cannot compile for {arch.replace('compute', 'sm')}: {cause}")
        ptx = result("PTX").rstrip(b"\0")
        return {"ptx": ptx, "binary": result("CUBIN"), "report": report.encode()}
    finally:
        nvrtc.nvrtcDestroyProgram(program)


def _encoded(texts: Iterable[str]) -> list[bytes]:
    return [text.encode() for text in texts]


@functools.cache
def _nvrtc() -> ModuleType:
    nvrtc = require("cuda.bindings.nvrtc", "cuda")
    try:
        nvrtc.nvrtcVersion()
    except RuntimeError as error:
        raise SetupError(f"cannot load CUDA's libnvrtc: {install_hint('cuda')}") from error
    return nvrtc


def find_in_toolkit(pattern: str) -> Path:
    for toolkit in _toolkits():
        for path in sorted(toolkit.glob(pattern), reverse=True):
            return path
    name = Path(pattern).name.partition(".so")[0]
    raise SetupError(f"cannot find CUDA's {name}: {install_hint('cuda')}")


def _toolkits() -> list[Path]:
    """The folders of NVIDIA's wheels, then the toolkit whose nvcc is on the PATH."""
    folders = wheel_folders()
    if nvcc := shutil.which("nvcc"):
        folders.append(Path(nvcc).resolve().parents[1])
    return folders
