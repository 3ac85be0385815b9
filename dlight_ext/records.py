"""The file in which `tune` keeps its measurements. docs/tuning.md describes the format."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from dlight_ext.errors import InputError
from dlight_ext.files import atomic_path, read_json_object, with_integers
from dlight_ext.limits import MOST_INDICES

FORMAT = "dlight_ext records"
VERSION = 1
STOCK = "stock"
MAX_ROWS = MOST_INDICES
_TEXTS = ("workload", "form", "target", "device", "kernels", "best")


@dataclass(frozen=True)
class Entry:
    """The candidates for one workload, compared at one row count on one device.

    `form` is how the function spells its rows, which changes stock's kernels and not ours.
    `best` is empty while the comparison is unfinished. `suspects` were running when a remote device
    was lost, which may not have been their fault.
    """

    workload: str
    form: str
    rows: int
    target: str
    device: str
    stand_in: bool
    kernels: str
    best: str
    seconds: dict[str, float] = field(default_factory=dict)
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
    if document.get("format") != FORMAT:
        raise InputError(f'{path} is not a records file: it lacks "format": "{FORMAT}"')
    version, listed = _whole(document.get("version")), document.get("entries")
    if version is not None and version > VERSION:
        raise InputError(
            f"{path} has version {version} of the records format, and this dlight_ext reads up to "
            f"{VERSION}: upgrade it"
        )
    if version != VERSION or not isinstance(listed, list):
        raise InputError(f"{path} is damaged: it needs a version and a list of entries")
    entries = []
    for number, written in enumerate(listed, 1):
        try:
            entries.append(parse_entry(written))
        except ValueError as error:
            raise InputError(f"{path} is damaged: in entry {number}, {error}") from None
    return entries


def parse_entry(written: Any) -> Entry:
    """Raises a ValueError that names the key. Keys that it does not know are ignored."""
    if not isinstance(written, dict):
        raise ValueError("an object is expected")
    for key in _TEXTS:
        if not isinstance(written.get(key), str):
            raise ValueError(f"{key} must be a string")
    rows = _whole(written.get("rows"))
    if rows is None or not 0 < rows <= MAX_ROWS:
        raise ValueError("rows must be a whole number from 1 to 2^31 - 1")
    stand_in = written.get("stand_in", False)
    if not isinstance(stand_in, bool):
        raise ValueError("stand_in must be true or false")
    seconds, failures = written.get("seconds", {}), written.get("failures", {})
    if not (isinstance(seconds, dict) and all(map(is_duration, seconds.values()))):
        raise ValueError("seconds must hold a positive number for each candidate")
    if not (isinstance(failures, dict) and all(isinstance(it, str) for it in failures.values())):
        raise ValueError("failures must hold a string for each candidate")
    suspects = written.get("suspects", [])
    if not (isinstance(suspects, list) and all(isinstance(it, str) for it in suspects)):
        raise ValueError("suspects must be a list of strings")
    workload, form, target, device, kernels, best = (written[key].strip() for key in _TEXTS)
    target = "".join(target.split()).lower()
    return Entry(
        workload, form, rows, target, device, stand_in, kernels, best, seconds, failures, suspects
    )


def is_duration(value: Any) -> bool:
    return type(value) in (int, float) and 0 < value <= sys.float_info.max


def _whole(value: Any) -> int | None:
    value = with_integers(value)
    return value if type(value) is int else None
