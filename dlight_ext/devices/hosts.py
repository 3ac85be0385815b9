"""The processor and system that run a library's host code, and how to link for them."""

import os
import platform
import shutil
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import tvm
from tvm.support import cc, tar
from tvm.target import Target

from dlight_ext.errors import SetupError
from dlight_ext.tir import tirx

# By the ELF header's machine number: the triples for Linux and for Android.
_TRIPLES = {
    3: ("i686-linux-gnu", "i686-linux-android"),
    40: ("armv7a-linux-gnueabihf", "armv7a-linux-androideabi"),
    62: ("x86_64-linux-gnu", "x86_64-linux-android"),
    183: ("aarch64-linux-gnu", "aarch64-linux-android"),
}
_NDK_VARIABLES = ("ANDROID_NDK", "ANDROID_NDK_HOME", "ANDROID_NDK_ROOT")
_ANDROID_API = 24


@dataclass(frozen=True)
class Host:
    """A platform, named by its LLVM triple."""

    triple: str

    @classmethod
    def local(cls) -> "Host":
        return cls(str(tvm.target.codegen.llvm_get_system_triple()))

    @classmethod
    def of_target(cls, target: Target) -> "Host":
        """The host that a target names, or this machine if it names none."""
        cpu = target if target.kind.name == "llvm" else target.host
        triple = None if cpu is None else cpu.attrs.get("mtriple")
        return cls(str(triple)) if triple else cls.local()

    @classmethod
    def of_program(cls, program: bytes) -> "Host | None":
        """The host that an ELF executable was built for, or None if it is not one that we know."""
        if len(program) < 20 or not program.startswith(b"\x7fELF"):
            return None
        triples = _TRIPLES.get(struct.unpack_from("<H", program, 18)[0])
        # The path of the dynamic loader follows the program headers, in the first page.
        return None if triples is None else cls(triples[b"/system/bin/linker" in program[:4096]])

    @property
    def is_android(self) -> bool:
        return "android" in self.triple

    @property
    def platform(self) -> str:
        """The triple without its vendor, which does not matter."""
        vendors = {"unknown", "pc", "conda", "redhat"}
        return "-".join(part for part in self.triple.split("-") if part not in vendors)

    def is_like(self, other: "Host") -> bool:
        """Whether each runs the other's code."""
        return self.platform == other.platform

    def retarget(self, target: Target) -> Target:
        """`target` with its device side unchanged, and its host side made for this host."""
        cpu = Target({"kind": "llvm", "mtriple": self.triple})
        if target.kind.name == "c" or (
            target.kind.name == "llvm" and not self.is_like(Host.of_target(target))
        ):
            target = cpu
        if target.kind.name == "llvm":
            cpu = Target({key: value for key, value in target.export().items() if key != "host"})
        return target.with_host(cpu)

    def retarget_function(self, func: tirx.PrimFunc) -> tirx.PrimFunc:
        target = func.attrs.get("target")
        # A GPU target without a host may mark a helper that kernels call; the build binds the rest.
        if target is None or (target.host is None and "cpu" not in target.keys):
            return func
        return func.with_attr("target", self.retarget(target))

    def compiler(self) -> str | None:
        """The program that links for this host, or None if the host must link for itself."""
        if self.is_android:
            return _ndk_compiler(self.triple)
        if not self.is_like(Host.local()):
            return None
        if (compiler := cc.get_cc()) is None:
            raise SetupError("no C++ compiler to link with: install g++ or clang, or set CXX")
        return str(compiler)

    def link(self, output: str, objects: list[str], options: Sequence[str] = ()) -> None:
        """Make a shared library, or an archive that TVM's RPC servers link on loading."""
        compiler = self.compiler()
        if compiler is None:
            tar.tar(output, objects)
            return
        try:
            cc.create_shared(output, [*objects, "-lm"], list(options), compiler)
        except (OSError, RuntimeError) as error:
            cause = " ".join(str(error).split("Command line:")[0].split())
            raise SetupError(f"{compiler} cannot link for {self.triple}: {cause}") from error


def _ndk_compiler(triple: str) -> str:
    if named := os.environ.get("TVM_NDK_CC"):
        if shutil.which(named) is None:
            raise SetupError(f"TVM_NDK_CC is {named!r}, which is not a program")
        return named
    name = f"{triple}{_ANDROID_API}-clang"
    for variable in _NDK_VARIABLES:
        if folder := os.environ.get(variable):
            for found in sorted(Path(folder).glob(f"toolchains/llvm/prebuilt/*/bin/{name}")):
                return str(found)
            raise SetupError(f"{variable} is {folder!r}, which is not an Android NDK with {name}")
    raise SetupError(
        "linking for Android needs the NDK: install it and set ANDROID_NDK to its folder, "
        f"or TVM_NDK_CC to its {name}"
    )


def processor_name() -> str:
    """This machine's CPU, as its maker names it."""
    cpuinfo = Path("/proc/cpuinfo")
    for line in cpuinfo.read_text().splitlines() if cpuinfo.exists() else ():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
