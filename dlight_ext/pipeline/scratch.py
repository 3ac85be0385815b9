"""Turns a function's scratch into parameters, which Relax then plans like any other tensor.

Otherwise each call takes scratch from a pool and gives it back, and a CUDA graph goes on using it.
"""

from collections.abc import Mapping

import tvm
from tvm import relax
from tvm.ir import GlobalVar
from tvm.relax.expr_functor import PyExprMutator, mutator

from dlight_ext import tir
from dlight_ext.gpu.function import HAS_OUR_SCRATCH
from dlight_ext.tir import tirx

_ALLOCATE = "relax.builtin.alloc_tensor"
_ARITHMETIC = (tirx.Add, tirx.Sub, tirx.Mul, tirx.Div, tirx.FloorDiv, tirx.Min, tirx.Max)


def hoist_scratch(mod: tvm.IRModule, everyones: bool = False) -> tvm.IRModule:
    """For a module after CallTIRRewrite. With `everyones`, stock's too, as MLC-LLM does."""
    callers = [it.body for it in mod.functions.values() if isinstance(it, relax.Function)]
    # Not the KV cache's functions, which it is handed and calls itself, outside any CUDA graph.
    called = {call.op for call in tir.find_in_graph(callers, relax.Call)}
    chosen = {
        name: func
        for name, func in mod.functions_items()
        if name in called
        and isinstance(func, tirx.PrimFunc)
        and (everyones or HAS_OUR_SCRATCH in func.attrs)
        and scratch_of(func)
    }
    if not chosen:
        return mod
    functions = _rewritten(mod, chosen, set())
    bodies = [it.body for it in functions.values() if not isinstance(it, relax.ExternFunc)]
    kept = set(tir.find_in_graph(bodies, GlobalVar)) & set(chosen)
    kept |= {name for name, func in chosen.items() if "global_symbol" in func.attrs}
    if kept:
        functions = _rewritten(mod, chosen, kept)
    return tvm.IRModule(functions, mod.attrs, mod.global_infos)


def _rewritten(
    mod: tvm.IRModule, chosen: Mapping[GlobalVar, tirx.PrimFunc], kept: set[GlobalVar]
) -> dict[GlobalVar, tvm.ir.BaseFunc]:
    """Functions in `kept` also stay as they are, for callers that cannot give them scratch."""
    functions = {
        name: it for name, it in mod.functions_items() if name in kept or name not in chosen
    }
    renamed = {}
    for name, func in chosen.items():
        widened = with_scratch_as_parameters(func)
        # A GlobalVar carries its function's type, so this takes a new one.
        hint = f"{name.name_hint}_with_scratch" if name in kept else name.name_hint
        renamed[name] = relax.BlockBuilder().add_func(widened, hint)
        functions[renamed[name]] = widened
    hoister = _Hoister(chosen, renamed)
    return {
        name: hoister.visit_expr(func) if isinstance(func, relax.Function) else func
        for name, func in functions.items()
    }


@mutator
class _Hoister(PyExprMutator):
    def __init__(
        self, chosen: Mapping[GlobalVar, tirx.PrimFunc], renamed: Mapping[GlobalVar, GlobalVar]
    ) -> None:
        super().__init__()
        self._chosen, self._renamed = chosen, renamed

    def visit_call_(self, call: relax.Call) -> relax.Expr:
        call = self.visit_expr_post_order(call)
        if call.op not in self._chosen:
            return call
        func = self._chosen[call.op]
        sizes, scratch = _sizes_in_caller(func, call), scratch_of(func)
        if not set(tir.find([it.shape for it in scratch], tir.Var)) <= set(sizes):
            return call
        tensors = []
        for buffer in scratch:
            shape = list(map(_in_int64, tir.substitute(list(buffer.shape), sizes)))
            allocation = relax.op.builtin.alloc_tensor(
                relax.ShapeExpr(shape), str(buffer.dtype), self._device_of(call)
            )
            tensors.append(self.builder_.emit(allocation, "scratch"))
        # MLC-LLM narrows a function's scalars, and not those of its calls.
        arguments = [
            it if tirx.is_buffer_var(param) else tir.cast(it, tir.dtype_of(param))
            for param, it in zip(func.params, call.args, strict=True)
        ]
        return relax.Call(self._renamed[call.op], [*arguments, *tensors])

    def _device_of(self, call: relax.Call) -> relax.Expr | int:
        """That of the call's outputs."""
        for argument in call.args:
            value = self.lookup_binding(argument) if isinstance(argument, relax.Var) else None
            if isinstance(value, relax.Call) and value.op == tvm.ir.Op.get(_ALLOCATE):
                return value.args[2]
        return 0


def _in_int64(size: tir.Expr) -> tir.Expr:
    """TVM's plan would take the end of int32 for a symbolic size's bound, and allocate that."""
    if isinstance(size, tirx.Cast) and tir.is_integer(size.value):
        return _in_int64(size.value)
    if isinstance(size, _ARITHMETIC):
        return type(size)(_in_int64(size.a), _in_int64(size.b))
    if isinstance(size, tirx.Select):
        return tirx.Select(size.condition, _in_int64(size.true_value), _in_int64(size.false_value))
    return tir.cast(size, "int64")


def _sizes_in_caller(func: tirx.PrimFunc, call: relax.Call) -> dict[tir.Var, tir.Expr]:
    sizes = {}
    for param, argument in zip(func.params, call.args, strict=True):
        if not tirx.is_buffer_var(param):
            sizes[param] = argument
        elif isinstance(shape := getattr(argument.ty, "shape", None), relax.ShapeExpr):
            pairs = zip(param.shape, shape.values, strict=True)
            sizes |= {formal: actual for formal, actual in pairs if isinstance(formal, tir.Var)}
    return sizes


def scratch_of(func: tirx.PrimFunc) -> list[tir.Buffer]:
    if not isinstance(func.body, tir.Realize):
        return []
    return [buffer for buffer in func.body.block.alloc_buffers if buffer.scope() == "global"]


def with_scratch_as_parameters(func: tirx.PrimFunc) -> tirx.PrimFunc:
    root = func.body.block
    kept = [buffer for buffer in root.alloc_buffers if buffer.scope() != "global"]
    block = tir.Block(
        [], [], [], root.name_hint, root.body, None, kept, root.match_buffers, root.annotations
    )
    body = tir.Realize([], True, block)
    widened = tirx.PrimFunc(
        [*func.params, *scratch_of(func)], body, func.ret_type, attrs=func.attrs
    )
    return widened.without_attr("global_symbol")
