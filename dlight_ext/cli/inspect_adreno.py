"""`dlight-ext inspect` for Adreno."""

import argparse
from typing import TYPE_CHECKING, Any

from dlight_ext.cli import arguments
from dlight_ext.cli.output import format_table, print_error, print_json, stdout_to_stderr
from dlight_ext.errors import InputError

if TYPE_CHECKING:
    from tvm.target import Target

_SIDES = ("stock", "dlight_ext")
_ROWS = {
    "slots per multiply-add, hot loop": "{slots_per_mac:.3f}",
    "slots per weight, hot loop": "{slots_per_weight:.2f}",
    "slots per weight, all": "{all_slots_per_weight:.2f}",
    "instructions": "{instructions}",
    "registers": "{registers}",
    "waves": "{waves}",
    "private bytes": "{private_bytes}",
}


def refuse_arguments(args: argparse.Namespace) -> None:
    if args.gpu is not None or args.static:
        raise InputError(f"{'--static' if args.static else '--gpu'} goes with --target adreno")


def run(args: argparse.Namespace, target: "Target") -> int:
    from dlight_ext.devices.mesa import DEFAULT_GPU
    from dlight_ext.measure.inspect.adreno import inspect_shape

    arguments.require_linear(args, "an Adreno")
    with stdout_to_stderr():
        gpu = args.gpu or DEFAULT_GPU
        report = inspect_shape(target, args.quantization, args.shapes[-1], gpu, args.static)
    if args.json:
        print_json(report)
    else:
        _print_text(report)
    for side in _SIDES:
        if "error" in report[side]:
            print_error(f"{side}: {report[side]['error']}")
    return int("error" in report["dlight_ext"])


def _print_text(report: dict[str, Any]) -> None:
    m, n, k = report["shape"]
    print(
        f"{report['quantization']}, {'static ' if report['static'] else ''}M={m}, N={n}, K={k}, "
        f"Adreno {report['gpu']}, {report['compiler']}\n"
    )
    names = ["rule", "work-groups x threads", *_ROWS]
    columns = [[None] * len(names) if "error" in report[s] else _cells(report[s]) for s in _SIDES]
    print(format_table(["", *_SIDES], list(zip(names, *columns, strict=True)), right=(1, 2)))
    print("\nThese are counts from Mesa's compiler, not Qualcomm's, and not a GPU's speed.")


def _cells(figures: dict[str, Any]) -> list[Any]:
    launches = (
        " x ".join(str(x * y * z) for x, y, z in (kernel["grid"], kernel["block"]))
        for kernel in figures["kernels"]
    )
    counts = (row.format(**figures) for row in _ROWS.values())
    return [figures["rule"] or "stock", ", ".join(launches), *counts]
