"""The function that stands for an attention in the graph. It reads the tensors where they lie."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tvm import relax, te
from tvm.relax.utils import gen_call_tir_inputs

from dlight_ext import tir
from dlight_ext.patterns.dense_attention import LOWEST, mean, own_axis, weight
from dlight_ext.pipeline.attention.elements import Element, Tracer, converted
from dlight_ext.pipeline.attention.matching import FLOATS, Found
from dlight_ext.pipeline.attention.scores import PRODUCT, is_factor
from dlight_ext.tir import tirx

_row_max = te.comm_reducer(
    lambda a, b: tirx.max(a, b), lambda dtype: tirx.const(LOWEST, dtype), "max"
)


class Call(NamedTuple):
    func: tirx.PrimFunc
    arguments: Sequence[relax.Expr]
    types: Any


class _Source(NamedTuple):
    """An operand is `factor` times `element`."""

    element: Element
    factor: float


def attention_call(found: Found, dtype: str) -> Call | None:
    """None if the operands are not to be had in this type."""
    tracer, (*rows, column) = found.tracer, found.axes
    query = _source(tracer, found.query, found.token, found.d, dtype, may_scale=True)
    keyed = _source(tracer, found.keyed, found.key, found.d, dtype, may_scale=True)
    value = _source(tracer, found.value, found.key, column, dtype, may_scale=False)
    if not (query and keyed and value):
        return None
    batch = [it for it in rows if not it.same_as(found.token)]
    score = found.score.for_softmax(found.token, found.key, batch)
    parts = [tir.cast(tracer.read(it.element), "float32") for it in (query, keyed, value)]
    parts.append(_with_scaled_product(score, query.factor * keyed.factor))
    buffers = list(dict.fromkeys(it.source for it in tir.find(parts, tir.Load)))
    tensors = [
        next(it for it, own in tracer.buffers.items() if own.same_as(buffer)) for buffer in buffers
    ]
    variables = [*batch, found.token, found.key, found.d, column]
    extents = [tracer.extents[it] for it in variables]
    used = (it for it in tir.find([parts, extents], tir.Var) if not tirx.is_buffer_var(it))
    sizes = [it for it in dict.fromkeys(used) if it not in {PRODUCT, *variables}]

    def attention(placeholders: Sequence[te.Tensor], own_sizes: Sequence[tir.Var]) -> te.Tensor:
        renamed = dict(zip(sizes, own_sizes, strict=True))
        *row, keys, depth, columns = tir.substitute(extents, renamed)
        given = dict(zip(buffers, placeholders, strict=True))

        def part(number: int, at: Sequence[tir.Expr], values: dict[tir.Var, Any]) -> tir.Expr:
            values = {var: getattr(it, "var", it) for var, it in values.items()}
            values |= dict(zip(variables, at, strict=False)) | renamed
            read = tir.rewrite(parts[number], tir.Load, lambda it: given[it.source](*it.indices))
            return tir.substitute(read, values)

        def product(*at: tir.Var) -> tir.Expr:
            d = te.reduce_axis((0, depth), "d")
            return te.sum(part(0, at, {found.d: d}) * part(1, at, {found.d: d}), d)

        def greatest(*at: tir.Var) -> tir.Expr:
            key = te.reduce_axis((0, keys), "key")
            return _row_max(scores(*at, key), key)

        def row_sum(*at: tir.Var) -> tir.Expr:
            key = te.reduce_axis((0, keys), "key")
            return te.sum(weight(scores(*at, key), maxima(*at)), key)

        def total(*at: tir.Var) -> tir.Expr:
            key, own = te.reduce_axis((0, keys), "key"), at[:-1]
            value = part(2, own, {found.key: key, column: at[-1]})
            return te.sum(weight(scores(*own, key), maxima(*own)) * value, key)

        def output(*at: tir.Var) -> tir.Expr:
            place = dict(zip(found.axes, at, strict=True))
            own = [place[it] for it in (*batch, found.token)]
            return tir.cast(mean(totals(*own, at[-1]), sums(*own), found.cleared), dtype)

        products = te.compute([*row, keys], product, name="products")
        scores = te.compute(
            [*row, keys], lambda *at: part(3, at, {PRODUCT: products(*at)}), name="scores"
        )
        maxima = te.compute(row, greatest, name="row_max")
        sums = te.compute(row, row_sum, name="row_sum")
        totals = te.compute([*row, columns], total, name="totals")
        shape = tir.substitute([tracer.extents[it] for it in found.axes], renamed)
        return te.compute(shape, output, name="output")

    return Call(*gen_call_tir_inputs(attention, tensors, sizes))


def _with_scaled_product(score: tir.Expr, factor: float) -> tir.Expr:
    def merged(it: tirx.Mul) -> tir.Expr:
        is_twice = tir.same(it.a, scaled) and isinstance(it.b, tirx.FloatImm)
        return PRODUCT * tir.cast(factor * it.b.value, "float32") if is_twice else it

    scaled = PRODUCT * tir.cast(factor, "float32")
    return tir.rewrite(tir.substitute(score, {PRODUCT: scaled}), tirx.Mul, merged)


def _source(
    tracer: Tracer, element: Element, position: tir.Var, d: tir.Var, dtype: str, may_scale: bool
) -> _Source | None:
    """The earliest tensor that has the operand's rows, or else a copy that does."""

    def has_rows(it: Element) -> bool:
        axis = own_axis(it.at, d)
        is_whole = axis is not None and tir.same(it.shape[axis], tracer.extents[d])
        return is_whole and own_axis(it.at, position) is not None

    sources = [it for it in _earlier(tracer, element, may_scale) if has_rows(it.element)]
    usable = [it for it in sources if dtype in (it.element.dtype, "float32")]
    if not usable:
        return None
    element, factor = max(
        reversed(usable), key=lambda it: (it.element.dtype == dtype, it.element.at[-1].same_as(d))
    )
    if element.dtype == dtype and element.at[-1].same_as(d):
        return _Source(element, factor)
    at = list(element.at)
    if element.dtype == dtype:
        order = sorted(range(len(at)), key=lambda axis: at[axis].same_as(d))
        copy, at = relax.op.permute_dims(element.tensor, order), [at[axis] for axis in order]
    else:
        copy = relax.op.astype(element.tensor, dtype)
    return _Source(Element(relax.BlockBuilder().normalize(copy), at), factor)


def _earlier(tracer: Tracer, element: Element, may_scale: bool) -> Iterator[_Source]:
    """The operand, and what it was before each move, widening and constant factor."""
    factor = 1.0
    while True:
        yield _Source(element, factor)
        if (moved := tracer.before_move(element)) is not None:
            element = moved
            continue
        if (call := tracer.call(element, "astype", *["multiply", "divide"] * may_scale)) is None:
            return
        operands = tracer.operands(call, element)
        if tir.calls(call, "astype"):
            if operands[0].dtype not in FLOATS or element.dtype not in (
                operands[0].dtype,
                "float32",
            ):
                return
            element = operands[0]
            continue
        is_product = tir.calls(call, "multiply")
        for kept, other in (operands, operands[::-1])[: 1 + is_product]:
            number = converted(tracer.value(other), "float32")
            if is_factor(number):
                element, factor = kept, factor * (number.value if is_product else 1 / number.value)
                break
        else:
            return
