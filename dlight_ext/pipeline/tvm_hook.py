"""Puts our rules and repairs into TVM's pipelines. TVM has no registry for them, so we wrap.

A wrapper steps aside when we are switched off, or its target has no rules. TVM and the rules are
imported late, because importing TVM calls `install`.
"""

import importlib
import logging
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from dlight_ext.options import is_enabled
from dlight_ext.pipeline import mlc_hook
from dlight_ext.pipeline.patches import Function, Patches, pass_around
from dlight_ext.pipeline.positions import OUR_PASS, STOCK_PASS, scheduling_position

# gpu_generic serves OpenCL with an Android host but no adreno key.
_BACKENDS = ("adreno", "cuda", "gpu_generic")
_KINDS = ("cuda", "opencl")

logger = logging.getLogger("dlight_ext")
_patches = Patches()
_host: ContextVar[Any] = ContextVar("host", default=None)


def install() -> None:
    from tvm import relax, runtime

    if _patches:
        return
    for name in _BACKENDS:
        backend = getattr(relax.backend, name)
        for owner in (backend, backend.pipeline):
            _wrap(owner, "legalize_passes", _with_rules, _has_rules)
    for owner in (relax, relax.pipeline):
        _wrap(owner, "get_pipeline", mlc_hook.with_rules, mlc_hook.is_mlc_llms)
    for name in ("_prefill_kernels", "tree_attn"):
        generators = importlib.import_module(f"tvm.relax.frontend.nn.llm.{name}")
        _wrap(generators, "_get_prefill_kernel_config", _with_fitting_tiles, _has_rules)
    _wrap(relax.transform, "RewriteDataflowReshape", _keeping_copies, _may_have_rules)
    _wrap(relax.transform, "StaticPlanBlockMemory", _with_our_scratch, _may_have_rules)
    _wrap(relax.transform, "AttachGlobalSymbol", _allowing_addresses, _may_have_rules)
    build = importlib.import_module("tvm.tirx.build")
    _wrap(build, "tir_to_runtime", _checking_launches, lambda _, kernels, host: bool(kernels))
    _wrap(build, "codegen_build", _generating_code, _has_rules_with_host)
    _wrap(runtime.Module, "export_library", _for_older_runtimes, _holds_kernels)


def uninstall() -> None:
    """Leave TVM as it is without us."""
    _patches.undo()


def _wrap(owner: Any, name: str, ours: Function, applies: Callable[..., bool]) -> None:
    """`ours` gets TVM's function, and then the arguments of each call to which it `applies`."""

    def wrapper(original: Function) -> Function:
        def call(*args: Any, **kwargs: Any) -> Any:
            if applies(*args, **kwargs) and is_enabled():
                return ours(original, *args, **kwargs)
            return original(*args, **kwargs)

        return call

    _patches.wrap(owner, name, wrapper)


def _has_rules(*args: Any, **kwargs: Any) -> bool:
    """Whether the target among these arguments has."""
    from tvm.target import Target

    found = [it for it in (*args, *kwargs.values()) if isinstance(it, Target)]
    if not found or found[0].kind.name == "llvm":  # This spares a CPU's build the import.
        return False
    from dlight_ext.rules.backends import backend_of

    return backend_of(found[0]) is not None


def _may_have_rules() -> bool:
    from tvm.target import Target

    target = Target.current(allow_none=True)
    return target is None or _has_rules(target)


def _has_rules_with_host(_: Any, target: Any) -> bool:
    """Only its host says that a target is Android. Our stand-ins have that in the context."""
    from tvm.target import Target

    if (host := _host.get()) is None or target.kind.name not in _KINDS:
        return False
    return _has_rules(target.with_host(host)) or _has_rules(Target.current(allow_none=True))


def _holds_kernels(library: Any, *_: Any, **__: Any) -> bool:
    return bool(library._collect_from_import_tree(lambda it: it.kind in _KINDS))


def _with_rules(original: Function, *args: Any, **kwargs: Any) -> list[Any]:
    from dlight_ext.pipeline.apply import (
        ApplyRules,
        FuseAttention,
        FuseLayers,
        FuseLinears,
        PrepareLayers,
    )
    from dlight_ext.pipeline.repairs.failing_rules import DeclinesOnFailure

    passes = list(original(*args, **kwargs))
    position = scheduling_position(passes)
    if position == len(passes):
        logger.warning("dlight_ext: this pipeline has no %s to run before", STOCK_PASS)
    elif passes[position].info.name != OUR_PASS:
        lists = [step.rules for step in passes if step.info.name == STOCK_PASS]
        for rules, index in [(it, index) for it in lists for index in range(len(it))][:-1]:
            rules[index] = DeclinesOnFailure(rules[index])
        first = [FuseAttention(), FuseLinears(), PrepareLayers()]
        passes = [*first, *passes[:position], FuseLayers(), ApplyRules(), *passes[position:]]
    return passes


def _with_fitting_tiles(*args: Any, **kwargs: Any) -> Any:
    from dlight_ext.pipeline.repairs.prefill_tiles import fitted_config

    return fitted_config(*args, **kwargs)


def _keeping_copies(original: Function) -> Any:
    from dlight_ext.pipeline.repairs.views import without_stale_views

    return pass_around(original(), lambda rewrite, mod: rewrite(without_stale_views(mod)))


def _with_our_scratch(original: Function) -> Any:
    from dlight_ext.pipeline.scratch import hoist_scratch

    return pass_around(original(), lambda plan, mod: plan(hoist_scratch(mod)))


def _allowing_addresses(original: Function) -> Any:
    from dlight_ext.pipeline.repairs.symbols import attach_symbols

    return pass_around(original(), attach_symbols)


def _checking_launches(original: Function, host_code: Any, kernels: Any, host: Any) -> Any:
    from dlight_ext.pipeline.repairs.launches import check_kernels

    check_kernels(kernels, host)
    token = _host.set(host)
    try:
        return original(host_code, kernels, host)
    finally:
        _host.reset(token)


def _generating_code(original: Function, mod: Any, target: Any) -> Any:
    from dlight_ext.pipeline.repairs.cuda_build import compiling_for
    from dlight_ext.pipeline.repairs.opencl_source import generate

    if target.kind.name == "opencl":
        return generate(original, mod, target)
    with compiling_for(target):
        return original(mod, target)


def _for_older_runtimes(*args: Any, **kwargs: Any) -> Any:
    from dlight_ext.pipeline.runtimes.export import export_portably

    return export_portably(*args, **kwargs)
