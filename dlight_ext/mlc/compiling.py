"""MLC-LLM's `compile`, in whole or in part. Call these in a `Worker`, which has imported it."""

import copy
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import tvm
from tvm.ir.transform import Pass, PassContext, module_pass

from dlight_ext.decision import Decision
from dlight_ext.errors import InputError, SetupError
from dlight_ext.mlc.adaptations.messages import check_format
from dlight_ext.mlc.adaptations.model_folders import run_no_code_of_models
from dlight_ext.mlc.platforms import platform_of
from dlight_ext.mlc.stored_conversion import Conversion
from dlight_ext.options import Options, configure, is_enabled
from dlight_ext.pipeline import positions
from dlight_ext.pipeline.decisions import recorded_decisions
from dlight_ext.pipeline.scheduling import switched_off
from dlight_ext.tir.script import quick_parsing
from dlight_ext.workloads import STORED
from dlight_ext.workloads.model_files import ModelFiles
from dlight_ext.workloads.stored import open_stored

Until = Literal["offer", "rules", "lowered", "library"]


@dataclass(frozen=True)
class Job:
    """A model's config with its `quantization`, a target as TVM's JSON, and our options."""

    config: dict[str, Any]
    target: str
    options: Options


@dataclass
class Trace:
    """Our decisions, and the module before our pass, after it, and at later stages."""

    before: tvm.IRModule | None = None
    after: tvm.IRModule | None = None
    hoisted: tvm.IRModule | None = None  # Scratch has become parameters.
    planned: tvm.IRModule | None = None  # Tensors have been given storage.
    lowered: tvm.IRModule | None = None
    decisions: tuple[Decision, ...] = ()
    pass_config: dict[str, Any] = field(default_factory=dict)


class _Finished(Exception):
    """Leaves MLC-LLM's `compile`, which would go on to report on a library."""


def offered_module(job: Job) -> tvm.IRModule:
    """The model as it reaches the rules. Where those are switched off, no layer is fused."""
    options = replace(job.options, enabled=True, fusion=job.options.enabled and job.options.fusion)
    return run(replace(job, options=options), "offer", Trace()).before


def settings_of(config: dict[str, Any], files: ModelFiles) -> dict[str, Any]:
    """What `gen_config` would make of a Hugging Face config with a `quantization`."""
    model, _ = _model_and_format(config)
    names = {key: config[key] for key in ("model_type", "quantization")}
    if config["quantization"] != STORED:
        return model.config.from_dict(copy.deepcopy(config)).asdict() | names
    conversion = Conversion(model, config, open_stored(files))
    return conversion.config.asdict() | names | conversion.settings


def lower(job: Job) -> tuple[tvm.IRModule, dict[str, Any], list[Decision]]:
    """The lowered module, the pass config to generate its code under, and our decisions."""
    trace = run(job, "lowered", Trace())
    return trace.lowered, trace.pass_config, list(trace.decisions)


@quick_parsing()
def run(job: Job, until: Until, trace: Trace) -> Trace:
    """Fill `trace`, which keeps the stages before a failure. A library is discarded."""
    from mlc_llm.interface import compile as mlc
    from mlc_llm.support.auto_target import detect_target_and_host

    model, quantization = _model_and_format(job.config)
    target, export = detect_target_and_host(job.target)

    def build(mod: tvm.IRModule, args: Any, pipeline: Pass) -> None:
        traced = _traced(pipeline, trace, until)
        if until == "library":
            return export(mod, args, traced)
        trace.pass_config, trace.lowered = dict(PassContext.current().config), traced(mod)
        raise _Finished

    with configure(**asdict(job.options)), TemporaryDirectory() as folder, suppress(_Finished):
        mlc.compile(
            config=copy.deepcopy(job.config),
            quantization=quantization,
            model_type=model,
            target=target,
            opt=mlc.OptimizationFlags.from_str("O2"),  # its default
            build_func=build,
            system_lib_prefix=platform_of(target).prefix,
            output=Path(folder) / platform_of(target).library,
            overrides=mlc.ModelConfigOverride(),
        )
    return trace


def _model_and_format(config: dict[str, Any]) -> tuple[Any, Any]:
    from mlc_llm.model import MODELS
    from mlc_llm.quantization import QUANTIZATION

    run_no_code_of_models()
    model = _look_up(config, "model_type", MODELS)
    quantization = _look_up(config, "quantization", QUANTIZATION)
    check_format(model, quantization)
    return model, quantization


def _look_up(config: dict[str, Any], key: str, known: dict[str, Any]) -> Any:
    name = config.get(key)
    if not isinstance(name, str) or name not in known:
        raise InputError(f"MLC-LLM knows no {key} {name!r}: it has {', '.join(sorted(known))}")
    return known[name]


def _traced(pipeline: Pass, trace: Trace, until: Until) -> Pass:
    @tvm.instrument.pass_instrument
    class Watcher:
        def should_run(self, mod: tvm.IRModule, info: Any) -> bool:
            # Clones, because Dlight's passes update a module in place.
            if info.name in (positions.OUR_PASS, positions.LOW_BATCH_PASS) and trace.before is None:
                trace.before = mod.clone()
            if info.name == positions.LOW_BATCH_PASS and trace.after is None:
                trace.after = mod.clone()
            return {"offer": trace.before, "rules": trace.after}.get(until) is None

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
        if not is_enabled():  # Then the pipeline lacks our pass, which says so of each function.
            trace.decisions = tuple(switched_off(trace.before))
        return mod

    return traced
