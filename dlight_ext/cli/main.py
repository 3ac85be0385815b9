"""The `dlight-ext` command: picks a subcommand, and turns errors into one line and a status."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from dlight_ext import __version__
from dlight_ext.cli.arguments import gather_shapes
from dlight_ext.cli.output import print_error
from dlight_ext.errors import DlightExtError, InputError

# Modules of this folder. Each has `add_parser(subparsers)`, which sets a `run(args) -> int`
# default, and imports TVM and the extras only inside `run`.
_COMMANDS: list[str] = [
    "bench",
    "inspect",
    "explain",
    "verify",
    "tune",
    "mlc",
    "coverage",
    "doctor",
]

_FAILED = 1
_BAD_INPUT = 2
_INTERRUPTED = 130
_OUTPUT_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="dlight-ext",
        description="Schedule rules for TVM's Dlight: faster LLM prefill and small-batch decoding.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in _COMMANDS:
        importlib.import_module(f"dlight_ext.cli.{command}").add_parser(subparsers)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args = build_parser().parse_args(argv)
        if "kernel" in args:
            gather_shapes(args)
        status: int = args.run(args)
        sys.stdout.flush()
        return status
    except DlightExtError as error:
        print_error(str(error))
        return _BAD_INPUT if isinstance(error, InputError) else _FAILED
    except KeyboardInterrupt:
        print_error("interrupted")
        return _INTERRUPTED
    except MemoryError as error:
        print_error(f"out of memory: {error}".removesuffix(": "))
        return _FAILED
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _OUTPUT_CLOSED
    except OSError as error:
        print_error(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return _FAILED
