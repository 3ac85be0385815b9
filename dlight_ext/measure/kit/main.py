"""The kit's command: runs what the manifest lists on this GPU, and writes bench's JSON report."""

import argparse
import json
import re
import sys
from pathlib import Path
from typing import Any

from .comparison import model_failure
from .folder import read_manifest
from .gpu import GpuError
from .model import run_model
from .results import first_failure
from .shapes import run_shapes

RESULTS = "results.json"
ERROR_PREFIX = "run.py: "
_SECONDS_PER_RUN = 60


def main(folder: Path) -> int:
    try:
        problem = _run(folder)
    except (GpuError, OSError) as error:
        problem = str(error)
    except KeyboardInterrupt:
        problem = "interrupted"
    if problem:
        print(ERROR_PREFIX + problem, file=sys.stderr)
    return 1 if problem else 0


def _run(folder: Path) -> str | None:
    """Returns why the command fails although it has a report."""
    manifest = read_manifest(folder)
    parser = _parser(folder, manifest)
    args = parser.parse_args()
    if "model" not in manifest:
        report = run_shapes(folder, manifest, args.output, args.quiet, args.faults)
        return report["stopped"] or first_failure(report["shapes"])
    model = manifest["model"]
    model["prompt_tokens"] = args.prompt_tokens
    if max(args.prompt_tokens) > model["longest_prompt"]:
        parser.error(f"this model's longest prompt is {model['longest_prompt']} tokens")
    report = run_model(folder, manifest, args.output, args.quiet, args.timeout)
    return report["stopped"] or model_failure(report)


def _parser(folder: Path, manifest: dict[str, Any]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="Check and time these libraries on this GPU.")
    add = parser.add_argument
    add(
        "--output",
        type=Path,
        default=folder / RESULTS,
        metavar="FILE",
        help="where the report goes (default: results.json beside this script)",
    )
    add("--quiet", action="store_true", help="print no results")
    if "model" not in manifest:
        add("--faults", type=json.loads, default={}, help=argparse.SUPPRESS)
        return parser
    add(
        "--prompt-tokens",
        type=lambda text: [_positive(part) for part in text.split(",")],
        default=",".join(map(str, manifest["model"]["prompt_tokens"])),
        metavar="N,...",
        help="the lengths of the prompts (default: %(default)s)",
    )
    add(
        "--timeout",
        type=_positive,
        default=_SECONDS_PER_RUN * (manifest["repeats"] + 1),
        metavar="SECONDS",
        help="how long one side may take over one length (default: %(default)s)",
    )
    return parser


def _positive(text: str) -> int:
    # No leading zeros: 1,024 is not two lengths.
    if not re.fullmatch(r"[1-9][0-9]{0,5}", text.strip()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to 999999")
    return int(text)
