"""The checks that use TVM, for a child process.

Each imports what it needs: on another TVM some imports fail, and the rest can still report.
"""

import os
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal
from unittest.mock import patch

from dlight_ext.options import Options

if TYPE_CHECKING:
    from dlight_ext.devices import Remote

Status = Literal["ok", "absent", "problem"]
Finding = tuple[Status, str]


def import_tvm() -> None:
    import tvm  # noqa: F401


def _versions() -> Finding:
    import tvm
    import tvm_ffi

    from dlight_ext.environment.versions import problems

    found = f"{tvm.__version__}, with tvm-ffi {tvm_ffi.__version__}"
    troubles = problems()
    return "problem" if troubles else "ok", "; ".join([found, *troubles])


def _hook(of_mlc: bool) -> Finding:
    """Send a linear layer through a pipeline, and see whether the rules are offered it."""
    from tvm import relax, transform

    from dlight_ext.pipeline.decisions import recorded_decisions
    from dlight_ext.pipeline.positions import LOW_BATCH_PASS
    from dlight_ext.targets import parse_target

    if not Options.current().enabled:
        return "absent", "switched off by DLIGHT_EXT"
    builder = relax.BlockBuilder()
    x = relax.Var("x", relax.TensorType([1, 64, 64], "float16"))
    weight = relax.Var("weight", relax.TensorType([64, 64], "float16"))
    with builder.function("main", [x, weight]):
        builder.emit_func_output(builder.emit(relax.op.matmul(x, weight)))
    # The hook knows MLC-LLM's pipeline by its name and this pass.
    mark = transform.module_pass(lambda mod, _: mod, opt_level=0, name=LOW_BATCH_PASS)
    like_mlc = patch.dict(relax.pipeline.PIPELINE_MAP, mlc_llm=lambda: transform.Sequential([mark]))
    with parse_target("adreno") as target, recorded_decisions() as decisions, like_mlc:
        pipeline = relax.get_pipeline("mlc_llm") if of_mlc else relax.get_default_pipeline(target)
        pipeline(relax.transform.LegalizeOps()(builder.get()))
    if decisions:
        return "ok", "active"
    if os.environ.get("TVM_DEVICE_BACKEND_AUTOLOAD") == "0":
        return "problem", "not active, because TVM_DEVICE_BACKEND_AUTOLOAD is 0"
    return "problem", "not active: `import tvm` did not install it"


def device_at(target: str, remote: "Remote | None" = None) -> Finding:
    from dlight_ext.devices import open_device
    from dlight_ext.targets import parse_target

    with open_device(parse_target(target), remote) as device:
        driver = device.driver and f"driver {device.driver}"
        facts = device.name, "a stand-in" * device.is_stand_in, driver
    return "ok", ", ".join(filter(None, facts))


def _linker(triple: str | None) -> Finding:
    from dlight_ext.devices.hosts import Host

    return "ok", str((Host(triple) if triple else Host.local()).compiler())


REQUIRED: dict[str, Callable[[], Finding]] = {
    "TVM": _versions,
    "TVM hook": partial(_hook, of_mlc=False),
    "MLC-LLM hook": partial(_hook, of_mlc=True),
}
OPTIONAL: dict[str, Callable[[], Finding]] = {
    "linker": partial(_linker, None),
    "Android linker": partial(_linker, "aarch64-linux-android"),
    "OpenCL device": partial(device_at, "adreno"),
    "CUDA device": partial(device_at, "cuda"),
}
