"""Prepares the graph of one of MLC-LLM's float8 models for CUDA's rules."""

from functools import partial

from dlight_ext import tir
from dlight_ext.options import Options
from dlight_ext.patterns.weights import FLOAT8S
from dlight_ext.pipeline.float8_casts import with_casts_out_of_epilogues, with_saturating_casts
from dlight_ext.pipeline.float8_experts import folded_experts
from dlight_ext.pipeline.library_calls import own_block_scaled_product
from dlight_ext.pipeline.replacing import with_replaced_calls
from dlight_ext.rules.backends import backend_of
from dlight_ext.tir import IRModule, Target, relax


def prepare_float8(mod: IRModule, options: Options) -> IRModule:
    """For the current target. Other models stay as they are."""
    target = Target.current(allow_none=True)
    if target is None or target.kind.name != "cuda" or (backend := backend_of(target)) is None:
        return mod
    graphs = (it for it in mod.functions.values() if isinstance(it, relax.Function))
    tensors = tir.find([it.ty for graph in graphs for it in graph.params], relax.TensorType)
    if not any(str(it.dtype) in FLOAT8S for it in tensors):
        return mod
    mod = with_replaced_calls(mod, own_block_scaled_product, target, options)
    mod = with_replaced_calls(mod, partial(folded_experts, mod), target, options)
    mod = with_casts_out_of_epilogues(mod)
    return mod if backend.has_float8(target) else with_saturating_casts(mod)
