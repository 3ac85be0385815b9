"""`dlight-ext mlc`: MLC-LLM's own command line, with our rules."""

import argparse
import sys

from dlight_ext.cli.arguments import Subparsers


def add_parser(subparsers: Subparsers) -> None:
    # No option prefix: every argument, --help included, is MLC-LLM's to read.
    parser = subparsers.add_parser(
        "mlc",
        help="run MLC-LLM's gen_config, convert_weight or compile, with the rules",
        add_help=False,
        prefix_chars="\0",
    )
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from dlight_ext.mlc.command import run_command_line

    launcher = [sys.executable, "-P", "-m", "dlight_ext.cli", "mlc"]
    run_command_line(args.arguments or ["--help"], launcher)
    return 0
