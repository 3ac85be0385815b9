"""A cache of folders, each named after all that it depends on and checked before every use."""

import functools
import hashlib
import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import dlight_ext
from dlight_ext.errors import InputError
from dlight_ext.files import atomic_path, read_json_object
from dlight_ext.options import cache_folder

_MANIFEST = "manifest.json"


def cached(kind: str, depends_on: Any, build: Callable[[Path], None]) -> Path:
    """The folder that `build` fills, built again only if it is absent or damaged.

    `depends_on` is JSON data. This package's own source is always part of the key.
    """
    key = json.dumps([source_digest(), depends_on], sort_keys=True)
    entry = cache_folder() / kind / hashlib.sha256(key.encode()).hexdigest()[:32]
    if not _is_intact(entry):
        if entry.is_dir():
            shutil.rmtree(entry, ignore_errors=True)
        else:
            entry.unlink(missing_ok=True)
        with atomic_path(entry) as temporary:
            temporary.mkdir()
            build(temporary)
            (temporary / _MANIFEST).write_text(json.dumps(_digests(temporary)))
    return entry


@functools.cache
def source_digest() -> str:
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
        if path.is_file() and path.name != _MANIFEST and path.parent.name != "__pycache__":
            with path.open("rb") as file:
                name = path.relative_to(folder).as_posix()
                digests[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return digests
