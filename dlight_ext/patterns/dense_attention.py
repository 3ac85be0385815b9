"""Attention over whole tensors, as imported models have it: its plain loops, and their matcher."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

import numpy as np

from dlight_ext import tir
from dlight_ext.patterns.attention import Attention
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.stages import Axis, Stage, read_blocks
from dlight_ext.tir import tirx

# The rows whose output is 0, where the softmax gives NaN: none, those whose every score is minus
# infinity, or all of them.
Cleared: TypeAlias = Literal["none", "masked", "nan"]
LOWEST = float(np.finfo(np.float32).min)

_UNKNOWN = "it is not a softmax of products of queries and keys, times values"
_DTYPES = ("float16", "bfloat16", "float32")
_STAGES = 6


@dataclass(frozen=True, eq=False)
class Rows:
    """Where a tensor holds the row of a `position`, which is a token or a key, in one sequence."""

    first: tir.Load
    position: tir.Var

    @property
    def step(self) -> tir.Expr | int:
        """From one position to the next, in rows."""
        axis = own_axis(list(self.first.indices), self.position)
        assert axis is not None
        return math.prod(list(self.first.source.shape)[axis + 1 : -1])

    @property
    def start(self) -> tir.Expr:
        """The row of position 0, if the tensor is read as a matrix."""
        pairs = list(zip(self.first.indices, self.first.source.shape, strict=True))[:-1]
        row = functools.reduce(lambda row, it: row * it[1] + it[0], pairs, tir.cast(0, "int64"))
        return tir.substitute(row, {self.position: 0})


@dataclass(frozen=True, eq=False, kw_only=True)
class DenseAttention(Attention):
    """Each point of `batch`, which includes the heads, is a sequence with a single head.

    `score` is the function's own expression of `product`, `batch`, `token` and `key`, in float32.
    If there is a `causal_offset`, a token also sees no key that is more than that after it.
    `sm_scale` is None unless the scores are only scaled, and every token sees a key.
    """

    batch: tuple[Axis, ...]
    token: Axis
    key: Axis
    query_rows: Rows
    key_rows: Rows
    value_rows: Rows
    output_rows: Rows
    product: tir.Var
    score: tir.Expr
    causal_offset: tir.Expr | None
    cleared: Cleared

    @property
    def token_count(self) -> tir.Expr:
        return math.prod((it.extent for it in self.batch), start=self.token.extent)

    @property
    def sequence_count(self) -> tir.Expr:
        return math.prod((it.extent for it in self.batch), start=tir.cast(1, "int64"))

    @property
    def shape(self) -> str:
        tokens, keys = (it.size or "?" for it in (self.token, self.key))
        values = f" and {self.value_dim}" * (self.value_dim != self.head_dim)
        return f"{tokens} tokens, {keys} keys, heads of {self.head_dim}{values}"

    @property
    def format(self) -> str:
        notes = [self.dtype, "dense", *["causal"] * (self.causal_offset is not None)]
        return " ".join(notes) + ", with a mask or a bias" * (self.sm_scale is None)


def own_axis(indices: Sequence[tir.Expr], var: tir.Var) -> int | None:
    """The axis whose index is the variable, if no other index uses it."""
    axes = [axis for axis, index in enumerate(indices) if tir.uses(index, [var])]
    return axes[0] if len(axes) == 1 and indices[axes[0]].same_as(var) else None


def weight(score: tir.Expr, row_max: tir.Expr) -> tir.Expr:
    """`row_max` starts at `LOWEST`, so a row that is wholly masked weighs 0."""
    return tirx.exp(score - row_max)


def mean(total: tir.Expr, row_sum: tir.Expr, cleared: Cleared) -> tir.Expr:
    zero = tir.cast(0, "float32")
    if cleared == "none":
        return total / row_sum
    if cleared == "masked":
        return tirx.Select(tirx.EQ(row_sum, zero), zero, total / row_sum)
    return tirx.Select(zero < row_sum, total / row_sum, zero)


def causal_offset(
    condition: tir.Expr, token: tir.Var, key: tir.Var, others: Sequence[tir.Var]
) -> tir.Expr | None:
    """If the condition is `key <= token + offset`. The offset must not use the `others`."""
    is_negated = isinstance(condition, tirx.Not)
    test = condition.a if is_negated else condition
    if not isinstance(test, tirx.LE | tirx.LT | tirx.GE | tirx.GT) or not tir.is_integer(test.a):
        return None
    if tir.dtype_of(test.a) not in ("int32", "int64") or tir.find(test, tir.Load):
        return None
    low, high = (test.a, test.b) if isinstance(test, tirx.LE | tirx.LT) else (test.b, test.a)
    slack = tir.cast(high - low, "int64") - int(isinstance(test, tirx.LT | tirx.GT))
    offset = tir.simplify((-1 - slack if is_negated else slack) - token + key)
    return None if tir.uses(offset, [token, key, *others]) else offset


def is_number(value: tir.Expr, number: float) -> bool:
    return isinstance(value, tirx.FloatImm) and value.value == number


def looks_dense(func: tirx.PrimFunc) -> bool:
    """Three sums and a maximum, among six blocks."""
    *blocks, _ = tir.find(func.body, tir.Block) or [None]
    return len(blocks) == _STAGES and sum(it.init is not None for it in blocks) == 4


def match_dense_attention(func: tirx.PrimFunc) -> DenseAttention:
    """Its stages are the products, the scores, the rows' maxima and sums, the totals, the means."""
    stages = read_blocks(func)
    if [len(it.reduced) for it in stages] != [1, 0, 1, 1, 1, 0]:
        raise Refusal(_UNKNOWN)
    products, scores, maxima, *either, output = stages
    sums, totals = sorted(either, key=lambda it: len(it.axes))
    own = {it.buffer for it in stages}
    if own & set(func.params) != {output.buffer}:
        raise Refusal("it has outputs besides the attention's")
    *batch, token, column = _axes_of(output, totals)
    row = [tir.cast(0, "int64") if it.size == 1 else it.var for it in (*batch, token)]
    key, d = maxima.reduced[0], products.reduced[0]

    def term(stage: Stage, last: Sequence[Axis], over: Axis | None) -> tir.Expr:
        """Its value in the row, which must have these axes and this reduction."""
        wanted = [it.extent for it in (*batch, token, *last, *filter(None, [over]))]
        found = [it.extent for it in (*stage.axes, *stage.reduced)]
        how = (tirx.Max, True) if stage is maxima else (tirx.Add, False)
        if len(found) != len(wanted) or not all(map(tir.provably_equal, found, wanted)):
            raise Refusal(_UNKNOWN)
        if (stage.combiner, stage.initial is not None) != how or stage.buffer.dtype != "float32":
            raise Refusal(_UNKNOWN)
        value = stage.at([*row, *(it.var for it in last)])
        return tir.substitute(value, {stage.reduced[0].var: over.var}) if over else value

    product, score = (tir.load(it.buffer, *row, key.var) for it in (products, scores))
    row_max, row_sum = (tir.load(it.buffer, *row) for it in (maxima, sums))
    total, dtype = tir.load(totals.buffer, *row, column.var), str(output.buffer.dtype)
    weighed, multiplied = term(totals, [column], key), term(products, [key], d)
    means = {it: tir.cast(mean(total, row_sum, it), dtype) for it in get_args(Cleared)}
    cleared = next((name for name, it in means.items() if tir.same(output.value, it)), None)
    if not (
        cleared
        and isinstance(weighed, tirx.Mul)
        and isinstance(multiplied, tirx.Mul)
        and tir.same(term(maxima, [], key), score)
        and is_number(maxima.initial, LOWEST)
        and tir.same([term(sums, [], key), weighed.a], [weight(score, row_max)] * 2)
    ):
        raise Refusal(_UNKNOWN)
    if dtype not in _DTYPES:
        raise Refusal(f"its attention is in {dtype}, and ours takes {', '.join(_DTYPES)}")

    variable = tirx.Var("product", "float32")
    scored = tir.replace(term(scores, [key], None), product, variable)
    if tir.uses([scored, multiplied, weighed.b], own):
        raise Refusal(_UNKNOWN)
    queries = _rows(multiplied.a, dtype, token, key, d)
    keys, values = (
        _rows(multiplied.b, dtype, key, token, d),
        _rows(weighed.b, dtype, key, token, column),
    )
    written = tir.load(output.buffer, *(0 if it.size == 1 else it.var for it in output.axes))
    results = _rows(written, dtype, token, key, column)
    scored, offset = _without_causal_mask(scored, token, key, batch)
    has_keys = cleared != "nan" and (offset is None or tir.bounds(offset)[0] >= 0)
    return DenseAttention(
        *("dense", 1, 1, int(d.extent), int(column.extent), dtype, 0, False, 0),
        queries=queries.first.source,
        keys=keys.first.source,
        values=values.first.source,
        output=output.buffer,
        sm_scale=_scale(scored, variable) if has_keys else None,
        batch=tuple(it for it in batch if it.size != 1),
        token=token,
        key=key,
        query_rows=queries,
        key_rows=keys,
        value_rows=values,
        output_rows=results,
        product=variable,
        score=scored,
        causal_offset=offset,
        cleared=cleared,
    )


