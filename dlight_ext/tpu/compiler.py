"""Compiles for a TPU that is not there, with libtpu in a child process.

By default libtpu asks a cloud metadata server about its machine. So this process never loads it,
the child is told not to ask, and it gets no network wherever Linux allows that.
"""

import fcntl
import importlib.util
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dlight_ext.errors import DlightExtError, SetupError, install_hint
from dlight_ext.options import cache_folder, libtpu_folder
from dlight_ext.support.child import Child
from dlight_ext.tpu.bundles import executed_bundles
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
_ERROR_LENGTH = 400
_SCOPED_VMEM = re.compile(r'"used_scoped_memory_configs":\[\{"memory_space":"1"[^}]*"size":"(\d+)"')
# The code that every program has around its operations.
_FRAME = re.compile(r"\d+-(TLP|<late-\w+>)-")


@dataclass(frozen=True)
class Job:
    """A function, with values for its symbolic sizes. The inputs in `prepared` are the weights."""

    source: Any
    settings: Settings
    sizes: Mapping[str, int] = field(default_factory=dict)
    prepared: Sequence[int] = ()

    def trace(self, devices: Sequence[Any]) -> Any:
        """The program, for the first of these chips."""
        import jax

        from dlight_ext.tpu.program import JaxFunction

        function = JaxFunction(*entry_of(self.source), self.settings)
        inputs = list(enumerate(function.input_shapes(self.sizes)))
        weights = [shape if place in self.prepared else None for place, shape in inputs]
        rest = [shape for place, shape in inputs if place not in self.prepared]
        sharding = jax.sharding.SingleDeviceSharding(devices[0])
        arguments = jax.tree.map(
            lambda it: jax.ShapeDtypeStruct(it.shape, it.dtype, sharding=sharding),
            (jax.eval_shape(function.prepare, *weights), *rest),
        )
        return jax.jit(lambda prepared, *rest: prepared(*rest)).trace(*arguments)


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
        environment = _environment(Path(name), count)
        with Child("its process", environment=environment, wrapper=_without_network()) as child:
            try:
                return [child.call(_compile, job, Path(name) / "listings") for job in jobs]
            except DlightExtError as error:
                raise DlightExtError(f"the TPU compiler failed: {error}") from error


def _compile(job: Job, listings: Path) -> dict[str, Any]:
    """Loads libtpu, so it runs in the child alone."""
    if any(os.environ.get(name) != value for name, value in OFFLINE.items()):
        raise SetupError("libtpu is loaded only with the variables that keep it off the network")
    import jax
    from jax.experimental import topologies

    shutil.rmtree(listings, ignore_errors=True)
    listings.mkdir()
    traced = job.trace(topologies.get_topology_desc(job.settings.chip.topology, "tpu").devices)
    # A program that is compiled twice would leave no listing the second time.
    jax.clear_caches()
    try:
        compiled = traced.lower().compile()
    except Exception as error:  # Mosaic's errors have no public base class.
        return {"error": " ".join(str(error).split())[:_ERROR_LENGTH]}
    files = [
        path for path in listings.glob(f"*-[0-9][0-9]-{LISTING}.txt") if not _FRAME.match(path.name)
    ]
    return {
        "vmem_bytes": max(map(int, _SCOPED_VMEM.findall(compiled.as_text() or "")), default=None),
        "bundles": sum(executed_bundles(path.read_text()) for path in files) if files else None,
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
