"""`dlight-ext inspect`: the machine code of one function, stock's beside ours."""

import argparse
import math
from collections.abc import Callable
from typing import Any

from dlight_ext.cli.output import format_table, print_error, show, stdout_to_stderr
from dlight_ext.errors import InputError
from dlight_ext.measure.inspect import inspect_shape
from dlight_ext.measure.sides import OURS, SIDES
from dlight_ext.targets import parse_target
from dlight_ext.workloads.kinds import KERNELS, named_sizes

Figures = dict[str, Any]

# A row is shown where the chip's counter has its figure.
_ROWS: dict[str, tuple[str, str | Callable[[Any, Figures], str]]] = {
    "rule": ("rule", lambda rule, _: rule or "stock"),
    "kernels": ("blocks x threads", lambda kernels, _: ", ".join(map(_launch, kernels))),
    "instructions_per_mac": ("{cost} per multiply-add, all", "{:.3f}"),
    "slots_per_mac": ("slots per multiply-add, hot loop", "{:.3f}"),
    "instructions_per_weight": ("{cost} per {unit}, hot loop", "{:.2f}"),
    "all_instructions_per_weight": ("instructions per {unit}, all", "{:.2f}"),
    "all_slots_per_weight": ("slots per {unit}, all", "{:.2f}"),
    "instructions": ("instructions", "{}"),
    "registers": ("registers", "{}"),
    "waves": ("waves", "{}"),
    "barriers": ("barriers that a thread passes", "{}"),
    "bytes_in_flight": ("bytes in flight per thread", "{}"),
    "sm_bytes_in_flight": ("bytes of weights in flight per SM", "{:,}"),
    "source_bytes": ("bytes of source", "{:,}"),
    "private_bytes": ("private bytes", "{}"),
    "spill_bytes": ("spilled bytes", "{}"),
    "stack_bytes": ("stack bytes", "{}"),
    "shared_bytes": ("shared bytes", "{}"),
    "load_bits": (
        "bits of a load",
        lambda shares, _: ", ".join(f"{bits} ({share:.0%})" for bits, share in shares.items()),
    ),
    "macs_per_load": ("multiply-adds per load, hot loop", "{:.1f}"),
    "bytes_loaded": ("MB loaded", lambda count, _: f"{count / 1e6:.1f}"),
    "cache_lines": ("cache lines per work-group and 32 k", "{:.0f}"),
    "weight_reads": ("reads of each weight", "{:.2f}"),
    "minimum_bytes": (
        "bytes moved / minimum",
        lambda least, it: f"{it['bytes_moved'] / least:.2f}",
    ),
    "atomics": ("atomics", "{}"),
    "sm_utilization": ("SM utilization", "{:.0%}"),
}


def run(args: argparse.Namespace) -> int:
    if args.shares:
        raise InputError("--shares is for TPU targets")
    subject = parse_target(args.target), args.quantization, args.shapes[-1], args.kernel
    with stdout_to_stderr():
        report = inspect_shape(*subject, args.gpu, args.static, args.sms)
    show(args, report, _text(report))
    for side in SIDES:
        if "error" in report[side]:
            print_error(f"{side}: {report[side]['error']}")
    # That stock cannot run a shape is a finding, not a failure of the command.
    return int("error" in report[OURS])


def _text(report: Figures) -> str:
    kernel, sides = report["kernel"], [report[side] for side in SIDES]
    sizes = [f"{key.upper()}={size}" for key, size in named_sizes(kernel, report["shape"]).items()]
    title = [kernel, report["quantization"], *sizes, report["chip"], report["compiler"]]
    cost = "slots" if any("slots_per_mac" in side for side in sides) else "instructions"
    rows: dict[str, list[str | None]] = {}
    for key, (name, _) in _ROWS.items():
        if key == "rule" or any(side.get(key) is not None for side in sides):
            # Where the unit is the multiply-add, two keys have one label.
            label = name.format(cost=cost, unit=KERNELS[kernel].unit)
            rows.setdefault(label, [label, *(_cell(key, side) for side in sides)])
    return (
        f"{'static ' * report['static']}{', '.join(title)}\n\n"
        f"{format_table(['', *SIDES], list(rows.values()), right=(1, 2))}\n\n"
        "These are counts from that compiler's code, not a GPU's speed."
    )


def _cell(key: str, figures: Figures) -> str | None:
    if key not in figures or (figures[key] is None and key != "rule"):
        return None
    _, form = _ROWS[key]
    return form.format(figures[key]) if isinstance(form, str) else form(figures[key], figures)


def _launch(kernel: Figures) -> str:
    return f"{math.prod(kernel['grid'])} x {math.prod(kernel['block'])}"
