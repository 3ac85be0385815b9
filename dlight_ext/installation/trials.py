"""The checks that use TVM. `installation` runs this as a program and reads its results."""

import json
import os
from collections.abc import Callable
from dataclasses import asdict
from functools import partial

import tvm
import tvm_ffi

from dlight_ext.errors import DlightExtError
from dlight_ext.installation.checks import RESULT_MARK, Check

# Each trial imports what it needs: on another TVM some imports fail, and the rest can still report.


def _versions(name: str) -> Check:
    from dlight_ext.pipeline.versions import problems

    found = f"{tvm.__version__}, with tvm-ffi {tvm_ffi.__version__}"
    troubles = problems()
    return Check(name, "problem" if troubles else "ok", "; ".join([found, *troubles]))


def _hook(pipeline: Callable[[tvm.IRModule], tvm.IRModule], name: str) -> Check:
    """Send a linear layer through a pipeline, and see whether the rules are offered it."""
    from tvm import relax

    from dlight_ext.options import Options
    from dlight_ext.pipeline.apply import recorded_decisions
    from dlight_ext.targets import parse_target

    if not Options.current().enabled:
        return Check(name, "absent", "switched off by DLIGHT_EXT")
    builder = relax.BlockBuilder()
    x = relax.Var("x", relax.TensorType([1, 64, 64], "float16"))
    weight = relax.Var("weight", relax.TensorType([64, 64], "float16"))
    with builder.function("main", [x, weight]):
        builder.emit_func_output(builder.emit(relax.op.matmul(x, weight)))
    with parse_target("adreno"), recorded_decisions() as decisions:
        pipeline(relax.transform.LegalizeOps()(builder.get()))
    if decisions:
        return Check(name, "ok", "active")
    if os.environ.get("TVM_DEVICE_BACKEND_AUTOLOAD") == "0":
        return Check(name, "problem", "not active, because TVM_DEVICE_BACKEND_AUTOLOAD is 0")
    return Check(name, "problem", "not active: `import tvm` did not install it")


def _tvm_pipeline(mod: tvm.IRModule) -> tvm.IRModule:
    from tvm import relax

    return relax.get_default_pipeline(tvm.target.Target.current())(mod)


def _mlc_pipeline(mod: tvm.IRModule) -> tvm.IRModule:
    """A pipeline with just the pass by which the hook knows MLC-LLM's."""
    from dlight_ext.pipeline.mlc_hook import LOW_BATCH_PASS

    step = tvm.transform.module_pass(lambda mod, _: mod, opt_level=0, name=LOW_BATCH_PASS)
    return tvm.transform.Sequential([step])(mod)


def _device(target: str, name: str) -> Check:
    from dlight_ext.devices import open_device
    from dlight_ext.targets import parse_target

    device = open_device(parse_target(target))
    return Check(name, "ok", device.name + (", a stand-in" if device.is_stand_in else ""))


def _linker(triple: str | None, name: str) -> Check:
    from dlight_ext.devices.hosts import Host

    return Check(name, "ok", str((Host(triple) if triple else Host.local()).compiler()))


def main() -> None:
    required: dict[str, Callable[[str], Check]] = {
        "TVM": _versions,
        "TVM hook": partial(_hook, _tvm_pipeline),
        "MLC-LLM hook": partial(_hook, _mlc_pipeline),
    }
    optional: dict[str, Callable[[str], Check]] = {
        "linker": partial(_linker, None),
        "Android linker": partial(_linker, "aarch64-linux-android"),
        "OpenCL device": partial(_device, "adreno"),
        "CUDA device": partial(_device, "cuda"),
    }
    for name, trial in {**required, **optional}.items():
        try:
            check = trial(name)
        except DlightExtError as error:
            check = Check(name, "absent" if name in optional else "problem", str(error))
        except Exception as error:
            check = Check(name, "problem", " ".join(f"{type(error).__name__}: {error}".split()))
        print(RESULT_MARK + json.dumps(asdict(check)), flush=True)


if __name__ == "__main__":
    main()
