"""The arguments that several commands share."""

import argparse
import re
from typing import TYPE_CHECKING, TypeAlias

from dlight_ext.errors import InputError

if TYPE_CHECKING:
    from dlight_ext.devices import Remote

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
DEFAULT_QUANTIZATION = "q4f16_1"
_INT32_LIMIT = 2**31


def positive_int(text: str) -> int:
    if not (text.strip().isdecimal() and 0 < int(text) < _INT32_LIMIT):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 2^31 - 1")
    return int(text)


def shape(text: str) -> tuple[int, int, int]:
    """Read M,N,K or MxNxK."""
    parts = re.split(r"[,xX\u00d7]", text)
    if len(parts) != 3:
        raise argparse.ArgumentTypeError(f"{text!r} is not M,N,K, such as 4,4096,4096")
    m, n, k = (positive_int(part) for part in parts)
    if max(m * n, m * k, n * k) >= _INT32_LIMIT:
        raise argparse.ArgumentTypeError(f"{text!r} has a matrix of 2^31 elements or more")
    return m, n, k


def add_target(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--target",
        default="adreno",
        help="adreno (the default), cuda, cuda:sm_90, a TVM tag or TVM's JSON",
    )


def add_quantization(
    parser: argparse.ArgumentParser, default: str | None = DEFAULT_QUANTIZATION
) -> None:
    parser.add_argument(
        "--quantization",
        default=default,
        metavar="NAME",
        help=f"the weight format, by its name in MLC-LLM (default: {DEFAULT_QUANTIZATION})",
    )


def add_shapes(parser: argparse.ArgumentParser, required: bool = False) -> None:
    """Add `--shape`, which fills `args.shapes` with (M, N, K) tuples."""
    parser.add_argument(
        "--shape",
        dest="shapes",
        type=shape,
        action="append",
        default=[],
        required=required,
        metavar="M,N,K",
        help="one linear layer: M rows of K activations, N outputs; may be repeated",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def add_remote(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--rpc", metavar="HOST:PORT", help="run on this TVM RPC server")
    where.add_argument(
        "--rpc-tracker", metavar="HOST:PORT", help="run on a device of this TVM RPC tracker"
    )
    parser.add_argument("--rpc-key", metavar="KEY", help="the device to ask the tracker for")


def remote(args: argparse.Namespace) -> "Remote | None":
    """The remote device that `add_remote`'s arguments name, if any."""
    from dlight_ext.devices import Remote

    if (args.rpc_tracker is None) != (args.rpc_key is None):
        raise InputError("--rpc-tracker and --rpc-key go together")
    address = args.rpc if args.rpc_tracker is None else args.rpc_tracker
    return None if address is None else Remote.parse(address, key=args.rpc_key)
