"""A bench report as text."""

import math
from itertools import zip_longest
from typing import Any

from dlight_ext.cli.output import format_table, printable
from dlight_ext.measure.bench import perplexity
from dlight_ext.measure.kit.comparison import PHASES, model_failure
from dlight_ext.measure.kit.results import OURS, SIDES, STOCK, first_failure, ratio, sides_of
from dlight_ext.measure.kit.text import (
    SPEED_HEADER,
    model_facts,
    speed_rows,
    spread,
    three_digits,
    times,
)
from dlight_ext.workloads.kinds import KERNELS

_STAND_IN = (
    "This device is a stand-in. It runs the generated kernels on a CPU, which checks their\n"
    "results. Its speeds are not a GPU's, and the ratio on a GPU may differ."
)
_UNTIMED = "This device checks results. It reports no speed."
_UNCOUNTED = "Launches were not counted: only the stand-ins on this machine's CPU count them."
_FUNCTIONS_SHOWN = 8
_STEPS = {"prefill": "a chunk of the prefill", "decode": "a decoded token"}


def format_report(report: dict[str, Any]) -> str:
    if "text_file" in report:
        return _perplexities(report)
    kernel = report.get("kernel", "linear").replace("linear", "one linear layer")
    subject = f"Model:   {report['model']}" if "model" in report else f"Kernel:  {kernel}"
    heading = [f"{subject}, {report['quantization']}", f"Device:  {report['device']}"]
    if report.get("engine"):
        heading.append("Engine:  MLC-LLM's own, whose figures include sampling")
    if "chips" in report:
        heading.append(f"Chips:   {report['chips']}, planned as {report['target']}")
        heading.append("Stock:   plain XLA, on the same weights")
    sections = ["\n".join(printable(line) for line in heading)]
    if report["stand_in"]:
        sections.append(_STAND_IN if report["timed"] else _UNTIMED)
    sections += _model_sections(report) if "model" in report else _shape_sections(report)
    if report["stopped"]:
        sections.append("The run stopped early: these are the results so far.")
    return "\n\n".join(sections)


def failure(report: dict[str, Any]) -> str | None:
    """Why the command fails although it has a report."""
    if "logits" in report:
        return model_failure(report)
    for side in perplexity.SIDES[1:] if "text_file" in report else ():
        if not math.isfinite(report[side]["perplexity"]):
            return f"the perplexity of {side} is not finite"
    return first_failure(report.get("shapes", []))


def _perplexities(report: dict[str, Any]) -> str:
    rows = [
        [
            side,
            f"{report[side]['perplexity']:.4f}",
            None if side == "stock" else f"{report[side]['perplexity_change']:+.2%}",
            None if side == "stock" else f"{report[side]['top1_agreement']:.2%}",
        ]
        for side in perplexity.SIDES
    ]
    lines = [
        printable("{model}, {quantization}, on {device}".format(**report)),
        printable("{tokens} tokens of {text_file}, in windows of up to {window}".format(**report)),
        "",
        format_table(["", "perplexity", "over stock", "same top token"], rows, right=(1, 2, 3)),
    ]
    if not report["dlight_ext_int8"]["functions_changed"]:
        lines.append("\nNo function of this model has an int8 kernel here, so that row is no test.")
    if report["stopped"]:
        lines.append(printable(f"Stopped early: {report['stopped']}"))
    return "\n".join(lines)


def _model_sections(report: dict[str, Any]) -> list[str]:
    speeds = format_table(SPEED_HEADER, speed_rows(report), right=(1, 2, 3))
    sections = [speeds] if report["timed"] else []
    for phase in PHASES:
        stock, ours = (report[side]["function_seconds"][phase] for side in SIDES)
        if stock and ours:
            sections.append(_function_table(phase, stock, ours))
    sections += [] if "chips" in report else _launch_sections(report)
    sections.append("\n".join(map(printable, model_facts(report))))
    if report["random_weights"]:
        return sections
    if report["prompt"] is None:
        return [*sections, "The model has no tokenizer, so there is no answer to show."]
    texts = {"prompt": report["prompt"], **{side: report[side]["text"] for side in SIDES}}
    lines = [
        f"{name + ':':12}{printable(text)}" for name, text in texts.items() if text is not None
    ]
    return [*sections, "\n".join(lines)]