def _axes_of(output: Stage, totals: Stage) -> list[Axis]:
    """The output's, in the order in which it reads the totals."""
    loads = [it for it in tir.find(output.value, tir.Load) if it.source.same_as(totals.buffer)]
    if not loads or len(totals.axes) < 2:
        raise Refusal(_UNKNOWN)
    unused = {it.var: it for it in output.axes if it.size != 1}
    axes = [
        axis if axis.size == 1 else unused.pop(index, None)
        for index, axis in zip(loads[0].indices, totals.axes, strict=True)
    ]
    if unused or not all(axes):
        raise Refusal(_UNKNOWN)
    return list(filter(None, axes))


def _rows(value: tir.Expr, dtype: str, position: Axis, other: Axis, d: Axis) -> Rows:
    element = value.value if isinstance(value, tirx.Cast) else value
    if not isinstance(element, tir.Load) or tir.dtype_of(element) != dtype:
        raise Refusal(f"its queries, keys and values are not all tensors of {dtype}")
    indices, tensor = list(element.indices), element.source
    if not d.size or tir.constant(tensor.shape[-1]) != d.size:
        raise Refusal("its head size is not a constant, or not the length of a tensor's last axis")
    is_a_row = own_axis(indices, d.var) == len(indices) - 1 and not tir.uses(indices, [other.var])
    if not is_a_row or own_axis(indices, position.var) is None or tir.find(indices, tir.Load):
        raise Refusal("its tensors do not have a row for each token or key")
    if tensor.data_alignment < 16:
        raise Refusal(f"{tensor.name} is not declared as aligned to 16 bytes")
    return Rows(tir.load(tensor, *indices[:-1], 0), position.var)


