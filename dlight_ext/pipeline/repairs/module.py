"""Applies the repairs that a scheduled module needs before it is shipped or run."""

from dlight_ext.pipeline.repairs import attention_merge, cumsum, launches, sliding_window
from dlight_ext.pipeline.runtimes import kv_cache
from dlight_ext.tir import IRModule, Target, tirx


def repair_module(mod: IRModule, target: Target | None) -> IRModule:
    """A second call changes nothing."""
    mod = mod.clone()
    for var, func in mod.functions_items():
        if isinstance(func, tirx.PrimFunc):
            for repair in (attention_merge.repair, cumsum.repair):
                func = repair(var.name_hint, func)
            if (own := func.attrs.get("target") or target) is not None:
                func = launches.with_fewer_threads(func, own)
            mod[var] = func
    return kv_cache.with_five_sizes(sliding_window.repair(mod))
