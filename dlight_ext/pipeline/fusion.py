"""Joins each matmul with the operators that decode its weights, as importers leave them apart.

TVM would fold those into a constant of full width, or write the whole matrix out on every call.
"""

import itertools
from collections import Counter
from collections.abc import Iterable
from typing import Any

from tvm import IRModule, relax, te
from tvm.relax.expr_functor import PyExprMutator, mutator
from tvm.relax.utils import gen_call_tir_inputs

from dlight_ext import tir
from dlight_ext.errors import InputError
from dlight_ext.options import Options
from dlight_ext.patterns import Refusal, match_linear
from dlight_ext.patterns.linear import BYTES
from dlight_ext.pipeline.constants import constants_of, is_constant, with_constant_calls_folded
from dlight_ext.pipeline.in_place import in_place_calls, with_fences
from dlight_ext.pipeline.operands import Operand, call_of, dtype_of, is_all_zero, shape_of
from dlight_ext.pipeline.rehearsal import Rehearsal, linear_plan, marked, warn_or_raise
from dlight_ext.rules.backends import backend_of
from dlight_ext.tir import Target, tirx

# TVM's kOutEWiseFusable, with which its own fusion adds the epilogue, and its kOpaque.
_WITH_EPILOGUE, ALONE = 4, 8


def fuse_linears(mod: IRModule, options: Options) -> IRModule:
    """A matmul that our rules would not then build stays as it is."""
    if (target := Target.current(allow_none=True)) is None:
        raise InputError("FuseLinears has no target: run the pass in `with target:`")
    if backend_of(target) is None:
        return mod
    # How many ways to fuse each matmul have failed. One that gives up its epilogue may hand it to
    # another, so the rehearsal is repeated until none fails.
    rehearsal, failures = Rehearsal(target, options), Counter[int]()
    while True:
        trial = _Fuser(mod, target, options, failures, is_rehearsal=True)
        fused = trial.run()
        if not trial.has_fused:
            return fused
        if not (failed := rehearsal.failures(fused)):
            return _Fuser(mod, target, options, failures, is_rehearsal=False).run()
        failures.update(failed)


