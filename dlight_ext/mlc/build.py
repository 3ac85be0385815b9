"""MLC-LLM's own compile of a model folder. MLC-LLM runs in a child process."""

import functools
import hashlib
from pathlib import Path
from typing import Any

import tvm
from tvm.target import Target

from dlight_ext.devices import Device
from dlight_ext.mlc import compiling
from dlight_ext.mlc.command import run_command_line
from dlight_ext.mlc.source import find_package
from dlight_ext.mlc.worker import Worker
from dlight_ext.model_config import read_config
from dlight_ext.options import Options
from dlight_ext.pipeline.apply import Decision
from dlight_ext.workloads.lowering import tir_functions

CONFIG = "mlc-chat-config.json"


def compile_library(
    folder: Path, target: Target, device: Device, path: Path, /, **options: Any
) -> list[Decision]:
    """Schedule the model for `target`, write a library that `device` loads, and say how."""
    job = _job(folder, target, options)
    with Worker() as worker:
        lowered, pass_config, decisions = worker.call(_lower, job)
    with tvm.transform.PassContext(config=pass_config):
        device.export(tvm.ir.load_json(lowered), target, path)
    return decisions


def explain_folder(folder: Path, target: Target, **options: Any) -> list[Decision]:
    """What the rules decide in MLC-LLM's pipeline. Only the folder's config is read."""
    job = _job(folder, target, options)
    with Worker() as worker:
        return worker.call(_decide, job)


def offered_functions(folder: Path, target: Target) -> tvm.IRModule:
    """The TIR functions that reach the rules in MLC-LLM's pipeline."""
    job = _job(folder, target, {"enabled": False})
    with Worker() as worker:
        return tvm.ir.load_json(worker.call(_offer, job))


def convert(source: Path, quantization: str, output: Path) -> None:
    """Write MLC-LLM's config and weights for a Hugging Face folder, on the CPU."""
    shared = [str(source), f"--quantization={quantization}", f"--output={output}"]
    for step in (["gen_config", "--conv-template=LM"], ["convert_weight", "--device=cpu"]):
        with Worker() as worker:
            worker.call(run_command_line, [*step, *shared], [])


def source_key() -> str:
    """A digest of MLC-LLM's Python, for the keys of cached libraries."""
    return _digest(find_package())


@functools.cache
def _digest(package: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(package.rglob("*.py")):
        digest.update(path.relative_to(package).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()


def _job(folder: Path, target: Target, options: dict[str, Any]) -> compiling.Job:
    config = read_config(Path(folder) / CONFIG)
    return compiling.Job(config, str(target), Options.current(**options))


def _lower(job: compiling.Job) -> tuple[str, dict[str, Any], list[Decision]]:
    trace = compiling.Trace()
    mod, pass_config = compiling.lower(job, trace)
    return tvm.ir.save_json(mod), pass_config, list(trace.decisions)


def _decide(job: compiling.Job) -> list[Decision]:
    trace = compiling.Trace()
    compiling.decide(job, trace)
    return list(trace.decisions)


def _offer(job: compiling.Job) -> str:
    trace = compiling.Trace()
    compiling.decide(job, trace)
    return tvm.ir.save_json(tir_functions(trace.before))
