import struct
import sys
import tarfile
from pathlib import Path

import pytest
import tvm

from dlight_ext.devices import Device
from dlight_ext.devices.hosts import Host
from dlight_ext.errors import SetupError
from tests.devices.kernels import ADRENO, square_plus

ANDROID = Host("aarch64-linux-android")
# Stands for the NDK's clang: its "library" is the first object that it is given.
FAKE_CLANG = """#!/bin/sh
while [ "$1" != -o ]; do shift; done
cp "$3" "$2"
"""


@pytest.fixture(autouse=True)
def no_ndk(monkeypatch):
    for name in ("TVM_NDK_CC", "ANDROID_NDK", "ANDROID_NDK_HOME", "ANDROID_NDK_ROOT"):
        monkeypatch.delenv(name, raising=False)


def elf(machine, loader=b""):
    return b"\x7fELF" + bytes(14) + struct.pack("<H", machine) + loader


def export_for(host, path):
    Device(tvm.cpu(), host=host).export(square_plus(1), ADRENO, path)


@pytest.mark.parametrize(
    ("program", "host"),
    [
        (elf(183, b"/system/bin/linker64"), ANDROID),
        (elf(40, b"/system/bin/linker"), Host("armv7a-linux-androideabi")),
        (elf(183, b"/lib/ld-linux-aarch64.so.1"), Host("aarch64-linux-gnu")),
        (elf(9999), None),
        (b"MZ" + bytes(100), None),
        (b"", None),
    ],
)
def test_a_program_tells_its_platform(program, host):
    assert Host.of_program(program) == host


@pytest.mark.skipif(sys.platform != "linux", reason="reads an ELF executable")
def test_this_python_tells_this_machine():
    assert Host.of_program(Path(sys.executable).read_bytes()).is_like(Host.local())
    assert not ANDROID.is_like(Host("aarch64-linux-gnu"))


def test_android_code_is_linked_by_the_ndks_compiler(tmp_path, monkeypatch):
    clang = tmp_path / "n dk/toolchains/llvm/prebuilt/linux-x86_64/bin"
    clang /= "aarch64-linux-android24-clang"
    clang.parent.mkdir(parents=True)
    clang.write_text(FAKE_CLANG)
    clang.chmod(0o755)
    monkeypatch.setenv("ANDROID_NDK", str(tmp_path / "n dk"))
    export_for(ANDROID, tmp_path / "library.so")
    assert (tmp_path / "library.so").read_bytes()[18:20] == struct.pack("<H", 183)


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("ANDROID_NDK", "", "needs the NDK"),
        ("ANDROID_NDK", "/nowhere", "not an Android NDK"),
        ("TVM_NDK_CC", "/nowhere/clang", "not a program"),
        ("TVM_NDK_CC", "false", "false cannot link for aarch64-linux-android"),
    ],
)
def test_a_missing_or_broken_ndk_leaves_no_file(tmp_path, monkeypatch, variable, value, message):
    monkeypatch.setenv(variable, value)
    with pytest.raises(SetupError, match=message):
        export_for(ANDROID, tmp_path / "library.so")
    assert list(tmp_path.iterdir()) == []


def test_a_board_gets_objects_for_its_own_processor(tmp_path):
    export_for(Host("armv7a-linux-gnueabihf"), tmp_path / "library.so")
    with tarfile.open(tmp_path / "library.so") as archive:
        machines = {archive.extractfile(member).read()[18:20] for member in archive}
    assert machines == {struct.pack("<H", 40)}
