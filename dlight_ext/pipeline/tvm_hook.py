"""Puts our rules ahead of stock Dlight's in TVM's default pipelines.

TVM has no registry of rules: each backend's `legalize_passes` lists them inline, so that is what
gets wrapped. So does the memory planner, which every pipeline has, to give it our scratch, code
generation, for its speed, and the naming of functions, which fails on ours in a system library. TVM
is imported late, because importing it calls `install`.
"""

import importlib
import logging
from collections.abc import Sequence
from typing import Any

from dlight_ext.options import Options
from dlight_ext.pipeline.patches import Function, Patches

# gpu_generic serves OpenCL with an Android host but no adreno key.
_BACKENDS = ("adreno", "cuda", "gpu_generic")
_STOCK_PASS = "ApplyDefaultSchedule"
_OUR_PASS = "DlightExtApplyRules"

logger = logging.getLogger("dlight_ext")
_patches = Patches()


def install() -> None:
    from tvm import relax, runtime

    if _patches:
        return
    for name in _BACKENDS:
        backend = getattr(relax.backend, name)
        for owner in (backend, backend.pipeline):
            _patches.wrap(owner, "legalize_passes", _with_rules)
    for name in ("_prefill_kernels", "tree_attn"):
        generators = importlib.import_module(f"tvm.relax.frontend.nn.llm.{name}")
        _patches.wrap(generators, "_get_prefill_kernel_config", _with_fitting_tiles)
    _patches.wrap(importlib.import_module("tvm.tirx.build"), "tir_to_runtime", _checking_launches)
    _patches.wrap(relax.transform, "StaticPlanBlockMemory", _with_our_scratch)
    _patches.wrap(relax.transform, "AttachGlobalSymbol", _allowing_addresses)
    _patches.wrap(importlib.import_module("tvm.tirx.build"), "codegen_build", _generating_code)
    _patches.wrap(runtime.Module, "export_library", _for_older_runtimes)


def uninstall() -> None:
    _patches.undo()


def scheduling_position(passes: Sequence[Any]) -> int:
    """The number of passes that run before any function is scheduled."""
    names = [step.info.name for step in passes]
    return next((i for i, name in enumerate(names) if name in (_OUR_PASS, _STOCK_PASS)), len(names))


def _with_rules(original: Function) -> Function:
    def legalize_passes(*args: Any, **kwargs: Any) -> list[Any]:
        from dlight_ext.pipeline.apply import ApplyRules, FuseLinears

        passes = list(original(*args, **kwargs))
        position = scheduling_position(passes)
        if position == len(passes):
            logger.warning("dlight_ext: this pipeline has no %s to run before", _STOCK_PASS)
        elif passes[position].info.name != _OUR_PASS:
            _forgive_failures(passes)
            passes = [FuseLinears(), *passes[:position], ApplyRules(), *passes[position:]]
        return passes

    return legalize_passes


def _forgive_failures(passes: Sequence[Any]) -> None:
    """Of each stock rule that has another after it."""
    from dlight_ext.pipeline.stock_failures import DeclinesOnFailure

    lists = [step.rules for step in passes if step.info.name == _STOCK_PASS]
    places = [(rules, index) for rules in lists for index in range(len(rules))]
    for rules, index in places[:-1]:
        rules[index] = DeclinesOnFailure(rules[index])


def _with_fitting_tiles(original: Function) -> Function:
    def prefill_config(*args: Any, **kwargs: Any) -> Any:
        from dlight_ext.pipeline.repairs.prefill_tiles import fitted_config

        if Options.current().enabled:
            return fitted_config(original, *args, **kwargs)
        return original(*args, **kwargs)

    return prefill_config


def _checking_launches(original: Function) -> Function:
    def tir_to_runtime(host_code: Any, kernels: Any, host: Any) -> Any:
        if kernels and Options.current().enabled:
            from dlight_ext.pipeline.repairs.launches import check_kernels

            check_kernels(kernels, host)
        return original(host_code, kernels, host)

    return tir_to_runtime


def _with_our_scratch(original: Function) -> Function:
    def plan_memory() -> Any:
        from tvm.ir.transform import Sequential, module_pass

        @module_pass(opt_level=0, name="DlightExtHoistScratch")
        def hoist(mod: Any, _: Any) -> Any:
            from dlight_ext.pipeline.scratch import hoist_scratch

            return hoist_scratch(mod)

        return Sequential([hoist, original()], name="DlightExtPlanMemory")

    return plan_memory


def _allowing_addresses(original: Function) -> Function:
    def attach_global_symbol() -> Any:
        from tvm.ir.transform import module_pass

        @module_pass(opt_level=0, name="DlightExtAttachSymbols")
        def attach(mod: Any, _: Any) -> Any:
            from dlight_ext.pipeline.symbols import attach_symbols

            return attach_symbols(original(), mod)

        return attach

    return attach_global_symbol


def _generating_code(original: Function) -> Function:
    def codegen_build(mod: Any, target: Any) -> Any:
        from dlight_ext.pipeline.opencl_source import generate
        from dlight_ext.pipeline.repairs.cuda_build import compiling_for

        if target.kind.name not in ("cuda", "opencl") or not Options.current().enabled:
            return original(mod, target)
        if target.kind.name == "opencl":
            return generate(original, mod, target)
        with compiling_for(target):
            return original(mod, target)

    return codegen_build


def _for_older_runtimes(original: Function) -> Function:
    def export_library(library: Any, *args: Any, **kwargs: Any) -> Any:
        from dlight_ext.pipeline.runtimes.export import export_portably

        kernels = library._collect_from_import_tree(lambda it: it.kind in ("cuda", "opencl"))
        if kernels and Options.current().enabled:
            return export_portably(original, library, *args, **kwargs)
        return original(library, *args, **kwargs)

    return export_library
