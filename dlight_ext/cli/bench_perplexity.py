"""`dlight-ext bench --perplexity`: its arguments and its table."""

import argparse
import math
from typing import TYPE_CHECKING, Any

from dlight_ext.cli import arguments
from dlight_ext.cli.output import format_table, printable
from dlight_ext.errors import DlightExtError, InputError

if TYPE_CHECKING:
    from tvm.target import Target

    from dlight_ext.measure.bench.perplexity import PerplexityBench

_DEFAULT_TOKENS = 2048
_SIDES = ("stock", "dlight_ext", "dlight_ext_int8")
_EXCLUDED = ("prompt", "prompt_tokens", "decode_tokens", "answer_tokens", "plot", "export")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--perplexity",
        type=arguments.path,
        metavar="FILE",
        help="measure accuracy on this text instead of speed, also with int8 activations",
    )
    parser.add_argument(
        "--perplexity-tokens",
        type=arguments.token_count,
        metavar="N",
        help=f"the most tokens of it to predict (default: {_DEFAULT_TOKENS})",
    )


def check_arguments(args: argparse.Namespace) -> None:
    if args.perplexity is None:
        if args.perplexity_tokens is not None:
            raise InputError("--perplexity-tokens goes with --perplexity FILE")
        return
    if args.shapes:
        raise InputError("--perplexity measures a model, not --shape")
    for name in _EXCLUDED:
        if getattr(args, name) is not None:
            raise InputError(f"--{name.replace('_', '-')} does not go with --perplexity")


def prepare(args: argparse.Namespace, target: "Target") -> "PerplexityBench":
    from dlight_ext.measure.bench.perplexity import PerplexityBench
    from dlight_ext.measure.models import open_model

    model = open_model(str(arguments.model(args)), target, args.quantization)
    return PerplexityBench(model, args.perplexity, args.perplexity_tokens or _DEFAULT_TOKENS)


def format_report(report: dict[str, Any]) -> str:
    rows = [
        [
            side,
            f"{report[side]['perplexity']:.4f}",
            None if side == "stock" else f"{report[side]['perplexity_change']:+.2%}",
            None if side == "stock" else f"{report[side]['top1_agreement']:.2%}",
        ]
        for side in _SIDES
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


def check_finite(report: dict[str, Any]) -> None:
    for side in _SIDES[1:]:
        if not math.isfinite(report[side]["perplexity"]):
            raise DlightExtError(f"the perplexity of {side} is not finite")
