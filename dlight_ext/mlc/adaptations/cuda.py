"""CUDA libraries that hold machine code, built on a machine without NVIDIA's driver.

Without the driver TVM's CUDA runtime does not load, and TVM stores the kernels as source, which
only a Python process with a CUDA compiler can load. So compile them as the library is packed.
"""

import struct
from collections.abc import Mapping
from typing import Any

import tvm
import tvm_ffi

from dlight_ext.errors import SetupError
from dlight_ext.mlc.adaptations import replaces
from dlight_ext.pipeline.patches import Function

_SIZE = struct.Struct("<Q")


def compile_without_driver() -> None:
    runtime = tvm.runtime._ffi_api

    @replaces(runtime, "ModulePackImportsToLLVM")
    def pack_compiled(pack: Function, library: Any, *settings: Any) -> Any:
        modules = library._collect_from_import_tree(lambda module: module.kind == "cuda")
        if not modules or tvm_ffi.get_global_func("ffi.Module.create.cuda", allow_missing=True):
            return pack(library, *settings)
        binaries = {it.inspect_source().encode(): _compile(it.inspect_source()) for it in modules}
        blob = with_binaries(runtime.ModulePackImportsToTensor(library).numpy().tobytes(), binaries)
        return tvm_ffi.get_global_func("codegen.codegen_blob")(blob, *settings)


def _compile(source: str) -> bytes:
    """Use the callback that MLC-LLM registers, as TVM's CUDA runtime would."""
    return bytes(tvm_ffi.get_global_func("tvm_callback_cuda_compile")(source))


def with_binaries(blob: bytes, binaries: Mapping[bytes, bytes]) -> bytes:
    """Replace each CUDA source in TVM's serialized imports by its binary.

    The blob is its own size, two arrays that give the tree of imports, then each module's kind and
    bytes. A CUDA module's bytes are its format, its table of functions, and its code.
    """
    body, rest = _take(blob)
    _expect(not rest)
    rest = body
    for _ in range(2):
        _, rest = _take(rest, item_size=_SIZE.size)
    parts = [body[: len(body) - len(rest)]]
    while rest:
        kind, rest = _take(rest)
        parts.append(_sized(kind))
        if kind != b"_lib":  # The host code, which has no bytes here.
            module, rest = _take(rest)
            parts.append(_sized(_compiled(module, binaries) if kind == b"cuda" else module))
    return _sized(b"".join(parts))


def _compiled(module: bytes, binaries: Mapping[bytes, bytes]) -> bytes:
    code_format, rest = _take(module)
    sources = [source for source in binaries if rest.endswith(_sized(source))]
    _expect(code_format == b"cuda" and len(sources) == 1)
    functions, binary = rest.removesuffix(_sized(sources[0])), binaries[sources[0]]
    return _sized(b"ptx" if binary.startswith(b"/") else b"cubin") + functions + _sized(binary)


def _take(data: bytes, item_size: int = 1) -> tuple[bytes, bytes]:
    _expect(len(data) >= _SIZE.size)
    end = _SIZE.size + _SIZE.unpack_from(data)[0] * item_size
    _expect(end <= len(data))
    return data[_SIZE.size : end], data[end:]


def _sized(data: bytes) -> bytes:
    return _SIZE.pack(len(data)) + data


def _expect(condition: bool) -> None:
    if not condition:
        raise SetupError(
            "this TVM packs CUDA modules in an unknown way: compile where NVIDIA's driver is"
        )
