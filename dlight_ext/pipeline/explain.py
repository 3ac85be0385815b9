"""The decisions that a compile makes, without generating code."""

from typing import Any

from tvm import IRModule, relax
from tvm.relax.pipeline import legalize_passes, library_dispatch_passes
from tvm.target import Target

from dlight_ext.decision import Decision
from dlight_ext.options import configure
from dlight_ext.pipeline import positions
from dlight_ext.pipeline.apply import ApplyRules
from dlight_ext.pipeline.decisions import recorded_decisions
from dlight_ext.pipeline.explain_tpu import explain_tpu
from dlight_ext.targets import names_tpu, parse_target
from dlight_ext.tir import tirx


def explain(
    mod: IRModule | tirx.PrimFunc, target: str | dict[str, Any] | Target, **options: Any
) -> list[Decision]:
    """Run the real pass on a copy of `mod`, and return its decision for each PrimFunc.

    Relax operators are first lowered and fused as the target's default pipeline would.
    """
    mod = IRModule({"main": mod}) if isinstance(mod, tirx.PrimFunc) else mod.clone()
    if names_tpu(target):
        return explain_tpu(mod, str(target), **options)
    target = parse_target(target)
    with target, configure(**options), recorded_decisions() as decisions:
        if _has_operators(mod):
            passes = [*library_dispatch_passes(target), *legalize_passes(target)]
            for step in passes[: positions.scheduling_position(passes)]:
                mod = step(mod)
        ApplyRules()(mod)
    return decisions


def _has_operators(mod: IRModule) -> bool:
    return any(isinstance(func, relax.Function) for func in mod.functions.values())
