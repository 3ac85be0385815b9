"""Every command's arguments. Reading them imports no TVM, so `--help` works on any release."""

import argparse
from typing import NoReturn

from dlight_ext import __version__
from dlight_ext.cli import arguments
from dlight_ext.cli.arguments import any_case, duration, path, positive_int, token_count
from dlight_ext.errors import InputError

DEFAULT_RECORDS = "dlight_ext_records.json"
PERPLEXITY_TOKENS = 2048


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="dlight-ext",
        description="Schedule rules for TVM's Dlight: faster LLM prefill and small-batch decoding.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", dest="command", required=True
    )

    def command(name: str, summary: str, more: str = "") -> argparse.ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}. {more}"
        added = commands.add_parser(name, help=summary, description=description)
        added.add_argument("--json", action="store_true", help="print one JSON document")
        return added

    _bench(command("bench", "measure a model or single kernels, with stock Dlight and our rules"))
    _inspect(command("inspect", "count one function's machine code, stock's and ours, on any CPU"))
    _explain(command("explain", "show how much of a model the rules take, and why not the rest"))
    _verify(command("verify", "compare every function that the rules take with float64 results"))
    _tune(command("tune", "time each rule's candidates and stock, and record the fastest"))
    # No option prefix: every argument, --help included, is MLC-LLM's to read.
    commands.add_parser(
        "mlc",
        help="run MLC-LLM's gen_config, convert_weight or compile, with the rules",
        add_help=False,
        prefix_chars="\0",
    ).add_argument("arguments", nargs=argparse.REMAINDER)
    _coverage(
        command(
            "coverage",
            "count the linears and gathers that the rules take in MLC-LLM's models",
            "It compiles one-layer models, and prints a Markdown table. Each filter may be "
            "repeated. The status is 1 if a model compiles only without the rules.",
        )
    )
    summary = "check versions, hooks, options, devices and extras"
    arguments.add_remote(command("doctor", summary, "Exits 1 on a problem."))
    return parser


def _bench(parser: argparse.ArgumentParser) -> None:
    arguments.add_subject(parser)
    parser.set_defaults(target=None)
    add = parser.add_argument
    add(
        "--prompt",
        metavar="TEXT",
        help="what both sides answer (default: What is the capital of France?)",
    )
    add(
        "--prompt-tokens",
        type=arguments.token_counts,
        metavar="N,...",
        help="tokens in the timed prefill, or several lengths to time and plot "
        "(default: 128, or 128,512,2048 with --export)",
    )
    for flag, meaning in (
        ("--decode-tokens", "tokens decoded after it (default: 8, or 16 with --export)"),
        ("--answer-tokens", "the longest answer (default: 24)"),
        ("--perplexity-tokens", f"the most tokens to predict (default: {PERPLEXITY_TOKENS})"),
    ):
        add(flag, type=token_count, metavar="N", help=meaning)
    for flag, kind, meaning in (
        ("--perplexity", "FILE", "measure accuracy on this text, also with int8 activations"),
        ("--plot", "FILE", "also draw a .png, .svg or .pdf"),
        ("--export", "DIR", "write a folder that measures on another machine's NVIDIA GPU"),
    ):
        add(flag, type=path, metavar=kind, help=meaning)
    add("--engine", type=any_case, choices=["mlc"], help="time the model in MLC-LLM's own engine")
    arguments.add_repeats(parser)
    arguments.add_remote(parser)


def _explain(parser: argparse.ArgumentParser) -> None:
    arguments.add_subject(parser)
    meaning = "tokens in the prefill whose work is shared out (default: 128)"
    parser.add_argument("--prompt-tokens", type=token_count, metavar="N", help=meaning)


def _inspect(parser: argparse.ArgumentParser) -> None:
    arguments.add_kernels(parser, required=True)
    add = parser.add_argument
    add(
        "--gpu",
        type=positive_int,
        help="which Adreno: 630, 660, 740, 750 (the default) or 830",
    )
    add(
        "--sms",
        type=positive_int,
        help="on CUDA, count the same build on so many SMs (default: what sm_count assumes)",
    )
    add("--static", action="store_true", help="exactly M rows, as decoding has with 1")
    add("--shares", action="store_true", help="on a TPU, also leave out each w8a8 optimisation")


def _verify(parser: argparse.ArgumentParser) -> None:
    arguments.add_subject(parser)
    add = parser.add_argument
    add("--full", action="store_true", help="on a stand-in, also make the calls that are slow")
    add(
        "--reproducers",
        type=path,
        metavar="DIR",
        help="where to write a script for each failure (default: the current folder)",
    )
    arguments.add_remote(parser)


def _tune(parser: argparse.ArgumentParser) -> None:
    arguments.add_subject(parser)
    add = parser.add_argument
    add(
        "--records",
        type=path,
        metavar="FILE",
        help=f"the file to add to (default: DLIGHT_EXT_RECORDS, else {DEFAULT_RECORDS})",
    )
    add(
        "--budget",
        type=duration,
        default="30m",
        metavar="TIME",
        help="start no new case after this long, such as 90s or 2h (default: %(default)s)",
    )
    add(
        "--rows",
        type=arguments.counts,
        default=[],
        metavar="M,...",
        help="the counts at which to tune a model's symbolic rows",
    )
    add(
        "--again",
        action="store_true",
        help="also measure the cases that the file has, oldest first, and failed candidates",
    )
    add(
        "--import",
        dest="results",
        type=path,
        metavar="PATH",
        help="measure nothing, and add the results of a folder from bench --export",
    )
    arguments.add_repeats(parser)
    arguments.add_remote(parser)
    add(
        "--timeout",
        dest="rpc_timeout",
        type=duration,
        metavar="TIME",
        help="--rpc-timeout for any device: how long a candidate's step may take (default: 60s)",
    )
    parser.set_defaults(rpc_timeout=60)


def _coverage(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    for flag, meaning in (
        ("--target", "a target, as for the other commands (default: adreno and cuda)"),
        ("--model", "a row of the table, such as Llama-2-7B (default: all)"),
        ("--quantization", "q4f16_0, q4f16_1, q3f16_1, q0f16 or q4f16_autoawq (default: all)"),
    ):
        add(flag, action="append", default=[], metavar="NAME", help=meaning)
    add("--decisions-only", action="store_true", help="stop after the rules, without compiling")
