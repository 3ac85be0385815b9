"""Recognises a function that spells out: quantize each row, multiply in int8, and rescale."""

from dataclasses import dataclass, replace

from dlight_ext import tir
from dlight_ext.patterns.linear import FLOATS, Linear, describe_product
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.stages import Stage, inline_stages, read_blocks
from dlight_ext.tir import ir, tirx


@dataclass(frozen=True, eq=False)
class Quantizer:
    """`code` is the int8 that stands for `value`, in a row whose largest magnitude is `peak`."""

    value: tir.Var
    peak: tir.Var
    code: tir.Expr


def match_int8_linear(func: tirx.PrimFunc) -> tuple[Linear, Quantizer]:
    """The linear's activation is the one before quantizing, and its outputs may use the peak."""
    stages = inline_stages(func, read_blocks(func))
    reductions = [stage for stage in stages if stage.reduced]
    if [stage.combiner for stage in reductions] != [tirx.Max, tirx.Add]:
        raise Refusal("it is not a maximum followed by a sum")
    peaks, product = reductions
    term = product.value
    if not isinstance(term, tirx.Mul) or product.initial is not None:
        raise Refusal(f"block {product.name} does not sum a product from 0")
    if tir.dtype_of(term) != "int32":
        raise Refusal(f"block {product.name} does not sum in int32")
    factors = (_int8(term.a), _int8(term.b))
    linear = describe_product(func, stages, product, factors, ("int8", "int32"))
    activation, peak_load = _row_of(peaks, linear)
    value, peak = (tirx.Var(name, tir.dtype_of(activation)) for name in ("value", "peak"))

    def with_peak(expr: tir.Expr) -> tir.Expr:
        expr = tir.rewrite(expr, tir.Load, lambda it: peak if tir.same(it, peak_load) else it)
        if any(load.source.same_as(peaks.buffer) for load in tir.find(expr, tir.Load)):
            raise Refusal("it uses the largest magnitude of another row")
        return expr

    code = tir.rewrite(
        with_peak(linear.activation),
        type(activation),
        lambda it: value if tir.same(it, activation) else it,
    )
    if not set(tir.find(code, tir.Var)) <= {value, peak}:
        raise Refusal("its codes depend on more than a value and its row's largest magnitude")
    if tir.uses(with_peak(linear.weights.value), [peak]):
        raise Refusal("its weights depend on the activations")
    outputs = tuple(replace(output, value=with_peak(output.value)) for output in linear.outputs)
    return replace(linear, activation=activation, outputs=outputs), Quantizer(value, peak, code)


def _int8(factor: tir.Expr) -> tir.Expr:
    if not (isinstance(factor, tirx.Cast) and tir.dtype_of(factor.value) == "int8"):
        raise Refusal("its factors are not int8")
    return factor.value


def _row_of(peaks: Stage, linear: Linear) -> tuple[tir.Expr, tir.Load]:
    """What `peaks` takes the largest magnitude of, and its result, at the linear's row and k."""
    rows = [axis for axis in peaks.axes if axis.size != 1]
    own = [*rows, *(axis for axis in peaks.reduced if axis.size != 1)]
    wanted = [*linear.rows, linear.k]
    same_axes = len(rows) == len(linear.rows) and len(own) == len(wanted)
    if not same_axes or not all(
        tir.provably_equal(a.extent, b.extent) for a, b in zip(own, wanted, strict=True)
    ):
        raise Refusal(f"block {peaks.name} does not take a maximum over each row")
    magnitude = peaks.value
    is_magnitude = isinstance(magnitude, ir.Call) and tir.operator_name(magnitude) == "fabs"
    assert peaks.initial is not None
    if not is_magnitude or tir.dtype_of(magnitude) not in FLOATS or not peaks.initial.value <= 0:
        raise Refusal(f"block {peaks.name} does not find the largest magnitude")
    renamed = {a.var: b.var for a, b in zip(own, wanted, strict=True)}
    result = tir.load(peaks.buffer, *(axis.var for axis in peaks.axes))
    units = {axis.var: 0 for axis in peaks.axes if axis.size == 1}
    return tir.substitute(magnitude.args[0], renamed), tir.substitute(result, renamed | units)
