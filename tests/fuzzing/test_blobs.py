"""TVM's serialized modules, and ELF headers, give a result or a named error."""

import functools
import sys
from contextlib import suppress
from pathlib import Path

import tvm
from hypothesis import strategies as st

from dlight_ext.devices.hosts import Host
from dlight_ext.devices.opencl_kernels import read_kernels
from dlight_ext.errors import DeviceError, SetupError
from dlight_ext.mlc.adaptations import cuda
from dlight_ext.targets import parse_target
from tests.fuzzing.inputs import damaged_bytes, fuzz
from tests.mlc.adaptations.test_cuda import doubling


@functools.cache
def packed(kind):
    """A real library's imports, and the source of its kernel."""
    library = tvm.tirx.build(doubling(), parse_target({"kind": kind, "host": "llvm"}))
    blob = tvm.runtime._ffi_api.ModulePackImportsToTensor(library).numpy().tobytes()
    return blob, library.imports[0].inspect_source().encode()


def opencl_module():
    blob, _ = packed("opencl")
    return blob.partition(b"opencl")[2][8:]  # after the module's kind and size


def cuda_sample():
    """TVM's preamble is cut from the source, so that most edits fall on the structure."""
    blob, source = packed("cuda")
    compiled = cuda.with_binaries(blob, {source: b"source"})
    head, _, module = compiled.partition(cuda._sized(b"cuda"))
    module = cuda._take(module)[0].replace(cuda._sized(b"cubin"), cuda._sized(b"cuda"))
    return cuda._sized(head[8:] + cuda._sized(b"cuda") + cuda._sized(module))


def test_the_samples_are_valid():
    assert [kernel.name for kernel in read_kernels(opencl_module())] == ["main_kernel"]
    assert cuda.with_binaries(cuda_sample(), {b"source": b"binary"}).endswith(b"binary")


def test_a_library_without_cuda_is_packed_again_as_it_was():
    blob, _ = packed("opencl")
    assert cuda.with_binaries(blob, {}) == blob


@fuzz(st.deferred(lambda: damaged_bytes(opencl_module())))
def test_opencl_modules(data):
    with suppress(DeviceError):
        assert all(kernel.name.encode() in data for kernel in read_kernels(data))


@fuzz(st.deferred(lambda: damaged_bytes(cuda_sample())))
def test_cuda_libraries(data):
    with suppress(SetupError):
        result = cuda.with_binaries(data, {b"source": b"binary"})
        assert int.from_bytes(result[:8], "little") == len(result) - 8


@fuzz(st.deferred(lambda: damaged_bytes(Path(sys.executable).read_bytes()[:64])))
def test_elf_headers(data):
    host = Host.of_program(data)
    assert host is None or (data.startswith(b"\x7fELF") and "linux" in host.triple)
