"""A cache of folders, each named after all that it depends on and checked before every use."""

import functools
import hashlib
import itertools
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import dlight_ext
from dlight_ext.environment.files import atomic_path, read_json_object
from dlight_ext.errors import InputError
from dlight_ext.options import cache_folder

_MANIFEST = "manifest.json"


def cached(kind: str, depends_on: Any, build: Callable[[Path], None]) -> Path:
    """The folder that `build` fills, built again only if it is absent or damaged.

    `depends_on` is JSON data.
    """
    key = json.dumps(depends_on, sort_keys=True)
    entry = first = cache_folder() / kind / hashlib.sha256(key.encode()).hexdigest()[:32]
    # A damaged entry is passed over. Removing it could hit one that another process has rebuilt.
    successors = (first.with_suffix(f".{number}") for number in itertools.count(1))
    while os.path.lexists(entry):
        if _is_intact(entry):
            return entry
        entry = next(successors)
    with atomic_path(entry) as temporary:
        temporary.mkdir()
        build(temporary)
        (temporary / _MANIFEST).write_text(json.dumps(_digests(temporary)))
    return entry


def cached_files(
    kind: str, depends_on: Any, make: Callable[[], dict[str, bytes]]
) -> dict[str, bytes]:
    """What `make` returns, by file name. It is made every time if the cache cannot be written."""
    make = functools.cache(make)

    def build(folder: Path) -> None:
        for name, data in make().items():
            (folder / name).write_bytes(data)

    try:
        files = cached(kind, depends_on, build).iterdir()
        return {path.name: path.read_bytes() for path in files if path.name != _MANIFEST}
    except OSError:
        return make()


@functools.cache
def source_digest() -> str:
    """For the key of whatever this package's own code decides."""
    digests = _digests(Path(dlight_ext.__file__).parent)
    return hashlib.sha256(json.dumps(digests).encode()).hexdigest()


def _is_intact(entry: Path) -> bool:
    try:
        return read_json_object(entry / _MANIFEST) == _digests(entry)
    except (InputError, OSError):
        return False


def _digests(folder: Path) -> dict[str, str]:
    digests = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.is_symlink():
            digests[name] = str(path.readlink())
        elif path.is_file() and path.name != _MANIFEST and path.parent.name != "__pycache__":
            with path.open("rb") as file:
                digests[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return digests
