"""`dlight-ext bench`: a model or single linears, stock Dlight against our rules."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dlight_ext.cli import arguments
from dlight_ext.cli.output import print_json, stdout_to_stderr
from dlight_ext.errors import DeviceError, DlightExtError, InputError

if TYPE_CHECKING:
    from tvm.target import Target

    from dlight_ext.measure.bench_model import ModelBench
    from dlight_ext.measure.bench_shapes import ShapeBench

_TOKEN_COUNTS = {
    "prompt_tokens": "tokens in the timed prefill (default: 128)",
    "decode_tokens": "tokens decoded after it (default: 8)",
    "answer_tokens": "the longest answer (default: 24)",
}


def add_parser(subparsers: arguments.Subparsers) -> None:
    summary = "measure a model or single linears, with stock Dlight and with these rules"
    parser = subparsers.add_parser("bench", help=summary, description=f"M{summary[1:]}.")
    arguments.add_subject(parser)
    parser.add_argument(
        "--prompt", metavar="TEXT", help="what both sides answer (default: a question on France)"
    )
    for name, meaning in _TOKEN_COUNTS.items():
        flag = "--" + name.replace("_", "-")
        parser.add_argument(flag, type=arguments.positive_int, metavar="N", help=meaning)
    parser.add_argument(
        "--repeats",
        type=arguments.positive_int,
        default=3,
        metavar="N",
        help="timed runs of each side (default: %(default)s)",
    )
    arguments.add_json(parser)
    parser.add_argument("--plot", type=Path, metavar="FILE", help="also draw a .png, .svg or .pdf")
    arguments.add_remote(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from dlight_ext.devices import open_device
    from dlight_ext.measure import plot
    from dlight_ext.options import Options
    from dlight_ext.targets import parse_target

    Options.current()  # A bad variable is refused before any work.
    target, remote = parse_target(args.target), arguments.remote(args)
    if args.plot:
        plot.check_plot(args.plot)
    stopped: BaseException | None = None
    with stdout_to_stderr():
        bench = _prepare(args, target)
        with open_device(target, remote) as device:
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


def _prepare(args: argparse.Namespace, target: "Target") -> "ModelBench | ShapeBench":
    from dlight_ext.measure.bench_model import ModelBench, Plan
    from dlight_ext.measure.bench_shapes import ShapeBench
    from dlight_ext.measure.models import open_model
    from dlight_ext.workloads.formats import get_quantization

    if "gpu" not in target.keys:
        raise InputError(f"bench compares Dlight's GPU rules, and {target.kind.name} is not a GPU")
    given = {n: v for n in ("prompt", *_TOKEN_COUNTS) if (v := getattr(args, n)) is not None}
    if (name := arguments.model(args)) is not None:
        model = open_model(name, target, args.quantization)
        return ModelBench(model, Plan(repeats=args.repeats, **given))
    if given:
        raise InputError(f"--{min(given).replace('_', '-')} applies to a model, not to --shape")
    quantization = get_quantization(arguments.shape_quantization(args))
    return ShapeBench(args.shapes, target, quantization, args.repeats)


def _print(report: dict[str, Any], as_json: bool) -> None:
    from dlight_ext.cli.bench_text import format_report

    if as_json:
        print_json(report)
    else:
        print(format_report(report))


def _check_correct(report: dict[str, Any]) -> None:
    """A speed means nothing if the result is wrong, so that fails the command."""
    for shape in report.get("shapes", []):
        if failure := shape["dlight_ext"]["failure"]:
            raise DlightExtError("{m},{n},{k}: ".format(**shape) + failure)
    if "logits" in report and not report["logits"]["agree"]:
        raise DlightExtError("the two sides' logits disagree or are not finite")
