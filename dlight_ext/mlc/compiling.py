"""MLC-LLM's `compile`, in whole or in part. Call these in a `Worker`, which has imported it."""

import copy
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import tvm
from tvm.ir.transform import Pass, PassContext, module_pass

from dlight_ext.errors import InputError, SetupError
from dlight_ext.mlc.model_folders import run_no_code_of_models
from dlight_ext.options import Options, configure
from dlight_ext.pipeline import mlc_hook
from dlight_ext.pipeline.apply import Decision, recorded_decisions


@dataclass(frozen=True)
class Job:
    """A model's config with its `quantization`, a target as TVM's JSON, and our options."""

    config: dict[str, Any]
    target: str
    options: Options


@dataclass
class Trace:
    """Our decisions, and the module before our pass, after it, and at two later stages."""

    before: tvm.IRModule | None = None
    after: tvm.IRModule | None = None
    hoisted: tvm.IRModule | None = None  # Scratch has become parameters.
    planned: tvm.IRModule | None = None  # Tensors have been given storage.
    decisions: tuple[Decision, ...] = ()


class _Finished(Exception):
    """Leaves MLC-LLM's `compile`, which would go on to report on a library."""


def decide(job: Job, trace: Trace) -> None:
    """Run the pipeline as far as our rules."""
    _run_pipeline(job, trace, stop_after_rules=True)


def lower(job: Job, trace: Trace) -> tuple[tvm.IRModule, dict[str, Any]]:
    """Run the whole pipeline. Return the module, and the pass config to generate its code under."""
    return _run_pipeline(job, trace, stop_after_rules=False)


def build(job: Job, trace: Trace) -> None:
    """Go all the way to a library, and discard it."""
    _compile(job, lambda mod, args, pipeline, export: export(mod, args, _traced(pipeline, trace)))


def _run_pipeline(job: Job, trace: Trace, stop_after_rules: bool) -> tuple[tvm.IRModule, dict]:
    results = []

    def run(mod: tvm.IRModule, _: Any, pipeline: Pass, __: Any) -> None:
        config = dict(PassContext.current().config)
        results.append((_traced(pipeline, trace, stop_after_rules)(mod), config))
        raise _Finished

    with suppress(_Finished):
        _compile(job, run)
    return results[0]


def _compile(job: Job, build_with: Callable[..., None]) -> None:
    from mlc_llm.interface import compile as mlc
    from mlc_llm.model import MODELS
    from mlc_llm.quantization import QUANTIZATION
    from mlc_llm.support.auto_target import detect_target_and_host

    run_no_code_of_models()
    model = _look_up(job.config, "model_type", MODELS)
    quantization = _look_up(job.config, "quantization", QUANTIZATION)
    if quantization.kind not in model.quantize:
        raise InputError(f"MLC-LLM has no {quantization.name} version of {model.name}")
    target, export = detect_target_and_host(job.target)
    # As they are shipped. A static library also needs no cross linker.
    prefix, library = ("", "model.so") if target.kind.name == "cuda" else ("model_", "model.tar")
    with configure(**asdict(job.options)), tempfile.TemporaryDirectory() as folder:
        mlc.compile(
            config=copy.deepcopy(job.config),
            quantization=quantization,
            model_type=model,
            target=target,
            opt=mlc.OptimizationFlags.from_str("O2"),  # its default
            build_func=lambda mod, args, pipeline: build_with(mod, args, pipeline, export),
            system_lib_prefix=prefix,
            output=Path(folder) / library,
            overrides=mlc.ModelConfigOverride(),
        )


def _look_up(config: dict[str, Any], key: str, known: dict[str, Any]) -> Any:
    name = config.get(key)
    if not isinstance(name, str) or name not in known:
        raise InputError(f"MLC-LLM knows no {key} {name!r}: it has {', '.join(sorted(known))}")
    return known[name]


def _traced(pipeline: Pass, trace: Trace, stop_after_rules: bool = False) -> Pass:
    @tvm.instrument.pass_instrument
    class Watcher:
        def should_run(self, mod: tvm.IRModule, info: Any) -> bool:
            # Clones, because Dlight's passes update a module in place.
            if info.name == mlc_hook.OUR_PASS and trace.before is None:
                trace.before = mod.clone()
            elif info.name == mlc_hook.LOW_BATCH_PASS and trace.after is None:
                trace.after = mod.clone()
            return not (stop_after_rules and trace.after is not None)

        def run_after_pass(self, mod: tvm.IRModule, info: Any) -> None:
            if info.name == "LiftTIRGlobalBufferAlloc":
                trace.hoisted = mod.clone()
            elif info.name == "StaticPlanBlockMemory":
                trace.planned = mod.clone()

    @module_pass(opt_level=0)
    def traced(mod: tvm.IRModule, context: PassContext) -> tvm.IRModule:
        watching = PassContext(config=dict(context.config), instruments=[Watcher()])
        with watching, recorded_decisions() as decisions:
            try:
                mod = pipeline(mod)
            finally:
                trace.decisions = tuple(decisions)
        if trace.after is None:
            raise SetupError("this MLC-LLM has no place for the rules: use its commit 79d603f0")
        return mod

    return traced
