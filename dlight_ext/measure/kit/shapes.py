"""Runs the manifest's single kernels, shape by shape."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from .folder import build_for, write_report
from .gpu import GpuError
from .results import Measured, shape_report
from .session import Fault, Session


def run_shapes(
    folder: Path, manifest: dict[str, Any], output: Path, quiet: bool, faults: dict[str, Any]
) -> dict[str, Any]:
    """With `faults`, it goes on from the shape at which those sides ended earlier processes."""
    session = Session(folder, manifest["repeats"])
    gpu, copy_rate = session.gpu, session.copy_bytes_per_second
    build = build_for(gpu.arch, manifest["builds"])
    report = {
        **gpu.conditions,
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
            write_report(report, output)
            if not quiet:
                _print(shape["about"], results)
        report["stopped"] = None
    except Fault as fault:
        write_report(report, output)
        sys.stdout.flush()
        faults = {**faults, fault.args[0]: fault.args[1]}
        os.execv(sys.executable, [*sys.orig_argv, "--faults", json.dumps(faults)])
    except (GpuError, KeyboardInterrupt) as error:
        if not report["shapes"]:
            raise
        report["stopped"] = str(error) or "interrupted"
    write_report(report, output)
    return report


def _print(about: dict[str, Any], results: dict[str, Measured]) -> None:
    print(*(f"{key.upper()}={size}" for key, size in about.items() if type(size) is int))
    for name, result in results.items():
        outcome = result.failure or f"error {result.error:.1e}"
        if seconds := result.report()["seconds"]:
            outcome += f", {1e6 * seconds:.2f} us, {result.bandwidth_share:.0%} of copy bandwidth"
        print(f"  {name}: {outcome}", flush=True)
