"""The arguments that several commands share."""

import argparse
import itertools
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from dlight_ext.environment import limits
from dlight_ext.errors import InputError
from dlight_ext.workloads import DEFAULT_MODEL, DEFAULT_QUANTIZATION, format_names
from dlight_ext.workloads.kinds import KERNELS, Shape

if TYPE_CHECKING:
    from dlight_ext.devices import Remote

DEFAULT_TARGET = "adreno"
_SEPARATORS = (",", "x", "\N{MULTIPLICATION SIGN}", "*")
_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600}
_LIMITS = {
    "experts": limits.MOST_EXPERTS,
    "heads": limits.MOST_HEADS,
    "head_dim": limits.MOST_COLUMNS,
}


def positive_int(text: str, most: int = limits.MOST_INDICES) -> int:
    if not (re.fullmatch(r"\d{1,20}", text.strip()) and 0 < int(text.strip()) <= most):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {most}")
    return int(text.strip())


def token_count(text: str) -> int:
    return positive_int(text, limits.MOST_TOKENS)


def token_counts(text: str) -> list[int]:
    # No leading zeros: 1,024 is not two lengths.
    if re.search(r",\s*0\d", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of lengths, such as 128,1024")
    return [token_count(part) for part in text.split(",")]


def repeat_count(text: str) -> int:
    return positive_int(text, limits.MOST_REPEATS)


def counts(text: str) -> list[int]:
    return [positive_int(part) for part in text.split(",")]


def seconds(text: str) -> float:
    if not 0 < float(text) <= limits.MOST_SECONDS:
        raise argparse.ArgumentTypeError(
            f"it must be a positive number up to {limits.MOST_SECONDS}"
        )
    return float(text)


def duration(text: str) -> float:
    match = re.fullmatch(r"([0-9]+(?:\.[0-9]+)?) ?([smh]?)", text.strip().lower())
    length = float(match[1]) * _SECONDS[match[2]] if match else 0
    if not 0.1 <= length <= limits.MOST_SECONDS:
        raise argparse.ArgumentTypeError(f"{text!r} is not a time from 0.1s to 720h, such as 30m")
    return length


def shape(text: str) -> Shape:
    """Read sizes such as M,N,K, MxNxK or M N K, with or without spaces and brackets."""
    sizes = text.strip().lower()
    if sizes[:1] + sizes[-1:] in ("()", "[]", "{}"):
        sizes = sizes[1:-1]
    # One kind of separator and no leading zeros: 16,384x4096 and 4,096,4096 are not three sizes.
    parts = sizes.split(next((mark for mark in _SEPARATORS if mark in sizes), None))
    if len(parts) < 2 or any(re.match(r"\s*0\d", part) for part in parts):
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of sizes, such as 4,4096,4096")
    numbers = tuple(map(positive_int, parts))
    if any(a * b > limits.MOST_INDICES for a, b in itertools.combinations(numbers, 2)):
        raise argparse.ArgumentTypeError(f"{text!r} has a matrix of 2^31 elements or more")
    return numbers


def path(text: str) -> Path:
    """A shell leaves the `~` of `--plot=~/a.png` and of a quoted name as it is."""
    if not text.strip():
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(os.path.expanduser(text))  # noqa: PTH111  Path's raises on an unknown user.


def any_case(text: str) -> str:
    return text.strip().lower()


def add_kernels(parser: argparse.ArgumentParser, required: bool = False) -> None:
    """Add what names single kernels. `gather_shapes` then checks their sizes."""
    kinds = (f"{name} has {kind.sizes}: {kind.meaning}" for name, kind in KERNELS.items())
    parser.add_argument(
        "--kernel",
        type=any_case,
        choices=KERNELS,
        default="linear",
        help=f"what --shape describes (default: linear). {'; '.join(kinds)}",
    )
    parser.add_argument(
        "--shape",
        dest="shapes",
        type=shape,
        action="append",
        default=[],
        required=required,
        metavar="SIZES",
        help="one kernel's sizes, such as 4,4096,4096" + ("" if required else "; may be repeated"),
    )
    for flag, sizes in _size_flags().items():
        parser.add_argument(flag, dest=flag, type=shape, metavar=sizes, help="more of its sizes")
    parser.add_argument(
        "--target",
        default=DEFAULT_TARGET,
        help="adreno (the default), mali, cuda, cuda:sm_90a, tpu:v6e, a --device of MLC-LLM, "
        "a TVM tag or TVM's JSON",
    )
    parser.add_argument(
        "--quantization",
        metavar="NAME",
        help=f"the weight format (default: {DEFAULT_QUANTIZATION}): {format_names.OURS}"
        + ("" if required else f". {format_names.OF_MODELS}"),
    )


def _size_flags() -> dict[str, str]:
    return {flag: sizes for kind in KERNELS.values() for flag, sizes in kind.flags.items()}


def gather_shapes(args: argparse.Namespace) -> None:
    """Leave in `args.shapes` whole shapes of `args.kernel`, with the sizes of its own flags."""
    kind = KERNELS[args.kernel]
    if args.quantization is None:
        args.quantization = kind.quantization
    for flag in _size_flags().keys() - kind.flags:
        if getattr(args, flag) is not None:
            raise InputError(f"{flag} does not go with --kernel {args.kernel}")

    if not args.shapes and all(getattr(args, flag) is None for flag in kind.flags):
        return

    def checked(flag: str, given: Shape | None, names: str) -> Shape:
        if given is None:
            raise InputError(f"--kernel {args.kernel} needs {flag} {names}")
        if len(given) != len(names.split(",")):
            raise InputError(f"{flag} {','.join(map(str, given))} is not {names}: {kind.meaning}")
        return given

    more = [checked(flag, getattr(args, flag), names) for flag, names in kind.flags.items()]
    args.shapes = [sum(more, checked("--shape", given, kind.sizes)) for given in args.shapes]
    for sizes in args.shapes:
        for key, size in zip(kind.keys, sizes, strict=True):
            if size > _LIMITS.get(key, size):
                raise InputError(f"{key.upper()} is {size:,}, and the limit is {_LIMITS[key]:,}")


def require_linear(args: argparse.Namespace, device: str) -> None:
    if args.kernel != "linear":
        raise InputError(f"--kernel {args.kernel} does not go with {device} target")


def add_subject(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "model",
        nargs="?",
        metavar="MODEL",
        help="a model, as a folder, a GGUF file or a Hugging Face name. All but the Llama family "
        f"need MLC-LLM (default: {DEFAULT_MODEL})",
    )
    add_kernels(parser)


def given(args: argparse.Namespace, names: Sequence[str]) -> list[str]:
    """The flags of those among the named arguments that were given."""
    names = [name for name in names if getattr(args, name) not in (None, False, [])]
    return ["--shape" if name == "shapes" else "--" + name.replace("_", "-") for name in names]


def refuse(args: argparse.Namespace, names: Sequence[str], beside: str) -> None:
    for flag in given(args, names):
        raise InputError(f"{flag} does not go with {beside}")


def add_repeats(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--repeats",
        type=repeat_count,
        default=3,
        metavar="N",
        help="timed runs of each side (default: %(default)s)",
    )


def add_remote(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--rpc", metavar="HOST:PORT", help="run on this TVM RPC server")
    where.add_argument(
        "--rpc-tracker", metavar="HOST:PORT", help="run on a device of this TVM RPC tracker"
    )
    parser.add_argument("--rpc-key", metavar="KEY", help="the device to ask the tracker for")
    parser.add_argument(
        "--rpc-timeout",
        type=seconds,
        default=600.0,
        metavar="SECONDS",
        help="how long one remote call may take (default: %(default)g)",
    )


def remote(args: argparse.Namespace) -> "Remote | None":
    """The remote device that `add_remote`'s arguments name, if any."""
    if (args.rpc_tracker is None) != (args.rpc_key is None):
        raise InputError("--rpc-tracker and --rpc-key go together")
    if (address := args.rpc if args.rpc_tracker is None else args.rpc_tracker) is None:
        return None
    from dlight_ext.devices import Remote  # It imports TVM, which `doctor` must do without.

    return Remote.parse(address, args.rpc_key, args.rpc_timeout)
