"""Recognises the KV cache's RoPE, which also splits the fused queries, keys and values."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dlight_ext import tir
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.writes import Write, read_writes
from dlight_ext.tir import tirx

_NOT_A_SPLIT = "it does not split each token's heads into queries, keys and values"
_NOT_A_ROTATION = "its RoPE is not a rotation of pairs by token and dimension alone"


@dataclass(frozen=True, eq=False)
class SplitRope:
    """The heads of `qkv` go to the three `outputs` in turn, and those of the first two are rotated.

    If the call `applies` RoPE, each element d below `rotary_dim` becomes `cos * x[d] + sin *
    partner`, in float32. The first of a pair has minus the second as its partner. A pair is
    adjacent if it `is_interleaved`, and otherwise half of `rotary_dim` apart. `cos` and `sin` are
    the function's own expressions of `token` and `dimension`.
    """

    qkv: tir.Buffer  # [token, head, d], as the outputs are
    outputs: tuple[tir.Buffer, ...]
    applies: tir.Expr
    rotary_dim: int
    is_interleaved: bool
    cos: tir.Expr
    sin: tir.Expr
    token: tir.Var
    dimension: tir.Var

    @property
    def token_count(self) -> tir.Expr:
        return self.qkv.shape[0]

    @property
    def heads(self) -> list[int]:
        """Of each output."""
        return [int(it.shape[1]) for it in self.outputs]

    @property
    def head_dim(self) -> int:
        return int(self.qkv.shape[2])

    @property
    def dtype(self) -> str:
        return str(self.qkv.dtype)

    @functools.cached_property
    def pairs_share_angles(self) -> bool:
        """Whether all that the angle reads of a dimension is the same for its partner."""
        d, half = np.arange(self.rotary_dim), self.rotary_dim // 2
        partners = d ^ 1 if self.is_interleaved else (d + half) % self.rotary_dim

        def hidden(part: tir.Expr) -> tir.Expr:
            is_arithmetic = all(
                type(it).__name__ in tir.OPERATORS
                or isinstance(it, tirx.IntImm)
                or it.same_as(self.dimension)
                for it in tir.find(part, tir.Expr)
            )
            if not is_arithmetic:
                return part
            values = np.broadcast_to(tir.evaluate(part, lambda _: d), d.shape)
            return tir.cast(0, tir.dtype_of(part)) if (values == values[partners]).all() else part

        factors = [self.cos, self.sin]
        for kind in (tirx.FloorMod, tirx.FloorDiv):
            factors = tir.rewrite(factors, kind, hidden)
        return not tir.uses(factors, [self.dimension])

    @property
    def shape(self) -> str:
        return f"{' + '.join(map(str, self.heads))} heads of {self.head_dim}"

    @property
    def format(self) -> str:
        return f"{self.dtype} RoPE of {self.rotary_dim}{', interleaved' * self.is_interleaved}"


def looks_like_split_rope(func: tirx.PrimFunc) -> bool:
    """By its parameters: qkv, the positions, three outputs, and a switch or LongRoPE's factors."""
    ranks = [len(it.shape) if tirx.is_buffer_var(it) else 0 for it in func.params]
    return ranks in ([3, 1, 3, 3, 3, 0], [3, 1, 3, 3, 3, 1]) and not tir.has_reduction(func)


def match_split_rope(func: tirx.PrimFunc) -> SplitRope:
    if not looks_like_split_rope(func):
        raise Refusal(_NOT_A_SPLIT)
    qkv, _, *outputs, _ = func.params
    for it in (qkv, *outputs):
        if not all(map(tir.constant, list(it.shape)[1:])):
            raise Refusal("its heads and head size are not all constants above 0")
        is_alike = tir.same([it.shape[0], it.shape[2]], [qkv.shape[0], qkv.shape[2]])
        if not is_alike or it.dtype != qkv.dtype or tir.constant(it.elem_offset) != 0:
            raise Refusal(_NOT_A_SPLIT)
    writes = read_writes(func)
    if len(writes) == len(outputs):
        return _of_one_nest(writes, qkv, outputs)
    if len(writes) != 2 * len(outputs) or not all(it.conditions for it in writes):
        raise Refusal(_NOT_A_SPLIT)
    # LongRoPE has one nest for long calls and one for short ones, which differ in their angles.
    is_long = writes[0].conditions[0]
    sides = [is_long] * len(outputs) + [tirx.Not(is_long)] * len(outputs)
    if not (
        tir.same([it.conditions[0] for it in writes], sides) and _is_for_host(is_long, writes[0])
    ):
        raise Refusal(_NOT_A_SPLIT)
    writes = [replace(it, conditions=it.conditions[1:]) for it in writes]
    long, short = (_of_one_nest(it, qkv, outputs) for it in (writes[:3], writes[3:]))
    if not tir.same(long.applies, short.applies) or long.format != short.format:
        raise Refusal(_NOT_A_ROTATION)
    renamed = {short.token: long.token, short.dimension: long.dimension}
    cos, sin = (
        tirx.if_then_else(is_long, first, tir.substitute(second, renamed))
        for first, second in ((long.cos, short.cos), (long.sin, short.sin))
    )
    return replace(long, cos=cos, sin=sin)


