"""Entries from the results of an exported benchmark folder, or of `bench --shape --json`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from dlight_ext.environment.files import read_json_object, with_integers
from dlight_ext.environment.limits import MOST_INDICES
from dlight_ext.errors import InputError
from dlight_ext.measure.kit.main import RESULTS
from dlight_ext.measure.sides import OURS
from dlight_ext.measure.tuning.jobs import Job, shape_jobs
from dlight_ext.options import Options
from dlight_ext.records import STOCK, Entry, is_duration
from dlight_ext.rules.tuned import kernels_version
from dlight_ext.targets import parse_target
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.kinds import KERNELS

# Those that decide which candidates there are.
_OPTIONS = ("activations", "stream_k", "sm_count", "scatter", "sort_from", "sort_below")


def read_results(path: Path) -> dict[Job, Entry]:
    """`path` is a report, or the folder that holds one."""
    path = path / RESULTS if path.is_dir() else path
    report = _Fields(read_json_object(path), path)
    shapes, device = report.get("shapes", list), report.get("device", str)
    if not report.get("timed", bool):
        raise InputError(f"{path} has no times: {device} only checks results")
    if (kernels := report.get("kernels", str)) != kernels_version():
        raise InputError(f"{path} is stale: it is of {kernels}, not {kernels_version()}")
    if (kernel := report.get("kernel", str)) not in KERNELS:
        raise InputError(f"{path} is of the unknown kernel {kernel!r}")
    target = parse_target(report.get("target", str))
    quantization = get_quantization(report.get("quantization", str))
    given = report.get("options", dict)
    options = Options(**{key: given[key] for key in _OPTIONS if key in given})
    entries = {}
    for shape in (_Fields(shape, path) for shape in shapes):
        sizes = tuple(map(shape.size, KERNELS[kernel].keys))
        if not (jobs := shape_jobs([sizes], kernel, quantization, target, options)):
            continue
        (job,) = jobs
        sides = {STOCK: shape.get(STOCK, dict), **shape.get("others", dict)}
        if not (given.get("records") or shape.is_null("rule")):  # Then our side ran the default.
            sides.setdefault(job.names[1], shape.get(OURS, dict))
        blank = job.blank_entry(device, report.get("stand_in", bool))
        if entry := _entry(job, blank, sides):
            entries[job] = entry
    if not entries:
        raise InputError(f"{path} has no shape at which stock was compared with our kernels")
    return entries


def _entry(job: Job, blank: Entry, sides: dict[str, Any]) -> Entry | None:
    seconds, failures = {}, {}
    for name in job.names:
        side = sides[name] if isinstance(sides.get(name), dict) else {}
        if side.get("failure") is not None:
            failures[name] = str(side["failure"])
        elif is_duration(side.get("seconds")):
            seconds[name] = side["seconds"]
    compared = {*seconds, *failures}
    if not seconds or STOCK not in compared or len(compared) < 2:
        return None
    return job.decided(replace(blank, failures=failures), seconds)


class _Fields:
    def __init__(self, document: Any, path: Path) -> None:
        self._document, self._path = document if isinstance(document, dict) else {}, path

    def get(self, key: str, kind: type) -> Any:
        value = with_integers(self._document.get(key))
        if type(value) is not kind:
            raise InputError(
                f"{self._path} is not a report of bench --shape: {key} is missing or malformed"
            )
        return value

    def is_null(self, key: str) -> bool:
        return key in self._document and self._document[key] is None

    def size(self, key: str) -> int:
        value: int = self.get(key, int)
        if not 0 < value <= MOST_INDICES:
            raise InputError(f"{self._path}: {key} must be from 1 to 2^31 - 1, not {value}")
        return value
