"""Mesa's compiler for Adreno, run against Mesa's own stand-in for the GPU's kernel driver."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from dlight_ext.devices import mesa_child
from dlight_ext.errors import DeviceError, InputError, SetupError
from dlight_ext.options import mesa_folder

GPUS = (630, 660, 740, 750, 830)
DEFAULT_GPU = 750

_RUSTICL = "libRusticlOpenCL.so.1"
_SHIM = "libfreedreno_noop_drm_shim.so"
_LIBRARY_FOLDERS = ("usr/local/lib/*-linux-gnu", "usr/local/lib", "usr/lib/*-linux-gnu", "usr/lib")
_ADVICE = (
    "install mesa-opencl-icd and mesa-drm-shim 26.2 or later, or set DLIGHT_EXT_MESA to a folder "
    "that they and their dependencies are unpacked in"
)
# Rusticl has libclc's path compiled in. The replacement is as long, and is relative.
_LIBCLC_PATHS = (b"/usr/lib/clc/spirv", b"usr/lib/clc//spirv")


@dataclass(frozen=True)
class Compiled:
    """One kernel's machine code as Mesa prints it, and the private memory of one thread."""

    listing: str
    private_bytes: int


@dataclass(frozen=True)
class Mesa:
    """The system's Mesa, whose `root` is /, or packages unpacked in another folder."""

    root: Path
    libraries: Path

    @classmethod
    def find(cls) -> "Mesa":
        folder = mesa_folder()
        root = folder or Path("/")
        for pattern in _LIBRARY_FOLDERS:
            for shim in sorted(root.glob(f"{pattern}/{_SHIM}")):
                if (shim.parent / _RUSTICL).is_file():
                    return cls(root, shim.parent)
        where = "is not installed" if folder is None else f"is not in {folder}"
        raise SetupError(f"Mesa's compiler for Adreno {where}: {_ADVICE}")

    @property
    def version(self) -> str:
        found = re.search(rb"\0(?:Mesa )?(\d\d\.\d\.\d+)[-\0]", self._rusticl.read_bytes())
        return "Mesa" if found is None else f"Mesa {found[1].decode()}"

    @property
    def _rusticl(self) -> Path:
        return self.libraries / _RUSTICL

    def compile(self, sources: Mapping[str, str], gpu: int = DEFAULT_GPU) -> dict[str, Compiled]:
        """Compile OpenCL programs, each named after the one kernel that it holds."""
        check_gpu(gpu)
        done = self._run_child(sources, gpu)
        log = done.stdout.replace("MESA: info: ", "")
        *parts, rest = re.split(rf"{mesa_child.END_OF_KERNEL}(\d+)\n", log)
        if done.returncode == mesa_child.NO_DEVICE:
            raise SetupError(f"{self.version} has no OpenCL for Adreno {gpu}: {_ADVICE}")
        if done.returncode != 0:
            lines = rest.strip().splitlines() or [f"it ended with status {done.returncode}"]
            cause = next((line for line in lines if "error:" in line), lines[-1])
            raise DeviceError(f"{self.version} cannot compile for Adreno {gpu}: {cause}")
        # A kernel may be compiled in variants, of which the last assumes no launch offsets.
        return {
            name: Compiled(text.rpartition("Native code")[2], int(private))
            for name, text, private in zip(sources, parts[::2], parts[1::2], strict=True)
        }

    def _run_child(self, sources: Mapping[str, str], gpu: int) -> subprocess.CompletedProcess[str]:
        environment = {
            **os.environ,
            "FD_GPU_ID": str(gpu),
            "RUSTICL_ENABLE": "freedreno",
            "IR3_SHADER_DEBUG": "cs,nocache",
            "MESA_SHADER_CACHE_DISABLE": "true",
            "OCL_ICD_VENDORS": str(self._rusticl),
        }
        command = [sys.executable, "-I", "-S", mesa_child.__file__]
        flags = ""
        with tempfile.TemporaryDirectory() as folder:
            if self.root == Path("/"):
                environment["LD_PRELOAD"] = str(self.libraries / _SHIM)
            else:
                # The child works in a folder whose names, unlike the user's, need no quoting.
                (Path(folder) / "usr").symlink_to(self.root / "usr")
                relocated = Path(folder) / _RUSTICL
                relocated.write_bytes(self._rusticl.read_bytes().replace(*_LIBCLC_PATHS))
                environment["OCL_ICD_VENDORS"] = str(relocated)
                headers = self._unpacked("usr/lib/llvm-*/lib/clang/*/include")
                command, flags = [*self._own_loader(headers.parents[2]), *command], f"-I{headers}"
            return subprocess.run(
                command,
                input=json.dumps({"sources": dict(sources), "flags": flags}),
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
                cwd=folder,
                env=environment,
            )

    def _own_loader(self, llvm: Path) -> list[str]:
        """Start Python on the unpacked C library, as the system's may be too old for Mesa."""
        libraries = self.libraries.relative_to(self.root)
        loader = self._unpacked(f"{libraries}/ld-linux-*.so.*")
        search = [libraries, llvm, sysconfig.get_config_var("LIBDIR"), "/" / libraries]
        path = ":".join(map(str, search))
        return [f"./{loader}", "--library-path", path, "--preload", f"./{libraries}/{_SHIM}"]

    def _unpacked(self, pattern: str) -> Path:
        if (found := max(self.root.glob(pattern), default=None)) is None:
            raise SetupError(f"{self.root} has no {pattern}: unpack Mesa's dependencies there too")
        return found.relative_to(self.root)


def check_gpu(gpu: int) -> None:
    if gpu not in GPUS:
        raise InputError(f"unknown Adreno {gpu}: use {', '.join(map(str, GPUS))}")
