"""`dlight-ext bench`: a model or single linears, stock Dlight against our rules."""

import argparse
import shlex
from typing import TYPE_CHECKING, Any

from dlight_ext.cli import arguments, bench_perplexity, tpu
from dlight_ext.cli.output import print_json, printable, stdout_to_stderr
from dlight_ext.errors import DeviceError, DlightExtError, InputError
from dlight_ext.files import check_writable

if TYPE_CHECKING:
    from tvm.target import Target

    from dlight_ext.measure.bench.gpu import GpuBench
    from dlight_ext.measure.bench.model import ModelBench
    from dlight_ext.measure.bench.perplexity import PerplexityBench
    from dlight_ext.measure.bench.shapes import ShapeBench

_TOKEN_COUNTS = {
    "prompt_tokens": "tokens in the timed prefill (default: 128)",
    "decode_tokens": "tokens decoded after it (default: 8)",
    "answer_tokens": "the longest answer (default: 24)",
}
_EXPORT_TARGETS = ("cuda:sm_80", "cuda:sm_90")


def add_parser(subparsers: arguments.Subparsers) -> None:
    summary = "measure a model or single linears, with stock Dlight and with these rules"
    parser = subparsers.add_parser("bench", help=summary, description=f"M{summary[1:]}.")
    arguments.add_subject(parser)
    parser.add_argument(
        "--prompt", metavar="TEXT", help="what both sides answer (default: a question on France)"
    )
    for name, meaning in _TOKEN_COUNTS.items():
        parser.add_argument(_flag(name), type=arguments.token_count, metavar="N", help=meaning)
    parser.add_argument(
        "--engine",
        type=arguments.any_case,
        choices=["mlc"],
        help="run the model in an installed MLC-LLM's own engine, and report its tok/s",
    )
    arguments.add_repeats(parser)
    arguments.add_json(parser)
    parser.add_argument(
        "--plot", type=arguments.path, metavar="FILE", help="also draw a .png, .svg or .pdf"
    )
    parser.add_argument(
        "--export",
        type=arguments.path,
        metavar="DIR",
        help="write a folder that measures linears on another machine's NVIDIA GPU",
    )
    bench_perplexity.add_arguments(parser)
    arguments.add_remote(parser)
    parser.set_defaults(run=run, target=None)


def run(args: argparse.Namespace) -> int:
    from dlight_ext.devices import open_device, target_to_run
    from dlight_ext.measure.bench import plot
    from dlight_ext.options import Options
    from dlight_ext.targets import names_tpu

    Options.current()  # A bad variable is refused before any work.
    bench_perplexity.check_arguments(args)
    if args.engine is not None:
        _check_engine(args)
    if names_tpu(args.target):
        return tpu.bench(args)
    if args.export is not None:
        return _export(args)
    if args.plot:
        plot.check_plot(args.plot)
    remote = arguments.remote(args)
    target = target_to_run(arguments.DEFAULT_TARGET if args.target is None else args.target, remote)
    stopped: BaseException | None = None
    with stdout_to_stderr():
        bench = _prepare(args, target, is_local=remote is None)
        with open_device(target, remote) as device:
            if args.plot and not device.reports_speed:
                raise InputError(f"there is nothing to plot: {device.name} reports no speed")
            try:
                bench.run(device)
            except (DeviceError, KeyboardInterrupt) as error:
                if not bench.has_results:
                    raise
                stopped = error
            report = bench.report(device)
    report["stopped"] = None if stopped is None else str(stopped) or "interrupted"
    _print(report, args.json)
    if args.plot:
        plot.write_plot(report, args.plot)
    if stopped is not None:
        raise stopped
    _check_correct(report)
    return 0


def _check_engine(args: argparse.Namespace) -> None:
    from dlight_ext.mlc.engine import require_engine
    from dlight_ext.targets import names_tpu

    others = {
        "--shape": args.shapes,
        "a TPU": names_tpu(args.target),
        **{_flag(it): getattr(args, it) for it in ("export", "perplexity", "rpc", "rpc_tracker")},
    }
    for name in filter(others.get, others):
        raise InputError(
            f"--engine runs a model on this machine's GPU, and does not go with {name}"
        )
    require_engine()


