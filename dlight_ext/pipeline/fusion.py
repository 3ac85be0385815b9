"""Joins each matmul with the operators that decode its weights, as importers leave them apart.

TVM would fold those into a constant of full width, or write the whole matrix out on every call.
"""

import logging

from tvm import IRModule, relax, te
from tvm.relax.expr_functor import PyExprMutator, mutator
from tvm.relax.utils import gen_call_tir_inputs

from dlight_ext import tir
from dlight_ext.errors import InputError, first_line
from dlight_ext.options import Options
from dlight_ext.patterns import Refusal, match_linear
from dlight_ext.patterns.linear import BYTES
from dlight_ext.pipeline.operands import Operand, call_of, dtype_of, is_all_zero, shape_of
from dlight_ext.rules.backend import backend_of
from dlight_ext.rules.base import plan_for
from dlight_ext.tir import Target, tirx

logger = logging.getLogger("dlight_ext")

# TVM's kOutEWiseFusable, with which its own fusion adds the epilogue.
_TAKES_AN_EPILOGUE = {"op_pattern": 4}


def fuse_linears(mod: IRModule, options: Options) -> IRModule:
    """A matmul that our rules would not then take stays as it is."""
    if (target := Target.current(allow_none=True)) is None:
        raise InputError("FuseLinears has no target: run the pass in `with target:`")
    if backend_of(target) is None:
        return mod
    fuser, changed = _Fuser(mod, target, options), False
    for name, func in mod.functions_items():
        if isinstance(func, relax.Function) and not {"Primitive", "Codegen"} & set(
            func.attrs.keys()
        ):
            fused = fuser.visit_expr(func)
            if not fused.same_as(func):
                fuser.builder_.update_func(name, relax.analysis.remove_all_unused(fused))
                changed = True
    return fuser.builder_.get() if changed else mod


@mutator
class _Fuser(PyExprMutator):
    def __init__(self, mod: IRModule, target: Target, options: Options) -> None:
        super().__init__(mod)
        self._target, self._options = target, options
        self._definitions: dict[relax.Var, relax.Expr] = {}
        self._verdicts: dict[str, bool] = {}

    def visit_dataflow_block_(self, block: relax.DataflowBlock) -> relax.BindingBlock:
        """Only here are operators pure, and only within one block is each variable in scope."""
        bindings = (it for it in block.bindings if isinstance(it, relax.VarBinding))
        self._definitions = {binding.var: binding.value for binding in bindings}
        block = super().visit_dataflow_block_(block)
        self._definitions = {}
        return block

    def visit_call_(self, call: relax.Call) -> relax.Expr:
        fused = None
        try:
            if tir.calls(call, "matmul") and _is_linear(call):
                fused = self._fused(call)
        except Exception as error:
            if self._options.strict:
                raise
            message = "dlight_ext left a matmul apart from its weights (%s); %s shows where"
            logger.warning(message, first_line(error), "DLIGHT_EXT_STRICT=1")
        return self.visit_expr_post_order(call if fused is None else fused)

    def _fused(self, call: relax.Call) -> relax.Expr | None:
        x, matrix = call.args
        if dtype_of(call) == "int32" and dtype_of(x) == "int32":
            fused = self._of_bytes(x, matrix)
            if fused is None or x.ty.ndim > 1:
                return fused
            # A vector's result would gain the axis that the zero points have.
            return relax.op.reshape(fused, call.ty.shape)
        for arithmetic in (True, False):
            operand = Operand(matrix, self._definitions, arithmetic)
            if operand.arguments[0].same_as(matrix):
                return None
            if (fused := self._linear(x, operand, matrix, dtype_of(call))) is not None:
                return fused
        return None

    def _of_bytes(self, x: relax.Expr, matrix: relax.Expr) -> relax.Expr | None:
        """(a - p)(b - q) is ab - p * sum(b - q) - sum(a) * q, of which only ab is a matmul."""
        left, right = self._widened(x, -1), self._widened(matrix, -2)
        if left is None or right is None:
            return None
        (a, p), (b, q), op = left, right, relax.op
        result = self._linear(a, Operand(b, self._definitions, False), b, "int32")
        if result is not None and p is not None:
            result = op.subtract(result, op.multiply(p, op.sum(matrix, -2, keepdims=True)))
        if result is not None and q is not None:
            totals = op.sum(op.astype(a, "int32"), -1, keepdims=True)
            result = op.subtract(result, op.multiply(totals, q))
        return result

    def _widened(self, value: relax.Expr, k: int) -> tuple[relax.Expr, relax.Expr | None] | None:
        """Its bytes, and its zero point if it has one, which must not vary along axis `k`."""
        zero, shape = None, shape_of(value)
        if (difference := call_of(value, self._definitions, "subtract")) is not None:
            value, zero = difference.args
            sizes = shape_of(zero)
            if sizes is None or shape is None or len(shape) < 2:
                return None
            if len(sizes) >= -k and tir.constant(sizes[k]) != 1:
                return None
            zero = None if is_all_zero(zero, self._definitions) else zero
        cast = call_of(value, self._definitions, "astype")
        if cast is None or not tir.same(shape_of(cast.args[0]), shape):
            return None
        return (cast.args[0], zero) if dtype_of(cast.args[0]) in BYTES else None

    def _linear(
        self, x: relax.Expr, operand: Operand, matrix: relax.Expr, dtype: str
    ) -> relax.Expr | None:
        if operand.is_batched:
            return None
        depth, columns = matrix.ty.shape.values[-2], matrix.ty.shape.values[-1]

        def linear(x: te.Tensor, *stored: te.Tensor) -> te.Tensor:
            k = te.reduce_axis((0, depth), "k")

            def dot(*at: tir.Var) -> tir.Expr:
                weight = operand.at(stored, k.var, at[-1])
                return te.sum(x(*at[:-1], k).astype(dtype) * weight.astype(dtype), k)

            return te.compute([*x.shape[:-1], columns], dot, name="matmul")

        arguments = [self.builder_.normalize(it) for it in (x, *operand.arguments)]
        func, inputs, types = gen_call_tir_inputs(
            linear, *arguments, primfunc_attrs=_TAKES_AN_EPILOGUE
        )
        key = tir.hash_of(func)
        if key not in self._verdicts:
            self._verdicts[key] = _is_worth_fusing(func) and bool(
                plan_for(func, self._target, self._options)
            )
        if not self._verdicts[key]:
            return None
        return relax.call_tir(self.builder_.add_func(func, "linear"), inputs, types)


def _is_linear(call: relax.Call) -> bool:
    """Whether its matrix has a fixed size, and its result the left operand's rows."""
    x, matrix, result = map(shape_of, (*call.args, call))
    if not (x and matrix and result) or len(matrix) < 2:
        return False
    return all(map(tir.constant, matrix[-2:])) and tir.same(x[:-1], result[:-1])


def _is_worth_fusing(func: tirx.PrimFunc) -> bool:
    """Other arithmetic, such as the sum of two matrices, is better done once."""
    try:
        weights = match_linear(func).weights
    except Refusal:
        return False
    stored = sum(source.bits_per_weight for source in weights.sources)
    return isinstance(weights.value, tir.Load) or stored < tir.bits_of(weights.dtype)
