"""What `PrepareLayers` and `FuseLayers` do, for the current target."""

from tvm import IRModule

from dlight_ext import targets
from dlight_ext.options import Options
from dlight_ext.pipeline.layers.heads import find_head_norms
from dlight_ext.pipeline.layers.linears import LinearJoiner
from dlight_ext.pipeline.layers.residuals import find_residuals
from dlight_ext.pipeline.layers.rewriting import rewritten
from dlight_ext.rules import tuned
from dlight_ext.rules.backends import backend_of
from dlight_ext.tir import Target


def prepare_layers(mod: IRModule, options: Options) -> IRModule:
    if _target() is None:
        return mod
    return rewritten(rewritten(mod, find_head_norms, options), find_residuals, options)


def fuse_layers(mod: IRModule, options: Options) -> IRModule:
    if (target := _target()) is None:
        return mod
    tuned.load(options)  # A damaged file is the user's error, and stops the build.
    return rewritten(mod, LinearJoiner(mod, target, options), options)


def _target() -> Target | None:
    """If it has rules."""
    target = Target.current(allow_none=True)
    target = target and targets.with_context_host(target)
    return target if target is not None and backend_of(target) is not None else None