def _of_one_nest(
    writes: Sequence[Write], qkv: tir.Buffer, outputs: Sequence[tir.Buffer]
) -> SplitRope:
    variables, first_head = writes[0].variables, 0
    extents = [axis.extent for axis in writes[0].axes]
    if len(extents) != len(qkv.shape) or not all(map(tir.provably_equal, extents, qkv.shape)):
        raise Refusal(_NOT_A_SPLIT)
    for write, output in zip(writes, outputs, strict=True):
        if not (tir.same(write.variables, variables) and _fills(write, output, first_head)):
            raise Refusal(_NOT_A_SPLIT)
        first_head += int(output.shape[1])
    query, key, value = (it.value for it in writes)
    plain = tir.load(qkv, *variables)
    if first_head != int(qkv.shape[1]) or not tir.same([value, key], [plain, query]):
        raise Refusal(_NOT_A_SPLIT)
    if not (tir.calls(query, "if_then_else") and tir.same(query.args[2], plain)):
        raise Refusal(_NOT_A_ROTATION)
    applies, rotary_dim = _extent_of_rotation(query.args[0], writes[0])
    cos, sin, is_interleaved = _rotation(query.args[1], plain, rotary_dim)
    token, head, d = variables
    if tir.uses([cos, sin], [head, qkv]):
        raise Refusal(_NOT_A_ROTATION)
    return SplitRope(qkv, tuple(outputs), applies, rotary_dim, is_interleaved, cos, sin, token, d)


def _fills(write: Write, output: tir.Buffer, first_head: int) -> bool:
    """Whether it writes the whole output, from the heads that start at `first_head`."""
    token, head, d = write.variables
    element, conditions = write.element, list(write.conditions)
    if not element.source.same_as(output) or set(tir.find(conditions, tir.Var)) != {head}:
        return False
    heads = np.arange(int(write.axes[1].extent))
    is_written = np.all([tir.evaluate(it, lambda _: heads) for it in conditions], axis=0)
    is_own = (first_head <= heads) & (heads < first_head + int(output.shape[1]))
    is_in_place = all(map(tir.provably_equal, element.indices, (token, head - first_head, d)))
    return is_in_place and bool((is_written == is_own).all())


def _extent_of_rotation(condition: tir.Expr, write: Write) -> tuple[tir.Expr, int]:
    """From `applies and d < rotary_dim`."""
    applies = tir.cast(True, "bool")
    if isinstance(condition, tirx.And):
        applies, condition = condition.a, condition.b
    d = write.axes[-1]
    is_bound = isinstance(condition, tirx.LT) and condition.a.same_as(d.var)
    rotary_dim = (tir.constant(condition.b) or 0) if is_bound else 0
    if not (0 < rotary_dim <= int(d.extent) and _is_for_host(applies, write)):
        raise Refusal(_NOT_A_ROTATION)
    if rotary_dim % 2 or int(d.extent) % 2:
        raise Refusal("its heads, or the part of them that it rotates, have an odd size")
    return applies, rotary_dim


def _rotation(value: tir.Expr, x: tir.Load, rotary_dim: int) -> tuple[tir.Expr, tir.Expr, bool]:
    """The cosine, the sine, and whether the pairs are interleaved."""
    total = value.value if isinstance(value, tirx.Cast) else value
    if isinstance(total, tirx.Add) and all(isinstance(it, tirx.Mul) for it in (total.a, total.b)):
        *line, d = x.indices
        half = rotary_dim // 2
        for is_interleaved, is_first, step in (
            (False, d < half, half),
            (True, tirx.EQ(d % 2, 0), 1),
        ):
            later, earlier = (tir.load(x.source, *line, at) for at in (d + step, d - step))
            pair = x, tirx.if_then_else(is_first, -later, earlier)
            if tir.same([total.a.b, total.b.b], [tir.cast(it, "float32") for it in pair]):
                return total.a.a, total.b.a, is_interleaved
    raise Refusal(_NOT_A_ROTATION)


def _is_for_host(condition: tir.Expr, write: Write) -> bool:
    return not (tir.uses(condition, write.variables) or tir.find(condition, tir.Load))
