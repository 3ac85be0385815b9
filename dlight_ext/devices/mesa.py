"""Mesa's compilers for phones, run against Mesa's own stand-ins for the GPUs' kernel drivers."""

import itertools
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from dlight_ext.devices import mesa_child
from dlight_ext.environment.files import file_identity
from dlight_ext.errors import DeviceError, InputError, SetupError
from dlight_ext.options import mesa_folder
from dlight_ext.support.cache import cached_files

_RUSTICL = "libRusticlOpenCL.so.1"
# Debian builds Mali's driver for ARM alone. Those packages go in this part of Mesa's folder.
_ARM_FOLDER = "arm64"
_CACHE, _WARM_UP = "cache", "kernel void warm_up(global int* a) { a[7] = 7; }"
_LIBRARY_FOLDERS = ("usr/local/lib/*-linux-gnu", "usr/local/lib", "usr/lib/*-linux-gnu", "usr/lib")
_ADVICE = (
    "install mesa-opencl-icd and mesa-drm-shim 26.2 or later, or set DLIGHT_EXT_MESA to a folder "
    "that they and their dependencies are unpacked in"
)
# Rusticl has libclc's path compiled in. The replacement is as long, and is relative.
_LIBCLC_PATHS = (b"/usr/lib/clc/spirv", b"usr/lib/clc//spirv")


@dataclass(frozen=True)
class Driver:
    """Mesa's driver for a family of chips. `gpus` has each model's value of `id_variable`."""

    name: str
    chip_name: str
    gpus: Mapping[int, str]
    default_gpu: int
    id_variable: str
    # These make it print the machine code, and each variant's starts with the `heading`.
    debugging: Mapping[str, str]
    heading: str
    advice: str = _ADVICE

    @property
    def shim(self) -> str:
        return f"lib{self.name}_noop_drm_shim.so"

    @property
    def family(self) -> str:
        return re.split(r"\W", self.chip_name)[0]

    def chip(self, gpu: int | None) -> str:
        """The name of a model that the driver has."""
        if gpu is not None and gpu not in self.gpus:
            raise InputError(f"unknown {self.family} {gpu}: use {', '.join(map(str, self.gpus))}")
        return self.chip_name.format(gpu or self.default_gpu)


