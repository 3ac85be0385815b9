"""The process that loads libtpu. `compiler.compile_ahead` starts it, and nothing else should."""

import json
import os
import re
import shutil
import sys
from pathlib import Path
from typing import Any

import jax
import tvm
from jax.experimental import topologies

from dlight_ext.options import Options
from dlight_ext.tpu.bundles import executed_bundles
from dlight_ext.tpu.chips import Chip
from dlight_ext.tpu.compiler import LISTING, OFFLINE
from dlight_ext.tpu.program import JaxFunction
from dlight_ext.tpu.settings import Settings

_ERROR_LENGTH = 400
_SCOPED_VMEM = re.compile(r'"used_scoped_memory_configs":\[\{"memory_space":"1"[^}]*"size":"(\d+)"')
# The code that every program has around its operations.
_FRAME = re.compile(r"\d+-(TLP|<late-\w+>)-")


def main(work: Path) -> None:
    if any(os.environ.get(name) != value for name, value in OFFLINE.items()):
        sys.exit("libtpu is loaded only with the variables that keep it off the network")
    results = []
    for job in json.loads((work / "jobs.json").read_text()):
        (work / "listings").mkdir()
        results.append(_compile(job, work / "listings"))
        shutil.rmtree(work / "listings")
    (work / "results.json").write_text(json.dumps(results))


def _compile(job: dict[str, Any], listings: Path) -> dict[str, Any]:
    given = job["settings"]
    settings = Settings(
        Chip(**given["chip"]),
        given["lowering"],
        Options(**given["options"]),
        without=tuple(given["without"]),
    )
    function = JaxFunction(tvm.ir.load_json(job["module"]), job["name"], settings)
    inputs = list(enumerate(function.input_shapes(job["sizes"])))
    weights = [shape if place in job["prepared"] else None for place, shape in inputs]
    rest = [shape for place, shape in inputs if place not in job["prepared"]]
    device = topologies.get_topology_desc(settings.chip.topology, "tpu").devices[0]
    sharding = jax.sharding.SingleDeviceSharding(device)
    arguments = jax.tree.map(
        lambda it: jax.ShapeDtypeStruct(it.shape, it.dtype, sharding=sharding),
        (jax.eval_shape(function.prepare, *weights), *rest),
    )
    # A program that is compiled twice would leave no listing the second time.
    jax.clear_caches()
    try:
        compiled = jax.jit(lambda prepared, *rest: prepared(*rest)).lower(*arguments).compile()
    except Exception as error:  # Mosaic's errors have no public base class.
        return {"error": " ".join(str(error).split())[:_ERROR_LENGTH]}
    files = [
        path for path in listings.glob(f"*-[0-9][0-9]-{LISTING}.txt") if not _FRAME.match(path.name)
    ]
    return {
        "vmem_bytes": max(map(int, _SCOPED_VMEM.findall(compiled.as_text() or "")), default=None),
        "bundles": sum(executed_bundles(path.read_text()) for path in files) if files else None,
    }


if __name__ == "__main__":
    main(Path(sys.argv[1]))
