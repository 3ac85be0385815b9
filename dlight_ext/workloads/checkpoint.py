"""Weights on disk: safetensors checkpoints, whole or sharded, and TVM's tensor caches."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np

from dlight_ext.environment.files import path_inside, read_json_object
from dlight_ext.errors import InputError, require
from dlight_ext.workloads.gguf_file import hint_at_gguf
from dlight_ext.workloads.model_files import ModelFiles

# The second is the name in models converted by earlier versions of MLC-LLM.
_CACHE_INDEXES = ("tensor-cache.json", "ndarray-cache.json")
WHOLE = "model.safetensors"
INDEX = "model.safetensors.index.json"
FLOATS = ("F16", "BF16", "F32", "F64")


class Shards:
    """Opening one checks every shard's header and length, but reads no tensor."""

    def __init__(self, files: ModelFiles) -> None:
        self.name = files.name
        self.shards = _fetch_shards(files)
        self.shapes: dict[str, tuple[int, ...]] = {}
        self.dtypes: dict[str, str] = {}
        self._homes: dict[str, Path] = {}
        for path in self.shards:
            with open_shard(path) as shard:
                for name in shard.keys():  # noqa: SIM118  Not a dict.
                    tensor = shard.get_slice(name)
                    if name in self._homes:
                        raise InputError(f"{name} is in both {self._homes[name]} and {path}")
                    self.shapes[name], self._homes[name] = tuple(tensor.get_shape()), path
                    self.dtypes[name] = tensor.get_dtype()

    def read(self, name: str) -> np.ndarray:
        with open_shard(self._homes[name]) as shard:
            return shard.get_tensor(name)


class Checkpoint(Shards):
    """One that is not quantized."""

    def __init__(self, files: ModelFiles) -> None:
        super().__init__(files)
        for name, dtype in self.dtypes.items():
            if dtype not in FLOATS:
                raise InputError(
                    f"{self._homes[name]}: {name} is {dtype}; use an unquantized model"
                )


def _fetch_shards(files: ModelFiles) -> list[Path]:
    files.fetch([INDEX])
    names: list[Any] = [WHOLE]
    if (files.folder / INDEX).is_file() and not (files.folder / WHOLE).is_file():
        names = list(read_index(files.folder / INDEX)["weight_map"].values())
    files.fetch(sorted(set(names)), weights=True)
    if names == [WHOLE] and len(present := list(files.folder.glob("*.safetensors"))) == 1:
        return present  # AutoGPTQ names the file after its settings.
    return sorted({files.folder / name for name in names})


def read_index(path: Path) -> dict[str, Any]:
    index = read_json_object(path)
    if not isinstance(index.get("weight_map"), dict):
        raise InputError(f"{path} has no weight_map")
    for name in index["weight_map"].values():
        path_inside(path.parent, name)
    return index


@contextmanager
def open_shard(path: Path, extra: str = "bench") -> Iterator[Any]:
    safetensors = require("safetensors", extra)
    if not path.is_file():
        raise InputError(
            f"{path} is missing: the weights must be in safetensors files, because a .bin or .pt "
            f"file is a pickle, which can run code{hint_at_gguf(path.parent)}"
        )
    # safetensors looks for this type among NumPy's own names.
    vars(np).setdefault("float8_e4m3fn", ml_dtypes.float8_e4m3fn)
    try:
        with safetensors.safe_open(path, framework="numpy") as shard:
            yield shard
    except safetensors.SafetensorError as error:
        raise _damaged(path, str(error)) from error


def fetch_tensor_cache(files: ModelFiles) -> None:
    """Fetch a converted model's shards, and check each against the length and sum in its index."""
    files.fetch(_CACHE_INDEXES)
    index = next((p for name in _CACHE_INDEXES if (p := files.folder / name).is_file()), None)
    if index is None:
        raise InputError(
            f"{files.name} has no {_CACHE_INDEXES[0]}: write the weights with "
            "`dlight-ext mlc convert_weight`"
        )
    try:
        shards = {
            record["dataPath"]: (record["nbytes"], record.get("md5sum"))
            for record in read_json_object(index)["records"]
        }
    except (KeyError, TypeError) as error:
        raise InputError(f"{index} does not list its shards") from error
    paths = [path_inside(files.folder, name) for name in shards]
    files.fetch(list(shards), weights=True)
    for path, (size, checksum) in zip(paths, shards.values(), strict=True):
        if not path.is_file():
            raise InputError(f"{path} is missing")
        if path.stat().st_size != size:
            raise _damaged(path, f"{path.stat().st_size} bytes of {size!r}")
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False))
        if checksum and digest.hexdigest() != str(checksum).lower():
            raise _damaged(path, "wrong checksum")


def _damaged(path: Path, cause: str) -> InputError:
    return InputError(f"{path} is truncated or damaged ({cause}): delete it and get it again")
