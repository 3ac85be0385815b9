"""Applies the repairs that a scheduled module needs before it is shipped or run."""

from dlight_ext.pipeline.repairs import attention_merge, cumsum, sliding_window
from dlight_ext.pipeline.runtimes import kv_cache
from dlight_ext.tir import IRModule, tirx


def repair_module(mod: IRModule) -> IRModule:
    """A second call changes nothing."""
    mod = mod.clone()
    for var, func in mod.functions_items():
        if isinstance(func, tirx.PrimFunc):
            for repair in (attention_merge.repair, cumsum.repair):
                func = repair(var.name_hint, func)
            mod[var] = func
    return kv_cache.with_five_sizes(sliding_window.repair(mod))
