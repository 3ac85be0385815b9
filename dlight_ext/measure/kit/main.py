"""The kit's command: runs the manifest's shapes on this GPU, and writes bench's JSON report."""

import argparse
import hashlib
import json
import os
import sys
from pathlib import Path
from typing import Any

from .gpu import GpuError
from .results import Measured, first_failure, shape_report
from .session import Fault, Session

MANIFEST = "manifest.json"
RESULTS = "results.json"
ERROR_PREFIX = "run.py: "


def main(folder: Path) -> int:
    parser = argparse.ArgumentParser(description="Check and time these kernels on this GPU.")
    parser.add_argument(
        "--output",
        type=Path,
        default=folder / RESULTS,
        metavar="FILE",
        help="where the report goes (default: results.json beside this script)",
    )
    parser.add_argument("--quiet", action="store_true", help="print no results")
    parser.add_argument("--faults", type=json.loads, default={}, help=argparse.SUPPRESS)
    args = parser.parse_args()
    try:
        report = _run(folder, args.output, args.quiet, args.faults)
        problem = report["stopped"] or first_failure(report["shapes"])
    except (GpuError, OSError) as error:
        problem = str(error)
    except KeyboardInterrupt:
        problem = "interrupted"
    if problem:
        print(ERROR_PREFIX + problem, file=sys.stderr)
    return 1 if problem else 0


def _run(folder: Path, output: Path, quiet: bool, faults: dict[str, Any]) -> dict[str, Any]:
    """With `faults`, it goes on from the shape at which those sides ended earlier processes."""
    manifest = _read_manifest(folder)
    session = Session(folder, manifest["repeats"])
    gpu, copy_rate = session.gpu, session.copy_bytes_per_second
    build = _build_for(gpu.arch, manifest["builds"])
    report = {
        "device": gpu.name,
        "stand_in": gpu.is_emulator,
        "timed": not gpu.is_emulator,
        **build["conditions"],
        "copy_gb_s": copy_rate and copy_rate / 1e9,
        "l2_bytes": gpu.l2_bytes or None,
        "shapes": [],
        "stopped": "the process ended before the last shape",
    }
    if faults:
        report["shapes"] = json.loads(output.read_bytes())["shapes"]
    elif not quiet:
        print(f"{gpu.name}, {report['quantization']}. The report is {output}")
    try:
        for shape in build["shapes"][len(report["shapes"]) :]:
            results = session.measure(shape, faults)
            faults = {}
            report["shapes"].append(shape_report(shape["about"], results))
            _write(report, output)
            if not quiet:
                _print(shape["about"], results)
        report["stopped"] = None
    except Fault as fault:
        _write(report, output)
        sys.stdout.flush()
        faults = {**faults, fault.args[0]: fault.args[1]}
        os.execv(sys.executable, [*sys.orig_argv, "--faults", json.dumps(faults)])
    except (GpuError, KeyboardInterrupt) as error:
        if not report["shapes"]:
            raise
        report["stopped"] = str(error) or "interrupted"
    _write(report, output)
    return report


def _read_manifest(folder: Path) -> dict[str, Any]:
    """A library that was cut short on its way here would crash the process that loads it."""
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
    except ValueError as error:
        raise OSError(f"{MANIFEST} is damaged: copy the folder again") from error
    for name, digest in manifest["sha256"].items():
        if hashlib.sha256((folder / name).read_bytes()).hexdigest() != digest:
            raise OSError(f"{name} is damaged: copy the folder again")
    return manifest


def _build_for(arch: int, builds: list[dict[str, Any]]) -> dict[str, Any]:
    """Machine code runs on its own architecture and on later ones of the same generation."""
    usable = [build for build in builds if arch // 10 * 10 <= build["arch"] <= arch]
    if not usable:
        built = " and ".join(f"sm_{build['arch']}" for build in builds)
        raise GpuError(f"the kernels are for {built}, not this GPU: use --target cuda:sm_{arch}")
    return max(usable, key=lambda build: build["arch"])


def _write(report: dict[str, Any], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.part")
    temporary.write_text(json.dumps(report, indent=2) + "\n")
    temporary.replace(path)


def _print(about: dict[str, Any], results: dict[str, Measured]) -> None:
    print(*(f"{key.upper()}={size}" for key, size in about.items() if type(size) is int))
    for name, result in results.items():
        outcome = result.failure or f"error {result.error:.1e}"
        if seconds := result.report()["seconds"]:
            outcome += f", {1e6 * seconds:.2f} us, {result.bandwidth_share:.0%} of copy bandwidth"
        print(f"  {name}: {outcome}", flush=True)
