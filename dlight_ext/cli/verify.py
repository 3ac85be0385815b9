"""`dlight-ext verify`: run the functions that the rules take against an independent reference."""

import argparse
from pathlib import Path
from typing import Any

from tvm.target import Target

from dlight_ext.cli import arguments
from dlight_ext.cli.output import format_table, print_error, printable, show, stdout_to_stderr
from dlight_ext.cli.subject import model_name, open_subject
from dlight_ext.devices import target_to_run
from dlight_ext.environment.files import check_writable
from dlight_ext.errors import DeviceError, DlightExtError, InputError
from dlight_ext.measure import sides
from dlight_ext.measure.bench.shapes import function_name
from dlight_ext.measure.check.reproducer import restored, write_reproducer
from dlight_ext.measure.check.verify import Verification, taken_functions
from dlight_ext.options import Options
from dlight_ext.workloads.kinds import rows_of


def run(args: argparse.Namespace) -> int:
    if not Options.current().enabled:
        raise InputError("there is nothing to verify: DLIGHT_EXT switches the rules off")
    if args.reproducers is not None:
        check_writable(args.reproducers / "reproducer.py")
    remote, name = arguments.remote(args), model_name(args)
    target = target_to_run(args.target, remote)
    stopped: BaseException | None = None
    with stdout_to_stderr():
        verification, quantization = _prepare(args, target)
        try:
            verification.run(remote, args.rpc_timeout)
        except (DeviceError, KeyboardInterrupt) as error:
            if not any(function.checks for function in verification.functions):
                raise
            stopped = error
        _write_reproducers(verification, args.reproducers or Path())
    functions = [function.report() for function in verification.functions]
    report = {
        "model": name,
        "device": verification.device.name,
        "driver": verification.device.driver,
        "stand_in": verification.device.is_stand_in,
        **sides.settings(target, quantization),
        "functions": functions,
        "failed": sum(function["failure"] is not None for function in functions),
        "stopped": None if stopped is None else str(stopped) or "interrupted",
    }
    show(args, report, format_report(report))
    if stopped is not None:
        raise stopped
    if report["failed"]:
        raise DlightExtError(f"{report['failed']} of {len(functions)} functions failed")
    if unchecked := sum(not function["checks"] for function in functions):
        raise DlightExtError(f"{unchecked} of {len(functions)} functions could not be checked")
    return 0


def _prepare(args: argparse.Namespace, target: Target) -> tuple[Verification, str]:
    subject = open_subject(args, target)
    mod = subject.functions
    named = sorted(((var.name_hint, f) for var, f in mod.functions_items()), key=lambda it: it[0])
    rows = {function_name(args.kernel, shape): rows_of(args.kernel, shape) for shape in args.shapes}
    if not (functions := taken_functions(named, target, rows)):
        raise InputError("there is nothing to verify: the rules take no function, see explain")
    return Verification(functions, target, subject.vocab, args.full), subject.quantization


def _write_reproducers(verification: Verification, folder: Path) -> None:
    target, device = verification.target, verification.device.name
    for function in verification.functions:
        if function.failed:
            try:
                function.reproducer = str(write_reproducer(folder, function, target, device))
            except OSError as error:  # The report must still come.
                print_error(f"cannot write a reproducer in {folder}: {error.strerror}")


def format_report(report: dict[str, Any]) -> str:
    functions = report["functions"]
    header = ["function", "shape", "rule", "rows", "error", "allowed", "result"]
    device = report["device"] + (", a stand-in" if report["stand_in"] else "")
    table = format_table(header, list(map(_row, functions)), right=(4, 5))
    notes = [f"{it['function']}: {note}" for it in functions for note in _notes(it)]
    if report["stand_in"] and any(it["not_covered"] for it in functions):
        notes.append("--full makes the calls that were left out for their time.")
    right = sum(bool(it["checks"]) and not it["failure"] for it in functions)
    calls = sum(len(it["checks"]) for it in functions)
    notes.append(f"{right} of {len(functions)} distinct functions are right, in {calls} calls.")
    title = printable(f"{report['quantization']} on {device}")
    if report["driver"]:
        title += "\n" + printable(f"OpenCL driver: {report['driver']}")
    return "\n\n".join([title, table, "\n".join(map(printable, notes))])


def _row(function: dict[str, Any]) -> list[Any]:
    checks = function["checks"]
    rows = " ".join(dict.fromkeys(str(check["rows"]) for check in checks))
    measured = [check for check in checks if check["error"] is not None]
    worst = max(measured, key=lambda it: (bool(it["failure"]), it["error"]), default=None)
    figures = [worst and f"{worst[key]:.1e}" for key in ("error", "tolerance")]
    result = "ok, in part" if function["not_covered"] else "ok"
    result = "FAILED" if function["failure"] else result if checks else "not run"
    return [*(function[key] for key in ("function", "shape", "rule")), rows, *figures, result]


def _notes(function: dict[str, Any]) -> list[str]:
    notes = [function["failure"]] if function["failure"] else []
    if function["reproducer"]:
        notes.append(f"to see it again, run {function['reproducer']} with python")
    sizes = [check["columns"] for check in function["checks"] if check["columns"]]
    if fewer := [it for it in function["checks"] if sizes and it["columns"] < max(sizes)]:
        rows, columns = fewer[0]["rows"], fewer[0]["columns"]
        notes.append(f"from {rows} rows on, its symbolic size was {columns}, not {max(sizes)}")
    if function["not_covered"]:
        notes.append(f"not covered: {'; '.join(function['not_covered'])}")
    return notes


def reproduce(case: dict[str, Any]) -> int:
    """What a reproducer runs. Returns its exit status."""
    parser = argparse.ArgumentParser(description="Run one failed check of verify again.")
    arguments.add_remote(parser)
    args = parser.parse_args()
    try:
        with restored(case) as verification:
            verification.run(arguments.remote(args), args.rpc_timeout, only_asked=True)
    except DlightExtError as error:
        print_error(str(error))
        return 2
    outcome, status = "the rules no longer take it", 0
    for report in (function.report() for function in verification.functions):
        outcome, status = (report["failure"], 1) if report["failure"] else ("it is right", 0)
        if not report["checks"]:
            outcome, status = "; ".join(["it was not run", *report["not_covered"]]), 2
    print(printable(f"{case['function']} on {verification.device.name}: {outcome}"))
    if status == 0:  # Perhaps only because this is another device.
        print(printable(f"verify had found: {case['found']}"))
    return status
