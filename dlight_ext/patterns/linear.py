"""Recognises a linear layer: rows of activations times one weight matrix, then an epilogue."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dlight_ext import tir
from dlight_ext.patterns.dequantization import match_weights
from dlight_ext.patterns.norm import FLOATS, Norm, match_norm
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.stages import Axis, Stage, read_stages
from dlight_ext.patterns.weights import FLOAT8S, Weights
from dlight_ext.tir import tirx

BYTES = ("int8", "uint8")
_USUAL_DEPTH = 1024
# Each half of a gated linear is whole vectors.
_GATED_MULTIPLE = 8


@dataclass(frozen=True, eq=False)
class Output:
    """`buffer[indices] = value`, for every row and n, and every point of `repeats`."""

    buffer: tir.Buffer
    indices: tuple[tir.Expr, ...]
    value: tir.Expr
    repeats: tuple[Axis, ...] = ()


@dataclass(frozen=True, eq=False)
class Linear:
    """`total` is the sum over k of `activation` times the weight, and `outputs` use it.

    The expressions read the function's parameters only. `activation` depends on `rows` and k,
    the weights on n and k, and the outputs on `rows`, n and `total`. If it `is_grouped`, they also
    use variables that say which of several such linears it is.

    With a `norm`, the activation also uses its factor. With `up` the linear is gated: its outputs
    have half of the columns, and use the `total` of column n with the `up` of column n + N / 2.
    Kernels then count columns in an order that puts those two side by side: see `column`.
    """

    rows: tuple[Axis, ...]
    n: Axis
    k: Axis
    activation: tir.Expr
    weights: Weights
    total: tir.Var
    outputs: tuple[Output, ...]
    is_grouped: bool = False
    norm: Norm | None = None
    up: tir.Var | None = None

    @property
    def is_gated(self) -> bool:
        return self.up is not None

    @property
    def is_fused(self) -> bool:
        """Whether it is more than any one of stock's kernels can compute."""
        return self.is_gated or self.norm is not None

    def column(self, position: Any) -> Any:
        """The n of a kernel's column number `position`, which is an integer or an expression."""
        return (
            position % 2 * (int(self.n.extent) // 2) + position // 2 if self.is_gated else position
        )

    def weight_at(self, position: tir.Expr, k: tir.Expr) -> tir.Expr:
        return tir.substitute(
            self.weights.value, {self.n.var: self.column(position), self.k.var: k}
        )

    @property
    def row_count(self) -> tir.Expr:
        extents = (tir.cast(axis.extent, "int64") for axis in self.rows)
        return math.prod(extents, start=tir.cast(1, "int64"))

    @property
    def is_integer(self) -> bool:
        """Whether it multiplies bytes, and sums exactly in int32."""
        return tir.dtype_of(self.total) == "int32"

    @property
    def sum_dtype(self) -> str:
        """What kernels finish their sums in."""
        return "int32" if self.is_integer else "float32"

    @property
    def depth(self) -> tir.Expr | int:
        """K, as an int32 if it is symbolic."""
        return self.k.size or tir.cast(self.k.extent, "int32")

    @property
    def usual_depth(self) -> int:
        """The K for which configs are chosen."""
        return self.k.size or _USUAL_DEPTH

    @property
    def shape(self) -> str:
        rows = "*".join(tir.spell(axis.extent) for axis in self.rows) or "1"
        sizes = f"M={rows} N={tir.spell(self.n.extent)} K={tir.spell(self.k.extent)}"
        return sizes + ", normalized" * (self.norm is not None) + ", gated" * self.is_gated

    def activation_at(self, row: tir.Expr, k: tir.Expr | int) -> tir.Expr:
        return self.at(self.activation, row, k)

    def at(self, value: tir.Expr, row: tir.Expr, k: tir.Expr | int = 0) -> tir.Expr:
        """Of an expression of the rows and k."""
        return tir.substitute(value, {**self.row_position(row), self.k.var: k})

    def activation_or_zero(self, row: tir.Expr, k: tir.Expr) -> tir.Expr:
        """For a k that may lie past the end."""
        zero = tir.cast(0, tir.dtype_of(self.activation))
        return tirx.if_then_else(k < self.depth, self.activation_at(row, k), zero)

    @property
    def format(self) -> str:
        return str(self.weights)

    def row_position(self, row: tir.Expr) -> dict[tir.Var, tir.Expr]:
        """The leading indices of a row, counting rows in memory order."""
        position = {}
        for axis in reversed(self.rows[1:]):
            extent = tir.cast(axis.extent, tir.dtype_of(row))
            # Flooring by a symbolic size makes TVM print a statement inside an expression.
            outer = tirx.truncdiv(row, extent)
            position[axis.var], row = row - outer * extent, outer
        return position | {axis.var: row for axis in self.rows[:1]}


def match_linear(func: tirx.PrimFunc) -> Linear:
    """Describe the function, or raise a Refusal."""
    return describe_product(func, *find_product(func))


def find_product(
    func: tirx.PrimFunc,
) -> tuple[list[Stage], Stage, tuple[tir.Expr, tir.Expr], tuple[str, ...]]:
    """Its stages, the one that sums a product, the factors, and the types that they may have."""
    if not tir.has_reduction(func):
        raise Refusal("it is not a matmul: nothing is summed")
    stages = read_stages(func)
    sums = [stage for stage in stages if stage.reduced]
    # A first sum may be a norm's.
    is_product = sums and isinstance(_widened(sums[-1].value), tirx.Mul)
    if len(sums) != 1 + bool(is_product and tir.uses(sums[-1].value, [sums[0].buffer])):
        raise Refusal(f"it is not one matmul: it has {len(sums)} reductions")
    product = sums[-1]
    factors = _factors(product)
    narrow = [it.value for it in factors if isinstance(it, tirx.Cast)]
    if tir.dtype_of(product.value) == "int32" and sum(map(_is_byte, narrow)) == 2:
        return stages, product, (narrow[0], narrow[1]), (*BYTES, "int32")
    return stages, product, factors, FLOATS


def _is_byte(value: tir.Expr) -> bool:
    return tir.dtype_of(value) in BYTES


def describe_product(
    func: tirx.PrimFunc,
    stages: list[Stage],
    product: Stage,
    factors: tuple[tir.Expr, tir.Expr],
    dtypes: tuple[str, ...],
    groups: Sequence[Axis] = (),
) -> Linear:
    """The linear around the stage that sums the product of `factors`, computed in `dtypes`."""
    k = _depth_axis(product)
    spatial = [axis for axis in product.axes if axis.size != 1]
    if not spatial:
        raise Refusal("it is not a matmul: it sums to a single number")
    if product.axes[-1].size == 1 and not all(_varies(factor, spatial) for factor in factors):
        raise Refusal("its result has a single column, for which stock's reduction is the kernel")
    *rows, n = (axis for axis in spatial if axis not in groups)
    activation, weight = _activation_and_weight(factors, rows, n)

    total = tirx.Var("total", str(product.buffer.dtype))
    for operand in (activation, weight, total):
        if tir.dtype_of(operand) not in dtypes:
            raise Refusal(f"it computes in {tir.dtype_of(operand)}, not {', '.join(dtypes)}")
    _check_narrow_floats([stage.value for stage in stages])
    written = [stage for stage in stages if stage.buffer in set(func.params)]
    if not written:
        raise Refusal("it writes none of its parameters")
    up = tirx.Var("up", total.ty)
    outputs = tuple(_output(stage, product, n, total, up) for stage in written)
    values, norm = [it.value for it in outputs], None
    for sums in (
        it for it in stages if it.reduced and it.combiner is tirx.Add and it is not product
    ):
        if groups or dtypes != FLOATS or tir.uses([weight, *values], [sums.buffer]):
            raise Refusal(f"it is not one matmul: block {sums.name} is a second reduction")
        norm = match_norm(activation, sums, k)
        activation = tir.cast(norm.factor * norm.unscaled, tir.dtype_of(activation))
    weights = match_weights(weight, n, k)
    if is_gated := tir.uses(values, [up]):
        _check_halves(weights, n, k, [tir.uses(it, [up]) for it in values])
    parts = tuple(rows), n, k, activation, weights, total, outputs
    return Linear(*parts, norm=norm, up=up if is_gated else None)


def _check_halves(weights: Weights, n: Axis, k: Axis, are_gated: list[bool]) -> None:
    """The second half of the columns must be stored as the first is."""
    if not all(are_gated):
        raise Refusal("some of its outputs are gated, and some are not")
    steps = (it.n_step or 1 for it in (*weights.sources, *weights.lookups))
    if not k.size or int(n.extent) // 2 % (multiple := math.lcm(_GATED_MULTIPLE, *steps)):
        raise Refusal(f"it is gated, which needs a fixed K, and halves of a multiple of {multiple}")


def _check_narrow_floats(values: list[tir.Expr]) -> None:
    """TVM's own conversions of these are wrong. Ours read two of the types, and write none."""

    def read(cast: tirx.Cast) -> tir.Expr:
        stored = cast.value
        is_stored = isinstance(stored, tir.Load) or tir.calls(stored, "reinterpret")
        is_read = is_stored and tir.dtype_of(stored) in FLOAT8S and tir.dtype_of(cast) in FLOATS
        return tirx.Var("read", tir.dtype_of(cast)) if is_read else cast

    for part in tir.find(tir.rewrite(values, tirx.Cast, read), tir.Expr):
        if tir.is_narrow_float(part):
            raise Refusal(f"it computes in {tir.dtype_of(part)}, which TVM converts wrongly")


def _varies(value: tir.Expr, axes: list[Axis]) -> bool:
    return tir.uses(value, [axis.var for axis in axes])


def _widened(value: tir.Expr) -> tir.Expr:
    """The value before any cast to float32, which loses nothing."""
    if isinstance(value, tirx.Cast) and tir.dtype_of(value) == "float32":
        return value.value if tir.dtype_of(value.value) in FLOATS else value
    return value


def _factors(product: Stage) -> tuple[tir.Expr, tir.Expr]:
    term = _widened(product.value)
    if not isinstance(term, tirx.Mul):
        raise Refusal(f"it is not a matmul: block {product.name} does not sum a product")
    return _widened(term.a), _widened(term.b)


def _depth_axis(product: Stage) -> Axis:
    reduced = [axis for axis in product.reduced if axis.size != 1]
    if len(reduced) != 1:
        raise Refusal(f"it sums over {len(reduced)} axes longer than 1, and a matmul over one")
    if reduced[0].size == 0:
        raise Refusal("K is 0, so it has nothing to multiply")
    return reduced[0]


def _activation_and_weight(
    factors: tuple[tir.Expr, tir.Expr], rows: list[Axis], n: Axis
) -> tuple[tir.Expr, tir.Expr]:
    """The weight is the factor that varies along the result's last axis."""
    activation, weight = factors if tir.uses(factors[1], [n.var]) else factors[::-1]
    if tir.uses(activation, [n.var]) or not tir.uses(weight, [n.var]):
        raise Refusal("it is not a matmul: its factors do not split into rows and columns")
    if _varies(weight, rows):
        raise Refusal("it is batched: the right operand differs between rows, so it is no weight")
    if tir.find(activation, tirx.RShift):
        raise Refusal("its packed operand is on the left: compute activations @ weights instead")
    return activation, weight


def _output(stage: Stage, product: Stage, n: Axis, total: tir.Var, up: tir.Var) -> Output:
    """Restate an output in terms of the product's axes."""
    if stage is product:
        return Output(stage.buffer, _indices(stage, {}), total)
    reads = [
        load for load in tir.find(stage.value, tir.Load) if load.source.same_as(product.buffer)
    ]
    if not reads:
        raise Refusal(f"{stage.buffer.name} does not use the matmul: write it in another function")
    not_elementwise = Refusal(
        f"block {stage.name} reshapes, slices or shifts the matmul's result: "
        "only elementwise operators can follow it in one function"
    )
    unmatched = {axis.var: axis for axis in stage.axes if axis.size != 1}
    place, renamed = product.axes.index(n), {}
    ups = [it for it in reads if it.indices[place] not in unmatched]
    gates = [it for it in reads if it.indices[place] in unmatched]
    if not gates or (ups and (n.size or 1) % 2):
        raise not_elementwise
    for index, axis in zip(gates[0].indices, product.axes, strict=True):
        if axis.size == 1:
            continue
        own, extent = unmatched.pop(index, None), axis.extent // (2 if ups and axis is n else 1)
        if own is None or not tir.provably_equal(own.extent, extent):
            raise not_elementwise
        renamed[own.var] = axis.var
    partner = [*gates[0].indices]
    partner[place] += (n.size or 0) // 2
    are_partners = (all(map(tir.provably_equal, it.indices, partner)) for it in ups)
    if not (all(tir.same(load, gates[0]) for load in gates) and all(are_partners)):
        raise not_elementwise

    def named(load: tir.Load) -> tir.Expr:
        is_sum = load.source.same_as(product.buffer)
        return load if not is_sum else total if tir.same(load, gates[0]) else up

    value = tir.rewrite(stage.value, tir.Load, named)
    value, repeats = tir.substitute(value, renamed), tuple(unmatched.values())
    return Output(stage.buffer, _indices(stage, renamed), value, repeats)


def _indices(stage: Stage, renamed: dict[tir.Var, tir.Var]) -> tuple[tir.Expr, ...]:
    return tuple(
        tir.cast(0, tir.dtype_of(axis.var)) if axis.size == 1 else renamed.get(axis.var, axis.var)
        for axis in stage.axes
    )
