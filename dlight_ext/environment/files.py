"""Reading the files that people write, and writing files atomically."""

import io
import json
import os
import platform
import secrets
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from dlight_ext.environment.limits import MOST_FILE_BYTES
from dlight_ext.errors import InputError, blamed_on


def read_small_file(path: Path, most_bytes: int = MOST_FILE_BYTES) -> bytes:
    """Refuse, without reading it, a file that is too large or that may never end."""
    with blamed_on(f"cannot read {path}", OSError):
        if (size := path.stat().st_size) > most_bytes:
            raise InputError(f"{path} has {size:,} bytes, and the limit is {most_bytes:,}")
        if not path.is_file():
            raise InputError(f"cannot read {path}: it is not a regular file")
        return path.read_bytes()


def read_text(path: Path, most_characters: int = MOST_FILE_BYTES) -> str:
    """The start of a file in UTF-8, -16 or -32, with Unix line ends."""
    with (
        blamed_on(f"cannot read {path}", OSError),
        blamed_on(f"{path} is not text in UTF-8, -16 or -32", UnicodeError),
        path.open("rb") as file,
    ):
        return io.TextIOWrapper(file, json.detect_encoding(file.peek())).read(
            min(most_characters, MOST_FILE_BYTES)
        )


def read_json_object(path: Path, most_bytes: int = MOST_FILE_BYTES) -> dict[str, Any]:
    data = read_small_file(path, most_bytes)
    with blamed_on(f"{path} is not valid JSON in UTF-8, -16 or -32", ValueError, RecursionError):
        document = json.loads(data)
    if not isinstance(document, dict):
        raise InputError(f"{path} must hold a JSON object, not {type(document).__name__}")
    return document


def with_integers(value: Any) -> Any:
    """A number such as 4096.0 as an integer, alone or in a list. Anything else is unchanged."""

    def convert(item: Any) -> Any:
        return int(item) if isinstance(item, float) and item.is_integer() else item

    return [convert(item) for item in value] if isinstance(value, list) else convert(value)


def path_inside(folder: Path, name: object) -> Path:
    """The path of a file that an index names. An index may not reach outside its folder."""
    if not isinstance(name, str) or Path(name).anchor or ".." in Path(name).parts:
        raise InputError(f"{folder} lists a shard that is not in its folder: {name!r}")
    return folder / name


def check_writable(path: Path) -> None:
    """Refuse now a path that `atomic_path` could not make after long work. Leaves nothing."""
    with blamed_on(f"cannot write {path}", OSError):
        path.exists()  # Raises if a name is too long.
        folder = next(parent for parent in (*path.absolute().parents, Path()) if parent.exists())
        if not folder.is_dir():
            raise InputError(f"cannot write {path}: {folder} is not a folder")
        tempfile.TemporaryFile(dir=folder).close()


def file_identity(path: Path) -> list[Any]:
    """Changes whenever the file does, without reading gigabytes."""
    status = path.stat()
    return [str(path.resolve()), status.st_size, status.st_mtime_ns, status.st_ctime_ns]


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a temporary name, with the same suffix, that becomes `path` if the block succeeds.

    The block may create a file or a folder. A folder never replaces one that has contents: the
    first of two writers wins.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with temporary_beside(path) as temporary:
        yield temporary
        try:
            temporary.replace(path)
        except OSError:
            if not (temporary.is_dir() and path.is_dir()):
                raise


@contextmanager
def temporary_beside(path: Path) -> Iterator[Path]:
    """A name whose file or folder is removed afterwards, as is what killed writers left there."""
    mark = f".dlight_ext-{zlib.crc32(platform.node().encode()):08x}-"
    for other in path.parent.glob(f"{mark}*"):
        if _has_ended(other.name.removeprefix(mark).partition("-")[0]):
            remove(other)
    temporary = path.with_name(f"{mark}{os.getpid()}-{secrets.token_hex(4)}{path.suffix}")
    try:
        yield temporary
    finally:
        remove(temporary)


def remove(path: Path) -> None:
    """A file or a folder, as far as it is there and ours to remove."""
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


def _has_ended(process: str) -> bool:
    # Elsewhere, signal 0 is no mere question.
    if os.name == "posix" and process.isdecimal():
        try:
            os.kill(int(process), 0)
        except (OSError, OverflowError) as error:
            return isinstance(error, ProcessLookupError)
    return False