def _prepare(
    args: argparse.Namespace, target: "Target", is_local: bool
) -> "ModelBench | ShapeBench | GpuBench | PerplexityBench":
    from dlight_ext.measure.bench.gpu import GpuBench
    from dlight_ext.measure.bench.model import ModelBench, Plan
    from dlight_ext.measure.bench.shapes import ShapeBench
    from dlight_ext.measure.models import open_in_mlc, open_model
    from dlight_ext.mlc.bench_engine import EngineBench
    from dlight_ext.workloads.formats import get_quantization

    if "gpu" not in target.keys:
        raise InputError(f"bench compares Dlight's GPU rules, and {target.kind.name} is not a GPU")
    if args.perplexity is not None:
        return bench_perplexity.prepare(args, target)
    given = {n: v for n in ("prompt", *_TOKEN_COUNTS) if (v := getattr(args, n)) is not None}
    if (name := arguments.model(args)) is not None:
        plan = Plan(repeats=args.repeats, **given)
        if args.engine is not None:
            return EngineBench(open_in_mlc(name, target, args.quantization), plan)
        return ModelBench(open_model(name, target, args.quantization), plan)
    if given:
        raise InputError(f"{_flag(min(given))} applies to a model, not to --shape")
    quantization = get_quantization(arguments.shape_quantization(args))
    kind = GpuBench if target.kind.name == "cuda" and is_local else ShapeBench
    return kind(args.shapes, target, quantization, args.repeats, args.kernel)


def _export(args: argparse.Namespace) -> int:
    from dlight_ext.measure.bench.export import SCRIPT, default_shapes, export
    from dlight_ext.targets import parse_target
    from dlight_ext.workloads.formats import get_quantization

    if args.model is not None:
        raise InputError("--export measures single kernels: give --shape, not a model")
    for name in ("prompt", *_TOKEN_COUNTS, "plot", "rpc", "rpc_tracker", "rpc_key"):
        if getattr(args, name) is not None:
            raise InputError(f"{_flag(name)} does not go with --export")
    check_writable(args.export)
    names_no_gpu = args.target is None or args.target.strip().lower() == "cuda"
    targets = [parse_target(text) for text in (_EXPORT_TARGETS if names_no_gpu else [args.target])]
    if targets[0].kind.name != "cuda":
        raise InputError("--export is for CUDA targets: measure other devices with --rpc")
    quantization = get_quantization(arguments.shape_quantization(args))
    shapes = args.shapes or default_shapes(args.kernel)
    with stdout_to_stderr():
        export(args.export, shapes, targets, quantization, args.repeats, kernel=args.kernel)
    size = sum(path.stat().st_size for path in args.export.resolve().rglob("*") if path.is_file())
    archs = [str(target.attrs["arch"]) for target in targets]
    if args.json:
        print_json({"folder": str(args.export), "bytes": size, "architectures": archs})
    else:
        script = shlex.quote(str(args.export / SCRIPT))
        print(printable(f"Wrote {args.export}: {size / 1e6:.1f} MB, for {' and '.join(archs)}."))
        print(printable(f"Copy it to the GPU's machine, and there run: python3 {script}"))
    return 0


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _print(report: dict[str, Any], as_json: bool) -> None:
    from dlight_ext.cli.bench_text import format_report

    if as_json:
        print_json(report)
    elif "text_file" in report:
        print(bench_perplexity.format_report(report))
    else:
        print(format_report(report))


def _check_correct(report: dict[str, Any]) -> None:
    from dlight_ext.measure.kit.results import first_failure

    if failure := first_failure(report.get("shapes", [])):
        raise DlightExtError(failure)
    if "text_file" in report:
        bench_perplexity.check_finite(report)
    if "logits" in report and not report["logits"]["agree"]:
        raise DlightExtError("the two sides' logits disagree or are not finite")
