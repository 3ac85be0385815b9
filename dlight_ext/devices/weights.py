"""Reading and checking the index of a TVM tensor cache."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dlight_ext.environment.files import path_inside, read_json_object, with_integers
from dlight_ext.errors import InputError

INDEX = "tensor-cache.json"
_OLDER_INDEX = "ndarray-cache.json"
_SHARD_KEYS = ("format", "nbytes")
_TENSOR_KEYS = ("name", "shape", "dtype", "format", "nbytes", "byteOffset")


@dataclass(frozen=True)
class Shard:
    """One file of a tensor cache, and its entry in the index."""

    path: Path
    entry: dict[str, Any]

    def index(self, stored_as: str) -> bytes:
        """The index of a cache that holds this shard alone, under another file name."""
        return json.dumps({"records": [{**self.entry, "dataPath": stored_as}]}).encode()


def shards_holding(folder: Path, names: Sequence[str]) -> list[Shard]:
    """The shards with these tensors, checked so that TVM's loader stays inside each."""
    index = folder / INDEX
    if not index.exists() and (folder / _OLDER_INDEX).exists():
        index = folder / _OLDER_INDEX
    document = read_json_object(index)
    shards, missing = [], set(names)
    try:
        for entry in document["records"]:
            if tensors := [tensor for tensor in entry["records"] if tensor["name"] in missing]:
                missing -= {tensor["name"] for tensor in tensors}
                known = _fields(entry, _SHARD_KEYS)
                known["records"] = [_fields(tensor, _TENSOR_KEYS) for tensor in tensors]
                shards.append(Shard(path_inside(folder, entry["dataPath"]), known))
                _check(shards[-1])
    except (KeyError, TypeError) as error:
        raise InputError(f"{index} is not the index of a tensor cache: {error!r}") from error
    if missing:
        raise InputError(f"{index} lacks {len(missing)} of the weights, such as {min(missing)}")
    return shards


def _fields(record: dict[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    """What TVM's loader reads, spelt as it expects."""
    return {key: with_integers(record[key]) for key in keys}


def _check(shard: Shard) -> None:
    if not shard.path.is_file():
        raise InputError(f"{shard.path} is missing: download or convert the weights again")
    size = shard.path.stat().st_size
    if size != shard.entry["nbytes"]:
        raise InputError(
            f"{shard.path} has {size} bytes instead of {shard.entry['nbytes']!r}: "
            "download or convert the weights again"
        )
    for tensor in shard.entry["records"]:
        if not 0 <= tensor["byteOffset"] <= tensor["byteOffset"] + tensor["nbytes"] <= size:
            raise InputError(f"the index puts {tensor['name']} outside {shard.path}")
