"""Folds the dequantizing of a stack of float8 experts into their matmul.

Without CUTLASS, MLC-LLM's `e4m3_e4m3_f16` writes every expert out in float16 on each call.
"""

from tvm import IRModule, relax, te
from tvm.relax.utils import gen_call_tir_inputs

from dlight_ext import tir
from dlight_ext.patterns import Refusal, match_experts
from dlight_ext.patterns.experts import in_loop_over_experts
from dlight_ext.patterns.weights import FLOAT8S
from dlight_ext.pipeline.operands import dtype_of, shape_of
from dlight_ext.pipeline.replacing import Lookup, Replacement
from dlight_ext.tir import tirx
from dlight_ext.tir.upstream_experts import ExpertsForm

# The attribute that marks a function of `float8_experts`.
PER_TENSOR = "dlight_ext.per_tensor"


def float8_experts(form: ExpertsForm, code_dtype: str, has_scale: bool) -> tirx.PrimFunc:
    """Parameters: the rows, the stack of codes, any one scale, the experts' starts, the output."""
    count, n, depth, one = (tir.cast(it, "int64") for it in (form.experts, form.n, form.k, 1))
    m, expert = tirx.Var("m", "int64"), tirx.Var("expert", "int64")
    x = te.placeholder([m, depth], form.dtype, "x")
    w = te.placeholder([count, n, depth], code_dtype, "w")
    scales = [te.placeholder([one], "float32", "scale")] * has_scale
    starts = te.placeholder([count + 1], form.index_dtype, "starts")
    k = te.reduce_axis((tir.cast(0, "int64"), depth), "k")

    def dot(row: tir.Var, column: tir.Var) -> tir.Expr:
        weight = w(expert, column, k).astype(form.dtype)
        weight = weight * scales[0](0).astype(form.dtype) if scales else weight
        return te.sum(x(row, k) * weight, k)

    func = te.create_prim_func([x, w, *scales, starts, te.compute([m, n], dot, "y")])
    return in_loop_over_experts(func, expert).with_attr(PER_TENSOR, True)


def folded_experts(mod: IRModule, call: relax.Call, lookup: Lookup) -> Replacement | None:
    """For a call of MLC-LLM's unquantized experts, on a stack that was just dequantized."""
    if not tir.calls(call, "call_tir") or len(call.args[1].fields) != 3:
        return None
    x, stack, starts = call.args[1].fields
    source = lookup(stack) if isinstance(stack, relax.Var) else None
    if source is None or not _dequantizes(mod, source):
        return None
    try:
        form = match_experts(mod[call.args[0]]).form
    except Refusal:
        return None
    if form is None:
        return None
    codes, *scales = source.args[1].fields
    func = float8_experts(form, str(dtype_of(codes)), bool(scales))
    return Replacement("float8_group_matmul", func, [x, codes, *scales, starts])


def _dequantizes(mod: IRModule, call: relax.Expr) -> bool:
    """Whether it only widens float8 codes, and multiplies them by any one scale."""
    if not tir.calls(call, "call_tir") or not isinstance(call.ty, relax.TensorType):
        return False
    inputs, dtype = list(call.args[1].fields), str(dtype_of(call))
    if len(inputs) not in (1, 2) or dtype_of(inputs[0]) not in FLOAT8S:
        return False
    for scale in inputs[1:]:
        if (dtype_of(scale), *map(tir.constant, shape_of(scale) or ())) != ("float32", 1):
            return False

    def widened(codes: te.Tensor, scale: te.Tensor | None = None) -> te.Tensor:
        return codes.astype(dtype) if scale is None else codes.astype(dtype) * scale.astype(dtype)

    both = gen_call_tir_inputs(widened, *inputs)[0], mod[call.args[0]]
    return tir.same(*(tirx.PrimFunc(it.params, it.body) for it in both))