def _without_causal_mask(
    score: tir.Expr, token: Axis, key: Axis, batch: Sequence[Axis]
) -> tuple[tir.Expr, tir.Expr | None]:
    if not (isinstance(score, tirx.Select) and is_number(score.false_value, -math.inf)):
        return score, None
    conditions = _conjuncts(score.condition)
    for at, condition in enumerate(conditions):
        offset = causal_offset(condition, token.var, key.var, [it.var for it in batch])
        if offset is not None:
            return masked(score.true_value, conditions[:at] + conditions[at + 1 :]), offset
    return score, None


def masked(score: tir.Expr, conditions: Sequence[tir.Expr]) -> tir.Expr:
    """Minus infinity, unless they all hold."""
    if not conditions:
        return score
    return tirx.Select(
        functools.reduce(tirx.And, conditions), score, tir.cast(-math.inf, "float32")
    )


def _conjuncts(condition: tir.Expr) -> list[tir.Expr]:
    if isinstance(condition, tirx.And):
        return _conjuncts(condition.a) + _conjuncts(condition.b)
    return [condition]


def _scale(score: tir.Expr, product: tir.Var) -> tir.Expr | None:
    if isinstance(score, tirx.Mul) and score.a.same_as(product):
        return score.b if isinstance(score.b, tirx.FloatImm) else None
    return tir.cast(1, "float32") if score.same_as(product) else None
