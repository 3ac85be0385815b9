"""`--quantization stored` in `gen_config`, `convert_weight` and `compile`.

`compile` has no checkpoint, so `gen_config` writes how each layer is stored into its config.
"""

import dataclasses
import json
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from tvm.contrib import tvmjs

from dlight_ext.errors import InputError, blamed_on
from dlight_ext.mlc.adaptations import replaces
from dlight_ext.mlc.stored_conversion import Conversion
from dlight_ext.mlc.stored_layers import Layout, StoredQuantize
from dlight_ext.pipeline.patches import Function
from dlight_ext.workloads import STORED, STORED_LAYOUT
from dlight_ext.workloads.gguf_file import is_gguf
from dlight_ext.workloads.model_config import read_config
from dlight_ext.workloads.model_files import MLC_CONFIG, ModelFiles, typed
from dlight_ext.workloads.stored import open_stored


def add_to_the_table() -> None:
    """Call this before MLC-LLM's command line is imported, which binds these functions."""
    from mlc_llm.interface import compile, convert_weight, gen_config
    from mlc_llm.model import MODELS
    from mlc_llm.quantization import QUANTIZATION
    from mlc_llm.support import auto_weight

    QUANTIZATION[STORED] = StoredQuantize()
    auto_weight.AVAILABLE_WEIGHT_FORMAT.append(STORED)  # It looks for no file in such a source.
    for model in MODELS.values():
        if "group-quant" in model.quantize:
            model.quantize[STORED] = _quantizer(model)
    replaces(gen_config, "gen_config")(_gen_config)
    replaces(convert_weight, "convert_weight")(_convert_weight)
    replaces(compile, "compile")(_compile)


def _quantizer(model: Any) -> Function:
    def quantize(config: Any, quantization: StoredQuantize) -> tuple[Any, None]:
        _require_one_gpu(getattr(config, "tensor_parallel_shards", 1))
        return quantization.quantize_model(model.model(config)), None

    return quantize


def _require_one_gpu(shards: int | None) -> None:
    if (shards or 1) > 1:
        raise InputError(f"--quantization {STORED} cannot be sharded over several GPUs")


def _conversion(model: Any, config: Path, source: Path) -> Conversion:
    files = ModelFiles.locate(str(source if source.is_dir() or is_gguf(source) else source.parent))
    return Conversion(model, read_config(config), open_stored(files))


def _gen_config(original: Function, **given: Any) -> None:
    if given["quantization"].name != STORED:
        return original(**given)
    _require_one_gpu(given["tensor_parallel_shards"])
    conversion = _conversion(given["model"], given["config"], given["config"])
    reader = SimpleNamespace(from_file=lambda _: conversion.config)
    original(**given | {"model": dataclasses.replace(given["model"], config=reader)})
    path = given["output"] / MLC_CONFIG
    path.write_text(json.dumps(json.loads(path.read_text()) | conversion.settings, indent=2))


def _convert_weight(original: Function, **given: Any) -> None:
    if given["quantization"].name != STORED:
        return original(**given)
    if given.get("lora_adapter") is not None:
        raise InputError(f"--lora-adapter changes the weights, so it does not go with {STORED}")
    conversion = _conversion(given["model"], given["config"], given["source"])
    # Raw, because MLC-LLM's own converter would round NVFP4's float32 scale to bfloat16.
    tvmjs.dump_tensor_cache(
        conversion.parameters(), str(given["output"]), "raw", show_progress=False
    )


def _compile(
    original: Function, config: dict[str, Any], quantization: Any, *args: Any, **kwargs: Any
) -> None:
    if quantization.name == STORED:
        if STORED_LAYOUT not in config:
            raise InputError(
                f"the model's config has no {STORED_LAYOUT}: run gen_config on the checkpoint, "
                f"with --quantization {STORED}"
            )
        with blamed_on(f"its {STORED_LAYOUT} is not valid, so run gen_config again"):
            quantization = StoredQuantize(layout=typed(config.pop(STORED_LAYOUT), Layout))
    return original(config, quantization, *args, **kwargs)
