"""Makes one function of a split into heads, their norms, and their concatenation.

Qwen3 and Gemma 3 normalize each head of the queries and the keys. As separate operators, that is
up to six kernels, of which four only copy.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from tvm import relax, te
from tvm.relax.utils import gen_call_tir_inputs

from dlight_ext import tir
from dlight_ext.patterns.norm import FLOATS
from dlight_ext.pipeline.fusion import ALONE
from dlight_ext.pipeline.layers.rewriting import Stretch
from dlight_ext.pipeline.operands import call_of, dtype_of, shape_of
from dlight_ext.tir import tirx


@dataclass(frozen=True, eq=False)
class _Part:
    """`count` heads of `source` from its head `first` on, normalized if they have a `gain`."""

    source: relax.Expr
    first: int
    count: int
    gain: relax.Expr | None
    epsilon: float


def find_head_norms(
    stretch: Stretch, builder: relax.BlockBuilder
) -> Iterator[tuple[relax.Var, relax.Expr]]:
    for var in stretch.definitions:
        if parts := _parts(var, stretch):
            func, inputs, types = _function(parts, var)
            name = builder.add_func(func.with_attr("op_pattern", ALONE), "head_norms")
            yield var, relax.call_tir(name, inputs, types)


def _parts(var: relax.Var, stretch: Stretch) -> list[_Part] | None:
    """If it joins tensors along their last axis but one, and most heads were just normalized."""
    concat, shape = call_of(var, stretch.definitions, "concat"), None
    if concat is None or concat.attrs.axis is None or not (shape := shape_of(var)):
        return None
    joined, axis = stretch.definitions.get(concat.args[0], concat.args[0]), len(shape) - 2
    if int(concat.attrs.axis) % len(shape) != axis or not isinstance(joined, relax.Tuple):
        return None
    if dtype_of(var) not in FLOATS or not all(map(_has_fixed_heads, joined.fields)):
        return None
    parts = [_part(it, stretch) for it in joined.fields]
    # The kernel sums the squares of every head, so it would slow down what is mostly a copy.
    normalized = sum(it.count for it in parts if it.gain is not None)
    return parts if 2 * normalized >= sum(it.count for it in parts) else None


def _has_fixed_heads(tensor: relax.Expr) -> bool:
    shape = shape_of(tensor)
    return shape is not None and all(map(tir.constant, shape[-2:]))


def _part(tensor: relax.Expr, stretch: Stretch) -> _Part:
    definitions, rank, count = stretch.definitions, tensor.ty.ndim, int(tensor.ty.shape.values[-2])
    norm, gain, epsilon = call_of(tensor, definitions, "nn.rms_norm"), None, 0.0
    is_of_heads = norm is not None and [int(it) % rank for it in norm.attrs.axes] == [rank - 1]
    if norm is not None and is_of_heads and stretch.is_private(tensor) and shape_of(norm.args[1]):
        (tensor, gain), epsilon = norm.args, float(norm.attrs.epsilon)
    item = definitions.get(tensor)
    if isinstance(item, relax.TupleGetItem):
        split = call_of(item.tuple_value, definitions, "split")
        if split is not None and int(split.attrs.axis) % rank == rank - 2:
            before = [tir.constant(it.shape.values[-2]) for it in split.ty.fields[: item.index]]
            if _has_fixed_heads(split.args[0]) and _is_in_order(split):
                return _Part(split.args[0], sum(filter(None, before)), count, gain, epsilon)
    return _Part(tensor, 0, count, gain, epsilon)


def _is_in_order(split: relax.Call) -> bool:
    """Whether its pieces follow one another, which those of falling indices do not."""
    heads = [tir.constant(it.shape.values[-2]) for it in split.ty.fields]
    return all(heads) and sum(filter(None, heads)) == int(split.args[0].ty.shape.values[-2])


def _function(parts: list[_Part], result: relax.Var) -> tuple:
    """With the arguments and the result's type for a call of it."""
    given = [it for part in parts for it in (part.source, part.gain) if it is not None]
    arguments, dtype = list(dict.fromkeys(given)), dtype_of(result)
    ends = list(itertools.accumulate(part.count for part in parts))

    def head_norms(*placeholders: te.Tensor) -> te.Tensor:
        tensors = dict(zip(arguments, placeholders, strict=True))
        *leading, _, size = tensors[parts[0].source].shape
        shape, k = [*leading, ends[-1], size], te.reduce_axis((0, size), "k")

        def by_part(head: tir.Expr, values: list[tir.Expr]) -> tir.Expr:
            value = values[-1]
            for end, own in zip(ends[-2::-1], values[-2::-1], strict=True):
                value = value if tir.same(own, value) else tirx.if_then_else(head < end, own, value)
            return value

        def x(*at: tir.Expr) -> tir.Expr:
            *outer, head, d = at
            moves = (part.first - (end - part.count) for part, end in zip(parts, ends, strict=True))
            loads = [
                tensors[part.source](*outer, head + move, d)
                for part, move in zip(parts, moves, strict=True)
            ]
            return by_part(head, loads).astype("float32")

        squares = te.compute(shape[:-1], lambda *at: te.sum(x(*at, k) * x(*at, k), k), "squares")

        def normalized(part: _Part, *at: tir.Expr) -> tir.Expr:
            if part.gain is None:
                return x(*at)
            factor = te.rsqrt(squares(*at[:-1]) / int(size) + part.epsilon)
            return factor * x(*at) * tensors[part.gain](at[-1]).astype("float32")

        def joined(*at: tir.Expr) -> tir.Expr:
            return by_part(at[-2], [normalized(part, *at) for part in parts]).astype(dtype)

        return te.compute(shape, joined, "heads")

    return tuple(gen_call_tir_inputs(head_norms, *arguments))
