"""Chooses a plan's routes from what `tune` measured."""

import functools
import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from dlight_ext import __version__, targets, tir
from dlight_ext.environment.files import file_identity
from dlight_ext.errors import InputError, first_line
from dlight_ext.options import Options
from dlight_ext.patterns import Refusal
from dlight_ext.records import MAX_ROWS, STOCK, Entry, read_entries
from dlight_ext.rules.family import Route
from dlight_ext.rules.plan import Plan, merged

logger = logging.getLogger("dlight_ext")

# From here on, a kernel's time grows in step with the rows, so the order of candidates holds.
_SATURATED_ROWS = 256


class SlowerThanStock(Refusal):
    """The function goes to the very kernels of stock's that were measured."""


def kernels_version() -> str:
    """A measurement holds while neither side's kernels change, which a patch release never does."""
    ours, theirs = (".".join(it.split(".")[:2]) for it in (__version__, tir.tvm_version))
    return f"dlight_ext {ours}, TVM {theirs}"


def choose_routes(plan: Plan, tuning: "Tuning | None") -> tuple[list[Route], str]:
    """The default routes with the records' winners in their places, and a summary of both."""
    defaults = plan.default_routes()
    routes = defaults if tuning is None else tuning.routes(plan, defaults)
    if all(route.family is None for route in routes):
        raise SlowerThanStock("stock measured faster, according to the records")
    return routes, plan.describe(defaults) + _describe_changes(plan, defaults, routes)


def load(options: Options) -> "Tuning | None":
    """The records that the options name, read again only if the file has changed."""
    if options.records is None:
        return None
    path = Path(options.records)
    if not path.is_file():
        raise InputError(f"there is no records file at {path}: dlight-ext tune writes one")
    return _load(path, options.device, tuple(file_identity(path)))


@functools.lru_cache(maxsize=8)
def _load(path: Path, device: str | None, identity: tuple[Any, ...]) -> "Tuning":
    return Tuning(path, device, identity)


class Tuning:
    """A records file, as a build sees it. Each warning is given once."""

    def __init__(self, path: Path, device: str | None, identity: tuple[Any, ...]) -> None:
        self._path, self.identity, self._warned = path, identity, set[str]()
        entries = [entry for entry in read_entries(path) if entry.best]
        self._entries = [entry for entry in entries if entry.kernels == kernels_version()]
        if stale := [entry.kernels for entry in entries if entry.kernels != kernels_version()]:
            self._warn(
                f"skipping {len(stale)} stale entries, measured with {stale[0]!r} and not "
                f"{kernels_version()!r}: tune again"
            )
        if device is not None:
            self._entries = _of_device(self._entries, device, path)
        self._workloads = functools.cache(self._by_workload)

    def routes(self, plan: Plan, defaults: Sequence[Route]) -> list[Route]:
        entries = self._workloads(targets.short_name(plan.target)).get(plan.workload, [])
        # Our kernels are the same for every form of the rows, and stock's are not.
        by_rows = {entry.rows: entry for entry in entries if entry.best.lower() != STOCK}
        by_rows |= {entry.rows: entry for entry in entries if entry.form == plan.form}
        routes: list[Route] = []
        for first, last, route in plan.spans(defaults):
            measured = [entry for rows, entry in sorted(by_rows.items()) if first <= rows <= last]
            routes += _split(route, first, last, dict(self._winners(plan, route, measured)))
        return merged(routes)

    def _winners(
        self, plan: Plan, route: Route, entries: Sequence[Entry]
    ) -> Iterator[tuple[int, Route]]:
        if not entries or not plan.alternatives(route):
            return
        for entry in entries:
            case = f"{plan.workload} at {entry.rows} rows"
            name = entry.best.lower()
            winner = Route(None, STOCK) if name == STOCK else plan.named(name, route)
            if winner is None:
                if entry.form == plan.form:
                    self._warn(
                        f"skipping a stale entry: {entry.best!r} is no candidate on this target "
                        f"for {case}"
                    )
            elif fault := _fault(plan, entry):
                self._warn(f"skipping {entry.best!r} for {case}: {fault}")
            else:
                yield entry.rows, winner

    def _by_workload(self, target: str) -> dict[str, list[Entry]]:
        """One device's entries: a real one's before a stand-in's, then the latest."""
        entries = [entry for entry in self._entries if entry.target == target]
        if not entries:
            self._warn(f"there are no usable entries for {target}")
            return {}
        entries = [entry for entry in entries if not entry.stand_in] or entries
        latest = entries[-1]
        if any(entry.device != latest.device for entry in entries):
            self._warn(f"using {latest.device!r} of several devices: DLIGHT_EXT_DEVICE chooses")
        if latest.stand_in:
            self._warn(f"{latest.device!r} is only a stand-in, and its choices may not suit a GPU")
        workloads = defaultdict(list)
        for entry in entries:
            if entry.device == latest.device:
                workloads[entry.workload].append(entry)
        return workloads

    def _warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            logger.warning("dlight_ext: %s: %s", self._path, message)


def _fault(plan: Plan, entry: Entry) -> str | None:
    """A winner may have been edited in, or have won with another epilogue than this function's."""
    for name, cause in entry.failures.items():
        if name.lower() == entry.best.lower():
            return f"it failed when it was tuned ({cause})"
    if entry.best.lower() == STOCK:
        try:
            _ = plan.stock
        except Exception as error:  # Stock's rules raise on some functions.
            return first_line(error).removeprefix("Refusal: ")
    return None


def _of_device(entries: list[Entry], name: str, path: Path) -> list[Entry]:
    exact = [entry for entry in entries if entry.device.lower() == name.lower()]
    found = exact or [entry for entry in entries if name.lower() in entry.device.lower()]
    if entries and not found:
        devices = ", ".join(sorted({repr(entry.device) for entry in entries}))
        raise InputError(f"{path} has no entries for a device named {name!r}: it has {devices}")
    return found


def _split(default: Route, first: int, last: int, winners: dict[int, Route]) -> Iterator[Route]:
    """A winner serves from half to twice the rows at which it won. The default serves the rest."""
    counts = sorted(winners)
    for rows, following in zip(counts, [*counts[1:], None], strict=False):
        end = min(last, 2 * rows if rows < _SATURATED_ROWS else MAX_ROWS)
        if following is not None:
            end = min(end, max(rows, _half(following) - 1))
        if first < _half(rows):
            yield replace(default, max_rows=_half(rows) - 1)
        yield replace(winners[rows], max_rows=default.max_rows if end == last else end)
        first = end + 1
    if first <= last or not counts:
        yield default


def _half(rows: int) -> int:
    return -(-rows // 2)


def _describe_changes(plan: Plan, defaults: Sequence[Route], routes: Sequence[Route]) -> str:
    """What the records changed, as a clause to append to the default routes' summary."""
    changes = []
    for first, last, route in plan.spans(routes):
        replaced = [it for start, end, it in plan.spans(defaults) if start <= last and first <= end]
        if any(it.config != route.config for it in replaced):
            span = f"from {first}" if last == MAX_ROWS else f"for {first} to {last}"
            changes.append(f"{route.config} {f'for {first}' if first == last else span} rows")
    return f"; tuned: {'; '.join(changes)}" if changes else ""
