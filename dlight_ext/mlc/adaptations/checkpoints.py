"""Reading safetensors checkpoints where torch, which MLC-LLM reads them with, is absent."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from dlight_ext.workloads.checkpoint import INDEX, WHOLE, open_shard

_FORMAT = "huggingface-safetensor"


def read_without_torch() -> None:
    from mlc_llm.loader import huggingface_loader
    from mlc_llm.support import auto_weight

    huggingface_loader.load_safetensor_shard = read_shard
    # The first format found wins, and a checkpoint often comes in torch's format as well.
    others = {k: v for k, v in auto_weight.CHECK_FORMAT_METHODS.items() if k != _FORMAT}
    auto_weight.CHECK_FORMAT_METHODS = {_FORMAT: find_checkpoint, **others}


def find_checkpoint(folder: Path) -> Path | None:
    return next((folder / name for name in (INDEX, WHOLE) if (folder / name).exists()), None)


def read_shard(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    with open_shard(path, "mlc") as shard:
        for name in shard.keys():  # noqa: SIM118  (not a dict)
            yield name, shard.get_tensor(name)
