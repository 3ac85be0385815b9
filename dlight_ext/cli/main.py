"""The `dlight-ext` command: picks a subcommand, and turns errors into one line and a status."""

import argparse
import os
import pkgutil
import sys
from collections.abc import Callable, Sequence

from dlight_ext.cli.arguments import gather_shapes
from dlight_ext.cli.output import print_error
from dlight_ext.cli.parser import build_parser
from dlight_ext.environment.versions import require_supported_tvm
from dlight_ext.errors import DlightExtError, InputError
from dlight_ext.options import Options, configure

_FAILED = 1
_BAD_INPUT = 2
_INTERRUPTED = 130
_OUTPUT_CLOSED = 141


def _command(args: argparse.Namespace) -> Callable[[argparse.Namespace], int]:
    """`run` of the command's module, or for a TPU target its namesake in `tpu`."""
    if args.command != "doctor":  # It reports all that is refused here.
        Options.current()
        with configure(enabled=False):  # Or importing TVM would warn of the same.
            require_supported_tvm()
        from dlight_ext.targets import names_tpu

        if names_tpu(getattr(args, "target", None)):
            return pkgutil.resolve_name(f"dlight_ext.cli.tpu:{args.command}")
    return pkgutil.resolve_name(f"dlight_ext.cli.{args.command}:run")


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args = build_parser().parse_args(argv)
        if "kernel" in args:
            gather_shapes(args)
        status = _command(args)(args)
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
