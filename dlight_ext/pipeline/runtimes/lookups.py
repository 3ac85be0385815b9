"""An object file that lets a library find its kernels on a runtime from before July 2026.

Host code looks a kernel up through two functions of tvm-ffi. A shared library calls them through
pointers, which those runtimes leave null. A static one imports them, and MLC-LLM's Android app
lacks one of the two.
"""

from pathlib import Path

import tvm
import tvm_ffi
from tvm.target import Target

# It needs no lock, as threads that race find the same kernel.
_INIT_ONCE = """
define weak hidden i32 @TVMFFIHandleInitOnce(ptr %handle, ptr %find) {
  %found = alloca ptr
  %known = load atomic ptr, ptr %handle acquire, align 8
  %is_new = icmp eq ptr %known, null
  br i1 %is_new, label %look_up, label %succeed
look_up:
  %status = call i32 %find(ptr %found)
  %is_found = icmp eq i32 %status, 0
  br i1 %is_found, label %keep, label %fail
keep:
  %kernel = load ptr, ptr %found
  store atomic ptr %kernel, ptr %handle release, align 8
  br label %succeed
succeed:
  ret i32 0
fail:
  ret i32 %status
}
"""
# The older runtimes fill in the lookup's earlier name, and the newer ones overwrite both pointers.
# So the library imports no symbol, which Android's loader and Windows's linker would refuse.
_POINTERS = """
define internal i32 @look_up(ptr %module, ptr %name, ptr %found) {{
  %earlier = load ptr, ptr @__TVMBackendGetFuncFromEnv
  %status = call i32 %earlier(ptr %module, ptr %name, ptr %found)
  ret i32 %status
}}
@__TVMBackendGetFuncFromEnv = {before} global ptr null{after}
@__TVMFFIEnvModLookupFromImports = {before} global ptr @look_up{after}
@__TVMFFIHandleInitOnce = {before} global ptr @TVMFFIHandleInitOnce{after}
"""
# Windows's linker keeps the first of several definitions, if each is in a COMDAT.
_COMDATS = """
$__TVMBackendGetFuncFromEnv = comdat any
$__TVMFFIEnvModLookupFromImports = comdat any
$__TVMFFIHandleInitOnce = comdat any
"""
SUFFIX = "kernel_lookups.o"


def write_object(host: tvm.runtime.Module, folder: Path) -> Path:
    """For the LLVM module that holds a library's host code. Link it before that."""
    target = host["_get_target_string"]()
    # It has the target's data layout, without which LLVM never finishes for a 32-bit one.
    empty = tvm_ffi.get_global_func("codegen.LLVMModuleCreate")(target, "kernel_lookups")
    source = empty.inspect_source("ll") + _INIT_ONCE
    prefix = host["__tvm_get_system_lib_prefix"]()
    if prefix is None:  # It is not a static library.
        source += _pointers(is_windows="windows" in Target(target).attrs["mtriple"])
    path = folder / f"{prefix or ''}{SUFFIX}"
    path.with_suffix(".ll").write_text(source)
    tvm_ffi.load_module(path.with_suffix(".ll")).write_to_file(str(path))
    return path


def _pointers(is_windows: bool) -> str:
    if is_windows:
        return _COMDATS + _POINTERS.format(before="weak_odr dllexport", after=", comdat")
    return _POINTERS.format(before="", after="")
