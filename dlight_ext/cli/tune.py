"""`dlight-ext tune`: measure the candidates on a device, and record the fastest."""

import argparse
import math
import shlex
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tvm.target import Target

from dlight_ext.cli import arguments
from dlight_ext.cli.output import format_table, print_json, printable, stdout_to_stderr
from dlight_ext.cli.parser import DEFAULT_RECORDS
from dlight_ext.cli.subject import model_name, open_model
from dlight_ext.devices import target_to_run
from dlight_ext.environment.files import check_writable
from dlight_ext.errors import DlightExtError, InputError
from dlight_ext.measure.tuning.importing import read_results
from dlight_ext.measure.tuning.jobs import Job, model_jobs, shape_jobs
from dlight_ext.measure.tuning.search import Limits, Search
from dlight_ext.options import Options, configure
from dlight_ext.records import STOCK, Entry, add_entries, read_entries
from dlight_ext.workloads.formats import get_quantization


def run(args: argparse.Namespace) -> int:
    options = Options.current(**({"records": args.records} if args.records else {}))
    path = Path(options.records or DEFAULT_RECORDS)
    check_writable(path)
    if path.exists():
        read_entries(path)  # A damaged file is refused before any work.
    if args.results is not None:
        return _import(args, path)
    if not options.enabled:
        raise InputError("there is nothing to tune: DLIGHT_EXT switches the rules off")
    # A linear is tuned alone, beside stock's. Its records then serve it wherever it is fused.
    with configure(records=None, fusion=False) as options:
        return _tune(args, path, options)


def _tune(args: argparse.Namespace, path: Path, options: Options) -> int:
    remote = arguments.remote(args)
    target = target_to_run(args.target, remote)
    stopped: BaseException | None = None
    with stdout_to_stderr():
        limits = Limits(args.budget, args.rpc_timeout, args.repeats, args.again)
        search = Search(_jobs(args, target, options), path, limits)
        try:
            search.run(target, remote)
        except (DlightExtError, KeyboardInterrupt) as error:
            if not search.entries:
                raise
            stopped = error
    reason = None if stopped is None else str(stopped) or "interrupted"
    if reason is None and search.remaining:
        reason = "the budget is spent"
    _print(args, path, search.entries, search.measured, search.remaining, reason)
    if stopped is not None:
        raise stopped
    for job, cause in search.failed.items():
        raise DlightExtError(f"{job.plan.workload} at {job.rows} rows: {cause}")
    return 0


def _jobs(args: argparse.Namespace, target: Target, options: Options) -> list[Job]:
    if (name := model_name(args)) is not None:
        model = open_model(name, target, args.quantization)
        jobs = model_jobs(model.functions, target, model.vocab, options, args.rows)
    elif args.rows:
        raise InputError("--rows applies to a model: with --shape, M is the row count")
    else:
        quantization = get_quantization(args.quantization)
        jobs = shape_jobs(args.shapes, args.kernel, quantization, target, options)
    if not jobs:
        raise InputError("there is nothing to tune: no rule has a choice here, see explain")
    return jobs


def _import(args: argparse.Namespace, path: Path) -> int:
    if args.model or args.shapes or args.rows or args.rpc or args.rpc_tracker:
        raise InputError("--import measures nothing: give it no model, shape, rows or remote")
    entries = read_results(args.results)
    add_entries(path, list(entries.values()))
    _print(args, path, entries, len(entries), 0, None)
    return 0


def _print(
    args: argparse.Namespace,
    path: Path,
    entries: Mapping[Job, Entry],
    measured: int,
    remaining: int,
    stopped: str | None,
) -> None:
    first = next(iter(entries.values()))
    finished = {job: entry for job, entry in entries.items() if entry.best}
    if args.json:
        about = {key: getattr(first, key) for key in ("device", "stand_in", "target")}
        counts = {"measured": measured, "remaining": remaining, "stopped": stopped}
        listed = [asdict(entry) for entry in finished.values()]
        print_json({**about, "records": str(path), **counts, "entries": listed})
        return
    header = ["workload", "result", "rows", "stock us", "default us", "best us", "best"]
    rows = sorted(_row(job, entry) for job, entry in finished.items())
    print(printable(f"On {first.device}{', a stand-in' if first.stand_in else ''}:") + "\n")
    print(format_table(header, rows, right=range(2, 6)) + "\n")
    for entry in entries.values():
        for name, cause in entry.failures.items():
            print(printable(f"Left out {name} for {entry.workload} at {entry.rows} rows: {cause}"))
    if remaining:
        print(f"{remaining} of {len(entries)} cases are left: run the same command to go on.")
    if finished:
        setting = printable(f"DLIGHT_EXT_RECORDS={shlex.quote(str(path))}")
        print(f"{measured} of these are new. Rebuild with {setting}")


def _row(job: Job, entry: Entry) -> list[Any]:
    times = (entry.seconds.get(name, math.nan) for name in (STOCK, job.names[1], entry.best))
    cells = ["-" if math.isnan(seconds) else f"{1e6 * seconds:,.1f}" for seconds in times]
    return [entry.workload, entry.form, entry.rows, *cells, entry.best]
