"""The file in which `tune` keeps its measurements. docs/tuning.md describes the format."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

import msgspec

from dlight_ext.environment.files import atomic_path, read_json_object, with_integers
from dlight_ext.environment.limits import MOST_INDICES
from dlight_ext.errors import InputError, blamed_on

FORMAT = "dlight_ext records"
VERSION = 1
STOCK = "stock"
MAX_ROWS = MOST_INDICES
_Seconds = Annotated[float, msgspec.Meta(gt=0, le=sys.float_info.max)]


@dataclass(frozen=True)
class Entry:
    """The candidates for one workload, compared at one row count on one device.

    `form` is how the function spells its rows, which changes stock's kernels and not ours.
    `best` is empty while the comparison is unfinished. `suspects` were running when a remote device
    was lost, which may not have been their fault.
    """

    workload: str
    form: str
    rows: Annotated[int, msgspec.Meta(gt=0, le=MAX_ROWS)]
    target: str
    device: str
    stand_in: bool
    kernels: str
    best: str
    seconds: dict[str, _Seconds] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    suspects: list[str] = field(default_factory=list)

    @property
    def key(self) -> tuple[str, str, int, str, str]:
        return self.workload, self.form, self.rows, self.target, self.device


def read_entries(path: Path) -> list[Entry]:
    return _entries(read_json_object(path), path)


def add_entries(path: Path, entries: Sequence[Entry]) -> None:
    """Replace the entries that have the same keys, and keep everything else in the file.

    An unfinished entry replaces no result, which may be another writer's.
    """
    path = path.resolve()  # A link stays a link.
    with _locked(path):
        empty: dict[str, Any] = {"format": FORMAT, "version": VERSION, "entries": []}
        document = read_json_object(path) if path.exists() else empty
        stored = zip(_entries(document, path), document["entries"], strict=True)
        merged = {entry.key: written for entry, written in stored}
        for entry in entries:
            if entry.best or not merged.get(entry.key, {}).get("best"):
                merged[entry.key] = merged.pop(entry.key, {}) | asdict(entry)
        document["entries"] = list(merged.values())
        with atomic_path(path) as temporary:
            temporary.write_text(json.dumps(document, indent=1) + "\n")


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The lock is a file of its own, because each write replaces the records file."""
    import fcntl  # Windows has none, and can still read records.

    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_name(f".{path.name}.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _entries(document: dict[str, Any], path: Path) -> list[Entry]:
    """Keys that they do not know are ignored."""
    if document.get("format") != FORMAT:
        raise InputError(f'{path} is not a records file: it lacks "format": "{FORMAT}"')
    version, listed = with_integers(document.get("version")), document.get("entries")
    if type(version) is int and version > VERSION:
        raise InputError(
            f"{path} has version {version} of the records format, and this dlight_ext reads up to "
            f"{VERSION}: upgrade it"
        )
    if type(version) is not int or version != VERSION or not isinstance(listed, list):
        raise InputError(f"{path} is damaged: it needs a version and a list of entries")
    entries = []
    for number, written in enumerate(listed, 1):
        with blamed_on(f"{path} is damaged, in entry {number}", msgspec.ValidationError):
            entry = msgspec.convert(_as_typed(written), Entry)
        entries.append(replace(entry, target="".join(entry.target.split()).lower()))
    return entries


def _as_typed(written: Any) -> Any:
    """People edit the file, and may leave spaces, or write 8 as 8.0."""
    if not isinstance(written, dict):
        return written
    tidied = {key: it.strip() if isinstance(it, str) else it for key, it in written.items()}
    return {"stand_in": False, **tidied, "rows": with_integers(written.get("rows"))}


def is_duration(value: Any) -> bool:
    return type(value) in (int, float) and 0 < value <= sys.float_info.max
