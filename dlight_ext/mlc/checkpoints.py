"""Reading safetensors checkpoints where torch, which MLC-LLM reads them with, is absent."""

from collections.abc import Iterator
from pathlib import Path

import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16)
import numpy as np

from dlight_ext.errors import InputError, SetupError, require

_FORMAT = "huggingface-safetensor"


def read_without_torch() -> None:
    from mlc_llm.loader import huggingface_loader
    from mlc_llm.support import auto_weight

    huggingface_loader.load_safetensor_shard = read_shard
    # The first format found wins, and a checkpoint often comes in torch's format as well.
    others = {k: v for k, v in auto_weight.CHECK_FORMAT_METHODS.items() if k != _FORMAT}
    auto_weight.CHECK_FORMAT_METHODS = {_FORMAT: find_checkpoint, **others}


def find_checkpoint(folder: Path) -> Path | None:
    candidates = (folder / "model.safetensors.index.json", folder / "model.safetensors")
    return next((path for path in candidates if path.exists()), None)


def read_shard(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    safetensors = require("safetensors", "mlc")
    try:
        with safetensors.safe_open(path, framework="numpy") as shard:
            for name in shard.keys():  # noqa: SIM118  (not a dict)
                if shard.get_slice(name).get_dtype().startswith("F8"):
                    raise SetupError(f"{path} holds float8 weights: install torch to read them")
                yield name, shard.get_tensor(name)
    except safetensors.SafetensorError as error:
        raise InputError(f"{path} is damaged or incomplete: {error}") from error
