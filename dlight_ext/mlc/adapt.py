"""Importing MLC-LLM with the adaptations that it needs on this TVM."""

import ctypes
import functools
import importlib
import importlib.util
import os
import runpy
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import tvm_ffi

from dlight_ext.environment import versions
from dlight_ext.environment.mlc_source import find_package
from dlight_ext.errors import SetupError, install_hint
from dlight_ext.mlc import jit
from dlight_ext.mlc.adaptations import (
    checkpoints,
    cuda,
    devices,
    gemma3,
    graphs,
    ir_names,
    libraries,
    memory_estimate,
    messages,
    opencl,
    scripts,
    shipping,
    signatures,
    stock_kernels,
    stored,
    tokenizer,
    wider_codes,
)
from dlight_ext.pipeline import tvm_hook


def import_mlc_llm(with_engine: bool = False) -> None:
    """Make `mlc_llm` importable and able to convert and compile. This cannot be undone.

    Its C++ library is loaded only `with_engine`, as it may have been built for another TVM.
    """
    if "mlc_llm" in sys.modules:
        return
    versions.require_supported_tvm()
    package = find_package()
    spec = importlib.util.find_spec("mlc_llm")
    if spec is None or spec.origin != str(package / "__init__.py"):
        sys.path.insert(0, str(package.parent))
    # These two, in case TVM's autoloading is switched off.
    tvm_hook.install()
    jit.adapt_when_imported()
    ir_names.restore()
    stock_kernels.repair()
    shipping.repair_every_library()
    scripts.read_earlier_dialect()
    signatures.put_scalars_before_outputs()
    signatures.compute_scalar_arguments()
    cuda.compile_without_driver()
    graphs.capture_only_where_it_works()
    opencl.keep_declarations_out_of_stores()
    try:
        with nullcontext() if with_engine else _library_skipped():
            importlib.import_module("mlc_llm")
        devices.detect_in_process()
        signatures.adapt_scratch_lifting()
        libraries.use_only_those_present()
        messages.name_missing_settings()
        messages.name_block_scales_without_rules()
        memory_estimate.count_scratch_of_attention()
        gemma3.follow_the_config()
        wider_codes.add_to_the_table()
        stored.add_to_the_table()
        if importlib.util.find_spec("torch") is None:
            checkpoints.read_without_torch()
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] in ("mlc_llm", "tvm", "tvm_ffi"):
            raise _unsupported(package, error) from error
        raise SetupError(f"MLC-LLM needs {error.name}: {install_hint('mlc')}") from error
    except (ImportError, AttributeError) as error:
        raise _unsupported(package, error) from error


@functools.cache
def has_library(package: Path) -> bool:
    """Whether MLC-LLM's C++ library is there, and loads beside this TVM."""
    try:
        find = runpy.run_path(str(package / "libinfo.py"))["find_lib_path"]
        ctypes.CDLL(find("mlc_llm_module")[0])
    except (OSError, RuntimeError):
        return False
    return True


def _unsupported(package: Path, error: Exception) -> SetupError:
    return SetupError(
        f"the MLC-LLM in {package} does not import with this TVM ({error}): "
        "commit 79d603f0 is known to work"
    )


@contextmanager
def _library_skipped() -> Iterator[None]:
    """The serving classes name C++ types when they are defined. Compiling uses none of them."""
    tokenizer.register_detector()
    os.environ["SKIP_LOADING_MLCLLM_SO"] = "1"
    skipped = tvm_ffi.registry._SKIP_UNKNOWN_OBJECTS
    tvm_ffi.registry._SKIP_UNKNOWN_OBJECTS = True
    try:
        yield
    finally:
        tvm_ffi.registry._SKIP_UNKNOWN_OBJECTS = skipped
