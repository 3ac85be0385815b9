"""`dlight-ext mlc`: MLC-LLM's own command line, with our rules."""

import argparse

from dlight_ext.mlc import command


def run(args: argparse.Namespace) -> int:
    command.run_command_line(args.arguments or ["--help"])
    return 0
