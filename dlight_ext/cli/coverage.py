"""`dlight-ext coverage`: which of MLC-LLM's multi-row linears the rules take."""

import argparse
import sys
from dataclasses import asdict

from dlight_ext.cli.output import printable, show
from dlight_ext.mlc.coverage.cases import Case, Outcome, measure, select_cases


def run(args: argparse.Namespace) -> int:
    cases = select_cases(args.target, args.model, args.quantization)
    results: dict[Case, Outcome] = {}
    try:
        for case, outcome in zip(cases, measure(cases, args.decisions_only), strict=True):
            results[case] = outcome
            progress = f"[{len(results)}/{len(cases)}]"
            print(progress, f"{_title(case)}: {_cell(outcome)}", file=sys.stderr)
    finally:
        # The whole table takes many minutes: an interruption keeps the cases done so far.
        rows = [
            asdict(c) | {"taken": o.taken, "gathers_taken": o.gathers_taken} | asdict(o)
            for c, o in results.items()
        ]
        if results:
            show(args, {"cases": rows}, format_markdown(results))
    return int(any(outcome.is_broken_by_us for outcome in results.values()))


def format_markdown(results: dict[Case, Outcome]) -> str:
    """The table of docs/performance.md, then a line for each failure and each kind of miss."""
    columns = list(dict.fromkeys(_column(case) for case in results))
    cells: dict[tuple[str, str], dict[str, str]] = {}
    for case, outcome in results.items():
        cells.setdefault((case.target, case.model), {})[_column(case)] = _cell(outcome)
    rows = [["Target", "Model", *columns], ["---"] * (len(columns) + 2)]
    rows += [[*row, *(found.get(name, "-") for name in columns)] for row, found in cells.items()]
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows]
    notes = [note for case, outcome in results.items() for note in _notes(case, outcome)]
    return "\n".join(printable(line) for line in (lines + [""] * bool(notes) + notes))


def _column(case: Case) -> str:
    return case.quantization + (f", {case.shards} shards" if case.shards > 1 else "")


def _title(case: Case) -> str:
    return f"{case.target}, {case.model}, {_column(case)}"


def _cell(outcome: Outcome) -> str:
    if outcome.error is None:
        gathers = f" + {outcome.gathers_taken}/{outcome.gathers}" if outcome.gathers else ""
        experts = f" ({outcome.experts} of experts)" if outcome.experts else ""
        return f"{outcome.taken}/{outcome.linears}{experts}{gathers}"
    return "**broken**" if outcome.is_broken_by_us else "stock fails"


def _notes(case: Case, outcome: Outcome) -> list[str]:
    if outcome.error is not None:
        return [f"- {_title(case)}: {outcome.error}"]
    reasons = [*outcome.missed.values(), *outcome.missed_gathers.values()]
    notes = [
        f"- {_title(case)}: {reasons.count(reason)} left to stock: {reason}"
        for reason in dict.fromkeys(reasons)
    ]
    if outcome.unplanned:
        names = ", ".join(outcome.unplanned)
        notes.append(f"- {_title(case)}: scratch outside MLC-LLM's memory plan: {names}")
    return notes