@mutator
class _Fuser(PyExprMutator):
    """A matmul's site is its number, in the order of the visit."""

    def __init__(
        self,
        mod: IRModule,
        target: Target,
        options: Options,
        failures: Counter[int],
        is_rehearsal: bool,
    ) -> None:
        super().__init__(mod)
        self._mod, self._target, self._options = mod, target, options
        self._failures, self._is_rehearsal = failures, is_rehearsal
        self._writes = in_place_calls(mod)
        self._definitions: dict[relax.Var, relax.Expr] = {}
        self._constants: set[relax.Var] = set()
        self._verdicts: dict[tuple[str, bool], bool] = {}
        self._site, self.has_fused = 0, False

    def run(self) -> IRModule:
        changed = False
        for name, func in self._mod.functions_items():
            if isinstance(func, relax.Function) and not {"Primitive", "Codegen"} & set(
                func.attrs.keys()
            ):
                self._constants = constants_of(func)
                fused = self.visit_expr(func)
                if not fused.same_as(func):
                    self.builder_.update_func(name, relax.analysis.remove_all_unused(fused))
                    changed = True
        return with_constant_calls_folded(
            with_fences(self.builder_.get() if changed else self._mod)
        )

    def visit_dataflow_block_(self, block: relax.DataflowBlock) -> relax.BindingBlock:
        """Only here are operators pure, and only within one block is each variable in scope."""
        self.builder_._begin_dataflow_block()
        for binding in block.bindings:
            self.visit_binding(binding)
            if binding.value in self._writes:  # What was read before it may now be gone.
                self._definitions = {}
            elif isinstance(binding, relax.VarBinding):
                self._definitions[binding.var] = binding.value
        self._definitions = {}
        return self.builder_._end_block()

    def visit_call_(self, call: relax.Call) -> relax.Expr:
        fused = None
        try:
            if tir.calls(call, "matmul") and _is_linear(call):
                fused = self._fused(call)
        except Exception as error:
            warn_or_raise(error, self._options)
        return self.visit_expr_post_order(call if fused is None else fused)

    def _fused(self, call: relax.Call) -> relax.Expr | None:
        x, matrix = call.args
        self._site += 1
        if dtype_of(call) == "int32" and dtype_of(x) == "int32":
            fused = self._of_bytes(x, matrix)
            if fused is None or x.ty.ndim > 1:
                return fused
            # A vector's result would gain the axis that the zero points have.
            return relax.op.reshape(fused, call.ty.shape)
        operands = (Operand(matrix, self._definitions, it, self._mod) for it in (True, False))
        inside = (it for it in operands if not it.arguments[0].same_as(matrix))
        return self._linear(x, inside, matrix, dtype_of(call))

    def _of_bytes(self, x: relax.Expr, matrix: relax.Expr) -> relax.Expr | None:
        """(a - p)(b - q) is ab - p * sum(b - q) - sum(a) * q, of which only ab is a matmul."""
        left, right = self._widened(x, -1), self._widened(matrix, -2)
        if left is None or right is None:
            return None
        (a, p), (b, q), op = left, right, relax.op
        result = self._linear(a, [Operand(b, self._definitions, False, self._mod)], b, "int32")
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
        is_widening = dtype_of(cast.args[0]) in BYTES and dtype_of(value) == "int32"
        return (cast.args[0], zero) if is_widening else None

    def _linear(
        self, x: relax.Expr, operands: Iterable[Operand], matrix: relax.Expr, dtype: str
    ) -> relax.Expr | None:
        """The first way to fuse it that has not failed. Each operand is tried alone as well."""
        if is_constant(relax.Tuple([x, matrix]), self._constants):
            return None  # TVM computes it when compiling.
        name, mark = marked(self._site) if self._is_rehearsal else ("matmul", {})
        made = (self._function(x, it, matrix, dtype, name) for it in operands if not it.is_batched)
        ways = (
            (func.with_attr({"op_pattern": pattern, **mark}), inputs, types)
            for func, inputs, types in made
            if self._may_be_ours(func, is_constant(matrix, self._constants))
            for pattern in (_WITH_EPILOGUE, ALONE)
        )
        for func, inputs, types in itertools.islice(ways, self._failures[self._site], None):
            self.has_fused = True
            return relax.call_tir(self.builder_.add_func(func, "linear"), inputs, types)
        return None

    def _function(
        self, x: relax.Expr, operand: Operand, matrix: relax.Expr, dtype: str, name: str
    ) -> tuple[tirx.PrimFunc, Any, Any]:
        """With the arguments and the result's type for a call of it."""
        depth, columns = matrix.ty.shape.values[-2], matrix.ty.shape.values[-1]

        def linear(x: te.Tensor, *stored: te.Tensor) -> te.Tensor:
            k = te.reduce_axis((0, depth), "k")

            def dot(*at: tir.Var) -> tir.Expr:
                weight = operand.at(stored, k.var, at[-1])
                return te.sum(x(*at[:-1], k).astype(dtype) * weight.astype(dtype), k)

            return te.compute([*x.shape[:-1], columns], dot, name=name)

        return gen_call_tir_inputs(linear, *map(self.builder_.normalize, (x, *operand.arguments)))

    def _may_be_ours(self, func: tirx.PrimFunc, is_foldable: bool) -> bool:
        """A quick look, which spares most rehearsals that would fail."""
        if (key := (tir.hash_of(func), is_foldable)) not in self._verdicts:
            self._verdicts[key] = _is_worth_fusing(func, is_foldable) and bool(
                linear_plan(func, self._target, self._options)
            )
        return self._verdicts[key]


def _is_linear(call: relax.Call) -> bool:
    """Whether its matrix has a fixed size, and its result the left operand's rows."""
    x, matrix, result = map(shape_of, (*call.args, call))
    if not (x and matrix and result) or len(matrix) < 2:
        return False
    return all(map(tir.constant, matrix[-2:])) and tir.same(x[:-1], result[:-1])


def _is_worth_fusing(func: tirx.PrimFunc, is_foldable: bool) -> bool:
    """Other arithmetic, such as the sum of two matrices, is better done once.

    So is a decoding that has no bit operations, if TVM can do it when compiling.
    """
    try:
        weights = match_linear(func).weights
    except Refusal:
        return False
    unconverted = weights.value.value if isinstance(weights.value, tirx.Cast) else weights.value
    if is_foldable and weights.format is None and not isinstance(unconverted, tir.Load):
        return False
    stored = sum(source.bits_per_weight for source in weights.sources)
    return isinstance(weights.value, tir.Load) or stored < tir.bits_of(weights.dtype)
