"""Compiles for a TPU that is not there, with libtpu in a child process.

By default libtpu asks a cloud metadata server about its machine. So this process never loads it,
the child is told not to ask, and it gets no network wherever Linux allows that.
"""

import fcntl
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import tvm

from dlight_ext.errors import DlightExtError, SetupError, install_hint
from dlight_ext.options import cache_folder, libtpu_folder
from dlight_ext.tpu.graph import entry_of
from dlight_ext.tpu.settings import Settings

OFFLINE = {
    "JAX_PLATFORMS": "cpu",
    "TPU_SKIP_MDS_QUERY": "1",
    "TPU_ACCELERATOR_TYPE": "v6e-1",
    "TPU_WORKER_HOSTNAMES": "localhost",
    "TPU_WORKER_ID": "0",
    "ENABLE_RUNTIME_UPTIME_TELEMETRY": "0",
}
LISTING = "packed-bundles-post-ra"
_LIBTPU_HINT = "pip install libtpu==0.0.42.1, or name a folder that holds it in DLIGHT_EXT_LIBTPU"


@dataclass(frozen=True)
class Job:
    """A function, with values for its symbolic sizes. The inputs in `prepared` are the weights."""

    source: Any
    settings: Settings
    sizes: Mapping[str, int] = field(default_factory=dict)
    prepared: Sequence[int] = ()


def has_libtpu() -> bool:
    if (folder := libtpu_folder()) is not None:
        return (folder / "libtpu").is_dir()
    return importlib.util.find_spec("libtpu") is not None


def compile_ahead(jobs: Sequence[Job], count: bool = True) -> list[dict[str, Any]]:
    """For each job `vmem_bytes` and, if `count`, `bundles`; or else the compiler's `error`."""
    if importlib.util.find_spec("jax") is None:
        raise SetupError(f"compiling for a TPU needs jax: {install_hint('tpu')}")
    if not has_libtpu():
        where = f" in {folder}" if (folder := libtpu_folder()) else ""
        raise SetupError(f"there is no libtpu{where} to compile for a TPU with: {_LIBTPU_HINT}")
    cache_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as name, (cache_folder() / "libtpu.lock").open("w") as lock:
        # libtpu refuses to load while another process has it.
        fcntl.flock(lock, fcntl.LOCK_EX)
        work = Path(name)
        (work / "jobs.json").write_text(json.dumps([_described(job) for job in jobs]))
        child = subprocess.run(
            [
                *_without_network(),
                sys.executable,
                "-P",
                "-m",
                f"{__package__}.compiler_child",
                name,
            ],
            env=_environment(work, count),
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        if child.returncode:
            cause = child.stderr.strip().rpartition("\n")[2] or f"status {child.returncode}"
            raise DlightExtError(f"the TPU compiler failed: {cause}")
        return list(json.loads((work / "results.json").read_text()))


def _described(job: Job) -> dict[str, Any]:
    mod, name = entry_of(job.source)
    return {
        "module": tvm.ir.save_json(mod),
        "name": name,
        "settings": asdict(job.settings),
        "sizes": dict(job.sizes),
        "prepared": list(job.prepared),
    }


def _environment(work: Path, count: bool) -> dict[str, str]:
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("JAX_", "TPU_", "LIBTPU_", "XLA_"))
    }
    path = [libtpu_folder(), os.environ.get("PYTHONPATH")]
    dump = (
        f"--xla_jf_dump_to={work / 'listings'} --xla_jf_dump_llo_text=true "
        f"--xla_jf_dump_llo_pass_label_regex={LISTING}"
    )
    return {
        **inherited,
        **OFFLINE,
        "PYTHONPATH": os.pathsep.join(str(part) for part in path if part),
        "TPU_LOG_DIR": str(work),
        "LIBTPU_INIT_ARGS": dump if count else "",
    }


def _without_network() -> list[str]:
    """A command prefix for an empty network namespace, or nothing where there can be none."""
    if shutil.which("unshare"):
        for prefix in (["unshare", "-n"], ["unshare", "-rn"]):
            if subprocess.run([*prefix, "true"], capture_output=True, check=False).returncode == 0:
                return prefix
    return []
