"""Names the cause where MLC-LLM would end in a KeyError, or build what cannot be loaded."""

import dataclasses
import inspect
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tvm_ffi

from dlight_ext.errors import InputError
from dlight_ext.mlc.adaptations import PATCHES, replaces
from dlight_ext.mlc.adaptations.toolkit import check_nvcc
from dlight_ext.pipeline.patches import Function, Patches
from dlight_ext.workloads.quantized_checkpoints import READ_AS_STORED, require_convertible

logger = logging.getLogger("dlight_ext")


def name_missing_settings() -> None:
    from mlc_llm.support.config import ConfigBase

    read = ConfigBase.from_dict.__func__

    def from_dict(kind: Any, source: dict[str, Any]) -> Any:
        source = _with_older_rope_keys(source)
        absent = [
            it.name
            for it in dataclasses.fields(kind)
            if it.name not in source and it.default is it.default_factory is dataclasses.MISSING
        ]
        if absent:
            raise InputError(
                f"the model's config lacks {', '.join(absent)}. If it is an old "
                "mlc-chat-config.json, make a new one with gen_config: the weights can stay"
            )
        return read(kind, source)

    ConfigBase.from_dict = classmethod(from_dict)


def _with_older_rope_keys(config: dict[str, Any]) -> dict[str, Any]:
    """Transformers 5 saves `rope_parameters`, which most of MLC-LLM's models would ignore."""
    rope = config.get("rope_parameters")
    if not isinstance(rope, dict) or "rope_theta" not in rope:
        return config
    older = {"rope_theta": rope["rope_theta"]}
    if rope.get("rope_type", "default") != "default":
        older["rope_scaling"] = {key: it for key, it in rope.items() if key != "rope_theta"}
    return config | {key: it for key, it in older.items() if config.get(key) is None}


def name_block_scales_without_rules() -> None:
    from mlc_llm.compiler_pass.dispatch_triton_kernel import _Rewriter

    def explained(original: Function) -> Function:
        def rewrite(*args: Any) -> Any:
            try:
                return original(*args)
            except AttributeError as error:
                raise InputError(
                    "MLC-LLM's Triton kernels do not build on this TVM, so a block-scaled model "
                    "has no stock version: compile it with the rules on, for sm_75 or later"
                ) from error

        return rewrite

    for name in ("w8a8_block_fp8_matmul", "w8a8_block_fp8_group_matmul"):
        PATCHES.wrap(_Rewriter._cls, name, explained)


def check_formats_first() -> None:
    """Call this before MLC-LLM's command line is imported, which binds these functions."""
    from mlc_llm.interface import compile, convert_weight, gen_config

    for module in (compile, convert_weight, gen_config):
        replaces(module, module.__name__.rpartition(".")[2])(_with_checked_format)


def check_format(model: Any, quantization: Any) -> None:
    from mlc_llm.quantization import QUANTIZATION

    if quantization.kind not in model.quantize:
        others = [name for name, it in QUANTIZATION.items() if it.kind in model.quantize]
        raise InputError(
            f"MLC-LLM has no {quantization.name} version of {model.name}: "
            f"it has {', '.join(others)}"
        )


def _with_checked_format(original: Function, *args: Any, **kwargs: Any) -> Any:
    given = inspect.signature(original).bind(*args, **kwargs).arguments
    quantization = given["quantization"]
    check_format(given.get("model") or given["model_type"], quantization)
    if "target" in given:
        check_nvcc(quantization, given["target"])
    if isinstance(given["config"], Path):  # A checkpoint's, where `compile` gets a model's own.
        require_convertible(given["config"], quantization.name)
    with _refusing_codes(quantization.name):
        result = original(*args, **kwargs)
    kernel = tvm_ffi.get_global_func("fastertransformer.gemm_fp16_int", allow_missing=True)
    if quantization.kind == "ft-quant" and kernel is None:
        logger.warning(
            "dlight_ext: %s calls FasterTransformer's library, which this TVM lacks. The model "
            "runs only on a TVM built with CUTLASS, and its linears are not ours: use q4f16_1",
            quantization.name,
        )
    return result


@contextmanager
def _refusing_codes(quantization: str) -> Iterator[None]:
    """For a checkpoint whose config does not say that it is quantized."""
    from mlc_llm.loader.huggingface_loader import HuggingFaceLoader

    def checked(load: Function) -> Function:
        def load_file(loader: Any, path: Path) -> None:
            load(loader, path)
            wanted = {it for names in loader.extern_param_map.param_map.values() for it in names}
            for name, tensor in loader.cached_files[path].items():
                is_plain = "float" in tensor.dtype.name and tensor.dtype.itemsize > 1
                if name in wanted and name.endswith("weight") and not is_plain:
                    raise InputError(
                        f"{path} is quantized already, as {name} is {tensor.dtype}, and cannot be "
                        f"converted to {quantization}: use the unquantized model"
                    )

        return load_file

    with Patches() as patches:
        if not any(quantization in names for names in READ_AS_STORED.values()):
            patches.wrap(HuggingFaceLoader, "_load_file", checked)
        yield
