"""Recognises a linear layer: rows of activations times one weight matrix, then an epilogue."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.patterns.dequantization import match_weights
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.stages import Axis, Stage, read_stages
from dlight_ext.patterns.weights import FLOAT8S, Weights
from dlight_ext.tir import tirx

FLOATS = ("float16", "bfloat16", "float32")
BYTES = ("int8", "uint8")
_USUAL_DEPTH = 1024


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
    """

    rows: tuple[Axis, ...]
    n: Axis
    k: Axis
    activation: tir.Expr
    weights: Weights
    total: tir.Var
    outputs: tuple[Output, ...]
    is_grouped: bool = False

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
        return f"M={rows} N={tir.spell(self.n.extent)} K={tir.spell(self.k.extent)}"

    def activation_at(self, row: tir.Expr, k: tir.Expr | int) -> tir.Expr:
        return tir.substitute(self.activation, {**self.row_position(row), self.k.var: k})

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
    if len(sums) != 1:
        raise Refusal(f"it is not one matmul: it has {len(sums)} reductions")
    factors = _factors(sums[0])
    narrow = [it.value for it in factors if isinstance(it, tirx.Cast)]
    if tir.dtype_of(sums[0].value) == "int32" and sum(map(_is_byte, narrow)) == 2:
        return stages, sums[0], (narrow[0], narrow[1]), (*BYTES, "int32")
    return stages, sums[0], factors, FLOATS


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
    outputs = tuple(_output(stage, product, total) for stage in written)
    return Linear(tuple(rows), n, k, activation, match_weights(weight, n, k), total, outputs)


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


def _output(stage: Stage, product: Stage, total: tir.Var) -> Output:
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
    renamed = {}
    for index, axis in zip(reads[0].indices, product.axes, strict=True):
        if axis.size == 1:
            continue
        own = unmatched.pop(index, None)
        if own is None or not tir.provably_equal(own.extent, axis.extent):
            raise not_elementwise
        renamed[own.var] = axis.var
    if not all(tir.same(load, reads[0]) for load in reads):
        raise not_elementwise
    value = tir.rewrite(
        stage.value, tir.Load, lambda load: total if load.source.same_as(product.buffer) else load
    )
    value, repeats = tir.substitute(value, renamed), tuple(unmatched.values())
    return Output(stage.buffer, _indices(stage, renamed), value, repeats)


def _indices(stage: Stage, renamed: dict[tir.Var, tir.Var]) -> tuple[tir.Expr, ...]:
    return tuple(
        tir.cast(0, tir.dtype_of(axis.var)) if axis.size == 1 else renamed.get(axis.var, axis.var)
        for axis in stage.axes
    )
