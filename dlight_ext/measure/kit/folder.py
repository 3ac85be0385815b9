"""The exported folder's manifest, and the report that goes beside it."""

import hashlib
import json
import platform
import sys
from pathlib import Path
from typing import Any

from .gpu import GpuError

MANIFEST = "manifest.json"
RUNTIME_FOLDER = "runtime"


def read_manifest(folder: Path) -> dict[str, Any]:
    """A library that was cut short on its way here would crash the process that loads it."""
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
    except ValueError as error:
        raise OSError(f"{MANIFEST} is damaged: copy the folder again") from error
    for name, digest in manifest["sha256"].items():
        if hashlib.sha256((folder / name).read_bytes()).hexdigest() != digest:
            raise OSError(f"{name} is damaged: copy the folder again")
    if (built := manifest["processor"]) != (here := platform.machine()):
        raise OSError(f"this folder is for {built} processors: export it on an {here} machine")
    return manifest


def build_for(arch: int, builds: list[dict[str, Any]]) -> dict[str, Any]:
    """Machine code runs on its own architecture and on later ones of the same generation."""
    usable = [build for build in builds if arch // 10 * 10 <= build["arch"] <= arch]
    if not usable:
        built = " and ".join(f"sm_{build['arch']}" for build in builds)
        own = "sm_90a" if arch == 90 else f"sm_{arch}"
        raise GpuError(f"the kernels are for {built}, not this GPU: use --target cuda:{own}")
    best = max(usable, key=lambda build: build["arch"])
    if best["arch"] == 80 and arch in (86, 89):
        print(
            "These kernels are an A100's, and a GeForce runs their sums at half its rate. To "
            f"measure one, export again with --target cuda:sm_{arch}",
            file=sys.stderr,
        )
    return best


def write_report(report: dict[str, Any], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.part")
    temporary.write_text(json.dumps(report, indent=2) + "\n")
    temporary.replace(path)
