"""`dlight-ext inspect`: the machine code of one function, stock's beside ours."""

import argparse
from collections.abc import Callable
from typing import Any

from dlight_ext.cli import inspect_adreno
from dlight_ext.cli.output import format_table, print_error, print_json, stdout_to_stderr
from dlight_ext.errors import InputError

_SIDES = ("stock", "dlight_ext")
_ROWS: dict[str, Callable[[dict[str, Any]], object]] = {
    "rule": lambda it: it["rule"] or "stock",
    "blocks x threads": lambda it: ", ".join(map(_launch, it["kernels"])),
    "instructions per weight, hot loop": lambda it: f"{it['instructions_per_weight']:.2f}",
    "instructions per weight, all": lambda it: f"{it['all_instructions_per_weight']:.2f}",
    "registers": lambda it: it["registers"],
    "spilled bytes": lambda it: it["spill_bytes"],
    "stack bytes": lambda it: it["stack_bytes"],
    "shared bytes": lambda it: it["shared_bytes"],
    "bits of a load": lambda it: ", ".join(f"{b} ({s:.0%})" for b, s in it["load_bits"].items()),
    "reads of each weight": lambda it: f"{it['weight_reads']:.2f}",
    "bytes moved / minimum": lambda it: f"{it['bytes_moved'] / it['minimum_bytes']:.2f}",
    "SM utilization": lambda it: f"{it['sm_utilization']:.0%}",
}
# A gather or scatter-add has no weights: its figures are per element that it moves.
_INDEX_ROWS: dict[str, Callable[[dict[str, Any]], object]] = {
    **{name: _ROWS[name] for name in ("rule", "blocks x threads")},
    "instructions per element": _ROWS["instructions per weight, all"],
    **{name: _ROWS[name] for name in ("registers", "spilled bytes", "bits of a load")},
    "atomics": lambda it: it["atomics"],
    "SM utilization": _ROWS["SM utilization"],
}


def run(args: argparse.Namespace) -> int:
    from dlight_ext.measure.inspect.cuda import inspect_shape
    from dlight_ext.targets import is_adreno, parse_target

    if args.shares:
        raise InputError("--shares is for TPU targets")
    target = parse_target(args.target)
    if is_adreno(target):
        return inspect_adreno.run(args, target)
    inspect_adreno.refuse_arguments(args)
    with stdout_to_stderr():
        report = inspect_shape(target, args.quantization, args.shapes[-1], args.kernel)
    if args.json:
        print_json(report)
    else:
        _print_text(report, str(target.attrs["arch"]))
    for side in _SIDES:
        if "error" in report[side]:
            print_error(f"{side}: {report[side]['error']}")
    # That stock cannot run a shape is a finding, not a failure of the command.
    return int("error" in report["dlight_ext"])


def _print_text(report: dict[str, Any], arch: str) -> None:
    is_linear = report["kernel"] == "linear"
    print(
        ("" if is_linear else f"{report['kernel']}, ")
        + "{quantization}, M={shape[0]}, N={shape[1]}, K={shape[2]}, ".format(**report)
        + f"{arch} with {report['sm_count']} SMs, {report['compiler']}\n"
    )
    rows = [
        [name, *(None if "error" in report[side] else show(report[side]) for side in _SIDES)]
        for name, show in (_ROWS if is_linear else _INDEX_ROWS).items()
    ]
    print(format_table(["", *_SIDES], rows, right=(1, 2)))
    print("\nThese are counts from the compiled code and the emulator, not a GPU's speed.")


def _launch(kernel: dict[str, Any]) -> str:
    return " x ".join(str(x * y * z) for x, y, z in (kernel["grid"], kernel["block"]))