ADRENO = Driver(
    name="freedreno",
    chip_name="Adreno {}",
    gpus={gpu: str(gpu) for gpu in (630, 660, 740, 750, 830)},
    default_gpu=750,
    id_variable="FD_GPU_ID",
    debugging={"IR3_SHADER_DEBUG": "cs,nocache"},
    heading="Native code",
)
MALI = Driver(
    name="panfrost",
    chip_name="Mali-G{}",
    gpus={610: "a867"},
    default_gpu=610,
    id_variable="PAN_GPU_ID",
    debugging={"BIFROST_MESA_DEBUG": "shaders,shaderdb"},
    heading="shader: MESA_SHADER",
    advice=f"{_ADVICE}. Unless this is ARM, put the arm64 ones and python3 in its {_ARM_FOLDER}/",
)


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
    driver: Driver

    @classmethod
    def find(cls, driver: Driver = ADRENO) -> "Mesa":
        folder = mesa_folder()
        roots = [Path("/")] if folder is None else [folder, folder / _ARM_FOLDER]
        for root, pattern in itertools.product(roots, _LIBRARY_FOLDERS):
            for shim in sorted(root.glob(f"{pattern}/{driver.shim}")):
                if (shim.parent / _RUSTICL).is_file():
                    return cls(root, shim.parent, driver)
        where = "is not installed" if folder is None else f"is not in {folder}"
        raise SetupError(f"Mesa's compiler for {driver.family} {where}: {driver.advice}")

    @property
    def version(self) -> str:
        found = re.search(rb"\0(?:Mesa )?(\d\d\.\d\.\d+)[-\0]", self._rusticl.read_bytes())
        return "Mesa" if found is None else f"Mesa {found[1].decode()}"

    @property
    def _rusticl(self) -> Path:
        return self.libraries / _RUSTICL

    def compile(self, sources: Mapping[str, str], gpu: int | None = None) -> dict[str, Compiled]:
        """Compile OpenCL programs, each named after the one kernel that it holds."""
        driver = self.driver
        driver.chip(gpu)
        gpu = gpu or driver.default_gpu

        def warm_up() -> dict[str, bytes]:
            with tempfile.TemporaryDirectory() as folder:
                self._log({"warm_up": _WARM_UP}, gpu, Path(folder))
                files = filter(Path.is_file, Path(folder, _CACHE).rglob("*"))
                return {"+".join(it.relative_to(folder).parts): it.read_bytes() for it in files}

        # Mesa prints no kernel that it finds in its cache, so each run gets one of libclc alone.
        key = [file_identity(self._rusticl), driver.name, gpu, dict(driver.debugging)]
        with tempfile.TemporaryDirectory() as folder:
            for name, data in cached_files("mesa", key, warm_up).items():
                path = Path(folder, *name.split("+"))
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
            parts = self._log(sources, gpu, Path(folder))
        # A kernel may be compiled in variants, of which the last assumes no launch offsets.
        return {
            name: Compiled(text.rpartition(driver.heading)[2], int(private))
            for name, text, private in zip(sources, parts[::2], parts[1::2], strict=True)
        }

    def _log(self, sources: Mapping[str, str], gpu: int, folder: Path) -> list[str]:
        """For each kernel, what Mesa printed and then its private bytes."""
        done, chip = self._run_child(sources, gpu, folder), self.driver.chip(gpu)
        log = done.stdout.replace("MESA: info: ", "")
        *parts, rest = re.split(rf"{mesa_child.END_OF_KERNEL}(\d+)\n", log)
        if done.returncode == mesa_child.NO_DEVICE:
            raise SetupError(f"{self.version} has no OpenCL for {chip}: {self.driver.advice}")
        if done.returncode != 0:
            lines = rest.strip().splitlines() or [f"it ended with status {done.returncode}"]
            cause = next((line for line in lines if "error:" in line), lines[-1])
            raise DeviceError(f"{self.version} cannot compile for {chip}: {cause}")
        return parts

    def _run_child(
        self, sources: Mapping[str, str], gpu: int, folder: Path
    ) -> subprocess.CompletedProcess[str]:
        environment = {
            **os.environ,
            **self.driver.debugging,
            self.driver.id_variable: self.driver.gpus[gpu],
            "RUSTICL_ENABLE": self.driver.name,
            "MESA_SHADER_CACHE_DISABLE": "false",
            "MESA_SHADER_CACHE_DIR": str(folder / _CACHE),
            "OCL_ICD_VENDORS": str(self._rusticl),
        }
        python, flags = [sys.executable], ""
        if self.root == Path("/"):
            environment["LD_PRELOAD"] = str(self.libraries / self.driver.shim)
        else:
            # The child works in a folder whose names, unlike the user's, need no quoting.
            (folder / "usr").symlink_to(self.root / "usr")
            relocated = folder / _RUSTICL
            relocated.write_bytes(self._rusticl.read_bytes().replace(*_LIBCLC_PATHS))
            environment["OCL_ICD_VENDORS"] = str(relocated)
            headers = self._unpacked("usr/lib/llvm-*/lib/clang/*/include")
            python, flags = self._own_python(headers.parents[2]), f"-I{headers}"
        return subprocess.run(
            [*python, "-I", "-S", mesa_child.__file__],
            input=json.dumps({"sources": dict(sources), "flags": flags}),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            cwd=folder,
            env=environment,
        )

    def _own_python(self, llvm: Path) -> list[str]:
        """Start Python on the unpacked C library, as the system's may be too old for Mesa."""
        libraries = self.libraries.relative_to(self.root)
        loader = self._unpacked(f"{libraries}/ld-linux-*.so.*")
        search = [libraries, llvm, sysconfig.get_config_var("LIBDIR"), "/" / libraries]
        path = ":".join(map(str, search))
        shim = f"./{libraries}/{self.driver.shim}"
        command = [f"./{loader}", "--library-path", path, "--preload", shim]
        machine, _, system = libraries.name.partition("-")
        if not system or machine == platform.machine():
            return [*command, sys.executable]
        if (emulator := shutil.which(f"qemu-{machine}")) is None:
            raise SetupError(f"the Mesa in {self.root} needs qemu-{machine}: install qemu-user")
        # QEMU's default CPU signs pointers, which makes it several times slower.
        return [emulator, "-cpu", "cortex-a72", *command, f"./{self._unpacked('usr/bin/python3')}"]

    def _unpacked(self, pattern: str) -> Path:
        if (found := max(self.root.glob(pattern), default=None)) is None:
            raise SetupError(f"{self.root} has no {pattern}: unpack Mesa's dependencies there too")
        return found.relative_to(self.root)