def _launch_sections(report: dict[str, Any]) -> list[str]:
    sides = [report[side] for side in SIDES]
    if any(side["launches"]["decode"] is None for side in sides):
        return [_UNCOUNTED]
    rows: list[list[Any]] = []
    for phase, step in _STEPS.items():
        rows.append([step, *(side["launches"][phase] for side in sides)])
        if all(layers := [side["layer_kernels"][phase] for side in sides]):
            rows.append(["  in each layer", *map(len, layers)])
    sections = [format_table(["kernel launches", *SIDES], rows, right=(1, 2))]
    if all(layers := [side["layer_kernels"]["decode"] for side in sides]):
        rows = [[at, *names] for at, names in enumerate(zip_longest(*layers, fillvalue=""), 1)]
        sections.append(format_table(["a layer of decoding", *SIDES], rows, right=(0,)))
    return sections


def _function_table(phase: str, stock: dict[str, float], ours: dict[str, float]) -> str:
    names = sorted(stock.keys() & ours.keys(), key=lambda name: -max(stock[name], ours[name]))
    groups = {name: [name] for name in names[:_FUNCTIONS_SHOWN]}
    if rest := names[_FUNCTIONS_SHOWN:]:
        groups[f"{len(rest)} more"] = rest
    if fused := sorted(stock.keys() ^ ours.keys()):
        groups = {"all that we fuse": fused, **groups}
    seconds = [
        (label, sum(stock.get(it, 0) for it in group), sum(ours.get(it, 0) for it in group))
        for label, group in groups.items()
    ]
    rows = [[name, _ms(old), _ms(new), times(ratio(old, new))] for name, old, new in seconds]
    return format_table([f"ms in the {phase}'s kernels", *SIDES, "speed-up"], rows, right=(1, 2, 3))


def _shape_sections(report: dict[str, Any]) -> list[str]:
    rows, notes = [], ["Errors are against float64, over the largest output."]
    if report["copy_gb_s"]:
        notes.append(f"A copy on this GPU moves {report['copy_gb_s']:.0f} GB/s.")
    keys = KERNELS[report["kernel"]].keys
    for shape in report["shapes"]:
        name = ",".join(str(shape[key]) for key in keys)
        results = sides_of(shape)
        rows += [_side_row(name, *entry, shape[STOCK]["seconds"]) for entry in results.items()]
        if shape["reason"]:
            notes.append(f"{name}: {shape['rule'] or 'left to stock'}: {shape['reason']}")
        notes += [f"{name}: {r['failure']}" for r in results.values() if r["failure"]]
        if (rotated := shape[OURS]["rotated_bytes"]) and rotated <= (report["l2_bytes"] or 0):
            notes.append(f"{name}: too small to rotate out of L2, so its times are of a warm cache")
    sizes = ",".join(keys).upper()
    header = [sizes, "kernel", "error", "us: median (range)", "speed-up", "of copy bandwidth"]
    shown = 6 if report["copy_gb_s"] else 5 if report["timed"] else 3
    table = format_table(header[:shown], [row[:shown] for row in rows], right=range(2, 6))
    return [table, "\n".join(map(printable, notes))]


def _side_row(shape: str, side: str, result: dict[str, Any], stock: float | None) -> list[Any]:
    error, share = result["error"], result["bandwidth_share"]
    return [
        shape,
        side,
        None if error is None else f"{error:.1e}",
        spread([1e6 * seconds for seconds in result["runs_seconds"]]),
        times(ratio(stock, result["seconds"])),
        None if share is None else f"{share:.0%}",
    ]


def _ms(seconds: float | None) -> str | None:
    return None if seconds is None else three_digits(1e3 * seconds)
