"""A Relax module's way to VM code, in two halves with scheduling between them, as in MLC-LLM."""

import tvm
from tvm import relax
from tvm.ir.transform import module_pass
from tvm.target import Target

from dlight_ext.pipeline.apply import FuseLayers
from dlight_ext.pipeline.repairs.module import repair_module
from dlight_ext.pipeline.scratch import hoist_scratch
from dlight_ext.rules.backends import backend_of
from dlight_ext.tir import tirx


def fuse(mod: tvm.IRModule, target: Target) -> tvm.IRModule:
    """Turn operators into the unscheduled functions that Dlight sees."""
    passes = [
        tirx.transform.BindTarget(target),
        relax.transform.LegalizeOps(),
        relax.transform.AnnotateTIROpPattern(),
        relax.transform.FuseOps(),
        relax.transform.FuseTIR(),
        relax.transform.DeadCodeElimination(),
        FuseLayers(),
    ]
    with target:
        return tvm.transform.Sequential(passes)(mod)


def tir_functions(mod: tvm.IRModule) -> tvm.IRModule:
    functions = mod.functions_items()
    return tvm.IRModule({name: f for name, f in functions if isinstance(f, tirx.PrimFunc)})


def lower(mod: tvm.IRModule, target: Target) -> tvm.IRModule:
    """Plan the memory of a scheduled module, scratch included, and lower it for the VM."""
    passes = [
        relax.transform.RewriteDataflowReshape(),
        relax.transform.ToNonDataflow(),
        relax.transform.RemovePurityChecking(),
        relax.transform.CallTIRRewrite(),
        module_pass(
            lambda mod, _: narrow_indices(hoist_scratch(mod, everyones=True), target), 0, "Hoist"
        ),
        relax.transform.StaticPlanBlockMemory(),
        relax.transform.LowerAllocTensor(),
        relax.transform.KillAfterLastUse(),
        relax.transform.LowerRuntimeBuiltin(),
        relax.transform.VMShapeLower(),
        relax.transform.AttachGlobalSymbol(),
    ]
    with target:
        return tvm.transform.Sequential(passes)(repair_module(mod, target))


def index_bits(target: Target) -> int:
    """MLC-LLM narrows indices on every target but CUDA."""
    backend = backend_of(target)
    return 32 if backend is None or backend.indexes_in_32_bits else 64


def narrow_indices(mod: tvm.IRModule, target: Target) -> tvm.IRModule:
    return mod if index_bits(target) == 64 else tirx.transform.ForceNarrowIndexToInt32()(mod)
