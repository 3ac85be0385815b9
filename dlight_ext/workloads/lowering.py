"""A Relax module's way to VM code, in two halves with scheduling between them, as in MLC-LLM."""

import tvm
import tvm_ffi
from tvm import relax, s_tir, tirx
from tvm.relax.expr_functor import PyExprMutator, mutator
from tvm.target import Target


def fuse(mod: tvm.IRModule, target: Target) -> tvm.IRModule:
    """Turn operators into the unscheduled functions that Dlight sees."""
    passes = [
        tirx.transform.BindTarget(target),
        relax.transform.LegalizeOps(),
        relax.transform.AnnotateTIROpPattern(),
        relax.transform.FuseOps(),
        relax.transform.FuseTIR(),
        relax.transform.DeadCodeElimination(),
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
        relax.transform.StaticPlanBlockMemory(),
        relax.transform.LowerAllocTensor(),
        relax.transform.KillAfterLastUse(),
        relax.transform.LowerRuntimeBuiltin(),
        relax.transform.VMShapeLower(),
        relax.transform.AttachGlobalSymbol(),
    ]
    with target:
        return tvm.transform.Sequential(passes)(narrow_indices(hoist_scratch(mod), target))


def narrow_indices(mod: tvm.IRModule, target: Target) -> tvm.IRModule:
    """Index in 32 bits, as MLC-LLM does on every target but CUDA."""
    return mod if target.kind.name == "cuda" else tirx.transform.ForceNarrowIndexToInt32()(mod)


def hoist_scratch(mod: tvm.IRModule) -> tvm.IRModule:
    """Make root-level global scratch an extra output of its function.

    The memory plan then reuses it, where the function would allocate it on every call.
    """
    hoister = _Hoister(mod)
    functions = {
        name: hoister.visit_expr(func) if isinstance(func, relax.Function) else func
        for name, func in mod.functions_items()
    }
    for old_name, (new_name, func) in hoister.rewritten.items():
        del functions[old_name]
        functions[new_name] = func
    return tvm.IRModule(functions, mod.attrs)


@mutator
class _Hoister(PyExprMutator):
    def __init__(self, mod: tvm.IRModule) -> None:
        super().__init__()
        self._original = mod
        self.rewritten: dict[tvm.ir.GlobalVar, tuple[tvm.ir.GlobalVar, tirx.PrimFunc]] = {}

    def visit_call_(self, call: relax.Call) -> relax.Expr:
        call = self.visit_expr_post_order(call)
        if call.op != tvm.ir.Op.get("relax.call_tir") or not isinstance(call.ty, relax.TensorType):
            return call
        name, inputs = call.args[0], list(call.args[1].fields)
        func = self._original[name]
        scratch = _scratch(func)
        if not scratch or len(func.params) != len(inputs) + 1:
            return call
        if name not in self.rewritten:
            # A GlobalVar carries its function's type, so this takes a new one of the same name.
            widened = _with_scratch_as_outputs(func, scratch)
            self.rewritten[name] = (relax.BlockBuilder().add_func(widened, name.name_hint), widened)
        sizes = {
            formal: actual
            for buffer, ty in zip(func.params, [*(i.ty for i in inputs), call.ty], strict=True)
            for formal, actual in zip(buffer.shape, ty.shape.values, strict=True)
            if isinstance(formal, tirx.Var)
        }
        types = [
            relax.TensorType([_in_caller(size, sizes) for size in buffer.shape], buffer.dtype)
            for buffer in scratch
        ]
        outputs = self.builder_.emit(
            relax.call_tir(self.rewritten[name][0], inputs, [call.ty, *types])
        )
        return relax.TupleGetItem(outputs, 0)


def _scratch(func: tirx.PrimFunc) -> list[tirx.Buffer]:
    if not isinstance(func.body, s_tir.SBlockRealize):
        return []
    return [buffer for buffer in func.body.block.alloc_buffers if buffer.scope() == "global"]


def _with_scratch_as_outputs(func: tirx.PrimFunc, scratch: list[tirx.Buffer]) -> tirx.PrimFunc:
    root = func.body.block
    kept = [buffer for buffer in root.alloc_buffers if buffer.scope() != "global"]
    block = s_tir.SBlock(
        [], [], [], root.name_hint, root.body, None, kept, root.match_buffers, root.annotations
    )
    body = s_tir.SBlockRealize([], True, block)
    return tirx.PrimFunc([*func.params, *scratch], body, func.ret_type, attrs=func.attrs)


def _in_caller(size: tirx.Expr, sizes: dict[tirx.Var, tirx.Expr]) -> tirx.Expr:
    """A size in the callee's variables, rewritten in the caller's."""

    def replace(var: tirx.Var) -> tirx.Expr:
        return sizes[var].astype(var.ty)

    return tvm_ffi.structural_map(size, (tirx.Var, replace)).astype("int64")
