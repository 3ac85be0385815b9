"""A score as one float32 expression of a query's product with a key."""

import math
import operator
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dlight_ext import tir
from dlight_ext.patterns.dense_attention import causal_offset, is_number, masked
from dlight_ext.pipeline.attention.elements import chosen, negated
from dlight_ext.tir import tirx

PRODUCT = tirx.Var("product", "float32")
_OPERATORS = {"add": operator.add, "subtract": operator.sub, "maximum": tirx.max}
_OPERATORS |= {"multiply": operator.mul, "divide": operator.truediv}
BINARY = tuple(_OPERATORS)
# Below this, a score has met a mask. A narrow type then rounds the product away, which decides
# what a wholly masked row gives. Any other rounding only loses accuracy.
_MASKED_BELOW = -1000.0
# No score that a model gives outweighs a mask of float16's lowest number, or of less.
_HIDES_FROM = -65504.0


@dataclass(frozen=True, eq=False)
class Score:
    """`value` where all of `visible` hold, and otherwise minus infinity.

    If its last step is its only mask, and a very low number, `if_hidden` has minus infinity there.
    """

    value: tir.Expr = PRODUCT
    visible: tuple[tir.Expr, ...] = ()
    if_hidden: "Score | None" = None

    @property
    def whole(self) -> tir.Expr:
        return masked(self.value, self.visible)

    def scaled(self, factor: float) -> "Score":
        if factor <= 0 and self.visible:
            return Score(self.whole).scaled(factor)
        value = self.value
        if isinstance(value, tirx.Mul) and isinstance(value.b, tirx.FloatImm):
            value, factor = value.a, value.b.value * factor
        return Score(value * _float(factor), self.visible)

    def combined(self, name: str, other: tir.Expr, dtype: str) -> "Score":
        """By one of `BINARY`, which the graph computes in `dtype`."""
        if name in ("multiply", "divide") and is_factor(other):
            return self.scaled(other.value if name == "multiply" else 1 / other.value)
        if name != "add":
            return Score(_OPERATORS[name](self.whole, other)).rounded(dtype)
        if is_number(other, 0):
            return self
        exact = Score(self.value + other, self.visible).rounded(dtype)
        if not isinstance(other, tirx.Select):
            return exact
        is_seen, seen, hidden = other.condition, other.true_value, other.false_value
        if _hides(seen):
            is_seen, seen, hidden = negated(is_seen), hidden, seen
        if is_number(hidden, -math.inf):
            return self.combined(name, seen, dtype).where(is_seen, hidden)
        return self._lowered(exact, is_seen) if is_number(seen, 0) and _hides(hidden) else exact

    def where(self, condition: tir.Expr, otherwise: tir.Expr) -> "Score":
        if tir.constant(condition) == 1:
            return self
        if is_number(otherwise, -math.inf):
            return Score(self.value, (*self.visible, condition))
        exact = Score(chosen(condition, self.whole, otherwise))
        return self._lowered(exact, condition) if _hides(otherwise) else exact

    def _lowered(self, exact: "Score", is_seen: tir.Expr) -> "Score":
        is_only_mask = self.is_unmasked and not self.visible
        return replace(exact, if_hidden=Score(self.value, (is_seen,))) if is_only_mask else exact

    def for_softmax(self, token: tir.Var, key: tir.Var, batch: Sequence[tir.Var]) -> tir.Expr:
        """A causal mask of a very low number hides its keys too, if each token sees a key."""
        if self.if_hidden is not None:
            offset = causal_offset(self.if_hidden.visible[0], token, key, batch)
            if offset is not None and tir.bounds(offset)[0] >= 0:
                return self.if_hidden.whole
        return self.whole

    def rounded(self, dtype: str) -> "Score":
        if dtype == "float32" or self.is_unmasked:
            return self
        narrow = tir.cast(tir.cast(self.value, dtype), "float32")
        return Score(
            tirx.Select(self.value < _float(_MASKED_BELOW), narrow, self.value), self.visible
        )

    @property
    def is_unmasked(self) -> bool:
        return not (tir.find(self.value, tir.Load) or tir.find(self.value, tirx.Select))


def is_factor(value: tir.Expr) -> bool:
    return isinstance(value, tirx.FloatImm) and 1e-15 < abs(value.value) < 1e15


def _hides(value: tir.Expr) -> bool:
    return isinstance(value, tirx.FloatImm) and value.value <= _HIDES_FROM


def _float(value: float) -> tir.Expr:
    return tir.cast(value, "float32")
