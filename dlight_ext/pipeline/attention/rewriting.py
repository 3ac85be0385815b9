"""Replaces each attention of a graph by one call, if the rules build its function."""

import logging
from collections import defaultdict
from collections.abc import Iterator

from tvm import IRModule, relax
from tvm.relax.expr_functor import PyExprMutator, mutator

from dlight_ext import tir
from dlight_ext.errors import InputError, first_line
from dlight_ext.options import Options
from dlight_ext.pipeline.attention.function import attention_call
from dlight_ext.pipeline.attention.matching import Found, find_attention
from dlight_ext.pipeline.constants import constants_of, is_constant
from dlight_ext.pipeline.fusion import ALONE
from dlight_ext.pipeline.in_place import in_place_calls
from dlight_ext.pipeline.operands import call_of, dtype_of
from dlight_ext.rules.backends import backend_of
from dlight_ext.rules.catalog import compile_function
from dlight_ext.tir import Target, tirx

logger = logging.getLogger("dlight_ext")

_SIGNS = ("softmax", "attention", "attention_bias")
_MOVES = ("reshape", "permute_dims", "expand_dims", "squeeze")


def fuse_attention(mod: IRModule, options: Options) -> IRModule:
    if (target := Target.current(allow_none=True)) is None:
        raise InputError("FuseAttention has no target: run the pass in `with target:`")
    return mod if backend_of(target) is None else _Rewriter(mod, target, options).run()


@mutator
class _Rewriter(PyExprMutator):
    def __init__(self, mod: IRModule, target: Target, options: Options) -> None:
        super().__init__(mod)
        self._mod, self._target, self._options = mod, target, options
        self._writes = in_place_calls(mod)
        self._definitions: dict[relax.Var, relax.Expr] = {}
        self._users: dict[relax.Expr, list[relax.Binding]] = defaultdict(list)
        self._verdicts: dict[str, bool] = {}

    def run(self) -> IRModule:
        for name, func in self._mod.functions_items():
            if not isinstance(func, relax.Function) or {"Primitive", "Codegen"} & set(
                func.attrs.keys()
            ):
                continue
            if any(
                tir.calls(call, it) for call in tir.find_in_graph(func, relax.Call) for it in _SIGNS
            ):
                self._constants = constants_of(func)
                if not (rewritten := self.visit_expr(func)).same_as(func):
                    self.builder_.update_func(name, relax.analysis.remove_all_unused(rewritten))
        return self.builder_.get() if any(self._verdicts.values()) else self._mod

    def visit_dataflow_block_(self, block: relax.DataflowBlock) -> relax.BindingBlock:
        """Only here are operators pure, and only within one block is each variable in scope."""
        for binding in block.bindings:
            for var in relax.analysis.free_vars(binding.value):
                self._users[var].append(binding)
        self.builder_._begin_dataflow_block()
        for binding in block.bindings:
            if isinstance(binding.value, relax.Function):  # It cannot see the block's variables.
                self._definitions = {}
            self.visit_binding(binding)
            if binding.value in self._writes:  # What was read before it may now be gone.
                self._definitions = {}
            elif isinstance(binding, relax.VarBinding):
                self._definitions[binding.var] = binding.value
        self._definitions = {}
        return self.builder_._end_block()

    def visit_var_binding_(self, binding: relax.VarBinding) -> None:
        try:
            fused = self._fused(binding) if isinstance(binding.value, relax.Call) else None
        except Exception as error:
            if self._options.strict:
                raise
            message = "dlight_ext left an attention to stock (%s); %s shows where"
            logger.warning(message, first_line(error), "DLIGHT_EXT_STRICT=1")
            fused = None
        if fused is None:
            return super().visit_var_binding_(binding)
        self.builder_.emit_normalized(
            relax.VarBinding(binding.var, self.builder_.normalize(self.visit_expr(fused)))
        )

    def _fused(self, binding: relax.VarBinding) -> relax.Expr | None:
        found = find_attention(binding.value, self._definitions)
        if found is None or self._has_weights(found):
            return None
        if (scores := self._made_from(found.products, binding)) is None:
            return None
        for dtype in self._types(binding.var):
            if (call := attention_call(found, dtype)) is None:
                continue
            if scores.intersection(tir.find(list(call.arguments), tir.Var)):
                return None
            func = call.func.with_attr("op_pattern", ALONE)
            if self._is_ours(func):
                name = self.builder_.add_func(func, "attention")
                result = relax.call_tir(name, list(call.arguments), call.types)
                own = dtype_of(binding.var)
                return result if dtype == own else relax.op.astype(result, own)
        return None

    def _has_weights(self, found: Found) -> bool:
        """A softmax between two linears is not attention, and their weights may be quantized."""
        tensors = (found.tracer.unmoved(it).tensor for it in (found.keyed, found.value))
        return any(
            is_constant(it, self._constants)
            or call_of(it, self._definitions, "dequantize") is not None
            for it in tensors
        )

    def _made_from(
        self, products: relax.Expr | None, last: relax.VarBinding
    ) -> set[relax.Var] | None:
        """The tensors between the two matmuls, or None if anything else needs one of them."""
        found, pending = set(), [] if products is None else [products]
        while pending:
            if not isinstance(var := pending.pop(), relax.DataflowVar):
                return None
            found.add(var)
            for user in self._users[var]:
                if user.value in self._writes or not isinstance(user, relax.VarBinding):
                    return None
                if not user.same_as(last) and user.var not in found:
                    pending.append(user.var)
        return found

    def _types(self, result: relax.Var) -> Iterator[str]:
        """PyTorch widens 16-bit operands, and rounds the result back. We need do neither."""
        var = result
        while isinstance(var, relax.DataflowVar) and len(users := self._users[var]) == 1:
            var, use = users[0].var, users[0].value
            if tir.calls(use, "astype") and dtype_of(result) == "float32":
                yield from {dtype_of(var)} & {"float16", "bfloat16"}
            if not any(tir.calls(use, it) for it in _MOVES):
                break
        yield dtype_of(result)

    def _is_ours(self, func: tirx.PrimFunc) -> bool:
        if (key := tir.hash_of(func)) not in self._verdicts:
            compiled = compile_function(func, self._target, self._options, "an attention")
            self._verdicts[key] = compiled.plan is not None
        return self._verdicts[key]
