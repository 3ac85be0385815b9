"""Reading the JSON that people write, and writing files atomically."""

import json
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from dlight_ext.errors import InputError


def read_json_object(path: Path) -> dict[str, Any]:
    """Read a JSON object in UTF-8, -16 or -32, with or without a byte order mark."""
    try:
        document = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}") from error
    if not isinstance(document, dict):
        raise InputError(f"{path} must hold a JSON object, not {type(document).__name__}")
    return document


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a temporary name, with the same suffix, that becomes `path` if the block succeeds.

    The block may create a file or a folder. A folder never replaces one that has contents: the
    first of two writers wins.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.stem}.{secrets.token_hex(4)}{path.suffix}")
    try:
        yield temporary
        try:
            temporary.replace(path)
        except OSError:
            if not (temporary.is_dir() and path.is_dir()):
                raise
    finally:
        if temporary.is_dir():
            shutil.rmtree(temporary)
        else:
            temporary.unlink(missing_ok=True)
