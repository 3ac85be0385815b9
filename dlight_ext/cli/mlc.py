"""`dlight-ext mlc`: MLC-LLM's own command line, with our rules."""

import argparse
import sys

from dlight_ext.mlc import command


def run(args: argparse.Namespace) -> int:
    launcher = [sys.executable, "-P", "-m", "dlight_ext.cli", "mlc"]
    command.run_command_line(args.arguments or ["--help"], launcher)
    return 0
