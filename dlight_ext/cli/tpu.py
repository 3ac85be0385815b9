"""What each command does and prints for a TPU target."""

import argparse
from typing import Any

from dlight_ext.cli import arguments
from dlight_ext.cli.bench import REMOTE_ARGUMENTS, finish, measure, plan_of, refuse_model_arguments
from dlight_ext.cli.explain import report as report_decisions
from dlight_ext.cli.output import format_table, print_error, print_json, show, stdout_to_stderr
from dlight_ext.cli.subject import model_name, open_subject
from dlight_ext.errors import InputError
from dlight_ext.measure.bench.model import Plan
from dlight_ext.measure.bench.tpu import TpuDevice, bench_shapes, explain_model, inspect_shape
from dlight_ext.measure.bench.tpu_model import TpuBench
from dlight_ext.measure.kit.results import first_failure
from dlight_ext.pipeline.explain import explain as explain_module
from dlight_ext.workloads.formats import get_quantization

_SIDES = {"stock": "plain XLA", "dlight_ext": "dlight_ext"}
_FOR_GPUS = ("engine", "plot", "export", "perplexity", "perplexity_tokens")


def verify(_: argparse.Namespace) -> int:
    raise InputError("verify is for GPUs: bench --target tpu checks TPU kernels' results")


def tune(_: argparse.Namespace) -> int:
    raise InputError("tune is for GPUs: a TPU's tiles are planned from the shape")


def explain(args: argparse.Namespace) -> int:
    name, quantization = model_name(args), get_quantization(args.quantization)
    arguments.require_linear(args, "a TPU")
    arguments.refuse(args, ["prompt_tokens"], "a TPU target")
    with stdout_to_stderr():
        if name is None:
            decisions = explain_module(open_subject(args, args.target).functions, args.target)
        else:
            decisions = explain_model(name, args.target, quantization)
    return report_decisions(args, args.target, quantization.name, decisions, "XLA")


def inspect(args: argparse.Namespace) -> int:
    arguments.refuse(args, ["gpu", "sms", "static"], "a TPU target")
    arguments.require_linear(args, "a TPU")
    with stdout_to_stderr():
        report = inspect_shape(args.target, args.quantization, args.shapes[-1], args.shares)
    programs = {label: report[side] for side, label in _SIDES.items()}
    programs |= {f"  without {name}": figures for name, figures in report["without"].items()}
    if args.json:
        print_json(report)
    else:
        print("{quantization}, M={shape[0]}, N={shape[1]}, K={shape[2]}, {target}".format(**report))
        print(f"Roofline time: {report['roofline_seconds'] * 1e6:.1f} us\n")
        rows = [
            [label, it.get("rule"), _count(it.get("bundles")), _count(it.get("vmem_bytes"))]
            for label, it in programs.items()
        ]
        print(format_table(["", "rule", "executed bundles", "VMEM bytes"], rows, right=(2, 3)))
        print("\nThese are counts from the compiled code, not a TPU's speed.")
    for label, figures in programs.items():
        if "error" in figures:
            print_error(f"{label.strip()}: {figures['error']}")
    return int("error" in report["dlight_ext"])


def bench(args: argparse.Namespace) -> int:
    arguments.require_linear(args, "a TPU")
    arguments.refuse(args, [*_FOR_GPUS, *REMOTE_ARGUMENTS], "a TPU target")
    if args.model is not None and (name := model_name(args)) is not None:
        with stdout_to_stderr():
            device = TpuDevice.open(args.target)
            result = measure(TpuBench(name, args.quantization, plan_of(args, Plan())), device)
        return finish(args, *result)
    refuse_model_arguments(args)
    quantization = get_quantization(args.quantization)
    with stdout_to_stderr():
        shapes = args.shapes or [(128, 4096, 4096)]
        report = bench_shapes(args.target, quantization, shapes, args.repeats)
    return show(args, report, _format_bench(report), first_failure(report["shapes"]))


def _format_bench(report: dict[str, Any]) -> str:
    rows = [
        [
            "{m},{n},{k}".format(**shape),
            label,
            shape["rule"] if side == "dlight_ext" else None,
            None if (error := shape[side]["error"]) is None else f"{error:.1e}",
            None if (seconds := shape[side]["seconds"]) is None else f"{seconds * 1e6:.1f}",
        ]
        for shape in report["shapes"]
        for side, label in _SIDES.items()
    ]
    title = "{quantization}, {target}, on {device}".format(**report)
    sections = [title, format_table(["M,N,K", "side", "rule", "error", "us"], rows, right=(3, 4))]
    if all(row[-1] is None for row in rows):
        sections.append("The results were checked against float64. Only a TPU is timed.")
    return "\n\n".join(sections)


def _count(value: int | None) -> str | None:
    return None if value is None else f"{value:,}"
