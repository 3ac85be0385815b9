"""A pass that makes a Relax VM program call the kernels, exchanging tensors through DLPack."""

import hashlib
from typing import Any

import numpy as np
import tvm
import tvm_ffi
from tvm import ir, relax
from tvm.relax.expr_functor import PyExprMutator, mutator

from dlight_ext import tir
from dlight_ext.errors import require
from dlight_ext.options import Options
from dlight_ext.patterns import Refusal
from dlight_ext.tir import tirx
from dlight_ext.tpu import selection
from dlight_ext.tpu.bridge import to_jax
from dlight_ext.tpu.settings import Settings


@tvm.transform.module_pass(opt_level=0, name="dlight_ext.CallThroughJax")
class CallThroughJax:
    """Replace each `call_tir` of a matched linear with a call into JAX. Takes `to_jax`'s options.

    The VM runs on the CPU, in this process: the calls go to functions that the pass registers.
    """

    def __init__(
        self, interpret: Any = None, lowering: str = "auto", *, target: str = "tpu", **options: Any
    ) -> None:
        require("jax", "tpu")
        self._settings = Settings(lowering=lowering, options=Options.current(**options))
        self._arguments = {"interpret": interpret, "lowering": lowering, "target": target}
        self._arguments |= vars(self._settings.options)

    def transform_module(self, mod: tvm.IRModule, context: Any) -> tvm.IRModule:
        functions = dict(mod.functions_items())
        symbols = {
            name.name_hint: self._register(name.name_hint, func)
            for name, func in functions.items()
            if isinstance(func, tirx.PrimFunc) and self._takes(func)
        }
        rewriter, mod = _Rewriter(mod, symbols), mod.clone()
        for name, func in functions.items():
            if isinstance(func, relax.Function):
                mod[name] = rewriter.visit_expr(func)
        return relax.transform.DeadCodeElimination()(mod)

    def _takes(self, func: tirx.PrimFunc) -> bool:
        try:
            selection.match(func, self._settings)
        except Refusal:
            return False
        return self._settings.options.enabled

    def _register(self, name: str, func: tirx.PrimFunc) -> str:
        import jax

        function = to_jax(func.with_attr("global_symbol", name), **self._arguments)
        count = function.input_count

        def call(*arguments: Any) -> None:
            device = jax.devices()[0]
            inputs = [
                jax.device_put(_borrowed(it), device) if isinstance(it, tvm_ffi.Tensor) else it
                for it in arguments[:count]
            ]
            results = jax.tree.leaves(function(*inputs))
            # This also waits for JAX, after which the VM may reuse the inputs' memory.
            for output, result in zip(arguments[count:], results, strict=True):
                tvm.runtime.from_dlpack(output).copyfrom(np.asarray(result))

        identity = repr((tir.hash_of(func), self._arguments)).encode()
        symbol = f"dlight_ext.tpu.{name}.{hashlib.sha256(identity).hexdigest()[:16]}"
        tvm_ffi.register_global_func(symbol, call, override=True)
        return symbol


def _borrowed(tensor: tvm_ffi.Tensor) -> Any:
    import jax

    from dlight_ext.tpu.function import check_width, translating

    with translating("a kernel"):
        check_width("an input", str(tensor.dtype))
    return jax.dlpack.from_dlpack(tensor)


@mutator
class _Rewriter(PyExprMutator):
    def __init__(self, mod: tvm.IRModule, symbols: dict[str, str]) -> None:
        super().__init__(mod)
        self._symbols = symbols

    def visit_call_(self, call: relax.Call) -> relax.Expr:
        call = self.visit_expr_post_order(call)
        if call.op != ir.Op.get("relax.call_tir") or call.args[0].name_hint not in self._symbols:
            return call
        types = list(call.ty.fields) if isinstance(call.ty, ir.TupleType) else call.ty
        return relax.call_dps_packed(self._symbols[call.args[0].name_hint], call.args[1], types)
