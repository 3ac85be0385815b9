"""Recognises attention by what each element is, whatever reshapes and casts lie between."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from tvm import relax

from dlight_ext import tir
from dlight_ext.patterns.dense_attention import Cleared, is_number, own_axis
from dlight_ext.pipeline.attention.elements import (
    Element,
    Tracer,
    converted,
    has_known_shapes,
    negated,
)
from dlight_ext.pipeline.attention.scores import BINARY, Score
from dlight_ext.pipeline.operands import Definitions, dtype_of
from dlight_ext.tir import tirx

FLOATS = ("float16", "bfloat16", "float32")
# Either operand of a step may lead to the product, so the search is bounded.
_MOST_VISITS = 64


@dataclass(frozen=True, eq=False)
class Found:
    """`result[axes]` is the mean of `value` over `key`, weighted by the softmax of `score`.

    The score is of the sum of `query * keyed` over `d`. The last of `axes` is the value's column.
    `products` is the graph's tensor of those sums, if it has one.
    """

    tracer: Tracer
    axes: Sequence[tir.Var]
    token: tir.Var
    key: tir.Var
    d: tir.Var
    query: Element
    keyed: Element
    value: Element
    score: Score
    cleared: Cleared = "none"
    products: relax.Expr | None = None


def find_attention(call: relax.Call, definitions: Definitions) -> Found | None:
    """Of which this call is the last step."""
    is_operator = tir.calls(call, "attention") or tir.calls(call, "attention_bias")
    if not (is_operator or tir.calls(call, "matmul")) or not has_known_shapes(call):
        return None
    if any(dtype_of(it) not in FLOATS for it in (call, *call.args)):
        return None
    if is_operator:
        return _of_operator(call, Tracer(definitions))
    return _Search(Tracer(definitions), call).run() if _is_of_matrices(call) else None


def _of_operator(call: relax.Call, tracer: Tracer) -> Found | None:
    queries, keys, values, *bias = call.args
    (_, tokens, heads, size), (_, length, kv_heads, _) = (
        it.ty.shape.values for it in (queries, keys)
    )
    group = tir.constant(tir.simplify(heads // kv_heads)) if not tir.same(heads, kv_heads) else 1
    if call.attrs.window_size is not None or not group or not tir.constant(size):
        return None
    axes = [tracer.axis("i", it) for it in call.ty.shape.values]
    (batch, token, head, column), key, d = axes, tracer.axis("key", length), tracer.axis("d", size)
    scale = int(size) ** -0.5 if call.attrs.scale is None else call.attrs.scale.value
    score = Score().scaled(scale)
    for tensor in bias:
        term = tracer.value(tracer.element(tensor, [batch, head, token, key]))
        score = score.combined("add", converted(term, "float32"), dtype_of(call))
    if call.attrs.causal_mask is not None:
        # As TVM defines them, also for more tokens than keys.
        offsets = {
            "TopLeft": 0,
            "BottomRight": tirx.max(tirx.max(length - tokens, tokens - length), 0),
        }
        if (offset := offsets.get(str(call.attrs.causal_mask))) is None:
            return None
        score = score.where(key <= token + offset, tir.cast(-math.inf, "float32"))
    query = tracer.element(queries, [batch, token, head, d])
    keyed = tracer.element(keys, [batch, key, head // group, d])
    value = tracer.element(values, [batch, key, head // group, column])
    return Found(tracer, axes, token, key, d, query, keyed, value, score)


class _Search:
    """From the product with the values, back to the product of the queries and the keys."""

    def __init__(self, tracer: Tracer, call: relax.Call) -> None:
        self._tracer, self._call, self._visits = tracer, call, 0
        self._axes = [tracer.axis("i", it) for it in call.ty.shape.values]
        self._token, self._key = (
            self._axes[-2],
            tracer.axis("key", call.args[0].ty.shape.values[-1]),
        )

    def run(self) -> Found | None:
        tracer, key = self._tracer, self._key
        weights, value = self._factors(self._call, self._axes, key)
        weights, cleared = self._without_guard(self._uncast(weights))
        if (scores := self._under_softmax(weights)) is None or not (score := self._score(scores)):
            return None
        parts = self._d, self._query, self._keyed, value, score, cleared, self._products
        return Found(tracer, self._axes, self._token, key, *parts)

    def _factors(
        self, matmul: relax.Call, at: Sequence[tir.Expr], k: tir.Var
    ) -> tuple[Element, Element]:
        (left, right), (*batch, row, column) = matmul.args, at
        return self._tracer.element(left, [*batch, row, k]), self._tracer.element(
            right, [*batch, k, column]
        )

    def _uncast(self, element: Element) -> Element:
        element = self._tracer.unmoved(element)
        cast = self._tracer.call(element, "astype")
        if cast is None or dtype_of(cast.args[0]) not in FLOATS:
            return element
        return self._uncast(self._tracer.operands(cast, element)[0])

    def _is_whole_row(self, element: Element, axis: int) -> bool:
        """Whether that axis of it is the keys, and all of them."""
        is_along = own_axis(element.at, self._key) == axis % len(element.at)
        return is_along and tir.provably_equal(element.shape[axis], self._tracer.extents[self._key])

    def _under_softmax(self, weights: Element) -> Element | None:
        softmax = self._tracer.call(weights, "nn.softmax")
        if softmax is None or not self._is_whole_row(weights, int(softmax.attrs.axis)):
            return None
        return self._tracer.unmoved(self._tracer.operands(softmax, weights)[0])

    def _without_guard(self, weights: Element) -> tuple[Element, Cleared]:
        """PyTorch clears the rows that are wholly masked, and its ONNX files clear every NaN."""
        tracer = self._tracer
        if (where := tracer.call(weights, "where")) is None:
            return weights, "none"
        condition, *sides = tracer.operands(where, weights)
        for clears_if, (zero, kept) in ((True, sides), (False, sides[::-1])):
            kept = self._uncast(kept)
            scores = self._under_softmax(kept)
            if scores is None or not is_number(tracer.value(zero), 0):
                continue
            test, holds = self._truth(condition, clears_if)
            if (isnan := tracer.call(test, "isnan")) is not None and holds:
                if self._uncast(tracer.operands(isnan, test)[0]).is_same(kept):
                    return kept, "nan"
            elif not holds and self._is_any_seen(test, scores):
                return kept, "masked"
        return weights, "none"

    def _truth(self, element: Element, holds: bool) -> tuple[Element, bool]:
        """What decides whether it is `holds`, and which value that must have."""
        element = self._tracer.unmoved(element)
        if (call := self._tracer.call(element, "logical_not", "astype")) is None:
            return element, holds
        (source,) = self._tracer.operands(call, element)
        if "bool" not in (element.dtype, source.dtype):
            return element, holds
        return self._truth(source, holds != tir.calls(call, "logical_not"))

    def _is_any_seen(self, test: Element, scores: Element) -> bool:
        """Whether it says that some score of the row is not minus infinity."""
        tracer, call = self._tracer, self._tracer.call(test, "max")
        if call is None or not call.attrs.keepdims or len(call.attrs.axis or ()) != 1:
            return False
        axis, at = int(call.attrs.axis[0]), list(test.at)
        at[axis] = self._key
        each = tracer.element(call.args[0], at)
        comparison, holds = self._truth(each, True)
        equal = tracer.call(comparison, "not_equal" if holds else "equal")
        if equal is None or not self._is_whole_row(each, axis):
            return False
        score, bound = tracer.operands(equal, comparison)
        return tracer.unmoved(score).is_same(scores) and is_number(tracer.value(bound), -math.inf)

    def _score(self, element: Element) -> Score | None:
        tracer, element = self._tracer, self._tracer.unmoved(element)
        call = tracer.call(element, "matmul", "astype", "tanh", "where", *BINARY)
        self._visits += 1
        if call is None or element.dtype not in FLOATS or self._visits > _MOST_VISITS:
            return None
        name = tir.operator_name(call)
        if name == "matmul":
            return Score() if self._is_product(call, element) else None
        *others, last = operands = tracer.operands(call, element)
        if not others:
            if (score := self._score(last)) is None:
                return None
            return (
                score.rounded(element.dtype) if name == "astype" else Score(tirx.tanh(score.whole))
            )
        for side in (0,) if name in ("subtract", "divide") else (0, 1):
            if (score := self._score(operands[side - 2])) is None:
                continue
            other = converted(tracer.value(operands[-1 - side]), "float32")
            if name != "where":
                return score.combined(name, other, element.dtype)
            condition = tracer.value(operands[0])
            return score.where(negated(condition) if side else condition, other)
        return None

    def _is_product(self, matmul: relax.Call, element: Element) -> bool:
        if not _is_of_matrices(matmul) or any(dtype_of(it) not in FLOATS for it in matmul.args):
            return False
        d = self._tracer.axis("d", matmul.args[0].ty.shape.values[-1])
        factors = self._factors(matmul, element.at, d)
        for query, keyed in (factors, factors[::-1]):
            if not (
                tir.uses(list(query.at), [self._key]) or tir.uses(list(keyed.at), [self._token])
            ):
                self._d, self._query, self._keyed, self._products = d, query, keyed, element.tensor
                return True
        return False


def _is_of_matrices(matmul: relax.Call) -> bool:
    return all(it.ty.ndim > 1 for it in matmul.args)
