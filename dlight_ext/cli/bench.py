"""`dlight-ext bench`: a model or single kernels, stock Dlight against our rules."""

import argparse
import shlex
from dataclasses import replace
from typing import Any

from tvm.target import Target

from dlight_ext.cli import arguments, bench_text
from dlight_ext.cli.output import printable, show, stdout_to_stderr
from dlight_ext.cli.parser import PERPLEXITY_TOKENS
from dlight_ext.cli.subject import model_name, open_model
from dlight_ext.devices import (
    is_exportable,
    open_device,
    require_gpu,
    target_to_run,
    targets_to_export,
)
from dlight_ext.environment.files import check_writable
from dlight_ext.errors import DeviceError, DlightExtError, InputError
from dlight_ext.measure.bench import plot
from dlight_ext.measure.bench.export import export
from dlight_ext.measure.bench.export_model import export_model, usual_plan
from dlight_ext.measure.bench.folder import SCRIPT
from dlight_ext.measure.bench.gpu import GpuBench
from dlight_ext.measure.bench.model import ModelBench, Plan
from dlight_ext.measure.bench.perplexity import PerplexityBench
from dlight_ext.measure.bench.shapes import ShapeBench
from dlight_ext.mlc.engine import EngineBench, require_engine
from dlight_ext.mlc.model import open_in_mlc
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.kinds import KERNELS

MODEL_ARGUMENTS = ("prompt", "prompt_tokens", "decode_tokens", "answer_tokens")
REMOTE_ARGUMENTS = ("rpc", "rpc_tracker", "rpc_key")


def run(args: argparse.Namespace) -> int:
    _check_arguments(args)
    if args.export is not None:
        return _export(args)
    remote = arguments.remote(args)
    target = target_to_run(arguments.DEFAULT_TARGET if args.target is None else args.target, remote)
    with stdout_to_stderr():
        bench = _prepare(args, target, is_local=remote is None)
        with open_device(target, remote) as device:
            if args.plot and not device.reports_speed:
                raise InputError(f"there is nothing to plot: {device.name} reports no speed")
            report, stopped = measure(bench, device)
    return finish(args, report, stopped)


def measure(bench: Any, device: Any) -> tuple[dict[str, Any], BaseException | None]:
    """The report, and what stopped the run after it had some results."""
    try:
        bench.run(device)
    except (DeviceError, KeyboardInterrupt) as error:
        if not bench.has_results:
            raise
        return bench.report(device), error
    return bench.report(device), None


def finish(args: argparse.Namespace, report: dict[str, Any], stopped: BaseException | None) -> int:
    report["stopped"] = None if stopped is None else str(stopped) or "interrupted"
    show(args, report, bench_text.format_report(report))
    if args.plot:
        plot.write_plot(report, args.plot)
    if stopped is not None:
        raise stopped
    if failure := bench_text.failure(report):
        raise DlightExtError(failure)
    return 0


def _check_arguments(args: argparse.Namespace) -> None:
    if args.perplexity is not None:
        if args.shapes:
            raise InputError("--perplexity measures a model, not --shape")
        arguments.refuse(args, [*MODEL_ARGUMENTS, "plot", "export"], "--perplexity")
    elif args.perplexity_tokens is not None:
        raise InputError("--perplexity-tokens goes with --perplexity FILE")
    if args.engine is not None:
        for flag in arguments.given(args, ["shapes", "export", "perplexity", *REMOTE_ARGUMENTS]):
            raise InputError(f"--engine runs a model on this machine, and does not go with {flag}")
        require_engine()
    if args.export is not None:
        arguments.refuse(args, ["prompt", "answer_tokens", "plot", *REMOTE_ARGUMENTS], "--export")
        check_writable(args.export)
    if args.plot:
        plot.check_plot(args.plot)


def _prepare(
    args: argparse.Namespace, target: Target, is_local: bool
) -> ModelBench | ShapeBench | GpuBench | PerplexityBench:
    require_gpu(target)
    if (name := model_name(args)) is None:
        refuse_model_arguments(args)
        quantization = get_quantization(args.quantization)
        kind = GpuBench if is_exportable(target) and is_local else ShapeBench
        return kind(args.shapes, target, quantization, args.repeats, args.kernel)
    subject = name, target, args.quantization
    model = open_in_mlc(*subject) if args.engine else open_model(*subject, to_run=True)
    if args.perplexity is not None:
        return PerplexityBench(model, args.perplexity, args.perplexity_tokens or PERPLEXITY_TOKENS)
    return (EngineBench if args.engine else ModelBench)(model, plan_of(args, Plan()))


def refuse_model_arguments(args: argparse.Namespace) -> None:
    for flag in arguments.given(args, MODEL_ARGUMENTS):
        raise InputError(f"{flag} applies to a model, not to single kernels")


def plan_of(args: argparse.Namespace, usual: Plan) -> Plan:
    given = {n: value for n in MODEL_ARGUMENTS if (value := getattr(args, n)) is not None}
    return replace(usual, repeats=args.repeats, **given)


def _export(args: argparse.Namespace) -> int:
    targets = targets_to_export(args.target, KERNELS[args.kernel].more_targets)
    with stdout_to_stderr():
        (_export_kernels if args.model is None else _export_model)(args, targets)
    size = sum(path.stat().st_size for path in args.export.resolve().rglob("*") if path.is_file())
    archs = [str(target.attrs["arch"]) for target in targets]
    script = shlex.quote(str(args.export / SCRIPT))
    lines = [
        f"Wrote {args.export}: {size / 1e6:.1f} MB, for {' and '.join(archs)}.",
        f"Copy it to the GPU's machine, and there run: python3 {script}",
    ]
    document = {"folder": str(args.export), "bytes": size, "architectures": archs}
    return show(args, document, "\n".join(map(printable, lines)))


def _export_kernels(args: argparse.Namespace, targets: list[Target]) -> None:
    refuse_model_arguments(args)
    quantization = get_quantization(args.quantization)
    kind = KERNELS[args.kernel]
    last = tuple(size for flag in kind.flags for size in getattr(args, flag) or ())
    shapes = args.shapes or [usual[: len(usual) - len(last)] + last for usual in kind.usual_shapes]
    export(args.export, shapes, targets, quantization, args.repeats, kernel=args.kernel)


def _export_model(args: argparse.Namespace, targets: list[Target]) -> None:
    name = model_name(args)
    assert name is not None
    models = [open_model(name, target, args.quantization) for target in targets]
    export_model(args.export, models, plan_of(args, usual_plan(models[0], args.decode_tokens)))
